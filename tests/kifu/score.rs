//! `kifu score`

use serde_json::json;

use crate::harness::{CHESS, Sandbox};

/// Black has 35 points of area, with a dead stone at B4, and White has 14.
const BOARD: &str = "SZ[7]AB[ea:eg][bb][cf]AW[fa:fg][bd]";

fn result(properties: &str, options: &str) -> String {
    let run = Sandbox::new(&[("a.sgf", &format!("(;{BOARD}{properties})"))])
        .run(&format!("score a.sgf --json {options}"));
    let line = &run.json()[0];
    format!("{} {}", line["rules"].as_str().unwrap(), line["result"].as_str().unwrap())
}

#[test]
fn it_counts_the_board_whatever_the_record_says() {
    let sandbox = Sandbox::new(&[("a.sgf", &format!("(;{BOARD}KM[6.5]RE[W+R])"))]);
    let expected = json!({"path": "a.sgf", "index": 1, "rules": "japanese", "komi": 6.5, "result": "B+13.5",
        "winner": "black", "margin": 13.5, "dead": ["B4"], "unsettled": 0});
    assert_eq!(sandbox.run("score a.sgf --json").json(), [expected]);
    let text = sandbox.run("score a.sgf").stdout;
    assert!(
        text.starts_with("a.sgf#1  B+13.5  Japanese rules assumed\n")
            && text.ends_with("Dead: B4\n"),
        "{text}"
    );
}

#[test]
fn the_rules_come_from_the_option_the_record_or_the_komi() {
    assert_eq!(result("KM[7.5]", ""), "chinese B+13.5");
    assert_eq!(result("KM[375]", ""), "chinese B+13.5");
    assert_eq!(result("KM[7.5]RU[Japanese]", ""), "japanese B+12.5");
    assert_eq!(result("KM[7.5]RU[Japanese]HA[2]", "--rules AGA"), "aga B+12.5");
    assert_eq!(result("RU[Tromp/Taylor]", ""), "tromp-taylor W+6");
}

#[test]
fn the_territory_that_a_record_marks_is_taken() {
    assert_eq!(result(";B[];W[]TB[aa:da]TW[ga:gb]", ""), "japanese B+2");
}

#[test]
fn what_cannot_be_counted_says_so() {
    let sandbox = Sandbox::new(&[("a.pgn", CHESS), ("a.sgf", "(;SZ[9];B[cc];W[gg])")]);
    let run = sandbox.run("score a.pgn --index 1");
    assert_eq!((run.code, &*run.stderr), (1, "a.pgn: record 1 is chess, and only Go is counted\n"));
    assert!(
        sandbox
            .run("score a.sgf")
            .stderr
            .ends_with("unsettled points, so the count is not final\n")
    );
    let run = sandbox.run("score a.sgf --rules tibetan");
    assert!(run.code == 2 && run.stderr.contains("new-zealand"));
}
