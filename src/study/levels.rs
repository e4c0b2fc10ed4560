//! Which problems of a course are open, and when a missed one comes back: after ten minutes, a day
//! and a week, if it is solved each time.

use std::time::{Duration, SystemTime};

use crate::home::{Progress, Tries};
use crate::record::Identity;

const DAY: u64 = 24 * 60 * 60;
/// The seconds after which a missed level comes back. It does so until it has outlasted them all.
const INTERVALS: [u64; 3] = [10 * 60, DAY, 7 * DAY];
/// The same for a position of a repertoire, which is never done with: the last is repeated.
const RECALLS: [u64; 7] = [10 * 60, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY, 180 * DAY];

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

impl Tries {
    fn is_due(&self, now: SystemTime) -> bool {
        self.due.is_some_and(|due| due <= seconds(now))
    }

    /// Until a position of a repertoire is due.
    pub fn wait(&self, now: SystemTime) -> Duration {
        Duration::from_secs(self.due.unwrap_or(0).saturating_sub(seconds(now)))
    }

    /// As [`Self::note`], for a position of a repertoire.
    pub fn note_recall(&mut self, result: Try, now: SystemTime) {
        self.solved |= result == Try::Solved;
        match result {
            Try::Missed => (self.misses, self.reviews) = (self.misses.saturating_add(1), 0),
            Try::Solved if self.wait(now).is_zero() => {
                self.reviews = self.reviews.saturating_add(1)
            }
            _ => return,
        }
        self.due = Some(seconds(now) + RECALLS[self.reviews.min(RECALLS.len() - 1)]);
    }

    pub fn note(&mut self, result: Try, now: SystemTime) {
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

/// How each of a collection's levels stands. One is open if the one before is passed.
pub fn levels(
    progress: &Progress,
    levels: impl IntoIterator<Item = Identity>,
    now: SystemTime,
) -> impl Iterator<Item = Level> {
    levels.into_iter().scan(true, move |is_open, identity| {
        let level = match progress.of(identity) {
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
pub fn next_level(levels: &[Level]) -> Option<usize> {
    let urgent = [Level::Due, Level::Missed, Level::Open, Level::Skipped];
    urgent.iter().find_map(|wanted| levels.iter().position(|level| level == wanted))
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::Level::*;
    use super::*;
    use crate::home::Home;
    use crate::record::{GameId, Task};

    fn level(task: u64) -> Identity {
        Identity { game_id: GameId(1), task: Task(task) }
    }

    #[test]
    fn a_line_without_a_task_counts_for_each_level_until_that_is_tried() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.txt");
        fs::write(&path, "kifu progress 1\n{\"id\":\"1\",\"skipped\":true}\n").unwrap();
        let mut progress = Home::at(folder.path(), folder.path()).progress();
        progress.change(level(2), |tries| tries.note(Try::Solved, day(0))).unwrap();
        assert_eq!(Vec::from_iter(levels(&progress, [1, 2].map(level), day(0))), [Skipped, Solved]);
    }

    fn day(n: u64) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(n * DAY)
    }

    #[test]
    fn levels_unlock_in_turn_and_a_missed_one_comes_back() {
        let folder = tempfile::tempdir().unwrap();
        let mut progress = Home::at(folder.path(), folder.path()).progress();
        let ids = [1, 2, 3].map(level);
        let mut step = |index: usize, result, today, seen| {
            progress.change(ids[index], |tries| tries.note(result, day(today))).unwrap();
            let levels = Vec::from_iter(levels(&progress, ids, day(seen)));
            (levels.clone(), next_level(&levels))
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
        let miss = || {
            Home::at(folder.path(), folder.path())
                .progress()
                .change(level(1), |tries| tries.note(Try::Missed, day(0)))
        };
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
