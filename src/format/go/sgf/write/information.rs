//! The root properties and the game information, in their standard forms.

use super::properties::{Properties, legal_name, private_name};
use crate::format::go::result::{GameResult, Margin};
use crate::format::go::server::board_size;
use crate::format::go::sgf::property::Kind;
use crate::format::go::tags::STANDARD;
use crate::format::go::{clock, komi};
use crate::game::Outcome;
use crate::game::go::Go;
use crate::record::{Field, Header, Record};
use crate::text::{Date, is_number};

const APPLICATION: &str = concat!(env!("CARGO_PKG_NAME"), ":");
/// The names in UGF of standard properties that are no fields.
const SYNONYMS: [(&str, &str); 3] = [("Rule", "RU"), ("Copyright", "CP"), ("Commentator", "AN")];

struct Information<'a> {
    record: &'a Record<Go>,
    root: Properties,
    game: Properties,
    /// The lines of `GC`: the game's own comment, and then wordings that no other property holds.
    comment: Vec<String>,
}

/// The properties that belong in the root, and the game information.
pub fn of(record: &Record<Go>, encoding: &str) -> (Properties, Properties) {
    let comment = record.tags.all("GC").iter().filter(|text| !text.trim().is_empty()).cloned();
    let (root, game) = (root(record, encoding), Properties::default());
    let mut information = Information { record, root, game, comment: comment.collect() };
    information.add_fields();
    information.add_terms();
    record.other_tags().for_each(|(name, value)| information.add_tag(name, value));
    let Information { root, mut game, comment, .. } = information;
    if !comment.is_empty() {
        game.push("GC", comment.join("\n"));
    }
    (root, game)
}

fn root(record: &Record<Go>, encoding: &str) -> Properties {
    let size = match (record.start.size().columns(), record.start.size().rows()) {
        (columns, rows) if columns == rows => columns.to_string(),
        (columns, rows) => format!("{columns}:{rows}"),
    };
    let application = format!("{APPLICATION}{}", env!("CARGO_PKG_VERSION"));
    let mut root = Properties::default();
    let values = [("FF", "4"), ("GM", "1"), ("CA", encoding), ("SZ", &size), ("AP", &application)];
    values.into_iter().for_each(|(name, value)| root.push(name, value));
    root
}

impl Information<'_> {
    fn add_fields(&mut self) {
        let header = &self.record.header;
        for (name, field) in STANDARD {
            let written = header.get(field);
            let standard = match field {
                Field::Date => written.and_then(standard_date),
                Field::Result => standard_result(header),
                _ => None,
            };
            if let Some((standard, written)) = standard.as_deref().zip(written) {
                let is_kept = || self.record.other_tags().any(|(_, value)| value.contains(written));
                if says_more(field, written, standard) && !is_kept() {
                    self.note(name, written);
                }
            }
            if let Some(value) = standard.as_deref().or(written) {
                self.game.push(name, value);
            }
        }
    }

    fn add_terms(&mut self) {
        let (record, header) = (self.record, &self.record.header);
        let handicap = Some(f64::from(header.handicap)).filter(|&stones| stones > 0.0);
        if let Some(points) = header.komi {
            self.game.push("KM", komi::write(points));
        }
        for (name, number) in [("HA", handicap), ("TM", clock::main_time(record))] {
            if let Some(number) = number {
                self.game.push(name, number.to_string());
            }
        }
        if record.tags.all("OT").iter().all(|text| text.trim().is_empty())
            && let Some(text) = clock::overtime(record)
        {
            self.game.push("OT", text);
        }
    }

    fn add_tag(&mut self, name: &str, value: &str) {
        let (record, header) = (self.record, &self.record.header);
        let name = SYNONYMS.iter().find(|known| known.0 == name).map_or(name, |known| known.1);
        let is = |number: Option<f64>| number.is_some() && value.trim().parse().ok() == number;
        match (name, Kind::of(name)) {
            ("FF" | "CA" | "GC", _) => {}
            ("AP", _) if value.is_empty() || value.starts_with(APPLICATION) => {}
            ("GM", _) if is(Some(1.0)) => {}
            ("SZ", _) if board_size(value) == Ok(Some(record.start.size())) => {}
            ("KM" | "KO", _) if is(header.komi) => {}
            ("HA" | "HD", _) if is(Some(header.handicap.into())) || is(Some(0.0)) => {}
            ("TM", _) if is(clock::main_time(record)) => {}
            ("GM" | "SZ" | "KM" | "KO" | "HA" | "HD" | "TM" | "TE", _) => self.note(name, value),
            ("ST", _) if self.root.holds(name) => self.note(name, value),
            (_, Kind::GameInfo) if value.trim().is_empty() || self.game.holds(name) => {
                self.note(name, value)
            }
            ("RU", _) if value == "JPN" => self.game.push(name, "Japanese"),
            (_, Kind::GameInfo) => self.game.push(name, value),
            (_, Kind::Other) if name != "AP" => self.root.push(&legal_name(name), value),
            _ => self.root.push(&private_name(name), value),
        }
    }

    fn note(&mut self, name: &str, wording: &str) {
        if !wording.trim().is_empty() {
            self.comment.push(format!("{name}: {}", wording.trim()));
        }
    }
}

/// A list of days, such as `1996-10-18,19`, is standard as it is.
fn standard_date(written: &str) -> Option<String> {
    let first = Date::parse(written)?.to_string();
    let is_part = |part: &str| is_number(part) && matches!(part.len(), 2 | 4);
    let more = written.strip_prefix(&first).and_then(|rest| rest.strip_prefix(','));
    Some(if more.is_some_and(|days| days.split([',', '-']).all(is_part)) {
        written.into()
    } else {
        first
    })
}

fn standard_result(header: &Header) -> Option<String> {
    let stated = header.get(Field::Result).and_then(GameResult::parse);
    let bare = header.winner.map(|winner| match winner {
        Outcome::Win(side) => GameResult::Win(side, Margin::Unknown),
        Outcome::Draw => GameResult::Draw,
    });
    stated.filter(|result| result.outcome() == header.winner).or(bare).map(|it| it.to_string())
}

/// Whether a wording is more than another spelling of the standard form.
fn says_more(field: Field, written: &str, standard: &str) -> bool {
    if field == Field::Date {
        let parts = |date: &str| {
            let parts =
                date.split(['-', '/', '.', ' ', '年', '月', '日']).filter(|it| !it.is_empty());
            Vec::from_iter(parts.map(|part| part.trim_start_matches('0').to_owned()))
        };
        return parts(written) != parts(standard);
    }
    let margin = written.get(1..).and_then(|rest| rest.strip_prefix('+')).unwrap_or(written);
    let is_word = |word: &&str| margin.eq_ignore_ascii_case(word);
    let is_number = written.contains('+') && margin.parse::<f64>().is_ok();
    !(written.eq_ignore_ascii_case(standard)
        || is_number
        || ["Resign", "Time", "Forfeit", "Draw"].iter().any(is_word))
}
