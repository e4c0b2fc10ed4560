//! Lays out the viewer's screen, and finds what is at a place on it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};

use super::{Browsable, Viewer};
use crate::record::{NodeId, Tile};
use crate::ui::canvas::inset;
use crate::ui::prelude::*;
use crate::ui::viewport::{PANEL_HEIGHT, share};
use crate::ui::widgets::entry;

/// In a lower panel, the enlarged comment takes the board's place too.
const READING_HEIGHT: u16 = 14;

/// An area that does not fit is empty.
#[derive(Default)]
pub struct Areas {
    pub title: Rect,
    pub board: Rect,
    pub players: Rect,
    pub graph_rule: Rect,
    pub graph: Rect,
    pub moves_rule: Rect,
    pub moves: Rect,
    pub comment_rule: Rect,
    pub comment: Rect,
    /// With its rule. Where it has no room, the message shows its best line.
    pub analysis: Rect,
    /// Move entry, at the foot of the panel or else in place of the message.
    pub entry: Rect,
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
        let panel =
            [self.players, self.moves, self.comment].into_iter().filter(|area| !area.is_empty());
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
            return Areas { moves: panel, ..areas };
        }
        let rows = Layout::vertical(self.panel_heights(panel).map(Length));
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
        areas
    }

    /// The players, a gap, and the graph, the moves and the comment, each under its rule.
    fn panel_heights(&self, panel: Rect) -> [u16; 8] {
        let graph = match panel.height {
            _ if self.evaluations.is_none() => 0,
            ..12 => 0,
            12..20 => 2,
            20..32 => 4,
            _ => 6,
        };
        let gap = u16::from(panel.height >= 16 + 2 * graph);
        let left = panel.height - 3 - gap - graph.min(1) - graph;
        // Wrapping leaves lines short, by about a fifth.
        let wanted = (self.longest_comment * 5 / 4 / usize::from(panel.width.max(1)) + 1).max(3);
        let comment = if self.longest_comment == 0 {
            0
        } else {
            wanted.min(usize::from(left - 1) * 2 / 5) as u16
        };
        [2, gap, graph.min(1), graph, 1, left - comment.min(1) - comment, comment.min(1), comment]
    }

    pub(super) fn target_at(&self, at: Position, view: Viewport) -> Option<Target> {
        let areas = self.areas(view);
        let [tree, list] = super::moves::tree_and_list(areas.moves, view.choices);
        match () {
            _ if areas.comment.contains(at) => Some(Target::Comment),
            _ if self.hides_answer => None,
            _ if list.contains(at) => {
                let rows = self.outline.visible(list.height.into());
                Some(Target::Move(rows.get(usize::from(at.y - list.y))?.node))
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
