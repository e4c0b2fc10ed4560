//! How the pieces move, and what makes a move illegal.

use super::square::Step;
use super::{Move, Piece, Role, Square, Xiangqi};
use crate::game::Side;

pub(super) const LINES: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONALS: [Step; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
const ELEPHANT_LEAPS: [Step; 4] = [(2, 2), (2, -2), (-2, -2), (-2, 2)];
const HORSE_LEAPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Foul {
    #[error("there is no piece on {0}")]
    EmptySource(Square),
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("the {0} does not move that way")]
    WrongShape(Role),
    #[error("the {0} must stay in the palace")]
    LeavesPalace(Role),
    #[error("the elephant cannot cross the river")]
    CrossesRiver,
    #[error("the {0} is blocked")]
    Blocked(Role),
    #[error("the cannon must jump exactly one piece to capture")]
    NoScreen,
    #[error("it takes a piece of its own side")]
    OwnPiece,
    #[error("it leaves the king in check")]
    KingInCheck,
    #[error("it leaves the kings facing each other")]
    KingsFacing,
}

impl Xiangqi {
    /// Whether a piece attacks the king of the side to move.
    pub fn in_check(&self) -> bool {
        self.judge_king(self.turn) == Err(Foul::KingInCheck)
    }

    /// The legal moves, found as they are asked for.
    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        self.placed().filter(|(_, piece)| piece.side == self.turn).flat_map(move |(from, piece)| {
            targets(piece.role, from)
                .map(move |to| Move { from, to })
                .filter(move |&mv| self.judge_piece(piece, mv).is_ok())
        })
    }

    /// Judges a move of `piece`, whoever's turn it is.
    pub(super) fn judge_piece(&self, piece: Piece, mv: Move) -> Result<(), Foul> {
        judge_shape(piece, mv)?;
        if self.piece_at(mv.to).is_some_and(|taken| taken.side == piece.side) {
            return Err(Foul::OwnPiece);
        }
        self.judge_path(piece.role, mv)?;
        let mut after = self.clone();
        after.shift(mv);
        after.judge_king(piece.side)
    }

    /// Looks for pieces in the way of a move whose shape is right.
    pub(super) fn judge_path(&self, role: Role, mv: Move) -> Result<(), Foul> {
        let (dx, dy) = mv.step();
        let in_the_way = match role {
            Role::King | Role::Advisor | Role::Pawn => 0,
            // Halving the leap gives the elephant's eye and the horse's leg alike.
            Role::Elephant | Role::Horse => {
                let passed = mv.from.offset((dx / 2, dy / 2));
                usize::from(passed.is_some_and(|square| self.piece_at(square).is_some()))
            }
            Role::Chariot | Role::Cannon => {
                let between = mv.from.ray((dx.signum(), dy.signum())).take_while(|&s| s != mv.to);
                self.pieces_on(between).count()
            }
        };
        let needs_screen = role == Role::Cannon && self.piece_at(mv.to).is_some();
        match (needs_screen, in_the_way) {
            (true, 1) | (false, 0) => Ok(()),
            (true, _) => Err(Foul::NoScreen),
            (false, _) => Err(Foul::Blocked(role)),
        }
    }

    /// Whether `side`'s king, if it has one, is safe where it stands.
    pub(super) fn judge_king(&self, side: Side) -> Result<(), Foul> {
        let Some(king) = self.king(side) else {
            return Ok(());
        };
        let attacks = |(from, piece): (Square, Piece)| {
            piece.side != side && self.reaches(piece, Move { from, to: king })
        };
        let along = |step| self.pieces_on(king.ray(step)).take(2).any(attacks);
        let by_leap = |leaps: &[Step]| {
            self.pieces_on(leaps.iter().filter_map(|&leap| king.offset(leap))).any(attacks)
        };
        // Advisors and elephants stay at home, so they reach only a king that has strayed.
        let attacked = LINES.into_iter().any(along)
            || by_leap(&HORSE_LEAPS)
            || (king.across_river(side) && (by_leap(&DIAGONALS) || by_leap(&ELEPHANT_LEAPS)));
        if attacked {
            Err(Foul::KingInCheck)
        } else if self.kings_face() {
            Err(Foul::KingsFacing)
        } else {
            Ok(())
        }
    }

    fn kings_face(&self) -> bool {
        let [Some(from), Some(to)] = Side::BOTH.map(|side| self.king(side)) else {
            return false;
        };
        from.x() == to.x() && self.judge_path(Role::Chariot, Move { from, to }).is_ok()
    }

    fn pieces_on(
        &self,
        squares: impl Iterator<Item = Square>,
    ) -> impl Iterator<Item = (Square, Piece)> {
        squares.filter_map(|square| Some((square, self.piece_at(square)?)))
    }
}

/// Whether `piece` could make the move on an empty board.
pub(super) fn judge_shape(Piece { side, role }: Piece, mv: Move) -> Result<(), Foul> {
    let (dx, dy) = mv.step();
    let size = (dx.abs(), dy.abs());
    let fits = match role {
        Role::King => matches!(size, (0, 1) | (1, 0)),
        Role::Advisor => size == (1, 1),
        Role::Elephant => size == (2, 2),
        Role::Horse => matches!(size, (1, 2) | (2, 1)),
        Role::Chariot | Role::Cannon => (dx == 0) != (dy == 0),
        Role::Pawn => {
            (dx, dy) == (0, [1, -1][side]) || (size == (1, 0) && mv.from.across_river(side))
        }
    };
    match role {
        _ if !fits => Err(Foul::WrongShape(role)),
        Role::King | Role::Advisor if !mv.to.in_palace(side) => Err(Foul::LeavesPalace(role)),
        Role::Elephant if mv.to.across_river(side) => Err(Foul::CrossesRiver),
        _ => Ok(()),
    }
}

/// The points worth trying for a piece on `from`: all that it can reach, and some more.
pub(super) fn targets(role: Role, from: Square) -> impl Iterator<Item = Square> {
    let (steps, range): (&[Step], _) = match role {
        Role::King | Role::Pawn => (&LINES, 1),
        Role::Advisor => (&DIAGONALS, 1),
        Role::Elephant => (&ELEPHANT_LEAPS, 1),
        Role::Horse => (&HORSE_LEAPS, 1),
        Role::Chariot | Role::Cannon => (&LINES, usize::MAX),
    };
    steps.iter().flat_map(move |&step| from.ray(step).take(range))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::perft::assert_perft;
    use crate::game::{Game, Outcome, PieceGame};

    fn position(fen: &str) -> Xiangqi {
        Xiangqi::from_fen(fen).unwrap()
    }

    fn iccs(text: &str) -> Move {
        let square = |name: &str| Square::all().find(|s| s.to_string() == name).unwrap();
        Move { from: square(&text[..2]), to: square(&text[2..]) }
    }

    #[test]
    fn perft() {
        assert_perft::<Xiangqi>(&Xiangqi::default().pieces(), &[44, 1920, 79666]);
        for (fen, counts) in [
            ("r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2", [38, 1128, 43929]),
            ("1cbak4/9/n2a5/2p1p3p/5cp2/2n2N3/6PCP/3AB4/2C6/3A1K1N1", [7, 281, 8620]),
            ("5a3/3k5/3aR4/9/5r3/5n3/9/3A1A3/5K3/2BC2B2", [25, 424, 9850]),
        ] {
            assert_perft::<Xiangqi>(fen, &counts);
        }
    }

    #[test]
    fn each_foul_is_named() {
        let start = &Xiangqi::default().pieces();
        let pinned = "4k4/9/9/9/9/2B6/4N4/9/9/r1AK5";
        for (fen, mv, foul) in [
            (start.as_str(), "e4e5", Foul::EmptySource(iccs("e4e5").from)),
            (start, "h7e7", Foul::OutOfTurn),
            (start, "a0b1", Foul::WrongShape(Role::Chariot)),
            (start, "a0a0", Foul::WrongShape(Role::Chariot)),
            (start, "a3b3", Foul::WrongShape(Role::Pawn)),
            (start, "d0c1", Foul::LeavesPalace(Role::Advisor)),
            (start, "b0d1", Foul::Blocked(Role::Horse)),
            (start, "a0a4", Foul::Blocked(Role::Chariot)),
            (start, "b2b8", Foul::Blocked(Role::Cannon)),
            (start, "b2b7", Foul::NoScreen),
            (start, "a0a3", Foul::OwnPiece),
            (pinned, "c4e6", Foul::CrossesRiver),
            (pinned, "c0d1", Foul::KingInCheck),
            ("4k4/9/9/9/9/9/4N4/9/9/4K4", "e3d5", Foul::KingsFacing),
            ("9/9/3a5/4K4/9/9/9/9/9/9 b", "d7e6", Foul::LeavesPalace(Role::Advisor)),
            ("3a5/4K4/9/9/9/9/9/9/9/R8", "a0a1", Foul::KingInCheck),
        ] {
            assert_eq!(position(fen).judge(iccs(mv)), Err(foul), "{mv}");
        }
    }

    #[test]
    fn mate_and_stalemate_lose() {
        let mate = position("R3k4/R8/9/9/9/9/9/9/9/3K5 b");
        let stalemate = position("3k5/R8/9/9/9/9/9/9/9/4K4 b");
        assert!(mate.in_check() && !stalemate.in_check());
        assert_eq!(mate.outcome(), Some(Outcome::Win(Side::First)));
        assert_eq!(stalemate.outcome(), Some(Outcome::Win(Side::First)));
        assert_eq!(Xiangqi::default().outcome(), None);
        assert_eq!(position("9/9/9/9/9/9/9/9/9/9").outcome(), None);
    }

    #[test]
    fn play_goes_on_after_a_king_is_taken() {
        let mut game = position("4k4/9/9/9/9/9/9/9/p8/3KR4 w - - 7 30");
        game.play(iccs("e0e9"));
        assert_eq!(game.fen().unwrap(), "4R4/9/9/9/9/9/9/9/p8/3K5 b - - 0 30");
        assert_eq!(game.king(Side::Second), None);
        assert_eq!(game.legal_moves(), [iccs("a1b1"), iccs("a1a0")]);
    }

    #[test]
    fn the_turn_follows_the_piece_that_moved() {
        let mut game = Xiangqi::default();
        assert_eq!(game.mover(iccs("h7e7")), Side::Second);
        game.play(iccs("h7e7"));
        assert_eq!((game.turn(), game.move_number()), (Side::First, 2));
        assert_eq!(game.last_move(), Some(iccs("h7e7")));
    }

    #[test]
    fn a_move_of_nothing_or_to_nowhere_loses_no_piece() {
        let mut game = Xiangqi::default();
        game.play(iccs("e4e3"));
        game.play(iccs("a9a9"));
        assert_eq!(game.pieces(), Xiangqi::default().pieces());
    }
}
