//! Why the club did not do something. No message holds a path of the host's.

use crate::record::{Fault, FileError};

pub type Result<T, E = ClubError> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClubError {
    #[error("{0}")]
    Refused(String),
    /// A path in a member's tree that holds nothing, or nothing for them.
    #[error("{0}: no such file or folder")]
    Missing(String),
    #[error("{0}: it is read only, and your own records go in mine/")]
    ReadOnly(String),
    /// It is the host's to mend, and is logged.
    #[error("the club has a fault: {0}")]
    Fault(String),
}

impl ClubError {
    pub fn refused(why: impl Into<String>) -> Self {
        Self::Refused(why.into())
    }

    pub(super) fn cause(self) -> String {
        match self {
            Self::Fault(cause) => cause,
            other => other.to_string(),
        }
    }
}

/// Refuses unless the condition holds.
pub(super) fn require(holds: bool, why: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(ClubError::Refused(why())) }
}

impl From<rusqlite::Error> for ClubError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Fault(error.to_string())
    }
}

impl From<std::io::Error> for ClubError {
    fn from(error: std::io::Error) -> Self {
        Self::Fault(Fault::from(error).message)
    }
}

impl From<FileError> for ClubError {
    fn from(error: FileError) -> Self {
        Self::Fault(error.fault.message)
    }
}

impl From<ClubError> for FileError {
    fn from(error: ClubError) -> Self {
        Self::saying("", error.to_string())
    }
}
