//! Patches: what turns one file into another, as hunks that are applied in one pass.
//!
//! A hunk is three little-endian 64-bit numbers and some bytes: how many bytes to keep, how many to
//! drop, and how many follow, which take their place. The rest of the file is kept. The journal
//! stores patches, so this must stay as it is.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

pub const HUNK_BYTES: u64 = 24;
const BLOCK_BYTES: usize = 256 << 10;

/// Tells whether a file has the bytes that it once had, whatever its dates say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Digest {
    pub size: u64,
    crc32: u32,
}

#[derive(Clone, Copy)]
pub struct Hunk {
    pub kept: u64,
    pub dropped: u64,
    pub added: u64,
}

pub fn buffered(path: &Path) -> io::Result<BufReader<File>> {
    Ok(BufReader::with_capacity(BLOCK_BYTES, File::open(path)?))
}

impl Digest {
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut sum = flate2::CrcWriter::new(io::sink());
        let size = pass(&mut buffered(path)?, u64::MAX, &mut sum)?;
        Ok(Self { size, crc32: sum.crc().sum() })
    }
}

impl Hunk {
    /// Its bytes must follow.
    pub fn write(self, patch: &mut dyn Write) -> io::Result<()> {
        patch.write_all([self.kept, self.dropped, self.added].map(u64::to_le_bytes).as_flattened())
    }

    fn read(patch: &mut impl BufRead) -> io::Result<Option<Self>> {
        if patch.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut numbers = [[0; 8]; 3];
        patch.read_exact(numbers.as_flattened_mut())?;
        let [kept, dropped, added] = numbers.map(u64::from_le_bytes);
        Ok(Some(Self { kept, dropped, added }))
    }

    /// The one hunk that leads from a file to another: all but their common start and end.
    pub fn between(from: &Path, to: &Path) -> io::Result<Self> {
        let mut files = [File::open(from)?, File::open(to)?];
        let sizes = [files[0].metadata()?.len(), files[1].metadata()?.len()];
        let mut common = |most: u64, is_from_end: bool| -> io::Result<u64> {
            let mut same = 0;
            while same < most {
                let length = (most - same).min(BLOCK_BYTES as u64);
                let mut blocks = [0; 2].map(|_| vec![0; length as usize]);
                for ((file, size), block) in files.iter_mut().zip(sizes).zip(&mut blocks) {
                    file.seek(SeekFrom::Start(if is_from_end {
                        size - same - length
                    } else {
                        same
                    }))?;
                    file.read_exact(block)?;
                }
                if blocks[0] != blocks[1] {
                    blocks.iter_mut().filter(|_| is_from_end).for_each(|block| block.reverse());
                    let pairs = blocks[0].iter().zip(&blocks[1]);
                    return Ok(same + pairs.take_while(|(one, other)| one == other).count() as u64);
                }
                same += length;
            }
            Ok(same)
        };
        let shorter = sizes[0].min(sizes[1]);
        let kept = common(shorter, false)?;
        let [dropped, added] = {
            let end = common(shorter - kept, true)?;
            sizes.map(|size| size - kept - end)
        };
        Ok(Self { kept, dropped, added })
    }
}

/// Writes the patched file to `new`, and the patch that leads back to `reverse`.
pub fn apply(
    mut old: impl BufRead,
    patch: impl Read,
    new: &mut dyn Write,
    reverse: &mut dyn Write,
) -> io::Result<()> {
    let mut patch = BufReader::new(patch);
    while let Some(Hunk { kept, dropped, added }) = Hunk::read(&mut patch)? {
        Hunk { kept, dropped: added, added: dropped }.write(reverse)?;
        pass_all(&mut old, kept, new)?;
        pass_all(&mut old, dropped, reverse)?;
        pass_all(&mut patch, added, new)?;
    }
    pass(&mut old, u64::MAX, new).map(drop)
}

pub fn pass_all(from: &mut impl BufRead, length: u64, to: &mut dyn Write) -> io::Result<()> {
    match pass(from, length, to)? == length {
        true => Ok(()),
        false => Err(io::Error::other("the file is shorter than it was")),
    }
}

/// Unlike `io::copy`, it writes straight from the reader's buffer.
fn pass(from: &mut impl BufRead, most: u64, to: &mut dyn Write) -> io::Result<u64> {
    let mut part = from.take(most);
    while let block @ [_, ..] = part.fill_buf()? {
        to.write_all(block)?;
        let length = block.len();
        part.consume(length);
    }
    Ok(most - part.limit())
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn a_hunk_leads_there_and_its_reverse_back(old in "[ab]{0,12}", new in "[ab]{0,12}") {
            let folder = tempfile::tempdir().unwrap();
            let [from, to] = ["old", "new"].map(|name| folder.path().join(name));
            std::fs::write(&from, &old).and(std::fs::write(&to, &new)).unwrap();
            let (hunk, mut patch) = (Hunk::between(&from, &to).unwrap(), Vec::new());
            hunk.write(&mut patch).unwrap();
            patch.extend(&new.as_bytes()[hunk.kept as usize..][..hunk.added as usize]);
            let [mut there, mut reverse, mut back]: [Vec<u8>; 3] = Default::default();
            apply(old.as_bytes(), &patch[..], &mut there, &mut reverse).unwrap();
            apply(&there[..], &reverse[..], &mut back, &mut io::sink()).unwrap();
            assert_eq!((&there[..], &back[..]), (new.as_bytes(), old.as_bytes()));
            assert!(old != new || hunk.dropped + hunk.added == 0);
        }
    }
}
