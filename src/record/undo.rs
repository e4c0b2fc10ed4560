//! The earlier states of a record that is being edited, for undoing and redoing.

/// Each state of the record has a revision of its own. The record as it was read has 0.
pub struct UndoHistory<S> {
    past: Vec<Version<S>>,
    future: Vec<Version<S>>,
    revision: u64,
    latest: u64,
    /// `None` if no state has been saved.
    saved: Option<u64>,
}

struct Version<S> {
    state: S,
    revision: u64,
}

impl<S> Default for UndoHistory<S> {
    fn default() -> Self {
        Self { past: Vec::new(), future: Vec::new(), revision: 0, latest: 0, saved: Some(0) }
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

    /// Takes what leads back to the state from just before a change.
    pub fn push(&mut self, state: S) {
        self.past.push(Version { state, revision: self.revision });
        self.future.clear();
        self.amend();
    }

    /// Notes a change that is undone together with the one before it.
    pub fn amend(&mut self) {
        self.latest += 1;
        self.revision = self.latest;
    }

    /// `swap` is given what leads to the earlier state, and returns what leads back. False if there is none.
    pub fn undo(&mut self, swap: impl FnOnce(S) -> S) -> bool {
        let Some(entry) = self.past.pop() else { return false };
        let undone = self.enter(entry, swap);
        self.future.push(undone);
        true
    }

    pub fn redo(&mut self, swap: impl FnOnce(S) -> S) -> bool {
        let Some(entry) = self.future.pop() else { return false };
        let left = self.enter(entry, swap);
        self.past.push(left);
        true
    }

    fn enter(&mut self, entry: Version<S>, swap: impl FnOnce(S) -> S) -> Version<S> {
        let revision = std::mem::replace(&mut self.revision, entry.revision);
        Version { state: swap(entry.state), revision }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_saved_state_counts_as_saved() {
        let mut history = UndoHistory::default();
        history.push('a');
        history.set_saved(true);
        assert!(history.undo(|_| 'b') && !history.is_saved());
        assert!(history.redo(|_| 'a') && history.is_saved());
        history.undo(|_| 'b');
        history.push('a');
        assert!(!history.is_saved() && !history.redo(|state| state));
    }
}
