//! CCBridge's formats: a binary record, a library of records, and a record in XML.

mod cbf;
mod cbl;
mod cbr;
mod old_library;
#[cfg(test)]
pub mod tests;

pub use cbf::CBF;
pub use cbl::CBL;
pub use cbr::CBR;

use super::coded::Bytes;
use crate::format::Spool;
use crate::game::xiangqi::Square;
use crate::record::Fault;

/// A square of the older formats: its file, then its row, in half a byte each.
fn packed_square(stored: u8) -> Option<Square> {
    Square::from_row(stored / 16, stored % 16)
}

/// The four-byte number at this offset of a library. `what` names the part for the fault.
fn number_at(file: &mut Spool, at: usize, what: &str) -> Result<usize, Fault> {
    Bytes::new(&file.get(at..at.saturating_add(4))?).u32(what).map_err(|fault| fault.at(at))
}
