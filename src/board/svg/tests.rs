//! What the diagrams hold. Each is read back with an XML parser.

use quick_xml::events::Event;

use super::*;
use crate::board::Depth;
use crate::format::testing::read_one;
use crate::game::{chess::Chess, go::Go, shogi::Shogi, xiangqi::Xiangqi};
use crate::record::AnyRecord;

fn drawn<G: Draw>(input: &str, plies: usize, ascii: bool) -> String
where
    Record<G>: TryFrom<AnyRecord>,
{
    let (record, look) = (read_one::<G>(input), Look::new(Depth::None, ascii).unwrap());
    let (node, record) = (record.node_after(plies), &record);
    let position = record.position_at(node);
    let board = Board::new(&position, &look).marked_at(record, node);
    let svg = Diagram { board, record, node, notes: &[], notation: G::notation(None) }.svg();
    let mut reader = quick_xml::Reader::from_str(&svg);
    while reader.read_event().unwrap() != Event::Eof {}
    svg
}

#[track_caller]
fn holds(svg: &str, counts: &[(&str, usize)]) {
    for &(part, count) in counts {
        assert_eq!(svg.matches(part).count(), count, "{part} in {svg}");
    }
}

#[test]
fn go_has_its_stones_marks_and_last_move() {
    let sgf = "(;SZ[5]RE[W+R];B[aa];W[bb]TR[aa]LB[cc:好]TB[ee])";
    let svg = drawn::<Go>(sgf, 2, false);
    holds(&svg, &[(r#"r="21""#, 2), (r#"r="7""#, 1), ("M0-14", 1), (r#"width="16.0""#, 1)]);
    holds(&svg, &[(">好<", 1), (">E<", 2), (">After 2. White B4 · W+R</text>", 1)]);
    holds(&drawn::<Go>(sgf, 0, false), &[(r#"r="21""#, 0), (">Black to move</text>", 1)]);
}

#[test]
fn a_corner_problem_is_cropped_and_keeps_its_coordinates() {
    let svg = drawn::<Go>("(;SZ[19]AB[qq][rq]AW[qr][rr];B[sr])", 0, false);
    holds(&svg, &[(r#"r="21""#, 4), (">T<", 2), (">1<", 2), (">A<", 0), (">19<", 0)]);
}

#[test]
fn outside_text_cannot_become_markup() {
    let sgf = "(;CA[UTF-8]SZ[3]PB[<script>&\u{1b}\u{ffff}\"]LB[aa:</g>\u{1}])";
    let svg = drawn::<Go>(sgf, 0, false);
    holds(&svg, &[("&lt;script&gt;&amp;&quot;", 2), ("&lt;/g&gt;", 1), ("<script", 0)]);
    assert!(svg.chars().all(|c| c == '\n' || !c.is_control()) && !svg.contains('\u{ffff}'));
}

#[test]
fn chess_has_drawn_pieces_arrows_squares_and_pockets() {
    let pgn = "[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 {[%cal Gb1c3][%csl Ra8,Rh8]} *";
    let svg = drawn::<Chess>(pgn, 4, false);
    holds(&svg, &[("scale(0.44)", 32), ("opacity", 1), ("#cf5b56", 2), ("After 2... Qxd5", 2)]);
    assert!(!svg.contains(|c| ('♔'..='♟').contains(&c)));
}

#[test]
fn shogi_turns_gotes_pieces_and_counts_the_hands() {
    let usi = "position sfen 4k4/9/9/9/9/9/9/9/4K4 b 12Pr 1 moves P*5e";
    holds(&drawn::<Shogi>(usi, 1, false), &[("rotate(180.0)", 2), (">歩<", 2), (">11<", 1)]);
    holds(&drawn::<Shogi>(usi, 1, true), &[(">K<", 2), (">Sente<", 1)]);
}

#[test]
fn xiangqi_shows_both_ends_of_the_last_move() {
    let pgn = "[Red \"甲\"]\n\n1. 炮二平五 *";
    let svg = drawn::<Xiangqi>(pgn, 1, false);
    holds(&svg, &[(">炮<", 2), (">砲<", 2), (">楚<", 1), ("#2f7bff", 2)]);
}
