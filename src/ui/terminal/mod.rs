//! The real terminal: taking it over, reading its keys, and giving it back on every way out.

mod input;
mod pen;
pub mod screen;
#[cfg(unix)]
pub mod signals;

use std::io::{self, BufWriter, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, process, thread};

use crossbeam_channel::Sender;
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::layout::Rect;

use super::event::Event;
use input::Input;
use screen::Screen;

/// crossterm asks to hear of every motion of the mouse, which would fill a slow link.
const BUTTONS_ONLY: &str = "\x1b[?1003l\x1b[?1002l\x1b[?1000h";

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_MOUSE: AtomicBool = AtomicBool::new(false);

/// The terminal is restored when this is dropped, when any thread panics, and on a signal to end.
pub struct Terminal {
    pub screen: Screen<BufWriter<Stdout>>,
}

impl Terminal {
    /// `save` runs before a signal or a hang-up ends the process.
    pub fn take(mouse: bool, save: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
            // The interface would otherwise wait for ever on a worker that has died.
            process::exit(101);
        }));
        #[cfg(unix)]
        signals::watch(restore, save)?;
        #[cfg(not(unix))]
        drop(save);
        HAS_MOUSE.store(mouse, Ordering::SeqCst);
        let terminal =
            Self { screen: Screen::new(BufWriter::with_capacity(1 << 16, io::stdout())) };
        enter()?;
        Ok(terminal)
    }

    pub fn area(&self) -> io::Result<Rect> {
        terminal::size().map(|(width, height)| Rect::new(0, 0, width, height))
    }

    /// Stops the job as Ctrl-Z does outside raw mode, and returns when it is resumed.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        enter()
    }

    /// After a stop that could not be foreseen, the shell has had the terminal and changed it.
    pub fn take_again(&mut self) -> io::Result<()> {
        restore();
        enter()
    }

    /// Asks the terminal to fill its clipboard. No answer comes.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn enter() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    if HAS_MOUSE.load(Ordering::SeqCst) {
        execute!(io::stdout(), EnableMouseCapture, Print(BUTTONS_ONLY))?;
    }
    execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste)
}

/// Errors are ignored: the terminal may be gone, and there is nowhere else to report them.
fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        if HAS_MOUSE.load(Ordering::SeqCst) {
            let _ = execute!(out, DisableMouseCapture);
        }
        let _ =
            execute!(out, DisableBracketedPaste, ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Starts a thread that sends the terminal's events, and last of all why no more can be read.
pub fn forward_input(events: Sender<Event>) {
    thread::spawn(move || {
        let mut input = Input::default();
        let failure = loop {
            match input.read() {
                Ok(event) => {
                    if let Some(event) = Event::from_terminal(event) {
                        _ = events.send(event);
                    }
                }
                Err(failure) => break failure,
            }
        };
        let _ = events.send(Event::InputFailed(failure));
    });
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// The test runs itself again in a pseudo-terminal, and there a worker thread panics.
    #[test]
    fn a_panic_restores_the_terminal() {
        if std::env::var_os("KIFU_TEST_PANIC").is_some() {
            let _terminal = Terminal::take(true, || {}).unwrap();
            let _ = thread::spawn(|| panic!("on purpose")).join();
            unreachable!("the process should have ended");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env("KIFU_TEST_PANIC", "1");
        let modes = pty.master.get_termios();
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert_eq!(child.wait().unwrap().exit_code(), 101);

        let mut parser = vt100::Parser::default();
        parser.process(&output);
        let screen = parser.screen();
        assert!(screen.contents().contains("on purpose"), "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pty.master.get_termios(), modes);
    }
}
