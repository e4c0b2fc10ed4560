//! The stretch of a file that a record was read from, and can be saved over.

use std::path::PathBuf;

use super::Stamp;

/// Recovery copies keep it, so its fields must stay as they are.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Original {
    pub path: PathBuf,
    pub stamp: Stamp,
    pub format: String,
    pub encoding: String,
    pub offset: u64,
    pub length: u64,
    /// What was left out when kifu made the file, and so may be left out again.
    pub losses: Vec<String>,
}
