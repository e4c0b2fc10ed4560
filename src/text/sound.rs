//! Spells other scripts in Latin letters, so that they can be found from any keyboard.
//!
//! A sound has no spaces between its words, and a capital wherever a match may start:
//! 江维杰 is `JiangWeiJie`, which `wei` finds and `ang` does not.

use std::borrow::Cow;

use deunicode::deunicode_char;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfkc_quick};

use super::fold::{hiragana, is_east_asian};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Pinyin, Revised Romanization, Hepburn, or letter by letter.
    Standard,
    /// As names are usually spelt: Lee for 이, Sato for さとう, Sergey for Сергей.
    Customary,
}

impl Reading {
    pub const BOTH: [Self; 2] = [Self::Standard, Self::Customary];
}

/// Punctuation that may stand inside a name, and has no sound.
const SILENT: [char; 7] = [' ', ',', '-', '\'', '.', '·', '・'];
/// Stands for any other, so that no match runs across it.
const BREAK: char = '/';

/// Whether the text has letters that are not Latin.
pub fn is_foreign(text: &str) -> bool {
    let is_latin = |c| matches!(c, ..'\u{370}' | 'Ḁ'..='ỿ');
    !text.is_ascii() && text.chars().any(|c| !is_latin(c) && c.is_alphabetic())
}

/// What to look for when the user typed this folded text, if it could be a sound.
pub fn typed(text: &str) -> Option<String> {
    let sound = text.replace(SILENT, "");
    let is_sound = sound.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && sound.bytes().any(|byte| byte.is_ascii_alphabetic());
    is_sound.then_some(sound)
}

/// Where what was typed starts in a sound.
pub fn find<'a>(sound: &'a str, typed: &'a str) -> impl Iterator<Item = usize> + 'a {
    let (sound, typed) = (sound.as_bytes(), typed.as_bytes());
    let initial = typed.first().map_or(0, u8::to_ascii_uppercase);
    memchr::memchr_iter(initial, sound).filter(move |&at| {
        sound.get(at..at + typed.len()).is_some_and(|part| part.eq_ignore_ascii_case(typed))
    })
}

pub fn spell_onto(sound: &mut String, text: &str, reading: Reading) {
    let text: Cow<str> = match is_nfkc_quick(text.chars()) {
        IsNormalized::Yes => text.into(),
        _ => text.nfkc().collect(),
    };
    let mut speller = Speller::new(reading);
    text.chars().for_each(|c| speller.push(sound, c));
}

/// Whether what was typed is the sound of whole words of the text. Each Han character and each
/// Korean syllable counts as a word.
pub fn has_words(text: &str, typed: &str) -> bool {
    let is_syllable = |c| is_east_asian(c) && !matches!(hiragana(c), 'ぁ'..='ゖ' | 'ー');
    let is_inside = |c: char| c.is_alphanumeric() && !is_syllable(c);
    Reading::BOTH.into_iter().any(|reading| {
        let (mut speller, mut sound, mut bounds) =
            (Speller::new(reading), String::new(), Vec::new());
        let mut previous = ' ';
        for c in text.nfkc() {
            bounds.extend((!is_inside(previous) || !is_inside(c)).then_some(sound.len()));
            speller.push(&mut sound, c);
            previous = c;
        }
        bounds.push(sound.len());
        find(&sound, typed)
            .any(|at| [at, at + typed.len()].iter().all(|it| bounds.binary_search(it).is_ok()))
    })
}

/// Spells one character at a time.
pub struct Speller {
    reading: Reading,
    previous: char,
}

impl Speller {
    pub fn new(reading: Reading) -> Self {
        Self { reading, previous: ' ' }
    }

    pub fn push(&mut self, sound: &mut String, c: char) {
        let c = if is_east_asian(c) { hiragana(c) } else { c.to_lowercase().next().unwrap_or(c) };
        match c {
            _ if SILENT.contains(&c) || c.is_whitespace() => {}
            _ if !c.is_alphanumeric() => sound.push(BREAK),
            'ぁ'..='ゖ' | 'ー' => self.push_kana(sound, c),
            _ if is_east_asian(c) => self.push_syllable(sound, c),
            _ => self.push_letter(sound, c),
        }
        self.previous = c;
    }

    fn is_customary(&self) -> bool {
        self.reading == Reading::Customary
    }

    fn push_syllable(&self, sound: &mut String, c: char) {
        let starts_name = self.is_customary() && !self.previous.is_alphabetic();
        if let Some(surname) = surname(c).filter(|_| starts_name) {
            return sound.push_str(surname);
        }
        let syllable = latin(c);
        push_capitalised(sound, syllable);
        // A Korean consonant hardens at the end of its syllable.
        if matches!(c, '가'..='힣') && !syllable.ends_with("ng") {
            _ = replace_end(sound, "g", "k") || replace_end(sound, "b", "p");
        }
    }

    fn push_kana(&self, sound: &mut String, c: char) {
        let follows_kana = matches!(self.previous, 'ぁ'..='ゖ');
        let syllable = match c {
            'っ' | 'ー' => return,
            'う' if self.is_customary() && follows_kana && sound.ends_with(['o', 'u']) => return,
            'ゃ' | 'ゅ' | 'ょ' | 'ぁ' | 'ぃ' | 'ぅ' | 'ぇ' | 'ぉ' if follows_kana => {
                return glide(sound, latin(c));
            }
            'し' => "shi",
            'じ' | 'ぢ' => "ji",
            'ち' => "chi",
            'つ' => "tsu",
            'づ' => "zu",
            'ふ' => "fu",
            _ => latin(c),
        };
        if self.previous == 'っ' {
            sound.extend(syllable.chars().next().map(|c| if c == 'c' { 't' } else { c }));
        }
        push_capitalised(sound, syllable);
    }

    fn push_letter(&self, sound: &mut String, c: char) {
        let letters = match (self.previous, c) {
            ('к', 'с') if self.is_customary() && replace_end(sound, "K", "X") => "",
            ('и', 'й') if self.is_customary() && replace_end(sound, "I", "Y") => "",
            ('ы', 'й') if self.is_customary() => "",
            (_, 'й') if self.is_customary() => "y",
            (_, 'ё') if self.is_customary() => "yo",
            (_, 'й') => "i",
            (_, 'е' | 'ё') => "e",
            (_, 'ю') => "yu",
            (_, 'я') => "ya",
            _ => latin(c),
        };
        let letters = letters.chars().filter(char::is_ascii_alphanumeric);
        sound.extend(letters.map(|letter| letter.to_ascii_uppercase()));
    }
}

fn latin(c: char) -> &'static str {
    deunicode_char(c).unwrap_or_default().trim_ascii_end()
}

fn push_capitalised(sound: &mut String, syllable: &str) {
    let mut letters = syllable.chars().filter(char::is_ascii_alphanumeric);
    sound.push(letters.next().map_or(BREAK, |initial| initial.to_ascii_uppercase()));
    sound.extend(letters);
}

/// A small kana replaces the vowel before it: きょ is kyo, and しょ is sho.
fn glide(sound: &mut String, small: &str) {
    if sound.ends_with(['a', 'i', 'u', 'e', 'o']) {
        sound.pop();
    }
    let is_palatal = ["Sh", "Ch", "J"].iter().any(|consonant| sound.ends_with(consonant));
    sound.push_str(if is_palatal { small.trim_start_matches('y') } else { small });
}

fn replace_end(sound: &mut String, end: &str, with: &str) -> bool {
    let Some(kept) = sound.strip_suffix(end).map(str::len) else { return false };
    sound.replace_range(kept.., with);
    true
}

/// Surnames that are not spelt as their characters are usually read.
fn surname(c: char) -> Option<&'static str> {
    Some(match c {
        '이' => "Lee",
        '김' => "Kim",
        '박' => "Park",
        '최' => "Choi",
        '정' => "Jung",
        '조' => "Cho",
        '강' => "Kang",
        '신' => "Shin",
        '윤' => "Yoon",
        '임' => "Lim",
        '오' => "Oh",
        '유' => "Yoo",
        '안' => "Ahn",
        '권' => "Kwon",
        '문' => "Moon",
        '백' => "Paek",
        '고' => "Ko",
        '변' => "Byun",
        '曾' => "Zeng",
        '单' | '單' => "Shan",
        '解' => "Xie",
        '仇' => "Qiu",
        '区' | '區' => "Ou",
        '查' => "Zha",
        '朴' => "Piao",
        '乐' | '樂' => "Yue",
        '翟' => "Zhai",
        '沈' => "Shen",
        '缪' | '繆' => "Miao",
        '吕' | '呂' => "Lv",
        '重' => "Chong",
        '长' | '長' => "Chang",
        '厦' | '廈' => "Xia",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(text: &str, reading: Reading) -> String {
        let mut sound = String::new();
        spell_onto(&mut sound, text, reading);
        sound
    }

    #[test]
    fn each_script_has_a_standard_and_a_customary_reading() {
        for (text, standard, customary) in [
            ("江维杰", "jiangweijie", "jiangweijie"),
            ("上海 單霞麗", "shanghaidanxiali", "shanghaishanxiali"),
            ("박정환", "bakjeonghwan", "parkjeonghwan"),
            ("이세돌", "isedol", "leesedol"),
            ("さとう しんじ", "satoushinji", "satoshinji"),
            ("ｼｮｳｷﾞ", "shougi", "shogi"),
            ("ハットリ・きょうこ", "hattorikyouko", "hattorikyoko"),
            ("Юрий Таль", "yuriital", "yurytal"),
            ("Алексей Широв", "alekseishirov", "alexeyshirov"),
            ("LG杯(2)", "lgbei/2/", "lgbei/2/"),
        ] {
            let readings = Reading::BOTH.map(|reading| spelt(text, reading).to_lowercase());
            assert_eq!(readings, [standard, customary]);
        }
    }

    #[test]
    fn a_whole_word_is_not_the_middle_of_another() {
        assert!(has_words("Михаил Таль", "tal") && has_words("江维杰", "weijie"));
        assert!(
            !has_words("Виталий", "tal")
                && !has_words("宋容慧", "so")
                && !has_words("たなか", "tana")
        );
    }

    #[test]
    fn a_match_starts_with_a_syllable() {
        let sound = spelt("江维杰", Reading::Standard);
        assert_eq!(Vec::from_iter(find(&sound, "weij")), [5]);
        assert_eq!(find(&sound, "ang").count(), 0);
    }
}
