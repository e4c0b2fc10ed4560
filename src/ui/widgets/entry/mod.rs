//! Move entry: takes a position, and gives back a legal move that was typed, picked with the
//! board's cursor, or clicked.
//!
//! Its owner draws the board with [`MoveEntry::highlights`], and passes on the keys of
//! [`Mode::Moving`](crate::ui::keymap::Mode::Moving).

mod draw;
#[cfg(test)]
mod tests;
mod typed;

use crossterm::event::{Event, KeyCode, KeyEvent};
pub use draw::{HEIGHT, HINTS};
use ratatui::layout::{Position, Rect};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input as Line, InputRequest};

use crate::board::{Board, Draw, Highlight, Site};
use crate::game::{GameKind, Notation};
use crate::text;
use crate::ui::action::Action;
use crate::ui::screen::Input;

const LONGEST_MOVE: usize = 40;

pub struct MoveEntry<G: Draw> {
    position: G,
    notation: Notation,
    legal: Vec<G::Move>,
    input: Line,
    cursor: Option<Site>,
    /// The piece that has been picked up.
    held: Option<Site>,
    /// The moves that fit what has been typed or pointed at so far.
    offers: Vec<G::Move>,
    /// The offer that Enter plays.
    selected: Option<usize>,
    /// Whether the offers differ only in their promotion, and one must be chosen.
    is_choosing: bool,
    complaint: Option<String>,
    hides_checks: bool,
    /// Whether moves come as a score sheet has them: numbered, with glyphs, and parted by spaces.
    is_score_sheet: bool,
    /// Stands in place of whose turn it is.
    pub title: Option<String>,
}

/// What came of a key or a click.
pub enum Entered<M> {
    Move(M),
    Nothing,
    /// The entry had no use for it.
    Ignored,
}

/// The board as its owner draws it, and where.
pub type Placed<'a, G> = (&'a Board<'a, G>, Rect);

/// The keys that would type a pasted move.
fn keys_of(pasted: &str) -> Vec<KeyEvent> {
    text::fit(pasted.trim(), LONGEST_MOVE, "").chars().map(|c| KeyCode::Char(c).into()).collect()
}

impl<G: Draw> MoveEntry<G> {
    /// The cursor starts where the last move ended, or else in the middle.
    pub fn new((board, area): Placed<G>, last: Option<G::Move>, notation: Notation) -> Self {
        let position = board.position.clone();
        let end = last.and_then(|mv| Some(G::routes(mv).first()?.to));
        let mut entry = Self {
            legal: position.legal_moves(),
            position,
            notation,
            input: Line::default(),
            cursor: board.site_or_middle(end, area),
            held: None,
            offers: Vec::new(),
            selected: None,
            is_choosing: false,
            complaint: None,
            hides_checks: false,
            is_score_sheet: false,
            title: None,
        };
        entry.legal.extend(entry.pass());
        entry.offer();
        entry
    }

    /// Lists the moves without the signs of check and mate, which would give answers away.
    pub fn hiding_checks(self) -> Self {
        Self { hides_checks: true, ..self }
    }

    pub fn for_score_sheet(self) -> Self {
        Self { is_score_sheet: true, ..self }
    }

    pub fn cursor(&self) -> Option<Site> {
        self.cursor
    }

    pub fn highlights(&self) -> Vec<(Site, Highlight)> {
        let route = |&mv: &G::Move| G::routes(mv).first().copied();
        let is_narrowed = self.offers.len() < self.legal.len() || self.legal.len() == 1;
        let targets = self.offers.iter().filter(|_| is_narrowed).filter_map(route);
        let (cursor, held) = match self.selection().as_ref().map(route) {
            Some(route) => (route.map(|route| route.to), route.and_then(|route| route.from)),
            None => (self.cursor.filter(|_| !self.is_typing()), self.held),
        };
        (targets.map(|route| (route.to, Highlight::Target)))
            .chain(cursor.map(|site| (site, Highlight::Cursor)))
            .chain(held.map(|site| (site, Highlight::Chosen)))
            .collect()
    }

    /// Takes any input. `own` is the area that the entry is drawn in.
    pub fn handle(
        &mut self,
        input: &Input,
        (board, area): (Board<G>, Rect),
        own: Rect,
    ) -> Entered<G::Move> {
        let placed = (&Board { highlights: &self.highlights(), ..board }, area);
        match input {
            Input::Action(action) => self.act(*action, placed),
            Input::Key(key) => self.type_key(*key),
            Input::Click(at) => self.click(*at, placed, own),
            Input::Paste(text) => {
                let keys = keys_of(text).into_iter().map(|key| self.type_key(key));
                keys.last().unwrap_or(Entered::Nothing)
            }
            _ => Entered::Ignored,
        }
    }

    fn act(&mut self, action: Action, (board, area): Placed<G>) -> Entered<G::Move> {
        self.complaint = None;
        match action {
            Action::Open => return self.confirm(),
            Action::Pass => match self.pass() {
                Some(pass) => return Entered::Move(pass),
                None => self.complain("Only Go has passes."),
            },
            Action::Complete => self.select_next(true),
            Action::CompleteBack => self.select_next(false),
            Action::Right | Action::Down if self.is_choosing => self.select_next(true),
            Action::Left | Action::Up if self.is_choosing => self.select_next(false),
            _ if let Some(direction) = action.direction() => {
                let next = self.cursor.and_then(|site| board.neighbour(site, direction, area));
                self.cursor = board.site_or_middle(next.or(self.cursor), area);
                self.input.reset();
                self.offer();
            }
            Action::Back if self.is_typing() => {
                self.input.handle(InputRequest::DeletePrevChar);
                self.offer();
            }
            Action::Cancel | Action::Back
                if self.is_typing() || self.held.or(self.selected.and(self.cursor)).is_some() =>
            {
                return self.clear();
            }
            _ => return Entered::Ignored,
        }
        Entered::Nothing
    }

    /// Takes a key that is bound to nothing. No move starts with a space, so that one picks.
    fn type_key(&mut self, key: KeyEvent) -> Entered<G::Move> {
        self.complaint = None;
        if key.code.as_char().is_some_and(char::is_whitespace) {
            match self.input.value().trim_end() {
                "" => return self.confirm(),
                // Shogi writes `同　銀`.
                typed if !self.is_score_sheet || typed.ends_with('同') => {}
                _ if self.is_move_number() => return self.clear(),
                _ => return self.confirm(),
            }
        }
        if self.input.handle_event(&Event::Key(key)).is_some() {
            self.held = None;
            self.offer();
        }
        Entered::Nothing
    }

    fn click(&mut self, at: Position, (board, area): Placed<G>, own: Rect) -> Entered<G::Move> {
        self.complaint = None;
        if let Some(mv) = self.offer_at(at, own) {
            return Entered::Move(mv);
        }
        let Some(site) = board.site_at(at, area) else { return Entered::Ignored };
        (self.cursor, self.input) = (Some(site), Line::default());
        self.pick(site)
    }

    fn clear(&mut self) -> Entered<G::Move> {
        (self.input, self.held) = (Line::default(), None);
        self.offer();
        Entered::Nothing
    }

    pub fn is_typing(&self) -> bool {
        !self.input.value().is_empty()
    }

    fn selection(&self) -> Option<G::Move> {
        self.offers.get(self.selected?).copied()
    }

    fn pass(&self) -> Option<G::Move> {
        self.position.read_move("pass").ok().filter(|_| G::PLACES_STONES)
    }

    fn complain(&mut self, complaint: impl Into<String>) {
        self.complaint = Some(complaint.into());
    }

    fn moves_from(&self, site: Site) -> Vec<G::Move> {
        let starts_there = |&mv: &G::Move| G::routes(mv).iter().any(|route| route.start() == site);
        self.legal.iter().copied().filter(starts_there).collect()
    }

    fn offer(&mut self) {
        (self.selected, self.is_choosing) = (None, false);
        if self.is_typing() {
            return self.offer_typed();
        }
        self.offers =
            self.held.or(self.cursor).map(|site| self.moves_from(site)).unwrap_or_default();
        self.offers.extend(self.pass());
        if self.offers.is_empty() {
            self.offers = self.legal.clone();
        }
    }

    fn select_next(&mut self, is_forward: bool) {
        let Some(last) = self.offers.len().checked_sub(1) else { return };
        self.selected = Some(match (self.selected, is_forward) {
            (Some(place), true) if place < last => place + 1,
            (_, true) => 0,
            (Some(place @ 1..), false) => place - 1,
            (_, false) => last,
        });
    }

    fn confirm(&mut self) -> Entered<G::Move> {
        match (self.selection(), self.cursor) {
            (Some(mv), _) => return Entered::Move(mv),
            _ if self.is_typing() => self.explain_typed(),
            (_, Some(site)) => return self.pick(site),
            _ => {}
        }
        Entered::Nothing
    }

    /// Puts the held piece or a stone there, or else picks up the piece that stands there.
    fn pick(&mut self, site: Site) -> Entered<G::Move> {
        let ends_there = |&mv: &G::Move| {
            G::routes(mv).iter().any(|route| route.from == self.held && route.to == site)
        };
        let moves = Vec::from_iter(self.legal.iter().copied().filter(ends_there));
        match moves[..] {
            [mv] => return Entered::Move(mv),
            [_, ..] => self.choose_among(moves),
            [] => {
                if self.held == Some(site) {
                    self.held = None;
                } else if !self.moves_from(site).is_empty() {
                    self.held = Some(site);
                } else {
                    self.refuse(site);
                }
                self.offer();
            }
        }
        Entered::Nothing
    }

    fn refuse(&mut self, site: Site) {
        match self.position.placing(site).and_then(|mv| self.foul(mv)) {
            Some(foul) => self.complain(foul),
            None if self.held.is_some() => self.complain("The piece cannot go there."),
            None => self.complain("No move starts there."),
        }
    }

    fn foul(&self, mv: G::Move) -> Option<String> {
        let foul = self.position.judge(mv).err()?;
        Some(format!("{} is illegal: {foul}.", self.name(mv)))
    }

    /// The strongest promotion comes first, as it is nearly always the one wanted.
    fn choose_among(&mut self, mut moves: Vec<G::Move>) {
        moves.sort_by_key(|&mv| std::cmp::Reverse(G::promotion(mv)));
        (self.offers, self.selected, self.is_choosing) = (moves, Some(0), true);
    }

    fn name(&self, mv: G::Move) -> String {
        let name = self.position.write_move(mv, self.notation);
        let is_hidden =
            |sign| self.hides_checks && G::KIND == GameKind::Chess && "+#".contains(sign);
        name.trim_end_matches(|sign: char| is_hidden(sign)).to_owned()
    }
}
