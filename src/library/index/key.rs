//! A short text as a value that is made, compared and hashed without a branch.

use bytemuck::{cast, cast_ref};
use wide::u8x16;

const BYTES: usize = 32;
const NUMBERED: u8 = u8::MAX;

/// For each length: the bytes of a text to keep, and the end of a key with nothing but that length.
static SHAPES: [([u8; BYTES], [u8; 16]); BYTES] = {
    let (mut shapes, mut at) = ([([0; BYTES], [0; 16]); BYTES], 0);
    while at < BYTES * BYTES {
        let (length, place) = (at / BYTES, at % BYTES);
        shapes[length].0[place] = if place < length { u8::MAX } else { 0 };
        shapes[length].1[15] = length as u8;
        at += 1;
    }
    shapes
};

/// Up to 31 bytes, then zeros, and last their number. The default is the empty text.
#[derive(Clone, Copy, Default)]
pub struct Key([u8x16; 2]);

impl PartialEq for Key {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self.0[0].simd_eq(other.0[0]) & self.0[1].simd_eq(other.0[1])).to_bitmask() == 0xffff
    }
}

impl Key {
    /// Of the first `length` bytes, unless those are too many.
    #[inline(always)]
    pub fn of(bytes: &[u8], length: usize) -> Option<Self> {
        let (mask, end) = SHAPES.get(length)?;
        let mut padded = [0; BYTES];
        let whole = bytes.first_chunk().unwrap_or_else(|| {
            padded[..bytes.len()].copy_from_slice(bytes);
            &padded
        });
        let [first, second]: [u8x16; 2] = cast(*whole);
        let mask: [u8x16; 2] = cast(*mask);
        Some(Self([first & mask[0], second & mask[1] | u8x16::from_array(*end)]))
    }

    /// One that stands for a text which is kept elsewhere.
    pub fn numbered(number: usize) -> Self {
        Self(cast([number as u64, 0, 0, u64::from_ne_bytes([NUMBERED; 8])]))
    }

    #[inline(always)]
    pub fn number(&self) -> Option<usize> {
        (self.bytes()[BYTES - 1] == NUMBERED).then_some(self.words()[0] as usize)
    }

    pub fn text(&self) -> &[u8] {
        self.bytes().get(..self.bytes()[BYTES - 1].into()).unwrap_or_default()
    }

    #[inline(always)]
    pub fn hash(&self) -> usize {
        const ODD: [u64; 4] = [
            0x9e37_79b9_7f4a_7c15,
            0xbf58_476d_1ce4_e5b9,
            0x94d0_49bb_1331_11eb,
            0xd6e8_feb8_6659_fd93,
        ];
        let products = self.words().iter().zip(ODD).map(|(word, odd)| word.wrapping_mul(odd));
        let sum = products.fold(0, u64::wrapping_add);
        ((sum ^ sum >> 32).wrapping_mul(ODD[0]) >> 40) as usize
    }

    #[inline(always)]
    fn bytes(&self) -> &[u8; BYTES] {
        cast_ref(&self.0)
    }

    #[inline(always)]
    fn words(&self) -> &[u64; 4] {
        cast_ref(&self.0)
    }
}
