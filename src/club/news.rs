//! Tells sessions that something has changed. They then look for themselves, so no news queues up
//! behind one that is stuck.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Club, GameId, Member, MemberId};
use crate::source::locked;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum News {
    /// Who is a member, who is online or playing, and who are friends.
    People,
    /// The games, seeks and lessons that are going on.
    Tables,
    /// In the room, and in private.
    Messages,
    Inbox,
    /// What is shared with the member.
    Shares,
    /// The member's own seek, challenges and call, and the start and end of their games.
    Own,
    Game(GameId),
    GameChat(GameId),
    /// The lesson that this member gives.
    Lesson(MemberId),
}

pub type Listeners = HashMap<News, HashMap<MemberId, Vec<Arc<Flag>>>>;

pub struct Flag {
    is_raised: AtomicBool,
    tell: Box<dyn Fn(Duration) + Send + Sync>,
}

/// It ends when it is dropped.
pub struct Subscription {
    member: Member,
    news: News,
    flag: Arc<Flag>,
}

impl News {
    /// The time that each listener adds to the spell over which all are woken. However large the
    /// crowd, its screens then draw only so many frames a second, and hold up no game.
    fn leisure(self) -> Duration {
        Duration::from_millis(match self {
            Self::People | Self::Tables => 20,
            Self::Messages | Self::Inbox | Self::Shares => 2,
            _ => 0,
        })
    }
}

impl Flag {
    fn raise(&self, delay: Duration) {
        if !self.is_raised.swap(true, Ordering::SeqCst) {
            (self.tell)(delay);
        }
    }
}

impl Subscription {
    /// Whether there has been news since the last call. The first call says so too.
    pub fn take(&self) -> bool {
        self.flag.is_raised.swap(false, Ordering::SeqCst)
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut listeners = locked(&self.member.club.0.listeners);
        let members = listeners.entry(self.news).or_default();
        let flags = members.entry(self.member.id).or_default();
        flags.retain(|flag| !Arc::ptr_eq(flag, &self.flag));
        if flags.is_empty() {
            members.remove(&self.member.id);
        }
        if members.is_empty() {
            listeners.remove(&self.news);
        }
    }
}

impl Member {
    /// `tell` is called once until the news is taken, and must not wait. It is given how long a
    /// screen should wait before it looks.
    pub fn subscribe(
        &self,
        news: News,
        tell: impl Fn(Duration) + Send + Sync + 'static,
    ) -> Subscription {
        let flag = Arc::new(Flag { is_raised: true.into(), tell: Box::new(tell) });
        let mut listeners = locked(&self.club.0.listeners);
        listeners.entry(news).or_default().entry(self.id).or_default().push(flag.clone());
        Subscription { member: self.clone(), news, flag }
    }
}

impl Club {
    pub(super) fn tell_all(&self, news: &[News]) {
        let listeners = locked(&self.0.listeners);
        for (news, members) in news.iter().filter_map(|news| listeners.get_key_value(news)) {
            for (flags, place) in members.values().zip(0..) {
                flags.iter().for_each(|flag| flag.raise(news.leisure() * place));
            }
        }
    }

    pub(super) fn tell(&self, members: &[MemberId], news: &[News]) {
        let listeners = locked(&self.0.listeners);
        for all in news.iter().filter_map(|news| listeners.get(news)) {
            let flags = members.iter().filter_map(|member| all.get(member)).flatten();
            flags.for_each(|flag| flag.raise(Duration::ZERO));
        }
    }
}
