//! Reads inclusive ranges of numbers, dates and opening codes.

use std::ops::RangeInclusive;

use super::error::Cause;
use crate::library::index::schema::pack_date;
use crate::text::Date;

/// Values as the index stores them.
pub type Bounds = RangeInclusive<u64>;

pub fn numbers(text: &str) -> Result<Bounds, Cause> {
    let number = |text: &str| text.parse().ok().map(|number| number..=number);
    range(text, 0..=u64::MAX, number, "a number or a range, such as 9, 2..5, 2700.. or ..25")
}

pub fn dates(text: &str) -> Result<Bounds, Cause> {
    range(text, 0..=u64::MAX, period, "a date or a range, such as 2015, 2015.. or 2015..2019-06")
}

/// ECO and ECCO codes, unless the text is rather an opening's name, such as `1...c5`.
pub fn codes(text: &str) -> Option<Result<RangeInclusive<String>, Cause>> {
    let ascii = ascii_signs(text);
    let (from, to) = ascii.split_once("..").filter(|_| !ascii.contains("..."))?;
    let all = "a00".to_owned()..="z99".to_owned();
    (code(from).or(code(to)).is_some() || from.is_empty() || to.is_empty())
        .then(|| range(text, all, code, "a range of opening codes, such as B20..B99"))
}

/// The first and last day of a year, a month or a day: `2019`, `2019-05`, `2019.5.28`, `20190528`.
pub fn period(text: &str) -> Option<Bounds> {
    let parts: Vec<_> = match text.len() {
        8 if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            vec![&text[..4], &text[4..6], &text[6..]]
        }
        _ => text.split_terminator(['-', '.', '/', '年', '月', '日']).collect(),
    };
    let part = |place: usize, highest: u8| match parts.get(place) {
        Some(part) => part.parse().ok().filter(|part| (1..=highest).contains(part)).map(|n| (n, n)),
        None => Some((0, highest)),
    };
    let year = parts.first().filter(|year| year.len() == 4 && parts.len() <= 3)?.parse().ok()?;
    let (months, days) = (part(1, 12)?, part(2, 31)?);
    let packed = |month, day| pack_date(Date { year, month, day });
    Some(packed(months.0, days.0).into()..=packed(months.1, days.1).into())
}

/// `B` and `B2` stand for all the codes that they start.
fn code(text: &str) -> Option<RangeInclusive<String>> {
    let digits = text.strip_prefix(|c: char| c.is_ascii_lowercase())?;
    (digits.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| format!("{text:0<3}")..=format!("{text:9<3}"))
}

/// `read` gives all that one value covers, and an end that is left out is that of `all`.
fn range<T: Ord + Clone>(
    text: &str,
    all: RangeInclusive<T>,
    read: impl Fn(&str) -> Option<RangeInclusive<T>>,
    expected: &'static str,
) -> Result<RangeInclusive<T>, Cause> {
    let text = ascii_signs(text);
    let (from, to) = text.split_once("..").unwrap_or((&text, &text));
    let end = |end: &str| match end.trim() {
        "" if text != ".." => Ok(all.clone()),
        end => read(end).ok_or(Cause::Malformed(expected)),
    };
    let range = end(from)?.into_inner().0..=end(to)?.into_inner().1;
    if range.is_empty() { Err(Cause::Backwards) } else { Ok(range) }
}

/// Undoes what an input method makes of full stops and dashes.
fn ascii_signs(text: &str) -> String {
    text.replace('。', ".").replace('ー', "-")
}
