//! What is going on in the club: the member's own game and challenges, and the lessons, seeks and
//! games of all.

use std::sync::Arc;

use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{live, pairing};
use crate::board::Ink;
use crate::club::{Challenge, Game, Member, News, Seek, Subscription};
use crate::text::grouped;
use crate::ui::membership::follow;
use crate::ui::prelude::*;
use crate::ui::screens::library::abbreviation;
use crate::ui::screens::{saving, viewer};
use crate::ui::widgets::scroll::ScrollState;

#[derive(Default)]
pub struct Tables {
    news: Option<[Subscription; 2]>,
    rows: Vec<Item>,
    scroll: ScrollState,
}

enum Item {
    /// With the number of rows under it. It cannot be selected.
    Heading(&'static str, usize),
    Game(Arc<Game>),
    Challenge(Box<Challenge>),
    Lesson(Box<(Member, String)>),
    Seek(Box<Seek>),
}

impl Item {
    /// The same for as long as it stands for the same thing.
    fn key(&self) -> (u8, i64, i64) {
        match self {
            Self::Heading(..) => (0, 0, 0),
            Self::Game(game) => (1, game.id, 0),
            Self::Challenge(it) => (2, it.from.id, it.to.id),
            Self::Lesson(lesson) => (3, lesson.0.id, 0),
            Self::Seek(seek) => (4, seek.member.id, 0),
        }
    }
}

impl Tables {
    pub fn catch_up(&mut self, member: &Member, cx: &Context) {
        let subscribe = || [News::Tables, News::Own].map(|it| follow(member, it, &cx.jobs.events));
        if self.news.get_or_insert_with(subscribe).each_ref().map(Subscription::take) == [false; 2]
        {
            return;
        }
        let (club, selected) = (&member.club, self.rows.get(self.scroll.selected).map(Item::key));
        let (own, others): (Vec<_>, _) =
            club.games_in_play().into_iter().partition(|it| it.side_of(member.id).is_some());
        let sections = [
            ("Your game", Vec::from_iter(own.into_iter().map(Item::Game))),
            (
                "Challenges",
                member.challenges().into_iter().map(|it| Item::Challenge(it.into())).collect(),
            ),
            ("Lessons", club.lessons().into_iter().map(|it| Item::Lesson(it.into())).collect()),
            ("Seeking", club.seeks().into_iter().map(|it| Item::Seek(it.into())).collect()),
            ("Games", others.into_iter().map(Item::Game).collect()),
        ];
        self.rows.clear();
        for (title, items) in sections.into_iter().filter(|section| !section.1.is_empty()) {
            self.rows.push(Item::Heading(title, items.len()));
            self.rows.extend(items);
        }
        let place = self.rows.iter().position(|it| Some(it.key()) == selected);
        self.settle_on(place.unwrap_or(self.scroll.selected), true);
    }

    /// Keeps only the selected row, to find it again.
    pub fn rest(&mut self) {
        self.rows =
            Vec::from_iter(std::mem::take(&mut self.rows).into_iter().nth(self.scroll.selected));
        (self.news, self.scroll.selected) = (None, 0);
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    fn settle_on(&mut self, place: usize, is_down: bool) {
        let place = place.min(self.rows.len().saturating_sub(1));
        self.scroll.selected = match self.rows.get(place) {
            Some(Item::Heading(..)) if is_down || place == 0 => place + 1,
            Some(Item::Heading(..)) => place - 1,
            _ => place,
        };
    }

    /// Says whether the selection has moved.
    pub fn step(&mut self, action: Action, area: Rect) -> bool {
        let before = self.scroll.selected;
        self.scroll.step(action, area, self.rows.len());
        self.settle_on(self.scroll.selected, action != Action::Up);
        self.scroll.selected != before
    }

    /// Says whether the click was on the row that was selected already.
    pub fn click(&mut self, at: Position, area: Rect) -> bool {
        let (before, place) =
            (self.scroll.selected, self.scroll.place_at(at, area, self.rows.len()));
        place.into_iter().for_each(|place| self.settle_on(place, true));
        place == Some(before)
    }

    pub fn open(&self, member: &Member, cx: &mut Context) -> Transition {
        match self.rows.get(self.scroll.selected) {
            Some(Item::Game(game)) => Transition::Open(live::screen(member.clone(), game.clone())),
            Some(Item::Challenge(challenge)) => pairing::answer(member, challenge),
            Some(Item::Lesson(lesson)) => {
                saving::first(viewer::follow_lesson(member.clone(), lesson.0.clone()))
            }
            Some(Item::Seek(seek)) if seek.member.id != member.id => pairing::join(member, seek),
            Some(Item::Seek(_)) => pairing::ask(None, cx),
            Some(Item::Heading(..)) | None => Transition::Stay,
        }
    }

    pub fn hints(&self, member: &Member) -> Hints {
        match self.rows.get(self.scroll.selected) {
            Some(Item::Game(game)) if game.side_of(member.id).is_some() => {
                hints![Open "back to your game", NextPane "members"]
            }
            Some(Item::Game(_)) => {
                hints![Open "watch", Seek "seek", NextPane "members", OpenGames "finished games", OpenRanking "ranking"]
            }
            Some(Item::Lesson(_)) => hints![Open "follow", Seek "seek", NextPane "members"],
            Some(Item::Seek(seek)) if seek.member.id == member.id => {
                hints![Open "leave the queue", NextPane "members"]
            }
            Some(Item::Seek(_)) => hints![Open "play", Seek "seek", NextPane "members"],
            _ => hints![Open "answer", Seek "seek", NextPane "members"],
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, member: &Member, has_focus: bool) {
        for (place, row) in self.scroll.rows(area, self.rows.len()) {
            let accent = canvas.ink(Ink::Accent);
            let (left, right): (Line, Span) = match &self.rows[place] {
                Item::Heading(title, rows) => {
                    canvas.rule(row, title, &grouped(*rows));
                    continue;
                }
                Item::Game(game) => {
                    let kind = game.terms.game;
                    let tag = Span::styled(
                        format!("{:3}", abbreviation(kind)),
                        canvas.ink(Ink::of(kind)),
                    );
                    (vec![tag, game.pairing().into()].into(), game.plies().to_string().dim())
                }
                Item::Challenge(it) if it.from.id == member.id => {
                    (it.terms.to_string().into(), format!("to {}", it.to.name).dim())
                }
                Item::Challenge(it) => {
                    (it.terms.to_string().into(), Span::styled(&*it.from.name, accent.bold()))
                }
                Item::Lesson(lesson) => (lesson.1.as_str().into(), (*lesson.0.name).dim()),
                Item::Seek(seek) if seek.member.id == member.id => {
                    (seek.terms.to_string().into(), Span::styled("you", accent))
                }
                Item::Seek(seek) => (seek.terms.to_string().into(), (*seek.member.name).dim()),
            };
            canvas.ends(row, left, right, 4);
            if place == self.scroll.selected && has_focus {
                canvas.select(row);
            }
        }
    }
}
