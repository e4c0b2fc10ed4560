//! Turns the bytes from a terminal into keys, clicks, pastes and its replies to questions.
//!
//! termina reads the sequences. It would hold a paste or a broken sequence of any length, and
//! cannot tell Esc from the start of a sequence that the network has split, so that is done here.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use termina::event as theirs;

use super::graphics::Reply;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// How a terminal opens its name, and its word on kitty's pictures. Both end with `ESC \`.
const STRINGS: [&[u8]; 2] = [b"\x1bP>", b"\x1b_G"];
const LONGEST_SEQUENCE: usize = 256;

/// How long Esc waits to see whether it starts a sequence, how long the rest of one may take after
/// that, and how long a reply and a paste may pause.
const ESC_DELAY: Duration = Duration::from_millis(120);
const TAIL_DELAY: Duration = Duration::from_secs(1);
const REPLY_DELAY: Duration = Duration::from_secs(5);
const PASTE_DELAY: Duration = Duration::from_secs(30);

#[derive(Debug, PartialEq)]
pub enum Heard {
    Event(Event),
    Reply(Reply),
    /// It was over the limit, and none of it counts.
    LongPaste,
}

pub struct Keyboard {
    pub heard: Vec<Heard>,
    longest_paste: usize,
    parser: termina::Parser,
    /// The bytes since the last event.
    pending: Vec<u8>,
    /// Whether Esc has just been given up on, and may yet prove to have been a sequence's.
    follows_esc: bool,
    /// Whether the pending Esc came in an earlier packet than the byte after it.
    is_split: bool,
    /// Whether the terminal has begun to answer, and not finished.
    is_replying: bool,
    paste: Option<Paste>,
}

#[derive(Default)]
struct Paste {
    bytes: Vec<u8>,
    is_long: bool,
}

impl Keyboard {
    pub fn new(longest_paste: usize) -> Self {
        let (heard, parser, pending, follows_esc, is_split, is_replying, paste) =
            Default::default();
        Self { heard, longest_paste, parser, pending, follows_esc, is_split, is_replying, paste }
    }

    /// How long to wait for more before calling [`Self::give_up`].
    pub fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            _ if self.paste.is_some() => Some(PASTE_DELAY),
            [ESC] if !self.is_replying => Some(ESC_DELAY),
            [ESC, b'[', b'?', ..] => Some(REPLY_DELAY),
            _ if self.is_in_string() => Some(REPLY_DELAY),
            [] if !self.follows_esc => None,
            _ => Some(TAIL_DELAY),
        }
    }

    pub fn give_up(&mut self) {
        self.follows_esc = self.pending == [ESC];
        (self.paste, self.is_replying) = (None, false);
        self.start_afresh();
    }

    /// Takes what came in one packet.
    pub fn take(&mut self, bytes: &[u8]) {
        match (bytes, std::mem::take(&mut self.follows_esc)) {
            ([b'[' | b'O', _, ..] | [b'P', b'>', ..] | [b'_', b'G', ..], true) => {
                self.take_byte(ESC)
            }
            ([b'[' | b'O' | b'P' | b'_', ..], _) => self.is_split |= self.pending == [ESC],
            // A terminal sends Alt and its letter together.
            _ if self.pending == [ESC] => self.start_afresh(),
            _ => {}
        }
        bytes.iter().for_each(|&byte| self.take_byte(byte));
    }

    fn is_in_string(&self) -> bool {
        STRINGS.iter().any(|opening| self.pending.starts_with(opening))
    }

    /// Drops what is pending, unless it is a key after all.
    fn start_afresh(&mut self) {
        let keys: &[KeyEvent] = match (&self.pending[..], std::mem::take(&mut self.is_split)) {
            ([ESC], _) => &[KeyCode::Esc.into()],
            (&[ESC, c @ (b'P' | b'_' | b']')], true) => {
                &[KeyCode::Esc.into(), KeyCode::Char(c.into()).into()]
            }
            (&[ESC, c @ (b'P' | b'_' | b']')], false) => {
                &[KeyEvent::new(KeyCode::Char(c.into()), KeyModifiers::ALT)]
            }
            _ => &[],
        };
        self.heard.extend(keys.iter().map(|&key| Heard::Event(Event::Key(key))));
        self.pending.clear();
        self.parser = termina::Parser::default();
    }

    fn take_byte(&mut self, byte: u8) {
        if let Some(paste) = &mut self.paste {
            let ended = paste.take(byte, self.longest_paste);
            self.paste.take_if(|_| ended.is_some());
            return self.heard.extend(ended);
        }
        // termina would take these for the start of a reply, and then hear nothing until its end.
        let is_held = |pending: &[u8]| matches!(pending, [ESC, b'P' | b'_' | b']']);
        let opens_string = STRINGS.contains(&&[&self.pending[..], &[byte]].concat()[..]);
        let is_over =
            (byte == ESC || is_held(&self.pending)) && !opens_string && !self.is_in_string();
        if is_over || self.pending.len() >= LONGEST_SEQUENCE {
            self.start_afresh();
        }
        self.pending.push(byte);
        if let Some(reply) = Reply::read(&self.pending) {
            self.is_replying = reply != Reply::Done;
            self.start_afresh();
            return self.heard.push(Heard::Reply(reply));
        }
        if is_held(&self.pending) || self.is_in_string() {
            return;
        }
        self.parser.parse(&[byte], true);
        if self.pending == PASTE_START {
            self.start_afresh();
            self.paste = Some(Paste::default());
        } else if let Some(event) = self.parser.pop() {
            (self.pending, self.is_split) = Default::default();
            self.heard.extend(converted(event).map(Heard::Event));
        }
    }
}

impl Paste {
    /// A long one is still read to its end, so that its rest is not taken for keys.
    fn take(&mut self, byte: u8, longest: usize) -> Option<Heard> {
        self.bytes.push(byte);
        if let Some(text) = self.bytes.strip_suffix(PASTE_END) {
            let text = || Heard::Event(Event::Paste(String::from_utf8_lossy(text).into_owned()));
            return Some(if self.is_long { Heard::LongPaste } else { text() });
        }
        if self.bytes.len() >= longest + PASTE_END.len() {
            self.is_long = true;
            self.bytes.drain(..longest);
        }
        None
    }
}

fn converted(event: termina::Event) -> Option<Event> {
    match event {
        termina::Event::Key(key) if key.kind != theirs::KeyEventKind::Release => {
            let held = [
                (theirs::Modifiers::SHIFT, KeyModifiers::SHIFT),
                (theirs::Modifiers::ALT, KeyModifiers::ALT),
                (theirs::Modifiers::CONTROL, KeyModifiers::CONTROL),
            ];
            let held = held.into_iter().filter(|it| key.modifiers.contains(it.0)).map(|it| it.1);
            Some(Event::Key(KeyEvent::new(code(key.code)?, held.collect())))
        }
        termina::Event::Mouse(theirs::MouseEvent { kind, column, row, .. }) => {
            let kind = match kind {
                theirs::MouseEventKind::Down(theirs::MouseButton::Left) => {
                    MouseEventKind::Down(MouseButton::Left)
                }
                theirs::MouseEventKind::ScrollUp => MouseEventKind::ScrollUp,
                theirs::MouseEventKind::ScrollDown => MouseEventKind::ScrollDown,
                _ => return None,
            };
            Some(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
        }
        _ => None,
    }
}

fn code(code: theirs::KeyCode) -> Option<KeyCode> {
    macro_rules! same {
        ($($name:ident)*) => {
            match code {
                $(theirs::KeyCode::$name => KeyCode::$name,)*
                theirs::KeyCode::Char(c) => KeyCode::Char(c),
                theirs::KeyCode::Function(number) => KeyCode::F(number),
                theirs::KeyCode::Escape => KeyCode::Esc,
                _ => return None,
            }
        };
    }
    Some(
        same!(Enter Backspace Tab BackTab Left Right Up Down Home End PageUp PageDown Insert Delete),
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const LONGEST_PASTE: usize = 1000;

    /// An empty packet stands for a wait that runs out.
    fn heard(packets: &[&[u8]]) -> String {
        let mut keyboard = Keyboard::new(LONGEST_PASTE);
        packets
            .iter()
            .for_each(|it| if it.is_empty() { keyboard.give_up() } else { keyboard.take(it) });
        let name = |heard: &Heard| match heard {
            Heard::Event(Event::Key(key)) => crokey::KeyCombination::from(*key).to_string(),
            Heard::Event(Event::Mouse(mouse)) => {
                format!("{:?}@{},{}", mouse.kind, mouse.column, mouse.row)
            }
            Heard::Event(other) => format!("{other:?}"),
            Heard::Reply(reply) => format!("{reply:?}"),
            Heard::LongPaste => "long".to_owned(),
        };
        Vec::from_iter(keyboard.heard.iter().map(name)).join(" ")
    }

    #[test]
    fn a_sequence_is_the_same_wherever_it_is_split() {
        let bytes = "\x1b[B棋\x1bOP\x1b[<0;5;3M\x1b[200~a\x1b[Ab\x1b[201~\x18".as_bytes();
        for at in 1..bytes.len() {
            let wanted = r#"Down 棋 F1 Down(Left)@4,2 Paste("a\u{1b}[Ab") Ctrl-x"#;
            assert_eq!(heard(&[&bytes[..at], &bytes[at..]]), wanted, "{at}");
        }
    }

    #[test]
    fn esc_is_a_key_unless_a_sequence_follows() {
        assert_eq!(heard(&[b"\x1b", b"q", b"\x1bq\x1b\x1b", b"", b"["]), "Esc q Alt-q Esc Esc [");
        assert_eq!(heard(&[b"\x1b", b"", b"[B"]), "Esc Down");
        assert_eq!(heard(&[b"\x1b]j\x1b[?", b"", b"k"]), "Alt-] j k");
        assert_eq!(heard(&[b"\x1b", b"P", b"j\x1b_", b""]), "Esc Shift-p j Alt-_");
    }

    #[test]
    fn replies_are_never_keys_wherever_they_are_split() {
        let bytes = b"\x1bP>|XTerm(379)\x1b\\\x1b[6;20;10t\x1b[?1;0;16Sj\x1b_Gi=31;OK\x1b\\\x1b[?63;1;4;22c\x1b[0n\
            \x1bP>|tmux 3.4\x1b\\\x1b_Gi=31;ENOTSUPPORTED:q\x1b\\\x1b[?1;3;0S\x1b[?4;6cq";
        let wanted = "Other Cell(Size { width: 10, height: 20 }) Registers(16) j Kitty Sixel Done \
            Multiplexer Other Other Other q";
        (1..bytes.len())
            .for_each(|at| assert_eq!(heard(&[&bytes[..at], &bytes[at..]]), wanted, "{at}"));
        assert_eq!(heard(&Vec::from_iter(bytes.chunks(1))), wanted);
    }

    #[test]
    fn a_long_paste_is_neither_kept_nor_taken_for_keys() {
        let paste = |length| heard(&[PASTE_START, &vec![b'q'; length], PASTE_END, b"j"]);
        assert_eq!(paste(LONGEST_PASTE).len(), LONGEST_PASTE + r#"Paste("") j"#.len());
        [LONGEST_PASTE + 1, 2 * LONGEST_PASTE + 3]
            .into_iter()
            .for_each(|length| assert_eq!(paste(length), "long j"));
    }

    proptest! {
        #[test]
        fn no_bytes_pile_up_or_deafen_it(text in "(\\x1b\\[?[<?>M]?|[0-9;:]{1,9}|[Mmu~Rcny qtS]|\\x1b(P>|_G)|\\PC){0,60}") {
            let mut keyboard = Keyboard::new(LONGEST_PASTE);
            keyboard.take(text.as_bytes());
            prop_assert!(keyboard.pending.len() <= LONGEST_SEQUENCE);
            let all = heard(&[text.as_bytes(), b"", b"j"]);
            prop_assert!(all.ends_with('j'));
        }
    }
}
