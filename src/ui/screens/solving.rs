//! Solving one problem of a course: the tries, the hints, and showing the answer.

use std::collections::VecDeque;
use std::sync::Arc;

use super::play::{Clue, Exercise, Found, Need, Panel, PlayScreen, Remark, Tone};
use super::{Browsable, levels, viewer};
use crate::game::referee::Refusal;
use crate::game::{History, Notation, Side};
use crate::home::{Draft, Tries};
use crate::record::{NodeHashes, Problem, Record};
use crate::study::{Attempt, Status, Try, hint_limit};
use crate::text::grouped;
use crate::ui::action::Action::*;
use crate::ui::prelude::*;

const HINTS: Hints = hints![
    Open "pick, play", Hint "hint", Solution "answer", Retry "retry", Skip "skip", Cancel "levels",
    Help "help"
];
const SOLVED_HINTS: Hints = hints![
    Open "next level", Retry "again", OpenInViewer "view the record", Cancel "levels", Help "help"
];
const FAILED_HINTS: Hints = hints![
    Open "try again", Solution "answer", Skip "skip", OpenInViewer "view the record",
    Cancel "levels", Help "help"
];
/// Where the engine finds the solution, it shows no more plies than this.
const LONGEST_SHOW: usize = 30;

struct Solving<G: Browsable> {
    attempt: Attempt<G>,
    /// `Level 3`, and its place among the others.
    title: String,
    place: String,
    /// How many plies of the solution have been played, while it is shown.
    shown: Option<usize>,
    /// Whether the record has no more to say against a wrong move.
    is_refuted: bool,
    is_hinted: bool,
    is_missed: bool,
    /// Whether the last move was taken back because it could not be judged.
    is_undecided: bool,
    untold: VecDeque<Try>,
}

pub fn solve<G: Browsable>(
    problem: Arc<Problem<G>>,
    number: usize,
    place: String,
) -> Box<dyn Screen> {
    let (seat, crop) = (problem.solver, G::crop(&problem.record));
    let solving = Solving {
        attempt: Attempt::new(problem),
        title: format!("Level {}", grouped(number)),
        place,
        shown: None,
        is_refuted: false,
        is_hinted: false,
        is_missed: false,
        is_undecided: false,
        untold: VecDeque::new(),
    };
    PlayScreen::open(solving, seat, crop)
}

impl<G: Browsable> Solving<G> {
    fn restart(&mut self, shown: Option<usize>) {
        self.attempt = Attempt::new(self.attempt.problem().clone());
        (self.shown, self.is_refuted, self.is_hinted) = (shown, false, false);
        self.is_undecided = false;
    }

    fn miss(&mut self) {
        if !std::mem::replace(&mut self.is_missed, true) {
            self.untold.push_back(Try::Missed);
        }
    }

    fn judge(&mut self) {
        self.is_hinted = false;
        match (self.attempt.status(), &mut self.shown) {
            (_, Some(plies)) => *plies += 1,
            (Status::Solved, _) => self.untold.push_back(Try::Solved),
            (Status::Failed, _) => self.miss(),
            _ => {}
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.attempt.status(), Status::Solved | Status::Failed)
    }

    fn is_solved(&self) -> bool {
        self.attempt.status() == Status::Solved && self.shown.is_none()
    }

    fn remark(&self) -> Remark {
        let task = format!("{}.", self.attempt.problem().task());
        match self.attempt.status() {
            _ if self.shown.is_some() => Remark::new(Tone::Calm, "The answer", task),
            Status::Solved if self.is_missed => {
                Remark::new(Tone::Good, "Solved", "It will come back, to be solved unaided.")
            }
            Status::Solved => Remark::new(Tone::Good, "Solved", "Well played."),
            Status::Failed => Remark::new(Tone::Bad, "Missed", "That is not the way."),
            Status::Solving if self.is_undecided => {
                Remark::new(Tone::Calm, "Try another", "The engine cannot judge that move.")
            }
            Status::Waiting if self.attempt.question().or(self.attempt.doubt()).is_some() => {
                Remark::new(Tone::Calm, "Thinking…", task)
            }
            _ if self.attempt.is_on_track() => Remark::new(Tone::Calm, "Right so far", task),
            Status::Waiting => Remark::new(Tone::Calm, "The opponent moves first", task),
            _ => Remark::new(Tone::Calm, "Your move", task),
        }
    }
}

impl<G: Browsable> Exercise<G> for Solving<G> {
    const MODE: Mode = Mode::Solving;

    fn history(&self) -> &History<G> {
        self.attempt.history()
    }

    fn awaits_move(&self) -> bool {
        self.attempt.status() == Status::Solving && self.shown.is_none()
    }

    fn play(&mut self, mv: G::Move) -> Result<(), Refusal> {
        self.attempt.play(mv).map(|_| self.judge())
    }

    fn need(&self) -> Option<Need> {
        let pause = if self.shown.is_some() { Need::Look } else { Need::Pause };
        match self.attempt.status() {
            Status::Solved => None,
            Status::Failed => (!self.is_refuted).then_some(Need::Look),
            Status::Waiting if let Some(limit) = self.attempt.doubt() => Some(Need::Verdict(limit)),
            Status::Waiting => Some(self.attempt.question().map_or(pause, Need::Move)),
            Status::Solving if self.attempt.hint().is_some() => self.shown.map(|_| pause),
            Status::Solving => (self.shown? < LONGEST_SHOW).then(|| Need::Move(hint_limit())),
        }
    }

    fn awaits_reply(&self) -> bool {
        self.attempt.status() == Status::Waiting && self.shown.is_none()
    }

    fn supply(&mut self, found: Found<G>) -> Result<(), Refusal> {
        match (self.attempt.status(), found) {
            (Status::Solving, Found::Move(analysis)) => match analysis.best_move() {
                Some(mv) => _ = self.attempt.play(mv)?,
                None => self.shown = Some(LONGEST_SHOW),
            },
            (Status::Solving, _) => {
                _ = self.attempt.play(self.attempt.hint().ok_or(Refusal::Over)?)?
            }
            (_, Found::Verdict(found)) => {
                self.is_undecided = self.attempt.weigh(&found) == Status::Solving
            }
            (_, Found::Move(analysis)) => _ = self.attempt.answer(&analysis)?,
            (Status::Failed, _) => self.is_refuted = self.attempt.reply().is_none(),
            _ => _ = self.attempt.reply().ok_or(Refusal::Over)?,
        }
        self.judge();
        Ok(())
    }

    /// First the piece, and then its move.
    fn hint(&mut self) -> Clue<G::Move> {
        self.miss();
        Clue::of::<G>(self.attempt.hint(), !std::mem::replace(&mut self.is_hinted, true))
    }

    fn act(&mut self, action: Action) -> Option<Transition> {
        match action {
            Open | Skip if self.is_solved() => {
                return Some(Transition::Close.then(Transition::Act(NextRecord)));
            }
            Skip => return Some(Transition::Close.then(Transition::Act(Skip))),
            Open | Retry | Undo => self.restart(None),
            Solution => {
                if !self.is_solved() {
                    self.miss();
                }
                self.restart(Some(0));
            }
            OpenInViewer if self.is_over() || self.shown.is_some() => {
                let Problem { record, start, .. } = &**self.attempt.problem();
                let place = Some(NodeHashes::of(record).place(*start));
                let (record, name) = (G::to_any(Record::clone(record)), "Problem".to_owned());
                let draft = Draft { record, name, original: None, place };
                return Some(viewer::open_draft(draft, "problem", true));
            }
            OpenInViewer => return Some(Transition::say("The record would give the answer away.")),
            _ => return Some(Transition::Stay),
        }
        None
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        let level = self.attempt.problem().identity;
        self.untold
            .pop_front()
            .map_or(Transition::Stay, |result| levels::note(level, Tries::note, result, cx))
    }

    fn panel(&self, _: Notation) -> Panel {
        let problem = self.attempt.problem();
        let (tree, is_open) = (&problem.record.tree, self.is_over() || self.shown.is_some());
        let node = self.attempt.node().filter(|&node| is_open || node == problem.start);
        let name = |side| if side == problem.solver { "You" } else { "Opponent" };
        let lesson = node.filter(|_| is_open).and_then(|node| problem.lesson(node));
        Panel {
            clocks: [None, None],
            title: self.title.clone(),
            subtitle: problem.record.header.headline().unwrap_or_default().to_owned(),
            facts: self.place.clone(),
            players: Side::BOTH.map(|side| (name(side).to_owned(), String::new())),
            remark: self.remark(),
            comment: lesson.or_else(|| problem.statement()).unwrap_or_default(),
            marks: node.and_then(|node| Some(tree.notes(node)?.extra.clone())),
        }
    }

    fn hints(&self) -> Hints {
        match () {
            _ if self.is_solved() => SOLVED_HINTS,
            _ if self.is_over() || self.shown.is_some() => FAILED_HINTS,
            _ => HINTS,
        }
    }
}
