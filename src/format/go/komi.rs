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
    // Fox writes hundredths.
    let komi = if written.abs() >= 100.0 { written / 100.0 } else { written };

    Some(komi_in_points(komi))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_points() {
        for (komi, spellings) in [
            (5.5, &["5.500000", "550", "2.75", "5,5", "5。5", "5.5;", "黑贴五目半", "５．５"][..]),
            (6.5, &[" 6.5 ", "650", "黒6目半", "6집반"]),
            (7.5, &["375", "3又3/4子", "黑贴三又四分之三子", "3.75子"]),
            (-3.5, &["-3.5", "-350", "-3,5", "倒贴3目半"]),
            (0.0, &["0", "0.00"]),
        ] {
            spellings.iter().for_each(|text| assert_eq!(parse(text), Some(komi), "{text}"));
        }
        assert_eq!(["", "none", "NaN", "inf", "1/0"].map(parse), [None; 5]);
    }
}
