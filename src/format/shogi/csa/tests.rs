//! CSA as programs and servers write it.

use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::Side::{First, Second};
use crate::game::shogi::Shogi;
use crate::game::{Game, Outcome};
use crate::record::{FaultKind, Field, NodeId, Record};

const GAME: &str = "V2.2\nN+ann\nN-bob\nPI\n+\n+7776FU,T3\n'*a, b\n'** 30 -3334FU\n-3334FU\n%TORYO";

fn read(text: &str) -> Record<Shogi> {
    read_one(text)
}

#[test]
fn reads_a_game() {
    let record = read(GAME);
    assert_eq!(outline(&record), "7g7f {a, b} 3c3d <投了>");
    assert_eq!(record.header.get(Field::Player(Second)), Some("bob"));
    assert_eq!(record.header.winner, Some(Outcome::Win(Second)));
    let first = record.tree.next(NodeId::ROOT).unwrap();
    assert_eq!(record.tree.extra(first, "seconds"), ["3"]);
    assert_eq!(record.tree.extra(first, "engine"), ["30 -3334FU"]);
}

#[test]
fn finds_the_winner() {
    for (end, side) in [
        ("%+ILLEGAL_ACTION", Second),
        ("%-ILLEGAL_ACTION", First),
        ("%KACHI\n'summary:illegal kachi:bob win:ann lose", Second),
        ("#ILLEGAL_MOVE\n#SENTE_WIN", First),
    ] {
        assert_eq!(read(&GAME.replace("%TORYO", end)).header.winner, Some(Outcome::Win(side)));
    }
}

#[test]
fn an_unmarked_foul_is_played_and_loses() {
    let record = read("+7776FU,-3334FU,+8822UM,-3122GI,+0055FU");
    assert_eq!(outline(&record), "7g7f 3c3d 8h2b+ 3a2b P*5e");
    assert_eq!(record.warnings[0].kind, FaultKind::IllegalMove);
    assert_eq!(record.header.winner, Some(Outcome::Win(Second)));
}

#[test]
fn a_line_among_the_moves_is_not_dropped() {
    let record = read("+7776FU\n-3334FU\n2726FU\n8384FU\n+6978KI\n");
    assert_eq!(outline(&record), "7g7f 3c3d {2726FU\n8384FU} 6i7h");
    assert_eq!(record.warnings.len(), 2);
}

#[test]
fn perpetual_check_loses() {
    let checks = "+2818HI\n-1121OU\n+1828HI\n-2111OU\n".repeat(3);
    let record = read(&format!("P-11OU\nP+59OU28HI\n+\n{checks}%SENNICHITE"));
    assert_eq!(record.header.winner, Some(Outcome::Win(Second)));
}

#[test]
fn reads_positions() {
    let problem = read("P1 * * * * * * * * -OU\nP+23TO00KI\nP-00AL\n+\n");
    assert_eq!(problem.start.pieces(), "8k/9/7+P1/9/9/9/9/9/9 G2r2b3g4s4n4l17p");
    assert_eq!(read("PI82HI22KA\n-3334FU\n").header.handicap, 2);
}

#[test]
fn splits_joined_files() {
    for joint in ["", "\n", "\n/\n"] {
        assert_eq!(read_all([GAME; 3].join(joint)).len(), 3);
    }
}

#[test]
fn a_quotation_is_no_record() {
    assert_eq!(format_of(format!("An example:\n```\n{GAME}\n```\n")), None);
}
