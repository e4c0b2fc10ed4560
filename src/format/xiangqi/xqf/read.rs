//! Reads XQF of any version.

use super::keys::{Keys, Preamble};
use super::{
    ABSENT, BLACK_STARTS_AT, FIELDS, HEADER_BYTES, PHASE_AT, PHASE_TAG, PHASES, PLAIN_CHILD,
    PLAIN_SIBLING, PLAIN_VERSION, RESULT_AT,
};
use crate::format::xiangqi::coded::{
    Bytes, Draft, ROOT, Texts, TreeOrder, coded_move, numbered_result, position_of,
};
use crate::game::Side;
use crate::game::xiangqi::Square;
use crate::record::{AnyRecord, Fault};
use crate::text::encoding::Encoding;

const LAST_VERSION: u8 = 18;
/// The flags of a node in the scrambled versions.
const CHILD: u8 = 0x80;
const SIBLING: u8 = 0x40;
const COMMENT: u8 = 0x20;

/// Text can start with `XQ` and a line break, so the keys or the pieces must make sense too.
pub fn detect(bytes: &[u8]) -> bool {
    let preamble: Option<&Preamble> = bytes.first_chunk();
    let Some(preamble @ [b'X', b'Q', PLAIN_VERSION..=LAST_VERSION, ..]) = preamble else {
        return false;
    };
    let is_place = |&stored: &u8| stored == ABSENT || square(stored).is_some();
    bytes.iter().take(HEADER_BYTES).any(|&byte| byte == 0)
        && (Keys::are_sound(preamble) || Keys::new(preamble).pieces(preamble).iter().all(is_place))
}

fn square(stored: u8) -> Option<Square> {
    Square::new(stored / 10, stored % 10)
}

pub fn read(bytes: &[u8], chosen: Option<&'static Encoding>) -> Result<AnyRecord, Fault> {
    if !bytes.starts_with(b"XQ") {
        return Err(Fault::unreadable("the file does not start as XQF does"));
    }
    let preamble = Bytes::new(bytes).array("the header")?;
    let keys = Keys::new(&preamble);
    let file = keys.unscrambled(bytes);
    let mut bytes = Bytes::new(&file);
    let header = bytes.take(HEADER_BYTES, "the header")?;
    let (mut draft, mut texts) = (Draft::default(), Texts::default());
    draft.start = position_of(keys.pieces(&preamble).map(square));
    if file[BLACK_STARTS_AT] == 1 {
        draft.start.set_turn(Side::Second);
    }
    for (name, offset, size) in FIELDS {
        let length = usize::from(file[offset]).min(size - 1);
        texts.tag(name, header.after(offset + 1).take_up_to(length).before_nul(1));
    }
    let read = read_tree(bytes, &keys, &mut draft, &mut texts);
    draft.warn_if_cut(read);
    texts.decode_into(&mut draft, chosen);
    draft.tag("Result", numbered_result(file[RESULT_AT].into()));
    draft.tag(PHASE_TAG, PHASES.get(usize::from(file[PHASE_AT])).unwrap_or(&""));
    draft.finish()
}

fn read_tree<'a>(
    mut bytes: Bytes<'a>,
    keys: &Keys,
    draft: &mut Draft,
    texts: &mut Texts<'a>,
) -> Result<(), Fault> {
    let is_plain = keys.version <= PLAIN_VERSION;
    let (child, sibling) = if is_plain { (PLAIN_CHILD, PLAIN_SIBLING) } else { (CHILD, SIBLING) };
    let mut read_comment = |bytes: &mut Bytes<'a>, node, flags: u8| {
        if !is_plain && flags & COMMENT == 0 {
            return Ok(());
        }
        let length = keys.comment_length(bytes.u32("a comment")?);
        texts.take_comment(node, bytes, length)
    };
    let [_, _, flags, _] = bytes.array("the moves")?;
    read_comment(&mut bytes, ROOT, flags)?;
    // Some programs promise a first move in a record that has none.
    let mut order = TreeOrder::new(flags & child != 0 && !bytes.rest().is_empty());
    while let Some(parent) = order.parent() {
        let offset = bytes.offset();
        let [from, to, flags, _] = bytes.array("the moves")?;
        let stored = keys.squares([from, to]);
        let mv = coded_move(stored.map(square), format_args!("{stored:?}"));
        let node = draft.add(parent, mv, offset);
        order.pass(node, flags & child != 0, flags & sibling != 0);
        read_comment(&mut bytes, node, flags)?;
    }
    if !bytes.rest().is_empty() {
        draft.warn(bytes.offset(), "the file goes on after its last move");
    }
    Ok(())
}
