//! Drills a repertoire line by line. The opponent takes each branch in turn that leads to a position
//! which is new or due, and the owner finds their moves.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::{Branch, Repertoire, after};
use crate::game::referee::{Refusal, allow};
use crate::game::{Cells, Game, History, Refereed, Side};
use crate::home::Progress;
use crate::record::Identity;
use crate::study::Try;

/// How the owner's positions stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub positions: usize,
    pub new: usize,
    pub due: usize,
    /// Until the first of the others comes back.
    pub wait: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    /// It is right, but all that follows it is done, so the position is asked again for another move.
    Another,
    /// The move is not played.
    Wrong,
}

pub struct Drill<G: Game> {
    repertoire: Arc<Repertoire<G>>,
    pub owner: Side,
    history: History<G>,
    /// The place of the position on the board, and those of the line so far.
    place: usize,
    passed: HashSet<usize>,
    /// The positions that are still to be asked, and the missed ones that will be asked again after them.
    wanted: HashSet<usize>,
    missed: HashSet<usize>,
    /// The positions that have been answered.
    answered: HashSet<usize>,
    is_missed: bool,
    is_line_over: bool,
    /// Those on the owner's last move, and on the reply.
    pub comments: [Option<String>; 2],
    /// For the caller to take and keep.
    pub results: VecDeque<(Identity, Try)>,
}

impl<G: Cells> Repertoire<G> {
    fn identity(&self, place: usize) -> Option<Identity> {
        Some(Identity::of_position(*self.positions.get_index(place)?.0, "repertoire"))
    }

    /// The positions that can be reached from these without passing any of those.
    fn reach<'a>(
        &'a self,
        from: Vec<usize>,
        owner: Side,
        barred: &'a HashSet<usize>,
    ) -> impl Iterator<Item = usize> {
        let (mut pending, mut seen) = (from, HashSet::new());
        std::iter::from_fn(move || {
            let place = std::iter::from_fn(|| pending.pop())
                .find(|it| !barred.contains(it) && seen.insert(*it))?;
            pending.extend(self.branches(place, Some(owner)).map(|branch| branch.to));
            Some(place)
        })
    }

    /// What progress is kept under, for each position in which the owner has a move to know.
    pub fn questions(&self, owner: Side) -> Vec<(usize, Identity)> {
        let starts = self.starts.iter().filter_map(|start| self.find(start)).collect();
        let is_asked = |&place: &usize| {
            self.positions[place].turn == owner && !self.positions[place].branches.is_empty()
        };
        let nothing = HashSet::new();
        let asked = self.reach(starts, owner, &nothing).filter(is_asked);
        asked.filter_map(|place| Some((place, self.identity(place)?))).collect()
    }
}

impl Standing {
    pub fn of(questions: &[(usize, Identity)], progress: &Progress, now: SystemTime) -> Self {
        let mut standing = Self { positions: questions.len(), ..Self::default() };
        for &(_, identity) in questions {
            match progress.of(identity).map(|tries| tries.wait(now)) {
                None => standing.new += 1,
                Some(Duration::ZERO) => standing.due += 1,
                Some(wait) => standing.wait = Some(standing.wait.map_or(wait, |it| it.min(wait))),
            }
        }
        standing
    }
}

impl<G: Cells + Refereed> Drill<G> {
    /// Asks the positions that are new or due, or if there is none then all of them.
    pub fn new(
        repertoire: Arc<Repertoire<G>>,
        owner: Side,
        progress: &Progress,
        now: SystemTime,
    ) -> Self {
        let mut questions = repertoire.questions(owner);
        let is_wanted =
            |it: &(usize, Identity)| progress.of(it.1).is_none_or(|it| it.wait(now).is_zero());
        if questions.iter().any(is_wanted) {
            questions.retain(is_wanted);
        }
        let (history, passed, missed, answered, comments, results) = Default::default();
        let (wanted, is_missed, is_line_over) =
            (questions.iter().map(|it| it.0).collect(), false, true);
        let mut drill = Self {
            repertoire,
            owner,
            history,
            place: 0,
            passed,
            wanted,
            missed,
            answered,
            is_missed,
            is_line_over,
            comments,
            results,
        };
        drill.next_line();
        drill
    }

    pub fn history(&self) -> &History<G> {
        &self.history
    }

    pub fn repertoire(&self) -> &Arc<Repertoire<G>> {
        &self.repertoire
    }

    /// How many positions are still to be asked.
    pub fn left(&self) -> usize {
        self.wanted.union(&self.missed).count()
    }

    pub fn is_line_over(&self) -> bool {
        self.is_line_over
    }

    pub fn is_own_turn(&self) -> bool {
        !self.is_line_over && self.history.position().turn() == self.owner
    }

    /// Goes back to a start, unless nothing is left.
    pub fn next_line(&mut self) {
        if self.wanted.is_empty() {
            self.wanted = std::mem::take(&mut self.missed);
        }
        self.passed.clear();
        let repertoire = self.repertoire.clone();
        let mut starts = repertoire.starts.iter().filter_map(|it| Some((it, repertoire.find(it)?)));
        if let Some((start, place)) = starts.find(|it| self.leads_on(it.1)) {
            (self.history, self.comments) = (History::new(start.clone()), Default::default());
            self.arrive(place);
        }
    }

    /// Gives up all that is wanted from here on.
    pub fn skip_line(&mut self) {
        let repertoire = self.repertoire.clone();
        self.passed.remove(&self.place);
        for place in repertoire.reach(vec![self.place], self.owner, &self.passed) {
            self.wanted.remove(&place);
        }
        self.is_line_over = true;
        self.next_line();
    }

    fn leads_on(&self, place: usize) -> bool {
        self.repertoire
            .reach(vec![place], self.owner, &self.passed)
            .any(|it| self.wanted.contains(&it))
    }

    fn arrive(&mut self, place: usize) {
        (self.place, self.is_missed, self.is_line_over) = (place, false, !self.leads_on(place));
        self.passed.insert(place);
    }

    fn branches(&self) -> impl Iterator<Item = &Branch<G>> {
        self.repertoire.branches(self.place, Some(self.owner))
    }

    /// The first branch that leads to something wanted, or else the first.
    fn next_branch(&self) -> Option<&Branch<G>> {
        self.branches().find(|branch| self.leads_on(branch.to)).or_else(|| self.branches().next())
    }

    /// The move that the line goes on with, whoever is to move.
    pub fn next_move(&self) -> Option<G::Move> {
        let branch = self.next_branch().filter(|_| !self.is_line_over)?;
        Some(self.repertoire.move_in(self.history.position(), branch))
    }

    /// Plays the opponent's move.
    pub fn reply(&mut self) -> Option<G::Move> {
        let mv = self.next_move().filter(|_| !self.is_own_turn())?;
        let Branch { to, comment, .. } = self.next_branch()?.clone();
        self.comments[1] = comment;
        self.history.play(mv);
        self.arrive(to);
        Some(mv)
    }

    /// A wrong move, a hint and the answer each count as one, once in a position.
    pub fn miss(&mut self) {
        if !std::mem::replace(&mut self.is_missed, true) {
            self.missed.insert(self.place);
            self.results.extend(self.repertoire.identity(self.place).map(|it| (it, Try::Missed)));
        }
    }

    /// The owner's move. One that is refused costs nothing.
    pub fn play(&mut self, mv: G::Move) -> Result<Verdict, Refusal> {
        self.is_own_turn().then_some(()).ok_or(Refusal::OutOfTurn)?;
        allow(self.history.position(), mv)?;
        let reached = self.repertoire.find(&after(self.history.position(), mv));
        let Some(Branch { to, comment, .. }) =
            self.branches().find(|it| Some(it.to) == reached).cloned()
        else {
            self.miss();
            return Ok(Verdict::Wrong);
        };
        if self.wanted.remove(&self.place) && !self.is_missed {
            self.results.extend(self.repertoire.identity(self.place).map(|it| (it, Try::Solved)));
        }
        let is_repeated = !self.answered.insert(self.place);
        if is_repeated && !self.leads_on(to) && self.branches().any(|it| self.leads_on(it.to)) {
            return Ok(Verdict::Another);
        }
        self.comments = [comment, None];
        self.history.play(mv);
        self.arrive(to);
        Ok(Verdict::Right)
    }
}
