//! What a session keeps for a club's member, whichever screen is open.

use crossbeam_channel::Sender;

use super::action::Action;
use super::context::Context;
use super::event::Event;
use super::jobs::Jobs;
use super::keymap::Mode;
use super::screens::club::Lobby;
use crate::club::{Member, News, Notice, NoticeKind, Subscription};
use crate::home::Preferred;
use crate::text;

pub struct Membership {
    pub member: Member,
    pub unread: Vec<Notice>,
    /// The member whose messages are on the screen, and so need no announcing.
    pub talking_to: Option<String>,
    /// The club's screen while it is closed, with any message that is half written.
    pub lobby: Option<Box<Lobby>>,
    inbox: Subscription,
    shares: Subscription,
    /// The newest notice that has been announced, or that was waiting at the start.
    announced: Option<i64>,
    preferred: Option<Preferred>,
}

impl Membership {
    pub fn new(member: Member, jobs: &Jobs) -> Self {
        let [inbox, shares] =
            [News::Inbox, News::Shares].map(|news| follow(&member, news, &jobs.events));
        let (unread, talking_to, lobby, announced, preferred) = Default::default();
        Self { member, unread, talking_to, lobby, inbox, shares, announced, preferred }
    }

    /// The newest notice that the member has not been told of.
    fn news(&mut self) -> Option<Notice> {
        self.inbox.take().then_some(())?;
        self.unread = self.member.unread().ok()?;
        let newest = self.unread.last().map_or(0, |notice| notice.id);
        let before = self.announced.replace(newest.max(self.announced.unwrap_or(0)))?;
        let is_in_sight = |it: &Notice| {
            it.kind == NoticeKind::Message && Some(&it.from) == self.talking_to.as_ref()
        };
        self.unread.iter().rfind(|notice| notice.id > before && !is_in_sight(notice)).cloned()
    }
}

/// Has the news wake the session. People come and go too often to draw each at once.
pub fn follow(member: &Member, news: News, events: &Sender<Event>) -> Subscription {
    let events = events.clone();
    let event = move || if news == News::People { Event::Progress } else { Event::Wake };
    member.subscribe(news, move || _ = events.send(event()))
}

impl Context {
    pub fn member(&self) -> Option<Member> {
        Some(self.club.as_ref()?.member.clone())
    }

    /// Takes in the club's news, and keeps the member's choices for their next visit.
    pub(super) fn follow_club(&mut self) {
        let Some(club) = &mut self.club else { return };
        let preferred = self.settings.preferred(&self.choices.notations);
        let has_changed =
            club.preferred.replace(preferred.clone()).is_some_and(|old| old != preferred);
        let news = club.news();
        if club.shares.take() {
            self.list.follow_shares(&club.member, &self.home, &self.jobs);
        }
        if has_changed {
            self.home.preferences.note(preferred);
            self.save_soon();
        }
        if let Some(Notice { kind, from, text, .. }) = news {
            let line = match kind {
                NoticeKind::Message => format!("✉ {from}: {text}"),
                NoticeKind::Mention => format!("✉ {from}, in the room: {text}"),
                NoticeKind::Share => {
                    format!("✉ {from} shared {}", text.rsplit('/').next().unwrap_or(&text))
                }
                NoticeKind::Request | NoticeKind::Friend => format!("✉ {from} {text}"),
            };
            let key = format!("   {} inbox", self.key(Mode::Everywhere, Action::OpenInbox));
            let room = usize::from(self.screen.width).saturating_sub(text::width(&key) + 2);
            self.notice = Some(text::fit(&line, room, "…") + &key);
        }
    }
}
