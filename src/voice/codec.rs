//! Twenty milliseconds of sound, plain or as Opus.

use std::io;

use opus_pure::{Application, OpusDecoder, OpusEncoder};

const RATE: i32 = 16_000;
const SAMPLES: usize = 320;
pub const FRAME_BYTES: usize = 2 * SAMPLES;
const BITS_A_SECOND: i32 = 32_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// One more than that of the frame before it.
    pub number: u32,
    pub sound: Sound,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sound {
    /// 16-bit little-endian samples.
    Plain(Vec<u8>),
    Opus(Vec<u8>),
}

/// For one stream each way. Sound that has the right form already passes untouched.
pub struct Codec {
    encoder: OpusEncoder,
    decoder: OpusDecoder,
    next: u32,
}

impl Codec {
    pub fn new() -> io::Result<Self> {
        let mut encoder =
            OpusEncoder::new(RATE, 1, Application::Audio).map_err(io::Error::other)?;
        encoder.bitrate_bps = BITS_A_SECOND;
        Ok(Self { encoder, decoder: new_decoder()?, next: 0 })
    }

    pub fn opus(&mut self, sound: Sound) -> io::Result<Vec<u8>> {
        let (plain, mut packet) = match sound {
            Sound::Opus(packet) => return Ok(packet),
            Sound::Plain(plain) => (plain, vec![0; FRAME_BYTES]),
        };
        let mut samples =
            Vec::from_iter(plain.as_chunks().0.iter().copied().map(i16::from_le_bytes));
        samples.resize(SAMPLES, 0);
        let length =
            self.encoder.encode_s16(&samples, SAMPLES, &mut packet).map_err(io::Error::other)?;
        packet.truncate(length);
        Ok(packet)
    }

    /// A damaged packet gives silence.
    pub fn plain(&mut self, Frame { number, sound }: Frame) -> io::Result<Vec<u8>> {
        let (packet, mut samples) = match sound {
            Sound::Plain(plain) => return Ok(plain),
            Sound::Opus(packet) => (packet, [0; SAMPLES]),
        };
        // After a gap, what the decoder remembers belongs to other speech.
        if std::mem::replace(&mut self.next, number.wrapping_add(1)) != number {
            self.decoder = new_decoder()?;
        }
        if self.decoder.decode_s16(&packet, SAMPLES, &mut samples).is_err() {
            samples.fill(0);
        }
        Ok(samples.into_iter().flat_map(i16::to_le_bytes).collect())
    }
}

fn new_decoder() -> io::Result<OpusDecoder> {
    OpusDecoder::new(RATE, 1).map_err(io::Error::other)
}
