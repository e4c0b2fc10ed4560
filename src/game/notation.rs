//! The ways of writing a move.

use strum::{EnumMessage, IntoStaticStr, VariantArray};
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Notation {
    /// Go: Q16
    Gtp,
    /// Go: pd
    Sgf,
    /// Xiangqi: 马八进七
    Chinese,
    /// Xiangqi: 馬八進七
    Traditional,
    /// Xiangqi: H8+7
    Wxf,
    /// Xiangqi: b0c2
    Iccs,
    /// Shogi: ７六歩
    Japanese,
    /// Shogi: P-7f
    Western,
    /// Shogi: 7g7f
    Usi,
    /// Chess: Nf3
    San,
    /// Chess: ♘f3
    Figurine,
    /// Chess: g1f3
    Uci,
}

impl Notation {
    /// For xiangqi and shogi, whose usual notations need more than ASCII.
    pub const IN_ASCII: [Self; 2] = [Self::Wxf, Self::Western];

    pub fn name(self) -> String {
        let name = format!("{self:?}");
        let is_abbreviation = name.len() <= 4;
        if is_abbreviation { name.to_uppercase() } else { name }
    }
}

/// Why a text could not be read as a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("it is not a move")]
    Syntax,
    #[error("no piece can make it")]
    Impossible,
    #[error("more than one piece can make it")]
    Ambiguous,
}
