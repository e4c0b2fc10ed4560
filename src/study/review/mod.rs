//! What an engine has found in a line: the value of each position, and the mistakes.

mod reviewing;
#[cfg(test)]
mod tests;

pub use reviewing::{Reviewing, value_of};

use crate::engine::BUILT_IN;
use crate::game::{Game, GameKind, Side};
use crate::record::{Evaluation, NodeId, Notes, Record, Step, key};

/// In milliseconds a move.
pub const USUAL_REVIEW_TIME: u64 = 300;
/// How much of the better line is put into the record.
const SHOWN_PLIES: usize = 6;
/// The built-in engine sees losses of so many points in good moves of Go too.
const ROUGHNESS: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub const WORST_FIRST: [Self; 3] = [Self::Blunder, Self::Mistake, Self::Inaccuracy];

    /// That of the side's move from one value to the other, as the engine of this name sees them.
    pub fn between(
        game: GameKind,
        side: Side,
        values: [Evaluation; 2],
        engine: &str,
    ) -> Option<Self> {
        let [before, after] = values.map(|value| value.by(side));
        match (before, after) {
            (Evaluation::Score(before), Evaluation::Score(after)) if game.places_stones() => {
                let allowance = if engine == BUILT_IN { ROUGHNESS } else { 0.0 };
                Self::of_points((before - after) / 100.0 - allowance)
            }
            _ => Self::of(before.lead(game) - after.lead(game)),
        }
    }

    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// A loss of 0.1 is five points of winning chance.
    fn of(loss: f32) -> Option<Self> {
        let steps = [(0.3, Self::Blunder), (0.2, Self::Mistake), (0.1, Self::Inaccuracy)];
        Some(steps.into_iter().find(|&(least, _)| loss >= least)?.1)
    }

    /// In Go a lost game can still be played badly, so points count and not chances.
    fn of_points(points: f32) -> Option<Self> {
        let steps = [(12.0, Self::Blunder), (6.0, Self::Mistake), (3.0, Self::Inaccuracy)];
        Some(steps.into_iter().find(|&(least, _)| points >= least)?.1)
    }

    fn property(self, game: GameKind) -> (&'static str, &'static str) {
        let properties = match game {
            GameKind::Go => [("DO", ""), ("BM", "1"), ("BM", "2")],
            _ => [(key::GLYPH, "6"), (key::GLYPH, "2"), (key::GLYPH, "4")],
        };
        properties[self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Mistake<G: Game> {
    pub node: NodeId,
    pub side: Side,
    pub severity: Severity,
    /// In the units of a score.
    pub loss: f32,
    /// The engine's line, in place of the move. It is never empty.
    pub better: Vec<G::Move>,
}

#[derive(Clone, Debug)]
pub struct Review<G: Game> {
    /// The value at each node, from the first player's side, with the depth of its search.
    pub evaluations: Vec<(NodeId, Evaluation, Option<u32>)>,
    pub mistakes: Vec<Mistake<G>>,
    /// How many positions have been looked at, and how many the line has.
    pub progress: (usize, usize),
    /// How many of their moves could not be judged.
    pub unjudged: usize,
    pub losses: [Losses; 2],
    /// What the engine calls itself.
    pub engine: String,
}

/// What some moves have lost in all, in the units of a score.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    pub total: f64,
    pub moves: usize,
}

impl Losses {
    pub fn average(self) -> Option<f64> {
        (self.moves > 0).then(|| self.total / self.moves as f64)
    }

    pub fn add(&mut self, other: Self) {
        (self.total, self.moves) = (self.total + other.total, self.moves + other.moves);
    }
}

impl<G: Game> Review<G> {
    /// Writes the evaluations, marks the mistakes that have no mark, and adds the better lines.
    pub fn annotate(&self, record: &mut Record<G>) {
        let tree = &mut record.tree;
        self.evaluations
            .iter()
            .for_each(|&(node, value, depth)| value.write(depth, tree.notes_mut(node)));
        for Mistake { node, severity, better, .. } in &self.mistakes {
            if !tree.notes(*node).is_some_and(Notes::judges_move) {
                let (name, value) = severity.property(G::KIND);
                tree.notes_mut(*node).extra.push(name, value);
            }
            let parent = tree.parent(*node).unwrap_or(NodeId::ROOT);
            if tree.children(parent).all(|child| tree.move_at(child) != better.first().copied()) {
                better
                    .iter()
                    .take(SHOWN_PLIES)
                    .fold(parent, |above, &mv| tree.add(above, Step::Move(mv)));
            }
        }
    }

    /// Whether moves are left that may be mistakes too.
    pub fn is_partial(&self) -> bool {
        self.progress.0 < self.progress.1 || self.unjudged > 0
    }

    /// The mistakes in a game of Go, each with the points that it loses, the largest first.
    pub fn largest_losses(&self) -> Vec<(&Mistake<G>, f32)> {
        let mistakes = self.mistakes.iter().filter(|_| G::PLACES_STONES);
        let mut losses = Vec::from_iter(mistakes.map(|it| (it, it.loss / 100.0)));
        losses.sort_by(|a, b| b.1.total_cmp(&a.1));
        losses
    }

    pub fn count(&self, side: Side, severity: Severity) -> usize {
        self.mistakes
            .iter()
            .filter(|found| (found.side, found.severity) == (side, severity))
            .count()
    }
}
