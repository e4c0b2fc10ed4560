//! The 64 squares as cells. Castling rights, en passant and pockets are no part of them.

use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, Role, Square};

use super::{Chess, Move};
use crate::game::cells::{owner, piece_content};
use crate::game::{Cells, Content, EMPTY, FenError, Game, PieceGame, Shape, Side, scatter};
use crate::text::SixteenBytes;

impl Cells for Chess {
    fn shape(&self) -> Shape {
        Shape { game: Self::KIND, columns: 8, rows: 8 }
    }

    #[inline]
    fn content(&self, cell: usize) -> Content {
        // Without branches, which would be mispredicted at every other move.
        let (board, square) = (&self.setup.board, Square::ALL[cell]);
        let side = Side::BOTH[usize::from(board.black().contains(square))];
        let content = |role: Role| {
            u8::from(board.by_role(role).contains(square)) * piece_content(side, role as u8 - 1)
        };
        Role::ALL.into_iter().map(content).sum()
    }

    #[inline]
    fn visit_changed(&self, before: &Self, mut visit: impl FnMut(usize, Content)) {
        let (new, old) = (&self.setup.board, &before.setup.board);
        let changed = Role::ALL.iter().fold(new.white() ^ old.white(), |changed, &role| {
            changed | (new.by_role(role) ^ old.by_role(role))
        });
        (changed & !new.occupied()).for_each(|square| visit(square as usize, EMPTY));
        (changed & new.occupied())
            .for_each(|square| visit(square as usize, self.content(square as usize)));
    }

    #[inline(always)]
    fn shift_of(&self, mv: Move, contents: &[Content], turn: Side) -> Option<[usize; 2]> {
        let Move::Normal { from, to, promotion: None } = mv else { return None };
        let (piece, victim) = (contents[from as usize], contents[to as usize]);
        let is_own = (piece != EMPTY) & (owner(piece) == turn);
        let may_take_in_passing = (from.file() != to.file()) & (victim == EMPTY);
        let may_do_more = (piece == piece_content(turn, 0))
            & (may_take_in_passing | Bitboard::BACKRANKS.contains(to));
        (self.has_plain_rules() & is_own & (from != to) & !may_do_more)
            .then_some([from as usize, to as usize])
    }

    fn catch_up(&mut self, contents: &[Content], turn: Side) {
        // Square by square, the branches would cost a third of what the shifts have saved.
        let holding = |side, role: Role| {
            let content = piece_content(side, role as u8 - 1);
            let found = |cells| u64::from(SixteenBytes::new(cells).among([content]));
            let quarters = contents.as_chunks().0.iter().rev().map(found);
            Bitboard(quarters.fold(0, |squares, quarter| squares << 16 | quarter))
        };
        let [white, black] = Side::BOTH.map(|side| ByRole::new_with(|role| holding(side, role)));
        let by_role = ByRole::new_with(|role| white[role] | black[role]);
        let [white, black] =
            [white, black].map(|roles| roles.into_iter().fold(Bitboard::EMPTY, |all, it| all | it));
        if let Ok(board) = Board::try_from_bitboards(by_role, ByColor { white, black }) {
            self.setup.board = board;
        }
        self.give_turn(turn);
    }

    fn give_turn(&mut self, side: Side) {
        if side != self.turn() {
            self.setup.turn = Color::from_white(side == Side::First);
            self.setup.ep_square = None;
        }
    }

    fn hidden_state(&self) -> u64 {
        let pockets = self.setup.pockets.into_iter().flatten().flatten();
        let checks = self.setup.remaining_checks.into_iter().flatten().map(u32::from);
        let passing = self.usable_en_passant().map_or(0, |square| square as u32 + 1);
        let numbers = [passing].into_iter().chain(pockets.map(u32::from)).chain(checks);
        numbers.fold(self.setup.castling_rights.0, |all, number| scatter(all) ^ u64::from(number))
    }

    /// Without a word on castling, whatever can castle may.
    fn read_position(text: &str) -> Result<(Self, bool), FenError> {
        let fields = Vec::from_iter(text.split_whitespace());
        let position = match fields[..] {
            [board] => Self::from_fen(&format!("{board} w KQkq")),
            [board, turn] => Self::from_fen(&format!("{board} {turn} KQkq")),
            _ => Self::from_fen(text),
        };
        Ok((position?, fields.get(1).is_some_and(|&turn| turn != "-")))
    }
}
