//! What the paths of a command stand for, whether the user gave it or a club's member did.

use std::path::PathBuf;

use crate::club::Member;
use crate::home::{Access, Home};
use crate::library::{Collection, Library};

#[derive(Default)]
pub struct Scope {
    pub collection: Collection,
    pub member: Option<Member>,
    pub library: LibraryPart,
    /// Whether any of it is from outside the host's library, and whether any is another member's.
    pub is_from_members: bool,
    pub is_others: bool,
}

/// How much of a club's library it has.
#[derive(Default)]
pub enum LibraryPart {
    #[default]
    None,
    /// The library's own index has it all: under these paths, or else as a whole.
    Indexed(Library, Option<Vec<PathBuf>>),
    /// It comes with other files, or is to be read in another way.
    Afresh,
}

impl From<Collection> for Scope {
    fn from(collection: Collection) -> Self {
        Self { collection, ..Self::default() }
    }
}

impl Scope {
    pub fn home(&self) -> Home {
        self.member.as_ref().map_or_else(Home::of_user, Member::home)
    }

    pub fn access(&self) -> Access {
        if self.member.is_some() { Access::Member } else { Access::Owner }
    }
}
