//! A game's comments, glyphs, arrows, times and evaluations, each with the number of its move.

use std::collections::BTreeSet;

use encoding_rs::WINDOWS_1252;

use super::pieces::square;
use super::{quotation, times};
use crate::format::bytes::{Bytes, big_endian};
use crate::format::database::listed::add_tag;
use crate::format::database::names::Decoder;
use crate::format::database::step::damaged;
use crate::format::take_commands;
use crate::game::chess::Chess;
use crate::record::{Builder, Fault, FaultKind, NodeId, Tags, key};

const MAX_ITEMS: usize = 1_000_000;

const TEXT_AFTER: u8 = 0x02;
const TEXT_BEFORE: u8 = 0x82;
const GLYPHS: u8 = 0x03;
const SQUARES: u8 = 0x04;
const ARROWS: u8 = 0x05;
const TIME_SPENT: u8 = 0x07;
const QUOTATION: u8 = 0x13;
const WHITE_CLOCK: u8 = 0x16;
const BLACK_CLOCK: u8 = 0x17;
const CRITICAL: u8 = 0x18;
const LINK: u8 = 0x1c;
const EVALUATION: u8 = 0x21;
const MEDALS: u8 = 0x22;
const TIME_CONTROL: u8 = 0x24;
/// One for each position of the main line.
const EVALUATIONS: u8 = 0x26;
/// In place of a move's number.
const WHOLE_GAME: usize = 0xff_ffff;

/// What ChessBase's font shows for a byte of Western text, and the character that it has for the
/// same in UTF-8.
#[rustfmt::skip]
const SIGNS: [(u8, Option<char>, &str); 12] = [
    (0x9e, Some('\u{e005}'), "[#]"), (0xa2, Some('\u{e024}'), "♔"), (0xa3, Some('\u{e025}'), "♕"),
    (0xa4, Some('\u{e028}'), "♘"), (0xa5, Some('\u{e027}'), "♗"), (0xa6, Some('\u{e026}'), "♖"),
    (0xa7, Some('\u{e029}'), "♙"), (0xb1, None, "±"), (0xb2, None, "⩲"), (0xb3, None, "⩱"),
    (0xb5, None, "∓"), (0xf7, None, "∞"),
];

struct Item<'a> {
    number: usize,
    kind: u8,
    payload: &'a [u8],
}

pub fn damage() -> Fault {
    damaged("some of its annotations cannot be read")
}

/// `nodes` are those of the moves by their numbers. What comes before a fault is added.
pub fn add(
    bytes: &[u8],
    nodes: &[NodeId],
    decoder: Decoder,
    builder: &mut Builder<Chess>,
    tags: &mut Tags,
) -> Result<(), Fault> {
    let (mut bytes, mut items) = (Bytes::new(bytes), Vec::new());
    while let Some(item) = item(&mut bytes) {
        if items.len() == MAX_ITEMS {
            return Err(Fault::over("1,000,000 annotations in one game"));
        }
        items.push(item);
    }
    let texts = items.iter().filter(|item| item.kind & 0x7f == TEXT_AFTER);
    let decoder = decoder.having_seen(texts.map(|item| without_signs(item.text())));
    let last = builder.tree().end_of_line(NodeId::ROOT);
    let (mut unread, mut is_whole) = (BTreeSet::new(), bytes.rest().is_empty());
    for item in items {
        let node = match item.number {
            WHOLE_GAME => NodeId::ROOT,
            number => nodes.get(number).copied().unwrap_or(last),
        };
        match item.kind {
            TEXT_AFTER | TEXT_BEFORE => {
                add_text(&decode(item.text(), decoder), item.kind == TEXT_BEFORE, node, builder)
            }
            EVALUATIONS => add_evaluations(item.payload, builder),
            QUOTATION => {
                match quotation::citation(item.payload, decoder) {
                    Ok(citation) => builder.notes_at(node).add_comment(&citation),
                    Err(_) => is_whole = false,
                }
                unread.extend(
                    quotation::has_moves(item.payload).then_some("the moves of quoted games"),
                );
            }
            LINK => add_text(&link(item.payload, decoder), false, node, builder),
            WHITE_CLOCK => add_tag(tags, "WhiteClock", &times::clock(item.payload)),
            BLACK_CLOCK => add_tag(tags, "BlackClock", &times::clock(item.payload)),
            TIME_CONTROL => add_tag(tags, "TimeControl", &times::time_control(item.payload)),
            GLYPHS | SQUARES | ARROWS | TIME_SPENT | CRITICAL | EVALUATION | MEDALS => {
                add_marks(&item, &mut builder.notes_at(node).extra)
            }
            kind => _ = unread.insert(name_of_unread(kind)),
        }
    }
    if !unread.is_empty() {
        let message = format!("not read: {}", Vec::from_iter(unread).join(", "));
        builder.warn(FaultKind::Unsupported, message);
    }
    if is_whole { Ok(()) } else { Err(damage()) }
}

/// Their layouts are not known, or mean something only on ChessBase's screen.
fn name_of_unread(kind: u8) -> &'static str {
    match kind {
        0x09 => "training questions",
        0x10 | 0x11 | 0x20 | 0x25 => "sounds, pictures or videos",
        0x14 => "pawn structures",
        0x15 => "paths of pieces",
        0x19 => "dates of correspondence moves",
        0x23 => "colours of variations",
        _ => "annotations of an unknown kind",
    }
}

/// An address and a caption, each after its length.
fn link(payload: &[u8], decoder: Decoder) -> String {
    let mut bytes = Bytes::new(payload).after(2);
    let [address, caption] = [(); 2].map(|()| {
        let length = bytes.u8("link").unwrap_or(0);
        decoder.decode(bytes.take_up_to(length.into()).before_nul(1).rest())
    });
    format!("{caption} {address}")
}

/// Takes nothing if the next is not whole.
fn item<'a>(bytes: &mut Bytes<'a>) -> Option<Item<'a>> {
    let head = bytes.rest().first_chunk::<6>()?;
    let payload = bytes.rest().get(6..big_endian(&head[4..]) as usize)?;
    bytes.take_up_to(6 + payload.len());
    Some(Item { number: big_endian(&head[..3]) as usize, kind: head[3], payload })
}

impl<'a> Item<'a> {
    /// It follows a spare byte and the number of its language.
    fn text(&self) -> &'a [u8] {
        Bytes::new(self.payload).after(2).before_nul(1).rest()
    }
}

/// The signs would mislead the detection. Beside a letter beyond ASCII, one is likely a letter too.
fn without_signs(text: &[u8]) -> Vec<u8> {
    let is_sign = |byte: &u8| SIGNS.iter().any(|sign| sign.0 == *byte);
    let runs = text.chunk_by(|a, b| a.is_ascii() == b.is_ascii());
    runs.flat_map(|run| if run.iter().all(is_sign) { b" " } else { run }).copied().collect()
}

fn decode(bytes: &[u8], decoder: Decoder) -> String {
    let mut text = String::new();
    if decoder.is_western(bytes) {
        for piece in bytes.split_inclusive(|byte| SIGNS.iter().any(|sign| sign.0 == *byte)) {
            let sign = SIGNS.iter().find(|sign| piece.ends_with(&[sign.0]));
            let plain = &piece[..piece.len() - usize::from(sign.is_some())];
            text += &WINDOWS_1252.decode_without_bom_handling(plain).0;
            text += sign.map_or("", |sign| sign.2);
        }
        return text;
    }
    for c in decoder.decode(bytes).chars() {
        match SIGNS.iter().find(|sign| sign.1 == Some(c)) {
            Some(sign) => text += sign.2,
            None => text.push(c),
        }
    }
    text
}

/// As in PGN, text before a move that starts no variation follows the move before it.
fn add_text(text: &str, is_before: bool, node: NodeId, builder: &mut Builder<Chess>) {
    let is_preface = is_before && builder.tree().starts_variation(node);
    let earlier = builder.tree().parent(node).filter(|_| is_before && !is_preface);
    let notes = builder.notes_at(earlier.unwrap_or(node));
    match take_commands(text, &mut notes.extra) {
        prose if prose.is_empty() => {}
        prose if is_preface => notes.extra.push(key::PREFACE, prose),
        prose => notes.add_comment(&prose),
    }
}

fn add_marks(item: &Item, extra: &mut Tags) {
    let mut add_list = |name, width| {
        let marks = Vec::from_iter(item.payload.chunks_exact(width).filter_map(mark));
        marks.first().into_iter().for_each(|_| extra.push(name, marks.join(",")));
    };
    match (item.kind, item.payload) {
        (SQUARES, _) => add_list(key::SQUARES, 2),
        (ARROWS, _) => add_list(key::ARROWS, 3),
        (GLYPHS, glyphs) => {
            let glyphs = glyphs.iter().take(3).filter(|&&glyph| glyph != 0);
            glyphs.for_each(|glyph| extra.push(key::GLYPH, glyph.to_string()))
        }
        (TIME_SPENT, [hours, minutes, seconds, ..]) => {
            extra.push("emt", format!("{hours}:{minutes:02}:{seconds:02}"))
        }
        (MEDALS, bits @ [_, _, _, _]) => extra.push("mdl", big_endian(bits).to_string()),
        (CRITICAL, &[stage @ 1..=3]) => {
            extra.push("critical", ["opening", "middlegame", "endgame"][usize::from(stage) - 1])
        }
        (EVALUATION, &[low, high, kind, 0, depth, ..]) => {
            add_evaluation(i16::from_le_bytes([low, high]), kind, depth, extra)
        }
        _ => {}
    }
}

/// `Ge2e4`, from a colour and squares that count from 1.
fn mark(bytes: &[u8]) -> Option<String> {
    let colour = match bytes[0] {
        3 => "Y",
        4 => "R",
        7 => "B",
        _ => "G",
    };
    let name = |&number: &u8| (1..=64).contains(&number).then(|| square(number - 1).to_string());
    Some(colour.to_owned() + &bytes[1..].iter().map(name).collect::<Option<String>>()?)
}

fn add_evaluations(payload: &[u8], builder: &mut Builder<Chess>) {
    let entries = payload.get(2..).unwrap_or_default().as_chunks().0;
    let line = Vec::from_iter(builder.tree().line_from(NodeId::ROOT).take(entries.len()));
    for (node, &[kind, depth, high, low]) in line.into_iter().zip(entries) {
        add_evaluation(
            i16::from_be_bytes([high, low]),
            kind,
            depth,
            &mut builder.notes_at(node).extra,
        );
    }
}

/// A move keeps only its first.
fn add_evaluation(score: i16, kind: u8, depth: u8, extra: &mut Tags) {
    let depth = if depth == 0 { String::new() } else { format!(",{depth}") };
    match kind {
        _ if extra.first(key::EVALUATION).is_some() => {}
        0 => extra.push(key::EVALUATION, format!("{:.2}{depth}", f64::from(score) / 100.0)),
        1 => extra.push(key::EVALUATION, format!("#{score}{depth}")),
        _ => {}
    }
}
