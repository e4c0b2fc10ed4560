//! A position with the moves that led to it, which decide repetition and ko.

use super::{Game, Refereed};

/// Its moves are legal. After any other, or after an edit, it starts afresh.
#[derive(Clone, Debug)]
pub struct History<G: Game> {
    start: G,
    moves: Vec<G::Move>,
    position: G,
    /// Where the game began, and all that led from there to `start`.
    origin: G,
    prelude: Vec<Event<G>>,
}

#[derive(Clone, Debug)]
pub enum Event<G: Game> {
    Move(G::Move),
    Setup(G::Setup),
}

impl<G: Refereed> Default for History<G> {
    fn default() -> Self {
        Self::new(G::default())
    }
}

impl<G: Refereed> History<G> {
    pub fn new(start: G) -> Self {
        let (position, origin) = (start.clone(), start.clone());
        Self { position, start, moves: Vec::new(), origin, prelude: Vec::new() }
    }

    pub fn set_up(&mut self, setup: &G::Setup) {
        self.position.set_up(setup);
        self.start_afresh(Event::Setup(setup.clone()));
    }

    pub fn play(&mut self, mv: G::Move) {
        let is_legal = is_legal(&self.position, mv);
        self.position.play(mv);
        if is_legal { self.moves.push(mv) } else { self.start_afresh(Event::Move(mv)) }
    }

    /// Keeps only the first so many moves.
    pub fn truncate(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.position = self.positions().last().unwrap_or_default();
    }

    fn start_afresh(&mut self, cause: Event<G>) {
        self.start = self.position.clone();
        self.prelude.extend(self.moves.drain(..).map(Event::Move).chain([cause]));
    }

    pub fn origin(&self) -> &G {
        &self.origin
    }

    /// The whole game, from its origin.
    pub fn events(&self) -> impl Iterator<Item = Event<G>> {
        self.prelude.iter().cloned().chain(self.moves.iter().copied().map(Event::Move))
    }

    pub fn start(&self) -> &G {
        &self.start
    }

    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    pub fn position(&self) -> &G {
        &self.position
    }

    /// Every position, from the start to the present one.
    pub fn positions(&self) -> impl Iterator<Item = G> {
        let later = self.moves.iter().scan(self.start.clone(), |position, &mv| {
            position.play(mv);
            Some(position.clone())
        });
        std::iter::once(self.start.clone()).chain(later)
    }
}

/// Stricter than a record, which may hold a null move in chess, or two stones in a row in Go.
pub fn is_legal<G: Refereed>(position: &G, mv: G::Move) -> bool {
    position.judge(mv).is_ok()
        && position.mover(mv) == position.turn()
        && (position.pass().is_some() || position.write_move(mv, G::COORDINATES) != "pass")
}
