//! The tag section: the roster, and then all else in ASCII order.

use std::collections::HashMap;

use deunicode::deunicode;

use super::Dialect;
use crate::format::Writing;
use crate::format::pgn_syntax::head::{COMMON_TAGS, is_known, is_plain_result, marker};
use crate::game::Side;
use crate::record::{Field, Record};
use crate::text::Date;

const ROSTER: [Field; 7] = [
    Field::Event,
    Field::Place,
    Field::Date,
    Field::Round,
    Field::Player(Side::First),
    Field::Player(Side::Second),
    Field::Result,
];

/// Leaves room for a number within the length that readers accept.
const MAX_NAME_BYTES: usize = 48;

pub fn section<G: Dialect>(
    record: &Record<G>,
    spelling: G::Spelling,
    writing: &mut Writing,
) -> String {
    let reading = G::reading_tags(record, spelling);
    let own: Vec<_> = G::LEADING_TAGS.iter().chain(&[("FEN", ""), ("SetUp", "")]).collect();
    let is_replaced = |name: &str, value: &str| {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        own.iter().any(|tag| is(tag.0) && (tag.1.is_empty() || tag.1 == value))
            || reading.iter().any(|tag| is(tag.0))
            || G::field_of(name).is_some_and(|field| ROSTER.contains(&field) && !is_known(value))
    };
    let mut section = Section::default();
    G::LEADING_TAGS.iter().for_each(|(name, value)| section.add(name, value));
    for field in ROSTER {
        names::<G>(field).take(1).for_each(|name| section.add(name, &roster_value(record, field)));
    }
    let unsorted = section.tags.len();
    reading.iter().for_each(|(name, value)| section.add(name, value));
    other_fields(record).chain(wordings(record)).for_each(|(name, value)| section.add(name, value));
    for (name, value) in record.other_tags() {
        if !value.trim().is_empty() && !is_replaced(name, value) {
            section.add(&legal_name(G::tag_name(name)), value);
        }
    }
    section.tags[unsorted..].sort();
    let line =
        |(name, value): &(String, String)| format!("[{name} \"{}\"]\n", quoted(value, writing));
    section.tags.iter().map(line).collect()
}

#[derive(Default)]
struct Section {
    tags: Vec<(String, String)>,
    /// How often each name, in lower case, has been asked for.
    uses: HashMap<String, usize>,
}

impl Section {
    /// Programs keep one value for each name, so a second `Event` becomes `Event_2`.
    fn add(&mut self, name: &str, value: &str) {
        let uses = self.uses.entry(name.to_ascii_lowercase()).or_default();
        *uses += 1;
        match *uses {
            1 => self.tags.push((name.to_owned(), value.to_owned())),
            nth => self.add(&format!("{name}_{nth}"), value),
        }
    }
}

fn known_tags<G: Dialect>() -> impl Iterator<Item = (&'static str, Field)> {
    COMMON_TAGS.iter().chain(G::TAGS).copied()
}

fn names<G: Dialect>(field: Field) -> impl Iterator<Item = &'static str> {
    known_tags::<G>().filter(move |known| known.1 == field).map(|known| known.0)
}

fn roster_value<G: Dialect>(record: &Record<G>, field: Field) -> String {
    let header = &record.header;
    match (field, header.get(field)) {
        (Field::Result, _) => marker(header.winner).to_owned(),
        (Field::Date, None) => "????.??.??".to_owned(),
        (Field::Date, Some(text)) => header.date().map_or_else(|| text.to_owned(), standard_date),
        (_, Some(text)) => text.to_owned(),
        // A hyphen says that there is none, not that it is unknown.
        (_, None) if names::<G>(field).any(|name| record.tags.first(name) == Some("-")) => {
            "-".to_owned()
        }
        (_, None) => "?".to_owned(),
    }
}

fn standard_date(Date { year, month, day }: Date) -> String {
    let part = |number| if number == 0 { "??".to_owned() } else { format!("{number:02}") };
    format!("{year:04}.{}.{}", part(month), part(day))
}

/// The fields outside the roster. Of a field's several names, the record's own is kept.
fn other_fields<G: Dialect>(record: &Record<G>) -> impl Iterator<Item = (&str, &str)> {
    known_tags::<G>().filter(|known| !ROSTER.contains(&known.1)).filter_map(|(name, field)| {
        let value = record.header.get(field)?;
        let holds_it = |name: &&str| record.tags.first(name).is_some_and(|own| own.trim() == value);
        let chosen = names::<G>(field).find(holds_it).or_else(|| names::<G>(field).next());
        (chosen == Some(name)).then_some((name, value))
    })
}

/// The date and the result as they were written, where their standard forms say less.
fn wordings<G: Dialect>(record: &Record<G>) -> impl Iterator<Item = (&str, &str)> {
    let header = &record.header;
    let says_more = |text: &&str| header.date().is_some_and(|date| !is_plain_date(text, date));
    let date = header.get(Field::Date).filter(says_more);
    let result = header.get(Field::Result).filter(|text| !is_plain_result(text));
    [("DateText", date), ("ResultText", result)].into_iter().filter_map(|tag| Some((tag.0, tag.1?)))
}

/// Whether the text holds the date's numbers and nothing else of note.
fn is_plain_date(text: &str, date: Date) -> bool {
    let words = text.split(['.', '-', '/', '?', ' ', '年', '月', '日']);
    let is_filler = |word: &&str| word.bytes().all(|byte| byte == b'0');
    let numbers = words.filter(|word| !is_filler(word)).map(|word| word.parse().ok());
    let parts = [date.year, date.month.into(), date.day.into()];
    numbers.eq(parts.into_iter().filter(|&part| part > 0).map(Some))
        || text == standard_date(date).replace('.', "")
}

/// Letters, digits and underscores, with a letter first.
fn legal_name(name: &str) -> String {
    let mut name = deunicode(name).replace(' ', "");
    name.truncate(MAX_NAME_BYTES);
    let prefix = if name.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "Tag" };
    format!("{prefix}{}", name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
}

fn quoted(value: &str, writing: &mut Writing) -> String {
    one_line(value, writing).replace('\\', r"\\").replace('"', "\\\"")
}

pub fn one_line(value: &str, writing: &mut Writing) -> String {
    if value.contains(char::is_control) {
        writing.lose("line breaks or control characters in tags");
    }
    value.replace(char::is_control, " ")
}
