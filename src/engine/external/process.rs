//! A running program, as lines to and from it. Nothing that it does can block the caller.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

use super::watchdog::Watchdog;
use super::{Program, Protocol};
use crate::engine::EngineError;
use crate::game::GameKind;
use crate::text::fit;

/// A longer line is cut into pieces.
const LINE_BYTES: u64 = 1 << 18;
/// How often a wait looks at the stop flag.
const POLL: Duration = Duration::from_millis(5);
/// How long a program gets to finish by itself.
const GRACE: Duration = Duration::from_millis(200);

pub struct Process {
    name: String,
    pub timeout: Duration,
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// The last line on each of its outputs, which may explain a failure.
    last_line: String,
    last_complaint: Arc<Mutex<String>>,
    _watchdog: Watchdog,
}

impl Process {
    pub fn spawn(program: &Program, protocol: Protocol) -> Result<Self, EngineError> {
        Self::try_spawn(program, protocol)
            .map_err(|error| not_started(program, &format!("cannot be started: {error}")))
    }

    fn try_spawn(program: &Program, protocol: Protocol) -> io::Result<Self> {
        let path = program.path().ok_or_else(|| io::Error::other("it was not found"))?;
        let mut command = Command::new(&path);
        command.args(&program.arguments);
        // Shogi engines look for their data in the working folder.
        if protocol == Protocol::Usi
            && program.arguments.is_empty()
            && let Some(folder) = path.parent()
        {
            command.current_dir(folder);
        }
        let _watchdog = Watchdog::of(&mut command)?;
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let ((input, commands), (lines, output)) = (unbounded::<String>(), bounded(64));
        let last_complaint = Arc::<Mutex<String>>::default();
        if let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        {
            let complaint = last_complaint.clone();
            thread::spawn(move || {
                commands.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
            });
            thread::spawn(move || lines_of(stdout).try_for_each(|line| lines.send(line)));
            thread::spawn(move || {
                for line in lines_of(stderr).filter(|line| !line.is_empty()) {
                    let _ = complaint.lock().map(|mut last| *last = line);
                }
            });
        }
        let (name, timeout, last_line) =
            (quoted(program.name()), program.time_to_answer(), String::new());
        Ok(Self { name, timeout, child, input, output, last_line, last_complaint, _watchdog })
    }

    /// A program that has gone is noticed by the next read.
    pub fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// The next line, or `None` at the deadline.
    pub fn read(
        &mut self,
        deadline: Option<Instant>,
        stop: &AtomicBool,
    ) -> Result<Option<String>, EngineError> {
        loop {
            if stop.load(Ordering::Relaxed) {
                return Err(EngineError::Stopped);
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(None);
            }
            match self.output.recv_timeout(POLL) {
                Ok(line) => {
                    if !line.is_empty() {
                        self.last_line.clone_from(&line);
                    }
                    return Ok(Some(line));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self.wait_briefly().map(|status| format!(" ({status})"));
                    let cause = format!("ended unexpectedly{}", status.unwrap_or_default());
                    return Err(self.failure_with_last_words(&cause));
                }
            }
        }
    }

    /// The next line on the way to an answer that is due.
    pub fn expect(
        &mut self,
        question: &str,
        deadline: Instant,
        stop: &AtomicBool,
    ) -> Result<String, EngineError> {
        let line = self.read(Some(deadline), stop)?;
        line.ok_or_else(|| {
            self.failure_with_last_words(&format!("did not answer `{question}` in time"))
        })
    }

    pub fn failure(&self, cause: &str) -> EngineError {
        EngineError::Failed { engine: self.name.clone(), cause: cause.to_owned() }
    }

    pub fn illegal(&self, answer: &str) -> EngineError {
        self.failure(&format!("answered {}, which is not a legal move", quoted(answer)))
    }

    fn failure_with_last_words(&self, cause: &str) -> EngineError {
        let complaint = self.last_complaint.lock().map(|last| last.clone()).unwrap_or_default();
        match [&complaint, &self.last_line].into_iter().find(|words| !words.is_empty()) {
            Some(words) => self.failure(&format!("{cause}; it last said {}", quoted(words))),
            None => self.failure(cause),
        }
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            thread::sleep(POLL);
            let status = self.child.try_wait().ok()?;
            if status.is_some() || Instant::now() >= deadline {
                return status;
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.wait_briefly();
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn lines_of(stream: impl Read) -> impl Iterator<Item = String> {
    let mut stream = BufReader::new(stream);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = stream.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        (length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned())
    })
}

/// A program's words, made short and safe to print.
pub fn tidy(words: &str) -> String {
    fit(words, 100, "…")
}

pub fn quoted(words: &str) -> String {
    format!("\"{}\"", tidy(words))
}

pub fn not_started(program: &Program, cause: &str) -> EngineError {
    EngineError::NotStarted { engine: quoted(program.name()), cause: cause.to_owned() }
}

/// Starts the program and greets it in the game's protocols, and again without the first if that
/// fails. All tries share its time to start.
pub fn connect<T>(
    program: &Program,
    game: GameKind,
    greet: impl Fn(Process, &[Protocol], Instant) -> Result<T, EngineError>,
) -> Result<T, EngineError> {
    let protocols = program.protocols(game)?;

    let (deadline, mut causes) = (Instant::now() + program.time_to_start(), Vec::new());
    for first in (0..protocols.len()).take_while(|&first| first == 0 || Instant::now() < deadline) {
        match greet(Process::spawn(program, protocols[first])?, &protocols[first..], deadline) {
            Err(EngineError::Failed { cause, .. }) => causes.push(cause),
            answered => return answered,
        }
    }
    causes.dedup();
    Err(not_started(program, &causes.join(", and ")))
}
