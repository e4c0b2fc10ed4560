//! Finds an evaluation in a node's properties or comment, as each program writes it.

use super::Evaluation::{self, Mate, Score, WinRate};
use crate::game::{Game, GameKind, Side};
use crate::record::{Notes, key};
use crate::text::narrow;

const WIN_RATE_WORDS: [&str; 6] = ["win rate", "winrate", "win%", "胜率", "勝率", "승률"];
const SIDE_WORDS: [&[&str]; 2] = [
    &["black's", "black", "b", "黑棋", "黑方", "黑", "黒", "흑"],
    &["white's", "white", "w", "白棋", "白方", "白", "백"],
];

pub fn notes<G: Game>(notes: &Notes<G>, mover: Side) -> Option<Evaluation> {
    let (extra, comment) = (&notes.extra, notes.comment.as_str());
    match G::KIND {
        GameKind::Go => (extra.first("SBKV").and_then(number).map(WinRate))
            .or_else(|| Some(lizzie(extra.first("LZ").or(extra.first("LZOP"))?)?.by(mover)))
            .or_else(|| win_rate(comment))
            .or_else(|| pawns(extra.first("V")?)),
        GameKind::Shogi => {
            let engine = extra
                .all(key::ENGINE)
                .iter()
                .find_map(|line| shogi(line).or_else(|| floodgate(line)));
            engine.or_else(|| shogi(comment))
        }
        GameKind::Xiangqi | GameKind::Chess => (command(notes).and_then(|text| score(text, mover)))
            .or_else(|| score(tcec(comment)?, mover))
            .or_else(|| Some(cutechess(comment)?.by(mover))),
    }
}

/// How many plies deep the search behind a node's evaluation went, if it says.
pub fn depth<G: Game>(notes: &Notes<G>) -> Option<u32> {
    let comment = notes.comment.as_str();
    let depth = match G::KIND {
        GameKind::Go => None,
        GameKind::Shogi => {
            let mut lines =
                notes.extra.all(key::ENGINE).iter().map(String::as_str).chain([comment]);
            lines.find_map(|line| number(line.split_once("深さ")?.1.trim_start_matches(['=', ':'])))
        }
        _ if let Some(value) = command(notes) => number(value.split_once(',')?.1),
        _ => {
            let stated = comment.split(',').find_map(|field| field.trim_start().strip_prefix("d="));
            number(stated.or_else(|| Some(comment.split_once('/')?.1))?)
        }
    };
    depth.map(|depth| depth as u32)
}

/// The value of `[%eval]`, which stays in the comment in formats that have no commands.
fn command<G: Game>(notes: &Notes<G>) -> Option<&str> {
    let in_comment = || Some(notes.comment.rsplit_once("[%eval ")?.1.split_once(']')?.0);
    notes.extra.first(key::EVALUATION).or_else(in_comment)
}

/// ChessBase's `[%evp 0,3,19,29,41,38]`: the first ply, the last, and a value for each.
pub fn profile(text: &str) -> (usize, impl Iterator<Item = Option<Evaluation>>) {
    let mut numbers = text.split(',').map(|word| word.trim().parse::<i32>().ok());
    let first = numbers.next().flatten().and_then(|ply| ply.try_into().ok()).unwrap_or(0);
    let value = |number: Option<i32>| match number?.unsigned_abs() {
        // No value was computed.
        32767.. => None,
        29000.. => Some(Mate(if number? > 0 { Side::First } else { Side::Second }, None)),
        _ => Some(Score(number? as f32)),
    };
    (first, numbers.skip(1).map(value))
}

/// The number that the text starts with, and the rest.
fn split_number(text: &str) -> Option<(f32, &str)> {
    let text = text.trim_start();
    let is_part = |(at, c): (usize, char)| {
        c.is_ascii_digit() || c == '.' || at == 0 && matches!(c, '+' | '-')
    };
    let (digits, rest) = text.split_at(text.char_indices().take_while(|&c| is_part(c)).count());
    Some((digits.parse().ok().filter(|number: &f32| number.is_finite())?, rest))
}

fn number(text: &str) -> Option<f32> {
    Some(split_number(text)?.0)
}

fn pawns(text: &str) -> Option<Evaluation> {
    Some(Score(number(text)? * 100.0))
}

/// `-0.35`, `#-3`, `-#3` or `+M5`. A mate in none has no sign: the mover has given it.
fn score(text: &str, mover: Side) -> Option<Evaluation> {
    let Some(moves) = text.trim_start_matches(['+', '-']).strip_prefix(['#', 'M']) else {
        return pawns(text);
    };
    let moves = number(moves)?;
    let winner = match () {
        _ if moves == 0.0 => mover,
        _ if moves < 0.0 || text.starts_with('-') => Side::Second,
        _ => Side::First,
    };
    Some(Mate(winner, Some(moves.abs() as u32)))
}

/// The value in `d=30, wv=1.07, R50=50`. Early seasons call it `ev`.
fn tcec(comment: &str) -> Option<&str> {
    let field = |name| comment.split(',').find_map(|field| field.trim_start().strip_prefix(name));
    field("wv=").or_else(|| field("ev="))
}

/// `+0.69/29 36s`, from the mover's side, perhaps after a move in brackets. A mate counts plies.
fn cutechess(comment: &str) -> Option<Evaluation> {
    let (value, depth) =
        comment.split_whitespace().find(|word| !word.starts_with('('))?.split_once('/')?;
    let is_score = value.contains(['.', 'M']) && depth.starts_with(|c: char| c.is_ascii_digit());
    let is_signed = value.starts_with(['+', '-']) || number(value) == Some(0.0);
    match score(value, Side::First).filter(|_| is_score && is_signed)? {
        Mate(winner, plies) => Some(Mate(winner, plies.map(|plies| plies.div_ceil(2)))),
        other => Some(other),
    }
}

/// `30 -8384FU +2726FU`.
fn floodgate(line: &str) -> Option<Evaluation> {
    Some(Score(line.split_whitespace().next()?.parse::<i32>().ok()? as f32))
}

/// `評価値 -10`, `評価値=80`, `評価値 +詰 15` or `詰み=先手勝ち:15手`.
fn shogi(text: &str) -> Option<Evaluation> {
    let mate = |winner, moves: &str| Some(Mate(winner, number(moves).map(|moves| moves as u32)));
    for (side, words) in Side::BOTH
        .into_iter()
        .zip([["詰み=先手勝ち", "評価値 +詰"], ["詰み=後手勝ち", "評価値 -詰"]])
    {
        if let Some((_, moves)) = words.iter().find_map(|word| text.split_once(word)) {
            return mate(side, moves.trim_start_matches(':'));
        }
    }
    number(text.split_once("評価値")?.1.trim_start_matches(['=', ':', '：'])).map(Score)
}

/// `0.7.2 42.4 14k`: a version or an engine, the mover's win rate, and the playouts.
fn lizzie(value: &str) -> Option<Evaluation> {
    number(value.split_whitespace().nth(1)?).map(WinRate)
}

/// `Win rate: W 60.4%`, `Black's winrate: 39.6%` or `黑棋胜率：39.6%`. The side must be named.
fn win_rate(comment: &str) -> Option<Evaluation> {
    comment.lines().filter(|line| line.contains(['%', '％'])).find_map(|line| {
        let line = narrow(line).to_lowercase();
        let (before, after) = WIN_RATE_WORDS.iter().find_map(|word| line.split_once(word))?;
        let after = after.trim_start_matches([':', '=', ' ']);
        Side::BOTH.into_iter().find_map(|side| {
            let mut names = SIDE_WORDS[side].iter();
            let rate = names.find_map(|name| {
                after.strip_prefix(name).or(ends_with_word(before, name).then_some(after))
            })?;
            let (rate, unit) = split_number(rate)?;
            unit.trim_start().starts_with('%').then_some(WinRate(rate).by(side))
        })
    })
}

fn ends_with_word(text: &str, word: &str) -> bool {
    let rest = text.trim_end().strip_suffix(word);
    rest.is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_alphabetic()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{chess::Chess, go::Go, shogi::Shogi};

    /// Reads each property, or comment if it has no name, after a move by the second player.
    fn check<G: Game>(cases: &[(&str, &str, &str)]) {
        for &(name, value, expected) in cases {
            let mut node = Notes::<G>::default();
            if name.is_empty() {
                node.add_comment(value)
            } else {
                node.extra.push(name, value)
            }
            let found = notes(&node, Side::Second).map(|found| found.text(G::KIND));
            assert_eq!(found.unwrap_or_default(), expected, "{value}");
        }
    }

    #[test]
    fn chess_is_read_from_whites_side() {
        check::<Chess>(&[
            ("eval", "-0.35,22", "-0.35"),
            ("eval", "#-3", "-#3"),
            ("eval", "+#2", "+#2"),
            ("eval", "#0", "Black mates"),
            ("", "+0.69/29 36s", "-0.69"),
            ("", "(Nf6) 0.00/31 48s", "+0.00"),
            ("", "-M6/20 1s", "+#3"),
            ("", "d=30, pv=h3 O-O, wv=1.07, R50=50,", "+1.07"),
            ("", "ev=0.32, d=35, pd=Re3,", "+0.32"),
            ("", "1/2-1/2 Anand-Short", ""),
            ("", "5.5/9 was his score", ""),
        ]);
    }

    #[test]
    fn shogi_is_read_from_sentes_side() {
        check::<Shogi>(&[
            ("engine", "-30 +7776FU", "-30"),
            ("engine", "解析 0 時間 00:01.0 評価値 126↑ 読み筋 ▲７六歩(77)", "+126"),
            ("engine", "対局 評価値 -詰 14 読み筋", "-#14"),
            ("engine", "詰み=先手勝ち:15手", "+#15"),
            ("engine", "深さ=8", ""),
            ("", "#評価値=-60", "-60"),
        ]);
    }

    #[test]
    fn go_is_read_from_blacks_side() {
        check::<Go>(&[
            ("SBKV", "39.61", "Black 39.6%"),
            ("LZ", "0.7.2 42.4 14k\nmove D4", "Black 57.6%"),
            ("V", "-3.5", "W+3.5"),
            ("", "Score: W+0.8\nWin rate: W 60.4%", "Black 39.6%"),
            ("", "White's winrate: 70.0% (-1.0%)", "Black 30.0%"),
            ("", "绝艺：黑棋胜率：４５．５％", "Black 45.5%"),
            ("", "* Win rate drop: B 3.0%", ""),
            ("", "Its new win rate: 53%", ""),
        ]);
    }

    #[test]
    fn a_profile_skips_what_was_not_computed() {
        let (first, values) = profile("2,4,19, 32767,-29998");
        assert_eq!(first, 2);
        assert_eq!(
            Vec::from_iter(values),
            [Some(Score(19.0)), None, Some(Mate(Side::Second, None))]
        );
    }
}
