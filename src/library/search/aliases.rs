//! The names of one person that no rule can join: those built in, and those of the user's file.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::sync::LazyLock;

use super::needle::Fit;
use crate::home;
use crate::record::FileError;
use crate::text::name::{self, Likeness};
use crate::text::sound::{self, Reading};
use crate::text::{fold, is_east_asian, narrow};

const BUILT_IN: &str = include_str!("aliases.txt");
/// A shorter word is not taken for the start of a name.
const SHORTEST_START: usize = 4;

static ALIASES: LazyLock<Aliases> = LazyLock::new(|| match read_users_file() {
    Ok(text) => Aliases { people: people(&[BUILT_IN, &text]), problem: None },
    Err(problem) => Aliases { people: people(&[BUILT_IN]), problem: Some(problem.to_string()) },
});

struct Aliases {
    people: Vec<Vec<Alias>>,
    problem: Option<String>,
}

/// One of a person's names.
pub struct Alias {
    /// Folded.
    pub text: String,
    pub words: Vec<String>,
    /// As the file has it, since folding changes how some letters sound.
    written: String,
    /// Its readings, if it is not in Latin letters.
    sounds: Vec<String>,
    /// How closely a player's name must agree with it.
    pub likeness: Likeness,
}

/// Why the user's file of aliases could not be read, if there is one.
pub fn aliases_problem() -> Option<&'static str> {
    ALIASES.problem.as_deref()
}

/// The other names of everyone whom these folded words name, as written or by sound.
pub fn of(words: &[String], fit: Fit) -> impl Iterator<Item = &'static Alias> {
    let joined = words.concat();
    let typed = sound::typed(&joined);
    let may_name = words.iter().any(|word| !name::is_initial(word));
    let is_named = move |alias: &Alias| {
        alias.is_run_together(&joined)
            || (alias.holds(words, fit) && (fit != Fit::Whole || alias.words.len() == words.len()))
            || typed.as_ref().is_some_and(|typed| alias.sounds_like(typed, words, fit))
    };
    let people = ALIASES.people.iter().filter(move |names| may_name && names.iter().any(&is_named));
    // A name that holds the words adds nothing but its initials, and so its namesakes.
    people.flatten().filter(move |alias| !alias.holds(words, fit))
}

/// Each person's names.
pub fn people_known() -> &'static [Vec<Alias>] {
    &ALIASES.people
}

/// Whether someone's name has all these words.
pub fn knows(words: &[&str]) -> bool {
    let has_all = |alias: &Alias| words.iter().all(|word| alias.words.iter().any(|it| it == word));
    ALIASES.people.iter().flatten().any(has_all)
}

impl Alias {
    fn holds(&self, words: &[String], fit: Fit) -> bool {
        let is_part = |own: &str, word: &str| match word.chars().count() {
            2.. if word.starts_with(is_east_asian) => own.contains(word),
            SHORTEST_START.. if fit != Fit::Words => own.starts_with(word),
            _ => own == word,
        };
        words.iter().all(|word| self.words.iter().any(|own| is_part(own, word)))
    }

    /// `zhao zhixun`, which is 赵治勋 in Mandarin.
    fn sounds_like(&self, typed: &str, words: &[String], fit: Fit) -> bool {
        let has = |word: &str| {
            self.sounds.iter().any(|it| sound::find(it, word).next().is_some())
                && sound::has_words(&self.written, word)
        };
        match fit {
            Fit::Whole => self.sounds.iter().any(|sound| sound.eq_ignore_ascii_case(typed)),
            _ => has(typed) || words.len() > 1 && words.iter().all(|word| has(word)),
        }
    }

    /// `leesedol`
    fn is_run_together(&self, text: &str) -> bool {
        self.words.iter().try_fold(text, |rest, word| rest.strip_prefix(word)) == Some("")
    }
}

fn read_users_file() -> Result<String, FileError> {
    let Some(folder) = home::settings_folder() else { return Ok(String::new()) };
    let path = folder.join(home::ALIASES);
    match std::fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        read => read.map_err(|error| FileError::saying(path, format!("{error}; it was not used"))),
    }
}

/// A line that repeats a name of an earlier one adds to that person.
fn people(files: &[&str]) -> Vec<Vec<Alias>> {
    let mut people: Vec<Vec<String>> = Vec::new();
    let mut bearers = HashMap::new();
    for names in files.iter().flat_map(|file| file.lines()).map(names_in) {
        let known = names.iter().find_map(|name| bearers.get(&fold(name)).copied());
        let person = known.unwrap_or(people.len());
        people.resize(people.len().max(person + 1), Vec::new());
        for name in names {
            if bearers.insert(fold(&name), person) != Some(person) {
                people[person].push(name);
            }
        }
    }
    people.into_iter().map(as_aliases).collect()
}

/// Names are separated by `=`, or by commas in a line that has none.
fn names_in(line: &str) -> Vec<String> {
    let line = narrow(line.split(['#', '＃']).next().unwrap_or_default());
    let separators: &[char] = if line.contains('=') { &['='] } else { &[',', ';', '|', '、'] };
    let names = line.split(separators).map(str::trim);
    names.filter(|name| name.contains(char::is_alphanumeric)).map(str::to_owned).collect()
}

fn as_aliases(names: Vec<String>) -> Vec<Alias> {
    // East Asia has too few surnames for `Lee, S.` to be Lee Sedol.
    let has_common_surname = names.iter().any(|name| name.contains(is_east_asian));
    let initial = names.first().and_then(|name| fold(name).trim().chars().next());
    let alias = |written: String| {
        let text = fold(&written).trim().to_owned();
        let spell = |reading| {
            let mut sound = String::new();
            sound::spell_onto(&mut sound, &written, reading);
            sound
        };
        let sounds =
            Reading::BOTH.into_iter().filter(|_| sound::is_foreign(&written)).map(spell).collect();
        // Nor is `Fischer,B` Bobby Fischer, whose name is Robert.
        let is_nickname = text.is_ascii() && text.chars().next() != initial;
        let likeness =
            if has_common_surname || is_nickname { Likeness::Words } else { Likeness::Initials };
        Alias { words: name::owned_words(&text), text, written, sounds, likeness }
    };
    names.into_iter().map(alias).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_built_in_name_belongs_to_two_people() {
        let lines = BUILT_IN.lines().map(names_in).filter(|names| !names.is_empty());
        let joined = people(&[BUILT_IN]).into_iter().filter(|names| !names.is_empty());
        assert_eq!(lines.count(), joined.count());
    }

    #[test]
    fn a_later_line_adds_to_a_person() {
        let people = people(&["Tal, Mikhail = Таль # Riga", "\u{feff}таль，Misha\r\nKeres,Керес"]);
        let names = |person: &Vec<Alias>| Vec::from_iter(person.iter().map(|it| it.text.clone()));
        assert_eq!(
            Vec::from_iter(people.iter().map(names)),
            [vec!["tal, mikhail", "таль", "misha"], vec!["keres", "керес"]]
        );
    }
}
