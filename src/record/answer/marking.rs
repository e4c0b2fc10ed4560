//! Marks a line of a problem as right or wrong, in words that every format keeps.

use super::AnswerKey;
use crate::game::Game;
use crate::record::{NodeId, Record};

const RIGHT: &str = "Correct";
const WRONG: &str = "Wrong";

impl<G: Game> Record<G> {
    /// Whether kifu has marked the move, and if so whether as right.
    pub fn answer_mark(&self, node: NodeId) -> Option<bool> {
        let last = self.tree.comment(node)?.lines().rfind(|line| [RIGHT, WRONG].contains(line))?;
        Some(last == RIGHT)
    }

    /// `None` removes the mark.
    pub fn mark_answer(&mut self, node: NodeId, is_right: Option<bool>) {
        let notes = self.tree.notes_mut(node);
        notes.remove_lines(&[RIGHT, WRONG]);
        is_right.into_iter().for_each(|it| notes.add_comment(if it { RIGHT } else { WRONG }));
        if G::PLACES_STONES || is_right != Some(true) {
            return;
        }
        // Outside Go an answer is the main line, or a line whose first move is marked.
        for fork in
            Vec::from_iter(self.tree.ancestry(node).filter(|&it| self.tree.starts_variation(it)))
        {
            let main = self.tree.parent(fork).and_then(|parent| self.tree.next(parent));
            let is_right = |node| self.answer_mark(node) == Some(true);
            if !main.is_some_and(|main| self.tree.line_from(main).any(is_right)) {
                self.tree.promote(fork);
            } else if self.tree.ply(fork) == 1 && !is_right(fork) {
                self.mark_answer(fork, Some(true));
            }
        }
    }

    /// Whether training takes the moves to this node for right.
    pub fn is_answer(&self, node: NodeId) -> bool {
        let (tree, start) = (&self.tree, self.node_after(0));
        let key = AnswerKey::new(self, start, self.position_at(start).turn());
        let mut way = Vec::from_iter(tree.ancestry(node).filter(|&it| tree.move_at(it).is_some()));
        way.push(start);
        way.windows(2).all(|pair| key.moves(tree, pair[1]).contains(&pair[0]))
    }
}
