//! `kifu doctor`

use std::env;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::{Config, Failure, Output, test_card};
use crate::board::Depth;
use crate::engine::{Engine, EngineError, Known, Limit, Playable, Program, Programs, known};
use crate::game::{GameKind, History, with_game};
use crate::home::{self, Home, Mistakes};
use crate::library::aliases_problem;
use crate::text::count;
use crate::ui::Settings;

type Rows = Vec<(&'static str, String)>;

/// The mistakes come last, where the test card cannot scroll them away.
pub fn run(config: &Config, mut mistakes: Mistakes, output: &mut Output) -> Result<(), Failure> {
    mistakes.0.extend(aliases_problem().map(str::to_owned));
    output.line(concat!("kifu ", env!("CARGO_PKG_VERSION")))?;
    let sections = [
        ("Paths", paths()),
        ("Terminal", terminal(output.is_terminal())),
        ("Engines", GameKind::ALL.into_iter().flat_map(|game| engines(config, game)).collect()),
        ("Settings", settings(config, &mistakes)),
    ];
    for (heading, rows) in sections {
        output.line("")?;
        output.line(heading)?;
        for (label, value) in rows {
            output.line(&format!("  {label:16}{value}"))?;
        }
    }
    output.write(test_card::text(&config.settings.look).as_bytes())?;
    Ok(mistakes.into_result()?)
}

fn paths() -> Rows {
    let home = Home::of_user();
    let setting = |name| Some(home::settings_folder()?.join(name));
    let described = |path: Option<PathBuf>| match path {
        Some(path) if path.exists() => path.display().to_string(),
        Some(path) => format!("{} (not there yet)", path.display()),
        None => "none: there is no home folder".to_owned(),
    };
    vec![
        ("settings", described(setting(home::CONFIG))),
        ("themes", described(setting(home::THEMES))),
        ("aliases", described(setting(home::ALIASES))),
        ("cache", described(home::cache_folder())),
        ("history", described(home.searches.path.clone())),
        ("shelf", described(home.shelf().ok().map(|shelf| shelf.folder))),
        ("stars", described(home.stars().file.path)),
        ("progress", described(home.progress().file.path)),
        ("places", described(home.places.file.path.clone())),
    ]
}

fn terminal(is_terminal: bool) -> Rows {
    let size = match crossterm::terminal::size() {
        Ok((columns, rows)) if is_terminal => format!("{columns} x {rows}"),
        _ => "none: the output is not a terminal, so it has no colour".to_owned(),
    };
    let colours = match Depth::detect() {
        Depth::None => "none, so the boards are plain",
        Depth::Ansi => "16, so the boards are plain",
        Depth::Indexed => "256 (set COLORTERM=truecolor if the terminal has more)",
        Depth::Rgb => "true colour",
    };
    let mut rows = vec![("size", size), ("colours", colours.to_owned())];
    for name in ["TERM", "COLORTERM", "TERM_PROGRAM", "NO_COLOR"] {
        rows.push((name, env::var(name).unwrap_or_else(|_| "not set".to_owned())));
    }
    if env::var_os("TMUX").is_some() {
        rows.push(("tmux", "copying needs `set -g set-clipboard on`".to_owned()));
    }
    rows
}

/// The engines in use, in the order in which they are asked, and then why others are not.
fn engines(config: &Config, game: GameKind) -> Rows {
    let lines = match config.settings.engines.programs.of(game) {
        Some(program) if program.is_built_in() => vec!["built in, as the settings say".to_owned()],
        Some(program) => vec![match program.path() {
            Some(path) => format!("{}, as the settings say", path.display()),
            None => format!("{} (not found)", program.name()),
        }],
        None => {
            let (mut used, mut unused) = (Vec::new(), Vec::new());
            for Known { name, program, scope } in known(game) {
                match program
                    .map(|program| (program.path(), with_game!(game, G => try_out::<G>(program))))
                {
                    Ok((path, Ok(name))) => used.push(format!(
                        "{name} ({}): {}",
                        path.unwrap_or_default().display(),
                        scope.describe()
                    )),
                    Ok((_, Err(error))) => unused.push(format!("{name} is not ready: {error}")),
                    Err(why) => unused.push(format!("{name}: {why}")),
                }
            }
            used.push(
                if used.is_empty() { "built in" } else { "built in: whatever is left" }.to_owned(),
            );
            [used, unused].concat()
        }
    };
    std::iter::once(game.id()).chain(std::iter::repeat("")).zip(lines).collect()
}

/// Only an answer shows that an engine is ready. Returns what it calls itself.
fn try_out<G: Playable>(program: Program) -> Result<String, EngineError> {
    let mut programs = Programs::default();
    programs.set(G::KIND, program);
    let (history, stop) = (History::<G>::default(), AtomicBool::new(false));
    Ok(Engine::new(&programs).think(&history, &Limit::millis(1), &stop, |_| {})?.engine)
}

fn settings(config: &Config, mistakes: &Mistakes) -> Rows {
    let Settings { look, themes, mouse, .. } = &config.settings;
    let names = Vec::from_iter(themes.by_name().map(|(name, _)| name));
    let folders = Vec::from_iter(config.folders.iter().map(|folder| folder.display().to_string()));
    let verdict = match mistakes.0.len() {
        0 => "none".to_owned(),
        found => format!("{}, listed at the end", count(found, "mistake")),
    };
    vec![
        ("mistakes", verdict),
        ("theme", look.theme.name().to_owned()),
        ("themes", names.join(" ")),
        ("folders", if folders.is_empty() { "this folder".to_owned() } else { folders.join(", ") }),
        ("letters", look.letters.to_string()),
        ("ascii", look.ascii.to_string()),
        ("wide_ambiguous", look.wide_ambiguous.to_string()),
        ("mouse", mouse.to_string()),
    ]
}
