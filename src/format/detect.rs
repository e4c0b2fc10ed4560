//! Finds a stream's format from its first bytes, or the reason why it has none.

use std::borrow::Cow;

use super::program::is_program;
use super::window::has_bom;
use super::xiangqi::dhtmlxq::DHTMLXQ;
use super::{FORMATS, Format, Reader};
use crate::record::{Fault, FaultKind};
use crate::text::SixteenBytes;
use crate::text::encoding::Encoding;

pub const SAMPLE_BYTES: usize = 64 << 10;

pub fn binary_format(head: &[u8]) -> Option<&'static Format> {
    let sample = &head[..head.len().min(SAMPLE_BYTES)];
    let recognises = |format: &&Format| matches!(&format.reader, Reader::Binary(reader) if (reader.detect)(sample));
    FORMATS.iter().copied().find(recognises)
}

pub fn text_format(sample: &str, extension: &str) -> Option<&'static Format> {
    let recognises = |format: &&Format| matches!(&format.reader, Reader::Text(reader) if (reader.detect)(sample));
    let using = |uses| {
        FORMATS.iter().copied().filter(move |format| format.extensions.contains(&extension) == uses)
    };
    // DhtmlXQ is also found as the variables of a page's script.
    using(true).chain(using(false)).find(recognises).filter(|format| {
        format.id == DHTMLXQ.id && sample.contains("var DhtmlXQ") || !is_program(sample)
    })
}

pub fn is_page(head: &[u8]) -> bool {
    let start = head[..head.len().min(1024)].to_ascii_lowercase();
    ["<!doctype html", "<html"]
        .iter()
        .any(|sign| memchr::memmem::find(&start, sign.as_bytes()).is_some())
}

/// The one format that is looked for in the whole of a page.
pub fn embedded_format(page: &str) -> Option<&'static Format> {
    Some(&DHTMLXQ)
        .filter(|format| matches!(&format.reader, Reader::Text(reader) if (reader.detect)(page)))
}

pub fn sample<'a>(head: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    let text = encoding.decode_without_bom_handling(&head[..head.len().min(SAMPLE_BYTES)]).0;
    if has_bom(text.as_bytes()) {
        text.trim_start_matches('\u{feff}').replace('\u{feff}', "\n").into()
    } else {
        text
    }
}

/// Text has few control characters, though some programs pad its end with NULs.
pub fn is_text(head: &[u8]) -> bool {
    let start = &head[..head.len().min(1024)];
    let padding = start.iter().rev().take_while(|&&byte| byte == 0).count();
    let controls =
        |some: SixteenBytes| match some.within(0..=0x1f) & !some.among(*b"\t\n\x0c\r\x1b") {
            0 => 0,
            controls => controls.count_ones() as usize,
        };
    SixteenBytes::cut(start).map(controls).sum::<usize>() - padding <= 4 + start.len() / 50
        && (padding < start.len() || start.is_empty())
}

/// Why a file that no format recognises should be reported, if it should.
pub fn complaint(head: &[u8], extension: &str) -> Option<Fault> {
    let format = FORMATS.iter().find(|format| format.extensions.contains(&extension))?;
    let lost = memchr::memmem::find_iter(head, "\u{fffd}".as_bytes()).count();
    Some(if head.trim_ascii().is_empty() {
        Fault::unreadable("the file is empty")
    } else if lost * 30 > head.len() {
        let message = "the text is beyond repair: it was saved in a wrong encoding, which lost its characters";
        Fault::new(FaultKind::Encoding, message)
    } else {
        Fault::unreadable(format!(
            "named like {}, but holds no record in any known format",
            format.name
        ))
    })
}
