//! Lists as programs export them and as people paste them.

use proptest::prelude::*;

use super::TEXT;
use crate::format::Writing;
use crate::format::round_trip::{config, facts, piece_game_records, round_trip};
use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::xiangqi::Xiangqi;
use crate::game::{Game, Outcome, Side};
use crate::record::{Field, Record};
use crate::text::narrow;

const ENDING: &str = "4k4/9/9/9/9/9/9/9/9/3K4R";

fn written(record: Record<Xiangqi>) -> String {
    String::from_utf8(TEXT.write(&record.into(), &mut Writing::default()).unwrap()).unwrap()
}

#[test]
fn layouts() {
    for (text, format, tree) in [
        ("炮二平五 马８进７\n\n马二进三\n", "text", "h2e2 h9g7 h0g2"),
        (
            "-----\n 1. 炮二平五 马8进7  2. 马二进三\n-----\n由某程序生成\n",
            "text",
            "h2e2 h9g7 h0g2",
        ),
        (
            "1.炮二平五\n马八进七也可。\n局势平稳\n1...马8进7\n好棋\n\n再见",
            "text",
            "h2e2 {马八进七也可。\n局势平稳} h9g7 {好棋}",
        ),
        ("红方：甲\n组别：乙\n\n开局\n\n1. 炮二平五 (1. 相三进五)", "text", "{开局} h2e2 (g0e2)"),
        (&format!("{ENDING} w\n车一进八 将5平6\n"), "text", "i0i8 e9f9"),
        ("A game\n\nh2e2 h9g7\nh0g2 i9h9\n", "text", "h2e2 h9g7 h0g2 i9h9"),
        ("1. C2=5 h8+7\n2. H2+3\n", "wxf", "h2e2 h9g7 h0g2"),
        (
            "FORMAT WXF\n/* a\nb */\nSTART{ 1. C2.5 /* c\n1. d */ H8+7 !2. H2+3 }END\nBye",
            "wxf",
            "{a\nb} h2e2 {c\n1. d} h9g7 h0g2",
        ),
        (&format!("FORMAT\tWXF\nFEN\t{ENDING} b\nSTART{{\n1. .... K5.6\n}}END"), "wxf", "e9f9"),
    ] {
        let record = read_one::<Xiangqi>(text);
        assert_eq!((format_of(text), &*outline(&record)), (Some(format), tree));
        assert_eq!(record.warnings, [], "{text}");
    }
}

#[test]
fn headers() {
    let (red, rating) = (Field::Player(Side::First), Field::Rating(Side::First));
    for (head, field, value) in [
        ("中炮局\n=====", Field::Title, "中炮局"),
        ("Subject: x\n\n红方: 甲", red, "甲"),
        ("标题：\nECCO：C66 五七炮", Field::OpeningCode, "C66"),
        ("FORMAT WXF\nRED  a b ; 1200 ;;", red, "a b"),
        ("FORMAT WXF\nRED  a b ; 1200 ;;", rating, "1200"),
    ] {
        let record = read_one::<Xiangqi>(format!("{head}\n1. 炮二平五 马８进７\n"));
        assert_eq!(record.header.get(field), Some(value), "{head}");
    }
}

#[test]
fn the_result_may_follow_the_moves() {
    for end in [" 黑胜", "（黑胜）", "\n\n结果：黑方胜", "\n0-1"] {
        let record = read_one::<Xiangqi>(format!("1. 炮二平五 马８进７{end}\n"));
        assert_eq!(
            (record.header.winner, record.warnings),
            (Some(Outcome::Win(Side::Second)), vec![])
        );
    }
}

#[test]
fn a_misspelt_move_is_reported() {
    let record = read_one::<Xiangqi>("标题：\n1. 炮二平五 马８进７\n2. 马二迸3 车９平８\n");
    assert_eq!(record.warnings.iter().map(|fault| fault.line).collect::<Vec<_>>(), [Some(3)]);
}

#[test]
fn joined_lists_are_separate_games() {
    for text in [
        "----\n1. 炮二平五 马８进７\n----\n页脚\n",
        "红方：甲\n炮二平五 马８进７\n",
        &format!("标题：甲\n结果：未知\nFEN：{ENDING}\n"),
        "FORMAT WXF\nSTART{\n}END\n",
        "FORMAT WXF\nSTART{\n1. C2.5 }END",
    ] {
        let records = read_all(text.repeat(3));
        let headers: Vec<_> = records.iter().flatten().map(|record| record.header()).collect();
        assert_eq!(headers, [headers[0]; 3], "{text}");
    }
}

#[test]
fn prose_is_not_a_list() {
    for text in [
        "炮二平五是最常见的开局。\n马８进７是应着。\n",
        "```\n炮二平五 马８进７\n```",
        "日期：今天\n",
    ] {
        assert_eq!(format_of(text), None, "{text}");
    }
}

#[test]
fn no_cut_of_a_list_panics() {
    let text = "é：é\nRED é;\nSTART{ 1.炮二平五 /* é */ ｛é\n(红胜) {é\n} }END é";
    for (at, _) in text.char_indices() {
        for part in [&text[..at], &text[at..]] {
            assert!(!read_all(format!("FORMAT WXF\nSTART{{\n{part}")).is_empty());
        }
    }
}

#[test]
fn tags_get_their_chinese_names() {
    let pgn = "[Red \"甲\"] [RedTeam \"乙\"] [My-tag \"x\"] 1. h2e2 h9g7 {好} 2. h0g2 1-0";
    let fen = Xiangqi::default().fen().unwrap();
    let tags = format!("标题：\n红方：甲\n结果：红胜\n红队：乙\nMy_tag：x\nFEN：{fen}\n");
    assert_eq!(
        written(read_one(pgn)),
        format!("{tags}\n1. 炮二平五 马８进７ {{好}}\n2. 马二进三\n")
    );
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_list_reads_back(record in piece_game_records::<Xiangqi>()) {
        let (back, _) = round_trip(&record, &TEXT, Writing::default());
        assert_eq!(narrow(&outline(&back)), narrow(&outline(&record)));
        assert_eq!((facts(&back), &back.warnings), (facts(&record), &Vec::new()));
        assert_eq!(written(back), written(record));
    }
}

#[test]
fn joined_lists_without_numbers_are_told_apart_by_their_moves() {
    let first = "炮二平五 马８进７\n马二进三 车９平８\n车一平二 卒７进１\n";
    let second = "炮二平六 炮８平５\n马二进三 马８进７\n车一平二 车９进１\n";
    let records = read_all([first, second, first].concat());
    let faults = records.into_iter().map(|record| record.unwrap().warnings_mut().len());
    assert_eq!(Vec::from_iter(faults), [0, 0, 0]);

    let slip = read_one::<Xiangqi>(format!("{first}炮二平五 马２进３\n"));
    assert_eq!(slip.warnings.len(), 1);
}

#[test]
fn comments_that_touch_take_linear_time() {
    let record = read_one::<Xiangqi>(format!("炮二平五 马８进７\n{}", "/*a*/".repeat(10_000)));
    assert_eq!(outline(&record).matches('a').count(), 10_000);
}
