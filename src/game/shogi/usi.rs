//! USI moves: `7g7f`, `8h2b+`, `P*5e`.

use super::{Move, Piece, Role, Square};
use crate::game::Side;
use crate::game::scanner::{Scanner, digit, letter};

impl Move {
    /// Reads a whole text as a USI move, with no position. A drop is made by `side`.
    pub fn from_usi(text: &str, side: Side) -> Option<Self> {
        let mut scanner = Scanner::new(text);
        let mv = scanner.attempt(board_move).or_else(|| drop(&mut scanner, side))?;
        scanner.rest().is_empty().then_some(mv)
    }

    pub fn to_usi(self) -> String {
        match self {
            Self::Board { from, to, promote: false } => format!("{from}{to}"),
            Self::Board { from, to, promote: true } => format!("{from}{to}+"),
            Self::Drop { piece, to } => format!("{}*{to}", piece.role.letters()),
        }
    }
}

fn board_move(scanner: &mut Scanner) -> Option<Move> {
    let (from, to) = (square(scanner)?, square(scanner)?);
    let promote = scanner.word(&[("+", true), ("=", false)]).unwrap_or(false);
    Some(Move::Board { from, to, promote })
}

fn drop(scanner: &mut Scanner, side: Side) -> Option<Move> {
    let role = scanner.take(Role::from_letter)?;
    scanner.skip("*").then_some(())?;
    Some(Move::Drop { piece: Piece { side, role }, to: square(scanner)? })
}

fn square(scanner: &mut Scanner) -> Option<Square> {
    Square::new(scanner.take(digit)?, scanner.take(letter)?)
}
