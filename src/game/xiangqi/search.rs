//! Xiangqi for the search.

use super::evaluation::{evaluate, value};
use super::ruling::QUIET_PLIES;
use super::{Move, Piece, Role, Square, Xiangqi};
use crate::game::{Game, SearchNode, Side, Unsearchable, scatter};

#[derive(Clone)]
pub struct Node {
    position: Xiangqi,
    pieces_key: u64,
    /// How many pieces each side has that can cross the river.
    attackers: [u8; 2],
    in_check: bool,
}

fn piece_key(piece: Piece, square: Square) -> u64 {
    scatter((square.index() as u64) << 4 | (piece.role as u64) << 1 | piece.side as u64)
}

impl SearchNode for Node {
    type Game = Xiangqi;
    type Move = Move;

    const STALEMATE_LOSES: bool = true;

    fn of(position: &Xiangqi) -> Result<Self, Unsearchable> {
        for side in Side::BOTH {
            let mut kings = position.squares_of(Piece { side, role: Role::King });
            if !kings.next().ok_or(Unsearchable::NoKing)?.in_palace(side) || kings.count() > 0 {
                return Err(Unsearchable::Impossible);
            }
        }
        position.judge_king(!position.turn).map_err(|_| Unsearchable::KingCanBeTaken)?;
        let (mut pieces_key, mut attackers) = (0, [0; 2]);
        for (square, piece) in position.placed() {
            pieces_key ^= piece_key(piece, square);
            attackers[piece.side] += u8::from(piece.role.crosses_river());
        }
        Ok(Self {
            position: position.clone(),
            pieces_key,
            attackers,
            in_check: position.in_check(),
        })
    }

    fn game_move(mv: Move) -> Move {
        mv
    }

    fn code(mv: Move) -> u16 {
        (mv.from.index() * Square::COUNT + mv.to.index()) as u16
    }

    fn key(&self) -> u64 {
        self.pieces_key ^ [0, u64::MAX][self.position.turn]
    }

    fn in_check(&self) -> bool {
        self.in_check
    }

    fn moves(&self, mut visit: impl FnMut(Move)) {
        let position = &self.position;
        for (from, piece) in position.placed().filter(|(_, piece)| piece.side == position.turn) {
            position.reach(piece, from, |to| {
                if position.piece_at(to).is_none_or(|taken| taken.side != piece.side) {
                    visit(Move { from, to });
                }
            });
        }
    }

    fn after(&self, mv: Move) -> Option<Self> {
        let (piece, mut next) = (self.position.piece_at(mv.from)?, self.clone());
        next.position.play(mv);
        next.position.judge_king(piece.side).ok()?;
        next.pieces_key ^= piece_key(piece, mv.from) ^ piece_key(piece, mv.to);
        if let Some(taken) = self.position.piece_at(mv.to) {
            next.pieces_key ^= piece_key(taken, mv.to);
            next.attackers[taken.side] -= u8::from(taken.role.crosses_river());
        }
        next.in_check = next.position.in_check();
        Some(next)
    }

    fn after_pass(&self) -> Option<Self> {
        let (turn, mut next) = (self.position.turn, self.clone());
        next.position.turn = !turn;
        (self.attackers[turn] > 2).then_some(next)
    }

    fn gain(&self, mv: Move) -> i32 {
        self.position.piece_at(mv.to).map_or(0, |taken| value(taken.role))
    }

    fn exchange(&self, mv: Move) -> i32 {
        let (gain, mut after) = (self.gain(mv), self.position.clone());
        let stake = after.piece_at(mv.from).map_or(0, |piece| value(piece.role));
        after.shift(mv);
        let retakes = |(from, piece): (Square, Piece)| {
            piece.side != after.turn && after.reaches(piece, Move { from, to: mv.to })
        };
        if stake <= gain || after.placed().any(retakes) { gain - stake } else { gain }
    }

    fn evaluate(&self) -> i32 {
        evaluate(&self.position, self.attackers)
    }

    fn is_drawn(&self) -> bool {
        self.attackers == [0; 2] || self.position.quiet_plies >= QUIET_PLIES && !self.in_check
    }

    fn reversible_plies(&self) -> usize {
        self.position.quiet_plies as usize
    }
}
