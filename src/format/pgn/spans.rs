//! Where a game's tags stand in its text.

use crate::format::pgn_syntax::{Lexicon, TagSection, Token, Tokens};
use crate::format::tag_syntax::{TagSpan, TagSyntax, with_line_end};

pub static SYNTAX: TagSyntax = TagSyntax { spans, opening: |_| 0, escaped: &['\\', '"'] };

/// An end marker is the same in every game.
static NO_MOVES: Lexicon =
    Lexicon { move_length: |_| None, resembles_move: |_| false, has_plain_moves: false };

fn spans(text: &str) -> Vec<TagSpan> {
    let mut section = TagSection::new(text.as_bytes(), 0);
    let mut spans = Vec::from_iter(section.by_ref().map(|tag| TagSpan {
        name: tag.name(text).to_owned(),
        whole: tag.start..with_line_end(text, tag.end),
        value: tag.value,
    }));
    spans.extend(end_marker(text, section.end));
    spans
}

/// It says the result again. A variation's marker says something else.
fn end_marker(text: &str, moves_start: usize) -> Option<TagSpan> {
    let (mut depth, mut value) = (0_usize, None);
    for (at, token) in Tokens::new(text, moves_start, &NO_MOVES) {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::End(word) if depth == 0 => value = Some(at..at + word.len()),
            _ => {}
        }
    }
    Some(TagSpan { name: "Result".to_owned(), whole: 0..0, value: value? })
}
