//! The options of each command that may use an engine.

use crate::engine::{Program, Programs, Protocol};
use crate::game::GameKind;

#[derive(clap::Args)]
pub struct EngineChoice {
    /// Run this engine, or `builtin` for kifu's own [default: the one in the settings, or the
    /// strongest that is installed]
    #[arg(long, value_name = "COMMAND", value_parser = Program::parse)]
    engine: Option<Program>,
    /// The protocol that it speaks [default: the game's usual ones are tried]
    #[arg(long, ignore_case = true, requires = "engine", value_parser = super::choice::<Protocol>())]
    protocol: Option<Protocol>,
}

impl EngineChoice {
    pub fn is_given(&self) -> bool {
        self.engine.is_some()
    }

    pub fn over(&self, settings: &Programs) -> Programs {
        let mut programs = settings.clone();
        if let Some(mut program) = self.engine.clone() {
            program.protocol = self.protocol;
            GameKind::ALL.into_iter().for_each(|game| programs.set(game, program.clone()));
        }
        programs
    }
}
