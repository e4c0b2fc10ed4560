//! Tells a list's lines apart: tags, moves, and the prose between them.

use crate::format::Tagged;
use crate::format::fen::{PositionLine, is_sound};
use crate::format::pgn_syntax::{Cut, Token, Tokens, outcome};
use crate::format::xiangqi::pgn::LEXICON;
use crate::format::xiangqi::tags::is_known_tag;
use crate::game::GameKind;
use crate::game::xiangqi::{WrittenMove, Xiangqi};
use crate::record::Field;

pub const WXF_START: &str = "START{";
pub const WXF_END: &str = "}END";
pub const MAX_NAME_CHARS: usize = 48;
const MAX_RESULT_BYTES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum ListLine<'a> {
    Blank,
    Rule,
    /// A name and its value. Prose may look the same, unless the name is known.
    Tag {
        name: &'a str,
        value: &'a str,
        is_known: bool,
    },
    /// Movetext, and whether it opens with a move rather than a bracket or a result.
    Moves {
        has_move: bool,
    },
    Prose,
}

impl<'a> ListLine<'a> {
    pub fn of(line: &'a str) -> Self {
        let line = line.trim();
        if line.is_empty() {
            Self::Blank
        } else if line.chars().nth(2).is_some() && line.chars().all(|c| "-=_*~─━—－＝".contains(c))
        {
            Self::Rule
        } else {
            bare_fen(line).or_else(|| movetext(line)).or_else(|| tag(line)).unwrap_or(Self::Prose)
        }
    }

    /// The value, if this is the tag that gives the result.
    pub fn result(self) -> Option<&'a str> {
        let Self::Tag { name, value, .. } = self else { return None };
        (Xiangqi::field_of(name) == Some(Field::Result)).then_some(value)
    }
}

/// Looked for first, since the start of `4P4/6P2/…` passes for a number and a move.
fn bare_fen(line: &str) -> Option<ListLine<'_>> {
    let found = PositionLine::parse(line)?;
    let tag = ListLine::Tag { name: "FEN", value: line, is_known: true };
    (found.label.is_empty() && found.game() == GameKind::Xiangqi)
        .then(|| if is_sound(&found) { tag } else { ListLine::Prose })
}

/// `name：value`, or WXF's `NAME value`.
fn tag(line: &str) -> Option<ListLine<'_>> {
    let (name, rest) = line.split_at(line.find(ends_name).unwrap_or(line.len()));
    let is_keyword = name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_uppercase());
    let value = rest.trim_start().strip_prefix([':', '：']);
    let is_apart = rest.chars().next().is_none_or(char::is_whitespace);
    let value = value.or((is_keyword && is_apart).then_some(rest))?;
    let is_known = is_known_tag(name) || name == "FORMAT" || name.eq_ignore_ascii_case("FEN");
    ((1..=MAX_NAME_CHARS).contains(&name.chars().count()) && !value.starts_with("//"))
        .then(|| ListLine::Tag { name, value: value.trim(), is_known })
}

pub fn ends_name(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

/// A move that starts a sentence is prose, and so is a word that only resembles one.
fn movetext(line: &str) -> Option<ListLine<'static>> {
    if line.starts_with(WXF_START) {
        return Some(ListLine::Moves { has_move: true });
    }
    let parses = |text: &str| text.parse::<WrittenMove>().is_ok();
    let (mut tokens, mut is_numbered) = (Tokens::new(line, 0, &LEXICON), false);
    let has_move = loop {
        match tokens.next().map(|found| found.1) {
            Some(Token::Number(_)) => {
                is_numbered = line[tokens.offset()..].starts_with(['.', '．', '、'])
            }
            Some(
                Token::Open | Token::Close | Token::Glyph(_) | Token::Prefix(_) | Token::Remark(_),
            ) => {}
            Some(Token::Move(text)) => {
                let is_apart = line[tokens.offset()..].starts_with(char::is_whitespace);
                let is_movetext = match tokens.next().map(|found| found.1) {
                    _ if is_numbered => true,
                    Some(Token::Move(next)) if parses(next) => true,
                    Some(Token::Stray(_) | Token::Move(_)) => parses(text) && is_apart,
                    _ => parses(text),
                };
                break is_movetext.then_some(true)?;
            }
            Some(Token::Stray(word)) => {
                break (word == WXF_END || worded_result(word).is_some()).then_some(false)?;
            }
            Some(Token::End(_)) => break tokens.next().is_none().then_some(false)?,
            Some(Token::Comment(_) | Token::OpenComment(_)) => break false,
            None => break (!line.starts_with('%')).then_some(false)?,
        }
    };
    Some(ListLine::Moves { has_move })
}

/// A result in words that is the last thing on its line, and its length with any brackets.
fn worded_result(rest: &str) -> Option<(&str, usize)> {
    let is_break = |&byte: &u8| matches!(byte, b'\n' | b'\r');
    let near = rest.bytes().take(MAX_RESULT_BYTES).position(|byte| is_break(&byte));
    let line = &rest[..near.or((rest.len() <= MAX_RESULT_BYTES).then_some(rest.len()))?];
    let word = line.trim_matches(|c: char| c.is_whitespace() || "()（）。".contains(c));
    (!word.is_ascii() && outcome(word).is_some()).then_some((word, line.len()))
}

/// What a list has beyond the movetext of PGN.
pub fn cut_extra(rest: &str, opens_line: bool) -> Option<Cut<'_>> {
    if let Some(bound) = [WXF_START, WXF_END].into_iter().find(|bound| rest.starts_with(bound)) {
        return Some((None, bound.len()));
    } else if let Some(inside) = rest.strip_prefix("/*") {
        return Some(match inside.split_once("*/") {
            Some((comment, after)) => (Some(Token::Comment(comment)), rest.len() - after.len()),
            None => (Some(Token::OpenComment(inside)), rest.len()),
        });
    } else if let Some((word, length)) = worded_result(rest) {
        return Some((Some(Token::End(word)), length));
    }
    let line = opens_line.then(|| rest.lines().next())??;
    let token = match ListLine::of(line) {
        ListLine::Moves { .. } | ListLine::Blank => return None,
        ListLine::Rule => None,
        other => Some(other.result().map_or(Token::Comment(line.trim()), Token::End)),
    };
    Some((token, line.len()))
}
