//! A position as a row of small numbers, so that one search serves all the games.

use std::sync::LazyLock;

use super::{FenError, Game, GameKind, Shape, Side, with_game};

/// What a cell holds: a kind of piece or stone, or how many of a piece are in hand. Below 128.
pub type Content = u8;
pub const EMPTY: Content = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub cell: usize,
    pub old: Content,
    pub new: Content,
}

pub trait Cells: Game {
    fn shape(&self) -> Shape;

    fn content(&self, cell: usize) -> Content;

    fn contents(&self) -> Vec<Content> {
        (0..self.shape().cells()).map(|cell| self.content(cell)).collect()
    }

    /// Visits the cells that differ from those of another position of the same shape, with what they now hold.
    fn visit_changed(&self, before: &Self, mut visit: impl FnMut(usize, Content)) {
        let cells = (0..self.shape().cells()).map(|cell| (cell, self.content(cell)));
        cells
            .filter(|&(cell, new)| before.content(cell) != new)
            .for_each(|(cell, new)| visit(cell, new));
    }

    /// Plays a move well enough for later ones to change the right cells, though not to be judged.
    /// `visit` hears the new content of each cell that may have changed.
    fn play_on_cells(&mut self, mv: Self::Move, visit: impl FnMut(usize, Content)) {
        let before = self.clone();
        self.play(mv);
        self.visit_changed(&before, visit);
    }

    /// A short cut: the two cells of a move that only carries one's content to the other, among
    /// these contents and under this position's rules. It may decline any move.
    fn shift_of(&self, _mv: Self::Move, _contents: &[Content], _turn: Side) -> Option<[usize; 2]> {
        None
    }

    /// Takes on what such shifts have led to, well enough for later moves to change the right cells.
    fn catch_up(&mut self, _contents: &[Content], _turn: Side) {}

    /// The usual start, on a board of these columns and rows in a game that has a choice.
    fn start_on(_size: Option<(u8, u8)>) -> Self {
        Self::default()
    }

    fn give_turn(&mut self, side: Side);

    /// What decides the moves besides the cells and the turn, as a number. Users' files keep a hash of it.
    fn hidden_state(&self) -> u64 {
        0
    }

    /// Reads [`Game::pieces`] or [`Game::fen`], and says whether the text gave the side to move.
    fn read_position(text: &str) -> Result<(Self, bool), FenError>;
}

/// The number of a side's piece, given that of its role.
pub(super) fn piece_content(side: Side, role: u8) -> Content {
    1 + 2 * role + side as u8
}

/// The side that a piece or stone belongs to.
pub fn owner(content: Content) -> Side {
    Side::BOTH[usize::from(content.is_multiple_of(2))]
}

/// The same piece or stone in the other colour.
pub fn of_other_side(content: Content) -> Content {
    content.checked_sub(1).map_or(EMPTY, |piece| (piece ^ 1) + 1)
}

impl Shape {
    /// The usual start, which in Go is the empty board.
    pub fn usual_contents(self) -> Vec<Content> {
        let mut contents = with_game!(self.game, G => G::default().contents());
        contents.resize(self.cells(), EMPTY);
        contents
    }

    pub fn usual(game: GameKind) -> Self {
        static SHAPES: LazyLock<[Shape; 4]> =
            LazyLock::new(|| GameKind::ALL.map(|game| with_game!(game, G => G::default().shape())));
        SHAPES[game as usize]
    }
}

impl GameKind {
    /// The game whose position the text looks like.
    pub fn of_position(text: &str) -> Self {
        let board = text.split_whitespace().next().unwrap_or_default();
        match board.split_terminator('/').count() {
            _ if board.contains(['.', 'X', 'O']) => Self::Go,
            10.. => Self::Xiangqi,
            9 => Self::Shogi,
            _ => Self::Chess,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::chess::{Chess, Move, Square};
    use crate::game::{go::Go, shogi::Shogi, xiangqi::Xiangqi};

    fn reads_back<G: Cells>(moves: &str) {
        let mut position = G::default();
        moves.split(' ').for_each(|text| position.play(position.read_move(text).unwrap()));
        let pieces = position.pieces();
        let whole = position.fen().unwrap_or(format!("{pieces} w"));
        for (text, has_turn) in [(pieces, false), (whole, true)] {
            assert_eq!(GameKind::of_position(&text), G::KIND, "{text}");
            let (read, is_given) = G::read_position(&text).unwrap();
            assert_eq!((read.contents(), is_given), (position.contents(), has_turn), "{text}");
            assert!(!has_turn || read.turn() == position.turn(), "{text}");
        }
    }

    #[test]
    fn a_shift_is_the_move_played_the_long_way() {
        let (mut random, mut position, mut shifts) =
            (fastrand::Rng::with_seed(1), Chess::default(), 0);
        for ply in 0..4000 {
            let [from, to] = [(); 2].map(|()| Square::ALL[random.usize(..64)]);
            let legal = random.choice(position.legal_moves()).filter(|_| ply % 10 > 0);
            let mv = legal.unwrap_or(Move::Normal { from, to, promotion: None });
            let (before, mut contents) = (position.clone(), position.contents());
            position.play(mv);
            let mut lagging = Chess::default();
            lagging.catch_up(&contents, before.turn());
            lagging.play(mv);
            assert_eq!(lagging.contents(), position.contents(), "{mv:?}");
            if let Some([from, to]) = lagging.shift_of(mv, &contents, before.turn()) {
                contents[to] = std::mem::replace(&mut contents[from], EMPTY);
                assert_eq!(contents, position.contents(), "{mv:?}");
                shifts += 1;
            }
            position = if ply % 100 == 99 { Chess::default() } else { position };
        }
        assert!(shifts > 2000);
    }

    #[test]
    fn a_position_is_read_in_either_form() {
        reads_back::<Go>("pd dd cq");
        reads_back::<Xiangqi>("h2e2");
        reads_back::<Chess>("e4");
        reads_back::<Shogi>("7g7f 3c3d 8h2b+");
        // The hands are `b`, which is also a turn.
        reads_back::<Shogi>("7g7f 3c3d 2g2f 2b8h+");
    }
}
