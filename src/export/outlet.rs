//! An export that is handed its records one at a time, since each takes long to make.

use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::{Console, Conversion, ExportError, Plan, Report, explained};
use crate::game::GameKind;
use crate::library::{Collection, Entry};
use crate::record::{AnyRecord, FileError};
use crate::source::FileId;

/// It replaces no file.
pub struct Outlet<'a> {
    conversion: &'a Conversion,
    destination: Destination<'a>,
    report: Report,
}

impl<'a> Outlet<'a> {
    /// Fails now for what would else be found only after the work: a file in the way, or one that
    /// cannot hold records of these games.
    pub fn open(
        out: PathBuf,
        conversion: &'a mut Conversion,
        collection: &Collection,
        games: impl Iterator<Item = GameKind>,
    ) -> Result<Self, ExportError> {
        conversion.name_after(Some(&out))?;
        let is_out = |path: &Path| FileId::at(path).is_some_and(|id| Some(id) == FileId::at(&out));
        let holds = |path: &Path| {
            path.is_file() && path.canonicalize().is_ok_and(|it| it.parent().is_some_and(is_out))
        };
        if collection.roots.iter().any(|root| is_out(&root.path) || holds(&root.path)) {
            return Err(
                FileError::saying(&out, "it is the input, which is never written over").into()
            );
        }
        if out.is_file() {
            return Err(explained(
                &out,
                std::io::ErrorKind::AlreadyExists.into(),
                "Choose another name.",
            )
            .into());
        }
        let destination =
            Destination::new(Plan::creating(out.clone()), None, conversion, collection);
        let mut targets = games
            .map(|game| (conversion.target(game), game))
            .filter(|it| it.0.serves(it.1))
            .map(|it| it.0);
        let first = targets.next();
        let clash = first.and_then(|first| targets.find_map(|next| first.cannot_take(next)));
        match clash.filter(|_| !destination.is_folder()) {
            Some(reason) => {
                Err(FileError::saying(&out, format!("{reason}: name a folder, ending in /")).into())
            }
            None => Ok(Self { conversion, destination, report: Report::default() }),
        }
    }

    /// Fails if records of the game cannot be written here.
    pub fn check(&self, game: GameKind) -> Result<(), String> {
        let target = self.conversion.target(game);
        let refusal = || format!("a {} record cannot be written as {}", game.id(), target.name());
        target.serves(game).then_some(()).ok_or_else(refusal)
    }

    pub fn put(
        &mut self,
        entry: Entry,
        record: AnyRecord,
        console: &mut impl Console,
    ) -> Result<(), ExportError> {
        let attempt = self.conversion.attempt(entry, Ok(record));
        self.report.deliver(attempt, &mut self.destination, console)
    }

    pub fn finish(mut self, console: &mut impl Console) -> Result<Report, ExportError> {
        self.destination.finish(&mut self.report, console).map(|()| self.report)
    }
}
