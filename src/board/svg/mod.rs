//! A position as an SVG drawing: a standalone diagram, and the stuff of a terminal's picture.

mod chess;
mod chessmen;
mod go;
mod paper;
mod pointers;
mod sheet;
mod shogi;
#[cfg(test)]
mod tests;
mod xiangqi;

pub use sheet::Layer;
pub(super) use sheet::{Extent, STEP, Sheet, Stamp, Xy};

use super::go::View;
use super::{Board, Draw, Look};
use crate::game::{Game, Notation, Side};
use crate::record::{Caption, NodeId, Record};

/// What every element takes for granted.
pub(super) const DEFAULTS: &str =
    r#"fill="none" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle""#;

/// The light on a round piece, which a screen lays over its colour.
pub(super) const LIGHTS: &str = r#"<radialGradient id="gleam" cx="0.34" cy="0.28" r="0.55">
<stop stop-color="white" stop-opacity="0.42"/><stop offset="1" stop-color="white" stop-opacity="0.07"/>
</radialGradient><radialGradient id="shade" cx="0.38" cy="0.32" r="0.74">
<stop offset="0.4" stop-opacity="0"/><stop offset="1" stop-opacity="0.3"/></radialGradient>"#;

/// A game that has a diagram.
pub trait Illustrate: Game {
    /// What a font must have, unless pieces are letters.
    const CHARACTERS: &str = "";

    fn extent(board: &Board<Self>) -> Extent;

    fn illustrate(board: &Board<Self>, sheet: &mut Sheet);
}

/// Draws the board, and all that points at it.
pub(super) fn draw<G: Draw>(board: &Board<G>, sheet: &mut Sheet) {
    sheet.is_flipped = board.flipped;
    G::illustrate(board, sheet);
    pointers::draw(board, sheet);
}

/// The position at `node`, over a caption. All of the result is safe to print.
pub fn diagram<G: Draw>(
    record: &Record<G>,
    node: NodeId,
    notation: Notation,
    look: &Look,
) -> String {
    let (header, position, look) = (&record.header, record.position_at(node), look.on_paper());
    let marks = record.tree.notes(node).map(|notes| &notes.extra);
    let view =
        View { crop: G::visible(record, node).or_else(|| G::crop(record)), ..View::default() };
    let board = Board { marks, view, ..Board::new(&position, &look) };
    let mut sheet = Sheet::new(&look, G::extent(&board));
    draw(&board, &mut sheet);
    let headline = header.headline().map(str::to_owned);
    let mut about = [header.pairing(), headline, header.date().map(|date| date.to_string())]
        .into_iter()
        .flatten();
    let (title, status) = (about.next(), status(record, node, position.turn(), notation));
    let about = Vec::from_iter(about).join(", ");
    let captions = [title.as_deref().unwrap_or_default(), &about, &status];
    paper::document(sheet, title.as_deref().unwrap_or(&status), &captions)
}

/// `After 12... Nf6 · White to move`, or at the end of the game its result.
fn status<G: Draw>(record: &Record<G>, node: NodeId, turn: Side, notation: Notation) -> String {
    let tree = &record.tree;
    let last = tree.ancestry(node).find(|&node| tree.move_at(node).is_some());
    let is_over = tree.line_from(node).skip(1).all(|node| tree.move_at(node).is_none());
    let next = record.header.verdict().filter(|_| is_over && last.is_some());
    let next = next.unwrap_or_else(|| format!("{} to move", G::KIND.side_name(turn)));
    let Some(last) = last else { return next };
    let Caption { number, is_reply, mover, text } =
        Caption::new(tree, &mut record.cursor(), last, notation);
    let mover = mover.map(|side| format!("{} ", G::KIND.side_name(side))).unwrap_or_default();
    let (number, dots) = (number.trim_end_matches('.'), if is_reply { "..." } else { "." });
    format!("After {number}{dots} {mover}{text} · {next}")
}
