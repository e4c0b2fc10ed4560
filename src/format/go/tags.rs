//! The tags of all the formats of Go, and the parts of the header that they give.

use std::borrow::Cow;

use super::result::GameResult;
use super::{handicap, komi, server};
use crate::format::Tagged;
use crate::game::go::{Go, Rules};
use crate::game::{Outcome, Side};
use crate::record::{Field, Header, Record};

const BLACK: Field = Field::Player(Side::First);
const WHITE: Field = Field::Player(Side::Second);

/// SGF's standard names.
pub const STANDARD: [(&str, Field); 11] = [
    ("PB", BLACK),
    ("BR", Field::Rank(Side::First)),
    ("PW", WHITE),
    ("WR", Field::Rank(Side::Second)),
    ("GN", Field::Title),
    ("EV", Field::Event),
    ("RO", Field::Round),
    ("PC", Field::Place),
    ("DT", Field::Date),
    ("RE", Field::Result),
    ("ON", Field::Opening),
];

/// The names in SGF's dialects.
pub const DIALECTS: [(&str, Field); 4] =
    [("TE", Field::Event), ("RD", Field::Date), ("BS", BLACK), ("WS", WHITE)];

/// The names in GIB, UGF and NGF. NGF's lines have none in the file.
const SERVERS: [(&str, Field); 16] = [
    ("GAMEBLACKNAME", BLACK),
    ("GAMEWHITENAME", WHITE),
    ("GAMENAME", Field::Event),
    ("GAMEPLACE", Field::Place),
    ("GAMEDATE", Field::Date),
    ("GAMERESULT", Field::Result),
    ("PlayerB", BLACK),
    ("PlayerW", WHITE),
    ("Place", Field::Place),
    ("Date", Field::Date),
    ("Winner", Field::Result),
    ("Black", BLACK),
    ("White", WHITE),
    ("Event", Field::Event),
    ("Site", Field::Place),
    ("Result", Field::Result),
];

impl Tagged for Go {
    fn field_of(tag: &str) -> Option<Field> {
        let mut known = STANDARD.iter().chain(&DIALECTS).chain(&SERVERS);
        known.find(|(name, _)| *name == tag).map(|&(_, field)| field)
    }

    fn winner_of(result: &str) -> Option<Outcome> {
        GameResult::parse(result)?.outcome()
    }

    fn is_result(result: &str) -> bool {
        GameResult::parse(result).is_some()
    }

    fn own_name(tag: &str) -> &str {
        const NAMES: [(&str, &str); 8] = [
            ("komi", "KM"),
            ("handicap", "HA"),
            ("rules", "RU"),
            ("rule", "RU"),
            ("annotator", "AN"),
            ("commentator", "AN"),
            ("source", "SO"),
            ("copyright", "CP"),
        ];
        let is_named = |known: &&(&str, &str)| {
            [known.0, known.1].iter().any(|it| it.eq_ignore_ascii_case(tag))
        };
        NAMES.iter().find(is_named).map_or(tag, |known| known.1)
    }

    fn derive(Record { header, start, .. }: &mut Record<Self>, tag: &str, value: &str) {
        let mut rules = start.conditions.named_rules;
        match tag {
            "KM" => header.komi = komi::parse(value),
            "HA" => header.handicap = handicap::parse(value),
            "RU" => rules = Rules::named(value),
            _ => {}
        }
        start.conditions = server::conditions(header, rules);
    }
}

/// Fills the fields that have a value, and then the winner.
pub fn fill<'a, V: Into<Cow<'a, str>>>(
    header: &mut Header<'a>,
    fields: impl IntoIterator<Item = (Field, Option<V>)>,
) {
    for (field, value) in fields {
        if let Some(value) = value {
            header.fill(field, value);
        }
    }
    header.winner = header.get(Field::Result).and_then(Go::winner_of);
}
