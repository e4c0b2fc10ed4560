//! What an engine reports: its best lines with their scores, or a claim.

use crate::game::{Game, Notation, Side};
use crate::record::Evaluation;

/// For the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// In hundredths of a pawn, or in Go of a point.
    Points(i32),
    /// In plies. It is 0 or less if the side to move is mated.
    Mate(i32),
}

impl Score {
    pub fn of_lead(points: f64) -> Self {
        Self::Points((points * 100.0).round() as i32)
    }

    /// From the first player's side, as records keep it.
    pub fn evaluation<G: Game>(self, position: &G) -> Evaluation {
        let value = match self {
            Self::Points(points) => Evaluation::Score(points as f32),
            Self::Mate(plies) => {
                let winner = if plies > 0 { Side::First } else { Side::Second };
                Evaluation::Mate(winner, Some(G::KIND.mate_length(plies.unsigned_abs())))
            }
        };
        value.by(position.turn())
    }
}

#[derive(Clone, Debug)]
pub struct EngineLine<G: Game> {
    /// Legal, and never empty.
    pub moves: Vec<G::Move>,
    pub score: Option<Score>,
    /// The chance of the side to move, from 0 to 1.
    pub win_rate: Option<f32>,
    pub depth: Option<u32>,
}

impl<G: Game> EngineLine<G> {
    /// The moves in words, from the position that was analysed.
    pub fn written(&self, position: &G, notation: Notation) -> Vec<String> {
        let write = |position: &mut G, &mv: &G::Move| {
            let text = position.write_move(mv, notation);
            position.play(mv);
            Some(text)
        };
        self.moves.iter().scan(position.clone(), write).collect()
    }
}

/// What an engine may do instead of moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Resignation,
    /// By shogi's rule of the entering king.
    Win,
}

#[derive(Clone, Debug, Default)]
pub struct Analysis<G: Game> {
    /// The best first. There are none if no move is legal, or if the engine was stopped too soon.
    pub lines: Vec<EngineLine<G>>,
    pub claim: Option<Claim>,
    /// What the engine calls itself.
    pub engine: String,
    /// How many games a Monte Carlo search has tried.
    pub playouts: Option<u64>,
}

impl<G: Game> Analysis<G> {
    pub fn of(lines: Vec<EngineLine<G>>) -> Self {
        Self { lines, ..Self::default() }
    }

    /// Replaces the line of that rank, or adds a last one.
    pub(super) fn put(&mut self, rank: usize, line: EngineLine<G>) {
        match self.lines.get_mut(rank) {
            Some(old) => *old = line,
            None => self.lines.push(line),
        }
    }

    pub(super) fn keeping(mut self, lines: usize) -> Self {
        self.lines.truncate(lines.max(1));
        self
    }

    pub fn best_move(&self) -> Option<G::Move> {
        self.lines.first()?.moves.first().copied()
    }

    pub fn score(&self) -> Option<Score> {
        self.lines.first()?.score
    }
}
