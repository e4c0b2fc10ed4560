//! A record as it is stored, gathered before it is played: who starts, which way the board
//! faces and how the text is encoded are known only afterwards.

use std::fmt::Display;

use crate::format::Tagged;
use crate::game::xiangqi::{Move, Square, Xiangqi};
use crate::game::{Game, GameKind, MoveError, Side};
use crate::record::{
    AnyRecord, Builder, Fault, FaultKind, Field, Header, MAX_NODES, NodeId, Step, Tags,
};
use crate::text::encoding::Encoding;

/// The number of the node that holds the opening comment.
pub const ROOT: usize = 0;

/// A move, or what was stored in its place.
pub type CodedMove = Result<Move, Box<str>>;

pub fn coded_move([from, to]: [Option<Square>; 2], stored: impl Display) -> CodedMove {
    from.zip(to).map(|(from, to)| Move { from, to }).ok_or_else(|| stored.to_string().into())
}

/// Reads a square written as the digits of its file and row.
pub fn digit_square(&[x, row]: &[u8; 2]) -> Option<Square> {
    Square::from_row(x.wrapping_sub(b'0'), row.wrapping_sub(b'0'))
}

/// Reads `7747`.
pub fn digit_move(text: &str) -> CodedMove {
    match text.as_bytes().as_chunks() {
        ([from, to], []) => coded_move([from, to].map(digit_square), text),
        _ => Err(text.into()),
    }
}

#[derive(Default)]
pub struct Draft {
    /// Its side to move counts only if there is no first move to tell.
    pub start: Xiangqi,
    pub tags: Tags,
    pub warnings: Vec<Fault>,
    pub encoding: Option<&'static Encoding>,
    /// Numbered from 1, each after its parent.
    moves: Vec<Node>,
    comments: Vec<(usize, String)>,
}

struct Node {
    parent: usize,
    mv: CodedMove,
    offset: usize,
}

impl Draft {
    /// Adds a tag, unless its value is blank.
    pub fn tag(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() {
            self.tags.push(name, value.trim());
        }
    }

    pub fn comment(&mut self, node: usize, text: &str) {
        if !text.trim_end().is_empty() {
            self.comments.push((node, text.trim_end().to_owned()));
        }
    }

    pub fn warn(&mut self, offset: usize, message: impl Into<String>) {
        Fault::syntax(message).at(offset).add_to(&mut self.warnings);
    }

    /// A start that cannot be read is an empty board, on which the moves stay text.
    pub fn set_start(&mut self, start: Result<Xiangqi, impl Display>, offset: usize) {
        self.start = start.unwrap_or_else(|cause| {
            self.warn(offset, format!("the position cannot be read: {cause}"));
            Xiangqi::from_pieces([])
        });
    }

    /// Keeps what was read before a fault, which becomes a warning.
    pub fn warn_if_cut(&mut self, read: Result<(), Fault>) {
        self.warnings.extend(read.err().map(|fault| Fault { kind: FaultKind::Syntax, ..fault }));
    }

    /// The number of the node that was added last.
    pub fn last(&self) -> usize {
        self.moves.len()
    }

    /// Adds a move after the node `parent`, and gives its number.
    pub fn add(&mut self, parent: usize, mv: CodedMove, offset: usize) -> usize {
        // One node too many is enough for `finish` to refuse the record.
        if self.moves.len() <= MAX_NODES {
            self.moves.push(Node { parent, mv, offset });
        }
        self.last()
    }

    /// Turns the board half round if the game starts on the far side, as Black saw it.
    pub fn turn_to_red(&mut self) {
        if self.first_move().is_some_and(|mv| mv.from.across_river(Side::First)) {
            for mv in self.moves.iter_mut().flat_map(|node| &mut node.mv) {
                *mv = Move { from: mv.from.opposite(), to: mv.to.opposite() };
            }
        }
    }

    fn first_move(&self) -> Option<Move> {
        self.moves.first()?.mv.as_ref().ok().copied()
    }

    /// How many moves of a single line are legal before the first that is not.
    pub fn legal_plies(&self) -> usize {
        let mut position = self.start.clone();
        let moves = self.moves.iter().map_while(|node| node.mv.as_ref().ok());
        moves.map_while(|&mv| position.judge(mv).ok().map(|()| position.play(mv))).count()
    }

    pub fn finish(mut self) -> Result<AnyRecord, Fault> {
        if let Some(first) = self.first_move() {
            self.start.set_turn(self.start.mover(first));
        }
        let mut builder = Builder::new(self.start);
        let mut ids = vec![NodeId::ROOT];
        for node in self.moves {
            builder.go_to(ids[node.parent]);
            builder.offset = node.offset;
            ids.push(play(&mut builder, node.mv)?);
        }
        let mut header = header_of(&self.tags);
        header.encoding = self.encoding;
        let mut record = builder.finish(header, self.tags);
        for (node, comment) in self.comments {
            record.tree.notes_mut(ids[node]).add_comment(&comment);
        }
        self.warnings.into_iter().for_each(|fault| fault.add_to(&mut record.warnings));
        Ok(record.into())
    }
}

/// Any move of a piece is played, legal or not. After a move of none, the line is kept as text.
fn play(builder: &mut Builder<Xiangqi>, mv: CodedMove) -> Result<NodeId, Fault> {
    match mv {
        Ok(mv) if !builder.is_lost() && builder.position().piece_at(mv.from).is_some() => {
            builder.add(Step::Move(mv))
        }
        Ok(mv) => builder.add_written(&mv.to_string(), |_| Err(MoveError::Impossible)),
        Err(stored) => builder.add_written(&stored, |_| Err(MoveError::Syntax)),
    }
}

pub fn header_of(tags: &Tags) -> Header<'static> {
    let mut header = Header::new(GameKind::Xiangqi);
    for (name, values) in tags.iter() {
        if let Some(field) = Xiangqi::field_of(name) {
            values.iter().for_each(|value| header.fill(field, value.clone()));
        }
    }
    header.winner = header.get(Field::Result).and_then(Xiangqi::winner_of);
    header
}

/// Follows a tree that is stored as a node, all that follows it, and then its next sibling.
pub struct TreeOrder {
    /// The parents of the nodes that are still to come, the next one's last.
    parents: Vec<usize>,
}

impl TreeOrder {
    pub fn new(root_has_child: bool) -> Self {
        Self { parents: Vec::from_iter(root_has_child.then_some(ROOT)) }
    }

    /// The parent of the next node, unless the tree is complete.
    pub fn parent(&self) -> Option<usize> {
        self.parents.last().copied()
    }

    pub fn pass(&mut self, node: usize, has_child: bool, has_sibling: bool) {
        if !has_sibling {
            self.parents.pop();
        }
        self.parents.extend(has_child.then_some(node));
    }
}
