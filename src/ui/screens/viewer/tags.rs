//! The dialog that edits a record's tags, which for a new record is a form of the usual ones.

use super::setting_up::board_lines;
use super::{Browsable, Viewer};
use crate::edit::assignment;
use crate::format::{field_named, require_free_tag};
use crate::game::{GameKind, Side};
use crate::record::{Fault, Field};
use crate::text::sentence;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};

/// The rows of the form that change the start.
const BOARD: &str = "Board";
const HANDICAP: &str = "Handicap";

impl<G: Browsable> Viewer<G> {
    /// It opens at the tag with this name.
    pub(super) fn tags_dialog(&self, name: &str, is_form: bool) -> Dialog {
        let tags = self.listed_tags(is_form);
        let selected = tags.iter().position(|tag| tag.0 == name).unwrap_or(0);
        let row = |(name, value): (String, String)| {
            let is_name = matches!(field_named::<G>(&name), Some(Field::Player(_)));
            let row =
                Row::new(name.clone(), &value, move |line, _| Self::set_tag(&name, line, is_form))
                    .asking(value);
            if is_name { row.of_names() } else { row }
        };
        let new = Row::new("New tag…", "NAME=VALUE", |line, _| match assignment(line) {
            Some((name, value)) => Self::set_tag(&name, &value, false),
            None => Transition::Warn("Write the tag as NAME=VALUE.".to_owned()),
        });
        let set_up = |_: &str, _: &mut Context| {
            Transition::Close.then(Transition::on(|it: &mut Self, cx| it.start_setting_up(cx)))
        };
        let last = match is_form {
            true => vec![
                Row::new("Enter the moves", "", |_, _| Transition::Close).key('m'),
                Row::new("Set up a position", "", set_up).key('p'),
            ],
            false => vec![new.asking("")],
        };
        let title =
            if is_form { format!("A new record of {}", G::KIND.name()) } else { "Tags".to_owned() };
        let mut dialog = Dialog::new(&title, tags.into_iter().map(row).chain(last).collect());
        (dialog.selected, dialog.is_form) = (selected, is_form);
        dialog
    }

    /// The fields that every game has, and then the record's other tags under their own names.
    fn listed_tags(&self, is_form: bool) -> Vec<(String, String)> {
        let (record, header) = (&self.record, &self.record.header);
        let of_sides =
            |suffix: &str| Side::BOTH.map(|side| format!("{}{suffix}", G::KIND.side_name(side)));
        let usual = if G::KIND.numbers_pairs() { " rating" } else { " rank" };
        let value = |name: &str| field_named::<G>(name).and_then(|field| header.get(field));
        let standings = [" rank", " rating"].into_iter().flat_map(|suffix| {
            of_sides(suffix)
                .into_iter()
                .filter(move |name| is_form && suffix == usual || value(name).is_some())
        });
        let others = ["Event", "Round", "Place", "Date", "Result", "Title", "Opening"];
        let others =
            others.into_iter().filter(|&name| !is_form || name != "Opening").map(str::to_owned);
        let names = of_sides("").into_iter().chain(standings).chain(others);
        let mut listed = Vec::from_iter(
            names.map(|name| (name.clone(), value(&name).unwrap_or_default().to_owned())),
        );
        let terms = match (G::KIND, header.size) {
            _ if !is_form => {
                let is_listed = |name| {
                    listed.iter().any(|it| {
                        G::field_of(name).is_some_and(|own| field_named::<G>(&it.0) == Some(own))
                    })
                };
                let tags = record
                    .tags
                    .iter()
                    .filter(|&(name, _)| !is_listed(name) && require_free_tag(name).is_ok());
                tags.map(|(name, values)| (name, Some(values.join(", ")))).collect()
            }
            (_, Some((columns, rows))) => vec![
                (
                    BOARD,
                    Some(if columns == rows {
                        columns.to_string()
                    } else {
                        format!("{columns}x{rows}")
                    }),
                ),
                (HANDICAP, record.start.handicap_name()),
                ("Komi", header.komi.map(|komi| komi.to_string())),
            ],
            (GameKind::Shogi, _) => vec![(HANDICAP, record.start.handicap_name())],
            _ => Vec::new(),
        };
        listed.extend(
            terms.into_iter().map(|(name, value)| (name.to_owned(), value.unwrap_or_default())),
        );
        listed
    }

    /// An empty value removes the tag.
    fn set_tag(name: &str, value: &str, is_form: bool) -> Transition {
        let (name, value) = (name.to_owned(), value.to_owned());
        Transition::on(move |viewer: &mut Self, cx| {
            let is_same = viewer
                .listed_tags(is_form)
                .iter()
                .any(|tag| tag.0 == name && tag.1.trim() == value);
            let changed = match &*name {
                _ if is_same => Ok(()),
                BOARD | HANDICAP if is_form => viewer.set_term(&name, &value),
                _ => viewer.retag(&name, &value),
            };
            if viewer.entry.is_some() {
                viewer.start_moving(cx.viewport());
            }
            match changed {
                Ok(()) => Transition::Replace(Box::new(viewer.tags_dialog(&name, is_form))),
                Err(why) => Transition::Warn(match why.message.starts_with(&name) {
                    true => format!("{}.", why.message),
                    false => sentence(why.message),
                }),
            }
        })
    }

    fn retag(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        require_free_tag(name)?;
        G::to_any(self.record.clone()).check_tag(name, value)?;
        let node = self.cursor.node();
        self.edit(|record| {
            record.set_tag(name, value);
            node
        });
        Ok(())
    }

    fn set_term(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        let (start, refusal) = match name {
            BOARD => (
                board_lines(value).and_then(|lines| self.start().resized(lines)),
                "write the lines as 13 or 9x13",
            ),
            _ if G::PLACES_STONES => {
                (self.start().with_handicap(value), "this board has no such handicap")
            }
            _ => (self.start().with_handicap(value), "name a handicap, such as 角落ち or 二枚落ち"),
        };
        let start = start.ok_or(Fault::unreadable(refusal))?;
        self.change_start(|it| *it = start);
        Ok(())
    }
}
