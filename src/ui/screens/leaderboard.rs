//! The players of the listed records, in the order of any column.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use strum::VariantArray;

use super::player::{self, PlayerPage};
use super::prompt::Prompt;
use super::stats::Stats;
use crate::board::Ink;
use crate::library::{Ranking, Standing};
use crate::text::{self, count, fold};
use crate::ui::action::Action::*;
use crate::ui::canvas::{dotted, inset};
use crate::ui::prelude::*;
use crate::ui::screens::library::abbreviation;
use crate::ui::stepping::{cycled, next_minimum};
use crate::ui::widgets::bar;
use crate::ui::widgets::scroll::ScrollState;

const HINTS: Hints = hints![
    Open "player", Explore "explore", NextSort "sort", MoreGames FewerGames "minimum", Search "find",
    Leave "back", FoldDuplicates "fold"
];
/// The order in which columns give way to the names.
const SPARED: [Ranking; 8] = {
    use Ranking::*;
    [Game, Draws, Losses, Wins, Opposition, Points, WinRate, Performance]
};
const LEAST_NAME: u16 = 20;
const MOST_NAME: usize = 36;
const LEAST_BAR: u16 = 8;
const MOST_BAR: u16 = 30;

#[derive(Default)]
pub struct Leaderboard {
    stats: Stats<(), Vec<Standing>>,
    standings: Vec<Standing>,
    /// The places in `standings` of those who are shown.
    shown: Vec<usize>,
    /// `None` leaves it to the size of the collection.
    minimum: Option<usize>,
    /// `None` leaves it to the games that are played.
    chosen: Option<Ranking>,
    /// The columns that are not empty, each with its width.
    columns: Vec<(Ranking, u16)>,
    /// The one that the players are sorted by.
    ranking: Option<Ranking>,
    is_reversed: bool,
    /// A name that was typed, folded. Its bearers are shown, however few their games.
    wanted: String,
    scroll: ScrollState,
}

/// The heading, the rows and the summary.
fn areas(screen: Rect) -> [Rect; 3] {
    Layout::vertical([Length(1), Fill(1), Length(1)]).areas(frame(screen)[1])
}

fn title(ranking: Ranking) -> &'static str {
    match ranking {
        Ranking::Name => "Player",
        Ranking::Game => "",
        Ranking::Games => "Games",
        Ranking::Wins => "Won",
        Ranking::Draws => "Drawn",
        Ranking::Losses => "Lost",
        Ranking::WinRate => "Rate",
        Ranking::Points => "Points",
        Ranking::Score => "Score",
        Ranking::Opposition => "Opp",
        Ranking::Performance => "Perf",
    }
}

/// The cells of a row.
struct Cells {
    place: Rect,
    columns: Vec<(Ranking, Rect)>,
    bar: Rect,
}

impl Leaderboard {
    fn minimum(&self) -> usize {
        self.minimum.unwrap_or_else(|| Standing::usual_minimum(&self.standings))
    }

    fn arrange(&mut self) {
        let (standings, minimum) = (&self.standings, self.minimum());
        let is_shown = |&place: &usize| match self.wanted.as_str() {
            "" => standings[place].has_finished(minimum),
            wanted => wanted.split(' ').all(|word| fold(&standings[place].name).contains(word)),
        };
        self.shown = (0..standings.len()).filter(is_shown).collect();
        let ranking = self.chosen.unwrap_or_else(|| Ranking::usual(standings));
        self.shown.sort_by(|&one, &other| ranking.compare(&standings[one], &standings[other]));
        self.ranking = Some(ranking);
        let columns = Ranking::VARIANTS.iter().copied();
        let columns = columns.filter(|&it| it == ranking || !it.is_empty(self.players()));
        self.columns = columns.map(|column| (column, self.width(column))).collect();
        if self.is_reversed {
            self.shown.reverse();
        }
        self.scroll.selected = self.scroll.selected.min(self.shown.len().saturating_sub(1));
    }

    fn players(&self) -> impl Iterator<Item = &Standing> {
        self.shown.iter().map(|&place| &self.standings[place])
    }

    fn width(&self, column: Ranking) -> u16 {
        let number = |it: &&Standing| column.number(&it.tally).unwrap_or_default();
        let widest = match column {
            Ranking::Name => self.players().map(|it| text::width(&it.name)).max(),
            Ranking::Game => Some(2),
            _ => (self.players().max_by(|one, other| number(one).total_cmp(&number(other))))
                .map(|highest| column.figure(&highest.tally, 0).len()),
        };
        let heading = title(column).len() + usize::from(self.ranking == Some(column));
        widest.unwrap_or(0).min(MOST_NAME).max(heading) as u16
    }

    fn selection(&self) -> Option<&Standing> {
        self.players().nth(self.scroll.selected)
    }

    fn open(&self) -> Transition {
        self.selection().map_or(Transition::Stay, |it| Transition::open(PlayerPage::new(it)))
    }

    fn act(&mut self, action: Action, view: Viewport) -> Transition {
        let minimum = self.minimum();
        match action {
            Open | Right => return self.open(),
            Explore if let Some(standing) = self.selection() => {
                return player::explore(standing.all_games(), standing.name.clone());
            }
            Cancel if !self.wanted.is_empty() => self.wanted.clear(),
            Cancel | Leave | Left => return Transition::Close,
            NextSort if let Some(ranking) = self.ranking => {
                let columns = Vec::from_iter(self.columns.iter().map(|it| it.0));
                (self.chosen, self.is_reversed) = (Some(cycled(&columns, ranking, 1)), false);
            }
            ReverseSort => self.is_reversed ^= true,
            FewerGames if minimum == 1 => self.minimum = Some(0),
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
        if let Some(&(ranking, _)) = self.cells(heading).columns.iter().find(|it| it.1.contains(at))
        {
            self.is_reversed = Some(ranking) == self.ranking && !self.is_reversed;
            self.chosen = Some(ranking);
            self.arrange();
        }
        let place = self.scroll.place_at(at, rows, self.shown.len());
        if place.is_some_and(|place| self.scroll.click(place)) {
            self.open()
        } else {
            Transition::Stay
        }
    }

    /// Where the row is narrow, the bar goes first, then the ends of long names, and then columns.
    fn cells(&self, row: Rect) -> Cells {
        let (row, place) = (inset(row), self.shown.len().to_string().len() as u16);
        let mut columns = self.columns.clone();
        let name = columns.first().map_or(0, |it| it.1);
        let left_for_name = |columns: &[(Ranking, u16)]| {
            row.width
                .saturating_sub(place + 1 + columns.iter().skip(1).map(|it| it.1 + 1).sum::<u16>())
        };
        for spared in SPARED.into_iter().filter(|&it| Some(it) != self.ranking) {
            if left_for_name(&columns) < name.min(LEAST_NAME) {
                columns.retain(|it| it.0 != spared);
            }
        }
        let room = left_for_name(&columns);
        let bar = Some(room.saturating_sub(name + 1).min(MOST_BAR)).filter(|&it| it >= LEAST_BAR);
        let mut x = row.x;
        let mut next = |width: u16| {
            let cell = Rect { x: x.min(row.right()), width, ..row }.intersection(row);
            x = x.saturating_add(width + 1);
            cell
        };
        let place = next(place);
        let fitted = |(column, width): (_, u16)| {
            (column, next(if column == Ranking::Name { width.min(room) } else { width }))
        };
        let columns = columns.into_iter().map(fitted).collect();
        Cells { place, columns, bar: next(bar.unwrap_or(0)) }
    }

    fn draw_heading(&self, canvas: &mut Canvas, row: Rect) {
        for (ranking, cell) in self.cells(row).columns {
            let (title, is_word) = (title(ranking), ranking.is_word());
            let arrow = if self.is_reversed != is_word { "↑" } else { "↓" };
            let heading = match Some(ranking) == self.ranking {
                true => Line::styled(format!("{arrow}{title}"), canvas.ink(Ink::Accent)),
                false => title.dim().into(),
            };
            if is_word { _ = canvas.line(cell, heading) } else { canvas.right(cell, heading) }
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, row: Rect, place: usize) {
        let Standing { name, game, tally } = &self.standings[self.shown[place]];
        let cells = self.cells(row);
        canvas.right(cells.place, (place + 1).to_string().dim());
        for (ranking, cell) in cells.columns {
            match ranking {
                Ranking::Name => _ = canvas.line(cell, name.as_str()),
                Ranking::Game => {
                    canvas
                        .line(cell, Line::styled(abbreviation(*game), canvas.ink(Ink::of(*game))));
                }
                _ => canvas.right(cell, ranking.figure(tally, 0)),
            }
        }
        if place == self.scroll.selected {
            canvas.select(Rect { width: cells.bar.x.saturating_sub(row.x), ..row });
        }
        bar::draw_thin(canvas, cells.bar, *tally);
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
            "" => format!("with at least {}", count(self.minimum(), "finished game")),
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
