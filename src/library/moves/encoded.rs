//! One record as the move cache keeps it: its lines as changes to cells, its opening, comments and tags.

use super::code::{self, Code, TURN_BEFORE};
use super::{Digest, Scarcity, signature};
use crate::game::{Cells, Change, Content, EMPTY, GameKind, Shape, Side};
use crate::library::opening;
use crate::record::{NodeId, Opening, Record, Step};
use crate::text::fold_onto;

/// A record is followed no further. A tree of the most nodes that a reader allows needs less, unless
/// it is mostly set-ups.
pub const MOST_CODES: usize = 10_000_000;

pub struct EncodedLine {
    pub shape: Shape,
    pub signature: Vec<u64>,
    pub scarcity: Scarcity,
    pub codes: Vec<Code>,
    /// A hash of the start and the main line.
    pub digest: u64,
    /// `None` if the moves could not be read.
    pub plies: Option<usize>,
    pub has_variations: bool,
    /// By the moves of the main line.
    pub opening: Option<Opening<'static>>,
    /// All of them, folded, on one line.
    pub comments: String,
    /// As [`tags::push`](super::tags::push) writes them.
    pub tags: String,
}

/// The parts of a line that have no fixed size, wherever they are kept.
#[derive(Clone, Copy)]
pub struct Bulk<'a> {
    pub signature: &'a [u64],
    pub codes: &'a [Code],
    pub comments: &'a str,
    pub tags: &'a str,
}

impl EncodedLine {
    pub fn bulk(&self) -> Bulk<'_> {
        let Self { signature, codes, comments, tags, .. } = self;
        Bulk { signature, codes, comments, tags }
    }

    pub fn unread(game: GameKind) -> Self {
        Self::blank(Shape::usual(game))
    }

    fn blank(shape: Shape) -> Self {
        Self {
            shape,
            signature: vec![0; signature::words(shape.game)],
            scarcity: Scarcity::default(),
            codes: Vec::new(),
            digest: 0,
            plies: None,
            has_variations: false,
            opening: None,
            comments: String::new(),
            tags: String::new(),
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
        let mut encoder = Encoder::starting_at(&position, usual, tree.node_count());
        on_step(node);
        let end = tree.end_of_line(
            encoder.line(record, tree.next(node), position, &mut on_step).unwrap_or(node),
        );
        let (digest, has_variations) =
            (encoder.digest.finish(), tree.node_count() > tree.depth(end) + 1);
        if has_variations {
            encoder.variations(record, &mut on_step);
        }
        Self {
            digest,
            plies: Some(tree.ply(end)),
            has_variations,
            comments: folded_comments(record),
            ..encoder.finish()
        }
    }

    /// What [`Self::of`] gives for a record that has only these moves.
    pub fn of_moves<G: Cells>(mut position: G, moves: &[G::Move], usual: &[Content]) -> Self {
        let (mut encoder, mut is_lagging) =
            (Encoder::starting_at(&position, usual, moves.len()), false);
        moves.iter().for_each(|&mv| encoder.play(mv, &mut position, &mut is_lagging));
        Self { digest: encoder.digest.finish(), plies: Some(moves.len()), ..encoder.finish() }
    }

    /// The line of these positions, unless there are none.
    pub fn through<G: Cells>(mut positions: impl Iterator<Item = G>) -> Option<Self> {
        let mut before = positions.next()?;
        let usual = before.shape().usual_contents();
        let mut encoder = Encoder::starting_at(&before, &usual, 0);
        for position in positions {
            encoder.step_to(&position, &before);
            before = position;
        }
        Some(encoder.finish())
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
    /// How many of each content the board has.
    counts: [u8; 32],
}

impl<'a> Encoder<'a> {
    fn starting_at<G: Cells>(start: &G, usual: &'a [Content], steps: usize) -> Self {
        let shape = start.shape();
        let mut encoder = Self {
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
            counts: Scarcity::usual_counts(shape.game),
        };
        encoder.encoded.scarcity = Scarcity::of(&encoder.counts);
        encoder.step_to(start, &G::start_on(Some((shape.columns, shape.rows))));
        encoder
    }

    fn finish(mut self) -> EncodedLine {
        self.encoded.signature[0] |= signature::fewness(self.fewest_pieces);
        let opening = opening::of_codes(self.encoded.shape, self.usual, &self.encoded.codes);
        EncodedLine { opening, ..self.encoded }
    }

    /// Follows a line from its first node, given the position before that. Returns the last that it played.
    #[inline(always)]
    fn line<G: Cells>(
        &mut self,
        Record { tree, .. }: &Record<G>,
        mut next: Option<NodeId>,
        mut position: G,
        on_step: &mut impl FnMut(NodeId),
    ) -> Option<NodeId> {
        let (mut is_lagging, mut last) = (false, None);
        // After a move that was not understood, the board is not the game's.
        while let Some(node) = next
            && !matches!(tree.step(node), Step::Unread(_))
            && self.encoded.codes.len() <= MOST_CODES
        {
            (last, next) = (next, tree.next(node));
            if tree.setup(node).is_none()
                && let Some(mv) = tree.move_at(node)
            {
                self.play(mv, &mut position, &mut is_lagging);
                on_step(node);
            } else if tree.setup(node).is_some() {
                self.catch_up(&mut position, &mut is_lagging);
                let before = position.clone();
                tree.apply(node, &mut position);
                position.visit_changed(&before, |cell, new| self.put::<G>(cell, new));
                let is_step = !self.changes.is_empty() || position.turn() != self.turn;
                if is_step || tree.move_at(node).is_some() {
                    self.end_step(position.turn());
                    on_step(node);
                }
            }
        }
        last
    }

    /// Most moves only shift a piece on the encoder's own board, and leave the position lagging.
    #[inline(always)]
    fn play<G: Cells>(&mut self, mv: G::Move, position: &mut G, is_lagging: &mut bool) {
        if let Some([from, to]) = position.shift_of(mv, &self.board, self.turn) {
            self.shift::<G>(from, to);
            *is_lagging = true;
        } else {
            self.catch_up(position, is_lagging);
            position.play_on_cells(mv, |cell, new| self.put::<G>(cell, new));
            self.end_step(position.turn());
        }
    }

    #[inline(always)]
    fn catch_up<G: Cells>(&self, position: &mut G, is_lagging: &mut bool) {
        if std::mem::take(is_lagging) {
            position.catch_up(&self.board, self.turn);
        }
    }

    /// Every line but the main one, each after a jump to the position that it starts from.
    #[cold]
    fn variations<G: Cells>(&mut self, record: &Record<G>, on_step: &mut impl FnMut(NodeId)) {
        let (tree, mut cursor) = (&record.tree, record.cursor());
        // A parent is added to a tree before its children.
        let mut is_lost = vec![false; tree.node_count()];
        for node in tree.ids() {
            is_lost[node.index()] = matches!(tree.step(node), Step::Unread(_))
                || tree.parent(node).is_some_and(|parent| is_lost[parent.index()]);
        }
        for first in tree.lines().into_iter().skip(1).map(|line| line.first) {
            let is_wanted = !is_lost[first.index()] && self.encoded.codes.len() <= MOST_CODES;
            let Some(fork) = tree.parent(first).filter(|_| is_wanted) else { continue };
            cursor.go_to(tree, fork);
            for (cell, new) in cursor.position().contents().into_iter().enumerate() {
                self.put::<G>(cell, new);
            }
            self.encoded.codes.push(code::JUMP);
            self.end_step(cursor.position().turn());
            on_step(fork);
            self.line(record, Some(first), cursor.position().clone(), on_step);
        }
    }

    fn step_to<G: Cells>(&mut self, position: &G, before: &G) {
        position.visit_changed(before, |cell, new| self.put::<G>(cell, new));
        self.end_step(position.turn());
    }

    /// A whole step, which passes the turn.
    #[inline(always)]
    fn shift<G: Cells>(&mut self, from: usize, to: usize) {
        let lifted = self.change::<G>(from, EMPTY);
        let taken = self.change::<G>(to, lifted.old).old;
        // Nothing asks how many cells are empty.
        let count = &mut self.counts[usize::from(taken % 32)];
        *count = count.wrapping_sub(1);
        self.note_count(taken);
        self.encoded.codes.push(code::shift_step(from, to));
        (self.turn, self.fewest_pieces) = (!self.turn, self.fewest_pieces.min(self.pieces));
    }

    /// It may be there already.
    #[inline]
    fn put<G: Cells>(&mut self, cell: usize, new: Content) {
        if self.board[cell] == new {
            return;
        }
        let change = self.change::<G>(cell, new);
        if cell < self.encoded.shape.squares() {
            self.count_change(change.old, new);
        }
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

    #[inline(always)]
    fn count_change(&mut self, old: Content, new: Content) {
        let [old, new] = [old, new].map(|content| usize::from(content % 32));
        self.counts[old] = self.counts[old].wrapping_sub(1);
        self.counts[new] = self.counts[new].wrapping_add(1);
    }

    #[inline(always)]
    fn note_count(&mut self, content: Content) {
        self.encoded.scarcity.lower(content, self.counts[usize::from(content % 32)]);
    }

    #[inline]
    fn end_step(&mut self, turn: Side) {
        self.fewest_pieces = self.fewest_pieces.min(self.pieces);
        (0..self.changes.len()).for_each(|change| self.note_count(self.changes[change].old));
        let is_gained = |&Change { new, .. }: &Change| {
            new != EMPTY && self.encoded.scarcity.is_below(new, self.counts[usize::from(new % 32)])
        };
        if self.changes.iter().any(is_gained) {
            self.encoded.signature[0] |= signature::GAINS;
        }
        let keeps_turn = std::mem::replace(&mut self.turn, turn) == turn;
        code::write_step(
            self.encoded.shape,
            &mut self.changes,
            keeps_turn,
            &mut self.encoded.codes,
        );
    }
}
