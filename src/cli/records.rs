//! The records of one PATH, or the one that `--index` picks, for `show`, `analyze` and `score`.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Common, Failure, Output};
use crate::format::Location;
use crate::game::Game;
use crate::library::{Found, Passes, Problem, sweep};
use crate::record::{AnyRecord, NodeId, Record};
use crate::source::Source;
use crate::text::count;

#[derive(clap::Args)]
pub struct Records {
    /// A file, an archive or its member, a URL, or - for standard input; FILE#N is its Nth record
    path: PathBuf,
    /// Only the file's Nth record, counting from 1
    #[arg(long, value_name = "N")]
    index: Option<NonZeroUsize>,
    /// The position after N plies of the main line [default: its end]
    #[arg(long = "move", value_name = "N")]
    pub plies: Option<usize>,
}

/// What a worker made of one record.
enum Visited<T> {
    Record { made: T, is_named: bool },
    Skipped,
    Problem(Problem),
}

impl Records {
    /// The path and the record's number, which may be joined by `#` as `list` prints them.
    pub fn chosen(&self, common: &Common) -> (&Path, Option<NonZeroUsize>) {
        let exists = || match &common.tree {
            Some(_) => common.scope(std::slice::from_ref(&self.path), Passes::One).is_ok(),
            None => self.path.exists(),
        };
        let may_be_joined = self.index.is_none() && !exists();
        let joined = self.path.to_str().filter(|_| may_be_joined).and_then(|text| {
            let (path, number) = text.rsplit_once('#')?;
            Some((Path::new(path), Some(number.parse().ok()?)))
        });
        joined.unwrap_or((&self.path, self.index))
    }

    /// Calls `prepare` on worker threads, with a record's path and index, and `finish` in order.
    pub fn each<T: Send>(
        &self,
        common: &Common,
        output: &mut Output,
        prepare: impl Fn(&str, usize, Location, AnyRecord) -> T + Sync,
        mut finish: impl FnMut(T, &mut Output) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (path, index) = self.chosen(common);
        let collection = common.scope(&[path.to_owned()], Passes::One)?.collection;
        let (mut seen, mut finished, mut unreadable) = (0, 0, 0);
        // Says whether the one record that was asked for is now done.
        let mut take = |visited| {
            seen += 1;
            match visited {
                Visited::Skipped => {}
                Visited::Problem(problem) => {
                    unreadable += 1;
                    output.problem(&problem);
                }
                Visited::Record { made, is_named } => {
                    finished += 1;
                    return finish(made, output).map(|()| is_named && index.is_some());
                }
            }
            Ok(false)
        };
        let visit = |batch: &mut Vec<_>, source: &Arc<Source>, found: Found| {
            let problem = |ordinal, fault| {
                Visited::Problem(Problem { source: source.clone(), ordinal, fault })
            };
            batch.push(match found {
                Found::Fault(fault) => problem(None, fault),
                Found::Record(ordinal, _) if index.is_some_and(|index| index.get() != ordinal) => {
                    Visited::Skipped
                }
                Found::Record(ordinal, raw) => match raw.read() {
                    Err(fault) => problem(Some(ordinal), fault),
                    Ok(record) => Visited::Record {
                        made: prepare(&source.name(), ordinal, raw.location, record),
                        is_named: source.is_named(),
                    },
                },
            })
        };
        let stopped = sweep(&collection, visit, |batch| {
            let stop = batch.into_iter().map(&mut take).find(|done| !matches!(done, Ok(false)));
            stop.map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        stopped.break_value().transpose()?;
        match index {
            _ if finished == 0 && unreadable > 0 => output.mark_failed(),
            Some(index) if finished == 0 => {
                let (path, held) = (path.display(), count(seen, "record"));
                return Err(Failure::Usage(format!("--index {index}: {path} holds {held}")));
            }
            _ => {}
        }
        Ok(())
    }

    /// The node that `--move` names, with a message if the record ends before it.
    pub fn node<G: Game>(
        &self,
        path: &str,
        ordinal: usize,
        record: &Record<G>,
    ) -> (NodeId, Option<String>) {
        let node = record.node_after(self.plies.unwrap_or(usize::MAX));
        let length = record.tree.ply(node);
        let beyond = self.plies.filter(|&plies| plies > length);
        (
            node,
            beyond.map(|plies| {
                format!("{path}: record {ordinal} ends at ply {length}, before --move {plies}")
            }),
        )
    }
}
