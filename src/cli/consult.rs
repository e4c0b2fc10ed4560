//! The commands that a club's member has too, on the paths of their own tree.

use super::{Common, Failure, Output, convert, edit, events, explore, list, players, show};
use crate::ui::Settings;

#[derive(clap::Subcommand)]
pub enum Consult {
    /// Print one line for each record
    List(list::List),
    /// Print records in full: details, board and moves
    Show(show::Show),
    /// Write records in another format
    Convert(convert::Convert),
    /// Set tags, rename players, or delete records or their copies
    Edit(edit::EditRecords),
    /// Take back the last change to your files
    Undo(edit::Undo),
    /// Rank the players by their win rates
    Players(players::Players),
    /// Print each event's crosstable or standings
    Table(events::Events),
    /// Print the moves played from a position, and how they scored
    Explore(explore::Explore),
}

impl Consult {
    pub fn run(
        self,
        common: &Common,
        settings: &Settings,
        output: &mut Output,
    ) -> Result<(), Failure> {
        match self {
            Self::List(list) => list.run(common, output),
            Self::Show(show) => show.run(common, settings, output),
            Self::Convert(convert) => convert.run(common, output),
            Self::Edit(edit) => edit.run(common, output),
            Self::Undo(undo) => undo.run(common, output),
            Self::Players(players) => players.run(common, output),
            Self::Table(events) => events.run(common, settings.look.ascii, output),
            Self::Explore(explore) => explore.run(common, &settings.notations, output),
        }
    }
}
