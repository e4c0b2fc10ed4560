//! Saves records over their files, to the shelf, and as recovery copies.

use std::fs;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::*;
use crate::format::{Overrides, Snippet};
use crate::home::{Draft, Home, Recovery, Shelf};
use crate::library::{Entry, Index, Passes, update_index};
use crate::record::{AnyRecord, NodeId, with_record};
use crate::source::{Original, UNWATCHED};

fn read(path: &Path) -> Vec<(Entry, AnyRecord)> {
    let collection = Collection::new(&[path.into()], Overrides::default(), Passes::Many);
    let index =
        update_index(&collection, &Index::default(), |_| ControlFlow::Continue(())).unwrap();
    let entries = (0..index.len() as u32).map(|row| index.row(row).entry());
    let with_record = |entry: Entry| {
        let record = entry.read(Overrides::default(), UNWATCHED).unwrap();
        (entry, record)
    };
    entries.map(with_record).collect()
}

fn record(text: &str) -> AnyRecord {
    Snippet::new(text.to_owned()).unwrap().read(0).unwrap().0
}

fn comment(record: &AnyRecord) -> Option<&str> {
    with_record!(record, record => record.tree.comment(record.tree.next(NodeId::ROOT)?))
}

fn commented(mut record: AnyRecord, text: &str) -> AnyRecord {
    with_record!(&mut record, record => {
        record.tree.notes_mut(record.tree.next(NodeId::ROOT).unwrap()).comment = text.to_owned()
    });
    record
}

struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::write(&path, bytes).unwrap();
        path
    }
}

fn save(to: SaveTo, record: &AnyRecord) -> Result<Saved, FileError> {
    let home = Scratch::new();
    to.save(record, "", &super::OwnStorage(Home::at(home.0.path(), home.0.path())))
}

fn save_over(path: &Path, index: usize, text: &str) -> Result<Saved, FileError> {
    let (entry, record) = read(path).swap_remove(index);
    let original = Original::of(&entry, &record).map_err(|fault| FileError::new("", fault))?;
    save(SaveTo::Over(original), &commented(record, text))
}

#[test]
fn the_other_records_of_a_file_stay_byte_for_byte() {
    let kif = "先手：羽生善治\r\n手数----指手---------消費時間--\r\n1 ７六歩(77)\r\n2 投了\r\n";
    let plain: fn(&str) -> Vec<u8> = |text| text.into();
    let utf16: fn(&str) -> Vec<u8> =
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let gbk: fn(&str) -> Vec<u8> = |text| GBK.encode(text).0.into();
    let big5: fn(&str) -> Vec<u8> = |text| BIG5.encode(text).0.into();
    let xiangqi = "[Game \"Chinese Chess\"]\n[Red \"許銀川\"]\n[Event \"全國象棋個人賽\"]\n\n1. 馬二進三 馬８進７ *\n\n";
    let sjis: fn(&str) -> Vec<u8> = |text| SHIFT_JIS.encode(text).0.into();
    for (name, encode, [before, own, after]) in [
        (
            "a.pgn",
            plain,
            [
                "\u{feff}[White  \"A\"]\n1.e4   *\n\n\n",
                "[White \"B\"]\n\n1. d4 *",
                "\n\n[White \"C\"]\n1.c4 *\nfooter",
            ],
        ),
        ("b.sgf", plain, ["\u{feff}", "(;PB[B];B[aa])", "(;PB[C] ;B[bb])"]),
        ("c.sgf", gbk, ["(;CA[gb2312]PB[江维杰]PW[辜梓豪];B[aa])\r\n", "(;PB[B];B[bb])", "\r\n"]),
        ("d.sgf", utf16, ["\u{feff}(;PB[江维杰];B[aa])\n", "(;PB[B];B[bb])", "\n(;PB[𠮷];B[cc])"]),
        ("g.pgn", big5, [xiangqi, xiangqi, xiangqi]),
        ("e.kif", sjis, [kif, kif, kif]),
        (
            "f.csa",
            plain,
            [
                "V2.2\nN+A\nPI\n+\n+7776FU\n/\n",
                "V2.2\nN+B\nPI\n+\n+2726FU",
                "\n/\nV2.2\nN+C\nPI\n+\n+1716FU\n",
            ],
        ),
    ] {
        let scratch = Scratch::new();
        let path = scratch.file(name, encode(&[before, own, after].concat()));
        let (count, index) = (read(&path).len(), usize::from(before.len() > 3));
        let first = save_over(&path, index, "a longer comment").unwrap();
        let edited = commented(read(&path).swap_remove(index).1, "妙手");
        save(SaveTo::Over(first.original), &edited).unwrap();
        let (bytes, records) = (fs::read(&path).unwrap(), read(&path));
        assert!(bytes.starts_with(&encode(before)) && bytes.ends_with(&encode(after)), "{name}");
        assert!(bytes.windows(encode("妙手").len()).any(|part| part == encode("妙手")), "{name}");
        assert_eq!((records.len(), comment(&records[index].1)), (count, Some("妙手")), "{name}");
    }
}

#[test]
fn a_saved_file_keeps_the_notation_that_it_had() {
    let xiangqi = "[Game \"Chinese Chess\"]";
    for (tag, moves) in [
        (xiangqi, "H2-E2 H9-G7"),
        (xiangqi, "h2e2 h9g7"),
        (xiangqi, "h3e3 h10g8"),
        (xiangqi, "C2=5 H8+7"),
        (xiangqi, "C2.5 H8+7"),
        (xiangqi, "P2-5 M8.7"),
        (xiangqi, "Che2 Hg7"),
        (xiangqi, "Nc3 Ng8"),
        (xiangqi, "馬二進三 馬８進７"),
        ("[White \"A\"]", "Sf3 Sc6"),
        ("[White \"A\"]", "Ng1-f3 e7-e5"),
        ("[White \"A\"]", "g1f3 b8c6"),
        ("[White \"A\"]", "♘f3 ♘c6"),
    ] {
        let scratch = Scratch::new();
        let path = scratch.file("a.pgn", format!("{tag}\n\n1. {moves} *\n"));
        save_over(&path, 0, "Hm.").unwrap();
        let text = fs::read_to_string(path).unwrap();
        assert!(text.contains(&moves.replace(' ', " {Hm.} 1... ")), "{text}");
    }
}

#[test]
fn what_is_saved_reads_back_or_is_refused() {
    let games = "[White \"A\"]\n\n1. e4 *\n\n[White \"Карпов\"]\n[Black \"Каспаров\"]\n\n1. d4 *\n";
    let scratch = Scratch::new();
    let path = scratch.file("a.pgn", WINDOWS_1251.encode(games).0);
    save_over(&path, 0, "Зевок").unwrap();
    assert_eq!(comment(&read(&path)[0].1), Some("Зевок"));
    // With these for its only letters, the file would pass for Russian.
    let path = scratch.file("b.pgn", WINDOWS_1252.encode("[White \"Réti\"]\n\n1. e4 *\n").0);
    let error = save_over(&path, 0, &"õîðîøèé õîä ".repeat(9)).err().unwrap().to_string();
    assert!(error.contains("would be taken for windows-1251"), "{error}");
}

#[test]
fn of_two_saves_at_once_one_is_refused() {
    let (scratch, together) = (Scratch::new(), std::sync::Barrier::new(2));
    for _ in 0..20 {
        let path = scratch.file("a.sgf", "(;B[aa])(;B[bb])");
        let save = |index: usize| {
            let (entry, record) = read(&path).swap_remove(index);
            let original = Original::of(&entry, &record).unwrap();
            together.wait();
            save(SaveTo::Over(original), &commented(record, "Mine.")).is_ok()
        };
        let saved = std::thread::scope(|scope| {
            [0, 1].map(|index| scope.spawn(move || save(index))).map(|it| it.join().unwrap())
        });
        let kept = Vec::from_iter(read(&path).iter().map(|it| comment(&it.1).is_some()));
        assert!(saved[0] != saved[1] && kept == saved, "{saved:?} {kept:?}");
    }
}

#[test]
fn a_file_that_cannot_take_the_record_whole_is_left_alone() {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(b"(;B[aa])").unwrap();
    let sjis = SHIFT_JIS.encode("(;CA[Shift_JIS]PB[本因坊];B[aa])").0.into_owned();
    for (name, bytes, why) in [
        ("a.sgf.gz", packed.finish().unwrap(), "archive"),
        ("b.usi", b"position startpos moves 7g7f\n".to_vec(), "cannot hold comments"),
        ("c.sgf", sjis, "characters that Shift_JIS lacks"),
        ("d.epd", b"k7/8/8/8/8/8/8/K6R w - - bm Rh8+;\n".to_vec(), "does not write EPD"),
        (
            "e.sgf",
            b"(;CA[UTF-8]PB[\xe7\xa2\x81\xe7\xa2\x81\xe7\xa2\x81\xff];B[aa];W[b".to_vec(),
            "could not read all",
        ),
    ] {
        let scratch = Scratch::new();
        let path = scratch.file(name, &bytes);
        let error = save_over(&path, 0, "이세돌").err().unwrap().to_string();
        assert!(error.contains(why), "{error}");
        assert_eq!(
            (fs::read(&path).unwrap(), fs::read_dir(&scratch.0).unwrap().count()),
            (bytes, 1)
        );
    }
}

#[test]
fn a_new_file_takes_its_format_from_its_name_and_replaces_nothing() {
    let (scratch, game) =
        (Scratch::new(), commented(record("position startpos moves 7g7f"), "Hm."));
    let save =
        |name| save(SaveTo::NewFile(scratch.0.path().join(name).display().to_string()), &game);
    assert!(save("a").unwrap().original.path.ends_with("a.kif"));
    assert_eq!([save("b.csa"), save("c.usi")].map(|saved| saved.unwrap().is_whole), [true, false]);
    assert!(save("a.kif").err().unwrap().to_string().contains("the file exists"));
    assert!(
        SHIFT_JIS.decode(&fs::read(scratch.0.path().join("a.kif")).unwrap()).0.contains("７六歩")
    );
    assert!(save("d.pdf").err().unwrap().to_string().ends_with("Try .kif"));
    assert!(save("d.sgf").err().unwrap().to_string().ends_with("Try .kif"));
}

#[test]
fn the_shelf_names_each_record_and_takes_it_once() {
    let scratch = Scratch::new();
    let path = scratch.file("in.sgf", "(;PB[../a]PW[b]DT[2020-01-02];B[aa])(;B[bb])(;B[cc])");
    let shelf = || Shelf::at(scratch.0.path().join("shelf"));
    let add = |path| Added::from_path(shelf(), path, &|_| ControlFlow::Continue(())).summary();
    assert_eq!(add(&path), "Added 3 records to your shelf.");
    assert_eq!(add(scratch.0.path()), "Your shelf has the 3 records already.");
    let names =
        read(&shelf().folder).into_iter().map(|(entry, _)| entry.source.file_name().into_owned());
    assert_eq!(Vec::from_iter(names), ["2020-01-02 .. a - b.sgf", "in (2).sgf", "in.sgf"]);
}

#[test]
fn a_copy_is_offered_once_its_kifu_is_gone_and_a_damaged_one_is_kept() {
    let scratch = Scratch::new();
    let start = || Recovery::at(scratch.0.path().to_owned(), None);
    let (first, record) = (start(), commented(record("(;B[aa])"), "Mine."));
    first.note(Some(Draft { record, name: "a.sgf".to_owned(), original: None, place: None }));
    first.save().unwrap();
    assert!(start().abandoned().is_empty());
    #[cfg(unix)]
    for file in
        fs::read_dir(&scratch.0).unwrap().flatten().filter(|it| it.metadata().unwrap().len() > 0)
    {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o77, 0);
    }
    drop(first);
    let second = start();
    let (draft, claim) = second.abandoned().remove(0).unwrap();
    assert_eq!(comment(&draft.record), Some("Mine."));
    second.adopt(claim);
    second.note(None);
    second.save().unwrap();
    assert_eq!(fs::read_dir(&scratch.0).unwrap().count(), 0);
    let damaged = scratch.file("copy.txt", "kifu recovery 2\n");
    assert!(
        start().abandoned().remove(0).err().unwrap().to_string().contains("copy.txt: ")
            && damaged.exists()
    );
}
