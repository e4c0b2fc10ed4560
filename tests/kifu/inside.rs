//! Searches inside the games, and the openings that their moves give.

use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{ROOT, Run, Sandbox};

const GAMES: &str = r#"[White "Ames"]
[Black "Bell"]
[Round "3.1"]
[WhiteElo "2100"]
[BlackElo "1900"]
[Annotator "J. Smith"]
[Result "1-0"]

1. e4 c5 (1... e6 2. d4 d5) 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 1-0

[White "Cole"]
[Black "Dunn"]
[Round "13"]
[WhiteElo "2300"]
[Result "1/2-1/2"]

1. e4 e6 2. d4 d5 3. exd5 1/2-1/2

[White "Egan"]
[Black "Ford"]
[FEN "4k3/r7/8/8/8/8/p7/R3K2R w - - 0 1"]

1. Rxa2 Rxa2 *
"#;

fn numbers(sandbox: &Sandbox, arguments: &[&str]) -> Vec<Value> {
    Run::of(sandbox.command(&["list", "--json"]).args(arguments)).column("/index")
}

#[test]
fn each_search_finds_its_games() {
    let sandbox = Sandbox::new(&[("a.pgn", GAMES)]);
    let knight = "????????/????????/????????/????????/???N????/????????/????????/????????";
    for (arguments, games) in [
        (&["--after", "1.d4 e6 2.e4"][..], json!([2])),
        (&["--after", "d2d4 e7e6 e2e4", "--variations"], json!([1, 2])),
        (&["--pattern", knight], json!([1])),
        (&["-q", "material:KR/KRR"], json!([3])),
        (&["-q", "material:KRP/KR"], json!([])),
        (&["-q", "round:3"], json!([1])),
        (&["-q", "tag:annotator=smith"], json!([1])),
        (&["-q", "opening:najdorf|french"], json!([1, 2])),
    ] {
        assert_eq!(json!(numbers(&sandbox, arguments)), games, "{arguments:?}");
    }
    let wrong = Run::of(&mut sandbox.command(&["list", "--after", "e4 e4"]));
    assert!(wrong.code == 2 && wrong.stderr.starts_with("kifu: --after: "), "{}", wrong.stderr);
}

#[test]
fn a_list_has_the_opening_once_the_moves_are_indexed() {
    let sandbox = Sandbox::new(&[("a.pgn", GAMES)]);
    let before = sandbox.run("list --json").json();
    assert_eq!(before[1]["ratings"], json!({"white": 2300, "black": null}));
    assert_eq!((&before[0]["round"], &before[0]["opening"]), (&json!("3.1"), &Value::Null));
    sandbox.run("index --moves");
    let najdorf = json!({"code": "B90", "name": "Sicilian Defense: Najdorf Variation"});
    let after = sandbox.run("list --json").column("/opening");
    assert_eq!((&after[0], &after[2]), (&najdorf, &Value::Null));
}

#[test]
fn the_explorer_gives_names_scores_and_ratings_and_can_follow_variations() {
    let sandbox = Sandbox::new(&[("a.pgn", GAMES)]);
    let first = sandbox.run("explore --json").json().remove(0);
    assert_eq!((&first["score"], &first["rating"]), (&json!(0.75), &json!(2200)));
    let replies = sandbox.run("explore --json --after e4 --variations");
    assert_eq!(replies.column("/opening/name"), ["French Defense", "Sicilian Defense"]);
    assert_eq!(replies.column("/games"), [2, 1]);
    assert_eq!(replies.column("/score"), [0.25, 0.0]);
}

#[test]
#[ignore = "needs python-chess and ../shared/corpus"]
fn searches_in_real_games_find_what_python_chess_does() {
    let sandbox = Sandbox::new(&[]);
    let bulk = format!("{ROOT}/../shared/corpus/bulk/chess.pgn.gz");
    let convert =
        |arguments: &[&str]| Run::of(sandbox.command(&["convert"]).args(arguments)).stdout;
    let plain = convert(&[&bulk, "--sort", "date", "--limit", "600"]);
    let corpus = format!("{ROOT}/../shared/corpus/chess");
    let annotated = convert(&[&corpus, "-q", "has:variations format:pgn", "--limit", "100"]);
    sandbox.write("games.pgn", plain + "\n" + &annotated);
    let mut python = Command::new("python3");
    python.arg(format!("{ROOT}/tests/peers/python_chess.py")).arg(sandbox.path("games.pgn"));
    let output = python.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut counts = Vec::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let (arguments, games): (Vec<&str>, Vec<Value>) = serde_json::from_str(line).unwrap();
        assert_eq!(numbers(&sandbox, &arguments), games, "{arguments:?}");
        counts.push(games.len());
    }
    // Every search finds something, and some find more in the variations.
    assert!(!counts.contains(&0) && counts.chunks(2).any(|it| it[0] < it[1]), "{counts:?}");
}
