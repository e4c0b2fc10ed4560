//! Which rows have a star.
//!
//! A star belongs to a record's identity, which takes its moves to find. So only the rows in view
//! whose game and players are those of some star are read.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use ratatui::layout::Rect;

use super::List;
use crate::game::{GameKind, Side};
use crate::home::Stars;
use crate::library::{Entry, Row};
use crate::record::{Field, Identity};
use crate::source::Source;
use crate::text::fold;

/// A record's stream, as its file then was, and its number there.
type Key = (Arc<Source>, usize);

#[derive(Default)]
pub struct Starred {
    stars: Stars,
    pairings: HashSet<(GameKind, [String; 2])>,
    /// `None` for a record that cannot be read.
    identities: HashMap<Key, Option<Identity>>,
    asked: Vec<Entry>,
}

fn key(source: &Arc<Source>, ordinal: usize) -> Key {
    (source.clone(), ordinal)
}

impl Starred {
    pub fn stars(&self) -> &Stars {
        &self.stars
    }

    pub fn set(&mut self, stars: Stars) {
        (self.pairings, self.stars) = (stars.pairings().collect(), stars);
    }

    pub fn learn(&mut self, entry: &Entry, identity: Option<Identity>) {
        self.identities.insert(key(&entry.source, entry.ordinal), identity);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pairings.is_empty()
    }

    pub(super) fn contains(&self, row: Row) -> bool {
        let identity = self.identities.get(&key(row.source(), row.ordinal())).copied().flatten();
        identity.is_some_and(|identity| self.stars.contains(identity))
    }

    fn is_in_doubt(&self, row: Row) -> bool {
        let players =
            || Side::BOTH.map(|side| fold(row.get(Field::Player(side)).unwrap_or_default()));
        !self.is_empty()
            && self.pairings.contains(&(row.game(), players()))
            && !self.identities.contains_key(&key(row.source(), row.ordinal()))
    }
}

impl List {
    /// The rows in view that may have a star, unless all of them have been asked about.
    pub fn rows_to_identify(&mut self, screen: Rect) -> Option<Vec<Entry>> {
        let height = self.page_height(screen);
        let rows =
            (self.first_visible(height)..).take(height).map_while(|place| self.listing.get(place));
        let wanted =
            Vec::from_iter(rows.filter(|&row| self.starred.is_in_doubt(row)).map(Row::entry));
        wanted.iter().any(|entry| !self.starred.asked.contains(entry)).then(|| {
            self.starred.asked = wanted.clone();
            wanted
        })
    }
}
