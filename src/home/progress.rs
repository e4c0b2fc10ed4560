//! How the user has done at problems: a [`Ledger`] with a JSON object for each that was tried.
//!
//! A level goes by its record's identity, so its progress follows it wherever the file goes.
//! A line without a task speaks for every level with its id that has no line of its own.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::Ledger;
use crate::record::{GameId, Identity, Task};

const HEADING: &str = "kifu progress 1";
const DAY: u64 = 24 * 60 * 60;
/// The seconds after which a missed level comes back. It does so until it has outlasted them all.
const INTERVALS: [u64; 3] = [10 * 60, DAY, 7 * DAY];

/// How a try ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Try {
    Solved,
    /// Also for a try that needed the answer.
    Missed,
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Locked,
    Open,
    /// Tried, and not solved yet.
    Missed,
    Skipped,
    /// Solved, but missed before, and now to be solved again.
    Due,
    Solved,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
struct Line {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<String>,
    solved: bool,
    skipped: bool,
    misses: u32,
    /// How often it has come back and been solved since the last miss.
    reviews: usize,
    /// When it comes back, in seconds since 1970.
    due: Option<u64>,
    /// What a later version may have added.
    #[serde(flatten)]
    other: serde_json::Map<String, serde_json::Value>,
}

type Key = (GameId, Option<Task>);

/// The keys of the lines that may speak for a level, its own first.
fn keys(level: Identity) -> [Key; 2] {
    [Some(level.task), None].map(|task| (level.game_id, task))
}

impl Line {
    fn parse(line: &[u8]) -> Option<(Key, Self)> {
        let line: Self = serde_json::from_slice(line).ok()?;
        let task = line.task.as_deref().map(str::parse).transpose().ok()?;
        Some(((line.id.parse().ok()?, task), line))
    }

    fn is_due(&self, now: SystemTime) -> bool {
        self.due.is_some_and(|due| due <= seconds(now))
    }

    fn note(&mut self, result: Try, now: SystemTime) {
        self.solved |= result == Try::Solved;
        self.skipped = !self.solved && (self.skipped || result == Try::Skipped);
        match result {
            Try::Missed => (self.misses, self.reviews) = (self.misses.saturating_add(1), 0),
            // Solving it straight after seeing the answer proves nothing.
            _ if !self.is_due(now) => return,
            Try::Solved => self.reviews = self.reviews.saturating_add(1),
            Try::Skipped => {}
        }
        self.due = INTERVALS.get(self.reviews).map(|interval| seconds(now) + interval);
    }
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).as_ref().map_or(0, Duration::as_secs)
}

#[derive(Clone)]
pub struct Progress {
    ledger: Ledger,
    tried: HashMap<Key, Line>,
}

impl Progress {
    /// None yet, to be kept at this path.
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { ledger: Ledger { path, heading: HEADING }, tried: HashMap::new() }
    }

    /// The user's own. The error names the file.
    pub fn load() -> io::Result<Self> {
        let mut progress = Self::at(super::progress_file());
        progress.reload().map(|()| progress)
    }

    pub fn reload(&mut self) -> io::Result<()> {
        self.tried = self.ledger.read()?.iter().filter_map(|line| Line::parse(line)).collect();
        Ok(())
    }

    /// If it cannot be saved it still counts until kifu ends. Unreadable lines stay in the file.
    pub fn note(&mut self, level: Identity, result: Try, now: SystemTime) -> io::Result<()> {
        let [own, _] = keys(level);
        let noted = |progress: &Self| {
            let (id, task) = (level.game_id.to_string(), Some(level.task.to_string()));
            let mut line =
                Line { id, task, ..progress.line_of(level).cloned().unwrap_or_default() };
            line.note(result, now);
            line
        };
        self.tried.insert(own, noted(self));
        self.ledger.change(|lines| {
            let tried = lines.iter().filter_map(|line| Line::parse(line)).collect();
            let line = noted(&Self { tried, ..Self::at(None) });
            lines.retain(|line| Line::parse(line).is_none_or(|(key, _)| key != own));
            lines.extend(serde_json::to_vec(&line));
        })?;
        self.reload()
    }

    fn line_of(&self, level: Identity) -> Option<&Line> {
        keys(level).iter().find_map(|key| self.tried.get(key))
    }

    /// How each of a collection's levels stands. One is open if the one before is passed.
    pub fn levels(
        &self,
        levels: impl IntoIterator<Item = Identity>,
        now: SystemTime,
    ) -> impl Iterator<Item = Level> {
        levels.into_iter().scan(true, move |is_open, identity| {
            let level = match self.line_of(identity) {
                Some(line) if line.solved && line.is_due(now) => Level::Due,
                Some(line) if line.solved => Level::Solved,
                Some(line) if line.skipped => Level::Skipped,
                Some(_) => Level::Missed,
                None if *is_open => Level::Open,
                _ => Level::Locked,
            };
            *is_open = !matches!(level, Level::Open | Level::Missed | Level::Locked);
            Some(level)
        })
    }

    /// The index of the level to offer: one that is due, missed, open or skipped, in that order.
    pub fn next(
        &self,
        levels: impl IntoIterator<Item = Identity>,
        now: SystemTime,
    ) -> Option<usize> {
        let urgency = |level| {
            [Level::Due, Level::Missed, Level::Open, Level::Skipped]
                .iter()
                .position(|&wanted| wanted == level)
        };
        let offers = self.levels(levels, now).enumerate();
        Some(offers.filter_map(|(index, level)| Some((urgency(level)?, index))).min()?.1)
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::Level::*;
    use super::*;

    fn level(task: u64) -> Identity {
        Identity { game_id: GameId(1), task: Task(task) }
    }

    #[test]
    fn a_line_without_a_task_counts_for_each_level_until_that_is_tried() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.txt");
        fs::write(&path, "kifu progress 1\n{\"id\":\"1\",\"skipped\":true}\n").unwrap();
        let mut progress = Progress::at(Some(path));
        progress.note(level(2), Try::Solved, day(0)).unwrap();
        assert_eq!(Vec::from_iter(progress.levels([1, 2].map(level), day(0))), [Skipped, Solved]);
    }

    fn day(n: u64) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(n * DAY)
    }

    #[test]
    fn levels_unlock_in_turn_and_a_missed_one_comes_back() {
        let folder = tempfile::tempdir().unwrap();
        let mut progress = Progress::at(Some(folder.path().join("progress.txt")));
        let ids = [1, 2, 3].map(level);
        let mut step = |index: usize, result, today, seen| {
            progress.note(ids[index], result, day(today)).unwrap();
            (Vec::from_iter(progress.levels(ids, day(seen))), progress.next(ids, day(seen)))
        };
        assert_eq!(step(0, Try::Missed, 0, 0), (vec![Missed, Locked, Locked], Some(0)));
        assert_eq!(step(0, Try::Solved, 0, 0), (vec![Solved, Open, Locked], Some(1)));
        assert_eq!(step(1, Try::Skipped, 0, 1), (vec![Due, Skipped, Open], Some(0)));
        assert_eq!(step(0, Try::Solved, 1, 1), (vec![Solved, Skipped, Open], Some(2)));
        assert_eq!(step(0, Try::Solved, 2, 9).0[0], Due);
        assert_eq!(step(0, Try::Solved, 9, 999).0[0], Solved);
        assert_eq!(step(2, Try::Solved, 9, 999), (vec![Solved, Skipped, Solved], Some(1)));
    }

    #[test]
    fn nothing_is_lost_to_another_writer_or_for_being_unreadable() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.txt");
        fs::write(&path, "kifu progress 1\n{broken\n{\"id\":\"1\",\"later\":7}\n").unwrap();
        let miss = || Progress::at(Some(path.clone())).note(level(1), Try::Missed, day(0));
        thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(|| miss().unwrap())));
        let text = fs::read_to_string(&path).unwrap();
        assert!(
            ["{broken\n", "\"misses\":3", "\"later\":7"].iter().all(|part| text.contains(part)),
            "{text}"
        );
        fs::write(&path, "kifu progress 2\n").unwrap();
        assert!(miss().is_err() && fs::read_to_string(&path).unwrap() == "kifu progress 2\n");
    }
}
