//! The dialog that edits a record's tags.

use super::App;
use super::questions::Answer;
use crate::format::Tagged;
use crate::game::Side;
use crate::record::{Field, Record, with_record};
use crate::ui::widgets::dialog::{Dialog, Row};

/// These say how the moves are read, so they follow from the record.
const FIXED: [&str; 14] = [
    "GM",
    "FF",
    "CA",
    "AP",
    "SZ",
    "HA",
    "ST",
    "FEN",
    "SetUp",
    "Variant",
    "Game",
    "Format",
    "PlyCount",
    "手合割",
];

fn is_fixed(name: &str) -> bool {
    FIXED.iter().any(|fixed| fixed.eq_ignore_ascii_case(name))
}

/// The fields that every game has, and then the record's other tags under their own names.
fn listed<G: Tagged>(record: &Record<G>) -> Vec<(String, String)> {
    let players = Side::BOTH.map(|side| (G::KIND.side_name(side), Field::Player(side)));
    let others = [
        Field::Title,
        Field::Event,
        Field::Round,
        Field::Place,
        Field::Date,
        Field::Result,
        Field::Opening,
    ];
    let fields = Vec::from_iter(
        players.into_iter().chain(others.map(|field| (format!("{field:?}"), field))),
    );
    let is_listed = |name| fields.iter().any(|&(_, field)| G::field_of(name) == Some(field));
    let tags = record.tags.iter().filter(|&(name, _)| !is_listed(name) && !is_fixed(name));
    (fields.iter().map(|(name, field)| {
        (name.clone(), record.header.get(*field).unwrap_or_default().to_owned())
    }))
    .chain(tags.map(|(name, values)| (name.to_owned(), values.join(", "))))
    .collect()
}

impl App {
    fn tags(&self) -> Vec<(String, String)> {
        let record = self.replay().map(|replay| replay.to_record());
        record.map(|record| with_record!(&record, record => listed(record))).unwrap_or_default()
    }

    /// Opens the dialog at the tag with this name.
    pub(super) fn edit_tags(&mut self, name: &str) {
        let tags = self.tags();
        let selected = tags.iter().position(|tag| tag.0 == name).unwrap_or(0);
        let rows = tags
            .into_iter()
            .map(|(name, value)| Row::new(Answer::Tag(name.clone()), name, &value).asking(value));
        let new = Row::new(Answer::NewTag, "New tag…", "NAME=VALUE").asking("");
        let dialog = self.dialog.insert(Dialog::new("Tags", rows.chain([new]).collect()));
        dialog.selected = selected;
    }

    pub(super) fn add_tag(&mut self, line: &str) -> Result<(), String> {
        let tag = line.split_once(['=', '＝']).filter(|(name, _)| !name.trim().is_empty());
        let (name, value) = tag.ok_or("Write the tag as NAME=VALUE.")?;
        self.set_tag(name.trim(), value.trim())
    }

    pub(super) fn set_tag(&mut self, name: &str, value: &str) -> Result<(), String> {
        if is_fixed(name) {
            return Err(format!("{name} follows from the record, and cannot be set."));
        }
        let is_same = self.tags().iter().any(|tag| tag.0 == name && tag.1.trim() == value);
        if !is_same && let Some(replay) = self.replay_mut() {
            replay.set_tag(name, value);
        }
        self.edit_tags(name);
        Ok(())
    }
}
