//! What is worked out from an index when it is first needed, and then kept with it.

use std::sync::{Arc, OnceLock};

use super::duplicates::Duplicates;
use super::players::Persons;
use super::search::Lexicons;
use super::starred::Identities;

#[derive(Clone, Default)]
pub struct Derived {
    pub lexicons: Lexicons,
    pub games_played: OnceLock<Vec<u32>>,
    pub persons: OnceLock<Persons>,
    pub duplicates: OnceLock<Duplicates>,
    pub identities: Identities,
    /// `None` when the rows are in that order already.
    pub path_order: OnceLock<Option<Vec<u32>>>,
    /// What every session lists until it searches.
    pub all_rows: OnceLock<Arc<Vec<u32>>>,
}
