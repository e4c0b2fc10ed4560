//! The paths that the user names, and the files and feeds that they lead to.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::feed::Feed;
use super::{FileId, Stamp, index_beside};
use crate::record::Fault;
use crate::text::encoding::Encoding;

/// A smaller file gets no checksum, since it is as quick to read again.
pub(super) const CHECKSUMMED_BYTES: u64 = 128 << 10;

/// A file, a folder, an archive's member, `-` or a URL.
#[derive(Clone, Debug)]
pub struct Root {
    pub path: PathBuf,
    feed: Option<Arc<Feed>>,
    /// The rest of a path that leads into an archive.
    pub wanted: PathBuf,
    pub label: Option<Arc<Label>>,
    pub private: Option<Private>,
}

/// A folder of which nothing is found from a root, whatever links into it.
#[derive(Clone, Debug)]
pub struct Private {
    pub id: FileId,
    pub(super) path: PathBuf,
}

impl Private {
    pub fn at(path: &Path) -> Option<Self> {
        Some(Self { id: FileId::at(path)?, path: path.to_owned() })
    }
}

/// A name that is shown and searched in place of the start of a path.
#[derive(Debug)]
pub struct Label {
    pub name: String,
    pub hides: PathBuf,
}

/// A file or a feed, before any unpacking.
#[derive(Debug, Default)]
pub struct Origin {
    pub path: PathBuf,
    /// Which of the collection's roots it is under.
    pub root: usize,
    /// Unknown for a feed. That of a database's index covers all its files.
    pub stamp: Option<Stamp>,
    /// A CRC-32 of all the bytes that the stamp counts, once they have been read.
    pub checksum: OnceLock<u32>,
    pub(super) feed: Option<Arc<Feed>>,
    /// Whether it is a root itself.
    pub is_named: bool,
    /// Only the members at or under this path are read.
    pub(super) wanted: PathBuf,
    pub(super) label: Option<Arc<Label>>,
}

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        (self.root, self.stamp, self.path.as_os_str(), &self.wanted)
            == (other.root, other.stamp, other.path.as_os_str(), &other.wanted)
    }
}

impl Eq for Origin {}

impl Root {
    /// A feed can be read only once, unless it `is_kept` in a temporary file.
    pub fn new(path: &Path, is_kept: bool) -> Self {
        let feed = Feed::at(path, is_kept).map(Arc::new);
        let file = path
            .ancestors()
            .find(|ancestor| ancestor.exists())
            .filter(|found| feed.is_none() && *found != path && found.is_file());
        let wanted = file.and_then(|file| path.strip_prefix(file).ok()).unwrap_or(Path::new(""));
        // Any file of a database stands for it.
        let index = (feed.is_none() && path.is_file()).then(|| index_beside(path)).flatten();
        Self {
            path: index.unwrap_or_else(|| file.unwrap_or(path).to_owned()),
            wanted: wanted.to_owned(),
            feed,
            label: None,
            private: None,
        }
    }

    /// The records that are built into the program.
    pub fn samples(is_kept: bool) -> Self {
        let feed = Some(Arc::new(Feed::samples(is_kept)));
        Self { path: "samples".into(), feed, wanted: PathBuf::new(), label: None, private: None }
    }

    /// The part of it that is at a longer path.
    pub fn narrowed_to(&self, path: &Path) -> Self {
        match self.feed {
            Some(_) => Self {
                wanted: path.strip_prefix(&self.path).unwrap_or(path).into(),
                ..self.clone()
            },
            None => Self {
                label: self.label.clone(),
                private: self.private.clone(),
                ..Self::new(path, false)
            },
        }
    }

    /// Why there is nothing here, if that is plain without reading.
    pub fn fault(&self) -> Option<Fault> {
        self.feed
            .as_ref()
            .map_or_else(|| self.path.metadata().err(), |feed| feed.refusal())
            .map(Fault::from)
    }

    /// The same however the path was spelled. A feed has none.
    pub fn real_path(&self) -> Option<PathBuf> {
        self.path.canonicalize().ok().filter(|_| self.feed.is_none())
    }

    pub fn is_feed(&self) -> bool {
        self.feed.is_some()
    }

    /// The file at this path from the root, which is the collection's `number`th.
    pub fn origin_at(&self, number: usize, path: &Path, stamp: Option<Stamp>) -> Origin {
        // `Path::join` would allocate twice, and end the root itself with a slash.
        let mut whole =
            PathBuf::with_capacity(self.path.as_os_str().len() + 1 + path.as_os_str().len());
        whole.extend([&*self.path, path].into_iter().filter(|part| !part.as_os_str().is_empty()));
        self.origin(number, whole, stamp)
    }

    pub(super) fn origin(&self, root: usize, path: PathBuf, stamp: Option<Stamp>) -> Origin {
        let is_named = path.as_os_str() == self.path.as_os_str();
        let (feed, wanted, label) = (self.feed.clone(), self.wanted.clone(), self.label.clone());
        Origin { path, root, stamp, checksum: OnceLock::new(), feed, is_named, wanted, label }
    }
}

impl Origin {
    pub fn at(path: PathBuf) -> Self {
        Self { path, ..Self::default() }
    }

    /// The same file or feed, to be read anew.
    pub(super) fn unread(&self) -> Self {
        let (path, feed, label) = (self.path.clone(), self.feed.clone(), self.label.clone());
        Self { path, feed, label, root: self.root, stamp: self.stamp, ..Self::default() }
    }

    /// The path, without a URL's query.
    pub(super) fn local_name(&self) -> &Path {
        match self.path.to_str().filter(|_| self.feed.is_some()) {
            Some("-") => Path::new("stdin"),
            Some(url) => Path::new(url.split(['?', '#']).next().unwrap_or(url)),
            None => &self.path,
        }
    }

    /// Standard input has one too, if it was redirected from a file.
    pub fn file_id(&self) -> Option<FileId> {
        match &self.feed {
            Some(feed) => feed.is_stdin().then(|| FileId::behind(io::stdin()))?,
            None => FileId::at(&self.path),
        }
    }

    /// Fails if the file is no longer as its stamp says.
    pub fn verify(&self) -> Result<(), Fault> {
        let is_same = self.stamp.is_none() || self.stamp == Stamp::of_source(&self.path);
        if is_same { Ok(()) } else { Err(Fault::stale()) }
    }

    /// Whether the file still starts with every byte that it had at `old`, when they had this
    /// checksum, and has more. If so, its own checksum is known afterwards.
    pub fn has_only_grown(&self, old: Stamp, checksum: u32) -> bool {
        let check = || {
            let added = self.stamp?.size.checked_sub(old.size).filter(|&added| added > 0)?;
            let mut file = BufReader::with_capacity(1 << 18, File::open(&self.path).ok()?);
            let mut hasher = crc32fast::Hasher::new();
            let mut hash = |bytes| {
                let mut part = file.by_ref().take(bytes);
                while let Ok(chunk @ [_, ..]) = part.fill_buf() {
                    hasher.update(chunk);
                    let length = chunk.len();
                    part.consume(length);
                }
                (part.limit() == 0).then(|| hasher.clone().finalize())
            };
            hash(old.size).filter(|&found| found == checksum)?;
            _ = self.checksum.set(hash(added)?);
            Some(())
        };
        check().is_some()
    }

    /// What a web server said that the text's encoding is.
    pub fn charset(&self) -> Option<&'static Encoding> {
        self.feed.as_ref()?.charset()
    }

    pub(super) fn open_at(&self, offset: u64) -> io::Result<Box<dyn Read>> {
        if let Some(feed) = &self.feed {
            return feed.open_at(offset);
        }
        let mut file = File::open(&self.path)?;
        if offset > 0 {
            file.seek(SeekFrom::Start(offset))?;
        }
        Ok(Box::new(file))
    }
}
