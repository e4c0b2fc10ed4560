//! The table of one event: a crosstable, or standings round by round.

mod draw;

use std::cell::Cell;

use ratatui::layout::Position;

use super::library::narrow;
use super::stats::Stats;
use crate::game::Side;
use crate::library::{Crosstable, Edition, Grid, GridCell, Listing, Narrowing, Request, Row};
use crate::record::Field;
use crate::ui::action::Action::*;
use crate::ui::prelude::*;
use crate::ui::widgets::scroll::ScrollState;

pub struct EventScreen {
    edition: Edition,
    stats: Stats<Edition, Option<Sheet>>,
    sheet: Option<Sheet>,
    /// The player to select once the table is there.
    wanted: String,
    scroll: ScrollState,
    /// The result that was last chosen, by its column and its place there. `None` is the name.
    cursor: Option<(usize, usize)>,
    /// The first column in view. It follows the cursor whenever the columns are laid out.
    left: Cell<usize>,
}

struct Sheet {
    table: Crosstable,
    grid: Grid,
    /// Of the longest name.
    name_width: usize,
}

impl Sheet {
    fn count(listing: &Listing, edition: Edition) -> Option<Self> {
        let table = Crosstable::of(&listing.index, &edition)?;
        let name_width = table.entrants.iter().map(|it| crate::text::width(&it.name)).max()?;
        Some(Self { grid: Grid::of(&table), table, name_width })
    }
}

impl EventScreen {
    pub fn open(row: Option<Row>) -> Transition {
        let Some(row) = row else { return Transition::say("There is no record, so no event.") };
        let Some(edition) = Edition::of(row) else {
            return Transition::say("This record names no event.");
        };
        let player = Side::BOTH.into_iter().find_map(|side| row.get(Field::Player(side)));
        let Some(player) = player else { return Transition::say("This record names no players.") };
        let (stats, sheet, scroll, cursor, left) = Default::default();
        let wanted = player.to_owned();
        Transition::open(Self { edition, stats, sheet, wanted, scroll, cursor, left })
    }

    fn len(&self) -> usize {
        self.sheet.as_ref().map_or(0, |sheet| sheet.table.entrants.len())
    }

    /// The selected player's results, and which of them the cursor is on or nearest to.
    fn results(&self) -> (Vec<GridCell<'_>>, Option<usize>) {
        let cells =
            self.sheet.as_ref().map(|it| it.grid.cells(&it.table, self.scroll.selected, false));
        let cells = cells.unwrap_or_default();
        let distance = |(column, nth): (usize, usize), cell: &GridCell| {
            (column.abs_diff(cell.at.0), nth.abs_diff(cell.at.1))
        };
        let nearest = |at| (0..cells.len()).min_by_key(|&it| distance(at, &cells[it]));
        let chosen = self.cursor.and_then(nearest);
        (cells, chosen)
    }

    fn step_across(&mut self, action: Action) {
        let (cells, chosen) = self.results();
        let next = match action {
            Left => chosen.and_then(|it| it.checked_sub(1)),
            _ => Some(chosen.map_or(0, |it| it + 1).min(cells.len().saturating_sub(1))),
        };
        self.cursor = next.and_then(|it| cells.get(it)).map(|cell| cell.at);
    }

    /// Lists the player's games, and opens the one at the cursor.
    fn list(&self) -> Transition {
        let Some(Sheet { table, .. }) = &self.sheet else { return Transition::Stay };
        let Some(entrant) = table.entrants.get(self.scroll.selected) else {
            return Transition::Stay;
        };
        let (cells, chosen) = self.results();
        let game = chosen.map(|it| table.row(cells[it].meeting).entry());
        let games = Narrowing::InEvent(self.edition.clone(), entrant.name.clone());
        let name = format!("{} in {}", entrant.name, table.event);
        narrow(games, name).then(Transition::run(|stack, cx| {
            cx.list.awaited = game.filter(|_| stack.mode() == Mode::Library);
            Transition::Stay
        }))
    }

    fn click(&mut self, at: Position, cx: &Context) -> Transition {
        let Some(sheet) = &self.sheet else { return Transition::Stay };
        let layout = self.layout(sheet, cx.screen);
        let Some(place) = self.scroll.place_at(at, layout.rows, self.len()) else {
            return Transition::Stay;
        };
        let cells = sheet.grid.cells(&sheet.table, place, false);
        let column = layout.column_at(at.x);
        let in_column = cells.iter().filter(|cell| Some(cell.at.0) == column);
        let distance =
            |cell: &&GridCell| layout.x_of(&sheet.grid, cell.at).map(|x| x.abs_diff(at.x));
        let cursor = in_column.min_by_key(distance).map(|cell| cell.at);
        if self.scroll.click(place) & (std::mem::replace(&mut self.cursor, cursor) == cursor) {
            return self.list();
        }
        Transition::Stay
    }
}

impl Screen for EventScreen {
    fn mode(&self) -> Mode {
        Mode::Event
    }

    fn kind(&self) -> Kind {
        Kind::Stats
    }

    fn readiness(&self, action: Option<Action>, _: &Context) -> Readiness {
        self.stats.readiness(action)
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        match *input {
            Input::Action(Open) => return self.list(),
            Input::Action(Cancel) if self.cursor.take().is_some() => {}
            Input::Action(Cancel | Leave) => return Transition::Close,
            Input::Action(action @ (Left | Right)) => self.step_across(action),
            Input::Action(action) => {
                self.scroll.step(action, draw::areas(cx.screen)[2], self.len())
            }
            Input::Click(at) => return self.click(at, cx),
            _ => return Transition::FallThrough,
        }
        Transition::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        // The whole collection, since a part of an event has no true table.
        let answer = self.stats.ask(Request::default(), self.edition.clone(), cx, Sheet::count);
        if let Some(sheet) = answer {
            let shown =
                self.sheet.as_ref().and_then(|it| it.table.entrants.get(self.scroll.selected));
            let name = shown.map_or(&self.wanted, |entrant| &entrant.name);
            self.scroll.selected =
                sheet.as_ref().and_then(|it| it.table.place_of(name)).unwrap_or(0);
            if sheet.as_ref().is_some_and(|it| it.table.awaits_moves) {
                cx.list.library.need_moves();
            }
            self.sheet = sheet;
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.draw_all(canvas, cx);
    }
}
