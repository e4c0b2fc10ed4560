//! The players of the listed records, in the order of any column.

use ratatui::layout::Constraint::{self, Fill, Length, Max};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use strum::VariantArray;

use super::player::PlayerPage;
use super::prompt::Prompt;
use super::stats::Stats;
use crate::board::Ink;
use crate::library::{Ranking, Standing};
use crate::text::{count, fold, grouped};
use crate::ui::action::Action::*;
use crate::ui::canvas::{dotted, inset};
use crate::ui::prelude::*;
use crate::ui::screens::library::abbreviation;
use crate::ui::stepping::{cycled, next_minimum};
use crate::ui::widgets::bar;
use crate::ui::widgets::scroll::ScrollState;

const HINTS: Hints = hints![
    Open "player", NextSort "sort", MoreGames FewerGames "minimum", Search "find",
    FoldDuplicates "fold", Leave "back"
];

#[derive(Default)]
pub struct Leaderboard {
    stats: Stats<(), Vec<Standing>>,
    standings: Vec<Standing>,
    /// The places in `standings` of those who are shown.
    shown: Vec<usize>,
    /// `None` leaves it to the size of the collection.
    minimum: Option<usize>,
    ranking: Ranking,
    is_reversed: bool,
    /// A name that was typed, folded. Its bearers are shown, however few their games.
    wanted: String,
    scroll: ScrollState,
}

/// The heading, the rows and the summary.
fn areas(screen: Rect) -> [Rect; 3] {
    Layout::vertical([Length(1), Fill(1), Length(1)]).areas(frame(screen)[1])
}

fn column(ranking: Ranking) -> (&'static str, Constraint) {
    match ranking {
        Ranking::Name => ("Player", Max(36)),
        Ranking::Game => ("", Length(2)),
        Ranking::Games => ("Games", Length(6)),
        Ranking::Wins => ("Won", Length(6)),
        Ranking::Draws => ("Drawn", Length(6)),
        Ranking::Losses => ("Lost", Length(6)),
        Ranking::WinRate => ("Rate", Length(5)),
    }
}

impl Leaderboard {
    fn minimum(&self) -> usize {
        self.minimum.unwrap_or_else(|| Standing::usual_minimum(&self.standings))
    }

    fn arrange(&mut self) {
        let (standings, minimum) = (&self.standings, self.minimum());
        let is_shown = |&place: &usize| match self.wanted.as_str() {
            "" => standings[place].tally.games >= minimum,
            wanted => wanted.split(' ').all(|word| fold(&standings[place].name).contains(word)),
        };
        self.shown = (0..standings.len()).filter(is_shown).collect();
        self.shown.sort_by(|&one, &other| self.ranking.compare(&standings[one], &standings[other]));
        if self.is_reversed {
            self.shown.reverse();
        }
        self.scroll.selected = self.scroll.selected.min(self.shown.len().saturating_sub(1));
    }

    fn open(&self) -> Transition {
        let selected = self.shown.get(self.scroll.selected);
        selected
            .map_or(Transition::Stay, |&it| Transition::open(PlayerPage::new(&self.standings[it])))
    }

    fn act(&mut self, action: Action, view: Viewport) -> Transition {
        let minimum = self.minimum();
        match action {
            Open | Right => return self.open(),
            Cancel if !self.wanted.is_empty() => self.wanted.clear(),
            Cancel | Leave | Left => return Transition::Close,
            NextSort => {
                (self.ranking, self.is_reversed) =
                    (cycled(Ranking::VARIANTS, self.ranking, 1), false);
            }
            ReverseSort => self.is_reversed ^= true,
            MoreGames | FewerGames => {
                self.minimum = Some(next_minimum(minimum, action == MoreGames))
            }
            _ => {
                self.scroll.step(action, areas(view.screen)[1], self.shown.len());
                return Transition::Stay;
            }
        }
        self.scroll.selected = 0;
        self.arrange();
        Transition::Stay
    }

    fn click(&mut self, at: Position, view: Viewport) -> Transition {
        let [heading, rows, _] = areas(view.screen);
        let cells = self.cells(heading);
        if let Some((&ranking, _)) =
            Ranking::VARIANTS.iter().zip(&cells[1..]).find(|it| it.1.contains(at))
        {
            self.is_reversed = ranking == self.ranking && !self.is_reversed;
            self.ranking = ranking;
            self.arrange();
        }
        let place = self.scroll.place_at(at, rows, self.shown.len());
        if place.is_some_and(|place| self.scroll.click(place)) {
            self.open()
        } else {
            Transition::Stay
        }
    }

    /// The place, each column, and the bar.
    fn cells(&self, row: Rect) -> Vec<Rect> {
        let place = Length(self.shown.len().to_string().len() as u16);
        let bar = Length(row.width.saturating_sub(66).min(30));
        let columns = Ranking::VARIANTS.iter().map(|&ranking| column(ranking).1);
        let widths = [place].into_iter().chain(columns).chain([bar]);
        Layout::horizontal(widths).spacing(1).split(inset(row)).to_vec()
    }

    fn draw_heading(&self, canvas: &mut Canvas, row: Rect) {
        for (&ranking, &cell) in Ranking::VARIANTS.iter().zip(&self.cells(row)[1..]) {
            let (title, is_word) =
                (column(ranking).0, matches!(ranking, Ranking::Name | Ranking::Game));
            let arrow = if self.is_reversed != is_word { "↑" } else { "↓" };
            let heading = match ranking == self.ranking {
                true => Line::styled(format!("{arrow}{title}"), canvas.ink(Ink::Accent)),
                false => title.dim().into(),
            };
            if is_word { _ = canvas.line(cell, heading) } else { canvas.right(cell, heading) }
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, row: Rect, place: usize) {
        let Standing { name, game, tally } = &self.standings[self.shown[place]];
        let [number, player, tag, ref numbers @ .., bar] = self.cells(row)[..] else { return };
        canvas.right(number, (place + 1).to_string().dim());
        canvas.line(player, name.as_str());
        canvas.line(tag, Line::styled(abbreviation(*game), canvas.ink(Ink::of(*game))));
        let counts = [tally.games, tally.wins[0], tally.draws, tally.wins[1]].map(grouped);
        for (&cell, text) in
            numbers.iter().zip(counts.into_iter().chain([tally.percent(tally.wins[0])]))
        {
            canvas.right(cell, text);
        }
        if place == self.scroll.selected {
            canvas.select(Rect { width: bar.x - row.x, ..row });
        }
        bar::draw_thin(canvas, bar, *tally);
    }
}

fn find(name: &str, _: &mut Context) -> Transition {
    let wanted = fold(name);
    Transition::on(|board: &mut Leaderboard, _| {
        (board.wanted, board.scroll.selected) = (wanted, 0);
        board.arrange();
        Transition::Stay
    })
}

impl Screen for Leaderboard {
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
            Input::Action(Search) => Prompt::open(|_| "Find a player: ".to_owned(), find),
            Input::Action(action) => self.act(action, cx.viewport()),
            Input::Click(at) => self.click(at, cx.viewport()),
            _ => Transition::FallThrough,
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        if let Some(standings) =
            self.stats.ask(cx.list.request(), (), cx, |it, ()| Standing::all_of(it))
        {
            self.standings = standings;
            self.arrange();
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let [heading, rows, summary] = areas(cx.screen);
        self.stats.draw_frame(canvas, cx, "Players", Mode::Players, HINTS);
        self.draw_heading(canvas, heading);
        for (place, row) in self.scroll.rows(rows, self.shown.len()) {
            self.draw_row(canvas, row, place);
        }
        let which = match self.wanted.as_str() {
            "" => format!("with at least {}", count(self.minimum(), "game")),
            wanted => format!("named {wanted}"),
        };
        let others = self.standings.len() - self.shown.len();
        let note = [
            Some(format!("{} {which}", count(self.shown.len(), "player"))),
            (others > 0).then(|| count(others, "other")),
        ];
        canvas.rule(inset(summary), &dotted(note), "");
    }
}
