//! The parts that several screens are made of.

pub mod bar;
pub mod entry;
pub mod names;
pub mod plate;
pub mod scroll;
pub mod text_area;
pub mod toolbox;
