//! The club's own screen: its members and what is going on, beside the room or a private talk.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::people::People;
use super::profile::Profile;
use super::ranking::Ranking;
use super::tables::Tables;
use super::talk::TalkPane;
use super::{account, befriend, calling, confirm, live, pairing, to_library, told, train};
use crate::board::Ink;
use crate::club::{Member, Place, Talk};
use crate::text::grouped;
use crate::ui::action::Action::*;
use crate::ui::canvas::{dotted, inset};
use crate::ui::prelude::*;
use crate::ui::screens::library;
use crate::ui::screens::prompt::Prompt;
use crate::ui::stepping::ROWS_A_NOTCH;

const AT_ROOM: Hints = hints![
    Open "write", Seek "seek", OpenInbox "inbox", ToLibrary "library", Shelf "my shelf", OpenRanking "ranking",
    Leave "quit", OpenGames "games", OpenAccount "account", OpenShared "shared", Search "find"
];
const AT_MEMBER: Hints = hints![
    Challenge "challenge", Write "message", Call "call", OpenProfile "page", Befriend "friend", ToggleBlock "block",
    Seek "seek", Search "find", ToLibrary "library", Leave "quit"
];
const AT_PLAYER: Hints = hints![
    Open "watch", Write "message", Call "call", OpenProfile "page", Befriend "friend", ToggleBlock "block",
    Seek "seek", Search "find", ToLibrary "library", Leave "quit"
];
const TYPING: Hints =
    hints![Open "send", Cancel "done", Complete "@name", PageUp PageDown "scroll"];

pub struct Lobby {
    member: Member,
    people: People,
    tables: Tables,
    talk: TalkPane,
    is_at_tables: bool,
    is_typing: bool,
}

impl Lobby {
    pub fn new(member: Member) -> Self {
        let (people, tables, talk, is_at_tables, is_typing) = Default::default();
        Self { member, people, tables, talk, is_at_tables, is_typing }
    }

    /// The members, the tables and the talk. Where both lists are long, each gets half.
    fn areas(&self, screen: Rect) -> [Rect; 3] {
        let left = Length((screen.width * 38 / 100).min(42));
        let [left, talk] =
            Layout::horizontal([left, Fill(1)]).spacing(2).areas(inset(frame(screen)[1]));
        let height = usize::from(left.height);
        let spare = height.saturating_sub(self.tables.len()).max(height / 2);
        let people =
            if self.tables.len() == 0 { height } else { spare.min(self.people.height() + 1) }
                as u16;
        [
            Rect { height: people, ..left },
            Rect { y: left.y + people, height: left.height - people, ..left },
            talk,
        ]
    }

    pub(super) fn write_in(&mut self, talk: Talk) -> Transition {
        self.people.select(talk.other().map(|other| other.id));
        self.talk.turn_to(talk);
        (self.is_typing, self.is_at_tables) = (true, false);
        Transition::Stay
    }

    /// Up and Down lead from one list into the other.
    fn step(&mut self, action: Action, [people, tables, _]: [Rect; 3]) {
        match self.is_at_tables {
            true => self.is_at_tables = self.tables.step(action, tables) || action != Up,
            false if !self.people.step(action, people) && action == Down => {
                self.tables.step(First, tables);
                self.is_at_tables = true;
            }
            false => {}
        }
    }

    /// Does something with the selected member.
    fn with_other(&mut self, act: impl FnOnce(&mut Self, Member) -> Transition) -> Transition {
        let selected = self.people.selected().filter(|_| !self.is_at_tables);
        match selected.map(|person| self.member.other(&person.name)) {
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
        confirm(
            &format!("Block {name}?"),
            "no message, share, challenge or call gets through",
            move || member.block(&other).map(|()| format!("You have blocked {name}.")),
        )
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        let (areas @ [.., talk], member) = (self.areas(cx.screen), self.member.clone());
        let selected = self.people.selected().filter(|_| !self.is_at_tables);
        match action {
            PageUp | PageDown => self.talk.scroll(action, talk.height / 2),
            Open if self.is_typing => return self.talk.send(&self.member),
            Complete => self.talk.complete(|start| self.people.name_starting(start)),
            Cancel if self.is_typing => self.is_typing = false,
            Cancel => {
                self.people.find("");
                self.talk.turn_to(Talk::Room);
                self.is_at_tables = false;
            }
            NextPane => self.is_at_tables ^= true,
            Open if self.is_at_tables => return self.tables.open(&member, cx),
            Open if let Some(game) = selected.and_then(|it| member.club.game_of(it.id)) => {
                return Transition::Open(live::screen(member, game));
            }
            Open | Write if selected.is_none() => return self.write_in(Talk::Room),
            Open | Write => {
                return self.with_other(|lobby, other| lobby.write_in(Talk::With(other)));
            }
            Seek => return pairing::ask(None, cx),
            Challenge => return self.with_other(|_, other| pairing::ask(Some(other), cx)),
            Call if let Some(call) = member.call_state() => return calling::manage(&member, &call),
            Call => return self.with_other(|_, other| calling::call(&member, &other)),
            Mute => return calling::toggle_mute(&member),
            OpenRanking => return Transition::open(Ranking::new(member)),
            OpenProfile => {
                let whose = selected.map_or(Ok(member.clone()), |it| member.club.find(&it.name));
                return whose
                    .and_then(|it| Profile::new(&member, it))
                    .map_or_else(|why| told(Err(why)), Transition::open);
            }
            OpenGames => return library::open_games(cx),
            Befriend => return self.with_other(Self::toggle_friend),
            ToggleBlock => return self.with_other(Self::toggle_block),
            Search => return Prompt::open(|_| "Find a member: ".to_owned(), find),
            ToLibrary => return to_library(cx),
            Shelf => return library::open_shelf(cx),
            OpenShared => return library::open_shared(Place::Shared(String::new())),
            OpenAccount => return account::open(&self.member, cx),
            Train => return train(),
            Leave => return Transition::Quit,
            _ => self.step(action, areas),
        }
        Transition::Stay
    }

    /// Nothing that is out of sight wakes the session.
    fn rest(&mut self, cx: &mut Context) {
        self.people.rest();
        self.tables.rest();
        self.talk.news = None;
        cx.club.iter_mut().for_each(|club| club.talking_to = None);
    }
}

fn find(typed: &str, _: &mut Context) -> Transition {
    let typed = typed.to_owned();
    Transition::on(move |lobby: &mut Lobby, _| {
        lobby.people.find(&typed);
        lobby.is_at_tables = false;
        Transition::Stay
    })
}

impl Screen for Lobby {
    fn mode(&self) -> Mode {
        if self.is_typing { Mode::Chatting } else { Mode::Club }
    }

    fn kind(&self) -> Kind {
        Kind::Club
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let [people, tables, talk] = self.areas(cx.screen);
        match *input {
            Input::Action(action) => return self.act(action, cx),
            Input::Wheel(action, at) if talk.contains(at) => {
                self.talk.scroll(action, ROWS_A_NOTCH as u16)
            }
            Input::Click(at) => {
                let was_at_tables = std::mem::replace(&mut self.is_at_tables, tables.contains(at));
                self.is_typing = talk.contains(at);
                let is_second = self.people.click(at, people) || self.tables.click(at, tables);
                if is_second && was_at_tables == self.is_at_tables {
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
        // What is being typed must not turn into a move.
        if let Some(game) = (!self.is_typing).then(|| live::wanted(cx)).flatten() {
            return Transition::Open(game);
        }
        let (member, events, [.., talk]) = (&self.member, &cx.jobs.events, self.areas(cx.screen));
        let read =
            self.people.catch_up(member, events).and(self.talk.catch_up(member, events, talk));
        self.tables.catch_up(member, cx);
        self.is_at_tables &= self.tables.len() > 0;
        cx.club.iter_mut().for_each(|club| club.talking_to = self.talk.reading());
        read.map_or_else(|why| told(Err(why)), |()| Transition::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (title, [people, tables, talk]) = (frame(cx.screen)[0], self.areas(cx.screen));
        let unread = cx.club.as_ref().map_or(&[][..], |club| &club.unread);
        let mut left =
            vec![self.member.club.name().bold(), format!("   {}", self.member.name).into()];
        let badge = Span::styled(format!("   ✉ {}", unread.len()), canvas.ink(Ink::Accent).bold());
        left.extend((!unread.is_empty()).then_some(badge));
        let online = format!("{} online", grouped(self.people.online()));
        canvas.ends(
            title,
            left,
            dotted([cx.club.as_ref().and_then(calling::describe), Some(online)]).dim(),
            5,
        );
        self.people.draw(
            canvas,
            people,
            &self.member,
            unread,
            !self.is_typing && !self.is_at_tables,
        );
        self.tables.draw(canvas, tables, &self.member, !self.is_typing && self.is_at_tables);
        self.talk.draw(canvas, talk, &self.member, self.is_typing);
        let hints = match self.people.selected() {
            _ if self.is_typing => TYPING,
            _ if self.is_at_tables => self.tables.hints(&self.member),
            Some(person) if person.is_playing => AT_PLAYER,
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
