//! kifu in a pseudo-terminal of 80x24.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::harness::{KIFU, Sandbox};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";

const FRAME_START: &str = "\x1b[?2026h";
const FRAME_END: &str = "\x1b[?2026l";

pub struct Session {
    child: Process,
    master: Box<dyn MasterPty>,
    keyboard: Box<dyn Write>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    modes_before: String,
    /// All that has been shown so far.
    received: Vec<u8>,
}

impl Session {
    pub fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        Self::run(sandbox, KIFU, arguments, true)
    }

    /// The terminal is not kifu's controlling one, so no SIGHUP tells of its end.
    pub fn detached(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        Self::run(sandbox, KIFU, arguments, false)
    }

    /// Runs a line of shell, in which `$0` is kifu.
    pub fn shell(sandbox: &Sandbox, line: &str) -> Self {
        Self::run(sandbox, "sh", &["-c", line, KIFU], true)
    }

    fn run(sandbox: &Sandbox, program: &str, arguments: &[&str], is_controlling: bool) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_before = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.set_controlling_tty(is_controlling);
        command.cwd(sandbox.path(""));
        command.env("TERM", "xterm-256color");
        ["NO_COLOR", "TMUX", "STY"].into_iter().for_each(|name| command.env_remove(name));
        sandbox.environment().into_iter().for_each(|(name, value)| command.env(name, value));
        let child = pty.slave.spawn_command(command).unwrap();
        let mut screen = pty.master.try_clone_reader().unwrap();
        // Output is read only while a test looks at it, so that a test can leave it to pile up.
        let (send, output) = sync_channel(0);
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            // Linux may tell of the end just before it has passed on the last bytes.
            for _ in 0..2 {
                while let Ok(length @ 1..) = screen.read(&mut bytes) {
                    let Ok(()) = send.send(bytes[..length].to_vec()) else { return };
                }
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        Self {
            child: Process(child),
            master: pty.master,
            keyboard,
            output,
            parser: vt100::Parser::default(),
            modes_before,
            received: Vec::new(),
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits for the text, and for the end of the frame that shows it.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |kifu| {
            kifu.screen().contents().contains(text) && kifu.count(FRAME_START) == kifu.frames()
        })
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        while !holds(self) {
            assert!(
                self.receive(PATIENCE),
                "no {what:?} on the screen:\n{}",
                self.screen().contents()
            );
        }
        self
    }

    /// Says whether any output came in that time.
    pub fn receive(&mut self, patience: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(patience) else { return false };
        self.parser.process(&bytes);
        self.received.extend(bytes);
        true
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// How often kifu has sent this.
    pub fn count(&self, sequence: &str) -> usize {
        String::from_utf8_lossy(&self.received).matches(sequence).count()
    }

    pub fn frames(&self) -> usize {
        self.count(FRAME_END)
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.0.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    #[track_caller]
    pub fn is_restored(&mut self) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        self
    }

    /// Waits for the end, and checks that the terminal is as it was found.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        while self.receive(PATIENCE) {}
        self.is_restored().child.wait()
    }

    /// Waits for the end without reading any output.
    #[track_caller]
    pub fn finish_unread(&mut self) -> ExitStatus {
        let status = self.child.wait();
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        status
    }

    /// Closes the terminal as a dropped connection does, and waits for the end.
    #[track_caller]
    pub fn hang_up(self) -> ExitStatus {
        let Self { mut child, master, mut keyboard, output, .. } = self;
        // The reading thread lets go of the terminal when it finds nobody to give output to.
        drop(output);
        keyboard.write_all(b"\x0c").unwrap();
        drop((keyboard, master));
        child.wait()
    }
}

struct Process(Box<dyn Child>);

impl Process {
    #[track_caller]
    fn wait(&mut self) -> ExitStatus {
        eventually("the end of the process", || self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            let _ = self.0.kill();
        }
    }
}

#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "{what} never came");
        thread::sleep(Duration::from_millis(10));
    }
}
