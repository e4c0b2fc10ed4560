//! What the move list, the book and the tree share: how a move is written and coloured.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{Browsable, Viewer};
use crate::board::{self, Board, Ink};
use crate::record::{Caption, Cursor, NodeId};
use crate::ui::canvas::{fitted, width_of};
use crate::ui::prelude::*;

/// A row of notation, which knows the columns of its moves.
#[derive(Default)]
pub struct Written {
    pub line: Line<'static>,
    pub moves: Vec<(NodeId, Range<u16>)>,
}

impl Written {
    pub fn width(&self) -> usize {
        width_of(&self.line)
    }

    pub fn add_move(&mut self, node: NodeId, spans: Vec<Span<'static>>) {
        let start = self.width() as u16;
        self.line.extend(spans);
        self.moves.push((node, start..self.width() as u16));
    }

    /// Sets another row beside this one, in these columns.
    pub fn append(&mut self, other: Self, columns: Range<usize>) {
        self.line.push_span(" ".repeat(columns.start.saturating_sub(self.width())));
        self.line.extend(fitted(other.line, columns.len()).spans);
        let shifted = |column: u16| column + columns.start as u16;
        self.moves.extend(
            other.moves.into_iter().map(|(node, it)| (node, shifted(it.start)..shifted(it.end))),
        );
    }

    /// The gap after a move belongs to it.
    pub fn move_at(&self, column: u16) -> Option<NodeId> {
        let begun = self.moves.iter().rfind(|(_, columns)| columns.start <= column);
        begun.or(self.moves.first()).map(|&(node, _)| node)
    }

    pub fn draw(self, canvas: &mut Canvas, row: Rect, current: NodeId) {
        canvas.line(row, self.line);
        for (_, columns) in self.moves.into_iter().filter(|it| it.0 == current) {
            let cells = Rect::new(row.x + columns.start, row.y, columns.len() as u16, 1);
            canvas.select(cells.intersection(row));
        }
    }
}

impl<G: Browsable> Viewer<G> {
    pub(super) fn caption(&self, cursor: &mut Cursor<G>, node: NodeId, view: Viewport) -> Caption {
        let (notation, has_signs) = (view.choices.notation::<G>(), !view.look.avoids_signs());
        let mut caption = Caption::with_signs(&self.record.tree, cursor, node, notation, has_signs);
        if let Some(numbering) = self.numbering(view.choices).filter(|_| !caption.number.is_empty())
        {
            caption.number = numbering.number(node).to_string();
        }
        caption
    }

    /// The move in its `usual` style unless it is bad or illegal, and its letter on the board.
    pub(super) fn spans(
        &self,
        node: NodeId,
        text: String,
        usual: Style,
        view: Viewport,
    ) -> Vec<Span<'static>> {
        let warning = usual.fg(view.look.theme[Ink::Warning]);
        let is_mistake = text.split(' ').any(|word| word.ends_with('?') && !word.ends_with("!?"));
        let mut spans = vec![match () {
            _ if self.warnings.contains_key(&node) => Span::styled(format!("{text} ✗"), warning),
            _ if node == self.cursor.node() => text.bold(),
            _ if self.record.tree.move_at(node).is_none() => text.dim(),
            _ => Span::styled(text, if is_mistake { warning } else { usual }),
        }];
        spans.extend(self.fork_letter(node, view).into_iter().flat_map(|it| [" ".into(), it]));
        spans
    }

    /// The next moves that the board gives letters to, if there are several.
    pub(super) fn forks(&self) -> Vec<G::Move> {
        let tree = &self.record.tree;
        let lettered = (0..).map_while(board::fork_letter).zip(tree.children(self.cursor.node()));
        let forks = Vec::from_iter(lettered.map_while(|(_, child)| tree.move_at(child)));
        if forks.len() > 1 && !self.hides_answer { forks } else { Vec::new() }
    }

    pub(super) fn fork_letter(&self, node: NodeId, view: Viewport) -> Option<Span<'static>> {
        let parent = self.record.tree.parent(node).filter(|&it| it == self.cursor.node())?;
        let inks = Board::<G>::fork_inks(&self.forks());
        let place = self.record.tree.children(parent).take(inks.len()).position(|it| it == node)?;
        let pen = board::fork_pen(inks[place], view.look);
        Some(Span::styled(board::fork_letter(place)?.to_string(), pen))
    }
}
