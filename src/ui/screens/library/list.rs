//! One session's view of a collection: the search, the rows that it finds, and the selection.
//!
//! It lives in the [`Context`](crate::ui::context::Context) and not in the library's screen, since
//! the viewer, the explorer and training all work on the listed records.

use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::{Position, Rect};

use super::bulk::{BulkWrite, Sequel};
use super::columns::Survey;
use super::focus::Focus;
use super::marks::Marks;
use super::preview::Preview;
use super::starred::Starred;
use crate::club::Place;
use crate::game::GameKind;
use crate::home::{Access, Home, Stars};
use crate::library::{
    Entry, Index, Library, Lines, Listener, Listing, Problem, Query, Request, Scan, Snapshot, Sort,
};
use crate::text::{count, grouped};
use crate::ui::event::Event;
use crate::ui::jobs::{Jobs, Latest};
use crate::ui::prelude::*;
use crate::ui::stepping::cycled;

/// Whose records a list has.
#[derive(Default, PartialEq)]
pub(super) enum Holdings {
    /// Those of the paths that the user has named.
    #[default]
    Named,
    /// The user's shelf, and nothing else.
    Shelf,
    Club,
    Shared(Place),
    /// A club's finished games.
    Games,
}

impl Holdings {
    /// For a list that covers the library.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Shelf => Some("my shelf"),
            Self::Shared(_) => Some("shared"),
            Self::Games => Some("club games"),
            Self::Named | Self::Club => None,
        }
    }
}

#[derive(Default)]
pub struct List {
    pub library: Library,
    _listener: Option<Listener>,
    /// The library as of the last event. The listing may still be of an older index.
    pub now: Snapshot,
    pub listing: Arc<Listing>,
    pub(super) survey: Survey,
    /// A record that is to open once it is listed.
    pub awaited: Option<Entry>,
    search: Latest<(Arc<Index>, Request), (Listing, Survey)>,
    pub input: tui_input::Input,
    pub is_unique: bool,
    pub(super) lines: Lines,
    /// Whether the user is a club's member in a game, who may not search for positions.
    pub is_playing: bool,
    pub(super) game: Option<GameKind>,
    pub(super) sort: Sort,
    pub(super) focuses: Vec<Focus>,
    pub marks: Marks,
    pub(super) starred: Starred,
    pub preview: Preview,
    pub bulk_write: Option<BulkWrite>,
    /// A search for duplicates that waits for the moves to be read.
    pub(super) copies_among: Option<Sequel>,
    /// Left off the front of the paths shown.
    pub root: PathBuf,
    pub(super) holdings: Holdings,
    /// Whether a lone record opens by itself, as it does if the user has named it.
    pub(super) opens_lone: bool,
    /// Whether the first scan is over and listed, and whether this session has changed files.
    has_settled: bool,
    has_changed: bool,
    pub selected: usize,
    top: usize,
}

impl List {
    pub fn new(library: Library, home: &Home, jobs: &Jobs) -> Self {
        let events = jobs.events.clone();
        let _listener = Some(library.subscribe(move || _ = events.send(Event::Wake)));
        let root = if let [root] = &library.collection().roots[..] { Some(root) } else { None };
        let is_shelf =
            root.zip(home.shelf().ok()).is_some_and(|(root, shelf)| root.path == shelf.folder);
        let holdings = match () {
            _ if is_shelf => Holdings::Shelf,
            _ if library.collection().roots.iter().any(|root| root.label.is_some()) => {
                Holdings::Club
            }
            _ => Holdings::Named,
        };
        let root = root.map(|it| it.label.as_ref().map_or(it.path.clone(), |it| (&it.name).into()));
        Self { library, _listener, root: root.unwrap_or_default(), holdings, ..Self::default() }
    }

    /// Keeps the search, and the selection as far as it can.
    pub(super) fn take_library_of(&mut self, other: Self) {
        (self.library, self._listener) = (other.library, other._listener);
    }

    pub(super) fn is_shelf(&self) -> bool {
        self.holdings == Holdings::Shelf
    }

    /// Of a club's folders, a member learns the records and no other file.
    pub(super) fn problems(&self) -> &[Problem] {
        if self.holdings == Holdings::Club { &[] } else { self.now.index.problems() }
    }

    /// Takes in the library's changes and the results of its jobs.
    pub fn catch_up(&mut self, stars: &Stars) -> Transition {
        self.now = self.library.snapshot();
        self.starred.catch_up(stars);
        if let Some((_, (listing, survey))) = self.search.take() {
            let selected = self.entry();
            self.survey = survey;
            self.show(listing);
            self.preview.is_opening &= self.entry() == selected;
        }
        if !self.is_searching()
            && let Some(entry) = self.awaited.take()
            && let Some(place) = self.listing.rows().position(|row| row.is(&entry))
        {
            (self.selected, self.preview.is_opening) = (place, true);
        }
        if self.preview.catch_up(self.entry()) && !self.now.scan.is_indexing() {
            self.library.rescan();
        }
        if self.is_current() && !std::mem::replace(&mut self.has_settled, true) {
            let is_lone = self.has_lone_record() || self.opens_lone && self.now.index.len() == 1;
            self.preview.is_opening |= is_lone && !self.preview.is_lent;
        }
        // Once a scan is over and listed, the marked records that it has not found are gone.
        match self.is_current().then(|| self.marks.give_up()) {
            Some(gone @ 1..) => Transition::Say(format!(
                "{} could not be found again.",
                count(gone, "marked record")
            )),
            _ => self.follow_bulk_write(),
        }
    }

    /// Starts the jobs that its state now calls for.
    pub fn ask(&mut self, jobs: &Jobs, screen: Rect) {
        let request = self.request();
        if request.needs_moves() {
            self.library.need_moves();
        }
        let root = self.root.clone();
        let search = move |(index, request), _: &_| {
            let listing = Listing::search(index, request);
            let survey = Survey::of(&listing, &root);
            Some((listing, survey))
        };
        self.search.ask(Some((self.now.index.clone(), request)), jobs, search);
        self.preview.ask(self.entry(), self.library.collection().overrides, jobs);
        let height = self.page_height(screen);
        let top = self.first_visible(height);
        self.starred.ask(&self.listing, top..top + height, jobs);
    }

    /// What the listing should answer.
    pub fn request(&self) -> Request {
        let mut query = Query::parse(self.input.value());
        if self.is_playing {
            query.refuse_material();
        }
        let stars =
            if query.asks_for_stars() { self.starred.stars.clone() } else { Stars::default() };
        let Self { is_unique, game, sort, lines, .. } = *self;
        self.focused(Request { query, stars, is_unique, game, sort, lines, ..Request::default() })
    }

    pub fn toggle_variations(&mut self) -> &'static str {
        self.lines = if self.lines == Lines::Main { Lines::All } else { Lines::Main };
        match self.lines {
            Lines::Main => "Positions are looked for in main lines only.",
            Lines::All => "Positions are looked for in variations too.",
        }
    }

    pub fn entry(&self) -> Option<Entry> {
        self.listing.get(self.selected).map(|row| row.entry())
    }

    pub fn has_lone_record(&self) -> bool {
        let index = &self.now.index;
        self.has_settled
            && index.len() == 1
            && index.problems().is_empty()
            && self.holdings == Holdings::Named
    }

    /// A member changes nothing but their shelf, and so makes nobody else wait for a scan.
    pub fn rescan_after_change(&mut self, access: Access) {
        if access == Access::Owner || self.is_shelf() {
            self.has_changed = true;
            self.library.rescan();
        }
    }

    fn is_current(&self) -> bool {
        !self.now.scan.is_indexing() && self.now.index == self.listing.index
    }

    /// Whether the rows may still be those of files that this session has changed.
    pub fn is_behind(&self) -> bool {
        self.has_changed && !self.is_current()
    }

    pub fn is_searching(&self) -> bool {
        self.listing.request != self.request()
    }

    /// Whether it is empty only because the library's rows are still on their way to it.
    pub(super) fn awaits_first_rows(&self) -> bool {
        self.listing.index.len() == 0 && self.now.index.len() > 0
    }

    /// Whether it is empty only because the moves are still to be read.
    pub fn awaits_moves(&self) -> bool {
        (self.listing.awaits_moves() || self.copies_among.is_some())
            && self.now.moves_fault.is_none()
    }

    /// Whether the listing may yet gain rows.
    pub fn is_growing(&self) -> bool {
        self.now.scan != Scan::Done
            || !self.is_current()
            || self.is_searching()
            || self.awaits_moves()
    }

    /// Whether a scan has lasted long enough to report its share.
    pub fn is_scan_slow(&self) -> bool {
        !matches!(self.now.scan, Scan::Done | Scan::Moves(0.0))
    }

    /// `indexing 40%`
    pub fn describe_scan(&self) -> Option<String> {
        match self.now.scan {
            Scan::Headers(None) => Some("indexing…".to_owned()),
            Scan::Headers(Some(share)) => Some(format!("indexing {}", percent(share))),
            Scan::Moves(share) => Some(format!("reading moves {}", percent(share))),
            Scan::Done => None,
        }
    }

    /// `3 of 214`
    pub fn place(&self) -> String {
        format!("{} of {}", grouped(self.selected + 1), grouped(self.listing.len()))
    }

    /// The selection stays on its record while rows arrive or a search is cleared. A new search
    /// or order starts from the top.
    fn show(&mut self, listing: Listing) {
        let new = &listing.request;
        // A change of stars, folding or lines is no new search.
        let (stars, is_unique, lines) = (new.stars.clone(), new.is_unique, new.lines);
        let old = &Request { stars, is_unique, lines, ..self.listing.request.clone() };
        let is_cleared = *new == Request { sort: old.sort, is_unique, lines, ..Request::default() }
            || new.narrowings.len() < old.narrowings.len();
        let kept = self.entry().filter(|_| {
            (old == new && (self.selected > 0 || self.preview.is_lent || self.preview.is_opening))
                || (old != new && is_cleared)
        });
        let in_its_place =
            if old == new { self.selected.min(listing.len().saturating_sub(1)) } else { 0 };
        let selected = kept
            .and_then(|entry| listing.rows().position(|row| row.is(&entry)))
            .unwrap_or(in_its_place);
        self.top = (self.top + selected).saturating_sub(self.selected);
        if self.listing.index != listing.index {
            self.marks.follow(&self.listing.index, &listing.index);
        }
        (self.listing, self.selected) = (listing.into(), selected);
    }

    /// Selects the row, or the last if there are not so many.
    pub fn select(&mut self, row: usize, screen: Rect) {
        self.selected = row.min(self.listing.len().saturating_sub(1));
        self.top = self.first_visible(self.page_height(screen));
    }

    pub(super) fn row_at(&self, at: Position, screen: Rect) -> Option<usize> {
        let table = Some(self.areas(screen).table).filter(|table| table.contains(at))?;
        let below_heading = usize::from(at.y - table.y).checked_sub(1)?;
        let row = self.first_visible(self.page_height(screen)) + below_heading;
        (row < self.listing.len()).then_some(row)
    }

    /// The filters form a cycle: all games, and then each in turn.
    pub(super) fn turn_game_filter(&mut self, steps: isize) {
        let filters = Vec::from_iter([None].into_iter().chain(GameKind::ALL.map(Some)));
        self.game = cycled(&filters, self.game, steps);
    }

    /// Scrolls no further than keeping the selection in view needs.
    pub(super) fn first_visible(&self, height: usize) -> usize {
        let top = self.top.min(self.listing.len().saturating_sub(height));
        top.max((self.selected + 1).saturating_sub(height)).min(self.selected)
    }
}

/// Work that is under way never shows as 100%.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", (100.0 * share).min(99.0))
}
