//! Reads two plain words as one name, so that `fabiano caruana` finds `Caruana,F`.

use super::needle::Form;
use super::{Lexicon, aliases};
use crate::library::Index;
use crate::library::index::schema::StringTable;
use crate::library::query::{Condition, Query};
use crate::text::name::{self, Likeness};

/// Each is paired with every other, so they are few.
const MOST_WORDS: usize = 8;

/// The words of the query that may be parts of names.
pub fn name_parts(query: &Query) -> Vec<String> {
    let wanted = query.terms.iter().filter(|term| !term.is_negated);
    let words =
        wanted.flat_map(|term| &term.alternatives).filter_map(|condition| match condition {
            Condition::Word { pattern, .. } => only_word(&pattern.text),
            _ => None,
        });
    words.take(MOST_WORDS).map(str::to_owned).collect()
}

/// The names in which `text` is the first name, and another of the parts the surname.
pub fn full_names(index: &Index, text: &str, parts: &[String]) -> Vec<Form> {
    let Some(first) = only_word(text).filter(|word| parts.iter().any(|part| part == word)) else {
        return Vec::new();
    };
    let surnames = parts.iter().filter(|&part| part != first && may_precede(index, first, part));
    surnames.map(|last| Form::Name(vec![first.into(), last.clone()], Likeness::Initials)).collect()
}

/// `caruana,` is one word too.
fn only_word(text: &str) -> Option<&str> {
    let mut words = name::words(text).map(|(_, word)| word);
    words.next().filter(|word| words.next().is_none() && word.chars().all(char::is_alphabetic))
}

/// `tal moscow` and `kasparov gelfand` do not ask for all of `Tal,M` and `Kasparov,G`: a word that
/// the collection knows as something else is a first name only if someone is known to bear it.
fn may_precede(index: &Index, first: &str, surname: &str) -> bool {
    let with_word = |table| {
        let strings = Lexicon::StringTable(table).folded(index).containing(first);
        strings.map(|(_, text)| text).filter(|text| name::has_phrase(text, first))
    };
    let has_surname = |text| name::has_phrase(text, surname);
    let is_something_else = || {
        with_word(StringTable::Players).any(|player| surname_of(player) == Some(first))
            || with_word(StringTable::Events)
                .chain(with_word(StringTable::Places))
                .any(|it| !has_surname(it))
    };
    with_word(StringTable::Players).any(has_surname)
        || aliases::knows(&[first, surname])
        || !is_something_else()
}

/// The last word, or the last before a comma.
fn surname_of(player: &str) -> Option<&str> {
    let words = name::words(player.split(',').next()?).map(|(_, word)| word);
    words.filter(|word| !name::is_initial(word)).last()
}
