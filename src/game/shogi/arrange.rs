//! Setting up a position of shogi.

use super::{Handicap, Piece, Role, Shogi, Square};
use crate::game::arrange::in_check_out_of_turn;
use crate::game::cells::piece_content;
use crate::game::{Arrange, Content, Game, Side, Spot, owner, role_of};

const SQUARES: usize = 81;

fn piece_of(content: Content) -> Option<Piece> {
    Some(Piece { side: owner(content), role: *Role::ALL.get(role_of(content)?)? })
}

fn name(square: Square) -> String {
    format!("{}{}", square.file(), char::from(b'a' + square.rank() - 1))
}

impl Arrange for Shogi {
    const LETTERS: &'static str = "RBGSNLPK";
    const ROLES: u8 = Role::ALL.len() as u8;

    fn cell_at(&self, (column, row): Spot) -> usize {
        usize::from(9 * row + 8 - column)
    }

    fn fill(&mut self, cell: usize, content: Content) {
        match (cell.checked_sub(SQUARES), Square::new(1 + cell as u8 % 9, 1 + cell as u8 / 9)) {
            (Some(held), _) => {
                self.set_hand(Side::BOTH[held % 2], Role::IN_HAND[held / 2], content)
            }
            (None, square) => _ = square.map(|square| self.put(square, piece_of(content))),
        }
    }

    fn afresh(&self) -> Self {
        let mut start = Self::empty();
        self.placed().for_each(|(square, piece)| _ = start.put(square, Some(piece)));
        for side in Side::BOTH {
            self.hand(side).for_each(|(role, count)| start.set_hand(side, role, count));
        }
        start.turn = self.turn;
        start
    }

    fn flaw(&self) -> Option<String> {
        let misplaced = self.placed().find_map(|(square, piece)| {
            let (side, at) = (Self::KIND.side_name(piece.side), name(square));
            let alike = || self.placed().filter(|it| it.1 == piece && it.0 != square);
            Some(match piece.role {
                _ if piece.is_dead_on(square) => format!("{side}'s piece on {at} could never move"),
                Role::King if alike().next().is_some() => format!("{side} has more than one king"),
                Role::Pawn if alike().any(|it| it.0.file() == square.file()) => {
                    format!("{side} has two pawns on file {}", square.file())
                }
                _ => return None,
            })
        });
        let too_many = |role: Role| {
            let placed = self.placed().filter(|it| it.1.role.unpromoted() == role).count();
            let held = Side::BOTH.map(|side| usize::from(self.in_hand(side, role)));
            let (most, letter) = (role.in_a_set(), role.letters());
            (placed + held[0] + held[1] > most.into())
                .then(|| format!("a set has only {most} of {letter}"))
        };
        (misplaced.or_else(|| Role::IN_HAND.into_iter().find_map(too_many)))
            .or_else(|| self.in_check(!self.turn).then(|| in_check_out_of_turn::<Self>(self.turn)))
    }

    fn spot_name(&self, (column, row): Spot) -> String {
        Square::new(9 - column, row + 1).map(name).unwrap_or_default()
    }

    /// `76` is `7f`.
    fn spot_named(&self, typed: &str) -> Option<Spot> {
        let &[file @ b'1'..=b'9', rank] = typed.as_bytes() else { return None };
        let row = rank.to_ascii_lowercase().checked_sub(if rank.is_ascii_digit() {
            b'1'
        } else {
            b'a'
        })?;
        (row < 9).then_some((b'9' - file, row))
    }

    fn turned_over(content: Content) -> Option<Content> {
        let Piece { side, role } = piece_of(content)?;
        let other = if role.is_promoted() { role.unpromoted() } else { role.promoted()? };
        Some(piece_content(side, other as u8))
    }

    fn hand_of(content: Content) -> Option<usize> {
        let Piece { side, role } = piece_of(content).filter(|piece| piece.role != Role::King)?;
        Some(SQUARES + 2 * role.unpromoted() as usize + side as usize)
    }

    fn fill_hand(&mut self, side: Side) {
        self.add_unused_to_hand(side);
    }

    fn with_handicap(&self, handicap: &str) -> Option<Self> {
        match handicap {
            "" | "0" => Some(Self::default()),
            name => Handicap::from_name(name).map(Handicap::position),
        }
    }

    fn handicap_name(&self) -> Option<String> {
        Handicap::of(self).filter(|it| it.pieces_given() > 0).map(|it| it.japanese.to_owned())
    }

    fn handicap(&self) -> u8 {
        Handicap::of(self).map_or(0, Handicap::pieces_given)
    }
}
