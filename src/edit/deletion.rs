//! Cuts records out of a file, each with what parts it from the next. Any words between them stay.

use std::io;
use std::ops::Range;

use crate::export::{Changes, Differences, Patching};
use crate::text::encoding::UTF_8_BOM;

/// It is told of a file's records in their order.
#[derive(Default)]
pub struct Deletion {
    /// The stretch that goes, which may yet grow.
    pending: Option<Range<u64>>,
    /// The end of the last record that stays.
    kept_end: Option<u64>,
    has_cut: bool,
}

impl Deletion {
    pub fn delete(
        &mut self,
        record: Range<u64>,
        file: &mut Patching,
        changes: &mut Changes,
    ) -> io::Result<()> {
        file.count(Differences::of(""));
        match &mut self.pending {
            Some(pending) if is_parting(pending.end..record.start, file)? => {
                pending.end = record.end
            }
            _ => {
                self.cut(record.start, file, changes)?;
                self.pending = Some(record);
            }
        }
        Ok(())
    }

    pub fn keep(
        &mut self,
        record: Range<u64>,
        file: Option<&mut Patching>,
        changes: &mut Changes,
    ) -> io::Result<()> {
        self.kept_end = Some(record.end);
        file.map_or(Ok(()), |file| self.cut(record.start, file, changes))
    }

    /// Says whether nothing is left of the file.
    pub fn finish(mut self, file: &mut Patching, changes: &mut Changes) -> io::Result<bool> {
        let (Some(pending), end) = (&mut self.pending, file.length()) else { return Ok(false) };
        let (before, is_last) =
            (self.kept_end.unwrap_or(0)..pending.start, is_parting(pending.end..end, file)?);
        if is_last && is_parting(before.clone(), file)? {
            if self.kept_end.is_none() && !self.has_cut {
                return Ok(true);
            }
            // CSA's slash would promise another record.
            let slash = file.glance(before.clone())?.iter().position(|&byte| byte == b'/');
            pending.start = slash.map_or(pending.start, |at| before.start + at as u64);
        }
        self.cut(end, file, changes).and(Ok(false))
    }

    /// `next` is where the next record starts.
    fn cut(&mut self, next: u64, file: &mut Patching, changes: &mut Changes) -> io::Result<()> {
        let Some(Range { start, end }) = self.pending.take() else { return Ok(()) };
        self.has_cut = true;
        let end = if is_parting(end..next, file)? { next } else { end };
        file.splice(start..end, &[], changes)
    }
}

fn is_parting(gap: Range<u64>, file: &mut Patching) -> io::Result<bool> {
    let bytes = file.glance(gap.clone())?;
    let is_blank = |byte: &u8| {
        byte.is_ascii_whitespace() || b"/\x1a".contains(byte) || UTF_8_BOM.contains(byte)
    };
    Ok(bytes.len() as u64 == gap.end - gap.start && bytes.iter().all(is_blank))
}
