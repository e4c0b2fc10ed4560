//! Finds where a tagged game, a page or a bare list starts and ends.

use std::ops::Range;

use memchr::memchr_iter;

use super::sheet::{Layout, label};
use super::words::{ListStyle, opening};
use crate::format::Window;
use crate::format::pgn;
use crate::format::pgn_syntax::opens_tag;

pub fn split(window: &Window) -> Option<Range<usize>> {
    let (offset, layout) = window.lines().find_map(|(at, line)| Some((at, layout(&line)?)))?;
    match layout {
        Layout::Tagged => pgn::split(window),
        Layout::Page => Some(offset..page_end(window.bytes, offset)),
        Layout::List => Some(0..list_end(window, offset)),
    }
}

/// The layout of the record that a line belongs to, if the line shows it.
pub fn layout(line: &str) -> Option<Layout> {
    let line = line.trim_start();
    if memchr_iter(b'[', line.as_bytes()).any(|at| opens_tag(line.as_bytes(), at)) {
        Some(Layout::Tagged)
    } else if line.starts_with('<') {
        Some(Layout::Page)
    } else {
        opening(line).map(|_| Layout::List)
    }
}

fn page_end(bytes: &[u8], start: usize) -> usize {
    const CLOSER: &[u8] = b"</html>";
    let mut ends = memchr_iter(b'>', &bytes[start..]).map(|at| start + at + 1);
    let closes =
        |&end: &usize| bytes[end.saturating_sub(CLOSER.len())..end].eq_ignore_ascii_case(CLOSER);
    ends.find(closes).unwrap_or(bytes.len())
}

/// A list ends where the next game starts, with its labels.
fn list_end(window: &Window, first_line: usize) -> usize {
    let mut labels = None;
    for (offset, line) in window.lines().skip_while(|&(offset, _)| offset <= first_line) {
        let is_new = matches!(layout(&line), Some(Layout::Tagged | Layout::Page));
        if is_new || opening(&line) == Some(ListStyle::Numbered) {
            return labels.unwrap_or(offset);
        }
        if !line.trim().is_empty() {
            labels = label(&line).and(labels.or(Some(offset)));
        }
    }
    window.bytes.len()
}
