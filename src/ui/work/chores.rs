//! The work that changes the user's files. Unlike other work, none of it is ever skipped.

use std::path::PathBuf;
use std::time::SystemTime;

use super::BulkWrite;
use crate::export::{Added, Claim, SaveTo, Saved, Shelf};
use crate::home::{Progress, Star, Stars, Try};
use crate::record::{AnyRecord, Identity};
use crate::ui::event::Event;

pub enum Chore {
    /// With the name for a record that has none.
    Save(AnyRecord, String, SaveTo),
    Add(Shelf, Vec<AnyRecord>, String, BulkWrite),
    AddFrom(Shelf, PathBuf, BulkWrite),
    Trash(PathBuf),
    Star(Stars, Star, bool),
    Note(Progress, Identity, Try, SystemTime),
    DiscardCopy(Claim),
}

pub enum Done {
    Saved(Saved),
    Added(Added),
    Trashed,
    Starred(Stars),
    /// With why it could not be kept, if so.
    Noted(Progress, Option<String>),
    Discarded,
    Failed(String),
}

impl Chore {
    /// `send` hears of its progress.
    pub fn run(self, send: &dyn Fn(Event)) -> Done {
        let done = match self {
            Self::Save(record, name, to) => to.save(&record, &name).map(Done::Saved),
            Self::Add(shelf, records, name, write) => {
                Ok(Done::Added(shelf.add(&records, &name, write.follower(send))))
            }
            Self::AddFrom(shelf, path, write) => {
                Ok(Done::Added(shelf.add_from(&path, write.follower(send))))
            }
            Self::Trash(path) => Shelf::discard(&path).map(|()| Done::Trashed),
            Self::Star(mut stars, star, is_starred) => stars
                .set(&star, is_starred)
                .map(|()| Done::Starred(stars))
                .map_err(|error| error.to_string()),
            Self::Note(mut progress, level, result, now) => {
                let fault = progress.note(level, result, now).err();
                Ok(Done::Noted(progress, fault.map(|why| format!("Progress is not kept: {why}"))))
            }
            Self::DiscardCopy(claim) => {
                claim.discard().map(|()| Done::Discarded).map_err(|error| error.to_string())
            }
        };
        done.unwrap_or_else(Done::Failed)
    }
}
