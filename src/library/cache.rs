//! The index of a collection, kept between runs. It is disposable: whatever is wrong with it,
//! it is simply not used.
//!
//! A file holds the roots, the identity of the program that wrote it, the index's files, and its
//! columns. A CRC-32 follows each of the last two.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use super::index::store::{read_values, write_bytes};
use super::{Collection, Index};
use crate::format::Overrides;
use crate::source::{AtomicFile, Root, Stamp};

const EXTENSION: &str = "index";
const MOVES_EXTENSION: &str = "moves";

pub struct Cache {
    path: PathBuf,
    roots: Vec<Root>,
    real_roots: Vec<OsString>,
    overrides: Overrides,
}

impl Cache {
    /// `None` for standard input, a download or a missing path.
    pub fn of(collection: &Collection, folder: &Path) -> Option<Self> {
        let real_root = |root: &Root| root.real_path().map(PathBuf::into_os_string);
        let real_roots: Vec<_> = collection.roots.iter().map(real_root).collect::<Option<_>>()?;
        let overrides = collection.overrides;
        let members: Vec<_> = collection.roots.iter().map(|root| &root.wanted).collect();
        let mut key = DefaultHasher::new();
        (&real_roots, members, overrides.format.map(|format| format.id), overrides.encoding)
            .hash(&mut key);
        let path = folder.join(format!("{:016x}.{EXTENSION}", key.finish()));
        Some(Self { path, roots: collection.roots.clone(), real_roots, overrides })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn moves_path(&self) -> PathBuf {
        self.path.with_extension(MOVES_EXTENSION)
    }

    pub fn load(&self) -> Option<Index> {
        let (mut index, mut input) = self.read_files()?;
        index.read_columns(&mut input)?;
        verify(&mut input).map(|()| index)
    }

    /// The index without its columns, whose rows must not be looked at.
    pub(super) fn load_files(&self) -> Option<Index> {
        self.read_files().map(|(index, _)| index)
    }

    fn read_files(&self) -> Option<(Index, Input)> {
        let mut input = open(&self.path)?;
        (read_roots(&mut input)? == self.real_roots
            && read_values::<u8>(&mut input)? == program_identity())
        .then_some(())?;
        let index = Index::read_files(&self.roots, self.overrides, &mut input)?;
        verify(&mut input).map(|()| (index, input))
    }

    /// Two processes may save at once: each replaces the whole file.
    pub fn save(&self, index: &Index) -> io::Result<()> {
        let mut out = Checksummed {
            inner: AtomicFile::create(&self.path, true)?,
            hasher: crc32fast::Hasher::new(),
        };
        write_bytes(&mut out, &postcard::to_stdvec(&self.real_roots).map_err(io::Error::other)?)?;
        write_bytes(&mut out, &program_identity())?;
        index.write_files(&self.roots, &mut out)?;
        out.write_all(&out.checksum())?;
        index.write_columns(&mut out)?;
        out.write_all(&out.checksum())?;
        out.inner.commit()?;
        self.prune();
        Ok(())
    }

    pub fn forget_moves(&self) {
        _ = fs::remove_file(self.moves_path());
    }

    /// Deletes the caches of collections that are gone.
    pub fn prune(&self) {
        let is_gone = |root: &OsString| matches!(fs::exists(root), Ok(false));
        let is_useless = |path: &PathBuf| match path.extension() {
            Some(extension) if extension == EXTENSION || extension == MOVES_EXTENSION => {
                open(&path.with_extension(EXTENSION))
                    .and_then(|mut input| read_roots(&mut input))
                    .is_none_or(|roots| roots.iter().any(is_gone))
            }
            _ => false,
        };
        let entries = self.path.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(is_useless)
            .for_each(|path| _ = fs::remove_file(path));
    }
}

/// Another build may read records differently, even under the same version number.
pub(super) fn program_identity() -> Vec<u8> {
    let stamp = std::env::current_exe().and_then(|path| Stamp::at(&path));
    let binary = stamp.ok().map(|stamp| (stamp.size, stamp.modified));
    format!("kifu {} {} {binary:?}", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH).into_bytes()
}

type Input = io::Take<Checksummed<BufReader<File>>>;

fn open(path: &Path) -> Option<Input> {
    let file = File::open(path).ok()?;
    let length = file.metadata().ok()?.len();
    Some(Checksummed { inner: BufReader::new(file), hasher: crc32fast::Hasher::new() }.take(length))
}

/// Reads the checksum of all that came before.
fn verify(input: &mut Input) -> Option<()> {
    let (found, mut stated) = (input.get_ref().checksum(), [0; 4]);
    input.read_exact(&mut stated).ok().filter(|()| stated == found)
}

fn read_roots(input: &mut io::Take<impl Read>) -> Option<Vec<OsString>> {
    postcard::from_bytes(&read_values(input)?).ok()
}

struct Checksummed<T> {
    inner: T,
    hasher: crc32fast::Hasher,
}

impl<T> Checksummed<T> {
    fn checksum(&self) -> [u8; 4] {
        self.hasher.clone().finalize().to_le_bytes()
    }
}

impl<R: Read> Read for Checksummed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).inspect(|&length| self.hasher.update(&buffer[..length]))
    }
}

impl<W: Write> Write for Checksummed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).inspect(|&length| self.hasher.update(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
