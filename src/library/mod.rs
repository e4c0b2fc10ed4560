//! A collection of records: reading it on all cores, indexing it, and searching its headers and moves.
//!
//! A [`Collection`] is the paths that were named. A [`sweep`] visits its records, and an [`Index`]
//! keeps their headers, a [`Row`] for each. A [`Request`] gives a [`Listing`] of some rows. Commands
//! index a collection themselves; sessions share a [`Library`], which keeps its index up to date.

mod cache;
mod collection;
mod container;
mod crosstable;
mod derived;
mod duplicates;
mod folders;
mod index;
mod indexer;
mod latest;
mod moves;
mod narrowing;
mod opening;
mod players;
mod pool;
mod position;
mod query;
mod search;
mod service;
mod sort;
mod starred;
mod successors;
mod sweep;
mod tally;
#[cfg(test)]
mod testing;
mod watcher;

pub use cache::Cache;
pub use collection::{Admits, Collection, Passes};
pub use crosstable::{Crosstable, Edition, Entrant, Grid, GridCell, Meeting};
pub use folders::Folder;
pub use index::{Entry, Index, Problem, Row};
pub use indexer::update_index;
pub use moves::{MovesError, index_with_moves, read_moves};
pub use narrowing::Narrowing;
pub use opening::opening_of;
pub use players::{Aspect, Facet, Profile, ProfileLine, Ranking, Standing};
pub use pool::{Lane, Pool};
pub use position::{
    Branch, Figures, Lines, Material, NextMoves, PositionQuery, Reply, positions_along,
};
pub use query::Query;
pub use search::{Completions, Listing, Request, aliases_problem, completions, player_names};
pub use service::{Library, Listener, Scan, Service, Snapshot};
pub use sort::{Sort, SortKey};
pub use starred::starred_rows;
pub use successors::successors;
pub use sweep::{Found, Part, sweep, sweep_parts};
pub use tally::Tally;
pub use watcher::Watcher;
