//! Time controls, and the arithmetic of a player's clock.

use std::fmt;
use std::str::FromStr;

use crate::text::narrow;

pub type Millis = i64;
pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;

const LONGEST_MAIN: Millis = 600 * MINUTE;
const LONGEST_EXTRA: Millis = 600 * SECOND;
const MOST_PERIODS: i64 = 30;
/// The most lag that one move is forgiven.
const LONGEST_LAG: Millis = 2 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TimeControl {
    None,
    Increment { main: Millis, increment: Millis },
    Byoyomi { main: Millis, periods: i64, period: Millis },
}

/// What a player has left, apart from the turn that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub main: Millis,
    pub periods: i64,
}

/// Times a turn. It stands still until `since`, and for good without one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    pub used: Millis,
    pub since: Option<Millis>,
}

impl Default for TimeControl {
    fn default() -> Self {
        Self::Increment { main: 10 * MINUTE, increment: 5 * SECOND }
    }
}

impl TimeControl {
    pub fn start(self) -> Clock {
        match self {
            Self::None => Clock::default(),
            Self::Increment { main: 0, increment } => Clock { main: increment, periods: 0 },
            Self::Increment { main, .. } => Clock { main, periods: 0 },
            Self::Byoyomi { main, periods, .. } => Clock { main, periods },
        }
    }

    /// How long the turn may take before the flag falls.
    pub fn allowed(self, clock: Clock) -> Option<Millis> {
        match self {
            Self::None => None,
            Self::Increment { .. } => Some(clock.main),
            Self::Byoyomi { period, .. } => Some(clock.main + clock.periods * period),
        }
    }

    /// After a move that took so long.
    pub fn after(self, clock: Clock, spent: Millis) -> Clock {
        let main = (clock.main - spent).max(0);
        match self {
            Self::None => clock,
            Self::Increment { increment, .. } => Clock { main: main + increment, periods: 0 },
            Self::Byoyomi { .. } => Clock { main, periods: self.face(clock, spent).1 },
        }
    }

    /// What the clock shows so far into a turn: the main time or the rest of a period, and the periods.
    pub fn face(self, clock: Clock, spent: Millis) -> (Millis, i64) {
        match (self, spent - clock.main) {
            (Self::Byoyomi { period, .. }, over @ 0..) if over / period < clock.periods => {
                (period - over % period, clock.periods - over / period)
            }
            (_, 0..) => (0, 0),
            (_, over) => (-over, clock.periods),
        }
    }

    /// One player's time in a game of forty moves.
    fn length(self) -> Option<Millis> {
        match self {
            Self::None => None,
            Self::Increment { main, increment: extra }
            | Self::Byoyomi { main, period: extra, .. } => Some(main + 40 * extra),
        }
    }

    /// How long a player may be away before the other can claim the game.
    pub fn absence(self) -> Millis {
        let times = match self.length().map(|length| length / MINUTE) {
            Some(..8) => 1,
            Some(8..25) => 2,
            _ => 3,
        };
        times * 40 * SECOND
    }

    /// What each move adds to the quota from which lag is repaid.
    fn lag_gain(self) -> Millis {
        self.length().map_or(0, |length| (150 + length / 250).min(SECOND))
    }

    pub fn first_quota(self) -> Millis {
        3 * self.lag_gain()
    }

    /// What is repaid of a lag, and the quota after that.
    pub fn repay(self, lag: Millis, quota: Millis) -> (Millis, Millis) {
        let repaid = lag.clamp(0, quota.min(LONGEST_LAG));
        (repaid, (quota - repaid + self.lag_gain()).min(7 * self.lag_gain()))
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "write 10+5 for minutes and an increment in seconds, \
            10+3x30 for three periods of byoyomi, or none";
        let typed = narrow(typed).to_lowercase().replace(' ', "").replace(['×', '*'], "x");
        if typed == "none" {
            return Ok(Self::None);
        }
        let time = |text: &str, unit: Millis, longest| match text.parse::<f64>() {
            Ok(number @ 0.0..) => Some((number * unit as f64).round() as Millis)
                .filter(|&time| time <= longest)
                .ok_or("a clock has at most 600 minutes, and 600 seconds a move"),
            _ => Err(FORM),
        };
        let (main, extra) = typed.split_once('+').unwrap_or((&typed, "0"));
        let main = time(main, MINUTE, LONGEST_MAIN)?;
        let control = match extra.split_once('x') {
            None => Self::Increment { main, increment: time(extra, SECOND, LONGEST_EXTRA)? },
            Some((periods, period)) => {
                match (periods.parse().or(Err(FORM))?, time(period, SECOND, LONGEST_EXTRA)?) {
                    (periods @ 1..=MOST_PERIODS, period @ 1..) => {
                        Self::Byoyomi { main, periods, period }
                    }
                    _ => return Err("byoyomi is 1 to 30 periods, each of some length"),
                }
            }
        };
        (control.length() > Some(0)).then_some(control).ok_or("that leaves no time: try none")
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (minutes, seconds) =
            (|it: Millis| it as f64 / MINUTE as f64, |it: Millis| it as f64 / SECOND as f64);
        match *self {
            Self::None => out.write_str("none"),
            Self::Increment { main, increment } => {
                write!(out, "{}+{}", minutes(main), seconds(increment))
            }
            Self::Byoyomi { main, periods, period } => {
                write!(out, "{}+{periods}x{}", minutes(main), seconds(period))
            }
        }
    }
}

impl Stopwatch {
    pub fn started(now: Millis) -> Self {
        Self { used: 0, since: Some(now) }
    }

    pub fn read(self, now: Millis) -> Millis {
        self.used + self.since.map_or(0, |since| (now - since).max(0))
    }

    pub fn stopped(self, now: Millis, until: Option<Millis>) -> Self {
        Self { used: self.read(now), since: until }
    }
}

/// `9:05`, or `1:09:05`. A second that has begun counts as whole.
pub fn clock_face(time: Millis) -> String {
    match (time + SECOND - 1) / SECOND {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => crate::text::clock_time(seconds as u64),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn control(typed: &str) -> TimeControl {
        typed.parse().unwrap()
    }

    #[test]
    fn a_control_is_read_as_people_type_it() {
        for (typed, kept) in [
            ("10+5", "10+5"),
            ("5", "5+0"),
            ("0.5 + 1.5", "0.5+1.5"),
            ("１０＋３×３０", "10+3x30"),
            ("0+1X10", "0+1x10"),
            ("None", "none"),
        ] {
            assert_eq!(control(typed).to_string(), kept);
        }
        for typed in ["", "0+0", "-1+2", "nan", "inf", "601", "1+601", "1+0x30", "1+3x0", "1+2+3"] {
            assert!(typed.parse::<TimeControl>().is_err(), "{typed}");
        }
    }

    #[test]
    fn a_period_comes_back_unless_it_is_overrun() {
        let byoyomi = control("1+3x30");
        let after = |spent| byoyomi.after(byoyomi.start(), spent * SECOND);
        assert_eq!(after(20), Clock { main: 40 * SECOND, periods: 3 });
        assert_eq!(after(89), Clock { main: 0, periods: 3 });
        assert_eq!(after(125), Clock { main: 0, periods: 1 });
        assert_eq!(byoyomi.face(after(89), 40 * SECOND), (20 * SECOND, 2));
        assert_eq!(byoyomi.allowed(after(125)), Some(30 * SECOND));
    }

    #[test]
    fn lag_is_repaid_from_a_quota_that_fills_slowly() {
        let blitz = control("3+0");
        assert_eq!(blitz.first_quota(), 3 * 870);
        assert_eq!(blitz.repay(5000, 2610), (2000, 1480));
        assert_eq!(blitz.repay(5000, 1480), (1480, 870));
        assert_eq!(blitz.repay(0, 6000), (0, 7 * 870));
    }
}
