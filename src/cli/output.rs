//! Standard output, messages, and the exit code that remembers them.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::process::ExitCode;

use indicatif::ProgressBar;

use super::{Failure, progress};
use crate::export::Console;
use crate::library::{Collection, Problem};
use crate::text::printable;

pub struct Output {
    stdout: BufWriter<Stdout>,
    is_terminal: bool,
    has_failed: bool,
    progress: Option<ProgressBar>,
}

impl Default for Output {
    fn default() -> Self {
        Self {
            stdout: BufWriter::with_capacity(1 << 16, io::stdout()),
            is_terminal: io::stdout().is_terminal(),
            has_failed: false,
            progress: None,
        }
    }
}

impl Output {
    /// For the commands that have only a screen.
    pub fn require_terminal(&self, command: &str) -> Result<(), Failure> {
        let needed = || Failure::Usage(format!("`kifu {command}` needs a terminal"));
        self.is_terminal.then_some(()).ok_or_else(needed)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn start_progress(&mut self, collection: &Collection, verb: &'static str) {
        self.progress = Some(progress::follow(collection, verb));
    }

    pub fn end_progress(&mut self) {
        if let Some(bar) = self.progress.take() {
            bar.finish_and_clear();
        }
    }

    /// For text that is already safe to print.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &self.progress {
            Some(bar) if self.is_terminal => {
                bar.suspend(|| self.stdout.write_all(bytes).and_then(|()| self.stdout.flush()))
            }
            _ => self.stdout.write_all(bytes),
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
        let say = || _ = io::stderr().write_all(format!("{}\n", printable(text)).as_bytes());
        self.progress.as_ref().map_or_else(say, |bar| bar.suspend(say));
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

    pub fn finish(mut self, result: Result<(), Failure>) -> ExitCode {
        match result.and_then(|()| Ok(self.stdout.flush()?)) {
            Ok(()) => u8::from(self.has_failed).into(),
            Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                ExitCode::SUCCESS
            }
            Err(Failure::Settings(mistakes)) => {
                mistakes.0.iter().for_each(|mistake| self.message(mistake));
                2.into()
            }
            Err(failure) => {
                self.message(&format!("kifu: {failure}"));
                (1 + u8::from(matches!(failure, Failure::Usage(_)))).into()
            }
        }
    }
}

impl Console for Output {
    fn print(&mut self, bytes: &[u8], is_binary: bool) -> io::Result<()> {
        match (self.is_terminal, is_binary) {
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
