//! `kifu list`

use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::harness::{CHESS, GO, KIFU, Sandbox};

fn library() -> Sandbox {
    Sandbox::new(&[
        ("chess/lessons.pgn", CHESS),
        ("go.sgf", GO),
        ("README", "Games from the club."),
    ])
}

#[test]
fn each_record_has_a_line() {
    let run = library().run("list");
    assert_eq!((run.code, &*run.stderr), (0, ""));
    insta::assert_snapshot!(run.stdout);
    assert_eq!(library().run("").stdout, run.stdout, "into a pipe, browsing lists");
}

#[test]
fn json_holds_the_header() {
    let expected = json!({
        "path": "go.sgf", "index": 1, "game": "go", "format": "sgf", "encoding": "utf-8",
        "players": {"black": "Teacher", "white": "学生"}, "ranks": {"black": "5d", "white": null},
        "title": null, "event": "Club night", "place": null, "date": "2019-05-28",
        "result": "B+R", "winner": "black", "ratings": {"black": null, "white": null},
        "round": null, "opening": null,
    });
    assert_eq!(library().run("list go.sgf --json").json(), [expected]);
}

#[test]
fn words_match_players_events_years_and_file_names() {
    let library = library();
    for (query, count) in [
        ("EQUIPE", 2),
        ("club", 1),
        ("学生", 1),
        ("1858", 1),
        ("2019-05", 1),
        ("lessons.pgn", 2),
        ("zzz", 0),
    ] {
        let run = library.run(&format!("list --count -q {query}"));
        assert_eq!((run.stdout, &*run.stderr, run.code), (format!("{count}\n"), "", 0), "{query}");
    }
    library.command(&["list", "--count", "-q", "equipe novice"]).assert().stdout("1\n");
}

#[test]
fn a_word_that_nothing_contains_is_matched_fuzzily_with_a_notice() {
    let run = library().run("list --json -q tchr");
    assert_eq!(run.column("/path"), ["go.sgf"]);
    assert!(run.stderr.contains("fuzzily"), "{}", run.stderr);
}

#[test]
fn records_are_sorted_and_limited() {
    assert_eq!(
        library().run("list --json --sort -date --limit 2").column("/date"),
        ["2019-05-28", "2001-02-03"]
    );
    assert_eq!(library().run("list --sort age").code, 2);
}

#[test]
fn only_a_named_input_that_cannot_be_read_fails() {
    let library = library();
    library.write("empty.sgf", "");
    library.write("base.si4", "Scid.si\0");
    let run = library.run("list --count");
    assert_eq!((&*run.stdout, run.code), ("3\n", 0));
    assert_eq!(
        run.stderr,
        "base.si4: base.sg4 is missing, so no game can be read\nempty.sgf: the file is empty\n"
    );
    for name in ["empty.sgf", "README", "missing"] {
        let run = library.run(&format!("list --count {name} go.sgf"));
        assert_eq!((&*run.stdout, run.code), ("1\n", 1), "{name}");
        assert!(run.stderr.starts_with(&format!("{name}: ")), "{}", run.stderr);
    }
}

#[test]
fn a_file_of_many_blocks_keeps_its_order() {
    let games =
        (0..30_000).map(|n| format!("[White \"{n}\"]\n[Black \"x\"]\n\n1. e4 e5 2. Nf3 *\n\n"));
    let library = Sandbox::new(&[("big.pgn", &String::from_iter(games))]);
    let expected: Vec<_> = (0..30_000).map(|n| n.to_string()).collect();
    assert_eq!(library.run("list --json").column("/players/white"), expected);
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let library = Sandbox::new(&[("many.sgf", &GO.repeat(5000))]);
    let mut command = Command::new(KIFU);
    command.arg("list").arg(library.path("")).envs(library.environment());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_counts_nothing_twice() {
    let library = library();
    std::os::unix::fs::symlink("..", library.path("chess/up")).unwrap();
    let run = library.run("list --count");
    assert_eq!((&*run.stdout, &*run.stderr, run.code), ("3\n", "", 0));
}

#[test]
fn a_mistyped_command_is_not_just_a_missing_file() {
    let sandbox = Sandbox::new(&[("shows", GO)]);
    let run = sandbox.run("lsit .");
    assert_eq!(
        (run.code, &*run.stderr),
        (1, "lsit: no such file, folder or command; did you mean `kifu list`?\n")
    );
    assert_eq!(sandbox.run("shows").stdout.lines().count(), 1);
}
