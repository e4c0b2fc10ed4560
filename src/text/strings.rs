//! Small questions about text that many readers ask.

use super::fit;

/// The start of some text, to quote in a warning.
pub fn excerpt(text: &str) -> String {
    fit(text.lines().next().unwrap_or_default().trim_end(), 40, "…")
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// As much of an undecoded line as is UTF-8, which is enough where the syntax is ASCII.
pub fn utf8_prefix(line: &[u8]) -> &str {
    line.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}
