//! A record that a member presents, for others to follow. Nothing of it is stored.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::error::require;
use super::presence::Effort;
use super::{Club, ClubError, Member, MemberId, News, Result, Talk};
use crate::board::Site;
use crate::record::{AnyRecord, NodeId};
use crate::source::locked;
use crate::text::fit;

pub type Lessons = BTreeMap<MemberId, Lesson>;

/// What the presenter's board shows.
#[derive(Clone)]
pub struct Lesson {
    pub presenter: Member,
    pub title: String,
    /// It is the same one until the presenter changes it.
    pub record: Arc<AnyRecord>,
    pub node: NodeId,
    pub is_flipped: bool,
    /// What the presenter points at.
    pub marks: Vec<Site>,
}

/// The lesson ends when this is dropped.
pub struct Presenting(Member);

impl Lesson {
    /// Tells the room of it.
    pub fn begin(mut self) -> Result<Presenting> {
        let member = self.presenter.clone();
        member.spend(Effort::Speech)?;
        self.title = fit(&self.title, 80, "…");
        let (news, mut lessons) =
            (format!("is presenting \"{}\"", self.title), locked(&member.club.0.lessons));
        require(!lessons.contains_key(&member.id), || {
            "you are presenting on another screen".to_owned()
        })?;
        lessons.insert(member.id, self);
        drop(lessons);
        let presenting = Presenting(member.clone());
        member.write(|db| member.post(db, &Talk::Room, &news))?;
        member.club.tell_all(&[News::Tables, News::Messages]);
        Ok(presenting)
    }
}

impl Presenting {
    /// `change` says whether it has changed anything.
    pub fn show(&self, change: impl FnOnce(&mut Lesson) -> bool) {
        let Self(Member { club, id, .. }) = self;
        if locked(&club.0.lessons).get_mut(id).is_some_and(change) {
            club.tell_all(&[News::Lesson(*id)]);
        }
    }
}

impl Drop for Presenting {
    fn drop(&mut self) {
        let Self(Member { club, id, .. }) = self;
        locked(&club.0.lessons).remove(id);
        club.tell_all(&[News::Lesson(*id), News::Tables]);
    }
}

impl Club {
    /// Each presenter, with their title.
    pub fn lessons(&self) -> Vec<(Member, String)> {
        locked(&self.0.lessons)
            .values()
            .map(|it| (it.presenter.clone(), it.title.clone()))
            .collect()
    }
}

impl Member {
    pub fn lesson_of(&self, presenter: &Member) -> Result<Lesson> {
        self.club.read(|db| self.check_reach(db, presenter))?;
        let lesson = locked(&self.club.0.lessons).get(&presenter.id).cloned();
        lesson.ok_or_else(|| ClubError::Refused(format!("{} has ended the lesson", presenter.name)))
    }
}
