//! Something wrong with a file or a record, and where.

use std::path::PathBuf;
use std::{fmt, io};

use super::NodeId;

const MAX_WARNINGS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    Unreadable,
    Unsupported,
    Limit,
    Encoding,
    Syntax,
    IllegalMove,
    AmbiguousMove,
    WrongResult,
}

/// A warning when the record could be read all the same, an error when it could not.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    /// The place in the text or bytes that the reader was given. It becomes `line` and `byte`.
    pub offset: Option<usize>,
    pub line: Option<u64>,
    pub byte: Option<u64>,
    #[serde(skip)]
    pub node: Option<NodeId>,
    /// Whether the system refused, so that the same bytes may be readable next time.
    pub is_transient: bool,
}

impl Fault {
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            offset: None,
            line: None,
            byte: None,
            node: None,
            is_transient: false,
        }
    }

    pub fn unreadable(message: impl Into<String>) -> Self {
        Self::new(FaultKind::Unreadable, message)
    }

    pub fn syntax(message: impl Into<String>) -> Self {
        Self::new(FaultKind::Syntax, message)
    }

    /// `limit` is worded like "64 MiB for one record".
    pub fn over(limit: &str) -> Self {
        Self::new(FaultKind::Limit, format!("over the limit of {limit}"))
    }

    /// Joins a record's warnings, unless they are full: each byte of rubbish could cause one.
    pub fn add_to(self, warnings: &mut Vec<Self>) {
        if warnings.len() < MAX_WARNINGS {
            warnings.push(self);
        } else if warnings.len() == MAX_WARNINGS {
            let over = Self::over("10,000 warnings in one record: the rest are not listed");
            warnings.push(Self { offset: self.offset, node: self.node, ..over });
        }
    }

    pub fn stale() -> Self {
        Self::unreadable("the file has changed since it was indexed")
    }

    pub fn is_stale(&self) -> bool {
        *self == Self::stale()
    }

    /// Whether the text ends in the middle of its record. Readers say so in these words.
    pub fn is_cut_short(&self) -> bool {
        self.message.starts_with("the record is cut short")
            || self.message.ends_with("is never closed")
    }

    pub fn at(self, offset: usize) -> Self {
        Self { offset: Some(offset), ..self }
    }

    /// `file:line: cause`, or as much of it as is known.
    pub fn report(&self, file: impl fmt::Display) -> String {
        match (self.line, self.byte) {
            (Some(line), _) => format!("{file}:{line}: {}", self.message),
            (None, Some(byte)) => format!("{file}: byte {byte}: {}", self.message),
            (None, None) => format!("{file}: {}", self.message),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        let message = error.to_string();
        let lacks_memory = error.kind() == io::ErrorKind::OutOfMemory;
        let kind = if lacks_memory || error.kind() == io::ErrorKind::FileTooLarge {
            FaultKind::Limit
        } else {
            FaultKind::Unreadable
        };
        let fault = Self::new(kind, message.split(" (os error").next().unwrap_or_default());
        Self { is_transient: lacks_memory || error.raw_os_error().is_some(), ..fault }
    }
}

/// A fault, and the file that has it. The two stay apart until they are shown, since not everyone
/// may see the path. It is empty if no file is to blame.
#[derive(Clone, Debug, thiserror::Error)]
pub struct FileError {
    pub path: PathBuf,
    pub fault: Fault,
}

impl FileError {
    pub fn new(path: impl Into<PathBuf>, fault: impl Into<Fault>) -> Self {
        Self { path: path.into(), fault: fault.into() }
    }

    pub fn saying(path: impl Into<PathBuf>, cause: impl Into<String>) -> Self {
        Self::new(path, Fault::unreadable(cause))
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.path.as_os_str().is_empty() {
            true => out.write_str(&self.fault.message),
            false => out.write_str(&self.fault.report(self.path.display())),
        }
    }
}
