//! The parts that several screens are made of.

pub mod dialog;
pub mod entry;
pub mod page;
pub mod palette;
pub mod plate;
pub mod roll;
pub mod text_area;
