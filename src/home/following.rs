//! Lets stars, progress and places follow records whose players or moves have been edited.
//!
//! They go by a record's identity, which a copy elsewhere may share. So the edited record gains
//! them, and the old identity keeps them too.

use indexmap::IndexMap;

use super::{Home, Progress, Star, Stars};
use crate::record::{AnyRecord, FileError, GameId, Identity, NodeHashes, Place, with_record};

pub struct Following {
    home: Home,
    stars: Stars,
    progress: Progress,
    places: IndexMap<GameId, Place>,
    /// The old identity of each record that has any of them, and the new.
    edits: Vec<(Identity, Star)>,
}

impl Following {
    /// A file that cannot be read has nothing to follow.
    pub fn of(home: &Home) -> Self {
        let (mut stars, mut progress) = (home.stars(), home.progress());
        _ = (stars.load(), progress.load(), home.places.save());
        Self { home: home.clone(), stars, progress, places: home.places.load(), edits: Vec::new() }
    }

    /// Whether there is nothing that could follow.
    pub fn is_idle(&self) -> bool {
        self.stars.is_empty() && self.progress.is_empty() && self.places.is_empty()
    }

    /// Whether anything is kept under the record's moves and players.
    pub fn knows(&self, record: &AnyRecord) -> bool {
        let id = with_record!(record, record => NodeHashes::of(record).game_id);
        self.stars.knows(id) || self.progress.knows(id) || self.places.contains_key(&id)
    }

    pub fn note(&mut self, old: &AnyRecord, new: &AnyRecord) {
        let (old, new) = (Identity::of(old), Star::new(Identity::of(new), new.header()));
        self.edits.extend((old != new.identity).then_some((old, new)));
    }

    /// Writes what has been noted.
    pub fn save(&mut self) -> Result<(), FileError> {
        let edits = std::mem::take(&mut self.edits);
        for (old, new) in &edits {
            if let Some(&place) = self.places.get(&old.game_id) {
                self.home.places.note(new.identity.game_id, Some(place));
            }
        }
        self.home.places.save();
        // What is known stays as it was read, so that two names can be swapped.
        let starred = edits.iter().filter(|it| self.stars.contains(it.0)).map(|it| &it.1);
        self.stars.add_all(&Vec::from_iter(starred))?;
        self.progress.copy_all(edits.iter().map(|(old, new)| (*old, new.identity)))
    }
}
