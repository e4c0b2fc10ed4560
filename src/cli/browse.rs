//! `kifu [PATH...]`

use std::path::{Path, PathBuf};

use clap::{Command, CommandFactory};

use super::engine_choice::EngineChoice;
use super::select::Select;
use super::tty;
use super::{Cli, Common, Config, Failure, Output, list};
use crate::home::Home;
use crate::library::{Collection, Passes};
use crate::ui::FirstScreen;

#[derive(clap::Args)]
pub struct Browse {
    /// Folders, files, archives, URLs, or - for standard input [default: the `folders` setting,
    /// or this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Start with this search
    #[arg(short, long, allow_hyphen_values = true)]
    query: Option<String>,
    /// Open your own shelf of saved records, along with any PATH
    #[arg(long)]
    shelf: bool,
    /// Browse the famous games that are built into kifu
    #[arg(long, conflicts_with_all = ["paths", "shelf"])]
    demo: bool,
    #[command(flatten)]
    engine: EngineChoice,
}

impl Browse {
    pub fn is_given(&self) -> bool {
        let Self { paths, query, shelf, demo, engine } = self;
        !paths.is_empty() || query.is_some() || *shelf || *demo || engine.is_given()
    }

    pub fn run(self, common: &Common, config: Config, output: &mut Output) -> Result<(), Failure> {
        let Self { mut paths, query, shelf, demo, engine } = self;
        if let Some(word) = paths.first()
            && let Some(command) = meant_command(word)
        {
            let missing = format!("{}: no such file, folder or command", word.display());
            output.fail(&format!("{missing}; did you mean `kifu {command}`?"));
            return Ok(());
        }
        if shelf {
            paths.insert(0, Home::of_user().shelf()?.make()?);
        }
        let paths = if paths.is_empty() { config.folders } else { paths };
        let collect = |passes| match demo {
            true => Collection::of_samples(common.overrides(), passes),
            false => common.collection(&paths, passes),
        };
        if !output.is_terminal() {
            let search = Select { query, ..Select::default() }
                .search_of(|passes| Ok(collect(passes).into()))?;
            return list::print_table(&search.listing(output)?, output);
        }
        let collection = collect(Passes::Many);
        if reports_fault(&collection, output) {
            return Ok(());
        }
        let mut settings = config.settings;
        settings.engines.programs = engine.over(&settings.engines.programs);
        Ok(tty::browse(collection, query.unwrap_or_default(), settings, FirstScreen::Library)?)
    }
}

/// A mistyped path is better said here than as an empty screen. Says whether there was one.
pub fn reports_fault(collection: &Collection, output: &mut Output) -> bool {
    let mut roots = collection.roots.iter();
    let fault = roots.find_map(|root| Some(root.fault()?.report(root.path.display())));
    fault.inspect(|message| output.fail(message)).is_some()
}

/// The command that a word which names nothing is one slip of the fingers away from.
fn meant_command(word: &Path) -> Option<String> {
    let typed = word.to_str().filter(|_| !word.exists())?;
    let is_near = |name: &&str| strsim::osa_distance(typed, name) == 1;
    Cli::command().get_subcommands().map(Command::get_name).find(is_near).map(str::to_owned)
}
