//! A channel as a thread sees it: a writer and a reader that block.
//!
//! Nothing is queued here. A write waits for room in the channel's own window, which holds up
//! neither the server nor the connection's other channels.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::io::{AsyncReadExt, DuplexStream};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::time::timeout;

const LARGEST_WRITE: usize = 32 << 10;

#[derive(Clone)]
pub struct Link {
    pub channel: Arc<ChannelWriteHalf<Msg>>,
    runtime: Handle,
    /// Its sender is dropped when the channel ends.
    ended: watch::Receiver<()>,
    stall: Duration,
    has_stalled: Arc<AtomicBool>,
    /// A terminal that no system's driver stands before needs a carriage return for each line.
    is_terminal: bool,
    is_stderr: bool,
}

pub struct Incoming {
    runtime: Handle,
    pipe: DuplexStream,
}

impl Link {
    pub fn new(
        channel: ChannelWriteHalf<Msg>,
        ended: watch::Receiver<()>,
        stall: Duration,
        is_terminal: bool,
    ) -> Self {
        let (channel, runtime, has_stalled) = (channel.into(), Handle::current(), Arc::default());
        Self { channel, runtime, ended, stall, has_stalled, is_terminal, is_stderr: false }
    }

    pub fn stderr(&self) -> Self {
        Self { is_stderr: true, ..self.clone() }
    }

    /// What is written to the other end of the pipe.
    pub fn incoming(&self, pipe: DuplexStream) -> Incoming {
        Incoming { runtime: self.runtime.clone(), pipe }
    }

    pub fn has_stalled(&self) -> bool {
        self.has_stalled.load(Ordering::Relaxed)
    }

    pub async fn send(&self, bytes: &[u8]) -> Result<(), russh::Error> {
        let bytes = match self.is_terminal {
            true => Vec::from_iter(bytes.split(|&byte| byte == b'\n')).join(&b"\r\n"[..]),
            false => bytes.to_vec(),
        };
        match self.is_stderr {
            true => self.channel.extended_data_bytes(1, bytes).await,
            false => self.channel.data_bytes(bytes).await,
        }
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (bytes, mut ended) = (&bytes[..bytes.len().min(LARGEST_WRITE)], self.ended.clone());
        let sent = self.runtime.block_on(async {
            tokio::select! {
                biased;
                _ = ended.changed() => None,
                () = async {}, if self.has_stalled() => None,
                sent = timeout(self.stall, self.send(bytes)) => {
                    sent.inspect_err(|_| self.has_stalled.store(true, Ordering::Relaxed)).ok()?.ok()
                }
            }
        });
        sent.map(|()| bytes.len()).ok_or_else(|| ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Incoming {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.runtime.block_on(self.pipe.read(buffer))
    }
}
