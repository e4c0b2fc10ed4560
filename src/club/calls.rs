//! Calls between two members, and the way from one's headset to the other's. Nothing of them is stored.

use std::collections::HashMap;
use std::sync::{Arc, MutexGuard, Weak};

use crossbeam_channel::{Receiver, Sender, bounded};

use super::error::require;
use super::presence::Effort;
use super::{
    Allowance, Club, ClubError, Member, MemberId, Millis, News, NoticeKind, Rate, Result, SECOND,
};
use crate::source::locked;
use crate::voice::Frame;

const RINGS_FOR: Millis = 60 * SECOND;
/// A microphone must not stay open for a member who may come back hours later.
const LONGEST_ABSENCE: Millis = 30 * SECOND;
/// In frames, of which speech has fifty a second. Any more are dropped.
const BACKLOG: usize = 1500;
const FRAMES: Rate = Rate { burst: BACKLOG as f64, per_second: 60.0 };

#[derive(Default)]
pub struct Calls {
    calls: Vec<Call>,
    headsets: HashMap<MemberId, (Sender<Frame>, Weak<()>)>,
}

pub struct Call {
    /// The caller first.
    members: [Member; 2],
    since: Millis,
    is_answered: bool,
    is_muted: [bool; 2],
    spoken: [Allowance; 2],
}

/// A call as one of the two has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CallState {
    Calling(Arc<str>),
    Ringing(Arc<str>),
    Talking { with: Arc<str>, is_muted: bool },
}

/// What a member hears. It disconnects when they put on another.
pub struct Headset {
    member: Member,
    pub frames: Receiver<Frame>,
    ticket: Arc<()>,
}

impl Call {
    fn seat(&self, member: MemberId) -> Option<usize> {
        self.members.iter().position(|it| it.id == member)
    }

    pub(super) fn is_between(&self, one: MemberId, other: MemberId) -> bool {
        self.seat(one).and(self.seat(other)).is_some()
    }
}

impl Calls {
    fn of(&mut self, member: MemberId) -> Option<(usize, &mut Call)> {
        self.calls.iter_mut().find_map(|call| Some((call.seat(member)?, call)))
    }
}

impl CallState {
    pub fn is_microphone_open(&self) -> bool {
        matches!(self, Self::Talking { is_muted: false, .. })
    }
}

impl Member {
    /// Rings, or answers if the other is ringing.
    pub fn call(&self, other: &Member) -> Result<()> {
        if self.call_state() == Some(CallState::Ringing(other.name.clone())) {
            return self.answer();
        }
        self.spend(Effort::Speech)?;
        self.club.read(|db| self.check_reach(db, other))?;
        require(other.is_online(), || format!("{} is offline", other.name))?;
        let mut calls = self.club.calls();
        require(calls.of(self.id).is_none(), || {
            "you have a call already: hang up first".to_owned()
        })?;
        require(calls.of(other.id).is_none(), || format!("{} is in a call", other.name))?;
        let (is_answered, is_muted, spoken) = Default::default();
        let (members, since) = ([self.clone(), other.clone()], self.club.millis());
        calls.calls.push(Call { members, since, is_answered, is_muted, spoken });
        drop(calls);
        self.club.tell(&[self.id, other.id], &[News::Own]);
        self.leave_note(other, NoticeKind::Call, "called you").inspect_err(|_| _ = self.hang_up())
    }

    pub fn answer(&self) -> Result<()> {
        self.check_standing()?;
        let answer = |seat, call: &mut Call| {
            let is_ringing = seat == 1 && !call.is_answered;
            if is_ringing {
                (call.is_answered, call.since) = (true, self.club.millis());
            }
            is_ringing
        };
        let [caller, _] =
            self.change_call(answer).ok_or(ClubError::refused("nobody is calling you"))?;
        caller.retire_note(self, NoticeKind::Call);
        Ok(())
    }

    pub fn mute(&self, is_muted: bool) -> Result<()> {
        let mute = |seat, call: &mut Call| {
            call.is_muted[seat] = is_muted;
            true
        };
        self.change_call(mute).map(drop).ok_or_else(no_call)
    }

    /// Ends a call, or declines one.
    pub fn hang_up(&self) -> Result<()> {
        let ended = self.club.end_calls(|call| call.seat(self.id).is_some());
        let [caller, _] = &ended.first().ok_or_else(no_call)?.members;
        caller.retire_note(self, NoticeKind::Call);
        Ok(())
    }

    fn change_call(&self, change: impl FnOnce(usize, &mut Call) -> bool) -> Option<[Member; 2]> {
        let mut calls = self.club.calls();
        let (seat, call) = calls.of(self.id)?;
        let members = change(seat, call).then(|| call.members.clone())?;
        drop(calls);
        self.club.tell(&members.each_ref().map(|it| it.id), &[News::Own]);
        Some(members)
    }

    pub fn call_state(&self) -> Option<CallState> {
        let mut calls = self.club.calls();
        let (seat, call) = calls.of(self.id)?;
        let with = call.members[1 - seat].name.clone();
        Some(match (call.is_answered, seat) {
            (true, _) => CallState::Talking { with, is_muted: call.is_muted[seat] },
            (false, 0) => CallState::Calling(with),
            (false, _) => CallState::Ringing(with),
        })
    }

    pub fn has_headset(&self) -> bool {
        self.club.calls().headsets.contains_key(&self.id)
    }

    pub fn put_on_headset(&self) -> Headset {
        let ((sender, frames), ticket) = (bounded(BACKLOG), Arc::new(()));
        self.club.calls().headsets.insert(self.id, (sender, Arc::downgrade(&ticket)));
        self.club.tell(&[self.id], &[News::Own]);
        Headset { member: self.clone(), frames, ticket }
    }

    /// Outside a call, and while they are muted, it goes nowhere.
    pub fn speak(&self, frame: Frame) {
        let (now, mut calls) = (self.club.now(), self.club.calls());
        let Some((seat, call)) = calls.of(self.id) else { return };
        if call.is_answered && !call.is_muted[seat] && call.spoken[seat].take(1, FRAMES, now) {
            let listener = call.members[1 - seat].id;
            calls.headsets.get(&listener).iter().for_each(|it| _ = it.0.try_send(frame.clone()));
        }
    }
}

impl Drop for Headset {
    fn drop(&mut self) {
        let (Member { club, id, .. }, ticket) = (&self.member, Arc::downgrade(&self.ticket));
        club.calls().headsets.retain(|_, (_, worn)| !worn.ptr_eq(&ticket));
        club.tell(&[*id], &[News::Own]);
    }
}

fn no_call() -> ClubError {
    ClubError::refused("you are in no call")
}

impl Club {
    /// No other lock is taken while it is held.
    fn calls(&self) -> MutexGuard<'_, Calls> {
        locked(&self.0.calls)
    }

    pub(super) fn end_calls(&self, is_ended: impl Fn(&Call) -> bool) -> Vec<Call> {
        let ended = Vec::from_iter(self.calls().calls.extract_if(.., |call| is_ended(call)));
        ended
            .iter()
            .flat_map(|call| &call.members)
            .for_each(|it| self.tell(&[it.id], &[News::Own]));
        ended
    }

    pub(super) fn end_dead_calls(&self, banned: &[MemberId]) {
        let members = Vec::from_iter(
            self.calls().calls.iter().flat_map(|call| &call.members).map(|it| it.id),
        );
        let left = |id| locked(&self.0.presence).left(id).map(|left| (id, left));
        let (away, now): (HashMap<_, _>, _) =
            (members.into_iter().filter_map(left).collect(), self.millis());
        self.end_calls(|call| {
            let is_gone = |member: &Member| {
                let is_long_ago = |&left: &Millis| now - left.max(call.since) >= LONGEST_ABSENCE;
                banned.contains(&member.id)
                    || call.is_answered && away.get(&member.id).is_some_and(is_long_ago)
            };
            call.members.iter().any(is_gone) || !call.is_answered && now - call.since >= RINGS_FOR
        });
    }
}
