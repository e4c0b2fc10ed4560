//! The problems of a ladder or of a listing. A listing is read a stretch at a time, as far as the
//! user has come, so its length costs nothing.

use super::puzzle::{Puzzle, pose, pose_problem};
use crate::game::GameKind;
use crate::library::{Entry, Lane, Listing};
use crate::record::{AnyRecord, with_record};
use crate::study::ladder;
use crate::ui::jobs::{Job, finished};
use crate::ui::prelude::*;

const STRETCH: usize = 100;
/// A stretch that ends in a repertoire takes so many more records of its file.
const MOST_CHAPTERS: usize = 1000;

#[derive(Default)]
pub struct Course {
    pub puzzles: Vec<Puzzle>,
    /// The game, if it is the built-in ladder.
    pub ladder: Option<GameKind>,
    /// Whether it is made of the listed records.
    pub follows_listing: bool,
    /// The one whose mistakes it has, and nothing else.
    pub player: Option<String>,
    /// How many of the listed records have been asked for, and the last of them.
    asked: usize,
    last: Option<Entry>,
    /// How many listed records are still to be read.
    pub unread: usize,
    /// It also gives the records that it has read beyond those.
    reading: Option<Job<(Vec<Puzzle>, Vec<Entry>)>>,
}

impl Course {
    pub fn ladder(game: GameKind) -> Self {
        let puzzles = ladder(game).into_iter().flatten().filter_map(pose_problem).collect();
        Self { puzzles, ladder: Some(game), ..Self::default() }
    }

    pub fn of_listing(player: Option<String>) -> Self {
        Self { player, follows_listing: true, ..Self::default() }
    }

    pub fn of_record(record: AnyRecord, cx: &Context) -> Self {
        let reading = cx.jobs.start(Lane::Quick, |_| (pose(vec![record], None), Vec::new()));
        Self { reading: Some(reading), ..Self::default() }
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// Takes in what has been read. It starts afresh if the listing no longer begins as it did.
    pub fn follow(&mut self, listing: &Listing) {
        let is_in_place = |last| listing.get(self.asked - 1).is_some_and(|row| row.is(last));
        if !self.last.as_ref().is_none_or(is_in_place) {
            *self = Self::of_listing(self.player.take());
        }
        if let Some((puzzles, mut beyond)) = finished(&mut self.reading) {
            self.puzzles.extend(puzzles);
            (self.asked, self.last) =
                (self.asked + beyond.len(), beyond.pop().or(self.last.take()));
        }
        self.unread =
            if self.follows_listing { listing.len().saturating_sub(self.asked) } else { 0 };
    }

    pub fn read_on(&mut self, cx: &Context) {
        let (listing, overrides) = (&cx.list.listing, cx.list.library.collection().overrides);
        if self.is_reading() || self.unread == 0 {
            return;
        }
        let end = self.asked + STRETCH;
        let entries =
            Vec::from_iter((self.asked..end).filter_map(|it| Some(listing.get(it)?.entry())));
        (self.asked, self.last) = (self.asked + entries.len(), entries.last().cloned());
        let later = (end..end + MOST_CHAPTERS).map_while(|place| Some(listing.get(place)?.entry()));
        let source = self.last.as_ref().map(|last| &last.source);
        let mut rest = Vec::from_iter(later.take_while(|entry| Some(&entry.source) == source));
        let player = self.player.clone();
        self.reading = Some(cx.jobs.start(Lane::Slow, move |task| {
            let read = |file: &[Entry]| {
                let entries = file.iter().take_while(|_| task.flow().is_continue());
                Vec::from_iter(entries.flat_map(|entry| entry.read(overrides, &|_| task.flow())))
            };
            let mut files = Vec::from_iter(entries.chunk_by(|a, b| a.source == b.source).map(read));
            let is_chapter = |record: &AnyRecord| with_record!(record, it => it.is_repertoire());
            match files.last_mut().filter(|file| file.iter().any(is_chapter)) {
                Some(file) => file.extend(read(&rest)),
                None => rest.clear(),
            }
            (files.into_iter().flat_map(|file| pose(file, player.as_deref())).collect(), rest)
        }));
    }
}
