//! A text to look for, in all the forms that it may take: as typed, as a name, by sound and by alias.

use super::scan::{EXACT, Score};
use super::{Lexicon, aliases, fuzzy};
use crate::library::Index;
use crate::library::index::schema::StringTable;
use crate::library::query::Pattern;
use crate::text::name::{self, Likeness};
use crate::text::{is_east_asian, sound};

/// A longer text is no name, and its words keep their order.
const LONGEST_NAME: usize = 6;

#[derive(Clone)]
pub struct Needle {
    pub forms: Vec<Form>,
    pub fit: Fit,
}

/// How much of a string a form must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Part,
    Words,
    Whole,
}

#[derive(Clone)]
pub enum Form {
    Text(String),
    Sound(String),
    /// The words of a player's name.
    Name(Vec<String>, Likeness),
    /// Another name of a person, as whole words of a player, an event or a title.
    Alias(String),
    Fuzzy(String),
}

impl Needle {
    pub fn new(pattern: &Pattern) -> Self {
        Self::fitting(&pattern.text, if pattern.is_whole { Fit::Whole } else { Fit::Part })
    }

    pub fn fitting(text: &str, fit: Fit) -> Self {
        let mut forms = vec![Form::Text(text.to_owned())];
        let words = name::owned_words(text);
        let is_name = (2..=LONGEST_NAME).contains(&words.len())
            && !text.contains(|c: char| c.is_ascii_digit() || c == '/');
        if let Some(typed) = sound::typed(text) {
            let turned = |turn| [&words[turn..], &words[..turn]].concat().concat();
            let other_orders = (1..words.len()).filter(|_| is_name).map(turned);
            forms.extend([typed].into_iter().chain(other_orders).map(Form::Sound));
        }
        for alias in aliases::of(&words, fit) {
            forms.push(Form::Alias(alias.text.clone()));
            if !alias.text.contains(is_east_asian) {
                let likeness = if fit == Fit::Whole { Likeness::Same } else { alias.likeness };
                forms.push(Form::Name(alias.words.clone(), likeness));
            }
        }
        if is_name {
            let likeness = match fit {
                Fit::Part => Likeness::Unfinished,
                Fit::Words => Likeness::Initials,
                Fit::Whole => Likeness::Same,
            };
            forms.push(Form::Name(words, likeness));
        }
        Self { forms, fit }
    }

    pub fn fuzzy(word: &str) -> Self {
        Self { forms: vec![Form::Fuzzy(word.to_owned())], fit: Fit::Part }
    }

    /// The numbers of the strings that match, some more than once, and their scores.
    pub fn hits(&self, index: &Index, lexicon: Lexicon) -> Vec<(usize, Score)> {
        let folded = lexicon.folded(index);
        let names_people = matches!(
            lexicon,
            Lexicon::StringTable(StringTable::Players | StringTable::Events | StringTable::Titles)
        );
        let mut hits = Vec::new();
        let mut add = |(id, _)| hits.push((id, EXACT));
        for form in &self.forms {
            match form {
                Form::Text(text) => {
                    folded.containing(text).filter(|it| self.fills(text, it.1)).for_each(&mut add);
                }
                Form::Sound(typed) => lexicon
                    .sounds(index)
                    .found_by(|sounds| sound::find(sounds, typed).next())
                    .filter(|it| match (self.fit, lexicon) {
                        (Fit::Words, Lexicon::StringTable(table)) => {
                            sound::has_words(index.table(table).get(it.0), typed)
                        }
                        _ => self.fills(typed, it.1),
                    })
                    .for_each(&mut add),
                Form::Alias(alias) if names_people => folded
                    .containing(alias)
                    .filter(|it| self.fills(alias, it.1) && name::has_phrase(it.1, alias))
                    .for_each(&mut add),
                Form::Name(words, likeness) if lexicon == Lexicon::PLAYERS => words
                    .iter()
                    .filter(|word| !name::is_initial(word))
                    .flat_map(|word| {
                        folded.containing(word).filter(|it| name::has_phrase(it.1, word))
                    })
                    .filter(|it| name::find(it.1, words, *likeness).is_some())
                    .for_each(&mut add),
                Form::Fuzzy(word) => return fuzzy::hits(index, lexicon, word),
                Form::Alias(_) | Form::Name(..) => {}
            }
        }
        hits
    }

    /// Whether a part of a string is enough of it.
    pub fn fills(&self, part: &str, string: &str) -> bool {
        match self.fit {
            Fit::Part => true,
            Fit::Words => name::has_whole_words(string, part),
            Fit::Whole => part.len() == string.len(),
        }
    }
}
