//! The earlier states of a record that is being edited, for undoing and redoing.

use std::collections::VecDeque;

/// The oldest states are forgotten when all of them together have more nodes than this.
const MOST_NODES: usize = 4_000_000;

/// Each state of the record has a revision of its own. The record as it was read has 0.
pub struct UndoHistory<S> {
    past: VecDeque<Version<S>>,
    future: Vec<Version<S>>,
    revision: u64,
    latest: u64,
    /// `None` if no state has been saved.
    saved: Option<u64>,
}

struct Version<S> {
    state: S,
    revision: u64,
    nodes: usize,
}

impl<S> Default for UndoHistory<S> {
    fn default() -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), revision: 0, latest: 0, saved: Some(0) }
    }
}

impl<S> UndoHistory<S> {
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_saved(&self) -> bool {
        self.saved == Some(self.revision)
    }

    pub fn set_saved(&mut self, is_saved: bool) {
        self.saved = is_saved.then_some(self.revision);
    }

    /// Takes the state from just before a change, and the size of its tree.
    pub fn push(&mut self, state: S, nodes: usize) {
        let mut total = nodes + self.past.iter().map(|entry| entry.nodes).sum::<usize>();
        while let Some(oldest) = self.past.pop_front_if(|_| total > MOST_NODES) {
            total -= oldest.nodes;
        }
        self.past.push_back(Version { state, revision: self.revision, nodes });
        self.future.clear();
        self.amend();
    }

    /// Notes a change that is undone together with the one before it.
    pub fn amend(&mut self) {
        self.latest += 1;
        self.revision = self.latest;
    }

    /// `swap` is given the earlier state, and returns the one that it replaces. False if there is none.
    pub fn undo(&mut self, swap: impl FnOnce(S) -> S) -> bool {
        let Some(entry) = self.past.pop_back() else { return false };
        let undone = self.enter(entry, swap);
        self.future.push(undone);
        true
    }

    pub fn redo(&mut self, swap: impl FnOnce(S) -> S) -> bool {
        let Some(entry) = self.future.pop() else { return false };
        let left = self.enter(entry, swap);
        self.past.push_back(left);
        true
    }

    fn enter(&mut self, entry: Version<S>, swap: impl FnOnce(S) -> S) -> Version<S> {
        let revision = std::mem::replace(&mut self.revision, entry.revision);
        Version { state: swap(entry.state), revision, nodes: entry.nodes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_saved_state_counts_as_saved() {
        let mut history = UndoHistory::default();
        history.push('a', 1);
        history.set_saved(true);
        assert!(history.undo(|_| 'b') && !history.is_saved());
        assert!(history.redo(|_| 'a') && history.is_saved());
        history.undo(|_| 'b');
        history.push('a', 1);
        assert!(!history.is_saved() && !history.redo(|state| state));
    }

    #[test]
    fn a_huge_record_keeps_its_last_states() {
        let mut history = UndoHistory::default();
        "abc".chars().for_each(|state| history.push(state, MOST_NODES / 2));
        assert_eq!([(); 3].map(|()| history.undo(|state| state)), [true, true, false]);
    }
}
