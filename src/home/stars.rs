//! The records that the user has starred: a [`Ledger`] with a JSON object for each.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use super::Ledger;
use crate::game::{GameKind, Side};
use crate::record::{Field, Header, Identity};

const HEADING: &str = "kifu stars 1";

/// The game and the players find the candidates among headers, whose moves have not been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Star {
    pub identity: Identity,
    pub game: GameKind,
    /// As the record wrote them, and empty where it has none. The identity holds them folded.
    pub players: [String; 2],
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Line {
    id: String,
    game: String,
    players: [String; 2],
}

impl Star {
    pub fn new(identity: Identity, header: &Header) -> Self {
        let name = |side| header.get(Field::Player(side)).unwrap_or_default().to_owned();
        Self { identity, game: header.game, players: Side::BOTH.map(name) }
    }

    fn parse(line: &[u8]) -> Option<Self> {
        let Line { id, game, players } = serde_json::from_slice(line).ok()?;
        let game = GameKind::ALL.into_iter().find(|known| known.id() == game)?;
        Some(Self { identity: Identity::parse(&id)?, game, players })
    }

    fn line(&self) -> io::Result<Vec<u8>> {
        let (id, game) = (self.identity.to_string(), self.game.id().to_owned());
        Ok(serde_json::to_vec(&Line { id, game, players: self.players.clone() })?)
    }
}

/// The stars as the file had them when it was last read or changed.
#[derive(Clone)]
pub struct Stars {
    ledger: Ledger,
    all: HashMap<Identity, Star>,
}

impl Stars {
    /// None yet, to be kept at this path.
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { ledger: Ledger { path, heading: HEADING }, all: HashMap::new() }
    }

    /// The user's own. The error names the file.
    pub fn load() -> io::Result<Self> {
        let mut stars = Self::at(super::stars_file());
        stars.reload().map(|()| stars)
    }

    pub fn reload(&mut self) -> io::Result<()> {
        let lines = self.ledger.read()?;
        let stars = lines.iter().filter_map(|line| Star::parse(line));
        self.all = stars.map(|star| (star.identity, star)).collect();
        Ok(())
    }

    pub fn contains(&self, identity: Identity) -> bool {
        self.all.contains_key(&identity)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Star> {
        self.all.values()
    }

    /// Lines that cannot be understood stay in the file.
    pub fn set(&mut self, star: &Star, is_starred: bool) -> io::Result<()> {
        let line = star.line()?;
        self.ledger.change(|lines| {
            lines.retain(|line| Star::parse(line).is_none_or(|old| old.identity != star.identity));
            lines.extend(is_starred.then_some(line));
        })?;
        self.reload()
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::*;

    fn star(n: u64) -> Star {
        Star { identity: Identity(n), game: GameKind::Go, players: ["吴\t\"".into(), "".into()] }
    }

    #[test]
    fn stars_set_at_once_are_all_kept() {
        let folder = tempfile::tempdir().unwrap();
        let fresh = || Stars::at(Some(folder.path().join("new/stars.txt")));
        let set = |n| fresh().set(&star(n), true).unwrap();
        thread::scope(|scope| (0..4).for_each(|n| _ = scope.spawn(move || set(n))));
        let mut stars = fresh();
        stars.set(&star(2), false).unwrap();
        assert_eq!([0, 1, 2, 3].map(|n| stars.contains(Identity(n))), [true, true, false, true]);
        assert!(stars.iter().all(|found| *found == star(found.identity.0)));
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
