//! Why a file was not written, as a message that names it.

use std::io;
use std::path::Path;

use crate::record::Fault;

pub fn explained(path: &Path, error: io::Error) -> String {
    explained_with(path, error, "Choose another name.")
}

/// The advice is given if a file is in the way.
pub fn explained_with(path: &Path, error: io::Error, advice: &str) -> String {
    match error.kind() {
        io::ErrorKind::AlreadyExists if path.exists() => {
            format!("{}: the file exists. {advice}", path.display())
        }
        _ => Fault::from(error).report(path.display()),
    }
}
