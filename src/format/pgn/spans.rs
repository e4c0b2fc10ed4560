//! Where a game's tags stand in its text.

use crate::format::pgn_syntax::TagSection;
use crate::format::pgn_syntax::marker::marker_at;
use crate::format::tag_syntax::{TagSpan, TagSyntax, with_line_end};

pub static SYNTAX: TagSyntax = TagSyntax { spans, opening: |_| 0, escaped: &['\\', '"'] };

fn spans(text: &str) -> Vec<TagSpan> {
    let tags = TagSection::new(text.as_bytes(), 0).map(|tag| TagSpan {
        name: tag.name(text).to_owned(),
        whole: tag.start..with_line_end(text, tag.end),
        value: tag.value,
    });
    tags.chain(end_marker(text)).collect()
}

/// It says the result again, perhaps before a last comment.
fn end_marker(text: &str) -> Option<TagSpan> {
    let mut moves = text.trim_end();
    while moves.ends_with('}') {
        moves = moves.rsplit_once('{')?.0.trim_end();
    }
    let word = moves.rsplit(|c: char| c.is_whitespace() || "})".contains(c)).next()?;
    marker_at(word).filter(|marker| marker.0 == word.len())?;
    let value = moves.len() - word.len()..moves.len();
    Some(TagSpan { name: "Result".to_owned(), whole: 0..0, value })
}
