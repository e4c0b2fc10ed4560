//! The terms of a new game, and the dialog that sets them.

use std::rc::Rc;

use strum::VariantArray;

use super::dialog::{Dialog, Row, refill};
use super::endgame::EndgameSearch;
use super::{game, saving};
use crate::engine::{EngineError, Programs, Strength};
use crate::game::go::{Conditions, Go, Placement, Rules, Setup, Size};
use crate::game::{Game, GameKind, History, Side, with_game};
use crate::study::Player;
use crate::text::sentence;
use crate::ui::prelude::*;
use crate::ui::stepping::beside;

pub const SIZES: [u8; 3] = [9, 13, 19];
const HANDICAPS: [u8; 9] = [0, 2, 3, 4, 5, 6, 7, 8, 9];
const KOMIS: [f64; 6] = [0.0, 0.5, 5.5, 6.5, 7.0, 7.5];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub game: GameKind,
    pub start: Start,
    pub seat: Seat,
    pub strength: Strength,
    /// These four are for a new game of Go. The usual komi depends on the rules and the handicap.
    pub size: u8,
    pub handicap: u8,
    pub komi: Option<f64>,
    pub rules: Option<Rules>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    Usual,
    /// Late in one of the listed records.
    Endgame,
    /// The position in the viewer.
    Shown,
}

/// The sides that people play. The computer has any other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seat {
    ToMove,
    Side(Side),
    Both,
}

/// Starts a game from the position that a viewer showed.
pub type PlayOn = Rc<dyn Fn(&Terms) -> Box<dyn Screen>>;

/// The next game starts from the terms of the last.
#[derive(Default)]
pub struct LastGame {
    pub terms: Option<Terms>,
    shown: Option<PlayOn>,
}

pub fn again(cx: &Context) -> Transition {
    ask(last_terms(cx), cx)
}

pub fn from_library(cx: &Context) -> Transition {
    let (last, selected) = (last_terms(cx), cx.list.listing.get(cx.list.selected));
    let start = if last.start == Start::Shown { Start::Usual } else { last.start };
    ask(last.fitted(selected.map_or(last.game, |row| row.game()), start), cx)
}

pub fn from_viewer(game: GameKind, play_on: PlayOn, cx: &mut Context) -> Transition {
    cx.last_game.shown = Some(play_on);
    ask(last_terms(cx).fitted(game, Start::Shown), cx)
}

fn last_terms(cx: &Context) -> Terms {
    cx.last_game.terms.unwrap_or(Terms::new(GameKind::Chess))
}

fn ask(terms: Terms, cx: &Context) -> Transition {
    let title = if terms.start == Start::Shown { "Play on from here" } else { "New game" };
    Transition::open(Dialog::new(title, terms.rows(cx)))
}

impl Terms {
    pub fn new(game: GameKind) -> Self {
        let (start, seat, strength) = (Start::Usual, Seat::Side(Side::First), Strength::Casual);
        Self { game, start, seat, strength, size: 19, handicap: 0, komi: None, rules: None }
    }

    fn fitted(self, game: GameKind, start: Start) -> Self {
        let usual = if start == Start::Usual { Seat::Side(Side::First) } else { Seat::ToMove };
        Self { game, start, seat: if start == self.start { self.seat } else { usual }, ..self }
    }

    pub(super) fn players(&self, turn: Side) -> [Player; 2] {
        Side::BOTH.map(|side| match self.seat {
            Seat::ToMove if side != turn => Player::Computer(self.strength),
            Seat::Side(own) if side != own => Player::Computer(self.strength),
            _ => Player::Person,
        })
    }

    /// A new game names its rules, even if only its komi suggests them.
    fn conditions(&self) -> Conditions {
        let usual = if self.handicap > 0 { 0.5 } else { self.rules.map_or(6.5, Rules::usual_komi) };
        let given = Conditions {
            named_rules: self.rules,
            komi: self.komi.unwrap_or(usual),
            handicap: self.handicap,
        };
        Conditions { named_rules: Some(given.rules()), ..given }
    }

    /// Why the computer cannot play, if it is to and cannot.
    pub fn check(&self, engines: &Programs) -> Result<(), EngineError> {
        if self.seat == Seat::Both { Ok(()) } else { engines.check(self.game) }
    }

    /// A new game takes the place of the one in play.
    fn start(self, cx: &mut Context) -> Transition {
        if let Err(error) = self.check(&cx.settings.engines.programs) {
            return Transition::Warn(sentence(error.shown_to(cx.access)));
        }
        let shown = cx.last_game.shown.as_ref().filter(|_| self.start == Start::Shown);
        let game = shown.map_or_else(|| self.open(), |play_on| play_on(&self));
        cx.last_game.terms = Some(self);
        Transition::Close.then(saving::first(Transition::run(|stack, _| match stack.mode() {
            Mode::Playing => Transition::Replace(game),
            _ => Transition::Open(game),
        })))
    }

    /// A game that does not start from the viewer.
    pub(in crate::ui) fn open(&self) -> Box<dyn Screen> {
        match (self.start, self.go_board().filter(|_| self.game.places_stones())) {
            (Start::Endgame, _) => Box::new(EndgameSearch::new(*self)),
            (_, Some(board)) => game::open(board, self, None),
            _ => with_game!(self.game, G => game::open(History::<G>::default(), self, None)),
        }
    }

    /// `None` if a board of that size has no such handicap.
    pub fn go_board(&self) -> Option<History<Go>> {
        let size = Size::new(self.size, self.size)?;
        let mut board = Go::new(size).under(self.conditions());
        if self.handicap > 0 {
            let points = size.handicap_points(self.handicap.into(), Placement::Japanese)?;
            let points = points.into_iter().map(|point| (point, Some(Side::First))).collect();
            board.set_up(&Setup { points, turn: Some(Side::Second) });
        }
        Some(History::new(board))
    }

    fn rows(self, cx: &Context) -> Vec<Row> {
        let (mut rows, has_records) = (Vec::new(), cx.list.listing.len() > 0);
        let start = move |_: &str, cx: &mut Context| self.start(cx);
        let turn = |terms: Self| refill(move |cx| terms.rows(cx));
        let mut add = |label: &str, value: &str, others: [Self; 2]| {
            rows.push(Row::new(label, value, start).turning(others.map(turn)));
        };
        if self.start != Start::Shown {
            let games = beside(&GameKind::ALL, self.game).map(|game| Self { game, ..self });
            add("Game", self.game.name(), games);
        }
        if self.start != Start::Shown && has_records {
            let (from, start, seat) = match self.start {
                Start::Endgame => (
                    "a random endgame of the listed records",
                    Start::Usual,
                    Seat::Side(Side::First),
                ),
                _ => ("the start", Start::Endgame, Seat::ToMove),
            };
            let seat = if self.seat == Seat::Both { Seat::Both } else { seat };
            add("From", from, [Self { start, seat, ..self }; 2]);
        }
        let seats = [Seat::ToMove, Seat::Side(Side::First), Seat::Side(Side::Second), Seat::Both];
        let seats = &seats[usize::from(self.start == Start::Usual)..];
        let seat = match self.seat {
            Seat::ToMove => "the side to move".to_owned(),
            Seat::Side(side) => self.game.side_name(side),
            Seat::Both => "both sides, with a friend".to_owned(),
        };
        add("You play", &seat, beside(seats, self.seat).map(|seat| Self { seat, ..self }));
        if self.seat != Seat::Both {
            let Self { strength, .. } = self;
            let place = format!("{} of {}", strength as usize + 1, Strength::ALL.len());
            let others = beside(&Strength::ALL, strength).map(|strength| Self { strength, ..self });
            add("Strength", &format!("{} ({place})", strength.name()), others);
        }
        if self.game.places_stones() && self.start == Start::Usual {
            let Self { size, handicap, .. } = self;
            let sizes = beside(&SIZES, size).map(|size| Self { size, ..self });
            add("Board", &format!("{size} x {size}"), sizes);
            let stones =
                if handicap > 0 { format!("{handicap} stones") } else { "none".to_owned() };
            let handicaps = beside(&HANDICAPS, handicap).map(|handicap| Self { handicap, ..self });
            add("Handicap", &stones, handicaps);
            let conditions = self.conditions();
            let others = beside(Rules::VARIANTS, conditions.rules())
                .map(|it| Self { rules: Some(it), ..self });
            add("Rules", conditions.rules().name(), others);
            let komis = beside(&KOMIS, conditions.komi).map(|komi| Self {
                komi: Some(komi),
                rules: Some(conditions.rules()),
                ..self
            });
            add("Komi", &conditions.komi.to_string(), komis);
        }
        rows.push(Row::new("Start", "", start));
        rows
    }
}
