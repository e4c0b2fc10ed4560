//! One player's page: results by colour, opening, opponent and year, in as many columns as fit.

mod columns;

use columns::{Column, Section};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};

use super::explorer;
use super::latest::LatestGames;
use super::library::{narrow, narrow_for};
use super::stats::Stats;
use crate::game::{GameKind, Notation, Side};
use crate::library::{Aspect, Facet, Narrowing, Profile, ProfileLine, Ranking, Standing};
use crate::text::{count, grouped};
use crate::ui::action::Action::*;
use crate::ui::canvas::inset;
use crate::ui::prelude::*;

const HINTS: Hints = hints![
    Left Right Up Down "select", Open "list the games", Explore "explore", FoldDuplicates "fold", Leave "back"
];
/// A narrower screen shows one column at a time.
const TWO_COLUMNS: u16 = 70;
const SUMMARY_HEIGHT: u16 = 2;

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
        let player = standing.all_games();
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
        let [room, summary] =
            Layout::vertical([Fill(1), Length(SUMMARY_HEIGHT)]).areas(frame(screen)[1]);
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
        let room = Size::new(screen.width, frame(screen)[1].height.saturating_sub(SUMMARY_HEIGHT));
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
            Explore => return self.explore(),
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

    /// `Tal as Black`
    fn name(&self, line: &ProfileLine) -> String {
        let words = [Some(self.player.player.clone()), self.which(line)];
        Vec::from_iter(words.into_iter().flatten()).join(" ")
    }

    fn list(&self) -> Transition {
        self.selection().map_or(Transition::Stay, |line| {
            self.games.open_after(narrow(Narrowing::Games(line.facet.clone()), self.name(line)))
        })
    }

    /// The fold of a colour's openings stands for the colour.
    fn explore(&self) -> Transition {
        let aspect = match self.columns[self.active].folded_section() {
            Some(Section::Openings(side)) => Aspect::Colour(side),
            _ => Aspect::All,
        };
        let line = self.selection().or(self.lines.iter().find(|it| it.facet.aspect == aspect));
        line.map_or(Transition::Stay, |line| explore(line.facet.clone(), self.name(line)))
    }

    /// Which games are selected, and all their figures.
    fn draw_summary(&self, canvas: &mut Canvas, area: Rect) {
        let [rule, figures] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let Some(line @ ProfileLine { tally, .. }) = self.selection() else {
            return canvas.rule(rule, "", "");
        };
        let which = self.which(line).map(|which| format!(" {which}")).unwrap_or_default();
        let [won, drawn, lost] = [tally.wins[0], tally.draws, tally.wins[1]].map(grouped);
        let results = format!("{won} won, {drawn} drawn, {lost} lost");
        canvas.rule(rule, &(count(tally.games, "game") + &which), &results);
        let known = [
            ("Points", Ranking::Points),
            ("score", Ranking::Score),
            ("win rate", Ranking::WinRate),
            ("opposition", Ranking::Opposition),
            ("performance", Ranking::Performance),
        ];
        let known = known.into_iter().filter(|it| it.1.number(tally).is_some());
        let known = known.map(|(name, ranking)| format!("{name} {}", ranking.figure(tally, 0)));
        canvas.line(figures, Vec::from_iter(known).join(", "));
    }
}

/// Opens the explorer on some of a player's games, with the board seen from the player's side.
pub fn explore(games: Facet, name: String) -> Transition {
    let game = games.game;
    let is_flipped = games.aspect.side() == Some(Side::Second) && game != GameKind::Go;
    narrow_for(Narrowing::Games(games), name, move |cx| {
        let mut explorer = explorer::from_start(game, cx.list.listing.usual_size());
        if is_flipped {
            _ = explorer.handle(&Input::Action(Flip), cx);
        }
        explorer
    })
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
        self.stats.needs_moves = profile.needs_moves;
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
        self.games.draw(canvas, games, "Latest games");
        self.draw_summary(canvas, summary);
    }
}
