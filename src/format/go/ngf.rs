//! NGF, from WBaduk and Cyberoro, and its older variety whose header lines start with `GI`.

use std::ops::Range;

use memchr::memmem;

use super::result::{GameResult, Margin};
use super::server::{self, Entries, filled_lines};
use super::tags::fill;
use crate::format::program::is_quoted;
use crate::format::{Format, Reader, Text, TextReader};
use crate::game::go::{Move, Placement, Size};
use crate::game::{GameKind, Side};
use crate::record::{AnyRecord, Fault, FaultKind, Field, Header, NodeId, Step};
use crate::text::{Date, is_number};

pub static NGF: Format = Format {
    id: "ngf",
    name: "WBaduk NGF",
    games: &[GameKind::Go],
    extensions: &["ngf"],
    reader: Reader::Text(TextReader {
        detect,
        split: |window| split(window.bytes),
        header: Some(|text| header(&text.body, &entries(&text.body))),
        read,
    }),
    writer: None,
};

/// As in `PMABBREER`.
const MOVE_LENGTH: usize = 9;
/// This many other lines after a move are a footer, or the next record's header.
const LINES_BETWEEN_RECORDS: usize = 5;
/// Room for a header, and for a title above it.
const HEADER_BYTES: usize = 1024;
const COMMENT_START: &str = "IDB[";
const COMMENT_END: &str = "[EndTxt]";
const OLDER_LINES: [&str; 11] = [
    "Event", "White", "Black", "Spare", "Spare", "Date", "Size", "Handicap", "Spare", "Komi",
    "Moves",
];

fn detect(sample: &str) -> bool {
    let Some(start) = first_move(sample.as_bytes()) else {
        return is_bare_header(sample.as_bytes());
    };
    let moves = split(sample.as_bytes()).map_or(0, |record| record.end - start);
    let is_game = !entries(sample).0.is_empty() || moves > 10 * MOVE_LENGTH;
    is_game && !is_quoted(&sample[..start]) && start < moves.max(HEADER_BYTES)
}

/// A game with no moves is only its header.
fn is_bare_header(bytes: &[u8]) -> bool {
    bytes.len() < HEADER_BYTES && {
        let text = String::from_utf8_lossy(bytes);
        let entries = entries(&text);
        entries.get("Moves") == Some("0") && entries.get("Date").and_then(Date::parse).is_some()
    }
}

fn is_move(line: &[u8]) -> bool {
    let is_capitals = |word: &[u8]| word.iter().all(u8::is_ascii_uppercase);
    matches!(line, [b'P', b'M', _, _, b'B' | b'W', ..])
        && line.get(..MOVE_LENGTH).is_some_and(is_capitals)
}

fn first_move(bytes: &[u8]) -> Option<usize> {
    let starts_line =
        |at| matches!(bytes[..at].iter().rfind(|b| !b" \t".contains(b)), None | Some(b'\n'));
    memmem::find_iter(bytes, b"PM").find(|&at| is_move(&bytes[at..]) && starts_line(at))
}

/// Nothing marks the start of a record, so it is all that comes before its last move or comment.
fn split(bytes: &[u8]) -> Option<Range<usize>> {
    let Some(mut at) = first_move(bytes) else {
        return is_bare_header(bytes).then_some(0..bytes.len());
    };
    let (mut end, mut other_lines) = (at, 0);
    while other_lines < LINES_BETWEEN_RECORDS {
        let rest = bytes[at..].trim_ascii_start();
        let line = rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())].trim_ascii_end();
        let own_length = if rest.starts_with(COMMENT_START.as_bytes()) {
            let closing = memmem::find(rest, COMMENT_END.as_bytes());
            closing.map_or(rest.len(), |closing| closing + COMMENT_END.len())
        } else if is_move(line) || line.starts_with(b"PM") && line.len() <= MOVE_LENGTH {
            line.len().min(MOVE_LENGTH)
        } else {
            0
        };
        let start = bytes.len() - rest.len();
        at = start + own_length.max(line.len());
        match own_length {
            0 => other_lines += 1,
            _ => (end, other_lines) = (start + own_length, 0),
        }
    }
    Some(0..end)
}

/// The header's lines under names. They are counted back from the moves, past any title above.
fn entries(body: &str) -> Entries<'_> {
    let head = &body[..first_move(body.as_bytes()).unwrap_or(body.len())];
    let lines = Vec::from_iter(filled_lines(head).map(|(_, line)| line));
    older_entries(&lines).or_else(|| newer_entries(&lines)).unwrap_or_default()
}

fn older_entries<'a>(lines: &[&'a str]) -> Option<Entries<'a>> {
    let lines = lines.last_chunk::<{ OLDER_LINES.len() }>()?;
    let named = OLDER_LINES.into_iter().zip(lines);
    let entries = named.map(|(name, line)| Some((name, line.strip_prefix("GI")?.trim())));
    entries.collect::<Option<_>>().map(Entries)
}

/// Any line of text may be blank, so the numbers among them tell which is which.
fn newer_entries<'a>(lines: &[&'a str]) -> Option<Entries<'a>> {
    let is_amount = |line: &&str| line.len() < 8 && line.parse::<f32>().is_ok_and(f32::is_finite);
    let is_terms = |four: &[&str]| four[..3].iter().all(is_amount) && !is_amount(&four[3]);
    let terms = lines.windows(4).rposition(is_terms)?;
    let size = (terms.saturating_sub(4)..terms).find(|&at| is_number(lines[at]))?;
    let mut entries = Vec::from_iter(lines[..size].last().map(|&title| ("Event", title)));
    let mut add = |names: &[&'static str], lines: &[&'a str]| {
        entries.extend(names.iter().copied().zip(lines.iter().copied()));
    };
    add(&["Size", "White", "Black", "Site"], &lines[size..terms]);
    add(&["Handicap", "Spare", "Komi", "Date"], &lines[terms..]);
    match &lines[terms + 4..] {
        rest @ [minutes, moves] if is_number(minutes) && is_number(moves) => {
            add(&["Minutes", "Moves"], rest)
        }
        rest @ [result, ..] if !is_amount(result) => add(&["Result", "Moves"], rest),
        rest => add(&["Minutes", "Result", "Moves"], rest),
    }
    Some(Entries(entries))
}

fn header<'a>(body: &'a str, entries: &Entries<'a>) -> Result<Header<'a>, Fault> {
    let mut header = server::header(entries.get("Size"), entries.get("Handicap"))?;
    let is_even = entries.get("Handicap") == Some("0");
    let komi = entries.get("Komi").and_then(super::komi::parse);
    header.komi = komi.map(|komi| if is_even && komi.fract() == 0.0 { komi + 0.5 } else { komi });
    for (side, line) in Side::BOTH.into_iter().zip(["Black", "White"]) {
        let (name, rank) = name_and_rank(entries.get(line).unwrap_or_default());
        header.fill(Field::Player(side), name);
        header.fill(Field::Rank(side), rank);
    }
    let facts = [
        (Field::Event, entries.get("Event")),
        (Field::Place, entries.get("Site")),
        (Field::Date, entries.get("Date")),
        (Field::Result, entries.get("Result").or_else(|| closing_result(body))),
    ];
    fill(&mut header, facts);
    Ok(header)
}

fn name_and_rank(line: &str) -> (&str, &str) {
    let is_rank = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || word.contains(['段', '级', '級', '단', '급'])
    };
    line.rsplit_once(char::is_whitespace).filter(|(_, rank)| is_rank(rank)).unwrap_or((line, ""))
}

/// The older variety gives the result only as its last comment.
fn closing_result(body: &str) -> Option<&str> {
    let (_, text, _) = comment(&body[memmem::rfind(body.as_bytes(), COMMENT_START.as_bytes())?..])?;
    let is_result = |line: &&str| match GameResult::parse(line) {
        Some(GameResult::Win(_, Margin::Unknown)) | None => false,
        Some(_) => line.chars().count() <= 30,
    };
    text.lines().next_back().filter(is_result)
}

/// The move number, the text and the length of the `IDB[211] text[EndTxt]` that starts here.
fn comment(text: &str) -> Option<(&str, &str, usize)> {
    let rest = text.strip_prefix(COMMENT_START)?;
    let (number, rest) = rest.split_once(']').unwrap_or(("", rest));
    let (words, after) = rest.split_once(COMMENT_END).unwrap_or((rest, ""));
    Some((number, words.trim(), text.len() - after.len()))
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let (body, entries) = (&*text.body, entries(&text.body));
    let header = header(body, &entries)?;
    let mut builder = server::builder(&header, text.rules, Placement::Tygem);
    if entries.0.is_empty() {
        builder.warn(FaultKind::Syntax, "the header cannot be read, so a board of 19 is assumed");
    }
    let (mut nodes, mut comments) = (vec![NodeId::ROOT], Vec::new());
    let mut read_to = first_move(body.as_bytes()).unwrap_or(body.len());
    for (offset, line) in filled_lines(body) {
        if offset + body[offset..].find(line).unwrap_or(0) < read_to {
            continue;
        }
        builder.offset = offset;
        let rest = body[offset..].trim_start();
        if let Some((number, words, length)) = comment(rest) {
            comments.push((number.parse::<usize>().ok(), words));
            read_to = body.len() - rest.len() + length;
        } else if let Some(mv) = read_move(server::size_of(&header), line) {
            nodes.push(builder.add(Step::Move(mv))?);
        } else if line.starts_with("PM") {
            server::add_unread(&mut builder, line)?;
            nodes.push(builder.node());
        } else if !line.strip_prefix("GI").is_some_and(is_number) {
            server::skip_stray(&mut builder, line);
        }
    }
    let last = builder.node();
    let mut record = builder.finish(header, entries.tags());
    for (number, words) in comments {
        let node = number.and_then(|number| nodes.get(number)).unwrap_or(&last);
        record.tree.notes_mut(*node).add_comment(words);
    }
    Ok(record.into())
}

/// `B` is the first line, so that `AA` is off the board: a pass.
fn read_move(size: Size, line: &str) -> Option<Move> {
    let bytes = Some(line.as_bytes()).filter(|bytes| is_move(bytes))?;
    let [x, y] = [5, 6].map(|at| i32::from(bytes[at]) - i32::from(b'B'));
    Some(server::move_at(size, server::side(&line[4..])?, x, y))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK};

    use super::*;
    use crate::format::testing::{format_of, outline, read_all, read_one};
    use crate::game::go::Go;
    use crate::game::{Game, Outcome};
    use crate::record::Record;

    const EVEN: &str = "친선 대국\n19\n하얀 돌     3단*\n까망   1단\nexample.org\n0\n0\n6\n\
        20210405 [21: 6]\n20\n흑 2.5집 승\n3\nPMABBREER\nPMACWAAAA\nPMADBEDDE";

    #[test]
    fn white_comes_first_and_an_even_game_gains_half_a_point() {
        let record: Record<Go> = read_one(EUC_KR.encode(EVEN).0);
        let header = &record.header;
        assert_eq!((outline(&record).as_str(), record.warnings.len()), ("qd pass dc", 0));
        assert_eq!(header.get(Field::Player(Side::Second)), Some("하얀 돌"));
        assert_eq!(header.get(Field::Rank(Side::First)), Some("1단"));
        assert_eq!(header.date().unwrap().to_string(), "2021-04-05");
        assert_eq!((header.komi, header.winner), (Some(6.5), Some(Outcome::Win(Side::First))));
    }

    #[test]
    fn blank_lines_titles_and_joins_change_nothing() {
        let plain = read_one::<Go>(EVEN).header;
        let spaced = EVEN.replace('\n', " \r\n\r\n  ");
        let records = read_all(format!("My games\n\n{EVEN}{EVEN}\n{spaced}\nSent by mail\n"));
        assert_eq!(records.len(), 3);
        records.iter().for_each(|record| assert_eq!(record.as_ref().unwrap().header(), &plain));
    }

    #[test]
    fn a_handicap_game_may_lack_its_title_site_result_and_moves() {
        let record: Record<Go> = read_one("\n9\nann 5D\nbob 2D\n\n3\n0\n0\n20210405\n5\n\n0\n");
        assert_eq!(record.start.pieces().split('/').nth(2), Some("..X...X.."));
        assert_eq!((record.header.komi, record.header.winner), (Some(0.0), None));
        assert_eq!(record.header.get(Field::Player(Side::First)), Some("bob"));
    }

    #[test]
    fn the_older_variety_has_comments_and_its_result_in_the_last() {
        let text = "GI友谊赛\nGI张三 初段\nGI李四 五段\nGI\nGI\nGI2007-1-2\nGI19\nGI0\nGI0\nGI6\nGI2\n\
            PMABBREER\nPMACWEEEE\nGI2\nIDB[1] 小目\n常见[EndTxt]\nIDB[2] 白中盘胜[EndTxt]\n";
        let record: Record<Go> = read_one(GBK.encode(text).0);
        assert_eq!(outline(&record), "qd {小目\n常见} dd {白中盘胜}");
        assert_eq!(record.header.get(Field::Event), Some("友谊赛"));
        assert_eq!(record.header.winner, Some(Outcome::Win(Side::Second)));
        assert_eq!(record.warnings, []);
    }

    #[test]
    fn damage_is_reported_and_quotations_are_no_records() {
        let record: Record<Go> = read_one(EVEN.replace("PMACWAAAA", "PMACW\n???"));
        assert_eq!((outline(&record).as_str(), record.warnings.len()), (r#"qd "W[PMACW]" dc"#, 2));
        assert_eq!(format_of("A move looks like\nPMABBREER\nin this format."), None);
        assert_eq!(format_of(format!("```\n{EVEN}\n```")), None);
    }
}
