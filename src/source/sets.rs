//! Gathers the files of a database, from the disk or as they go by in an archive.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use tempfile::SpooledTempFile;

use super::cbv::is_lost_block;
use super::companions::parts_beside;
use super::unpack::{Held, unpack_watched};
use super::{Layer, Origin, Source, UNWATCHED, Watch, locked, without_compression};
use crate::format::database::{Database, SetFile, SetFiles, SetKind};
use crate::record::Fault;
use crate::text::encoding::Encoding;

/// More goes to a temporary file.
const MEMORY_BYTES: usize = 16 << 20;
const MAX_UNPACKED_BYTES: u64 = 4 << 30;
const KEPT_OPEN: usize = 4;

/// The files of databases that one archive has given so far, unpacked.
#[derive(Default)]
pub struct Gathered {
    spool: Option<Arc<Mutex<SpooledTempFile>>>,
    length: u64,
    /// By their paths in lower case, without their extensions.
    groups: IndexMap<String, Vec<Member>>,
}

pub struct Member {
    pub source: Source,
    pub file: SetFile,
    flaw: Option<Fault>,
}

/// What the members of an archive turn out to be.
pub enum Sorted {
    Set(Source, SetFiles),
    /// It is named like a part of a database that is not there.
    Stray(Member),
}

impl Gathered {
    /// `go_on` is asked from time to time.
    pub fn add(
        &mut self,
        source: Source,
        stream: impl Read,
        go_on: &dyn Fn() -> bool,
    ) -> Result<(), Fault> {
        let (file, flaw) = self.spool(stream, go_on)?;
        let flaw = flaw
            .map(|it| Fault { message: format!("{}: {}", source.file_name(), it.message), ..it });
        self.groups.entry(stem_of(&source.member)).or_default().push(Member { source, file, flaw });
        Ok(())
    }

    /// With the fault that spoilt some of it, or cut it short.
    fn spool(
        &mut self,
        mut stream: impl Read,
        go_on: &dyn Fn() -> bool,
    ) -> Result<(SetFile, Option<Fault>), Fault> {
        let new = || Arc::new(Mutex::new(SpooledTempFile::new(MEMORY_BYTES)));
        let (spool, start) = (self.spool.get_or_insert_with(new).clone(), self.length);
        let (mut file, mut buffer, mut flaw) = (locked(&spool), vec![0; 64 << 10], None);
        file.seek(SeekFrom::Start(start))?;
        loop {
            match stream.read(&mut buffer) {
                _ if !go_on() => return Err(io::Error::other("cancelled").into()),
                _ if self.length > MAX_UNPACKED_BYTES => {
                    return Err(Fault::over("4 GiB for the databases of one archive, unpacked"));
                }
                Ok(0) => break,
                Ok(length) => {
                    file.write_all(&buffer[..length])?;
                    self.length += length as u64;
                }
                Err(error) => {
                    let can_go_on = is_lost_block(&error);
                    flaw.get_or_insert(Fault::from(error));
                    if !can_go_on {
                        break;
                    }
                }
            }
        }
        Ok((SetFile::new(spool.clone(), start, self.length - start), flaw))
    }

    pub fn sorted(self) -> Vec<Sorted> {
        let mut sorted = Vec::new();
        for mut group in self.groups.into_values() {
            // A zip file may have one name many times. The first index then gets the first parts.
            group.reverse();
            let kind_of = |it: &Member| SetKind::of_index(it.source.extension());
            let indexes = Vec::from_iter(group.extract_if(.., |it| kind_of(it).is_some()));
            let mut parts = IndexMap::<_, Vec<_>>::new();
            for part in group {
                parts.entry(part.source.extension().to_ascii_lowercase()).or_default().push(part);
            }
            for index in indexes.into_iter().rev() {
                let Some(kind) = kind_of(&index) else { continue };
                let mut files = set_of(kind, &index.source, index.file);
                files.flaws.extend(index.flaw);
                for (extension, place) in kind.parts.iter().zip(&mut files.parts) {
                    let Some(part) = parts.get_mut(*extension).and_then(Vec::pop) else { continue };
                    *place = Some(part.file);
                    files.flaws.extend(part.flaw);
                }
                sorted.push(Sorted::Set(index.source, files));
            }
            sorted.extend(parts.into_values().flatten().map(Sorted::Stray));
        }
        sorted
    }
}

/// A member's path in lower case, without its extension.
pub fn stem_of(member: &str) -> String {
    let path = Path::new(member);
    path.with_file_name(without_compression(path))
        .with_extension("")
        .to_string_lossy()
        .to_lowercase()
}

fn set_of(kind: &'static SetKind, source: &Source, index: SetFile) -> SetFiles {
    let stem = without_compression(source.last_path()).file_stem().unwrap_or_default();
    SetFiles {
        kind,
        stem: stem.to_string_lossy().into_owned(),
        index,
        parts: vec![None; kind.parts.len()],
        is_from_cbv: source.layers.contains(&Layer::Cbv),
        flaws: Vec::new(),
    }
}

/// The database whose index is this file. If that is compressed, so are the others.
pub fn on_disk(
    kind: &'static SetKind,
    source: &Source,
    go_on: &dyn Fn() -> bool,
) -> Result<SetFiles, Fault> {
    if source.origin.feed.is_some() {
        return Err(Fault::unreadable(
            "a database is several files: download them all, or an archive of them",
        ));
    }
    let (mut gathered, mut flaws) = (Gathered::default(), Vec::new());
    let mut open = |path: &Path| {
        let named = |fault: Fault| {
            let name = path.file_name().unwrap_or_default().display();
            Fault { message: format!("{name}: {}", fault.message), ..fault }
        };
        let file = File::open(path).map_err(|error| named(error.into()))?;
        if source.is_plain() {
            let length = file.metadata()?.len();
            return Ok(SetFile::new(Arc::new(Mutex::new(file)), 0, length));
        }
        let packed: Box<dyn Read> = Box::new(file);
        let stream =
            source.layers.iter().try_fold(packed, |it, layer| layer.remove(it, UNWATCHED))?;
        let (file, flaw) = gathered.spool(stream, go_on)?;
        flaws.extend(flaw.map(named));
        Ok::<_, Fault>(file)
    };
    let files = set_of(kind, source, open(&source.origin.path)?);
    let paths = parts_beside(&source.origin.path).unwrap_or_default();
    let parts = paths.iter().map(|path| path.as_deref().map(&mut open).transpose());
    Ok(SetFiles { parts: parts.collect::<Result<_, _>>()?, flaws, ..files })
}

impl Source {
    /// The database that this is. The last few stay open, as one is asked for game after game, and
    /// opening it means reading its names, and perhaps unpacking it.
    pub fn database(
        self: &Arc<Self>,
        encoding: Option<&'static Encoding>,
        watch: Watch,
    ) -> Result<Arc<Database>, Fault> {
        type Opened = (Arc<Source>, Option<&'static Encoding>, Arc<Database>);
        static OPEN: Mutex<VecDeque<Opened>> = Mutex::new(VecDeque::new());
        let is_it = |it: &&Opened| {
            Arc::ptr_eq(&it.0.origin, &self.origin)
                && it.0.layers == self.layers
                && it.1 == encoding
        };
        if let Some((.., database)) = locked(&OPEN).iter().find(is_it) {
            return Ok(database.clone());
        }
        let mut found = Err(Fault::stale());
        let origin =
            Arc::new(Origin { wanted: self.member.clone().into(), ..self.origin.unread() });
        let _ = unpack_watched(origin, &|_| {}, watch, &mut |source, held| match held {
            Ok(Held::Set(files)) if source.layers == self.layers => {
                found = files.open(encoding);
                Break(())
            }
            Err(fault) => {
                found = Err(fault);
                Continue(())
            }
            Ok(_) => Continue(()),
        });
        let (database, mut open) = (found?, locked(&OPEN));
        open.push_front((self.clone(), encoding, database.clone()));
        open.truncate(KEPT_OPEN);
        Ok(database)
    }
}
