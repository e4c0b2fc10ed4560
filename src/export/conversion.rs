//! Turns one record into the bytes of another format.

use std::sync::Arc;

use super::Target;
use super::json::{self, Summary, Whole};
use crate::format::{Location, Raw, Writing};
use crate::game::Notation;
use crate::home::Shelf;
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
}

pub struct Converted {
    pub source: Arc<Source>,
    pub ordinal: usize,
    pub target: Target,
    pub bytes: Vec<u8>,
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
    pub(super) fn attempt(&self, source: &Arc<Source>, ordinal: usize, raw: Raw) -> Attempt {
        self.convert(source, ordinal, raw)
            .unwrap_or_else(|fault| Attempt::Failed(source.clone(), fault.report(source.name())))
    }

    fn convert(&self, source: &Arc<Source>, ordinal: usize, raw: Raw) -> Result<Attempt, Fault> {
        let (path, mut record) = (source.name(), raw.read()?);
        let game = record.header().game;
        // Only xiangqi has a format called .txt, but any record may be saved under that name.
        let named = self.named.filter(|target| target.extension() != "txt" || target.serves(game));
        let target = self.to.or(named).unwrap_or(Target::standard(game));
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
            Target::Json => self.json(&record, &path, ordinal, raw.location)?,
        };
        let loss = (!writing.losses.is_empty()).then(|| {
            format!("record {ordinal}: {} cannot hold {}", target.name(), writing.losses.join(", "))
        });
        messages.extend(loss.iter().map(|loss| format!("{path}: {loss}")));
        Ok(Attempt::Converted(Converted {
            source: source.clone(),
            ordinal,
            target,
            bytes,
            messages,
            loss: loss.or_else(|| {
                target.format().is_none().then(|| "kifu does not read JSON".to_owned())
            }),
            title: raw.location.format.is_library().then(|| title_of(record.header(), ordinal)),
            is_cut_short: record.warnings().iter().any(Fault::is_cut_short),
            record: (target.prefers_shift_jis() && self.encoding.is_none()).then_some(record),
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
