//! KIF and KI2 as programs and people write them.

use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::Side::{First, Second};
use crate::game::shogi::Shogi;
use crate::game::{Game, Outcome};
use crate::record::{Field, NodeId, Record};

const GAME: &str = "先手：山川 三段\n後手：海野\n手数----指手--\n1 ７六歩(77) ( 1:02/00:01:02)+\n\
    *初手\n**解析 0\n&栞\n2 ３四歩(33)\n3 投了\nまで2手で後手の勝ち";

fn read(text: &str) -> Record<Shogi> {
    read_one(text)
}

#[test]
fn reads_a_game() {
    let record = read(&format!("From: ann\n\n*前書き：一\n{GAME}\n\nSent from my phone\n"));
    assert_eq!(outline(&record), "{前書き：一} 7g7f {初手} 3c3d <投了>");
    assert_eq!(record.header.get(Field::Player(First)), Some("山川 三段"));
    assert_eq!(record.header.get(Field::Result), Some("後手の勝ち"));
    let first = record.tree.next(NodeId::ROOT).unwrap();
    let extra = ["seconds", "total_seconds", "engine", "bookmark"];
    assert_eq!(extra.map(|name| &record.tree.extra(first, name)[0]), ["62", "62", "解析 0", "栞"]);
    assert_eq!(record.warnings, []);
}

#[test]
fn a_variation_leaves_the_line_read_last() {
    let text = "▲７六歩 △３四歩 ▲２六歩\n変化：3手\n▲２二角成△同　銀\n変化：4手\n△同　飛\n";
    assert_eq!(format_of(text), Some("ki2"));
    assert_eq!(outline(&read(text)), "7g7f 3c3d 2g2f (8h2b+ 3a2b (8b2b))");
}

#[test]
fn a_comment_before_a_variation_is_its_preface() {
    let tree = read("1 ７六歩(77)\n変化：1手\n*別案\n1 ２六歩(27)\n").tree;
    let variation = tree.children(NodeId::ROOT).last().unwrap();
    assert_eq!(tree.extra(variation, "preface"), ["別案"]);
}

#[test]
fn finds_the_winner() {
    for (end, winner) in [
        ("2 投了", Some(Outcome::Win(First))),
        ("2 反則勝ち", Some(Outcome::Win(Second))),
        ("*時間切れにて終局", Some(Outcome::Win(First))),
        ("まで1手で先手の反則負け", Some(Outcome::Win(Second))),
        ("まで1手で千日手", Some(Outcome::Draw)),
        ("2 封じ手", None),
    ] {
        assert_eq!(read(&format!("1 ７六歩(77)\n{end}")).header.winner, winner, "{end}");
    }
}

#[test]
fn a_diagram_beats_the_handicap() {
    let empty = "| ・ ・ ・ ・ ・ ・ ・ ・ ・|\n".repeat(8);
    let diagram = format!(
        "手合割：詰将棋\n後手の持駒：歩十七　角\n| ・ ・ ・ ・ ・ ・ 杏 ・v玉|一\n{empty}先手の持駒：金二\n"
    );
    assert_eq!(format_of(&diagram), Some("kif"));
    let record = read(&format!("{diagram}1 ２一金打(00)\n2 詰み\n"));
    assert_eq!(record.start.pieces(), "6+L1k/9/9/9/9/9/9/9/9 2Gb17p");
    assert_eq!((outline(&record).as_str(), record.header.winner), ("G*2a <詰み>", None));
}

#[test]
fn a_diagram_alone_is_a_record_unless_it_is_broken() {
    let diagram = "| ・ ・ ・ ・ ・ ・ ・ ・v歩|\n".repeat(9) + "後手番\n";
    assert_eq!(read(&diagram).start.turn(), Second);
    let fault = read_all(diagram.replacen('歩', "X", 1)).remove(0).unwrap_err();
    assert_eq!((&*fault.message, fault.line), ("cannot read row 1 of the diagram", Some(1)));
}

#[test]
fn the_summary_of_ki2_is_its_end_marker() {
    for (summary, end) in
        [("先手の勝ち", " <投了>"), ("後手の反則勝ち", " <反則勝ち>"), ("後手の勝ち", "")]
    {
        assert_eq!(outline(&read(&format!("▲７六歩\nまで1手で{summary}"))), format!("7g7f{end}"));
    }
}

#[test]
fn damage_is_kept_and_reported() {
    let record = read("1 ７六歩(77)\n2 ３四X(33)\n3 ２六歩(27)\n変化：9手\n9 ５五角打\n");
    assert_eq!(outline(&record), "7g7f \"３四X(33)\" \"２六歩(27)\" {５五角打}");
    assert_eq!(record.warnings.len(), 2);
}

#[test]
fn splits_joined_files() {
    for joint in ["", "\n"] {
        let text = [GAME; 3].join(joint);
        let records = read_all(encoding_rs::SHIFT_JIS.encode(&text).0);
        let headers: Vec<_> =
            records.iter().map(|record| record.as_ref().unwrap().header()).collect();
        assert_eq!(headers, [&read(GAME).header; 3]);
    }
}

#[test]
fn a_table_in_a_document_is_no_diagram() {
    assert_eq!(format_of("| 名前 | 出典 |\n".repeat(12)), None);
}
