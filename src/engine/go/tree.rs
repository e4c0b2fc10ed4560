//! Monte Carlo tree search with RAVE (Gelly and Silver, 2011).
//!
//! Each round walks down the most promising moves, plays out the rest of the game, and credits the
//! result to the moves on the way. RAVE also credits it to each of their siblings that the same side
//! played later, which ranks a move roughly long before it has been tried.

use std::ops::Range;

use super::playout::Playout;
use super::prior::{self, Prior};
use crate::game::Side;
use crate::game::go::chains::{Chains, PASS, Vertex};

/// At this many visits of a move, its own results weigh as much as RAVE's.
const RAVE_EQUIVALENCE: f32 = 2500.0;
/// A leaf gets children after this many visits, and after more as the tree fills up.
const EXPANSION_VISITS: u32 = 4;
/// About 70 MiB.
const MOST_NODES: usize = 2_000_000;
/// In playouts, for each squared point of their spread.
const MEAN_WEIGHT: f32 = 2.0;
/// The playouts that find the usual result, before the search proper.
const TRIALS: u32 = 48;

/// Its figures are for the side that makes its move.
#[derive(Clone, Default)]
pub struct Node {
    at: u16,
    children: u16,
    first_child: u32,
    pub visits: u32,
    /// Games and the sum of their rewards. These start from the prior.
    games: f32,
    reward: f32,
    rave_games: f32,
    rave_reward: f32,
    /// Means over the visits.
    pub win_rate: f32,
    pub lead: f32,
}

impl Node {
    fn new((at, Prior { won, lost }): (Vertex, Prior)) -> Self {
        let games = won + lost;
        Self {
            at: at as u16,
            games,
            reward: won,
            rave_games: games,
            rave_reward: won,
            ..Self::default()
        }
    }

    pub fn vertex(&self) -> Vertex {
        self.at.into()
    }

    fn range(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    #[inline]
    fn promise(&self) -> f32 {
        let weight = 1.0 + self.rave_games * RAVE_EQUIVALENCE.recip();
        (self.rave_reward + weight * self.reward) / (self.rave_games + weight * self.games)
    }
}

/// Turns Black's lead into a reward from 0 to 1. In a close game that is mostly who wins. Once that
/// is decided it is the margin, so that the moves still make sense.
#[derive(Default)]
struct Reward {
    usual_lead: f32,
    spread: f32,
    weight_of_winning: f32,
}

impl Reward {
    fn fitted(leads: &[f32]) -> Self {
        let mean = |of: &dyn Fn(f32) -> f32| {
            leads.iter().map(|&lead| of(lead)).sum::<f32>() / leads.len() as f32
        };
        let (usual_lead, wins) = (mean(&|lead| lead), mean(&win));
        let spread = mean(&|lead| (lead - usual_lead).abs()).max(2.0);
        Self { usual_lead, spread, weight_of_winning: (5.0 * wins * (1.0 - wins)).clamp(0.2, 0.85) }
    }

    fn of(&self, lead: f32) -> f32 {
        let margin = 0.5 + 0.5 * ((lead - self.usual_lead) / self.spread).tanh();
        self.weight_of_winning * win(lead) + (1.0 - self.weight_of_winning) * margin
    }
}

fn win(lead: f32) -> f32 {
    if lead == 0.0 { 0.5 } else { f32::from(lead > 0.0) }
}

/// What a search plays for.
pub enum Goal {
    /// The game, in which White gets this much on top of its area.
    Win { komi: f32 },
    /// As many of these vertices as can be had.
    Own(Vec<Vertex>),
}

impl Goal {
    /// Finishes the playout, and returns Black's lead.
    fn lead(&self, playout: &mut Playout) -> f32 {
        playout.finish();
        match self {
            Self::Win { komi } => {
                (0..playout.board.len()).map(|at| playout.owner(at)).sum::<i32>() as f32 - komi
            }
            Self::Own(vertices) => vertices.iter().map(|&at| playout.owner(at)).sum::<i32>() as f32,
        }
    }
}

pub struct Tree {
    root: Chains,
    goal: Goal,
    nodes: Vec<Node>,
    reward: Reward,
    playout: Playout,
    path: Vec<usize>,
}

impl Tree {
    /// Only the moves that are `allowed` are tried at the root. Without any, it passes.
    pub fn new(root: &Chains, goal: Goal, allowed: impl Fn(Vertex) -> bool, seed: u64) -> Self {
        let mut playout = Playout::new(root, seed);
        let leads = Vec::from_iter((0..TRIALS).map(|_| {
            playout.restart(root);
            goal.lead(&mut playout)
        }));
        let (nodes, reward) = (vec![Node::default()], Reward::fitted(&leads));
        let mut tree = Self { root: root.clone(), goal, nodes, reward, playout, path: Vec::new() };
        let mut moves = Vec::from_iter(prior::moves(root).filter(|&(at, _)| allowed(at)));
        fastrand::Rng::with_seed(seed).shuffle(&mut moves);
        moves.extend(moves.is_empty().then_some((PASS, Prior::PASS)));
        add_children(&mut tree.nodes, 0, moves.into_iter());
        tree
    }

    pub fn playouts(&self) -> u32 {
        self.nodes[0].visits
    }

    /// The moves of the root, the most visited first.
    pub fn ranking(&self) -> Vec<&Node> {
        let mut moves = Vec::from_iter(&self.nodes[self.nodes[0].range()]);
        moves.sort_by(|a, b| b.visits.cmp(&a.visits).then(b.promise().total_cmp(&a.promise())));
        moves
    }

    /// What a move of the root leads by. The few playouts of one move are mostly luck, so they are
    /// weighed with the mean of all.
    pub fn lead(&self, first: &Node) -> f32 {
        let (visits, weight) = (first.visits as f32, MEAN_WEIGHT * self.reward.spread.powi(2));
        (visits * first.lead - weight * self.nodes[0].lead) / (visits + weight)
    }

    /// The move, and the most visited replies as long as they have been tried enough.
    pub fn line<'a>(&'a self, first: &'a Node) -> impl Iterator<Item = Vertex> {
        let reply = |node: &&Node| {
            self.nodes[node.range()]
                .iter()
                .max_by_key(|child| child.visits)
                .filter(|child| child.visits >= 8)
        };
        std::iter::successors(Some(first), reply).map(Node::vertex)
    }

    /// One round. Returns its playout.
    pub fn grow(&mut self) -> &Playout {
        self.descend();
        let lead = self.goal.lead(&mut self.playout);
        let (reward, first_move) = (self.reward.of(lead), &self.playout.first_move);
        let for_side = |side: Side| [(reward, lead), (1.0 - reward, -lead)][side];
        let mut mover = !self.root.turn;
        for (depth, &index) in self.path.iter().enumerate() {
            let ((reward, lead), node) = (for_side(mover), &mut self.nodes[index]);
            node.visits += 1;
            node.games += 1.0;
            node.reward += reward;
            node.win_rate += (win(lead) - node.win_rate) / node.visits as f32;
            node.lead += (lead - node.lead) / node.visits as f32;
            mover = !mover;
            let children = node.range();
            for child in &mut self.nodes[children] {
                let number = usize::from(first_move[child.vertex()]);
                // Arithmetic is faster here than a branch that cannot be predicted.
                let counts = f32::from(
                    (number > depth) & ((number ^ depth) & 1 == 1) & (child.vertex() != PASS),
                );
                child.rave_games += counts;
                child.rave_reward += counts * (1.0 - reward);
            }
        }
        &self.playout
    }

    fn descend(&mut self) {
        self.playout.restart(&self.root);
        self.path.clear();
        let (mut index, mut passes) = (0, 0);
        // After two passes the playout only takes off the dead stones.
        while passes < 2 && self.path.len() < self.root.len() {
            self.path.push(index);
            let (node, fullness) = (&self.nodes[index], (8 * self.nodes.len() / MOST_NODES) as u32);
            if node.children == 0 {
                if fullness >= 8 || node.visits < EXPANSION_VISITS << fullness {
                    return;
                }
                let moves = prior::moves(&self.playout.board).chain([(PASS, Prior::PASS)]);
                add_children(&mut self.nodes, index, moves);
            }
            let (children, mut best) = (self.nodes[index].range(), f32::MIN);
            for (child, node) in children.clone().zip(&self.nodes[children]) {
                let promise = node.promise();
                if promise > best {
                    (index, best) = (child, promise);
                }
            }
            let at = self.nodes[index].vertex();
            self.playout.play(at);
            passes = if at == PASS { passes + 1 } else { 0 };
        }
        self.path.push(index);
    }
}

fn add_children(
    nodes: &mut Vec<Node>,
    parent: usize,
    moves: impl Iterator<Item = (Vertex, Prior)>,
) {
    let first = nodes.len();
    nodes.extend(moves.map(Node::new));
    (nodes[parent].first_child, nodes[parent].children) =
        (first as u32, (nodes.len() - first) as u16);
}
