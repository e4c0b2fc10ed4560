//! Finds the records in which the board has certain pieces, wherever they stand.

use super::piece_pattern::take_piece;
use super::{Lines, node_at_step};
use crate::game::{
    Arrange, Cells, Change, Content, EMPTY, GameKind, Shape, Side, of_other_side, with_game,
};
use crate::library::moves::{Code, Moves, Playback, Scarcity, hash, signature};
use crate::record::{NodeId, Record};

const CONTENTS: usize = 32;
const NO_LIMIT: u8 = u8::MAX;

/// Each game's reading of some letters: `KR/KR` is an ending of three of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Material(Vec<(GameKind, [Counts; 2])>);

/// The least and the most of each content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Counts {
    least: [u8; CONTENTS],
    most: [u8; CONTENTS],
}

/// Follows a line for one game's counts, either way round.
struct Counter<'a> {
    counts: &'a [Counts; 2],
    shape: Shape,
    usual: Vec<Content>,
    board: Vec<Content>,
    /// A hash of each content whose count is fixed. Their sum over the board says when to count it.
    weights: [[u64; 2]; CONTENTS],
    /// That sum at the usual start, less the one that is wanted.
    offsets: [u64; 2],
    /// As [`Scarcity`] packs them: one of each content, the usual start, and the least that will do.
    units: [u64; CONTENTS],
    at_start: u64,
    least: [u64; 2],
}

impl Material {
    /// `KRP/KR` or `KRPvKR` in any case, where `*` allows any number of the piece before it.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.to_ascii_uppercase();
        let (first, second) = text.split_once(['/', 'V'])?;
        let games = GameKind::ALL.into_iter().filter(|game| !game.places_stones());
        let read = |game| Some((game, with_game!(game, G => Counts::read::<G>([first, second])?)));
        let readings = games.filter_map(read).map(|(game, it)| (game, it.either_way()));
        Some(Self(readings.collect())).filter(|it| !it.0.is_empty() && text.len() > 1)
    }

    /// Exactly what is on this board, unless it is Go's.
    pub fn of<G: Cells>(position: &G) -> Option<Self> {
        let least = census(&position.contents()[..position.shape().squares()]);
        let counts = Counts { least, most: least };
        (!G::PLACES_STONES).then(|| Self(vec![(G::KIND, counts.either_way())]))
    }

    /// For each row, whether it is wanted and has it.
    pub(in crate::library) fn hits(
        &self,
        moves: &Moves,
        is_wanted: &[bool],
        lines: Lines,
    ) -> Vec<bool> {
        let (mut is_wanted, mut is_hit) = (is_wanted.to_vec(), vec![false; moves.rows()]);
        let bounds =
            self.0.iter().map(|(_, counts)| counts.map(|it| Scarcity::of(&it.most).pack()));
        let bounds = Vec::from_iter(bounds);
        let mut counters = Vec::from_iter(self.0.iter().map(Counter::new));
        moves.keep_scarce(&mut is_wanted, |game, scarcity| {
            let mut own = self.0.iter().zip(&bounds).filter(|it| it.0.0 == game);
            own.any(|(_, bounds)| bounds.iter().any(|&it| Scarcity::is_within(scarcity, it)))
        });
        moves.scan(&is_wanted, |line| {
            let counter = counters.iter_mut().find(|it| it.shape == line.shape);
            is_hit[line.row] =
                counter.and_then(|it| it.first_step(line.signature, line.codes, lines)).is_some();
        });
        is_hit
    }

    /// The first node that has it, in the main line if there is one.
    pub fn find_in<G: Cells>(&self, record: &Record<G>, lines: Lines) -> Option<NodeId> {
        let mut counter = Counter::new(self.0.iter().find(|it| it.0 == G::KIND)?);
        node_at_step(record, |line| {
            counter.first_step(&line.signature, line.codes.into_iter(), lines)
        })
    }
}

impl Counts {
    fn read<G: Arrange>(sides: [&str; 2]) -> Option<Self> {
        let (mut least, mut is_open) = ([0u8; CONTENTS], [false; CONTENTS]);
        for (side, mut text) in Side::BOTH.into_iter().zip(sides) {
            let own = |piece| usize::from([piece, of_other_side(piece)][side]);
            // People leave the kings out.
            is_open[own(G::piece_typed('K')?)] = !text.contains('K');
            while !text.is_empty() {
                let piece = own(take_piece::<G>(&mut text)?);
                match text.strip_prefix('*') {
                    Some(rest) => (is_open[piece], text) = (true, rest),
                    None => least[piece] = least[piece].saturating_add(1),
                }
            }
        }
        let most =
            std::array::from_fn(|piece| if is_open[piece] { NO_LIMIT } else { least[piece] });
        Some(Self { least, most })
    }

    fn either_way(self) -> [Self; 2] {
        let swapped = |counts: [u8; CONTENTS]| {
            std::array::from_fn(|it| counts[usize::from(of_other_side(it as Content)) % CONTENTS])
        };
        [self, Self { least: swapped(self.least), most: swapped(self.most) }]
    }

    fn allow(&self, board: &[Content]) -> bool {
        let bounds = self.least.iter().zip(&self.most);
        census(board)
            .iter()
            .zip(bounds)
            .all(|(count, (least, most))| (least..=most).contains(&count))
    }
}

/// How many of each piece there are. Empty squares are not counted.
fn census(board: &[Content]) -> [u8; CONTENTS] {
    let mut counts = [0; CONTENTS];
    board.iter().for_each(|&it| counts[usize::from(it) % CONTENTS] += u8::from(it != EMPTY));
    counts
}

impl<'a> Counter<'a> {
    fn new((game, counts): &'a (GameKind, [Counts; 2])) -> Self {
        let shape = Shape::usual(*game);
        let usual = shape.usual_contents();
        let weights: [[u64; 2]; CONTENTS] = std::array::from_fn(|piece| {
            let is_fixed = |it: Counts| piece > 0 && it.least[piece] == it.most[piece];
            counts.map(|it| if is_fixed(it) { hash(0, piece as Content) } else { 0 })
        });
        let sum = |counts: [u8; CONTENTS], way: usize| {
            let terms =
                weights.iter().zip(counts).map(|(it, count)| it[way].wrapping_mul(count.into()));
            terms.fold(0, u64::wrapping_add)
        };
        let at_start = census(&usual[..shape.squares()]);
        let offsets =
            [0, 1].map(|way| sum(at_start, way).wrapping_sub(sum(counts[way].least, way)));
        let pack = |counts| Scarcity::of(&counts).pack();
        let units = std::array::from_fn(|piece| pack(census(&[piece as Content])));
        let (at_start, least) = (pack(at_start), counts.map(|it| pack(it.least)));
        Self { counts, shape, usual, board: Vec::new(), weights, offsets, units, at_start, least }
    }

    #[inline]
    fn first_step(
        &mut self,
        signature: &[u64],
        codes: impl Iterator<Item = Code>,
        lines: Lines,
    ) -> Option<usize> {
        self.board.clone_from(&self.usual);
        let (squares, weights, mut offsets) = (self.shape.squares(), &self.weights, self.offsets);
        let mut playback = Playback::new(self.shape, &mut self.board, codes);
        playback.follows_variations = lines == Lines::All;
        let (may_gain, mut left) = (signature[0] & signature::GAINS != 0, self.at_start);
        loop {
            let count = |Change { cell, old, new }| {
                if cell < squares {
                    let [old, new] = [old, new].map(|it| usize::from(it) % CONTENTS);
                    left = left.wrapping_add(self.units[new]).wrapping_sub(self.units[old]);
                    let [old, new] = [weights[old], weights[new]];
                    offsets = [0, 1]
                        .map(|way| offsets[way].wrapping_add(new[way]).wrapping_sub(old[way]));
                }
            };
            playback.step(count).then_some(())?;
            let has = |way: usize| {
                offsets[way] == 0 && self.counts[way].allow(&playback.board()[..squares])
            };
            if has(0) || has(1) {
                return Some(playback.steps);
            }
            // A piece that is needed is gone for good.
            if !may_gain && !self.least.iter().any(|&least| Scarcity::is_within(least, left)) {
                return None;
            }
        }
    }
}
