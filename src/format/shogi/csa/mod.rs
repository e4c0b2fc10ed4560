//! CSA, the format of computer shogi, down to a bare list of its moves.

mod position;
mod read;
mod split;
mod statement;
#[cfg(test)]
mod tests;
mod write;

use statement::{Statement, statements};
pub use statement::{role, role_name};

use super::is_mostly_record;
use crate::format::{Format, Reader, TextReader, Writer, tag_syntax};
use crate::game::GameKind;

pub static CSA: Format = Format {
    id: "csa",
    name: "CSA",
    games: &[GameKind::Shogi],
    extensions: &["csa"],
    reader: Reader::Text(TextReader {
        detect,
        split: split::split,
        header: None,
        read: read::read,
    }),
    writer: Some(Writer {
        extension: "csa",
        separator: Some("/\n"),
        tags: Some(&tag_syntax::CSA),
        write: write::write,
    }),
};

fn detect(text: &str) -> bool {
    const ENOUGH_STATEMENTS: usize = 200;
    let (mut known, mut foreign, mut has_play) = (0, 0, false);
    let all = text.lines().flat_map(statements);
    for statement in
        all.filter(|found| !matches!(found, Statement::Remark(_))).take(ENOUGH_STATEMENTS)
    {
        has_play |= match statement {
            Statement::Move(text) => statement::WrittenMove::parse(text).is_some(),
            Statement::Position(text) => position::is_valid(text),
            _ => false,
        };
        match statement {
            Statement::Other(_) => foreign += 1,
            _ => known += 1,
        }
    }
    has_play && is_mostly_record(text, known, foreign)
}
