//! The CSV in which Lichess publishes its puzzles.
//!
//! A puzzle's FEN is the position before the opponent's move, so the solver moves second.

use std::borrow::Cow;
use std::ops::Range;

use crate::format::fen::{is_board, lines, read_position};
use crate::format::limits::check_parts;
use crate::format::{Format, Reader, Text, TextReader, Window};
use crate::game::chess::{Chess, looks_like_move};
use crate::game::{GameKind, PieceGame, Side};
use crate::record::{AnyRecord, Fault, Field, Header, Tags};

pub static CSV: Format = Format {
    id: "csv",
    name: "Lichess puzzles",
    games: &[GameKind::Chess],
    extensions: &[],
    reader: Reader::Text(TextReader { detect, split, header: Some(header), read }),
    writer: None,
};

/// The columns of the early files, which have no heading.
const USUAL_HEADING: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
/// Spreadsheets save with any of these.
const DELIMITERS: [u8; 3] = *b",;\t";
/// How many lines may come before the first sound row.
const TRIED_LINES: usize = 10;

fn detect(sample: &str) -> bool {
    let heading = sample.trim_start().lines().next().unwrap_or_default();
    let is_puzzle = |row| {
        let value = |name| columns(heading, row).find(|cell| is(&cell.0, name)).map(|cell| cell.1);
        value("FEN").is_some_and(|fen| Chess::from_fen(&fen).is_ok())
            && value("Moves").is_some_and(|moves| moves.split(' ').all(looks_like_move))
    };
    let first_lines = sample.lines().take(TRIED_LINES);
    first_lines.take_while(|line| !line.contains("```")).filter(|l| l.contains('/')).any(is_puzzle)
}

/// A row that has lost its position still has its other cells, with the address of its game.
fn split(window: &Window) -> Option<Range<usize>> {
    let is_row = |line: &[u8]| {
        let mut cells = line.split(|byte| DELIMITERS.contains(byte));
        let holds_board = |cell: &[u8]| cell.split(|byte| b" \"".contains(byte)).any(is_board);
        !line.starts_with(b"#")
            && (cells.clone().nth(4).is_some() && line.contains(&b'/') || cells.any(holds_board))
    };
    lines(window.bytes).find(|(_, line)| is_row(line)).map(|(place, _)| place)
}

/// `Puzzle ID` and `puzzle_id` are `PuzzleId`.
fn is(column: &str, name: &str) -> bool {
    let letters = column.bytes().filter(u8::is_ascii_alphanumeric);
    letters.map(|byte| byte.to_ascii_lowercase()).eq(name.bytes().map(|b| b.to_ascii_lowercase()))
}

/// Lichess quotes nothing, which spares its millions of rows the setting up of a parser.
fn cells(line: &str) -> impl Iterator<Item = Cow<'_, str>> + Clone {
    let delimiter = line.bytes().find(|byte| DELIMITERS.contains(byte)).unwrap_or(b',');
    let has_quotes = line.contains('"');
    let plain = line.split(char::from(delimiter)).map(|cell| cell.trim_ascii().into());
    let quoted = has_quotes.then(|| {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader = builder.delimiter(delimiter).from_reader(line.as_bytes());
        let row = reader.headers().into_iter().flatten();
        row.map(|cell| cell.trim().to_owned().into()).collect::<Vec<_>>()
    });
    (!has_quotes).then_some(plain).into_iter().flatten().chain(quoted.into_iter().flatten())
}

/// The row's cells, each after the name of its column.
fn columns<'h, 'r>(
    heading: &'h str,
    row: &'r str,
) -> impl Iterator<Item = (Cow<'h, str>, Cow<'r, str>)> {
    let names = Some(cells(heading)).filter(|names| names.clone().any(|name| is(&name, "FEN")));
    let names = names.unwrap_or_else(|| cells(USUAL_HEADING));
    let named = names.chain(std::iter::repeat(Cow::Borrowed("")));
    named.map(|name| if name.is_empty() { "Column".into() } else { name }).zip(cells(row))
}

/// The themes stand for the event, so that a search finds them, and the rating is the solver's.
fn header<'a>(text: &'a Text) -> Result<Header<'a>, Fault> {
    let delimiters = text.body.bytes().filter(|byte| DELIMITERS.contains(byte));
    check_parts(text.body.len(), delimiters, "cells")?;
    let mut header = Header::new(GameKind::Chess);
    let (mut solver, mut rating) = (Side::Second, Cow::default());
    for (name, value) in columns(&String::from_utf8_lossy(text.heading), &text.body) {
        match &*name {
            name if is(name, "PuzzleId") => header.fill(Field::Title, value),
            name if is(name, "Themes") => header.fill(Field::Event, value),
            name if is(name, "GameUrl") => header.fill(Field::Place, value),
            name if is(name, "Rating") => rating = value,
            name if is(name, "FEN") && value.split(' ').nth(1) == Some("b") => solver = Side::First,
            name if is(name, "OpeningTags") => {
                let most_exact = value.rsplit(' ').next().unwrap_or_default();
                header.fill(Field::Opening, most_exact.replace('_', " "));
            }
            _ => {}
        }
    }
    header.fill(Field::Rating(solver), rating);
    Ok(header)
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let header = header(text)?;
    let (mut tags, mut fen, mut moves) = (Tags::default(), Cow::from(""), Cow::from(""));
    for (name, value) in columns(&String::from_utf8_lossy(text.heading), &text.body) {
        if is(&name, "FEN") {
            fen.clone_from(&value);
        } else if is(&name, "Moves") {
            moves.clone_from(&value);
        }
        tags.push(&name, value);
    }
    read_position(&fen, &moves, header, tags)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::testing::{format_of, outline, read_all, read_one};

    const FEN: &str = "k7/8/1K6/8/8/8/8/7R b - - 0 60";

    fn row() -> String {
        format!("aB3,{FEN},a8b8 h1h8,600,80,90,12,mate endgame,https://example.org/g,A_b A_b_c\r\n")
    }

    #[test]
    fn a_row_is_a_puzzle_with_or_without_the_heading() {
        let table = format!("{USUAL_HEADING}\n{}", row());
        for text in [row(), table.replace(',', ";"), table.replace("PuzzleId", "Puzzle ID"), table]
        {
            let record = read_one::<Chess>(text);
            assert_eq!(outline(&record), "a8b8 h1h8");
            let fields = [Field::Title, Field::Event, Field::Rating(Side::First), Field::Opening];
            let values = fields.map(|field| record.header.get(field).unwrap());
            assert_eq!(values, ["aB3", "mate endgame", "600", "A b c"]);
            assert_eq!(record.tags.all("NbPlays"), ["12"]);
        }
    }

    #[test]
    fn columns_go_by_their_names() {
        let record =
            read_one::<Chess>(format!("\"Moves\",Note,FEN\na8b8,\"a, \"\"b\"\"\",{FEN}\n"));
        assert_eq!((&*outline(&record), record.tags.first("Note")), ("a8b8", Some("a, \"b\"")));
    }

    #[test]
    fn a_damaged_row_is_reported_and_a_second_heading_is_passed_over() {
        let text = format!("{}{USUAL_HEADING}\n{}", row(), row().replace(FEN, ""));
        let mut records: Vec<_> = read_all(text).into_iter().flatten().collect();
        assert_eq!((records.len(), records[1].warnings_mut()[0].line), (2, Some(3)));
    }

    #[test]
    fn other_tables_are_not_puzzles() {
        assert_eq!(format_of("Name,FEN,Moves\na,b/c,d\n"), None);
    }
}
