//! A collection of records: reading it on all cores, indexing it, and searching its headers and moves.

mod cache;
mod collection;
mod delivery;
mod derived;
mod duplicates;
mod index;
mod indexer;
mod moves;
mod narrowing;
mod players;
mod position;
mod query;
mod search;
mod sort;
mod starred;
mod successors;
mod sweep;
mod tally;
#[cfg(test)]
mod testing;

pub use cache::Cache;
pub use collection::{Collection, Passes};
pub use index::{Entry, Index, Problem, Row};
pub use indexer::update_index;
pub use moves::{MovesError, read_moves};
pub use narrowing::Narrowing;
pub use players::{Aspect, Facet, Profile, ProfileLine, Ranking, Standing};
pub use position::{Branch, Reply, Sequels, Sought};
pub use query::Query;
pub use search::{Completions, Listing, Request, aliases_problem, completions};
pub use sort::Sort;
pub use successors::successors;
pub use sweep::{Found, Part, sweep, sweep_parts};
pub use tally::Tally;
