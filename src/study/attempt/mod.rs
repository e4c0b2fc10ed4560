//! One try at a problem.

#[cfg(test)]
pub mod tests;

use std::sync::Arc;

use crate::engine::{Analysis, Claim, Limit};
use crate::game::referee::{Refusal, allow, rule};
use crate::game::{Game, GameKind, History, Outcome, Refereed};
use crate::record::{Evaluation, Goal, NodeId, Problem, options};
use crate::study::guess::wins_at_once;
use crate::study::review::{Severity, value_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is the solver's turn.
    Solving,
    /// It is the opponent's: the record's by [`Attempt::reply`], or the engine's.
    Waiting,
    Solved,
    Failed,
}

#[derive(Clone, Debug)]
pub struct Attempt<G: Game> {
    problem: Arc<Problem<G>>,
    history: History<G>,
    /// `None` once play has left the record.
    node: Option<NodeId>,
    /// How many moves the solver has made, and how many the record has.
    turns: usize,
    replies: usize,
    status: Status,
}

impl<G: Refereed> Attempt<G> {
    pub fn new(problem: Arc<Problem<G>>) -> Self {
        let (history, node) = (problem.history(), Some(problem.start));
        let is_own_turn = history.position().turn() == problem.solver;
        let status = if is_own_turn { Status::Solving } else { Status::Waiting };
        Self { problem, history, node, turns: 0, replies: 0, status }
    }

    pub fn problem(&self) -> &Arc<Problem<G>> {
        &self.problem
    }

    pub fn history(&self) -> &History<G> {
        &self.history
    }

    pub fn position(&self) -> &G {
        self.history.position()
    }

    /// Where play is in the record, for its comment and marks.
    pub fn node(&self) -> Option<NodeId> {
        self.node
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the solver has begun the record's answer.
    pub fn is_on_track(&self) -> bool {
        self.turns > 0 && !self.is_played_out()
    }

    fn right_moves(&self) -> Vec<NodeId> {
        self.node.map(|node| self.problem.right_moves(node)).unwrap_or_default()
    }

    fn all_moves(&self) -> Vec<NodeId> {
        self.node.map(|node| options(&self.problem.record.tree, node)).unwrap_or_default()
    }

    /// The right move, if the record has one. If not, an engine can give the hint.
    pub fn hint(&self) -> Option<G::Move> {
        match &self.problem.goal {
            _ if self.status != Status::Solving => None,
            Goal::Choice { best, .. } | Goal::Improve { better: best, .. } => best.first().copied(),
            _ => self.problem.record.tree.move_at(*self.right_moves().first()?),
        }
    }

    /// The solver's move. One that is refused costs nothing.
    pub fn play(&mut self, mv: G::Move) -> Result<Status, Refusal> {
        match self.status {
            Status::Solving => {}
            Status::Waiting => return Err(Refusal::OutOfTurn),
            Status::Solved | Status::Failed => return Err(Refusal::Over),
        }
        let problem = self.problem.clone();
        let find = |nodes: Vec<NodeId>| {
            nodes.into_iter().find(|&node| problem.record.tree.move_at(node) == Some(mv))
        };
        let right = find(self.right_moves());
        if right.is_none() {
            allow(self.position(), mv)?;
            self.require_check(mv)?;
        }
        let mates = wins_at_once(self.position(), mv);
        self.node = right.or_else(|| find(self.all_moves()));
        self.history.play(mv);
        self.turns += 1;
        self.status = match &problem.goal {
            _ if mates => Status::Solved,
            Goal::Line { .. } if right.is_some() => self.progress_in_record(),
            Goal::Choice { best, avoid }
                if !avoid.contains(&mv) && (best.is_empty() || best.contains(&mv)) =>
            {
                Status::Solved
            }
            Goal::Improve { better, .. } if better.contains(&mv) => Status::Solved,
            Goal::Improve { mistake, .. } if mv != *mistake => Status::Waiting,
            Goal::Line { .. } | Goal::Choice { .. } | Goal::Improve { .. } => Status::Failed,
            Goal::Mate(plies) if 2 * self.turns > *plies => Status::Failed,
            _ => self.progress_on_board(),
        };
        Ok(self.status)
    }

    /// What to ask the engine about a move in place of a mistake, both before it and after it. The
    /// answers go to [`Self::weigh`].
    pub fn doubt(&self) -> Option<Limit> {
        let limit = Limit { is_for_review: true, ..Limit::millis(500) };
        (self.status == Status::Waiting && self.is_improving()).then_some(limit)
    }

    /// The review may have been another engine's, so a verdict must hold by its value of the position
    /// and by this engine's own. If they disagree the move is taken back, and the try goes on.
    pub fn weigh(&mut self, [before, after]: &[Analysis<G>; 2]) -> Status {
        let problem = self.problem.clone();
        let (Goal::Improve { value: stored, .. }, Some(_)) = (&problem.goal, self.doubt()) else {
            return self.status;
        };
        let value =
            |found: &Analysis<G>, position| Some(found.lines.first()?.score?.evaluation(position));
        let reached = self.position().outcome().map(value_of).or(value(after, self.position()));
        let is_sound = |from: Evaluation| {
            Some(
                Severity::between(G::KIND, problem.solver, [from, reached?], &before.engine)
                    .is_none(),
            )
        };
        let own = value(before, &problem.position).and_then(is_sound);
        match own.filter(|&own| stored.is_none_or(|stored| is_sound(stored) == Some(own))) {
            Some(true) => self.status = Status::Solved,
            Some(false) => {
                // The reply shows what is wrong with the move.
                let reply = after.best_move().filter(|&mv| allow(self.position(), mv).is_ok());
                reply.into_iter().for_each(|mv| self.history.play(mv));
                (self.status, self.node) = (Status::Failed, None);
            }
            None => *self = Self::new(problem),
        }
        self.status
    }

    fn is_improving(&self) -> bool {
        matches!(self.problem.goal, Goal::Improve { .. })
    }

    /// In a shogi problem that is played out, an attacker without a king must check.
    fn require_check(&self, mv: G::Move) -> Result<(), Refusal> {
        let (mut after, king) = (self.position().clone(), ['K', 'k'][self.problem.solver]);
        after.play(mv);
        let is_tsume =
            G::KIND == GameKind::Shogi && self.is_played_out() && !after.pieces().contains(king);
        match is_tsume && !after.is_check() {
            true => Err(Refusal::Illegal("in a mating problem every move must check".to_owned())),
            false => Ok(()),
        }
    }

    /// Plays the record's next move, if there is one: the defence, or after a wrong move the
    /// next of its refutation.
    pub fn reply(&mut self) -> Option<G::Move> {
        let node = match self.status {
            Status::Waiting => *self.right_moves().first()?,
            // The rest of a game refutes nothing.
            Status::Failed if self.is_improving() && self.replies > 0 => return None,
            Status::Failed => *self.all_moves().first()?,
            Status::Solving | Status::Solved => return None,
        };
        let mv = self.problem.record.tree.move_at(node)?;
        (self.node, self.replies) = (Some(node), self.replies + 1);
        self.history.play(mv);
        if self.status == Status::Waiting {
            self.status = self.progress_in_record();
        }
        Some(mv)
    }

    fn is_played_out(&self) -> bool {
        matches!(self.problem.goal, Goal::Mate(_) | Goal::Win | Goal::Draw)
    }

    /// What to ask the engine, if it is its turn. Its reply goes to [`Self::answer`].
    pub fn question(&self) -> Option<Limit> {
        (self.status == Status::Waiting && self.is_played_out()).then(|| Limit::millis(700))
    }

    pub fn answer(&mut self, analysis: &Analysis<G>) -> Result<Status, Refusal> {
        self.question().ok_or(Refusal::OutOfTurn)?;
        self.status = match (analysis.best_move(), analysis.claim) {
            (Some(mv), _) => {
                allow(self.position(), mv)?;
                self.history.play(mv);
                self.node = None;
                self.progress_on_board()
            }
            (None, Some(Claim::Resignation)) => Status::Solved,
            (None, Some(Claim::Win)) => Status::Failed,
            (None, None) => Status::Waiting,
        };
        Ok(self.status)
    }

    /// Go's sides need not alternate, so the next move says whose turn it is.
    fn progress_in_record(&self) -> Status {
        let next =
            self.right_moves().first().and_then(|&node| self.problem.record.tree.move_at(node));
        match next.map(|mv| self.position().mover(mv)) {
            None => Status::Solved,
            Some(side) if side != self.problem.solver => Status::Waiting,
            Some(side) if side == self.position().turn() => Status::Solving,
            Some(_) => Status::Solved,
        }
    }

    fn progress_on_board(&self) -> Status {
        let solver = self.problem.solver;
        match rule(&self.history).and_then(|ruling| ruling.outcome) {
            Some(Outcome::Win(winner)) if winner == solver => Status::Solved,
            Some(Outcome::Draw) if self.problem.goal == Goal::Draw => Status::Solved,
            Some(_) => Status::Failed,
            None if self.position().turn() != solver => Status::Waiting,
            None if self
                .position()
                .legal_moves()
                .into_iter()
                .any(|mv| self.require_check(mv).is_ok()) =>
            {
                Status::Solving
            }
            None => Status::Failed,
        }
    }
}
