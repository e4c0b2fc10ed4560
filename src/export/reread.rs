//! Reads a file and its draft side by side, to see which records differ.
//!
//! Formats and encodings are known by content, so a change can alter how even its neighbours are
//! read. It is made only if the draft shows just the differences that were meant.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::format::{Clues, Location, Overrides, Raw, Scanner};
use crate::home::{Following, Home};
use crate::record::Fault;
use crate::text::encoding::UTF_8_BOM;

/// What a change does to a file's records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Edited,
    Deleted,
    Appended,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Differences {
    pub records: usize,
    /// The sum of the characters beyond ASCII in the new ones, which another encoding would alter.
    letters: u64,
}

impl Differences {
    pub fn of(text: &str) -> Self {
        let letters = text.chars().filter(|&c| !c.is_ascii() && c != '\u{feff}').map(u64::from);
        Self { records: 1, letters: letters.sum() }
    }

    pub fn add(&mut self, other: Self) {
        self.records += other.records;
        self.letters = self.letters.wrapping_add(other.letters);
    }

    /// Fails unless these are the ones that were meant.
    pub fn require(self, meant: Self) -> Result<(), Fault> {
        match self {
            _ if self == meant => Ok(()),
            _ if self.records != meant.records => Err(misread()),
            _ => Err(Fault::unreadable("the new text would be taken for another encoding")),
        }
    }
}

fn misread() -> Fault {
    Fault::unreadable("its records would not read back as they should")
}

/// `name` is the file whose extension counts. `None` if it holds no records.
pub fn scanner(
    path: &Path,
    name: &Path,
    overrides: Overrides,
) -> io::Result<Option<Scanner<'static>>> {
    let extension = &name.extension().unwrap_or_default().to_string_lossy();
    Ok(Scanner::open(File::open(path)?, Clues { extension, charset: None }, overrides)
        .ok()
        .flatten())
}

fn next<'a>(scanner: &'a mut Option<Scanner>) -> Result<Option<Raw<'a>>, Fault> {
    scanner.as_mut().map_or(Ok(None), Scanner::next)
}

/// Also gives the place of the last record that is new. `edited` sees each that has changed.
pub fn compare(
    [path, draft]: [&Path; 2],
    overrides: Overrides,
    effect: Effect,
    mut edited: impl FnMut(Raw, Raw),
) -> Result<(Differences, Option<Location>), Fault> {
    let (mut before, mut after) =
        (scanner(path, path, overrides)?, scanner(draft, path, overrides)?);
    let (mut found, mut last) = (Differences::default(), None);
    'new: while let Some(new) = next(&mut after)? {
        loop {
            match (next(&mut before)?, effect) {
                (Some(old), _) if is_same(old, new) => continue 'new,
                (Some(_), Effect::Deleted) => found.records += 1,
                (Some(old), Effect::Edited) => break edited(old, new),
                (None, Effect::Appended) => break,
                _ => return Err(misread()),
            }
        }
        found.add(Differences::of(&new.as_text()));
        last = Some(new.location);
    }
    while next(&mut before)?.is_some() {
        (effect == Effect::Deleted).then(|| found.records += 1).ok_or_else(misread)?;
    }
    Ok((found, last))
}

/// What parts a record from its neighbours does not count.
fn is_same(one: Raw, other: Raw) -> bool {
    fn bare(bytes: &[u8]) -> &[u8] {
        let bytes = bytes.strip_prefix(UTF_8_BOM).unwrap_or(bytes);
        let bytes = bytes.strip_suffix(UTF_8_BOM).unwrap_or(bytes).trim_ascii();
        let bytes = bytes.strip_prefix(b"/").unwrap_or(bytes);
        bytes.strip_suffix(b"/").unwrap_or(bytes).trim_ascii()
    }
    let reads_alike =
        || one.location.encoding == other.location.encoding || one.as_text() == other.as_text();
    bare(one.bytes()) == bare(other.bytes())
        && one.location.format.id == other.location.format.id
        && reads_alike()
}

pub fn note_edit(following: &mut Following, old: Raw, new: Raw) {
    if !following.is_idle()
        && let Ok(old) = old.read()
        && following.knows(&old)
        && let Ok(new) = new.read()
    {
        following.note(&old, &new);
    }
}

/// Lets stars, progress and places go from a file's records to those of its draft.
pub fn follow_edits(path: &Path, draft: &Path, home: &Home) -> io::Result<()> {
    let mut following = Following::of(home);
    if !following.is_idle() {
        let note = |old: Raw, new: Raw| note_edit(&mut following, old, new);
        _ = compare([path, draft], Overrides::default(), Effect::Edited, note);
    }
    following.save().map_err(|error| io::Error::other(error.fault.message))
}
