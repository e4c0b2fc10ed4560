//! Decides whose search runs next. Users are served in the order in which they asked, one search
//! each, so that nobody gains by asking more often.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::EngineError;
use crate::source::locked;

/// For each search that can run, so many users may wait.
const QUEUE_A_SEAT: usize = 32;
/// How often a wait looks at the stop flag.
const POLL: Duration = Duration::from_millis(20);

pub struct Turns {
    seats: usize,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    seated: Vec<i64>,
    /// Each user with a ticket.
    waiting: Vec<(i64, u64)>,
    tickets: u64,
}

/// It ends when it is dropped.
pub struct Turn<'a> {
    turns: &'a Turns,
    user: i64,
    /// Whether others were left waiting when it began.
    pub is_awaited: bool,
}

impl Default for Turns {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Turns {
    pub fn new(seats: usize) -> Self {
        Self { seats, queue: Mutex::default(), changed: Condvar::new() }
    }

    /// `None` if `stop` is set first.
    pub fn wait(&self, user: i64, stop: &AtomicBool) -> Result<Option<Turn<'_>>, EngineError> {
        let mut queue = locked(&self.queue);
        let others =
            HashSet::<_>::from_iter(queue.waiting.iter().map(|it| it.0).filter(|&it| it != user));
        if others.len() >= QUEUE_A_SEAT * self.seats {
            return Err(EngineError::Unable("the engines are busy: try again soon".to_owned()));
        }
        queue.tickets += 1;
        let place = (user, queue.tickets);
        queue.waiting.push(place);
        loop {
            let next = queue.waiting.iter().find(|(user, _)| !queue.seated.contains(user));
            let is_due = queue.seated.len() < self.seats && next == Some(&place);
            if is_due || stop.load(Ordering::Relaxed) {
                queue.waiting.retain(|other| *other != place);
                queue.seated.extend(is_due.then_some(user));
                self.changed.notify_all();
                let is_awaited = queue.waiting.iter().any(|other| other.0 != user);
                return Ok(is_due.then(|| Turn { turns: self, user, is_awaited }));
            }
            queue =
                self.changed.wait_timeout(queue, POLL).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut queue = locked(&self.turns.queue);
        queue.seated.retain(|&user| user != self.user);
        queue.waiting.sort_by_key(|&(user, _)| user == self.user);
        self.turns.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    /// Queues the users behind a turn of user 1, and gives the order in which they are then served.
    fn served(users: &[i64], while_queued: impl FnOnce(&Turns)) -> Vec<i64> {
        let (turns, stop, order) = (&Turns::default(), &AtomicBool::new(false), &Mutex::default());
        let first = turns.wait(1, stop).unwrap();
        thread::scope(|scope| {
            for (before, &user) in users.iter().enumerate() {
                scope.spawn(move || {
                    let _turn = turns.wait(user, stop).unwrap().unwrap();
                    Vec::push(&mut locked(order), user);
                });
                while locked(&turns.queue).waiting.len() == before {
                    thread::yield_now();
                }
            }
            while_queued(turns);
            drop(first);
        });
        locked(order).clone()
    }

    #[test]
    fn asking_more_often_gains_nothing() {
        assert_eq!(served(&[1, 1, 2, 2, 2, 3], |_| {}), [2, 3, 1, 2, 1, 2]);
    }

    #[test]
    fn a_full_queue_refuses_at_once_and_a_stopped_wait_leaves_it() {
        let stopped = AtomicBool::new(true);
        let crowd = Vec::from_iter((10..).take(QUEUE_A_SEAT));
        served(&crowd, |turns| assert!(turns.wait(3, &stopped).is_err()));
        let eager = [2; QUEUE_A_SEAT];
        assert_eq!(
            served(&eager, |turns| assert!(turns.wait(3, &stopped).unwrap().is_none())),
            eager
        );
    }
}
