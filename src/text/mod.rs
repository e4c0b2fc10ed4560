//! Text from outside: decoding it, reading its dates, folding it for search, and printing it safely.

mod choice;
mod date;
pub mod encoding;
mod find;
mod fold;
mod han;
mod legacy;
pub mod name;
mod printable;
mod rank;
mod round;
pub mod sound;
mod strings;
mod wording;

pub use choice::{Unknown, choose, nearest};
pub use date::Date;
pub use find::{SixteenBytes, find_near, first_blank, line_feeds, same_bytes, trim};
pub use fold::{fold, fold_onto, is_east_asian, narrow};
pub use printable::{fit, is_unprintable, padded, printable, tail, unambiguous, width, wrap};
pub use rank::Rank;
pub use round::round_number;
pub use strings::{excerpt, is_number, utf8_prefix};
pub use wording::{clock_time, count, grouped, sentence};

/// The lines of `text` without their endings, each with its byte offset.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |offset, line| {
        let start = std::mem::replace(offset, *offset + line.len());
        Some((start, line.trim_end_matches(['\n', '\r'])))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_know_their_offsets() {
        let found: Vec<_> = lines("é\r\n\nb").collect();
        assert_eq!(found, [(0, "é"), (4, ""), (5, "b")]);
    }
}
