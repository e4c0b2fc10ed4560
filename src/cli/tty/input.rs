//! Passes the terminal's input on to the session, and last of all why no more can be read.

use std::{io, thread};

use crossbeam_channel::Sender;

use crate::ui::Event;

/// Windows gives keys and not bytes, so there a terminal's replies cannot be read.
#[cfg(not(unix))]
pub fn forward(events: Sender<Event>) -> io::Result<()> {
    thread::spawn(move || {
        let failure = loop {
            match crossterm::event::read() {
                Ok(event) if event.is_key_release() => {}
                Ok(event) => {
                    Event::from_terminal(event).into_iter().for_each(|it| _ = events.send(it))
                }
                Err(failure) => break failure,
            }
        };
        let _ = events.send(Event::Failed(failure));
    });
    Ok(())
}

/// crossterm would take the terminal's replies for keys, and so would it a sequence that a slow
/// link has split.
#[cfg(unix)]
pub fn forward(events: Sender<Event>) -> io::Result<()> {
    use std::sync::atomic::Ordering;

    use crossbeam_channel::{after, never, select};

    use crate::ui::{Heard, Keyboard, Reply};

    const LONGEST_PASTE: usize = 1 << 30;
    let (packets, mut keyboard) = (packets()?, Keyboard::new(LONGEST_PASTE));
    thread::spawn(move || {
        let failure = loop {
            select! {
                recv(packets) -> packet => match packet {
                    Ok(Ok(bytes)) => keyboard.take(&bytes),
                    Ok(Err(failure)) => break failure,
                    Err(_) => break io::ErrorKind::UnexpectedEof.into(),
                },
                recv(keyboard.patience().map_or_else(never, after)) -> _ => keyboard.give_up(),
            }
            let heard = keyboard.heard.drain(..).filter_map(|heard| match heard {
                Heard::Event(event) => Event::from_terminal(event),
                Heard::Reply(reply) => {
                    super::HAS_KITTY.fetch_or(reply == Reply::Kitty, Ordering::SeqCst);
                    Some(Event::Reply(reply))
                }
                Heard::LongPaste => Some(Event::Notice("A paste has at most 1 GiB.".to_owned())),
            });
            heard.for_each(|event| _ = events.send(event));
        };
        let _ = events.send(Event::Failed(failure));
    });
    Ok(())
}

/// A thread waits for the bytes, since macOS cannot poll a terminal.
#[cfg(unix)]
fn packets() -> io::Result<crossbeam_channel::Receiver<io::Result<Vec<u8>>>> {
    use std::io::{IsTerminal, Read};

    // Standard input may have held the records.
    let mut terminal: Box<dyn Read + Send> = match io::stdin() {
        stdin if stdin.is_terminal() => Box::new(stdin),
        _ => Box::new(std::fs::File::open("/dev/tty")?),
    };
    let (sender, packets) = crossbeam_channel::bounded(1);
    thread::spawn(move || {
        let mut bytes = [0; 1 << 14];
        loop {
            match terminal.read(&mut bytes) {
                Ok(0) => return,
                Ok(length) => _ = sender.send(Ok(bytes[..length].to_vec())),
                Err(failure) if failure.kind() == io::ErrorKind::Interrupted => {}
                Err(failure) => return drop(sender.send(Err(failure))),
            }
        }
    });
    Ok(packets)
}
