//! Finds an opening's name by what it is called in another language, or in short.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::library::query::Pattern;
use crate::text::fold;

/// People leave these out: `sicilian najdorf` is "Sicilian Defense: Najdorf Variation".
const FILLERS: [&str; 5] = ["defense", "defence", "variation", "opening", "game"];
const MOST_FORMS: usize = 6;
static VERSUS: LazyLock<String> = LazyLock::new(|| fold("对"));
/// Xiangqi's cannon is written either way.
static CANNONS: LazyLock<[String; 2]> = LazyLock::new(|| ["砲", "炮"].map(fold));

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
pub struct NameSought {
    text: String,
    is_whole: bool,
    words: String,
}

impl NameSought {
    pub fn new(pattern: &Pattern) -> Self {
        let text = with_one_cannon(&pattern.text);
        Self { words: telling_words(&text), text, is_whole: pattern.is_whole }
    }

    /// Takes a folded name.
    pub fn finds(&self, name: &str) -> bool {
        let name = with_one_cannon(name);
        let others = (1..MOST_FORMS).map_while(|form| in_form(&name, form));
        let forms = Vec::from_iter([name.clone()].into_iter().chain(others));
        if self.is_whole {
            return forms.contains(&self.text);
        }
        let has_words = |form: &String| {
            form.contains(&self.text)
                || !self.words.is_empty() && telling_words(form).contains(&self.words)
        };
        // Each side's part may have more to it: 中炮过河车对屏风马 is a 中炮对屏风马.
        let own = || forms.iter().filter_map(|form| sides(form));
        let has_sides = |(first, second)| {
            own().any(|it| it.0.contains(first)) && own().any(|it| it.1.contains(second))
        };
        forms.iter().any(has_words) || sides(&self.text).is_some_and(has_sides)
    }
}

fn sides(name: &str) -> Option<(&str, &str)> {
    name.split_once(" vs ").or_else(|| name.split_once(&*VERSUS))
}

fn with_one_cannon(text: &str) -> String {
    text.replace(&*CANNONS[0], &CANNONS[1])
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
