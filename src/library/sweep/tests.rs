//! Sources that are read in pieces: databases, on the disk and in archives, and large files.

use std::fs;
use std::io::{Cursor, Write};
use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use crate::format::Overrides;
use crate::format::database::testing::*;
use crate::game::Side;
use crate::library::testing::{Folder, places, search};
use crate::library::{Collection, Found, Index, Passes, sweep, update_index};
use crate::record::Field;
use crate::source::UNWATCHED;

type Members = Vec<(String, Vec<u8>)>;

fn named(stem: &str, set: Set) -> Members {
    set.into_iter().map(|(extension, bytes)| (format!("{stem}.{extension}"), bytes)).collect()
}

fn folder_of(files: Members) -> Folder {
    let folder = Folder::with(&[]);
    files.iter().for_each(|(name, bytes)| fs::write(folder.path(name), bytes).unwrap());
    folder
}

fn zip(members: Members) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn tar(members: Members) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members.into_iter().rev() {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    archive.into_inner().unwrap()
}

/// `base.cbh:cbh` for each source. Every row must open, and say what its record does.
fn sources(index: &Index) -> String {
    let mut found = Vec::new();
    for row in (0..index.len() as u32).map(|row| index.row(row)) {
        let record = row.entry().read(Overrides::default(), UNWATCHED).unwrap();
        let (listed, read) = (row.header(), record.header());
        for field in Field::ALL {
            match field {
                Field::Date => assert_eq!(row.date(), read.date()),
                Field::Opening => assert_eq!(listed.opening_name(), read.opening_name()),
                Field::Rating(side) => assert_eq!(
                    row.rating(side).map(|it| it.to_string()).as_deref(),
                    read.get(field)
                ),
                _ => assert_eq!(listed.get(field), read.get(field)),
            }
        }
        assert_eq!((listed.winner, listed.is_deleted), (read.winner, read.is_deleted));
        found.push(format!("{}:{}", row.source().file_name(), row.entry().location.format.id));
    }
    found.dedup();
    found.join(" ")
}

fn problems(index: &Index) -> Vec<String> {
    index.problems().iter().map(|it| it.fault.report(it.source.file_name())).collect()
}

#[test]
fn a_set_is_one_source_in_a_folder_or_an_archive() {
    let spare = ["cbl", "ini", "cbm"].map(|it| (it, chessbase_sample().remove(3).1));
    let chessbase = || named("base", [chessbase_sample(), spare.to_vec()].concat());
    let shouted =
        named("OLD", scid_4_sample()).into_iter().map(|it| (it.0.replace("sg4", "SG4"), it.1));
    let inner = vec![("inner.cbv".to_owned(), cbv(&chessbase()))];
    let archives = vec![
        ("a.cbv".to_owned(), cbv(&chessbase())),
        ("b.zip".to_owned(), zip([named("x/five", scid_5_sample()), inner].concat())),
        ("c.tar".to_owned(), tar([chessbase(), named("four", scid_4_sample())].concat())),
    ];
    let folder = folder_of([chessbase(), shouted.collect(), archives].concat());
    let index = folder.index();
    assert_eq!(problems(&index), [""; 0]);
    assert_eq!(
        sources(&index),
        "OLD.si4:scid a.cbv:cbv inner.cbv:cbv five.si5:scid base.cbh:cbh four.si4:scid base.cbh:cbh"
    );
    assert_eq!(places(&search(&index, "is:deleted format:scid")), "OLD.si4#3 four.si4#3");
    assert_eq!(places(&search(&index, "comment:naive format:cbv")), "a.cbv#1 inner.cbv#1");

    // A shell's `*`, any one file of the set, and a path into an archive.
    for (paths, found) in [
        (&["base.cba", "base.cbh", "base.ini"][..], "base.cbh:cbh"),
        (&["OLD.SG4"], "OLD.si4:scid"),
        (&["c.tar/four.si4"], "four.si4:scid"),
    ] {
        let paths = Vec::from_iter(paths.iter().map(|it| folder.path(it)));
        let collection = Collection::new(&paths, Overrides::default(), Passes::One);
        let index = update_index(&collection, &Index::default(), |_| Continue(())).unwrap();
        assert_eq!((&*sources(&index), index.problems().len()), (found, 0));
        assert!(index.len() <= 3);
    }
}

#[test]
fn a_change_to_any_file_of_a_set_refreshes_the_index() {
    let folder = folder_of(named("base", chessbase_sample()));
    let old = folder.headers();
    assert!(update_index(&folder.collection, &old, |_| Continue(())).is_none());
    let mut players = chessbase(b"Tarrasch", &[]).remove(3).1;
    players.push(0);
    fs::write(folder.path("base.cbp"), players).unwrap();
    assert!(old.row(0).entry().read(Overrides::default(), UNWATCHED).unwrap_err().is_stale());
    let new = Arc::new(update_index(&folder.collection, &old, |_| Continue(())).unwrap());
    assert_eq!(places(&search(&new, "black:tarrasch")), "base.cbh#1 base.cbh#2");

    fs::remove_file(folder.path("base.cba")).unwrap();
    let index = update_index(&folder.collection, &new, |_| Continue(())).unwrap();
    assert_eq!(
        problems(&index),
        ["base.cbh: base.cba is missing, so the games have no annotations"]
    );
}

#[test]
fn what_cannot_be_read_says_why() {
    let mut files = named("lost", scid_4_sample());
    files.remove(0);
    files.extend(["new.2cbh", "new.2cbg"].map(|it| (it.to_owned(), vec![0; 200])));
    let mut damaged = cbv(&named("base", chessbase_sample()));
    let event = memchr::memmem::find(&damaged, b"Casual").unwrap();
    damaged[event] = b'X';
    files.push(("bad.cbv".to_owned(), damaged));
    files.push(("really.cbh".to_owned(), b"[Event \"a\"]\n\n1. e4 *\n".to_vec()));
    let folder = folder_of(files);
    let index = folder.headers();
    assert_eq!(sources(&index), "bad.cbv:cbv really.cbh:pgn");
    let expected = [
        "bad.cbv: base.cbt: a block of the archive is damaged",
        "bad.cbv: base.cbt is damaged, so some events are unknown",
        "lost.sg4: the .si4 file of its database is missing",
        "new.2cbh: ChessBase's .2cbh format is not supported: in ChessBase, copy the games into a .cbh database or a PGN file",
    ];
    assert_eq!(problems(&index), expected);
}

/// Of such a file, workers take stretches, and read most games' tags by a glance.
#[test]
fn the_rows_of_a_large_pgn_file_are_those_of_its_records() {
    let game = |number: usize| {
        let odd = [
            "",
            "[WhiteTitle \"GM\"]\n",
            "[Opening \"A\"]\n[Variation \"B\"]\n",
            "[Title \" é\"]\n",
            "[Opening \"A B\"]\n[Variation \"B\"]\n",
            "[Variation \"B\"]\n",
        ];
        let moves =
            ["1. e4 e5 1-0", "1. d4 {a\n[Event \"x\"]\n\n1. c4 1-0\n} 1-0", "1. Nf3 Ke3 1-0"];
        format!(
            "[Event \"{}\"]\n[Date \"19{:02}.??.??\"]\n[White \"P{}\"]\n[Black \"?\"]\n[Result \"1-0\"]\n[WhiteElo \"{number}\"]\n{}\n{}\n\n",
            "long ".repeat(number % 9) + "e",
            number % 100,
            number % 77,
            odd[number / 3 % 6],
            moves[number % 3]
        )
    };
    let text = String::from_iter((1..=9000).map(game));
    let folder = Folder::with(&[("a.pgn", &text)]);
    let index = folder.headers();
    assert_eq!((text.len() > 1 << 20, index.len(), &*sources(&index)), (true, 9000, "a.pgn:pgn"));
    assert!(
        (0..9000)
            .all(|row| index.row(row).rating(Side::First) == Some(index.row(row).ordinal() as u64))
    );

    let last_fault = std::sync::Mutex::new(None);
    let visit = |(): &mut (), _: &_, found: Found| {
        if let Found::Record(8999, raw) = found {
            *last_fault.lock().unwrap() = raw.read().unwrap().warnings()[0].line;
        }
    };
    let _ = sweep(&folder.collection, visit, |()| Continue::<()>(()));
    let line = text[..text.rfind("Ke3").unwrap()].lines().count() as u64;
    assert_eq!(last_fault.into_inner().unwrap(), Some(line));
}
