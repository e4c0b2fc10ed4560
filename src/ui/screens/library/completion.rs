//! Completes the word before the cursor. Each further Tab puts the next choice in its place.

use tui_input::Input;

use crate::library::{Completions, Index, completions};

pub struct Completion {
    before: String,
    after: String,
    /// The one in place comes first.
    choices: Vec<String>,
    is_applied: bool,
}

impl Completion {
    pub fn new(index: &Index, input: &Input) -> Self {
        let typed = String::from_iter(input.value().chars().take(input.cursor()));
        let Completions { start, choices } = completions(index, &typed);
        let before = typed.get(..start).unwrap_or(&typed).to_owned();
        Self { before, after: input.value()[typed.len()..].to_owned(), choices, is_applied: false }
    }

    pub fn choices(&self) -> impl Iterator<Item = &str> {
        self.choices.iter().map(String::as_str)
    }

    pub fn apply_next(&mut self, input: &mut Input) {
        if self.choices.is_empty() {
            return;
        }
        self.choices.rotate_left(std::mem::replace(&mut self.is_applied, true).into());
        let completed = format!("{}{}", self.before, self.choices[0]);
        *input =
            Input::new(format!("{completed}{}", self.after)).with_cursor(completed.chars().count());
    }
}
