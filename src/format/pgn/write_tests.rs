//! What is written, and that it reads back.

use std::ops::ControlFlow;

use pgn_reader::{RawComment, SanPlus, Skip};
use proptest::prelude::*;

use crate::format::Writing;
use crate::format::pgn::PGN;
use crate::format::pgn_syntax::Dialect;
use crate::format::round_trip::{config, facts, piece_game_records, round_trip};
use crate::format::testing::{outline, read_all, read_one};
use crate::game::xiangqi::Xiangqi;
use crate::game::{Game, Notation, chess::Chess};
use crate::record::{AnyRecord, NodeId, Record, Step};
use crate::text::narrow;

fn written(record: &AnyRecord, notation: Option<Notation>) -> (String, Vec<String>) {
    let mut writing = Writing { notation, ..Writing::default() };
    (String::from_utf8(PGN.write(record, &mut writing).unwrap()).unwrap(), writing.losses)
}

/// It also checks that nothing is lost, and that a second conversion changes nothing.
fn converted(text: &str, notation: Option<Notation>) -> String {
    let convert = |text: &str| written(&read_all(text).remove(0).unwrap(), notation);
    let (once, losses) = convert(text);
    assert_eq!((&once, losses), (&convert(&once).0, Vec::new()));
    once
}

fn movetext(text: &str) -> String {
    converted(text, None).split_once("\n\n").unwrap().1.trim_end().to_owned()
}

#[test]
fn chess_goes_out_in_export_form() {
    let text = r#"[eco "C20"] [White "Al \"Ace\""] [Date "1956-3-4 noon"] [Round "-"] [Odd-name "x"]
        [Event "a"] [Event "b"] [ChapterName "c"] [Result "+/-"]
        {[#] Go} 1.e2e4! {[%clk 0:01] Good} e5 ({Or} c5 Sf3) Sf3"#;
    let wanted = r#"[Event "a"]
[Site "?"]
[Date "1956.03.04"]
[Round "-"]
[White "Al \"Ace\""]
[Black "?"]
[Result "1-0"]
[ChapterName "c"]
[DateText "1956-3-4 noon"]
[ECO "C20"]
[Event_2 "b"]
[Odd_name "x"]
[ResultText "+/-"]

{[#] Go} 1. e4 $1 {[%clk 0:01] Good} 1... e5 ({Or} 1... c5 2. Nf3) 2. Nf3 1-0
"#;
    assert_eq!(converted(text, None), wanted);
}

#[test]
fn the_start_is_stated() {
    for (tags, wanted) in [
        (
            "[fen \"k7/8/8/8/8/8/8/K7 b\"]",
            "[FEN \"k7/8/8/8/8/8/8/K7 b - - 0 1\"]\n[SetUp \"1\"]\n\n",
        ),
        ("[FEN \"1k5r/8/8/8/8/8/8/1K5R w Hh\"]", "[SetUp \"1\"]\n[Variant \"Chess960\"]\n"),
        ("[Variant \"Atomic\"]", "[Result \"*\"]\n[Variant \"Atomic\"]\n\n"),
        ("[Variant \"Duck\"] [FEN \"8/*7\"]", "[FEN \"8/*7\"]\n[SetUp \"1\"]\n[Variant \"Duck\"]"),
    ] {
        let text = converted(&format!("[Event \"?\"] {tags} *"), None);
        assert!(text.contains(wanted), "{text}");
    }
}

#[test]
fn xiangqi_is_written_in_the_chosen_notation() {
    for (notation, format, moves) in [
        (None, "Chinese", "1. 炮二平五 马８进７\n2. 马二进三 1-0"),
        (Some(Notation::Traditional), "Chinese", "1. 炮二平五 馬８進７\n2. 馬二進三 1-0"),
        (Some(Notation::Wxf), "WXF", "1. C2=5 H8+7\n2. H2+3 1-0"),
        (Some(Notation::Iccs), "ICCS", "1. H2-E2 H9-G7\n2. H0-G2 1-0"),
    ] {
        let text = converted("[White \"甲\"] [Result \"红胜\"] h2e2 h9g7 h0g2", notation);
        assert!(text.starts_with("[Game \"Chinese Chess\"]\n") && text.contains("[Red \"甲\"]"));
        assert!(text.ends_with(&format!("\"1-0\"]\n[Format \"{format}\"]\n\n{moves}\n")), "{text}");
    }
}

#[test]
fn faulty_moves_survive() {
    assert_eq!(movetext("[Event \"?\"] e4 Z0 Qh8 e5 d4"), "1. e4 -- 2. Qh8 e5 3. d4 *");
    assert_eq!(movetext("[Red \"?\"] h2e2 h0g2 h9g7"), "1. 炮二平五 h0g2\n2. 马８进７ *");
}

#[test]
fn a_move_that_would_be_syntax_takes_its_line_into_comments() {
    let mut record = read_one::<Chess>("[Event \"?\"] *");
    let first = record.tree.add(NodeId::ROOT, Step::Unread("1 (2".into()));
    record.tree.add(first, Step::Unread("e4".into()));
    let (text, losses) = written(&record.into(), None);
    assert!(text.ends_with("{1 (2} {e4} *\n") && losses.len() == 1, "{text}");
}

#[test]
fn comments_stay_text() {
    for (comment, wanted, losses) in [
        ("a\n%b\n [c]\n\n{d", "{a\n %b\n  [c]\n\n{d}", 0),
        ("a {b} c", "{a ｛b｝ c}", 1),
        ("[%clk 1] [#]", "{[％clk 1] [＃]}", 1),
        ("[Event \"x\"] {", "{［Event \"x\"] {}", 1),
    ] {
        let mut record = read_one::<Chess>("[Event \"?\"] *");
        record.tree.notes_mut(NodeId::ROOT).add_comment(comment);
        let (text, lost) = written(&record.into(), None);
        assert!(text.ends_with(&format!("\n{wanted} *\n")) && lost.len() == losses, "{text}");
        let next = "[Event \"}\"] *";
        assert_eq!(read_all(format!("{text}\n{next}")).len(), 2);
        let back = read_one::<Chess>(text);
        assert_eq!(narrow(back.tree.comment(NodeId::ROOT).unwrap()), comment);
    }
}

fn check<G: Dialect>(record: Record<G>, notation: Notation)
where
    Record<G>: Into<AnyRecord> + TryFrom<AnyRecord>,
{
    let writing = Writing { notation: Some(notation), ..Writing::default() };
    let (back, losses) = round_trip(&record, &PGN, writing);
    assert_eq!(losses.is_empty(), outline(&back) == outline(&record));
    assert_eq!(narrow(&outline(&back)), narrow(&outline(&record)));
    assert_eq!((facts(&back), &back.warnings), (facts(&record), &Vec::new()));
    assert_eq!(written(&back.into(), Some(notation)).0, written(&record.into(), Some(notation)).0);
}

/// Counts the moves, variations and comments that another reader finds.
struct Census;

impl pgn_reader::Visitor for Census {
    type Tags = ();
    type Movetext = [usize; 3];
    type Output = [usize; 3];

    fn begin_tags(&mut self) -> ControlFlow<Self::Output> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Self::Output, [usize; 3]> {
        ControlFlow::Continue([0; 3])
    }

    fn san(&mut self, [moves, ..]: &mut [usize; 3], _: SanPlus) -> ControlFlow<Self::Output> {
        *moves += 1;
        ControlFlow::Continue(())
    }

    fn begin_variation(
        &mut self,
        [_, lines, _]: &mut [usize; 3],
    ) -> ControlFlow<Self::Output, Skip> {
        *lines += 1;
        ControlFlow::Continue(Skip(false))
    }

    fn comment(
        &mut self,
        [.., comments]: &mut [usize; 3],
        _: RawComment,
    ) -> ControlFlow<Self::Output> {
        *comments += 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, counts: [usize; 3]) -> [usize; 3] {
        counts
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn chess_reads_back(record in piece_game_records::<Chess>()) {
        check(record, Notation::San);
    }

    #[test]
    fn another_reader_finds_the_same_structure(record in piece_game_records::<Chess>()) {
        let tree = &record.tree;
        let comments = tree.ids().filter_map(|node| tree.comment(node)).count();
        let wanted = [tree.move_count(), tree.lines().len() - 1, comments];
        let text = written(&record.into(), None).0;
        let found = pgn_reader::Reader::new(text.as_bytes()).read_game(&mut Census);
        assert_eq!(found.unwrap(), Some(wanted));
    }

    #[test]
    fn xiangqi_reads_back(record in piece_game_records::<Xiangqi>(), notation in 0..4_usize) {
        check(record, Xiangqi::NOTATIONS[notation]);
    }
}
