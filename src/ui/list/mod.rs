//! The library screen: a searchable list of records beside a preview.

mod completion;
mod draw;
mod focus;
mod history;
mod marks;
mod pointing;
mod search_line;
mod starred;
mod table;

use std::path::PathBuf;
use std::sync::Arc;

use completion::Completion;
pub use draw::Preview;
pub use focus::Focus;
use history::History;
pub use marks::Chosen;
use marks::Marks;
use ratatui::layout::Rect;
use starred::Starred;
pub use table::abbreviation;
use tui_input::Input;

use super::action::Action;
use super::event::Progress;
use super::stepping::{cycled, stepped};
use super::work::BulkWrite;
use crate::game::GameKind;
use crate::home::Stars;
use crate::library::{Collection, Entry, Index, Listing, Query, Request, Sort, aliases_problem};
use crate::text::count;

#[derive(Default)]
pub struct List {
    /// The newest index. The listing may still be of an older one.
    pub index: Arc<Index>,
    pub progress: Progress,
    pub listing: Listing,
    pub input: Input,
    pub is_typing: bool,
    pub history: History,
    /// Shown until the next key.
    pub notice: Option<String>,
    pub bulk_write: Option<BulkWrite>,
    pub is_unique: bool,
    /// Why the moves could not be read. They are not tried again until a rescan.
    pub moves_fault: Option<String>,
    focuses: Vec<Focus>,
    completion: Option<Completion>,
    marks: Marks,
    /// Left off the front of the paths shown.
    pub root: PathBuf,
    /// Whether it lists the user's shelf and nothing else.
    pub is_shelf: bool,
    pub starred: Starred,
    /// Whether kifu itself has changed files since the first scan began.
    has_changed: bool,
    game: Option<GameKind>,
    sort: Sort,
    selected: usize,
    top: usize,
    hides_preview: bool,
}

impl List {
    pub fn new(collection: &Collection, query: &str, history: Vec<String>) -> Self {
        let root =
            if let [root] = &collection.roots[..] { root.path.clone() } else { PathBuf::new() };
        Self {
            progress: Progress::Indexing(None),
            history: History::new(history),
            notice: aliases_problem().map(str::to_owned),
            input: query.into(),
            root,
            ..Self::default()
        }
    }

    /// What the listing should answer.
    pub fn request(&self) -> Request {
        let query = Query::parse(self.input.value());
        self.focused(Request {
            is_unique: self.is_unique,
            stars: if query.asks_for_stars() {
                self.starred.stars().clone()
            } else {
                Stars::default()
            },
            query,
            game: self.game,
            sort: self.sort,
            ..Request::default()
        })
    }

    pub fn entry(&self) -> Option<Entry> {
        self.listing.get(self.selected).map(|row| row.entry())
    }

    pub fn has_lone_record(&self) -> bool {
        let is_known = !self.progress.is_indexing() || self.has_changed;
        is_known && self.index.len() == 1 && self.index.problems().is_empty() && !self.is_shelf
    }

    pub fn expect_change(&mut self) {
        (self.has_changed, self.progress) = (true, Progress::Indexing(None));
    }

    /// Whether the rows may still be those of files that kifu has changed.
    pub fn is_behind(&self) -> bool {
        let is_current =
            !self.progress.is_indexing() && Arc::ptr_eq(&self.index, &self.listing.index);
        self.has_changed && !is_current
    }

    /// Whether the listing may yet gain rows.
    pub fn is_growing(&self) -> bool {
        self.progress != Progress::Done
            || !Arc::ptr_eq(&self.index, &self.listing.index)
            || self.listing.request != self.request()
            || (self.listing.awaits_moves() && self.moves_fault.is_none())
    }

    /// False if it is under way already.
    pub fn start_indexing(&mut self) -> bool {
        let is_idle = !self.progress.is_indexing();
        if is_idle {
            (self.progress, self.moves_fault) = (Progress::Indexing(None), None);
        }
        is_idle
    }

    pub fn export_count(&self) -> usize {
        if self.marks.len() > 0 { self.marks.len() } else { self.listing.len() }
    }

    pub fn to_export(&self) -> Chosen {
        Chosen { listing: self.listing.clone(), marks: self.marks.clone() }
    }

    /// Called for every key, with its action.
    pub fn forget_passing_things(&mut self, action: Option<Action>) {
        self.notice = None;
        self.completion.take_if(|_| action != Some(Action::Complete));
    }

    /// `3 of 214`.
    pub fn place(&self) -> String {
        format!(
            "{} of {}",
            crate::text::grouped(self.selected + 1),
            crate::text::grouped(self.listing.len())
        )
    }

    /// The selection stays on its record while rows arrive or a search is cleared. A new search
    /// or order starts from the top.
    pub fn show(&mut self, listing: Listing, is_viewing: bool) {
        let new = &listing.request;
        // A change of stars or of folding is no new search.
        let (stars, is_unique) = (new.stars.clone(), new.is_unique);
        let old = &Request { stars, is_unique, ..self.listing.request.clone() };
        let is_cleared = *new == Request { sort: old.sort, is_unique, ..Request::default() }
            || new.narrowings.len() < old.narrowings.len();
        let kept = self.entry().filter(|_| {
            (old == new && (self.selected > 0 || is_viewing)) || (old != new && is_cleared)
        });
        let in_its_place =
            if old == new { self.selected.min(listing.len().saturating_sub(1)) } else { 0 };
        let selected = kept
            .and_then(|entry| listing.rows().position(|row| row.is(&entry)))
            .unwrap_or(in_its_place);
        self.top = (self.top + selected).saturating_sub(self.selected);
        if !Arc::ptr_eq(&self.listing.index, &listing.index) {
            self.marks.follow(&self.listing.index, &listing.index);
        }
        (self.listing, self.selected) = (listing, selected);
    }

    /// Whether some marks have yet to be found in a new scan.
    pub fn awaits_marks(&self) -> bool {
        self.marks.is_waiting()
    }

    /// Once a scan is over and listed, the marked records that it has not found are gone.
    pub fn settle_marks(&mut self) {
        let is_over = !self.progress.is_indexing() && Arc::ptr_eq(&self.index, &self.listing.index);
        if is_over && let gone @ 1.. = self.marks.give_up() {
            self.notice =
                Some(format!("{} could not be found again.", count(gone, "marked record")));
        }
    }

    pub fn act(&mut self, action: Action, screen: Rect) {
        match action {
            Action::Search => self.is_typing = true,
            Action::Cancel if self.is_typing => self.is_typing = false,
            Action::Cancel if self.input.value().is_empty() => self.game = None,
            Action::Cancel => self.input.reset(),
            Action::NextGame => self.turn_game_filter(1),
            Action::PreviousGame => self.turn_game_filter(-1),
            Action::NextSort => self.sort = Sort { key: self.sort.key.next(), descending: false },
            Action::ReverseSort => self.sort.descending ^= true,
            Action::Complete => {
                let mut completion = self
                    .completion
                    .take()
                    .unwrap_or_else(|| Completion::new(&self.index, &self.input));
                completion.apply_next(&mut self.input);
                self.completion =
                    Some(completion).filter(|completion| completion.choices().count() > 1);
            }
            Action::Recall => {
                self.input =
                    self.history.before(self.input.value()).unwrap_or(self.input.value()).into()
            }
            Action::Mark => {
                if let Some(row) = self.listing.get(self.selected) {
                    self.marks.toggle(row);
                }
                self.act(Action::Down, screen);
            }
            Action::ClearMarks => self.marks = Marks::default(),
            Action::TogglePreview => self.hides_preview ^= true,
            _ => {
                let last = self.listing.len().saturating_sub(1);
                self.selected = stepped(self.selected, action, self.page_height(screen), last);
            }
        }
        self.top = self.first_visible(self.page_height(screen));
    }

    /// The filters form a cycle: all games, and then each in turn.
    fn turn_game_filter(&mut self, steps: isize) {
        let filters = Vec::from_iter([None].into_iter().chain(GameKind::ALL.map(Some)));
        self.game = cycled(&filters, self.game, steps);
    }

    /// Scrolls no further than keeping the selection in view needs.
    fn first_visible(&self, height: usize) -> usize {
        let top = self.top.min(self.listing.len().saturating_sub(height));
        top.max((self.selected + 1).saturating_sub(height)).min(self.selected)
    }
}
