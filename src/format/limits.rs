//! The limits that keep one record from exhausting memory. That on nodes is the builder's.

use crate::record::Fault;

pub const MAX_RECORD_BYTES: usize = 64 << 20;
/// A line, a value or a variation may take one byte of a file, and a hundred of memory.
pub const MAX_PARTS: usize = 4_000_000;
/// A title or a mail's header above a record is no longer than this.
pub const PREAMBLE_LINES: usize = 30;
/// In movetext. Glyphs are no nodes, but each takes memory.
pub const MAX_TOKENS: usize = 8_000_000;
/// A few bytes can name a whole board of them.
const MAX_SETUP_STONES: usize = 20_000_000;

/// For a record whose end cannot be found, and so neither can the next one's start.
pub fn too_many_bytes() -> Fault {
    Fault::over("64 MiB for one record: neither it nor any record after it in the file was read")
}

/// `parts` names them, as in "cells".
pub fn too_many_parts(parts: &str) -> Fault {
    Fault::over(&format!("4,000,000 {parts} in one record"))
}

pub fn too_many_tokens() -> Fault {
    Fault::over("8,000,000 words and signs in one record's moves")
}

/// Counts the parts of a record of `length` bytes, if it is long enough to have too many.
#[inline]
pub fn check_parts(length: usize, mut parts: impl Iterator, name: &str) -> Result<(), Fault> {
    if length > MAX_PARTS && parts.nth(MAX_PARTS).is_some() {
        return Err(too_many_parts(name));
    }
    Ok(())
}

pub fn check_setup_stones(count: usize, offset: usize) -> Result<(), Fault> {
    if count > MAX_SETUP_STONES {
        return Err(Fault::over("20,000,000 setup stones in one record").at(offset));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Format, Reader, Text};

    #[test]
    fn parts_that_need_no_bracket_or_comma_are_counted_too() {
        for (id, start, part, name) in [
            ("csv", "", ";", "cells"),
            ("epd", "k7/8/8/8/8/8/8/K7 w - - ", ";", "operations"),
            ("tenkaichi", "", "<", "words of XML"),
        ] {
            let Reader::Text(reader) = &Format::by_id(id).unwrap().reader else { unreachable!() };
            let body = (start.to_owned() + &part.repeat(MAX_PARTS + 1)).into();
            let text = Text { body, heading: &[], forced: None, rules: None, needs_tags: true };
            assert_eq!((reader.read)(&text).err(), Some(too_many_parts(name)));
        }
    }
}
