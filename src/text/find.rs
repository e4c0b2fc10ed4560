//! Searches of short texts, sixteen bytes at a time.

use std::ops::{BitAnd, BitOr, RangeInclusive};

use bytemuck::cast;
use wide::{i8x16, u8x16};

/// The place of the first of these bytes. Over so short a distance, searching in line is several
/// times faster than a call to memchr.
#[inline(always)]
pub fn find_near<const N: usize>(wanted: [u8; N], bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    while let Some(chunk) = bytes[at..].first_chunk() {
        match SixteenBytes::new(chunk).among(wanted) {
            0 => at += 16,
            hits => return Some(at + hits.trailing_zeros() as usize),
        }
    }
    bytes[at..].iter().position(|byte| wanted.contains(byte)).map(|found| at + found)
}

/// `==`, which for a name is quicker in line than by a call to memcmp.
#[inline(always)]
pub fn same_bytes(one: &[u8], other: &[u8]) -> bool {
    #[inline(always)]
    fn same_ends<const N: usize>(one: &[u8], other: &[u8]) -> bool {
        one.first_chunk::<N>() == other.first_chunk() && one.last_chunk::<N>() == other.last_chunk()
    }
    one.len() == other.len()
        && match one.len() {
            ..=3 => one.get(1) == other.get(1) && same_ends::<1>(one, other),
            4..=7 => same_ends::<4>(one, other),
            8..=15 => same_ends::<8>(one, other),
            16..=32 => same_ends::<16>(one, other),
            _ => one == other,
        }
}

/// Bytes that are tested together. Each test gives a bit for each byte, the first lowest.
#[derive(Clone, Copy)]
pub struct SixteenBytes(u8x16);

impl SixteenBytes {
    #[inline(always)]
    pub fn new(bytes: &[u8; 16]) -> Self {
        Self(u8x16::from_array(*bytes))
    }

    /// All the bytes in turn, the last of them padded with spaces.
    #[inline(always)]
    pub fn cut(bytes: &[u8]) -> impl Iterator<Item = Self> {
        let (chunks, rest) = bytes.as_chunks();
        let mut last = [b' '; 16];
        last[..rest.len()].copy_from_slice(rest);
        chunks.iter().map(Self::new).chain([Self::new(&last)])
    }

    #[inline(always)]
    pub fn among<const N: usize>(self, wanted: [u8; N]) -> u32 {
        self.test_among(wanted).bits()
    }

    #[inline(always)]
    pub fn within(self, range: RangeInclusive<u8>) -> u32 {
        self.test_within(range).bits()
    }

    #[inline(always)]
    pub fn test_among<const N: usize>(self, wanted: [u8; N]) -> Passes {
        let is = |byte| self.0.simd_eq(u8x16::splat(byte));
        Passes(wanted.iter().fold(u8x16::ZERO, |hits, &byte| hits | is(byte)))
    }

    #[inline(always)]
    pub fn test_beyond_ascii(self) -> Passes {
        Passes(self.0)
    }

    /// Bytes beyond ASCII pass too.
    #[inline(always)]
    pub fn test_below(self, bound: u8) -> Passes {
        Passes(cast(i8x16::splat(bound as i8).simd_gt(cast::<_, i8x16>(self.0))))
    }

    /// Whether a byte is this one once the `ignored` bits are set in it.
    #[inline(always)]
    pub fn test_like(self, wanted: u8, ignored: u8) -> Passes {
        Passes((self.0 | u8x16::splat(ignored)).simd_eq(u8x16::splat(wanted | ignored)))
    }

    #[inline(always)]
    pub fn test_within(self, range: RangeInclusive<u8>) -> Passes {
        let above = self.0 - u8x16::splat(*range.start());
        Passes(above.min(u8x16::splat(range.end() - range.start())).simd_eq(above))
    }
}

/// Which bytes pass a test, by their highest bits. Many tests are joined more quickly so than as bits.
#[derive(Clone, Copy)]
pub struct Passes(u8x16);

impl Passes {
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.to_bitmask()
    }
}

impl BitAnd for Passes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Passes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Over the length of a record this is faster than memchr, which starts byte by byte.
pub fn line_feeds(bytes: &[u8]) -> u64 {
    // A match is -1, and a lane holds no more than 255 of them.
    let tally = |sums, chunk: &_| sums - u8x16::from_array(*chunk).simd_eq(u8x16::splat(b'\n'));
    let count = |chunks: &[[u8; 16]]| {
        let sums: u8x16 = chunks.iter().fold(u8x16::ZERO, tally);
        sums.to_array().into_iter().map(u16::from).sum::<u16>()
    };
    let (chunks, rest) = bytes.as_chunks();
    let in_rest = match bytes.last_chunk() {
        Some(last) => (SixteenBytes::new(last).among(*b"\n") >> (16 - rest.len())).count_ones(),
        None => rest.iter().map(|&byte| u32::from(byte == b'\n')).sum(),
    };
    chunks.chunks(255).map(count).map(u64::from).sum::<u64>() + u64::from(in_rest)
}

/// The place of the first space or control character, found by arithmetic on all eight at once.
#[inline(always)]
pub fn first_blank(bytes: [u8; 8]) -> Option<usize> {
    let (word, each) = (u64::from_le_bytes(bytes), |byte| u64::from_le_bytes([byte; 8]));
    let blanks = word.wrapping_sub(each(b'!')) & !word & each(0x80);
    (blanks != 0).then(|| blanks.trailing_zeros() as usize / 8)
}

/// [`str::trim`], which is slow to find that there is nothing to do.
#[inline(always)]
pub fn trim(text: &str) -> &str {
    if let [b'!'..=b'~', .., b'!'..=b'~'] = text.as_bytes() { text } else { text.trim() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_plain_search() {
        let bytes = b"\x80\xff\\ab\xdd\0cdefghijk]\\lmnopq[r";
        for start in 0..=bytes.len() {
            let expected = bytes[start..].iter().position(|byte| b"[]".contains(byte));
            assert_eq!(find_near(*b"[]", &bytes[start..]), expected);
        }
    }

    #[test]
    fn any_byte_is_in_its_range_alone() {
        for byte in 0..=u8::MAX {
            let hits = SixteenBytes::new(&[byte; 16]).within(b'a'..=0xf0);
            assert_eq!(hits, if (b'a'..=0xf0).contains(&byte) { 0xffff } else { 0 });
        }
    }

    #[test]
    fn a_difference_in_any_byte_is_seen() {
        for length in 0..40 {
            let one = vec![b'a'; length];
            assert!(same_bytes(&one, &one.clone()) && !same_bytes(&one, &vec![b'a'; length + 1]));
            for at in 0..length {
                let mut other = one.clone();
                other[at] = b'b';
                assert!(!same_bytes(&one, &other), "{at} of {length}");
            }
        }
    }

    #[test]
    fn every_line_feed_is_counted() {
        for lines in [0, 1, 16, 17, 5000] {
            assert_eq!(line_feeds(&b"\n".repeat(lines)), lines as u64);
            assert_eq!(line_feeds(&b"ab\n".repeat(lines)), lines as u64);
        }
    }

    #[test]
    fn any_byte_is_told_from_a_blank() {
        for byte in 0..=u8::MAX {
            let expected = if byte <= b' ' { 1 } else { 3 };
            assert_eq!(first_blank([b'!', byte, b'!', b' ', 0, byte, 0, 0]), Some(expected));
        }
        assert_eq!(first_blank(*b"!~\x80\xa0\xffabc"), None);
    }
}
