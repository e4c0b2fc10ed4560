//! PGN as people have it, read the way that the program does.

use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::{Game, GameKind, Outcome, Side, chess::Chess, xiangqi::Xiangqi};
use crate::record::FaultKind::{self, AmbiguousMove, IllegalMove, Syntax, Unsupported};
use crate::record::{Field, NodeId, Record, key};

fn summary<G: Game>(record: &Record<G>) -> (String, Vec<FaultKind>) {
    (outline(record), record.warnings.iter().map(|fault| fault.kind).collect())
}

fn chess(movetext: &str) -> Record<Chess> {
    read_one(format!("[Event \"?\"]\n{movetext}"))
}

#[test]
fn chess_movetext() {
    let cases: &[(&str, &str, &[FaultKind])] = &[
        ("1.e4,e5 2. Nf3 2....Nc6 ½-½", "e2e4 e7e5 g1f3 b8c6", &[]),
        ("1. e4 Z0 2. e5 d5 3. exd6 e.p. -- *", "e2e4 pass e4e5 d7d5 e5d6 pass", &[]),
        ("1. Sf3 d5 2. Tg1 Lg4", "g1f3 d7d5 h1g1 c8g4", &[]),
        ("1. e4 e5 2. Re2 ♞f6", "e2e4 e7e5 e1e2 g8f6", &[]),
        ("1. e4 (1. d4 (1. c4) d5) (1. e4) e5", "e2e4 (d2d4 d7d5) (c2c4) (e2e4) e7e5", &[]),
        ("1. e4 e51-0", "e2e4 e7e5", &[]),
        ("(1. d4) 1. e4", "e2e4 (d2d4)", &[]),
        ("1. e4 (1. Qh5 e5) c5", "e2e4 (\"Qh5\" \"e5\") c7c5", &[IllegalMove]),
        ("1. e4 {a {b} c} e5 ; d {\n%e\n1-0 {f}", "e2e4 {a {b} c} e7e5 {d {\nf}", &[]),
        ("1. e4 {a 1-0\n\n[b]} e5", "e2e4 {a 1-0\n\n[b]} e7e5", &[]),
        ("1. e4 Black resigns", "e2e4 {Black resigns}", &[Syntax]),
        ("1. e4 (1. d4", "e2e4 (d2d4)", &[Syntax]),
        ("[Result \"0-1\"] 1. e4 1-0", "e2e4", &[Syntax]),
        ("[Variant \"Duck\"] 1. e4", "\"e4\"", &[Unsupported]),
        ("[FEN \"8/8\"] 1. e4", "\"e4\"", &[Syntax]),
        ("[fen \"k7/8/8/8/8/8/7p/K7 b\"] 38. .. h1(Q)+", "h2h1q", &[]),
    ];
    for &(movetext, tree, faults) in cases {
        assert_eq!(summary(&chess(movetext)), (tree.into(), faults.into()), "{movetext}");
    }
}

#[test]
fn xiangqi_movetext() {
    let cases: &[(&str, &str, &[FaultKind])] = &[
        ("1.炮二平五 马８进７ 1-0\n=====\n欢迎", "h2e2 h9g7", &[]),
        ("1. 馬８進７ 2. 炮二平五", "h9g7 h2e2", &[]),
        ("1. Ｃ２＝５ h8+7 (1... C8.5)", "h2e2 h9g7 (h7e7)", &[]),
        ("1. H2-E2 h9g7", "h2e2 h9g7", &[]),
        ("[Variant \"xiangqi\"] 1. Che3 Hg8", "h2e2 h9g7", &[]),
        ("[Red \"A\"] 1. Ce2 Hg7 2. Cb6", "h2e2 h9g7 b2b6", &[]),
        ("[Red \"A\"] 1. Ce2 Hg7", "b2e2 h9g7", &[AmbiguousMove]),
    ];
    for &(movetext, tree, faults) in cases {
        let record = read_one::<Xiangqi>(format!("[Event \"?\"]\n{movetext}"));
        assert_eq!(summary(&record), (tree.into(), faults.into()), "{movetext}");
    }
}

#[test]
fn glyphs_commands_and_prefaces_leave_the_prose() {
    let record = chess("1. e4!?+− $32 {Good [%cal Ge2e4,\nRd2d4] move} ({Or} ⌓ 1. d4)");
    let tree = &record.tree;
    let nodes: Vec<_> = tree.children(NodeId::ROOT).collect();
    assert_eq!(tree.extra(nodes[0], key::GLYPH), ["5", "18", "32"]);
    assert_eq!(tree.extra(nodes[0], "cal"), ["Ge2e4, Rd2d4"]);
    assert_eq!(tree.comment(nodes[0]), Some("Good move"));
    assert_eq!(tree.extra(nodes[1], key::PREFACE), ["Or"]);
    assert_eq!(tree.extra(nodes[1], key::GLYPH), ["142"]);
}

#[test]
fn tag_values() {
    for (tag, value) in [
        (r#"[White "Al "Ace""]"#, r#"Al "Ace""#),
        (r#"[White "Al \"Ace\" \\"]"#, r#"Al "Ace" \"#),
        (r#"[White "\"] [Al \"Ace\"]"]"#, r#""] [Al "Ace"]"#),
        (r#"[White "Al \"]"#, r"Al \"),
        (r#"[white "[bot] {Al;"]"#, "[bot] {Al;"),
        ("[White \"Al”]", "Al"),
        ("[White Al Ace]", "Al Ace"),
        ("[White \"Al\nAce\"]", "Al Ace"),
    ] {
        let record = chess(&format!("{tag}\n[Black \"Bo\"]\n\n1. e4 0-1"));
        assert_eq!(record.header.get(Field::Player(Side::First)), Some(value));
        assert_eq!(record.header.winner, Some(Outcome::Win(Side::Second)));
    }
}

#[test]
fn where_games_end() {
    for text in [
        "[Event \"a\"] 1. e4 [Event \"b\"] 1. d4",
        "[Event \"a\"]\n\n[Site \"x\"]\n\n[Event \"b\"]\n",
        "[Event \"a\"]\n1. e4 {open\n\n[Event \"b\"]\n1. d4 {shut}",
        "Title\n[Event \"a\"]\n1. e4 1-0\n\nRound 2\n-----\n\u{feff}[Event \"b\"]\n1. d4 *\nBye",
        "1. e4 e5 1-0\r\n\r\n1. d4 d5 0-1\r\n",
    ] {
        assert_eq!(read_all(text).iter().flatten().count(), 2, "{text}");
    }
}

#[test]
fn each_record_has_its_own_game() {
    let records = read_all("1. g1f3 e7e5 *\n1. c3c4 g6g5 *\n");
    let games: Vec<_> = records.iter().flatten().map(|record| record.header().game).collect();
    assert_eq!(games, [GameKind::Chess, GameKind::Xiangqi]);
}

#[test]
fn lookalikes_are_left() {
    for text in [
        "[remote \"origin\"]\nurl = x\n",
        "Like so:\n```\n[Event \"a\"]\n1. e4 *\n```\n",
        "1. Buy a4 paper\n2. Print\n",
        "[Black \"a\"]\n[White \"b\"]\n1.P-7f 2.P-3d\n",
        "[EVENT \"a\"]\n[FEN \"4k4/9/9/9/9/9/9/9/9/3K5 w\"]\n",
        "1. Pc4 Pg6\n2. Pc5 Pf6\n3. Sg2\n",
        "1. C2=5 h8+7\n2. H2+3 r9=8\n",
    ] {
        assert_ne!(format_of(text), Some("pgn"), "{text}");
    }
}

#[test]
fn no_cut_of_a_game_panics() {
    let text = "{é}[A \"é\\\"”]\n[Event é]\n1.e8(Q)+− $1 ｛é｝(炮二平五 {[%é é]} ½-½) ; é\n1-0 é";
    for (at, _) in text.char_indices() {
        for part in [&text[..at], &text[at..]] {
            assert!(!read_all(format!("[Event \"?\"]\n{part}")).is_empty());
        }
    }
}

#[test]
fn long_runs_of_tags_take_linear_time() {
    let unquoted = format!("[Event \"?\"] {}", "[A b]".repeat(20_000));
    assert_eq!(read_one::<Chess>(unquoted).tags.all("A").len(), 20_000);
    let first = format!("[Event \"{}\"]\n{}", "a".repeat(50_000), "[A \"b\"]\n".repeat(70));
    let spaced = first + &"\n[Z \"b\"]\n".repeat(5_000);
    assert_eq!(read_one::<Chess>(spaced).tags.all("Z").len(), 5_000);
}
