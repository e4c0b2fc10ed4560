//! Grows a record as a reader meets its moves, judging each one.

use super::{Cursor, Fault, FaultKind, Header, NodeId, Notes, Record, Step, Tags, Tree};
use crate::game::{Game, MoveError};

pub const MAX_NODES: usize = 2_000_000;
/// Some formats can hang a variation anywhere, so a few bytes may cost the replay of a whole line.
const MAX_REPLAYS_A_NODE: usize = 100;
const FREE_REPLAYS: usize = 2_000_000;

pub struct Builder<G: Game> {
    start: G,
    tree: Tree<G>,
    cursor: Cursor<G>,
    /// The current node, if no move is played. The cursor then stays at the start.
    unplayed: Option<NodeId>,
    warnings: Vec<Fault>,
    /// Where the reader is in its input. Warnings point here.
    pub offset: usize,
}

impl<G: Game> Builder<G> {
    pub fn new(start: G) -> Self {
        let cursor = Cursor::new(start.clone());
        Self {
            start,
            tree: Tree::default(),
            cursor,
            unplayed: None,
            warnings: Vec::new(),
            offset: 0,
        }
    }

    /// One that plays and judges nothing, for a reader that needs no position to understand a move.
    pub fn unplayed(start: G) -> Self {
        Self { unplayed: Some(NodeId::ROOT), ..Self::new(start) }
    }

    pub fn tree(&self) -> &Tree<G> {
        &self.tree
    }

    pub fn reserve(&mut self, nodes: usize) {
        self.tree.reserve(nodes.min(MAX_NODES));
    }

    /// The node that the next step will follow.
    pub fn node(&self) -> NodeId {
        self.unplayed.unwrap_or_else(|| self.cursor.node())
    }

    pub fn position(&self) -> &G {
        self.cursor.position()
    }

    /// Steps added from here on start a variation, if the node already has a child.
    pub fn go_to(&mut self, node: NodeId) {
        match &mut self.unplayed {
            Some(current) => *current = node,
            None => self.cursor.go_to(&self.tree, node),
        }
    }

    /// Whether the last move was not understood, so that the position is no longer the record's.
    pub fn is_lost(&self) -> bool {
        matches!(self.tree.step(self.node()), Step::Unread(_))
    }

    /// Adds a step and goes to it. An illegal move is played all the same, with a warning.
    pub fn add(&mut self, step: Step<G::Move>) -> Result<NodeId, Fault> {
        self.add_with_setup(None, step)
    }

    /// The same, and several times quicker where nothing is played.
    #[inline(always)]
    pub fn add_move(&mut self, mv: G::Move) -> Result<(), Fault> {
        match &mut self.unplayed {
            Some(node) if self.tree.node_count() <= MAX_NODES => {
                *node = self.tree.add(*node, Step::Move(mv))
            }
            _ => _ = self.add(Step::Move(mv))?,
        }
        Ok(())
    }

    pub fn add_with_setup(
        &mut self,
        setup: Option<G::Setup>,
        step: Step<G::Move>,
    ) -> Result<NodeId, Fault> {
        self.check_limits()?;
        let node = self.tree.add(self.node(), step);
        let judged = self.tree.move_at(node).filter(|_| self.unplayed.is_none());
        let foul = match (judged, setup) {
            (mv, None) => mv.and_then(|mv| foul(self.position(), mv)),
            (mv, setup) => {
                self.tree.notes_mut(node).setup = setup;
                mv.and_then(|mv| foul(&self.cursor.position_before(&self.tree, node), mv))
            }
        };
        self.go_to(node);
        if let Some(foul) = foul {
            self.warn(FaultKind::IllegalMove, foul);
        }
        Ok(node)
    }

    /// Adding a step does this. A reader that can go on for long without one must do it too.
    #[inline]
    pub fn check_limits(&self) -> Result<(), Fault> {
        let nodes = self.tree.node_count();
        let limit = if nodes > MAX_NODES {
            "2,000,000 nodes in one record"
        } else if self.cursor.replayed > FREE_REPLAYS + MAX_REPLAYS_A_NODE * nodes {
            "100 moves replayed for each node, in going from one variation to the next"
        } else {
            return Ok(());
        };
        Err(Fault::over(limit).at(self.offset))
    }

    /// Adds the move that `play` makes, which it has found to be legal. If it makes none, it must
    /// leave the position as it was.
    #[inline]
    pub fn add_legal(&mut self, play: impl FnOnce(&mut G) -> Option<G::Move>) -> Option<NodeId> {
        (self.tree.node_count() <= MAX_NODES).then_some(())?;
        self.cursor.grow(&mut self.tree, play)
    }

    /// Adds the move that `read` makes of `text`. If it makes none, the text is kept with a
    /// warning, and so is the rest of the line, without one.
    pub fn add_written(
        &mut self,
        text: &str,
        read: impl FnOnce(&G) -> Result<G::Move, MoveError>,
    ) -> Result<NodeId, Fault> {
        if self.is_lost() {
            return self.add(Step::Unread(text.into()));
        }
        let error = match read(self.position()) {
            Ok(mv) => return self.add(Step::Move(mv)),
            Err(error) => error,
        };
        let node = self.add(Step::Unread(text.into()))?;
        let kind = match error {
            MoveError::Syntax => FaultKind::Syntax,
            MoveError::Impossible => FaultKind::IllegalMove,
            MoveError::Ambiguous => FaultKind::AmbiguousMove,
        };
        self.warn(kind, format!("cannot play {}: {error}", crate::text::fit(text, 40, "…")));
        Ok(node)
    }

    /// The notes of the current node. Its setup must not be changed through them.
    pub fn notes(&mut self) -> &mut Notes<G> {
        self.tree.notes_mut(self.node())
    }

    /// As [`Self::notes`], of any node.
    pub fn notes_at(&mut self, node: NodeId) -> &mut Notes<G> {
        self.tree.notes_mut(node)
    }

    /// Records a warning about the current node.
    pub fn warn(&mut self, kind: FaultKind, message: impl Into<String>) {
        let fault = Fault::new(kind, message).at(self.offset);
        Fault { node: Some(self.node()), ..fault }.add_to(&mut self.warnings);
    }

    pub fn finish(self, header: Header, tags: Tags) -> Record<G> {
        let Self { start, tree, warnings, .. } = self;
        Record { header: header.into_owned(), tags, start, tree, warnings }
    }
}

fn foul<G: Game>(position: &G, mv: G::Move) -> Option<String> {
    let foul = position.judge(mv).err()?;
    Some(format!("{} is illegal: {foul}", position.write_move(mv, G::NOTATIONS[0])))
}
