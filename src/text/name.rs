//! Compares folded names word by word, in any order and by initial.

use std::ops::Range;

use super::is_east_asian;

/// No name has more words, and a longer text is not read to its end.
const MOST_WORDS: usize = 32;
const LONGEST_ABBREVIATION: usize = 5;
const VOWELS: [char; 6] = ['a', 'e', 'i', 'o', 'u', 'y'];

/// How closely a name must agree with the one that is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// It has the same words and no others.
    Same,
    /// It has all the words.
    Words,
    /// It has all the words, though some may be initials on either side.
    Initials,
    /// As with `Initials`, and the last wanted word may be unfinished.
    Unfinished,
}

/// The runs of letters, of digits and of East Asian characters, each with its offset.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let class = |c: char| c.is_alphanumeric().then(|| (c.is_ascii_digit(), is_east_asian(c)));
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = chars.find(|&(_, c)| class(c).is_some())?;
        while chars.next_if(|&(_, c)| class(c) == class(first)).is_some() {}
        Some((start, &text[start..chars.peek().map_or(text.len(), |next| next.0)]))
    })
}

pub fn owned_words(text: &str) -> Vec<String> {
    words(text).map(|(_, word)| word.to_owned()).collect()
}

/// Where `phrase` is in `text` without cutting a word. East Asian text may be cut anywhere.
pub fn phrases<'a>(text: &'a str, phrase: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let is_letter = |c: char| c.is_alphabetic() && !is_east_asian(c);
    let is_digit = |c: char| c.is_ascii_digit();
    let cuts = move |a: &str, b: &str| {
        a.ends_with(is_letter) && b.starts_with(is_letter)
            || a.ends_with(is_digit) && b.starts_with(is_digit)
    };
    let parts = text.match_indices(phrase).map(|(at, _)| at..at + phrase.len());
    parts.filter(move |part| !cuts(&text[..part.start], phrase) && !cuts(phrase, &text[part.end..]))
}

pub fn has_phrase(text: &str, phrase: &str) -> bool {
    phrases(text, phrase).next().is_some()
}

/// As [`has_phrase`], but the `So` of `Ames,So` is only the start of a name.
pub fn has_whole_words(text: &str, phrase: &str) -> bool {
    phrases(text, phrase).any(|at| phrase.len() > 2 || !is_abbreviation(text, (at.start, phrase)))
}

pub fn is_initial(word: &str) -> bool {
    let mut chars = word.chars();
    chars.next().is_some_and(|c| c.is_alphabetic() && !is_east_asian(c)) && chars.next().is_none()
}

/// Whether the word at this offset of a name may be the start of a longer one: an initial, a few
/// letters before a dot, or the `Hi` of `Nakamura,Hi`, as The Week in Chess tells namesakes apart.
pub fn is_abbreviation(name: &str, (at, word): (usize, &str)) -> bool {
    let (before, after) = (&name[..at], &name[at + word.len()..]);
    let is_cut =
        before.strip_suffix(',').is_some_and(|surname| !is_syllable(surname) || !is_syllable(word));
    let is_short = word.is_ascii()
        && word.len() <= LONGEST_ABBREVIATION
        && word.chars().all(char::is_alphabetic);
    is_initial(word)
        || is_short && (is_cut || at > 0 && (after.starts_with('.') || !word.contains(VOWELS)))
}

/// Whether an abbreviation can stand for the word. `Paul` is not short for `Paula`.
pub fn abbreviates(short: &str, word: &str) -> bool {
    word.strip_prefix(short).is_some_and(|rest| short.len() < 4 || rest.len() != 1)
}

/// Whether the word is a syllable of pinyin. `Wang,Yu` is a whole name, and not Wang Yue's.
fn is_syllable(word: &str) -> bool {
    const FINALS: &str = "a ai an ang ao e ei en eng i ia ian iang iao ie in ing iong iu o ong ou u ua uai uan uang ue ui un uo";
    let rest = ["zh", "ch", "sh"].iter().find_map(|initial| word.strip_prefix(initial));
    let rest = rest.unwrap_or_else(|| {
        word.strip_prefix(|c| "bpmfdtnlgkhjqxrzcsyw".contains(c)).unwrap_or(word)
    });
    // Only the labials take a bare o.
    FINALS.split(' ').any(|known| known == rest)
        && (rest != "o" || word.starts_with(['b', 'p', 'm', 'f', 'w']))
}

/// Where each wanted word is in `name`, if they are all there and one is spelt out in both.
pub fn find(name: &str, wanted: &[String], likeness: Likeness) -> Option<Vec<Range<usize>>> {
    let words = Vec::from_iter(words(name).take(MOST_WORDS));
    let mut is_taken = vec![false; words.len()];
    let mut places = Vec::new();
    let mut missing = Vec::new();
    for (number, wanted) in wanted.iter().enumerate().take(MOST_WORDS + 1) {
        match (0..words.len()).find(|&at| !is_taken[at] && words[at].1 == wanted) {
            Some(at) => {
                is_taken[at] = true;
                places.push(at);
            }
            None => missing.push(number),
        }
    }
    let is_whole = missing.is_empty() && (likeness != Likeness::Same || !is_taken.contains(&false));
    let is_anchored = places.iter().any(|&at| !is_initial(words[at].1));
    if !is_anchored || (!is_whole && matches!(likeness, Likeness::Same | Likeness::Words)) {
        return None;
    }
    for number in missing {
        let (is_last, wanted) = (number + 1 == wanted.len(), &wanted[number]);
        let is_short = is_initial(wanted) || (is_last && likeness == Likeness::Unfinished);
        let fits = |at: usize| {
            let word = words[at].1;
            // The J of `Fischer, Robert J.` is not his first name.
            let is_first_name = at == 0 || is_taken[at - 1];
            (is_short && word.starts_with(wanted))
                || (is_first_name && is_abbreviation(name, words[at]) && abbreviates(word, wanted))
        };
        let at = (0..words.len()).find(|&at| !is_taken[at] && fits(at))?;
        is_taken[at] = true;
        places.push(at);
    }
    Some(places.into_iter().map(|at| words[at].0..words[at].0 + words[at].1.len()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finds(wanted: &str, name: &str, likeness: Likeness) -> bool {
        find(name, &Vec::from_iter(wanted.split(' ').map(str::to_owned)), likeness).is_some()
    }

    #[test]
    fn order_and_initials_do_not_matter() {
        for name in [
            "caruana, fabiano",
            "caruana,f",
            "caruana,fab",
            "f. caruana",
            "gm fabiano caruana (2800)",
        ] {
            assert!(finds("fabiano caruana", name, Likeness::Initials), "{name}");
            assert!(finds("caruana f", name, Likeness::Initials), "{name}");
        }
        for name in
            ["caruana,m", "caruana", "f c", "caruana, mario f.", "caruana, franco", "caruana,fr"]
        {
            assert!(!finds("fabiano caruana", name, Likeness::Unfinished), "{name}");
        }
    }

    #[test]
    fn each_likeness_allows_more_than_the_last() {
        let all = [Likeness::Same, Likeness::Words, Likeness::Initials, Likeness::Unfinished];
        let names = ["keres, paul", "keres, paul gm", "keres,p", "paul keresztes"];
        for (allowed, likeness) in all.into_iter().enumerate() {
            let found = names.map(|name| finds("paul keres", name, likeness));
            assert_eq!(found, std::array::from_fn(|name| name <= allowed));
        }
    }
}
