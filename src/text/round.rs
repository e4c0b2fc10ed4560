//! The number of a round, however a record words it.

use super::narrow;
use super::rank::numeral;

/// The first number in `text`: 3 for `3.1`, `Round 3`, `第３局` and `第三轮`.
pub fn round_number(text: &str) -> Option<u32> {
    let text = narrow(text);
    text.char_indices().find_map(|(at, first)| match first {
        '0'..='9' => Some(text[at..].split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()),
        // These are "first" only in a rank: 初赛 is a qualifier.
        '初' | '초' => None,
        _ => numeral(&text[at..]).map(|(number, _)| Some(number)),
    })?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_is_its_first_number() {
        for text in ["3", "03", "3.1", "Round 3", "R3", "第3局", "第３回戦", "第三轮第2台", "3국"]
        {
            assert_eq!(round_number(text), Some(3), "{text}");
        }
        assert_eq!(round_number("第十二轮"), Some(12));
        assert_eq!(round_number("初赛第二十一轮"), Some(21));
    }

    #[test]
    fn some_rounds_have_no_number() {
        for text in ["", "?", "-", "Final", "初赛", "99999999999"] {
            assert_eq!(round_number(text), None, "{text}");
        }
    }
}
