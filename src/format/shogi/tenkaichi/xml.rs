//! Flattens XML into elements with fields, whether those are attributes or children.

use std::ops::Range;

use memchr::memchr_iter;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::format::Window;
use crate::format::entity::{decoded, leading_entity};
use crate::record::Fault;

pub struct Element {
    pub offset: usize,
    pub name: String,
    pub fields: Vec<(String, String)>,
    text: String,
}

impl Element {
    fn new(offset: usize, tag: &BytesStart) -> Self {
        let mut attributes = tag.html_attributes();
        let fields = attributes.with_checks(false).flatten().map(|attribute| {
            (attribute.key.into_inner().to_owned(), decoded(attribute.value.trim(), leading_entity))
        });
        let name = tag.local_name().into_inner().to_owned();
        Self { offset, name, fields: fields.collect(), text: String::new() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|field| field.0 == name).map(|field| field.1.as_str())
    }
}

/// The elements that have fields, as they close, and the fault that stopped the reading.
pub fn elements(text: &str) -> (Vec<Element>, Option<Fault>) {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    let (mut open, mut closed) = (Vec::<Element>::new(), Vec::new());
    let cause = loop {
        let offset = reader.buffer_position() as usize;
        match (reader.read_event(), open.last_mut()) {
            (Ok(Event::Start(tag)), _) => open.push(Element::new(offset, &tag)),
            (Ok(Event::Empty(tag)), _) => {
                open.push(Element::new(offset, &tag));
                close(&mut open, &mut closed);
            }
            (Ok(Event::End(_)), _) => close(&mut open, &mut closed),
            (Ok(Event::Text(text)), Some(element)) => element.text += &text,
            (Ok(Event::CData(text)), Some(element)) => element.text += &text,
            (Ok(Event::GeneralRef(name)), Some(element)) => {
                element.text += &decoded(&format!("&{};", &*name), leading_entity);
            }
            (Ok(Event::Eof), None) => break None,
            (Ok(Event::Eof), Some(element)) => {
                break Some((element.offset, format!("<{}> is never closed", element.name)));
            }
            (Err(error), _) => break Some((offset, error.to_string())),
            (Ok(_), _) => {}
        }
    };
    while !open.is_empty() {
        close(&mut open, &mut closed);
    }
    let fault = cause
        .map(|(offset, cause)| Fault::syntax(format!("the XML is damaged: {cause}")).at(offset));
    (closed, fault)
}

/// An element with only text is a field of its parent.
fn close(open: &mut Vec<Element>, closed: &mut Vec<Element>) {
    let Some(mut element) = open.pop() else { return };
    let text = element.text.trim();
    let field = (!text.is_empty()).then(|| (element.name.clone(), text.to_owned()));
    match open.last_mut() {
        Some(parent) if element.fields.is_empty() => parent.fields.extend(field),
        _ => {
            element.fields.extend(field);
            closed.push(element);
        }
    }
}

/// A document runs from a `<` that opens a line to the end of its root element.
pub fn split(window: &Window) -> Option<Range<usize>> {
    let bytes = window.bytes;
    let opens_line = |&at: &usize| {
        bytes[..at].iter().rfind(|byte| !b" \t".contains(byte)).is_none_or(|&byte| byte == b'\n')
    };
    let start = memchr_iter(b'<', bytes).find(opens_line)?;
    let mut tags = memchr_iter(b'<', &bytes[start..]).map(|at| &bytes[start + at + 1..]);
    let root = tags.find(|tag| tag.first().is_some_and(|first| !b"?!/".contains(first)))?;
    let name = root.split(|&byte| byte == b'>' || byte.is_ascii_whitespace()).next()?;
    let closer = [b"</", name, b">"].concat();
    let root_start = bytes.len() - root.len();
    let mut ends = memchr_iter(b'<', root);
    let end = ends.find_map(|at| match &root[at..] {
        rest if rest.starts_with(&closer) => Some(at + closer.len()),
        rest => rest.starts_with(b"<?xml").then_some(at),
    });
    Some(start..root_start + end.unwrap_or(root.len()))
}
