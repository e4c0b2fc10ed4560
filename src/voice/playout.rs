//! Hands frames to the player at the pace of speech, and drops those that are late.
//!
//! After a stall, SSH delivers all that it held back at once. Playing that would leave the listener
//! behind for the rest of the call.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(20);
/// What the player may be given in advance.
const LEAD: Duration = Duration::from_millis(40);
/// In frames: what may wait, and what is kept once there has been more.
const LONGEST: usize = 15;
const KEPT: usize = 3;
/// For so long after an overflow, frames are taken to be the rest of the backlog.
const CATCHING_UP: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Playout {
    frames: VecDeque<Vec<u8>>,
    /// When the player will have played all that it was given.
    played_at: Option<Instant>,
    overflowed_at: Option<Instant>,
}

impl Playout {
    pub fn push(&mut self, frame: Vec<u8>, now: Instant) {
        self.frames.push_back(frame);
        let is_catching_up = self.overflowed_at.is_some_and(|then| now < then + CATCHING_UP);
        if self.frames.len() > if is_catching_up { KEPT + 1 } else { LONGEST } {
            self.frames.drain(..self.frames.len() - KEPT);
            self.overflowed_at = Some(now);
        }
    }

    /// How long until the next frame is due, if there is one.
    pub fn wait(&self, now: Instant) -> Option<Duration> {
        self.frames.front()?;
        Some(self.played_at.map_or(Duration::ZERO, |at| at.saturating_duration_since(now + LEAD)))
    }

    pub fn pop(&mut self, now: Instant) -> Option<Vec<u8>> {
        self.wait(now).filter(Duration::is_zero)?;
        self.played_at = Some(self.played_at.map_or(now, |at| at.max(now)) + FRAME);
        self.frames.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each frame that is played, with how many milliseconds after it was spoken.
    fn delays(arrival: impl Fn(u64) -> u64) -> Vec<(u64, u64)> {
        let (start, mut playout, mut played) = (Instant::now(), Playout::default(), Vec::new());
        for time in 0..11_000 {
            let now = start + Duration::from_millis(time);
            for spoken in (0..10_000).step_by(20).filter(|&spoken| arrival(spoken) == time) {
                playout.push(spoken.to_be_bytes().into(), now);
            }
            let spoken = playout.pop(now).map(|it| u64::from_be_bytes(it.try_into().unwrap()));
            played.extend(spoken.map(|spoken| (spoken, time - spoken)));
        }
        played
    }

    #[test]
    fn frames_that_come_in_bunches_are_all_played() {
        assert_eq!(delays(|spoken| spoken.next_multiple_of(200)).len(), 500);
    }

    #[test]
    fn after_a_stall_the_listener_is_current_at_once() {
        let stalled = |spoken| match spoken {
            1000..6030 => 6000 + spoken / 200,
            _ => spoken,
        };
        let played = delays(stalled);
        assert!(
            played.iter().all(|&(spoken, delay)| spoken + delay < 6150 || delay <= 100),
            "{played:?}"
        );
        assert_eq!(played.iter().filter(|it| it.0 >= 6100).count(), 195);
    }
}
