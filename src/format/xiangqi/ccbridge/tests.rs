//! Records and libraries in each of CCBridge's formats, built byte by byte.

use std::io::Write;

use encoding_rs::GBK;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::old_library::unpack;
use crate::format::Spool;
use crate::format::testing::{format_of, outline, read_all, read_one};
use crate::game::xiangqi::Xiangqi;
use crate::game::{Game, Outcome, Side};
use crate::record::{AnyRecord, FaultKind, Field, Record};

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

fn filled(length: usize, parts: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; length];
    parts.iter().for_each(|&(at, part)| bytes[at..][..part.len()].copy_from_slice(part));
    bytes
}

/// Two kings, and two first moves for Black's.
fn cbr(version: u8, title: &str) -> Vec<u8> {
    let (title_at, red_at, result_at, [e9, e8, f9]) = match version {
        1 => (52, 948, 1820, [0x40, 0x41, 0x50]),
        _ => (180, 1076, 2076, [4, 13, 5]),
    };
    let parts: [(usize, &[u8]); 9] = [
        (0, b"CCBridge Record"),
        (19, &[version]),
        (title_at, &utf16(&format!("{title}\0rubbish"))),
        (red_at, &utf16("高华")),
        (result_at - 40, b"C66"),
        (result_at, &[2]),
        (result_at + 40, &[12]),
        (result_at + 44 + 4, &[0x25]),
        (result_at + 44 + 84, &[0x15]),
    ];
    let tree = [&[0, 0, 0, 0, 7, 0, e9, e8][..], &counted(&utf16("好棋")), &[1, 0, e9, f9]];
    [filled(result_at + 138, &parts), tree.concat()].concat()
}

/// Each entry is its flags, its place in the order and its title.
pub fn library(entries: &[(u8, u8, &str)]) -> Vec<u8> {
    let mut file = filled(66_624, &[(0, b"CCBridgeLibrary"), (60, &[entries.len() as u8])]);
    for &(flags, order, _) in entries {
        file.extend(filled(276, &[(0, &[flags]), (4, &[order]), (8, &[1])]));
    }
    file.extend(entries.iter().flat_map(|entry| filled(4096, &[(0, &cbr(2, entry.2))])));
    file
}

/// A library that announces `count` records and holds one.
fn old_library(count: u8) -> Vec<u8> {
    let text = |text: &str| counted(&GBK.encode(text).0);
    let record = [
        filled(44, &[(4, &[0x4a]), (20, &[0x51])]),
        text("残局基础"),
        vec![0; 24],
        vec![3, 0, 0, 0],
        vec![0; 16],
        text("红方先走||和棋"),
        filled(43, &[(0, &[1]), (39, &[3])]),
        [[1, 0, 0x39, 0x38, 0, 0], [2, 0, 0x40, 0x41, 0, 0], [2, 0, 0x40, 0x50, 0, 0]].concat(),
        GBK.encode("\r\n\r\n变着\r\n").0.into(),
    ]
    .concat();
    let size = (record.len() as u32 + 4).to_le_bytes();
    let body = [&filled(66, &[(58, &[count])]), &size[..], &record].concat();
    let header = [&b"CCBridge\x15\0\0\0\0\0\0\0"[..], &(body.len() as u32).to_le_bytes()].concat();
    let mut encoder = ZlibEncoder::new(header, Compression::fast());
    encoder.write_all(&body).unwrap();
    encoder.finish().unwrap()
}

/// Each record's title, or its fault.
fn titles(file: &[u8]) -> Vec<String> {
    let title = |record: AnyRecord| record.header().get(Field::Title).unwrap().into();
    read_all(file).into_iter().map(|read| read.map_or_else(|fault| fault.message, title)).collect()
}

#[test]
fn both_versions_of_a_record_are_read() {
    for version in [1, 2] {
        let record = read_one::<Xiangqi>(cbr(version, "对局"));
        assert_eq!((&*outline(&record), record.warnings.len()), ("e9e8 {好棋} (e9f9)", 0));
        assert_eq!(record.start.fen().unwrap(), "4k4/9/9/9/9/9/9/9/9/3K5 b - - 0 12");
        assert_eq!(["Title", "Red"].map(|tag| record.tags.first(tag).unwrap()), ["对局", "高华"]);
        assert_eq!(record.header.winner, Some(Outcome::Win(Side::Second)));
        assert_eq!(record.header.get(Field::OpeningCode), Some("C66"));
    }
}

#[test]
fn a_record_that_is_cut_keeps_what_came_before() {
    let record = read_one::<Xiangqi>(&cbr(2, "")[..2228]);
    assert_eq!((&*outline(&record), record.warnings[0].byte), ("e9e8 {好}", Some(2226)));
}

#[test]
fn a_library_lists_its_games_in_display_order() {
    let file = library(&[(7, 2, "b"), (5, 0, "deleted"), (7, 1, "a")]);
    assert_eq!(titles(&file), ["a", "b"]);
    assert_eq!(
        titles(&file[..file.len() - 5000]),
        ["the library is cut short before this record", "b"]
    );
}

#[test]
fn an_old_library_stores_variations_by_ply() {
    let record: Record<Xiangqi> = read_one(old_library(1));
    assert_eq!(outline(&record), "{红方先走\n和棋} d0d1 e9e8 (e9f9 {变着})");
    assert_eq!((record.header.winner, record.header.encoding), (Some(Outcome::Draw), Some(GBK)));
    assert_eq!(record.warnings, []);
}

#[test]
fn damage_to_an_old_library_is_reported() {
    assert_eq!(
        titles(&old_library(200)),
        ["残局基础", "the library is cut short before this record"]
    );
    let mut file = old_library(1);
    *file.last_mut().unwrap() ^= 1;
    assert_eq!(titles(&file), ["残局基础", "the library is damaged"]);
}

#[test]
fn no_damage_causes_a_panic() {
    let files = [cbr(1, "a"), cbr(2, "b"), library(&[(7, 1, "a")]), old_library(1), XML.into()];
    files.into_iter().for_each(crate::fuzz::mutation::damage);
}

#[test]
fn unpacking_has_a_limit() {
    let unpacked = unpack(&mut &old_library(1)[..], &mut Spool::default(), 100);
    assert_eq!(unpacked.unwrap_err().kind, FaultKind::Limit);
}

const XML: &str = r#"<?xml version="1.0"?>
<ChineseChessRecord><Head><Name>A &amp; B</Name><Red/><RecordResult>1</RecordResult></Head>
<MoveList><Move value="00-00"><![CDATA[a<b]]></Move><Move value="77-47" branch="1"/>
<Move value="70-62" end="1">c</Move><Move value="26-25" end="1"/></MoveList></ChineseChessRecord>"#;

#[test]
fn xml_holds_the_same_tree() {
    let record = read_one::<Xiangqi>(XML);
    assert_eq!((&*outline(&record), record.warnings.len()), ("{a<b} h2e2 (c3c4) h9g7 {c}", 0));
    assert_eq!(record.header.winner, Some(Outcome::Win(Side::First)));
    assert_eq!(titles(XML.repeat(2).as_bytes()), ["A & B"; 2]);
}

#[test]
fn the_head_may_follow_the_moves() {
    let xml = XML.replace("</MoveList>", "</MoveList><Head><Black>乙</Black></Head>");
    assert_eq!(read_one::<Xiangqi>(xml).header.get(Field::Player(Side::Second)), Some("乙"));
}

#[test]
fn xml_that_is_cut_keeps_what_came_before() {
    for cut in ["<Move value=\"26", "26-25"] {
        let record = read_one::<Xiangqi>(XML.split(cut).next().unwrap());
        assert_eq!((&*outline(&record), record.warnings.len()), ("{a<b} h2e2 h9g7 {c}", 1));
    }
}

#[test]
fn prose_about_the_xml_is_no_record() {
    assert_eq!(format_of("Its root is <ChineseChessRecord> and it has a head."), None);
}
