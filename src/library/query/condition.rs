//! What one alternative of a term asks of a record.

use std::ops::RangeInclusive;

use super::Kind;
use super::error::Cause;
use super::field::nearest_field;
use super::range::{self, Bounds};
use super::split::Alternative;
use crate::game::GameKind;
use crate::library::Material;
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
    Opening(Pattern),
    OpeningCodes(RangeInclusive<String>),
    Rounds(Bounds),
    Rank(Rank),
    Size {
        columns: Bounds,
        rows: Bounds,
    },
    Handicap(Bounds),
    Date(Bounds),
    Rating(Bounds),
    Starred,
    Deleted,
    Inside(Inside),
}

/// Something that only the move cache can tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inside {
    Plies(Bounds),
    Variations,
    Comments,
    /// Folded.
    Comment(String),
    /// A folded name. An empty pattern asks for any value.
    Tag(String, Pattern),
    Material(Material),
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
    /// A round that is no plain number, such as 3.1 or "final".
    Round,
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
    pub fn needs_moves(&self) -> bool {
        matches!(self, Self::Inside(_) | Self::Opening(_) | Self::OpeningCodes(_))
    }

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
                None => Self::Opening(pattern),
            },
            Kind::Round if text.contains("..") => Self::Rounds(range::numbers(text)?),
            Kind::Round => match range::numbers(text) {
                Ok(bounds) if !pattern.is_whole => Self::Rounds(bounds),
                // Board 1 of round 3 is not board 10.
                _ if text.starts_with(|c: char| c.is_ascii_digit()) && text.contains('.') => {
                    Self::Text(Subject::Round, Pattern { is_whole: true, ..pattern })
                }
                _ => Self::Text(Subject::Round, pattern),
            },
            Kind::Tag => {
                let (name, value) = text.split_once('=').unwrap_or((text, ""));
                let name = Some(name.trim()).filter(|name| !name.is_empty());
                let name = name.ok_or(Cause::Malformed("a tag's name, as in Annotator=smith"))?;
                let is_whole = pattern.is_whole || value.starts_with('=');
                let value = value.strip_prefix('=').unwrap_or(value);
                Self::Inside(Inside::Tag(name.to_owned(), Pattern::new(value, is_whole)))
            }
            Kind::Material => {
                Self::Inside(Inside::Material(Material::read(text).ok_or(Cause::Malformed(
                    "each side's pieces in the letters of FEN, such as KRP/KR or KRP*/KRP*",
                ))?))
            }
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
            Kind::Is if choice()? == "starred" => Self::Starred,
            Kind::Is => Self::Deleted,
        })
    }
}

impl Pattern {
    pub fn new(text: &str, is_whole: bool) -> Self {
        Self { text: fold(text).trim().to_owned(), is_whole }
    }
}
