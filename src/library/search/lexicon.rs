//! The forms of an index's strings that a search reads. Each is made when it is first needed.

use std::sync::OnceLock;

use super::fuzzy;
use super::lines::Lines;
use crate::game::Side;
use crate::library::Index;
use crate::library::index::schema::{StringTable, TABLES};
use crate::record::Field;
use crate::text::fold_onto;
use crate::text::sound::{self, Reading};

/// A set of strings that a column's numbers stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lexicon {
    /// Of the places, only those that are no URL.
    StringTable(StringTable),
    /// A server may give every game its own, so they are read only when they are asked for.
    Urls,
    FileNames,
    Paths,
}

/// Those of the tables, and then the URLs, the file names and the paths.
pub type Lexicons = [Forms; TABLES + 3];

#[derive(Clone, Default)]
pub struct Forms {
    folded: OnceLock<Lines>,
    sounds: OnceLock<Lines>,
    masks: OnceLock<Vec<u64>>,
    alphabetical: OnceLock<Vec<u32>>,
}

impl Lexicon {
    pub const PLAYERS: Self = Self::StringTable(StringTable::Players);

    /// One more than the highest number of a string.
    pub fn len(self, index: &Index) -> usize {
        match self {
            Self::StringTable(table) => index.table(table).len(),
            Self::Urls => index.table(StringTable::Places).len(),
            Self::FileNames | Self::Paths => index.sources().len() + 1,
        }
    }

    pub fn folded(self, index: &Index) -> &Lines {
        self.forms(index).folded.get_or_init(|| {
            let mut lines = Lines::default();
            self.visit(index, |id, text| lines.push(id, |folded| fold_onto(folded, text)));
            lines
        })
    }

    /// Each reading of each string in another script.
    pub fn sounds(self, index: &Index) -> &Lines {
        self.forms(index).sounds.get_or_init(|| {
            let mut lines = Lines::default();
            if !self.folded(index).is_ascii() {
                self.visit(index, |id, text| {
                    for reading in Reading::BOTH.into_iter().filter(|_| sound::is_foreign(text)) {
                        lines.push(id, |sounds| sound::spell_onto(sounds, text, reading));
                    }
                });
            }
            lines
        })
    }

    /// Which characters each of the folded lines holds.
    pub fn masks(self, index: &Index) -> &[u64] {
        let masks = || self.folded(index).iter().map(|(_, text)| fuzzy::mask(text)).collect();
        self.forms(index).masks.get_or_init(masks)
    }

    /// Each string's place in the order of the folded ones, from 1. The empty string has 0.
    pub fn alphabetical(self, index: &Index) -> &[u32] {
        self.forms(index).alphabetical.get_or_init(|| {
            let mut order = Vec::from_iter(self.folded(index).iter());
            order.sort_unstable_by_key(|&(_, text)| text);
            let mut places = vec![0; self.len(index)];
            for (place, equal) in (1..).zip(order.chunk_by(|a, b| a.1 == b.1)) {
                equal.iter().for_each(|&(id, _)| places[id] = place);
            }
            places
        })
    }

    fn forms(self, index: &Index) -> &Forms {
        &index.derived().lexicons[match self {
            Self::StringTable(table) => table as usize,
            Self::Urls => TABLES,
            Self::FileNames => TABLES + 1,
            Self::Paths => TABLES + 2,
        }]
    }

    /// Gives each string as it was written, with its number.
    fn visit(self, index: &Index, mut visit: impl FnMut(usize, &str)) {
        let strings = |table| index.table(table).iter().enumerate();
        let sources = (1..).zip(index.sources());
        match self {
            Self::StringTable(StringTable::Places) | Self::Urls => strings(StringTable::Places)
                .filter(|(_, place)| is_url(place) == (self == Self::Urls))
                .for_each(|(id, place)| visit(id, place)),
            Self::StringTable(table) => strings(table).for_each(|(id, text)| visit(id, text)),
            Self::FileNames => sources.for_each(|(id, source)| visit(id, &source.file_name())),
            Self::Paths => sources.for_each(|(id, source)| visit(id, &source.name())),
        }
    }
}

pub fn is_url(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}

/// How many records each player has, by the number of the name.
pub fn games_played(index: &Index) -> &[u32] {
    index.derived().games_played.get_or_init(|| {
        let mut games = vec![0; Lexicon::PLAYERS.len(index)];
        for (ids, _) in Side::BOTH.iter().filter_map(|&side| index.text_column(Field::Player(side)))
        {
            for row in 0..index.len() {
                if let Some(games) = games.get_mut(ids.get(row) as usize) {
                    *games += 1;
                }
            }
        }
        games
    })
}
