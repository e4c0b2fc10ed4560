//! Dan and kyu ranks, read from folded text in any of their spellings.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    number: u32,
    class: Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Kyu,
    Amateur,
    Professional,
    /// 九段 and `9 dan` do not say which of the two.
    Dan,
}

/// What follows the number. The longer of two that start alike comes first.
const CLASSES: [(&str, Class); 14] = [
    ("dan pro", Class::Professional),
    ("dan ama", Class::Amateur),
    ("dan", Class::Dan),
    ("段", Class::Dan),
    ("단", Class::Dan),
    ("pro", Class::Professional),
    ("dp", Class::Professional),
    ("p", Class::Professional),
    ("d", Class::Amateur),
    ("kyu", Class::Kyu),
    ("k", Class::Kyu),
    ("级", Class::Kyu),
    ("급", Class::Kyu),
    ("gup", Class::Kyu),
];

/// What may come before the number of a dan.
const STANDINGS: [(&str, Class); 8] = [
    // 业余, as it is folded.
    ("业馀", Class::Amateur),
    ("あま", Class::Amateur),
    ("아마", Class::Amateur),
    ("职业", Class::Professional),
    ("专业", Class::Professional),
    ("ぷろ", Class::Professional),
    ("프로", Class::Professional),
    ("业", Class::Amateur),
];

impl Rank {
    /// The first rank in `text`, which may be a name: `古力九段`, `kitano ryo (2 dan)`.
    pub fn find(text: &str) -> Option<Self> {
        Self::locate(text).map(|(_, rank)| rank)
    }

    /// The name that a rank follows.
    pub fn text_before(text: &str) -> Option<&str> {
        let before = text[..Self::locate(text)?.0].trim_end();
        let before = STANDINGS.iter().find_map(|it| before.strip_suffix(it.0)).unwrap_or(before);
        Some(before.trim_end_matches([' ', '(', '[', ',']))
    }

    fn locate(text: &str) -> Option<(usize, Self)> {
        text.char_indices().find_map(|(at, _)| {
            let (before, rest) = text.split_at(at);
            let (number, after) = arabic(before, rest).or_else(|| numeral(rest))?;
            let class = match class_at(after.trim_start_matches([' ', '-']))? {
                Class::Dan => standing(before),
                class => class,
            };
            let highest = if class == Class::Kyu { 40 } else { 10 };
            (1..=highest).contains(&number).then_some((at, Self { number, class }))
        })
    }

    /// Whether the two may be spellings of one rank.
    pub fn agrees_with(self, other: Self) -> bool {
        let classes = [self.class, other.class];
        let is_either_dan = classes.contains(&Class::Dan) && !classes.contains(&Class::Kyu);
        self.number == other.number && (self.class == other.class || is_either_dan)
    }
}

/// Digits that are no part of a longer word, and what follows them.
fn arabic<'a>(before: &str, text: &'a str) -> Option<(u32, &'a str)> {
    let (digits, after) =
        text.split_at(text.bytes().take(3).take_while(u8::is_ascii_digit).count());
    let is_joined = before.ends_with(|c: char| {
        c.is_ascii_digit() || (c.is_ascii_alphabetic() && after.starts_with(|c: char| c.is_ascii()))
    });
    Some((digits.parse().ok().filter(|_| !is_joined)?, after))
}

/// A number below forty in Han characters, or the word for the first dan, and what follows it.
pub(super) fn numeral(text: &str) -> Option<(u32, &str)> {
    fn digit(text: &str) -> Option<(u32, &str)> {
        let mut digits = (1..).zip("一二三四五六七八九".chars());
        digits.find_map(|(value, digit)| Some((value, text.strip_prefix(digit)?)))
    }
    if text.starts_with(|c: char| c.is_ascii()) {
        return None;
    }
    if let Some(after) = text.strip_prefix(['初', '초']) {
        return Some((1, after));
    }
    let first = digit(text);
    let (tens, rest) = first.unwrap_or((1, text));
    let Some(rest) = rest.strip_prefix('十') else { return first };
    let (units, after) = digit(rest).unwrap_or((0, rest));
    Some((10 * tens + units, after))
}

fn class_at(text: &str) -> Option<Class> {
    CLASSES.iter().find_map(|&(word, class)| {
        let after = text.strip_prefix(word)?;
        let may_run_on = word.is_ascii() && !word.contains(' ');
        let is_cut = may_run_on && after.starts_with(|c: char| c.is_ascii_alphanumeric());
        (!is_cut).then_some(class)
    })
}

fn standing(before: &str) -> Class {
    let said = STANDINGS.iter().find(|standing| before.trim_end().ends_with(standing.0));
    said.map_or(Class::Dan, |standing| standing.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::fold;

    fn agree(a: &str, b: &str) -> bool {
        let rank = |text| Rank::find(&fold(text));
        rank(a).zip(rank(b)).is_some_and(|(a, b)| a.agrees_with(b))
    }

    #[test]
    fn a_rank_has_many_spellings() {
        for text in ["9P", "九段", "9단", "P9단", "９段", "9-dan", "职业九段", "加藤一二三九段"]
        {
            assert!(agree("9p", text), "{text}");
        }
        for text in ["15級", "十五级", "15급", "15 kyu", "bot [15k?]"] {
            assert!(agree("15k", text), "{text}");
        }
        assert!(agree("1d", "アマ初段") && agree("2p", "Kitano Ryo (2 dan)"));
    }

    #[test]
    fn a_name_ends_before_the_standing() {
        assert_eq!(Rank::text_before(&fold("王五业余5段")), Some("王五"));
    }

    #[test]
    fn the_tables_hold_folded_words() {
        for (word, _) in CLASSES.into_iter().chain(STANDINGS) {
            assert_eq!(fold(word), word);
        }
    }

    #[test]
    fn other_ranks_and_other_words_differ() {
        for text in ["5d", "5k", "业余5段", "15p", "4p", "bot5p", "5 pawns", "五月"] {
            assert!(!agree("5p", text), "{text}");
        }
        assert!(!agree("5k", "十五级"));
    }
}
