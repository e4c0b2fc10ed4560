//! One step in unpacking a stream.

use std::io::{self, Read};
use std::ops::ControlFlow;

use super::cbv::Blocks;
use super::decoders::{Bzip2, Gzip, Members, Zstd};

/// Hears what share of a long skip is done, from 0 to 1, and can stop it.
pub type Watch<'a> = &'a dyn Fn(f64) -> ControlFlow<()>;

pub const UNWATCHED: Watch = &|_| ControlFlow::Continue(());

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Layer {
    /// A member of an archive.
    Slice {
        offset: u64,
        length: u64,
    },
    Deflate,
    Gzip,
    Bzip2,
    Zstd,
    /// The blocks of a member of a ChessBase archive.
    Cbv,
}

impl Layer {
    /// The compression that these first bytes announce.
    pub fn compression_of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, 8, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => Some(Self::Bzip2),
            // Parallel compressors start with a frame to be skipped.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    pub fn remove<'a>(
        self,
        mut stream: Box<dyn Read + 'a>,
        watch: Watch,
    ) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Self::Slice { offset, length } => {
                skip(&mut stream, offset, watch)?;
                Box::new(stream.take(length))
            }
            Self::Deflate => Box::new(flate2::read::DeflateDecoder::new(stream)),
            Self::Gzip => Box::new(Members::<Gzip>::new(stream)),
            Self::Bzip2 => Box::new(Members::<Bzip2>::new(stream)),
            Self::Zstd => Box::new(Zstd::new(stream)?),
            Self::Cbv => Box::new(Blocks::new(stream)),
        })
    }
}

fn skip(stream: &mut impl Read, bytes: u64, watch: Watch) -> io::Result<()> {
    let mut skipped = 0;
    while let step @ 1.. =
        io::copy(&mut stream.take((bytes - skipped).min(1 << 18)), &mut io::sink())?
    {
        skipped += step;
        if watch(skipped as f64 / bytes as f64).is_break() {
            return Err(io::Error::other("cancelled"));
        }
    }
    Ok(())
}
