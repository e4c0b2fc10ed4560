//! The record as a book prints it: flowing moves, comments in full, and variations indented.
//!
//! The order of the paragraphs is found once. Only those near the cursor are ever laid out.

use std::cell::Cell;
use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::comment::{self, Overflow};
use super::notation::Written;
use super::{Browsable, Viewer};
use crate::board::Ink;
use crate::game::Game;
use crate::record::{Cursor, NodeId, Tree, Visit, key, prose};
use crate::ui::canvas::width_of;
use crate::ui::prelude::*;

/// A longer run of bare moves is parted. It is even, so that a reply stays with its move.
const MOST_MOVES: usize = 200;
/// In a book so wide, a blank row stands before each paragraph of the main line.
const AIRY_WIDTH: usize = 50;

pub struct Book {
    /// The nodes in reading order.
    nodes: Vec<NodeId>,
    paragraphs: Vec<Paragraph>,
    /// By the index of a node.
    paragraph_of: Vec<u32>,
    /// The paragraph at the top of the page, and its row there.
    top: Cell<(usize, usize)>,
}

struct Paragraph {
    nodes: Range<usize>,
    /// How many variations deep it is.
    level: usize,
}

pub struct Page {
    pub rows: Vec<Written>,
    /// Of the current move's comment.
    pub overflow: Overflow,
}

/// A row, with the nodes whose moves or comments it has.
struct Row {
    written: Written,
    nodes: Vec<NodeId>,
    has_match: bool,
}

/// Whether there is more to the record than its moves and an introduction.
pub fn is_annotated<G: Game>(tree: &Tree<G>) -> bool {
    tree.ids().skip(1).any(|node| tree.starts_variation(node) || tree.remarks(node).is_some())
}

impl Book {
    fn new<G: Game>(tree: &Tree<G>) -> Self {
        let (mut nodes, mut paragraphs) = (Vec::new(), Vec::<Paragraph>::new());
        let (mut paragraph_of, mut level, mut is_over) = (vec![0; tree.node_count()], 0, true);
        for visit in tree.in_reading_order() {
            let Visit::Node(node) = visit else {
                (level, is_over) =
                    (if matches!(visit, Visit::Open) { level + 1 } else { level - 1 }, true);
                continue;
            };
            let is_introduced = level == 0 && !tree.extra(node, key::PREFACE).is_empty();
            match paragraphs.last_mut() {
                Some(last) if !is_over && !is_introduced && last.nodes.len() < MOST_MOVES => {
                    last.nodes.end += 1
                }
                _ => paragraphs.push(Paragraph { nodes: nodes.len()..nodes.len() + 1, level }),
            }
            paragraph_of[node.index()] = paragraphs.len() as u32 - 1;
            nodes.push(node);
            is_over = node == NodeId::ROOT || level == 0 && tree.whole_afterword(node).is_some();
        }
        Self { nodes, paragraphs, paragraph_of, top: Cell::default() }
    }
}

/// Fills the rows of one paragraph.
struct Typesetter {
    rows: Vec<Row>,
    /// What the next row starts with.
    indent: Span<'static>,
    width: usize,
}

impl Typesetter {
    fn start_row(&mut self) {
        let written = Written { line: self.indent.clone().into(), moves: Vec::new() };
        self.indent.content = self.indent.content.replace('├', "│").into();
        self.rows.push(Row { written, nodes: Vec::new(), has_match: false });
    }

    /// The columns that are left in the last row, after a space.
    fn room(&self) -> usize {
        self.rows.last().map_or(0, |row| self.width.saturating_sub(row.written.width() + 1))
    }

    /// The row in which so many columns go: the last if they fit there, or else a new one.
    fn row_for(&mut self, columns: usize, node: NodeId) -> &mut Row {
        if columns > self.room() || self.rows.is_empty() {
            self.start_row();
        }
        let last = self.rows.len() - 1;
        let row = &mut self.rows[last];
        row.written.line.extend((!row.nodes.is_empty()).then(|| Span::from(" ")));
        row.nodes.push(node);
        row
    }

    /// Prose that is `run_in` starts in the last row.
    fn add_prose(&mut self, text: &str, node: NodeId, run_in: bool, matches: &[Range<usize>]) {
        let width = self.width.saturating_sub(self.indent.width());
        let first = Some(self.room()).filter(|_| run_in);
        let (lines, starts_in_row) = comment::lines(text, first, width, matches);
        for (place, line) in lines.into_iter().enumerate() {
            let row = self.row_for(if place == 0 && starts_in_row { 0 } else { usize::MAX }, node);
            row.has_match |= comment::has_match(&line);
            row.written.line.extend(line.spans);
        }
    }
}

impl<G: Browsable> Viewer<G> {
    fn book(&self) -> &Book {
        self.book.get_or_init(|| Book::new(&self.record.tree))
    }

    fn typeset(
        &self,
        place: usize,
        cursor: &mut Cursor<G>,
        width: usize,
        view: Viewport,
    ) -> Vec<Row> {
        let (tree, Book { nodes, paragraphs, .. }) = (&self.record.tree, self.book());
        let (nodes, level) = (&nodes[paragraphs[place].nodes.clone()], paragraphs[place].level);
        let accent = Style::new().fg(view.look.theme[Ink::Accent]);
        let mut indent = " │".repeat(level.min(width / 6).saturating_sub(1));
        if level > 0 {
            indent += if tree.starts_variation(nodes[0]) { " ├ " } else { " │ " };
        }
        let mut setter = Typesetter { rows: Vec::new(), indent: indent.dim(), width };
        let add_prose = |setter: &mut Typesetter, text: Option<String>, node| {
            let Some(text) = text.map(|text| prose(&text, G::KIND)) else { return false };
            let matches = self.search.as_ref().map(|it| it.ranges(&text)).unwrap_or_default();
            setter.add_prose(&text, node, level > 0, &matches);
            true
        };
        if level == 0 && place > 0 && width >= AIRY_WIDTH {
            setter.start_row();
        }
        let mut resumes = true;
        for &node in nodes {
            let is_introduced = add_prose(&mut setter, tree.preface(node), node);
            let caption = self.caption(cursor, node, view);
            let [number, text] = caption.in_text(resumes || is_introduced);
            let style = if level == 0 { Style::new().bold() } else { accent };
            let mut spans = vec![number.dim()];
            spans.extend(self.spans(node, text, style, view));
            // A fork's letter must not move the text about.
            let has_rivals = tree.starts_variation(node) || tree.next_sibling(node).is_some();
            let letter = spans.split_off(2);
            let columns = width_of(&Line::from(spans.clone())) + 2 * usize::from(has_rivals);
            let row = setter.row_for(
                if level == 0 && (is_introduced || node == nodes[0]) {
                    usize::MAX
                } else {
                    columns
                },
                node,
            );
            row.written.add_move(node, spans);
            row.written.line.extend(letter);
            resumes = add_prose(&mut setter, tree.whole_afterword(node), node);
        }
        setter.rows
    }

    /// The page stays as it is while the current move and its comment are well inside it.
    pub(super) fn book_page(&self, area: Rect, view: Viewport) -> Page {
        let (book, here, height) = (self.book(), self.cursor.node(), usize::from(area.height));
        let (own, mut cursor) = (book.paragraph_of[here.index()] as usize, self.cursor.clone());
        let mut typeset = |place| {
            let rows = self.typeset(place, &mut cursor, area.width.into(), view).into_iter();
            Vec::from_iter(rows.enumerate().map(|(row, it)| ((place, row), it)))
        };
        let (mut rows, mut before, mut after) = (typeset(own), Vec::new(), Vec::new());
        for place in (0..own).rev() {
            if before.len() >= height {
                break;
            }
            before.splice(..0, typeset(place));
        }
        for place in own + 1..book.paragraphs.len() {
            if after.len() >= height {
                break;
            }
            after.extend(typeset(place));
        }
        rows.splice(..0, before);
        rows.extend(after);
        let is_own = |(_, row): &(_, Row)| row.nodes.contains(&here);
        let first = rows.iter().position(is_own).unwrap_or(0);
        let end = rows.iter().rposition(is_own).map_or(first, |last| last + 1);
        let old = rows.iter().position(|it| it.0 == book.top.get());
        let top = turned(old, first..end, height).min(rows.len().saturating_sub(height));
        book.top.set(rows.get(top).map_or((0, 0), |it| it.0));
        let found =
            rows[first..end].iter().position(|it| it.1.has_match).map(|row| first + row - top);
        let overflow = self.overflow(end - top, height, found);
        let shown = rows.into_iter().skip(top + overflow.scroll).take(height);
        Page { rows: shown.map(|it| it.1.written).collect(), overflow }
    }
}

/// The top row of a page that shows as much of `wanted` as it can, and some of what is around it.
fn turned(old: Option<usize>, wanted: Range<usize>, height: usize) -> usize {
    let margin = (height.saturating_sub(wanted.len()) / 2).min(2);
    let latest = wanted.start.saturating_sub(margin);
    let earliest = (wanted.end + margin).saturating_sub(height).min(latest);
    match old {
        Some(top) if (earliest..=latest).contains(&top) => top,
        Some(top) if top > latest => (earliest + height / 5).min(latest),
        _ => latest.saturating_sub(height / 5).max(earliest),
    }
}
