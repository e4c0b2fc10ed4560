//! End markers that could pass for something else: `0-0` for castling, `+/-` for a glyph.

use super::comment::skip_asides;
use super::glyph::plain;

/// Those of games that were not played, or that both sides lost.
const FORFEITS: [&str; 10] = ["0-0", "0:0", "+/-", "-/+", "-/-", "+:-", "-:+", "-:-", "+-", "-+"];

/// The length of such a marker at `at`. It is the last word of the movetext, has no move number,
/// and repeats the Result tag, or else is a forfeit that follows no move.
pub fn marker_length(
    text: &str,
    at: usize,
    result: Option<&str>,
    has_moves: bool,
) -> Option<usize> {
    let candidates = result.into_iter().chain(FORFEITS.into_iter().filter(|_| !has_moves));
    let mut lengths = candidates.filter_map(|marker| {
        let mut rest = text[at..].chars();
        let matches = marker.chars().all(|wanted| rest.next().map(plain) == Some(plain(wanted)));
        matches.then(|| text.len() - at - rest.as_str().len())
    });
    let length = lengths.find(|length| skip_asides(text.as_bytes(), at + length) == text.len())?;
    (!text[..at].trim_end().ends_with('.')).then_some(length)
}
