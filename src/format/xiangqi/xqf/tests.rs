//! Plain and scrambled files, built byte by byte, and what the writer makes of records.

use encoding_rs::{BIG5, GBK, UTF_8};
use proptest::prelude::*;

use super::XQF;
use crate::format::Writing;
use crate::format::round_trip::{config, piece_game_records, round_trip};
use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::xiangqi::Xiangqi;
use crate::game::{Game, Outcome, Side};
use crate::record::{FaultKind, Field, NodeId, Record, key};

/// Red's chariot on a0 and king on d0, and Black's king on e9.
fn header(version: u8) -> Vec<u8> {
    let mut header = vec![0; 1024];
    header[..3].copy_from_slice(&[b'X', b'Q', version]);
    header[16..48].fill(0xff);
    (header[16], header[20], header[36]) = (0, 30, 49);
    header
}

/// Each node is its squares, its flags and its comment.
fn plain(nodes: &[(u8, u8, u8, &[u8])]) -> Vec<u8> {
    let mut file = header(10);
    for &(from, to, flags, comment) in nodes {
        file.extend([from + 24, to + 32, flags, 0]);
        file.extend((comment.len() as u32).to_le_bytes());
        file.extend(comment);
    }
    file
}

fn branching() -> Vec<u8> {
    plain(&[(0, 0, 0xf0, b"a\r\nb"), (0, 8, 0xff, b""), (49, 59, 0, b"c"), (0, 1, 0, b"")])
}

#[test]
fn the_first_move_may_have_siblings() {
    let record = read_one::<Xiangqi>(branching());
    assert_eq!(outline(&record), "{a\nb} a0a8 (a0a1) e9f9 {c}");
    assert_eq!(record.warnings, []);
}

#[test]
fn scrambled_versions_are_read() {
    // These seeds give 19 for pieces, 111 and 115 for squares, and 1,024 for comments.
    for version in [11, 18] {
        let mut file = header(version);
        file[3] = 0x0f;
        file[8..16].copy_from_slice(&[0x20, 0x40, 0x20, 0x40, 1, 1, 2, 252]);
        file[16..48].iter_mut().for_each(|square| *square = square.wrapping_add(19));
        file[16..48].rotate_left(if version == 11 { 0 } else { 20 });
        let tree = [0, 0, 0x80, 0, 24 + 111, 8 + 32 + 115, 0x20, 0, 1, 4, 0, 0, b'x'];
        let masks = [0x21, 0x41, 0x22, 0x4c].into_iter().cycle();
        let stream = b"[(C) Copyright".iter().zip(masks).map(|(letter, mask)| letter & mask);
        file.extend(stream.zip(tree).map(|(key, byte)| key.wrapping_add(byte)));
        let record = read_one::<Xiangqi>(file);
        assert_eq!(record.start.pieces(), "4k4/9/9/9/9/9/9/9/9/R2K5");
        assert_eq!((&*outline(&record), record.warnings.len()), ("a0a8 {x}", 0));
    }
}

#[test]
fn the_first_move_tells_who_starts() {
    let record = read_one::<Xiangqi>(plain(&[(0, 0, 0xf0, b""), (49, 48, 0, b"")]));
    assert_eq!((record.start.turn(), record.warnings.len()), (Side::Second, 0));
}

#[test]
fn a_move_of_no_piece_costs_only_its_line() {
    let file = plain(&[(0, 0, 0xf0, b""), (11, 12, 0xff, b""), (49, 48, 0, b""), (0, 1, 0, b"")]);
    let record = read_one::<Xiangqi>(file);
    assert_eq!(outline(&record), "\"b1b2\" (a0a1) \"e9e8\"");
    let [warning] = &record.warnings[..] else { unreachable!() };
    assert_eq!((warning.kind, warning.byte), (FaultKind::IllegalMove, Some(1032)));
    let (again, losses) = round_trip(&record, &XQF, Writing::default());
    assert_eq!((outline(&again), losses), (outline(&record), vec![]));
}

#[test]
fn every_cut_is_reported() {
    let file = branching();
    for length in (48..file.len()).filter(|&length| length != 1036) {
        let read = read_all(&file[..length]).remove(0);
        assert!(
            read.map_or(length < 1024, |mut record| record.warnings_mut().len() == 1),
            "{length}"
        );
    }
    assert_eq!(outline(&read_one::<Xiangqi>(&file[..1046])), "{a\nb} a0a8");
}

#[test]
fn all_the_text_decides_the_encoding() {
    for (name, comment, encoding) in [
        ("胡荣华", "红方弃车以后，黑方无法解杀。", GBK),
        ("胡榮華", "紅方棄車以後，黑方無法解殺。", BIG5),
        ("Văn Đức", "Đỏ vào pháo đầu", UTF_8),
    ] {
        let mut file = plain(&[(0, 0, 0, &encoding.encode(comment).0)]);
        let stored = encoding.encode(name).0;
        file[304] = 200;
        file[305..][..stored.len()].copy_from_slice(&stored);
        file[51] = 3;
        let record = read_one::<Xiangqi>(file);
        assert_eq!(record.header.get(Field::Player(Side::First)), Some(name));
        assert_eq!(
            (record.header.encoding, record.header.winner),
            (Some(encoding), Some(Outcome::Draw))
        );
    }
}

#[test]
fn text_that_starts_with_the_signature_is_not_claimed() {
    assert_eq!(format_of("XQ\nis short for xiangqi.\n".repeat(99)), None);
}

#[test]
fn what_does_not_fit_is_reported() {
    let mut record = read_one::<Xiangqi>(branching());
    record.set_tag("Red", "黑龙江省象棋队赵国荣");
    record.set_tag("Date", "December 27th, 2016");
    record.set_tag("Round", "3");
    record.tree.notes_mut(NodeId::ROOT).extra.push(key::GLYPH, "14");
    let (again, losses) = round_trip(&record, &XQF, Writing::default());
    assert_eq!(again.tags.first("Red"), Some("黑龙江省象棋队"));
    assert_eq!(again.tags.first("Date"), Some("2016-12-27"));
    assert_eq!(again.tree.extra(NodeId::ROOT, key::GLYPH), ["14"]);
    let expected = ["the tag Round", "more than 15 bytes of Date", "more than 15 bytes of Red"];
    assert_eq!(losses, expected);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn trees_come_back_whole(record in piece_game_records::<Xiangqi>()) {
        let writing = Writing { encoding: Some(UTF_8), ..Writing::default() };
        let (again, _) = round_trip(&record, &XQF, writing.clone());
        prop_assert_eq!(outline(&again), outline(&record));
        prop_assert_eq!((again.header.winner, again.header.date()), (record.header.winner, record.header.date()));
        let write = |record: Record<Xiangqi>| XQF.write(&record.into(), &mut writing.clone());
        prop_assert_eq!(write(again), write(record));
    }
}
