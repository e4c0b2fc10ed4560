//! Dates, read from free text.

use std::fmt;
use std::ops::Range;

use super::narrow;

/// A year, and perhaps its month and day. Dates sort in time order, the vaguer first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    pub year: u16,
    /// 0 when unknown.
    pub month: u8,
    /// 0 when unknown.
    pub day: u8,
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

const YEARS: Range<u32> = 100..3000;

/// Each era with the year before its first.
const ERAS: [(&str, u32); 7] = [
    ("明治", 1867),
    ("大正", 1911),
    ("昭和", 1925),
    ("平成", 1988),
    ("令和", 2018),
    ("民国", 1911),
    ("民國", 1911),
];

impl Date {
    /// The first date in `text`, cut at its first unknown or doubtful part.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(date) = Self::plain(text.as_bytes()) {
            return Some(date);
        }
        let mut text = narrow(text);
        // The first year of an era.
        if !text.is_ascii() && text.contains("元年") {
            text = text.replace("元年", "1年").into();
        }
        let mut rest = &*text;
        loop {
            let start = rest.find(|c: char| c.is_ascii_digit())?;
            let before = &text[..text.len() - rest.len() + start];
            let (digits, after) = split_digits(&rest[start..]);
            if let Some(date) = Self::around(before, digits, after) {
                return Some(date);
            }
            rest = after;
        }
    }

    /// One that is as PGN and SGF want it, which most are.
    #[inline]
    pub fn plain(text: &[u8]) -> Option<Self> {
        let &[y1, y2, y3, y4, b'.' | b'-', m1, m2, b'.' | b'-', d1, d2] = text else { return None };
        Self::new(value(&[y1, y2, y3, y4])?, value(&[m1, m2]), value(&[d1, d2]))
    }

    /// The date in which `digits` give the year, if they do.
    fn around(before: &str, digits: &str, after: &str) -> Option<Self> {
        let number = |range: Range<usize>| digits.get(range)?.parse::<u32>().ok();
        let year = match digits.len() {
            8 | 12 | 14 => return Self::new(number(0..4)?, number(4..6), number(6..8)),
            4 => number(0..4)?,
            1..=3 => ERAS.iter().find(|era| before.ends_with(era.0))?.1 + number(0..digits.len())?,
            _ => return None,
        };
        // Looking back takes in all the text so far, so it must be done only once.
        YEARS.contains(&year).then_some(())?;
        let (month, day) =
            month_and_day_before(before).unwrap_or_else(|| month_and_day_after(after));
        Self::new(year, month, day)
    }

    /// Cut at its first part that cannot be.
    #[inline]
    pub fn new(year: u32, month: Option<u32>, day: Option<u32>) -> Option<Self> {
        let month = month.filter(|month| (1..=12).contains(month));
        let day = month.and(day).filter(|day| (1..=31).contains(day));
        YEARS.contains(&year).then(|| Self {
            year: year as u16,
            month: month.unwrap_or(0) as u8,
            day: day.unwrap_or(0) as u8,
        })
    }
}

type MonthAndDay = (Option<u32>, Option<u32>);

#[inline]
fn value(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0_u32, |value, &digit| {
        value.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?)
    })
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn month_and_day_after(text: &str) -> MonthAndDay {
    fn next_part(text: &str) -> Option<(u32, &str)> {
        let text = text.trim_start_matches(['-', '.', '/', ' ', '年', '月', '년', '월']);
        let (digits, rest) = split_digits(text);
        if digits.is_empty() {
            let (word, rest) =
                text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
            return Some((month_named(word)?, rest));
        }
        let is_hour = rest.starts_with(':');
        (digits.len() <= 2 && !is_hour).then_some((digits.parse().ok()?, rest))
    }
    match next_part(text) {
        Some((month, rest)) => (Some(month), next_part(rest).map(|(day, _)| day)),
        None => (None, None),
    }
}

/// Reads `14 Jan `, `August 1st, ` or `28-12-`.
fn month_and_day_before(text: &str) -> Option<MonthAndDay> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let number = |word: &str| split_digits(word).0.parse::<u32>().ok();
    if let Some(month) = words.clone().find_map(month_named) {
        return Some((Some(month), words.clone().find_map(number)));
    }
    let separator = text.chars().next_back().filter(|c| "-./".contains(*c))?;
    let mut numbers = words.rev().map_while(number);
    Some(match (numbers.next()?, numbers.next()) {
        (month, None) => (Some(month), None),
        (day @ 13.., month) => (month, Some(day)),
        // 01/02/2024 is January in America and February elsewhere.
        (month, Some(day @ ..=12)) if separator == '/' && day != month => (None, None),
        (month, day) => (Some(month), day),
    })
}

fn month_named(word: &str) -> Option<u32> {
    let abbreviates =
        |name: &&str| name.get(..word.len()).is_some_and(|n| n.eq_ignore_ascii_case(word));
    let index = MONTHS.iter().position(abbreviates).filter(|_| word.len() >= 3)?;
    Some(index as u32 + 1)
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        [self.month, self.day]
            .iter()
            .filter(|&&part| part > 0)
            .try_for_each(|part| write!(f, "-{part:02}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_as_people_write_them() {
        for (text, date) in [
            ("1996-10-18,19", "1996-10-18"),
            ("2009-8-29", "2009-08-29"),
            ("2017.08.28 22:47", "2017-08-28"),
            ("2015- 8-29-22-56-58", "2015-08-29"),
            ("1999 04 12", "1999-04-12"),
            ("20030905", "2003-09-05"),
            ("1988.??.12", "1988"),
            ("1971-09-", "1971-09"),
            ("1934-1935", "1934"),
            ("2014/09 9:00", "2014-09"),
            ("１９６５年４月２０日", "1965-04-20"),
            ("2012년 3월 5일", "2012-03-05"),
            ("1935年(1月27日连载)", "1935"),
            ("平成8年2月14日", "1996-02-14"),
            ("令和元年6月3日", "2019-06-03"),
            ("August 1st, 2001", "2001-08-01"),
            ("14 Jan 1995", "1995-01-14"),
            ("1995 Sept 3", "1995-09-03"),
            ("Broadcast 2002-08-07", "2002-08-07"),
            ("28-12-2022", "2022-12-28"),
            ("12/28/2022", "2022-12-28"),
            ("01/02/2024", "2024"),
        ] {
            assert_eq!(Date::parse(text).map(|d| d.to_string()).as_deref(), Some(date), "{text}");
        }
    }

    #[test]
    fn a_number_too_long_to_count_is_no_year() {
        assert_eq!(Date::parse(&"7".repeat(40)), None);
        assert_eq!(value(b"4294967296"), None);
    }

    #[test]
    fn a_long_list_of_numbers_is_read_once() {
        let text = "9999 ".repeat(200_000) + "2001";
        assert_eq!(Date::parse(&text).map(|date| date.year), Some(2001));
    }

    #[test]
    fn text_without_a_year_is_no_date() {
        for text in ["????.??.??", "不详", "10:30:00", "03-09-05", "0000.00.00", ""] {
            assert_eq!(Date::parse(text), None, "{text}");
        }
    }
}
