//! The move cache: what it answers, what it reads again, and how it mends.

use std::fs;
use std::io::Write;
use std::sync::Arc;

use crate::library::testing::{Folder, pgn, places, search};
use crate::library::{Index, Listing, Request, read_moves};
use crate::source::UNWATCHED;

fn game(moves: &str) -> String {
    pgn("A", "B", "2020", moves)
}

fn mixed() -> Folder {
    let games = [game("1. e4 e5 2. Nf3 *"), game("1. d4 {A  quiet\nSTART} (1. c4) *"), game("*")];
    Folder::with(&[("a.pgn", &games.concat()), ("b.sgf", "(;GM[1];B[pd]C[這是手筋];W[dp])")])
}

#[test]
fn queries_ask_of_the_moves_and_comments() {
    let index = mixed().index();
    for (query, expected) in [
        ("moves:0", "a.pgn#3"),
        ("moves:2..", "a.pgn#1 b.sgf#1"),
        ("has:variations", "a.pgn#2"),
        ("-has:comments", "a.pgn#1 a.pgn#3"),
        ("comment:\"quiet start\"", "a.pgn#2"),
        ("comment:这是|nothing", "b.sgf#1"),
    ] {
        assert_eq!(places(&search(&index, query)), expected, "{query}");
    }
}

#[test]
fn nothing_is_found_before_the_moves_are_read() {
    assert_eq!(search(&Arc::new(mixed().headers()), "-has:comments").len(), 0);
}

/// How many bytes of records it took.
fn update(folder: &Folder) -> (Arc<Index>, u64) {
    let mut index = folder.headers();
    folder.collection.start_counting();
    read_moves(&folder.collection, &mut index, Some(&folder.cache()), UNWATCHED).unwrap();
    (index.into(), folder.collection.bytes_read())
}

#[test]
fn only_new_and_changed_files_are_read_again() {
    let folder = mixed();
    folder.index();
    assert_eq!(update(&folder).1, 0);
    let added = "(;GM[1];B[aa];W[bb];B[cc])";
    fs::write(folder.path("0.sgf"), added).unwrap();
    fs::remove_file(folder.path("b.sgf")).unwrap();
    let (index, bytes_read) = update(&folder);
    assert_eq!(bytes_read, added.len() as u64);
    assert_eq!(places(&search(&index, "moves:3|0")), "0.sgf#1 a.pgn#1 a.pgn#3");
    assert_eq!(places(&search(&index, "comment:quiet has:variations")), "a.pgn#2");
}

#[test]
fn a_file_that_has_grown_keeps_its_rows_across_blocks() {
    let first = game("1. e4 *").repeat(4200) + "[White \"C\"]\n\n1. d4";
    let folder = Folder::with(&[("a.pgn", &first), ("b.sgf", "(;B[aa];W[bb];B[cc];W[dd])")]);
    folder.index();
    let mut file = fs::File::options().append(true).open(folder.path("a.pgn")).unwrap();
    write!(file, " d5 *\n\n{}", game("1. c4 c5 2. g3 *")).unwrap();
    let index = folder.index();
    assert_eq!(search(&index, "moves:1").len(), 4200);
    assert_eq!(places(&search(&index, "moves:2..")), "a.pgn#4201 a.pgn#4202 b.sgf#1");
}

#[test]
fn damage_anywhere_is_noticed_and_mended() {
    let long = "1. Nf3 Nf6 2. Ng1 Ng8 ".repeat(6) + "13. e4 {end} *";
    let folder = Folder::with(&[("a.pgn", &game(&long))]);
    let end = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
    let sought = crate::library::PositionQuery::read_position(end).unwrap();
    let request = Request {
        query: crate::library::Query::parse("moves:25 comment:end"),
        narrowings: vec![crate::library::Narrowing::Reaching(sought)],
        ..Request::default()
    };
    let (path, mut noticed) = (folder.cache().moves_path(), 0);
    folder.index();
    let sound = fs::read(&path).unwrap();
    for at in (0..sound.len()).step_by(5) {
        let mut damaged = sound.clone();
        damaged[at] ^= 0x41;
        fs::write(&path, damaged).unwrap();
        let mut index = folder.index();
        let mut found = Listing::search(index.clone(), request.clone()).len();
        if index.has_damaged_moves() {
            noticed += 1;
            let cache = folder.cache();
            read_moves(&folder.collection, Arc::make_mut(&mut index), Some(&cache), UNWATCHED)
                .unwrap();
            found = Listing::search(index, request.clone()).len();
        }
        assert_eq!(found, 1, "byte {at}");
    }
    assert!(noticed > 10);
}
