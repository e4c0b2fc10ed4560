//! The transposition table: what is known of the positions already searched.

use super::MATE_BOUND;

const ENTRIES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub struct Transposition {
    /// The code of the best move, or 0.
    pub best: u16,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
}

impl Transposition {
    pub fn settles(self, depth: i32, alpha: i32, beta: i32) -> bool {
        self.depth >= depth
            && match self.bound {
                Bound::Exact => true,
                Bound::AtLeast => self.score >= beta,
                Bound::AtMost => self.score <= alpha,
            }
    }
}

/// Plain numbers, so that the system supplies an empty table without touching its memory.
pub struct Transpositions(Vec<(u64, u16, i16, i8, u8)>);

impl Default for Transpositions {
    fn default() -> Self {
        Self(vec![Default::default(); ENTRIES])
    }
}

impl Transpositions {
    pub fn get(&self, key: u64, ply: usize) -> Option<Transposition> {
        let (found, best, score, depth, bound) = self.0[key as usize % ENTRIES];
        (found == key).then(|| Transposition {
            best,
            score: nearer(score.into(), -(ply as i32)),
            depth: depth.into(),
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost][usize::from(bound)],
        })
    }

    pub fn put(
        &mut self,
        key: u64,
        ply: usize,
        Transposition { best, score, depth, bound }: Transposition,
    ) {
        let score = nearer(score, ply as i32) as i16;
        self.0[key as usize % ENTRIES] = (key, best, score, depth as i8, bound as u8);
    }
}

/// The search counts a mate from its root, and the table from the position itself.
fn nearer(score: i32, plies: i32) -> i32 {
    if score.abs() >= MATE_BOUND { score + score.signum() * plies } else { score }
}
