//! Times the browser from outside, in a pseudo-terminal of 80x24.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};

use crate::measure::{Result, Usage};

/// A key's last frame is the one after which nothing comes for this long.
const QUIET: Duration = Duration::from_millis(250);

pub struct Browser {
    started: Instant,
    child: Box<dyn Child>,
    keyboard: Box<dyn Write>,
    output: Receiver<(Instant, Vec<u8>)>,
    parser: vt100::Parser,
}

impl Browser {
    pub fn start(collection: &Path, environment: [(&str, PathBuf); 4]) -> Result<Self> {
        let pty = native_pty_system().openpty(PtySize::default())?;
        let mut command = CommandBuilder::new(crate::KIFU);
        command.arg(collection);
        command.cwd(std::env::current_dir()?);
        environment.into_iter().for_each(|(name, value)| command.env(name, value));
        let (mut screen, (send, output)) = (pty.master.try_clone_reader()?, channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(length @ 1..) = screen.read(&mut bytes) {
                let _ = send.send((Instant::now(), bytes[..length].to_vec()));
            }
        });
        let (started, child) = (Instant::now(), pty.slave.spawn_command(command)?);
        Ok(Self {
            started,
            child,
            keyboard: pty.master.take_writer()?,
            output,
            parser: vt100::Parser::default(),
        })
    }

    /// The time from the start until the screen passes the test.
    fn wait_until(&mut self, test: impl Fn(&str) -> bool) -> Result<Usage> {
        loop {
            let (time, bytes) = self.output.recv_timeout(Duration::from_secs(60))?;
            self.parser.process(&bytes);
            if test(&self.parser.screen().contents()) {
                return Ok(Usage { wall: time - self.started, ..Usage::default() });
            }
        }
    }

    /// The table's heading is drawn only with rows under it.
    pub fn time_to_rows(&mut self) -> Result<Usage> {
        self.wait_until(has_rows)
    }

    pub fn settled(mut self) -> Result<Self> {
        self.wait_until(|screen| has_rows(screen) && !screen.contains("indexing"))?;
        self.last_output();
        Ok(self)
    }

    pub fn process(&self) -> Option<u32> {
        self.child.process_id()
    }

    fn last_output(&self) -> Option<Instant> {
        std::iter::from_fn(|| self.output.recv_timeout(QUIET).ok()).map(|(time, _)| time).last()
    }

    /// The longest time from a key to its last frame, which has its search's rows and their preview.
    pub fn slowest_of(&mut self, keys: &str) -> Result<Usage> {
        let mut wall = Duration::ZERO;
        for key in keys.bytes() {
            let pressed = Instant::now();
            self.keyboard.write_all(&[key])?;
            wall = wall.max(self.last_output().unwrap_or(pressed) - pressed);
        }
        Ok(Usage { wall, ..Usage::default() })
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// One of these heads a column of any table.
pub const HEADINGS: [&str; 3] = ["Second", "Black", "Gote"];

fn has_rows(screen: &str) -> bool {
    HEADINGS.iter().any(|heading| screen.contains(heading))
}
