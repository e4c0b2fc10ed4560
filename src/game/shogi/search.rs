//! Shogi for the search. One side may lack its king, as in a mating problem.

use super::evaluation::{evaluate, value};
use super::{Move, Piece, Role, Shogi, Square};
use crate::game::{SearchNode, Side, Unsearchable, scatter};

/// The number that stands for a hand, after those of the squares.
const HAND: usize = 81;

#[derive(Clone)]
pub struct Node {
    position: Shogi,
    /// A sum, so that the pieces in a hand add up.
    pieces_key: u64,
    in_check: bool,
}

fn piece_key(piece: Piece, place: usize) -> u64 {
    scatter((place as u64) << 5 | (piece.role as u64) << 1 | piece.side as u64)
}

impl Node {
    /// A piece that checks the side to move.
    fn checker(&self) -> Option<Square> {
        let turn = self.position.turn;
        let king = self.position.king(turn).filter(|_| self.in_check)?;
        self.position.attackers(king, !turn).next()
    }

    /// The empty squares, or in check those between the king and its attacker.
    fn drop_squares(&self) -> Vec<Square> {
        let (position, turn) = (&self.position, self.position.turn);
        let is_empty = |square: &Square| position.piece_at(*square).is_none();
        let Some((king, checker)) = position.king(turn).zip(self.checker()) else {
            return Square::all().filter(is_empty).collect();
        };
        let (right, forward) = king.offset_to(checker, turn);
        position.ray(king, turn, (right.signum(), forward.signum())).filter(is_empty).collect()
    }

    fn drops(&self, mut visit: impl FnMut(Move)) {
        let (position, side) = (&self.position, self.position.turn);
        let squares = self.drop_squares();
        for (role, _) in position.hand(side) {
            let piece = Piece { side, role };
            for &to in &squares {
                if !piece.is_dead_on(to) && !position.doubles_pawn(piece, to) {
                    visit(Move::Drop { piece, to });
                }
            }
        }
    }

    fn board_moves(&self) -> impl Iterator<Item = Move> {
        let position = &self.position;
        position.board_moves().filter(|&mv| {
            let to = mv.destination();
            position.piece_at(to).is_none_or(|taken| taken.side != position.turn)
                && (matches!(mv, Move::Board { promote: true, .. })
                    || position.moved_piece(mv).is_some_and(|piece| !piece.is_dead_on(to)))
        })
    }
}

impl SearchNode for Node {
    type Game = Shogi;
    type Move = Move;

    const STALEMATE_LOSES: bool = true;

    fn of(position: &Shogi) -> Result<Self, Unsearchable> {
        Side::BOTH.into_iter().find_map(|side| position.king(side)).ok_or(Unsearchable::NoKing)?;
        if position.in_check(!position.turn) {
            return Err(Unsearchable::KingCanBeTaken);
        }
        let held = Side::BOTH.into_iter().flat_map(|side| {
            let hand = position.hand(side);
            hand.map(move |(role, n)| piece_key(Piece { side, role }, HAND).wrapping_mul(n.into()))
        });
        let placed = position.placed().map(|(square, piece)| piece_key(piece, square.index()));
        let pieces_key = placed.chain(held).fold(0, u64::wrapping_add);
        Ok(Self {
            position: position.clone(),
            pieces_key,
            in_check: position.in_check(position.turn),
        })
    }

    fn game_move(mv: Move) -> Move {
        mv
    }

    fn code(mv: Move) -> u16 {
        let (from, promote) = match mv {
            Move::Board { from, promote, .. } => (from.index(), promote),
            Move::Drop { piece, .. } => (HAND + piece.role as usize, false),
        };
        (from << 8 | mv.destination().index() << 1 | usize::from(promote)) as u16
    }

    fn key(&self) -> u64 {
        self.pieces_key ^ [0, u64::MAX][self.position.turn]
    }

    fn in_check(&self) -> bool {
        self.in_check
    }

    fn moves(&self, mut visit: impl FnMut(Move)) {
        self.board_moves().for_each(&mut visit);
        self.drops(visit);
    }

    fn captures(&self, visit: impl FnMut(Move)) {
        self.board_moves().filter(|&mv| self.gain(mv) > 0).for_each(visit);
    }

    fn after(&self, mv: Move) -> Option<Self> {
        let (piece, to) = (self.position.moved_piece(mv)?, mv.destination());
        let mut position = self.position.clone();
        position.make(mv);
        if position.in_check(piece.side) || position.is_mated_by_pawn_drop() {
            return None;
        }
        let mut pieces_key = (self.pieces_key)
            .wrapping_sub(piece_key(piece, mv.origin().map_or(HAND, Square::index)))
            .wrapping_add(piece_key(position.piece_at(to)?, to.index()));
        if let Some(taken) = self.position.piece_at(to) {
            let held = Piece { side: piece.side, role: taken.role.unpromoted() };
            pieces_key = pieces_key.wrapping_sub(piece_key(taken, to.index()));
            pieces_key = pieces_key.wrapping_add(piece_key(held, HAND));
        }
        Some(Self { in_check: position.in_check(position.turn), position, pieces_key })
    }

    fn after_pass(&self) -> Option<Self> {
        let mut next = self.clone();
        next.position.turn = !next.position.turn;
        Some(next)
    }

    /// A captured piece counts twice: one side loses it, and the other holds it.
    fn gain(&self, mv: Move) -> i32 {
        let taken = self.position.piece_at(mv.destination());
        let promotion = match (mv, self.position.moved_piece(mv)) {
            (Move::Board { promote: true, .. }, Some(Piece { role, .. })) => {
                role.promoted().map_or(0, |promoted| value(promoted) - value(role))
            }
            _ => 0,
        };
        promotion + taken.map_or(0, |taken| stake(taken.role))
    }

    fn exchange(&self, mv: Move) -> i32 {
        let (position, to) = (&self.position, mv.destination());
        match position.moved_piece(mv) {
            Some(piece) if position.attackers(to, !piece.side).next().is_some() => {
                position.piece_at(to).map_or(0, |taken| stake(taken.role)) - stake(piece.role)
            }
            _ => self.gain(mv),
        }
    }

    fn evaluate(&self) -> i32 {
        evaluate(&self.position)
    }

    /// No move is beyond undoing, but longer cycles are too rare to look for.
    fn reversible_plies(&self) -> usize {
        24
    }

    fn is_tsume(&self) -> bool {
        self.position.king(self.position.turn).is_none()
    }

    /// The piece stays in its owner's hand, so every drop on one square leads to the same positions.
    fn after_taking_drop(&self, mv: Move) -> Vec<Self> {
        let (Move::Drop { to, .. }, Some(passed)) = (mv, self.after_pass()) else {
            return Vec::new();
        };
        let checker = self.checker();
        let captures =
            passed.board_moves().filter(|mv| (mv.origin(), mv.destination()) == (checker, to));
        captures.filter_map(|mv| passed.after(mv)).filter(|next| next.in_check).collect()
    }
}

fn stake(role: Role) -> i32 {
    value(role) + value(role.unpromoted())
}
