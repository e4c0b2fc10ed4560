//! Clocks and time controls, which ChessBase counts in hundredths of a second.

use crate::format::bytes::big_endian;
use crate::text::clock_time;

/// In place of a period's number of moves.
const REST_OF_GAME: u32 = 1000;

fn seconds(bytes: &[u8]) -> u32 {
    big_endian(bytes) / 100
}

pub fn clock(payload: &[u8]) -> String {
    payload.get(..4).map(|time| clock_time(seconds(time).into())).unwrap_or_default()
}

/// As PGN writes one: `40/5400+30:1800+30`.
pub fn time_control(payload: &[u8]) -> String {
    let period = |bytes: &[u8; 11]| {
        let (time, increment) = (seconds(&bytes[..4]), seconds(&bytes[4..8]));
        let moves = match big_endian(&bytes[8..10]) {
            moves @ 1..REST_OF_GAME => format!("{moves}/"),
            _ => String::new(),
        };
        match (time, increment) {
            (0, 0) => None,
            (_, 0) => Some(format!("{moves}{time}")),
            _ => Some(format!("{moves}{time}+{increment}")),
        }
    };
    Vec::from_iter(payload.as_chunks().0.iter().filter_map(period)).join(":")
}
