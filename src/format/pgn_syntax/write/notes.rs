//! A node's glyphs, commands and comment, written so that no text is taken for syntax.
//!
//! PGN has no escapes in comments, so a character that would be misread gives way to its
//! full-width form. A `;` comment could hold it, but most programs throw those away.

use crate::format::Writing;
use crate::format::pgn_syntax::comment::{comment_end, needs_indent, take_commands};
use crate::format::pgn_syntax::tags::opens_tag;
use crate::record::{DIAGRAM, Tags, key};

/// The words that follow a move. With no move to follow, glyphs go inside the comment.
pub fn words(comment: &str, extra: &Tags, has_move: bool, writing: &mut Writing) -> Vec<String> {
    let (mut words, mut commands) = (Vec::new(), Vec::new());
    for (name, values) in
        extra.iter().filter(|(name, _)| ![key::PREFACE, key::REMARK].contains(name))
    {
        for value in values {
            match value.parse::<u8>().ok().filter(|_| name == key::GLYPH) {
                Some(glyph) if has_move => words.push(format!("${glyph}")),
                Some(DIAGRAM) => commands.push("[#]".to_owned()),
                _ => commands.push(command(name, value, writing)),
            }
        }
    }
    words.extend(braced(commands, comment, writing));
    words
}

/// A comment that holds nothing but this text, unless it is blank.
pub fn comment(text: &str, writing: &mut Writing) -> Option<String> {
    braced(Vec::new(), text, writing)
}

fn braced(mut parts: Vec<String>, text: &str, writing: &mut Writing) -> Option<String> {
    parts.extend(Some(prose(text, writing)).filter(|prose| !prose.is_empty()));
    let mut inside = Some(parts.join(" ")).filter(|inside| !inside.is_empty())?;
    if inside.contains('}') {
        writing.lose("`}` in a comment (braces became ｛ ｝)");
        inside = inside.replace('{', "｛").replace('}', "｝");
    }
    let comment = format!("{{{inside}}}");
    if comment_end(comment.as_bytes(), 0).is_ok() {
        return Some(comment);
    }
    writing.lose("a tag quoted in a comment (its bracket became ［)");
    let disguised = |(at, c)| if opens_tag(comment.as_bytes(), at) { '［' } else { c };
    Some(comment.char_indices().map(disguised).collect())
}

fn command(name: &str, value: &str, writing: &mut Writing) -> String {
    let name = name.replace(|c: char| c.is_whitespace() || "[]".contains(c), "_");
    let value = value.trim();
    let safe = value.replace("[%", "[％").replace(']', "］").replace(['\n', '\r'], " ");
    if safe != value {
        writing.lose("brackets or line breaks in a move's properties");
    }
    if safe.is_empty() { format!("[%{name}]") } else { format!("[%{name} {safe}]") }
}

fn prose(text: &str, writing: &mut Writing) -> String {
    let is_unprintable = |c: char| c.is_control() && !c.is_whitespace();
    if text.contains(is_unprintable) {
        writing.lose("control characters in comments");
    }
    let text = text.replace(is_unprintable, "");
    let mut prose = String::new();
    for line in text.trim_ascii_start().trim_end().lines() {
        if !prose.is_empty() {
            prose.push_str(if needs_indent(line) { "\n " } else { "\n" });
        }
        prose.push_str(line.trim_end());
    }
    let mut commands = Tags::default();
    take_commands(&prose, &mut commands);
    if commands.is_empty() {
        return prose;
    }
    writing.lose("prose that looks like a [%command] (its sign became full-width)");
    prose.replace("[%", "[％").replace("[#]", "[＃]")
}
