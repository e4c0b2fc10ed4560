//! Setting a position up by hand, and saying why one cannot arise.
//!
//! A piece is the [`Content`] of a cell, and a spot is a column and a row from the board's top left.

use super::cells::piece_content;
use super::{Cells, Content, EMPTY, Side};

pub type Spot = (u8, u8);

pub trait Arrange: Cells {
    /// Each role's letter in FEN, in the order of their numbers. A promoted one has none.
    const LETTERS: &'static str;
    const ROLES: u8 = Self::LETTERS.len() as u8;

    fn cell_at(&self, spot: Spot) -> usize;

    /// Fills or empties a cell. Any placement is accepted.
    fn fill(&mut self, cell: usize, content: Content);

    /// The same pieces and turn as the start of a record, with no past.
    fn afresh(&self) -> Self;

    /// Why no game can reach it. A king may be missing, as it is in many problems.
    fn flaw(&self) -> Option<String>;

    /// As marks and typed squares have it: `e4`, `7g`, `Q16`.
    fn spot_name(&self, spot: Spot) -> String;

    /// Capitals are the first side's.
    fn piece_typed(letter: char) -> Option<Content> {
        let role = Self::LETTERS.find(letter.to_ascii_uppercase())?;
        Some(piece_content(Side::BOTH[usize::from(letter.is_lowercase())], role as u8))
    }

    /// The piece turned over.
    fn turned_over(_piece: Content) -> Option<Content> {
        None
    }

    /// The cell that counts such pieces in their side's hand.
    fn hand_of(_piece: Content) -> Option<usize> {
        None
    }

    /// Gives the side all of the set that is not in use.
    fn fill_hand(&mut self, _side: Side) {}

    /// The rights to castle by their names, and whether each is held.
    fn rights(&self) -> Vec<(&'static str, bool)> {
        Vec::new()
    }

    /// Does nothing if the pieces do not allow the right.
    fn toggle_right(&mut self, _right: usize) {}

    /// On a board of these columns and rows, in a game that has a choice.
    fn resized(&self, _lines: (u8, u8)) -> Option<Self> {
        None
    }

    /// The start with a handicap: a number of stones, or a name in shogi.
    fn with_handicap(&self, _handicap: &str) -> Option<Self> {
        None
    }

    /// The stones or pieces that are given, if this is such a start.
    fn handicap(&self) -> u8 {
        0
    }

    /// As [`Self::with_handicap`] takes it.
    fn handicap_name(&self) -> Option<String> {
        Some(self.handicap()).filter(|&stones| stones > 0).map(|stones| stones.to_string())
    }

    fn pieces_of(side: Side) -> impl Iterator<Item = Content> {
        (0..Self::ROLES).map(move |role| piece_content(side, role))
    }

    fn spots(&self) -> impl Iterator<Item = Spot> {
        let shape = self.shape();
        (0..shape.rows).flat_map(move |row| (0..shape.columns).map(move |column| (column, row)))
    }

    fn spot_named(&self, name: &str) -> Option<Spot> {
        self.spots().find(|&spot| self.spot_name(spot).eq_ignore_ascii_case(name))
    }

    fn emptied(&self) -> Self {
        let mut position = self.afresh();
        (0..self.shape().cells()).for_each(|cell| position.fill(cell, EMPTY));
        position
    }
}

/// The number of a piece's role.
pub fn role_of(piece: Content) -> Option<usize> {
    Some(usize::from(piece.checked_sub(1)? / 2))
}

pub(super) fn in_check_out_of_turn<G: Arrange>(turn: Side) -> String {
    let [mover, other] = [turn, !turn].map(|side| G::KIND.side_name(side));
    format!("{other} is in check, but it is {mover}'s move")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{chess::Chess, go::Go, shogi::Shogi, xiangqi::Xiangqi};

    #[track_caller]
    fn check<G: Arrange>(cases: &[(&str, &str)]) {
        assert_eq!((G::default().flaw(), G::default().emptied().flaw()), (None, None));
        for (text, wanted) in cases {
            let position = G::read_position(text).unwrap().0;
            let flaw = position.flaw().unwrap_or_default();
            assert!(
                flaw.contains(wanted) && flaw.is_empty() == wanted.is_empty(),
                "{text}: {flaw}"
            );
            let mut rebuilt = position.emptied();
            position
                .contents()
                .into_iter()
                .enumerate()
                .for_each(|(cell, it)| rebuilt.fill(cell, it));
            assert_eq!(rebuilt.pieces(), position.pieces());
        }
    }

    #[test]
    fn a_position_that_cannot_arise_is_explained_and_a_king_may_be_missing() {
        check::<Chess>(&[
            ("7k/8/8/8/8/8/8/R7 w", ""),
            ("7k/8/8/8/8/8/8/7R w", "Black is in check"),
            ("P6k/8/8/8/8/8/8/K7 w", "pawn"),
            ("k6k/8/8/8/8/8/8/K7 w", "one king"),
            ("7k/8/8/8/8/P7/PPPPPPPP/K7 w", "more pieces"),
        ]);
        check::<Xiangqi>(&[
            ("4k4/9/9/9/9/9/9/9/9/R8 w", ""),
            ("4k4/9/9/9/9/9/9/9/9/4K4 w", "face"),
            ("4k4/9/9/9/9/9/9/9/9/3KR4 w", "Black is in check"),
            ("4k4/9/9/9/9/9/9/9/9/K8 w", "king cannot reach a0"),
            ("4k4/9/9/9/9/9/9/9/9/3KA4 w", "advisor cannot reach e0"),
            ("4k4/9/9/9/9/9/9/9/9/B2K5 w", "elephant"),
            ("4k4/9/9/9/9/9/1P7/9/9/3K5 w", "pawn"),
            ("4k4/9/9/9/9/9/9/9/9/RRRK5 w", "more than 2"),
        ]);
        check::<Shogi>(&[
            ("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p", ""),
            ("4k4/4P4/9/9/9/9/9/9/9 b -", "White is in check"),
            ("P3k4/9/9/9/9/9/9/9/9 b -", "never move"),
            ("4k4/9/P8/P8/9/9/9/9/9 b -", "two pawns"),
            ("4k4/9/9/9/9/9/9/9/+R8 b 2R", "only 2"),
        ]);
        check::<Go>(&[(".O./O../...", ""), ("XO./O../...", "A3 has no liberty")]);
    }

    #[test]
    fn spots_have_their_usual_names() {
        let names = [
            Chess::default().spot_name((0, 0)),
            Xiangqi::default().spot_name((0, 0)),
            Shogi::default().spot_name((0, 0)),
            Go::default().spot_name((0, 0)),
        ];
        assert_eq!(names, ["a8", "a9", "9a", "A19"]);
        let shogi = Shogi::default();
        assert_eq!(Some(shogi.content(shogi.cell_at((1, 1)))), Shogi::piece_typed('r'));
    }
}
