//! Measures kifu's count and its engine for Go, each beside GNU Go.
//!
//! ```text
//! cargo bench --bench go -- count FOLDER...
//! cargo bench --bench go -- match LINES GAMES
//! cargo bench --bench go -- playouts
//! ```

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const KOMI: f64 = 7.5;
const LEAST_MOVES: usize = 220;

/// Runs a command on one record, with no settings of the user's.
fn kifu(arguments: &str, sgf: &str) -> Result<Value> {
    let home = tempfile::tempdir()?;
    std::fs::write(home.path().join("a.sgf"), sgf)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_kifu"));
    command.envs(["HOME", "XDG_CONFIG_HOME"].map(|name| (name, home.path())));
    command.current_dir(home.path()).args(arguments.split(' ')).args(["a.sgf", "--json"]);
    Ok(serde_json::from_slice(&command.output()?.stdout)?)
}

struct GnuGo(Child, BufReader<ChildStdout>);

impl GnuGo {
    fn start(options: &str) -> Result<Self> {
        let debian = Path::new("/usr/games/gnugo");
        let mut command = Command::new(if debian.exists() { debian } else { Path::new("gnugo") });
        command.args(["--mode", "gtp", "--level", "10"]).args(options.split_whitespace());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().ok_or("no pipe")?);
        Ok(Self(child, answers))
    }

    fn ask(&mut self, command: &str) -> Result<String> {
        writeln!(self.0.stdin.as_ref().ok_or("no pipe")?, "{command}")?;
        let mut answer = String::new();
        while !answer.ends_with("\n\n") && self.1.read_line(&mut answer)? > 0 {}
        Ok(answer.strip_prefix('=').ok_or(format!("{command}: {answer}"))?.trim().to_owned())
    }
}

impl Drop for GnuGo {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Black's lead in `B+3.5` or `W+1`.
fn lead(result: &str) -> Option<f64> {
    let (side, margin) = result.split_once('+').unwrap_or(("B", result));
    Some(margin.parse::<f64>().ok()? * if side == "W" { -1.0 } else { 1.0 })
}

/// Counts each long game that has a counted result, with that result taken out.
fn count(folders: &[&str]) -> Result<()> {
    let mut tallies = [("kifu", [0; 3], Vec::new()), ("GNU Go", [0; 3], Vec::new())];
    let files = folders.iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name());
    for file in files.flatten().filter(|file| file.file_type().is_file()) {
        let sgf = String::from_utf8_lossy(&std::fs::read(file.path())?).into_owned();
        let Some((head, rest)) = sgf.split_once("RE[") else { continue };
        let Some((result, tail)) = rest.split_once(']') else { continue };
        let moves = sgf.matches(";B[").count() + sgf.matches(";W[").count();
        let Some(stated) = lead(result).filter(|_| moves >= LEAST_MOVES) else { continue };
        let (sgf, copy) = (format!("{head}{tail}"), tempfile::NamedTempFile::new()?);
        std::fs::write(&copy, &sgf)?;
        for (name, tally, seconds) in &mut tallies {
            let began = Instant::now();
            let counted = if *name == "kifu" {
                kifu("score", &sgf)?["result"].as_str().unwrap_or_default().to_owned()
            } else {
                let mut peer = GnuGo::start("")?;
                peer.ask(&format!("loadsgf {}", copy.path().display()))?;
                peer.ask("final_score")?
            };
            seconds.push(began.elapsed().as_secs_f64());
            let error = (lead(&counted).ok_or("no result")? - stated).abs();
            for (tally, is_met) in tally.iter_mut().zip([true, error == 0.0, error <= 1.0]) {
                *tally += u32::from(is_met);
            }
            if error > 1.0 {
                println!("{}: {name} has {counted}, not {result}", file.path().display());
            }
        }
    }
    for (name, [games, exact, near], mut seconds) in tallies {
        seconds.sort_by(f64::total_cmp);
        let (median, most) = (seconds.get(seconds.len() / 2), seconds.last());
        let (median, most) = median.zip(most).ok_or("no game has a counted result")?;
        println!(
            "{name}: of {games}, {exact} exact and {near} within a point; {median:.2} s a game, at most {most:.2}"
        );
    }
    Ok(())
}

/// Returns GNU Go's verdict on a game in which kifu has a second a move.
fn game(lines: u8, own: &str, seed: u32) -> Result<String> {
    let mut peer = GnuGo::start(&format!(
        "--chinese-rules --positional-superko --boardsize {lines} --komi {KOMI} --seed {seed}"
    ))?;
    let (mut sgf, mut passes) = (format!("(;SZ[{lines}]RU[Chinese]KM[{KOMI}]"), 0);
    for (side, other) in [("B", "W"), ("W", "B")].into_iter().cycle() {
        let label = if side == own {
            let found = kifu("analyze --engine builtin --time 1000", &format!("{sgf})"))?;
            let label = found["text"].as_str().ok_or("no move")?;
            peer.ask(&format!("play {side} {label}"))?;
            label.to_uppercase()
        } else {
            peer.ask(&format!("genmove {side}"))?.to_uppercase()
        };
        if label == "RESIGN" {
            return Ok(format!("{other}+R"));
        }
        passes = if label == "PASS" { passes + 1 } else { 0 };
        // kifu reads a point by its label too.
        sgf += &format!(";{side}[{}]", if passes > 0 { "" } else { &label });
        if passes == 2 {
            break;
        }
    }
    peer.ask("final_score")
}

fn play_match(lines: u8, games: u32) -> Result<()> {
    let mut won = 0;
    for (number, own) in (1..=games).zip(["B", "W"].into_iter().cycle()) {
        let result = game(lines, own, number)?;
        won += u32::from(result.starts_with(own));
        println!("{result} with kifu as {own}: it has won {won} of {number}");
    }
    Ok(())
}

/// After four moves, when GNU Go has left its book. GNU Go has a Monte Carlo search for 9x9 only.
fn playouts() -> Result<()> {
    for lines in [9, 19] {
        let found = kifu(
            "analyze --engine builtin --time 3000",
            &format!("(;SZ[{lines}]KM[{KOMI}];B[E5];W[C3];B[G3];W[C7])"),
        )?;
        println!(
            "kifu, {lines}x{lines}: {} a second",
            found["playouts"].as_u64().ok_or("no playouts")? / 3
        );
    }
    let mut peer =
        GnuGo::start("--boardsize 9 --monte-carlo --mc-games-per-level 10000 --nofusekidb")?;
    for mv in ["B E5", "W C3", "B G3", "W C7"] {
        peer.ask(&format!("play {mv}"))?;
    }
    let began = Instant::now();
    peer.ask("genmove B")?;
    println!("GNU Go, 9x9: {:.0} a second", 100_000.0 / began.elapsed().as_secs_f64());
    Ok(())
}

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with("--")));
    match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["count", folders @ ..] => count(folders),
        ["match", lines, games] => play_match(lines.parse()?, games.parse()?),
        ["playouts"] => playouts(),
        _ => {
            println!(
                "usage: cargo bench --bench go -- count FOLDER... | match LINES GAMES | playouts"
            );
            Ok(())
        }
    }
}
