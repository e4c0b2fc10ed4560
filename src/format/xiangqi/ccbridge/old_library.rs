//! The library of CCBridge 2: one zlib stream of records with counted strings.

use std::io::{BufRead, Read};

use flate2::{Decompress, FlushDecompress, Status};

use super::{number_at, packed_square};
use crate::format::xiangqi::coded::{
    Bytes, Draft, PIECE_COUNT, ROOT, Texts, coded_move, numbered_result, position_of,
};
use crate::format::{Ranges, Spool};
use crate::game::Side;
use crate::record::{AnyRecord, Fault};
use crate::text::encoding::Encoding;

pub const SIGNATURE: &[u8] = b"CCBridge\x15\0\0\0";
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;
const UNPACKED_SIZE_AT: usize = 16;
const STREAM_AT: usize = 20;
const STEP_BYTES: usize = 64 << 10;
const DATE_BYTES: usize = 19;
const MOVE_BYTES: usize = 6;
const HEADER: &str = "the header";

/// The strings before a record's result. No known file fills the four after the title.
const GAME_TAGS: [&str; 7] = ["Title", "Info", "Info", "Info", "Info", "Black", "Red"];
const CREDIT_TAGS: [&str; 4] = ["Annotator", "CommentatorURL", "Author", "CreatorURL"];

/// Copies the file's header, and as much of its stream as can be unpacked.
pub fn unpack(stream: &mut dyn BufRead, file: &mut Spool, limit: usize) -> Result<(), Fault> {
    let mut header = Vec::new();
    stream.take(STREAM_AT as u64).read_to_end(&mut header)?;
    let stated_size = Bytes::new(&header).after(UNPACKED_SIZE_AT).u32(HEADER)?;
    file.append(&header)?;
    // `ZlibDecoder` would throw away all that it unpacked in the step that meets the damage.
    let (mut decoder, mut step) = (Decompress::new(true), Vec::with_capacity(STEP_BYTES));
    let is_sound = loop {
        let read_before = decoder.total_in();
        let status = decoder.decompress_vec(stream.fill_buf()?, &mut step, FlushDecompress::None);
        stream.consume((decoder.total_in() - read_before) as usize);
        if file.length() + step.len() > STREAM_AT + limit {
            return Err(Fault::over(&format!("{} MiB for an unpacked library", limit >> 20)));
        }
        file.append(&step)?;
        step.clear();
        if !matches!(status, Ok(Status::Ok)) {
            break matches!(status, Ok(Status::StreamEnd));
        }
    };
    // A wrong checksum leaves nothing missing, so a stray byte is left for `split` to find.
    if !is_sound && file.length() - STREAM_AT >= stated_size {
        file.append(&[0])?;
    }
    Ok(())
}

/// Whatever is missing or left over is one more range, so that reading it reports the damage.
pub fn split(file: &mut Spool) -> Result<Ranges, Fault> {
    let dates_at = (0..5).try_fold(STREAM_AT, |at, _| after_string(file, at))?;
    let count_at = dates_at + 2 * DATE_BYTES;
    let count = number_at(file, count_at, HEADER)?;
    let (mut at, mut records) = (after_string(file, count_at + 4)?, Vec::new());
    while at + 4 <= file.length() {
        let size = number_at(file, at, HEADER)?;
        if size <= PIECE_COUNT {
            break;
        }
        let end = at.saturating_add(size).min(file.length());
        records.push(at..end);
        at = end;
    }
    if records.len() < count || at < file.length() {
        records.push(at..file.length());
    }
    Ok(records)
}

/// The end of the counted string at this offset, or of the file.
fn after_string(file: &mut Spool, at: usize) -> Result<usize, Fault> {
    Ok(number_at(file, at, HEADER)?.saturating_add(at + 4).min(file.length()))
}

pub fn read(record: &[u8], chosen: Option<&'static Encoding>) -> Result<AnyRecord, Fault> {
    let mut bytes = Bytes::new(record);
    let size = bytes.u32(HEADER).ok().filter(|&size| size >= record.len());
    let size = size.ok_or_else(|| Fault::unreadable("the library is damaged"))?;
    let (mut draft, mut texts) = (Draft::default(), Texts::default());
    texts.line_break = Some("||");
    let pieces = bytes.array::<PIECE_COUNT>(HEADER)?;
    draft.start = position_of(pieces.map(|stored| packed_square(stored.checked_sub(0x11)?)));
    bytes.take(12, HEADER)?;
    for name in GAME_TAGS {
        texts.tag(name, bytes.counted(HEADER)?);
    }
    let result = numbered_result(bytes.u32(HEADER)?);
    for name in CREDIT_TAGS {
        texts.tag(name, bytes.counted(HEADER)?);
    }
    texts.comment(ROOT, bytes.counted(HEADER)?);
    draft.start.set_turn(if bytes.u8(HEADER)? == 0 { Side::Second } else { Side::First });
    for name in ["DateCreated", "DateModified"] {
        texts.tag(name, bytes.take(DATE_BYTES, HEADER)?.before_nul(1));
    }
    let read = read_moves(&mut bytes, &mut draft).and_then(|nodes| {
        read_comments(&mut bytes, &nodes, &mut texts);
        if size > record.len() { Err(bytes.cut_short("the comments")) } else { Ok(()) }
    });
    draft.warn_if_cut(read);
    texts.decode_into(&mut draft, chosen);
    draft.tag("Result", result);
    draft.finish()
}

/// Gives each stored move's node. A move follows the latest one whose ply is one less.
fn read_moves(bytes: &mut Bytes, draft: &mut Draft) -> Result<Vec<Option<usize>>, Fault> {
    let (mut path, mut nodes) = (vec![ROOT], Vec::new());
    let mut is_astray = false;
    for _ in 0..bytes.u32("the moves")? {
        let offset = bytes.offset();
        let [low, high, from, to, ..] = bytes.array::<MOVE_BYTES>("the moves")?;
        let ply = usize::from(u16::from_le_bytes([low, high]));
        let node = path.get(ply.wrapping_sub(1)).copied().map(|parent| {
            let mv = coded_move([from, to].map(packed_square), format_args!("{:?}", [from, to]));
            let node = draft.add(parent, mv, offset);
            path.splice(ply.., [node]);
            node
        });
        if !std::mem::replace(&mut is_astray, node.is_none()) && is_astray {
            draft.warn(offset, format!("a line from ply {ply} follows no move, and is left out"));
        }
        nodes.push(node);
    }
    Ok(nodes)
}

/// A line for each stored move.
fn read_comments<'a>(bytes: &mut Bytes<'a>, nodes: &[Option<usize>], texts: &mut Texts<'a>) {
    for (node, line) in nodes.iter().zip(bytes.rest().split_inclusive(|&byte| byte == b'\n')) {
        let line = bytes.take_up_to(line.len());
        node.iter().for_each(|&node| texts.comment(node, line));
    }
}
