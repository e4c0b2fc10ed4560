//! The club's own screen: its members, beside the room or a private talk.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::people::People;
use super::talk::TalkPane;
use super::{account, befriend, closing, to_library, told, train};
use crate::board::Ink;
use crate::club::{self, Member, Place, Talk};
use crate::text::grouped;
use crate::ui::action::Action::*;
use crate::ui::canvas::inset;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};
use crate::ui::screens::library;
use crate::ui::screens::prompt::Prompt;
use crate::ui::stepping::ROWS_A_NOTCH;

const AT_ROOM: Hints = hints![
    Open "write", OpenInbox "inbox", ToLibrary "library", Shelf "my shelf", OpenAccount "account",
    Leave "quit", OpenShared "shared", Search "find"
];
const AT_MEMBER: Hints = hints![
    Open "message", Befriend "friend", ToggleBlock "block", Search "find", OpenInbox "inbox",
    ToLibrary "library", Leave "quit", Shelf "my shelf", OpenAccount "account"
];
const TYPING: Hints =
    hints![Open "send", Cancel "done", Complete "@name", PageUp PageDown "scroll"];

pub struct Lobby {
    member: Member,
    people: People,
    talk: TalkPane,
    is_typing: bool,
}

/// The members, and the talk.
fn areas(screen: Rect) -> [Rect; 2] {
    let people = Length((screen.width * 35 / 100).min(38));
    Layout::horizontal([people, Fill(1)]).spacing(2).areas(inset(frame(screen)[1]))
}

impl Lobby {
    pub fn new(member: Member) -> Self {
        Self { member, people: People::default(), talk: TalkPane::default(), is_typing: false }
    }

    pub(super) fn write_in(&mut self, talk: Talk) -> Transition {
        self.people.select(talk.other().map(|other| other.id));
        self.talk.turn_to(talk);
        self.is_typing = true;
        Transition::Stay
    }

    /// Does something with the selected member.
    fn with_other(&mut self, act: impl FnOnce(&mut Self, Member) -> Transition) -> Transition {
        match self.people.selected().map(|person| self.member.other(&person.name)) {
            Some(Ok(other)) => act(self, other),
            Some(Err(why)) => told(Err(why)),
            None => Transition::say("Select a member first."),
        }
    }

    fn toggle_friend(&mut self, other: Member) -> Transition {
        let (member, relations, name) =
            (self.member.clone(), &self.people.relations, other.name.clone());
        let is_friend = relations.is_friend(other.id);
        if !relations.added.contains(&other.id) {
            return told(befriend(&member, &other));
        }
        let part = move |done: &str| member.remove_friend(&other).map(|()| done.to_owned());
        match is_friend {
            true => confirm(&format!("End your friendship with {name}?"), "", move || {
                part("You are no longer friends.")
            }),
            false => told(part("You have taken back your request.")),
        }
    }

    fn toggle_block(&mut self, other: Member) -> Transition {
        let (member, name) = (self.member.clone(), other.name.clone());
        if self.people.relations.blocked.contains(&other.id) {
            return told(member.unblock(&other).map(|()| format!("You have unblocked {name}.")));
        }
        confirm(&format!("Block {name}?"), "no message, share or request gets through", move || {
            member.block(&other).map(|()| format!("You have blocked {name}."))
        })
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        let [people, talk] = areas(cx.screen);
        match action {
            PageUp | PageDown => self.talk.scroll(action, talk.height / 2),
            Open if self.is_typing => return self.talk.send(&self.member),
            Complete => self.talk.complete(|start| self.people.name_starting(start)),
            Cancel if self.is_typing => self.is_typing = false,
            Cancel => {
                self.people.find("");
                self.talk.turn_to(Talk::Room);
            }
            Open if self.people.selected().is_none() => return self.write_in(Talk::Room),
            Open => return self.with_other(|lobby, other| lobby.write_in(Talk::With(other))),
            Befriend => return self.with_other(Self::toggle_friend),
            ToggleBlock => return self.with_other(Self::toggle_block),
            Search => return Prompt::open(|_| "Find a member: ".to_owned(), find),
            ToLibrary => return to_library(cx),
            Shelf => return library::open_shelf(cx),
            OpenShared => return library::open_shared(Place::Shared(String::new())),
            OpenAccount => return account::open(&self.member, cx),
            Train => return train(),
            Leave => return Transition::Quit,
            _ => self.people.step(action, people),
        }
        Transition::Stay
    }

    /// Nothing that is out of sight wakes the session.
    fn rest(&mut self, cx: &mut Context) {
        (self.people.news, self.talk.news) = (None, None);
        cx.club.iter_mut().for_each(|club| club.talking_to = None);
    }
}

fn find(typed: &str, _: &mut Context) -> Transition {
    let typed = typed.to_owned();
    Transition::on(move |lobby: &mut Lobby, _| {
        lobby.people.find(&typed);
        Transition::Stay
    })
}

fn confirm(
    question: &str,
    detail: &str,
    act: impl Fn() -> club::Result<String> + 'static,
) -> Transition {
    let no = Row::new("No", "", |_, _| Transition::Close).key('n');
    Transition::open(Dialog::new(
        question,
        vec![no, Row::new("Yes", detail, move |_, _| closing(act())).key('y')],
    ))
}

impl Screen for Lobby {
    fn mode(&self) -> Mode {
        if self.is_typing { Mode::Chatting } else { Mode::Club }
    }

    fn kind(&self) -> Kind {
        Kind::Club
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let [people, talk] = areas(cx.screen);
        match *input {
            Input::Action(action) => return self.act(action, cx),
            Input::Wheel(action, at) if talk.contains(at) => {
                self.talk.scroll(action, ROWS_A_NOTCH as u16)
            }
            Input::Click(at) => {
                self.is_typing = talk.contains(at);
                if self.people.click(at, people) {
                    return self.act(Open, cx);
                }
            }
            Input::Key(_) | Input::Paste(_) if self.is_typing => return self.talk.edit(input),
            Input::Text(_) => {
                self.is_typing = true;
                return self.talk.edit(input);
            }
            _ => return Transition::FallThrough,
        }
        Transition::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        let (member, events) = (&self.member, &cx.jobs.events);
        let read = self.people.catch_up(member, events).and(self.talk.catch_up(
            member,
            events,
            areas(cx.screen)[1],
        ));
        cx.club.iter_mut().for_each(|club| club.talking_to = self.talk.reading());
        read.map_or_else(|why| told(Err(why)), |()| Transition::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (title, [people, talk]) = (frame(cx.screen)[0], areas(cx.screen));
        let unread = cx.club.as_ref().map_or(&[][..], |club| &club.unread);
        let mut left =
            vec![self.member.club.name().bold(), format!("   {}", self.member.name).into()];
        let badge = Span::styled(format!("   ✉ {}", unread.len()), canvas.ink(Ink::Accent).bold());
        left.extend((!unread.is_empty()).then_some(badge));
        canvas.ends(title, left, format!("{} online", grouped(self.people.online())).dim(), 3);
        self.people.draw(canvas, people, &self.member, unread, !self.is_typing);
        self.talk.draw(canvas, talk, &self.member, self.is_typing);
        let hints = match self.people.selected() {
            _ if self.is_typing => TYPING,
            Some(_) => AT_MEMBER,
            None => AT_ROOM,
        };
        cx.draw_footer(canvas, self.mode(), hints);
    }

    fn hide(&mut self, cx: &mut Context) {
        self.rest(cx);
    }

    fn close(mut self: Box<Self>, cx: &mut Context) {
        self.rest(cx);
        if let Some(club) = &mut cx.club {
            club.lobby = Some(self);
        }
    }
}
