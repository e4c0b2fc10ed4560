//! The list of members. Its first row stands for the room.

use crossbeam_channel::Sender;
use jiff::SignedDuration;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::board::Ink;
use crate::club::{
    self, Member, MemberId, News, Notice, NoticeKind, Person, Relations, Roster, Subscription,
};
use crate::text::{count, fold, grouped};
use crate::ui::Event;
use crate::ui::membership::follow;
use crate::ui::prelude::*;
use crate::ui::widgets::scroll::ScrollState;

#[derive(Default)]
pub struct People {
    news: Option<Subscription>,
    pub relations: Relations,
    roster: Roster,
    own_id: MemberId,
    /// The places in the roster of those who are shown: who is online first, and friends first.
    shown: Vec<usize>,
    wanted: String,
    /// Who was selected when it came to rest.
    left_at: Option<MemberId>,
    scroll: ScrollState,
}

fn rows(area: Rect) -> Rect {
    Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area }
}

impl People {
    pub fn catch_up(&mut self, member: &Member, events: &Sender<Event>) -> club::Result<()> {
        if self.news.get_or_insert_with(|| follow(member, News::People, events)).take() {
            let selected = self.left_at.take().or(self.selected().map(|person| person.id));
            (self.roster, self.relations, self.own_id) =
                (member.club.roster()?, member.relations()?, member.id);
            self.arrange();
            self.select(selected);
        }
        Ok(())
    }

    /// A roster that has been replaced would be kept for this session alone.
    pub fn rest(&mut self) {
        self.left_at = self.selected().map(|person| person.id).or(self.left_at);
        (self.news, self.roster, self.shown) = Default::default();
    }

    fn arrange(&mut self) {
        let (roster, is_found) = (&self.roster, Person::finder(&self.wanted));
        self.shown = (0..roster.len()).filter(|&it| is_found(&roster[it])).collect();
        self.shown.sort_by_key(|&it| {
            (
                !roster[it].is_online,
                roster[it].id == self.own_id,
                !self.relations.is_friend(roster[it].id),
            )
        });
    }

    /// An empty search shows all, from the room.
    pub fn find(&mut self, wanted: &str) {
        self.wanted = wanted.to_owned();
        self.arrange();
        self.scroll.selected = usize::from(!wanted.is_empty() && !self.shown.is_empty());
    }

    fn at(&self, row: usize) -> Option<&Person> {
        Some(&self.roster[*self.shown.get(row.checked_sub(1)?)?])
    }

    pub fn selected(&self) -> Option<&Person> {
        self.at(self.scroll.selected)
    }

    pub fn select(&mut self, id: Option<MemberId>) {
        let place = self.shown.iter().position(|&it| Some(self.roster[it].id) == id);
        self.scroll.selected = place.map_or(0, |place| place + 1);
        self.left_at = id.filter(|_| self.news.is_none());
    }

    /// With its rule.
    pub fn height(&self) -> usize {
        self.shown.len() + 2
    }

    /// Says whether the selection has moved.
    pub fn step(&mut self, action: Action, area: Rect) -> bool {
        let before = self.scroll.selected;
        self.scroll.step(action, rows(area), self.shown.len() + 1);
        self.scroll.selected != before
    }

    /// Says whether the click was on the row that was selected already.
    pub fn click(&mut self, at: Position, area: Rect) -> bool {
        self.scroll.is_second_click(at, rows(area), self.shown.len() + 1)
    }

    pub fn online(&self) -> usize {
        self.roster.iter().filter(|person| person.is_online).count()
    }

    pub fn name_starting(&self, start: &str) -> Option<String> {
        let (start, mut people) = (fold(start), self.shown.iter().map(|&it| &self.roster[it]));
        people
            .find(|person| person.id != self.own_id && fold(&person.name).starts_with(&start))
            .map(|it| it.name.clone())
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        member: &Member,
        unread: &[Notice],
        has_focus: bool,
    ) {
        let title = if self.wanted.is_empty() {
            "Members".to_owned()
        } else {
            format!("Members: {}", self.wanted)
        };
        canvas.rule(
            Rect { height: area.height.min(1), ..area },
            &title,
            &grouped(self.shown.len()),
        );
        for (place, row) in self.scroll.rows(rows(area), self.shown.len() + 1) {
            match self.at(place) {
                Some(person) => self.draw_person(canvas, row, person, member, unread),
                None => _ = canvas.line(row, vec!["# ".dim(), "Room".into()]),
            }
            if place == self.scroll.selected && has_focus {
                canvas.select(row);
            }
        }
    }

    fn draw_person(
        &self,
        canvas: &mut Canvas,
        row: Rect,
        person: &Person,
        member: &Member,
        unread: &[Notice],
    ) {
        let (accent, relations) = (canvas.ink(Ink::Accent), &self.relations);
        let [online, offline] =
            if canvas.look.avoids_signs() { ["+ ", "- "] } else { ["● ", "○ "] };
        let mut name = match person.is_online {
            true => vec![Span::styled(online, accent), person.name.as_str().into()],
            false => vec![offline.dim(), person.name.as_str().dim()],
        };
        name.extend(relations.is_friend(person.id).then(|| Span::styled(" ★", accent)));
        let messages = unread
            .iter()
            .filter(|it| it.kind == NoticeKind::Message && it.from == person.name)
            .count();
        let state =
            match (relations.added.contains(&person.id), relations.added_by.contains(&person.id)) {
                _ if relations.blocked.contains(&person.id) => {
                    Span::styled("blocked", canvas.ink(Ink::Warning))
                }
                _ if person.id == self.own_id => "you".dim(),
                _ if messages > 0 => Span::styled(format!("✉ {messages}"), accent.bold()),
                (false, true) => Span::styled("asks you", accent),
                (true, false) => "asked".dim(),
                _ if person.is_online || person.is_playing => person.status().dim(),
                _ => absence(member.club.now().duration_since(person.seen)).dim(),
            };
        let rating = person.rating.filter(|_| row.width >= 28).map(|it| format!("{it:.0}").dim());
        let gap = " ".repeat(8usize.saturating_sub(state.width()).max(1));
        let right =
            rating.into_iter().flat_map(|rating| [rating, gap.clone().into()]).chain([state]);
        canvas.ends(row, name, Vec::from_iter(right), 5);
    }
}

fn absence(time: SignedDuration) -> String {
    match time.as_mins().max(0) as usize {
        ..2 => "just left".to_owned(),
        minutes @ 2..120 => format!("{minutes} min"),
        minutes @ 120..2880 => count(minutes / 60, "hour"),
        minutes => count(minutes / 1440, "day"),
    }
}
