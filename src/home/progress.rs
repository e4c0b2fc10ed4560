//! How the user has done at problems: a [`LockedFile`] with a JSON object for each that was tried.
//!
//! A level goes by its record's identity, so its progress follows it wherever the file goes.
//! A line without a task speaks for every level with its id that has no line of its own.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::LockedFile;
use crate::record::{FileError, GameId, Identity, Task};

const HEADING: &str = "kifu progress 1";
/// How the tries at one level have gone.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Tries {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<String>,
    pub solved: bool,
    pub skipped: bool,
    pub misses: u32,
    /// How often it has come back and been solved since the last miss.
    pub reviews: usize,
    /// When it comes back, in seconds since 1970.
    pub due: Option<u64>,
    /// What a later version may have added.
    #[serde(flatten)]
    other: serde_json::Map<String, serde_json::Value>,
}

type Key = (GameId, Option<Task>);

/// The keys of the lines that may speak for a level, its own first.
fn keys(level: Identity) -> [Key; 2] {
    [Some(level.task), None].map(|task| (level.game_id, task))
}

impl Tries {
    fn parse(line: &[u8]) -> Option<(Key, Self)> {
        let line: Self = serde_json::from_slice(line).ok()?;
        let task = line.task.as_deref().map(str::parse).transpose().ok()?;
        Some(((line.id.parse().ok()?, task), line))
    }
}

#[derive(Clone)]
pub struct Progress {
    pub file: LockedFile,
    tried: HashMap<Key, Tries>,
    /// Those of the lines that were last read.
    ids: HashSet<GameId>,
}

impl Progress {
    /// None yet, to be kept at this path.
    pub fn at(path: Option<PathBuf>) -> Self {
        Self {
            file: LockedFile { path, heading: HEADING },
            tried: HashMap::new(),
            ids: HashSet::new(),
        }
    }

    pub fn load(&mut self) -> Result<(), FileError> {
        self.tried = self.file.read()?.iter().filter_map(|line| Tries::parse(line)).collect();
        self.ids = self.tried.keys().map(|key| key.0).collect();
        Ok(())
    }

    /// If it cannot be saved it still counts until kifu ends. Unreadable lines stay in the file.
    pub fn change(
        &mut self,
        level: Identity,
        change: impl Fn(&mut Tries),
    ) -> Result<(), FileError> {
        let [own, _] = keys(level);
        let changed = |progress: &Self| {
            let (id, task) = (level.game_id.to_string(), Some(level.task.to_string()));
            let mut tries = Tries { id, task, ..progress.of(level).cloned().unwrap_or_default() };
            change(&mut tries);
            tries
        };
        self.tried.insert(own, changed(self));
        self.file.change(|lines| {
            let tried = lines.iter().filter_map(|line| Tries::parse(line)).collect();
            let tries = changed(&Self { tried, ..Self::at(None) });
            lines.retain(|line| Tries::parse(line).is_none_or(|(key, _)| key != own));
            lines.extend(serde_json::to_vec(&tries));
        })?;
        self.load()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tried.is_empty()
    }

    pub(super) fn knows(&self, id: GameId) -> bool {
        self.ids.contains(&id)
    }

    /// Gives the second of each pair the tries of the first, in the file alone.
    pub(super) fn copy_all(
        &self,
        pairs: impl Iterator<Item = (Identity, Identity)>,
    ) -> Result<(), FileError> {
        let copy = |(from, to): (Identity, Identity)| {
            let (id, task) = (to.game_id.to_string(), Some(to.task.to_string()));
            Some((keys(to)[0], Tries { id, task, ..self.of(from)?.clone() }))
        };
        match HashMap::<_, _>::from_iter(pairs.filter_map(copy)) {
            copies if copies.is_empty() => Ok(()),
            copies => self.file.change(|lines| {
                lines
                    .retain(|line| Tries::parse(line).is_none_or(|it| !copies.contains_key(&it.0)));
                lines.extend(copies.values().flat_map(serde_json::to_vec));
            }),
        }
    }

    pub fn of(&self, level: Identity) -> Option<&Tries> {
        keys(level).iter().find_map(|key| self.tried.get(key))
    }
}
