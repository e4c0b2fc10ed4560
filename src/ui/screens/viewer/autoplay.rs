//! Plays a record by itself, and then the next.

use std::time::{Duration, Instant};

use super::{Browsable, Viewer};
use crate::ui::action::Action::*;
use crate::ui::prelude::*;

/// Milliseconds a move, from the slowest. The usual pace is in the middle.
const PACES: [u64; 9] = [10_000, 5000, 3000, 2000, 1000, 500, 250, 100, 50];
const MIDDLE: isize = PACES.len() as isize / 2;
/// The last position stays this much longer than the others.
const LAST_LOOK: Duration = Duration::from_secs(2);

fn interval(cx: &Context) -> Duration {
    Duration::from_millis(PACES[(MIDDLE + cx.choices.autoplay_speed) as usize])
}

pub fn speed(cx: &Context) -> String {
    format!("{} s a move", interval(cx).as_secs_f64())
}

impl<G: Browsable> Viewer<G> {
    fn is_at_end(&self) -> bool {
        self.record.tree.next(self.cursor.node()).is_none()
    }

    pub(super) fn autoplay_deadline(&self, cx: &Context) -> Option<Instant> {
        let rest = if self.is_at_end() { LAST_LOOK } else { Duration::ZERO };
        let is_on = cx.choices.is_autoplaying && !cx.list.preview.is_opening;
        is_on.then(|| cx.idle_since + interval(cx) + rest)
    }

    pub(super) fn autoplay(&mut self, cx: &mut Context) -> Transition {
        cx.notice = None;
        if self.is_at_end() { self.turn(NextRecord, 1, cx) } else { self.act(Forward, cx) }
    }

    /// From the end of a record, it plays that record again.
    pub(super) fn control_autoplay(&mut self, action: Action, cx: &mut Context) -> Transition {
        let (choices, step) =
            (&mut cx.choices, isize::from(action == Faster) - isize::from(action == Slower));
        choices.is_autoplaying ^= action == Autoplay;
        choices.autoplay_speed = (choices.autoplay_speed + step).clamp(-MIDDLE, MIDDLE);
        match (action, choices.is_autoplaying) {
            (Autoplay, true) => self.act(if self.is_at_end() { First } else { Forward }, cx),
            (Faster | Slower, false) => {
                Transition::Say(format!("Autoplay will take {}.", speed(cx)))
            }
            _ => Transition::Stay,
        }
    }
}
