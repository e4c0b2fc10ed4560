//! The files on the disk that belong with a database's index.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{extension_of, without_compression};
use crate::format::database::SetKind;

/// Where each part of the database is, in the order of [`SetKind::parts`], if this is named like an index.
pub fn parts_beside(index: &Path) -> Option<Vec<Option<PathBuf>>> {
    let kind = SetKind::of_index(extension_of(index))?;
    Some(kind.parts.iter().map(|part| beside(index, part)).collect())
}

/// The index of the database that this file belongs to. The file itself need not exist.
pub fn index_beside(companion: &Path) -> Option<PathBuf> {
    beside(companion, SetKind::of_companion(extension_of(companion))?.index)
}

/// Whether it is an index that has its games beside it, or one of the files that such an index needs.
pub fn is_in_database(path: &Path) -> bool {
    parts_beside(path).is_some_and(|parts| parts[0].is_some())
        || SetKind::of_part(extension_of(path)).is_some() && index_beside(path).is_some()
}

/// The file with the same stem and compression, and this extension. They come from Windows, where
/// case means nothing. Listing the folder for each would be too slow, so the usual cases are tried.
fn beside(path: &Path, wanted: &str) -> Option<PathBuf> {
    let (name, bare) = (path.file_name()?, without_compression(path));
    let compression = str::from_utf8(&name.as_encoded_bytes()[bare.as_os_str().len()..]).ok()?;
    let stem = bare.file_stem()?;
    let mut stems = vec![stem.to_owned(), stem.to_ascii_lowercase(), stem.to_ascii_uppercase()];
    stems.dedup();
    let capital = wanted[..1].to_ascii_uppercase() + &wanted[1..];
    let extensions = [wanted.to_owned(), wanted.to_ascii_uppercase(), capital];
    let named = |stem: &OsString, extension: &str| {
        path.with_file_name(OsString::from_iter([
            &**stem,
            format!(".{extension}{compression}").as_ref(),
        ]))
    };
    let mut paths = stems.iter().flat_map(|stem| extensions.iter().map(move |it| named(stem, it)));
    paths.find(|path| path.is_file())
}
