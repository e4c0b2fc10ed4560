//! The programs that the user has named, and where to find them.

use std::collections::BTreeMap;
use std::env;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use super::process::not_started;
use crate::engine::EngineError;
use crate::game::GameKind;
use crate::home;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// Debian and its kin install engines here, often off the PATH.
const GAME_FOLDERS: [&str; 2] = ["/usr/local/games", "/usr/games"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Protocol {
    /// Chess and xiangqi
    Uci,
    /// Shogi
    Usi,
    /// Xiangqi
    Ucci,
    /// Go
    Gtp,
}

impl Protocol {
    /// In the order in which they are tried.
    pub fn of(game: GameKind) -> &'static [Self] {
        match game {
            GameKind::Go => &[Self::Gtp],
            GameKind::Xiangqi => &[Self::Ucci, Self::Uci],
            GameKind::Shogi => &[Self::Usi],
            GameKind::Chess => &[Self::Uci],
        }
    }

    pub fn id(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    name: String,
    pub arguments: Vec<String>,
    pub protocol: Option<Protocol>,
    /// Names and values that have passed [`check_option`].
    pub options: Vec<(String, String)>,
    /// How long it may take to start, or to answer once its time is up, if the user has said.
    pub timeout: Option<Duration>,
}

impl Program {
    /// Splits a command as a shell would, though none runs it. A file's path needs no quotes.
    pub fn parse(command: &str) -> Result<Self, &'static str> {
        let words = match home::expanded(command).is_file() {
            true => vec![command.to_owned()],
            false => shlex::split(command).ok_or("the command has a quote that is not closed")?,
        };
        let mut words = words.into_iter();
        let name = words.next().ok_or("the command is empty")?;
        let mut arguments = Vec::from_iter(words);
        // Left to itself, it would speak another protocol.
        if arguments.is_empty() && Path::new(&name).file_stem().is_some_and(|stem| stem == "gnugo")
        {
            arguments = vec!["--mode".to_owned(), "gtp".to_owned()];
        }
        Ok(Self { name, arguments, protocol: None, options: Vec::new(), timeout: None })
    }

    /// KataGo tunes itself on its first run, and a shogi engine may load a gigabyte.
    pub(super) fn time_to_start(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(50))
    }

    pub(super) fn time_to_answer(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(10))
    }

    /// How many threads its options give it.
    pub fn threads(&self) -> Option<usize> {
        let (_, value) = self.options.iter().find(|it| it.0.eq_ignore_ascii_case("threads"))?;
        value.parse().ok().filter(|&threads| threads > 0)
    }

    /// Whether it is the word that names kifu's own engine.
    pub fn is_built_in(&self) -> bool {
        self.name == "builtin" && self.arguments.is_empty()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Stands in for a name that the engine does not give itself.
    pub(super) fn file_name(&self) -> &str {
        self.name.rsplit(path::is_separator).next().unwrap_or_default()
    }

    /// A bare name is never looked for in the working folder, which may hold anyone's files.
    pub fn path(&self) -> Option<PathBuf> {
        let named = home::expanded(&self.name);
        if named.components().count() > 1 {
            return path::absolute(named).ok().filter(|path| path.is_file());
        }
        let search_path = env::var_os("PATH").unwrap_or_default();
        let folders = env::split_paths(&search_path).chain(GAME_FOLDERS.map(PathBuf::from));
        let names = [self.name.clone(), format!("{}{}", self.name, env::consts::EXE_SUFFIX)];
        let folders = folders.filter(|folder| folder.is_absolute());
        folders
            .flat_map(|folder| names.each_ref().map(|name| folder.join(name)))
            .find(|path| path.is_file())
    }

    /// The protocols to try for the game, or why there is none.
    pub fn protocols(&self, game: GameKind) -> Result<Vec<Protocol>, EngineError> {
        let usual = Protocol::of(game);
        match self.protocol {
            None => Ok(usual.to_vec()),
            Some(chosen) if usual.contains(&chosen) => Ok(vec![chosen]),
            Some(chosen) => {
                let usual = Vec::from_iter(usual.iter().map(|protocol| protocol.id())).join(" or ");
                let cause =
                    format!("cannot play {} over {}, only over {usual}", game.id(), chosen.id());
                Err(not_started(self, &cause))
            }
        }
    }
}

/// An option's name and value must fit in one line of a protocol.
pub fn check_option(text: &str) -> Result<&str, &'static str> {
    if text.contains(char::is_control) {
        Err("an option must be one line of text")
    } else {
        Ok(text)
    }
}

/// The engines that the user has named.
#[derive(Clone, Debug, Default)]
pub struct Programs {
    named: BTreeMap<GameKind, Program>,
    /// Whether a game without one uses what is installed, rather than the built-in engine.
    pub finds_installed: bool,
}

impl Programs {
    pub fn of(&self, game: GameKind) -> Option<&Program> {
        self.named.get(&game)
    }

    /// Whether the game has an engine, as far as can be told without starting it.
    pub fn check(&self, game: GameKind) -> Result<(), EngineError> {
        match self.of(game) {
            Some(program) if !program.is_built_in() && program.path().is_none() => {
                Err(not_started(program, "cannot be started: it was not found"))
            }

            _ => Ok(()),
        }
    }

    pub fn set(&mut self, game: GameKind, program: Program) {
        self.named.insert(game, program);
    }
}
