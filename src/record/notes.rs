//! What a record says about a node besides its move.

use super::Tags;
use crate::game::Game;

#[derive(Clone, Debug)]
pub struct Notes<G: Game> {
    pub comment: String,
    /// Applied before the node's move. The properties that it was read from stay in `extra`.
    pub setup: Option<G::Setup>,
    /// All else: SGF properties under their own names, and the [`key`]s.
    pub extra: Tags,
}

/// Names in [`Notes::extra`] that mean the same in every format. They appear in JSON.
pub mod key {
    /// Annotation glyphs by their PGN numbers: `1` is `!`.
    pub const GLYPH: &str = "nag";
    /// A comment that stands before the first move of a variation.
    pub const PREFACE: &str = "preface";
    /// Seconds spent on the move.
    pub const SECONDS: &str = "seconds";
    /// Seconds that the mover has spent so far.
    pub const TOTAL_SECONDS: &str = "total_seconds";
    /// The mover's time left, as `h:mm:ss`. Each `[%name ...]` of PGN is kept under its name.
    pub const CLOCK: &str = "clk";
    /// A score or a mate, perhaps with the depth of its search: `-0.35,22`.
    pub const EVALUATION: &str = "eval";
    /// A line of a shogi engine's output.
    pub const ENGINE: &str = "engine";
    /// Lists of arrows and of coloured squares: `Ge2e4,Rd1h5`.
    pub const ARROWS: &str = "cal";
    pub const SQUARES: &str = "csl";
    pub const BOOKMARK: &str = "bookmark";
    /// A line that its format gives no meaning: KIF's `#`, CSA's plain `'` or PGN's `%`.
    pub const REMARK: &str = "remark";
}

impl<G: Game> Default for Notes<G> {
    fn default() -> Self {
        Self { comment: String::new(), setup: None, extra: Tags::default() }
    }
}

impl<G: Game> Notes<G> {
    /// Adds to the comment, on a new line.
    pub fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() {
            self.comment.push('\n');
        }
        self.comment.extend(text.split('\r'));
    }
}
