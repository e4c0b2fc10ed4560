//! Decides whether a file may go on a member's shelf. Whoever opens it holds its records' headers
//! and one record's tree in memory, so its bytes are not the only measure.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use crate::format::{Clues, Overrides, Raw, Scanner};
use crate::record::{Fault, with_record};
use crate::source::{Files, Root, Stamp, is_packed};
use crate::text::grouped;

/// The large joseki dictionaries fit.
const LARGEST_RECORD: u32 = 4 << 20;
const MOST_NODES: usize = 250_000;
/// On the whole shelf.
const MOST_RECORDS: usize = 200_000;

/// Remembers how many records each file of one shelf holds.
#[derive(Default)]
pub struct Inspector(HashMap<Stamp, usize>);

impl Inspector {
    /// Whether the bytes may become the file at this path. One record that can be read is enough,
    /// as real files have faults.
    pub fn check(&mut self, bytes: &[u8], path: &Path, shelf: &Path) -> Result<(), Fault> {
        if is_packed(bytes) {
            return Err(Fault::unreadable(
                "it is compressed or an archive: upload the records themselves",
            ));
        }
        let (mut records, mut is_readable, mut fault) =
            (self.records_beside(path, shelf), false, None);
        let ended = each_record(bytes, path, |raw| {
            records += 1;
            check(records <= MOST_RECORDS, || {
                format!("{} records on a shelf", grouped(MOST_RECORDS))
            })?;
            check(raw.location.length <= LARGEST_RECORD, || {
                format!("{} MiB for one record", LARGEST_RECORD >> 20)
            })?;
            if is_readable && raw.location.length as usize <= MOST_NODES {
                return Ok(());
            }
            let read = raw.read().map(|record| with_record!(record, it => it.tree.node_count()));
            let nodes = read.map_err(|why| _ = fault.get_or_insert(why));
            is_readable |= nodes.is_ok();
            check(nodes.unwrap_or(0) <= MOST_NODES, || {
                format!("{} nodes for one record", grouped(MOST_NODES))
            })
        })?;
        let no_record = || Fault::unreadable("not a game record in any known format");
        if is_readable { Ok(()) } else { Err(fault.or(ended).unwrap_or_else(no_record)) }
    }

    fn records_beside(&mut self, path: &Path, shelf: &Path) -> usize {
        let (roots, known) = ([Root::new(shelf, false)], std::mem::take(&mut self.0));
        let others = Files::new(&roots, None).filter(|(file, _)| file.path != path);
        let counts = others.filter_map(|(file, _)| {
            let count = known.get(&file.stamp?).copied().unwrap_or_else(|| count_in(&file.path));
            self.0.insert(file.stamp?, count);
            Some(count)
        });
        counts.sum()
    }
}

fn check(is_within: bool, limit: impl FnOnce() -> String) -> Result<(), Fault> {
    if is_within { Ok(()) } else { Err(Fault::over(&limit())) }
}

fn count_in(path: &Path) -> usize {
    let mut count = 0;
    let _ = each_record(&fs::read(path).unwrap_or_default(), path, |_| {
        count += 1;
        Ok(())
    });
    count
}

/// Fails only if `visit` does. Gives the fault that ended the file early, if one did.
fn each_record(
    bytes: &[u8],
    path: &Path,
    mut visit: impl FnMut(Raw) -> Result<(), Fault>,
) -> Result<Option<Fault>, Fault> {
    let extension = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
    let mut scanner =
        match Scanner::open(bytes, Clues { extension, charset: None }, Overrides::default()) {
            Ok(Some(scanner)) => scanner,
            unknown => return Ok(unknown.err()),
        };
    loop {
        match scanner.next() {
            Ok(Some(raw)) => visit(raw)?,
            ended => return Ok(ended.err()),
        }
    }
}
