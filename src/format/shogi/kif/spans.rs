//! Where the tags of KIF and KI2 stand. The main line's summary counts as one, since it has the result.

use std::ops::Range;

use super::line::KifLine;
use crate::format::tag_syntax::{LINES, on_lines};
use crate::format::{TagSpan, TagSyntax};

pub static SYNTAX: TagSyntax = TagSyntax { spans, opening: LINES.opening, escaped: &[] };

fn spans(text: &str) -> Vec<TagSpan> {
    let mut spans = on_lines(text, |line| match KifLine::parse(line) {
        KifLine::Tag(name, value) => {
            let end = line.trim_end().len();
            Some((name, line[..end].strip_suffix(value)?.len()..line.len()))
        }
        _ => None,
    });
    let whole = summary(text);
    spans.push(TagSpan { name: "まで".to_owned(), value: whole.clone(), whole });
    spans
}

/// The summary with the line end before it, or else the place for one.
fn summary(text: &str) -> Range<usize> {
    let mut last_end = 0;
    for (start, line) in crate::text::lines(text) {
        let end = start + line.trim_end().len();
        match KifLine::parse(line) {
            KifLine::Variation(_) => break,
            KifLine::Summary(_) => return last_end..end,
            KifLine::Marked(_) if let Some(at) = line.find("まで") => return start + at..end,
            KifLine::Blank => {}
            _ => last_end = start + line.len(),
        }
    }
    last_end..last_end
}
