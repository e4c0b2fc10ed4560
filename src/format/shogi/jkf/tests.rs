//! JKF in any order of keys, whole and damaged.

use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::shogi::Shogi;
use crate::game::{Game, Outcome, Side};
use crate::record::{Field, NodeId, Record};

const PAWN: &str = r#""move":{"from":{"x":7,"y":7},"to":{"x":7,"y":6},"piece":"FU","color":0}"#;

fn with_moves(entries: &str) -> String {
    format!(r#"{{"header":{{"先手":"山川 \"}}"}},"moves":[{{}},{entries}]}}"#)
}

fn read(entries: &str) -> Record<Shogi> {
    read_one(with_moves(entries))
}

#[test]
fn reads_a_game_whatever_the_order_of_its_keys() {
    let record = read(&format!(
        r#"{{"forks":[[{{"move":{{"to":{{"x":5,"y":8}},"piece":"KI","relative":"R"}}}}]],
        "comments":["a","*評価値=3"],"time":{{"now":{{"m":1,"s":2}}}},"mark":7,{PAWN}}},
        {{"special":"-ILLEGAL_ACTION"}}"#
    ));
    assert_eq!(outline(&record), "7g7f {a} (4i5h) <反則負け>");
    assert_eq!(record.header.get(Field::Player(Side::First)), Some("山川 \"}"));
    assert_eq!(record.header.winner, Some(Outcome::Win(Side::First)));
    let first = record.tree.next(NodeId::ROOT).unwrap();
    let extra = ["seconds", "engine", "mark"].map(|name| &record.tree.extra(first, name)[0]);
    assert_eq!(extra, ["62", "評価値=3", "7"]);
    assert_eq!(record.warnings, []);
}

#[test]
fn reads_a_preset_and_refuses_an_unknown_one() {
    let text = r#"{"moves":[{}],"initial":{"preset":"KA"}}"#;
    assert_eq!(read_one::<Shogi>(text).start.turn(), Side::Second);
    let fault = read_all(text.replace("KA", "XX")).remove(0).unwrap_err();
    assert_eq!(fault.message, "cannot read \"initial\": the preset XX is unknown and has no board");
}

#[test]
fn damage_costs_only_what_follows_it() {
    let record = read(&format!(r#"{{{PAWN},"time":3}},{{"move":{{"piece":"XX"}}}}"#));
    assert_eq!(outline(&record), r#"7g7f "{\"piece\":\"XX\"}""#);
    assert_eq!(record.warnings.len(), 2);
    let whole = with_moves(&format!("{{{PAWN}}},\n{{\"special\":\"TORYO\"}}"));
    let cut = read_one::<Shogi>(&whole[..whole.len() - 6]);
    assert_eq!(cut.tree.move_count(), 1);
    assert_eq!(
        (&*cut.warnings[0].message, cut.warnings[0].line),
        ("the JSON is broken: it is cut short", Some(2))
    );
}

#[test]
fn deep_values_cost_no_stack() {
    let deep = "[".repeat(20_000) + &"]".repeat(20_000);
    assert_eq!(read(&format!(r#"{{{PAWN},"x":{deep}}}"#)).warnings, []);
    let record = read_one::<Shogi>(format!(r#"{{"header":{{"x":{deep}}},"moves":[{{}}]}}"#));
    assert_eq!(record.warnings[0].message, "cannot read \"header\": recursion limit exceeded");
}

#[test]
fn splits_joined_files_and_leaves_other_json_alone() {
    assert_eq!(read_all(with_moves(&format!("{{{PAWN}}}")).repeat(3)).len(), 3);
    assert_eq!(format_of(r#"{"header":{},"moves":[{"name":"tackle"}]}"#), None);
    assert_eq!(format_of(r#"{"game":"shogi","moves":[{"move":"7g7f"}]}"#), None);
}

#[test]
fn an_unknown_object_keeps_the_spaces_in_its_strings() {
    let record = read(&format!("{{{PAWN},\"x\":{{\n  \"by\":\"a b\"\n}}}}"));
    assert_eq!(record.tree.extra(record.node_after(1), "x"), [r#"{"by":"a b"}"#]);
}
