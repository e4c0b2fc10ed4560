//! What is noted at once and written later, but before kifu ends in any way.

use std::io;
use std::sync::{Mutex, PoisonError};

use crate::export::{Recovery, Shelf};
use crate::home::{self, PlaceStore, Progress, Stars};
use crate::ui::app::Belongings;

pub struct Stores {
    pub places: PlaceStore,
    pub recovery: Recovery,
    unsaved_searches: Mutex<Option<Vec<String>>>,
}

impl Stores {
    pub fn open() -> Self {
        Self {
            places: PlaceStore::new(home::places_file()),
            recovery: Recovery::new(home::recovery_folder()),
            unsaved_searches: Mutex::default(),
        }
    }

    pub fn note_searches(&self, searches: Vec<String>) {
        *self.unsaved_searches.lock().unwrap_or_else(PoisonError::into_inner) = Some(searches);
    }

    pub fn belongings(&self) -> Belongings {
        let loaded = Stars::load();
        let mut trouble = loaded.as_ref().err().map(|error| error.to_string());
        let stars = loaded.unwrap_or_else(|_| Stars::at(home::stars_file()));
        let progress = Progress::load().unwrap_or_else(|error| {
            trouble = Some(error.to_string());
            Progress::at(home::progress_file())
        });
        let copies = self.recovery.abandoned().into_iter();
        let abandoned =
            copies.filter_map(|copy| copy.map_err(|why| trouble = Some(why)).ok()).collect();
        let shelf = home::shelf_folder().map(Shelf::at);
        Belongings { places: self.places.load(), stars, progress, shelf, abandoned, trouble }
    }

    pub fn save(&self) -> io::Result<()> {
        let kept = self.recovery.save();
        self.places.save();
        if let Some(searches) =
            self.unsaved_searches.lock().unwrap_or_else(PoisonError::into_inner).take()
        {
            home::save_history(&searches);
        }
        kept.map_err(|error| io::Error::other(format!("the recovery copy cannot be kept: {error}")))
    }
}
