//! Where the user left each record.
//!
//! The file has a heading, and then a line for each record, the newest last: its [`GameId`], the
//! hash of the moves to the place, and which of the nodes with those moves it is.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use indexmap::IndexMap;

use super::LockedFile;
use crate::record::{FaultKind, GameId, Place};
use crate::source::locked;

const HEADING: &str = "kifu places 1";
const MOST_PLACES: usize = 5000;

/// The browser works as well without the file, so no failure is reported.
#[derive(Default)]
pub struct Places {
    pub file: LockedFile,
    unsaved: Mutex<Vec<(GameId, Option<Place>)>>,
    /// Held while saving, so that changes reach the file in their order.
    turn: Mutex<()>,
}

impl Places {
    pub fn at(path: PathBuf) -> Self {
        Self { file: LockedFile { path: Some(path), heading: HEADING }, ..Self::default() }
    }

    /// The newest last.
    pub fn load(&self) -> IndexMap<GameId, Place> {
        parse_all(&self.file.read().unwrap_or_default())
    }

    /// Never waits for the disk. `None` is the record's start.
    pub fn note(&self, record: GameId, place: Option<Place>) {
        locked(&self.unsaved).push((record, place));
    }

    /// Merges what has been noted into the file as it is now.
    pub(super) fn save(&self) {
        let _turn = locked(&self.turn);
        let changes = std::mem::take(&mut *locked(&self.unsaved));
        if changes.is_empty() {
            return;
        }
        // Places are not worth keeping a damaged file for. One of another version stays.
        if self.file.read().is_err_and(|error| error.fault.kind == FaultKind::Syntax) {
            let _ = self.file.path.as_ref().map(fs::remove_file);
        }
        let _ = self.file.change(|lines| {
            let mut places = parse_all(lines);
            for (record, place) in changes {
                places.shift_remove(&record);
                places.extend(place.map(|place| (record, place)));
            }
            let kept = places.iter().skip(places.len().saturating_sub(MOST_PLACES));
            *lines = kept.map(|(&record, &place)| line(record, place).into()).collect();
        });
    }
}

fn line(record: GameId, place: Place) -> String {
    format!("{record} {:016x} {}", place.moves, place.nth)
}

/// A damaged line is skipped.
fn parse_all(lines: &[Vec<u8>]) -> IndexMap<GameId, Place> {
    lines.iter().filter_map(|line| parse(str::from_utf8(line).ok()?)).collect()
}

fn parse(line: &str) -> Option<(GameId, Place)> {
    let mut words = line.split(' ');
    let record = words.next()?.parse().ok()?;
    let moves = u64::from_str_radix(words.next()?, 16).ok()?;
    Some((record, Place { moves, nth: words.next()?.parse().ok()? }))
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::thread;

    use super::*;

    const PLACE: Place = Place { moves: 0xabc, nth: 1 };

    fn saved(path: &Path, records: impl IntoIterator<Item = u64>) -> Vec<u64> {
        let store = Places::at(path.to_owned());
        for record in records {
            store.note(GameId(record), Some(PLACE));
        }
        store.save();
        store.load().keys().map(|record| record.0).collect()
    }

    #[test]
    fn stores_that_save_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("new/places.txt");
        thread::scope(|scope| (0..4).for_each(|n| _ = scope.spawn(move || saved(path, [n]))));
        assert_eq!(saved(path, []).len(), 4);
    }

    #[test]
    fn the_places_left_longest_ago_give_way() {
        let folder = tempfile::tempdir().unwrap();
        let kept = saved(&folder.path().join("places.txt"), (0..5001).chain([0]));
        assert_eq!((kept.len(), kept[0], kept[4999]), (MOST_PLACES, 2, 0));
    }

    #[test]
    fn damage_costs_a_line_and_a_later_version_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("places.txt");
        fs::write(&path, b"kifu places 1\n1 2\n\xff\n7 abc 0\n").unwrap();
        assert_eq!(saved(&path, [8]), [7, 8]);
        fs::write(&path, "kifu places 2\n7 abc 0\n").unwrap();
        assert!(saved(&path, [8]).is_empty());
        assert_eq!(fs::read_to_string(&path).unwrap(), "kifu places 2\n7 abc 0\n");
        assert!(saved(&path.join("not a folder"), [8]).is_empty());
    }
}
