//! The screen of a game between members, for its players and for those who watch: the play screen,
//! kept up to date, with a chat.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::widgets::{Clear, Widget};

use super::table::Table;
use super::talk::TalkPane;
use super::{calling, told};
use crate::board::{Board, Highlight, Site};
use crate::club::{self, Act, Game, Member, News, Subscription, Talk};
use crate::game::go::Point;
use crate::game::{Side, with_game};
use crate::ui::action::Action::*;
use crate::ui::membership::follow;
use crate::ui::prelude::*;
use crate::ui::screens::Browsable;
use crate::ui::screens::play::{Exercise, PlayScreen};

const TYPING: Hints = hints![Open "send", Cancel "back to the board", PageUp PageDown "scroll"];

struct Live<G: Browsable> {
    play: PlayScreen<G, Table<G>>,
    news: Option<Subscription>,
    chat: TalkPane,
    is_typing: bool,
}

pub fn screen(member: Member, game: Arc<Game>) -> Box<dyn Screen> {
    let (seat, mut chat) = (game.side_of(member.id).unwrap_or(Side::First), TalkPane::default());
    chat.turn_to(Talk::At(game.id));
    with_game!(game.terms.game, G => {
        let play = PlayScreen::new(Table::<G>::new(member, game), seat, None);
        Box::new(Live { play, news: None, chat, is_typing: false })
    })
}

/// The member's own game, if it has begun since they were last at it.
pub fn wanted(cx: &mut Context) -> Option<Box<dyn Screen>> {
    let club = cx.club.as_mut()?;
    std::mem::take(&mut club.seat.as_mut()?.is_wanted).then_some(())?;
    cx.notice = None;
    Some(screen(club.member.clone(), club.member.game_in_play()?))
}

impl<G: Browsable> Live<G> {
    /// A small screen shows the chat only while it is written in.
    fn chat_area(&self, cx: &Context) -> Rect {
        match self.play.areas(cx.viewport()) {
            areas if !areas.chat.is_empty() || !self.is_typing => areas.chat,
            areas if areas.rest.height >= 3 => areas.rest,
            _ => frame(cx.screen)[1],
        }
    }

    fn write(&mut self, input: &Input, cx: &Context) -> Transition {
        let area = self.chat_area(cx);
        match *input {
            Input::Action(Open) => {
                // The next key is more likely a move than more words.
                let sent = self.chat.send(&self.play.exercise.member);
                self.is_typing =
                    self.play.exercise.seat.is_none() || !matches!(sent, Transition::Stay);
                return sent;
            }
            Input::Action(Cancel) => self.is_typing = false,
            Input::Action(action @ (PageUp | PageDown)) => {
                self.chat.scroll(action, area.height / 2)
            }
            Input::Click(at) => self.is_typing = area.contains(at),
            Input::Key(_) | Input::Paste(_) => return self.chat.edit(input),
            _ => {}
        }
        Transition::Stay
    }

    /// Moves the pointer of a count, and toggles the group under it. `None` for other input.
    fn point(&mut self, input: &Input, view: Viewport) -> Option<Transition> {
        let (from, area) = (self.play.pointer?, self.play.areas(view).board);
        let board = Board { highlights: &[(from, Highlight::Cursor)], ..self.play.board(view) };
        let (site, toggles) = match *input {
            Input::Click(at) => (board.site_at(at, area)?, true),
            Input::Action(Open) => (from, true),
            Input::Action(action) => {
                (board.neighbour(from, action.direction()?, area).unwrap_or(from), false)
            }
            _ => return None,
        };
        self.play.pointer = Some(site);
        let toggled = match site {
            Site::Board((x, y)) if toggles => {
                self.play.exercise.does(Act::Toggle(vec![Point { x, y }]))
            }
            _ => Ok(()),
        };
        Some(toggled.map_or_else(|why| told(Err(why)), |()| Transition::Stay))
    }

    fn catch_up(&mut self, cx: &mut Context) -> club::Result<()> {
        let (member, id) = (self.play.exercise.member.clone(), self.play.exercise.game.id);
        let was_in_play = self.play.exercise.game.end.is_none();
        if self.news.get_or_insert_with(|| follow(&member, News::Game(id), &cx.jobs.events)).take()
            && self.play.exercise.show(member.club.game(id)?)
        {
            self.play.turn_over();
        }
        let Table { game, seat, .. } = &self.play.exercise;
        // What was said of the game in play would hide the keys of one that is over.
        cx.notice.take_if(|_| was_in_play && game.end.is_some());
        let (view, counts) = (cx.viewport(), game.is_counting() && seat.is_some());
        let middle = || self.play.board(view).site_or_middle(None, self.play.areas(view).board);
        self.play.pointer = counts.then(|| self.play.pointer.or_else(middle)).flatten();
        let (area, before) = (self.chat_area(cx), self.chat.newest().map(|it| it.id));
        self.chat.catch_up(&member, &cx.jobs.events, area)?;
        if let Some(new) = self.chat.newest().filter(|it| area.is_empty() && Some(it.id) != before)
        {
            cx.notice = Some(format!("{}: {}", new.from, new.text));
        }
        Ok(())
    }

    fn note_sight(&self, is_in_sight: bool, cx: &mut Context) {
        let seat = cx.club.as_mut().and_then(|club| club.seat.as_mut());
        if let Some(seat) = seat.filter(|seat| seat.game == self.play.exercise.game.id) {
            (seat.is_in_sight, seat.is_wanted) = (is_in_sight, false);
        }
    }
}

impl<G: Browsable> Screen for Live<G> {
    fn mode(&self) -> Mode {
        match self.play.exercise.seat {
            _ if self.is_typing => Mode::Chatting,
            Some(_) => Mode::Live,
            None => Mode::Watching,
        }
    }

    fn kind(&self) -> Kind {
        Kind::Club
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let table = &mut self.play.exercise;
        match *input {
            _ if self.is_typing => return self.write(input, cx),
            Input::Action(Write) => self.is_typing = true,
            Input::Action(Open) if table.seat.is_none() && table.game.end.is_none() => {
                self.is_typing = true
            }
            Input::Action(Play) => return table.act(Play).unwrap_or_default(),
            Input::Click(at) if self.chat_area(cx).contains(at) => self.is_typing = true,
            _ => {
                return self
                    .point(input, cx.viewport())
                    .unwrap_or_else(|| self.play.handle(input, cx));
            }
        }
        Transition::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        self.note_sight(true, cx);
        if let Some(next) = (!self.is_typing).then(|| wanted(cx)).flatten() {
            return Transition::Replace(next);
        }
        if let Err(why) = self.catch_up(cx) {
            return told(Err(why));
        }
        let table = &mut self.play.exercise;
        if let Some((club, seat)) = cx.club.as_ref().zip(table.seat) {
            let (other, challenges) = (&table.game.players[!seat], &club.challenges);
            table.rematch =
                challenges.iter().rev().filter(|it| it.terms == table.game.terms).find_map(|it| {
                    match other.id {
                        id if id == it.from.id => Some(format!("{} wants a rematch.", other.name)),
                        id => (id == it.to.id).then(|| "You have offered a rematch.".to_owned()),
                    }
                });
            table.call = calling::describe(club);
        }
        table
            .next_tick()
            .into_iter()
            .for_each(|wait| cx.wake_in(Duration::from_millis(wait as u64)));
        self.play.tick(cx)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (table, area) = (&self.play.exercise, self.chat_area(cx));
        self.play.draw_screen(canvas, cx.viewport());
        if !area.is_empty() {
            Clear.render(area, canvas.buffer);
            self.chat.draw(canvas, area, &table.member, self.is_typing);
        }
        cx.draw_footer(canvas, self.mode(), if self.is_typing { TYPING } else { table.hints() });
    }

    fn hide(&mut self, cx: &mut Context) {
        (self.news, self.chat.news) = (None, None);
        self.note_sight(false, cx);
    }

    fn close(mut self: Box<Self>, cx: &mut Context) {
        self.hide(cx);
    }
}
