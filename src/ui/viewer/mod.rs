//! The viewer: one record, and the user's place in it.

mod analysis;
mod comment;
mod counting;
mod draw;
mod editing;
mod exploring;
mod layout;
mod moves;
mod outline;
mod overview;
mod picture;
mod place;
mod players;
mod reviewing;
mod search;
mod studying;
mod target;
#[cfg(test)]
mod tests;
mod tools;
mod travel;

use std::cell::OnceCell;
use std::collections::HashMap;

use analysis::Analyst;
use counting::Counting;
use editing::{Edited, Snapshot};
use exploring::Exploring;
use outline::Outline;
use place::Placed;
use ratatui::layout::{Position, Rect};
use reviewing::Reviewer;
use search::Search;
use studying::Studying;
pub use target::Target;
use tools::{Tools, Writing};

use super::action::Action;
use super::canvas::Canvas;
use super::choices::Choices;
use super::pages;
use super::practice::Practised;
use super::stage::Stage;
use super::widgets::entry::MoveEntry;
use super::widgets::page::Page;
use crate::board::{Draw, Look, Orientation, Part};
use crate::game::GameKind;
use crate::home::Star;
use crate::library::Entry;
use crate::record::{
    AnyRecord, Cursor, Evaluations, Landmarks, Lanes, NodeId, Record, UndoHistory, with_record,
};

/// A [`Viewer`] of any game.
pub trait Replay: Placed + Exploring + Edited + Studying + Tools + Send {
    fn act(&mut self, action: Action, choices: &mut Choices, look: &Look, screen: Rect);
    /// Takes what was typed at the prompt of [`Action::GoToMove`] or [`Action::Search`].
    fn answer(&mut self, question: Action, text: &str, choices: &Choices);
    /// Ends the enlarged comment, or else the search or the review, and says whether there was any.
    fn dismiss(&mut self) -> bool;
    /// Says something until the next key.
    fn notify(&mut self, notice: &str);
    fn ply(&self) -> usize;
    fn go_to_ply(&mut self, ply: usize);
    fn length_in_moves(&self) -> usize;
    fn details(&self, entry: &Entry) -> Page;
    fn to_record(&self) -> AnyRecord;
    /// The board as it is turned now, in plain text.
    fn diagram(&self, choices: &Choices, look: &Look) -> String;
    fn target(&self, at: Position, stage: Stage) -> Option<Target>;
    fn draw(&self, canvas: &mut Canvas, screen: Rect, surroundings: Surroundings);
    fn draw_preview(&self, canvas: &mut Canvas, area: Rect);
}

/// What the viewer shows that is not its own.
pub struct Surroundings<'a> {
    /// The record's place in the library.
    pub place: String,
    pub file_name: &'a str,
    pub is_starred: bool,
    /// The action that asked for a line, and what has been typed.
    pub prompt: Option<(Action, &'a tui_input::Input)>,
    pub choices: &'a Choices,
}

pub fn open(record: AnyRecord) -> Box<dyn Replay> {
    with_record!(record, record => Box::new(Viewer::new(*record, AnyRecord::from, editing::retag)))
}

type Retag<G> = fn(&mut Record<G>, &str, &str);

/// All that takes a pass over the tree is found once for each change, so that a step does not depend on its size.
struct Viewer<G: Draw> {
    record: Record<G>,
    to_any: fn(Record<G>) -> AnyRecord,
    set_tag: Retag<G>,
    history: UndoHistory<Snapshot<G>>,
    entry: Option<MoveEntry<G>>,
    writing: Option<Writing>,
    analyst: Option<Analyst<G>>,
    reviewer: Option<Reviewer<G>>,
    landmarks: Landmarks,
    /// That of the record as it was last saved.
    star: Star,
    cursor: Cursor<G>,
    outline: Outline,
    /// The end of the game, or the start of a problem.
    preview: G,
    /// The first warning about each node that has one.
    warnings: HashMap<NodeId, String>,
    evaluations: Option<Evaluations>,
    /// For Go alone.
    counting: Option<Counting>,
    lanes: OnceCell<Lanes>,
    crop: Option<Part>,
    is_timed: bool,
    /// In columns. It decides the height of the comment area, which then never changes.
    longest_comment: usize,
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
    /// What the last key did, or why it did nothing.
    notice: Option<String>,
}

impl<G: Draw> Viewer<G> {
    fn new(record: Record<G>, to_any: fn(Record<G>) -> AnyRecord, set_tag: Retag<G>) -> Self {
        let (cursor, landmarks) = (record.cursor(), Landmarks::of(&record));
        let mut viewer = Self {
            to_any,
            set_tag,
            history: UndoHistory::default(),
            entry: None,
            writing: None,
            analyst: None,
            reviewer: None,
            star: Star::new(landmarks.identity(&record), &record.header),
            landmarks,
            outline: Outline::default(),
            preview: record.start.clone(),
            warnings: HashMap::new(),
            evaluations: None,
            counting: None,
            lanes: OnceCell::new(),
            crop: None,
            is_timed: false,
            longest_comment: 0,
            comment_scroll: None,
            is_comment_enlarged: false,
            search: None,
            hides_answer: record.is_problem() && record.tree.move_count() > 0,
            is_flipped: false,
            is_mirrored: false,
            orientation: Orientation::default(),
            shows_whole_board: false,
            notice: None,
            cursor,
            record,
        };
        viewer.take_stock(viewer.opening_setup().unwrap_or(NodeId::ROOT));
        viewer
    }

    /// Follows a change of the record, and goes to the node.
    fn survey(&mut self, node: NodeId) {
        (self.landmarks, self.cursor) = (Landmarks::of(&self.record), self.record.cursor());
        (self.lanes, self.search) = (OnceCell::new(), None);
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
        self.counting = (G::KIND == GameKind::Go).then(|| Counting::new(tree, None));
        self.crop = G::crop(record);
        self.is_timed = players::is_timed(tree);
        self.longest_comment = comment::longest(tree);
        self.go_to(node);
    }

    /// Some servers place the handicap stones in a node of their own.
    fn opening_setup(&self) -> Option<NodeId> {
        let tree = &self.record.tree;
        let node = tree.next(NodeId::ROOT).filter(|_| tree.comment(NodeId::ROOT).is_none())?;
        (tree.ply(node) == 0 && tree.setup(node).is_some()).then_some(node)
    }

    fn say(&mut self, notice: &str) {
        self.notice = Some(notice.to_owned());
    }

    fn go_to(&mut self, node: NodeId) {
        self.cursor.go_to(&self.record.tree, node);
        self.outline = Outline::new(&self.record.tree, &self.cursor);
        self.comment_scroll = None;
        self.hides_answer &= self.record.tree.ply(node) == 0;
    }

    /// Does all but move through the record. Returns what there is to say about it.
    fn adjust(
        &mut self,
        action: Action,
        choices: &mut Choices,
        look: &Look,
        screen: Rect,
    ) -> Option<String> {
        let notice = match action {
            Action::Mirror => self.mirror(),
            Action::Rotate => self.rotate(),
            Action::WholeBoard => self.toggle_crop(),
            Action::NextSize => self.next_size(choices, look, screen)?,
            Action::NextNumbers => self.next_numbers(choices),
            Action::CountFromHere => self.count_from_here(),
            Action::NextNotation => {
                choices.next_notation::<G>();
                return Some(format!("{} notation.", choices.notation::<G>().name()));
            }
            _ => {
                self.is_flipped ^= action == Action::Flip;
                self.is_comment_enlarged ^= action == Action::EnlargeComment;
                choices.shows_tree ^= action == Action::ToggleTree;
                return None;
            }
        };
        Some(notice.to_owned())
    }
}

impl<G: Practised> Replay for Viewer<G> {
    fn act(&mut self, action: Action, choices: &mut Choices, look: &Look, screen: Rect) {
        self.notice = None;
        if self.act_with_tools(action, Stage { choices, look, screen }) {
            return;
        }
        if let Some(direction) = self.scrolling(action) {
            return self.scroll_comment(
                direction,
                self.areas(Stage { choices, look, screen }).comment,
                choices,
            );
        }
        match self.destination(action, choices) {
            Some(destination) => self.travel(destination),
            None => {
                self.notice =
                    self.change(action).or_else(|| self.adjust(action, choices, look, screen))
            }
        }
        self.catch_up(Stage { choices, look, screen });
    }

    fn answer(&mut self, question: Action, text: &str, choices: &Choices) {
        self.notice = None;
        match question {
            Action::Search => self.start_search(text),
            _ => self.go_to_move(text, choices),
        }
    }

    fn dismiss(&mut self) -> bool {
        self.notice = None;
        std::mem::take(&mut self.is_comment_enlarged)
            || self.search.take().is_some()
            || self.stop_review()
    }

    fn notify(&mut self, notice: &str) {
        self.say(notice);
    }

    fn ply(&self) -> usize {
        self.record.tree.ply(self.cursor.node())
    }

    fn go_to_ply(&mut self, ply: usize) {
        self.go_to(self.record.node_after(ply));
    }

    fn length_in_moves(&self) -> usize {
        self.record.length_in_moves()
    }

    fn details(&self, entry: &Entry) -> Page {
        pages::details(entry, &self.record, self.cursor.node())
    }

    fn to_record(&self) -> AnyRecord {
        (self.to_any)(self.record.clone())
    }

    fn diagram(&self, choices: &Choices, look: &Look) -> String {
        self.text_diagram(choices, look)
    }

    fn target(&self, at: Position, stage: Stage) -> Option<Target> {
        self.target_at(at, stage)
    }

    fn draw(&self, canvas: &mut Canvas, screen: Rect, surroundings: Surroundings) {
        self.draw_screen(canvas, screen, surroundings);
    }

    fn draw_preview(&self, canvas: &mut Canvas, area: Rect) {
        self.draw_small_board(canvas, area);
    }
}
