//! The variants, their names and their starting positions.

use shakmaty::variant::{self, VariantPosition};
use shakmaty::{EnPassantMode, Position, Setup};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    #[default]
    Standard,
    Chess960,
    Crazyhouse,
    Atomic,
    Antichess,
    Horde,
    ThreeCheck,
    KingOfTheHill,
    RacingKings,
}

impl Variant {
    /// Reads the value of a Variant tag, ignoring case, spaces and punctuation.
    pub fn from_tag(value: &str) -> Option<Self> {
        let name = value.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        // A shuffled start shows in the FEN, so `atomic960` is `atomic`.
        let (name, unnamed) = match name.strip_suffix("960") {
            Some(name) => (name, Self::Chess960),
            None => (name.as_str(), Self::Standard),
        };
        Some(match name {
            "" | "chess" | "standard" | "normal" | "classical" | "fromposition" => unnamed,
            "blindfold" | "blitz" | "lightning" | "rapid" | "untimed" => unnamed,
            _ if Self::names_start(value) => unnamed,
            "fischerandom" | "fischerrandom" | "frc" | "wildfr" | "freestyle" => Self::Chess960,
            "crazyhouse" | "zh" => Self::Crazyhouse,
            "atomic" => Self::Atomic,
            "antichess" | "giveaway" | "suicide" => Self::Antichess,
            "horde" => Self::Horde,
            "threecheck" | "3check" => Self::ThreeCheck,
            "kingofthehill" | "koth" => Self::KingOfTheHill,
            "racingkings" => Self::RacingKings,
            _ => return None,
        })
    }

    /// Whether a Variant tag only names a start, from which the usual rules apply: the wild games
    /// and the boards of FICS and ICC, odds and the like.
    pub fn names_start(value: &str) -> bool {
        const STARTS: [&str; 9] = [
            "wildcastle",
            "nocastle",
            "shuffle",
            "setup",
            "custom",
            "customposition",
            "thematic",
            "transcendental",
            "chess324",
        ];
        let value = value.to_lowercase();
        let name = value.replace(|c: char| !c.is_alphanumeric(), "");
        let number = name.strip_prefix("wild").or_else(|| name.strip_prefix('w'));
        let board = value.split_once('/').map(|(category, _)| category);
        matches!(number, Some("0" | "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "8a"))
            || matches!(board, Some("eco" | "openings" | "pawns" | "misc"))
            || STARTS.contains(&&*name)
            || name.contains("odds")
    }

    /// The name that Lichess writes in the Variant tag.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "Standard",
            Self::Chess960 => "Chess960",
            Self::Crazyhouse => "Crazyhouse",
            Self::Atomic => "Atomic",
            Self::Antichess => "Antichess",
            Self::Horde => "Horde",
            Self::ThreeCheck => "Three-check",
            Self::KingOfTheHill => "King of the Hill",
            Self::RacingKings => "Racing Kings",
        }
    }

    /// Whether check, mate and the choice of moves are as in chess, drops apart.
    pub(super) fn has_ordinary_rules(self) -> bool {
        matches!(self, Self::Standard | Self::Chess960 | Self::Crazyhouse)
    }

    pub(super) fn start(self) -> Setup {
        match self.rules() {
            variant::Variant::Chess => Setup::initial(),
            rules => VariantPosition::new(rules).to_setup(EnPassantMode::Always),
        }
    }

    pub(super) fn rules(self) -> variant::Variant {
        match self {
            Self::Standard | Self::Chess960 => variant::Variant::Chess,
            Self::Crazyhouse => variant::Variant::Crazyhouse,
            Self::Atomic => variant::Variant::Atomic,
            Self::Antichess => variant::Variant::Antichess,
            Self::Horde => variant::Variant::Horde,
            Self::ThreeCheck => variant::Variant::ThreeCheck,
            Self::KingOfTheHill => variant::Variant::KingOfTheHill,
            Self::RacingKings => variant::Variant::RacingKings,
        }
    }
}
