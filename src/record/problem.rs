//! Makes a level of any record: where it starts, who solves it, and what counts as solved.

use std::sync::Arc;

use super::{
    AnswerKey, Caption, Evaluation, Evaluations, Field, Identity, NodeHashes, NodeId, Notes,
    Record, options,
};
use crate::game::{
    Cells, Game, GameKind, History, Notation, Outcome, PositionKey, Refereed, Side, is_legal,
};
use crate::text::{self, name::has_phrase};

/// A longer line from the usual start is a game, of which only the finish is asked.
const GAME_PLIES: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum Goal<M> {
    /// Find the record's moves. `mate` is the length in plies, if they mate.
    Line { mate: Option<usize> },
    /// EPD's `bm` and `am`: one of the best if any are given, and none of those to avoid.
    Choice { best: Vec<M>, avoid: Vec<M> },
    /// A move in place of a game's mistake: one that the record has, or another that keeps the
    /// position's `value`.
    Improve { mistake: M, better: Vec<M>, value: Option<Evaluation> },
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
    pub record: Arc<Record<G>>,
    /// What progress is kept under.
    pub identity: Identity,
    pub start: NodeId,
    /// The one at the start.
    pub position: G,
    pub solver: Side,
    pub goal: Goal<G::Move>,
    /// Only a line has one.
    key: Option<AnswerKey>,
}

impl<G: Refereed + Cells> Problem<G> {
    /// One for each move of the main line that is marked `?` or `??`, and has a variation in its place.
    /// Progress at it goes by the position, so it outlasts another review.
    pub fn of_mistakes(record: &Arc<Record<G>>) -> Vec<Self> {
        let (tree, mut cursor, values) = (&record.tree, record.cursor(), Evaluations::of(record));
        let is_mistake = |node: &NodeId| tree.notes(*node).is_some_and(Notes::is_mistake);
        let pose = |node| {
            let (start, mistake) = (tree.parent(node)?, tree.move_at(node)?);
            let position = cursor.position_before(tree, node);
            let others = options(tree, start).into_iter().filter(|other| !is_mistake(other));
            let others = others.filter_map(|other| tree.move_at(other));
            let better =
                Vec::from_iter(others.filter(|&mv| mv != mistake && is_legal(&position, mv)));
            better.first().filter(|_| tree.setup(node).is_none())?;
            let value = values.as_ref().and_then(|values| values.at(start));
            let (record, goal) = (record.clone(), Goal::Improve { mistake, better, value });
            let identity = Identity::of_position(PositionKey::of(&position), "mistake");
            Some(Self {
                record,
                identity,
                start,
                solver: position.turn(),
                position,
                goal,
                key: None,
            })
        };
        tree.line_from(NodeId::ROOT).filter(is_mistake).filter_map(pose).collect()
    }
}

impl<G: Refereed> Problem<G> {
    pub fn new(record: impl Into<Arc<Record<G>>>) -> Result<Self, NotAProblem> {
        let record = record.into();
        let (tree, start) = (&record.tree, start(&record));
        let position = record.position_at(start);
        let (solver, goal) = match options(tree, start).is_empty() {
            true => bare_goal(&record, &position)?,
            false => (solver(&record, start, position.turn()), Goal::Line { mate: None }),
        };
        let (identity, key) = (
            NodeHashes::of(&record).identity(&record),
            Some(AnswerKey::new(&record, start, solver)),
        );
        let mut problem = Self { record, identity, start, position, solver, goal, key };
        if matches!(problem.goal, Goal::Line { .. }) {
            let (record, line) = (&problem.record, problem.line_from(start));
            let waiting = usize::from(problem.position.turn() != solver);
            let last =
                *line.last().filter(|_| line.len() > waiting).ok_or(NotAProblem::NoAnswer)?;
            let mates = record.position_at(last).outcome() == Some(Outcome::Win(solver));
            problem.goal = Goal::Line { mate: mates.then_some(line.len() - waiting) };
        }
        Ok(problem)
    }

    /// The right moves after a node, or the opponent's replies, the main one first.
    pub fn right_moves(&self, node: NodeId) -> Vec<NodeId> {
        self.key.as_ref().map(|key| key.moves(&self.record.tree, node)).unwrap_or_default()
    }

    /// The main answer from a node on.
    pub fn line_from(&self, node: NodeId) -> Vec<NodeId> {
        let next = |&node: &NodeId| self.right_moves(node).first().copied();
        std::iter::successors(next(&node), next).collect()
    }

    /// The answer's moves from the start. A position that is played out has none.
    pub fn solution(&self) -> Vec<G::Move> {
        match &self.goal {
            Goal::Choice { best, .. } | Goal::Improve { better: best, .. } => {
                Vec::from_iter(best.first().copied())
            }
            _ => self
                .line_from(self.start)
                .into_iter()
                .filter_map(|node| self.record.tree.move_at(node))
                .collect(),
        }
    }

    /// The comment at the start, unless it names the answer.
    pub fn statement(&self) -> Option<String> {
        let (tree, position) = (&self.record.tree, &self.position);
        if let Goal::Improve { mistake, .. } = self.goal {
            let played = Caption::line(position, &[mistake], G::NOTATIONS[0]).concat().concat();
            return Some(format!("The game had {played}, which is a mistake."));
        }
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
            Goal::Improve { .. } => " better".to_owned(),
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
