//! Which records, as they are read, count as the same.

use super::testing::read_all;
use crate::record::Identity;

fn identities(text: &str) -> Vec<Identity> {
    read_all(text).into_iter().map(|record| Identity::of(&record.unwrap())).collect()
}

#[test]
fn problems_differ_by_turn_variant_and_answer() {
    let pawn = "8/8/8/3k4/8/3K4/3P4/8";
    for text in [
        format!("{pawn} w - - id \"a\";\n{pawn} b - - id \"a\";\n"),
        format!("{pawn} w - - bm Kc3;\n{pawn} w - - bm Ke3;\n"),
        format!("{pawn} w - - bm Kc3;\n{pawn} w - - am Kc3;\n"),
        "[Event \"a\"]\n\n1. e4 *\n\n[Variant \"Atomic\"]\n\n1. e4 *".to_owned(),
        "(;AB[aa]AW[bb];B[cc])(;AB[aa]AW[bb];W[cc])".to_owned(),
        "(;AB[aa](;B[cc]C[RIGHT])(;B[dd]))(;AB[aa](;B[cc])(;B[dd]C[RIGHT]))".to_owned(),
    ] {
        let [one, other] = identities(&text)[..] else { panic!("{text}") };
        assert!(one.game_id == other.game_id && one.task != other.task, "{text}");
    }
}

#[test]
fn notes_and_wrong_tries_change_no_identity() {
    for text in [
        "(;AB[aa];B[cc]C[RIGHT])(;AB[aa]C[Look.](;B[cc]C[RIGHT])(;B[dd]))",
        "[Event \"a\"]\n\n1. e4 *\n\n[Event \"b\"]\n\n1. e4 (1. d4!) *",
        "k7/8/8/8/8/8/8/K6R w - - bm Rh8+ Rh7;\nk7/8/8/8/8/8/8/K6R w - - bm h1h7 h1h8;\n",
    ] {
        assert!(matches!(identities(text)[..], [one, other] if one == other), "{text}");
    }
}
