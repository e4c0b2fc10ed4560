//! Turns one record into the bytes of another format.

use std::path::Path;
use std::sync::Arc;

use super::handout::{Layout, Part};
use super::json::{self, Summary, Whole};
use super::{ExportError, Target, target};
use crate::format::{Location, Writing};
use crate::game::{GameKind, Notation};
use crate::home::Shelf;
use crate::library::Entry;
use crate::record::{AnyRecord, Fault, Field, Header, with_record};
use crate::source::Source;
use crate::text::encoding::Encoding;

#[derive(Default)]
pub struct Conversion {
    /// `None` is the format that the output's name gives, or else the game's standard one.
    pub to: Option<Target>,
    pub named: Option<Target>,
    pub notation: Option<Notation>,
    pub encoding: Option<&'static Encoding>,
    pub mirror: bool,
    /// Tags to set, with their values.
    pub tags: Vec<(String, String)>,
    pub layout: Layout,
}

pub struct Converted {
    pub source: Arc<Source>,
    pub ordinal: usize,
    pub target: Target,
    pub bytes: Vec<u8>,
    /// In place of the bytes, for a handout.
    pub part: Option<Box<Part>>,
    /// The record itself, where its encoding depends on the name of its file.
    pub record: Option<AnyRecord>,
    pub messages: Vec<String>,
    /// What the target cannot hold of it.
    pub loss: Option<String>,
    pub is_cut_short: bool,
    /// The name for a file of its own, if it comes out of a library.
    pub title: Option<String>,
}

pub enum Attempt {
    Converted(Converted),
    /// The target does not serve the record's game.
    OtherGame(String),
    Failed(Arc<Source>, String),
}

fn title_of(header: &Header, ordinal: usize) -> String {
    match header.get(Field::Title) {
        Some(title) => Shelf::file_name(title),
        None => Shelf::name_for(header, &format!("record {ordinal}")),
    }
}

impl Conversion {
    /// Lets a file's name choose the format, unless one is chosen.
    pub fn name_after(&mut self, out: Option<&Path>) -> Result<(), ExportError> {
        if let (None, Some(file)) = (self.to, out.filter(|out| !target::names_folder(out))) {
            let advice = "choose another extension, or end a folder's name in /";
            let refusal = |fault: Fault| {
                ExportError::Usage(format!("{}: {advice}", fault.report(file.display())))
            };
            self.named = Target::named_by(file).map_err(refusal)?;
        }
        Ok(())
    }

    /// It may not serve the game.
    pub fn target(&self, game: GameKind) -> Target {
        // Only xiangqi has a format called .txt, but any record may be saved under that name.
        let named = self.named.filter(|target| target.extension() != "txt" || target.serves(game));
        self.to.or(named).unwrap_or(Target::standard(game))
    }

    pub(super) fn attempt(&self, entry: Entry, read: Result<AnyRecord, Fault>) -> Attempt {
        let failed =
            |fault: Fault| Attempt::Failed(entry.source.clone(), fault.report(entry.source.name()));
        read.and_then(|record| self.convert(&entry, record)).unwrap_or_else(failed)
    }

    fn convert(&self, entry: &Entry, mut record: AnyRecord) -> Result<Attempt, Fault> {
        let Entry { ref source, ordinal, location } = *entry;
        let (path, game) = (source.name(), record.header().game);
        let target = self.target(game);
        if !target.serves(game) {
            return Ok(Attempt::OtherGame(format!(
                "{path}: a {} record cannot be written as {}",
                game.id(),
                target.name()
            )));
        }
        let mut messages: Vec<_> =
            record.warnings().iter().map(|fault| fault.report(&path)).collect();
        if self.mirror && !with_record!(&mut record, record => record.mirror()) {
            messages.push(format!("{path}: record {ordinal} is not xiangqi, and was not mirrored"));
        }
        for (tag, value) in &self.tags {
            record.check_tag(tag, value)?;
        }
        self.set_tags(&mut record);
        let mut writing =
            Writing { notation: self.notation, encoding: self.encoding, ..Writing::default() };
        let bytes = match target {
            Target::Format(format, _) => format.write(&record, &mut writing)?,
            Target::Json => self.json(&record, &path, ordinal, location)?,
            Target::Html => Vec::new(),
        };
        let loss = (!writing.losses.is_empty()).then(|| {
            format!("record {ordinal}: {} cannot hold {}", target.name(), writing.losses.join(", "))
        });
        messages.extend(loss.iter().map(|loss| format!("{path}: {loss}")));
        let title = location.format.is_library().then(|| title_of(record.header(), ordinal));
        let is_cut_short = record.warnings().iter().any(Fault::is_cut_short);
        let (part, record) = match target {
            Target::Html => (Some(Part::of(record, self.notation, self.layout)?.into()), None),
            _ => (None, (target.prefers_shift_jis() && self.encoding.is_none()).then_some(record)),
        };
        Ok(Attempt::Converted(Converted {
            source: source.clone(),
            ordinal,
            target,
            bytes,
            part,
            messages,
            loss: loss.or_else(|| {
                target.format().is_none().then(|| format!("kifu does not read {}", target.name()))
            }),
            title,
            is_cut_short,
            record,
        }))
    }

    pub(super) fn set_tags(&self, record: &mut AnyRecord) {
        for (tag, value) in &self.tags {
            with_record!(&mut *record, record => record.set_tag(tag, value));
        }
    }

    fn json(
        &self,
        record: &AnyRecord,
        path: &str,
        ordinal: usize,
        location: Location,
    ) -> Result<Vec<u8>, Fault> {
        let summary =
            Summary::new(path, ordinal, location.as_found_in(record.header()), record.header());
        Ok(
            with_record!(record, record => json::line(&Whole::new(summary, record, record.node_after(usize::MAX), self.notation)))?,
        )
    }
}
