//! Renames, moves or deletes whole files, of any format.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use crate::export::{Changes, FileChange, How, Storage, extension_of, is_in_the_way};
use crate::format::Overrides;
use crate::library::{Index, Row};
use crate::record::FileError;
use crate::source::{Origin, is_in_database};

pub enum FileEdit {
    /// A name without an extension keeps the old one.
    Rename(String),
    /// Into this folder, with its name as it was typed.
    Move(PathBuf, String),
    Delete,
}

impl FileEdit {
    pub fn renaming(name: &str) -> Result<Self, &'static str> {
        match name.is_empty() || name.contains(['/', '\\']) || name.starts_with('.') {
            true => Err("a name is not empty, has no /, and does not start with a dot"),
            false => Ok(Self::Rename(name.to_owned())),
        }
    }
}

/// The files that hold these rows, with all their other records.
pub fn edit_files<'a>(
    edit: &FileEdit,
    index: &'a Index,
    rows: impl Iterator<Item = Row<'a>>,
    storage: &dyn Storage,
) -> Changes {
    let verb = match edit {
        FileEdit::Rename(_) => "rename",
        FileEdit::Move(..) => "move",
        FileEdit::Delete => "delete",
    };
    let mut changes = Changes::new(verb, Overrides::default(), storage);
    changes.is_of_files = true;
    let files =
        IndexMap::<_, _>::from_iter(rows.map(|row| (&row.source().origin.path, row.source())));
    let mut records = HashMap::<_, usize>::new();
    for (source, rows) in index.sources().iter().zip(index.rows_of_sources(0..index.len() as u32)) {
        *records.entry(&source.origin.path).or_default() += rows;
    }
    let mut taken = HashSet::new();
    for (path, source) in files {
        let name = source.name();
        let name =
            name.strip_suffix(&source.member).unwrap_or(&name).trim_end_matches('/').to_owned();
        match (how(edit, &source.origin, &mut taken, storage), source.origin.stamp) {
            (Ok(None), _) | (Ok(_), None) => {}
            (Ok(Some(how)), Some(stamp)) => {
                let (path, records) = (path.clone(), records.get(path).copied().unwrap_or(0));
                changes.files.push(FileChange { path, name, stamp, records, how });
            }
            (Err(why), _) => {
                changes.left_alone.push(FileError::saying(name, format!("left alone: {why}")))
            }
        }
    }
    changes
}

/// `None` if the file is where it should be.
fn how(
    edit: &FileEdit,
    Origin { path, stamp, .. }: &Origin,
    taken: &mut HashSet<PathBuf>,
    storage: &dyn Storage,
) -> io::Result<Option<How>> {
    let refuse = |why: &str| Err(io::Error::other(why));
    if stamp.is_none() {
        return refuse("it is not a file");
    } else if path.is_symlink() {
        return refuse("it is a link");
    } else if is_in_database(path) {
        return refuse("it is a database of several files, which kifu only reads");
    }
    storage.allow(path)?;
    let own = path.file_name().unwrap_or_default();
    let (to, shown) = match edit {
        FileEdit::Delete => return Ok(Some(How::Removed)),
        FileEdit::Move(folder, typed) => {
            (folder.join(own), Path::new(typed).join(own).display().to_string())
        }
        FileEdit::Rename(name) => {
            let name = with_extension(name, path);
            (path.with_file_name(&name), name)
        }
    };
    match () {
        _ if std::path::absolute(&to)? == std::path::absolute(path)? => Ok(None),
        _ if is_in_the_way(&to, path) || !taken.insert(to.clone()) => {
            refuse(&format!("there is a {shown} already"))
        }
        _ => Ok(Some(How::Moved(to, shown))),
    }
}

fn with_extension(name: &str, old: &Path) -> String {
    match old.extension().filter(|_| extension_of(name.as_ref()).is_none()) {
        Some(extension) => format!("{name}.{}", extension.display()),
        None => name.to_owned(),
    }
}
