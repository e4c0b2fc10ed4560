//! One player's games, by colour, year, opponent and opening.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::Persons;
use super::openings::{Heading, Headings, Names, is_fully_tagged};
use crate::game::{GameKind, Notation, Side};
use crate::library::latest::Latest;
use crate::library::{Index, Listing, Row, Tally};

const MOST_OPPONENTS: usize = 1000;
/// Of each side's openings that have no name, since to write one out takes reading its record.
/// The rest share a line.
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
    Opening(Side, Heading),
}

pub struct Profile {
    /// All games, colours, opponents, years and each colour's openings. Years start from the
    /// latest, and the others from the most frequent.
    pub lines: Vec<ProfileLine>,
    /// Whether the moves may say more of some game's opening than its tags do.
    pub needs_moves: bool,
    pub latest: Listing,
}

#[derive(Clone)]
pub struct ProfileLine {
    pub facet: Facet,
    pub label: String,
    /// The player's wins are the first side's.
    pub tally: Tally,
}

/// The games with one aspect, and the first of them.
type Group<'a> = (Aspect, (Row<'a>, Tally));

impl Facet {
    pub(in crate::library) fn needs_moves(&self) -> bool {
        matches!(&self.aspect, Aspect::Opening(_, it) if !matches!(it, Heading::Tagged(_)))
    }

    pub(in crate::library) fn narrow(&self, index: &Index, rows: &mut Vec<u32>) {
        let mut games = self.games(index, rows);
        games.retain(|game| self.aspect.side().is_none_or(|side| side == game.1));
        match &self.aspect {
            Aspect::All | Aspect::Colour(_) => {}
            Aspect::Year(year) => games.retain(|game| year_of(game.0) == Some(*year)),
            Aspect::Opponent(name) => {
                games.retain(|&(row, side)| opponent(row, side) == Some(name))
            }
            Aspect::Opening(_, wanted) => {
                let mut headings = Headings::new(index, &games, self.needs_moves());
                games.retain(|&(row, side)| {
                    headings.of(row, side).iter().any(|it| wanted.covers(it))
                });
            }
        }
        *rows = games.into_iter().map(|game| game.0.id() as u32).collect();
    }

    /// All of the player's games among the rows, each with the side that they had.
    fn games<'a>(&self, index: &'a Index, rows: &[u32]) -> Vec<(Row<'a>, Side)> {
        let persons = Persons::of(index);
        let Some(player) = Persons::named(index, &self.player) else { return Vec::new() };
        let games = rows.iter().map(|&row| index.row(row)).filter_map(|row| {
            let side =
                Side::BOTH.into_iter().find(|&it| persons.in_row(row)[it] == Some(player))?;
            (row.game() == self.game).then_some((row, side))
        });
        games.collect()
    }
}

impl Profile {
    /// Games that name no opening have one only if the index has its moves.
    pub fn of(listing: &Listing, player: &Facet, notations: &[Notation]) -> Self {
        let games = player.games(&listing.index, listing.ids());
        let mut headings = Headings::new(&listing.index, &games, true);
        let (mut groups, mut latest) = (IndexMap::new(), Latest::default());
        for &(row, side) in &games {
            latest.add(row);
            let aspects = [
                Some(Aspect::All),
                Some(Aspect::Colour(side)),
                year_of(row).map(Aspect::Year),
                opponent(row, side).map(|name| Aspect::Opponent(name.to_owned())),
            ];
            let openings = headings.of(row, side).into_iter().map(|it| Aspect::Opening(side, it));
            for aspect in aspects.into_iter().flatten().chain(openings) {
                groups.entry(aspect).or_insert((row, Tally::default())).1.add(row, side);
            }
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(aspect, (_, tally))| match *aspect {
            Aspect::Year(year) => (aspect.section(), Reverse(year.into())),
            Aspect::Colour(side) => (aspect.section(), Reverse(!side as usize)),
            _ => (aspect.section(), Reverse(tally.games)),
        });
        let sections = groups.chunk_by(|one, other| one.0.section() == other.0.section());
        let names = headings.names();
        let line = |(aspect, (example, tally)): Group| ProfileLine {
            label: aspect.label(example, &names, notations),
            facet: Facet { aspect, ..player.clone() },
            tally,
        };
        Self {
            lines: sections.flat_map(shown).map(line).collect(),
            needs_moves: !games.iter().all(|game| is_fully_tagged(game.0)),
            latest: latest.among(listing),
        }
    }
}

/// The groups of a section that get a line.
fn shown<'a>(section: &[Group<'a>]) -> Vec<Group<'a>> {
    let (mut shown, mut digests, mut rest) = (Vec::new(), Vec::new(), None);
    for group @ (aspect, (example, tally)) in section {
        match *aspect {
            Aspect::Opponent(_) if shown.len() == MOST_OPPONENTS => break,
            Aspect::Opening(side, Heading::Played(_)) if digests.len() == MOST_UNNAMED => {
                rest.get_or_insert((side, *example, Tally::default())).2.merge(*tally);
                continue;
            }
            Aspect::Opening(_, Heading::Played(digest)) => digests.push(digest),
            _ => {}
        }
        shown.push(group.clone());
    }
    if let Some((side, example, tally)) = rest {
        shown.push((Aspect::Opening(side, Heading::Other(digests)), (example, tally)));
    }
    shown
}

impl Aspect {
    /// The side that the player has in all of these games.
    pub fn side(&self) -> Option<Side> {
        match *self {
            Self::Colour(side) | Self::Opening(side, _) => Some(side),
            Self::All | Self::Year(_) | Self::Opponent(_) => None,
        }
    }

    /// Aspects of one kind share a number.
    fn section(&self) -> usize {
        match *self {
            Self::All | Self::Colour(_) => 0,
            Self::Opponent(_) => 1,
            Self::Year(_) => 2,
            Self::Opening(side, _) => 3 + side as usize,
        }
    }

    fn label(&self, example: Row, names: &Names, notations: &[Notation]) -> String {
        match self {
            Self::All => "All games".to_owned(),
            Self::Colour(side) => format!("As {}", example.game().side_name(*side)),
            Self::Year(year) => year.to_string(),
            Self::Opponent(name) => name.clone(),
            Self::Opening(side, heading) => heading.label(example, *side, names, notations),
        }
    }
}

fn year_of(row: Row) -> Option<u16> {
    row.date().map(|date| date.year)
}

fn opponent(row: Row<'_>, side: Side) -> Option<&str> {
    let person = Persons::of(row.index()).in_row(row)[!side]?;
    Some(Persons::name(row.index(), person))
}
