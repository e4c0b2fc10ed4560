//! A game against the computer, or between two people.

use super::new_game::Terms;
use super::play::{Exercise, Found, Need, Panel, PlayScreen, Remark, Tone, last_move};
use super::scoring::{self, Purpose, Scoring};
use super::{Browsable, viewer};
use crate::game::referee::Refusal;
use crate::game::referee::verdict;
use crate::game::{History, Notation, Reason, Side};
use crate::home::Draft;
use crate::record::{NodeHashes, NodeId, Record};
use crate::source::Original;
use crate::study::{Counted, Match, Player};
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
const CLAIM_HINTS: Hints = hints![
    Claim "claim", Open "pick, play", Undo "take back", Resign "resign", Cancel "leave", Help "help"
];
const COUNTED_HINTS: Hints = hints![
    Open "view the game", Score "count", Save "save", Play "new game", Cancel "leave", Help "help"
];
const OVER_HINTS: Hints = hints![
    Open "view the game", Save "save", Play "new game", Undo "take back", Cancel "leave",
    Help "help"
];

struct Playing<G: Browsable> {
    game: Match<G>,
    /// The game that this one branches from.
    origin: Option<String>,
    /// The count of a game of Go, and whether it is to be shown.
    counted: Option<Counted>,
    shows_count: bool,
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
    open(history, terms, origin)
}

pub(super) fn open<G: Browsable>(
    history: History<G>,
    terms: &Terms,
    origin: Option<String>,
) -> Box<dyn Screen> {
    let players = terms.players(history.position().turn());
    let seat = if players[Side::First] == Player::Person { Side::First } else { Side::Second };
    let (game, engine) = (Match::new(history, players), "Computer".to_owned());
    let (counted, shows_count, own_moves, changes, saved, original) = Default::default();
    PlayScreen::open(
        Playing { game, origin, counted, shows_count, engine, own_moves, changes, saved, original },
        seat,
        None,
    )
}

/// Go's handicap, rules and komi.
pub(super) fn conditions(position: &impl Browsable) -> [Option<String>; 3] {
    let conditions = position.as_go().map(|go| go.conditions);
    [
        conditions.filter(|it| it.handicap > 0).map(|it| format!("{} stones", it.handicap)),
        conditions.map(|it| it.describe_rules()),
        conditions.map(|it| format!("komi {}", it.komi)),
    ]
}

impl<G: Browsable> Playing<G> {
    /// The person's side, if the other is the computer's.
    fn own_side(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.game.players[!side] != Player::Person)
    }

    fn remark(&self, notation: Notation) -> Remark {
        let (position, own) = (self.game.position(), self.own_side());
        if let Some((ruling, result)) = self.game.ruling().zip(self.game.result()) {
            return Remark::of_end(ruling.outcome, own, sentence(result));
        }
        let headline = match own {
            _ if self.game.question().is_some() => return Remark::new(Tone::Calm, "Thinking…", ""),
            _ if position.is_check() => "Check".to_owned(),
            Some(_) => "Your move".to_owned(),
            None => format!("{}'s move", G::KIND.side_name(position.turn())),
        };
        if let Some(claim) = self.game.claim() {
            let end = if claim.reason == Reason::Declaration { "a win" } else { "a draw" };
            let detail = format!("Or play on. {}, if it is claimed.", verdict(claim, G::KIND));
            return Remark::new(Tone::Calm, format!("Claim {end}?"), detail);
        }
        let detail = last_move(self.game.history(), &G::KIND.side_name(!position.turn()), notation);
        Remark::new(
            Tone::Calm,
            headline,
            detail.as_deref().unwrap_or("Type a move, or point with the arrows."),
        )
    }

    fn settle(counted: Counted) -> Transition {
        Transition::on(|screen: &mut PlayScreen<G, Self>, _| {
            let playing = &mut screen.exercise;
            let is_same =
                playing.game.count().is_some_and(|old| old.dead() == counted.count.dead());
            playing.changes += u64::from(!is_same);
            playing.game.settle(counted.count.clone());
            playing.counted = Some(counted);
            Transition::Stay
        })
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
        self.game.question().map(Need::Move)
    }

    fn supply(&mut self, found: Found<G>) -> Result<(), Refusal> {
        if let Found::Move(analysis) = found {
            self.game.answer(&analysis)?;
            self.engine = analysis.engine;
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
            Claim if !is_over => {
                if let Err(why) = self.game.make_claim() {
                    return Some(Transition::Say(sentence(why)));
                }
            }
            Score => {
                self.shows_count = self.game.count().is_some();
                return Some(match self.shows_count {
                    true => Transition::Stay,
                    false => Transition::say("A game of Go is counted after two passes."),
                });
            }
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

    fn tick(&mut self, cx: &mut Context) -> Transition {
        let is_wanted = std::mem::take(&mut self.shows_count) || self.game.needs_count();
        let Some(position) = self.game.position().as_go().filter(|_| is_wanted) else {
            return Transition::Stay;
        };
        let (known, board) =
            (self.counted.clone().filter(|_| !self.game.needs_count()), position.clone());
        let count = move || known.unwrap_or_else(|| Counted::of(&board));
        let mut scoring = Scoring::new(position.clone(), Purpose::Game(Self::settle), count, cx);
        scoring.subtitle = "Both sides have passed".to_owned();
        Transition::open(scoring)
    }

    fn panel(&self, notation: Notation) -> Panel {
        let player = |side| match self.game.players[side] {
            Player::Computer(strength) => (self.engine.clone(), strength.name().to_owned()),
            Player::Person if self.own_side().is_some() => ("You".to_owned(), String::new()),
            Player::Person => (G::KIND.side_name(side), String::new()),
        };
        Panel {
            title: G::KIND.name().to_owned(),
            subtitle: self.origin.iter().map(|origin| format!("from {origin}")).collect(),
            facts: dotted(conditions(self.game.position())),
            players: Side::BOTH.map(player),
            remark: self.remark(notation),
            marks: self.game.count().map(scoring::marks),
            ..Panel::default()
        }
    }

    fn hints(&self) -> Hints {
        match self.game.ruling() {
            Some(_) if self.game.count().is_some() => COUNTED_HINTS,
            Some(_) => OVER_HINTS,
            None if self.game.claim().is_some() => CLAIM_HINTS,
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
        let record = self.game.record(&self.engine);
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
