//! How a game's tags relate to the header, across all of its formats.

use deunicode::deunicode;

use super::pgn_syntax::{is_known, is_plain_result};
use super::{Format, Snippet, Writing};
use crate::game::{Game, Outcome, Side, with_game};
use crate::record::{AnyRecord, Fault, Field, Record, with_record};
use crate::text::{Date, excerpt};

pub trait Tagged: Game {
    /// The field that a tag of any of the game's formats fills.
    fn field_of(tag: &str) -> Option<Field>;

    /// Who won, by a result in the words of any of the game's formats.
    fn winner_of(result: &str) -> Option<Outcome>;

    /// Whether these are the game's words for an ending, with a winner or without.
    fn is_result(result: &str) -> bool {
        is_plain_result(result)
    }

    /// The name in the game's standard format of a tag that has several.
    fn own_name(tag: &str) -> &str {
        tag
    }

    /// Updates what the record derives from a tag that is no field, such as komi.
    fn derive(_record: &mut Record<Self>, _tag: &str, _value: &str) {}
}

/// Names for the fields that work in every game.
const FIELD_NAMES: [(&str, Field); 8] = [
    ("title", Field::Title),
    ("event", Field::Event),
    ("round", Field::Round),
    ("place", Field::Place),
    ("date", Field::Date),
    ("result", Field::Result),
    ("winner", Field::Result),
    ("opening", Field::Opening),
];

impl<G: Tagged> Record<G> {
    /// The tags that say something that the header's fields do not. A writer gives the fields
    /// under its format's own names, and then these.
    pub fn other_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let tags = self
            .tags
            .iter()
            .flat_map(|(name, values)| values.iter().map(move |value| (name, value.as_str())));
        let is_said = |field, value: &str| {
            matches!(value.trim(), "" | "?") || self.header.get(field) == Some(value.trim())
        };
        tags.filter(move |&(name, value)| {
            !G::field_of(name).is_some_and(|field| is_said(field, value))
        })
    }

    /// Replaces a tag, named as [`field_named`] allows or as in one of the game's formats. An empty
    /// value removes it.
    pub fn set_tag(&mut self, tag: &str, value: &str) {
        let Some(field) = field_named::<G>(tag) else {
            let old = self.tags.iter().map(|it| it.0).find(|name| is_same_tag::<G>(name, tag));
            let name = old.unwrap_or(G::own_name(tag)).to_owned();
            self.tags.retain(|name| !is_same_tag::<G>(name, tag));
            if !value.is_empty() {
                self.tags.push(&name, value);
            }
            return G::derive(self, G::own_name(tag), value);
        };
        self.tags.retain(|name| G::field_of(name) != Some(field));
        self.header.clear(field);
        // A side's name is not a wording of the result that a format should keep.
        let won = side_named::<G>(value).filter(|_| field == Field::Result).map(Outcome::Win);
        self.header.fill(field, won.map_or(value, |won| won.score()).to_owned());
        if field == Field::Result {
            self.header.winner = winner_named::<G>(value);
        }
    }

    /// Whether it says what [`Self::set_tag`] would, perhaps in its format's own words.
    pub fn holds_tag(&self, tag: &str, value: &str) -> bool {
        let value = Some(value.trim()).filter(|value| is_known(value));
        let held = match field_named::<G>(tag) {
            Some(Field::Result) => return self.header.winner == value.and_then(winner_named::<G>),
            Some(Field::Date) if let Some(date) = value.and_then(Date::parse) => {
                return self.header.date() == Some(date);
            }
            Some(field) => self.header.get(field),
            None => self.other_tags().find(|it| is_same_tag::<G>(it.0, tag)).map(|it| it.1.trim()),
        };
        let number = |text: Option<&str>| text?.parse::<f64>().ok();
        held.filter(|held| is_known(held)) == value
            || number(held).is_some() && number(held) == number(value)
    }
}

impl AnyRecord {
    /// Fails if the game's standard format would make something else of the tag, as SGF would of `AB`.
    pub fn check_tag(&self, tag: &str, value: &str) -> Result<(), Fault> {
        let (game, format) = (self.header().game, Format::standard(self.header().game));
        let is_own = with_record!(self, record => record.tags.first(tag).is_some());
        let is_held = || {
            let trial = with_game!(game, G => {
                let mut record = Record::new(G::default());
                record.set_tag(tag, value);
                AnyRecord::from(record)
            });
            let text =
                String::from_utf8(format.write(&trial, &mut Writing::default()).ok()?).ok()?;
            let (read, _) = Snippet::new(text).and_then(|text| text.read(0)).ok()?;
            Some(with_record!(read, record => record.holds_tag(tag, value)))
        };
        match is_own || value.is_empty() || is_held() == Some(true) {
            true => Ok(()),
            false => Err(Fault::unreadable(format!(
                "{} would not keep {} as a tag",
                format.name,
                excerpt(&format!("{tag}={value}"))
            ))),
        }
    }
}

/// Fails for a tag that says how the moves are read, and so follows from the record.
pub fn require_free_tag(tag: &str) -> Result<(), Fault> {
    const FIXED: [&str; 15] = [
        "GM",
        "FF",
        "CA",
        "AP",
        "SZ",
        "HA",
        "Handicap",
        "ST",
        "FEN",
        "SetUp",
        "Variant",
        "Game",
        "Format",
        "PlyCount",
        "手合割",
    ];
    match FIXED.iter().any(|fixed| fixed.eq_ignore_ascii_case(tag)) {
        true => Err(Fault::unreadable(format!("{tag} follows from the record, and cannot be set"))),
        false => Ok(()),
    }
}

/// Fails for a word that would only erase the winner, as a slip of the keys would.
pub fn require_result<G: Tagged>(result: &str) -> Result<(), Fault> {
    let is_open = result == "*" || !is_known(result);
    if is_open || winner_named::<G>(result).is_some() || G::is_result(result) {
        return Ok(());
    }
    let [first, second] = Side::BOTH.map(|side| G::KIND.colour(side));
    let result = excerpt(result);
    Err(Fault::unreadable(format!("{result} is no result: give {first}, {second}, draw or *")))
}

/// The field that a tag of the game's fills, or that is called so: `date`, `white`, `Black rank`.
pub fn field_named<G: Tagged>(tag: &str) -> Option<Field> {
    let named =
        || FIELD_NAMES.iter().find(|known| known.0.eq_ignore_ascii_case(tag)).map(|it| it.1);
    let of_side = || {
        let (side, rest) = tag.split_once(' ').unwrap_or((tag, ""));
        let side = side_named::<G>(side)?;
        let fields = [
            ("", Field::Player(side)),
            ("rank", Field::Rank(side)),
            ("rating", Field::Rating(side)),
        ];
        fields.into_iter().find(|known| known.0.eq_ignore_ascii_case(rest)).map(|known| known.1)
    };
    G::field_of(tag).or_else(named).or_else(of_side).or_else(|| G::field_of(&tag.to_uppercase()))
}

fn side_named<G: Game>(name: &str) -> Option<Side> {
    let names = |side| [G::KIND.colour(side), ["first", "second"][side]];
    Side::BOTH.into_iter().find(|&side| names(side).iter().any(|it| it.eq_ignore_ascii_case(name)))
}

fn winner_named<G: Tagged>(result: &str) -> Option<Outcome> {
    let named = || side_named::<G>(result).map(Outcome::Win).or_else(|| G::winner_of(result));
    Outcome::from_score(result).or_else(named)
}

/// A format may spell a name in capitals, without its spaces, or in Latin letters.
fn is_same_tag<G: Tagged>(one: &str, other: &str) -> bool {
    let letters = |name| {
        deunicode(G::own_name(name)).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
    };
    let is_latin = |name: &str| G::own_name(name).is_ascii();
    G::own_name(one) == G::own_name(other)
        || (is_latin(one) || is_latin(other)) && letters(one) == letters(other)
}
