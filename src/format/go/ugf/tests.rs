//! Small records with reviews and figures.

use encoding_rs::SHIFT_JIS;

use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::go::Go;
use crate::game::{Game, Side};
use crate::record::{Field, NodeId, Record, key};

const HEAD: &str = "[Header]\nSize=9\nHdcp=0,6.50\nCoordinateType=JPN\n";
const GAME: &str = "[Data]\nCC,B1,1,0\nGG,W1,2,0\nCG,B1,3,0\n";

#[track_caller]
fn assert_reads(sections: &str, expected: &str, warnings: usize) -> Record<Go> {
    let record = read_one(format!("{HEAD}{sections}"));
    assert_eq!((outline(&record).as_str(), record.warnings.len()), (expected, warnings));
    record
}

#[test]
fn a_handicap_game_counts_rows_from_the_bottom() {
    let text = "# saved\n[Header]\nLang=SJIS\nTitle=第3回,囲碁大会,決勝\nDate=2021/03/04,10:00:00\n\
        Size=9\nHdcp=2,-0.50\nWinner=W,C\nCoordinateType=IGS\nPlayerB=黒田,初段,,\n\
        [Files]\nicon=FFD8\n[Data]\nAA,B1,0,0\nBA,B1,0,0\nCH,W1,1,12 '00:00:12\nYA,B1,2,0\nYZ,MK,3,0\n";
    let record: Record<Go> = read_one(SHIFT_JIS.encode(text).0);
    let header = &record.header;
    assert_eq!((outline(&record).as_str(), record.warnings.len()), ("cb pass", 0));
    assert!(record.start.pieces().ends_with("/XX......."));
    assert_eq!((record.start.turn(), header.komi), (Side::Second, Some(-0.5)));
    let fields = [Field::Event, Field::Round, Field::Rank(Side::First), Field::Result];
    assert_eq!(
        fields.map(|field| header.get(field).unwrap()),
        ["第3回 囲碁大会", "決勝", "初段", "W+R"]
    );
    assert_eq!(record.tree.extra(record.node_after(1), key::SECONDS), ["12"]);
}

#[test]
fn mail_addresses_are_never_kept() {
    let players = "PlayerB=ann,2k,,ann@example.org\nPlayerB2=amy,3k,,amy at example\nPlayerW=bob,b@example.org\n";
    let record = assert_reads(&format!("{players}{GAME}"), "cc gg cg", 0);
    assert!(!format!("{record:?}").contains("example"));
    assert_eq!(record.header.get(Field::Player(Side::First)), Some("ann & amy"));
}

#[test]
fn a_review_adds_variations_and_comments_to_the_game() {
    let review = "[ReviewNode]\nNODE,1,0,0,0\nNODE,2,1,3,3\n VARIATION,\n NODE,7,2,5,5\n  VARIATION,\n\
        NODE,9,1,1,1\n  VARIATIONEND,\n NODE,8,1,20,20\n VARIATIONEND,\nNODE,3,2,7,7\nNODE,4,1,3,7\n\
        VARIATION,\nNODE,10,2,2,2\nVARIATIONEND,\n\
        [ReviewComment]\n.Comment,1\n hi\n.Comment,9\n[ann]\nslow\n";
    let expected = "{hi} cc gg (ee pass (aa {[ann]\nslow})) cg - (bb)";
    assert_reads(&format!("{GAME}{review}"), expected, 0);
}

#[test]
fn a_review_may_be_the_only_copy_of_the_game() {
    let review = "[Data]\n[ReviewNode]\nNODE,2,1,3,3\nVARIATION,\nNODE,7,2,5,5\nVARIATIONEND,\nNODE,3,2,7,7\n";
    assert_reads(review, "cc gg (ee)", 0);
}

#[test]
fn a_diagram_hangs_where_the_game_had_its_stones() {
    let figures = "[Figure]\n.Text,2\nSee A.\n.#,5,4,A\n.EndText\n\
        .Fig,3,1,1,9,9,Better,1,0\nCC,B1,0,0\nEE,W1,1,0\nEF,B1,2,0\n.Text\nEven.\n.EndText\n.EndFig\n";
    let expected = "cc gg {See A.} (ee ef {Even.}) cg";
    let record = assert_reads(&format!("{GAME}{figures}"), expected, 0);
    let (tree, second) = (&record.tree, record.node_after(2));
    let diagram = tree.alternatives(second).next().unwrap();
    assert_eq!(tree.extra(second, "LB"), ["ed:A"]);
    assert_eq!([tree.extra(diagram, "MN"), tree.extra(diagram, "N")], [["1"], ["Better"]]);
}

#[test]
fn a_diagram_of_another_position_edits_the_board() {
    let figure = "[Figure]\n.Fig,1,1,1,9,9,,1,0\nAA,W1,0,0\nBA,B1,1,0\n.EndFig\n";
    let record = assert_reads(&format!("{GAME}{figure}"), "cc gg (- ba) cg", 0);
    let stones = record.position_at(record.tree.ids().last().unwrap_or(NodeId::ROOT)).pieces();
    assert_eq!(stones.trim_end_matches(['.', '/']), "OX");
}

#[test]
fn damage_is_reported_and_its_text_kept() {
    let sections = "[Data]\nCC,B1,1,0\nG?,W1,2,0\nnoise\nCG,B1,3,0\n[Figure]\n.Text,99\nlate\n";
    assert_reads(sections, r#"cc "W[G?,W1,2,0]" cg {late}"#, 3);
}

#[test]
fn joined_files_part_and_other_settings_are_no_records() {
    assert_eq!(read_all(format!("{HEAD}{}{HEAD}{GAME}", GAME.trim_end())).len(), 2);
    assert_eq!(format_of("[Header]\nSize=9\nTitle=Samples\n[Data]\na,b,c\n"), None);
}

#[test]
fn a_variation_that_opens_with_another_leaves_the_game_as_it_is() {
    let review = "[ReviewNode]\nVARIATION,\nVARIATION,\nNODE,7,1,1,1\nVARIATIONEND,\nNODE,8,1,2,2\nVARIATIONEND,\n";
    assert_reads(&format!("{GAME}{review}"), "cc (aa) (bb) gg cg", 0);
}
