//! The members of a club in the order of their win rates in one game.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::profile::Profile;
use super::told;
use crate::board::Ink;
use crate::club::{Member, RANKED_FROM, Standing};
use crate::game::GameKind;
use crate::text::{count, grouped};
use crate::ui::action::Action::*;
use crate::ui::canvas::inset;
use crate::ui::prelude::*;
use crate::ui::stepping::{cycled, next_minimum};
use crate::ui::widgets::bar;
use crate::ui::widgets::scroll::ScrollState;

const HINTS: Hints = hints![Open "member", NextGame "game", ToggleEndgame "endgames", MoreGames FewerGames "minimum", Cancel "back"];

pub struct Ranking {
    member: Member,
    game: GameKind,
    is_endgame: bool,
    minimum: usize,
    /// `None` until they have been read.
    standings: Option<Vec<Standing>>,
    scroll: ScrollState,
}

/// The heading, the rows and the summary.
fn areas(screen: Rect) -> [Rect; 3] {
    Layout::vertical([Length(1), Fill(1), Length(1)]).areas(inset(frame(screen)[1]))
}

/// A place, a name, six numbers and a bar.
fn cells(row: Rect) -> [Rect; 9] {
    let (part, bar) = (Length(if row.width < 56 { 0 } else { 5 }), Fill(1));
    let columns = [Length(3), Max(20), Length(5), part, part, part, Length(5), Length(8), bar];
    Layout::horizontal(columns).spacing(1).areas(row)
}

pub fn draw_heading(canvas: &mut Canvas, row: Rect, first: &str) {
    let [_, name, numbers @ .., _] = cells(row);
    canvas.line(name, first.dim());
    let titles = ["Games", "Won", "Drawn", "Lost", "Rate", "Rating "];
    numbers.into_iter().zip(titles).for_each(|(cell, title)| canvas.right(cell, title.dim()));
}

/// Gives the part of the row that has the text.
pub fn draw_standing(
    canvas: &mut Canvas,
    row: Rect,
    place: &str,
    name: Line,
    standing: &Standing,
) -> Rect {
    let ([number, label, numbers @ .., bar], tally) = (cells(row), standing.tally);
    canvas.right(number, place.dim());
    canvas.line(label, name);
    let counts = [tally.games, tally.wins[0], tally.draws, tally.wins[1]].map(grouped);
    let texts = counts.into_iter().chain([tally.percent(tally.wins[0]), standing.rating_text()]);
    numbers.into_iter().zip(texts).for_each(|(cell, text)| canvas.right(cell, text));
    bar::draw_thin(canvas, Rect { width: bar.width.min(30), ..bar }, tally);
    Rect { width: bar.x.saturating_sub(row.x + 1), ..row }
}

impl Ranking {
    /// At the game that the member plays most.
    pub fn new(member: Member) -> Self {
        let usual = member.standings().ok().and_then(|all| all.into_iter().next());
        let (game, is_endgame) = usual.map_or((GameKind::Go, false), |it| (it.game, it.is_endgame));
        Self {
            member,
            game,
            is_endgame,
            minimum: RANKED_FROM,
            standings: None,
            scroll: ScrollState::default(),
        }
    }

    fn standings(&self) -> &[Standing] {
        self.standings.as_deref().unwrap_or_default()
    }

    fn act(&mut self, action: Action, rows: Rect) -> Transition {
        match action {
            Cancel => return Transition::Close,
            Open if let Some(standing) = self.standings().get(self.scroll.selected) => {
                let found = self
                    .member
                    .club
                    .find(&standing.name)
                    .and_then(|it| Profile::new(&self.member, it));
                return found.map_or_else(|why| told(Err(why)), Transition::open);
            }
            NextGame => self.game = cycled(&GameKind::ALL, self.game, 1),
            PreviousGame => self.game = cycled(&GameKind::ALL, self.game, -1),
            ToggleEndgame => self.is_endgame ^= true,
            MoreGames | FewerGames => {
                self.minimum = next_minimum(self.minimum, action == MoreGames)
            }
            _ => {
                self.scroll.step(action, rows, self.standings().len());
                return Transition::Stay;
            }
        }
        (self.standings, self.scroll) = Default::default();
        Transition::Stay
    }
}

impl Screen for Ranking {
    fn mode(&self) -> Mode {
        Mode::Standings
    }

    fn kind(&self) -> Kind {
        Kind::Club
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let rows = areas(cx.screen)[1];
        match *input {
            Input::Action(action) => self.act(action, rows),
            Input::Click(at) if self.scroll.is_second_click(at, rows, self.standings().len()) => {
                Transition::Act(Open)
            }
            _ => Transition::FallThrough,
        }
    }

    fn tick(&mut self, _: &mut Context) -> Transition {
        if self.standings.is_some() {
            return Transition::Stay;
        }
        let read = self.member.club.ranking(self.game, self.is_endgame, self.minimum);
        self.standings = Some(read.clone().unwrap_or_default());
        read.map_or_else(|why| told(Err(why)), |_| Transition::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let ([heading, rows, summary], standings) = (areas(cx.screen), self.standings());
        let mut title = vec!["Ranking  ".bold()];
        title.extend(GameKind::ALL.map(|game| match format!(" {} ", game.name()) {
            name if game == self.game => name.bold().reversed(),
            name => name.dim(),
        }));
        let kind = if self.is_endgame { "endgames" } else { "whole games" };
        canvas.ends(frame(cx.screen)[0], title, kind.dim(), 3);
        draw_heading(canvas, heading, "Member");
        for (place, row) in self.scroll.rows(rows, standings.len()) {
            let (standing, mut name) =
                (&standings[place], Line::from(standings[place].name.as_str()));
            if standing.name == *self.member.name {
                name = name.style(canvas.ink(Ink::Accent).bold());
            }
            let text = draw_standing(canvas, row, &(place + 1).to_string(), name, standing);
            if place == self.scroll.selected {
                canvas.select(text);
            }
        }
        let least = count(self.minimum, "rated game");
        if standings.is_empty() {
            canvas.prose(rows, &format!("\nNobody has {least} of this kind yet."));
        }
        let note =
            if standings.iter().any(Standing::is_provisional) { "? provisional" } else { "" };
        canvas.rule(
            summary,
            &format!("{} with at least {least}", count(standings.len(), "member")),
            note,
        );
        cx.draw_footer(canvas, Mode::Standings, HINTS);
    }
}
