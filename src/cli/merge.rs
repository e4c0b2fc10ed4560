//! `kifu merge`

use std::num::NonZeroUsize;
use std::ops::ControlFlow::Continue;
use std::path::PathBuf;

use super::select::Select;
use super::{Common, Failure, Output};
use crate::export::{Console, Selection, Target, save_as};
use crate::format::limits::MAX_RECORD_BYTES;
use crate::format::{Format, Writing};
use crate::library::{Passes, Request};
use crate::record::{FileError, MAX_NODES};
use crate::study::{Merge, MergeError};

#[derive(clap::Args)]
pub struct MergeGames {
    /// Folders, files, archives, URLs, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    select: Select,
    /// Take only the first N plies of each game [default: all]
    #[arg(long, value_name = "N")]
    plies: Option<NonZeroUsize>,
    /// Leave out the moves that fewer than N games played
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: usize,
    /// A new file, whose extension chooses the format [default: standard output]
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
}

impl MergeGames {
    pub fn run(self, common: &Common, output: &mut Output) -> Result<(), Failure> {
        let out = self.out.filter(|out| out.as_os_str() != "-");
        if let Some(out) = out.as_ref().filter(|out| out.is_file()) {
            return Err(FileError::saying(out, "the file exists. Choose another name.").into());
        }
        let named = out.as_deref().and_then(|out| Target::named_by(out).ok().flatten());
        let request = Request { is_exact: true, ..self.select.request()? };
        let search = self.select.search(request, common.scope(&self.paths, Passes::Many)?)?;
        let (listing, collection) = (search.listing(output)?, &search.scope.collection);
        let games = || listing.rows().map(|row| row.game());
        let served = games().filter(|&game| named.is_none_or(|target| target.serves(game)));
        let game = Merge::commonest(served).or(games().next()).ok_or(MergeError::Empty)?;
        let plies = self.plies.map_or(usize::MAX, usize::from);
        let merge = Merge { plies, min_games: self.min_games, limit: MAX_NODES };
        output.start_progress(collection, "Merging");
        let selection = Selection::new(&listing.index, listing.rows());
        let merged = merge.run((collection, &selection), game, &mut |read| {
            read.err().into_iter().for_each(|fault| output.message(&fault));
            Continue(())
        });
        output.end_progress();
        let merged = merged?;
        let mut writing = Writing::default();
        let bytes = Format::standard(game).write(&merged.record, &mut writing);
        let bytes = bytes.map_err(|fault| Failure::Failed(fault.message))?;
        if bytes.len() > MAX_RECORD_BYTES {
            return Err(MergeError::TooLarge("64 MiB for one record".to_owned()).into());
        }
        let losses = match out {
            Some(out) => {
                let saved = save_as(&merged.record, "", out, &*common.storage())?;
                saved.caution.iter().for_each(|caution| output.message(caution));
                saved.original.losses
            }
            None => {
                output.print(&bytes, false)?;
                writing.losses
            }
        };
        if !losses.is_empty() {
            output.message(&format!("kifu: the format cannot hold {}", losses.join(", ")));
        }
        output.message(&merged.summary);
        Ok(())
    }
}

impl From<MergeError> for Failure {
    fn from(error: MergeError) -> Self {
        Self::Failed(error.to_string())
    }
}
