//! The library: a searchable list of records beside a preview.

mod bulk;
mod changing;
mod columns;
mod completion;
mod covering;
mod draw;
mod editing;
mod focus;
mod handout;
mod list;
mod marks;
mod preview;
mod search_line;
mod shelf;
mod starred;
mod table;

pub use bulk::{BulkWrite, Sequel, report};
pub use columns::Survey;
use completion::Completion;
pub use covering::{open_games, open_shared, open_shelf, uncover};
pub use focus::{narrow, narrow_for, narrow_to_board};
use list::Holdings;
pub use list::List;
pub use table::{Table, abbreviation};

use super::leaderboard::Leaderboard;
use super::levels::Levels;
use super::prompt::{self, Prompt};
use super::{club, event, explorer, new_game, pages, repertoire};
use crate::export::Conversion;
use crate::game::GameKind;
use crate::library::{Narrowing, Row, Sort};
use crate::text::{grouped, sentence};
use crate::ui::action::Action::*;
use crate::ui::prelude::*;
use crate::ui::stepping::{ROWS_A_NOTCH, stepped};

#[derive(Default)]
pub struct LibraryScreen {
    is_typing: bool,
    completion: Option<Completion>,
}

impl Screen for LibraryScreen {
    fn mode(&self) -> Mode {
        if self.is_typing { Mode::Typing } else { Mode::Library }
    }

    fn kind(&self) -> Kind {
        Kind::Library
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        self.completion.take_if(|_| !matches!(input, Input::Action(Complete)));
        let (list, screen) = (&mut cx.list, cx.screen);
        let (row, after) = (list.selected, list.listing.len().saturating_sub(list.selected));
        let steps = |action, times| {
            if action == Up { row.saturating_sub(times) } else { row.saturating_add(times) }
        };
        match *input {
            Input::Action(action) => return self.act(action, cx),
            Input::Counted(First | Last, count) => list.select(count.saturating_sub(1), screen),
            Input::Counted(action @ (Up | Down), count) => {
                list.select(steps(action, count.max(1)), screen)
            }
            Input::Counted(Mark, count) => {
                (0..count.max(1).min(after)).for_each(|_| _ = self.act(Mark, cx))
            }
            Input::Wheel(action, _) => list.select(steps(action, ROWS_A_NOTCH), screen),
            Input::Click(at) => match list.row_at(at, screen) {
                Some(clicked) if clicked == row => return self.act(Open, cx),
                clicked => list.select(clicked.unwrap_or(row), screen),
            },
            Input::Key(_) if !self.is_typing => return Transition::FallThrough,
            _ => {
                self.is_typing |= matches!(input, Input::Text(_));
                return prompt::edit(&mut list.input, input);
            }
        }
        Transition::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        let List { copies_among, listing, now, .. } = &mut cx.list;
        if let Some(search) =
            copies_among.take_if(|_| listing.index.moves().is_some() || now.moves_fault.is_some())
        {
            return now.moves_fault.clone().map_or_else(|| search(cx), Transition::Say);
        }
        let selected = cx.list.entry();
        cx.list.preview.is_lent = false;
        cx.choices.is_autoplaying &= cx.list.preview.is_opening;
        cx.list.preview.open(selected).map_or(Transition::Stay, |it| Transition::Open(it.enter(cx)))
    }

    fn readiness(&self, action: Option<Action>, Context { list, .. }: &Context) -> Readiness {
        let awaits_moves = !self.is_typing && list.awaits_moves();
        let is_held = list.copies_among.is_some()
            || list.bulk_write.as_ref().is_some_and(|it| it.holds_input);
        Readiness::unless(match action {
            Some(Cancel) if is_held => return Readiness::Interrupt,
            _ if is_held => true,
            Some(Cancel) if list.preview.unpacked.is_some() => return Readiness::Interrupt,
            // Nobody need sit out the reading of a large collection's moves.
            Some(Cancel | Leave) if awaits_moves && list.is_scan_slow() => {
                return Readiness::Interrupt;
            }
            Some(Cancel) => false,
            _ if list.preview.is_opening => true,
            Some(Open | Delete | Share | Rename | Edit | Mark | Folders)
                if !self.is_typing && list.is_behind() =>
            {
                true
            }
            Some(Open | Down | Mark | Export | Handout | Merge | Departures) if awaits_moves => {
                true
            }
            Some(Export | Handout | Merge | Edit | Delete) if list.marks.is_waiting() => true,
            Some(Info | CopyRecord | Star | AddToShelf)
                if list.preview.wanted(list.entry()).is_some() =>
            {
                true
            }
            None | Some(Complete | Recall) => false,
            Some(_) => list.is_searching() || list.awaits_first_rows(),
        })
    }

    fn hide(&mut self, cx: &mut Context) {
        self.stop_typing(cx);
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        cx.list.draw(canvas, self, cx);
    }
}

impl LibraryScreen {
    fn stop_typing(&mut self, cx: &mut Context) {
        if std::mem::take(&mut self.is_typing) {
            cx.home.searches.note(&mut cx.searches, cx.list.input.value().trim());
            cx.save_soon();
        }
    }

    /// The actions that lead to other screens.
    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        let (entry, row) = (cx.list.entry(), cx.list.listing.get(cx.list.selected));
        match action {
            Leave | Export | AddToShelf | Shelf | Edit | Delete | Rename | Undo | Merge
            | Departures | Handout
                if cx.list.bulk_write.is_some() =>
            {
                let key = cx.key(Mode::Library, Cancel);
                Transition::Say(format!("Records are still being written. {key} stops that."))
            }
            Leave if cx.list.holdings == Holdings::Club => club::open(cx),
            Leave => uncover(cx).unwrap_or(Transition::Quit),
            Cancel => self.cancel(cx),
            Shelf if cx.list.is_shelf() => {
                uncover(cx).unwrap_or(Transition::say("This is your shelf."))
            }
            Shelf => open_shelf(cx),
            Share => club::records::ask_to_share(cx),
            Rename => editing::ask_to_rename(cx),
            Edit => editing::menu(cx),
            Undo => changing::ask_to_undo(cx),
            Folders => Transition::open(super::folders::Folders::default()),
            NewRecord => super::viewer::ask_for_game(row.map_or(GameKind::Go, Row::game)),
            AddToShelf => shelf::ask_to_add(cx),
            Delete => editing::ask_to_delete(cx),
            Export | Handout if let Err(why) = cx.access.path("") => Transition::Say(sentence(why)),
            Export if cx.list.export_count() > 0 => Prompt::open(export_label, |typed, cx| {
                bulk::export(typed, Conversion::default(), cx)
            }),
            Handout if cx.list.export_count() > 0 => handout::ask(cx),
            Merge => repertoire::ask_to_merge(cx),
            Departures => repertoire::ask_to_compare(cx),
            Problems => Transition::open(pages::problems(cx.list.problems())),
            Players => Transition::open(Leaderboard::default()),
            EventTable => event::EventScreen::open(row),
            Explore => {
                let game = row.map_or(GameKind::Chess, Row::game);
                Transition::Open(explorer::from_start(game, row.and_then(Row::size)))
            }
            Play => new_game::from_library(cx),
            Train => Transition::Open(Levels::open(None)),
            Copies if let Some(entry) = entry => {
                narrow(Narrowing::CopiesOf(entry), "copies".to_owned())
            }
            CopyPath if let Some(entry) = entry => {
                let path = cx.access.locate(&entry.source);
                super::viewer::copy(format!("the path: {path}"), path)
            }
            Info | Star | CopyRecord | CopyPath => match cx.list.preview.viewer().zip(entry) {
                Some((viewer, _)) => viewer.act_on_whole(action, cx),
                None if action == Info => Transition::Stay,
                None if action == Star => Transition::say("There is no record to star."),
                None => Transition::say("There is no record to copy."),
            },
            _ => {
                self.act_in_list(action, cx);
                Transition::Stay
            }
        }
    }

    /// Steps out of one thing, the innermost first.
    fn cancel(&mut self, cx: &mut Context) -> Transition {
        let list = &mut cx.list;
        match () {
            _ if list.preview.stop() | std::mem::take(&mut list.preview.is_opening) => {}
            _ if self.is_typing => self.stop_typing(cx),
            _ if list.copies_among.take().is_some() => {}
            _ if let Some(write) = &list.bulk_write => write.job.stop(),
            _ if list.focuses.pop().is_some() => return Transition::Close,
            _ if !list.input.value().is_empty() => list.input.reset(),
            _ if list.game.take().is_some() => {}
            _ => return uncover(cx).unwrap_or_default(),
        }
        Transition::Stay
    }

    fn act_in_list(&mut self, action: Action, cx: &mut Context) {
        let (list, screen) = (&mut cx.list, cx.screen);
        match action {
            Search => self.is_typing = true,
            Open if list.entry().is_some() => {
                // A record that could not be read gets another try.
                list.preview.read.take_if(|(_, read)| read.is_err());
                list.preview.is_opening = true;
                self.stop_typing(cx);
            }
            // Nobody else's list is to be disturbed.
            Rescan if matches!(list.holdings, Holdings::Club | Holdings::Games) => {
                list.library.check()
            }
            Rescan if !list.now.scan.is_indexing() => list.library.rescan(),
            NextGame => list.turn_game_filter(1),
            PreviousGame => list.turn_game_filter(-1),
            NextSort => list.sort = Sort { key: list.sort.key.next(), descending: false },
            ReverseSort => list.sort.descending ^= true,

            TogglePreview => list.preview.is_hidden ^= true,
            Complete => {
                let fresh = || Completion::new(&list.now.index, &list.input);
                let mut completion = self.completion.take().unwrap_or_else(fresh);
                completion.apply_next(&mut list.input);
                self.completion = Some(completion).filter(|it| it.choices().count() > 1);
            }
            Recall => {
                // After the oldest search comes the newest again.
                let older =
                    cx.searches.iter().skip_while(|it| *it != list.input.value().trim()).nth(1);
                let query =
                    older.or(cx.searches.first()).map_or(list.input.value(), String::as_str);
                list.input = query.into();
            }
            Mark => {
                list.listing.get(list.selected).into_iter().for_each(|row| list.marks.toggle(row));
                list.select(list.selected + 1, screen);
            }
            ClearMarks => list.marks = Default::default(),
            _ => {
                let last = list.listing.len().saturating_sub(1);
                list.select(stepped(list.selected, action, list.page_height(screen), last), screen);
            }
        }
    }
}

fn export_label(Context { list, .. }: &Context) -> String {
    let which = if list.marks.len() > 0 { "marked" } else { "listed" };
    format!("Export {} {which} to: ", grouped(list.export_count()))
}
