//! Openings by their moves, and their names in other languages.

use std::path::Path;
use std::process::Command;

use super::*;
use crate::game::{Change, Side, chess::Chess, go::Go, shogi::Shogi, xiangqi::Xiangqi};
use crate::library::positions_along;
use crate::library::testing::{Folder, places, search};

#[track_caller]
fn name<G: Cells>(moves: &str) -> String {
    let line = positions_along(G::default(), moves).unwrap();
    opening_of(line).map(|opening| opening.to_string()).unwrap_or_default()
}

const NAJDORF: &str = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6";

#[test]
fn every_table_can_be_read() {
    let faults = [
        formation::read::<Go>(formation::GO).err(),
        formation::read::<Xiangqi>(formation::XIANGQI).err(),
        formation::read::<Shogi>(formation::SHOGI).err(),
    ];
    assert_eq!(faults, [None; 3]);
}

#[test]
fn chess_is_named_by_its_last_known_position_however_that_was_reached() {
    let najdorf = "B90 Sicilian Defense: Najdorf Variation";
    assert_eq!(name::<Chess>(NAJDORF), najdorf);
    assert_eq!(name::<Chess>("Nf3 c5 e4 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 a3 h6"), najdorf);
    assert_eq!(name::<Chess>("e4 c5"), "B20 Sicilian Defense");
    assert_eq!(name::<Chess>(""), "");
    let modern = Opening::new("B50", "Sicilian Defense: Modern Variations").unwrap();
    assert_eq!(modern.short(), "B50 Sicilian: Modern");
}

#[test]
fn xiangqi_is_named_in_either_mirror_image() {
    for moves in [
        "炮二平五 马8进7 马二进三 车9平8 车一平二 马2进3",
        "炮八平五 马2进3 马八进七 车1平2 车九平八 马8进7",
    ] {
        let named = name::<Xiangqi>(moves);
        assert!(named.starts_with("C0") && named.contains("中炮对屏风马"), "{named}");
    }
    assert!(name::<Xiangqi>("炮二平五 炮8平5").contains("顺炮"));
    assert_eq!(name::<Xiangqi>("兵七进一"), "E00 仙人指路局");
    assert_eq!(name::<Xiangqi>("兵三进一"), "E00 仙人指路局");
}

#[test]
fn each_side_in_shogi_has_its_own_strategy_and_castle() {
    let moves = "7g7f 3c3d 2g2f 4c4d 2f2e 2b3c 5i6h 8b4b 6h7h 5a6b 8h7g 6b7b 7h8h 7b8b 9i9h 7a7b \
                 8h9i 4a5b";
    assert_eq!(name::<Shogi>(moves), "居飛車・居飛車穴熊 vs 四間飛車・美濃囲い");
    let opening = Opening::new("", name::<Shogi>(moves)).unwrap();
    assert_eq!(opening.headings(GameKind::Shogi, Side::Second), ["四間飛車", "美濃囲い"]);
    let exchange = "7g7f 8c8d 2g2f 4a3b 6i7h 8d8e 8h7g 3c3d 7i8h 2b7g+ 8h7g";
    assert!(name::<Shogi>(exchange).starts_with("角換わり"), "{}", name::<Shogi>(exchange));
    // A rook that comes over to defend, after the right silver has gone up, is no ranging rook.
    let defence = name::<Shogi>("7g7f 3c3d 2g2f 7a7b 2f2e 6c6d 3i3h 7b6c 3h2g 8b4b");
    assert!(defence.contains("居飛車") && !defence.contains("四間飛車"), "{defence}");
}

#[test]
fn go_is_named_in_any_orientation_and_colour() {
    assert_eq!(name::<Go>("Q16 D4 Q4 D17 Q10"), "Sanrensei");
    assert_eq!(name::<Go>("R16 D4 C16 Q4 J17 K4"), "Sanrensei");
    assert_eq!(name::<Go>("D4 Q16 R4 D16 L3"), "Low Chinese Opening");
    assert_eq!(name::<Go>("Q16 D4 Q3 R5 R9"), "", "a pincer");
    assert_eq!(name::<Go>("K10 D4 C16"), "");
}

#[test]
fn a_tag_wins_and_the_moves_fill_in_what_it_leaves_out() {
    let game = |tags: &str| format!("[Event \"?\"]\n{tags}\n\n{NAJDORF} *\n\n");
    let tags = ["", "[ECO \"B99\"]", "[Opening \"Mine\"]\n[Variation \"Own\"]"];
    let files = [
        ("a.pgn", &*tags.map(game).concat()),
        ("b.sgf", "(;B[pd];W[dp];B[pp];W[dc];B[pj];W[cn];B[jp])"),
        ("c.usi", "position startpos moves 7g7f 3c3d 2h6h"),
        (
            "d.pgn",
            "[Game \"Chinese Chess\"]\n\n1. 炮二平五 马8进7 2. 马二进三 车9平8 3. 车一平二 马2进3 4. 兵七进一 卒7进1 5. 车二进六 *",
        ),
    ];
    let index = Folder::with(&files).index();
    for (query, expected) in [
        ("opening:najdorf", "a.pgn#1 a.pgn#2"),
        ("opening:\"sicilian najdorf\"", "a.pgn#1 a.pgn#2"),
        ("opening:own", "a.pgn#3"),
        ("opening:B90", "a.pgn#1 a.pgn#3"),
        ("opening:B95..B99", "a.pgn#2"),
        ("-opening:najdorf game:chess", "a.pgn#3"),
        ("opening:三連星", "b.sgf#1"),
        ("opening:sanrensei", "b.sgf#1"),
        ("opening:四間飛車", "c.usi#1"),
        ("opening:\"fourth file\"", "c.usi#1"),
        ("opening:屏风马", "d.pgn#1"),
        ("opening:中炮对屏风马", "d.pgn#1"),
        ("opening:中砲對屏風馬", "d.pgn#1"),
        ("opening:屏风马对中炮", ""),
        ("opening:\"central cannon vs screen horse\"", "d.pgn#1"),
        ("opening:\"screen horse\"", "d.pgn#1"),
    ] {
        assert_eq!(places(&search(&index, query)), expected, "{query}");
    }
}

#[test]
fn a_branch_is_found_by_the_name_of_its_family() {
    let game = "[Game \"Chinese Chess\"]\n[Opening \"五七炮互进三兵对屏风马\"]\n\n1. 炮二平五 *";
    let index = Folder::with(&[("a.pgn", game)]).index();
    assert_eq!(search(&index, "opening:中炮对屏风马").len(), 1);
    assert_eq!(search(&index, "opening:中炮对反宫马").len(), 0);
}

#[test]
fn a_code_is_not_shown_with_the_name_of_another_volume() {
    let game = |code| format!("[ECO \"{code}\"]\n\n1. Nf3 Nf6 2. c4 g6 *\n\n");
    let index = Folder::with(&[("a.pgn", &["D92", "A16"].map(game).concat())]).index();
    let [other, own] = [0, 1].map(|row| index.row(row).opening().unwrap().to_string());
    assert!(other == "D92" && own.starts_with("A16 English Opening"), "{other}, {own}");
    assert_eq!(search(&index, "opening:english").len(), 2);
}

/// With `KIFU_UPDATE_DOCS` it writes the filter afresh, as a new version of esca needs.
#[test]
#[ignore = "reads esca's table from Cargo's copy of its source"]
fn the_filter_has_the_boards_of_the_chess_table() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--format-version=1", "--filter-platform=host-tuple"]);
    let metadata: serde_json::Value =
        serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let esca = metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == "esca");
    let manifest = Path::new(esca.unwrap()["manifest_path"].as_str().unwrap());
    let mut filter = vec![0u8; chess::FILTER_BITS / 8];
    for volume in 'a'..='e' {
        let table = manifest.with_file_name(format!("data/openings/{volume}.tsv"));
        for row in std::fs::read_to_string(table).unwrap().lines().skip(1) {
            let line = positions_along(Chess::default(), row.rsplit('\t').next().unwrap()).unwrap();
            let (start, mut sum) = (&line[0], 0);
            line[line.len() - 1].visit_changed(start, |cell, new| {
                sum = chess::added(sum, Change { cell, old: start.content(cell), new });
            });
            chess::filter_bits(sum).iter().for_each(|bit| filter[bit / 8] |= 1 << (bit % 8));
        }
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/library/opening/named.bits");
    if std::env::var_os("KIFU_UPDATE_DOCS").is_some() {
        std::fs::write(&path, &filter).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == filter);
}
