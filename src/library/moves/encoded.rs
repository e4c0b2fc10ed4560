//! One record as the move cache keeps it: its main line as changes to cells, and its comments.

use super::code::{self, Code, TURN_BEFORE};
use super::{Digest, signature};
use crate::game::{Cells, Change, Content, EMPTY, GameKind, Shape, Side};
use crate::record::{NodeId, Record, Step};
use crate::text::fold_onto;

/// A main line is followed no further. The longest real games need a hundredth of it.
pub const MOST_CODES: usize = 250_000;

pub struct EncodedLine {
    pub shape: Shape,
    pub signature: Vec<u64>,
    pub codes: Vec<Code>,
    /// A hash of the start and the main line.
    pub digest: u64,
    /// `None` if the moves could not be read.
    pub plies: Option<usize>,
    pub has_variations: bool,
    /// All of them, folded, on one line.
    pub comments: String,
}

impl EncodedLine {
    pub fn unread(game: GameKind) -> Self {
        Self::blank(Shape::usual(game))
    }

    fn blank(shape: Shape) -> Self {
        Self {
            shape,
            signature: vec![0; signature::words(shape.game)],
            codes: Vec::new(),
            digest: 0,
            plies: None,
            has_variations: false,
            comments: String::new(),
        }
    }

    /// `usual` is the usual start on the record's board. `on_step` hears the node of each step.
    pub fn of<G: Cells>(
        record: &Record<G>,
        usual: &[Content],
        mut on_step: impl FnMut(NodeId),
    ) -> Self {
        let (tree, mut position) = (&record.tree, record.start.clone());
        let mut node = NodeId::ROOT;
        while let Some(next) = tree.next(node).filter(|&next| tree.ply(next) == 0) {
            node = next;
            tree.apply(node, &mut position);
        }
        let mut encoder = Encoder::new(position.shape(), usual, tree.node_count());
        let shape = position.shape();
        let usual_start = G::start_on(Some((shape.columns, shape.rows)));
        position.visit_changed(&usual_start, |cell, new| encoder.put::<G>(cell, new));
        encoder.end_step(position.turn());
        on_step(node);
        let mut is_lagging = false;
        // After a move that was not understood, the board is not the game's.
        while let Some(next) = tree.next(node)
            && !matches!(tree.step(next), Step::Unread(_))
            && encoder.encoded.codes.len() <= MOST_CODES
        {
            node = next;
            let has_setup = tree.setup(node).is_some();
            let shift = |mv| position.shift_of(mv, &encoder.board, encoder.turn);
            if let Some([from, to]) = tree.move_at(node).filter(|_| !has_setup).and_then(shift) {
                encoder.shift::<G>(from, to);
                is_lagging = true;
                on_step(node);
            } else {
                if std::mem::take(&mut is_lagging) {
                    position.catch_up(&encoder.board, encoder.turn);
                }
                let before = position.clone();
                tree.apply(node, &mut position);
                position.visit_changed(&before, |cell, new| encoder.put::<G>(cell, new));
                let is_step = !encoder.changes.is_empty() || position.turn() != encoder.turn;
                if is_step || tree.move_at(node).is_some() {
                    encoder.end_step(position.turn());
                    on_step(node);
                }
            }
        }
        encoder.encoded.signature[0] |= signature::fewness(encoder.fewest_pieces);
        let end = tree.end_of_line(node);
        Self {
            digest: encoder.digest.finish(),
            plies: Some(tree.ply(end)),
            has_variations: tree.node_count() > tree.depth(end) + 1,
            comments: folded_comments(record),
            ..encoder.encoded
        }
    }
}

fn folded_comments<G: Cells>(record: &Record<G>) -> String {
    let (tree, mut folded) = (&record.tree, String::new());
    let annotated = tree.ids().filter(|&node| tree.notes(node).is_some());
    for remarks in annotated.filter_map(|node| tree.remarks(node)) {
        for word in remarks.split_whitespace() {
            fold_onto(&mut folded, word);
            folded.push(' ');
        }
    }
    folded
}

struct Encoder<'a> {
    encoded: EncodedLine,
    usual: &'a [Content],
    board: Vec<Content>,
    turn: Side,
    digest: Digest,
    changes: Vec<Change>,
    pieces: usize,
    fewest_pieces: usize,
}

impl<'a> Encoder<'a> {
    fn new(shape: Shape, usual: &'a [Content], steps: usize) -> Self {
        Self {
            encoded: EncodedLine {
                codes: Vec::with_capacity(steps + steps / 4),
                ..EncodedLine::blank(shape)
            },
            usual,
            board: usual.to_vec(),
            turn: TURN_BEFORE,
            digest: Digest::new(shape),
            changes: Vec::new(),
            pieces: signature::count_pieces(usual),
            fewest_pieces: usize::MAX,
        }
    }

    /// A whole step, which passes the turn.
    #[inline(always)]
    fn shift<G: Cells>(&mut self, from: usize, to: usize) {
        let lifted = self.change::<G>(from, EMPTY);
        self.change::<G>(to, lifted.old);
        self.encoded.codes.push(code::shift_step(from, to));
        (self.turn, self.fewest_pieces) = (!self.turn, self.fewest_pieces.min(self.pieces));
    }

    fn put<G: Cells>(&mut self, cell: usize, new: Content) {
        let change = self.change::<G>(cell, new);
        self.changes.push(change);
    }

    #[inline(always)]
    fn change<G: Cells>(&mut self, cell: usize, new: Content) -> Change {
        let change = Change { cell, old: std::mem::replace(&mut self.board[cell], new), new };
        self.digest.add(change);
        self.pieces = self.pieces + usize::from(change.old == EMPTY) - usize::from(new == EMPTY);
        let bit = signature::bit(G::KIND, cell, self.usual[cell], new);
        self.encoded.signature[bit.word()] |= bit.mask();
        change
    }

    #[inline]
    fn end_step(&mut self, turn: Side) {
        self.fewest_pieces = self.fewest_pieces.min(self.pieces);
        let keeps_turn = std::mem::replace(&mut self.turn, turn) == turn;
        code::write_step(
            self.encoded.shape,
            &mut self.changes,
            keeps_turn,
            &mut self.encoded.codes,
        );
    }
}
