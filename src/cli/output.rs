//! Standard output, messages, and the exit code that remembers them.

use std::io::{self, BufWriter, IsTerminal, Write};

use indicatif::ProgressBar;

use super::{Failure, progress};
use crate::export::Console;
use crate::library::{Collection, Problem};
use crate::text::{is_unprintable, printable};

pub struct Output {
    stdout: BufWriter<Box<dyn Write + Send>>,
    stderr: Box<dyn Write + Send>,
    is_terminal: bool,
    /// Whether it goes to a club's member.
    is_remote: bool,
    /// For what members have written, since over SSH there is no telling whether a terminal shows it.
    pub drops_controls: bool,
    has_failed: bool,
    progress: Option<ProgressBar>,
}

impl Default for Output {
    fn default() -> Self {
        let own = Self::remote(
            Box::new(io::stdout()),
            Box::new(io::stderr()),
            io::stdout().is_terminal(),
        );
        Self { is_remote: false, ..own }
    }
}

impl Output {
    pub fn remote(
        stdout: Box<dyn Write + Send>,
        stderr: Box<dyn Write + Send>,
        is_terminal: bool,
    ) -> Self {
        let stdout = BufWriter::with_capacity(1 << 16, stdout);
        Self {
            stdout,
            stderr,
            is_terminal,
            is_remote: true,
            drops_controls: false,
            has_failed: false,
            progress: None,
        }
    }

    /// For the commands that have only a screen.
    pub fn require_terminal(&self, command: &str) -> Result<(), Failure> {
        let needed = || Failure::Usage(format!("`kifu {command}` needs a terminal"));
        self.is_terminal.then_some(()).ok_or_else(needed)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether it is this process's terminal, and not a member's.
    pub fn is_own_terminal(&self) -> bool {
        self.is_terminal && !self.is_remote
    }

    pub fn start_progress(&mut self, collection: &Collection, verb: &'static str) {
        self.progress = (!self.is_remote).then(|| progress::follow(collection, verb));
    }

    /// Gives the bar, for the caller to move.
    pub fn start_counting(&mut self, length: u64, verb: &'static str) -> ProgressBar {
        self.progress.insert(progress::of_length(length, verb)).clone()
    }

    pub fn end_progress(&mut self) {
        if let Some(bar) = self.progress.take() {
            bar.finish_and_clear();
        }
    }

    /// For text that is already safe to print.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.with_writer(|out| out.write_all(bytes))
    }

    pub fn with_writer(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match &self.progress {
            Some(bar) if self.is_terminal => {
                bar.suspend(|| write(&mut self.stdout).and_then(|()| self.stdout.flush()))
            }
            _ => write(&mut self.stdout),
        }
    }

    pub fn line(&mut self, text: &str) -> io::Result<()> {
        self.write(format!("{}\n", printable(text)).as_bytes())
    }

    /// For output that comes slowly.
    pub fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }

    /// Says something on standard error, after all that was printed before it.
    pub fn message(&mut self, text: &str) {
        let _ = self.stdout.flush();
        let mut say = || _ = self.stderr.write_all(format!("{}\n", printable(text)).as_bytes());
        if let Some(bar) = &self.progress { bar.suspend(say) } else { say() }
    }

    /// The command goes on, but will exit with 1.
    pub fn mark_failed(&mut self) {
        self.has_failed = true;
    }

    pub fn fail(&mut self, message: &str) {
        self.mark_failed();
        self.message(message);
    }

    /// Only a path that the user named fails the command: any large folder holds some bad files.
    pub fn problem(&mut self, problem: &Problem) {
        self.has_failed |= problem.source.is_named() && problem.ordinal.is_none();
        self.message(&problem.fault.report(problem.source.name()));
    }

    /// Gives the exit code.
    pub fn finish(mut self, result: Result<(), Failure>) -> u8 {
        match result.and_then(|()| Ok(self.stdout.flush()?)) {
            Ok(()) => u8::from(self.has_failed),
            Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Err(Failure::Settings(mistakes)) => {
                mistakes.0.iter().for_each(|mistake| self.message(mistake));
                2
            }
            Err(failure) => {
                self.message(&format!("kifu: {failure}"));
                1 + u8::from(matches!(failure, Failure::Usage(_)))
            }
        }
    }
}

impl Console for Output {
    fn print(&mut self, bytes: &[u8], is_binary: bool) -> io::Result<()> {
        match (self.is_terminal, is_binary) {
            (false, false) if self.drops_controls => {
                let kept = without_controls(bytes);
                if kept.len() < bytes.len() {
                    self.message("kifu: a record's control characters were left out; scp copies its file whole");
                }
                self.write(&kept)
            }
            (false, _) => self.write(bytes),
            (true, false) => {
                String::from_utf8_lossy(bytes).lines().try_for_each(|line| self.line(line))
            }
            (true, true) => Err(io::Error::other("the format is binary: name a file with -o")),
        }
    }

    fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    fn warn(&mut self, message: &str) {
        self.message(message);
    }

    fn fail(&mut self, message: &str) {
        Output::fail(self, message);
    }
}

/// Lines and tabs stay. In the encodings that kifu writes, no control byte is part of a character.
fn without_controls(bytes: &[u8]) -> Vec<u8> {
    let is_harmless = |c: char| !is_unprintable(c) || matches!(c, '\n' | '\t');
    match str::from_utf8(bytes) {
        Ok(text) => text.replace(|c| !is_harmless(c), "").into_bytes(),
        Err(_) => {
            bytes.iter().copied().filter(|&it| !it.is_ascii() || is_harmless(it.into())).collect()
        }
    }
}
