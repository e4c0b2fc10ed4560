//! `kifu edit` and `kifu undo`

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{self, Continue};
use std::path::PathBuf;

use super::select::Select;
use super::{Common, Failure, Output};
use crate::club::Place;
use crate::edit::{Chosen, Edit, assignment, delete_copies, edit_records};
use crate::export::{Changes, Journal, Selection, Storage};
use crate::library::{Passes, Query, Request};
use crate::text::{count, sentence};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("change").required(true))]
pub struct EditRecords {
    /// Folders or files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    select: Select,
    /// Only each file's Nth record, counting from 1
    #[arg(long, value_name = "N")]
    index: Option<NonZeroUsize>,
    /// Set a tag: black, white, red, event, date, place, title, result, or any of the format's own.
    /// With no value, remove it
    #[arg(long, group = "change", value_name = "TAG=VALUE", value_parser = parse_pair)]
    set: Vec<(String, String)>,
    /// Rename the player whose whole name is OLD
    #[arg(long, group = "change", value_name = "OLD=NEW", value_parser = parse_pair)]
    rename: Vec<(String, String)>,
    /// Delete the records that are selected
    #[arg(long, group = "change")]
    delete: bool,
    /// Delete the copies of a game that add no comment or variation to the one that stays
    #[arg(long, group = "change", conflicts_with = "unique")]
    delete_copies: bool,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Make a change that is too large to be undone, without asking
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct Undo {
    /// List the changes that are kept, the newest first, and undo nothing
    #[arg(long)]
    list: bool,
}

impl EditRecords {
    pub fn run(self, common: &Common, output: &mut Output) -> Result<(), Failure> {
        let request = Request { is_exact: true, ..self.select.request()? };
        let edit = self.edit(&request)?;
        if common.tree.is_some() {
            self.paths
                .iter()
                .try_for_each(|path| require_own(&path.to_string_lossy()).map(drop))?;
        }
        let mut search = self.select.search(request, common.scope(&self.paths, Passes::Many)?)?;
        search.wants_moves = self.delete_copies;
        let (collection, storage) = (&search.scope.collection, common.storage());
        let _turn = search.scope.member.as_ref().map(|it| it.begin_large_job()).transpose()?;
        let is_listed = self.select.is_given() || self.delete_copies;
        let listing = is_listed.then(|| search.listing(output)).transpose()?;
        let ordinal = self.index.map(usize::from);
        output.start_progress(collection, "Reading");
        let changes = match &listing {
            Some(listing) if self.delete_copies => {
                let rows =
                    listing.rows().filter(|row| ordinal.is_none_or(|it| it == row.ordinal()));
                delete_copies(&listing.index, rows, collection, &*storage, &go_on)
            }
            _ => {
                let selection = listing.as_ref().map(|it| Selection::new(&it.index, it.rows()));
                edit_records(&edit, collection, &Chosen { selection, ordinal }, &*storage, &go_on)
            }
        };
        output.end_progress();
        let Continue(changes) = changes else { return Ok(()) };
        if self.delete && changes.files.is_empty() && changes.left_alone.is_empty() {
            return Err(Failure::Failed(
                "no record is selected, so nothing was deleted".to_owned(),
            ));
        }
        self.carry_out(changes, &*storage, output)
    }

    fn edit(&self, request: &Request) -> Result<Edit, Failure> {
        let is_narrowed = request.query != Query::default() || !request.narrowings.is_empty();
        let edit = match (&self.set[..], &self.rename[..]) {
            ([_, ..], _) => Edit::Set(self.set.clone()),
            (_, [_, ..]) => Edit::Rename(self.rename.clone()),
            _ if self.delete_copies || is_narrowed || self.index.is_some() => Edit::Delete,
            _ => {
                let advice = "choose records with -q, --position, --pattern or --index";
                return Err(Failure::Usage(format!("--delete with nothing selected: {advice}")));
            }
        };
        edit.check().map(|()| edit).map_err(|fault| Failure::Usage(fault.message))
    }

    fn carry_out(
        &self,
        changes: Changes,
        storage: &dyn Storage,
        output: &mut Output,
    ) -> Result<(), Failure> {
        changes.left_alone.iter().for_each(|why| output.message(&why.to_string()));
        // A copy that stays for its comments is no failure.
        if !changes.left_alone.is_empty() && !self.delete_copies {
            output.mark_failed();
        }
        if changes.files.is_empty() {
            return Ok(output.line("There is nothing to change.")?);
        }
        for file in &changes.files {
            output.line(&format!("{}: {}", file.name, file.describe()))?;
        }
        output.line(&format!(
            "This {} {}.",
            if self.dry_run { "would" } else { "will" },
            changes.summary()
        ))?;
        output.flush()?;
        match changes.why_final(storage).filter(|_| !self.force) {
            Some(why) if self.dry_run => output.message(&format!("It could not be undone: {why}.")),
            Some(why) if !is_agreed(&why, output) => {
                let advice = "--force makes it all the same";
                return Err(Failure::Failed(format!(
                    "the change could not be undone: {why}. {advice}"
                )));
            }
            _ => {}
        }
        if !self.dry_run {
            let made = changes.make(storage, &go_on)?;
            made.failures.iter().for_each(|why| output.fail(&why.to_string()));
            output.line(&made.summary())?;
        }
        Ok(())
    }
}

impl Undo {
    pub fn run(self, common: &Common, output: &mut Output) -> Result<(), Failure> {
        let storage = common.storage();
        let (journal, explain) =
            (Journal::of(&storage.home()), |why| Failure::Failed(storage.access().explain(why)));
        if self.list {
            for change in journal.list().map_err(explain)? {
                output.line(&format!("{}  {}", change.when(), change.summary))?;
            }
            return Ok(());
        }
        let last = journal.last().map_err(explain)?;
        let (files, change) =
            (count(last.file_count(), "file"), last.run(&*storage).map_err(explain)?);
        Ok(output.line(&sentence(format!("undone in {files}: {}", change.summary)))?)
    }
}

pub fn go_on(_: usize) -> ControlFlow<()> {
    Continue(())
}

/// The rest of a member's path, if it is on their shelf.
pub fn require_own(typed: &str) -> Result<String, Failure> {
    match Place::parse(typed) {
        Ok(Place::Mine(rest)) => Ok(rest),
        _ => Err(Failure::Failed(format!("{typed}: only what is in mine/ can be changed"))),
    }
}

/// Only someone at this machine's terminal can be asked.
fn is_agreed(why: &str, output: &mut Output) -> bool {
    let mut answer = String::new();
    if output.is_own_terminal() && io::stdin().is_terminal() {
        output.message(&format!("It cannot be undone: {why}. Go on? [y/N]"));
        _ = io::stdin().read_line(&mut answer);
    }
    ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
}

fn parse_pair(text: &str) -> Result<(String, String), &'static str> {
    assignment(text).ok_or("it needs a name, then =")
}
