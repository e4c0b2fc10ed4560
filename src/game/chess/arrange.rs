//! Setting up a position of chess.

use std::num::NonZeroU32;

use shakmaty::variant::VariantPosition;
use shakmaty::{CastlingSide, Color, PositionErrorKinds, Role, Square};

use super::Chess;
use super::fen::possible_rights;
use super::reach::wing;
use crate::game::arrange::in_check_out_of_turn;
use crate::game::{Arrange, Content, Game, Side, Spot, owner, role_of};

const RIGHTS: [(&str, Color, CastlingSide); 4] = [
    ("White O-O", Color::White, CastlingSide::KingSide),
    ("White O-O-O", Color::White, CastlingSide::QueenSide),
    ("Black O-O", Color::Black, CastlingSide::KingSide),
    ("Black O-O-O", Color::Black, CastlingSide::QueenSide),
];

impl Chess {
    /// The rook that has the right, or else the outermost one that could.
    fn castling_rook(&self, colour: Color, side: CastlingSide) -> Option<Square> {
        let (board, rights) = (&self.setup.board, self.setup.castling_rights);
        let (king, rooks) =
            (board.king_of(colour)?, board.by_piece(colour.rook()) & colour.backrank());
        let rooks = rooks.into_iter().filter(|&rook| wing(king, rook) == side);
        rooks.max_by_key(|&rook| (rights.contains(rook), king.distance(rook)))
    }
}

impl Arrange for Chess {
    const LETTERS: &'static str = "PNBRQK";

    fn cell_at(&self, (column, row): Spot) -> usize {
        usize::from(8 * (7 - row) + column)
    }

    fn fill(&mut self, cell: usize, content: Content) {
        let (setup, square) = (&mut self.setup, Square::ALL[cell]);
        setup.board.discard_piece_at(square);
        setup.promoted.discard(square);
        if let Some(&role) = role_of(content).and_then(|role| Role::ALL.get(role)) {
            setup
                .board
                .set_piece_at(square, role.of(Color::from_white(owner(content) == Side::First)));
        }
        (setup.castling_rights, setup.ep_square) = (possible_rights(setup, self.castling), None);
    }

    fn afresh(&self) -> Self {
        let mut start = Self { last_squares: None, ..self.clone() };
        (start.setup.halfmoves, start.setup.fullmoves) = (0, NonZeroU32::MIN);
        start
    }

    fn flaw(&self) -> Option<String> {
        let refusal =
            VariantPosition::from_setup(self.variant.rules(), self.setup.clone(), self.castling);
        let kinds = refusal.err()?.kinds();
        let flaws = [
            (PositionErrorKinds::TOO_MANY_KINGS, "a side has more than one king"),
            (PositionErrorKinds::PAWNS_ON_BACKRANK, "a pawn stands on the first or the last rank"),
            (PositionErrorKinds::OPPOSITE_CHECK, &in_check_out_of_turn::<Self>(self.turn())),
            (
                PositionErrorKinds::TOO_MUCH_MATERIAL,
                "a side has more pieces than promotions could give it",
            ),
            (PositionErrorKinds::IMPOSSIBLE_CHECK, "no one move could have given these checks"),
        ];
        flaws.into_iter().find(|flaw| kinds.contains(flaw.0)).map(|flaw| flaw.1.to_owned())
    }

    fn spot_name(&self, spot: Spot) -> String {
        Square::ALL[self.cell_at(spot)].to_string()
    }

    fn rights(&self) -> Vec<(&'static str, bool)> {
        let is_held = |rook: Square| self.setup.castling_rights.contains(rook);
        RIGHTS
            .map(|(name, colour, side)| {
                (name, self.castling_rook(colour, side).is_some_and(is_held))
            })
            .into()
    }

    fn toggle_right(&mut self, right: usize) {
        if let Some(rook) = RIGHTS.get(right).and_then(|it| self.castling_rook(it.1, it.2)) {
            self.setup.castling_rights.toggle(rook);
            self.setup.castling_rights = possible_rights(&self.setup, self.castling);
        }
    }
}
