//! Where records come from and go to: folders, archives, standard input and URLs, as named
//! streams of bytes, and files that are written atomically.

mod atomic;
mod cbv;
mod companions;
mod decoders;
mod download;
mod feed;
mod files;
mod layer;
mod names;
mod origin;
mod original;
mod samples;
mod sets;
mod stamp;
mod streams;
mod unpack;
mod zip;

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use atomic::{AtomicFile, draft_in, make_private_folder};
pub use companions::{index_beside, is_in_database};
pub use files::{Files, is_hidden};
use layer::Layer;
pub use layer::{UNWATCHED, Watch};
pub use origin::{Label, Origin, Private, Root};
pub use original::Original;
pub use stamp::{FileId, Stamp};
pub use unpack::{Held, is_packed, unpack};

/// A stream that may hold records, and can be opened again. Two may have one name and be unequal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub origin: Arc<Origin>,
    /// The path inside an archive, if the origin is one.
    pub member: String,
    /// What leads from the origin's bytes to the stream's.
    layers: Vec<Layer>,
}

/// All of a [`Source`] but its origin.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Packing(String, Vec<Layer>);

impl Hash for Source {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.origin.path.as_os_str(), &self.layers).hash(state);
    }
}

impl From<Arc<Origin>> for Source {
    fn from(origin: Arc<Origin>) -> Self {
        Self { origin, member: String::new(), layers: Vec::new() }
    }
}

impl Source {
    pub fn packed(origin: Arc<Origin>, Packing(member, layers): Packing) -> Self {
        Self { origin, member, layers }
    }

    pub fn packing(&self) -> Packing {
        Packing(self.member.clone(), self.layers.clone())
    }

    /// Whether the stream is its origin's bytes as they are.
    pub fn is_plain(&self) -> bool {
        self.layers.is_empty()
    }

    /// Whether both are the same member of the same path, which may have changed between them.
    pub fn has_place_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| (it.origin.path.as_os_str(), &it.member));
        ours == theirs && (self.origin.stamp != other.origin.stamp || self.layers == other.layers)
    }

    /// The path that opens this stream, `games.zip/2019/a.sgf`, or its root's label and the rest.
    pub fn name(&self) -> Cow<'_, str> {
        let path = &self.origin.path;
        if let Some(Label { name, hides }) = self.origin.label.as_deref() {
            let rest = path.strip_prefix(hides).unwrap_or(Path::new(""));
            let parts = [name, &*rest.to_string_lossy(), &self.member];
            return Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join("/").into();
        }
        let shown =
            path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path);
        match &*self.member {
            "" => shown.to_string_lossy(),
            member => format!("{}/{member}", shown.display()).into(),
        }
    }

    /// Whether it is at or under the path, which may lead into an archive.
    pub fn lies_in(&self, path: &Path) -> bool {
        let holds_member = |inside: &Path| Path::new(&self.member).starts_with(inside);
        self.origin.path.starts_with(path)
            || !self.member.is_empty()
                && path.strip_prefix(&self.origin.path).is_ok_and(holds_member)
    }

    pub fn file_name(&self) -> Cow<'_, str> {
        self.last_path().file_name().unwrap_or_default().to_string_lossy()
    }

    /// That of what the stream holds: `pgn` for `games.pgn.gz`.
    pub fn extension(&self) -> &str {
        extension_of(self.last_path())
    }

    /// Whether the user named this very stream, and so expects it to be a record.
    pub fn is_named(&self) -> bool {
        self.origin.is_named
            && (self.member.is_empty() || self.origin.wanted == Path::new(&self.member))
    }

    /// Where a copy belongs in a mirror of `root`. Archives become folders, and no name in one
    /// can lead out of the mirror.
    pub fn path_within(&self, root: &Path) -> PathBuf {
        let path = self.origin.local_name();
        let inner =
            path.strip_prefix(root).unwrap_or(Path::new(path.file_name().unwrap_or_default()));
        let file = without_compression(inner);
        let mirrored = match &*self.member {
            "" if file.as_os_str().is_empty() => without_compression(path).to_owned(),
            "" => inner.with_file_name(file),
            _ => inner.with_file_name(file.file_stem().unwrap_or_default()),
        };
        let member = Path::new(&self.member);
        let mut within = plain_parts(&mirrored);
        within.extend(&plain_parts(&member.with_file_name(without_compression(member))));
        // An empty path would stand for the mirror itself, and put the copy beside it.
        if within.as_os_str().is_empty() { "record".into() } else { within }
    }

    fn last_path(&self) -> &Path {
        if self.member.is_empty() { self.origin.local_name() } else { Path::new(&self.member) }
    }

    /// Seeks as far as it can, and unpacks the rest of the way.
    pub fn open_at(&self, offset: u64, watch: Watch) -> io::Result<Box<dyn Read>> {
        let mut layers = self
            .layers
            .iter()
            .copied()
            .chain([Layer::Slice { offset, length: u64::MAX }])
            .peekable();
        let (mut start, mut room) = (0u64, u64::MAX);
        while let Some(&Layer::Slice { offset, length }) = layers.peek() {
            (start, room) = (start.saturating_add(offset), room.saturating_sub(offset).min(length));
            layers.next();
        }
        let stream: Box<dyn Read> = Box::new(self.origin.open_at(start)?.take(room));
        layers.try_fold(stream, |stream, layer| layer.remove(stream, watch))
    }
}

/// Takes a lock even after a panic under it, so that one session's fault does not spread.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets every other thread go before this one, and before those that it starts, from now on.
pub fn give_way() {
    // Elsewhere the priority is the whole process's.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, 10);
}

/// In bytes, if `ulimit -v` bounds it.
pub fn address_space() -> Option<u64> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    return rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    None
}

/// The path without a root or any `..`.
fn plain_parts(path: &Path) -> PathBuf {
    path.components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

/// That of [`without_compression`]. It is asked of every file, and taking a path apart is slow.
fn extension_of(path: &Path) -> &str {
    match path.as_os_str().as_encoded_bytes().last_chunk::<5>() {
        Some([b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', b'.', end @ ..])
            if end.iter().all(u8::is_ascii_alphanumeric) && !is_compression(end) =>
        {
            str::from_utf8(end).unwrap_or_default()
        }
        _ => without_compression(path).extension().and_then(|end| end.to_str()).unwrap_or_default(),
    }
}

fn is_compression(extension: &[u8]) -> bool {
    [&b"gz"[..], b"bz2", b"zst"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The file name, less any `.gz` and the like.
fn without_compression(path: &Path) -> &Path {
    let mut name = Path::new(path.file_name().unwrap_or_default());
    while name.extension().is_some_and(|end| is_compression(end.as_encoded_bytes())) {
        name = Path::new(name.file_stem().unwrap_or_default());
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_follows_folders_and_archives_but_never_leaves_its_root() {
        for (root, path, member, mirrored) in [
            ("in", "in/2019/a.pgn.gz", "", "2019/a.pgn"),
            ("in/a.gib", "in/a.gib", "", "a.gib"),
            ("in", "in/old/games.tar.gz", "x/a.sgf", "old/games/x/a.sgf"),
            ("games.zip", "games.zip", "x/a.sgf.gz", "x/a.sgf"),
            ("games.zip", "games.zip", "/../../etc/a.sgf", "etc/a.sgf"),
            ("games.zip", "games.zip", "..", "record"),
            ("in", "in/...zip", "a.sgf", "a.sgf"),
        ] {
            let source =
                Source { member: member.into(), ..Arc::new(Origin::at(path.into())).into() };
            assert_eq!(source.path_within(Path::new(root)), Path::new(mirrored));
        }
    }
}
