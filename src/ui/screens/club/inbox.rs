//! The inbox, the newest first. Whatever it shows counts as read.

use std::collections::HashSet;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::{Lobby, befriend, calling, pairing, told};
use crate::board::Ink;
use crate::club::{self, CallState, Member, News, Notice, NoticeKind, Place, Subscription, Talk};
use crate::text;
use crate::ui::action::Action::*;
use crate::ui::canvas::inset;
use crate::ui::membership::follow;
use crate::ui::prelude::*;
use crate::ui::screens::library;
use crate::ui::widgets::scroll::ScrollState;

pub struct Inbox {
    member: Member,
    news: Option<Subscription>,
    notices: Vec<Notice>,
    /// Those that were unread until this screen showed them.
    fresh: HashSet<i64>,
    scroll: ScrollState,
}

/// The rows, a rule, and the selected notice in full.
fn areas(screen: Rect) -> [Rect; 3] {
    Layout::vertical([Fill(1), Length(1), Length(screen.height / 6)]).areas(inset(frame(screen)[1]))
}

impl Inbox {
    pub fn new(member: Member) -> Self {
        let (news, notices, fresh, scroll) = Default::default();
        Self { member, news, notices, fresh, scroll }
    }

    fn selected(&self) -> Option<&Notice> {
        self.notices.get(self.scroll.selected)
    }

    fn refresh(&mut self) -> club::Result<()> {
        let selected = self.selected().map(|notice| notice.id);
        self.notices = self.member.inbox()?;
        self.notices.reverse();
        self.scroll.selected =
            self.notices.iter().position(|it| Some(it.id) == selected).unwrap_or(0);
        self.fresh.extend(self.notices.iter().filter(|it| !it.is_read).map(|it| it.id));
        self.member.mark_read(&self.notices)
    }

    fn act(&self, action: Action) -> club::Result<Transition> {
        let Some(Notice { kind, from, text, .. }) = self.selected() else {
            return Ok(Transition::Stay);
        };
        let other = self.member.other(from)?;
        let write_in = |talk| {
            Transition::Close.then(Transition::on(|lobby: &mut Lobby, _| lobby.write_in(talk)))
        };
        Ok(match (action, kind) {
            (Delete, NoticeKind::Request) => {
                told(self.member.remove_friend(&other).map(|()| "Declined.".to_owned()))
            }
            (Delete, NoticeKind::Challenge) => {
                told(self.member.decline(&other).map(|()| "Declined.".to_owned()))
            }
            (Delete, _) => Transition::Stay,
            (_, NoticeKind::Challenge) => {
                pairing::answer(&self.member, &self.member.challenge_from(&other)?)
            }
            (_, NoticeKind::Call) => match self.member.call_state() {
                Some(call @ CallState::Ringing(_)) => calling::manage(&self.member, &call),
                _ => write_in(Talk::With(other)),
            },
            (_, NoticeKind::Request) => told(befriend(&self.member, &other)),
            (_, NoticeKind::Share) => library::open_shared(Place::parse(text)?),
            (_, NoticeKind::Mention) => write_in(Talk::Room),
            (_, NoticeKind::Message | NoticeKind::Friend | NoticeKind::Refusal) => {
                write_in(Talk::With(other))
            }
        })
    }

    fn draw_row(&self, canvas: &mut Canvas, row: Rect, notice: &Notice, name_width: u16) {
        let columns = [Length(3), Length(6), Length(name_width), Length(9), Fill(1)];
        let [new, when, name, kind, text] = Layout::horizontal(columns).spacing(2).areas(row);
        let [time, now] =
            [notice.time, self.member.club.now()].map(|time| self.member.club.local(time));
        let pattern = if time.date() == now.date() { "%H:%M" } else { "%-d %b" };
        if self.fresh.contains(&notice.id) {
            canvas.line(new, Span::styled("new", canvas.ink(Ink::Accent).bold()));
        }
        canvas.right(when, time.strftime(pattern).to_string().dim());
        canvas.line(name, notice.from.as_str().bold());
        canvas.line(kind, <&str>::from(notice.kind).dim());
        let path = notice.text.splitn(3, '/').nth(2).filter(|_| notice.kind == NoticeKind::Share);
        canvas.line(text, path.unwrap_or(&notice.text));
    }
}

impl Screen for Inbox {
    fn mode(&self) -> Mode {
        Mode::Inbox
    }

    fn kind(&self) -> Kind {
        Kind::Club
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let (rows, length) = (areas(cx.screen)[0], self.notices.len());
        match *input {
            Input::Action(Cancel) => return Transition::Close,
            Input::Action(action @ (Open | Delete)) => {
                return self.act(action).unwrap_or_else(|why| told(Err(why)));
            }
            Input::Action(action) => self.scroll.step(action, rows, length),
            Input::Click(at) if self.scroll.is_second_click(at, rows, length) => {
                return Transition::Act(Open);
            }
            _ => return Transition::FallThrough,
        }
        Transition::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        let news =
            self.news.get_or_insert_with(|| follow(&self.member, News::Inbox, &cx.jobs.events));
        match news.take().then(|| self.refresh()) {
            Some(Err(why)) => told(Err(why)),
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let [rows, rule, whole] = areas(cx.screen);
        let fresh = self.notices.iter().filter(|notice| self.fresh.contains(&notice.id)).count();
        canvas.ends(
            frame(cx.screen)[0],
            "Inbox".bold(),
            format!("{fresh} new of {}", self.notices.len()).dim(),
            5,
        );
        let names = self.notices.iter().map(|notice| text::width(&notice.from));
        let name_width = names.max().unwrap_or(0).min(usize::from(rows.width) / 4) as u16;
        for (place, row) in self.scroll.rows(rows, self.notices.len()) {
            self.draw_row(canvas, row, &self.notices[place], name_width);
            if place == self.scroll.selected {
                canvas.select(row);
            }
        }
        let Some(notice) = self.selected() else {
            canvas.prose(
                rows,
                "\nPrivate messages, mentions, shared records, requests and challenges will wait for you here.",
            );
            return cx.draw_footer(canvas, Mode::Inbox, hints![Cancel "back"]);
        };
        canvas.rule(
            rule,
            &notice.from,
            &self.member.club.local(notice.time).strftime("%-d %B %Y, %H:%M").to_string(),
        );
        for (row, line) in whole.rows().zip(text::wrap(&notice.text, whole.width.into())) {
            canvas.line(row, line);
        }
        let hints: Hints = match notice.kind {
            NoticeKind::Request | NoticeKind::Challenge => {
                hints![Up Down "select", Open "accept", Delete "decline", Cancel "back"]
            }
            NoticeKind::Share => hints![Up Down "select", Open "open the record", Cancel "back"],
            _ => hints![Up Down "select", Open "answer", Cancel "back"],
        };
        cx.draw_footer(canvas, Mode::Inbox, hints);
    }
}
