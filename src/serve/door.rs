//! The connections that have not logged in, and what their addresses have got wrong.
//!
//! Nobody is kept out. In a crowd the newcomer gets in, and whoever has shown the least sign of
//! logging in makes room. Failures only slow an address down.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::Timestamp;
use tokio::sync::{Notify, Semaphore};

use super::Limits;
use crate::club::{Allowance, Rate};
use crate::source::locked;

/// One is forgotten every half minute.
const FAILURES: Rate = Rate { burst: 22.0, per_second: 1.0 / 30.0 };
const FREE_FAILURES: f64 = 2.0;
const DELAY_A_FAILURE: Duration = Duration::from_millis(250);
/// Accounts made from one address without an invitation.
const JOINS: Rate = Rate { burst: 30.0, per_second: 1.0 / 600.0 };
/// Past so many addresses, those with nothing against them are forgotten.
const MOST_ADDRESSES: usize = 10_000;

pub struct Door {
    limits: Limits,
    /// The oldest first.
    strangers: Mutex<Vec<Stranger>>,
    records: Mutex<HashMap<IpAddr, Record>>,
    /// Passwords are hashed one at a time, and wait for that here and not each on a thread.
    pub hashing: Semaphore,
}

struct Stranger {
    network: IpAddr,
    has_spoken: bool,
    evict: Arc<Notify>,
}

#[derive(Default)]
struct Record {
    failures: Allowance,
    joins: Allowance,
}

/// A stranger's place, until it is dropped.
pub struct Ticket<'a> {
    door: &'a Door,
    pub evicted: Arc<Notify>,
}

impl Door {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            strangers: Mutex::default(),
            records: Mutex::default(),
            hashing: Semaphore::new(1),
        }
    }

    pub fn admit(&self, address: IpAddr) -> Ticket<'_> {
        let (network, mut strangers) = (network(address), locked(&self.strangers));
        let mut counts = HashMap::<_, usize>::new();
        strangers.iter().for_each(|it| *counts.entry(it.network).or_default() += 1);
        let crowded = match counts.get(&network) {
            Some(&count) if count >= self.limits.strangers_an_address => Some(network),
            _ if strangers.len() < self.limits.strangers => None,
            _ => counts.into_iter().max_by_key(|&(_, count)| count).map(|(network, _)| network),
        };
        let crowd = strangers.iter().enumerate().filter(|(_, it)| Some(it.network) == crowded);
        if let Some((place, _)) = crowd.min_by_key(|(_, it)| it.has_spoken) {
            strangers.remove(place).evict.notify_one();
        }
        let evicted = Arc::new(Notify::new());
        strangers.push(Stranger { network, has_spoken: false, evict: evicted.clone() });
        Ticket { door: self, evicted }
    }

    /// How long the address waits before a secret of its is checked. Were only the refusal late, a
    /// guesser would not stay for it.
    pub fn delay(&self, address: IpAddr, now: Timestamp) -> Duration {
        let failures =
            locked(&self.records).get(&network(address)).map(|it| it.failures.spent(FAILURES, now));
        DELAY_A_FAILURE.mul_f64((failures.unwrap_or(0.0) - FREE_FAILURES).max(0.0))
    }

    pub fn note_failure(&self, address: IpAddr, now: Timestamp) {
        self.with_record(address, now, |record| record.failures.take(1, FAILURES, now));
    }

    /// The host's own machine may be a tunnel's end for everyone.
    pub fn allows_joining(&self, address: IpAddr, now: Timestamp) -> bool {
        address.is_loopback()
            || self.with_record(address, now, |record| record.joins.take(1, JOINS, now))
    }

    fn with_record(
        &self,
        address: IpAddr,
        now: Timestamp,
        take: impl FnOnce(&mut Record) -> bool,
    ) -> bool {
        let mut records = locked(&self.records);
        if records.len() >= MOST_ADDRESSES {
            records.retain(|_, it| {
                it.failures.spent(FAILURES, now) + it.joins.spent(JOINS, now) > 0.0
            });
        }
        take(records.entry(network(address)).or_default())
    }
}

impl Ticket<'_> {
    pub fn note_greeting(&self) {
        let mut strangers = locked(&self.door.strangers);
        let own = strangers.iter_mut().filter(|it| Arc::ptr_eq(&it.evict, &self.evicted));
        own.for_each(|it| it.has_spoken = true);
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        locked(&self.door.strangers).retain(|it| !Arc::ptr_eq(&it.evict, &self.evicted));
    }
}

/// In IPv6 one household has a whole /64.
fn network(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        four => four,
    }
}

#[cfg(test)]
mod tests {
    use jiff::SignedDuration;

    use super::*;

    fn at(address: &str) -> IpAddr {
        address.parse().unwrap()
    }

    #[test]
    fn the_silent_of_the_most_crowded_address_make_room() {
        let door = Door::new(Limits { strangers_an_address: 3, strangers: 4, ..Limits::default() });
        let crowd = ["2001:db8::1", "2001:db8::2", "2001:db8::3"].map(|it| door.admit(at(it)));
        let lone = door.admit(at("192.0.2.1"));
        let is_in = |ticket: &Ticket| {
            locked(&door.strangers).iter().any(|it| Arc::ptr_eq(&it.evict, &ticket.evicted))
        };
        crowd[0].note_greeting();
        let _same = door.admit(at("2001:db8::4"));
        assert_eq!(crowd.each_ref().map(is_in), [true, false, true]);
        let other = door.admit(at("192.0.2.2"));
        assert_eq!([&crowd[0], &crowd[2], &lone, &other].map(is_in), [true, false, true, true]);
    }

    #[test]
    fn failures_slow_their_own_address_only_so_far_and_are_forgotten() {
        let (door, now, guesser) =
            (Door::new(Limits::default()), Timestamp::UNIX_EPOCH, at("192.0.2.1"));
        let delays = Vec::from_iter((0..100).map(|_| {
            door.note_failure(guesser, now);
            door.delay(guesser, now).as_millis()
        }));
        assert_eq!((&delays[..4], delays[99]), (&[0, 0, 250, 500][..], 5000));
        assert!(door.delay(at("192.0.2.2"), now).is_zero());
        assert!(door.delay(guesser, now + SignedDuration::from_mins(11)).is_zero());
    }

    #[test]
    fn one_address_cannot_fill_an_open_club() {
        let door = Door::new(Limits::default());
        let joins = |address| {
            (0..100).filter(|_| door.allows_joining(at(address), Timestamp::UNIX_EPOCH)).count()
        };
        assert_eq!([joins("192.0.2.1"), joins("127.0.0.1")], [30, 100]);
    }
}
