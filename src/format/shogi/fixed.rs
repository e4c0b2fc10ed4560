//! The tags whose values have a fixed form in CSA, and are free text in KIF.

use crate::format::shogi::tags::Tag;
use crate::record::Tags;
use crate::text::{Date, is_number, narrow};

pub fn has_fixed_form(name: &str) -> bool {
    matches!(name, "START_TIME" | "END_TIME" | "TIME_LIMIT")
}

/// The value in the form of the tag with this CSA name, if it can be put so.
pub fn fixed_form(name: &str, value: &str, tags: &Tags) -> Option<String> {
    let value = narrow(value);
    if name == "TIME_LIMIT" { time_limit(&value, tags.first("秒読み")) } else { moment(&value) }
}

/// Whether a CSA tag only repeats, in its fixed form, what the tag with its KIF name says in words.
pub fn is_fixed_form_of_another(name: &str, value: &str, tags: &Tags) -> bool {
    let worded = || tags.first(Tag::named(name)?.kif);
    has_fixed_form(name)
        && worded().and_then(|it| fixed_form(name, it, tags)).as_deref() == Some(value)
}

/// `2003/05/03 10:30:00`, or the day alone.
fn moment(text: &str) -> Option<String> {
    let day = Date::parse(text).filter(|date| date.day > 0)?.to_string().replace('-', "/");
    let words = text.split(|c: char| !c.is_ascii_digit() && c != ':');
    let time = words.map(numbers).find_map(|parts| match parts?[..] {
        [hours, minutes] => Some([hours, minutes, 0]),
        [hours, minutes, seconds] => Some([hours, minutes, seconds]),
        _ => None,
    });
    Some(time.map_or_else(|| day.clone(), |[h, m, s]| format!("{day} {h:02}:{m:02}:{s:02}")))
}

/// `06:00+60`: hours, minutes, and seconds of byoyomi. An increment has no place in it.
fn time_limit(text: &str, byoyomi: Option<&str>) -> Option<String> {
    let fixed = text.split_once('+').filter(|(main, _)| main.contains(':'));
    if fixed.is_some_and(|(main, rest)| {
        numbers(main).is_some_and(|it| it.len() == 2) && is_number(rest)
    }) {
        return Some(text.to_owned());
    }
    if ["加", "フィッシャー"].iter().any(|word| text.contains(word)) {
        return None;
    }
    let (main, rest) = text
        .split_at(["+", "秒読"].iter().filter_map(|it| text.find(it)).min().unwrap_or(text.len()));
    let (hours, minutes) = (amount(main, "時間"), amount(main, "分"));
    let per_move = |text: &str| match (amount(text, "分"), amount(text, "秒")) {
        (None, None) => None,
        (minutes, seconds) => Some(60 * minutes.unwrap_or(0) + seconds.unwrap_or(0)),
    };
    let seconds =
        per_move(rest).or_else(|| amount(main, "秒")).or_else(|| per_move(&narrow(byoyomi?)));
    hours.or(minutes).or(seconds)?;
    let minutes = 60 * hours.unwrap_or(0)
        + minutes.unwrap_or(0)
        + if main.contains("時間半") { 30 } else { 0 };
    Some(format!("{:02}:{:02}+{:02}", minutes / 60, minutes % 60, seconds.unwrap_or(0)))
}

/// The whole number that stands before the unit.
fn amount(text: &str, unit: &str) -> Option<u32> {
    text.match_indices(unit).find_map(|(at, _)| {
        let start = text[..at].trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len();
        text[start..at].parse::<u16>().ok().map(u32::from)
    })
}

fn numbers(clock: &str) -> Option<Vec<u32>> {
    clock.split(':').map(|part| part.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn free_text_takes_the_fixed_form_or_none() {
        for (name, text, fixed) in [
            ("START_TIME", "1999/07/15(木) 19:07:12", "1999/07/15 19:07:12"),
            ("END_TIME", "平成８年２月１４日 9:05", "1996/02/14 09:05:00"),
            ("START_TIME", "1999/07", ""),
            ("TIME_LIMIT", "各6時間", "06:00+00"),
            ("TIME_LIMIT", "90分+30秒", "01:30+30"),
            ("TIME_LIMIT", "各3時間 秒読み1分", "03:00+60"),
            ("TIME_LIMIT", "00:25+00", "00:25+00"),
            ("TIME_LIMIT", "5分+5秒加算", ""),
            ("TIME_LIMIT", "1.5時間", ""),
            ("TIME_LIMIT", "なし", ""),
        ] {
            assert_eq!(
                fixed_form(name, text, &Tags::default()).unwrap_or_default(),
                fixed,
                "{text}"
            );
        }
    }
}
