//! Records in Western notation: PSN, and the exports and pages of PlayOK and BrainKing.
//!
//! One reader serves all three, and finds out for each record which it is.

mod detect;
mod html;
mod moves;
mod sheet;
mod split;
mod start;
#[cfg(test)]
mod tests;
mod words;

use sheet::{Layout, Sheet};

use super::ending::Stated;
use super::finish;
use crate::format::pgn_syntax::outcome;
use crate::format::{Format, Reader, Text, TextReader};
use crate::game::{GameKind, Outcome, Side};
use crate::record::{AnyRecord, Builder, Fault, Field};

pub static PSN: Format = format("psn", "PSN", &["psn", "psn2"], detect::detect);
pub static PLAYOK: Format = format("playok", "PlayOK", &[], |_| false);
pub static BRAINKING: Format = format("brainking", "BrainKing", &[], |_| false);

const fn format(
    id: &'static str,
    name: &'static str,
    extensions: &'static [&'static str],
    detect: fn(&str) -> bool,
) -> Format {
    let reader = Reader::Text(TextReader { detect, split: split::split, header: None, read });
    Format { id, name, games: &[GameKind::Shogi], extensions, reader, writer: None }
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let mut sheet = Sheet::read(&text.body);
    let dialect = text.forced.unwrap_or_else(|| dialect(&sheet).id);
    let (start, doubt) = start::start(&sheet)?;
    let mut builder = Builder::new(start);
    for fault in std::mem::take(&mut sheet.faults).into_iter().chain(doubt) {
        builder.offset = fault.offset.unwrap_or(0);
        builder.warn(fault.kind, fault.message);
    }
    sheet.comments.iter().for_each(|comment| builder.notes().add_comment(comment));
    let marker = moves::read(&sheet, &mut builder)?;
    let tagged = sheet.tag("Result");
    let result = [tagged, marker].into_iter().flatten().find(|&text| winner(text).is_some());
    let (result, winner) = (result.or(tagged), result.and_then(winner));
    // Which side the sites mean by `1-0` is not certain, so there a mate or a foul decides.
    let stated = Stated { result, winner: winner.filter(|_| dialect == PSN.id), marker: None };
    let mut record = finish(builder, sheet.tags.clone(), stated);
    record.header.winner = record.header.winner.or(winner);
    record.header.dialect = Some(dialect);
    for field in [Field::Date, Field::Round] {
        if record.header.get(field).is_some_and(|value| !value.contains(char::is_alphanumeric)) {
            record.header.clear(field);
        }
    }
    Ok(record.into())
}

fn dialect(sheet: &Sheet) -> &'static Format {
    let site = sheet.tag("Site").unwrap_or_default().to_ascii_lowercase();
    let has_dashes = || sheet.line().take(4).any(|text| text.contains('-'));
    match sheet.layout {
        _ if site.contains("playok") || site.contains("kurnik") => &PLAYOK,
        _ if site.contains("brainking") => &BRAINKING,
        Layout::Page => &BRAINKING,
        Layout::List if !has_dashes() => &BRAINKING,
        _ => &PSN,
    }
}

fn winner(result: &str) -> Option<Outcome> {
    match result {
        "1" => Some(Outcome::Win(Side::First)),
        _ => outcome(result),
    }
}
