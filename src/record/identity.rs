//! Names for a record and for the nodes in it, which outlast renaming and converting.
//!
//! They are kept in users' files, so what goes into a hash must not change.

use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;

use super::{AnyRecord, Field, NodeId, Record, with_record};
use crate::game::{Game, Side};
use crate::text;

/// A hash of a record's game, start, main line and players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity(pub u64);

impl Identity {
    pub fn of(record: &AnyRecord) -> Self {
        with_record!(record, record => Landmarks::of(record).identity)
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 16).ok().map(Self)
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A node, named by the moves that lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub moves: u64,
    /// Which of the nodes with those moves it is, from 0. The others hold only notes or an ending.
    pub nth: usize,
}

pub struct Landmarks {
    pub identity: Identity,
    /// For each node, a hash of the moves that lead to it.
    moves: Vec<(NodeId, u64)>,
}

impl Landmarks {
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
        Self { identity: Identity(hash), moves }
    }

    pub fn place(&self, node: NodeId) -> Place {
        let (_, moves) = self.moves[node.index()];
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
