//! Input that flows past only once: standard input, a named pipe, a download or the samples.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::download::download;
use super::samples;
use crate::text::encoding::Encoding;

#[derive(Debug)]
pub struct Feed {
    upstream: Upstream,
    /// Whether a copy is made as it flows past, so that it can be opened again.
    is_kept: bool,
    is_started: AtomicBool,
    /// The copy has no name on disk, so it cannot outlive the process.
    spool: OnceLock<Arc<Mutex<File>>>,
    charset: OnceLock<Option<&'static Encoding>>,
}

#[derive(Debug, PartialEq, Eq)]
enum Upstream {
    Stdin,
    Url(String),
    Pipe(PathBuf),
    Samples,
}

impl Feed {
    /// The feed that the path names, if it names one.
    pub fn at(path: &Path, is_kept: bool) -> Option<Self> {
        let is_web = |url: &str| {
            url.split_once("://")
                .is_some_and(|(scheme, _)| matches!(&*scheme.to_lowercase(), "http" | "https"))
        };
        let upstream = match path.to_str() {
            Some("-") => Upstream::Stdin,
            Some(url) if is_web(url) => Upstream::Url(url.to_owned()),
            _ if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) => {
                Upstream::Pipe(path.to_owned())
            }
            _ => return None,
        };
        Some(Self::new(upstream, is_kept))
    }

    pub fn samples(is_kept: bool) -> Self {
        Self::new(Upstream::Samples, is_kept)
    }

    fn new(upstream: Upstream, is_kept: bool) -> Self {
        let (spool, charset) = (OnceLock::new(), OnceLock::new());
        Self { upstream, is_kept, is_started: false.into(), spool, charset }
    }

    pub fn is_stdin(&self) -> bool {
        self.upstream == Upstream::Stdin
    }

    pub fn refusal(&self) -> Option<io::Error> {
        let is_keyboard = self.is_stdin() && io::stdin().is_terminal();
        is_keyboard
            .then(|| io::Error::other("standard input is the keyboard: pipe a record into it"))
    }

    pub fn charset(&self) -> Option<&'static Encoding> {
        *self.charset.get()?
    }

    /// The first call starts the flow. Later ones read what has been kept of it so far.
    pub fn open_at(&self, offset: u64) -> io::Result<Box<dyn Read>> {
        if self.is_started.swap(true, Ordering::SeqCst) {
            let spool =
                self.spool.get().ok_or_else(|| io::Error::other("it can be read only once"))?;
            return Ok(Box::new(Spooled { spool: spool.clone(), offset, upstream: None }));
        }
        let upstream: Box<dyn Read> = match &self.upstream {
            Upstream::Stdin => Box::new(io::stdin()),
            Upstream::Pipe(path) => Box::new(File::open(path)?),
            Upstream::Samples => Box::new(io::Cursor::new(samples::archive()?)),
            Upstream::Url(url) => {
                let (body, charset) = download(url)?;
                self.charset.get_or_init(|| charset);
                Box::new(body)
            }
        };
        if !self.is_kept {
            return Ok(upstream);
        }
        let file = tempfile::tempfile()?;
        let spool = self.spool.get_or_init(|| Arc::new(Mutex::new(file))).clone();
        Ok(Box::new(Spooled { spool, offset: 0, upstream: Some(upstream) }))
    }
}

/// Writes the spool as it reads from upstream, or else reads the spool.
struct Spooled {
    spool: Arc<Mutex<File>>,
    offset: u64,
    upstream: Option<Box<dyn Read>>,
}

impl Read for Spooled {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let fresh = self.upstream.as_mut().map(|upstream| upstream.read(buffer)).transpose()?;
        let mut file = self.spool.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.offset))?;
        let length = match fresh {
            Some(length) => file.write_all(&buffer[..length]).map(|()| length)?,
            None => file.read(buffer)?,
        };
        self.offset += length as u64;
        Ok(length)
    }
}
