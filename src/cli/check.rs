//! `kifu check`

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Common, Failure, Output};
use crate::export::json::{self, Warning};
use crate::game::shogi::ending::DECLARATION;
use crate::game::{History, Outcome, Reason, Refereed, referee};
use crate::library::{Found, Passes, sweep};
use crate::record::{Fault, FaultKind, Field, NodeId, Record, Step, with_record};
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

/// A result that the rules contradict at the end of the main line. An illegal move may lose first.
fn wrong_result<G: Refereed>(record: &Record<G>) -> Option<Fault> {
    let (stated, last) = (record.header.winner?, record.node_after(usize::MAX));
    let is_foul = |fault: &Fault| fault.kind == FaultKind::IllegalMove;
    let is_in_doubt = !G::PLACES_STONES
        && record.tree.ply(last) == record.tree.main_moves().count()
        && !record.warnings.iter().any(is_foul);
    is_in_doubt.then_some(())?;
    let truth = mate(record, last, stated)
        .or_else(|| false_declaration(record, last))
        .or_else(|| forbidden_repetition(record, last, stated))?;
    let result = record.header.get(Field::Result).unwrap_or_default();
    let message = format!("the result is given as {result}, but {truth}");
    Some(Fault { node: Some(last), ..Fault::new(FaultKind::WrongResult, message) })
}

fn mate<G: Refereed>(record: &Record<G>, last: NodeId, stated: Outcome) -> Option<String> {
    // Only the last mover can have mated, so most results need no replay.
    let first = record.start.turn();
    let last_mover = if record.tree.ply(last) % 2 == 1 { first } else { !first };
    (stated != Outcome::Win(last_mover)).then_some(())?;
    match record.position_at(last).outcome().filter(|&board| board != stated)? {
        Outcome::Win(winner) => Some(format!("{} has won on the board", G::KIND.side_name(winner))),
        Outcome::Draw => None,
    }
}

fn false_declaration<G: Refereed>(record: &Record<G>, last: NodeId) -> Option<String> {
    matches!(record.tree.step(last), Step::End(word) if **word == *DECLARATION.kif).then_some(())?;
    let position = record.position_at(last);
    let (side, why) =
        (G::KIND.side_name(position.turn()), position.declaration(&record.start)?.err()?);
    Some(format!("{side} cannot declare a win: {why}"))
}

fn forbidden_repetition<G: Refereed>(
    record: &Record<G>,
    last: NodeId,
    stated: Outcome,
) -> Option<String> {
    // A repetition repeats its last move too, which spares most games the replay.
    let moves = Vec::from_iter(
        record.tree.ancestry(last).filter_map(|node| record.tree.move_at(node)).take(40),
    );
    (G::FORBIDS_PERPETUAL_CHECK && moves.get(1..)?.contains(moves.first()?)).then_some(())?;
    let ruling = referee::rule(&History::at(record, last))?;
    let is_offence = matches!(ruling.reason, Reason::PerpetualCheck | Reason::PerpetualChase);
    (is_offence && ruling.outcome != Some(stated)).then(|| referee::verdict(ruling, G::KIND))
}
