//! The fields that a term can name.

use super::{Role, Subject};
use crate::format::FORMATS;
use crate::game::GameKind;
use crate::text::nearest;

/// What a field's values mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text(Subject),
    Game,
    Format,
    Winner,
    Opening,
    Round,
    Tag,
    Material,
    Rank,
    Size,
    Handicap,
    Date,
    Rating,
    Moves,
    Has,
    Comment,
    Is,
}

pub const FIELDS: [(&str, Kind); 28] = [
    ("player", Kind::Text(Subject::Player(Role::Either))),
    ("black", Kind::Text(Subject::Player(Role::Colour("black")))),
    ("white", Kind::Text(Subject::Player(Role::Colour("white")))),
    ("red", Kind::Text(Subject::Player(Role::Colour("red")))),
    ("sente", Kind::Text(Subject::Player(Role::Colour("sente")))),
    ("gote", Kind::Text(Subject::Player(Role::Colour("gote")))),
    ("won", Kind::Text(Subject::Player(Role::Winner))),
    ("lost", Kind::Text(Subject::Player(Role::Loser))),
    ("event", Kind::Text(Subject::Event)),
    ("place", Kind::Text(Subject::Place)),
    ("title", Kind::Text(Subject::Title)),
    ("path", Kind::Text(Subject::Path)),
    ("game", Kind::Game),
    ("format", Kind::Format),
    ("winner", Kind::Winner),
    ("opening", Kind::Opening),
    ("round", Kind::Round),
    ("tag", Kind::Tag),
    ("material", Kind::Material),
    ("rank", Kind::Rank),
    ("size", Kind::Size),
    ("handicap", Kind::Handicap),
    ("date", Kind::Date),
    ("rating", Kind::Rating),
    ("moves", Kind::Moves),
    ("has", Kind::Has),
    ("comment", Kind::Comment),
    ("is", Kind::Is),
];

/// What other programs call some of the fields.
const OTHER_NAMES: [(&str, &str); 13] = [
    ("year", "date"),
    ("elo", "rating"),
    ("eco", "opening"),
    ("result", "winner"),
    ("loser", "lost"),
    ("site", "place"),
    ("tournament", "event"),
    ("file", "path"),
    ("name", "player"),
    ("colour", "black"),
    ("side", "black"),
    ("plies", "moves"),
    ("length", "moves"),
];

/// The field that an unknown name may have been meant for.
pub fn nearest_field(typed: &str) -> &'static str {
    let names = FIELDS.iter().map(|field| field.0).chain(OTHER_NAMES.map(|other| other.0));
    let (name, _) = nearest(typed, &Vec::from_iter(names));
    OTHER_NAMES.iter().find(|other| other.0 == name).map_or(name, |other| other.1)
}

impl Kind {
    pub fn of(name: &str) -> Option<Self> {
        FIELDS.iter().find(|field| field.0 == name).map(|field| field.1)
    }

    /// All the values of a field that has only a few.
    pub fn choices(self) -> Vec<&'static str> {
        match self {
            Self::Game => GameKind::ALL.map(GameKind::id).into(),
            Self::Format => FORMATS.iter().map(|format| format.id).collect(),
            Self::Winner => vec!["black", "white", "red", "sente", "gote", "draw"],
            Self::Has => vec!["comments", "variations"],
            Self::Is => vec!["starred", "deleted"],
            _ => Vec::new(),
        }
    }
}
