//! The text of a database, which declares no encoding and may mix UTF-8 with an older one.

use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::format::pgn_syntax::is_known;
use crate::text::encoding::{self, Encoding, Hints};
use crate::text::trim;

/// More than the detection looks at.
const SAMPLED_TEXTS: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Decoder {
    /// The user's choice.
    forced: Option<&'static Encoding>,
    /// That of what is not UTF-8, if any such text has been seen.
    legacy: Option<&'static Encoding>,
}

impl Decoder {
    pub fn new(forced: Option<&'static Encoding>) -> Self {
        Self { forced, legacy: None }
    }

    /// For these texts, which are too short to be judged one by one. What it knew so far is a hint.
    pub fn having_seen(self, texts: impl Iterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut sample = Vec::new();
        let legacy = texts.filter(|it| !it.as_ref().is_ascii() && as_utf8(it.as_ref()).is_none());
        for text in legacy.take(SAMPLED_TEXTS) {
            sample.extend(text.as_ref().iter().chain(b" "));
        }
        if sample.is_empty() {
            return self;
        }
        let found = encoding::detect(&sample, Hints { declared: None, likely: self.legacy });
        Self { legacy: Some(if found == UTF_8 { WINDOWS_1252 } else { found }), ..self }
    }

    pub fn encoding(self) -> &'static Encoding {
        self.forced.or(self.legacy).unwrap_or(UTF_8)
    }

    /// Whether the bytes are read as Windows-1252.
    pub fn is_western(self, bytes: &[u8]) -> bool {
        self.forced.or(self.legacy).unwrap_or(WINDOWS_1252) == WINDOWS_1252
            && (self.forced.is_some() || as_utf8(bytes).is_none())
    }

    /// A text that is the first not to be UTF-8 is judged alone.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        if let (None, Some(text)) = (self.forced, as_utf8(bytes)) {
            return text.into();
        }
        let known = self.forced.or(self.legacy);
        match known.unwrap_or_else(|| self.having_seen([bytes].iter()).encoding()) {
            // Scid has been seen to mix the two within one name.
            legacy if legacy == WINDOWS_1252 && self.forced.is_none() => {
                let decode = |bytes| legacy.decode_without_bom_handling(bytes).0;
                let chunks = bytes.utf8_chunks();
                String::from_iter(chunks.flat_map(|it| [it.valid().into(), decode(it.invalid())]))
                    .into()
            }
            encoding => encoding.decode_without_bom_handling(bytes).0,
        }
    }

    /// Trimmed, and nothing for `?` and the like.
    #[inline]
    pub fn name(self, bytes: &[u8]) -> Cow<'_, str> {
        match self.decode(bytes) {
            text if !is_known(trim(&text)) => Cow::default(),
            Cow::Borrowed(text) => trim(text).into(),
            Cow::Owned(text) => trim(&text).to_owned().into(),
        }
    }
}

/// A field of fixed width may cut the last character in two.
fn as_utf8(bytes: &[u8]) -> Option<&str> {
    let error = match str::from_utf8(bytes) {
        Ok(text) => return Some(text),
        Err(error) => error,
    };
    let whole = str::from_utf8(&bytes[..error.valid_up_to()]).ok()?;
    (error.error_len().is_none() && !whole.is_ascii()).then_some(whole)
}
