//! Drilling a repertoire: the verdicts, the hints, and going from line to line.

use std::sync::Arc;
use std::time::SystemTime;

use crate::game::referee::Refusal;
use crate::game::{History, Notation, Side};
use crate::home::Tries;
use crate::record::prose;
use crate::study::{Drill, Repertoire, Try, Verdict};
use crate::text::{count, grouped};
use crate::ui::action::Action::*;
use crate::ui::canvas::dotted;
use crate::ui::prelude::*;
use crate::ui::screens::play::{Clue, Exercise, Found, Need, Panel, PlayScreen, Remark, Tone};
use crate::ui::screens::{Browsable, levels};

const HINTS: Hints = hints![
    Open "pick, play", Hint "hint", Solution "show the move", Skip "skip the line", Cancel "levels", Help "help"
];
const LINE_HINTS: Hints = hints![Open "next line", Cancel "levels", Help "help"];
const DONE_HINTS: Hints = hints![Open "levels", Help "help"];

struct Drilling<G: Browsable> {
    drill: Drill<G>,
    title: String,
    /// On the last move that was tried, until the next line.
    verdict: Option<Verdict>,
    /// Whether the position's moves have been given away, and whether its piece has.
    is_told: bool,
    is_hinted: bool,
    right: usize,
    missed: usize,
}

pub fn drill<G: Browsable>(
    repertoire: Arc<Repertoire<G>>,
    owner: Side,
    title: String,
    cx: &Context,
) -> Box<dyn Screen> {
    let drill = Drill::new(repertoire, owner, &cx.progress, SystemTime::now());
    let drilling = Drilling {
        drill,
        title,
        verdict: None,
        is_told: false,
        is_hinted: false,
        right: 0,
        missed: 0,
    };
    PlayScreen::open(drilling, owner, None)
}

impl<G: Browsable> Drilling<G> {
    fn is_done(&self) -> bool {
        self.drill.is_line_over() && self.drill.left() == 0
    }

    fn remark(&self, notation: Notation) -> Remark {
        let (position, owner) = (self.position(), self.drill.owner);
        let moves = self.drill.repertoire().moves_in(position, Some(owner));
        let names = Vec::from_iter(moves.into_iter().map(|mv| position.write_move(mv, notation)));
        let given = format!("The repertoire has {}. Play it to go on.", names.join(" or "));
        match self.verdict {
            _ if self.is_done() => {
                Remark::new(Tone::Good, "All done", "Each position comes back in its own time.")
            }
            _ if self.drill.is_line_over() => Remark::new(Tone::Good, "Right", "The line is done."),
            Some(Verdict::Wrong) => Remark::new(Tone::Bad, "Missed", given),
            _ if self.is_told => Remark::new(Tone::Calm, "The answer", given),
            Some(Verdict::Another) => Remark::new(
                Tone::Good,
                "Right",
                "That line is done. Now play another of your moves here.",
            ),
            _ if !self.drill.is_own_turn() && self.verdict.is_none() => {
                Remark::new(Tone::Calm, "The opponent moves first", "")
            }
            Some(Verdict::Right) => {
                Remark::new(Tone::Good, "Right", "What does your repertoire play next?")
            }
            None => Remark::new(Tone::Calm, "Your move", "What does your repertoire play here?"),
        }
    }
}

impl<G: Browsable> Exercise<G> for Drilling<G> {
    const MODE: Mode = Mode::Drilling;

    fn history(&self) -> &History<G> {
        self.drill.history()
    }

    fn awaits_move(&self) -> bool {
        self.drill.is_own_turn()
    }

    fn play(&mut self, mv: G::Move) -> Result<(), Refusal> {
        self.verdict = Some(self.drill.play(mv)?);
        (self.is_told, self.is_hinted) = (false, false);
        Ok(())
    }

    fn need(&self) -> Option<Need> {
        (!self.drill.is_line_over() && !self.drill.is_own_turn()).then_some(Need::Pause)
    }

    fn supply(&mut self, _: Found<G>) -> Result<(), Refusal> {
        self.drill.reply().map(|_| ()).ok_or(Refusal::Over)
    }

    /// First the piece, and then its move.
    fn hint(&mut self) -> Clue<G::Move> {
        self.drill.miss();
        Clue::of::<G>(self.drill.next_move(), !std::mem::replace(&mut self.is_hinted, true))
    }

    fn act(&mut self, action: Action) -> Option<Transition> {
        match action {
            Open if self.is_done() => return Some(Transition::Close),
            Open | Skip if self.drill.is_line_over() => self.drill.next_line(),
            Skip => self.drill.skip_line(),
            Solution if self.awaits_move() => {
                self.drill.miss();
                self.is_told = true;
                return Some(Transition::Stay);
            }
            _ => return Some(Transition::Stay),
        }
        (self.verdict, self.is_told, self.is_hinted) = (None, false, false);
        None
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        let Some((position, result)) = self.drill.results.pop_front() else {
            return Transition::Stay;
        };
        *(if result == Try::Solved { &mut self.right } else { &mut self.missed }) += 1;
        levels::note(position, Tries::note_recall, result, cx)
    }

    fn panel(&self, notation: Notation) -> Panel {
        // What is said of the opponent's move may give the answer away.
        let [own, reply] = &self.drill.comments;
        let is_open = self.is_told || self.verdict == Some(Verdict::Wrong);
        let comment = reply.as_ref().filter(|_| is_open).or(own.as_ref());
        let tally = |number, what| (number > 0).then(|| format!("{} {what}", grouped(number)));
        let left =
            (!self.is_done()).then(|| format!("{} left", count(self.drill.left(), "position")));
        let name = |side| if side == self.drill.owner { "You" } else { "Opponent" };
        Panel {
            title: "Drill".to_owned(),
            subtitle: self.title.clone(),
            facts: dotted([tally(self.right, "right"), tally(self.missed, "missed"), left]),
            players: Side::BOTH.map(|side| (name(side).to_owned(), String::new())),
            remark: self.remark(notation),
            comment: comment.map(|it| prose(it, G::KIND)).unwrap_or_default(),
            ..Panel::default()
        }
    }

    fn hints(&self) -> Hints {
        match () {
            _ if self.is_done() => DONE_HINTS,
            _ if self.drill.is_line_over() => LINE_HINTS,
            _ => HINTS,
        }
    }
}
