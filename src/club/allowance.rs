//! Limits how often something is done: a burst at once, and after that a steady rate.

use jiff::Timestamp;

#[derive(Clone, Copy)]
pub struct Rate {
    pub burst: f64,
    pub per_second: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Allowance {
    spent: f64,
    as_of: Timestamp,
}

impl Allowance {
    /// What has been taken and has not yet come back.
    pub fn spent(self, rate: Rate, now: Timestamp) -> f64 {
        let passed = now.duration_since(self.as_of).as_secs_f64().max(0.0);
        (self.spent - passed * rate.per_second).max(0.0)
    }

    /// False, and nothing is taken, if there is not so much left.
    pub fn take(&mut self, amount: usize, rate: Rate, now: Timestamp) -> bool {
        let spent = self.spent(rate, now);
        let is_allowed = spent + amount as f64 <= rate.burst;
        *self = Self { spent: if is_allowed { spent + amount as f64 } else { spent }, as_of: now };
        is_allowed
    }
}
