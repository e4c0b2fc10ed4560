//! The dialog that edits a record's tags.

use super::{Browsable, Viewer};
use crate::format::Tagged;
use crate::game::Side;
use crate::record::{Field, Record};
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};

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

impl<G: Browsable> Viewer<G> {
    /// It opens at the tag with this name.
    pub(super) fn tags_dialog(&self, name: &str) -> Dialog {
        let tags = listed(&self.record);
        let selected = tags.iter().position(|tag| tag.0 == name).unwrap_or(0);
        let row = |(name, value): (String, String)| {
            Row::new(name.clone(), &value, move |line, _| Self::set_tag(&name, line)).asking(value)
        };
        let new = Row::new("New tag…", "NAME=VALUE", |line, _| {
            match line.split_once(['=', '＝']).filter(|(name, _)| !name.trim().is_empty()) {
                Some((name, value)) => Self::set_tag(name.trim(), value.trim()),
                None => Transition::Warn("Write the tag as NAME=VALUE.".to_owned()),
            }
        });
        let mut dialog =
            Dialog::new("Tags", tags.into_iter().map(row).chain([new.asking("")]).collect());
        dialog.selected = selected;
        dialog
    }

    /// An empty value removes the tag.
    fn set_tag(name: &str, value: &str) -> Transition {
        if is_fixed(name) {
            return Transition::Warn(format!("{name} follows from the record, and cannot be set."));
        }
        let (name, value) = (name.to_owned(), value.to_owned());
        Transition::on(move |viewer: &mut Self, _| {
            let node = viewer.cursor.node();
            if !listed(&viewer.record).iter().any(|tag| tag.0 == name && tag.1.trim() == value) {
                viewer.edit(|record| {
                    retag(record, &name, &value);
                    node
                });
            }
            Transition::Replace(Box::new(viewer.tags_dialog(&name)))
        })
    }
}

/// A rank or the like stays among the tags, where it can be found and changed again.
fn retag<G: Tagged>(record: &mut Record<G>, name: &str, value: &str) {
    let is_own_name = record.tags.first(name).is_some();
    record.set_tag(name, value);
    if value.is_empty() {
        record.tags.retain(|other| other != name);
    } else if is_own_name && record.tags.first(name).is_none() {
        record.tags.push(name, value);
    }
}
