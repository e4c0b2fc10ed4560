//! One player's page: results by colour, opening, opponent and year, in as many columns as fit.

mod columns;

use columns::{Column, Section};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};

use super::latest::LatestGames;
use super::library::narrow;
use super::stats::Stats;
use crate::game::Notation;
use crate::library::{Aspect, Facet, Narrowing, Profile, ProfileLine, Standing};
use crate::text::{count, grouped};
use crate::ui::action::Action::*;
use crate::ui::canvas::{dotted, inset};
use crate::ui::prelude::*;

const HINTS: Hints = hints![
    Left Right Up Down "select", Open "list the games", FoldDuplicates "fold", Leave "back"
];
/// A narrower screen shows one column at a time.
const TWO_COLUMNS: u16 = 70;

pub struct PlayerPage {
    player: Facet,
    lines: Vec<ProfileLine>,
    unfolded: Vec<Section>,
    /// Never empty. They have been filled for a screen of this size.
    columns: Vec<Column>,
    screen: Rect,
    active: usize,
    games: LatestGames,
    stats: Stats<(Facet, Vec<Notation>), Profile>,
}

impl PlayerPage {
    pub fn new(standing: &Standing) -> Self {
        let player =
            Facet { game: standing.game, player: standing.name.clone(), aspect: Aspect::All };
        let (lines, unfolded, screen, active, games, stats) = Default::default();
        Self {
            player,
            lines,
            unfolded,
            columns: vec![Column::default()],
            screen,
            active,
            games,
            stats,
        }
    }

    /// The columns, the games and the summary.
    fn areas(&self, screen: Rect) -> (Vec<Rect>, Rect, Rect) {
        let [room, summary] = Layout::vertical([Fill(1), Length(1)]).areas(frame(screen)[1]);
        let longest = self.columns.iter().map(|column| column.items.len()).max().unwrap_or(0);
        let games = self.games.spare_height(room.height, longest);
        let [body, games] = Layout::vertical([Fill(1), Length(games)]).areas(room);
        let share = |column| Fill((body.width >= TWO_COLUMNS || column == self.active).into());
        let columns = Layout::horizontal((0..self.columns.len()).map(share)).split(body);
        (columns.to_vec(), inset(games), inset(summary))
    }

    /// The selection stays on its line.
    fn fill_columns(&mut self, screen: Rect) {
        let selected = self.selection().map(|line| line.facet.clone());
        let room = Size::new(screen.width, frame(screen)[1].height.saturating_sub(1));
        self.columns = columns::arrange(&self.lines, &self.unfolded, room);
        (self.screen, self.active) = (screen, 0);
        for (number, column) in self.columns.iter_mut().enumerate() {
            if selected.as_ref().is_some_and(|facet| column.select(facet)) {
                self.active = number;
            }
        }
        self.games.is_active &= !self.areas(screen).1.is_empty();
    }

    /// Shows the rest of a section, or else lists the selected line's games.
    fn open(&mut self) -> Transition {
        let (active, column) = (self.active, &self.columns[self.active]);
        let (Some(section), false) = (column.folded_section(), self.games.is_active) else {
            return self.list();
        };
        let place = column.scroll.selected;
        self.unfolded.push(section);
        self.fill_columns(self.screen);
        (self.active, self.columns[active].scroll.selected) = (active, place);
        Transition::Stay
    }

    fn selection(&self) -> Option<&ProfileLine> {
        let column = &self.columns[self.active];
        if self.games.is_active { self.lines.first() } else { column.line(column.scroll.selected) }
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
        let ((columns, games, _), column) = (self.areas(view.screen), &self.columns[self.active]);
        let is_last = column.scroll.selected + 1 >= column.items.len();
        match action {
            Open => return self.open(),
            Cancel | Leave => return Transition::Close,
            Left | Right if self.games.is_active => self.games.is_active = false,
            _ if self.games.is_active => self.games.step(action, games),
            Down | PageDown if is_last && !games.is_empty() => self.games.is_active = true,
            Left if self.active == 0 => return Transition::Close,
            Left => self.active -= 1,
            Right => self.active = (self.active + 1).min(self.columns.len() - 1),
            _ => self.columns[self.active].step(action, columns[self.active]),
        }
        Transition::Stay
    }

    fn click(&mut self, at: Position, view: Viewport) -> Transition {
        let (areas, games, _) = self.areas(view.screen);
        if let Some(is_second) = self.games.click(at, games) {
            return if is_second { self.list() } else { Transition::Stay };
        }
        for (number, (column, area)) in self.columns.iter_mut().zip(areas).enumerate() {
            let place = column.scroll.place_at(at, area, column.items.len());
            if let Some(place) = place.filter(|&place| !column.is_heading(place)) {
                let was_in_games = std::mem::take(&mut self.games.is_active);
                let was_active =
                    std::mem::replace(&mut self.active, number) == number && !was_in_games;
                return if column.scroll.click(place) && was_active {
                    self.open()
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
            self.games.open_after(narrow(
                Narrowing::Games(line.facet.clone()),
                Vec::from_iter(words.into_iter().flatten()).join(" "),
            ))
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
            if self.screen != cx.screen {
                self.fill_columns(cx.screen);
            }
            return Transition::Stay;
        };
        self.stats.needs_moves = profile.has_unnamed_openings;
        self.lines = profile.lines;
        self.games.show(profile.latest);
        self.fill_columns(cx.screen);
        // Asks for the moves at once, if it has turned out to need them.
        self.tick(cx)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (columns, games, summary) = self.areas(cx.screen);
        self.stats.draw_frame(canvas, cx, &self.player.player, Mode::Players, HINTS);
        for (number, area) in columns.into_iter().enumerate().filter(|it| !it.1.is_empty()) {
            self.columns[number].draw(canvas, area, number == self.active && !self.games.is_active);
        }
        self.games.draw(canvas, games);
        let about = self.selection().map(|line| {
            let (tally, which) = (line.tally, self.which(line).map(|which| format!(" {which}")));
            let games = count(tally.games, "game") + &which.unwrap_or_default();
            let [won, drawn, lost] = [tally.wins[0], tally.draws, tally.wins[1]].map(grouped);
            dotted([Some(format!("{won} won, {drawn} drawn, {lost} lost")), Some(games)])
        });
        canvas.rule(summary, &about.unwrap_or_default(), "");
    }
}
