//! Reads the terminal's events, and mends the escape sequences that a slow link has split.
//!
//! crossterm takes a lone escape byte for the Esc key, and the rest of the sequence for letters.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

/// How long Esc waits to see whether it starts a sequence.
const ESC_DELAY: Duration = Duration::from_millis(120);
/// A sequence's tail that comes later than that is still no command.
const TAIL_DELAY: Duration = Duration::from_millis(1000);

/// Gives the next event, or `None` if the time runs out first.
type Source = fn(Option<Duration>) -> io::Result<Option<Event>>;

pub struct Input<S = Source> {
    source: S,
    ready: VecDeque<Event>,
    /// A key that was read too soon, and is still to be looked at.
    unread: Option<Event>,
    last_esc: Option<Instant>,
}

impl Default for Input {
    fn default() -> Self {
        Self::new(from_terminal)
    }
}

impl<S: FnMut(Option<Duration>) -> io::Result<Option<Event>>> Input<S> {
    fn new(source: S) -> Self {
        Self { source, ready: VecDeque::new(), unread: None, last_esc: None }
    }

    pub fn read(&mut self) -> io::Result<Event> {
        loop {
            if let Some(event) = self.ready.pop_front() {
                return Ok(event);
            }
            let event = match self.unread.take() {
                None => (self.source)(None)?,
                unread => unread,
            };
            event.into_iter().try_for_each(|event| self.take(event))?;
        }
    }

    fn take(&mut self, event: Event) -> io::Result<()> {
        let follows_esc = self.last_esc.take().is_some_and(|esc| esc.elapsed() < TAIL_DELAY);
        match event {
            _ if follows_esc && opens_sequence(&event) => match self.tail(ESC_DELAY)? {
                tail if tail.is_empty() => self.ready.push_front(event),
                tail => self.mend(&tail)?,
            },
            Event::Key(KeyEvent { code: KeyCode::Esc, .. }) => self.take_esc()?,
            other => self.ready.push_back(other),
        }
        Ok(())
    }

    fn take_esc(&mut self) -> io::Result<()> {
        let next = self.key(ESC_DELAY)?.map(Event::Key);
        if next.as_ref().is_some_and(opens_sequence) {
            let tail = self.tail(TAIL_DELAY)?;
            return self.mend(&tail);
        }
        self.ready.push_back(press(KeyCode::Esc));
        self.last_esc = Some(Instant::now());
        self.unread = next;
        Ok(())
    }

    /// The next key, if it comes in time. Other events pass it by.
    fn key(&mut self, patience: Duration) -> io::Result<Option<KeyEvent>> {
        loop {
            match (self.source)(Some(patience))? {
                Some(Event::Key(key)) => return Ok(Some(key)),
                Some(other) => self.ready.push_back(other),
                None => return Ok(None),
            }
        }
    }

    /// What follows a sequence's `[` or `O`, up to its last character.
    fn tail(&mut self, patience: Duration) -> io::Result<String> {
        let mut tail = String::new();
        // The function keys of the Linux console have a second bracket.
        while !tail.ends_with(|c| c != '[' && ('@'..='~').contains(&c))
            && let Some(key) = self.key(patience)?
        {
            let Some(c) = key.code.as_char().filter(|_| !is_control(key)) else {
                self.unread = Some(Event::Key(key));
                break;
            };
            tail.push(c);
        }
        Ok(tail)
    }

    /// Gives the sequence's key if it is one that moves.
    fn mend(&mut self, tail: &str) -> io::Result<()> {
        let event = match tail {
            "A" => press(KeyCode::Up),
            "B" => press(KeyCode::Down),
            "C" => press(KeyCode::Right),
            "D" => press(KeyCode::Left),
            "H" | "1~" => press(KeyCode::Home),
            "F" | "4~" => press(KeyCode::End),
            "5~" => press(KeyCode::PageUp),
            "6~" => press(KeyCode::PageDown),
            "200~" => Event::Paste(self.pasted()?),
            _ => return Ok(()),
        };
        self.ready.push_back(event);
        Ok(())
    }

    /// crossterm drops the closing mark of a paste whose start it missed, so a pause must end it.
    fn pasted(&mut self) -> io::Result<String> {
        let mut text = String::new();
        while let Some(key) = self.key(TAIL_DELAY)? {
            text.extend(match key.code {
                KeyCode::Char(c) if !is_control(key) => Some(c),
                KeyCode::Enter | KeyCode::Char('j') => Some('\n'),
                KeyCode::Tab => Some('\t'),
                _ => None,
            });
        }
        Ok(text)
    }
}

fn from_terminal(patience: Option<Duration>) -> io::Result<Option<Event>> {
    while patience.map_or(Ok(true), event::poll)? {
        // Windows reports releases too.
        match event::read()? {
            Event::Key(key) if key.is_release() => {}
            event => return Ok(Some(event)),
        }
    }
    Ok(None)
}

fn is_control(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL)
}

fn press(code: KeyCode) -> Event {
    Event::Key(code.into())
}

fn opens_sequence(event: &Event) -> bool {
    matches!(event, Event::Key(KeyEvent { code: KeyCode::Char('[' | 'O'), .. }))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `pause` stands for a wait that runs out.
    fn mended(arriving: &str) -> String {
        let mut words = arriving.split(' ');
        let mut input = Input::new(|patience: Option<Duration>| match words.next() {
            None if patience.is_none() => Err(io::ErrorKind::UnexpectedEof.into()),
            None | Some("pause") => Ok(None),
            Some(key) => Ok(Some(Event::Key(crokey::parse(key).unwrap().into()))),
        });
        let name = |event| match event {
            Event::Key(key) => key.code.to_string(),
            other => format!("{other:?}"),
        };
        Vec::from_iter(std::iter::from_fn(|| input.read().ok()).map(name)).join(" ")
    }

    #[test]
    fn a_split_sequence_is_its_key_or_nothing() {
        assert_eq!(mended("esc [ shift-c j"), "Right j");
        assert_eq!(mended("esc shift-o shift-a esc [ 1 5 ~ j"), "Up j");
        assert_eq!(mended("esc pause [ shift-b"), "Esc Down");
    }

    #[test]
    fn real_keys_pass() {
        assert_eq!(mended("[ esc esc pause j [ esc q"), "[ Esc Esc j [ Esc q");
        assert_eq!(mended("esc pause [ pause l"), "Esc [ l");
        assert_eq!(mended("esc [ down"), "Down");
    }

    #[test]
    fn a_paste_whose_start_was_split_is_still_a_paste() {
        assert_eq!(mended("esc [ 2 0 0 ~ q enter j pause k"), r#"Paste("q\nj") k"#);
    }
}
