//! The formats of shogi.

pub mod coord;
pub mod csa;
mod ending;
mod fixed;
pub mod jkf;
pub mod kif;
pub mod nhk;
mod site;
mod tags;
pub mod tenkaichi;
pub mod usi;
pub mod western;
mod write;

use ending::Stated;

use crate::game::shogi::{Handicap, Shogi};
use crate::record::{Builder, FaultKind, Record, Tags};
use crate::text::excerpt;

/// Makes the record, with the header that its tags, start and ending give.
fn finish(builder: Builder<Shogi>, tags: Tags, stated: Stated) -> Record<Shogi> {
    let header = tags::header(&tags).into_owned();
    let mut record = builder.finish(header, tags);
    record.header.handicap = Handicap::of(&record.start).map_or(0, Handicap::pieces_given);
    let tagged = tags::winner(&record.tags).filter(|_| stated.winner.is_none());
    ending::settle(&mut record, stated);
    record.header.winner = tagged.unwrap_or(record.header.winner);
    record
}

/// Keeps text that has no meaning where it stands, and says so.
fn keep_stray(builder: &mut Builder<Shogi>, text: &str) {
    let message = format!("`{}` is not a move, and is kept as a comment", excerpt(text));
    builder.warn(FaultKind::Syntax, message);
    builder.notes().add_comment(text);
}

/// Whether a text is a record, perhaps under a mail header, and not a document that quotes one.
fn is_mostly_record(text: &str, known_lines: usize, foreign_lines: usize) -> bool {
    let is_markup = text.trim_start().starts_with('<') || text.contains("\n```");
    !is_markup && foreign_lines <= (4 * known_lines).min(known_lines + 20)
}

/// Reads `m:ss` or `h:mm:ss`.
fn seconds(clock: &str) -> Option<u64> {
    clock.split(':').try_fold(0, |total: u64, part| {
        total.checked_mul(60)?.checked_add(part.trim().parse().ok()?)
    })
}

/// People also draw rules and bullets with stars, but only an engine's line has figures or a key.
fn is_analysis(text: &str) -> bool {
    let is_key = |key: &str| !key.is_empty() && key.chars().all(char::is_alphabetic);
    text.contains(|c: char| c.is_ascii_digit())
        || text.split_once('=').is_some_and(|(key, _)| is_key(key))
        || ["解析", "対局", "検討", "Engine"].iter().any(|word| text.starts_with(word))
}
