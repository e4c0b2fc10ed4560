//! Guess the move: a record replayed, with a score for each move that the user foresees.

use std::sync::Arc;

use super::Browsable;
use super::dialog::{Dialog, Row};
use super::levels::Levels;
use super::play::{Exercise, Found, Need, Panel, PlayScreen, Remark, Tone};
use crate::game::referee::Refusal;
use crate::game::{History, Notation, Side};
use crate::record::{Field, NodeId, Record};
use crate::study::{Guess, Guessing};
use crate::text::count;
use crate::ui::action::Action::*;
use crate::ui::canvas::dotted;
use crate::ui::prelude::*;

const HINTS: Hints = hints![
    Left Right Up Down "point", Open "pick, play", Solution "give up this move", Cancel "leave",
    Help "help"
];
const OVER_HINTS: Hints = hints![Cancel "back to the record", Help "help"];

struct Quiz<G: Browsable> {
    record: Record<G>,
    guessing: Guessing<G>,
    history: History<G>,
    last: Option<Round<G>>,
    /// Whether the board still shows the move that was hidden, and not yet the reply.
    is_revealing: bool,
}

/// A guess, and the move that was played.
struct Round<G: Browsable> {
    before: G,
    tried: Option<G::Move>,
    guess: Guess,
    node: NodeId,
}

/// Asks whose moves to guess, or whether to train on the record instead.
pub fn ask<G: Browsable>(record: &Record<G>, node: NodeId) -> Transition {
    let record = Arc::new(record.clone());
    let row = |side: Option<Side>, label, name| {
        let record = record.clone();
        Row::new(label, name, move |_, _| match guess_on(&record, node, side) {
            Some(quiz) => Transition::Close.then(Transition::Open(quiz)),
            None => Transition::Warn("The record has no such move to guess.".to_owned()),
        })
    };
    let name = |side| record.header.get(Field::Player(side)).unwrap_or_default();
    let [first, second] = Side::BOTH.map(|it| row(Some(it), G::KIND.side_name(it), name(it)));
    let mut rows = vec![first, second, row(None, "Both sides".to_owned(), "")];
    rows.extend(Levels::offer(&record).map(|row| row.key('d')));
    Transition::open(Dialog::new("Guess whose moves?", rows))
}

/// Guesses one side's moves after a node, or both sides'. From the end, it starts afresh.
fn guess_on<G: Browsable>(
    record: &Record<G>,
    node: NodeId,
    side: Option<Side>,
) -> Option<Box<dyn Screen>> {
    let mut starts = [node, NodeId::ROOT].into_iter().map(|node| Guessing::new(record, node, side));
    let guessing = starts.find(|guessing| !guessing.is_over())?;
    let (history, crop) = (History::at(record, guessing.node()), G::crop(record));
    let quiz = Quiz { record: record.clone(), guessing, history, last: None, is_revealing: false };
    Some(PlayScreen::open(quiz, side.unwrap_or(Side::First), crop))
}

impl<G: Browsable> Quiz<G> {
    fn guess(&mut self, tried: Option<G::Move>) -> Result<(), Refusal> {
        let before = self.guessing.position().clone();
        let (guess, node) = self.guessing.guess(&self.record, tried)?;
        self.last = Some(Round { before, tried, guess, node });
        self.history = History::at(&self.record, node);
        self.is_revealing = node != self.guessing.node();
        Ok(())
    }

    fn remark(&self, notation: Notation) -> Remark {
        let Some(Round { before, tried, guess, node }) = &self.last else {
            let side = G::KIND.side_name(self.position().turn());
            return Remark::new(Tone::Calm, "Your guess", format!("What did {side} play here?"));
        };
        let name = |mv: Option<G::Move>| mv.map(|mv| before.write_move(mv, notation));
        let played = name(self.record.tree.move_at(*node)).unwrap_or_default();
        let mut detail = match name(*tried).filter(|tried| *tried != played) {
            Some(tried) => format!("The game had {played}, not {tried}."),
            None => format!("The game had {played}."),
        };
        if self.guessing.is_over() {
            detail += &format!(" That was the end: you scored {}%.", self.guessing.tally.percent());
        }
        let (points, streak) = (guess.points(), self.guessing.tally.streak);
        let (tone, headline) = match guess {
            Guess::Right if streak > 1 => {
                (Tone::Good, format!("Right +{points}, {streak} in a row"))
            }
            Guess::Right => (Tone::Good, format!("Right +{points}")),
            Guess::Near => (Tone::Calm, format!("Near +{points}")),
            Guess::Wrong => (Tone::Bad, "Missed".to_owned()),
        };
        Remark::new(tone, headline, detail)
    }
}

impl<G: Browsable> Exercise<G> for Quiz<G> {
    const MODE: Mode = Mode::Guessing;

    fn history(&self) -> &History<G> {
        &self.history
    }

    fn position(&self) -> &G {
        if self.is_revealing { self.history.position() } else { self.guessing.position() }
    }

    fn awaits_move(&self) -> bool {
        !self.is_revealing && !self.guessing.is_over()
    }

    fn play(&mut self, mv: G::Move) -> Result<(), Refusal> {
        self.guess(Some(mv))
    }

    fn need(&self) -> Option<Need> {
        self.is_revealing.then_some(Need::Pause)
    }

    fn supply(&mut self, _: Found<G>) -> Result<(), Refusal> {
        (self.history, self.is_revealing) =
            (History::at(&self.record, self.guessing.node()), false);
        Ok(())
    }

    fn act(&mut self, action: Action) -> Option<Transition> {
        match action {
            Solution if self.awaits_move() && self.guess(None).is_ok() => None,
            Open if self.guessing.is_over() => Some(Transition::Close),
            _ => Some(Transition::Stay),
        }
    }

    fn panel(&self, notation: Notation) -> Panel {
        let (header, tally) = (&self.record.header, self.guessing.tally);
        let comment = self.last.as_ref().and_then(|round| self.record.tree.remarks(round.node));
        let score = [
            count(tally.points as usize, "point"),
            format!("{} of {} right", tally.right, tally.asked),
            format!("{}%", tally.percent()),
        ];
        Panel {
            clocks: [None, None],
            title: "Guess the move".to_owned(),
            subtitle: header.headline().unwrap_or_default().to_owned(),
            facts: dotted(score.map(|part| Some(part).filter(|_| tally.asked > 0))),
            players: Side::BOTH.map(|side| (header.name(side), header.standing(side))),
            remark: self.remark(notation),
            comment: comment.unwrap_or_default(),
            marks: None,
        }
    }

    fn hints(&self) -> Hints {
        if self.guessing.is_over() { OVER_HINTS } else { HINTS }
    }
}
