//! What one alternative of a term asks of a record.

use std::ops::RangeInclusive;

use super::Kind;
use super::error::Cause;
use super::field::nearest_field;
use super::range::{self, Bounds};
use super::split::Alternative;
use crate::game::GameKind;
use crate::text::nearest;
use crate::text::{Rank, fold};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// A word without a field, and the dates that it could also mean.
    Word {
        pattern: Pattern,
        typed: String,
        dates: Option<Bounds>,
    },
    Text(Subject, Pattern),
    Game(GameKind),
    Format(&'static str),
    /// The colour that won.
    Winner(&'static str),
    Draw,
    OpeningCodes(RangeInclusive<String>),
    Rank(Rank),
    Size {
        columns: Bounds,
        rows: Bounds,
    },
    Handicap(Bounds),
    Date(Bounds),
    Rating(Bounds),
    Starred,
    Inside(Inside),
}

/// Something that only a record's moves can tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inside {
    Plies(Bounds),
    Variations,
    Comments,
    /// Folded.
    Comment(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Folded.
    pub text: String,
    /// Whether the field must equal the text, and not only contain it.
    pub is_whole: bool,
}

/// Where a text is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Player(Role),
    Event,
    Place,
    Title,
    Path,
    Opening,
    /// A rank that is no dan or kyu, such as 名人.
    Rank,
}

/// Which of a record's players is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Either,
    Colour(&'static str),
    Winner,
    Loser,
}

impl Condition {
    /// An empty word asks nothing.
    pub(super) fn parse(written: &Alternative) -> Result<Option<Self>, Cause> {
        let pattern = Pattern::new(&written.value, written.is_whole);
        let Some(field) = &written.field else {
            let (typed, dates) = (written.value.clone(), range::period(&pattern.text));
            return Ok((!pattern.text.is_empty()).then_some(Self::Word { pattern, typed, dates }));
        };
        let unknown = || Cause::UnknownField(nearest_field(field));
        Self::of_field(field, Kind::of(field).ok_or_else(unknown)?, pattern).map(Some)
    }

    fn of_field(field: &str, kind: Kind, pattern: Pattern) -> Result<Self, Cause> {
        let text = pattern.text.as_str();
        let choices = kind.choices();
        let unknown = || Cause::UnknownChoice {
            field: field.to_owned(),
            nearest: nearest(text, &choices).0,
            choices: choices.clone(),
        };
        let choice = || choices.iter().copied().find(|&choice| choice == text).ok_or_else(unknown);
        Ok(match kind {
            _ if text.is_empty() => return Err(Cause::NoValue),
            Kind::Text(subject) => Self::Text(subject, pattern),
            Kind::Game => Self::Game(
                GameKind::ALL.into_iter().find(|game| game.id() == text).ok_or_else(unknown)?,
            ),
            Kind::Format => Self::Format(choice()?),
            Kind::Winner if text == "draw" => Self::Draw,
            Kind::Winner => Self::Winner(choice()?),
            Kind::Opening => match range::codes(text) {
                Some(codes) => Self::OpeningCodes(codes?),
                None => Self::Text(Subject::Opening, pattern),
            },
            Kind::Rank if text.contains("..") => {
                return Err(Cause::Malformed("one rank or several, such as 9p or 1d|2d"));
            }
            Kind::Rank => Rank::find(text).map_or(Self::Text(Subject::Rank, pattern), Self::Rank),
            Kind::Size => {
                let (columns, rows) = text.split_once('x').unwrap_or((text, text));
                Self::Size { columns: range::numbers(columns)?, rows: range::numbers(rows)? }
            }
            Kind::Handicap => Self::Handicap(range::numbers(text)?),
            Kind::Date => Self::Date(range::dates(text)?),
            Kind::Rating => Self::Rating(range::numbers(text)?),
            Kind::Moves => Self::Inside(Inside::Plies(range::numbers(text)?)),
            Kind::Has if choice()? == "comments" => Self::Inside(Inside::Comments),
            Kind::Has => Self::Inside(Inside::Variations),
            Kind::Comment => Self::Inside(Inside::Comment(pattern.text)),
            Kind::Is => choice().map(|_| Self::Starred)?,
        })
    }
}

impl Pattern {
    pub fn new(text: &str, is_whole: bool) -> Self {
        Self { text: fold(text).trim().to_owned(), is_whole }
    }
}
