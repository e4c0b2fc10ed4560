//! The process's own terminal: running a session on it, and giving it back on every way out.

mod input;

#[cfg(unix)]
mod signals;

use std::io::{self, BufWriter};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, panic, process};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::layout::Rect;

use crate::home::{self, Home};
use crate::library::{Collection, Pool, Service, Watcher, aliases_problem};
use crate::ui::{
    self, Event, Events, FirstScreen, Pictures, Prospects, Reply, Settings, Setup, Terminal,
    WIPE_PICTURES,
};

/// crossterm asks to hear of every motion of the mouse, which would fill a slow link.
const BUTTONS_ONLY: &str = "\x1b[?1003l\x1b[?1002l\x1b[?1000h";

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_MOUSE: AtomicBool = AtomicBool::new(false);
/// Whether the terminal may hold kitty's pictures, which a signal leaves the session no time to wipe.
static HAS_KITTY: AtomicBool = AtomicBool::new(false);

/// A scan, its measuring, the shelf's scan and an export can all run at once.
const THREADS_A_LANE: usize = 4;

/// Runs the browser until the user quits.
pub fn browse(
    collection: Collection,
    query: String,
    settings: Settings,
    first: FirstScreen,
) -> io::Result<()> {
    let (home, events) = (Home::of_user(), Events::default());
    let at_signal = home.clone();
    let _taken = Taken::new(settings.mouse, move || _ = at_signal.save())?;
    let (pool, watcher) = (Pool::new(THREADS_A_LANE), Some(Watcher::start()));
    let library = Service { pool, cache_folder: home::cache_folder(), watcher }.open(collection);
    #[cfg(unix)]
    signals::on_change({
        let events = events.sender.clone();
        move |has_stopped| {
            let size = if has_stopped { take_again() } else { size() };
            cell().into_iter().for_each(|cell| _ = events.send(cell));
            _ = events.send(size.map_or_else(Event::Failed, Event::Resize))
        }
    })?;
    cell().into_iter().for_each(|cell| _ = events.sender.send(cell));
    HAS_KITTY.store(settings.pictures == Pictures::Kitty, Ordering::SeqCst);
    input::forward(events.sender.clone())?;
    let mut prospects = Prospects::of(&env::var("TERM").unwrap_or_default());
    prospects.can_be_asked &= cfg!(unix) && ["TMUX", "STY"].map(env::var_os) == [None, None];
    let terminal = Terminal { size: size()?, prospects, suspend: Some(suspend) };
    let (member, notice) = (None, aliases_problem().map(str::to_owned));
    let setup = Setup { library, home, member, settings, terminal, first, query, notice };
    ui::run(setup, BufWriter::with_capacity(1 << 16, io::stdout()), events)
}

/// The terminal is restored when this is dropped, when any thread panics, and on a signal to end.
struct Taken;

impl Taken {
    /// `save` runs before a signal or a hang-up ends the process.
    fn new(mouse: bool, save: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
            // The session would otherwise draw over the report.
            process::exit(101);
        }));
        #[cfg(unix)]
        signals::watch(restore, save)?;
        #[cfg(not(unix))]
        drop(save);
        HAS_MOUSE.store(mouse, Ordering::SeqCst);
        let taken = Self;
        enter().map(|()| taken)
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        restore();
    }
}

fn size() -> io::Result<Rect> {
    terminal::size().map(|(width, height)| Rect::new(0, 0, width, height))
}

/// The size of a cell, for a terminal that will not say it.
fn cell() -> Option<Event> {
    let terminal::WindowSize { columns, rows, width, height } = terminal::window_size().ok()?;
    Reply::of_window((columns.into(), rows.into()), (width.into(), height.into())).map(Event::Reply)
}

/// Stops the job as Ctrl-Z does outside raw mode, and returns when it is resumed.
fn suspend() -> io::Result<()> {
    let _out = io::stdout().lock();
    restore();
    #[cfg(unix)]
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    enter()
}

/// After a stop that could not be foreseen, the shell has had the terminal and changed it. Returns
/// its size, since a stopped job is not told when the window changes.
#[cfg(unix)]
fn take_again() -> io::Result<Rect> {
    let _out = io::stdout().lock();
    if IS_TAKEN.load(Ordering::SeqCst) {
        restore();
        enter()?;
    }
    size()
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
    let mut out = io::stdout().lock();
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        if HAS_MOUSE.load(Ordering::SeqCst) {
            let _ = execute!(out, DisableMouseCapture);
        }
        if HAS_KITTY.load(Ordering::SeqCst) {
            let _ = execute!(out, Print(WIPE_PICTURES));
        }
        let _ =
            execute!(out, DisableBracketedPaste, ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;
    use std::thread;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// The test runs itself again in a pseudo-terminal, and there a worker thread panics.
    #[test]
    fn a_panic_restores_the_terminal() {
        if std::env::var_os("KIFU_TEST_PANIC").is_some() {
            let _terminal = Taken::new(true, || {}).unwrap();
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
