//! The stones, the move and the notes of one node.

use std::collections::{BTreeMap, HashSet};

use super::properties::{Properties, legal_name, private_name};
use crate::format::Writing;
use crate::format::go::sgf::property::{Kind, unescape};
use crate::game::go::{Go, Point, Setup};
use crate::game::{Game, Side};
use crate::record::{NodeId, Record, Step, Tags};

const COLOURS: [&str; 2] = ["B", "W"];
/// Below the root these are illegal, and look like the start of another record.
const ROOT_ONLY: [&str; 7] = ["FF", "GM", "CA", "SZ", "AP", "ST", "RD"];

/// Adds the node's properties. An edit may not share a node with a move, so it is then
/// returned, to go before.
pub fn add(
    properties: &mut Properties,
    record: &Record<Go>,
    id: NodeId,
    is_main_line: bool,
    writing: &mut Writing,
) -> Option<Properties> {
    let (step, notes) = (record.tree.step(id), record.tree.notes(id));
    let mut edit = None;
    if id == NodeId::ROOT {
        add_setup(properties, &start(record));
    } else if let Some(setup) = notes.and_then(|notes| notes.setup.as_ref()) {
        let has_move = matches!(step, Step::Move(_) | Step::Unread(_));
        if !has_move {
            add_setup(properties, setup);
        } else if *setup != Setup::default() {
            add_setup(edit.insert(Properties::default()), setup);
        }
    }
    match step {
        Step::Pause => {}
        Step::Move(mv) => {
            properties.push(COLOURS[mv.side], mv.point.map(Point::to_sgf).unwrap_or_default())
        }
        Step::Unread(written) => add_unread(properties, written),
        Step::End(_) => writing.lose("the ending of a line"),
    }
    if let Some(notes) = notes {
        add_extra(properties, &notes.extra, is_main_line, writing);
    }
    if let Some(comment) = record.tree.comment(id) {
        properties.push("C", comment);
    }
    edit
}

/// The turn is left unsaid on an empty board, if the first move shows it.
fn start(record: &Record<Go>) -> Setup {
    let start = &record.start;
    let stones = start.size().points().map(|point| (point, start.stone_at(point)));
    let points = Vec::from_iter(stones.filter(|(_, stone)| stone.is_some()));
    let first_mover = record.tree.main_moves().next().map_or(Side::First, |mv| mv.side);
    let is_said = !points.is_empty() || start.turn() != first_mover;
    Setup { points, turn: is_said.then(|| start.turn()) }
}

/// A point may be named once in a node, so its last edit stands for all.
fn add_setup(properties: &mut Properties, setup: &Setup) {
    let edits: BTreeMap<_, _> = setup.points.iter().copied().collect();
    for (name, stone) in [("AB", Some(Side::First)), ("AW", Some(Side::Second)), ("AE", None)] {
        let points = edits.iter().filter(|(_, edit)| **edit == stone);
        points.for_each(|(point, _)| properties.push(name, point.to_sgf()));
    }
    if let Some(side) = setup.turn {
        properties.push("PL", COLOURS[side]);
    }
}

/// Every reader of Go keeps an unread move as `B[text]` or `W[text]`.
fn add_unread(properties: &mut Properties, written: &str) {
    let (colour, value) = written.split_once('[').unwrap_or(("B", written));
    properties.push(colour, unescape(value.strip_suffix(']').unwrap_or(value), ' '));
}

fn add_extra(properties: &mut Properties, extra: &Tags, is_main_line: bool, writing: &mut Writing) {
    for (name, values) in extra.iter() {
        match (name, Kind::of(name)) {
            (_, Kind::Setup) => {}
            // The record's tags have it too.
            (_, Kind::GameInfo) if is_main_line => {}
            ("L" | "LB", _) => add_marks(properties, "LB", labels(extra)),
            ("M" | "MA", _) => {
                add_marks(properties, "MA", [extra.all("MA"), extra.all("M")].concat())
            }
            ("CR" | "SQ" | "TR" | "SL" | "AR" | "LN", _) => {
                add_marks(properties, name, values.to_vec())
            }
            ("N", _) => properties.push(name, values.join(" ")),
            ("KO", _) => {
                if values.iter().any(|point| !point.is_empty()) {
                    writing.lose("the point that an old KO property names");
                }
                properties.push(name, "");
            }
            _ => {
                let is_misplaced = ROOT_ONLY.contains(&name);
                let name = if is_misplaced { private_name(name).into() } else { legal_name(name) };
                values.iter().for_each(|value| properties.push(&name, value));
            }
        }
    }
}

/// A list of marks may hold no empty value, and none twice.
fn add_marks(properties: &mut Properties, name: &str, marks: Vec<String>) {
    if !properties.holds(name) {
        let mut seen = HashSet::new();
        let marks = marks.iter().map(|mark| mark.trim_start());
        let distinct = marks.filter(|&mark| !mark.is_empty() && seen.insert(mark));
        distinct.for_each(|mark| properties.push(name, mark));
    }
}

/// `L` letters its points in turn, unless, as on Sina, it has labels of its own.
fn labels(extra: &Tags) -> Vec<String> {
    let points = extra.all("L").iter().filter(|point| !point.trim().is_empty());
    let letters = ('a'..='z').chain('A'..='Z').cycle();
    let lettered = points.zip(letters).map(|(point, letter)| {
        if point.contains(':') { point.clone() } else { format!("{}:{letter}", point.trim()) }
    });
    extra.all("LB").iter().cloned().chain(lettered).collect()
}
