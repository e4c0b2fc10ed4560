//! The files of a collection, as walkdir finds them under its roots.
//!
//! Links are followed, but each real folder is visited once, and under its own name if the roots
//! hold it. Hidden files, devices and pipes in folders are left out, and a database is its index alone.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::cursor::Cursor;
use walkdir::{Metadata, WalkDir};

use super::companions::{index_beside, parts_beside};
use super::stamp::has_several_names;
use super::{FileId, Origin, Private, Root, Stamp};
use crate::record::Fault;

/// Yields the files in the order of their names, and with a fault the paths that cannot be followed.
pub struct Files<'a> {
    roots: &'a [Root],
    /// How many of the roots have been begun, and the walk of the last if it is a folder.
    begun: usize,
    cursor: Option<Cursor>,
    /// A file or a folder that is passed over.
    left_out: Option<&'a FileId>,
    visited: HashSet<FileId>,
    real_roots: OnceCell<HashSet<PathBuf>>,
    /// The files of the private folder, once a file with several names has been met.
    private_files: OnceCell<HashSet<FileId>>,
    /// The folders that have been entered so far, and the links to files that were met in them.
    pub folders: Vec<PathBuf>,
    pub links: Vec<PathBuf>,
}

impl<'a> Files<'a> {
    pub fn new(roots: &'a [Root], left_out: Option<&'a FileId>) -> Self {
        let (visited, real_roots, private_files, folders, links) = Default::default();
        Self {
            roots,
            begun: 0,
            cursor: None,
            left_out,
            visited,
            real_roots,
            private_files,
            folders,
            links,
        }
    }

    /// The next path of the folder being walked, unless it is hidden or a second way to a folder.
    fn next_in(&mut self, cursor: &mut Cursor) -> Option<(PathBuf, io::Result<Metadata>)> {
        loop {
            let entry = match cursor.next()? {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(&self.roots[self.begun - 1].path).to_owned();
                    // The only error that is not the system's is a link to a folder above.
                    match error.into_io_error().filter(|_| !is_hidden(&path)) {
                        Some(error) => return Some((path, Err(error))),
                        None => continue,
                    }
                }
            };
            let found = entry.dir_entry();
            let (path, is_root) = (found.path().to_owned(), found.depth() == 0);
            let is_hidden =
                !is_root && found.is_hidden() || found.path_is_symlink() && self.is_private(&path);
            if found.file_type().is_dir() {
                let is_detour = !is_root && found.path_is_symlink() && self.has_own_name(&path);
                if is_hidden || is_detour || !self.is_first_visit(&path) {
                    cursor.skip_current_dir();
                } else {
                    self.folders.push(path);
                }
            } else if !is_hidden {
                self.links.extend(found.path_is_symlink().then(|| path.clone()));
                // Asking the open folder is much quicker than looking up the whole path.
                let metadata = match entry.parent() {
                    Some(folder) => folder.metadata(found.file_name()),
                    None => walkdir::metadata(&path),
                };
                return Some((path, metadata));
            }
        }
    }

    fn is_first_visit(&mut self, folder: &Path) -> bool {
        let closed = [self.left_out, self.private().map(|it| &it.id)];
        FileId::at(folder).is_none_or(|id| !closed.contains(&Some(&id)) && self.visited.insert(id))
    }

    fn private(&self) -> Option<&'a Private> {
        self.roots[self.begun - 1].private.as_ref()
    }

    fn is_private(&self, path: &Path) -> bool {
        self.private().is_some_and(|folder| folder.id.holds(path))
    }

    /// Whether the file is a hard link into the private folder.
    fn has_private_name(&self, path: &Path, found: &Metadata) -> bool {
        self.private().filter(|_| has_several_names(found)).is_some_and(|folder| {
            let files = WalkDir::new(&folder.path).into_iter().flatten();
            let all = self
                .private_files
                .get_or_init(|| files.filter_map(|it| FileId::at(it.path())).collect());
            FileId::of(path, found).is_some_and(|id| all.contains(&id))
        })
    }

    /// A shell's `*` names a database once for each of its files. None of them may be private.
    fn is_new_database(
        &mut self,
        index: &Path,
        found: &Metadata,
        parts: &[Option<PathBuf>],
    ) -> bool {
        let is_private = |part: &PathBuf| {
            self.is_private(part)
                || walkdir::metadata(part).is_ok_and(|it| self.has_private_name(part, &it))
        };
        !parts.iter().flatten().any(is_private)
            && (self.cursor.is_some()
                || FileId::of(index, found).is_none_or(|id| self.visited.insert(id)))
    }

    /// Whether the walk of some root reaches the linked folder without the link.
    fn has_own_name(&self, link: &Path) -> bool {
        let real = || self.roots.iter().filter_map(Root::real_path).collect();
        let (roots, target) = (self.real_roots.get_or_init(real), link.canonicalize());
        let mut above = target.iter().flat_map(|target| target.ancestors());
        above.find(|it| roots.contains(*it) || is_hidden(it)).is_some_and(|it| roots.contains(it))
    }
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

impl Iterator for Files<'_> {
    type Item = (Origin, Option<Fault>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (path, metadata) = if let Some(mut cursor) = self.cursor.take() {
                let Some(found) = self.next_in(&mut cursor) else { continue };
                self.cursor = Some(cursor);
                found
            } else {
                let root = self.roots.get(self.begun)?;
                self.begun += 1;
                if root.is_feed() {
                    return Some((root.origin(self.begun - 1, root.path.clone(), None), None));
                }
                if self.is_private(&root.path) {
                    continue;
                }
                (root.path.clone(), walkdir::metadata(&root.path))
            };
            let (stamp, fault) = match metadata {
                Err(error) => (None, Some(error.into())),
                Ok(found) if found.is_dir() && self.cursor.is_none() => {
                    let walk = Cursor::builder().follow_links(true).sort_by_file_name();
                    self.cursor = Some(walk.build(path));
                    continue;
                }
                Ok(found) if !found.is_file() || self.has_private_name(&path, &found) => continue,
                Ok(found) if self.left_out.is_some_and(|id| is(id, &path, &found)) => continue,
                Ok(_) if self.cursor.is_some() && index_beside(&path).is_some() => continue,
                Ok(found) => match parts_beside(&path) {
                    None => (Some(Stamp::of(&found)), None),
                    Some(parts) if self.is_new_database(&path, &found, &parts) => {
                        (Some(Stamp::of(&found).with_parts(&parts)), None)
                    }
                    Some(_) => continue,
                },
            };
            return Some((self.roots[self.begun - 1].origin(self.begun - 1, path, stamp), fault));
        }
    }
}

fn is(id: &FileId, path: &Path, metadata: &Metadata) -> bool {
    FileId::of(path, metadata).as_ref() == Some(id)
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    /// The names found under the roots, with `!` after those that have a fault.
    fn walked(files: &[&str], links: &[(&str, &str)], roots: &[&str]) -> Vec<String> {
        let top = tempfile::tempdir().unwrap();
        let at = |name: &str| top.path().join(name);
        for file in files.iter().map(|file| at(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        links.iter().for_each(|(link, target)| symlink(at(target), at(link)).unwrap());
        let mut roots = Vec::from_iter(roots.iter().map(|root| Root::new(&at(root), false)));
        roots.iter_mut().for_each(|root| root.private = Private::at(&at("r/private")));
        let name = |(origin, fault): (Origin, Option<Fault>)| {
            let name = origin.path.strip_prefix(top.path()).unwrap().display();
            format!("{name}{}", if fault.is_some() { "!" } else { "" })
        };
        Files::new(&roots, None).map(name).collect()
    }

    #[test]
    fn nothing_leads_into_the_private_folder() {
        let links = [("r/b", "r/private/in"), ("r/c", "r/private/in/x"), ("r/d", "r/private")];
        let roots = ["r", "r/private/in", "r/c"];
        assert_eq!(walked(&["r/a", "r/private/in/x"], &links, &roots), ["r/a"]);
    }

    #[test]
    fn links_are_followed_but_not_round_in_a_loop() {
        let files = ["r/a/z", "r/a.b", "r/.hidden/x", "other/y"];
        let links = [
            ("r/b", "other"),
            ("other/up", "r"),
            ("r/c", "nowhere"),
            ("r/.c", "nowhere"),
            ("r/d", "other/y"),
        ];
        assert_eq!(walked(&files, &links, &["r"]), ["r/c!", "r/a/z", "r/a.b", "r/b/y", "r/d"]);
    }

    #[test]
    fn a_folder_is_visited_once_and_under_its_own_name_if_it_has_one() {
        let files = ["r/1/a", "r/2/b", "r/.3/c", "far/in/d"];
        let links = [
            ("r/1/to2", "r/2"),
            ("r/2/to1", "r/1"),
            ("r/2/to3", "r/.3"),
            ("r/x", "far/in"),
            ("r/y", "far"),
            ("again", "r"),
        ];
        let found = walked(&files, &links, &["r", "again", "r/2"]);
        assert_eq!(found, ["r/1/a", "r/2/b", "r/2/to3/c", "r/x/d"]);
    }
}
