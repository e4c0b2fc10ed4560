//! Where a record's game information stands in its text.

use super::lexer::{Lexer, Token};
use super::property::{Kind, Property};
use crate::format::{TagSpan, TagSyntax};

pub static SYNTAX: TagSyntax = TagSyntax {
    spans,
    opening: |text| text.find(';').map_or(0, |root| root + 1),
    escaped: &['\\', ']'],
};

/// The root's properties, and the game information further down the first line.
fn spans(text: &str) -> Vec<TagSpan> {
    let (mut spans, mut nodes) = (Vec::new(), 0);
    for (token, whole) in Lexer::new(text.as_bytes(), 0).take_while(|it| it.0 != Token::Close) {
        nodes += usize::from(token == Token::Semicolon);
        let written = &text[whole.clone()];
        if let (Token::Property, Some(open), true) =
            (token, written.find('['), written.ends_with(']'))
        {
            let Property { name, kind, .. } = Property::new(written, 0);
            if kind == Kind::GameInfo || kind == Kind::Other && nodes <= 1 {
                let value = whole.start + open + 1..whole.end - 1;
                spans.push(TagSpan { name: name.into_owned(), whole, value });
            }
        }
    }
    spans
}
