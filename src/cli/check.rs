//! `kifu check`

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Common, Failure, Output};
use crate::export::json::{self, Warning};
use crate::game::{Game, Outcome};
use crate::library::{Found, Passes, sweep};
use crate::record::{Fault, FaultKind, Field, Record, with_record};
use crate::source::Source;
use crate::text::{count, printable};

#[derive(clap::Args)]
pub struct Check {
    /// Folders, files, archives, URLs, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print one JSON object for each fault
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Findings {
    records: usize,
    /// A line for each fault.
    lines: Vec<io::Result<Vec<u8>>>,
}

impl Check {
    pub fn run(self, common: &Common, output: &mut Output) -> Result<(), Failure> {
        let collection = common.collection(&self.paths, Passes::One);
        let (mut records, mut faults) = (0, 0);
        output.start_progress(&collection, "Checking");
        let stopped = sweep(
            &collection,
            |findings, source, found| self.examine(findings, source, found),
            |findings: Findings| {
                records += findings.records;
                faults += findings.lines.len();
                let written = findings.lines.into_iter().try_for_each(|line| output.write(&line?));
                written.err().map_or(ControlFlow::Continue(()), ControlFlow::Break)
            },
        );
        output.end_progress();
        stopped.break_value().map_or(Ok(()), Err)?;
        if faults > 0 {
            output.mark_failed();
        }
        if !self.json {
            output.message(&format!(
                "Checked {}: {}.",
                count(records, "record"),
                count(faults, "fault")
            ));
        }
        Ok(())
    }

    /// Reading a record replays and judges every move.
    fn examine(&self, findings: &mut Findings, source: &Arc<Source>, found: Found) {
        let mut report = |warning: Warning| {
            findings.lines.push(if self.json {
                json::line(&warning)
            } else {
                Ok(format!("{}\n", printable(&warning.to_string())).into())
            });
        };
        match found {
            Found::Fault(fault) => report(Warning::new(&source.name(), None, &fault)),
            Found::Record(ordinal, raw) => {
                findings.records += 1;
                match raw.read() {
                    Err(fault) => report(Warning::new(&source.name(), Some(ordinal), &fault)),
                    Ok(record) => with_record!(record, mut record => {
                        let wrong = wrong_result(&record).map(|fault| raw.at_its_start(fault));
                        record.warnings.extend(wrong);
                        Warning::all(&source.name(), ordinal, &record).into_iter().for_each(report)
                    }),
                }
            }
        }
    }
}

/// A result that a mate at the end of the main line contradicts. A mate by an illegal move loses.
fn wrong_result<G: Game>(record: &Record<G>) -> Option<Fault> {
    let (stated, last) = (record.header.winner?, record.node_after(usize::MAX));
    let is_foul = |fault: &Fault| fault.kind == FaultKind::IllegalMove;
    let (plies, first) = (record.tree.ply(last), record.start.turn());
    // Only the last mover can have mated, so most results need no replay.
    let last_mover = if plies % 2 == 1 { first } else { !first };
    let is_in_doubt = !G::PLACES_STONES
        && stated != Outcome::Win(last_mover)
        && plies == record.tree.main_moves().count()
        && !record.warnings.iter().any(is_foul);
    is_in_doubt.then_some(())?;
    let Outcome::Win(winner) =
        record.position_at(last).outcome().filter(|&board| board != stated)?
    else {
        return None;
    };
    let (result, winner) =
        (record.header.get(Field::Result).unwrap_or_default(), G::KIND.side_name(winner));
    let message = format!("the result is given as {result}, but {winner} has won on the board");
    Some(Fault { node: Some(last), ..Fault::new(FaultKind::WrongResult, message) })
}
