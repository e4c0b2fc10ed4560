//! The opening that each row's moves give it.

use std::borrow::Cow;

use crate::library::index::Column;
use crate::record::Opening;

#[derive(Default)]
pub struct Openings {
    /// Each row's place in `all`, counting from 1.
    pub numbers: Column,
    pub all: Vec<Opening<'static>>,
}

impl Openings {
    pub fn of_row(&self, row: usize) -> Option<Opening<'_>> {
        let Opening { code, name } =
            self.all.get((self.numbers.get(row) as usize).checked_sub(1)?)?;
        Some(Opening { code: Cow::Borrowed(code), name: Cow::Borrowed(name) })
    }
}
