//! How a game's tags relate to the header, across all of its formats.

use crate::game::{Game, Outcome, Side};
use crate::record::{Field, Record};

pub trait Tagged: Game {
    /// The field that a tag of any of the game's formats fills.
    fn field_of(tag: &str) -> Option<Field>;

    /// Who won, by a result in the words of any of the game's formats.
    fn winner_of(result: &str) -> Option<Outcome>;

    /// Updates what the record derives from a tag that is no field, such as komi.
    fn derive(_record: &mut Record<Self>, _tag: &str, _value: &str) {}
}

/// Names for the fields that work in every game.
const FIELD_NAMES: [(&str, Field); 10] = [
    ("first", Field::Player(Side::First)),
    ("second", Field::Player(Side::Second)),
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

    /// Replaces a tag, named as in one of the game's formats, by a field's name, or by a side's colour.
    pub fn set_tag(&mut self, tag: &str, value: &str) {
        let side_named = |name: &str| {
            Side::BOTH.into_iter().find(|&side| G::KIND.colour(side).eq_ignore_ascii_case(name))
        };
        let named =
            FIELD_NAMES.iter().find(|known| known.0.eq_ignore_ascii_case(tag)).map(|known| known.1);
        let Some(field) = G::field_of(tag).or(named).or(side_named(tag).map(Field::Player)) else {
            self.tags.retain(|name| name != tag);
            self.tags.push(tag, value);
            return G::derive(self, tag, value);
        };
        self.tags.retain(|name| G::field_of(name) != Some(field));
        self.header.clear(field);
        self.header.fill(field, value.to_owned());
        if field == Field::Result {
            let named = || side_named(value).map(Outcome::Win).or_else(|| G::winner_of(value));
            self.header.winner = Outcome::from_score(value).or_else(named);
        }
    }
}
