//! The dialogs that seek a game, challenge a member, and answer a challenge or a seek.

use std::rc::Rc;

use strum::VariantArray;

use super::{closing, to_game, told};
use crate::club::{self, Challenge, Member, Seek, Terms, TimeControl};
use crate::game::go::Rules;
use crate::game::{GameKind, Side};
use crate::text::sentence;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row, refill};
use crate::ui::screens::new_game::SIZES;
use crate::ui::stepping::beside;

const CLOCKS: [&str; 10] =
    ["1+0", "3+2", "5+3", "10+5", "15+10", "30+20", "5+3x10", "10+3x30", "30+5x30", "none"];

/// A seek, or with an opponent a challenge, while it is being set.
#[derive(Clone)]
struct Offer {
    member: Member,
    opponent: Option<Member>,
    terms: Terms,
    side: Option<Side>,
}

/// Without an opponent it seeks, or stops seeking.
pub fn ask(opponent: Option<Member>, cx: &mut Context) -> Transition {
    let Some(club) = &mut cx.club else { return Transition::Stay };
    let title = match &opponent {
        _ if club.seat.is_some() => return Transition::say("You are in a game already."),
        Some(opponent) => format!("Challenge {}", opponent.name),
        None if club.seeking.take().is_some() => {
            return Transition::say("You have left the queue.");
        }
        None => "Seek a game".to_owned(),
    };
    let (member, terms) =
        (club.member.clone(), club.last_terms.unwrap_or(Terms::new(GameKind::Go)));
    Transition::open(Dialog::new(&title, Offer { member, opponent, terms, side: None }.rows()))
}

impl Offer {
    fn rows(&self) -> Vec<Row> {
        let (terms, game) = (self.terms, self.terms.game);
        let turn = |terms: Terms, side| {
            let offer = Self { terms, side, ..self.clone() };
            refill(move |_| offer.rows())
        };
        let row = |label: &str, value: &str| {
            let offer = self.clone();
            Row::new(label, value, move |_, cx| offer.send(cx))
        };
        let turning = |label, value: &str, others: [Terms; 2]| {
            row(label, value).turning(others.map(|it| turn(it, self.side)))
        };
        let games = beside(&GameKind::ALL, game).map(|game| Terms {
            game,
            size: None,
            rules: None,
            ..terms
        });
        let clocks = Vec::from_iter(CLOCKS.iter().flat_map(|clock| clock.parse()));
        let from = if terms.is_endgame { "a random endgame" } else { "the start" };
        let kind = if terms.is_casual { "casual, with take-backs" } else { "rated" };
        let mut rows = vec![
            turning("Game", game.name(), games),
            turning(
                "Clock",
                &describe(terms.clock),
                beside(&clocks, terms.clock).map(|clock| Terms { clock, ..terms }),
            ),
            turning(
                "From",
                from,
                [Terms { is_endgame: !terms.is_endgame, size: None, rules: None, ..terms }; 2],
            ),
            turning("Kind", kind, [Terms { is_casual: !terms.is_casual, ..terms }; 2]),
        ];
        if let Ok(Terms { size: Some(size), rules: Some(rules), .. }) = terms.settled() {
            let sizes = beside(&SIZES, size).map(|size| Terms { size: Some(size), ..terms });
            let others =
                beside(Rules::VARIANTS, rules).map(|rules| Terms { rules: Some(rules), ..terms });
            rows.extend([
                turning("Board", &format!("{size} x {size}"), sizes),
                turning("Rules", rules.name(), others),
            ]);
        }
        if self.opponent.is_some() {
            let side =
                self.side.map_or("either side, by chance".to_owned(), |side| game.side_name(side));
            let others = beside(&[None, Some(Side::First), Some(Side::Second)], self.side);
            rows.push(row("You play", &side).turning(others.map(|side| turn(terms, side))));
        }
        let offer = Rc::new(self.clone());
        let set_clock = move |typed: &str, cx: &mut Context| match typed.parse() {
            Ok(clock) => {
                let offer = Self { terms: Terms { clock, ..terms }, ..Self::clone(&offer) };
                refill(move |_| offer.rows())("", cx)
            }
            Err(why) => Transition::Warn(sentence(why)),
        };
        rows.push(Row::new("Other clock…", "such as 20+10 or 15+1x60", set_clock).asking(""));
        rows.push(row(if self.opponent.is_some() { "Challenge" } else { "Seek" }, ""));
        rows
    }

    fn send(&self, cx: &mut Context) -> Transition {
        let Self { member, opponent, terms, side } = self.clone();
        cx.club.iter_mut().for_each(|club| club.last_terms = Some(terms));
        if let Some(other) = opponent {
            return closing(
                member
                    .challenge(&other, terms, side)
                    .map(|it| format!("You have challenged {}: {}.", other.name, it.terms)),
            );
        }
        slowly(
            cx,
            move || member.seek(terms),
            |seeking, cx| {
                let (key, terms) = (cx.key(Mode::Club, Action::Seek), seeking.terms);
                let seeking = Some(seeking).filter(|it| it.is_waiting());
                let news = seeking.is_some().then(|| {
                    Transition::Say(format!("You are in the queue for {terms}. {key} leaves it."))
                });
                if let Some(club) = &mut cx.club {
                    club.seeking = seeking;
                }
                Transition::Close.then(news.unwrap_or_default())
            },
        )
    }
}

fn describe(clock: TimeControl) -> String {
    let plain = clock.to_string();
    let (main, extra) = plain.split_once('+').unwrap_or_default();
    match (clock, extra.split_once('x')) {
        (TimeControl::None, _) => plain.clone(),
        (_, Some((periods, period))) => {
            format!("{main} min, then {periods} x {period} s of byoyomi")
        }
        (_, None) => format!("{main} min, and {extra} s a move"),
    }
}

/// For what may have to draw an endgame.
fn slowly<T: Send + 'static>(
    cx: &mut Context,
    work: impl FnOnce() -> club::Result<T> + Send + 'static,
    then: impl FnOnce(T, &mut Context) -> Transition + 'static,
) -> Transition {
    cx.write(
        |_, _| Ok(work()),
        |done, cx| done.map_or_else(|why| told(Err(why)), |it| then(it, cx)),
    )
}

pub fn rematch(member: Member) -> Transition {
    Transition::run(|_, cx| slowly(cx, move || member.rematch(), |_, _| Transition::Stay))
}

/// Offers to accept a challenge, or to withdraw the member's own.
pub fn answer(member: &Member, challenge: &Challenge) -> Transition {
    let is_own = challenge.from.id == member.id;
    let (own, other) =
        (member.clone(), if is_own { &challenge.to } else { &challenge.from }.clone());
    let (title, label, done) = match is_own {
        true => (format!("You have challenged {}", other.name), "Withdraw it", "Withdrawn."),
        false => (format!("{} challenges you", other.name), "Decline", "Declined."),
    };
    let decline =
        Row::new(label, "", move |_, _| closing(own.decline(&other).map(|()| done.to_owned())));
    let (member, accepted) = (member.clone(), challenge.clone());
    let accept = Row::new("Accept", challenge.offer(), move |_, cx| {
        let (member, challenge) = (member.clone(), accepted.clone());
        slowly(cx, move || member.accept(&challenge), |_, _| Transition::Close.then(to_game()))
    });
    let rows = (!is_own).then(|| accept.key('y')).into_iter().chain([decline.key('n')]);
    Transition::open(Dialog::new(&title, rows.collect()))
}

pub fn join(member: &Member, seek: &Seek) -> Transition {
    let (member, joined) = (member.clone(), seek.clone());
    let play =
        Row::new("Play", seek.terms.to_string(), move |_, _| match member.join_seek(&joined) {
            Ok(_) => Transition::Close,
            Err(why) => told(Err(why)),
        });
    let rows = vec![play.key('y'), Row::new("No", "", |_, _| Transition::Close).key('n')];
    Transition::open(Dialog::new(&format!("{} seeks a game", seek.member.name), rows))
}
