//! Writes CSA: version 2.2, or 3.0 where times need it.

use super::statement::{Statement, role_name, statements};
use crate::format::Writing;
use crate::format::shogi::ending::{Marker, main_ending, mover_at};
use crate::format::shogi::fixed::{fixed_form, has_fixed_form};
use crate::format::shogi::tags::{TAGS, Tag};
use crate::format::shogi::write::{
    Clocks, Ending, comment_lines, encoded, extra_lines, lose_marker, lose_properties,
    lose_variations, one_line, remark_lines, tags,
};
use crate::game::shogi::{Handicap, Move, Piece, Shogi, Square};
use crate::game::{Game, Side};
use crate::record::{AnyRecord, Field, NodeId, Record, Step, Tags, key};

const SIGNS: [&str; 2] = ["+", "-"];
/// The marker for an ending that CSA has no word for.
const INTERRUPTED: &str = "CHUDAN";

pub fn write(record: &AnyRecord, writing: &mut Writing) -> Option<Vec<u8>> {
    encoded(record, writing, |record, writing| {
        let tree = &record.tree;
        lose_variations(tree, writing);
        writing.lose_move_number(&record.start);
        let clocks = Clocks::new(tree);
        let mut times = tree.line_from(NodeId::ROOT).filter_map(|node| clocks.spent(node));
        let version = if times.any(|time| time.subsec_nanos() > 0) { "V3.0" } else { "V2.2" };
        let mut lines = vec![format!("'CSA encoding={}", writing.encoding_name()), version.into()];
        lines.extend(remark_lines(tree, NodeId::ROOT).map(remark));
        lines.extend(header(&tags(record, &ending(record))));
        lines.extend(position(&record.start));
        lines.extend(play(record, &clocks, writing));
        lines.join("\n") + "\n"
    })
}

fn ending(record: &Record<Shogi>) -> Ending<'_> {
    let (last, word) = main_ending(&record.tree);
    let mover = mover_at(record, last);
    Ending::marked(word.map(|word| {
        let written = marker(word, mover).unwrap_or(INTERRUPTED);
        Marker::from_csa(written, mover).map_or(word, |marker| marker.kif)
    }))
}

fn marker(word: &str, mover: Side) -> Option<&str> {
    let is_csa_word =
        !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'_'));
    Marker::from_kif(word).map_or(is_csa_word.then_some(word), |marker| marker.in_csa(mover))
}

/// The players and then the other tags.
fn header(tags: &Tags) -> Vec<String> {
    let mut renamed = Tags::default();
    for (written, values) in tags.iter() {
        let name = tag_name(written, &renamed);
        for value in values {
            let fixed = has_fixed_form(&name).then(|| fixed_form(&name, value, tags));
            let fixed = fixed.map(|fixed| fixed.filter(|_| renamed.first(&name).is_none()));
            if let Some(Some(fixed)) = &fixed {
                renamed.push(&name, fixed);
            }
            match fixed {
                None => renamed.push(&name, value),
                Some(fixed) if fixed.as_ref() == Some(value) => {}
                // Words that the form cannot hold stay under the name that KIF gives them.
                Some(_) => renamed.push(Tag::named(written).map_or(written, |tag| tag.kif), value),
            }
        }
    }
    let mut lines = Vec::new();
    for (name, values) in renamed.iter() {
        match name {
            "N+" | "N-" => lines.extend(values.iter().map(|value| format!("{name}{value}"))),
            "NOTE" => lines.push(format!(
                "$NOTE:{}",
                values.join("\n").replace('\\', "\\\\").replace('\n', "\\n")
            )),
            _ => lines.extend(values.iter().map(|value| format!("${name}:{value}"))),
        }
    }
    lines.sort_by_key(|line| line.starts_with('$'));
    lines
}

/// A tag that CSA lacks takes the name of its field, if that is still free, or else keeps its own.
fn tag_name(name: &str, taken: &Tags) -> String {
    let of_field = |field: Field| TAGS.iter().find(|tag| tag.field == Some(field))?.csa;
    let known = Tag::named(name).and_then(|tag| {
        tag.csa.or_else(|| of_field(tag.field?).filter(|name| taken.first(name).is_none()))
    });
    known.map_or_else(|| one_line(name).replace([':', '：'], "_"), str::to_owned)
}

fn position(start: &Shogi) -> Vec<String> {
    let mut lines = Vec::new();
    if Handicap::of(start).is_some_and(|named| named.pawns == 0) {
        let even = Shogi::default();
        let given = Square::all().filter(|&square| start.piece_at(square).is_none());
        let given = given
            .filter_map(|square| Some(digits(square) + role_name(even.piece_at(square)?.role)));
        lines.push(format!("PI{}", String::from_iter(given)));
    } else {
        for rank in 1..=9 {
            let cells = Square::row(rank).map(|square| match start.piece_at(square) {
                Some(Piece { side, role }) => [SIGNS[side], role_name(role)].concat(),
                None => " * ".to_owned(),
            });
            lines.push(format!("P{rank}{}", String::from_iter(cells)));
        }
        for side in Side::BOTH.into_iter().filter(|&side| start.hand(side).next().is_some()) {
            let held = start
                .hand(side)
                .map(|(role, count)| format!("00{}", role_name(role)).repeat(count.into()));
            lines.push(format!("P{}{}", SIGNS[side], String::from_iter(held)));
        }
    }
    lines.push(SIGNS[start.turn()].to_owned());
    lines
}

fn play(record: &Record<Shogi>, clocks: &Clocks, writing: &mut Writing) -> Vec<String> {
    let tree = &record.tree;
    let plies = tree.ply(tree.end_of_line(NodeId::ROOT));
    let (mut position, mut lines) = (record.start.clone(), Vec::new());
    for node in tree.line_from(NodeId::ROOT) {
        lines.extend(match tree.step(node) {
            Step::Pause => None,
            Step::Move(mv) => move_text(&position, *mv),
            Step::Unread(text) => Some(unread(text, writing)),
            Step::End(word) => {
                // Any other marker would make the moves that follow it a new record.
                let may_stand = |word: &&str| {
                    tree.ply(node) == plies || *word == "MATTA" || *word == INTERRUPTED
                };
                let written = marker(word, mover_at(record, node)).filter(may_stand);
                if written.is_none() {
                    lose_marker(record, word, writing);
                }
                Some(format!("%{}", written.unwrap_or(INTERRUPTED)))
            }
        });
        tree.apply(node, &mut position);
        lines.extend(
            clocks.spent(node).map(|time| format!("T{}", time.as_millis() as f64 / 1000.0)),
        );
        if clocks.has_own_total(node) {
            writing.lose("total times that are not the sum of the moves' times");
        }
        lines.extend(comment_lines(tree, node).map(|line| comment(&line)));
        lines.extend(extra_lines(tree, node, key::ENGINE).map(|line| format!("'** {line}")));
        lines.extend(remark_lines(tree, node).filter(|_| node != NodeId::ROOT).map(remark));
        lose_properties(
            tree,
            node,
            &[key::SECONDS, key::TOTAL_SECONDS, key::PREFACE, key::ENGINE, key::REMARK],
            writing,
        );
    }
    lines
}

fn move_text(position: &Shogi, mv: Move) -> Option<String> {
    let Piece { side, role } = position.moved_piece(mv)?;
    let promoted = role.promoted().filter(|_| matches!(mv, Move::Board { promote: true, .. }));
    let from = mv.origin().map_or("00".to_owned(), digits);
    Some(
        [SIGNS[side], &from, &digits(mv.destination()), role_name(promoted.unwrap_or(role))]
            .concat(),
    )
}

fn unread(text: &str, writing: &mut Writing) -> String {
    let text = one_line(text);
    if statements(&text).eq([Statement::Move(&text)]) {
        return text;
    }
    writing.lose("moves that were not understood, except as comments");
    comment(&text)
}

/// A space keeps a comment from passing for an engine's line.
fn comment(line: &str) -> String {
    format!("'*{}{line}", if line.starts_with('*') { " " } else { "" })
}

/// A space keeps a remark from passing for a comment.
fn remark(line: &str) -> String {
    format!("'{}{line}", if line.starts_with('*') { " " } else { "" })
}

fn digits(square: Square) -> String {
    format!("{}{}", square.file(), square.rank())
}
