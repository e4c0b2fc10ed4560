//! Tells sessions that something has changed. They then look for themselves, so no news queues up
//! behind one that is stuck.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use super::{Club, Member, MemberId};
use crate::source::locked;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum News {
    /// Who is a member, who is online, and who are friends.
    People,
    Messages,
    Inbox,
    /// What is shared with the member.
    Shares,
}

pub type Listener = Weak<Flag>;

pub struct Flag {
    member: MemberId,
    news: News,
    is_raised: AtomicBool,
    tell: Box<dyn Fn() + Send + Sync>,
}

/// It ends when it is dropped.
pub struct Subscription(Arc<Flag>);

impl Subscription {
    /// Whether there has been news since the last call. The first call says so too.
    pub fn take(&self) -> bool {
        self.0.is_raised.swap(false, Ordering::SeqCst)
    }
}

impl Member {
    /// `tell` is called once until the news is taken, and must not wait.
    pub fn subscribe(&self, news: News, tell: impl Fn() + Send + Sync + 'static) -> Subscription {
        let flag =
            Arc::new(Flag { member: self.id, news, is_raised: true.into(), tell: Box::new(tell) });
        let mut listeners = locked(&self.club.0.listeners);
        listeners.retain(|listener| listener.strong_count() > 0);
        listeners.push(Arc::downgrade(&flag));
        Subscription(flag)
    }
}

impl Club {
    pub(super) fn tell_all(&self, news: &[News]) {
        self.tell_if(news, |_| true);
    }

    pub(super) fn tell(&self, members: &[MemberId], news: &[News]) {
        self.tell_if(news, |member| members.contains(&member));
    }

    fn tell_if(&self, news: &[News], hears: impl Fn(MemberId) -> bool) {
        for flag in locked(&self.0.listeners).iter().filter_map(Weak::upgrade) {
            let is_its = news.contains(&flag.news) && hears(flag.member);
            if is_its && !flag.is_raised.swap(true, Ordering::SeqCst) {
                (flag.tell)();
            }
        }
    }
}
