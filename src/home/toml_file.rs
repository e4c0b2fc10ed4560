//! Reads the TOML that users write, and reports every mistake in it with its line.

use std::path::Path;
use std::{fs, io};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::text::choose;

/// Messages of the form `file:line: cause`.
#[derive(Debug, Default, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct Mistakes(pub Vec<String>);

impl Mistakes {
    /// Keeps the mistakes of a step, so that the next can go on.
    pub fn note(&mut self, step: Result<(), Self>) {
        self.0.extend(step.err().into_iter().flat_map(|mistakes| mistakes.0));
    }

    pub fn into_result(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

pub struct TomlFile {
    name: String,
    text: String,
    line_ends: Vec<usize>,
}

impl TomlFile {
    pub fn new(name: impl ToString, text: &str) -> Self {
        let line_ends = text.trim_end().match_indices('\n').map(|(at, _)| at).collect();
        Self { name: name.to_string(), text: text.to_owned(), line_ends }
    }

    /// A file that does not exist is an empty one.
    pub fn open(path: &Path) -> Result<Self, Mistakes> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let bytes = match fs::read(path) {
            Ok(bytes) => bytes,
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Vec::new(),
            Err(error) => return Err(Mistakes(vec![format!("{}: {error}", path.display())])),
        };
        let file = Self::new(path.display(), &String::from_utf8_lossy(&bytes));
        match str::from_utf8(&bytes) {
            Ok(_) => Ok(file),
            Err(error) => Err(file.mistake(error.valid_up_to(), "the text is not UTF-8")),
        }
    }

    /// Hands the whole file, as a table, to `visit`.
    pub fn read(
        &self,
        visit: impl FnOnce(Setting) -> Result<(), Mistakes>,
    ) -> Result<(), Mistakes> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            self.mistake(error.span().unwrap_or_default().start, error.message())
        })?;
        visit(Setting { file: self, at: 0, name: "", value: &DeValue::Table(table.into_inner()) })
    }

    fn mistake(&self, at: usize, cause: &str) -> Mistakes {
        let line = self.line_ends.partition_point(|&end| end < at) + 1;
        Mistakes(vec![format!("{}:{line}: {cause}", self.name)])
    }
}

/// A name and its value.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    file: &'a TomlFile,
    at: usize,
    pub name: &'a str,
    value: &'a DeValue<'a>,
}

impl<'a> Setting<'a> {
    pub fn mistake(self, cause: impl ToString) -> Mistakes {
        self.file.mistake(self.at, &cause.to_string())
    }

    fn expected(self, what: &str) -> Mistakes {
        self.mistake(format!("{} takes {what}", self.name))
    }

    pub fn flag(self) -> Result<bool, Mistakes> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false, without quotes"))
    }

    pub fn text(self) -> Result<&'a str, Mistakes> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// Text, a number, true or false, as it is written.
    pub fn scalar(self) -> Result<String, Mistakes> {
        match self.value {
            DeValue::Integer(number) => Ok(number.to_string()),
            DeValue::Float(number) => Ok(number.to_string()),
            DeValue::Boolean(flag) => Ok(flag.to_string()),
            _ => self.text().map(str::to_owned),
        }
    }

    /// The items of a list. A single value is a list of one.
    pub fn items(self) -> Vec<Self> {
        let item =
            |item: &'a Spanned<_>| Self { at: item.span().start, value: item.get_ref(), ..self };
        self.value.as_array().map_or(vec![self], |list| list.iter().map(item).collect())
    }

    /// The entries of a table, in the order of the file.
    pub fn entries(self) -> Result<Vec<Self>, Mistakes> {
        let table = self.value.as_table();
        let table = table.ok_or_else(|| self.expected("a table of names and values"))?;
        let mut entries = Vec::from_iter(table.iter().map(|(name, value)| Self {
            at: name.span().start,
            name: name.get_ref(),
            value: value.get_ref(),
            ..self
        }));
        entries.sort_by_key(|entry| entry.at);
        Ok(entries)
    }

    /// Visits every entry of a table, whatever is wrong with the others.
    pub fn each(self, mut visit: impl FnMut(Self) -> Result<(), Mistakes>) -> Result<(), Mistakes> {
        let mut mistakes = Mistakes::default();
        self.entries()?.into_iter().for_each(|entry| mistakes.note(visit(entry)));
        mistakes.into_result()
    }

    /// The choice that the entry's name stands for.
    pub fn name_among<T>(
        self,
        noun: &str,
        choices: impl IntoIterator<Item = (impl AsRef<str>, T)>,
    ) -> Result<T, Mistakes> {
        choose(noun, self.name, choices).map_err(|unknown| self.mistake(unknown))
    }

    /// The choice that the entry's value stands for.
    pub fn value_among<T>(
        self,
        noun: &str,
        choices: impl IntoIterator<Item = (impl AsRef<str>, T)>,
    ) -> Result<T, Mistakes> {
        choose(noun, self.text()?, choices).map_err(|unknown| self.mistake(unknown))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mistakes(text: &str) -> Vec<String> {
        let flags = |file: Setting| file.each(|entry| entry.flag().map(drop));
        TomlFile::new("a.toml", text).read(flags).unwrap_err().0
    }

    #[test]
    fn mistakes_come_in_the_order_of_their_lines() {
        let expected = [
            "a.toml:1: z takes true or false, without quotes",
            "a.toml:4: a takes true or false, without quotes",
        ];
        assert_eq!(mistakes("\u{feff}z = 1\r\nfine = true\n\na = 'true'"), expected);
    }

    #[test]
    fn bad_syntax_has_a_line_too() {
        for text in ["a = true\nb = \n", "a = true\na = false", "a = true\nb = [\n", "\n[b"] {
            assert!(mistakes(text)[0].starts_with("a.toml:2: "), "{:?}", mistakes(text));
        }
    }
}
