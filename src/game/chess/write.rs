//! Writes a move in SAN or UCI.

use shakmaty::san::San;
use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, Role, Square};

use super::reach::{castled_squares, wing};
use super::{Chess, Move};
use crate::game::{Game, Outcome};

impl Chess {
    pub(super) fn uci(&self, mv: Move) -> String {
        let uci = match mv {
            Move::Normal { from, to, promotion } => UciMove::Normal { from, to, promotion },
            Move::Castle { king, rook } => {
                let to =
                    if self.castling.is_chess960() { rook } else { castled_squares(king, rook).0 };
                UciMove::Normal { from: king, to, promotion: None }
            }
            Move::Drop { role, to } => UciMove::Put { role, to },
            Move::Null => return "pass".to_owned(),
        };
        uci.to_string()
    }

    pub(super) fn san(&self, mv: Move) -> String {
        let san = match mv {
            Move::Normal { from, to, promotion } => self.normal_san(from, to, promotion),
            Move::Castle { king, rook } => San::Castle(wing(king, rook)),
            Move::Drop { role, to } => San::Put { role, to },
            Move::Null => return "--".to_owned(),
        };
        format!("{san}{}", self.after(mv).check_mark())
    }

    /// `Ng1-f3`
    pub fn long_algebraic(&self, mv: Move) -> String {
        let san = self.san(mv);
        let Move::Normal { from, to, .. } = mv else { return san };
        let letter =
            san.get(..1).filter(|it| it.starts_with(char::is_uppercase)).unwrap_or_default();
        let rest = &san[san.rfind(&to.to_string()).unwrap_or(0)..];
        format!("{letter}{from}{}{rest}", if san.contains('x') { 'x' } else { '-' })
    }

    fn normal_san(&self, from: Square, to: Square, promotion: Option<Role>) -> San {
        let board = &self.setup.board;
        let role = board.role_at(from).unwrap_or(Role::Pawn);
        let pawn_captures = role == Role::Pawn && from.file() != to.file();
        let (needs_file, needs_rank) = match role {
            Role::Pawn => (pawn_captures, false),
            _ => disambiguation(from, self.rivals(role, from, to)),
        };
        San::Normal {
            role,
            file: needs_file.then_some(from.file()),
            rank: needs_rank.then_some(from.rank()),
            capture: pawn_captures || board.occupied().contains(to),
            to,
            promotion,
        }
    }

    /// The other pieces that a reader could take for the one on `from`.
    fn rivals(&self, role: Role, from: Square, to: Square) -> Bitboard {
        let is_legal = |from| self.judge(Move::Normal { from, to, promotion: None }).is_ok();
        let others = self.origins(role, to).without(from).into_iter();
        others.filter(|&other| is_legal(other) || !is_legal(from)).collect()
    }

    /// The mark for the move that led here. A variant's own win is marked as mate.
    fn check_mark(&self) -> &'static str {
        let checks = self.king_in_check(self.setup.turn).is_some();
        let may_end = checks || !self.variant.has_ordinary_rules();
        if may_end && matches!(self.outcome(), Some(Outcome::Win(_))) {
            "#"
        } else if checks {
            "+"
        } else {
            ""
        }
    }
}

/// Whether the file, and whether the rank, must be written to tell `from` from its rivals.
fn disambiguation(from: Square, rivals: Bitboard) -> (bool, bool) {
    let shares_file = (rivals & from.file()).any();
    let shares_rank = (rivals & from.rank()).any();
    (rivals.any() && (!shares_file || shares_rank), shares_file)
}
