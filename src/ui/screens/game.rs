//! A game against the computer, or between two people.

use super::new_game::Terms;
use super::play::{Exercise, Found, Need, Panel, PlayScreen, Remark, Tone};
use super::{Browsable, viewer};
use crate::game::go::Point;
use crate::game::{History, Notation, Outcome, Side};
use crate::home::Draft;
use crate::record::{NodeHashes, NodeId, Record, Tags};
use crate::source::Original;
use crate::study::{Match, Player, Refusal};
use crate::text::sentence;
use crate::ui::action::Action::*;
use crate::ui::canvas::dotted;
use crate::ui::prelude::*;
use crate::ui::screen::Document;

const HINTS: Hints = hints![
    Open "pick, play", Undo "take back", Hint "hint", Resign "resign", Cancel "leave", Help "help"
];
const GO_HINTS: Hints = hints![
    Open "play", Pass "pass", Undo "take back", Hint "hint", Resign "resign", Cancel "leave",
    Help "help"
];
const OVER_HINTS: Hints = hints![
    Open "view the game", Save "save", Play "new game", Undo "take back", Cancel "leave",
    Help "help"
];

struct Playing<G: Browsable> {
    game: Match<G>,
    /// The game that this one branches from.
    origin: Option<String>,
    handicap: u8,
    /// What the engine calls itself, once it has moved.
    engine: String,
    /// How many moves people have made and not taken back.
    own_moves: usize,
    changes: u64,
    /// How many changes there had been when it was last saved, and where.
    saved: u64,
    original: Option<Original>,
}

/// Plays on from a node of a record.
pub fn play_on<G: Browsable>(record: &Record<G>, node: NodeId, terms: &Terms) -> Box<dyn Screen> {
    let (history, header) = (History::at(record, node), &record.header);
    let origin = header.pairing().or(header.headline().map(str::to_owned));
    open(history, terms, origin, header.handicap)
}

pub(super) fn open<G: Browsable>(
    history: History<G>,
    terms: &Terms,
    origin: Option<String>,
    handicap: u8,
) -> Box<dyn Screen> {
    let players = terms.players(history.position().turn());
    let seat = if players[Side::First] == Player::Person { Side::First } else { Side::Second };
    let (game, engine) = (Match::new(history, players), "Computer".to_owned());
    let (own_moves, changes, saved, original) = Default::default();
    PlayScreen::open(
        Playing { game, origin, handicap, engine, own_moves, changes, saved, original },
        seat,
        None,
    )
}

impl<G: Browsable> Playing<G> {
    /// The person's side, if the other is the computer's.
    fn own_side(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.game.players[!side] != Player::Person)
    }

    fn remark(&self, notation: Notation) -> Remark {
        let (position, own) = (self.game.position(), self.own_side());
        if let Some((ruling, result)) = self.game.ruling().zip(self.game.result()) {
            let (tone, headline) = match ruling.outcome {
                None => return Remark::new(Tone::Calm, "Counting…", "Both sides have passed."),
                Some(Outcome::Draw) => (Tone::Good, "Draw"),
                Some(Outcome::Win(side)) if own == Some(side) => (Tone::Good, "You win"),
                Some(_) if own.is_some() => (Tone::Bad, "You lose"),
                Some(_) => (Tone::Good, "Game over"),
            };
            return Remark::new(tone, headline, sentence(result));
        }
        let headline = match own {
            _ if self.game.question().is_some() => return Remark::new(Tone::Calm, "Thinking…", ""),
            _ if position.is_check() => "Check".to_owned(),
            Some(_) => "Your move".to_owned(),
            None => format!("{}'s move", G::KIND.side_name(position.turn())),
        };
        let (history, other) = (self.game.history(), G::KIND.side_name(!position.turn()));
        let detail = match history.positions().zip(history.moves()).last() {
            None => "Type a move, or point with the arrows.".to_owned(),
            Some((before, &mv)) if before.pass() == Some(mv) => {
                format!("{other} passed. Pass too to end the game.")
            }
            Some((before, &mv)) => format!("{other} played {}.", before.write_move(mv, notation)),
        };
        Remark::new(Tone::Calm, headline, detail)
    }

    fn dead_stones(&self) -> Option<Tags> {
        let mut marks = Tags::default();
        for &(x, y) in &self.game.count()?.dead_stones {
            marks.push("MA", Point { x, y }.to_sgf());
        }
        Some(marks)
    }
}

impl<G: Browsable> Exercise<G> for Playing<G> {
    const MODE: Mode = Mode::Playing;

    fn history(&self) -> &History<G> {
        self.game.history()
    }

    fn awaits_move(&self) -> bool {
        self.game.ruling().is_none() && self.game.question().is_none()
    }

    fn play(&mut self, mv: G::Move) -> Result<(), Refusal> {
        self.game.play(mv)?;
        self.own_moves += 1;
        self.changes += 1;
        Ok(())
    }

    fn need(&self) -> Option<Need> {
        self.game.question().map(Need::Move).or(self.game.needs_count().then_some(Need::Count))
    }

    fn supply(&mut self, found: Found<G>) -> Result<(), Refusal> {
        match found {
            Found::Move(analysis, name) => {
                self.engine = self.game.answer(&analysis).map(|()| name)?
            }
            Found::Count(count) => self.game.settle(count),
            Found::Time => {}
        }
        self.changes += 1;
        Ok(())
    }

    fn act(&mut self, action: Action) -> Option<Transition> {
        let is_over = self.game.ruling().is_some();
        match action {
            Undo if self.game.take_back() => self.own_moves -= 1,
            Undo => return Some(Transition::say("You have no move to take back.")),
            Resign if !is_over => self.game.resign(),
            Open if is_over => return self.act(OpenInViewer),
            OpenInViewer => {
                // The viewer takes the game over, saved or not.
                let viewing = viewer::open_draft(self.draft(), "played", self.is_saved());
                self.discard();
                return Some(Transition::Close.then(viewing));
            }
            _ => return Some(Transition::Stay),
        }
        self.changes += 1;
        None
    }

    fn panel(&self, notation: Notation) -> Panel {
        let player = |side| match self.game.players[side] {
            Player::Computer(strength) => (self.engine.clone(), strength.name().to_owned()),
            Player::Person if self.own_side().is_some() => ("You".to_owned(), String::new()),
            Player::Person => (G::KIND.side_name(side), String::new()),
        };
        let is_go = G::PLACES_STONES;
        Panel {
            title: G::KIND.name().to_owned(),
            subtitle: self.origin.iter().map(|origin| format!("from {origin}")).collect(),
            facts: dotted([
                (is_go && self.handicap > 0).then(|| format!("{} stones", self.handicap)),
                is_go.then(|| format!("komi {}", self.history().komi)),
            ]),
            players: Side::BOTH.map(player),
            remark: self.remark(notation),
            marks: self.dead_stones(),
            ..Panel::default()
        }
    }

    fn hints(&self) -> Hints {
        match self.game.ruling() {
            Some(_) => OVER_HINTS,
            None if G::PLACES_STONES => GO_HINTS,
            None => HINTS,
        }
    }

    fn game(&mut self) -> Option<&mut dyn Document> {
        Some(self)
    }
}

impl<G: Browsable> Document for Playing<G> {
    fn revision(&self) -> u64 {
        self.changes
    }

    /// A game without a move of a person's is not worth keeping.
    fn is_saved(&self) -> bool {
        self.own_moves == 0 || self.changes == self.saved
    }

    fn draft(&self) -> Draft {
        let mut record = self.game.record(&self.engine);
        record.header.handicap = self.handicap;
        let place = Some(NodeHashes::of(&record).place(record.node_after(usize::MAX)));
        let (name, original) = ("My game".to_owned(), self.original.clone());
        Draft { record: G::to_any(record), name, original, place }
    }

    fn why_no_file(&self) -> String {
        "it has none yet".to_owned()
    }

    fn mark_saved(&mut self, original: Original, _: &mut Context) {
        (self.saved, self.original) = (self.changes, Some(original));
    }

    fn discard(&mut self) {
        self.saved = self.changes;
    }
}
