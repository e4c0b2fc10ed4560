//! Records as people and sites really write them, each beside the clean form that it must equal.

use super::testing::{outline, read_all, read_one};
use super::{Format, Writing};
use crate::game::shogi::{Handicap, Shogi};
use crate::game::{Game, Outcome, Side, chess::Chess, go::Go};
use crate::record::{AnyRecord, Field, NodeId, key, with_record};

/// Each record as its players, its start, its tree and its number of warnings.
fn summary(text: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |record: AnyRecord| {
        let players = Side::BOTH.map(|side| record.header().get(Field::Player(side)));
        let play = with_record!(&record, it => (it.start.pieces(), outline(it), it.warnings.len()));
        format!("{players:?} {play:?}")
    };
    read_all(text).into_iter().map(|record| describe(record.unwrap())).collect()
}

#[track_caller]
fn same(messy: impl AsRef<[u8]>, clean: &str) {
    assert_eq!(summary(&messy), summary(clean), "{}", String::from_utf8_lossy(messy.as_ref()));
}

fn written(text: &str, format: &str) -> String {
    let (record, mut writing) = (read_all(text).remove(0).unwrap(), Writing::default());
    let bytes = Format::by_id(format).unwrap().write(&record, &mut writing).unwrap();
    assert_eq!(writing.losses, [""; 0]);
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_marker_that_repeats_the_result_is_no_move() {
    let italian = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for (result, moves, clean) in [
        ("0-0", format!("{italian} 0-0"), format!("{italian} *")),
        ("0-0", format!("{italian} 4. 0-0"), format!("{italian} 4. O-O *")),
        (
            "0-0",
            format!("{italian} 4. 0-0 0–0 {{Both left.}}"),
            format!("{italian} 4. O-O * {{Both left.}}"),
        ),
        ("*", format!("{italian} 4. 0-0 0-0"), format!("{italian} 4. O-O O-O *")),
        ("-/-", "-/-".into(), "*".into()),
        ("2-0", "1. e4 2-0".into(), "1. e4 *".into()),
    ] {
        same(
            format!("[Result \"{result}\"]\n\n{moves}\n"),
            &format!("[Result \"*\"]\n\n{clean}\n"),
        );
    }
    for text in ["[Result \"+/-\"]\n\n1. e4 +/-\n", "[Event \"a\"]\n\n+/-\n"] {
        let record = read_one::<Chess>(text);
        assert_eq!(record.header.winner, Some(Outcome::Win(Side::First)));
        assert!(record.tree.ids().all(|node| record.tree.notes(node).is_none()), "{text}");
    }
}

#[test]
fn tags_survive_typographic_quotes_and_stray_signs() {
    let game = |[a, b]: [&str; 2]| {
        format!("{a}\n{b}\n\n1. e4 *\n\n{a}\n{b}\n\n1. d4\n\n{a}\n{b}\n\n1. c4 *")
    };
    let clean = game(["[White \"O'Neil\"]", "[Black \"Bell\"]"]);
    let curly = game(["[White “O'Neil”]", "[Black „Bell“]"]);
    same(encoding_rs::WINDOWS_1252.encode(&curly).0, &clean);
    same(curly, &clean);
    for tags in [
        ["[White «O'Neil»]", "[Black 'Bell']"],
        ["[White \"O'Neil”]", "[Black “Bell\"]"],
        ["[White \"O'Neil\"]]", "[Black \"Bell\"]]"],
        ["[White \"O'Neil\"],", "[[Black \"Bell\"]."],
        ["[White \"O'Neil\"] -", "> [Black \"Bell\"]"],
    ] {
        same(game(tags), &clean);
    }
    let record = read_one::<Chess>("[White \"A\"]\nnot sure\n[Black \"B\"]\n\n1. e4 *");
    assert_eq!((outline(&record), record.warnings.len()), ("{not sure} e2e4".to_owned(), 1));
}

#[test]
fn a_game_without_tags_starts_again_from_move_one() {
    let clean = "1. c4 e5 *\n\n1. Nf3 d5 *\n";
    same("1. c4 e5\n\n1. Nf3 d5\n", clean);
    same("1.c4 e5\r\n1.Nf3 d5\r\n", clean);
    same("[Event \"a\"]\n\n1. c4 e5\n\n1. Nf3 d5\n", clean);
    for one_game in ["1. e4\n\n1... e5\n", "1. e4\n1. e5\n", "1. e4 (\n\n1. d4) e5\n"] {
        assert_eq!(read_all(format!("{one_game} 2. Nf3 Nc6")).len(), 1, "{one_game}");
    }
}

#[test]
fn piece_letters_may_be_in_lower_case() {
    for (messy, clean) in [
        (
            "1. e4 e5 2. nf3 nc6 3. bb5 nf6 4. bxc6 bxc6 5. o-o",
            "1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. Bxc6 bxc6 5. O-O",
        ),
        // Only what follows tells the bishop from the pawn.
        (
            "1. d4 d5 2. bd2 e6 3. nc3 bb4 4. a3 bxc3 5. bxc3 nf6 6. b3",
            "1. d4 d5 2. Bd2 e6 3. Nc3 Bb4 4. a3 Bxc3 5. Bxc3 Nf6 6. b3",
        ),
    ] {
        same(messy, clean);
    }
}

#[test]
fn a_variant_that_only_names_a_start_is_played() {
    let game = |variant, moves| {
        format!("[Variant \"{variant}\"]\n[FEN \"3k4/8/8/8/8/8/8/R2K3R w KQ - 0 1\"]\n\n{moves} *")
    };
    for variant in ["wild/0", "wild/8a", "Knight odds", "odds/queen", "nocastle"] {
        same(game(variant, "1. Ra8+"), &game("Standard", "1. Ra8+"));
    }
    for unplayable in [game("wild/0", "1. O-O"), "[Variant \"wild/2\"]\n\n1. e4 *".to_owned()] {
        assert_eq!(read_one::<Chess>(unplayable).tree.move_count(), 0);
    }
}

#[test]
fn xiangqi_is_read_in_vietnamese_and_with_bare_pushes() {
    let clean = "1. C2=5 C8=5 2. P7+1 H8+7 3. R1+1 A4+5 4. R1-1 E3+1 5. K5+1 *";
    same("[Event \"a\"]\n\n1. P2-5 P8-5 2. B7.1 M8.7 3. X1.1 S4.5 4. X1/1 T3.1 5. Tg5.1 *", clean);
    same("1. P2-5 P8-5 2. B7.1 *", "1. C2=5 C8=5 2. P7+1 *");
    let pawns = |moves| format!("[FEN \"4k4/9/9/9/9/4p4/5p3/9/9/3K5 b\"]\n\n1... {moves} *");
    same(pawns("e3"), &pawns("e4e3"));
    same(pawns("fe3"), &pawns("f3e3"));
}

const HEADER: &str = "先手：甲\n後手：乙\n";
const MOVES: &str =
    "手数----指手---------消費時間--\n1 ７六歩(77)\n2 ３四歩(33)\n3 ２六歩(27)\n4 ８四歩(83)\n";

#[test]
fn a_stray_line_above_a_header_makes_no_record() {
    for title in ["1 問目", "1.", "▲先手 vs △後手", "までの棋譜", "変化：3手"] {
        let record = read_one::<Shogi>(format!("{title}\n{HEADER}{MOVES}"));
        assert_eq!(outline(&record), format!("{{{title}}} 7g7f 3c3d 2g2f 8c8d"));
    }
    same("V2\nV2.2\nN+a\nPI\n+\n+7776FU\n", "N+a\nPI\n+\n+7776FU\n");
}

#[test]
fn variations_may_be_listed_from_early_to_late() {
    for (variations, tree) in [
        ("変化：2手\n2 ８四歩(83)\n変化：4手\n4 ４四歩(43)\n", "7g7f 3c3d (8c8d) 2g2f 8c8d (4c4d)"),
        (
            "変化：2手\n2 ８四歩(83)\n3 １六歩(17)\n4 １四歩(13)\n変化：4手\n4 ３五歩(34)\n",
            "7g7f 3c3d (8c8d 1g1f 1c1d) 2g2f 8c8d (3d3e)",
        ),
        (
            "変化：2手\n2 ８四歩(83)\n3 １六歩(17)\n4 １四歩(13)\n変化：4手\n4 ４四歩(43)\n",
            "7g7f 3c3d (8c8d 1g1f 1c1d (4c4d)) 2g2f 8c8d",
        ),
    ] {
        assert_eq!(outline(&read_one::<Shogi>(format!("{MOVES}{variations}"))), tree);
    }
}

#[test]
fn shogi_sites_have_their_own_words() {
    let winner = |text: &str| read_one::<Shogi>(text).header.winner;
    assert_eq!(winner(&format!("{MOVES}5 接続切れ\n")), Some(Outcome::Win(Side::Second)));
    for end in ["△投了", "まで1手で先手の勝ち"] {
        assert_eq!(winner(&format!("▲７六歩 {end}\n")), Some(Outcome::Win(Side::First)));
    }
    for (name, ranks) in
        [("七枚落ち", "3gkgs2/9/"), ("トンボ＋香", "l3k3l/1r5b1/"), ("歩三兵", "4k4/9/9/")]
    {
        let text = format!("手合割：{name}\n1 ５二玉(51)\n");
        let start = read_one::<Shogi>(&text).start;
        assert!(start.pieces().starts_with(ranks) && Handicap::of(&start).is_some(), "{name}");
        ["kif", "csa", "jkf"].into_iter().for_each(|format| same(written(&text, format), &text));
    }
    let text = format!("戦型：対抗形\n先手の戦法：四間飛車\n後手の戦法：居飛車\n{MOVES}");
    for text in [written(&text, "kif"), written(&text, "csa"), text] {
        let header = read_one::<Shogi>(&text).header;
        assert_eq!(
            header.get(Field::Opening),
            Some("対抗形・四間飛車 vs 対抗形・居飛車"),
            "{text}"
        );
    }
}

#[test]
fn remarks_are_kept_where_they_stood() {
    for (format, text, sign) in [
        ("kif", "#top\n1 ７六歩(77)\n# mine\n2 ３四歩(33)\n", "#"),
        ("csa", "'top\nPI\n+\n+7776FU\n' mine\n-3334FU\n", "'"),
        ("pgn", "%top\n[Event \"a\"]\n\n1. e4\n% mine\ne5 *\n", "%"),
    ] {
        let once = written(text, format);
        assert!(
            once.contains(&format!("\n{sign} mine\n")) && once == written(&once, format),
            "{once}"
        );
        with_record!(read_all(&once).remove(0).unwrap(), record => {
            let remarks = [NodeId::ROOT, record.node_after(1)].map(|it| record.tree.extra(it, key::REMARK));
            assert_eq!(remarks, [["top"], [" mine"]]);
        });
    }
}

#[test]
fn csa_tells_of_each_line_that_it_does_not_know() {
    let record = read_one::<Shogi>("N first\nPI\n棋戦\n+\n+7776FU\n%TORYO\nT oops\n");
    assert_eq!(outline(&record), "{N first\n棋戦} 7g7f <投了> {T oops}");
    assert_eq!(record.warnings.len(), 3);
}

#[test]
fn csa_gets_its_fixed_forms_and_keeps_the_words() {
    let words = "開始日時：1999/07/15(木) 19:07\n持ち時間：各6時間\n";
    let csa = written(&format!("{words}{MOVES}"), "csa");
    assert!(
        csa.contains("\n$START_TIME:1999/07/15 19:07:00\n")
            && csa.contains("\n$TIME_LIMIT:06:00+00\n")
    );
    assert!(csa == written(&csa, "csa") && written(&csa, "kif").contains(words), "{csa}");
}

#[test]
fn blacks_opening_stones_are_a_handicap() {
    for (moves, stones) in [
        ("HA[0];B[pd];B[dp];B[dd];W[qf]", 3),
        (";B[pd];W[];B[dp];W[qf]", 2),
        (";B[pd];W[dp];B[dd];B[pp];W[qf]", 0),
        ("AB[aa];B[pd];B[dp];W[qf]", 0),
    ] {
        let text = format!("(;SZ[19]{moves})");
        assert_eq!(read_one::<Go>(&text).header.handicap, stones, "{text}");
        same(written(&text, "sgf"), &text);
    }
}

#[test]
fn a_list_of_xiangqi_fens_is_a_record_a_line_whatever_stands_among_them() {
    let fen = "3k5/9/9/9/9/9/9/9/4R4/4K4 w - - 0 1\n";
    for other in ["9/9/9/9/9/9/9/9/9/9 w\n", "4P4/6P2/3k5/9/9/9/9/9/4K4/9 w\n", fen] {
        assert_eq!(read_all([fen, fen, fen, other, fen].concat()).len(), 5, "{other}");
    }
}

#[test]
fn a_no_break_space_is_no_chinese_character() {
    same(b"[White \"J.\xa0B. Ames\"]\n\n1. e4 *\n", "[White \"J.\u{a0}B. Ames\"]\n\n1. e4 *\n");
}

#[test]
fn a_kif_record_keeps_its_last_remark_when_another_follows() {
    let text = written("手合割：平手\n1 ７六歩(77)\n# 封じ手\n", "kif").repeat(2);
    let remarks = |record: Result<AnyRecord, _>| with_record!(record.unwrap(), it => it.tree.extra(it.node_after(1), key::REMARK).len());
    assert_eq!(Vec::from_iter(read_all(text).into_iter().map(remarks)), [1, 1]);
}
