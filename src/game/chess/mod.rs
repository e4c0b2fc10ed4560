//! Chess, Chess960 and the Lichess variants.
//!
//! shakmaty's positions must be legal, and those in records need not be. So a position is kept
//! as a bare board, on which moves are read, judged and played. shakmaty lists moves and rules
//! on the variants whenever it accepts that board.

mod arrange;
mod cells;
mod evaluation;
mod fen;
mod judge;
mod language;
mod plain;
mod play;
mod reach;
mod read;
mod rules;
mod ruling;
mod search;
mod spelling;
#[cfg(test)]
mod tests;
mod variant;
mod write;

use std::convert::Infallible;

pub use judge::Foul;
pub use language::Language;
pub use reach::castled_squares;
pub use search::Node;
use shakmaty::{CastlingMode, Color, Setup};
pub use shakmaty::{Role, Square};
pub use spelling::looks_like_move;
pub use variant::Variant;

use super::{FenError, Game, GameKind, MoveError, Notation, Outcome, PieceGame, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Normal {
        from: Square,
        to: Square,
        promotion: Option<Role>,
    },
    /// The squares that the two pieces leave.
    Castle {
        king: Square,
        rook: Square,
    },
    Drop {
        role: Role,
        to: Square,
    },
    Null,
}

#[derive(Clone, Debug)]
pub struct Chess {
    setup: Setup,
    variant: Variant,
    /// Apart from the variant, because any variant may start from a shuffled back rank.
    castling: CastlingMode,
    last_squares: Option<(Square, Square)>,
}

impl Default for Chess {
    fn default() -> Self {
        Self::new(Variant::Standard)
    }
}

impl Chess {
    /// The variant's start. For Chess960 that is the ordinary array.
    pub fn new(variant: Variant) -> Self {
        let castling = CastlingMode::from_chess960(variant == Variant::Chess960);
        Self { setup: variant.start(), variant, castling, last_squares: None }
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn piece_at(&self, square: Square) -> Option<(Side, Role)> {
        let piece = self.setup.board.piece_at(square)?;
        Some((side_of(piece.color), piece.role))
    }

    /// Every piece on the board, with its square.
    pub fn placed(&self) -> impl Iterator<Item = (Square, (Side, Role))> {
        Square::ALL.into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Where the last move began and ended: the king's squares for castling, and the same square
    /// twice for a drop.
    pub fn last_move_squares(&self) -> Option<(Square, Square)> {
        self.last_squares
    }

    /// The king in check. After an illegal or null move it may be that of the side not to move.
    pub fn checked_king(&self) -> Option<Square> {
        let turn = self.setup.turn;
        self.king_in_check(turn).or_else(|| self.king_in_check(!turn))
    }

    /// The pieces in the side's hand with their counts, pawns first. `None` outside Crazyhouse.
    pub fn pocket(&self, side: Side) -> Option<Vec<(Role, u8)>> {
        let pocket = self.setup.pockets?[Color::from_white(side == Side::First)];
        let counts = Role::ALL.into_iter().map(|role| (role, pocket[role]));
        Some(counts.filter(|&(_, count)| count > 0).collect())
    }
}

fn side_of(color: Color) -> Side {
    color.fold_wb(Side::First, Side::Second)
}

impl Game for Chess {
    type Move = Move;
    type Setup = Infallible;
    type Foul = Foul;

    const KIND: GameKind = GameKind::Chess;
    const NOTATIONS: &'static [Notation] = &[Notation::San, Notation::Figurine, Notation::Uci];
    const COORDINATES: Notation = Notation::Uci;

    fn turn(&self) -> Side {
        side_of(self.setup.turn)
    }

    fn move_number(&self) -> u32 {
        self.setup.fullmoves.get()
    }

    fn play(&mut self, mv: Move) {
        self.make(mv);
    }

    fn judge(&self, mv: Move) -> Result<(), Foul> {
        if self.variant.has_ordinary_rules() {
            self.judge_on_board(mv)
        } else {
            self.judge_in_variant(mv)
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.list_moves()
    }

    fn set_up(&mut self, setup: &Infallible) {
        match *setup {}
    }

    /// Mate, stalemate, too little material to mate, or the variant's own end.
    fn outcome(&self) -> Option<Outcome> {
        self.ending()
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        self.read_move_in(text, Language::ENGLISH)
    }

    fn write_move(&self, mv: Move, notation: Notation) -> String {
        match notation {
            Notation::Uci => self.uci(mv),
            Notation::Figurine => self.san(mv).chars().map(language::to_figurine).collect(),
            _ => self.san(mv),
        }
    }

    fn variant_name(&self) -> &'static str {
        self.variant.name()
    }

    fn pieces(&self) -> String {
        self.setup.board.to_string()
    }

    fn fen(&self) -> Option<String> {
        Some(self.write_fen())
    }
}

impl PieceGame for Chess {
    fn from_fen(fen: &str) -> Result<Self, FenError> {
        Self::from_variant_fen(fen, Variant::Standard)
    }
}
