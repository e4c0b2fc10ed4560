//! What two members agree to play.

use std::fmt;

use super::TimeControl;
use crate::club::Result;
use crate::club::error::require;
use crate::game::GameKind;
use crate::game::go::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub game: GameKind,
    pub clock: TimeControl,
    pub is_endgame: bool,
    /// It counts in no ranking, and moves can be taken back.
    pub is_casual: bool,
    /// For Go. Without them, an endgame has those of its record.
    pub size: Option<u8>,
    pub rules: Option<Rules>,
}

impl Terms {
    pub fn new(game: GameKind) -> Self {
        let (clock, is_endgame, is_casual, size, rules) = Default::default();
        Self { game, clock, is_endgame, is_casual, size, rules }
    }

    /// With what goes without saying filled in, so that equal terms are equal.
    pub fn settled(self) -> Result<Self> {
        let Self { size, rules, .. } = self;
        require(self.game.places_stones() || size.is_none() && rules.is_none(), || {
            "a size and rules are for Go".to_owned()
        })?;
        require(size.is_none_or(|size| (2..=25).contains(&size)), || {
            "a board has 2 to 25 lines".to_owned()
        })?;
        Ok(match self.game.places_stones() && !self.is_endgame {
            true => {
                Self { size: size.or(Some(19)), rules: rules.or(Some(Rules::Japanese)), ..self }
            }
            false => self,
        })
    }
}

/// `go 9x9 10+5 casual`
impl fmt::Display for Terms {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let clock = match self.clock {
            TimeControl::None => "no clock".to_owned(),
            clock => clock.to_string(),
        };
        let words = [
            Some(self.game.id().to_owned()),
            self.size.map(|size| format!("{size}x{size}")),
            self.is_endgame.then(|| "endgame".to_owned()),
            Some(clock),
            self.rules.filter(|&it| it != Rules::Japanese).map(|it| it.id().to_owned()),
            self.is_casual.then(|| "casual".to_owned()),
        ];
        out.write_str(&Vec::from_iter(words.into_iter().flatten()).join(" "))
    }
}
