//! A member's page: their results in each game, and their games.

use jiff::Timestamp;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::ranking::{draw_heading, draw_standing};
use super::view_game;
use crate::board::Ink;
use crate::club::{self, Member, Played, Standing};
use crate::text::grouped;
use crate::ui::action::Action::*;
use crate::ui::canvas::{dotted, inset};
use crate::ui::prelude::*;
use crate::ui::screens::library::abbreviation;
use crate::ui::widgets::scroll::ScrollState;

pub struct Profile {
    reader: Member,
    name: String,
    facts: String,
    standings: Vec<Standing>,
    games: Vec<Played>,
    scroll: ScrollState,
}

fn day(member: &Member, time: Timestamp) -> String {
    member.club.local(time).date().to_string()
}

impl Profile {
    pub fn new(reader: &Member, member: Member) -> club::Result<Self> {
        let roster = member.club.roster()?;
        let person = roster.iter().find(|person| person.id == member.id);
        let joined = person.map(|person| format!("joined {}", day(reader, person.joined)));
        Ok(Self {
            reader: reader.clone(),
            name: member.name.to_string(),
            facts: dotted([person.map(|person| person.status().to_owned()), joined]),
            standings: member.standings()?,
            games: member.played()?,
            scroll: ScrollState::default(),
        })
    }

    /// The results, a rule, and the games.
    fn areas(&self, screen: Rect) -> [Rect; 3] {
        let results = if self.standings.is_empty() { 0 } else { self.standings.len() as u16 + 2 };
        Layout::vertical([Length(results.min(screen.height / 2)), Length(1), Fill(1)])
            .areas(inset(frame(screen)[1]))
    }

    fn draw_game(&self, canvas: &mut Canvas, row: Rect, played: &Played) {
        let columns = [Length(10), Length(2), Length(4), Max(28), Length(5), Fill(1)];
        let [date, tag, result, opponent, gain, ending] =
            Layout::horizontal(columns).spacing(2).areas(row);
        canvas.line(date, day(&self.reader, played.began).dim());
        canvas.line(tag, Line::styled(abbreviation(played.game), canvas.ink(Ink::of(played.game))));
        canvas.line(
            result,
            if played.result == "won" { played.result.bold() } else { played.result.into() },
        );
        canvas.line(opponent, vec!["v ".dim(), played.opponent.as_str().into()]);
        canvas.right(
            gain,
            played.gain.map(|gain| format!("{:+}", gain.round() as i64)).unwrap_or_default(),
        );
        canvas.line(ending, played.ending.replace('-', " ").dim());
    }
}

impl Screen for Profile {
    fn mode(&self) -> Mode {
        Mode::Standings
    }

    fn kind(&self) -> Kind {
        Kind::Club
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let rows = self.areas(cx.screen)[2];
        match *input {
            Input::Action(Cancel) => return Transition::Close,
            Input::Action(Open) if let Some(played) = self.games.get(self.scroll.selected) => {
                return view_game(&self.reader, played.id, false);
            }
            Input::Action(action) => self.scroll.step(action, rows, self.games.len()),
            Input::Click(at) if self.scroll.is_second_click(at, rows, self.games.len()) => {
                return Transition::Act(Open);
            }
            _ => return Transition::FallThrough,
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let [results, rule, rows] = self.areas(cx.screen);
        canvas.ends(frame(cx.screen)[0], self.name.as_str().bold(), self.facts.as_str().dim(), 6);
        results.rows().take(1).for_each(|row| draw_heading(canvas, row, "Rated"));
        for (row, standing) in results.rows().skip(1).zip(&self.standings) {
            let name = format!(
                "{}{}",
                standing.game.name(),
                if standing.is_endgame { " endgames" } else { "" }
            );
            draw_standing(canvas, row, "", name.into(), standing);
        }
        canvas.rule(rule, "Latest games", &grouped(self.games.len()));
        if self.games.is_empty() {
            canvas.prose(rows, &format!("{} has not finished a game yet.", self.name));
        }
        for (place, row) in self.scroll.rows(rows, self.games.len()) {
            self.draw_game(canvas, row, &self.games[place]);
            if place == self.scroll.selected {
                canvas.select(row);
            }
        }
        cx.draw_footer(
            canvas,
            Mode::Standings,
            hints![Up Down "select", Open "view the game", Cancel "back"],
        );
    }
}
