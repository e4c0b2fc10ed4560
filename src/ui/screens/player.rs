//! One player's page: results by colour and opening on the left, by year and opponent on the right.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Stylize;

use super::library::narrow;
use super::stats::Stats;
use crate::game::Notation;
use crate::library::{Aspect, Facet, Narrowing, Profile, ProfileLine, Standing};
use crate::text::{count, grouped};
use crate::ui::action::Action::*;
use crate::ui::canvas::{dotted, inset};
use crate::ui::prelude::*;
use crate::ui::widgets::bar;
use crate::ui::widgets::scroll::ScrollState;

const HINTS: Hints = hints![
    Left Right Up Down "select", Open "list the games", FoldDuplicates "fold", Leave "back"
];
/// A narrower screen shows one column at a time.
const TWO_COLUMNS: u16 = 70;

pub struct PlayerPage {
    player: Facet,
    columns: [Column; 2],
    active: usize,
    stats: Stats<(Facet, Vec<Notation>), Profile>,
}

#[derive(Default)]
struct Column {
    items: Vec<Item>,
    scroll: ScrollState,
}

enum Item {
    Heading(String),
    Line(ProfileLine),
}

impl Column {
    fn line(&self, place: usize) -> Option<&ProfileLine> {
        match self.items.get(place)? {
            Item::Line(line) => Some(line),
            Item::Heading(_) => None,
        }
    }

    /// A heading is passed over.
    fn step(&mut self, action: Action, area: Rect) {
        self.scroll.step(action, area, self.items.len());
        if self.line(self.scroll.selected).is_none() {
            let goes_up = action == Up && self.scroll.selected > 0;
            self.scroll.step(if goes_up { Up } else { Down }, area, self.items.len());
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, is_active: bool) {
        for (place, row) in self.scroll.rows(area, self.items.len()) {
            let widths =
                [Fill(1), Length(5), Length(4), Length((row.width / 3).saturating_sub(3).min(24))];
            let [label, games, rate, bar] = Layout::horizontal(widths).spacing(1).areas(inset(row));
            match &self.items[place] {
                Item::Heading(title) => canvas.rule(inset(row), title, ""),
                Item::Line(ProfileLine { label: text, tally, .. }) => {
                    canvas.line(label, text.as_str());
                    canvas.right(games, grouped(tally.games));
                    canvas.right(rate, tally.percent(tally.wins[0]).dim());
                    if is_active && place == self.scroll.selected {
                        canvas.select(Rect { width: bar.x - row.x, ..row });
                    }
                    bar::draw_for_player(canvas, bar, *tally);
                }
            }
        }
    }
}

impl PlayerPage {
    pub fn new(standing: &Standing) -> Self {
        let player =
            Facet { game: standing.game, player: standing.name.clone(), aspect: Aspect::All };
        Self { player, columns: Default::default(), active: 0, stats: Stats::default() }
    }

    /// The two columns and the summary.
    fn areas(&self, screen: Rect) -> [Rect; 3] {
        let [body, summary] = Layout::vertical([Fill(1), Length(1)]).areas(frame(screen)[1]);
        let share = |column| Fill((body.width >= TWO_COLUMNS || column == self.active).into());
        let [left, right] = Layout::horizontal([share(0), share(1)]).areas(body);
        [left, right, inset(summary)]
    }

    /// The column and the heading under which an aspect stands.
    fn section(&self, aspect: &Aspect) -> (usize, String) {
        match *aspect {
            Aspect::All | Aspect::Colour(_) => (0, "Results".to_owned()),
            Aspect::Opening(side, _) => {
                (0, format!("Openings as {}", self.player.game.side_name(side)))
            }
            Aspect::Opponent(_) => (1, "Opponents".to_owned()),
            Aspect::Year(_) => (1, "Years".to_owned()),
        }
    }

    fn selection(&self) -> Option<&ProfileLine> {
        let column = &self.columns[self.active];
        column.line(column.scroll.selected)
    }

    /// `as Black`, `against Tal`.
    fn which(&self, line: &ProfileLine) -> Option<String> {
        let colour = |side| format!("as {}", self.player.game.side_name(side));
        Some(match line.facet.aspect {
            Aspect::All => return None,
            Aspect::Colour(side) => colour(side),
            Aspect::Year(year) => format!("in {year}"),
            Aspect::Opponent(_) => format!("against {}", line.label),
            Aspect::Opening(side, _) => format!("{} after {}", colour(side), line.label),
        })
    }

    fn act(&mut self, action: Action, view: Viewport) -> Transition {
        match action {
            Open => return self.list(),
            Cancel | Leave => return Transition::Close,
            Left if self.active == 0 => return Transition::Close,
            Left => self.active = 0,
            Right => self.active = usize::from(!self.columns[1].items.is_empty()),
            _ => {
                let area = self.areas(view.screen)[self.active];
                self.columns[self.active].step(action, area);
            }
        }
        Transition::Stay
    }

    fn click(&mut self, at: Position, view: Viewport) -> Transition {
        let areas = self.areas(view.screen);
        for (number, (column, area)) in self.columns.iter_mut().zip(areas).enumerate() {
            let place = column.scroll.place_at(at, area, column.items.len());
            if let Some(place) = place.filter(|&place| column.line(place).is_some()) {
                let was_active = std::mem::replace(&mut self.active, number) == number;
                return if column.scroll.click(place) && was_active {
                    self.list()
                } else {
                    Transition::Stay
                };
            }
        }
        Transition::Stay
    }

    fn list(&self) -> Transition {
        self.selection().map_or(Transition::Stay, |line| {
            let words = [Some(self.player.player.clone()), self.which(line)];
            narrow(
                Narrowing::Games(line.facet.clone()),
                Vec::from_iter(words.into_iter().flatten()).join(" "),
            )
        })
    }
}

impl Screen for PlayerPage {
    fn mode(&self) -> Mode {
        Mode::Players
    }

    fn kind(&self) -> Kind {
        Kind::Stats
    }

    fn readiness(&self, action: Option<Action>, _: &Context) -> Readiness {
        self.stats.readiness(action)
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        match *input {
            Input::Action(action) => self.act(action, cx.viewport()),
            Input::Click(at) => self.click(at, cx.viewport()),
            _ => Transition::FallThrough,
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        let question = (self.player.clone(), cx.choices.notations.clone());
        let count = |listing: &_, (player, notations): (_, Vec<_>)| {
            Profile::of(listing, &player, &notations)
        };
        let Some(profile) = self.stats.ask(cx.list.request(), question, cx, count) else {
            return Transition::Stay;
        };
        self.stats.needs_moves = profile.has_unnamed_openings;
        self.columns.iter_mut().for_each(|column| column.items.clear());
        let mut last_heading = String::new();
        for line in profile.lines {
            let (column, heading) = self.section(&line.facet.aspect);
            let is_new = std::mem::replace(&mut last_heading, heading.clone()) != heading;
            let heading = is_new.then_some(Item::Heading(heading));
            self.columns[column].items.extend(heading.into_iter().chain([Item::Line(line)]));
        }
        self.columns.iter_mut().for_each(|column| column.step(Redraw, Rect::ZERO));
        // Asks for the moves at once, if it has turned out to need them.
        self.tick(cx)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let [left, right, summary] = self.areas(cx.screen);
        self.stats.draw_frame(canvas, cx, &self.player.player, Mode::Players, HINTS);
        for (number, area) in [left, right].into_iter().enumerate().filter(|it| !it.1.is_empty()) {
            self.columns[number].draw(canvas, area, number == self.active);
        }
        let about = self.selection().map(|line| {
            let (tally, which) = (line.tally, self.which(line).map(|which| format!(" {which}")));
            let games = count(tally.games, "game") + &which.unwrap_or_default();
            let [won, drawn, lost] = [tally.wins[0], tally.draws, tally.wins[1]].map(grouped);
            dotted([Some(format!("{won} won, {drawn} drawn, {lost} lost")), Some(games)])
        });
        canvas.rule(summary, &about.unwrap_or_default(), "");
    }
}
