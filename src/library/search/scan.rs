//! Tests rows by the numbers in their columns.

use std::rc::Rc;

use crate::library::index::Column;
use crate::library::query::Bounds;

/// How well a row matches. 0 is not at all.
pub type Score = u16;
pub const EXACT: Score = Score::MAX;

/// Few enough rows for their scores to stay in the processor's nearest cache.
const BLOCK: usize = 2048;

/// A test of one column.
#[derive(Clone)]
pub enum Probe<'a> {
    /// The score of each value.
    Scores(&'a Column, Rc<[Score]>),
    Within(&'a Column, Bounds),
    /// Whether each row passes.
    Rows(Rc<[bool]>),
}

/// Passes a row that passes all the probes of any one clause.
#[derive(Default)]
pub struct Filter<'a> {
    pub clauses: Vec<Vec<Probe<'a>>>,
    pub is_fuzzy: bool,
}

/// The scores of the values below `length`, unless none has any.
pub fn score_table(
    length: usize,
    hits: impl IntoIterator<Item = (usize, Score)>,
) -> Option<Rc<[Score]>> {
    let mut hits = hits.into_iter().peekable();
    hits.peek()?;
    let mut scores = vec![0; length];
    hits.for_each(|(value, score)| scores[value] = score);
    Some(scores.into())
}

impl<'a> Filter<'a> {
    pub fn any(probes: impl IntoIterator<Item = Probe<'a>>) -> Self {
        probes.into_iter().map(|probe| vec![probe]).collect()
    }

    pub fn or(mut self, other: Self) -> Self {
        self.clauses.extend(other.clauses);
        Self { is_fuzzy: self.is_fuzzy || other.is_fuzzy, ..self }
    }

    /// Keeps the rows that pass, or those that do not, in their order.
    pub fn narrow(&self, rows: &mut Vec<u32>, is_negated: bool) {
        let mut kept = 0;
        // Without a branch, which would be mispredicted for every other row.
        for (place, score) in self.scores(rows).into_iter().enumerate() {
            rows[kept] = rows[place];
            kept += usize::from((score > 0) != is_negated);
        }
        rows.truncate(kept);
    }

    /// Whether any of the first `length` rows passes.
    pub fn passes_any(&self, length: usize) -> bool {
        let block = |start: usize| Vec::from_iter(start as u32..length.min(start + BLOCK) as u32);
        let mut blocks = (0..length).step_by(BLOCK).map(block);
        !self.clauses.is_empty()
            && blocks.any(|rows| self.scores(&rows).iter().any(|&score| score > 0))
    }

    pub fn scores(&self, rows: &[u32]) -> Vec<Score> {
        let mut best = vec![0; rows.len()];
        for (rows, best) in rows.chunks(BLOCK).zip(best.chunks_mut(BLOCK)) {
            for clause in &self.clauses {
                let mut scores = [EXACT; BLOCK];
                clause.iter().for_each(|probe| probe.lower(rows, &mut scores));
                best.iter_mut().zip(scores).for_each(|(best, score)| *best = score.max(*best));
            }
        }
        best
    }
}

impl<'a> FromIterator<Vec<Probe<'a>>> for Filter<'a> {
    fn from_iter<I: IntoIterator<Item = Vec<Probe<'a>>>>(clauses: I) -> Self {
        Self { clauses: clauses.into_iter().collect(), is_fuzzy: false }
    }
}

impl Probe<'_> {
    /// Lowers each row's score to what this probe gives it.
    fn lower(&self, rows: &[u32], scores: &mut [Score]) {
        match self {
            Self::Rows(passes) => {
                let rows = scores.iter_mut().zip(rows);
                rows.for_each(|(score, &row)| *score *= Score::from(passes[row as usize]));
            }
            Self::Scores(column, table) => zip_values(column, rows, scores, |score, value| {
                *score = table.get(value as usize).map_or(0, |&own| own.min(*score));
            }),
            Self::Within(column, bounds) => {
                let (low, high) = (*bounds.start(), *bounds.end());
                zip_values(column, rows, scores, |score, value| {
                    *score *= Score::from((low <= value) & (value <= high));
                });
            }
        }
    }
}

/// Gives `update` each row's slot and value. The column's width is looked at only once.
pub fn zip_values<T>(column: &Column, rows: &[u32], slots: &mut [T], update: impl Fn(&mut T, u64)) {
    fn run<V: Copy + Into<u64>, T>(
        values: &[V],
        rows: &[u32],
        slots: &mut [T],
        update: impl Fn(&mut T, u64),
    ) {
        for (slot, &row) in slots.iter_mut().zip(rows) {
            update(slot, values.get(row as usize).map_or(0, |&value| value.into()));
        }
    }
    match column {
        Column::Steps(_) => slots
            .iter_mut()
            .zip(rows)
            .for_each(|(slot, &row)| update(slot, column.get(row as usize))),
        Column::U8(values) => run(values, rows, slots, update),
        Column::U16(values) => run(values, rows, slots, update),
        Column::U32(values) => run(values, rows, slots, update),
        Column::U64(values) => run(values, rows, slots, update),
    }
}
