//! CCBridge's `.cbr`: a header of fixed UTF-16 fields, the board, and then the tree.

use encoding_rs::UTF_16LE;

use super::packed_square;
use crate::format::xiangqi::coded::{
    Bytes, Draft, ROOT, Texts, TreeOrder, coded_move, numbered_result,
};
use crate::format::{BinaryReader, Format, Reader};
use crate::game::xiangqi::{Piece, Square, Xiangqi};
use crate::game::{GameKind, Side};
use crate::record::{AnyRecord, Fault, FaultKind};

pub static CBR: Format = Format {
    id: "cbr",
    name: "CCBridge record",
    games: &[GameKind::Xiangqi],
    extensions: &["cbr"],
    reader: Reader::Binary(BinaryReader {
        detect: |bytes| bytes.starts_with(SIGNATURE),
        library: None,
        read: |bytes, _| read(bytes),
    }),
    writer: None,
};

pub const SIGNATURE: &[u8] = b"CCBridge Record\0";
const VERSION_AT: usize = 19;
const FIELDS_AT: usize = 52;
const HEADER: &str = "the header";

/// The text fields in their order: tag, size, and the version that brought it.
const FIELDS: [(&str, usize, u8); 28] = [
    ("Script", 128, 2),
    ("Title", 128, 1),
    ("Category", 256, 1),
    ("From", 64, 1),
    ("ContestType", 64, 1),
    ("Event", 64, 1),
    ("Round", 64, 1),
    ("Group", 32, 1),
    ("Table", 32, 1),
    ("Date", 64, 1),
    ("Site", 64, 1),
    ("TimeControl", 64, 1),
    ("Red", 64, 1),
    ("RedTeam", 64, 1),
    ("RedTime", 64, 1),
    ("RedRating", 32, 1),
    ("Black", 64, 1),
    ("BlackTeam", 64, 1),
    ("BlackTime", 64, 1),
    ("BlackRating", 32, 1),
    ("Referee", 64, 2),
    ("Recorder", 64, 2),
    ("Annotator", 64, 1),
    ("CommentatorURL", 64, 1),
    ("Author", 64, 1),
    ("CreatorURL", 64, 1),
    ("DateCreated", 64, 1),
    ("DateModified", 64, 1),
];

/// Offsets from the end of the text fields, where the opening's code stands.
const RECORD_TYPE_AT: usize = 4;
const RESULT_AT: usize = 40;
const TURN_AT: usize = 76;
const MOVE_NUMBER_AT: usize = 80;
const BOARD_AT: usize = 84;
const TREE_AT: usize = 178;

const NO_CHILD: u8 = 1;
const SIBLING: u8 = 2;
const COMMENT: u8 = 4;

pub fn read(bytes: &[u8]) -> Result<AnyRecord, Fault> {
    if !bytes.starts_with(SIGNATURE) {
        return Err(Fault::unreadable("the record does not start as CCBridge's do"));
    }
    let mut bytes = Bytes::new(bytes);
    let version = bytes.take(FIELDS_AT, HEADER)?.rest()[VERSION_AT];
    let square = match version {
        1 => packed_square,
        2 => numbered_square,
        _ => {
            let message = format!("version {version} of CCBridge's records is not supported");
            return Err(Fault::new(FaultKind::Unsupported, message).at(VERSION_AT));
        }
    };
    let (mut draft, mut texts) = (Draft::default(), Texts::default());
    for (name, size, _) in FIELDS.into_iter().filter(|field| field.2 <= version) {
        texts.tag(name, bytes.take(size, HEADER)?.before_nul(2));
    }
    let facts = bytes.take(TREE_AT, HEADER)?;
    draft.start = start(facts)?;
    let read = read_tree(bytes, square, &mut draft, &mut texts);
    draft.warn_if_cut(read);
    texts.decode_into(&mut draft, Some(UTF_16LE));
    if let [letter @ b'A'..=b'E', tens @ b'0'..=b'9', units @ b'0'..=b'9', ..] = *facts.rest() {
        draft.tag("ECCO", &String::from_iter([letter, tens, units].map(char::from)));
    }
    draft.tag("RecordType", &facts.rest()[RECORD_TYPE_AT].to_string());
    draft.tag("Result", numbered_result(facts.rest()[RESULT_AT].into()));
    draft.finish()
}

fn numbered_square(stored: u8) -> Option<Square> {
    Square::from_row(stored % Square::FILES, stored / Square::FILES)
}

fn start(facts: Bytes) -> Result<Xiangqi, Fault> {
    let piece = |stored: u8| {
        let letters =
            [b"RNBAKCP", b"rnbakcp"].get(usize::from(stored / 16).checked_sub(1)?).copied()?;
        Piece::from_fen_letter((*letters.get(usize::from(stored % 16).checked_sub(1)?)?).into())
    };
    let board = (0..).zip(facts.after(BOARD_AT).array::<{ Square::COUNT }>(HEADER)?);
    let mut start = Xiangqi::from_pieces(
        board.filter_map(|(number, stored)| numbered_square(number).zip(piece(stored))),
    );
    start.set_turn(if facts.rest()[TURN_AT] == 2 { Side::Second } else { Side::First });
    start.set_move_number(facts.after(MOVE_NUMBER_AT).u16(HEADER)?.into());
    Ok(start)
}

fn read_tree<'a>(
    mut bytes: Bytes<'a>,
    square: fn(u8) -> Option<Square>,
    draft: &mut Draft,
    texts: &mut Texts<'a>,
) -> Result<(), Fault> {
    let mut read_comment = |bytes: &mut Bytes<'a>, node, flags: u8| {
        let length = if flags & COMMENT == 0 { 0 } else { bytes.u32("a comment")? };
        texts.take_comment(node, bytes, length)
    };
    let [flags, ..] = bytes.array::<4>("the moves")?;
    read_comment(&mut bytes, ROOT, flags)?;
    let mut order = TreeOrder::new(flags & NO_CHILD == 0);
    while let Some(parent) = order.parent() {
        let offset = bytes.offset();
        let [flags, _, stored @ ..] = bytes.array::<4>("the moves")?;
        let mv = coded_move(stored.map(square), format_args!("{stored:?}"));
        let node = draft.add(parent, mv, offset);
        order.pass(node, flags & NO_CHILD == 0, flags & SIBLING != 0);
        read_comment(&mut bytes, node, flags)?;
    }
    Ok(())
}
