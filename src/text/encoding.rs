//! Finds the encoding of bytes from their content.

use std::borrow::Cow;

pub use encoding_rs::Encoding;
use encoding_rs::{
    BIG5, EUC_KR, GB18030, GBK, ISO_2022_JP, REPLACEMENT, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE,
};

use super::legacy;

pub const UTF_8_BOM: &[u8] = "\u{feff}".as_bytes();

/// What is known of some bytes besides their content. Neither hint is trusted blindly.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// What the bytes say of themselves.
    pub declared: Option<&'static Encoding>,
    /// What their neighbours or their format usually are.
    pub likely: Option<&'static Encoding>,
}

/// The encoding with this label, in the standard spellings and those that records use.
pub fn from_label(label: &str) -> Option<&'static Encoding> {
    let label = label.trim().to_ascii_lowercase();
    let standard = match label.replace(['-', '_'], "").as_str() {
        "euccn" | "cp936" | "ms936" => "gbk",
        "cp932" | "shiftjis" => "shift_jis",
        "cp949" | "uhc" => "euc-kr",
        "cp950" => "big5",
        "eucjp" => "euc-jp",
        "utf16le" => "utf-16le",
        "utf16be" => "utf-16be",
        _ => &label,
    };
    Encoding::for_label(standard.as_bytes())
        .or_else(|| Encoding::for_label(label.replace('_', "-").as_bytes()))
        .filter(|&encoding| encoding != REPLACEMENT)
}

/// The encoding's name in JSON.
pub fn label(encoding: &'static Encoding) -> String {
    encoding.name().to_ascii_lowercase()
}

/// The next of the encodings that records come in, in a cycle. UTF-16 and ISO-2022-JP are never
/// mistaken, so they have no next.
pub fn next_to_try(encoding: &'static Encoding) -> &'static Encoding {
    use encoding_rs::{EUC_JP, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    let cycle =
        [UTF_8, GBK, BIG5, SHIFT_JIS, EUC_JP, EUC_KR, WINDOWS_1252, WINDOWS_1251, WINDOWS_1250];
    let next = cycle.iter().skip_while(|&&known| known != encoding).nth(1);
    if encoding.is_ascii_compatible() { next.unwrap_or(&cycle[0]) } else { encoding }
}

/// UTF-16 or ISO-2022-JP, if `head` starts a stream in one. Such a stream must be turned into
/// UTF-8 before anything can be looked for in it, even a line break.
pub fn detect_wide(head: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return Some(encoding).filter(|&encoding| encoding != UTF_8);
    }
    let start = &head[..head.len().min(512)];
    let looks_like = |unit: fn([u8; 2]) -> u16| {
        let units = start.as_chunks().0.iter().map(|&pair| unit(pair));
        let ascii = units.clone().filter(|unit| (9..127).contains(unit)).count();
        ascii >= 2 && ascii * 10 >= start.len() && units.clone().all(|unit| unit >= 9)
    };
    let has_zeros = memchr::memchr(0, start).is_some();
    if has_zeros && looks_like(u16::from_le_bytes) {
        Some(UTF_16LE)
    } else if has_zeros && looks_like(u16::from_be_bytes) {
        Some(UTF_16BE)
    } else {
        let shifts = |at: usize| matches!(head[at + 1..], [b'$', b'B' | b'@', ..]);
        (memchr::memchr_iter(0x1b, head).any(shifts) && head.is_ascii()).then_some(ISO_2022_JP)
    }
}

/// The encoding of bytes in which ASCII stands for itself.
pub fn detect(bytes: &[u8], hints: Hints) -> &'static Encoding {
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        // `CA[gb2312]PB[谢]` is valid UTF-8 by chance, but a declaration often outlives a conversion.
        let is_short = || {
            bytes.iter().filter(|byte| !byte.is_ascii()).count() <= 16
                && bytes.iter().all(|&byte| byte < 0xe0)
        };
        return hints
            .declared
            .filter(|it| !it.is_single_byte() && !bytes.is_ascii() && is_short())
            .unwrap_or(UTF_8);
    }
    // Fox's server cuts names in the middle of a character.
    let (mut whole, mut broken) = (0, 0);
    for chunk in non_ascii_runs(bytes).flat_map(|run| bytes[run].utf8_chunks()) {
        whole += chunk.valid().chars().map(|c| c.len_utf8() - 1).sum::<usize>();
        broken += usize::from(!chunk.invalid().is_empty());
        if broken >= 6 && whole < broken {
            break;
        }
    }
    if whole >= 3 * broken { UTF_8 } else { legacy::detect(bytes, hints) }
}

fn non_ascii_runs(bytes: &[u8]) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + Encoding::ascii_valid_up_to(&bytes[end..]);
        end = start + bytes[start..].iter().take_while(|byte| !byte.is_ascii()).count();
        (start < end).then_some(start..end)
    })
}

/// Decodes a short piece of text, such as a name, whose encoding is unknown.
pub fn decode(bytes: &[u8], hints: Hints) -> Cow<'_, str> {
    detect(bytes, hints).decode_without_bom_handling(bytes).0
}

/// Whether the second byte of a character can look like ASCII, such as `\` or `]`.
pub fn has_ascii_trail_bytes(encoding: &'static Encoding) -> bool {
    [GBK, GB18030, BIG5, SHIFT_JIS, EUC_KR].contains(&encoding)
}

/// Overwrites the second bytes that look like ASCII, so that syntax can be found without decoding.
pub fn hide_trail_bytes(bytes: &mut [u8], encoding: &'static Encoding) {
    let is_lead = |byte| byte > 0x80 && !(encoding == SHIFT_JIS && (0xa0..0xe0).contains(&byte));
    let mut at = 0;
    while at < bytes.len() {
        at += Encoding::ascii_valid_up_to(&bytes[at..]);
        let end = at + bytes[at..].iter().take_while(|b| !b.is_ascii()).count();
        // Files joined with `cat` may be partly UTF-8.
        if str::from_utf8(&bytes[at..end]).is_ok() {
            at = end;
        }
        while at < end {
            at += 1 + usize::from(is_lead(bytes[at]));
        }
        if at > end && bytes.get(end).is_some_and(|&trail| trail >= 0x40) {
            bytes[end] = 0x80;
        }
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_JP, IBM866, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn detected(text: &str, encoding: &'static Encoding, declared: &str) -> &'static str {
        let hints = Hints { declared: from_label(declared), likely: None };
        detect(&encoding.encode(text).0, hints).name()
    }

    #[test]
    fn short_undeclared_texts_are_told_apart() {
        for (text, encoding) in [
            ("PB[古力]PW[常昊]BR[九段]", GBK),
            ("[Red \"胡榮華\"] 1. 炮二平五", BIG5),
            ("先手：羽生善治", SHIFT_JIS),
            ("C[この手が好手でした]", EUC_JP),
            ("PB[이창호]RE[흑 불계승]", EUC_KR),
            ("[White \"Réti\"]", WINDOWS_1252),
            ("{White’s plan isn’t clear}", WINDOWS_1252),
            ("[Result \"½-½\"]", WINDOWS_1252),
            ("[White \"Карпов, Анатолий\"]", WINDOWS_1251),
            ("{Bílý má lepší střed, černý věž už nezachrání}", WINDOWS_1250),
            ("Партии/Каспаров.sgf", IBM866),
            ("{Légal's mate}", WINDOWS_1252),
            ("PB[古力]", UTF_8),
        ] {
            assert_eq!(detected(text, encoding, ""), encoding.name(), "{text}");
        }
    }

    #[test]
    fn a_declaration_counts_unless_the_bytes_contradict_it() {
        assert_eq!(detected("C[死]", BIG5, "big5"), "Big5");
        assert_eq!(detected("PB[谢]", GBK, "gb2312"), "GBK");
        assert_eq!(detected("PB[古力]", UTF_8, "gb2312"), "UTF-8");
        assert_eq!(detected("PB[이창호]BR[9단]", EUC_KR, "UTF-8"), "EUC-KR");
        assert_eq!(detected("RE[黑中盘胜]BR[九段]", GBK, "ISO8859_1"), "GBK");
    }

    #[test]
    fn a_name_cut_in_mid_character_is_still_utf8() {
        let bytes = ["PB[棋手".as_bytes(), b"\xe4\xbd]"].concat();
        assert_eq!(detect(&bytes, Hints::default()), UTF_8);
    }

    #[test]
    fn wide_encodings_need_no_mark() {
        assert_eq!(detect_wide(b"(\0;\0B\0[\0]\0"), Some(UTF_16LE));
        assert_eq!(detect_wide(b"\0(\0;\0B\0[\0]"), Some(UTF_16BE));
        assert_eq!(detect_wide(b"C[\x1b$B8k\x1b(B]"), Some(ISO_2022_JP));
        assert_eq!(detect_wide(b"XQ\x0a\0\0\0\0\0A\0B\0"), None);
    }

    #[test]
    fn only_trail_bytes_are_hidden() {
        let mut bytes = SHIFT_JIS.encode("C[ｱ]C[評]").0.into_owned();
        bytes.extend("C[碁]".as_bytes());
        hide_trail_bytes(&mut bytes, SHIFT_JIS);
        assert_eq!(bytes.iter().filter(|&&b| b == b']').count(), 3);
    }
}
