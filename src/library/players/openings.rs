//! The headings that a player's games are counted under: an opening's name, or else the first moves.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::game::{Game, GameKind, Notation, Side};
use crate::library::moves::{Digest, Playback};
use crate::library::{Index, Row};
use crate::record::{Field, Opening, Record, with_record};
use crate::source::UNWATCHED;
use crate::text::fold;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// By the tags alone, while the index has no moves. It keeps its games when they arrive.
    Tagged(String),
    /// What the wordings of one name have in common.
    Named(String),
    /// The digest of the first moves of a game with no name.
    Played(u64),
    /// The games with no name whose first moves are none of these.
    Other(Vec<u64>),
}

pub type Names<'a> = HashMap<(Side, &'a Heading), &'a str>;
type Wordings = Vec<(Heading, String)>;

/// Knows the headings of some games.
pub struct Headings<'a> {
    has_moves: bool,
    first_moves: HashMap<usize, u64>,
    /// Each opening's headings with their wording, and its number of games.
    known: HashMap<(Opening<'a>, Side), (Wordings, usize)>,
}

impl<'a> Headings<'a> {
    /// Without `uses_moves` it goes by the tags alone.
    pub fn new(index: &Index, games: &[(Row<'a>, Side)], uses_moves: bool) -> Self {
        let has_moves = uses_moves && index.moves().is_some();
        let mut headings = Self { has_moves, first_moves: HashMap::new(), known: HashMap::new() };
        let unnamed = games.iter().filter(|&&(row, side)| {
            let Some((wordings, games)) = headings.named(row, side) else { return true };
            *games += 1;
            wordings.is_empty()
        });
        let unnamed = Vec::from_iter(unnamed.map(|it| it.0.id() as u32));
        if has_moves {
            headings.first_moves = first_moves(index, &unnamed);
        }
        headings
    }

    /// A shogi game has one for each of the side's strategies and castles.
    pub fn of(&mut self, row: Row<'a>, side: Side) -> Vec<Heading> {
        if let Some(&digest) = self.first_moves.get(&row.id()) {
            return vec![Heading::Played(digest)];
        }
        let wordings = self.named(row, side).into_iter().flat_map(|known| &known.0);
        wordings.map(|it| it.0.clone()).collect()
    }

    /// The commonest wording of each name, for each side.
    pub fn names(&self) -> Names<'_> {
        let mut counts = HashMap::<_, usize>::new();
        for (&(_, side), (wordings, games)) in &self.known {
            for (heading, wording) in wordings {
                *counts.entry(((side, heading), wording.as_str())).or_default() += games;
            }
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_unstable_by_key(|&((_, wording), games)| (games, Reverse(wording)));
        counts.into_iter().map(|it| it.0).collect()
    }

    fn named(&mut self, row: Row<'a>, side: Side) -> Option<&mut (Wordings, usize)> {
        let tag = |field| row.get(field).unwrap_or_default();
        let (opening, heading): (_, fn(_) -> _) = match self.has_moves {
            true => (row.opening(), Heading::Named),
            false => (Opening::new(tag(Field::OpeningCode), tag(Field::Opening)), Heading::Tagged),
        };
        Some(self.known.entry((opening?, side)).or_insert_with_key(|(opening, _)| {
            let wordings = opening.headings(row.game(), side).into_iter();
            (wordings.map(|it| (heading(common_part(&opening.code, &it)), it)).collect(), 0)
        }))
    }
}

/// Sources word a code's name in many ways (`D38 QGD: Ragozin`, `D38 Queen's Gambit Declined`), so
/// only its initial counts. A code that ends in 00 gathers unrelated openings, and keeps the name.
fn common_part(code: &str, wording: &str) -> String {
    let name = wording.strip_prefix(code).filter(|_| !code.is_empty() && !code.ends_with("00"));
    name.map_or_else(
        || fold(wording),
        |name| code.chars().chain(fold(name.trim()).chars().next()).collect(),
    )
}

impl Heading {
    /// Whether a game with this heading counts under it.
    pub fn covers(&self, heading: &Self) -> bool {
        match (self, heading) {
            (Self::Other(listed), Self::Played(digest)) => !listed.contains(digest),
            _ => self == heading,
        }
    }

    /// First moves are written as the example has them, which takes reading its record.
    pub fn label(&self, example: Row, side: Side, names: &Names, notations: &[Notation]) -> String {
        match self {
            Self::Tagged(name) | Self::Named(name) => {
                names.get(&(side, self)).map_or(name.clone(), |&it| it.to_owned())
            }
            Self::Other(_) => "other first moves".to_owned(),
            Self::Played(_) => {
                let record = example.entry().read(example.index().overrides(), UNWATCHED);
                let written =
                    record.map(|any| with_record!(any, it => written_start(&it, notations)));
                written.unwrap_or_else(|fault| fault.message)
            }
        }
    }
}

/// Whether the moves could add nothing to what its tags say of the opening.
pub fn is_fully_tagged(row: Row) -> bool {
    let has_codes = matches!(row.game(), GameKind::Chess | GameKind::Xiangqi);
    row.get(Field::Opening).is_some() && (!has_codes || row.get(Field::OpeningCode).is_some())
}

/// How many plies it takes to tell one opening from another.
fn opening_plies(game: GameKind) -> usize {
    match game {
        GameKind::Xiangqi | GameKind::Chess => 2,
        GameKind::Go | GameKind::Shogi => 4,
    }
}

/// The digest of each row that has enough moves.
fn first_moves(index: &Index, rows: &[u32]) -> HashMap<usize, u64> {
    let (mut digests, mut usual_starts) = (HashMap::new(), HashMap::new());
    if let Some(moves) = index.moves().filter(|_| !rows.is_empty()) {
        moves.scan(&moves.mask(rows), |line| {
            let shape = line.shape;
            let mut board =
                usual_starts.entry(shape).or_insert_with(|| shape.usual_contents()).clone();
            let (mut playback, mut digest) =
                (Playback::new(shape, &mut board, line.codes), Digest::new(shape));
            if (0..=opening_plies(shape.game)).all(|_| playback.step(|change| digest.add(change))) {
                digests.insert(line.row, digest.finish());
            }
        });
    }
    digests
}

fn written_start<G: Game>(record: &Record<G>, notations: &[Notation]) -> String {
    let mut position = record.position_at(record.node_after(0));
    let moves = record.tree.main_moves().take(opening_plies(G::KIND)).map(|mv| {
        let text = position.write_move(mv, G::preferred_notation(notations));
        position.play(mv);
        text
    });
    Vec::from_iter(moves).join(" ")
}
