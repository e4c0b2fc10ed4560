//! What the pages say: the help, a record's details, and the files that could not be read.

use strum::{EnumMessage, IntoEnumIterator};

use super::page::{Page, Section};
use crate::game::{Cells, Side};
use crate::library::{Entry, Problem, Query};
use crate::record::{Fault, Field, NodeId, Record, Tags};
use crate::text::count;
use crate::ui::keymap::{self, Keymap};
use crate::ui::prelude::*;

/// The keys of the screen that asked come first.
pub fn help(keymap: &Keymap, current: Mode) -> Page {
    let mut modes =
        Vec::from_iter(Mode::iter().filter_map(|mode| Some((mode, mode.get_message()?))));
    let is_inherited = |mode| mode == Mode::Moving && current.takes_moves();
    modes
        .sort_by_key(|&(mode, _)| (mode != current, !is_inherited(mode), mode != Mode::Everywhere));
    let section = |(mode, heading): (Mode, &str)| {
        let entries = keymap.bindings(mode).map(|binding| {
            (
                Vec::from_iter(binding.keys.iter().map(keymap::label)).join(" "),
                binding.description.to_owned(),
            )
        });
        Section { heading: heading.to_owned(), entries: entries.collect(), column_width: Some(38) }
    };
    let mut sections = Vec::from_iter(modes.into_iter().map(section));
    let examples =
        Query::SYNTAX.iter().map(|&(example, meaning)| (example.to_owned(), meaning.to_owned()));
    let syntax =
        Section { heading: "Search".to_owned(), entries: examples.collect(), column_width: None };
    sections.insert(if current == Mode::Typing { 0 } else { sections.len() }, syntax);
    Page::new("Help", sections)
}

pub fn details<G: Cells>(entry: &Entry, record: &Record<G>, node: NodeId) -> Page {
    let (header, tree) = (&record.header, &record.tree);
    let field = |field| header.get(field).map(str::to_owned);
    let player =
        |side| field(Field::Player(side)).map(|name| format!("{name} {}", header.standing(side)));
    let [first, second] = Side::BOTH.map(|side| G::KIND.side_name(side));
    let variations = tree.lines().len().saturating_sub(1);
    let opening = record.opening_at(NodeId::ROOT).unwrap_or_default();
    let known = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
    let game = [
        (first.as_str(), player(Side::First)),
        (second.as_str(), player(Side::Second)),
        ("Title", field(Field::Title)),
        ("Event", field(Field::Event)),
        ("Round", field(Field::Round)),
        ("Place", field(Field::Place)),
        ("Date", header.date().map(|date| date.to_string())),
        ("Result", header.verdict()),
        ("Opening", known(&opening.name)),
        ("Code", known(&opening.code)),
        ("Board", header.size.map(|(columns, rows)| format!("{columns} x {rows}"))),
        ("Komi", header.komi.map(|komi| komi.to_string())),
        ("Handicap", (header.handicap > 0).then(|| header.handicap.to_string())),
        (
            "Length",
            Some(format!(
                "{}, {}",
                count(record.length_in_moves(), "move"),
                count(variations, "variation")
            )),
        ),
        ("File", Some(format!("{}, record {}", entry.source.name(), entry.ordinal))),
        (
            "Format",
            Some(format!("{}, {}", entry.location.format.name, entry.location.encoding.name())),
        ),
    ];
    let known = game.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?)));
    let warning = |fault: &Fault| {
        let place = fault
            .node
            .filter(|&node| node != NodeId::ROOT)
            .map(|node| format!("Ply {}", tree.ply(node)));
        (place.unwrap_or_default(), fault.message.clone())
    };
    let section = |heading: &str, entries| Section {
        heading: heading.to_owned(),
        entries,
        column_width: None,
    };
    let sections = vec![
        section("Record", known.collect()),
        section("Warnings", record.warnings.iter().map(warning).collect()),
        section(
            "This move",
            tree.notes(node).map(|notes| listed(&notes.extra)).unwrap_or_default(),
        ),
        section("Tags", listed(&record.tags)),
    ];
    Page::new("Details", sections)
}

fn listed(tags: &Tags) -> Vec<(String, String)> {
    tags.iter().map(|(name, values)| (name.to_owned(), values.join(", "))).collect()
}

pub fn problems(problems: &[Problem]) -> Page {
    let section = |faults: &[Problem]| Section {
        heading: faults[0].source.name().into_owned(),
        entries: faults.iter().map(|problem| (String::new(), problem.cause())).collect(),
        column_width: None,
    };
    let title = if problems.is_empty() { "Every file could be read" } else { "Unreadable files" };
    Page::new(title, problems.chunk_by(|a, b| a.source == b.source).map(section).collect())
}

pub fn report(title: &str, summary: String, messages: Vec<String>) -> Page {
    let entries = messages.into_iter().map(|message| (String::new(), message)).collect();
    Page::new(title, vec![Section { heading: summary, entries, column_width: None }])
}
