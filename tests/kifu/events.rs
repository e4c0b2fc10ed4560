//! `kifu table`

use serde_json::json;

use crate::harness::{Run, Sandbox};

const LEAGUE: &str = "\
(;EV[联赛]RO[第二轮]PB[李四]PW[张三]RE[W+R];B[aa])
(;EV[联赛]RO[第一轮]PB[张三]PW[Kim]RE[B+R];B[bb])
(;EV[联赛]RO[第一轮]PB[Sato]PW[李四]RE[0];B[cc])
(;EV[联赛]PB[Kim]PW[Sato];B[dd])
(;PB[Kim]PW[Sato]RE[B+R];B[ee])";
const CUP: &str = "\
(;EV[Cup]DT[2020-01-01]PB[Ann]PW[Bob]RE[B+R];B[aa])
(;EV[Cup]DT[2020-01-02]PB[Bob]PW[Cyd]RE[0];B[bb])
(;EV[Cup]DT[2020-01-03]PB[Cyd]PW[Ann]RE[W+R];B[cc])
(;EV[Cup]DT[2020-01-04]PB[Bob]PW[Ann]RE[B+R];B[dd])";

#[test]
fn each_player_is_a_line_with_their_results_in_round_order() {
    let lines = Sandbox::new(&[("a.sgf", LEAGUE)]).run("table --json").json();
    let results = json!([
        {"round": "第一轮", "opponent": "张三", "side": "white", "points": 0.0},
        {"round": null, "opponent": "Sato", "side": "black", "points": null},
    ]);
    let last = json!({"event": "联赛", "rank": 4, "name": "Kim", "games": 1, "points": 0.0,
        "tiebreak": 2.0, "results": results});
    assert_eq!(lines[3..], [last]);
}

#[test]
fn the_text_is_a_crosstable_or_standings() {
    let sandbox = Sandbox::new(&[("a.sgf", CUP), ("b.sgf", LEAGUE)]);
    insta::assert_snapshot!(sandbox.run("table").stdout);
    assert!(sandbox.run("table a.sgf --ascii").stdout.is_ascii());
    let nothing = sandbox.run("table -q event:none");
    assert_eq!((nothing.code, nothing.stdout.lines().count()), (0, 1));
}

#[test]
fn copies_count_once_even_from_standard_input() {
    let more = "(;EV[Cup]DT[2020-01-01]PB[Ann]PW[Bob]RE[B+R];B[aa]C[A copy.])
                (;EV[Cup]DT[2020-01-01]PB[Ann]PW[Bob]RE[B+R];B[pd])";
    let sandbox = Sandbox::new(&[("a.sgf", &format!("{CUP}{more}")), ("b.sgf", CUP)]);
    assert_eq!(sandbox.run("table --json").column("/points"), [3.0, 1.5, 0.5]);
    let mut piped = sandbox.command(&["table", "-", "--json"]);
    piped.pipe_stdin(sandbox.path("a.sgf")).unwrap();
    assert_eq!(Run::of(&mut piped).column("/points"), [3.0, 1.5, 0.5]);
}

#[test]
fn a_folder_named_table_needs_its_path() {
    let sandbox = Sandbox::new(&[("table/a.sgf", CUP)]);
    assert!(sandbox.run("table").stdout.contains("Sonneborn-Berger"));
    assert_eq!(sandbox.run("./table").stdout, sandbox.run("list ./table").stdout);
}
