//! A game's time limits, from the tags of any format.

use super::amount::{is_numeral, leading_number};
use super::server;
use crate::game::go::Go;
use crate::record::Record;
use crate::text::narrow;

/// Sina once gave seconds and now gives minutes. No game of its has under ten minutes.
const FEWEST_SINA_SECONDS: f64 = 600.0;
const HOURS: &[&str] = &["h", "小时", "小時", "時間", "时", "시간"];
const MINUTES: &[&str] = &["m", "分", "분"];
const SECONDS: &[&str] = &["s", "秒", "초"];

/// Each player's main time in seconds.
pub fn main_time(record: &Record<Go>) -> Option<f64> {
    let Some(written) = record.tags.first("TM") else {
        let minutes = || Some(f64::from(record.tags.first("Minutes")?.parse::<u16>().ok()?) * 60.0);
        return tygem(record).map(|[main, ..]| main).or_else(minutes);
    };
    let is_sina = record.header.dialect == Some("sina");
    match written.trim().parse() {
        Ok(minutes @ 0.0..FEWEST_SINA_SECONDS) if is_sina => Some(minutes * 60.0),
        Ok(seconds @ 0.0..1e9) => Some(seconds),
        _ => duration(written),
    }
}

/// The overtime of a format that gives it in numbers, in SGF's usual words.
pub fn overtime(record: &Record<Go>) -> Option<String> {
    let number = |tag| Some(leading_number(record.tags.first(tag)?.trim())?.0);
    let sina = number("LT").zip(number("LC"));
    let (seconds, periods) =
        sina.or_else(|| tygem(record).map(|[_, each, count]| (each, count)))?;
    (seconds > 0.0 && periods > 0.0).then(|| format!("{periods}x{seconds} byo-yomi"))
}

/// Reads `GTIME:1200-30-3`: the main time, a period, and the number of periods.
fn tygem(record: &Record<Go>) -> Option<[f64; 3]> {
    let mut numbers = server::item(record.tags.first("GAMEINFOMAIN")?, "GTIME")?.split('-');
    let mut next = || numbers.next()?.parse::<u32>().ok().map(f64::from);
    Some([next()?, next()?, next()?])
}

/// Reads `3시간`, `90 minutes` or `1h30m`, in seconds.
fn duration(text: &str) -> Option<f64> {
    let text = narrow(text).to_lowercase();
    let text = &text[text.find(is_numeral)?..];
    let minutes = |text| Some(measured(text, MINUTES)?.0 * 60.0);
    let seconds = match measured(text, HOURS) {
        Some((hours, rest)) if rest.starts_with(['半', '반']) => Some((hours + 0.5) * 3600.0),
        Some((hours, rest)) => Some(hours * 3600.0 + minutes(rest).unwrap_or(0.0)),
        None => minutes(text).or_else(|| Some(measured(text, SECONDS)?.0)),
    };
    seconds.filter(|&seconds| seconds < 1e9)
}

/// The number that starts the text, if it is in one of these units, and what follows the unit.
fn measured<'a>(text: &'a str, units: &[&str]) -> Option<(f64, &'a str)> {
    let (number, rest) = leading_number(text)?;
    let rest = units.iter().find_map(|unit| rest.trim_start().strip_prefix(unit))?;
    Some((number, rest.trim_start_matches(|c: char| c.is_ascii_alphabetic()).trim_start()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_need_a_unit() {
        let spellings =
            ["1h30m", "90 minutes", "1.5 Hours each", "每方1小时30分", "1時間半", "5400s"];
        assert_eq!(spellings.map(duration), [Some(5400.0); 6]);
        assert_eq!(["", "none", "3 days", "1:30"].map(duration), [None; 4]);
    }
}
