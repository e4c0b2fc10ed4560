//! Records that go to the console one after another, and must read back as they went.

use super::handout::Handout;
use super::{Console, Converted, ExportError, Target};
use crate::format::{Clues, Overrides, Reader, Scanner};

#[derive(Default)]
pub struct Stream {
    /// The format of the last record, and its bytes if the format has no separator.
    last: Option<(Target, Vec<u8>)>,
    handout: Option<Handout>,
}

impl Stream {
    pub fn print(
        &mut self,
        record: &Converted,
        console: &mut impl Console,
    ) -> Result<(), ExportError> {
        let Converted { target, bytes, part, .. } = record;
        if let Some(part) = part {
            return Ok(
                console.print(self.handout.get_or_insert_default().add(part).as_bytes(), false)?
            );
        }
        let is_binary = target.format().is_some_and(|it| matches!(it.reader, Reader::Binary(_)));
        if let Some((before, last)) = &self.last {
            let reason = before.cannot_take(*target);
            let is_parted = || before.id() == target.id() && !is_binary && stay_apart(last, bytes);
            if let Some(reason) = reason.filter(|_| !console.is_terminal() && !is_parted()) {
                let advice = "choose fewer, or name a folder with -o";
                return Err(ExportError::Failed(format!("{reason}: {advice}")));
            }
            console.print(target.separator().unwrap_or("\n").as_bytes(), false)?;
        }
        self.last =
            Some((*target, target.separator().map_or_else(|| bytes.clone(), |_| Vec::new())));
        Ok(console.print(bytes, is_binary)?)
    }

    pub fn finish(self, console: &mut impl Console) -> Result<(), ExportError> {
        Ok(self.handout.map_or(Ok(()), |it| console.print(it.finish().as_bytes(), false))?)
    }
}

/// Whether the two, with a blank line between, are read as just those two records.
fn stay_apart(first: &[u8], second: &[u8]) -> bool {
    let both = [first, b"\n", second].concat();
    let Ok(Some(mut scanner)) = Scanner::open(&both[..], Clues::default(), Overrides::default())
    else {
        return false;
    };
    let mut next = || {
        let location = scanner.next().ok()??.location;
        Some(both[location.offset as usize..][..location.length as usize].trim_ascii())
    };
    [next(), next(), next()] == [Some(first.trim_ascii()), Some(second.trim_ascii()), None]
}
