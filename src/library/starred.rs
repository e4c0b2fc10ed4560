//! Finds the starred rows. A star names its record by the moves, so the rows that have its
//! players are read, each once.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use super::search::Lexicon;
use super::{Collection, Found, Index, Part, Passes, Row, sweep_parts};
use crate::game::Side;
use crate::home::Stars;
use crate::record::Identity;
use crate::source::Source;
use crate::source::UNWATCHED;

/// By row. `None` is a record that cannot be read.
#[derive(Clone, Default)]
pub struct Identities(Arc<Mutex<HashMap<usize, Option<Identity>>>>);

pub fn starred_rows(index: &Index, stars: &Stars) -> Vec<bool> {
    let mut known = index.derived().identities.0.lock().unwrap_or_else(PoisonError::into_inner);
    let unknown = candidates(index, stars).filter(|row| !known.contains_key(&row.id()));
    let (plain, packed): (Vec<_>, Vec<_>) = unknown.partition(|row| row.source().is_plain());
    for row in plain {
        let record = row.entry().read(index.overrides(), UNWATCHED);
        known.insert(row.id(), record.ok().as_ref().map(Identity::of));
    }
    known.extend(packed.iter().map(|row| (row.id(), None)));
    known.extend(read_in_one_pass(index, &packed));
    let mut is_starred = vec![false; index.len()];
    known.iter().for_each(|(&row, identity)| {
        is_starred[row] = identity.is_some_and(|it| stars.contains(it))
    });
    is_starred
}

/// The rows with the game and the players of some star.
fn candidates<'a>(index: &'a Index, stars: &Stars) -> impl Iterator<Item = Row<'a>> {
    let mut numbers = HashMap::from([(String::new(), 0)]);
    let mut number = |name: String| {
        let next = numbers.len();
        *numbers.entry(name).or_insert(next)
    };
    let pairings: HashSet<_> =
        stars.pairings().map(|(game, players)| (game, players.map(&mut number))).collect();
    let mut by_name = vec![Some(0); Lexicon::PLAYERS.len(index)];
    for (id, name) in Lexicon::PLAYERS.folded(index).iter() {
        by_name[id] = numbers.get(name).copied();
    }
    (0..index.len() as u32).map(|row| index.row(row)).filter(move |row| {
        let [first, second] = Side::BOTH.map(|side| by_name[row.player_id(side)]);
        first.zip(second).is_some_and(|pair| pairings.contains(&(row.game(), pair.into())))
    })
}

/// Reaching a record of a compressed file means unpacking all those before it.
fn read_in_one_pass(index: &Index, rows: &[Row]) -> Vec<(usize, Option<Identity>)> {
    let wanted: HashMap<_, _> =
        rows.iter().map(|row| ((&**row.source(), row.ordinal()), row.id())).collect();
    let mut origins = Vec::from_iter(rows.iter().map(|row| row.source().origin.clone()));
    origins.dedup();
    let parts = || origins.into_iter().map(|origin| Part::whole(origin, None));
    let read = |batch: &mut Vec<_>, source: &Arc<Source>, found: Found| {
        if let Found::Record(ordinal, raw) = found
            && let Some(&row) = wanted.get(&(source, ordinal))
        {
            batch.push((row, raw.read().ok().as_ref().map(Identity::of)));
        }
    };
    let mut identities = Vec::new();
    let collection = Collection::new(&[], index.overrides(), Passes::One);
    let ControlFlow::Continue(()) = sweep_parts(&collection, parts, read, |batch| {
        identities.extend(batch);
        ControlFlow::<std::convert::Infallible>::Continue(())
    });
    identities
}
