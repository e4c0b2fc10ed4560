//! Runs the browser on a member's terminal.

use std::io::{self, BufWriter, Write};

use crossbeam_channel::Sender;
use crossterm::event::Event as Typed;
use ratatui::layout::Rect;
use russh::{ChannelMsg, ChannelReadHalf};
use tokio::time::timeout;

use super::Host;
use super::channel::{Caller, Feed, Work};
use super::limits::{EVENTS, LARGEST_WINDOW, LONGEST_PASTE, PASTES};
use crate::board::Depth;
use crate::club::{Allowance, Club, Member};
use crate::ui::{
    self, ENTER_SCREEN, Event, Events, FirstScreen, Heard, Keyboard, Prospects, Reply, Settings,
    Setup, mouse_reports,
};

/// The member's terminal, as their client describes it. The server's own says nothing about it.
#[derive(Clone, Default)]
pub struct Terminal {
    /// `None` if there is no terminal.
    pub size: Option<Rect>,
    /// The size of its cells, if the client says.
    cell: Option<Reply>,
    term: String,
    colorterm: String,
    no_color: String,
}

/// Passes input to a session as fast as it may come. Dropping it ends the session.
struct Forwarder {
    events: Sender<Event>,
    club: Club,
    sent: Allowance,
    pasted: Allowance,
}

impl Terminal {
    pub fn learn(&mut self, message: ChannelMsg) {
        self.cell = cell_in(&message).or(self.cell);
        match message {
            ChannelMsg::RequestPty { term, col_width, row_height, .. } => {
                (self.term, self.size) = (term, Some(clamped(col_width, row_height)))
            }
            ChannelMsg::WindowChange { col_width, row_height, .. } if self.size.is_some() => {
                self.size = Some(clamped(col_width, row_height))
            }
            ChannelMsg::SetEnv { variable_name, variable_value, .. } => {
                match variable_name.as_str() {
                    "COLORTERM" => self.colorterm = variable_value,
                    "NO_COLOR" => self.no_color = variable_value,
                    _ => {}
                }
            }
            _ => {}
        }
    }

    pub fn settings(&self, host: &Host, member: &Member) -> io::Result<Settings> {
        let depth = self.size.map_or(Depth::None, |_| {
            Depth::from_variables(&self.no_color, &self.colorterm, &self.term)
        });
        let mut engines = host.engines.clone();
        engines.user = Some(member.id);
        Settings::of_member(depth, member.home().preferences.load(), engines)
            .map_err(io::Error::other)
    }
}

fn cell_in(message: &ChannelMsg) -> Option<Reply> {
    match *message {
        ChannelMsg::RequestPty { col_width, row_height, pix_width, pix_height, .. }
        | ChannelMsg::WindowChange { col_width, row_height, pix_width, pix_height } => {
            Reply::of_window((col_width, row_height), (pix_width, pix_height))
        }
        _ => None,
    }
}

/// A client that does not know its size sends zeros.
fn clamped(columns: u32, rows: u32) -> Rect {
    let within =
        |given: u32, usual, most: u32| if given == 0 { usual } else { given.min(most) as u16 };
    Rect::new(0, 0, within(columns, 80, LARGEST_WINDOW.0), within(rows, 24, LARGEST_WINDOW.1))
}

pub fn open(
    Caller { server, member, terminal, link }: Caller,
    input: ChannelReadHalf,
) -> (Work, Feed) {
    let (events, (sent, pasted)) = (Events::default(), Default::default());
    let forwarder =
        Forwarder { events: events.sender.clone(), club: member.club.clone(), sent, pasted };
    terminal.cell.into_iter().for_each(|cell| _ = events.sender.send(Event::Reply(cell)));
    let mut out = BufWriter::with_capacity(32 << 10, link);
    let work = move || {
        let settings = terminal.settings(&server.host, &member)?;
        write!(out, "{ENTER_SCREEN}{}", mouse_reports(settings.mouse))?;
        let setup = Setup {
            library: server.host.library.clone(),
            home: member.home(),
            member: Some(member),
            settings,
            terminal: ui::Terminal {
                size: terminal.size.unwrap_or_default(),
                prospects: Prospects::of(&terminal.term),
                suspend: None,
            },
            first: FirstScreen::Club,
            query: String::new(),
            notice: None,
        };
        ui::run(setup, out, events).map(|()| 0)
    };
    (Box::new(work), Box::pin(forwarder.run(input)))
}

impl Forwarder {
    async fn run(mut self, mut input: ChannelReadHalf) {
        let mut keyboard = Keyboard::new(LONGEST_PASTE);
        loop {
            let message = match keyboard.patience() {
                Some(patience) => timeout(patience, input.wait()).await,
                None => Ok(input.wait().await),
            };
            match message {
                Err(_) => keyboard.give_up(),
                Ok(Some(ChannelMsg::Data { data })) => keyboard.take(&data),
                Ok(Some(change @ ChannelMsg::WindowChange { col_width, row_height, .. })) => {
                    cell_in(&change).into_iter().for_each(|cell| self.send(Event::Reply(cell)));
                    self.send(Event::Resize(clamped(col_width, row_height)))
                }
                // With no more keys to come, the session stays until it is closed.
                Ok(Some(ChannelMsg::Close) | None) => return,
                Ok(Some(_)) => {}
            }
            std::mem::take(&mut keyboard.heard).into_iter().for_each(|heard| self.pass_on(heard));
        }
    }

    fn pass_on(&mut self, heard: Heard) {
        let event = match heard {
            Heard::LongPaste => Some(Event::Notice(format!(
                "A paste has at most {} KiB. Copy the file to mine/ with scp.",
                LONGEST_PASTE >> 10
            ))),
            Heard::Event(Typed::Paste(text))
                if !self.pasted.take(text.len(), PASTES, self.club.now()) =>
            {
                Some(Event::Notice("Too much has been pasted. Wait a minute.".to_owned()))
            }
            Heard::Reply(reply) => Some(Event::Reply(reply)),
            Heard::Event(event) => Event::from_terminal(event),
        };
        event.into_iter().for_each(|event| self.send(event));
    }

    fn send(&mut self, event: Event) {
        if self.sent.take(1, EVENTS, self.club.now()) {
            let _ = self.events.send(event);
        }
    }
}

impl Drop for Forwarder {
    fn drop(&mut self) {
        let _ = self.events.send(Event::Failed(io::ErrorKind::UnexpectedEof.into()));
    }
}
