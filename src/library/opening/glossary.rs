//! Finds an opening's name by what it is called in another language, or in short.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::library::query::Pattern;
use crate::text::fold;

/// People leave these out: `sicilian najdorf` is "Sicilian Defense: Najdorf Variation".
const FILLERS: [&str; 5] = ["defense", "defence", "variation", "opening", "game"];
const MOST_FORMS: usize = 6;

/// The folded forms of each term, by its first character, the longest term first.
static TERMS: LazyLock<HashMap<char, Vec<Vec<String>>>> = LazyLock::new(|| {
    let lines = include_str!("glossary.txt").lines().filter(|line| line.contains(" = "));
    let mut all = Vec::from_iter(lines.map(|line| Vec::from_iter(line.split(" = ").map(fold))));
    all.sort_by_key(|forms| std::cmp::Reverse(forms[0].len()));
    let mut terms = HashMap::<_, Vec<_>>::new();
    for forms in all {
        terms.entry(forms[0].chars().next().unwrap_or_default()).or_default().push(forms);
    }
    terms
});

/// The value of an `opening:` term.
pub struct NameSought<'a> {
    pattern: &'a Pattern,
    words: String,
}

impl<'a> NameSought<'a> {
    pub fn new(pattern: &'a Pattern) -> Self {
        Self { pattern, words: telling_words(&pattern.text) }
    }

    /// Takes a folded name.
    pub fn finds(&self, name: &str) -> bool {
        let is_in = |name: &str| match self.pattern.is_whole {
            true => name == self.pattern.text,
            false => {
                name.contains(&self.pattern.text)
                    || !self.words.is_empty() && telling_words(name).contains(&self.words)
            }
        };
        is_in(name) || (1..MOST_FORMS).map_while(|form| in_form(name, form)).any(|it| is_in(&it))
    }
}

/// Without fillers and punctuation.
fn telling_words(text: &str) -> String {
    let text = text.replace('\'', "");
    let words = text.split(|c: char| !c.is_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty() && !FILLERS.contains(word))).join(" ")
}

/// The name with its terms replaced, unless none of them has so many forms.
fn in_form(name: &str, form: usize) -> Option<String> {
    let (mut rest, mut text, mut is_new) = (name, String::new(), false);
    while let Some(first) = rest.chars().next() {
        let mut terms = TERMS.get(&first).into_iter().flatten();
        let Some(forms) = terms.find(|forms| rest.starts_with(&forms[0])) else {
            text.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let other = &forms[form.min(forms.len() - 1)];
        let space = if other.is_ascii() && !first.is_ascii() { " " } else { "" };
        text.extend([space, other, space]);
        (rest, is_new) = (&rest[forms[0].len()..], is_new || form < forms.len());
    }
    is_new.then(|| Vec::from_iter(text.split_whitespace()).join(" "))
}
