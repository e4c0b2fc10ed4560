//! The settings that a session starts with, from the settings file and the command line.

use std::time::Duration;

use super::keymap::Keymap;
use crate::board::{Look, Themes};
use crate::engine::EnginePool;
use crate::game::Notation;

pub struct Settings {
    pub look: Look,
    /// The themes that a key goes through.
    pub themes: Themes,
    pub keymap: Keymap,
    /// The chosen notations, at most one for each game.
    pub notations: Vec<Notation>,
    pub mouse: bool,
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
            engines: EnginePool::default(),
            reply_delay: Duration::from_millis(450),
        }
    }
}
