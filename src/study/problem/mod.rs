//! Makes a level of any record: where it starts, who solves it, and what counts as solved.

mod attempt;
#[cfg(test)]
pub mod tests;

pub use attempt::{Attempt, Status};

use crate::game::{Game, GameKind, History, Notation, Outcome, Refereed, Side};
use crate::record::{AnswerKey, Field, Identity, NodeHashes, NodeId, Record, options};
use crate::text::{self, name::has_phrase};

/// A longer line from the usual start is a game, of which only the finish is asked.
const GAME_PLIES: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal<M> {
    /// Find the record's moves. `mate` is the length in plies, if they mate.
    Line { mate: Option<usize> },
    /// EPD's `bm` and `am`: one of the best if any are given, and none of those to avoid.
    Choice { best: Vec<M>, avoid: Vec<M> },
    /// Against the engine, within so many plies.
    Mate(usize),
    /// Against the engine.
    Win,
    /// Against the engine. A win will do.
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAProblem {
    #[error("the record gives no answer")]
    NoAnswer,
    #[error("the game is already over")]
    Over,
}

#[derive(Clone, Debug)]
pub struct Problem<G: Game> {
    pub record: Record<G>,
    /// What progress is kept under.
    pub identity: Identity,
    pub start: NodeId,
    pub solver: Side,
    pub goal: Goal<G::Move>,
    key: AnswerKey,
}

impl<G: Refereed> Problem<G> {
    pub fn new(record: Record<G>) -> Result<Self, NotAProblem> {
        let (tree, start) = (&record.tree, start(&record));
        let position = record.position_at(start);
        let (solver, goal) = match options(tree, start).is_empty() {
            true => bare_goal(&record, &position)?,
            false => (solver(&record, start, position.turn()), Goal::Line { mate: None }),
        };
        let (identity, key) =
            (NodeHashes::of(&record).identity(&record), AnswerKey::new(&record, start, solver));
        let mut problem = Self { record, identity, start, solver, goal, key };
        if matches!(problem.goal, Goal::Line { .. }) {
            let (record, line) = (&problem.record, problem.line_from(start));
            let waiting = usize::from(position.turn() != solver);
            let last =
                *line.last().filter(|_| line.len() > waiting).ok_or(NotAProblem::NoAnswer)?;
            let mates = record.position_at(last).outcome() == Some(Outcome::Win(solver));
            problem.goal = Goal::Line { mate: mates.then_some(line.len() - waiting) };
        }
        Ok(problem)
    }

    /// The main answer from a node on.
    fn line_from(&self, node: NodeId) -> Vec<NodeId> {
        let next = |&node: &NodeId| self.key.moves(&self.record.tree, node).first().copied();
        std::iter::successors(next(&node), next).collect()
    }

    /// The answer's moves from the start. A position that is played out has none.
    pub fn solution(&self) -> Vec<G::Move> {
        match &self.goal {
            Goal::Choice { best, .. } => Vec::from_iter(best.first().copied()),
            _ => self
                .line_from(self.start)
                .into_iter()
                .filter_map(|node| self.record.tree.move_at(node))
                .collect(),
        }
    }

    /// The comment at the start, unless it names the answer.
    pub fn statement(&self) -> Option<String> {
        let (tree, position) = (&self.record.tree, self.record.position_at(self.start));
        let comment = tree.ancestry(self.start).find_map(|node| tree.remarks(node))?;
        let folded = text::fold(&comment);
        let names_it = |&mv: &G::Move| {
            // Nobody writes SGF's letters in a comment, and `to` or `as` would pass for them.
            let notations = G::NOTATIONS.iter().filter(|&&notation| notation != Notation::Sgf);
            let mut names = notations.map(|&notation| position.write_move(mv, notation));
            names.any(|name| has_phrase(&folded, &text::fold(name.trim_end_matches(['+', '#']))))
        };
        (!self.solution().first().is_some_and(names_it)).then_some(comment)
    }

    /// The comments on the moves that lead to a node, the latest first.
    pub fn lesson(&self, node: NodeId) -> Option<String> {
        let tree = &self.record.tree;
        let way = tree.ancestry(node).take_while(|&node| node != self.start);
        let comments = Vec::from_iter(way.filter_map(|node| tree.remarks(node)));
        (!comments.is_empty()).then(|| comments.join("\n"))
    }

    pub fn history(&self) -> History<G> {
        History::at(&self.record, self.start)
    }

    /// `White to play and mate in 2`.
    pub fn task(&self) -> String {
        let aim = match self.goal {
            Goal::Line { mate: Some(plies) } | Goal::Mate(plies) => {
                format!(" and mate in {}", G::KIND.mate_length(plies as u32))
            }
            Goal::Win => " and win".to_owned(),
            Goal::Draw => " and draw".to_owned(),
            Goal::Line { mate: None } | Goal::Choice { .. } => String::new(),
        };
        format!("{} to play{aim}", G::KIND.side_name(self.solver))
    }
}

fn start<G: Game>(record: &Record<G>) -> NodeId {
    let tree = &record.tree;
    let opening = tree.line_from(NodeId::ROOT).take_while(|&node| tree.ply(node) == 0);
    let edits = opening.filter(|&node| tree.setup(node).is_some());
    let start = edits.last().unwrap_or(NodeId::ROOT);
    let (position, plies) = (record.position_at(start), tree.main_moves().count());
    let pieces = position.pieces();
    let is_usual = pieces == G::default().pieces() || !pieces.contains(char::is_alphabetic);
    if plies <= GAME_PLIES || !is_usual && record.header.handicap == 0 {
        return start;
    }
    let last_mover = if plies % 2 == 1 { position.turn() } else { !position.turn() };
    record.node_after(
        plies - if record.header.winner == Some(Outcome::Win(!last_mover)) { 2 } else { 1 },
    )
}

/// The side to move, unless the line opens with the opponent's move.
fn solver<G: Game>(record: &Record<G>, start: NodeId, turn: Side) -> Side {
    let is_lichess =
        ["FEN", "Moves"].iter().all(|name| record.tags.first_in_any_case(name).is_some());
    match record.position_at(record.tree.end_of_line(start)).outcome() {
        Some(Outcome::Win(winner)) => winner,
        _ if is_lichess && G::KIND == GameKind::Chess => !turn,
        _ => turn,
    }
}

fn bare_goal<G: Refereed>(
    record: &Record<G>,
    position: &G,
) -> Result<(Side, Goal<G::Move>), NotAProblem> {
    if G::PLACES_STONES {
        return Err(NotAProblem::NoAnswer);
    }
    if position.ruling().is_some() {
        return Err(NotAProblem::Over);
    }
    let [best, avoid] = ["bm", "am"].map(|opcode| record.moves_in_tag(opcode, position));
    let mate = record.tags.first("dm").and_then(|moves| moves.trim().parse::<i16>().ok());
    let title = [Field::Title, Field::Event]
        .map(|field| record.header.get(field).unwrap_or_default())
        .join(" ");
    let asks_draw = ["and draw", "to draw", "先和", "巧和", "例和"]
        .iter()
        .any(|words| title.to_lowercase().contains(words));
    let turn = position.turn();
    Ok(match (mate, record.header.winner) {
        _ if !best.is_empty() || !avoid.is_empty() => (turn, Goal::Choice { best, avoid }),
        (Some(moves @ 1..), _) => (turn, Goal::Mate(2 * usize::from(moves.unsigned_abs()) - 1)),
        (Some(moves @ ..=-1), _) => (!turn, Goal::Mate(2 * usize::from(moves.unsigned_abs()) - 1)),
        (_, Some(Outcome::Win(winner))) => (winner, Goal::Win),
        (_, winner) if winner.is_some() || asks_draw => (turn, Goal::Draw),
        _ => (turn, Goal::Win),
    })
}
