//! Says what is wrong with a term, and what may have been meant.

use crate::text::printable;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{term}: {cause}")]
pub struct QueryError {
    term: String,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("no such field (the nearest is {0}:); put quotes round it to search for the text")]
    UnknownField(&'static str),
    #[error("no such {field} (the nearest is {nearest}); the choices are {}", choices.join(", "))]
    UnknownChoice { field: String, nearest: &'static str, choices: Vec<&'static str> },
    #[error("a value must follow the colon")]
    NoValue,
    #[error("expected {0}")]
    Malformed(&'static str),
    #[error("the range ends before it starts")]
    Backwards,
    #[error("there is no search for positions during your game")]
    Playing,
}

impl QueryError {
    pub(super) fn new(term: &str, cause: Cause) -> Self {
        Self { term: printable(term).into_owned(), cause }
    }
}
