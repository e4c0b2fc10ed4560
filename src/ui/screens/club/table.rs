//! A game between members as the play screen's exercise: what its keys do, and what it says.

use std::sync::Arc;

use super::{confirm, told, view_game};
use crate::club::{self, Act, Game, Member, Millis, SECOND, clock_face};
use crate::game::referee::{Refusal, verdict};
use crate::game::{History, Notation, Side};
use crate::text::sentence;
use crate::ui::action::Action::*;
use crate::ui::canvas::dotted;
use crate::ui::prelude::*;
use crate::ui::screens::play::{ClockFace, Exercise, Found, Need, Panel, Remark, Tone, last_move};
use crate::ui::screens::{Browsable, game, scoring};

const LOW_TIME: Millis = 20 * SECOND;

const HINTS: Hints = hints![Open "pick, play", Write "chat", Claim "draw", Resign "resign", Cancel "club", Help "help"];
const GO_HINTS: Hints =
    hints![Open "play", Pass "pass", Write "chat", Resign "resign", Cancel "club", Help "help"];
const DRAW_HINTS: Hints =
    hints![Claim "take the draw", Open "play on", Write "chat", Resign "resign", Help "help"];
const TAKE_BACK_HINTS: Hints =
    hints![Undo "allow it", Open "play on", Write "chat", Resign "resign", Help "help"];
const ABSENCE_HINTS: Hints =
    hints![ClaimWin "claim the win", Write "chat", Cancel "club", Help "help"];
const COUNT_HINTS: Hints =
    hints![Open "dead or alive", Agree "agree", Undo "play on", Write "chat", Help "help"];
const OVER_HINTS: Hints =
    hints![Open "view the game", Play "rematch", Write "chat", Cancel "club", Help "help"];
const WATCHING_HINTS: Hints = hints![Write "chat", Flip "flip", Cancel "back"];
const WATCHED_HINTS: Hints = hints![Open "view the game", Write "chat", Flip "flip", Cancel "back"];

pub struct Table<G: Browsable> {
    pub member: Member,
    pub game: Arc<Game>,
    /// `None` for a spectator.
    pub seat: Option<Side>,
    history: History<G>,
    /// Why the last move was not taken.
    refusal: Option<String>,
    /// The state of a call, and of a rematch, in words.
    pub call: Option<String>,
    pub rematch: Option<String>,
}

impl<G: Browsable> Table<G> {
    pub fn new(member: Member, game: Arc<Game>) -> Self {
        let (seat, history) =
            (game.side_of(member.id), game.history().cloned().unwrap_or_default());
        Self { member, game, seat, history, refusal: None, call: None, rematch: None }
    }

    /// Says whether a move that was being entered has lost its meaning.
    pub fn show(&mut self, game: Arc<Game>) -> bool {
        let is_moved = !Arc::ptr_eq(&game.board, &self.game.board);
        if is_moved {
            (self.history, self.refusal) = (game.history().cloned().unwrap_or_default(), None);
        }
        self.game = game;
        is_moved || !self.awaits_move()
    }

    pub fn does(&self, act: Act) -> club::Result<()> {
        self.member.act(&act, Some(&self.game)).map(drop)
    }

    /// How long until any time on the screen shows another second.
    pub fn next_tick(&self) -> Option<Millis> {
        let (game, now) = (&self.game, self.member.club.millis());
        let clock = game.on_clock().and_then(|side| game.face(side, now)).map(|face| face.0);
        let wait = self.member.wait_to_claim(game).filter(|&wait| wait > 0);
        let time = game.grace(now).or(clock).or(game.deadline(now)).or(wait);
        // Without a clock, a long silence makes an absence too.
        let tick = time.map_or(60 * SECOND, |time| (time - 1).rem_euclid(SECOND) + 1);
        game.end.is_none().then_some(tick)
    }

    fn name(&self, side: Side) -> &str {
        &self.game.players[side].name
    }

    fn remark(&self, notation: Notation) -> Remark {
        let (game, now, turn) = (&self.game, self.member.club.millis(), self.game.board.turn());
        if let Some((end, result)) = game.end.zip(game.result()) {
            let player = self.seat.map(|seat| &game.players[seat]);
            let rating = player.and_then(|it| Some((it.rating + it.gain?, it.gain?)));
            let rating =
                rating.map(|(rating, gain)| format!("Your rating is {rating:.0} ({gain:+.0})."));
            let sentences = [Some(sentence(result)), self.rematch.clone().or(rating)];
            return Remark::of_end(end.outcome, self.seat, sentences_of(sentences));
        }
        let left = game.deadline(now).map(clock_face);
        match &self.refusal {
            Some(why) => return Remark::new(Tone::Bad, "Sorry", why),
            None if game.is_counting() => return self.count_remark(left.unwrap_or_default()),
            None => {}
        }
        let headline = match self.seat {
            Some(seat) if seat == turn && self.history.position().is_check() => "Check".to_owned(),
            Some(seat) if seat == turn => "Your move".to_owned(),
            _ => format!("{}'s move", self.name(turn)),
        };
        let grace = game
            .grace(now)
            .map(|it| format!("The server was down. Time stands still for {}.", clock_face(it)));
        let first = left.map(|left| format!("A first move is due in {left}."));
        let played = last_move(&self.history, self.name(!turn), notation);
        self.offer_remark().unwrap_or_else(|| {
            Remark::new(Tone::Calm, headline, sentences_of([played, grace.or(first)]))
        })
    }

    /// What either player has asked, or may claim.
    fn offer_remark(&self) -> Option<Remark> {
        let (own, dealings) = (self.seat?, &self.game.dealings);
        let other = self.name(!own);
        let (tone, headline, detail) =
            match (self.member.wait_to_claim(&self.game), self.game.claim) {
                (Some(0), _) => {
                    (Tone::Good, "Claim the win?", format!("{other} has been away too long."))
                }
                (Some(wait), _) => (
                    Tone::Calm,
                    "Waiting",
                    format!("{other} has left. You can claim the win in {}.", clock_face(wait)),
                ),
                (_, Some(claim)) => (
                    Tone::Good,
                    "Claim a draw?",
                    format!("{}, if it is claimed.", verdict(claim, G::KIND)),
                ),
                _ if dealings.asks_take_back[!own] => {
                    (Tone::Good, "Take back?", format!("{other} asks to take a move back."))
                }
                _ if dealings.offers_draw[!own] => {
                    (Tone::Good, "Draw?", format!("{other} offers a draw. A move declines it."))
                }
                _ => return None,
            };
        Some(Remark::new(tone, headline, detail))
    }

    fn count_remark(&self, left: String) -> Remark {
        let Some((count, counting)) =
            self.game.count.as_ref().zip(self.game.dealings.counting.as_ref())
        else {
            return Remark::new(Tone::Calm, "Counting…", "");
        };
        let agreed = Side::BOTH.into_iter().find(|&side| counting.agrees[side]).map(|side| {
            match self.seat {
                Some(seat) if seat == side => "You agree.".to_owned(),
                _ => format!("{} agrees.", self.name(side)),
            }
        });
        let totals =
            count.table().pop().map(|(_, [black, white])| format!("Black {black}, White {white}."));
        let detail =
            sentences_of([totals, agreed, Some(format!("In {left}, kifu's count stands."))]);
        Remark::new(Tone::Good, format!("Count: {}", count.result()), detail)
    }

    fn clock(&self, side: Side) -> Option<ClockFace> {
        let (time, periods) = self.game.face(side, self.member.club.millis())?;
        let periods = if periods > 0 { format!(" ({periods})") } else { String::new() };
        let is_running = self.game.end.is_none() && self.game.on_clock() == Some(side);
        Some(ClockFace { text: clock_face(time) + &periods, is_running, is_low: time < LOW_TIME })
    }
}

/// Each starts a row.
fn sentences_of(parts: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join("\n")
}

impl<G: Browsable> Exercise<G> for Table<G> {
    const MODE: Mode = Mode::Live;
    const HAS_CHAT: bool = true;

    fn history(&self) -> &History<G> {
        &self.history
    }

    fn awaits_move(&self) -> bool {
        !self.game.is_counting() && self.seat.is_some_and(|seat| self.game.awaits(seat))
    }

    fn play(&mut self, mv: G::Move) -> Result<(), Refusal> {
        let typed = self.history.position().write_move(mv, G::COORDINATES);
        self.refusal = self.does(Act::Move(typed)).err().map(sentence);
        Ok(())
    }

    fn need(&self) -> Option<Need> {
        None
    }

    fn supply(&mut self, _: Found<G>) -> Result<(), Refusal> {
        Err(Refusal::OutOfTurn)
    }

    fn act(&mut self, action: Action) -> Option<Transition> {
        let (member, game) = (self.member.clone(), self.game.clone());
        let says = |act, words: &str| told(self.does(act).map(|()| words.to_owned()));
        let does = |act| self.does(act).map_or_else(|why| told(Err(why)), |()| Transition::Stay);
        Some(match (action, self.seat, game.end) {
            (Open, _, Some(_)) => view_game(&member, game.id, true),
            (Play, Some(_), Some(_)) => super::pairing::rematch(member),
            (_, None, _) | (_, _, Some(_)) => Transition::Stay,
            (Resign, ..) => confirm("Resign?", "", move || {
                member.act(&Act::Resign, Some(&game)).map(|_| "You have resigned.".to_owned())
            }),
            (Claim, Some(own), _) if game.claim.is_some() || game.dealings.offers_draw[!own] => {
                does(Act::Draw)
            }
            (Claim, ..) => says(Act::Draw, "You have offered a draw."),
            (Undo, ..) if game.is_counting() => does(Act::Resume),
            (Undo, Some(own), _) if game.dealings.asks_take_back[!own] => does(Act::TakeBack),
            (Undo, ..) => says(Act::TakeBack, "You have asked to take your move back."),
            (Agree, ..) => does(Act::Agree),
            (ClaimWin, ..) => does(Act::Claim),
            _ => Transition::Stay,
        })
    }

    fn panel(&self, notation: Notation) -> Panel {
        let player =
            |side| (self.name(side).to_owned(), format!("{:.0}", self.game.players[side].rating));
        let terms = club::Terms { rules: None, ..self.game.terms }.to_string();
        let call = [self.call.clone()].into_iter();
        Panel {
            title: G::KIND.name().to_owned(),
            subtitle: terms.split_once(' ').unwrap_or_default().1.to_owned(),
            facts: dotted(call.chain(game::conditions(self.history.position()))),
            players: Side::BOTH.map(player),
            clocks: Side::BOTH.map(|side| self.clock(side)),
            remark: self.remark(notation),
            marks: self.game.count.as_deref().map(scoring::marks),
            ..Panel::default()
        }
    }

    fn hints(&self) -> Hints {
        let (game, dealings) = (&self.game, &self.game.dealings);
        match (self.seat, game.end) {
            (None, None) => WATCHING_HINTS,
            (None, Some(_)) => WATCHED_HINTS,
            (_, Some(_)) => OVER_HINTS,
            _ if game.is_counting() => COUNT_HINTS,
            _ if self.member.wait_to_claim(game) == Some(0) => ABSENCE_HINTS,
            (Some(own), _) if game.claim.is_none() && dealings.asks_take_back[!own] => {
                TAKE_BACK_HINTS
            }
            (Some(own), _) if game.claim.is_some() || dealings.offers_draw[!own] => DRAW_HINTS,
            _ if G::PLACES_STONES => GO_HINTS,
            _ => HINTS,
        }
    }
}
