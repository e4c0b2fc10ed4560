//! Finds the rows that match a query. Each distinct string is matched once, and the rows are then
//! narrowed term by term by the numbers in their columns.

pub(super) mod aliases;
mod complete;
mod fuzzy;
mod highlight;
mod lexicon;
mod lines;
mod needle;
mod plan;
mod scan;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use aliases::aliases_problem;
pub use complete::{Completions, completions, player_names};
pub(super) use lexicon::{Lexicon, Lexicons, games_played};
use needle::Needle;
use plan::Planner;
use scan::Filter;
pub(super) use scan::zip_values;

use super::duplicates::Duplicates;
use super::query::Condition;
use super::sort::sort_by_key;
use super::{Index, Lines, Narrowing, Query, Row, Sort};
use crate::game::{Cells, GameKind};
use crate::home::Stars;
use crate::record::{NodeId, Record};
use crate::text::count;

#[derive(Clone, Default, PartialEq)]
pub struct Request {
    pub query: Query,
    pub game: Option<GameKind>,
    pub sort: Sort,
    /// Whether a word that nothing contains matches nothing, rather than fuzzily.
    pub is_exact: bool,
    pub narrowings: Vec<Narrowing>,
    /// Where positions, patterns and material are looked for.
    pub lines: Lines,
    /// Whether the copies of a game fold into one row.
    pub is_unique: bool,
    /// What `is:starred` looks for.
    pub stars: Stars,
}

impl Request {
    pub fn needs_moves(&self) -> bool {
        self.is_unique || self.asks_of_moves()
    }

    pub fn seeks_position(&self) -> bool {
        self.narrowings.iter().any(Narrowing::seeks_position) || self.query.asks_for_material()
    }

    /// Where a record that was found has what was sought.
    pub fn first_hit<G: Cells>(&self, record: &Record<G>) -> Option<NodeId> {
        let narrowed = self.narrowings.iter().rev().find_map(|narrowing| match narrowing {
            Narrowing::Reaching(sought) => sought.find_in(record, self.lines),
            Narrowing::Material(material) => material.find_in(record, self.lines),
            _ => None,
        });
        narrowed.or_else(|| self.query.materials().find_map(|it| it.find_in(record, self.lines)))
    }

    /// The position, if that is all that it asks for.
    pub(super) fn lone_position(&self) -> Option<Narrowing> {
        (self.game.is_none() && !self.is_unique).then_some(())?;
        match (&self.narrowings[..], &self.query.terms[..]) {
            ([narrowing], []) => Some(narrowing.clone()).filter(Narrowing::seeks_position),
            ([], [term]) if term.alternatives.len() == 1 => {
                self.query.materials().next().cloned().map(Narrowing::Material)
            }
            _ => None,
        }
    }

    fn asks_of_moves(&self) -> bool {
        self.query.asks_of_moves() || self.narrowings.iter().any(Narrowing::needs_moves)
    }
}

/// The answer to a request.
#[derive(Clone, Default)]
pub struct Listing {
    pub index: Arc<Index>,
    pub request: Request,
    rows: Arc<Vec<u32>>,
    /// The words that nothing contains, which were matched fuzzily instead.
    pub fuzzy_words: Vec<String>,
    /// The texts that were asked for, in all their forms.
    needles: Vec<Needle>,
}

impl Listing {
    /// A request that asks of the moves finds nothing until the index has them.
    pub fn search(index: Arc<Index>, request: Request) -> Self {
        if request.asks_of_moves() && index.moves().is_none() {
            return Self { index, request, ..Self::default() };
        }
        if request == Request::default() {
            let rows = index.derived().all_rows.get_or_init(|| index.rows_by_path().into()).clone();
            return Self { index, request, rows, ..Self::default() };
        }
        let mut planner = Planner::new(&index, &request);
        let mut rows = index.rows_by_path();
        if let Some(game) = request.game {
            planner.filter(&Condition::Game(game), &rows).narrow(&mut rows, false);
        }
        let mut fuzzy_filters = Vec::new();
        // The terms that read the move cache come last, when the fewest rows are left.
        let mut terms = Vec::from_iter(&request.query.terms);
        terms.sort_by_key(|term| term.alternatives.iter().any(Condition::needs_moves));
        for term in terms {
            let filter = planner.term(term, &rows);
            filter.narrow(&mut rows, term.is_negated);
            fuzzy_filters.extend(filter.is_fuzzy.then_some(filter));
        }
        request
            .narrowings
            .iter()
            .for_each(|narrowing| narrowing.narrow(&index, request.lines, &mut rows));
        if request.is_unique
            && let Some((moves, duplicates)) = index.moves().zip(Duplicates::of(&index))
        {
            duplicates.fold(moves.facts(), &mut rows);
        }
        if request.sort == Sort::default() && !fuzzy_filters.is_empty() {
            put_best_first(&mut rows, &fuzzy_filters);
        }
        request.sort.apply(&index, &mut rows);
        let Planner { fuzzy_words, needles, .. } = planner;
        // A session keeps its listing, which is seldom as long as the index.
        rows.shrink_to_fit();
        Self { index, request, rows: rows.into(), fuzzy_words, needles }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether it is empty only because the moves have not been read.
    pub fn awaits_moves(&self) -> bool {
        self.request.asks_of_moves() && self.index.moves().is_none()
    }

    /// Whether the copies of a game are one row.
    pub fn is_folded(&self) -> bool {
        self.request.is_unique && self.index.moves().is_some()
    }

    /// `214 records, duplicates folded`
    pub fn describe(&self) -> String {
        let duplicates = if self.is_folded() { "folded" } else { "not folded" };
        format!("{}, duplicates {duplicates}", count(self.len(), "record"))
    }

    /// The columns and rows that most of its Go boards have.
    pub fn usual_size(&self) -> Option<(u8, u8)> {
        let mut counts = BTreeMap::new();
        self.rows().filter_map(Row::size).for_each(|size| *counts.entry(size).or_insert(0) += 1);
        counts.into_iter().max_by_key(|&(_, count)| count).map(|(size, _)| size)
    }

    pub(super) fn ids(&self) -> &[u32] {
        &self.rows
    }

    /// Some of its rows, by their places in the index.
    pub(super) fn part(&self, rows: Vec<u32>) -> Self {
        Self { rows: rows.into(), ..self.clone() }
    }

    pub fn truncate(&mut self, length: usize) {
        if let Some(kept) = self.rows.get(..length) {
            self.rows = kept.to_vec().into();
        }
    }

    pub fn get(&self, place: usize) -> Option<Row<'_>> {
        self.rows.get(place).map(|&row| self.index.row(row))
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|&row| self.index.row(row))
    }
}

fn put_best_first(rows: &mut Vec<u32>, filters: &[Filter]) {
    let mut shortfalls = vec![u32::MAX; rows.len()];
    for filter in filters {
        for (shortfall, score) in shortfalls.iter_mut().zip(filter.scores(rows)) {
            *shortfall = shortfall.saturating_sub(score.into());
        }
    }
    sort_by_key(rows, shortfalls);
}
