//! The parts that several screens are made of.

pub mod bar;
pub mod entry;
pub mod plate;
pub mod scroll;
pub mod text_area;
