//! Tells PGN from other text, and chess from xiangqi.

use super::split::split;
use super::tagless::{is_move, style};
use super::{TAG_TABLES, chess, xiangqi};
use crate::format::Window;
use crate::format::limits::PREAMBLE_LINES;
use crate::format::pgn_syntax::head::{Head, is_xiangqi};
use crate::format::pgn_syntax::tags::TagSection;
use crate::format::pgn_syntax::{Token, Tokens};
use crate::game::chess::Variant;
use crate::game::xiangqi::{Style, WrittenMove};
use crate::game::{GameKind, Side};
use crate::record::Field;

/// How many opening moves are played to see which game they belong to.
const TRIAL_PLIES: usize = 16;
/// What stands before a game that a document or a program only quotes.
const QUOTING: [&str; 8] = ["```", "\"\"\"", "'''", "r#\"", "<html", "<pre", "</", "#include"];
const FAMILIAR_TAGS: [&str; 8] = ["Event", "White", "Red", "Black", "Result", "FEN", "Game", "ECO"];
const SHOGI_TAGS: [&str; 3] = ["Sente", "Gote", "SFEN"];

/// The text above the first game and the game itself, unless it is only being quoted.
fn first_game(sample: &str) -> Option<(&str, &str)> {
    let first = game_in(sample)?;
    let (preamble, text) = (&sample[..first.start], &sample[first]);
    let is_in_string = preamble.ends_with(['"', '\'']) || preamble.trim_end().ends_with('`');
    let is_quoted = is_in_string || QUOTING.iter().any(|sign| preamble.contains(sign));
    (!is_quoted).then_some((preamble, text))
}

/// Whether the text opens with a block of tags that holds a xiangqi position and no game.
pub fn is_tagged_position(sample: &str) -> bool {
    first_game(sample).is_some_and(|(preamble, text)| {
        let head = Head::read(text, GameKind::Xiangqi, TAG_TABLES);
        preamble.lines().count() <= PREAMBLE_LINES && is_position(text, &head)
    })
}

pub fn detect(sample: &str) -> bool {
    let Some((preamble, text)) = first_game(sample) else { return false };
    let head = Head::read(text, GameKind::Chess, TAG_TABLES);
    if has_shogi_moves(Tokens::new(text, head.end, &chess::LEXICON)) {
        return false;
    }
    if head.end == 0 {
        return is_bare_game(text, preamble) && is_mostly_games(sample);
    }
    let is_titled = preamble.lines().count() <= PREAMBLE_LINES
        && (preamble.is_empty() || preamble.trim_end_matches([' ', '\t']).ends_with('\n'));
    is_tagged_game(text, &head) && (is_titled || is_mostly_games(sample))
}

fn game_in(text: &str) -> Option<std::ops::Range<usize>> {
    split(&Window::of(text))
}

fn is_mostly_games(sample: &str) -> bool {
    let (mut rest, mut covered) = (sample, 0);
    while let Some(game) = game_in(rest).filter(|game| !game.is_empty()) {
        covered += game.len();
        rest = &rest[game.end..];
    }
    // Room for a title and a footer around one short game.
    2 * covered + 200 > sample.len()
}

/// Shogi has squares of its own (`P-7f`) or, on some sites, those of chess. Then it shows in a
/// drop, or in pawns with a letter beside golds or silvers.
fn has_shogi_moves(movetext: Tokens) -> bool {
    let line: Vec<_> = movetext.clone().line().map(str::as_bytes).collect();
    let is_vietnamese = || movetext.line().next().and_then(WrittenMove::in_vietnamese).is_some();
    let has =
        |letters: &[u8]| line.iter().any(|mv| mv.first().is_some_and(|b| letters.contains(b)));
    matches!(line.first(), Some([b'A'..=b'Z' | b'+', .., b'1'..=b'9', b'a'..=b'i']))
        || line.iter().any(|mv| matches!(mv, [b'A'..=b'Z', b'*', _, _]))
        || matches!(line.first(), Some([b'P', ..])) && has(b"GS") && !is_vietnamese()
}

/// Shogi's PSN, xiangqi's tagged positions and some settings files have such tags too.
fn is_tagged_game(text: &str, head: &Head) -> bool {
    let first_move = Tokens::new(text, head.end, &xiangqi::LEXICON).line().next();
    let is_familiar = has_tag(text, &FAMILIAR_TAGS) || first_move.is_some_and(is_move);
    is_familiar && !is_position(text, head) && !has_tag(text, &SHOGI_TAGS)
}

fn is_position(text: &str, head: &Head) -> bool {
    has_ten_rows(head)
        && Tokens::new(text, head.end, &xiangqi::LEXICON).next().is_none()
        && head.header.get(Field::Player(Side::First)).is_none()
        && !has_tag(text, &["Game", "Result"])
}

fn has_tag(text: &str, names: &[&str]) -> bool {
    let mut tags = TagSection::new(text.as_bytes(), 0);
    tags.any(|tag| names.iter().any(|name| name.eq_ignore_ascii_case(tag.name(text))))
}

/// With no tags, the moves must play. Xiangqi's move lists are a format of their own, unless
/// they are just what PGN would hold.
fn is_bare_game(text: &str, preamble: &str) -> bool {
    let tokens = Tokens::new(text, 0, &xiangqi::LEXICON);
    let count = |wanted: fn(&Token) -> bool| tokens.clone().filter(|(_, t)| wanted(t)).count();
    let moves = count(|token| matches!(token, Token::Move(_)));
    let numbers = count(|token| matches!(token, Token::Number(_) | Token::End(_)));
    if moves + numbers < 2 || count(|token| matches!(token, Token::Stray(_))) > moves {
        return false;
    }
    let line: Vec<_> = tokens.line().take(TRIAL_PLIES).collect();
    let needed = line.len().clamp(1, 4);
    let is_pgn_style = numbers > 0
        && preamble.trim().is_empty()
        && line.first().and_then(|first| style(first)) != Some(Style::Wxf);
    chess::legal_plies(&line) >= needed || is_pgn_style && xiangqi::legal_plies(&line) >= needed
}

fn has_ten_rows(head: &Head) -> bool {
    let board = head.fen.as_ref().and_then(|(_, fen)| fen.split_whitespace().next());
    board.is_some_and(|board| board.split_terminator('/').count() == 10)
}

/// An unknown variant counts as chess.
pub fn game_of(text: &str, head: &Head) -> GameKind {
    let is_other_variant = || {
        let variant = head.variant.as_ref();
        variant.is_some_and(|(_, name)| Variant::from_tag(name) != Some(Variant::Standard))
    };
    let is_xiangqi = head.names_xiangqi
        || is_xiangqi(&head.variant)
        || match head.fen {
            Some(_) => has_ten_rows(head),
            None => has_xiangqi_moves(text, head.end),
        } && !is_other_variant();
    if is_xiangqi { GameKind::Xiangqi } else { GameKind::Chess }
}

fn has_xiangqi_moves(text: &str, start: usize) -> bool {
    let movetext = text.as_bytes()[start..].trim_ascii_start();
    if let Some([b'c'..=b'e', b'4', b' ', ..]) =
        movetext.strip_prefix(b"1.").map(<[u8]>::trim_ascii_start)
    {
        return false;
    }
    let first = Tokens::new(text, start, &chess::LEXICON).line().next().map(str::as_bytes);
    // Nearly every game of chess opens so, which spares the header pass any playing.
    if matches!(first, Some([b'a'..=b'h', b'3' | b'4'] | [b'N', _, b'3'])) {
        return false;
    }
    let tokens = Tokens::new(text, start, &xiangqi::LEXICON);
    let line: Vec<_> = tokens.line().take(TRIAL_PLIES).collect();
    matches!(line.first().and_then(|first| style(first)), Some(Style::Chinese | Style::Wxf))
        || !line.is_empty() && xiangqi::legal_plies(&line) > chess::legal_plies(&line)
}
