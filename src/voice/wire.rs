//! What passes between `kifu voice` and the club's command `voice`.
//!
//! A packet is a letter, the length of the rest in two bytes, and the rest. Numbers are big-endian.
//! A letter that is not known is skipped, so that the two need not be of one version.

use std::io::{self, ErrorKind, Read};

use super::FRAME_BYTES;

#[derive(Debug, PartialEq)]
pub enum Packet {
    /// `S`, from the club, with a byte for each.
    Switches(Switches),
    /// `F`: its number in four bytes, and an Opus packet.
    Frame(u32, Vec<u8>),
}

/// Which of the member's devices are to run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Switches {
    pub player: bool,
    pub recorder: bool,
}

impl Packet {
    pub fn to_bytes(&self) -> Vec<u8> {
        let (letter, body) = match self {
            Self::Switches(it) => (b'S', vec![it.player.into(), it.recorder.into()]),
            Self::Frame(number, opus) => (b'F', [&number.to_be_bytes(), &opus[..]].concat()),
        };
        [&[letter][..], &(body.len() as u16).to_be_bytes(), &body].concat()
    }

    /// `None` at the end.
    pub fn read(from: &mut impl Read) -> io::Result<Option<Self>> {
        let mut fill = |bytes: &mut [u8]| match from.read_exact(bytes) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(false),
            read => read.map(|()| true),
        };
        let mut head = [0; 3];
        while fill(&mut head)? {
            let length = usize::from(u16::from_be_bytes([head[1], head[2]]));
            if !head[0].is_ascii_uppercase() || length > 4 + FRAME_BYTES {
                return Err(io::Error::new(
                    ErrorKind::InvalidData,
                    "that is not kifu's voice protocol",
                ));
            }
            let mut body = vec![0; length];
            match (fill(&mut body)?, head[0], &body[..]) {
                (true, b'S', &[player, recorder, ..]) => {
                    let (player, recorder) = (player != 0, recorder != 0);
                    return Ok(Some(Self::Switches(Switches { player, recorder })));
                }
                (true, b'F', &[a, b, c, d, ref opus @ ..]) => {
                    return Ok(Some(Self::Frame(u32::from_be_bytes([a, b, c, d]), opus.to_vec())));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bytes_stay_as_released_and_what_is_unknown_is_skipped() {
        let packets = [
            Packet::Switches(Switches { player: true, recorder: false }),
            Packet::Frame(258, vec![7]),
        ];
        assert_eq!(
            packets.each_ref().map(Packet::to_bytes).concat(),
            b"S\0\x02\x01\0F\0\x05\0\0\x01\x02\x07"
        );
        let mut bytes = &b"X\0\x01?F\0\x05\0\0\x01\x02\x07F\0\x09cut"[..];
        assert_eq!(Packet::read(&mut bytes).unwrap().as_ref(), Some(&packets[1]));
        assert_eq!(Packet::read(&mut bytes).unwrap(), None);
        assert!(Packet::read(&mut &b"sh: voice: not found"[..]).is_err());
    }
}
