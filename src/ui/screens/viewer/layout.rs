//! Lays out the viewer's screen, and finds what is at a place on it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};

use super::{Browsable, Viewer};
use crate::record::{NodeId, Tile};
use crate::ui::canvas::inset;
use crate::ui::choices::Choices;
use crate::ui::prelude::*;
use crate::ui::viewport::{PANEL_HEIGHT, share};
use crate::ui::widgets::entry;

/// In a lower panel, the enlarged comment takes the board's place too.
const READING_HEIGHT: u16 = 14;

/// The least panel in which an annotated game opens as a book.
const BOOK_PANEL: Size = Size::new(32, 26);

/// An area that does not fit is empty.
#[derive(Default)]
pub struct Areas {
    pub title: Rect,
    pub board: Rect,
    pub players: Rect,
    pub graph_rule: Rect,
    pub graph: Rect,
    pub moves_rule: Rect,
    /// The tree, and under it the names of the moves at a fork.
    pub tree: Rect,
    pub choices: Rect,
    pub moves: Rect,
    pub is_book: bool,
    /// The rows that the moves keep under the longest comment.
    pub sure_moves: u16,
    pub comment_rule: Rect,
    pub comment: Rect,
    /// With its rule. Where it has no room, the message shows its best line.
    pub analysis: Rect,
    /// Move entry, at the foot of the panel or else in place of the message.
    pub entry: Rect,
    /// The whole panel, while the board is marked or set up.
    pub tools: Rect,
    /// The same as `keys` when the board leaves no row free.
    pub message: Rect,
    pub keys: Rect,
}

/// What is under the mouse.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Move(NodeId),
    Comment,
}

impl Areas {
    /// The comment takes all but a row for the move.
    fn with_enlarged_comment(self) -> Self {
        let panel = [self.players, self.tree, self.moves, self.comment]
            .into_iter()
            .filter(|area| !area.is_empty());
        let panel = panel.reduce(Rect::union).unwrap_or_default();
        let body = Rect {
            y: self.title.bottom(),
            height: self.message.y.saturating_sub(self.title.bottom()),
            ..self.title
        };
        let (board, room) =
            if panel.height >= READING_HEIGHT { (self.board, panel) } else { (Rect::ZERO, body) };
        let [moves, comment_rule, comment] =
            Layout::vertical([Length(1), Length(1), Fill(1)]).areas(room);
        let Self { title, message, keys, .. } = self;
        Self { title, board, moves, comment_rule, comment, message, keys, ..Self::default() }
    }
}

impl<G: Browsable> Viewer<G> {
    pub(super) fn areas(&self, view: Viewport) -> Areas {
        let areas = self.usual_areas(view);
        if self.is_comment_enlarged || self.writing.is_some() {
            areas.with_enlarged_comment()
        } else {
            areas
        }
    }

    pub(super) fn usual_areas(&self, view: Viewport) -> Areas {
        let [title, body, keys] =
            Layout::vertical([Length(1), Fill(1), Length(1)]).areas(view.screen);
        let (board, mut panel) = share(&self.board(view.choices, view.look), body);
        let room = panel.as_size();
        let has_free_row = board.bottom() < body.bottom() && panel.height > 1;
        let message = Rect { y: keys.y - u16::from(has_free_row), ..keys };
        panel.height -= u16::from(has_free_row);
        let mut areas = Areas {
            title: inset(title),
            board,
            message: inset(message),
            keys: inset(keys),
            ..Areas::default()
        };
        if self.pointer.is_some() {
            return Areas { tools: panel, ..areas };
        }
        if self.entry.is_some() && panel.height >= PANEL_HEIGHT + entry::HEIGHT {
            [panel, areas.entry] = Layout::vertical([Fill(1), Length(entry::HEIGHT)]).areas(panel);
        } else if self.entry.is_some() {
            areas.entry = areas.message;
        }
        let analysis = self.analysis_height(panel.width);
        if panel.height >= PANEL_HEIGHT + analysis {
            [panel, areas.analysis] = Layout::vertical([Fill(1), Length(analysis)]).areas(panel);
        }
        if panel.height < PANEL_HEIGHT - 1 {
            return Areas { moves: panel, sure_moves: panel.height, ..areas };
        }
        areas.is_book = !view.choices.shows_tree && self.is_book(room, view.choices);
        let heights;
        (heights, areas.sure_moves) = self.panel_heights(panel, areas.is_book, view);
        let rows = Layout::vertical(heights.map(Length));
        [
            areas.players,
            _,
            areas.graph_rule,
            areas.graph,
            areas.moves_rule,
            areas.moves,
            areas.comment_rule,
            areas.comment,
        ] = rows.areas(panel);
        if view.choices.shows_tree {
            let choices = Length((areas.sure_moves / 6).clamp(1, 3));
            [areas.tree, areas.choices, areas.moves] =
                Layout::vertical([Fill(1), choices, Length(1)]).areas(areas.moves);
        }
        areas
    }

    /// A problem that hides its moves needs its comment alone.
    fn is_book(&self, panel: Size, choices: &Choices) -> bool {
        let has_room = panel.width >= BOOK_PANEL.width && panel.height >= BOOK_PANEL.height;
        !self.hides_answer && choices.shows_book.unwrap_or(self.is_annotated && has_room)
    }

    /// The players, a gap, and the graph, the moves and the comment, each under its rule. With them,
    /// the least that the moves ever have.
    fn panel_heights(&self, panel: Rect, is_book: bool, view: Viewport) -> ([u16; 8], u16) {
        let graph = match panel.height {
            _ if self.evaluations.is_none() => 0,
            ..12 => 0,
            12..20 => 2,
            20..32 => 4,
            _ => 6,
        };
        let gap = u16::from(panel.height >= 16 + 2 * graph);
        let left = panel.height - 3 - gap - graph.min(1) - graph;
        let most = (left - 1) * 2 / 5;
        let comment = if is_book { 0 } else { self.comment_height(panel.width, view).min(most) };
        let moves = left - comment.min(1) - comment;
        let sure = if self.is_annotated { left - most.min(1) - most } else { moves };
        ([2, gap, graph.min(1), graph, 1, moves, comment.min(1), comment], sure)
    }

    pub(super) fn target_at(&self, at: Position, view: Viewport) -> Option<Target> {
        let areas @ Areas { tree, .. } = self.areas(view);
        match () {
            _ if areas.comment.contains(at) => Some(Target::Comment),
            _ if self.hides_answer => None,
            _ if areas.moves.contains(at) => {
                self.listed_move_at(at, &areas, view).map(Target::Move)
            }
            _ if tree.contains(at) => {
                let (left, top) = self.tree_corner(tree);
                let (depth, lane) = (usize::from(at.x - tree.x) / 2, usize::from(at.y - tree.y));
                match self.lanes().tile(&self.record.tree, left + depth, top + lane)? {
                    Tile::Node(node) | Tile::Turn { to: node, .. } => Some(Target::Move(node)),
                    Tile::Stem => None,
                }
            }
            _ => None,
        }
    }
}
