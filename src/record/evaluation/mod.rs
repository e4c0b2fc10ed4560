//! The evaluations that engines have left in a record, all from the first player's side.

mod read;
mod write;

use std::collections::HashMap;

use super::{NodeId, Record, Tree};
use crate::game::{Game, GameKind, Side};

/// A change of lead this large is ten points of winning chance.
const BIG_SWING: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evaluation {
    /// In hundredths of a pawn, or in Go of a point.
    Score(f32),
    /// Who mates, and in how many moves if that is known.
    Mate(Side, Option<u32>),
    /// In per cent.
    WinRate(f32),
}

impl Evaluation {
    /// Turns one that is from `side`'s point of view.
    pub fn by(self, side: Side) -> Self {
        match self {
            _ if side == Side::First => self,
            Self::Score(score) => Self::Score(0.0 - score),
            Self::Mate(winner, moves) => Self::Mate(!winner, moves),
            Self::WinRate(rate) => Self::WinRate(100.0 - rate),
        }
    }

    /// From -1 for a lost game to 1 for a won one.
    pub fn lead(self, game: GameKind) -> f32 {
        // The score at which the leader wins about three games in four.
        let clear_lead = match game {
            GameKind::Go => 500.0,
            GameKind::Shogi => 600.0,
            GameKind::Xiangqi | GameKind::Chess => 270.0,
        };
        match self {
            Self::Score(score) => (score / clear_lead / 2.0).tanh(),
            Self::Mate(winner, _) => [1.0, -1.0][winner],
            Self::WinRate(rate) => (rate / 50.0 - 1.0).clamp(-1.0, 1.0),
        }
    }

    /// As the game's players write it.
    pub fn text(self, game: GameKind) -> String {
        match (self, game) {
            (Self::Score(score), GameKind::Go) => {
                format!("{}+{:.1}", if score < 0.0 { 'W' } else { 'B' }, score.abs() / 100.0)
            }
            (Self::Score(score), GameKind::Chess) => format!("{:+.2}", score / 100.0),
            (Self::Score(score), _) => format!("{score:+.0}"),
            (Self::Mate(winner, Some(moves @ 1..)), _) => format!("{}#{moves}", ['+', '-'][winner]),
            (Self::Mate(winner, _), _) => format!("{} mates", game.side_name(winner)),
            (Self::WinRate(rate), _) => format!("{} {rate:.1}%", game.side_name(Side::First)),
        }
    }
}

pub struct Evaluations(HashMap<NodeId, Evaluation>);

impl Evaluations {
    /// `None` if the record has too few to compare.
    pub fn of<G: Game>(record: &Record<G>) -> Option<Self> {
        let tree = &record.tree;
        let mut found = HashMap::new();
        let profile = tree.line_from(NodeId::ROOT).find_map(|node| tree.extra(node, "evp").first());
        if let Some(profile) = profile {
            let (first_ply, values) = read::profile(profile);
            let nodes = tree
                .line_from(NodeId::ROOT)
                .filter(|&node| node == NodeId::ROOT || tree.move_at(node).is_some());
            found.extend(
                nodes.skip(first_ply).zip(values).filter_map(|(node, value)| Some((node, value?))),
            );
        }
        found.extend(
            tree.ids().filter_map(|node| {
                Some((node, read::notes(tree.notes(node)?, mover(record, node))?))
            }),
        );
        (found.len() > 1).then_some(Self(found))
    }

    pub fn at(&self, node: NodeId) -> Option<Evaluation> {
        self.0.get(&node).copied()
    }

    /// The lead at each node of a line. It holds over a gap, but not beyond the last evaluation.
    pub fn leads(&self, line: &[NodeId], game: GameKind) -> Vec<f32> {
        let known =
            line.iter().rposition(|node| self.0.contains_key(node)).map_or(0, |last| last + 1);
        let held = line[..known].iter().scan(0.0, |lead, &node| {
            *lead = self.at(node).map_or(*lead, |value| value.lead(game));
            Some(*lead)
        });
        held.chain(std::iter::repeat(0.0)).take(line.len()).collect()
    }

    /// The evaluations before and at the node, if they are far apart.
    pub fn swing<G: Game>(&self, tree: &Tree<G>, node: NodeId) -> Option<[Evaluation; 2]> {
        let after = self.at(node)?;
        let before = tree.ancestry(node).skip(1).find_map(|node| self.at(node))?;
        ((after.lead(G::KIND) - before.lead(G::KIND)).abs() >= BIG_SWING).then_some([before, after])
    }
}

/// Who has moved last, without replaying the game. Go's moves name their side.
fn mover<G: Game>(record: &Record<G>, node: NodeId) -> Side {
    let (tree, start) = (&record.tree, &record.start);
    match tree.move_at(node) {
        Some(mv) if G::PLACES_STONES => start.mover(mv),
        _ if tree.ply(node) % 2 == 1 => start.turn(),
        _ => !start.turn(),
    }
}
