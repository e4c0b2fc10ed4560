//! CCBridge's `.cbf`: a record in XML, with its tree as a flat run of moves.

use std::ops::Range;

use memchr::memmem;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use crate::format::xiangqi::coded::{Draft, ROOT, TreeOrder, digit_move, numbered_result};
use crate::format::xiangqi::tags::pgn_name;
use crate::format::{Format, Reader, Text, TextReader, Window};
use crate::game::xiangqi::Xiangqi;
use crate::game::{GameKind, PieceGame};
use crate::record::{AnyRecord, Fault};

pub static CBF: Format = Format {
    id: "cbf",
    name: "CCBridge XML",
    games: &[GameKind::Xiangqi],
    extensions: &["cbf"],
    reader: Reader::Text(TextReader { detect, split, header: None, read }),
    writer: None,
};

const OPEN: &str = "<ChineseChessRecord";
const CLOSE: &str = "</ChineseChessRecord>";

/// A title or a mail's header may stand above the record, but not a whole document.
fn detect(sample: &str) -> bool {
    let Some((above, record)) = sample.split_once(OPEN) else { return false };
    let inside = record.split_once('>').map_or("", |(_, inside)| inside.trim_start());
    above.len() < 1024 && (inside.starts_with("<Head") || inside.starts_with("<MoveList"))
}

fn split(window: &Window) -> Option<Range<usize>> {
    let find = |mark: &str, within: Range<usize>| {
        memmem::find(&window.bytes[within.clone()], mark.as_bytes()).map(|at| within.start + at)
    };
    let start = find(OPEN, 0..window.bytes.len())?;
    let next = find(OPEN, start + 1..window.bytes.len()).unwrap_or(window.bytes.len());
    Some(start..find(CLOSE, start..next).map_or(next, |close| close + CLOSE.len()))
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let (mut draft, mut elements) = (Draft::default(), Elements::new(&text.body));
    // The first `Move` is the tree's root.
    let mut order = None::<TreeOrder>;
    for element in elements.by_ref() {
        match &mut order {
            _ if !element.is_move() => add_tag(&mut draft, &element),
            None => {
                order = Some(TreeOrder::new(!element.has("end")));
                draft.comment(ROOT, &element.text);
            }
            Some(order) => {
                let Some(parent) = order.parent() else {
                    let message = "the moves from here on follow no move, and are left out";
                    draft.warn(element.offset, message);
                    break;
                };
                let value = element.attribute("value").unwrap_or_default();
                let node = draft.add(parent, digit_move(&value.replace('-', "")), element.offset);
                order.pass(node, !element.has("end"), element.has("branch"));
                draft.comment(node, &element.text);
            }
        }
    }
    if let Some((offset, error)) = elements.error {
        draft.warn(offset, format!("the XML cannot be read from here on: {error}"));
    } else if !text.body.ends_with(CLOSE) {
        draft.warn(text.body.trim_end().len(), "the record is cut short");
    }
    draft.finish()
}

fn add_tag(draft: &mut Draft, element: &Element) {
    let (name, text) = (element.start.name().0, element.text.trim());
    match name {
        "RecordResult" => draft.tag("Result", numbered_result(text.parse().unwrap_or(0))),
        "FEN" if !text.is_empty() => {
            draft.tag(name, text);
            draft.set_start(Xiangqi::from_fen(text), element.offset);
        }
        _ => draft.tag(pgn_name(name), text),
    }
}

/// An element that holds no others.
struct Element<'a> {
    start: BytesStart<'a>,
    text: String,
    offset: usize,
}

impl Element<'_> {
    fn is_move(&self) -> bool {
        self.start.name().0 == "Move"
    }

    fn attribute(&self, name: &str) -> Option<String> {
        Some(self.start.try_get_attribute(name).ok()??.value.into_owned())
    }

    fn has(&self, flag: &str) -> bool {
        self.attribute(flag).is_some_and(|value| value != "0")
    }
}

struct Elements<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    error: Option<(usize, quick_xml::Error)>,
}

impl<'a> Elements<'a> {
    fn new(xml: &'a str) -> Self {
        let mut reader = quick_xml::Reader::from_str(xml);
        let config = reader.config_mut();
        config.expand_empty_elements = true;
        config.allow_dangling_amp = true;
        config.allow_unmatched_ends = true;
        config.check_end_names = false;
        Self { reader, error: None }
    }
}

impl<'a> Iterator for Elements<'a> {
    type Item = Element<'a>;

    fn next(&mut self) -> Option<Element<'a>> {
        let mut open: Option<Element> = None;
        while self.error.is_none() {
            let offset = self.reader.buffer_position() as usize;
            match (self.reader.read_event(), &mut open) {
                (Ok(Event::Start(start)), _) => {
                    open = Some(Element { start, text: String::new(), offset });
                }
                (Ok(Event::Text(text)), Some(open)) => open.text.push_str(&text),
                (Ok(Event::CData(text)), Some(open)) => open.text.push_str(&text),
                (Ok(Event::GeneralRef(name)), Some(open)) => open.text.push_str(&resolve(&name)),
                (Ok(Event::End(_)), Some(_)) | (Ok(Event::Eof), _) => break,
                (Ok(_), _) => {}
                (Err(error), _) => self.error = Some((offset, error)),
            }
        }
        open
    }
}

/// What a reference such as `&amp;` stands for. An unknown one stands for itself.
fn resolve(name: &BytesRef) -> String {
    let numbered = name.resolve_char_ref().ok().flatten().map(String::from);
    let named = || resolve_xml_entity(name).map(String::from);
    numbered.or_else(named).unwrap_or_else(|| format!("&{};", &**name))
}
