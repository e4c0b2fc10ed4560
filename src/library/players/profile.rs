//! One player's games, by colour, year, opponent and opening.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::Persons;
use crate::game::{Game, GameKind, Notation, Side};
use crate::library::latest::Latest;
use crate::library::moves::{Digest, Playback};
use crate::library::{Index, Listing, Row, Tally};
use crate::record::{Field, Record, with_record};
use crate::source::UNWATCHED;

const MOST_OPPONENTS: usize = 1000;
const MOST_OPENINGS: usize = 500;
/// Of each side's openings that have no name. To write one out takes reading its record.
const MOST_UNNAMED: usize = 30;

/// Some of a player's games: those in one colour, say, or against one opponent.
#[derive(Clone, Debug, PartialEq)]
pub struct Facet {
    pub game: GameKind,
    pub player: String,
    pub aspect: Aspect,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    All,
    Colour(Side),
    Year(u16),
    Opponent(String),
    /// With the side that the player had.
    Opening(Side, Opening),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Opening {
    /// The record's own code, or else its name.
    Tagged(String),
    /// The digest of the first moves.
    Played(u64),
}

pub struct Profile {
    /// All games, colours, opponents, years and each colour's openings. Years start from the
    /// latest, and the others from the most frequent.
    pub lines: Vec<ProfileLine>,
    /// Whether some game has an opening only by its moves.
    pub has_unnamed_openings: bool,
    pub latest: Listing,
}

#[derive(Clone)]
pub struct ProfileLine {
    pub facet: Facet,
    pub label: String,
    /// The player's wins are the first side's.
    pub tally: Tally,
}

impl Facet {
    pub(in crate::library) fn needs_moves(&self) -> bool {
        matches!(self.aspect, Aspect::Opening(_, Opening::Played(_)))
    }

    pub(in crate::library) fn narrow(&self, index: &Index, rows: &mut Vec<u32>) {
        let mut kept = Vec::new();
        self.visit_aspects(index, rows, |row, _, aspect| {
            kept.extend((aspect == self.aspect).then_some(row.id() as u32));
        });
        *rows = kept;
    }

    /// Visits every aspect of each of the player's games among the rows.
    fn visit_aspects<'a>(
        &self,
        index: &'a Index,
        rows: &[u32],
        mut visit: impl FnMut(Row<'a>, Side, Aspect),
    ) {
        let persons = Persons::of(index);
        let Some(player) = Persons::named(index, &self.player) else { return };
        let games = rows.iter().map(|&row| index.row(row)).filter_map(|row| {
            let side =
                Side::BOTH.into_iter().find(|&it| persons.in_row(row)[it] == Some(player))?;
            (row.game() == self.game).then_some((row, side))
        });
        let games = Vec::from_iter(games);
        let untagged = games.iter().filter(|game| tagged_opening(game.0).is_none());
        let played = first_moves(index, &Vec::from_iter(untagged.map(|it| it.0.id() as u32)));
        for (row, side) in games {
            let opponent = persons.in_row(row)[!side].map(|it| Persons::name(index, it).into());
            let tagged = tagged_opening(row).map(|tag| Opening::Tagged(tag.to_owned()));
            let opening = tagged.or_else(|| played.get(&row.id()).copied().map(Opening::Played));
            let aspects = [
                Some(Aspect::All),
                Some(Aspect::Colour(side)),
                row.date().map(|date| Aspect::Year(date.year)),
                opponent.map(Aspect::Opponent),
                opening.map(|opening| Aspect::Opening(side, opening)),
            ];
            aspects.into_iter().flatten().for_each(|aspect| visit(row, side, aspect));
        }
    }
}

impl Profile {
    /// Games that name no opening have one only if the index has its moves.
    pub fn of(listing: &Listing, player: &Facet, notations: &[Notation]) -> Self {
        let (mut groups, mut has_unnamed_openings) = (IndexMap::new(), false);
        let mut latest = Latest::default();
        player.visit_aspects(&listing.index, listing.ids(), |row, side, aspect| {
            if aspect == Aspect::All {
                latest.add(row);
            }
            has_unnamed_openings |= tagged_opening(row).is_none();
            groups.entry(aspect).or_insert((row, Tally::default())).1.add(row, side);
        });
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(aspect, (_, tally))| match *aspect {
            Aspect::Year(year) => (aspect.section(), Reverse(year.into())),
            Aspect::Colour(side) => (aspect.section(), Reverse(!side as usize)),
            _ => (aspect.section(), Reverse(tally.games)),
        });
        let sections = groups.chunk_by(|one, other| one.0.section() == other.0.section());
        let shown = sections.flat_map(|section| {
            let mut unnamed = 0..MOST_UNNAMED;
            let is_shown = move |(aspect, _): &&(Aspect, _)| {
                !matches!(aspect, Aspect::Opening(_, Opening::Played(_)))
                    || unnamed.next().is_some()
            };
            section.iter().filter(is_shown).take(match section[0].0 {
                Aspect::Opponent(_) => MOST_OPPONENTS,
                Aspect::Opening(..) => MOST_OPENINGS,
                _ => usize::MAX,
            })
        });
        let line = |(aspect, (example, tally)): &(Aspect, (Row, Tally))| ProfileLine {
            facet: Facet { aspect: aspect.clone(), ..player.clone() },
            label: aspect.label(*example, notations),
            tally: *tally,
        };
        Self {
            lines: shown.map(line).collect(),
            has_unnamed_openings,
            latest: latest.among(listing),
        }
    }
}

impl Aspect {
    /// Aspects of one kind share a number.
    fn section(&self) -> usize {
        match *self {
            Self::All | Self::Colour(_) => 0,
            Self::Opponent(_) => 1,
            Self::Year(_) => 2,
            Self::Opening(side, _) => 3 + side as usize,
        }
    }

    fn label(&self, example: Row, notations: &[Notation]) -> String {
        match self {
            Self::All => "All games".to_owned(),
            Self::Colour(side) => format!("As {}", example.game().side_name(*side)),
            Self::Year(year) => year.to_string(),
            Self::Opponent(name) => name.clone(),
            Self::Opening(_, Opening::Tagged(_)) => {
                let tags = [Field::OpeningCode, Field::Opening].map(|field| example.get(field));
                Vec::from_iter(tags.into_iter().flatten()).join(" ")
            }
            Self::Opening(_, Opening::Played(_)) => {
                let overrides = example.index().overrides();
                let record = example.entry().read(overrides, UNWATCHED);
                let written =
                    record.map(|any| with_record!(any, it => written_start(&it, notations)));
                written.unwrap_or_else(|fault| fault.message)
            }
        }
    }
}

fn tagged_opening(row: Row<'_>) -> Option<&str> {
    row.get(Field::OpeningCode).or(row.get(Field::Opening))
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
    if let Some(moves) = index.moves() {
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
