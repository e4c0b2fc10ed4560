//! USI's `position` command and bare SFEN, one record to a line.

use std::ops::Range;

use super::ending::{Marker, Stated, implied_winner, main_ending};
use super::write::{Ending, encoded, lose_properties, lose_variations, one_line, tags};
use super::{finish, is_mostly_record, keep_stray};
use crate::format::{Format, Reader, Text, TextReader, Window, Writer, Writing};
use crate::game::shogi::{Move, Shogi};
use crate::game::{Game, GameKind, PieceGame, Side};
use crate::record::{AnyRecord, Builder, Fault, NodeId, Record, Step, Tags};
use crate::text::utf8_prefix;

pub static USI: Format = Format {
    id: "usi",
    name: "USI",
    games: &[GameKind::Shogi],
    extensions: &["usi", "sfen"],
    reader: Reader::Text(TextReader { detect, split, header: None, read }),
    writer: Some(Writer { extension: "usi", separator: Some(""), tags: None, write }),
};

/// The words that end a line, each with its word in KIF. Of two for one outcome, the first is plainer.
const END_WORDS: [(&str, &str); 6] = [
    ("resign", "投了"),
    ("win", "入玉勝ち"),
    ("draw", "持将棋"),
    ("break", "中断"),
    ("rep_draw", "千日手"),
    ("timeout", "切れ負け"),
];

fn detect(text: &str) -> bool {
    const ENOUGH_LINES: usize = 50;
    let (mut known, mut foreign) = (0, 0);
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    for line in lines.take(ENOUGH_LINES) {
        if is_sound(line) {
            known += 1;
        } else if !goes_on(line) {
            foreign += 1;
        }
    }
    // An engine's log has such lines too.
    known > 0 && !text.contains("bestmove") && is_mostly_record(text, known + 2, foreign)
}

/// Chess and xiangqi have the same command, so the first move has to be one of shogi.
fn is_sound(line: &str) -> bool {
    let line = line.get(..first_line(line.as_bytes()).len()).unwrap_or(line);
    let is_shogi = |(_, rest): (Shogi, &str)| {
        let first_move = after_word(rest, "moves").and_then(|moves| words(moves).next());
        first_move.is_none_or(|word| is_move(word) || end_word(word).is_some())
    };
    opens_record(line) && start(line).is_ok_and(is_shogi)
}

fn opens_record(line: &str) -> bool {
    let is_board = |word: &str| {
        word.matches('/').count() >= 6
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/+".contains(&byte))
    };
    let mut words = words(line).skip_while(|&word| word == "position");
    words.next().is_some_and(|word| matches!(word, "startpos" | "sfen") || is_board(word))
}

/// Whether the line is the rest of one that was wrapped.
fn goes_on(line: &str) -> bool {
    words(line).next().is_some_and(|word| {
        word == "moves" || is_move(word) || end_word(word).is_some() && words(line).count() == 1
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace()
}

fn is_move(word: &str) -> bool {
    Move::from_usi(word, Side::First).is_some()
}

fn end_word(word: &str) -> Option<&'static str> {
    END_WORDS.iter().find(|known| known.0 == word).map(|known| known.1)
}

fn split(window: &Window) -> Option<Range<usize>> {
    let (mut found, mut end): (Option<Range<usize>>, _) = (None, 0);
    while end < window.bytes.len() {
        let line = first_line(&window.bytes[end..]);
        let range = end..end + line.len();
        end = range.end;
        let line = utf8_prefix(line);
        match &mut found {
            None if opens_record(line) => found = Some(range),
            Some(record) if goes_on(line) => record.end = end,
            Some(_) if !line.trim().is_empty() => break,
            _ => {}
        }
    }
    found
}

/// The next file starts in mid-line after one that lacked its final line break.
fn first_line(bytes: &[u8]) -> &[u8] {
    let mut is_remark = false;
    let end = memchr::memchr3_iter(b'\n', b'#', b'p', bytes).find_map(|at| {
        is_remark |= bytes[at] == b'#';
        let is_joint = at > 0 && !is_remark && bytes[at..].starts_with(b"position s");
        if bytes[at] == b'\n' { Some(at + 1) } else { is_joint.then_some(at) }
    });
    &bytes[..end.unwrap_or(bytes.len())]
}

fn next_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (found, rest) = next_word(text);
    (found == word).then_some(rest)
}

/// The position that the text starts with, and the rest.
fn start(text: &str) -> Result<(Shogi, &str), Fault> {
    let text = after_word(text, "position").unwrap_or(text);
    if let Some(rest) = after_word(text, "startpos") {
        return Ok((Shogi::default(), rest));
    }
    let sfen = after_word(text, "sfen").unwrap_or(text);
    let mut rest = sfen;
    for field in 0..4 {
        let (word, after) = next_word(rest);
        if word == "moves" || (field == 3 && word.parse::<u32>().is_err()) {
            break;
        }
        rest = after;
    }
    let position = Shogi::from_fen(&sfen[..sfen.len() - rest.len()]);
    let fault = |error| Fault::syntax(format!("cannot read the SFEN: {error}"));
    Ok((position.map_err(fault)?, rest))
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let (body, comment) = text.body.split_once('#').unwrap_or((&text.body, ""));
    let (position, rest) = start(body)?;
    let mut builder = Builder::new(position);
    let moves = after_word(rest, "moves");
    let mut rest = moves.unwrap_or(rest).trim_start();
    while !rest.is_empty() {
        builder.offset = body.len() - rest.len();
        let (word, after) = next_word(rest);
        let is_last_word = after.trim_start().is_empty()
            && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
        if let Some(marker) = end_word(word).or(is_last_word.then_some(word)) {
            builder.add(Step::End(marker.into()))?;
        } else if is_move(word) || moves.is_some() {
            builder.add_written(word, |position| position.read_move(word))?;
        } else {
            keep_stray(&mut builder, rest.trim_end());
            break;
        }
        rest = after.trim_start();
    }
    if !comment.trim().is_empty() {
        builder.notes().add_comment(comment.trim());
    }
    Ok(finish(builder, Tags::default(), Stated::default()).into())
}

fn write(record: &AnyRecord, writing: &mut Writing) -> Option<Vec<u8>> {
    encoded(record, writing, |record, writing| {
        let tree = &record.tree;
        let sfen = record.start.fen().filter(|sfen| Some(sfen) != Shogi::default().fen().as_ref());
        let mut line =
            sfen.map_or("position startpos".to_owned(), |sfen| format!("position sfen {sfen}"));
        let end = ending(record, writing);
        let moves = tree.line_from(NodeId::ROOT).filter_map(|node| match tree.step(node) {
            Step::Move(mv) => Some(mv.to_usi()),
            Step::Unread(text) => {
                Some(one_line(text).replace(|c: char| c.is_whitespace() || c == '#', ""))
            }
            Step::Pause | Step::End(_) => None,
        });
        let moves = Vec::from_iter(moves.chain(end.map(|end| end.0.to_owned())));
        if !moves.is_empty() {
            line.extend([" moves ", &moves.join(" ")]);
        }
        lose_the_rest(record, end.map(|end| end.1), writing);
        line + "\n"
    })
}

/// The record's own marker if that tells its winner, or else the plainest word that does.
fn ending(record: &Record<Shogi>, writing: &mut Writing) -> Option<(&'static str, &'static str)> {
    let own = main_ending(&record.tree).1;
    let same = END_WORDS.into_iter().find(|end| own.is_some_and(|own| is_same_marker(own, end.1)));
    let mut choices = same.map(Some).into_iter().chain([None]).chain(END_WORDS.map(Some));
    let tells_winner = |end: &Option<(_, &str)>| {
        implied_winner(record, end.map(|end| end.1)) == record.header.winner
    };
    choices.find(tells_winner).unwrap_or_else(|| {
        writing.lose("the result");
        same
    })
}

fn is_same_marker(one: &str, other: &str) -> bool {
    Marker::from_kif(one).zip(Marker::from_kif(other)).is_some_and(|(one, other)| one.means(other))
}

fn lose_the_rest(record: &Record<Shogi>, marker: Option<&str>, writing: &mut Writing) {
    let tree = &record.tree;
    let tags = tags(record, &Ending::marked(marker.or(main_ending(tree).1)));
    if tags.iter().flat_map(|tag| tag.1).any(|value| !value.is_empty()) {
        writing.lose("names, dates and other tags");
    }
    lose_variations(tree, writing);
    for node in tree.line_from(NodeId::ROOT) {
        if tree.comment(node).is_some() {
            writing.lose("comments");
        }
        if let Step::End(word) = tree.step(node)
            && !marker.is_some_and(|marker| is_same_marker(word, marker))
        {
            writing.lose(format!("the end marker {word}"));
        }
        lose_properties(tree, node, &[], writing);
    }
}

#[cfg(test)]
mod tests {
    use crate::format::testing::{format_of, outline, read_all, read_one};
    use crate::game::shogi::Shogi;
    use crate::game::{Game, Outcome, Side};

    const PROBLEM: &str = "8k/9/7+P1/9/9/9/9/9/9 b G 31";

    #[test]
    fn reads_each_form_of_line() {
        for (line, moves) in [
            ("position startpos moves 7g7f 3c3d resign".to_owned(), "7g7f 3c3d <投了>"),
            ("My game\n\nstartpos moves 7g7f\n  3c3d\n\nSent by mail".to_owned(), "7g7f 3c3d"),
            (format!("position sfen {PROBLEM} moves G*2b # mate"), "G*2b {mate}"),
            (format!("# position startpos\n{PROBLEM}\r\n"), ""),
        ] {
            let record = read_one::<Shogi>(&line);
            assert_eq!((outline(&record).as_str(), record.warnings.len()), (moves, 0), "{line}");
        }
        assert_eq!(read_one::<Shogi>(PROBLEM).start.fen().unwrap(), PROBLEM);
        let resigned = read_one::<Shogi>("startpos moves 7g7f resign");
        assert_eq!(resigned.header.winner, Some(Outcome::Win(Side::First)));
    }

    #[test]
    fn a_fault_costs_no_other_line() {
        let game = "position startpos moves 7g7f";
        let mut records =
            read_all(format!("{game}{game} 3c3x 2g2f\nsfen 9/9 b -\n{PROBLEM} 0.5 x"));
        let mut warnings = |index: usize| {
            records[index]
                .as_mut()
                .map(|record| record.warnings_mut().len())
                .map_err(|fault| fault.line)
        };
        assert_eq!([0, 1, 2, 3].map(&mut warnings), [Ok(0), Ok(1), Err(Some(2)), Ok(1)]);
    }

    #[test]
    fn leaves_chess_and_logs_alone() {
        assert_ne!(format_of("position startpos moves e2e4"), Some("usi"));
        assert_eq!(format_of("position startpos moves 7g7f\ngo\nbestmove 3c3d\n"), None);
    }
}
