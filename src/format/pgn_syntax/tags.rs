//! The tag section: `[Name "value"]`, and the ways in which people get it wrong.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr2, memchr3, memrchr};

use super::comment::{line_end, skip_asides};
use crate::text::{SixteenBytes, find_near};

const MAX_NAME_BYTES: usize = 64;
/// What ends a value, or makes it untidy.
const VALUE_STOPS: [u8; 3] = *b"\"\n\\";

/// What a slip of the fingers leaves beside a tag.
const STRAY_SIGNS: &[u8] = b"]\"'.,:-!?>)`|\\ \t";
/// What word processors and input methods put for `"`.
const QUOTES: [char; 11] = ['“', '”', '„', '‟', '＂', '«', '»', '‘', '’', '\'', '″'];
/// How those start before they are decoded: in UTF-8, in the Western code pages, in GBK, in Big5
/// and in Shift_JIS.
#[rustfmt::skip]
const QUOTE_BYTES: [&[u8]; 16] = [
    b"\xe2\x80", b"\xef\xbc\x82", b"\xc2\xab", b"\xc2\xbb", b"'", b"\x84", b"\x91", b"\x93", b"\x94",
    b"\xab", b"\xa1\xb0", b"\xa1\xb1", b"\xa3\xa2", b"\xa1\xa7", b"\xa1\xa8", b"\x81",
];

/// The parts of a tag, as ranges of the bytes that it was found in.
pub struct Tag {
    pub start: usize,
    pub name: Range<usize>,
    pub value: Range<usize>,
    pub end: usize,
    /// It lacks a bracket or its closing quote.
    pub is_broken: bool,
    /// Its value needs no mending.
    is_tidy: bool,
}

/// The tags that follow one another from some place on, with any comments between them.
pub struct TagSection<'a> {
    bytes: &'a [u8],
    /// The end of the last tag given.
    pub end: usize,
}

impl<'a> TagSection<'a> {
    pub fn new(bytes: &'a [u8], start: usize) -> Self {
        Self { bytes, end: start }
    }
}

impl Iterator for TagSection<'_> {
    type Item = Tag;

    #[inline(always)]
    fn next(&mut self) -> Option<Tag> {
        let tag = match Tag::tidy(self.bytes, self.end) {
            Some(tag) => tag,
            None if let Some([b'\n', b'\n', b'1', ..] | [b'\r', b'\n', b'\r', b'\n', b'1', ..]) =
                self.bytes.get(self.end..) =>
            {
                return None;
            }
            None => self.untidy()?,
        };
        self.end = tag.end;
        Some(tag)
    }
}

impl TagSection<'_> {
    #[inline(never)]
    fn untidy(&self) -> Option<Tag> {
        let (bytes, at) = (self.bytes, skip_asides(self.bytes, self.end));
        let is_sign = |byte: &&u8| STRAY_SIGNS.contains(byte);
        let after_signs = at + bytes[at..].iter().take_while(is_sign).count();
        // A sign before a tag, or a line of words between two, does not end the section.
        let after_stray = || {
            let line = &bytes[at..line_end(bytes, at)];
            let is_inside = bytes[..self.end].ends_with(b"]")
                && bytes[self.end..at].iter().filter(|&&it| it == b'\n').count() < 2;
            let is_words =
                !line.iter().any(|byte| byte.is_ascii_digit() || *byte == b'*') && line.is_ascii();
            let next = skip_spaces(bytes, at + line.len() + 1);
            (is_inside && is_words).then_some(next)
        };
        let mut tag = Tag::parse(bytes, at).or_else(|| {
            let doubled = (bytes.get(after_signs) == Some(&b'[')).then_some(after_signs + 1);
            let mut starts = [Some(after_signs), doubled, after_stray()].into_iter().flatten();
            Tag::parse(bytes, starts.find(|&start| opens_tag(bytes, start))?)
        })?;
        let signs = bytes[tag.end..].iter().take_while(is_sign).count();
        if matches!(bytes.get(tag.end + signs), None | Some(b'\r' | b'\n')) {
            tag.end += signs;
        }
        Some(tag)
    }
}

/// Whether `[Name "` stands at `at`, which movetext never holds. At the start of a line, the quote
/// may be typographic.
pub fn opens_tag(bytes: &[u8], at: usize) -> bool {
    let opens_line =
        || bytes[..at].iter().rfind(|byte| !b" \t".contains(byte)).is_none_or(|&it| it == b'\n');
    let is_quoted = |(name, value): (Range<usize>, usize)| {
        let is_typographic = || QUOTE_BYTES.iter().any(|quote| bytes[value..].starts_with(quote));
        bytes.get(value) == Some(&b'"')
            || is_typographic() && bytes[name.start].is_ascii_uppercase() && opens_line()
    };
    bytes.get(at) == Some(&b'[') && name_at(bytes, at + 1).is_some_and(is_quoted)
}

/// Whether a tag section starts at `at`. A faulty tag counts only if a sound one follows it.
pub fn opens_section(bytes: &[u8], at: usize) -> bool {
    opens_tag(bytes, at)
        || Tag::parse(bytes, at).is_some_and(|tag| {
            opens_tag(bytes, skip_spaces(bytes, line_end(bytes, tag.end).saturating_add(1)))
        })
}

impl Tag {
    /// A tag that is alone on the next line and just as the standard has it, as nearly all are.
    #[inline(always)]
    pub fn tidy(bytes: &[u8], at: usize) -> Option<Self> {
        let start = match bytes.get(at..)?.first_chunk::<3>()? {
            [b'\n', b'[', _] => at + 1,
            [b'\r', b'\n', b'['] => at + 2,
            [b'[', ..] => at,
            _ => return None,
        };
        // One glance takes in the name, and nearly always the value too.
        let inside = &bytes[start + 1..];
        let glance = inside.first_chunk::<35>()?;
        let first = SixteenBytes::new(glance.first_chunk()?);
        let second = SixteenBytes::new(glance[16..].first_chunk()?);
        let letters = first.within(b'A'..=b'Z') | first.within(b'a'..=b'z');
        let name = letters.trailing_ones() as usize;
        if name == 0 || glance[name..name + 2] != *b" \"" {
            return None;
        }
        let closes = |rest: &[u8]| matches!(rest.first_chunk(), Some(b"\"]\n" | b"\"]\r"));
        let stops = first.among(VALUE_STOPS) | second.among(VALUE_STOPS) << 16;
        // The first of them is the opening quote.
        let quote = match (stops & (stops - 1)).trailing_zeros() as usize {
            near @ ..32 => Some(near).filter(|&near| closes(&glance[near..]))?,
            _ => {
                32 + find_near(VALUE_STOPS, &inside[32..])
                    .filter(|far| closes(&inside[32 + far..]))?
            }
        };
        let (name, quote) = (start + 1..start + 1 + name, start + 1 + quote);
        let value = name.end + 2..quote;
        Some(Self { start, name, value, end: quote + 2, is_broken: false, is_tidy: true })
    }

    #[inline(never)]
    fn parse(bytes: &[u8], start: usize) -> Option<Self> {
        let has_bracket = *bytes.get(start)? == b'[';
        let (name, at) = name_at(bytes, start + usize::from(has_bracket))?;
        let is_quoted = bytes.get(at) == Some(&b'"');
        if is_quoted && let Some((quote, end)) = closing_quote(bytes, at + 1) {
            return Some(Self {
                start,
                name,
                value: at + 1..quote,
                end,
                is_broken: !has_bracket,
                is_tidy: false,
            });
        }
        if !has_bracket || !is_quoted && (at == name.end || !bytes[name.start].is_ascii_uppercase())
        {
            return None;
        }
        let from = at + usize::from(is_quoted);
        let (length, end) = if is_quoted {
            let line = &bytes[from..line_end(bytes, from)];
            memrchr(b']', line).map_or((line.len(), line.len()), |bracket| (bracket, bracket + 1))
        } else {
            let stop = memchr2(b']', b'\n', &bytes[from..])?;
            (bytes[from + stop] == b']').then_some((stop, stop + 1))?
        };
        let value = bytes[from..from + length].trim_ascii_end();
        let value = value.strip_suffix(b"\"").unwrap_or(value);
        Some(Self {
            start,
            name,
            value: from..from + value.len(),
            end: from + end,
            is_broken: is_quoted
                && !(end > length
                    && QUOTES.iter().any(|quote| value.ends_with(quote.to_string().as_bytes()))),
            is_tidy: false,
        })
    }

    #[inline]
    pub fn name<'a>(&self, text: &'a str) -> &'a str {
        &text[self.name.clone()]
    }

    /// The value with its escapes undone. Any other backslash stands for itself.
    #[inline]
    pub fn value<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.tidy_value(text).map_or_else(|| self.mended_value(text), Cow::from)
    }

    /// The value, if it can be taken as it stands.
    #[inline(always)]
    pub fn tidy_value<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.get(self.value.clone()).filter(|_| self.is_tidy)
    }

    fn mended_value<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut value = &text[self.value.clone()];
        if !text[..self.value.start].ends_with('"') {
            value = value.strip_prefix(QUOTES).unwrap_or(value);
        }
        if !text[self.value.end..].starts_with('"') {
            value = value.strip_suffix(QUOTES).unwrap_or(value);
        }
        if !value.bytes().any(|byte| matches!(byte, b'\\' | b'\n')) {
            return value.into();
        }
        let parts: Vec<_> = value.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect();
        parts.join("\\").replace('\r', "").replace('\n', " ").into()
    }
}

/// The name that starts at or after `at`, and where its value starts.
fn name_at(bytes: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    let start = skip_spaces(bytes, at);
    let rest = bytes.get(start..)?;
    rest.first().filter(|first| first.is_ascii_alphabetic() || !first.is_ascii())?;
    let ends_name = |byte: &u8| matches!(byte, 0..=b' ' | b'"' | b'[' | b']' | b'{' | b'}');
    let end = start + rest.iter().take(MAX_NAME_BYTES).position(ends_name)?;
    Some((start..end, skip_spaces(bytes, end)))
}

fn skip_spaces(bytes: &[u8], mut at: usize) -> usize {
    while matches!(bytes.get(at), Some(b' ' | b'\t')) {
        at += 1;
    }
    at
}

/// The quote that ends a value, and the end of the tag. Since values hold bare quotes and end in
/// bare backslashes, it is the last `"]` before the end of the line or the next tag.
fn closing_quote(bytes: &[u8], mut at: usize) -> Option<(usize, usize)> {
    let (start, mut found, mut is_wrapped) = (at, None, false);
    while let Some(hit) = memchr3(b'"', b'\n', b'[', &bytes[at..]).map(|hit| at + hit) {
        at = hit + 1;
        match bytes[hit] {
            b'"' => {
                let bracket = skip_spaces(bytes, at);
                if bytes.get(bracket) == Some(&b']') {
                    found = Some((hit, bracket + 1));
                    if matches!(bytes.get(bracket + 1), Some(b'\n' | b'\r')) {
                        break;
                    }
                }
            }
            // Mail programs wrap a long value on to a second line.
            b'\n' if found.is_none() && !is_wrapped => is_wrapped = true,
            b'[' if found.is_none() && !is_wrapped => {}
            b'[' if found.is_some_and(|(quote, _)| bytes[quote - 1] == b'\\') => {
                return standard_closing_quote(bytes, start).or(found);
            }
            _ => break,
        }
    }
    found
}

/// The same for a tag as the standard has it, whose value may hold what looks like the next tag.
fn standard_closing_quote(bytes: &[u8], mut at: usize) -> Option<(usize, usize)> {
    loop {
        match bytes.get(at..)? {
            [b'\\', b'\\' | b'"', ..] => at += 2,
            [b'"', b']', ..] => return Some((at, at + 2)),
            [] | [b'"' | b'\n', ..] => return None,
            _ => at += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_tidy_tag_parses_alike_the_long_way(
            text in r#"\[[Aa]{0,18}([_\]{ ]a?)? "[a é]{0,30}(["\\\n\[\]“]a?)?"\]\r?\n[a "\]]{0,40}"#,
        ) {
            let parts = |tag: Tag| (tag.name(&text), tag.value(&text), tag.end, tag.is_broken);
            if let Some(tag) = Tag::tidy(text.as_bytes(), 0) {
                prop_assert_eq!(Some(parts(tag)), Tag::parse(text.as_bytes(), 0).map(parts));
            }
        }
    }
}
