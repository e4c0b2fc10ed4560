//! Tells shogi in Western notation from chess, and from pages and documents that quote it.

use super::sheet::{Layout, Sheet};
use super::split::{layout, split};
use super::start::{plies_from, start};
use crate::format::Window;
use crate::format::pgn_syntax::Token;
use crate::format::shogi::is_mostly_record;

/// A title or a mail header is no longer than this.
const PREAMBLE_LINES: usize = 40;
/// A game of chess may open with a few moves that would do in shogi too, but not with this many.
const SURE_PLIES: usize = 16;
const FEW_PLIES: usize = 4;

pub fn detect(sample: &str) -> bool {
    let mut lines = sample.lines().take(PREAMBLE_LINES).enumerate();
    let Some((preamble, line)) = lines.find(|(_, line)| layout(line).is_some()) else {
        return false;
    };
    let Some(range) = split(&Window::of(sample)) else { return false };
    let (before, text) = (&sample[..range.start], &sample[range]);
    let sheet = Sheet::read(text);
    match sheet.layout {
        Layout::Tagged => {
            let is_in_string = before.trim_end().ends_with(['"', '\'', '`', '\\']);
            (names_shogi(&sheet) || has_shogi_moves(&sheet, 1))
                && line.trim_start().starts_with(['[', '{'])
                && !is_in_string
                && is_mostly_record(sample, text.lines().count(), preamble)
        }
        Layout::List => {
            // A list with no piece letters is USI.
            let has_pieces = sheet.line().any(|text| text.starts_with(char::is_uppercase));
            let (moves, strays) = count_words(&sheet);
            has_pieces
                && has_shogi_moves(&sheet, FEW_PLIES)
                && moves > 1
                && is_mostly_record(sample, moves, preamble + strays)
        }
        Layout::Page => {
            let (moves, strays) = count_words(&sheet);
            let words_before = sheet.text[..sheet.start].split_whitespace().count();
            let is_game_page = text.to_ascii_lowercase().contains("brainking")
                || moves >= SURE_PLIES && moves > words_before + strays;
            has_shogi_moves(&sheet, FEW_PLIES) && is_game_page && !before.contains("```")
        }
    }
}

fn names_shogi(sheet: &Sheet) -> bool {
    let says_shogi =
        |name| sheet.tag(name).is_some_and(|value| value.eq_ignore_ascii_case("shogi"));
    ["Sente", "Gote", "SFEN"].into_iter().any(|name| sheet.tag(name).is_some())
        || ["Variant", "Game"].into_iter().any(says_shogi)
}

/// With shogi's own squares, `enough` legal moves will do.
fn has_shogi_moves(sheet: &Sheet, enough: usize) -> bool {
    let Some(first) = sheet.line().next() else { return false };
    let Ok((position, _)) = start(sheet) else { return false };
    let legal = plies_from(position, sheet);
    let plays = |plies: usize| legal >= sheet.line().take(plies).count();
    if !matches!(first.as_bytes(), [.., b'a'..=b'i', b'1'..=b'9']) {
        return legal > 0 && plays(enough);
    }
    let is_unlike_chess = |text: &str| text.starts_with(['P', 'G', '+']) || text.contains('*');
    legal >= FEW_PLIES && plays(SURE_PLIES) && sheet.line().take(legal).any(is_unlike_chess)
}

/// How many words are moves, and how many are foreign.
fn count_words(sheet: &Sheet) -> (usize, usize) {
    sheet.tokens().fold((0, 0), |(moves, strays), (_, token)| match token {
        Token::Move(_) => (moves + 1, strays),
        Token::Stray(word) if word.contains(char::is_alphabetic) => (moves, strays + 1),
        _ => (moves, strays),
    })
}
