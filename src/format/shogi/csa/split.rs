//! Finds where one CSA record ends and the next begins.

use std::ops::Range;

use memchr::memmem;

use super::statement::{Statement, statements};
use crate::format::Window;
use crate::text::utf8_prefix;

/// The remarks with which programs open their files.
const BANNERS: [&str; 4] = ["'CSA encoding", "'encoding", "'Shogi Quest", "' ---- "];
const VERSIONS: [&str; 4] = ["V2", "V2.1", "V2.2", "V3.0"];

/// How far the record has come.
#[derive(Default)]
struct Progress {
    has_version: bool,
    has_tags: bool,
    has_board: bool,
    in_moves: bool,
    has_ended: bool,
}

pub fn split(window: &Window) -> Option<Range<usize>> {
    let mut progress = Progress::default();
    let (mut start, mut end, mut next) = (None, 0, None);
    let mut line_end = 0;
    for line in window.bytes.split_inclusive(|&byte| byte == b'\n') {
        let offset = line_end;
        line_end += line.len();
        let ascii = utf8_prefix(line);
        let foreign =
            (!line.trim_ascii().is_empty() && !line.is_ascii()).then_some(Statement::Other(""));
        let Some(first) = statements(ascii).next().or(foreign) else { continue };
        match (first, start) {
            (Statement::Separator, Some(start)) => return Some(start..end),
            // Without a board or a move, an end marker is left over from another record.
            (Statement::Separator | Statement::End(_), None) => continue,
            (_, Some(start)) if progress.is_over_at(first) => {
                return Some(start..next.unwrap_or(offset));
            }
            (Statement::Tag(name, _), _) if progress.in_moves && name != "END_TIME" => {
                next = next.or(Some(offset))
            }
            (Statement::Remark(_), _) if progress.in_moves && has_banner(line) => {
                next = next.or(Some(offset))
            }
            (Statement::Move(_) | Statement::End(_), _) => next = None,
            _ => {}
        }
        progress.note(first);
        let start = *start.get_or_insert(offset);
        end = line_end;
        if let Some(joint) = joint(first, line).filter(|_| progress.in_moves) {
            return Some(start..offset + joint);
        }
    }
    Some(start?..end).filter(|_| progress.has_board || progress.in_moves || progress.has_version)
}

fn has_banner(text: &[u8]) -> bool {
    BANNERS.iter().any(|banner| text.starts_with(banner.as_bytes()))
}

/// Where the next file starts in the last line of one that lacked its final line break.
fn joint(first: Statement, line: &[u8]) -> Option<usize> {
    let line = line.trim_ascii_end();
    let version = || {
        VERSIONS.iter().find_map(|version| line.strip_suffix(version.as_bytes())).map(<[u8]>::len)
    };
    let banner = || memchr::memchr_iter(b'\'', line).find(|&at| at > 0 && has_banner(&line[at..]));
    match first {
        Statement::Move(_) if line.len() == 7 => None,
        Statement::Move(_) | Statement::Seconds(_) | Statement::End(_) | Statement::Result(_) => {
            let code = line.split(|&byte| byte == b'\'').next()?;
            memmem::find(code, b"N+").or_else(banner).or_else(version)
        }
        Statement::Remark(text) if text.starts_with("$END_TIME") => banner().or_else(version),
        _ => None,
    }
}

impl Progress {
    fn is_over_at(&self, statement: Statement) -> bool {
        match statement {
            Statement::Version => {
                self.has_version && self.has_tags || self.has_board || self.in_moves
            }
            Statement::Position(text) => self.in_moves || (self.has_board && text.starts_with('I')),
            Statement::Tag("N+" | "N-", _) => self.in_moves,
            Statement::Move(_) => self.has_ended,
            _ => false,
        }
    }

    fn note(&mut self, statement: Statement) {
        match statement {
            Statement::Version => self.has_version = true,
            Statement::Tag(..) => self.has_tags = true,
            Statement::Position(_) => self.has_board = true,
            // Play may go on after these.
            Statement::Move(_) | Statement::End("CHUDAN" | "MATTA") => self.in_moves = true,
            Statement::End(_) => (self.in_moves, self.has_ended) = (true, true),
            _ => {}
        }
    }
}
