//! Decompressors that take what the `gzip`, `bzip2` and `zstd` programs take.

use std::io::{self, BufRead, BufReader, Read};

type Input<'a> = BufReader<Box<dyn Read + 'a>>;
pub type Gzip<'a> = flate2::bufread::GzDecoder<Input<'a>>;
pub type Bzip2<'a> = bzip2::bufread::BzDecoder<Input<'a>>;

/// A decoder of one member of a compressed file, which may have several.
pub trait Member<'a>: Read {
    fn start(input: Input<'a>) -> Self;
    fn finish(self) -> Input<'a>;
}

impl<'a> Member<'a> for Gzip<'a> {
    fn start(input: Input<'a>) -> Self {
        Self::new(input)
    }

    fn finish(self) -> Input<'a> {
        self.into_inner()
    }
}

impl<'a> Member<'a> for Bzip2<'a> {
    fn start(input: Input<'a>) -> Self {
        Self::new(input)
    }

    fn finish(self) -> Input<'a> {
        self.into_inner()
    }
}

/// One member after another. Tapes and some servers pad a member with zeros.
pub struct Members<M>(Option<M>);

impl<'a, M: Member<'a>> Members<M> {
    pub fn new(stream: Box<dyn Read + 'a>) -> Self {
        Self(Some(M::start(BufReader::with_capacity(32 << 10, stream))))
    }
}

impl<'a, M: Member<'a>> Read for Members<M> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.0.as_mut().filter(|_| !buffer.is_empty()) {
            if let length @ 1.. = member.read(buffer)? {
                return Ok(length);
            }
            let Some(mut input) = self.0.take().map(M::finish) else { break };
            while let zeros @ 1.. = input.fill_buf()?.iter().take_while(|&&byte| byte == 0).count()
            {
                input.consume(zeros);
            }
            self.0 = (!input.fill_buf()?.is_empty()).then(|| M::start(input));
        }
        Ok(0)
    }
}

/// It allows the window of `zstd --long=31`, which is 2 GiB, where memory does.
pub struct Zstd<'a>(zstd::Decoder<'static, Input<'a>>);

impl<'a> Zstd<'a> {
    pub fn new(stream: Box<dyn Read + 'a>) -> io::Result<Self> {
        let mut decoder = zstd::Decoder::new(stream)?;
        // Each reading thread may need a window, and the records need room too.
        let room = super::address_space().map_or(usize::MAX as u64, |bytes| bytes / 4);
        decoder.window_log_max(room.max(1).ilog2().clamp(27, usize::BITS.min(32) - 1))?;
        Ok(Self(decoder))
    }
}

impl Read for Zstd<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            // The crate gives only the words of its errors.
            if !error.to_string().contains("memory") {
                return error;
            }
            let cause = "its zstd window (--long) needs more memory than kifu may use here";
            io::Error::new(io::ErrorKind::OutOfMemory, cause)
        })
    }
}
