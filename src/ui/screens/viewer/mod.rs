//! The viewer: one record's board, moves and comments, which can be stepped through and edited.
//! `actions` takes its input, and each other file adds one feature to [`Viewer`].

mod actions;
mod analysis;
mod annotating;
mod autoplay;
mod book;
mod clipboard;
mod comment;
mod correcting;
mod draw;
mod editing;
mod exploring;
mod exporting;
mod layout;
mod lesson;
mod loose;
mod marking;
mod moves;
mod new_record;
mod notation;
mod numbering;
mod outline;
mod overview;
mod picture;
mod players;
mod pointing;
mod reviewing;
mod scoring;
mod search;
mod setting_up;
mod tags;

#[cfg(test)]
mod tests;
mod tools;
mod transposing;
mod travel;

use std::cell::OnceCell;
use std::collections::HashMap;

use analysis::Analyst;
use book::Book;
pub use clipboard::copy;
use correcting::Slip;
use editing::Snapshot;
use lesson::Class;
pub use lesson::follow_lesson;
use loose::Loose;
pub use loose::{NO_RECORD, PASTED, open_draft, open_pasted, unreadable_paste};
pub use new_record::{ask_for_game, open_new};
use numbering::Numberings;
use outline::Outline;
use pointing::Pointer;
use ratatui::layout::Rect;
use reviewing::{Losses, Reviewer};
use search::Search;
use tools::Writing;

use super::{Browsable, pages};
use crate::board::{Orientation, Part};
use crate::game::Side;
use crate::home::Star;
use crate::library::Entry;
use crate::record::{
    AnyRecord, Cursor, Evaluations, Fault, Lanes, NodeHashes, NodeId, Place, Record, Tags,
    Transpositions, UndoHistory, with_record,
};
use crate::source::Original;
use crate::ui::jobs::Job;
use crate::ui::prelude::*;
use crate::ui::screen::Document;
use crate::ui::widgets::entry::MoveEntry;

/// A [`Viewer`] of any game, as the library holds it for its preview.
pub trait AnyViewer: Screen + Document + Send {
    /// Makes it a screen, at the place that was searched for or where the record was left.
    fn enter(self: Box<Self>, cx: &mut Context) -> Box<dyn Screen>;
    /// The actions on a record that need not be open: its details, its star and copying.
    fn act_on_whole(&self, action: Action, cx: &Context) -> Transition;
    fn length_in_moves(&self) -> usize;
    /// A board of text may take `spare` rows under the area.
    fn draw_preview(&self, canvas: &mut Canvas, area: Rect, spare: u16);
}

pub fn new(record: AnyRecord, origin: Entry) -> Box<dyn AnyViewer> {
    with_record!(record, record => Box::new(Viewer::new(*record, origin)))
}

/// All that takes a pass over the tree is found once for each change, so that a step does not depend on its size.
struct Viewer<G: Browsable> {
    record: Record<G>,
    /// Where it was read from, and where it was last saved.
    origin: Entry,
    saved_as: Option<Original>,
    loose: Option<Loose>,
    class: Option<Class>,
    /// Reads it again, in another encoding.
    rereading: Option<Job<Result<AnyRecord, Fault>>>,
    /// Where the user was after the last event.
    place: Option<Place>,
    history: UndoHistory<Snapshot<G>>,
    entry: Option<MoveEntry<G>>,
    /// What the entry's move is to correct.
    slip: Option<Slip>,
    pointer: Option<Pointer>,
    writing: Option<Writing>,
    analyst: Option<Analyst<G>>,
    reviewer: Option<Reviewer<G>>,
    /// The largest that the last review of Go found, until the record changes.
    losses: Losses,
    hashes: NodeHashes,
    /// Identifies the record as it was last saved, for its star and its place.
    star: Star,
    cursor: Cursor<G>,
    outline: Outline,
    /// The end of the game, or the start of a problem.
    preview: G,
    /// The first warning about each node that has one.
    warnings: HashMap<NodeId, String>,
    evaluations: Option<Evaluations>,
    /// The numbers on stones, which only Go has.
    numberings: Option<Numberings>,
    lanes: OnceCell<Lanes>,
    transpositions: Transpositions,
    crop: Option<Part>,
    arrows: Tags,
    is_timed: bool,
    is_annotated: bool,
    book: OnceCell<Book>,
    /// `None` until the user scrolls.
    comment_scroll: Option<usize>,
    is_comment_enlarged: bool,
    search: Option<Search>,
    /// A problem keeps its answer to itself until the user steps into it.
    hides_answer: bool,
    is_flipped: bool,
    /// Whether the moves themselves are mirrored, as they are in xiangqi.
    is_mirrored: bool,
    orientation: Orientation,
    shows_whole_board: bool,
}

impl<G: Browsable> Viewer<G> {
    fn new(record: Record<G>, origin: Entry) -> Self {
        let (cursor, hashes) = (record.cursor(), NodeHashes::of(&record));
        let mut viewer = Self {
            origin,
            saved_as: None,
            loose: None,
            class: None,
            rereading: None,
            place: None,
            history: UndoHistory::default(),
            entry: None,
            slip: None,
            pointer: None,
            writing: None,
            analyst: None,
            reviewer: None,
            losses: Losses::default(),
            star: Star::new(hashes.identity(&record), &record.header),
            hashes,
            outline: Outline::default(),
            preview: record.start.clone(),
            warnings: HashMap::new(),
            evaluations: None,
            numberings: None,
            lanes: OnceCell::new(),
            transpositions: Transpositions::default(),
            crop: None,
            arrows: Tags::default(),
            is_timed: false,
            is_annotated: false,
            book: OnceCell::new(),
            comment_scroll: None,
            is_comment_enlarged: false,
            search: None,
            hides_answer: record.is_problem() && record.tree.move_count() > 0,
            is_flipped: !G::PLACES_STONES && record.orientation() == Some(Side::Second),
            is_mirrored: false,
            orientation: Orientation::default(),
            shows_whole_board: false,

            cursor,
            record,
        };
        viewer.take_stock(viewer.opening_setup().unwrap_or(NodeId::ROOT));
        viewer
    }

    /// Follows a change of the record, and goes to the node.
    fn follow_change(&mut self, node: NodeId) {
        (self.hashes, self.cursor) = (NodeHashes::of(&self.record), self.record.cursor());
        (self.lanes, self.search, self.losses) = Default::default();
        self.take_stock(node);
    }

    fn take_stock(&mut self, node: NodeId) {
        let (record, tree) = (&self.record, &self.record.tree);
        let shown = record.node_after(if record.is_problem() { 0 } else { usize::MAX });
        self.preview = record.position_at(shown);
        let warnings = record.warnings.iter().rev();
        self.warnings =
            warnings.filter_map(|fault| Some((fault.node?, fault.message.clone()))).collect();
        self.evaluations = Evaluations::of(record);
        self.transpositions = Transpositions::of(record, &self.hashes);
        self.numberings = (G::PLACES_STONES).then(|| Numberings::new(tree, None));
        (self.crop, self.arrows) = (G::crop(record), picture::arrows(tree));
        self.is_timed = players::is_timed(tree);
        (self.is_annotated, self.book) = (book::is_annotated(tree), OnceCell::new());
        self.go_to(node);
    }

    /// Some servers place the handicap stones in a node of their own.
    fn opening_setup(&self) -> Option<NodeId> {
        let tree = &self.record.tree;
        let node = tree.next(NodeId::ROOT).filter(|_| tree.comment(NodeId::ROOT).is_none())?;
        (tree.ply(node) == 0 && tree.setup(node).is_some()).then_some(node)
    }

    /// `None` where the record opens anyway.
    fn current_place(&self) -> Option<Place> {
        let node = self.cursor.node();
        (node != NodeId::ROOT && Some(node) != self.opening_setup())
            .then(|| self.hashes.place(node))
    }

    /// Only moving changes what is kept, so a look at a copy that lacks a variation loses nothing.
    fn keep_place(&mut self, cx: &mut Context) {
        let (record, place) = (self.star.identity.game_id, self.current_place());
        if self.is_saved() && std::mem::replace(&mut self.place, place) != place {
            cx.places.swap_remove(&record);
            cx.places.extend(place.map(|place| (record, place)));
            cx.home.places.note(record, place);
            cx.save_soon();
        }
    }

    fn go_to(&mut self, node: NodeId) {
        self.cursor.go_to(&self.record.tree, node);
        self.outline = Outline::new(&self.record, &self.cursor);
        self.comment_scroll = None;
        self.hides_answer &= self.record.tree.ply(node) == 0;
    }
}

impl<G: Browsable> AnyViewer for Viewer<G> {
    /// Autoplay shows each record from its start.
    fn enter(mut self: Box<Self>, cx: &mut Context) -> Box<dyn Screen> {
        let sought = Some(&cx.list.listing.request).filter(|_| self.loose.is_none());
        let left =
            cx.places.get(&self.star.identity.game_id).filter(|_| !cx.choices.is_autoplaying);
        if let Some(node) = sought.and_then(|sought| sought.first_hit(&self.record)) {
            self.go_to(node);
        } else if let Some(node) = left.and_then(|&place| self.hashes.node(place)) {
            self.go_to(node);
            let key = cx.key(Mode::Viewer, Action::First);
            cx.notice = Some(format!("Resumed where you left it. {key} goes to the start."));
        }
        (self.place, cx.idle_since) = (self.current_place(), std::time::Instant::now());
        self
    }

    fn act_on_whole(&self, action: Action, cx: &Context) -> Transition {
        let star = self.star.clone();
        match action {
            Action::Info => {
                Transition::open(pages::details(&self.origin, &self.record, self.cursor.node()))
            }
            Action::Star => Transition::run(|_, cx| cx.toggle_star(star)),
            _ => self.copy(action, cx),
        }
    }

    fn length_in_moves(&self) -> usize {
        self.record.length_in_moves()
    }

    fn draw_preview(&self, canvas: &mut Canvas, area: Rect, spare: u16) {
        self.draw_small_board(canvas, area, spare);
    }
}
