//! Indexes a collection, reading only what an older index does not already know.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use crossbeam_channel::{Receiver, unbounded};

use super::index::{Batch, IndexBuilder, Reuse};
use super::sweep::{Part, sweep_finishing};
use super::{Collection, Found, Index};
use crate::source::{Origin, Source};

/// The collection as it is now, or `None` if `old` is still right.
///
/// `progress` sees the new index after each batch of records. If it stops the work, that too gives `None`.
pub fn update_index(
    collection: &Collection,
    old: &Index,
    mut progress: impl FnMut(&Index) -> ControlFlow<()>,
) -> Option<Index> {
    update_index_along(collection, old, |(), _, _| {}, |index, ()| progress(index))
}

/// The same, and `visit` is shown each record that is read and gets a row. `consume` is given what
/// it makes of them once the index has those rows.
pub(super) fn update_index_along<B: Default + Send>(
    collection: &Collection,
    old: &Index,
    visit: impl Fn(&mut B, &Arc<Source>, Found) + Sync,
    mut consume: impl FnMut(&Index, B) -> ControlFlow<()>,
) -> Option<Index> {
    if collection.is_as_in(old) {
        return None;
    }
    // The walk runs ahead of the reading. It announces every file, and passes on those to be read.
    let (announce, files) = unbounded();
    let parts = move || {
        let known: HashMap<_, _> =
            old.origins().map(|origin| origin.path.as_os_str()).zip(0..).collect();
        collection.walk().filter_map(move |(origin, fault)| {
            let reuse =
                known.get(origin.path.as_os_str()).and_then(|&file| old.reuse(file, &origin));
            let origin = Arc::new(origin);
            announce.send((origin.clone(), reuse)).ok()?;
            match reuse {
                Some(Reuse { resume: None, .. }) => {
                    collection.count_read(origin.stamp.map_or(0, |stamp| stamp.size));
                    None
                }
                _ => Some(Part { origin, fault, resume: reuse.and_then(|reuse| reuse.resume) }),
            }
        })
    };
    let common = Default::default();
    let mut builder = IndexBuilder::new(old, &common);
    let add = |(batch, other): &mut (Batch, B), source: &Arc<Source>, found: Found| {
        if batch.add(source, &found) {
            visit(other, source, found);
        }
    };
    let finish = |(batch, _): &mut (Batch, B)| batch.look_up(&common);
    let flow = sweep_finishing(collection, parts, add, finish, |(batch, other)| {
        builder.append(batch, |builder, origin| begin_files_up_to(origin, builder, &files));
        consume(builder.index(), other)
    });
    flow.is_continue().then(|| {
        files.try_iter().for_each(|(origin, reuse)| builder.begin_file(origin, reuse));
        builder.finish().with_overrides(collection.overrides)
    })
}

fn begin_files_up_to(
    wanted: &Arc<Origin>,
    builder: &mut IndexBuilder,
    files: &Receiver<(Arc<Origin>, Option<Reuse>)>,
) {
    while !builder.index().origins().next_back().is_some_and(|last| Arc::ptr_eq(last, wanted))
        && let Ok((origin, reuse)) = files.try_recv()
    {
        builder.begin_file(origin, reuse);
    }
}
