//! A game record, whatever file it came from.

mod answer;
mod builder;
mod caption;
mod correction;
mod cursor;
mod edit;
mod evaluation;
mod fault;
mod glyph;
mod go_marks;
mod header;
mod history;
mod identity;
mod lanes;
mod marks;
mod notes;
mod numbering;
mod opening;
mod patch;
mod problem;
mod repertoire;
mod tags;
mod transpositions;
mod tree;
mod undo;

pub use answer::{AnswerKey, options};
pub use builder::{Builder, MAX_NODES};
pub use caption::{Caption, prose};
pub use correction::{Corrected, Correction};
pub use cursor::Cursor;
pub use evaluation::{Evaluation, Evaluations};
pub use fault::{Fault, FaultKind, FileError};
pub use glyph::{DIAGRAM, written as glyph_sign};
pub use go_marks::GoMark;
pub use header::{Field, Header};
pub use identity::{GameId, Identity, NodeHashes, Place, Task};
pub use lanes::{Lanes, Tile};
pub use marks::judgement_signed;
pub use notes::{Notes, key};
pub use numbering::Numbering;
pub use opening::Opening;
pub use patch::Patch;
#[cfg(test)]
pub use problem::NotAProblem;
pub use problem::{Goal, Problem};
pub use repertoire::ORIENTATION;
pub use tags::Tags;
pub use transpositions::Transpositions;
pub use tree::{Line, NodeId, Step, Tree, Visit};
pub use undo::UndoHistory;

use crate::game::{Game, chess::Chess, go::Go, shogi::Shogi, xiangqi::Xiangqi};

#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    pub header: Header<'static>,
    /// Every tag of the file, as written.
    pub tags: Tags,
    pub start: G,
    pub tree: Tree<G>,
    pub warnings: Vec<Fault>,
}

/// A record of any game. [`with_record!`] leads from here into generic code.
#[derive(Clone, Debug)]
pub enum AnyRecord {
    Go(Box<Record<Go>>),
    Xiangqi(Box<Record<Xiangqi>>),
    Shogi(Box<Record<Shogi>>),
    Chess(Box<Record<Chess>>),
}

/// Evaluates `$body` with `$record` bound to the boxed `Record<G>` in an [`AnyRecord`].
macro_rules! with_record {
    ($any:expr, $record:pat => $body:expr) => {
        match $any {
            $crate::record::AnyRecord::Go($record) => $body,
            $crate::record::AnyRecord::Xiangqi($record) => $body,
            $crate::record::AnyRecord::Shogi($record) => $body,
            $crate::record::AnyRecord::Chess($record) => $body,
        }
    };
}
pub(crate) use with_record;

/// Leads from generic code back to [`AnyRecord`].
pub trait Recorded: Game {
    fn to_any(record: Record<Self>) -> AnyRecord;

    /// `None` if it is of another game.
    fn from_any(record: AnyRecord) -> Option<Record<Self>>;
}

macro_rules! convert_records {
    ($($game:ident),*) => {$(
        impl Recorded for $game {
            fn to_any(record: Record<Self>) -> AnyRecord {
                record.into()
            }

            fn from_any(record: AnyRecord) -> Option<Record<Self>> {
                record.try_into().ok()
            }
        }

        impl From<Record<$game>> for AnyRecord {
            fn from(record: Record<$game>) -> Self {
                Self::$game(Box::new(record))
            }
        }

        impl TryFrom<AnyRecord> for Record<$game> {
            type Error = AnyRecord;

            fn try_from(any: AnyRecord) -> Result<Self, AnyRecord> {
                match any {
                    AnyRecord::$game(record) => Ok(*record),
                    other => Err(other),
                }
            }
        }
    )*};
}
convert_records!(Go, Xiangqi, Shogi, Chess);

impl AnyRecord {
    pub fn header(&self) -> &Header<'static> {
        with_record!(self, record => &record.header)
    }

    pub fn warnings(&self) -> &[Fault] {
        with_record!(self, record => &record.warnings)
    }

    /// Whether all of its text was read, so that nothing is wrong with it but its play.
    pub fn is_understood(&self) -> bool {
        let is_about_rules =
            |kind| matches!(kind, FaultKind::IllegalMove | FaultKind::AmbiguousMove);
        self.warnings().iter().all(|fault| is_about_rules(fault.kind))
    }

    pub fn warnings_mut(&mut self) -> &mut Vec<Fault> {
        with_record!(self, record => &mut record.warnings)
    }
}

impl<G: Game> Record<G> {
    /// One without tags or moves.
    pub fn new(start: G) -> Self {
        let mut header = Header::new(G::KIND);
        header.size = start.as_go().map(|go| (go.size().columns(), go.size().rows()));
        Self { header, tags: Tags::default(), start, tree: Tree::default(), warnings: Vec::new() }
    }

    /// A cursor at the start.
    pub fn cursor(&self) -> Cursor<G> {
        Cursor::new(self.start.clone())
    }

    /// The main line's node after this many moves, and after any setup that follows them.
    pub fn node_after(&self, plies: usize) -> NodeId {
        let tree = &self.tree;
        tree.line_from(NodeId::ROOT)
            .take_while(|&node| tree.ply(node) <= plies)
            .last()
            .unwrap_or(NodeId::ROOT)
    }

    /// The main line's length as its players count it: in chess and xiangqi, a move and its reply are one.
    pub fn length_in_moves(&self) -> usize {
        let (number, plies) =
            (|ply| self.start.number_after(ply).0, self.tree.main_moves().count());
        plies.checked_sub(1).map_or(0, |last| number(last) - number(0) + 1)
    }

    /// Whether this looks like a problem, whose moves are its answer: a short line from a set position.
    pub fn is_problem(&self) -> bool {
        let start = self.position_at(self.node_after(0)).pieces();
        let is_set_up = start != G::default().pieces() && start.contains(char::is_alphabetic);
        is_set_up && self.header.handicap == 0 && self.tree.main_moves().count() <= 60
    }

    /// The moves in the position that a tag lists, as EPD's `bm` does.
    pub fn moves_in_tag(&self, name: &str, position: &G) -> Vec<G::Move> {
        let words = self.tags.all(name).iter().flat_map(|moves| moves.split([' ', ',']));
        words.filter_map(|word| position.read_move(word).ok()).collect()
    }

    /// Turns the record left to right, and says whether its game allows that.
    pub fn mirror(&mut self) -> bool {
        let Some(start) = self.start.mirrored() else { return false };
        self.start = start;
        self.tree.change_moves(G::mirrored_move);
        self.mirror_arrows();
        true
    }

    pub fn position_at(&self, node: NodeId) -> G {
        let mut cursor = self.cursor();
        cursor.go_to(&self.tree, node);
        cursor.position().clone()
    }
}
