//! A change to a record that can be taken back, and costs only the memory of what it changes.

use std::mem::{replace, swap};

use super::tree::TreePatch;
use super::{Fault, Header, NodeId, Record, Tags};
use crate::game::Game;

/// A part that it leaves alone is `None`.
pub struct Patch<G: Game> {
    header: Option<Box<Header<'static>>>,
    tags: Option<Tags>,
    warnings: Option<Vec<Fault>>,
    start: G,
    tree: TreePatch<G>,
}

impl<G: Game> Record<G> {
    /// What turns this record into `other`, of which it is a changed copy.
    pub fn patch_to(&self, other: Self) -> Patch<G> {
        Patch {
            header: (other.header != self.header).then(|| other.header.into()),
            tags: Some(other.tags).filter(|tags| tags.iter().ne(self.tags.iter())),
            warnings: Some(other.warnings).filter(|warnings| *warnings != self.warnings),
            start: other.start,
            tree: self.tree.patch_to(other.tree),
        }
    }

    /// Gives the patch that undoes it.
    pub fn patch(&mut self, mut patch: Patch<G>) -> Patch<G> {
        patch.header.iter_mut().for_each(|header| swap(&mut **header, &mut self.header));
        patch.tags.iter_mut().for_each(|tags| swap(tags, &mut self.tags));
        patch.warnings.iter_mut().for_each(|warnings| swap(warnings, &mut self.warnings));
        Patch {
            start: replace(&mut self.start, patch.start),
            tree: self.tree.patch(patch.tree),
            ..patch
        }
    }

    /// Removes a node other than the root, with all that follows it. Gives the id that its parent
    /// then has, and what undoes it.
    pub fn cut(&mut self, unwanted: NodeId) -> (NodeId, Patch<G>) {
        let tree = self.tree.patch_without(unwanted);
        let parent = self.tree.parent(unwanted).and_then(|parent| tree.id_after(parent));
        let kept = Vec::from_iter(self.warnings.iter().filter_map(|fault| match fault.node {
            Some(node) => Some(Fault { node: Some(tree.id_after(node)?), ..fault.clone() }),
            None => Some(fault.clone()),
        }));
        let (warnings, start) = (Some(kept).filter(|it| *it != self.warnings), self.start.clone());
        let undoing = self.patch(Patch { header: None, tags: None, warnings, start, tree });
        (parent.unwrap_or(NodeId::ROOT), undoing)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::game::go::Go;
    use crate::record::Step;

    fn edited(record: &mut Record<Go>, change: impl FnOnce(&mut Record<Go>)) -> Patch<Go> {
        let before = record.clone();
        change(record);
        record.patch_to(before)
    }

    fn comments_from(record: &Record<Go>, node: NodeId) -> Vec<String> {
        let (tree, own) = (&record.tree, record.tree.comment(node).map(str::to_owned));
        own.into_iter()
            .chain(tree.children(node).flat_map(|it| comments_from(record, it)))
            .collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_edits_are_undone_and_redone(edits in vec((0..8, any::<Index>()), 0..40)) {
            let (mut record, mut states, mut patches) = (Record::new(Go::default()), Vec::new(), Vec::new());
            for (number, (kind, place)) in edits.into_iter().enumerate() {
                states.push(format!("{record:?}"));
                let node = record.tree.ids().nth(place.index(record.tree.node_count())).unwrap();
                patches.push(match kind {
                    0 if node != NodeId::ROOT => {
                        let (mut left, gone) = (comments_from(&record, NodeId::ROOT), comments_from(&record, node));
                        left.retain(|comment| !gone.contains(comment));
                        let (_, undoing) = record.cut(node);
                        prop_assert_eq!(comments_from(&record, NodeId::ROOT), left);
                        undoing
                    }
                    1 => edited(&mut record, |it| it.tree.promote(node)),
                    2 => edited(&mut record, |it| it.tags.push("GN", number.to_string())),
                    _ => edited(&mut record, |it| {
                        let child = it.tree.add(node, Step::Pause);
                        it.tree.notes_mut(child).comment = number.to_string();
                    }),
                });
            }
            let (last, mut undone) = (format!("{record:?}"), Vec::new());
            for (patch, state) in patches.into_iter().zip(states).rev() {
                undone.push(record.patch(patch));
                prop_assert_eq!(format!("{record:?}"), state);
            }
            undone.into_iter().rev().for_each(|patch| _ = record.patch(patch));
            prop_assert_eq!(format!("{record:?}"), last);
        }
    }

    #[test]
    fn a_small_edit_of_a_large_record_holds_few_nodes() {
        let mut record = Record::new(Go::default());
        let first = record.tree.add(NodeId::ROOT, Step::Pause);
        (0..5000).fold(NodeId::ROOT, |node, _| {
            record.tree.notes_mut(node).comment = "long".to_owned();
            record.tree.add(node, Step::Pause)
        });
        let commented = edited(&mut record, |it| it.tree.notes_mut(NodeId::ROOT).add_comment("er"));
        assert_eq!([commented, record.cut(first).1].map(|it| it.tree.nodes_held()), [1, 2]);
    }
}
