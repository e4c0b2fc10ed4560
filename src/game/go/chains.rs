//! A Go board for searching, which knows its chains and their liberties.
//!
//! A chain is a set of joined stones, and one of them, its head, keeps its figures: the number of its
//! liberties, the sum of their vertices, and the sum of their squares. The sums give the last one or
//! two liberties without a walk round the chain. The board knows simple ko only.

use smallvec::SmallVec;

use super::{Go, Point, Size};
use crate::game::{Game, Side};

/// A place in one row of cells, in which the board has a border.
pub type Vertex = usize;
pub type Vertices = SmallVec<[Vertex; 8]>;

/// It lies in the border.
pub const PASS: Vertex = 0;

/// What stands on a vertex, in two bits. Stones are [`colour`].
pub const VACANT: u8 = 0;
pub const BORDER: u8 = 3;

pub const fn colour(side: Side) -> u8 {
    side as u8 + 1
}

#[derive(Clone, Copy, Default)]
struct Cell {
    content: u8,
    /// The contents of [`Chains::ring`], from the low bits up.
    ring: u16,
    head: u16,
    /// The next stone round the chain, or the place of a vacant vertex in their list.
    link: u16,
    stones: u16,
    liberties: u16,
    sum: u32,
    squares: u32,
}

#[derive(Clone)]
pub struct Chains {
    size: Size,
    stride: usize,
    cells: Vec<Cell>,
    vacant: Vec<u16>,
    pub turn: Side,
    /// Where the side to move may not retake, or else [`PASS`].
    ko: Vertex,
    pub last: Vertex,
}

impl Chains {
    pub fn of(position: &Go) -> Self {
        let (size, turn) = (position.size(), position.turn());
        let stride = usize::from(size.columns()) + 1;
        let border = Cell { content: BORDER, ring: u16::MAX, ..Cell::default() };
        let cells = vec![border; stride * (usize::from(size.rows()) + 2) + 1];
        let mut board =
            Self { size, stride, cells, vacant: Vec::new(), turn, ko: PASS, last: PASS };
        size.points().for_each(|point| board.vacate(board.vertex(point)));
        for point in size.points() {
            position
                .stone_at(point)
                .into_iter()
                .for_each(|side| board.put(board.vertex(point), side));
        }
        let last = position.last_move().and_then(|mv| mv.point).filter(|&at| size.contains(at));
        board.last = last.map_or(PASS, |point| board.vertex(point));
        if position.ko_stone.is_some() && board.side_at(board.last) == Some(!turn) {
            board.ko = board.ko_after(board.last);
        }
        board
    }

    /// Becomes a board of the same size, without allocating.
    pub fn copy(&mut self, other: &Self) {
        self.cells.copy_from_slice(&other.cells);
        self.vacant.clone_from(&other.vacant);
        (self.turn, self.ko, self.last) = (other.turn, other.ko, other.last);
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Above every vertex.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn vertex(&self, Point { x, y }: Point) -> Vertex {
        (usize::from(y) + 1) * self.stride + usize::from(x) + 1
    }

    /// `None` for [`PASS`].
    pub fn point(&self, at: Vertex) -> Option<Point> {
        (at != PASS)
            .then(|| Point { x: (at % self.stride - 1) as u8, y: (at / self.stride - 1) as u8 })
    }

    pub fn has_ko(&self) -> bool {
        self.ko != PASS
    }

    pub fn vacant(&self) -> &[u16] {
        &self.vacant
    }

    #[inline]
    pub fn content(&self, at: Vertex) -> u8 {
        self.cells[at].content
    }

    pub fn side_at(&self, at: Vertex) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.content(at) == colour(side))
    }

    /// North, east, south and west.
    #[inline]
    pub fn neighbours(&self, at: Vertex) -> [Vertex; 4] {
        [at - self.stride, at + 1, at + self.stride, at - 1]
    }

    /// The neighbours, and then the diagonals clockwise from the north-east.
    #[inline]
    pub fn ring(&self, at: Vertex) -> [Vertex; 8] {
        let [north, east, south, west] = self.neighbours(at);
        [north, east, south, west, north + 1, south + 1, south - 1, north - 1]
    }

    /// The contents of the ring, in two bits each.
    #[inline]
    pub fn pattern(&self, at: Vertex) -> u16 {
        self.cells[at].ring
    }

    /// How many of the neighbours hold this.
    #[inline]
    pub fn count_beside(&self, at: Vertex, content: u8) -> u32 {
        count_in(self.pattern(at) as u8, content)
    }

    #[inline]
    pub fn head(&self, stone: Vertex) -> Vertex {
        self.cells[stone].head.into()
    }

    #[inline]
    pub fn chain_size(&self, stone: Vertex) -> usize {
        self.cells[self.head(stone)].stones.into()
    }

    #[inline]
    pub fn chain(&self, stone: Vertex) -> impl Iterator<Item = Vertex> {
        std::iter::successors(Some(stone), move |&at| {
            Some(usize::from(self.cells[at].link)).filter(|&next| next != stone)
        })
    }

    /// The heads of the side's chains that touch a vertex.
    #[inline(always)]
    pub fn chains_beside(&self, at: Vertex, side: Side) -> impl Iterator<Item = Vertex> + use<> {
        let head = |next: Vertex| self.head(next) * usize::from(self.content(next) == colour(side));
        let [north, east, south, west] = self.neighbours(at);
        let (a, b, c, d) = (head(north), head(east), head(south), head(west));
        let new = |head: Vertex, is_new: bool| head * usize::from(is_new);
        let heads = [
            a,
            new(b, b != a),
            new(c, (c != a) & (c != b)),
            new(d, (d != a) & (d != b) & (d != c)),
        ];
        heads.into_iter().filter(|&head| head != PASS)
    }

    /// The heads of the enemy's chains that touch a chain, some of them more than once.
    pub fn enemies(&self, stone: Vertex) -> impl Iterator<Item = Vertex> {
        let enemy = BORDER - self.content(stone);
        let beside = self.chain(stone).flat_map(|at| self.neighbours(at));
        beside.filter(move |&next| self.content(next) == enemy).map(|next| self.head(next))
    }

    #[inline]
    pub fn liberty_count(&self, stone: Vertex) -> usize {
        self.cells[self.head(stone)].liberties.into()
    }

    #[inline]
    pub fn in_atari(&self, stone: Vertex) -> bool {
        self.liberty_count(stone) == 1
    }

    /// The one liberty of a chain in atari.
    #[inline]
    pub fn last_liberty(&self, stone: Vertex) -> Option<Vertex> {
        let chain = &self.cells[self.head(stone)];
        (chain.liberties == 1).then_some(chain.sum as Vertex)
    }

    /// The liberties of a chain that has two.
    #[inline]
    pub fn two_liberties(&self, stone: Vertex) -> Option<[Vertex; 2]> {
        let &Cell { liberties: 2, sum, squares, .. } = &self.cells[self.head(stone)] else {
            return None;
        };
        let gap = f64::from(2 * squares - sum * sum).sqrt() as u32;
        Some([(sum - gap) / 2, (sum + gap) / 2].map(|at| at as Vertex))
    }

    /// The chain's liberties, unless it has more than `most`.
    pub fn liberties(&self, stone: Vertex, most: usize) -> Option<Vertices> {
        (self.liberty_count(stone) <= most).then_some(())?;
        if let Some(both) = self.two_liberties(stone) {
            return Some(Vertices::from_slice(&both));
        }
        let mut found = Vertices::new();
        for next in self.chain(stone).flat_map(|at| self.neighbours(at)) {
            if self.content(next) == VACANT && !found.contains(&next) {
                found.push(next);
            }
        }
        Some(found)
    }

    /// Whether a stone there would capture or have two liberties, and so be no self-atari.
    #[inline]
    pub fn is_safe(&self, at: Vertex, side: Side) -> bool {
        if self.count_beside(at, VACANT) >= 2 {
            return true;
        }
        let mut known = PASS;
        for next in self.neighbours(at) {
            let (content, chain) = (self.content(next), &self.cells[self.head(next)]);
            let liberty = match (content == colour(side), chain.liberties) {
                _ if content == VACANT => next,
                (true, 2) => chain.sum as Vertex - at,
                (true, 3..) => return true,
                (false, 1) if content != BORDER => return true,
                _ => continue,
            };
            if known != PASS && known != liberty {
                return true;
            }
            known = liberty;
        }
        false
    }

    /// How many liberties a stone would have there, up to `enough`, which is at most 4. Of the stones
    /// that it captures, only those next to it are counted.
    #[inline]
    pub fn liberties_after(&self, at: Vertex, side: Side, enough: usize) -> usize {
        if self.count_beside(at, VACANT) as usize >= enough {
            return enough;
        }
        // The last few that were found. As an array they would not stay in registers.
        let ((mut a, mut b, mut c), mut count) = ((at, at, at), 0);
        let mut add = |liberty| {
            if (liberty != at) & (liberty != a) & (liberty != b) & (liberty != c) {
                (a, b, c, count) = (liberty, a, b, count + 1);
            }
        };
        for next in self.neighbours(at) {
            match self.content(next) {
                VACANT => add(next),
                BORDER => {}
                stone if stone != colour(side) => _ = self.in_atari(next).then(|| add(next)),
                _ => match self.liberty_count(next) {
                    1 => {}
                    2 => add(self.cells[self.head(next)].sum as Vertex - at),
                    many if many > enough => return enough,
                    _ => self.liberties(next, enough).into_iter().flatten().for_each(&mut add),
                },
            }
        }
        count.min(enough)
    }

    /// Whether the vertex is vacant, and a stone there neither suicide nor the retaking of a ko.
    #[inline]
    pub fn is_legal(&self, at: Vertex, side: Side) -> bool {
        let gives_liberty = |next| match self.content(next) {
            BORDER => false,
            stone => (stone == colour(side)) != self.in_atari(next),
        };
        self.content(at) == VACANT
            && (self.count_beside(at, VACANT) > 0
                || (at != self.ko || side != self.turn)
                    && self.neighbours(at).into_iter().any(gives_liberty))
    }

    /// Whether only the side's stones touch the vertex.
    #[inline]
    pub fn is_enclosed(&self, at: Vertex, side: Side) -> bool {
        // The border has the bits of both colours.
        let bits = u16::from(colour(side)) * 0x55;
        self.pattern(at) & bits == bits
    }

    /// An eye is false if the enemy has two of its diagonals, or one at the edge.
    #[inline]
    pub fn is_eye(&self, at: Vertex, side: Side) -> bool {
        let diagonals = (self.pattern(at) >> 8) as u8;
        self.is_enclosed(at, side)
            && count_in(diagonals, colour(!side)) + count_in(diagonals, BORDER).min(1) < 2
    }

    /// Makes a legal move or a pass, and returns how many stones it captures.
    #[inline]
    pub fn play(&mut self, at: Vertex, side: Side) -> usize {
        (self.turn, self.ko, self.last) = (!side, PASS, at);
        if at == PASS {
            return 0;
        }
        self.put(at, side);
        let mut captured = 0;
        for next in self.neighbours(at) {
            if self.content(next) == colour(!side) && self.liberty_count(next) == 0 {
                captured += self.remove(next, side);
            }
        }
        if captured == 1 {
            self.ko = self.ko_after(at);
        }
        captured
    }

    /// The board after a move.
    pub fn after(&self, at: Vertex, side: Side) -> Self {
        let mut next = self.clone();
        next.play(at, side);
        next
    }

    /// For a stone that has captured one other.
    fn ko_after(&self, stone: Vertex) -> Vertex {
        self.last_liberty(stone).filter(|_| self.chain_size(stone) == 1).unwrap_or(PASS)
    }

    #[inline]
    fn put(&mut self, at: Vertex, side: Side) {
        let place = self.cells[at].link;
        self.vacant.swap_remove(place.into());
        if let Some(&moved) = self.vacant.get(usize::from(place)) {
            self.cells[usize::from(moved)].link = place;
        }
        self.set_content(at, colour(side));
        self.chains_beside(at, !side).for_each(|head| self.add_liberty(head, at, -1));
        let (head, cell) = (at as u16, self.cells[at]);
        self.cells[at] =
            Cell { head, link: head, stones: 1, liberties: 0, sum: 0, squares: 0, ..cell };
        let (friends, mut largest) = (self.chains_beside(at, side), at);
        for head in self.chains_beside(at, side) {
            self.add_liberty(head, at, -1);
            if self.cells[head].stones >= self.cells[largest].stones {
                largest = head;
            }
        }
        if largest == at {
            for next in self.neighbours(at) {
                self.add_liberty(at, next, i16::from(self.content(next) == VACANT));
            }
            return;
        }
        self.join(largest, at);
        friends.filter(|&head| head != largest).for_each(|head| self.join(largest, head));
    }

    #[inline]
    fn join(&mut self, head: Vertex, joined: Vertex) {
        let (Cell { content, stones, link, .. }, mut at) = (self.cells[joined], joined);
        for _ in 0..stones {
            for next in self.neighbours(at) {
                let is_in_chain =
                    |stone| self.content(stone) == content && self.head(stone) == head;
                if self.content(next) == VACANT
                    && !self.neighbours(next).into_iter().any(is_in_chain)
                {
                    self.add_liberty(head, next, 1);
                }
            }
            self.cells[at].head = head as u16;
            at = self.cells[at].link.into();
        }
        self.cells[joined].link = std::mem::replace(&mut self.cells[head].link, link);
        self.cells[head].stones += stones;
    }

    fn remove(&mut self, stone: Vertex, taker: Side) -> usize {
        let (stones, mut at) = (self.chain_size(stone), stone);
        for _ in 0..stones {
            let following = self.cells[at].link.into();
            self.vacate(at);
            self.chains_beside(at, taker).for_each(|head| self.add_liberty(head, at, 1));
            at = following;
        }
        stones
    }

    #[inline]
    fn vacate(&mut self, at: Vertex) {
        self.cells[at].link = self.vacant.len() as u16;
        self.vacant.push(at as u16);
        self.set_content(at, VACANT);
    }

    #[inline]
    fn set_content(&mut self, at: Vertex, content: u8) {
        let change = u16::from(std::mem::replace(&mut self.cells[at].content, content) ^ content);
        for (direction, next) in self.ring(at).into_iter().enumerate() {
            // The opposite direction is two further round.
            self.cells[next].ring ^= change << (2 * (direction ^ 2));
        }
    }

    /// The sums may wrap, but are exact again when few liberties are left.
    #[inline]
    fn add_liberty(&mut self, head: Vertex, liberty: Vertex, times: i16) {
        let (chain, term) = (&mut self.cells[head], i32::from(times) * liberty as i32);
        chain.liberties = chain.liberties.wrapping_add_signed(times);
        chain.sum = chain.sum.wrapping_add_signed(term);
        chain.squares = chain.squares.wrapping_add_signed(term * liberty as i32);
    }
}

/// How many of four contents are this one.
#[inline]
fn count_in(four: u8, content: u8) -> u32 {
    let same = !(four ^ (content * 0x55));
    let marks = u32::from(same & same >> 1 & 0x55);
    // Adding the four bits by hand is faster where the processor has no instruction for it.
    let pairs = (marks + (marks >> 2)) & 0x33;
    (pairs + (pairs >> 4)) & 7
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::game::go::Move;

    #[test]
    fn it_agrees_with_the_plain_board_through_random_games() {
        let mut random = fastrand::Rng::with_seed(1);
        for (columns, rows) in [(2, 2), (5, 3), (7, 7)] {
            let mut position = Go::new(Size::new(columns, rows).unwrap());
            let mut board = Chains::of(&position);
            for _ in 0..400 {
                let side = position.turn();
                for board in [&board, &Chains::of(&position)] {
                    for point in position.size().points() {
                        let (at, mv) = (board.vertex(point), Move { side, point: Some(point) });
                        assert_eq!(board.side_at(at), position.stone_at(point));
                        assert_eq!(board.is_legal(at, side), position.judge(mv).is_ok());
                        if board.side_at(at).is_some() {
                            let beside = board.chain(at).flat_map(|stone| board.neighbours(stone));
                            let vacant = BTreeSet::from_iter(
                                beside.filter(|&it| board.content(it) == VACANT),
                            );
                            assert_eq!(board.liberty_count(at), vacant.len());
                            assert_eq!(
                                BTreeSet::from_iter(board.liberties(at, 99).unwrap()),
                                vacant
                            );
                        }
                    }
                }
                let point = random.choice(position.legal_moves()).and_then(|mv| mv.point);
                position.play(Move { side, point });
                board.play(point.map_or(PASS, |point| board.vertex(point)), side);
            }
        }
    }
}
