//! A game server's record: one line from the usual start, in rows of a fixed size.

use super::{Bytes, Draft, coded_move};
use crate::game::xiangqi::Square;
use crate::record::Fault;

/// This many legal moves in a row do not come about by chance.
const CONVINCING_PLIES: usize = 4;

pub struct PlyTable {
    /// The offset of the number of plies. Without one, they run to the end of the file.
    pub count_at: Option<usize>,
    pub start: usize,
    pub row_bytes: usize,
    /// The file and row that a move leaves and those that it reaches, if the row is long enough.
    pub coordinates: fn(&[u8]) -> Option<[u8; 4]>,
}

impl PlyTable {
    /// Whether the bytes hold a game that opens legally. These formats have little else to show.
    pub fn fits(&self, bytes: &[u8]) -> bool {
        let opening = Bytes::new(bytes).take_up_to(self.start + CONVINCING_PLIES * self.row_bytes);
        let draft = self.read(opening.rest());
        let is_whole =
            draft.warnings.is_empty() && draft.last() > usize::from(self.count_at.is_none());
        draft.legal_plies() == if is_whole { draft.last() } else { CONVINCING_PLIES }
    }

    pub fn read(&self, bytes: &[u8]) -> Draft {
        let mut draft = Draft::default();
        let read = self.read_plies(Bytes::new(bytes), &mut draft);
        draft.warn_if_cut(read);
        draft.turn_to_red();
        draft
    }

    fn read_plies(&self, file: Bytes, draft: &mut Draft) -> Result<(), Fault> {
        let mut rows = file.after(self.start);
        let count = match self.count_at {
            Some(offset) => file.after(offset).u32("the header")?,
            None => rows.rest().len().div_ceil(self.row_bytes),
        };
        for _ in 0..count {
            let row = rows.take_up_to(self.row_bytes);
            let stored = (self.coordinates)(row.rest()).ok_or_else(|| row.cut_short("a move"))?;
            let squares = [0, 2].map(|at| Square::from_row(stored[at], stored[at + 1]));
            draft.add(draft.last(), coded_move(squares, format_args!("{stored:?}")), row.offset());
        }
        Ok(())
    }
}
