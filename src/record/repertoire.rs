//! Tells a repertoire, which is a tree of moves to be learnt by one side, from a game or a problem.

use super::{AnswerKey, Evaluations, Field, NodeId, Record};
use crate::game::{Game, GameKind, Side};

/// Names the side whose repertoire it is, and which sits at the foot of the board.
pub const ORIENTATION: &str = "Orientation";

impl<G: Game> Record<G> {
    pub fn orientation(&self) -> Option<Side> {
        let word = self.tags.first_in_any_case(ORIENTATION)?.trim().to_lowercase();
        let others = [["first", "sente", "先手"], ["second", "gote", "後手"]];
        Side::BOTH.into_iter().find(|&side| {
            let colour = G::KIND.colour(side);
            // Programs that were made for chess call xiangqi's Red White.
            let is_white = G::KIND == GameKind::Xiangqi && side == Side::First && word == "white";
            word == colour || word == colour[..1] || others[side].contains(&&*word) || is_white
        })
    }

    /// Whether it is a game in which an engine has faulted a move.
    pub fn is_reviewed(&self) -> bool {
        let mut notes = self.tree.line_from(NodeId::ROOT).filter_map(|node| self.tree.notes(node));
        let is_faulted = notes.any(|notes| notes.glyphs().iter().any(|it| matches!(it, 2 | 4 | 6)));
        is_faulted && !self.is_problem() && Evaluations::of(self).is_some()
    }

    pub fn is_repertoire(&self) -> bool {
        let (tree, header) = (&self.tree, &self.header);
        let titles = [Field::Title, Field::Event].into_iter().filter_map(|field| header.get(field));
        let is_called_one = titles.map(str::to_lowercase).any(|title| title.contains("repertoire"));
        let has_forks = tree.ids().any(|node| tree.starts_variation(node));
        let has_players = Side::BOTH.iter().all(|&side| header.get(Field::Player(side)).is_some());
        let is_oriented = self.orientation().is_some();
        let ends_in_mate = || self.position_at(tree.end_of_line(NodeId::ROOT)).outcome().is_some();
        let has_answer = || {
            G::PLACES_STONES && AnswerKey::new(self, NodeId::ROOT, self.start.turn()).is_marked()
        };
        match () {
            _ if tree.move_count() == 0 => false,
            _ if is_called_one => true,
            _ if self.is_problem() => is_oriented && has_forks && !ends_in_mate(),
            _ if is_oriented => header.winner.is_none() || !has_players,
            _ => has_forks && header.winner.is_none() && !has_answer() && !self.is_reviewed(),
        }
    }
}
