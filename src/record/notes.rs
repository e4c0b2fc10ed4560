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
    pub const BOOKMARK: &str = "bookmark";
    /// A line that its format gives no meaning: KIF's `#`, CSA's plain `'` or PGN's `%`.
    pub const REMARK: &str = "remark";
}

impl<G: Game> Default for Notes<G> {
    fn default() -> Self {
        Self { comment: String::new(), setup: None, extra: Tags::default() }
    }
}

/// Glyphs 1 to 6, which judge a move, as the comments that stand for them in formats without glyphs.
const VERDICTS: [&str; 6] = ["好手", "悪手", "妙手", "悪手", "勝負手", "疑問手"];

/// The word for a glyph that judges a move.
fn verdict(glyph: &str) -> Option<&'static str> {
    VERDICTS.get(glyph.parse::<usize>().ok()?.checked_sub(1)?).copied()
}

impl<G: Game> Notes<G> {
    /// Whether a glyph, an SGF property or a line of the comment calls the move good or bad.
    pub fn judges_move(&self) -> bool {
        self.extra.all(key::GLYPH).iter().any(|glyph| verdict(glyph).is_some())
            || ["BM", "DO", "TE", "IT"].iter().any(|name| !self.extra.all(name).is_empty())
            || self.comment.lines().any(|line| VERDICTS.contains(&line.trim()))
    }

    /// The words for its glyphs, where the comment does not have them already.
    pub fn verdicts(&self) -> impl Iterator<Item = &'static str> {
        let words = self.extra.all(key::GLYPH).iter().filter_map(|glyph| verdict(glyph));
        words.filter(|word| !self.comment.lines().any(|line| line.trim() == *word))
    }

    /// Whether the property is one that [`Self::verdicts`] tells in full.
    pub fn is_told_by_verdicts(&self, name: &str) -> bool {
        name == key::GLYPH && self.extra.all(name).iter().all(|glyph| verdict(glyph).is_some())
    }

    /// Adds to the comment, on a new line.
    pub fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() {
            self.comment.push('\n');
        }
        self.comment.extend(text.split('\r'));
    }
}
