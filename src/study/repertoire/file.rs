//! A repertoire's file: reads it, and adds a line to it.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use super::{after, start_of};
use crate::export::{SaveTo, Storage, append, save_as};
use crate::format::{Overrides, Tagged};
use crate::game::{Cells, PositionKey, Side};
use crate::library::{Collection, Entry, Found, Passes, sweep};
use crate::record::{
    Fault, Field, FileError, NodeId, ORIENTATION, Record, Recorded, Step, options,
};
use crate::source::{Original, Source};

/// A larger file is a collection of games, and named by mistake.
const MOST_RECORDS: usize = 10_000;

/// The file's records of one game.
pub fn read_file<G: Recorded>(path: &Path) -> Result<Vec<(Entry, Record<G>)>, FileError> {
    let collection = Collection::new(&[path.to_owned()], Overrides::default(), Passes::One);
    let visit = |batch: &mut Vec<_>, source: &Arc<Source>, found: Found| {
        batch.push(match found {
            Found::Fault(fault) => Err(fault),
            Found::Record(ordinal, raw) => {
                let entry = Entry { source: source.clone(), ordinal, location: raw.location };
                raw.read().map(|record| G::from_any(record).map(|record| (entry, record)))
            }
        })
    };
    let mut records = Vec::new();
    let stopped = sweep(&collection, visit, |batch| {
        for read in batch {
            records.extend(read.map_or_else(ControlFlow::Break, ControlFlow::Continue)?);
        }
        match records.len() > MOST_RECORDS {
            true => ControlFlow::Break(Fault::over("10,000 records in a repertoire")),
            false => ControlFlow::Continue(()),
        }
    });
    stopped.break_value().map_or(Ok(records), |fault| Err(FileError::new(path, fault)))
}

/// Adds the moves to the record that has most of them already, or else as a new one, to a file that is
/// made if need be. Gives the number of moves that are new.
pub fn add_line<G: Cells + Recorded + Tagged>(
    path: &Path,
    (mut start, moves): (G, Vec<G::Move>),
    owner: Option<Side>,
    storage: &dyn Storage,
) -> Result<usize, FileError> {
    if path.is_dir() {
        return Err(FileError::saying(path, "it is a folder"));
    }
    let is_blank = path.metadata().ok().map(|found| found.len() == 0);
    moves.first().into_iter().for_each(|&mv| start.give_turn(start.mover(mv)));
    let records = if is_blank == Some(false) { read_file::<G>(path)? } else { Vec::new() };
    // A finished game in the same file is not to be touched.
    let open =
        records.into_iter().filter(|it| it.1.header.winner.is_none() || it.1.is_repertoire());
    let fits =
        open.filter_map(|(entry, record)| Some((follow(&record, &start, &moves)?, entry, record)));
    let Some(((node, rest), entry, mut record)) = fits.min_by_key(|it| it.0.1.len()) else {
        let record = G::to_any(fresh(start, &moves, owner));
        match is_blank {
            Some(_) => _ = append(&record, path, storage)?,
            None => _ = save_as(&record, "", path.to_owned(), storage)?,
        }
        return Ok(moves.len());
    };
    if record.add_line(node, &rest).is_some() {
        let record = G::to_any(record);
        let original =
            Original::of(&entry, &record).map_err(|fault| FileError::new(path, fault))?;
        SaveTo::Over(original).save(&record, "", storage)?;
    }
    Ok(rest.len())
}

fn fresh<G: Tagged>(start: G, moves: &[G::Move], owner: Option<Side>) -> Record<G> {
    let mut record = Record::new(start);
    let whose = owner.map(|side| format!(" for {}", G::KIND.side_name(side))).unwrap_or_default();
    record.header.fill(Field::Event, format!("Repertoire{whose}"));
    record.header.handicap = record.start.as_go().map_or(0, |go| go.conditions.handicap);
    owner.into_iter().for_each(|side| record.set_tag(ORIENTATION, G::KIND.colour(side)));
    moves.iter().fold(NodeId::ROOT, |node, &mv| record.tree.add(node, Step::Move(mv)));
    record
}

/// The last node that the record shares with the line, and the line's other moves as they lie on the
/// record's board. `None` if the record does not start in the line.
fn follow<G: Cells>(
    record: &Record<G>,
    start: &G,
    moves: &[G::Move],
) -> Option<(NodeId, Vec<G::Move>)> {
    let (tree, (first, own_start), shape) = (&record.tree, start_of(record), start.shape());
    let (wanted, mut position) = (PositionKey::of(&own_start), start.clone());
    let mut ways = Vec::new();
    for skipped in 0..=moves.len() {
        let keys = PositionKey::turned(&position, shape.turns());
        for (&turn, _) in shape.turns().iter().zip(keys).filter(|it| it.1 == wanted) {
            let mut rest =
                moves[skipped..].iter().map(|&mv| G::turned_move(mv, shape, turn)).peekable();
            let mut node = first;
            let with =
                |node, mv| options(tree, node).into_iter().find(|&it| tree.move_at(it) == Some(mv));
            while let Some(next) = rest.peek().and_then(|&mv| with(node, mv)) {
                (node, _) = (next, rest.next());
            }
            ways.push((node, Vec::from_iter(rest)));
        }
        match moves.get(skipped) {
            Some(&mv) if ways.is_empty() => position = after(&position, mv),
            _ => break,
        }
    }
    ways.into_iter().min_by_key(|way| way.1.len())
}
