//! The settings that a session starts with, from the settings file and the command line.

use std::time::Duration;

use strum::VariantArray;

use super::graphics::Pictures;
use super::keymap::Keymap;
use crate::board::{Depth, Look, Themes};
use crate::engine::EnginePool;
use crate::game::Notation;
use crate::home::{Mistakes, Preferred};

pub struct Settings {
    pub look: Look,
    /// The themes that a key goes through.
    pub themes: Themes,
    pub keymap: Keymap,
    /// The chosen notations, at most one for each game.
    pub notations: Vec<Notation>,
    pub mouse: bool,
    pub pictures: Pictures,
    pub engines: EnginePool,
    /// The least time before a reply, so that the move that it answers can be seen.
    pub reply_delay: Duration,
}

impl Settings {
    pub fn new(look: Look, themes: Themes) -> Self {
        Self {
            look,
            themes,
            keymap: Keymap::default(),
            notations: Vec::new(),
            mouse: false,
            pictures: Pictures::Auto,
            engines: EnginePool::default(),
            reply_delay: Duration::from_millis(450),
        }
    }

    /// Nothing of the host's settings reaches a club's member but the engines.
    pub fn of_member(
        depth: Depth,
        preferred: Preferred,
        engines: EnginePool,
    ) -> Result<Self, Mistakes> {
        let Preferred { theme, notations, ascii, letters, wide_ambiguous, mouse, pictures } =
            preferred;
        let (mut look, themes) = (
            Look { letters, wide_ambiguous, ..Look::new(depth, ascii)? },
            Themes::built_in(depth)?,
        );
        if let Some((_, chosen)) = themes.by_name().find(|known| known.0 == theme) {
            look.theme = chosen.clone();
        }
        let is_chosen = |&it: &Notation| notations.iter().any(|name| name == <&str>::from(it));
        let notations = Notation::VARIANTS.iter().copied().filter(is_chosen).collect();
        Ok(Self {
            keymap: Keymap::of_member(),
            notations,
            mouse,
            pictures: pictures.parse().unwrap_or_default(),
            engines,
            ..Self::new(look, themes)
        })
    }

    /// What a member's next session starts with.
    pub(super) fn preferred(&self, notations: &[Notation]) -> Preferred {
        let Look { ascii, letters, wide_ambiguous, .. } = self.look;
        let notations = notations.iter().map(|&it| <&str>::from(it).to_owned()).collect();
        let (theme, mouse) = (self.look.theme.name().to_owned(), self.mouse);
        let pictures = <&str>::from(self.pictures).to_owned();
        Preferred { theme, notations, ascii, letters, wide_ambiguous, mouse, pictures }
    }
}
