//! The XML of the arcade game 天下一将棋会2.
//!
//! Its names and piece numbers are not documented, so they are worked out from each file's moves.

mod columns;
mod pieces;
#[cfg(test)]
mod tests;
mod xml;

use columns::Columns;
use pieces::Numbering;
use xml::Element;

use super::ending::Stated;
use super::finish;
use super::site::tag_name;
use crate::format::limits::PREAMBLE_LINES;
use crate::format::limits::check_parts;
use crate::format::{Format, Reader, Text, TextReader};
use crate::game::shogi::{Move, Piece, Shogi};
use crate::game::{Game, GameKind, MoveError};
use crate::record::{AnyRecord, Builder, Fault, Step, Tags};

pub static TENKAICHI: Format = Format {
    id: "tenkaichi",
    name: "Tenkaichi Shogikai",
    games: &[GameKind::Shogi],
    extensions: &[],
    reader: Reader::Text(TextReader { detect, split: xml::split, header: None, read }),
    writer: None,
};

const MAX_PLIES: usize = 200;

fn detect(text: &str) -> bool {
    let is_xml = text.trim_start().starts_with('<')
        || text.lines().take(PREAMBLE_LINES).any(|line| line.starts_with("<?xml"));
    is_xml && !text.contains("```") && Columns::find(&xml::elements(text).0).is_some()
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let breaks = text.body.bytes().filter(|byte| matches!(byte, b'<' | b'=' | 0..=b' '));
    check_parts(text.body.len(), breaks, "words of XML")?;
    let (elements, fault) = xml::elements(&text.body);
    let Some(columns) = Columns::find(&elements) else {
        return Err(
            fault.unwrap_or_else(|| Fault::unreadable("the XML holds no shogi moves").at(0))
        );
    };
    let (rows, others): (Vec<_>, Vec<_>) = elements.iter().partition(|row| row.name == columns.row);
    let numbering = Numbering::learn(&rows, &columns);
    let mut builder = Builder::new(Shogi::default());
    for row in rows {
        builder.offset = row.offset;
        let written = [columns.from, columns.to].map(|name| row.get(name).unwrap_or("?")).join("-");
        builder.add_written(&written, |position| read_move(position, row, &columns, &numbering))?;
        keep_other_fields(&mut builder, row, &columns, &numbering);
    }
    if builder.tree().ply(builder.node()) == MAX_PLIES && builder.position().outcome().is_none() {
        builder.add(Step::End("持将棋".into()))?;
        builder.notes().add_comment("Drawn at the limit of 200 moves.");
    }
    if let Some(fault) = fault {
        builder.offset = fault.offset.unwrap_or(0);
        builder.warn(fault.kind, fault.message);
    }
    Ok(finish(builder, tags(&others), Stated::default()).into())
}

fn read_move(
    position: &Shogi,
    row: &Element,
    columns: &Columns,
    numbering: &Numbering,
) -> Result<Move, MoveError> {
    if let Some(mv) = columns.board_move(row) {
        return position.moved_piece(mv).and(Some(mv)).ok_or(MoveError::Impossible);
    }
    let to = columns.drop_square(row).ok_or(MoveError::Syntax)?;
    let role = numbering.dropped(position, row)?;
    Ok(Move::Drop { piece: Piece { side: position.turn(), role }, to })
}

/// Leaves out what the move and its place already say.
fn keep_other_fields(
    builder: &mut Builder<Shogi>,
    row: &Element,
    columns: &Columns,
    numbering: &Numbering,
) {
    let (ply, is_read) = (builder.tree().ply(builder.node()), !builder.is_lost());
    for (name, value) in &row.fields {
        let is_in_move = [Some(columns.from), Some(columns.to), numbering.column]
            .contains(&Some(name))
            || columns::is_promotion(name, value);
        let is_ply =
            matches!(name.as_str(), "no" | "n" | "num" | "number") && value.parse() == Ok(ply);
        if name.eq_ignore_ascii_case("comment") {
            builder.notes().add_comment(value);
        } else if !(is_in_move && is_read || is_ply || value.is_empty()) {
            builder.notes().extra.push(name, value);
        }
    }
}

/// `<sente name="x"/>` says what `<sente>x</sente>` does.
fn tags(elements: &[&Element]) -> Tags {
    let mut tags = Tags::default();
    for element in elements {
        for (name, value) in &element.fields {
            tags.push(tag_name(if name == "name" { &element.name } else { name }), value);
        }
    }
    tags
}
