//! Text in a field. DhtmlXQ has no escapes of its own, but it lives in HTML, which has.

use crate::format::entity::{decoded, leading_entity};

const LINE_BREAK: &str = "||";

/// What the markup at the start of `text` stands for, and what follows it.
fn markup(text: &str) -> Option<(String, &str)> {
    let after_break =
        ["<br>", "<BR>", "<br/>", "<br />"].iter().find_map(|it| text.strip_prefix(it));
    after_break.map(|rest| ("\n".to_owned(), rest)).or_else(|| leading_entity(text))
}

pub fn unescape(value: &str) -> String {
    decoded(value, markup)
}

pub fn unescape_comment(value: &str) -> String {
    unescape(&value.replace(LINE_BREAK, "\n"))
}

/// Escapes only what would be taken for something else, since not every reader is a browser.
pub fn escape(text: &str) -> String {
    let mut value = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let after = &text[at + character.len_utf8()..];
        let is_syntax = match character {
            '&' => markup(&text[at..]).is_some(),
            '<' => {
                after.starts_with(|next: char| next.is_ascii_alphabetic() || "/!?".contains(next))
            }
            '[' => after.starts_with('/') || after.starts_with("DhtmlXQ"),
            '|' => after.starts_with(['|', '\n']),
            _ => character == '\n',
        };
        if is_syntax {
            value += &format!("&#{};", u32::from(character));
        } else {
            value.push(character);
        }
    }
    value
}

pub fn escape_comment(text: &str) -> String {
    escape(text).replace("&#10;", LINE_BREAK)
}
