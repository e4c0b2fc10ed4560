//! Western notation. Hodges's style (`G6i-5h`) is written; Hosking's (`G6958`) is also read.

use std::fmt;

use super::written::{choose, confirm};
use super::{Action, Move, Piece, Role, Shogi, Square};
use crate::game::MoveError;
use crate::game::scanner::{Scanner, digit, letter};

/// A move as written, before it meets a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WesternMove {
    /// With none, it is the piece on the origin if that is given whole, and else a pawn.
    pub role: Option<Role>,
    pub from_file: Option<u8>,
    pub from_rank: Option<u8>,
    pub captures: bool,
    pub to: Square,
    pub action: Action,
}

/// How the squares are named.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Squares {
    /// `7f` or `76`.
    Shogi,
    /// `7f` alone, since with no piece before it `76` is just a number.
    Lettered,
    /// `c4`, from Black's left corner.
    Chess,
}

impl Squares {
    fn file(self, scanner: &mut Scanner) -> Option<u8> {
        match self {
            Self::Chess => scanner.take(letter).map(|file| 10 - file),
            _ => scanner.take(digit),
        }
    }

    fn rank(self, scanner: &mut Scanner) -> Option<u8> {
        match self {
            Self::Shogi => scanner.take(letter).or_else(|| scanner.take(digit)),
            Self::Lettered => scanner.take(letter),
            Self::Chess => scanner.take(digit).map(|rank| 10 - rank),
        }
    }
}

/// Whether a file and a rank of the origin are written. The fullest origin that leaves a
/// destination is meant: the 65 of `G65h` is not a square.
const ORIGINS: [(bool, bool); 4] = [(true, true), (true, false), (false, true), (false, false)];

impl WesternMove {
    /// The move that `text` starts with, and its length in bytes.
    pub fn parse_prefix(text: &str) -> Option<(Self, usize)> {
        Scanner::prefix(text, |scanner: &mut Scanner| {
            let role = Some(role(scanner)?);
            ORIGINS.into_iter().find_map(|origin| {
                scanner.attempt(|scanner| Self::after_role(scanner, role, Squares::Shogi, origin))
            })
        })
    }

    /// Also takes the spellings of game sites: chess squares (`Gde2`) and no piece letter (`7f`,
    /// `c3-c4`). To tell these apart, the move must end its word.
    pub fn parse_word(text: &str) -> Option<(Self, usize)> {
        Scanner::prefix(text, |scanner: &mut Scanner| {
            let role = role(scanner);
            let usual = if role.is_some() { Squares::Shogi } else { Squares::Lettered };
            let mut spellings = [usual, Squares::Chess]
                .into_iter()
                .flat_map(|squares| ORIGINS.map(|o| (squares, o)));
            spellings.find_map(|(squares, origin)| {
                scanner.attempt(|scanner| {
                    let found = Self::after_role(scanner, role, squares, origin)?;
                    (!scanner.in_word()).then_some(found)
                })
            })
        })
    }

    fn after_role(
        scanner: &mut Scanner,
        role: Option<Role>,
        squares: Squares,
        (has_file, has_rank): (bool, bool),
    ) -> Option<Self> {
        let from_file = if has_file { Some(squares.file(scanner)?) } else { None };
        let from_rank = if has_rank { Some(squares.rank(scanner)?) } else { None };
        let drops = !has_file && !has_rank && scanner.skip("*'’@");
        let captures = !drops && !scanner.skip("-–") && scanner.skip("x×:");
        let to = Square::new(squares.file(scanner)?, squares.rank(scanner)?)?;
        let action = if drops {
            Action::Drop
        } else {
            let suffixes = [("+", Action::Promote), ("=", Action::Decline)];
            scanner.word(&suffixes).unwrap_or(Action::Plain)
        };
        Some(Self { role, from_file, from_rank, captures, to, action })
    }

    /// How `mv` is written. `None` if it starts from an empty square.
    pub fn describe(position: &Shogi, mv: Move) -> Option<Self> {
        let (piece, to) = (position.moved_piece(mv)?, mv.destination());
        let from = mv.origin().filter(|&from| position.origins(piece, to) != [from]);
        Some(Self {
            role: Some(piece.role),
            from_file: from.map(Square::file),
            from_rank: from.map(Square::rank),
            captures: position.piece_at(to).is_some(),
            to,
            action: Action::of(position, mv),
        })
    }

    pub fn resolve(self, position: &Shogi) -> Result<Move, MoveError> {
        let Self { role, to, action, .. } = self;
        let piece = Piece { side: position.turn, role: role.unwrap_or(Role::Pawn) };
        if action == Action::Drop {
            return Ok(Move::Drop { piece, to });
        }
        if let (Some(file), Some(rank)) = (self.from_file, self.from_rank) {
            let from = Square::new(file, rank).ok_or(MoveError::Syntax)?;
            let role = role.or(position.piece_at(from).map(|piece| piece.role));
            return confirm(position, role.unwrap_or(piece.role), action.board_move(from, to));
        }
        let mut origins = position.origins(piece, to);
        origins.retain(|from| {
            self.from_file.is_none_or(|file| file == from.file())
                && self.from_rank.is_none_or(|rank| rank == from.rank())
        });
        choose(position, origins.iter().map(|&from| action.board_move(from, to)), None)
    }
}

fn role(scanner: &mut Scanner) -> Option<Role> {
    let nicknames = [("D", Role::Dragon), ("H", Role::Horse), ("T", Role::Tokin)];
    scanner.word(&nicknames).or_else(|| scanner.word(&Role::ALL.map(|role| (role.letters(), role))))
}

/// In Hodges's style, which has the whole origin or none of it.
impl fmt::Display for WesternMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.role.map_or("", Role::letters))?;
        if let Some(from) = self.from_file.zip(self.from_rank).and_then(|(f, r)| Square::new(f, r))
        {
            write!(f, "{from}")?;
        }
        let (link, to) = (if self.captures { 'x' } else { '-' }, self.to);
        match self.action {
            Action::Plain => write!(f, "{link}{to}"),
            Action::Promote => write!(f, "{link}{to}+"),
            Action::Decline => write!(f, "{link}{to}="),
            Action::Drop => write!(f, "*{to}"),
        }
    }
}
