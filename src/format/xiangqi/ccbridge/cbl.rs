//! CCBridge's `.cbl`: a directory and blocks of CBR records, or the older compressed library.

use super::{cbr, number_at, old_library};
use crate::format::{BinaryReader, Format, Library, Ranges, Reader, Spool};
use crate::game::GameKind;
use crate::record::{AnyRecord, Fault, Field, Header, Tags, with_record};
use crate::text::encoding::Encoding;

pub static CBL: Format = Format {
    id: "cbl",
    name: "CCBridge library",
    games: &[GameKind::Xiangqi],
    extensions: &["cbl"],
    reader: Reader::Binary(BinaryReader { detect, library: Some(LIBRARY), read }),
    writer: None,
};

const LIBRARY: Library = Library {
    is_packed,
    unpack: |stream, file| old_library::unpack(stream, file, old_library::MAX_UNPACKED_BYTES),
    split,
};

const SIGNATURE: &[u8] = b"CCBridgeLibrary\0";
const CAPACITY_AT: usize = 60;
const DIRECTORY_AT: usize = 66_624;
const ENTRY_BYTES: usize = 276;
const BLOCK_BYTES: usize = 4096;
/// The flags of an entry that is in use, is not deleted, and is a game.
const GAME: usize = 7;
const DIRECTORY: &str = "the library's directory";

fn detect(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE) || is_packed(bytes)
}

fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(old_library::SIGNATURE)
}

/// The games in the order that CCBridge shows. A game that a cut took away is an empty range.
fn split(file: &mut Spool) -> Result<Ranges, Fault> {
    let signature = file.get(0..SIGNATURE.len())?;
    if is_packed(&signature) {
        return old_library::split(file);
    }
    if signature != SIGNATURE {
        return Err(Fault::unreadable("the file does not start as CCBridge's libraries do"));
    }
    let capacity = number_at(file, CAPACITY_AT, DIRECTORY)?;
    let blocks_at = capacity.saturating_mul(ENTRY_BYTES).saturating_add(DIRECTORY_AT);
    if capacity > 0 && blocks_at > file.length() {
        return Err(Fault::unreadable(format!("{DIRECTORY} is cut short")));
    }
    let (mut games, mut end) = (Vec::new(), blocks_at);
    for entry in (DIRECTORY_AT..blocks_at).step_by(ENTRY_BYTES) {
        let mut number = |at| number_at(file, entry + at, DIRECTORY);
        let (flags, order, blocks) = (number(0)?, number(4)?, number(8)?);
        let start = end;
        end = blocks.saturating_mul(BLOCK_BYTES).saturating_add(start).min(file.length());
        if flags & GAME == GAME {
            games.push((order, start..end));
        }
    }
    games.sort_by_key(|game| game.0);
    Ok(games.into_iter().map(|game| game.1).collect())
}

fn read(bytes: &[u8], chosen: Option<&'static Encoding>) -> Result<AnyRecord, Fault> {
    let mut record = match bytes {
        [] => return Err(Fault::unreadable("the library is cut short before this record")),
        _ if bytes.starts_with(cbr::SIGNATURE) => cbr::read(bytes)?,
        _ => old_library::read(bytes, chosen)?,
    };
    with_record!(&mut record, it => it.header.chapter = chapter(&it.header, &it.tags));
    Ok(record)
}

/// The record's category. A book without any starts its titles with the chapter: `兵卒残局　第1局`.
fn chapter(header: &Header, tags: &Tags) -> Option<Box<str>> {
    let is_number =
        |words: &str| words.contains(char::is_numeric) && !words.contains(['章', '卷', '篇']);
    let opening =
        || Some(header.get(Field::Title)?.split_once('　')?.0).filter(|it| !is_number(it));
    let levels = tags.first("Category").or_else(opening)?.split(['\\', '/']).map(str::trim);
    let path = Vec::from_iter(levels.filter(|level| !level.is_empty())).join("/");
    (!path.is_empty()).then(|| path.into())
}
