//! The formats of Go.

mod amount;
mod clock;
mod gib;
mod handicap;
mod komi;
mod ngf;
mod result;
mod server;
mod sgf;
mod tags;
mod ugf;

pub use gib::GIB;
pub use ngf::NGF;
pub use sgf::{HGF, SGF, SINA, position_as_sgf};
pub use ugf::UGF;
