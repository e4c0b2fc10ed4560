//! Ends an engine, and all that it has started, even if kifu is killed.

use std::io;
use std::process::{Child, Command};

/// A shell that leads the engine's process group. It waits on a pipe that only kifu holds, which
/// closes however kifu ends, and then kills the group.
pub struct Watchdog(Option<Child>);

impl Watchdog {
    #[cfg(unix)]
    pub fn of(engine: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).process_group(0);
        let shell =
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        engine.process_group(shell.id().cast_signed());
        Ok(Self(Some(shell)))
    }

    /// Here an engine must notice by itself that its input has ended.
    #[cfg(not(unix))]
    pub fn of(_engine: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.as_mut().map(Child::wait);
    }
}
