//! Komi, from the many ways in which it is written.

use super::amount;
use crate::game::go::komi_in_points;

/// The komi in points.
pub fn parse(text: &str) -> Option<f64> {
    let text = text.trim();
    let plain = text.parse().ok().filter(|komi: &f64| komi.is_finite());
    let is_reversed = || text.starts_with(['-', '−', '－']) || text.contains(['倒', '逆', '역']);
    let written = plain.or_else(|| {
        amount::points(text).map(|points| if is_reversed() { -points } else { points })
    })?;
    // Fox writes hundredths, as whole numbers. A lesson may have a real komi that is as large.
    let is_as_fox_writes = text.parse().is_ok_and(|it: i32| it % 25 == 0 && it / 100 != 0);
    let is_hundredths = is_as_fox_writes || written.abs() > 360.0;
    Some(komi_in_points(if is_hundredths { written / 100.0 } else { written }))
}

/// A large komi gets a decimal point, so that it is not taken for hundredths.
pub fn write(komi: f64) -> String {
    if komi.abs() >= 100.0 { format!("{komi:?}") } else { komi.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_points() {
        for (komi, spellings) in [
            (5.5, &["5.500000", "550", "2.75", "5,5", "5。5", "5.5;", "黑贴五目半", "５．５"][..]),
            (6.5, &[" 6.5 ", "650", "黒6目半", "6집반"]),
            (7.5, &["375", "375.0", "3又3/4子", "黑贴三又四分之三子", "3.75子"]),
            (-3.5, &["-3.5", "-350", "-3,5", "倒贴3目半"]),
            (0.0, &["0", "0.00"]),
        ] {
            spellings.iter().for_each(|text| assert_eq!(parse(text), Some(komi), "{text}"));
        }
        assert_eq!(["", "none", "NaN", "inf", "1/0"].map(parse), [None; 5]);
    }

    #[test]
    fn a_large_komi_is_read_as_it_was_written() {
        assert_eq!(["100.5", "-120"].map(parse), [Some(100.5), Some(-120.0)]);
        for komi in [7.0, 100.0, -150.0, 360.0] {
            assert_eq!(parse(&write(komi)), Some(komi));
        }
    }
}
