//! What the writers share: their row in the table, their options, and what they report as lost.

use std::borrow::Cow;

use encoding_rs::{EUC_JP, EncoderResult, ISO_2022_JP, SHIFT_JIS, UTF_8};

use super::{Format, TagSyntax};
use crate::game::{Game, Notation};
use crate::record::{AnyRecord, Fault, FaultKind, key};
use crate::text::encoding::Encoding;

pub struct Writer {
    pub extension: &'static str,
    /// What stands between two records in one file. `None` if a file holds only one.
    pub separator: Option<&'static str>,
    /// `None` if its text has no tags, or it is not text.
    pub tags: Option<&'static TagSyntax>,
    /// `None` if the writer does not serve the record's game.
    pub write: fn(&AnyRecord, &mut Writing) -> Option<Vec<u8>>,
}

/// The writing of one record.
#[derive(Clone, Default)]
pub struct Writing {
    /// The user's choice. A writer ignores one that its format cannot use.
    pub notation: Option<Notation>,
    /// The user's choice. Without one, text is UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// The text that the record had, if it is being saved over that. Its notation is kept.
    pub model: Option<String>,
    /// What the format could not hold, worded to follow "KI2 cannot hold".
    pub losses: Vec<String>,
}

impl Writing {
    /// Notes something that is left out, such as "times". Each is reported once.
    pub fn lose(&mut self, what: impl Into<String>) {
        let what = what.into();
        if self.losses.len() < 20 && !self.losses.contains(&what) {
            self.losses.push(what);
        }
    }

    /// Notes that a node's property of this name is left out.
    pub fn lose_property(&mut self, name: &str) {
        match name {
            key::SECONDS | key::TOTAL_SECONDS | key::CLOCK => self.lose("times"),
            key::BOOKMARK => self.lose("bookmarks"),
            key::GLYPH => self.lose("annotation glyphs"),
            key::PREFACE => self.lose("comments"),
            key::REMARK => self.lose("remarks"),
            key::ENGINE => self.lose("engine lines"),
            _ => self.lose(format!("the property {name}")),
        }
    }

    /// For a format whose games all start at move 1.
    pub fn lose_move_number(&mut self, start: &impl Game) {
        if start.move_number() != 1 {
            self.lose("the number of the first move");
        }
    }

    /// The name by which a file declares its encoding.
    pub fn encoding_name(&self) -> &'static str {
        self.encoding.unwrap_or(UTF_8).name()
    }

    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        self.encode_in(text, self.encoding.unwrap_or(UTF_8))
    }

    /// A character that the encoding lacks becomes `?`.
    pub fn encode_in(&mut self, text: &str, encoding: &'static Encoding) -> Vec<u8> {
        // The Japanese encodings would make ¥ a backslash, which is syntax.
        let is_japanese = [SHIFT_JIS, EUC_JP, ISO_2022_JP].contains(&encoding);
        // They have look-alikes for the other two as well, which read back as other characters.
        if is_japanese && text.contains(['¥', '‾', '−']) {
            self.lose(format!("characters that {} lacks", encoding.name()));
        }
        let text: Cow<str> =
            if is_japanese { text.replace('¥', "￥").into() } else { text.into() };
        let (mut encoder, mut rest, mut bytes) = (encoding.new_encoder(), &*text, Vec::new());
        loop {
            bytes.reserve(rest.len() + 16);
            let (result, read) =
                encoder.encode_from_utf8_to_vec_without_replacement(rest, &mut bytes, true);
            rest = &rest[read..];
            match result {
                EncoderResult::InputEmpty => return bytes,
                EncoderResult::OutputFull => {}
                EncoderResult::Unmappable(_) => {
                    self.lose(format!("characters that {} lacks", encoding.name()));
                    bytes.push(b'?');
                }
            }
        }
    }
}

impl Format {
    pub fn write(&self, record: &AnyRecord, writing: &mut Writing) -> Result<Vec<u8>, Fault> {
        let written = self.writer.as_ref().and_then(|writer| (writer.write)(record, writing));
        let game = record.header().game.id();
        written.ok_or_else(|| {
            Fault::new(
                FaultKind::Unsupported,
                format!("a {game} record cannot be written as {}", self.name),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legacy_encoding_never_makes_syntax_out_of_text() {
        let mut writing = Writing { encoding: Some(SHIFT_JIS), ..Writing::default() };
        assert_eq!(SHIFT_JIS.decode(&writing.encode("碁¥이세")).0, "碁￥??");
        assert_eq!(writing.losses, ["characters that Shift_JIS lacks"]);
    }
}
