//! An opening's code and name, whether a record's tags give them or its moves.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Field, Header};
use crate::game::{GameKind, Side};

/// In shogi each side has its own strategies and castles: `四間飛車・美濃囲い vs 居飛車・穴熊`.
const BETWEEN_SIDES: &str = " vs ";
const BETWEEN_PARTS: &str = "・";
const UNKNOWN_SIDE: &str = "?";

/// One of the two may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Opening<'a> {
    /// ECO or ECCO.
    pub code: Cow<'a, str>,
    pub name: Cow<'a, str>,
}

impl<'a> Opening<'a> {
    pub fn new(code: impl Into<Cow<'a, str>>, name: impl Into<Cow<'a, str>>) -> Option<Self> {
        Some(Self { code: code.into(), name: name.into() }).filter(|it| *it != Self::default())
    }

    /// From the strategies and castles of each side.
    pub fn of_sides(parts: [Vec<&str>; 2]) -> Option<Self> {
        let mut sides = parts.map(|parts| parts.join(BETWEEN_PARTS));
        if sides[0] == sides[1] {
            return Self::new("", std::mem::take(&mut sides[0]));
        }
        sides.iter_mut().filter(|side| side.is_empty()).for_each(|side| *side += UNKNOWN_SIDE);
        Self::new("", sides.join(BETWEEN_SIDES))
    }

    /// What the tags say, and where they are silent what the moves say.
    pub fn join(tagged: Option<Self>, played: Option<Self>) -> Option<Self> {
        let [tagged, played] = [tagged, played].map(Option::unwrap_or_default);
        // Under another volume's code, the moves' name would contradict the tag.
        let volumes = [&tagged, &played].map(|it| it.code.chars().next());
        if matches!(volumes, [Some(own), Some(other)] if !own.eq_ignore_ascii_case(&other)) {
            return Some(tagged);
        }
        let either = |own: Cow<'a, str>, other| if own.is_empty() { other } else { own };
        Self::new(either(tagged.code, played.code), either(tagged.name, played.name))
    }

    /// For a narrow column: `B90 Sicilian: Najdorf, English Attack`.
    pub fn short(&self) -> String {
        let shorter = |name: String, word| name.replace(word, "");
        [" Defense", " Variations", " Variation"].into_iter().fold(self.to_string(), shorter)
    }

    /// What a player of this side is counted under: the main line in chess, and in shogi each of
    /// their own strategies and castles.
    pub fn headings(&self, game: GameKind, side: Side) -> Vec<String> {
        if game != GameKind::Shogi {
            return Vec::from_iter(self.short().split(", ").next().map(str::to_owned));
        }
        let own = self.name.split_once(BETWEEN_SIDES).map_or(&*self.name, |it| [it.0, it.1][side]);
        let mut parts = Vec::from_iter(own.split(BETWEEN_PARTS).filter(|&it| it != UNKNOWN_SIDE));
        parts.sort_unstable();
        parts.dedup();
        parts.into_iter().map(str::to_owned).collect()
    }
}

impl fmt::Display for Opening<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(format!("{} {}", self.code, self.name).trim())
    }
}

impl Header<'_> {
    /// The opening's name with its variation, which PGN keeps in a tag of its own.
    #[inline]
    pub fn opening_name(&self) -> Cow<'_, str> {
        match (self.get(Field::Opening), self.variation.as_deref()) {
            (Some(name), Some(variation)) if !name.contains(variation) => {
                format!("{name}: {variation}").into()
            }
            (name, variation) => name.or(variation).unwrap_or_default().into(),
        }
    }

    pub fn opening(&self) -> Option<Opening<'_>> {
        Opening::new(self.get(Field::OpeningCode).unwrap_or_default(), self.opening_name())
    }
}
