//! The tags that a writer gives, under their KIF names.

use super::{Ending, one_line, text_lines};
use crate::format::shogi::ending::side_name;
use crate::format::shogi::fixed::is_fixed_form_of_another;
use crate::format::shogi::tags::{
    HANDICAP, TAGS, Tag, WINNER, is_composed, plain_result, rank_in, rating_in,
};
use crate::game::Side::{First, Second};
use crate::game::shogi::{Handicap, Shogi};
use crate::record::{Field, Record, Tags};
use crate::text::Date;

/// In the usual order, after the date.
const FIELDS: [Field; 11] = [
    Field::Event,
    Field::Round,
    Field::Title,
    Field::Place,
    Field::Opening,
    Field::Player(First),
    Field::Player(Second),
    Field::Rank(First),
    Field::Rank(Second),
    Field::Rating(First),
    Field::Rating(Second),
];

/// The header's fields, the other tags and the result. Each value is one line.
pub fn tags(record: &Record<Shogi>, ending: &Ending) -> Tags {
    let mut tags = Tags::default();
    let date = record.header.get(Field::Date).map(one_line);
    let reworded = date.as_deref().and_then(usual_date);
    if let Some(date) = reworded.as_ref().or(date.as_ref()) {
        tags.push(name_of(record, Field::Date), date);
    }
    for field in FIELDS {
        if let Some(value) = record.header.get(field).filter(|_| !is_derived(record, field)) {
            tags.push(name_of(record, field), one_line(value));
        }
    }
    if let Some(date) = date.filter(|date| reworded.is_some() && !is_bare_date(date)) {
        tags.push("日時", date);
    }
    for (name, value) in record.other_tags() {
        let is_echo = is_fixed_form_of_another(name, value, &record.tags);
        let name = Tag::named(name).map_or(name, |tag| tag.kif);
        if !is_echo && !is_told_otherwise(record, name, value) {
            let mut lines = text_lines(value);
            tags.push(name, lines.next().unwrap_or_default().trim());
            lines.for_each(|line| tags.push(name, line.trim()));
        }
    }
    for (name, value) in ending.tags(record) {
        tags.push(name, one_line(&value));
    }
    tags
}

/// Of a field's several names in KIF, the one that the record used.
fn name_of(record: &Record<Shogi>, field: Field) -> &'static str {
    let names = || TAGS.iter().filter(|tag| tag.field == Some(field)).map(|tag| tag.kif);
    let used = names()
        .find(|name| !name.is_ascii() && record.tags.first(name) == record.header.get(field));
    match field {
        Field::Player(side) => used.unwrap_or(side_name(side, record.header.handicap > 0)),
        _ => used.or_else(|| names().next()).unwrap_or_default(),
    }
}

/// Whether other tags say what the field does.
fn is_derived(record: &Record<Shogi>, field: Field) -> bool {
    let name = |side| record.header.get(Field::Player(side)).unwrap_or_default();
    match field {
        Field::Rank(side) => rank_in(name(side)) == record.header.get(field),
        Field::Rating(side) => rating_in(name(side)) == record.header.get(field),
        Field::Opening => record.header.get(field).is_some_and(|it| is_composed(it, &record.tags)),
        _ => false,
    }
}

/// Whether the start position or the ending says what the tag does.
fn is_told_otherwise(record: &Record<Shogi>, name: &str, value: &str) -> bool {
    match name {
        HANDICAP => matches!(value, "" | "その他") || Handicap::from_name(value).is_some(),
        "Result" => {
            plain_result(value).is_some() || record.header.get(Field::Result) == Some(value)
        }
        _ => name == WINNER,
    }
}

/// As `2019/05/28` and any time of day, unless the text already starts that way.
fn usual_date(text: &str) -> Option<String> {
    let day = Date::parse(text)?.to_string().replace('-', "/");
    let is_time = |word: &&str| {
        word.contains(':') && word.bytes().all(|byte| byte == b':' || byte.is_ascii_digit())
    };
    let time = text.split([' ', '　', 'T']).find(is_time);
    (!text.starts_with(&day))
        .then(|| time.map_or_else(|| day.clone(), |time| format!("{day} {time}")))
}

/// Whether [`usual_date`] says all that the text does.
fn is_bare_date(text: &str) -> bool {
    let day = text.split_once(' ').filter(|parts| parts.1.contains(':')).unwrap_or((text, ""));
    let parts: Vec<_> = day.0.split_terminator(['-', '.', '/', '年', '月', '日']).collect();
    parts.len() <= 3
        && Date::parse(text).is_some_and(|date| date.day > 0)
        && parts
            .into_iter()
            .chain(day.1.split(':'))
            .all(|part| part.bytes().all(|byte| byte.is_ascii_digit()))
}
