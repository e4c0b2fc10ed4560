//! The manual's examples run, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::{CHESS, ROOT, Sandbox};
use crate::pty::Session;

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|file| file.unwrap().path());
    let others = ["README.md", "samples/README.md"].map(|name| Path::new(ROOT).join(name));
    let paths = docs.chain(others).filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// What follows `kifu` in the shell examples.
fn examples() -> Vec<String> {
    let mut examples = Vec::new();
    for (_, page) in pages() {
        let page = page.replace("\\\n", "").replace("cargo run --release --", "kifu");
        let blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        let lines = blocks.flat_map(str::lines).filter_map(|line| line.strip_prefix("kifu "));
        examples.extend(lines.map(str::to_owned));
    }
    examples
}

/// Runs it in a terminal, among the files that the examples name, and quits any screen it opens.
fn assert_runs(example: &str) {
    let sandbox = Sandbox::new(&[
        ("games/a.pgn", CHESS),
        ("../HOME/games/a.pgn", CHESS),
        ("games/b.pgn", "[Black \"Ames, Ida\"]\n[Date \"2016.01.01\"]\n\n1. e4 c5 *\n"),
        ("reviewed/a.pgn", CHESS),
        ("repertoire.pgn", "[Orientation \"black\"]\n\n1. e4 (1. d4 d5) c6 *\n"),
        ("lichess_db_puzzle.csv", PUZZLE),
    ]);
    sandbox.copy("samples", "samples");
    sandbox.copy("tests/contract/club-1", "../XDG_DATA_HOME/kifu/club");
    // A test listens on this machine alone, and the shell outlives the Ctrl-C that stops a server.
    let example = &example.replace("0.0.0.0:2222", "127.0.0.1:0");
    let mut kifu =
        Session::shell(&sandbox, &format!("trap : INT\n\"$0\" {example}\necho \"exit $?\""));
    let is_open = |kifu: &Session| kifu.frames() > 0 || kifu.count("Invitation: ") > 0;
    let has_ended = |kifu: &Session| kifu.screen().contents().contains("exit ");
    kifu.wait_until(example, |kifu| is_open(kifu) || has_ended(kifu));
    if !has_ended(&kifu) {
        kifu.press("\x03").wait_until(example, has_ended);
    }
    let screen = kifu.screen().contents();
    assert!(screen.ends_with("exit 0"), "kifu {example}\n{screen}");
}

const PUZZLE: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl\n\
    a,6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1,g8h8 a1a8,600,80,90,10,mateIn1,\n";

fn needs_an_engine(example: &str) -> bool {
    example.contains("--engine fairy")
}

#[test]
fn the_examples_run() {
    let examples = examples();
    assert!(examples.len() > 20);
    examples.iter().filter(|it| !needs_an_engine(it)).for_each(|it| assert_runs(it));
}

#[test]
#[ignore = "needs Fairy-Stockfish"]
fn the_examples_with_engines_run() {
    examples().iter().filter(|it| needs_an_engine(it)).for_each(|it| assert_runs(it));
}

/// The name by which a link reaches a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            let is_found = target.exists()
                && (heading.is_empty() || fs::read_to_string(target).is_ok_and(has_heading));
            assert!(is_found, "{link} in {}", path.display());
        }
    }
}
