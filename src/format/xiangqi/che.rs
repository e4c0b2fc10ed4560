//! QQ Xiangqi's `.che`: the number 1, a count of plies, and ten numbers for each ply.

use std::ops::Range;

use super::coded::{Draft, coded_move};
use crate::format::limits::check_parts;
use crate::format::{Format, Reader, Text, TextReader, Window};
use crate::game::GameKind;
use crate::game::xiangqi::Square;
use crate::record::{AnyRecord, Fault, Header};
use crate::text::count;

pub static CHE: Format = Format {
    id: "che",
    name: "QQ Xiangqi",
    games: &[GameKind::Xiangqi],
    extensions: &["che"],
    reader: Reader::Text(TextReader { detect, split, header: Some(header), read }),
    writer: None,
};

/// Piece, 32, side, rank and file before, rank and file after, 0, ply, 0.
const NUMBERS_PER_PLY: usize = 10;
/// The `1` and the count of plies.
const HEAD_NUMBERS: usize = 2;

/// The runs of digits, with their places.
fn numbers(bytes: &[u8]) -> impl Iterator<Item = (Range<usize>, usize)> + Clone {
    let runs = bytes.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let placed = runs.scan(0, |end, run| {
        *end += run.len();
        Some((*end - run.len()..*end, run))
    });
    placed.filter(|(_, run)| run[0].is_ascii_digit()).map(|(place, run)| {
        let push = |number: usize, digit: &u8| {
            number.saturating_mul(10).saturating_add((digit - b'0').into())
        };
        (place, run.iter().fold(0, push))
    })
}

/// Whether the bytes start with a count of plies and then a first ply.
fn starts_game(bytes: &[u8]) -> bool {
    let mut start = [usize::MAX; HEAD_NUMBERS + NUMBERS_PER_PLY];
    let is_numeric = |byte: &&u8| byte.is_ascii_digit() || byte.is_ascii_whitespace();
    let length = bytes.iter().take(128).take_while(is_numeric).count();
    start.iter_mut().zip(numbers(&bytes[..length])).for_each(|(slot, (_, number))| *slot = number);
    matches!(start, [1, (1..), ..32, 32, ..2, ..10, ..9, ..10, ..9, _, 1, _])
}

/// Where a game starts, at the start of the bytes or of a line.
fn game_start(bytes: &[u8]) -> Option<usize> {
    let mut lines = [0].into_iter().chain(memchr::memchr_iter(b'\n', bytes).map(|end| end + 1));
    lines.find(|&start| starts_game(&bytes[start..]))
}

/// A title or a mail's header may stand above the game, but not a whole document.
fn detect(sample: &str) -> bool {
    game_start(&sample.as_bytes()[..sample.len().min(1024)]).is_some()
}

/// Files joined with no line break run the `0` that ends one into the `1` that starts the next.
fn split(window: &Window) -> Option<Range<usize>> {
    let start = game_start(window.bytes)?;
    let bytes = &window.bytes[start..];
    let mut end = 0;
    for (index, (place, _)) in numbers(bytes).enumerate() {
        let ends_ply =
            index > HEAD_NUMBERS && (index - HEAD_NUMBERS + 1).is_multiple_of(NUMBERS_PER_PLY);
        if index > 0 && !bytes[end..place.start].trim_ascii().is_empty() {
            break;
        }
        if ends_ply && starts_game(&bytes[place.start + 1..]) {
            return Some(start..start + place.start + 1);
        }
        end = place.end;
    }
    Some(start..start + end)
}

/// The format has no names, date or result.
fn header<'a>(_: &'a Text) -> Result<Header<'a>, Fault> {
    Ok(Header::new(GameKind::Xiangqi))
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    check_parts(text.body.len(), numbers(text.body.as_bytes()), "numbers")?;
    let (places, numbers): (Vec<_>, Vec<_>) = numbers(text.body.as_bytes()).unzip();
    let [_, declared, plies @ ..] = &numbers[..] else {
        return Err(Fault::unreadable("the count of moves is missing"));
    };
    let places = places[HEAD_NUMBERS..].chunks(NUMBERS_PER_PLY);
    let mut draft = Draft::default();
    for (ply, places) in plies.chunks(NUMBERS_PER_PLY).zip(places) {
        let written = places[0].start..places[places.len() - 1].end;
        let mv = coded_move(squares(ply), &text.body[written.clone()]);
        draft.add(draft.last(), mv, written.start);
    }
    let found = plies.len().div_ceil(NUMBERS_PER_PLY);
    if found != *declared {
        let message = format!("the file announces {} but holds {found}", count(*declared, "move"));
        draft.warn(text.body.len(), message);
    }
    draft.turn_to_red();
    draft.finish()
}

fn squares(ply: &[usize]) -> [Option<Square>; 2] {
    let square =
        |file: usize, rank: usize| Square::new(file.try_into().ok()?, rank.try_into().ok()?);
    let &[_, 32, _, from_rank, from_file, to_rank, to_file, ..] = ply else { return [None; 2] };
    [square(from_file, from_rank), square(to_file, to_rank)]
}

#[cfg(test)]
mod tests {
    use crate::format::testing::{format_of, outline, read_all, read_one};
    use crate::game::xiangqi::Xiangqi;

    const GAME: &str = "1 2 26 32 1 2 7 2 4 0 1 0 6 32 0 9 7 7 6 0 2 0";

    fn moves_and_warnings(input: &str) -> (String, usize) {
        let record = read_one::<Xiangqi>(input);
        (outline(&record), record.warnings.len())
    }

    #[test]
    fn rank_comes_before_file() {
        assert_eq!(moves_and_warnings(GAME), ("h2e2 h9g7".into(), 0));
        let mail = format!("Subject: 1 game\r\n\r\n{GAME} \r\n-- sent in 2009\r\n");
        assert_eq!(moves_and_warnings(&mail), ("h2e2 h9g7".into(), 0));
    }

    #[test]
    fn a_board_seen_by_black_is_turned() {
        assert_eq!(moves_and_warnings("1 1 26 32 1 7 1 7 4 0 1 0"), ("h2e2".into(), 0));
    }

    #[test]
    fn damage_is_reported() {
        assert_eq!(moves_and_warnings(&GAME.replacen("1 2", "1 3", 1)), ("h2e2 h9g7".into(), 1));
        assert_eq!(moves_and_warnings(&GAME[..GAME.len() - 10]), ("h2e2 \"6 32 0 9 7\"".into(), 1));
    }

    #[test]
    fn joined_files_are_separate_games() {
        for joint in ["", " ", "\n"] {
            assert_eq!(read_all([GAME; 3].join(joint)).len(), 3);
        }
    }

    #[test]
    fn other_numbers_are_not_a_game() {
        assert_eq!(format_of("1 2 3 4 5 6 7 8 9 10 11 12"), None);
    }
}
