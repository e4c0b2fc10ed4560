//! The sample records read cleanly, and show what their README says they do.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use assert_cmd::Command;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::harness::{ROOT, Run, Sandbox};

const README: &str = include_str!("../../samples/README.md");
const GAMES: [&str; 4] = ["go", "xiangqi", "shogi", "chess"];

/// What `kifu show --json samples` prints.
static RECORDS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let home = tempfile::tempdir().unwrap();
    let run = Command::new(env!("CARGO_BIN_EXE_kifu"))
        .current_dir(ROOT)
        .env("HOME", home.path())
        .env("XDG_CACHE_HOME", home.path())
        .args(["show", "--json", "samples"])
        .assert()
        .success()
        .stderr("");
    let lines = serde_json::Deserializer::from_slice(&run.get_output().stdout);
    lines.into_iter().map(Result::unwrap).collect()
});

fn text<'a>(record: &'a Value, key: &str) -> &'a str {
    record[key].as_str().unwrap()
}

/// A sample's name as the README has it: `go/problem-bulky-five.sgf`.
fn name(path: &Path) -> String {
    let folder = path.parent().unwrap().file_name().unwrap();
    format!("{}/{}", folder.display(), path.file_name().unwrap().display())
}

fn name_of(record: &Value) -> String {
    name(Path::new(text(record, "path")))
}

fn files() -> BTreeSet<String> {
    let entries = WalkDir::new(Path::new(ROOT).join("samples")).min_depth(2);
    entries.into_iter().map(|entry| name(entry.unwrap().path())).collect()
}

#[track_caller]
fn assert_facts(file: &str, facts: Value) {
    let record = RECORDS.iter().find(|record| name_of(record) == file).unwrap();
    for (key, value) in facts.as_object().unwrap() {
        assert_eq!(&record[key], value, "{key} of {file}");
    }
}

#[test]
fn every_file_is_read_as_its_game_without_a_warning() {
    assert_eq!(BTreeSet::from_iter(RECORDS.iter().map(name_of)), files());
    for record in RECORDS.iter() {
        let name = name_of(record);
        assert_eq!(record["warnings"], json!([]), "{name}");
        assert!(name.starts_with(text(record, "game")), "{name}");
    }
}

#[test]
fn the_demo_holds_every_sample_wherever_it_runs() {
    let sandbox = Sandbox::new(&[]);
    let listed = Run::of(sandbox.command(&["list", "samples"]).current_dir(ROOT));
    assert_eq!(listed.stdout.lines().count(), RECORDS.len());
    assert_eq!(sandbox.run("--demo").stdout, listed.stdout);
    assert_eq!(sandbox.run("--demo -q moves:..25").stdout.lines().count(), {
        RECORDS.iter().filter(|record| record["plies"].as_u64() <= Some(25)).count()
    });
}

#[cfg(unix)]
#[test]
fn the_demo_is_browsed() {
    let sandbox = Sandbox::new(&[]);
    let mut kifu = crate::pty::Session::start(&sandbox, &["--demo", "-q", "opera"]);
    kifu.wait_for("Morphy").press("\r").wait_for("0/17");
}

#[test]
fn the_readme_lists_every_file() {
    let rows = README.lines().filter_map(|line| line.strip_prefix("| `")?.split_once('`'));
    assert_eq!(BTreeSet::from_iter(rows.map(|(file, _)| file.to_owned())), files());
}

#[test]
fn the_samples_cover_the_common_formats_and_encodings() {
    let kind = |record| ["game", "format", "encoding"].map(|key| text(record, key));
    let found = BTreeSet::from_iter(RECORDS.iter().map(kind));
    for wanted in [
        ["go", "sgf", "utf-8"],
        ["go", "sgf", "shift_jis"],
        ["go", "sgf", "euc-kr"],
        ["go", "sina", "gbk"],
        ["go", "hgf", "gbk"],
        ["xiangqi", "pgn", "utf-8"],
        ["xiangqi", "pgn", "gbk"],
        ["xiangqi", "pgn", "big5"],
        ["xiangqi", "che", "utf-8"],
        ["shogi", "kif", "shift_jis"],
        ["shogi", "ki2", "shift_jis"],
        ["shogi", "csa", "shift_jis"],
        ["chess", "pgn", "utf-8"],
        ["chess", "pgn", "windows-1252"],
    ] {
        assert!(found.contains(&wanted), "{wanted:?}");
    }
}

#[test]
fn each_game_has_a_problem_and_two_games_with_variations() {
    for game in GAMES {
        let of_game = RECORDS.iter().filter(|record| record["game"] == game);
        let (problems, games): (Vec<_>, Vec<_>) =
            of_game.partition(|record| name_of(record).contains("problem"));
        let branching = games.iter().filter(|record| record["variations"] != json!([]));
        assert!(!problems.is_empty() && branching.count() >= 2, "{game}");
    }
}

#[test]
fn go_games_end_as_they_did() {
    assert_facts("go/1846-ear-reddening-game.sgf", json!({"plies": 325, "result": "B+2"}));
    assert_facts(
        "go/1939-kamakura-game-1.sgf",
        json!({"players": {"black": "木谷实", "white": "吴清源"}, "plies": 276, "winner": "white"}),
    );
    assert_facts(
        "go/2016-alphago-lee-sedol-2.sgf",
        json!({"players": {"black": "알파고", "white": "이세돌"}, "plies": 211, "winner": "black"}),
    );
}

#[test]
fn xiangqi_games_end_as_they_did_in_every_notation() {
    for (file, position) in [
        (
            "1632-thirteen-move-horse-sacrifice.pgn",
            "r1bak1bn1/9/n3CR3/p1p1C1p1p/9/9/P1P1P1PrP/6N2/9/1cBAKAB2",
        ),
        ("1995-xu-yinchuan-hu-ronghua.pgn", "4k4/4a4/2N1ba3/p8/2b2n3/2C1r4/PR4p1P/4B4/4A4/4KAB2"),
        ("1987-lu-qin-hu-ronghua.pgn", "2b1kab2/4a4/2n3c2/p1NPp3p/9/4cp3/4r3P/9/2R1A2R1/4KA3"),
        ("1981-hu-ronghua-liu-dahua.che", "3akabC1/9/9/p2P5/5rN1N/9/P8/3A2p2/4A2c1/3K2B2"),
    ] {
        assert_facts(&format!("xiangqi/{file}"), json!({"position": position}));
    }
}

#[test]
fn fujii_wins_his_debut() {
    let position = "l5kn1/5l2p/7p1/b1pbPpp1l/pKNp3N1/2P3PP1/P2g1P3/2R6/LN1S5 RG2S2P2gs3p";
    let players = json!({"black": "加藤一二三", "white": "藤井聡太"});
    assert_facts(
        "shogi/2016-kato-fujii-debut.kif",
        json!({"players": players, "plies": 110, "winner": "white", "position": position}),
    );
}

#[test]
fn morphy_mates_at_the_opera() {
    let position = "1n1Rkb1r/p4ppp/4q3/4p1B1/4P3/8/PPP2PPP/2K5";
    assert_facts(
        "chess/1858-opera-game.pgn",
        json!({"plies": 33, "winner": "white", "position": position}),
    );
}

#[test]
fn one_file_holds_the_whole_deep_blue_match() {
    let games = RECORDS.iter().filter(|record| name_of(record).contains("deep-blue"));
    let winners = Vec::from_iter(games.map(|record| text(record, "winner")));
    assert_eq!(winners, ["white", "white", "draw", "draw", "draw", "white"]);
}
