//! Says where else in the record the position arises, and goes there.

use super::travel::Destination;
use super::{Browsable, Viewer};
use crate::record::NodeId;
use crate::ui::prelude::*;

impl<G: Browsable> Viewer<G> {
    fn transposition(&self) -> Option<(NodeId, usize)> {
        self.transpositions.at(self.cursor.node())
    }

    pub(super) fn transposed(&self) -> Destination {
        Ok(self.transposition().ok_or("This position arises nowhere else in the record.")?.0)
    }

    /// `Also after 3. c4 in the main line. ~ goes there.`
    pub(super) fn transposition_note(&self, cx: &Context) -> Option<String> {
        let ((other, all), tree) = (self.transposition()?, &self.record.tree);
        let is_in_line = self.cursor.is_on_path(tree, other)
            || tree.ancestry(other).any(|node| node == self.cursor.node());
        let line = match () {
            _ if is_in_line => "this line",
            _ if tree.variation_of(other).is_none() => "the main line",
            _ => "a variation",
        };
        let played =
            self.caption(&mut self.cursor.clone(), other, cx.viewport()).in_text(true).concat();
        let more = if all > 2 { format!(" (+{})", all - 2) } else { String::new() };
        let key = cx.key(Mode::Viewer, Action::Transpose);
        Some(format!("This position also arises after {played} in {line}{more}. {key} goes there."))
    }
}
