//! What the formats that store a move as two coordinates have in common.

mod array;
mod draft;
mod export;
mod plies;
mod texts;

pub use array::{PIECE_COUNT, position_of, squares_of};
pub use draft::{
    CodedMove, Draft, ROOT, TreeOrder, coded_move, digit_move, digit_square, header_of,
};
pub use export::{plain_tree, tags_to_write};
pub use plies::PlyTable;
pub use texts::Texts;

pub use crate::format::bytes::Bytes;
use crate::game::{Outcome, Side};

/// The results that XQStudio and CCBridge number from 1.
pub const NUMBERED_RESULTS: [(&str, Outcome); 3] = [
    ("1-0", Outcome::Win(Side::First)),
    ("0-1", Outcome::Win(Side::Second)),
    ("1/2-1/2", Outcome::Draw),
];

/// The result with this number, or nothing.
pub fn numbered_result(number: usize) -> &'static str {
    NUMBERED_RESULTS.get(number.wrapping_sub(1)).map_or("", |result| result.0)
}
