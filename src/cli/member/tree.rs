//! Turns the paths in a member's command into something to read.
//!
//! A path in the library is looked up in its index and never on the disk, so a member can neither
//! read any other file of those folders nor learn that it is there.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use crate::cli::Failure;
use crate::cli::scope::{LibraryPart, Scope};
use crate::club::{ClubError, Member, Place};
use crate::format::Overrides;
use crate::library::{Admits, Collection, Index, Library};
use crate::source::{Root, Source};

pub struct Tree {
    pub member: Member,
    pub library: Library,
}

pub fn place(typed: &str) -> Result<Place, ClubError> {
    let advice = |why| {
        ClubError::Refused(format!("{why}; a path starts with library, mine, shared or games"))
    };
    Place::parse(typed).map_err(advice)
}

impl Tree {
    pub fn scope(&self, paths: &[PathBuf], chosen: Overrides) -> Result<Scope, Failure> {
        let whole = self.library.collection();
        let overrides = Overrides {
            format: chosen.format.or(whole.overrides.format),
            encoding: chosen.encoding.or(whole.overrides.encoding),
            rules: chosen.rules.or(whole.overrides.rules),
        };
        let mut places = Vec::new();
        for path in paths {
            match place(&path.to_string_lossy())? {
                Place::Top => places.extend(
                    [Place::Library, Place::Mine, Place::Shared, Place::Games]
                        .map(|top| top(String::new())),
                ),
                place => places.push(place),
            }
        }
        let in_library = places.iter().filter(|place| matches!(place, Place::Library(_))).count();
        let index = if in_library > 0 {
            self.library.settled(false).map_err(Failure::Failed)?
        } else {
            Arc::default()
        };
        let mut roots = Vec::<Root>::new();
        for place in &places {
            let found = match place {
                Place::Library(rest) => {
                    self.library_roots(rest, &index).ok_or_else(|| place.missing())?
                }
                _ => self.member.roots(place)?,
            };
            roots.extend(found);
        }
        let is_as_indexed =
            chosen.format.is_none() && chosen.encoding.is_none() && chosen.rules.is_none();
        let within = (!places.contains(&Place::Library(String::new())))
            .then(|| roots.iter().map(whole_path).collect());
        let mut collection = Collection::of(roots, if in_library > 0 { overrides } else { chosen });
        collection.only = Some(records_of(index));
        let library = match in_library {
            0 => LibraryPart::None,
            all if all == places.len() && is_as_indexed => {
                LibraryPart::Indexed(self.library.clone(), within)
            }
            _ => LibraryPart::Afresh,
        };
        let is_others = places.iter().any(|place| matches!(place, Place::Shared(_)));
        Ok(Scope {
            collection,
            member: Some(self.member.clone()),
            library,
            is_from_members: in_library < places.len(),
            is_others,
        })
    }

    /// `None` unless a record lies at or under the path.
    fn library_roots(&self, rest: &str, index: &Index) -> Option<Vec<Root>> {
        let roots = &self.library.collection().roots;
        if rest.is_empty() {
            return Some(roots.clone());
        }
        let part_of = |root: &Root| {
            let path = root.label.as_ref()?.hides.join(rest);
            let is_there =
                path.starts_with(&root.path) && index.sources().iter().any(|it| it.lies_in(&path));
            is_there.then(|| root.narrowed_to(&path))
        };
        Some(Vec::from_iter(roots.iter().filter_map(part_of))).filter(|found| !found.is_empty())
    }
}

fn whole_path(root: &Root) -> PathBuf {
    root.path.iter().chain(&root.wanted).collect()
}

/// Admits, of the library, only the streams that hold records.
fn records_of(index: Arc<Index>) -> Admits {
    let key = |source: &Source| (source.origin.path.clone(), source.member.clone());
    let known =
        LazyLock::new(move || HashSet::<_>::from_iter(index.sources().iter().map(|it| key(it))));
    Arc::new(move |source| {
        !Path::new(&*source.name()).starts_with("library") || known.contains(&key(source))
    })
}
