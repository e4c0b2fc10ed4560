//! Names for a record and for the nodes in it, which outlast renaming and converting.
//!
//! They are kept in users' files, so what goes into a hash must not change.

use std::fmt;
use std::hash::Hasher;
use std::num::ParseIntError;
use std::str::FromStr;

use fnv::FnvHasher;

use super::{AnswerKey, AnyRecord, Field, NodeId, Record, with_record};
use crate::game::{Game, Outcome, PositionKey, Side};
use crate::text;

/// A hash of a record's game, starting pieces, main line and players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub u64);

/// What a star or a level's progress belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    pub game_id: GameId,
    pub task: Task,
}

/// A hash of what tells apart the records with one [`GameId`]: the side to move, the variant, and
/// a problem's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Task(pub u64);

impl Identity {
    pub fn of(record: &AnyRecord) -> Self {
        with_record!(record, record => NodeHashes::of(record).identity(record))
    }

    /// That of an exercise which belongs to a position, in whatever record it arises.
    pub fn of_position(position: PositionKey, exercise: &str) -> Self {
        Self { game_id: GameId(position.0), task: Task(extended(1, exercise)) }
    }
}

/// Both are stored as sixteen hexadecimal digits.
macro_rules! stored_as_hex {
    ($($hash:ident),*) => {$(
        impl fmt::Display for $hash {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{:016x}", self.0)
            }
        }

        impl FromStr for $hash {
            type Err = ParseIntError;

            fn from_str(text: &str) -> Result<Self, ParseIntError> {
                u64::from_str_radix(text, 16).map(Self)
            }
        }
    )*};
}
stored_as_hex!(GameId, Task);

/// A node, named by the moves that lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub moves: u64,
    /// Which of the nodes with those moves it is, from 0. The others hold only notes or an ending.
    pub nth: usize,
}

pub struct NodeHashes {
    pub game_id: GameId,
    /// For each node, a hash of the moves that lead to it.
    moves: Vec<(NodeId, u64)>,
}

impl NodeHashes {
    pub fn of<G: Game>(record: &Record<G>) -> Self {
        let tree = &record.tree;
        let mut moves: Vec<(NodeId, u64)> = Vec::with_capacity(tree.node_count());
        for node in tree.ids() {
            let before = tree.parent(node).map_or(1, |parent| moves[parent.index()].1);
            let mv = tree.move_at(node).map(|mv| record.start.write_move(mv, G::COORDINATES));
            moves.push((node, mv.map_or(before, |mv| extended(before, &mv))));
        }
        let main_line = moves[tree.end_of_line(NodeId::ROOT).index()].1;
        let start = record.position_at(record.node_after(0)).pieces();
        let [first, second] = Side::BOTH
            .map(|side| text::fold(record.header.get(Field::Player(side)).unwrap_or_default()));
        let hash = [G::KIND.id(), &start, &first, &second].into_iter().fold(main_line, extended);
        Self { game_id: GameId(hash), moves }
    }

    /// That of the record that these are the hashes of.
    pub fn identity<G: Game>(&self, record: &Record<G>) -> Identity {
        let (start, first) = (record.node_after(0), record.tree.main_moves().next());
        let position = record.position_at(start);
        // A stone's coordinates do not say whose it is.
        let turn = first.map_or(position.turn(), |mv| position.mover(mv));
        let fen = position.fen().unwrap_or_default();
        let rights = fen.split(' ').skip(1).filter(|field| !text::is_number(field));
        let words = [["first", "second"][turn], position.variant_name()].into_iter().chain(rights);
        let mut task = words.fold(1, extended);
        if record.is_problem() {
            task = self
                .answer(record, &position, turn)
                .iter()
                .fold(task, |task, it| extended(task, it));
        }
        Identity { game_id: self.game_id, task: Task(task) }
    }

    /// The ends of the right lines, and what the tags ask of a position without moves. Sorted.
    fn answer<G: Game>(&self, record: &Record<G>, position: &G, solver: Side) -> Vec<String> {
        let (mut words, mut pending) = (Vec::new(), vec![record.node_after(0)]);
        let key = AnswerKey::new(record, pending[0], solver);
        while let Some(node) = pending.pop() {
            match key.moves(&record.tree, node)[..] {
                [] => words.push(self.moves_to(node).to_string()),
                ref next => pending.extend(next),
            }
        }
        if record.tree.move_count() == 0 {
            for opcode in ["bm", "am"] {
                let moves = record.moves_in_tag(opcode, position).into_iter();
                words.extend(
                    moves.map(|mv| format!("{opcode} {}", position.write_move(mv, G::COORDINATES))),
                );
            }
            words.extend(record.tags.first("dm").map(|moves| format!("dm {}", moves.trim())));
            words.extend(record.header.winner.map(|winner| match winner {
                Outcome::Win(side) => ["1-0", "0-1"][side].to_owned(),
                Outcome::Draw => "draw".to_owned(),
            }));
        }
        words.sort();
        words
    }

    /// A hash of the moves that lead to the node.
    pub fn moves_to(&self, node: NodeId) -> u64 {
        self.moves[node.index()].1
    }

    pub fn place(&self, node: NodeId) -> Place {
        let moves = self.moves_to(node);
        Place { moves, nth: self.nodes_after(moves).take_while(|&other| other != node).count() }
    }

    /// A format may have dropped the very node. Then it is the nearest with the same moves.
    pub fn node(&self, place: Place) -> Option<NodeId> {
        self.nodes_after(place.moves).take(place.nth.saturating_add(1)).last()
    }

    fn nodes_after(&self, moves: u64) -> impl Iterator<Item = NodeId> {
        self.moves.iter().filter(move |known| known.1 == moves).map(|known| known.0)
    }
}

fn extended(hash: u64, text: &str) -> u64 {
    let mut hasher = FnvHasher::with_key(hash);
    hasher.write(text.as_bytes());
    hasher.write(b"\n");
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Folding draws on the tables of three crates. If this fails after an update, hold the crate
    /// back, or give the identity a folding of its own that keeps the old forms.
    #[test]
    fn names_fold_as_they_did_in_the_first_release() {
        // Unicode never changes how a character decomposes, and these ranges have few gaps to fill.
        let scripts = [
            (' '..='ԯ', 0x53fc_0dd0_377e_63d0),
            ('Ḁ'..='⁞', 0xa22d_d771_c880_40d7),
            ('\u{3000}'..='ヿ', 0x2175_6ae0_3860_724a),
            ('㐀'..='\u{9fcc}', 0x8210_1a2b_fc80_e505),
            ('가'..='힣', 0xc024_9d46_79ef_e83d),
            ('\u{f900}'..='\u{fad9}', 0x2f76_33cc_cafa_3a18),
            ('！'..='ﾟ', 0x3328_23ca_9701_63cd),
            ('\u{20000}'..='\u{2fa1d}', 0xebef_f1fa_7ecc_1c6b),
        ];
        for (characters, hash) in scripts {
            let folded = text::fold(&String::from_iter(characters.clone()));
            assert_eq!(extended(1, &folded), hash, "{characters:?}");
        }
    }
}
