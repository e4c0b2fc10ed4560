//! The engines that kifu looks for when the user names none, and what each is used for.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Limit, Playable, Program, Strength};
use crate::game::GameKind;
use crate::game::go::Go;
use crate::home;

/// On a smaller board the built-in engine wins most games against GNU Go.
const GNU_GO_LEAST_LINES: u8 = 14;

pub struct Known {
    pub name: &'static str,
    /// Or why it cannot be run.
    pub program: Result<Program, &'static str>,
    pub scope: Scope,
}

#[derive(Clone, Copy)]
pub struct Scope {
    /// It cannot play badly enough for a lower strength.
    least_strength: Strength,
    is_gnu_go: bool,
}

/// The strongest first.
pub fn known(game: GameKind) -> Vec<Known> {
    let scope = Scope { least_strength: Strength::Casual, is_gnu_go: false };
    let plain = |name, command| Known { name, program: find(command), scope };
    let fairy = || plain("Fairy-Stockfish", "fairy-stockfish");
    match game {
        GameKind::Chess => vec![plain("Stockfish", "stockfish"), fairy()],
        GameKind::Xiangqi => vec![plain("Pikafish", "pikafish"), fairy()],
        GameKind::Shogi => vec![fairy()],
        GameKind::Go => vec![
            Known {
                name: "KataGo",
                program: katago(),
                scope: Scope { least_strength: Strength::Strong, ..scope },
            },
            Known {
                scope: Scope { is_gnu_go: true, ..scope },
                ..plain("GNU Go", "gnugo --mode gtp --positional-superko")
            },
        ],
    }
}

impl Scope {
    pub(super) fn covers<G: Playable>(self, position: &G, limit: &Limit) -> bool {
        // GNU Go leaves dead stones on the board.
        let suits_gnu_go = |go: &Go| {
            go.size().rows() >= GNU_GO_LEAST_LINES && go.conditions.rules().removes_dead_stones()
        };
        limit.strength.is_none_or(|strength| strength >= self.least_strength)
            && !position.is_tsume()
            && (!self.is_gnu_go || position.as_go().is_some_and(suits_gnu_go))
    }

    pub fn describe(self) -> String {
        let play = format!("plays from {} up", self.least_strength.name());
        match self.is_gnu_go {
            true => format!("on {GNU_GO_LEAST_LINES} to 19 lines it analyses and {play}"),
            false => format!("analyses, reviews and {play}"),
        }
    }
}

fn find(command: &str) -> Result<Program, &'static str> {
    Some(Program::parse(command)?).filter(|program| program.path().is_some()).ok_or("not installed")
}

/// Its model and settings lie where KataGo itself looks, or where conda and Homebrew put them.
fn katago() -> Result<Program, &'static str> {
    let mut program = find("katago")?;
    let path = program.path().and_then(|path| path.canonicalize().ok()).unwrap_or_default();
    let (beside, prefix) =
        (path.parent().unwrap_or(&path), path.ancestors().nth(2).unwrap_or(&path));
    let folders = [
        home::expanded("~/.katago"),
        beside.to_owned(),
        prefix.join("var/katago"),
        prefix.join("share/katago"),
    ];
    let files = |names: &'static [&str]| {
        folders.iter().flat_map(move |folder| names.iter().map(|name| folder.join(name)))
    };
    let model = files(&["default_model.bin.gz"]).find(|path| path.is_file());
    let model = model.or_else(|| files(&["", "weights"]).find_map(|folder| largest_model(&folder)));
    let config = files(&["default_gtp.cfg", "gtp_example.cfg", "configs/gtp_example.cfg"])
        .find(|path| path.is_file());
    let text = |path: Option<PathBuf>, lack| {
        path.and_then(|path| Some(path.to_str()?.to_owned())).ok_or(lack)
    };
    let model = text(model, "it has no model: put one in ~/.katago")?;
    let config = text(config, "it has no settings: put default_gtp.cfg in ~/.katago")?;
    // The example settings would leave a folder of logs wherever kifu runs.
    let arguments = ["gtp", "-model", &model, "-config", &config, "-override-config", "logDir="];
    program.arguments = arguments.map(str::to_owned).into();
    Ok(program)
}

/// A model that imitates people cannot run alone.
fn largest_model(folder: &Path) -> Option<PathBuf> {
    let is_model = |name: &str| {
        [".bin.gz", ".txt.gz"].iter().any(|end| name.ends_with(end)) && !name.contains("human")
    };
    let files = fs::read_dir(folder).ok()?.flatten();
    let models = files
        .filter(|file| file.file_name().to_str().is_some_and(is_model))
        .map(|file| file.path());
    models.max_by_key(|path| path.metadata().map_or(0, |file| file.len()))
}
