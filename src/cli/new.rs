//! `kifu new`

use super::engine_choice::EngineChoice;
use super::{Common, Config, Failure, Output, choice, tty};
use crate::game::GameKind;
use crate::library::Passes;
use crate::ui::FirstScreen;

#[derive(clap::Args)]
pub struct New {
    #[arg(ignore_case = true, value_parser = choice::<GameKind>())]
    game: GameKind,
    #[command(flatten)]
    engine: EngineChoice,
}

impl New {
    /// Names are completed from the collection that `kifu` alone would open.
    pub fn run(self, common: &Common, config: Config, output: &Output) -> Result<(), Failure> {
        output.require_terminal("new")?;
        let (collection, mut settings) =
            (common.collection(&config.folders, Passes::Many), config.settings);
        settings.engines.programs = self.engine.over(&settings.engines.programs);
        Ok(tty::browse(collection, String::new(), settings, FirstScreen::New(self.game))?)
    }
}
