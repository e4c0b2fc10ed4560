//! The part of a stream in which a format looks for its next record.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::UTF_8;

use crate::text::encoding::{self, Encoding, Hints, UTF_8_BOM};

/// Splitting works on undecoded bytes, so that a record can later be found by its offset.
pub struct Window<'a> {
    /// The bytes, changed in place so that every ASCII byte is an ASCII character, every line
    /// ends in `\n`, and a byte order mark is blank and ends a line.
    pub bytes: &'a [u8],
    pub(super) raw: &'a [u8],
    pub(super) encoding: &'static Encoding,
}

impl<'a> Window<'a> {
    /// A window on text that is decoded already.
    pub fn of(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), raw: text.as_bytes(), encoding: UTF_8 }
    }

    pub fn up_to(&self, end: usize) -> Self {
        Self { bytes: &self.bytes[..end], raw: &self.raw[..end], ..*self }
    }

    /// Some of it, decoded.
    pub fn text(&self, range: Range<usize>) -> Cow<'a, str> {
        self.encoding.decode_without_bom_handling(&self.raw[range]).0
    }

    /// The decoded lines without their endings, each with its offset in the window.
    pub fn lines(&self) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
        let mut next = 0;
        let ends = memchr::memchr_iter(b'\n', self.bytes).chain([self.bytes.len()]);
        ends.filter_map(move |end| {
            let start = std::mem::replace(&mut next, end + 1);
            let length = self.bytes.get(start..end)?.trim_ascii_end().len();
            (start < self.bytes.len())
                .then(|| (start, self.decode(&self.raw[start..start + length])))
        })
    }

    fn decode<'b>(&self, line: &'b [u8]) -> Cow<'b, str> {
        match str::from_utf8(line) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) if self.encoding == UTF_8 => encoding::decode(line, Hints::default()),
            Err(_) => self.encoding.decode_without_bom_handling(line).0,
        }
    }
}

/// Turns the lone carriage returns of old Macintosh files into line feeds.
pub fn mend_line_ends(bytes: &mut [u8]) {
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    // Without a branch this is vectorised, and most files need nothing more.
    if memchr::memchr(b'\r', bytes).is_none()
        || !pairs.fold(false, |found, (&byte, &next)| found | ((byte == b'\r') & (next != b'\n')))
    {
        return;
    }
    let mut before_line_feed = true;
    for byte in bytes.iter_mut().rev() {
        match *byte {
            b'\r' if before_line_feed => {}
            b'\r' => *byte = b'\n',
            other => before_line_feed = other == b'\n',
        }
    }
}

fn boms(bytes: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(UTF_8_BOM[0], bytes).filter(|&at| bytes[at..].starts_with(UTF_8_BOM))
}

pub fn has_bom(bytes: &[u8]) -> bool {
    boms(bytes).next().is_some()
}

/// What [`Window::bytes`] must hold for these bytes, if it differs from them.
pub fn masked(raw: &[u8], encoding: &'static Encoding) -> Option<Vec<u8>> {
    let mut mask = None;
    for at in boms(raw) {
        mask.get_or_insert_with(|| raw.to_vec())[at..][..3].copy_from_slice(b"  \n");
    }
    if encoding::has_ascii_trail_bytes(encoding) {
        encoding::hide_trail_bytes(mask.get_or_insert_with(|| raw.to_vec()), encoding);
    }
    mask
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lone_carriage_returns_change() {
        let mut bytes = *b"a\rb\r\nc\r\r\nd\r\re";
        mend_line_ends(&mut bytes);
        assert_eq!(&bytes, b"a\nb\r\nc\r\r\nd\n\ne");
    }

    #[test]
    fn a_byte_order_mark_ends_a_line() {
        let raw = "先手\u{feff}後手\r\n".as_bytes();
        let bytes = &masked(raw, UTF_8).unwrap();
        let window = Window { bytes, raw, encoding: UTF_8 };
        assert_eq!(window.lines().collect::<Vec<_>>(), [(0, "先手".into()), (9, "後手".into())]);
    }
}
