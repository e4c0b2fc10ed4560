//! `kifu train`

use std::path::PathBuf;

use super::engine_choice::EngineChoice;
use super::select::Select;
use super::tty;
use super::{Common, Failure, Output, browse, choice};
use crate::game::GameKind;
use crate::library::{Collection, Passes};
use crate::ui::{FirstScreen, Settings};

#[derive(clap::Args)]
pub struct Train {
    /// Problems, repertoires or reviewed games: folders, files, archives or URLs [default: the built-in ladder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only the records that match
    #[arg(short, long, allow_hyphen_values = true, requires = "paths")]
    query: Option<String>,
    /// Only the mistakes of this player, or of this colour, in games that have been reviewed
    #[arg(long, value_name = "NAME", requires = "paths")]
    player: Option<String>,
    /// Start on this game's built-in ladder [default: go]
    #[arg(long, ignore_case = true, conflicts_with = "paths")]
    #[arg(value_parser = choice::<GameKind>())]
    game: Option<GameKind>,
    #[command(flatten)]
    engine: EngineChoice,
}

impl Train {
    pub fn run(
        self,
        common: &Common,
        mut settings: Settings,
        output: &mut Output,
    ) -> Result<(), Failure> {
        Select { query: self.query.clone(), ..Select::default() }.request()?;
        let collection = Collection::new(&self.paths, common.overrides(), Passes::Many);
        if browse::reports_fault(&collection, output) {
            let mut games = GameKind::ALL.into_iter().map(GameKind::id);
            if let Some(game) = games.find(|game| self.paths == [PathBuf::from(game)]) {
                output.message(&format!("For the built-in problems: kifu train --game {game}"));
            }
            return Ok(());
        }
        output.require_terminal("train")?;
        settings.engines.programs = self.engine.over(&settings.engines.programs);
        let opening = match self.paths.is_empty() {
            true => FirstScreen::Ladder(self.game.unwrap_or(GameKind::Go)),
            false => FirstScreen::Problems(self.player),
        };
        Ok(tty::browse(collection, self.query.unwrap_or_default(), settings, opening)?)
    }
}
