//! What a merge holds of a game until the tree is grown. A million of them must fit in memory.

use std::borrow::Cow;

use super::{Merge, notes};
use crate::format::Tagged;
use crate::game::{Cells, Game, Outcome, Side};
use crate::record::{Field, NodeId, Notes, ORIENTATION, Record, Step, Tree};
use crate::study::repertoire::start_of;

pub struct Line<G: Game> {
    pub moves: Box<[G::Move]>,
    pub winner: Option<Outcome>,
    /// A bit for each of the board's turns that lays its start on the tree's.
    pub turns: u8,
    /// Its players and event, for where no other game goes with it.
    pub name: Box<str>,
    /// Whether it stops at a move that cannot be read, or at an edit of the board.
    pub is_cut: bool,
    annotations: Option<Box<Annotations<G>>>,
}

enum Annotations<G: Game> {
    /// Each by its ply.
    MainLine(Vec<(usize, Notes<G>)>),
    /// With the node at which the moves begin.
    Tree(Tree<G>, NodeId),
}

/// A start, and the tags on which the games from it agree.
pub struct Heading<G: Game> {
    pub start: G,
    players: [Option<Box<str>>; 2],
    komi: Option<f64>,
    handicap: u8,
    orientation: Option<Side>,
}

impl<G: Cells> Line<G> {
    pub fn of(record: Record<G>, Merge { plies, min_games, .. }: Merge) -> (Self, Heading<G>) {
        let ((first, start), orientation) = (start_of(&record), record.orientation());
        let Record { header, tree, .. } = record;
        let is_sound = |&node: &NodeId| {
            tree.depth(node) <= tree.depth(first)
                || tree.setup(node).is_none() && !matches!(tree.step(node), Step::Unread(_))
        };
        let nodes = || {
            tree.line_from(NodeId::ROOT)
                .take_while(is_sound)
                .take_while(|&it| tree.ply(it) <= plies)
        };
        let moves = nodes().filter_map(|node| tree.move_at(node)).collect();
        let notes = nodes().filter_map(|node| {
            Some((tree.ply(node), tree.notes(node).filter(|it| notes::is_kept(it))?))
        });
        let notes =
            Vec::from_iter(notes.map(|(ply, notes)| (ply, Notes { setup: None, ..notes.clone() })));
        let is_cut =
            tree.line_from(first).take_while(|&it| tree.ply(it) <= plies).any(|it| !is_sound(&it));
        let has_lines =
            || tree.ids().any(|node| tree.starts_variation(node) && tree.ply(node) <= plies);
        let annotations = match min_games <= 1 && has_lines() {
            true => Some(Annotations::Tree(tree, first).into()),
            false => (!notes.is_empty()).then(|| Annotations::MainLine(notes).into()),
        };
        let name = || {
            let date = header.date().map(|date| date.to_string());
            let parts = [header.pairing(), header.headline().map(str::to_owned), date];
            Vec::from_iter(parts.into_iter().flatten()).join(", ").into()
        };
        let name = if min_games > 1 { Box::default() } else { name() };
        let players = Side::BOTH.map(|side| header.get(Field::Player(side)).map(Box::from));
        let heading =
            Heading { start, players, komi: header.komi, handicap: header.handicap, orientation };
        (Self { moves, winner: header.winner, turns: 0, name, is_cut, annotations }, heading)
    }

    pub fn is_annotated(&self) -> bool {
        self.annotations.is_some()
    }

    /// Its moves with their annotations, and the node at which they begin.
    pub fn annotated(&self) -> Option<(Cow<'_, Tree<G>>, NodeId)> {
        let all = match &**self.annotations.as_ref()? {
            Annotations::Tree(tree, first) => return Some((Cow::Borrowed(tree), *first)),
            Annotations::MainLine(notes) => notes,
        };
        let (mut tree, mut node) = (Tree::default(), NodeId::ROOT);
        for (ply, notes) in all {
            node = self.moves[tree.ply(node)..*ply]
                .iter()
                .fold(node, |it, &mv| tree.add(it, Step::Move(mv)));
            node = tree.add(node, Step::Pause);
            *tree.notes_mut(node) = notes.clone();
        }
        Some((Cow::Owned(tree), NodeId::ROOT))
    }
}

impl<G: Tagged> Heading<G> {
    pub fn agree_with(&mut self, other: &Self) {
        for (own, others) in self.players.iter_mut().zip(&other.players) {
            own.take_if(|own| Some(&*own) != others.as_ref());
        }
        self.komi.take_if(|own| Some(*own) != other.komi);
        self.orientation.take_if(|own| Some(*own) != other.orientation);
    }

    pub fn over(self, tree: Tree<G>) -> Record<G> {
        let mut record = Record { tree, ..Record::new(self.start) };
        (record.header.komi, record.header.handicap) = (self.komi, self.handicap);
        for (side, name) in Side::BOTH.into_iter().zip(self.players) {
            record.header.fill(Field::Player(side), String::from(name.unwrap_or_default()));
        }
        self.orientation.into_iter().for_each(|it| record.set_tag(ORIENTATION, G::KIND.colour(it)));
        record
    }
}
