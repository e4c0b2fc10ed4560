//! How games begin: by the queue, or by a challenge.

use std::sync::{Arc, Weak};

use super::clock::{MINUTE, Millis};
use super::{Game, Terms, ratings, store};
use crate::club::error::require;
use crate::club::presence::Effort;
use crate::club::{Club, ClubError, Member, MemberId, News, NoticeKind, Result, accounts};
use crate::game::Side;
use crate::source::locked;

/// Ratings this near are paired at once, and any after [`PICKY_FOR`].
const NEAR: f64 = 200.0;
const PICKY_FOR: Millis = 4000;
const CHALLENGE_STANDS: Millis = 5 * MINUTE;

#[derive(Clone)]
pub struct Seek {
    pub member: Member,
    pub terms: Terms,
    rating: f64,
    since: Millis,
    start: Arc<str>,
    ticket: Weak<()>,
}

/// A place in the queue, which is given up when this is dropped.
pub struct Seeking {
    club: Club,
    ticket: Arc<()>,
    pub terms: Terms,
}

#[derive(Clone)]
pub struct Challenge {
    pub from: Member,
    pub to: Member,
    pub terms: Terms,
    /// The challenger's.
    pub side: Option<Side>,
    since: Millis,
}

impl Seek {
    fn is(&self, ticket: &Weak<()>) -> bool {
        self.ticket.ptr_eq(ticket)
    }

    /// The gap in rating that it would put up with by now.
    fn reach(&self, now: Millis) -> f64 {
        match now - self.since {
            PICKY_FOR.. => f64::INFINITY,
            waited => NEAR + waited as f64 / 10.0,
        }
    }
}

impl Seeking {
    /// False once the member has a game, or has sought another.
    pub fn is_waiting(&self) -> bool {
        self.club.hall().seeks.iter().any(|seek| seek.is(&Arc::downgrade(&self.ticket)))
    }
}

impl Drop for Seeking {
    fn drop(&mut self) {
        self.club.drop_seeks(|seek| seek.is(&Arc::downgrade(&self.ticket)));
    }
}

impl Challenge {
    /// `chess 10+5, you play black`
    pub fn offer(&self) -> String {
        let colour = self.side.map(|side| format!(", you play {}", self.terms.game.colour(!side)));
        format!("{}{}", self.terms, colour.unwrap_or_default())
    }

    fn is(&self, from: &Member, to: &Member) -> bool {
        (self.from.id, self.to.id) == (from.id, to.id)
    }

    pub(in crate::club) fn concerns(&self, member: MemberId) -> bool {
        [self.from.id, self.to.id].contains(&member)
    }
}

impl Member {
    fn check_idle(&self) -> Result<()> {
        require(self.game_in_play().is_none(), || "you are in a game already".to_owned())
    }

    /// Takes the place of any other seek of theirs. Drawing an endgame takes a moment.
    pub fn seek(&self, terms: Terms) -> Result<Seeking> {
        let (club, terms, ticket) = (&self.club, terms.settled()?, Arc::new(()));
        self.check_standing().and(self.check_idle()).and_then(|()| self.spend(Effort::Change))?;
        let start = self.start_for(terms)?.into();
        let rating = club.read(|db| ratings::of(db, self.id, terms))?.glicko.rating;
        let (member, since) = (self.clone(), club.millis());
        let seek = Seek { member, terms, rating, since, start, ticket: Arc::downgrade(&ticket) };
        let alone = locked(&club.0.refereeing);
        self.check_idle()?;
        club.drop_seeks(|seek| seek.member.id == self.id);
        club.hall().seeks.push(seek);
        drop(alone);
        club.tell_all(&[News::Tables]);
        club.pair_seeks();
        Ok(Seeking { club: club.clone(), ticket, terms })
    }

    /// Plays the member who is waiting in the queue, whatever their rating.
    pub fn join_seek(&self, seek: &Seek) -> Result<Arc<Game>> {
        let _alone = locked(&self.club.0.refereeing);
        let is_there = self.club.hall().seeks.iter().any(|it| it.is(&seek.ticket));
        require(is_there, || format!("{} is no longer waiting", seek.member.name))?;
        self.begin(&seek.member, seek.terms, &seek.start, None)
    }

    /// Takes the place of any other challenge of theirs to that member.
    pub fn challenge(&self, other: &Member, terms: Terms, side: Option<Side>) -> Result<Challenge> {
        let (club, terms) = (&self.club, terms.settled()?);
        self.spend(Effort::Change)?;
        let (_alone, since) = (locked(&club.0.refereeing), club.millis());
        self.check_idle()?;
        club.read(|db| self.check_reach(db, other))?;
        require(other.is_online(), || format!("{} is offline", other.name))?;
        require(other.game_in_play().is_none(), || format!("{} is playing", other.name))?;
        let challenge = Challenge { from: self.clone(), to: other.clone(), terms, side, since };
        self.leave_note(other, NoticeKind::Challenge, &challenge.offer())?;
        let mut hall = club.hall();
        hall.challenges.retain(|old| !old.is(self, other));
        hall.challenges.push(challenge.clone());
        drop(hall);
        club.tell(&[self.id, other.id], &[News::Own]);
        Ok(challenge)
    }

    /// Those that they have made or been sent, the oldest first.
    pub fn challenges(&self) -> Vec<Challenge> {
        self.club.hall().challenges.iter().filter(|it| it.concerns(self.id)).cloned().collect()
    }

    pub fn challenge_from(&self, other: &Member) -> Result<Challenge> {
        let found = self.challenges().into_iter().find(|it| it.is(other, self));
        found
            .ok_or_else(|| ClubError::Refused(format!("you have no challenge from {}", other.name)))
    }

    /// It fails if the challenge has changed since it was read.
    pub fn accept(&self, challenge: &Challenge) -> Result<Arc<Game>> {
        let (other, start) = (&challenge.from, self.start_for(challenge.terms)?);
        let _alone = locked(&self.club.0.refereeing);
        let Challenge { terms, side, .. } = self.challenge_from(other)?;
        require((terms, side) == (challenge.terms, challenge.side), || {
            format!("{} has just changed the terms", other.name)
        })?;
        self.begin(other, terms, &start, side.map(|side| !side))
    }

    /// Declines the other's challenge, or else withdraws the member's own.
    pub fn decline(&self, other: &Member) -> Result<()> {
        let _alone = locked(&self.club.0.refereeing);
        let challenge =
            self.challenge_from(other).or_else(|why| other.challenge_from(self).or(Err(why)))?;
        self.club.drop_challenges(|it| it.is(&challenge.from, &challenge.to));
        match challenge.to.id == self.id {
            true => self.leave_note(
                other,
                NoticeKind::Refusal,
                &format!("declines {}", challenge.terms),
            ),
            false => Ok(()),
        }
    }

    /// Offers the last game again with the sides changed, or accepts that offer.
    pub fn rematch(&self) -> Result<Option<Arc<Game>>> {
        self.check_idle()?;
        let last = self.latest_game()?.and_then(|game| Some((game.side_of(self.id)?, game)));
        let (side, game) = last.ok_or(ClubError::refused("you have not played a game yet"))?;
        let other = self.other(&game.players[!side].name)?;
        match self.challenge_from(&other) {
            Ok(challenge) if challenge.terms == game.terms => self.accept(&challenge).map(Some),
            _ => self.challenge(&other, game.terms, Some(!side)).map(|_| None),
        }
    }

    /// Without a side for this member, chance decides. The caller holds `refereeing`.
    fn begin(
        &self,
        other: &Member,
        terms: Terms,
        start: &str,
        side: Option<Side>,
    ) -> Result<Arc<Game>> {
        let club = &self.club;
        require(self.id != other.id, || "you cannot play yourself".to_owned())?;
        self.check_idle()?;
        require(other.game_in_play().is_none(), || format!("{} is playing", other.name))?;
        let is_first = side.map_or_else(fastrand::bool, |side| side == Side::First);
        let players = if is_first { [self, other] } else { [other, self] };
        let id = self.write(|db| {
            accounts::check_standing(db, other.id).or(Err(accounts::nobody(&other.name)))?;
            self.check_reach(db, other)?;
            store::insert(db, terms, start, players, club.now())
        })?;
        let game = club.seat(Game { terms, ..Game::clone(&*club.stored_game(id)?) }, false);
        club.drop_challenges(|it| it.concerns(self.id) || it.concerns(other.id));
        Ok(game)
    }
}

impl Club {
    /// The oldest first.
    pub fn seeks(&self) -> Vec<Seek> {
        self.hall().seeks.clone()
    }

    fn drop_seeks(&self, is_dropped: impl Fn(&Seek) -> bool) {
        let dropped = Vec::from_iter(self.hall().seeks.extract_if(.., |it| is_dropped(it)));
        for seek in dropped {
            self.tell(&[seek.member.id], &[News::Own]);
            self.tell_all(&[News::Tables]);
        }
    }

    pub(in crate::club) fn drop_challenges(&self, is_dropped: impl Fn(&Challenge) -> bool) {
        let dropped = Vec::from_iter(self.hall().challenges.extract_if(.., |it| is_dropped(it)));
        for Challenge { from, to, .. } in dropped {
            from.retire_note(&to, NoticeKind::Challenge);
            self.tell(&[from.id, to.id], &[News::Own]);
        }
    }

    pub(super) fn end_old_challenges(&self, banned: &[MemberId]) {
        let now = self.millis();
        self.drop_challenges(|it| {
            now - it.since >= CHALLENGE_STANDS || banned.iter().any(|&member| it.concerns(member))
        });
    }

    /// Whoever has waited longest gets the nearest rating that they can meet.
    pub(super) fn pair_seeks(&self) {
        if self.hall().seeks.len() < 2 {
            return;
        }
        let (_alone, now, mut seeks) = (locked(&self.0.refereeing), self.millis(), self.seeks());
        seeks.sort_by_cached_key(|seek| seek.terms.to_string());
        for equals in seeks.chunk_by(|one, other| one.terms == other.terms) {
            for (place, seek) in equals.iter().enumerate() {
                let gap = |other: &Seek| (other.rating - seek.rating).abs();
                let mut others = Vec::from_iter(&equals[place + 1..]);
                others.retain(|other| gap(other) <= seek.reach(now));
                others.sort_by(|one, other| gap(one).total_cmp(&gap(other)));
                let begin =
                    |other: &Seek| seek.member.begin(&other.member, seek.terms, &seek.start, None);
                let _ = others.into_iter().find_map(|other| begin(other).ok());
            }
        }
    }
}
