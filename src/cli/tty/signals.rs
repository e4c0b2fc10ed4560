//! Ends the process on a signal or a hang-up, whatever the other threads are doing, and tells
//! when it goes on after a stop or its window changes.

use std::time::Duration;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, raise};

/// How long a terminal that takes no output, or a slow disk, may delay the end.
const GRACE: Duration = Duration::from_millis(700);

pub fn watch(restore: fn(), save: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || signals.forever().for_each(|signal| end(signal, restore, &save)));
    thread::spawn(watch_for_hang_up);
    Ok(())
}

/// `tell` is given whether the process had been stopped.
pub fn on_change(tell: impl Fn(bool) + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGCONT, SIGWINCH])?;
    thread::spawn(move || signals.forever().for_each(|signal| tell(signal == SIGCONT)));
    Ok(())
}

fn end(signal: i32, restore: fn(), save: &(impl Fn() + Sync)) {
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(GRACE);
            let _ = crossterm::terminal::disable_raw_mode();
            emulate_default_handler(signal)
        });
        let saving = scope.spawn(save);
        // Holding the lock keeps a frame from being drawn over the restored screen.
        let _out = io::stdout().lock();
        restore();
        let _ = saving.join();
        let _ = emulate_default_handler(signal);
    });
}

/// SIGHUP does not reach every process of a terminal that is gone.
fn watch_for_hang_up() {
    let out = io::stdout();
    let mut watched = [PollFd::new(&out, PollFlags::HUP)];
    let _ = retry_on_intr(|| poll(&mut watched, None));
    if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
        let _ = raise(SIGHUP);
    }
}
