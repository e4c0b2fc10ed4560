//! Finds the starred rows. A star names its record by the moves, which the index lacks, so the rows
//! that have a star's players are read, each once.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::Break;
use std::sync::{Arc, Mutex};

use super::search::Lexicon;
use super::{Collection, Found, Index, Part, Passes, Row, sweep_parts};
use crate::game::Side;
use crate::home::Stars;
use crate::record::Identity;
use crate::source::{Source, UNWATCHED, Watch, locked};

/// The identity of each row that has been read. `None` is a record that cannot be.
#[derive(Clone, Default)]
pub struct Identities(Arc<Mutex<HashMap<usize, Option<Identity>>>>);

/// The starred ones among the rows. If `watch` stops the reading, some may be missing.
pub fn starred_rows<'a>(
    index: &'a Index,
    rows: impl Iterator<Item = u32>,
    stars: &Stars,
    watch: Watch,
) -> Vec<Row<'a>> {
    let (known, mut found) = (&index.derived().identities.0, candidates(index, rows, stars));
    let unknown = found.iter().copied().filter(|row| !locked(known).contains_key(&row.id()));
    let (plain, packed): (Vec<_>, Vec<_>) = unknown.partition(|row| row.source().is_plain());
    let read = |row: Row| row.entry().read(index.overrides(), UNWATCHED).ok();
    let mut identities = HashMap::new();
    for row in plain.into_iter().take_while(|_| watch(0.0).is_continue()) {
        identities.insert(row.id(), read(row).as_ref().map(Identity::of));
    }
    identities.extend(read_in_one_pass(index, &packed, watch));
    let mut known = locked(known);
    known.extend(identities);
    found
        .retain(|row| known.get(&row.id()).copied().flatten().is_some_and(|it| stars.contains(it)));
    found
}

/// The rows with the game and the players of some star.
fn candidates<'a>(
    index: &'a Index,
    rows: impl Iterator<Item = u32>,
    stars: &Stars,
) -> Vec<Row<'a>> {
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
    let has_pairing = |row: &Row| {
        let [first, second] = Side::BOTH.map(|side| by_name[row.player_id(side)]);
        first.zip(second).is_some_and(|pair| pairings.contains(&(row.game(), pair.into())))
    };
    rows.map(|row| index.row(row)).filter(has_pairing).collect()
}

/// Reaching a record of a compressed file means unpacking all those before it.
fn read_in_one_pass(index: &Index, rows: &[Row], watch: Watch) -> Vec<(usize, Option<Identity>)> {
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
    if rows.is_empty() {
        return Vec::new();
    }
    let mut identities = Vec::new();
    let collection = Collection::new(&[], index.overrides(), Passes::One);
    let _ = sweep_parts(&collection, parts, read, |batch| {
        identities.extend(batch);
        if identities.len() == rows.len() { Break(()) } else { watch(0.0) }
    });
    identities
}
