//! The records that the user has starred: a [`LockedFile`] with a JSON object for each.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde_with::{DisplayFromStr, serde_as};

use super::LockedFile;
use crate::game::{GameKind, Side};
use crate::record::{Field, FileError, GameId, Header, Identity, Task};
use crate::text::fold;

const HEADING: &str = "kifu stars 1";

/// The game and the players find the candidates among headers, whose moves have not been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Star {
    pub identity: Identity,
    pub game: GameKind,
    /// As the record wrote them, and empty where it has none. The identity holds them folded.
    pub players: [String; 2],
}

/// A line without a task stars every record with its id, but for the tasks that it excepts.
#[serde_as]
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct StarLine {
    #[serde_as(as = "DisplayFromStr")]
    id: GameId,
    #[serde_as(as = "Option<DisplayFromStr>")]
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<Task>,
    #[serde_as(as = "Vec<DisplayFromStr>")]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    except: Vec<Task>,
    game: String,
    players: [String; 2],
}

impl Star {
    pub fn new(identity: Identity, header: &Header) -> Self {
        let name = |side| header.get(Field::Player(side)).unwrap_or_default().to_owned();
        Self { identity, game: header.game, players: Side::BOTH.map(name) }
    }
}

impl From<Star> for StarLine {
    fn from(Star { identity, game, players }: Star) -> Self {
        let (id, task, game) = (identity.game_id, Some(identity.task), game.id().to_owned());
        Self { id, task, except: Vec::new(), game, players }
    }
}

impl StarLine {
    fn parse(line: &[u8]) -> Option<Self> {
        serde_json::from_slice(line).ok()
    }

    fn covers(&self, Identity { game_id, task }: Identity) -> bool {
        self.id == game_id
            && self.task.is_none_or(|own| own == task)
            && !self.except.contains(&task)
    }
}

/// The stars as the file had them when it was last read or changed.
#[derive(Clone)]
pub struct Stars {
    pub file: LockedFile,
    all: Arc<HashMap<GameId, Vec<StarLine>>>,
}

impl Default for Stars {
    fn default() -> Self {
        Self::at(None)
    }
}

impl PartialEq for Stars {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.all, &other.all) || self.all == other.all
    }
}

impl Stars {
    /// None yet, to be kept at this path.
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { file: LockedFile { path, heading: HEADING }, all: Arc::default() }
    }

    pub fn load(&mut self) -> Result<(), FileError> {
        let mut all = HashMap::<_, Vec<_>>::new();
        for line in self.file.read()?.iter().filter_map(|line| StarLine::parse(line)) {
            all.entry(line.id).or_default().push(line);
        }
        self.all = all.into();
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn contains(&self, identity: Identity) -> bool {
        self.all.get(&identity.game_id).into_iter().flatten().any(|line| line.covers(identity))
    }

    pub(super) fn knows(&self, id: GameId) -> bool {
        self.all.contains_key(&id)
    }

    /// Stars them in the file alone.
    pub(super) fn add_all(&self, stars: &[&Star]) -> Result<(), FileError> {
        let new = stars.iter().filter(|star| !self.contains(star.identity));
        let new = new.flat_map(|&star| serde_json::to_vec(&StarLine::from(star.clone())));
        match indexmap::IndexSet::<_>::from_iter(new) {
            new if new.is_empty() => Ok(()),
            mut new => self.file.change(|lines| {
                lines.iter().for_each(|line| _ = new.swap_remove(line));
                lines.extend(new);
            }),
        }
    }

    /// The game and the folded players of each star.
    pub fn pairings(&self) -> impl Iterator<Item = (GameKind, [String; 2])> {
        self.all.values().flatten().filter_map(|line| {
            let game = GameKind::ALL.into_iter().find(|known| known.id() == line.game)?;
            Some((game, line.players.each_ref().map(|name| fold(name))))
        })
    }

    /// Lines that cannot be understood stay in the file.
    pub fn set(&mut self, star: &Star, is_starred: bool) -> Result<(), FileError> {
        let (identity, own) = (star.identity, StarLine::from(star.clone()));
        self.file.change(|lines| {
            let covers =
                |line: &mut Vec<u8>| StarLine::parse(line).is_some_and(|it| it.covers(identity));
            let old = lines.extract_if(.., covers).filter_map(|line| StarLine::parse(&line));
            let mut new = Vec::from_iter(old.filter(|line| line.task.is_none()));
            new.iter_mut().for_each(|line| line.except.push(identity.task));
            new.extend(is_starred.then_some(own));
            lines.extend(new.iter().flat_map(serde_json::to_vec));
        })?;
        self.load()
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::*;

    fn star(n: u64) -> Star {
        let identity = Identity { game_id: GameId(7), task: Task(n) };
        Star { identity, game: GameKind::Go, players: ["吴\t\"".into(), "".into()] }
    }

    #[test]
    fn stars_set_at_once_are_all_kept() {
        let folder = tempfile::tempdir().unwrap();
        let fresh = || Stars::at(Some(folder.path().join("new/stars.txt")));
        let set = |n| fresh().set(&star(n), true).unwrap();
        thread::scope(|scope| (0..4).for_each(|n| _ = scope.spawn(move || set(n))));
        let mut stars = fresh();
        stars.set(&star(2), false).unwrap();
        assert_eq!(
            [0, 1, 2, 3].map(|n| stars.contains(star(n).identity)),
            [true, true, false, true]
        );
        assert!(stars.pairings().all(|(_, players)| players[0] == fold("吴\t\"")));
    }

    #[test]
    fn a_star_without_a_task_is_on_each_problem_until_it_is_taken_off_that_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("stars.txt");
        let line = r#"{"id":"0000000000000007","game":"go","players":["",""]}"#;
        fs::write(&path, format!("kifu stars 1\n{line}\n")).unwrap();
        let mut stars = Stars::at(Some(path));
        let mut set = |n, is_starred| {
            stars.set(&star(n), is_starred).unwrap();
            [1, 2].map(|n| stars.contains(star(n).identity))
        };
        assert_eq!(
            [set(1, false), set(1, true), set(2, false)],
            [[false, true], [true, true], [true, false]]
        );
    }

    #[test]
    fn nothing_unreadable_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("stars.txt");
        let mut stars = Stars::at(Some(path.clone()));
        fs::write(&path, b"kifu stars 1\n\xff{\n").unwrap();
        stars.set(&star(1), true).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(b"kifu stars 1\n\xff{\n{\"id\""));
        for (text, cause) in [("kifu stars 2\n", "another version"), ("mine\n", "does not start")] {
            fs::write(&path, text).unwrap();
            let error = stars.set(&star(2), true).unwrap_err().to_string();
            assert!(error.contains("stars.txt: ") && error.contains(cause), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
