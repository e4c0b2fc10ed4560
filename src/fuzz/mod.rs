//! What the fuzzers in `tests/fuzz` run, and a quick, seeded stand-in for them in `cargo test`.
//! Any bytes may be refused, but none may cause a panic.

#[cfg(test)]
pub mod mutation;

use std::hint::black_box;
use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};

use crate::club::Place;
use crate::export::json::{self, Summary, Whole};
use crate::format::database::SetKind;
use crate::format::database::testing::in_memory;
use crate::format::{Clues, FORMATS, Format, Location, Overrides, Reader, Scanner, Spool, Writing};
use crate::game::Cells;
use crate::library::{
    Collection, Index, Lines, Listing, Narrowing, Passes, PositionQuery, Query, Request,
    completions, read_moves, update_index,
};
use crate::record::{AnyRecord, Record, with_record};
use crate::source::UNWATCHED;
use crate::ui::Keyboard;
use crate::voice::Packet;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples");

/// A file in the format that is detected, or after a NUL, in the one that the next byte numbers.
pub fn text(bytes: &[u8]) {
    match bytes {
        [0, number, file @ ..] => read(file, Some(FORMATS[usize::from(*number) % FORMATS.len()])),
        file => read(file, None),
    }
}

/// A file in the binary format that the first byte numbers.
pub fn binary(bytes: &[u8]) {
    let [number, file @ ..] = bytes else { return };
    let Some(format) = binary_formats().cycle().nth(usize::from(*number)) else { return };
    let Reader::Binary(reader) = &format.reader else { return };
    black_box((reader.detect)(file));
    read(file, Some(format));
    // Few changes survive decompression, so the bytes also stand for its result.
    let (Some(library), mut spool) = (&reader.library, Spool::default()) else { return };
    let ranges = spool.append(file).ok().and_then(|()| (library.split)(&mut spool).ok());
    for range in ranges.into_iter().flatten() {
        black_box((reader.read)(file.get(range).unwrap_or_default(), None).is_ok());
    }
}

/// A query, a position and a pattern, each of which is then sought among the samples.
pub fn typed(bytes: &[u8]) {
    static INDEX: LazyLock<Arc<Index>> = LazyLock::new(|| {
        let samples = Collection::new(&[SAMPLES.into()], Overrides::default(), Passes::One);
        let index = update_index(&samples, &Index::default(), |_| ControlFlow::Continue(()));
        let mut index = index.unwrap_or_default();
        assert!(read_moves(&samples, &mut index, None, UNWATCHED).is_ok() && index.len() > 0);
        Arc::new(index)
    });
    let text = String::from_utf8_lossy(bytes);
    let query = Query::parse(&text);
    black_box((query.error().map(ToString::to_string), completions(&INDEX, &text)));
    Listing::search(INDEX.clone(), Request { query, ..Request::default() }).highlights(&text);
    for sought in [PositionQuery::read_position(&text), PositionQuery::read_pattern(&text)]
        .into_iter()
        .flatten()
        .chain(PositionQuery::after(&text).unwrap_or_default())
    {
        let narrowings = vec![Narrowing::Reaching(sought)];
        Listing::search(INDEX.clone(), Request { narrowings, ..Request::default() });
    }
}

/// Parts one file of a database from the next, and one packet of a terminal's from the next.
const SEAM: &[u8] = b"\xfe|\xfe";

fn parts(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(at) = memchr::memmem::find(bytes, SEAM) {
        parts.push(&bytes[..at]);
        bytes = &bytes[at + SEAM.len()..];
    }
    [parts, vec![bytes]].concat()
}

/// The files of the kind of database that the first byte numbers, or else a ChessBase archive.
pub fn database(bytes: &[u8]) {
    let [number, files @ ..] = bytes else { return };
    let kind = ["cbh", "si4", "si5"].get(usize::from(*number)).and_then(|it| SetKind::of_index(it));
    let Some(kind) = kind else { return archive(files) };
    let extensions = [kind.index].into_iter().chain(kind.parts.iter().copied());
    let files = Vec::from_iter(extensions.zip(parts(files).into_iter().map(<[u8]>::to_vec)));
    let Some(Ok(database)) = in_memory(&files).map(|files| files.open(None)) else { return };
    for rows in database.blocks().flatten() {
        let _ = rows.try_for_each(Overrides::default(), |raw| {
            let listed = raw.with_header(|header, _| header.clone().into_owned());
            if let Ok(record) = raw.read() {
                assert_eq!(listed.as_ref(), Ok(record.header()));
                assert_eq!(raw.listed().and_then(|it| it.0.date()), record.header().date());
                with_record!(&record, record => replay(record, raw.location));
                black_box(written(&record).count());
            }
            ControlFlow::<()>::Continue(())
        });
    }
}

fn archive(bytes: &[u8]) {
    let Ok(file) = tempfile::NamedTempFile::new() else { return };
    _ = std::fs::write(&file, bytes);
    let collection = Collection::new(&[file.path().into()], Overrides::default(), Passes::One);
    let index = update_index(&collection, &Index::default(), |_| ControlFlow::Continue(()));
    for index in index.iter().filter(|index| index.len() > 0) {
        black_box(index.row(0).entry().read(Overrides::default(), UNWATCHED).is_ok());
    }
}

/// What a member can send to a club: a command, a path, keys and replies, and packets of sound.
pub fn member(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    black_box((crate::cli::is_members_command(&text), Place::parse(&text).is_ok()));
    let mut keyboard = Keyboard::new(64);
    for packet in parts(bytes) {
        // An empty one stands for a pause.
        if packet.is_empty() {
            keyboard.give_up()
        } else {
            keyboard.take(packet)
        }
        black_box(keyboard.patience());
    }
    let mut sound = bytes;
    while let Ok(Some(packet)) = Packet::read(&mut sound) {
        black_box(packet);
    }
}

fn binary_formats() -> impl Iterator<Item = &'static Format> + Clone {
    FORMATS.iter().copied().filter(|format| matches!(format.reader, Reader::Binary(_)))
}

fn read(file: &[u8], format: Option<&'static Format>) {
    let overrides = Overrides { format, ..Overrides::default() };
    let Ok(Some(mut scanner)) = Scanner::open(file, Clues::default(), overrides) else { return };
    while let Ok(Some(raw)) = scanner.next() {
        black_box(raw.with_header(|header, _| header.date()).is_ok());
        if let Ok(record) = raw.read() {
            with_record!(&record, record => replay(record, raw.location));
            black_box(written(&record).count());
        }
    }
}

fn replay<G: Cells>(record: &Record<G>, location: Location) {
    let end = record.node_after(usize::MAX);
    let summary = Summary::new("", 1, location, &record.header);
    black_box(json::line(&Whole::new(summary, record, end, None)).is_ok());
    black_box(PositionQuery::position(&record.position_at(end), true).find_in(record, Lines::All));
}

/// The record in each format that can hold it.
fn written(record: &AnyRecord) -> impl Iterator<Item = Vec<u8>> {
    FORMATS.iter().filter_map(|format| format.write(record, &mut Writing::default()).ok())
}
