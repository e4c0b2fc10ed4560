//! Records as programs and people really write them.

use encoding_rs::{GBK, SHIFT_JIS};
use proptest::prelude::*;

use super::{HGF, SGF, build, header, split};
use crate::format::Text;
use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::go::Go;
use crate::game::{Game, Outcome, Side};
use crate::record::{FaultKind, Field, NodeId, Record};

fn read(input: impl AsRef<[u8]>) -> Record<Go> {
    read_one(input)
}

fn text<'a>(body: &'a str, forced: Option<&'static str>) -> Text<'a> {
    Text { body: body.into(), heading: &[], forced, rules: None, needs_tags: true }
}

#[track_caller]
fn assert_reads(input: &str, expected: &str, warnings: usize) {
    let record = read(input);
    assert_eq!((outline(&record).as_str(), record.warnings.len()), (expected, warnings), "{input}");
}

#[test]
fn the_root_gives_the_header_the_tags_and_the_start() {
    let record = read("(;SZ[3:2]PB[A\nB]RE[w+r]KM[650]AP[x]AP[y]AB[aa:ba]AB[cb]TR[aa]C[hi]W[ab])");
    assert_eq!(record.header.get(Field::Player(Side::First)), Some("A B"));
    assert_eq!(record.header.winner, Some(Outcome::Win(Side::Second)));
    assert_eq!((record.header.komi, record.header.size), (Some(6.5), Some((3, 2))));
    assert_eq!(record.tags.all("AP"), ["x", "y"]);
    assert_eq!(record.tree.extra(NodeId::ROOT, "TR"), ["aa"]);
    assert_eq!((record.start.pieces().as_str(), record.start.turn()), ("XX./..X", Side::Second));
    assert_eq!(outline(&record), "{hi} ab");
}

#[test]
fn old_names_lose_their_small_letters() {
    let record = read("(;GaMe[1]SiZe[ 9 ]BS[Kitani]WS[0];Black[aa]Letters[bb];White[tt])");
    assert_eq!((outline(&record).as_str(), record.header.size), ("aa pass", Some((9, 9))));
    assert_eq!(record.tree.extra(record.tree.next(NodeId::ROOT).unwrap(), "L"), ["bb"]);
    assert_eq!(
        Side::BOTH.map(|side| record.header.get(Field::Player(side))),
        [Some("Kitani"), None]
    );
}

#[test]
fn game_information_may_stand_below_the_root() {
    let record = read("(;FF[4];B[aa](;PB[first]W[bb];RE[B+1])(;PB[other]W[cc]))");
    assert_eq!(record.tags.all("PB"), ["first"]);
    assert_eq!(record.header.winner, Some(Outcome::Win(Side::First)));
}

#[test]
fn escapes_are_counted() {
    let input = "(;C[a\\\\];B[aa]C[b\\];W[aa];W[bb]C[so\\\r\nft\r\n:)]C[c [1d\\]])";
    assert_reads(input, "{a\\} aa {b];W[aa} bb {soft\n:)\nc [1d]}", 0);
    let doubled = SHIFT_JIS.encode("(;CA[SJIS];B[aa]C[日本代表\\];W[bb])").0;
    assert_eq!(outline(&read(doubled)), "aa {日本代表} bb");
}

#[test]
fn damage_is_reported_and_costs_no_move() {
    assert_reads("(;US[Name[3d]]PB[x];B[aa])", "aa", 1);
    assert_reads(
        "(;B[aa]C[see [1] or [2] (now) :] ha];W[bb])",
        "{see [1] or [2] (now) :] ha} aa bb",
        1,
    );
    assert_reads("(;;B[aa]\n--- 注\n;W[bb])", "aa bb", 1);
    assert_reads("(;;B[aa](W[bb])()(;W[cc]))", "aa bb (cc)", 1);
    assert_reads("(;;B[aa]W[bb];B[cc]C[cut", "aa bb cc {cut}", 2);
    assert_reads("(;;B[aa]);W[bb])", "aa bb", 1);
    assert_reads("(;SZ[big]PL[X]AB[zz];B[R16];W[?];B[bb])", "qd \"W[?]\" bb", 4);
    assert_reads("(;;B[aa];W[aa];B[aa]KO[])", "aa aa aa", 1);
}

#[test]
fn a_collection_may_hold_prose_and_unclosed_trees() {
    let input = "Hi (all) (;-)\n(;GM[1];B[aa]\n(;GM[1];B[bb]) see (Fig[1])\n(;GM[4])(;SZ[53])bye";
    let records = read_all(input).into_iter().map(|record| match record {
        Ok(record) => Ok(outline::<Go>(&record.try_into().unwrap())),
        Err(fault) => Err(fault.kind),
    });
    let expected =
        [Ok("aa".into()), Ok("bb".into()), Err(FaultKind::Unsupported), Err(FaultKind::Limit)];
    assert_eq!(Vec::from_iter(records), expected);
    assert_reads("(;GM[1](;GM[1];B[aa])(;GM[1];B[bb]))", "- (- bb) aa", 0);
}

#[test]
fn quoted_records_are_not_records() {
    for input in [
        "for (;;) { f(B[i]); }",
        "let game = \"(;GM[1];B[aa];W[bb];B[cc];W[dd])\";",
        "# Usage\n```\n(;GM[1];B[aa])\n```\n",
        "(; a comment\n(car x))",
    ] {
        assert_eq!(format_of(input), None, "{input}");
    }
}

#[test]
fn handicap_stones_are_implied_only_when_absent() {
    let stones = |input| read(input).start.pieces().matches('X').count();
    assert_eq!(stones("(;HA[3];W[aa])"), 3);
    assert_eq!(stones("(;HA[2];B[pd];B[dp];W[aa])"), 0);
    assert_eq!(stones("(;HA[2];AB[pd][dp];W[aa])"), 0);
    let record = read("(;SZ[2];AB[aa][bb];AE[bb])");
    let end = record.tree.end_of_line(NodeId::ROOT);
    assert_eq!(record.position_at(end).pieces(), "X./..");
    assert_eq!(record.tree.extra(end, "AE"), ["bb"]);
}

#[test]
fn a_bracket_for_every_move_needs_no_stack() {
    let input = format!("(;SZ[9]{}{}", "(;B[]".repeat(20_000), ")".repeat(20_001));
    assert_eq!(read(input).tree.main_moves().count(), 20_000);
}

#[test]
fn the_continuation_is_the_main_line() {
    let input = "(;;B[aa](;W[bb](;B[cc]);B[dd]C[ :) ])(;W[ee]);W[ff];B[gg])";
    assert_reads(input, "aa ff (bb dd { :) } (cc)) (ee) gg", 0);
    assert_eq!(format_of(input), Some("hgf"));
    assert_reads("(;;B[aa](;W[bb]);C[end])", "aa bb (- {end})", 0);
}

#[test]
fn a_short_tail_beside_a_whole_game_is_a_variation_unless_forced() {
    let plies = |input: &str, forced| {
        let record = Record::<Go>::try_from(build::read(&text(input, forced)).unwrap()).unwrap();
        (record.tree.main_moves().count(), record.header.dialect.unwrap())
    };
    let long = format!("(;;B[aa]({});W[bb])", ";W[];B[]".repeat(30));
    assert_eq!(plies(&long, None), (61, "sgf"));
    assert_eq!(plies(&long, Some(HGF.id)), (2, "hgf"));
    assert_eq!(plies("(;;B[aa](;W[cc];B[dd]);W[bb])", Some(SGF.id)), (3, "sgf"));
}

#[test]
fn sina_has_its_own_names_and_words() {
    let input =
        "(\nTE[示例杯决赛]\nRD[2018-4-2]KO[7.5]RE[黑胜2又3/4子]PB[张三]\n;B[pd])\n//AI\n1,2";
    let record = read(GBK.encode(input).0);
    assert_eq!(record.header.dialect, Some("sina"));
    assert_eq!(record.header.get(Field::Event), Some("示例杯决赛"));
    assert_eq!(record.header.get(Field::Date), Some("2018-4-2"));
    assert_eq!(
        (record.header.komi, record.header.winner),
        (Some(7.5), Some(Outcome::Win(Side::First)))
    );
    assert_eq!(record.warnings, []);
}

#[test]
fn a_sina_diagram_is_a_variation_from_where_it_leaves_the_game() {
    let game = "(TE[x]RD[2009];B[aa];W[bb](RN[?]PT[3];B[aa];W[bb];B[cc]C[\\!no])C[two]";
    assert_reads(&format!("{game};B[dd])"), "aa bb {two} dd (cc {no})", 0);
    assert_reads(&format!("{game})"), "aa bb {two} - (cc {no})", 0);
    assert_reads("(TE[x]RD[2009];B[aa];W[bb](RN[?]PT[2];B[aa];W[cc]);B[dd])", "aa bb (cc) dd", 0);
}

proptest! {
    #[test]
    fn both_passes_agree_on_any_jumble(
        input in r"\((;|\(|\)|\[|\]|\\| |é|B\[aa\]|W\[bb\]|C\[|PB\[x\]|GM\[1\]|TE\[e\]|RD\[1\]|PT\[2\]|AB\[aa:bb\]){0,30}"
    ) {
        if let Some(tree) = split::first_tree(input.as_bytes()) {
            let text = text(&input[tree], None);
            let (header, record) = (header::read(&text).unwrap(), build::read(&text).unwrap());
            prop_assert_eq!(&header.into_owned(), record.header());
        }
    }
}
