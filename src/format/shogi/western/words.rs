//! The words of Western movetext: moves, passes, times and endings.

use crate::format::pgn_syntax::Lexicon;
use crate::format::shogi::ending::Marker;
use crate::format::shogi::seconds;
use crate::game::MoveError;
use crate::game::shogi::{Move, Shogi, WesternMove};

pub const LEXICON: Lexicon = Lexicon { has_plain_moves: false, move_length, resembles_move };

/// `+R2d-2g+` and a little more.
const MAX_MOVE_BYTES: usize = 10;
const MAX_TIME_BYTES: usize = 40;

/// The words of PSN and PSN2, with KIF's.
const ENDINGS: [(&str, &str); 13] = [
    ("Resigns", "投了"),
    ("Resign", "投了"),
    ("Resigned", "投了"),
    ("Mate", "詰み"),
    ("Checkmate", "詰み"),
    ("Timeup", "切れ負け"),
    ("Sennichite", "千日手"),
    ("Jishogi", "持将棋"),
    ("Interrupt", "中断"),
    ("RepetitionDraw", "千日手"),
    ("RepetitionWin", "反則勝ち"),
    ("MaxMovesDraw", "最大手数"),
    ("DeclarationWin", "入玉勝ち"),
];

fn move_length(text: &str) -> Option<usize> {
    WesternMove::parse_word(text).map(|(_, length)| length)
}

fn resembles_move(word: &str) -> bool {
    word.len() <= MAX_MOVE_BYTES
        && word.contains(|c: char| c.is_ascii_digit())
        && word.contains(|c: char| c.is_ascii_alphabetic())
}

pub fn read_move(position: &Shogi, text: &str) -> Result<Move, MoveError> {
    WesternMove::parse_word(text).ok_or(MoveError::Syntax)?.0.resolve(position)
}

/// What stands in for Black's first move in a handicap game.
pub fn is_pass(word: &str) -> bool {
    matches!(word, "-" | "--" | "–" | "—" | "−" | "pass")
}

/// The ending in KIF's word.
pub fn ending(word: &str) -> Option<&'static str> {
    let word = word.trim_end_matches(['.', '!']);
    let known = ENDINGS.iter().find(|known| known.0.eq_ignore_ascii_case(word));
    known.map(|known| known.1).or_else(|| Some(Marker::from_kif(word)?.kif))
}

/// The seconds in a leading `(00:01 / 00:00:01)` or `(0:01)`, and its length.
pub fn times(text: &str) -> Option<(Vec<u64>, usize)> {
    let close = text.bytes().take(MAX_TIME_BYTES).position(|byte| byte == b')')?;
    let inside = text[..close].strip_prefix('(').filter(|inside| inside.contains(':'))?;
    let times = inside.splitn(2, '/').map(seconds).collect::<Option<_>>()?;
    Some((times, close + 1))
}

/// How a text opens a list of moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListStyle {
    Numbered,
    Unnumbered,
}

pub fn opening(text: &str) -> Option<ListStyle> {
    let words = text.split(|c: char| c.is_whitespace() || c == '.');
    let mut words = words.filter(|word| !word.is_empty() && !is_pass(word));
    let is_move = |word| move_length(word).is_some();
    match words.next()? {
        "1" => words.find(|&word| word != "2").is_some_and(is_move).then_some(ListStyle::Numbered),
        first => {
            (is_move(first) && words.next().is_none_or(is_move)).then_some(ListStyle::Unnumbered)
        }
    }
}
