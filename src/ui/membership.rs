//! What a session keeps for a club's member, whichever screen is open.

use std::time::Duration;

use crossbeam_channel::Sender;

use super::action::Action;
use super::context::Context;
use super::event::Event;
use super::jobs::{Jobs, PROGRESS_GAP};
use super::keymap::Mode;
use super::screens::club::Lobby;
use crate::club::{
    self, CallState, Challenge, GameId, Member, News, Notice, NoticeKind, Seeking, Subscription,
    Terms,
};
use crate::home::Preferred;
use crate::text;

pub struct Membership {
    pub member: Member,
    pub unread: Vec<Notice>,
    /// The member whose messages are on the screen, and so need no announcing.
    pub talking_to: Option<String>,
    /// The club's screen while it is closed, with any message that is half written.
    pub lobby: Option<Box<Lobby>>,
    pub challenges: Vec<Challenge>,
    pub call: Option<CallState>,
    pub seeking: Option<Seeking>,
    pub last_terms: Option<Terms>,
    /// Their game in play.
    pub seat: Option<Seat>,
    inbox: Subscription,
    shares: Subscription,
    own: Subscription,
    /// The newest notice that has been announced, or that was waiting at the start.
    announced: Option<i64>,
    preferred: Option<Preferred>,
}

pub struct Seat {
    pub game: GameId,
    /// Whether its board is on the screen, and whether the club's screen should go there at once.
    pub is_in_sight: bool,
    pub is_wanted: bool,
    news: Subscription,
}

/// A line of news, and the key that leads to it with a word for that.
type Announcement = (String, Option<(Action, &'static str)>);

impl Membership {
    pub fn new(member: Member, jobs: &Jobs) -> Self {
        let [inbox, shares, own] =
            [News::Inbox, News::Shares, News::Own].map(|news| follow(&member, news, &jobs.events));
        let (unread, talking_to, lobby, announced, preferred) = Default::default();
        let (challenges, call, seeking, last_terms, seat) = Default::default();
        Self {
            member,
            unread,
            talking_to,
            lobby,
            challenges,
            call,
            seeking,
            last_terms,
            seat,
            inbox,
            shares,
            own,
            announced,
            preferred,
        }
    }

    /// The newest notice that the member has not been told of.
    fn notice(&mut self) -> Option<Announcement> {
        self.inbox.take().then_some(())?;
        self.unread = self.member.unread().ok()?;
        let newest = self.unread.last().map_or(0, |notice| notice.id);
        let before = self.announced.replace(newest.max(self.announced.unwrap_or(0)))?;
        let is_in_sight = |it: &Notice| {
            it.kind == NoticeKind::Message && Some(&it.from) == self.talking_to.as_ref()
        };
        let Notice { kind, from, text, .. } =
            self.unread.iter().rfind(|notice| notice.id > before && !is_in_sight(notice))?;
        let (answer, inbox) =
            (Some((Action::Answer, "answer")), Some((Action::OpenInbox, "inbox")));
        Some(match kind {
            NoticeKind::Message => (format!("✉ {from}: {text}"), inbox),
            NoticeKind::Mention => (format!("✉ {from}, in the room: {text}"), inbox),
            NoticeKind::Share => {
                (format!("✉ {from} shared {}", text.rsplit('/').next().unwrap_or(text)), inbox)
            }
            NoticeKind::Request | NoticeKind::Friend | NoticeKind::Refusal => {
                (format!("✉ {from} {text}"), inbox)
            }
            NoticeKind::Challenge => (format!("✉ {from} challenges you: {text}"), answer),
            NoticeKind::Call => (format!("✉ {from} is calling you"), answer),
        })
    }

    /// Takes in their challenges, call and game, and says what has become of the call.
    fn catch_up(&mut self, events: &Sender<Event>) -> Option<Announcement> {
        self.own.take().then_some(())?;
        self.challenges = self.member.challenges();
        self.seeking.take_if(|seeking| !seeking.is_waiting());
        if let Some(game) = self.member.game_in_play()
            && self.seat.as_ref().is_none_or(|seat| seat.game != game.id)
        {
            let news = follow(&self.member, News::Game(game.id), events);
            self.seat = Some(Seat { game: game.id, is_in_sight: false, is_wanted: true, news });
        }
        let line = match (std::mem::replace(&mut self.call, self.member.call_state()), &self.call) {
            (Some(CallState::Talking { .. }), None) => "The call is over.".to_owned(),
            (Some(CallState::Calling(name)), None) => format!("The call to {name} was not taken."),
            (Some(CallState::Ringing(name)), None) => format!("{name} is no longer calling."),
            (Some(CallState::Talking { .. }), _) => return None,
            (_, Some(CallState::Talking { with, .. })) if self.member.has_headset() => {
                format!("You are in a call with {with}.")
            }
            (_, Some(CallState::Talking { .. })) => {
                "To hear and be heard, run `kifu voice` on your own machine.".to_owned()
            }
            _ => return None,
        };
        Some((line, None))
    }

    /// What has happened in their game while they were looking elsewhere.
    fn game_news(&mut self) -> Option<Announcement> {
        let seat = self.seat.as_ref().filter(|seat| seat.news.take())?;
        let (game, is_in_sight) = (self.member.club.game(seat.game).ok()?, seat.is_in_sight);
        self.seat.take_if(|_| game.end.is_some());
        let side = game.side_of(self.member.id).filter(|_| !is_in_sight)?;
        let (other, play) = (&game.players[!side].name, Some((Action::ToClub, "play")));
        match game.result() {
            Some(result) => Some((format!("Your game with {other} is over. {result}."), None)),
            None if game.plies() == 0 => Some((format!("Your game with {other} has begun."), play)),
            None => game.awaits(side).then(|| (format!("It is your turn against {other}."), play)),
        }
    }
}

/// Has the news wake the session. People come and go too often to draw each at once.
pub fn follow(member: &Member, news: News, events: &Sender<Event>) -> Subscription {
    let events = events.clone();
    let event = move |delay: Duration| match news {
        News::People | News::Tables => Event::Later(delay.max(PROGRESS_GAP)),
        _ if delay.is_zero() => Event::Wake,
        _ => Event::Later(delay),
    };
    member.subscribe(news, move |delay| _ = events.send(event(delay)))
}

impl Context {
    pub fn member(&self) -> Option<Member> {
        Some(self.club.as_ref()?.member.clone())
    }

    /// Fails for a member who is in a game.
    pub fn check_help(&self) -> club::Result<()> {
        self.club.as_ref().map_or(Ok(()), |club| club.member.check_help())
    }

    /// Takes in the club's news, and keeps the member's choices for their next visit.
    pub(super) fn follow_club(&mut self) {
        let Some(club) = &mut self.club else { return };
        let preferred = self.settings.preferred(&self.choices.notations);
        let has_changed =
            club.preferred.replace(preferred.clone()).is_some_and(|old| old != preferred);
        let news = [club.notice(), club.catch_up(&self.jobs.events), club.game_news()];
        if club.shares.take() {
            self.list.follow_shares(&club.member, &self.home, &self.jobs);
        }
        if has_changed {
            self.home.preferences.note(preferred);
            self.save_soon();
        }
        if let Some((line, way)) = news.into_iter().flatten().last() {
            let key = way
                .map(|(action, word)| format!("   {} {word}", self.key(Mode::Everywhere, action)));
            let key = key.unwrap_or_default();
            let room = usize::from(self.screen.width).saturating_sub(text::width(&key) + 2);
            self.notice = Some(text::fit(&line, room, "…") + &key);
        }
    }
}
