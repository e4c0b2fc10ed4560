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

use std::io;
use std::sync::Arc;

use ratatui::layout::Size;
pub use sheet::Layer;
pub(super) use sheet::{Extent, STEP, Sheet, Stamp, Xy};

use super::{Board, Draw, Look, Painter, Pixels};
use crate::game::{Game, Notation};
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

/// A board with captions from its record, to be saved as a file.
pub struct Diagram<'a, G: Game> {
    pub board: Board<'a, G>,
    pub record: &'a Record<G>,
    pub node: NodeId,
    /// What the board's numbers leave out.
    pub notes: &'a [String],
    pub notation: Notation,
}

impl<G: Draw> Diagram<'_, G> {
    /// All of it is safe to print.
    pub fn svg(&self) -> String {
        self.document(&self.board.look.on_paper())
    }

    /// What the painter has no font for is in Latin letters.
    pub fn png(&self, painter: Arc<Painter>) -> io::Result<Vec<u8>> {
        let mut look = self.board.look.on_paper();
        look.letters |= !painter.can_write(G::CHARACTERS);
        look.pictures = Some(Pixels { cell: Size::ZERO, painter: painter.clone() });
        painter.png(&self.document(&look))
    }

    fn document(&self, look: &Look) -> String {
        let Self { record, node, notation, .. } = *self;
        let header = &record.header;
        let headline = header.headline().map(str::to_owned);
        let date = header.date().map(|date| date.to_string());
        let mut about = [header.pairing(), headline, date].into_iter().flatten();
        let (title, status) = (about.next(), status(record, node, notation));
        let name = title.clone().unwrap_or_else(|| status.clone());
        let captions = [title.unwrap_or_default(), Vec::from_iter(about).join(", "), status];
        let notes = Vec::from_iter(self.notes.iter().map(|note| look.spelled(note.clone())));
        let captions = captions.map(|caption| look.spelled(caption));
        paper::document(sheet_of(&Board { look, ..self.board }), &name, &captions, &notes)
    }
}

/// The board alone, as an element of a page.
pub fn element<G: Draw>(board: &Board<G>) -> String {
    paper::element(sheet_of(board))
}

fn sheet_of<'a, G: Draw>(board: &Board<'a, G>) -> Sheet<'a> {
    let mut sheet = Sheet::new(board.look, G::extent(board));
    draw(board, &mut sheet);
    sheet
}

/// `After 12... Nf6 · White to move`, or at the end of the game its result.
fn status<G: Draw>(record: &Record<G>, node: NodeId, notation: Notation) -> String {
    let (tree, turn) = (&record.tree, record.position_at(node).turn());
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
