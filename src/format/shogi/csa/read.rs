//! Builds a record from the statements of CSA.

use super::position;
use super::statement::{Statement, WrittenMove, statements};
use crate::format::Text;
use crate::format::limits::check_parts;
use crate::format::shogi::ending::{Marker, Stated, mover_after};
use crate::format::shogi::{finish, keep_stray};
use crate::game::shogi::Shogi;
use crate::game::{Game, MoveError, Outcome, Side};
use crate::record::{AnyRecord, Builder, Fault, Step, Tags, key};
use crate::text;

struct Reading<'a> {
    builder: Builder<Shogi>,
    tags: Tags,
    stated: Stated<'a>,
    first_mover: Side,
}

pub fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let placed = |(offset, line)| statements(line).map(move |statement| (offset, statement));
    let all = || text::lines(&text.body).flat_map(placed);
    check_parts(text.body.len(), all(), "statements")?;
    let all = Vec::from_iter(all());
    let start = position::start(&all)?;
    let mut reading = Reading {
        first_mover: start.turn(),
        builder: Builder::new(start),
        tags: Tags::default(),
        stated: Stated::default(),
    };
    for (offset, statement) in all {
        reading.builder.offset = offset;
        reading.take(statement)?;
    }
    Ok(finish(reading.builder, reading.tags, reading.stated).into())
}

impl<'a> Reading<'a> {
    fn take(&mut self, statement: Statement<'a>) -> Result<(), Fault> {
        match statement {
            Statement::Move(text) => {
                let written = WrittenMove::parse(text).ok_or(MoveError::Syntax);
                self.builder.add_written(text, |position| written?.resolve(position))?;
            }
            Statement::End(word) => {
                let plies = self.builder.tree().ply(self.builder.node());
                let marker = Marker::from_csa(word, mover_after(self.first_mover, plies));
                self.builder.add(Step::End(marker.map_or(word, |marker| marker.kif).into()))?;
            }
            Statement::Seconds(seconds) => self.builder.notes().extra.push(key::SECONDS, seconds),
            Statement::Tag("NOTE", value) => self.tags.push("NOTE", unescape(value)),
            Statement::Tag(name, value) => self.tags.push(name, value),
            Statement::Remark(text) => self.remark(text),
            Statement::Result(word) => {
                let winner = match word.split('_').next() {
                    Some("SENTE") => Outcome::Win(Side::First),
                    Some("GOTE") => Outcome::Win(Side::Second),
                    _ => Outcome::Draw,
                };
                self.stated = Stated { result: Some(word), winner: Some(winner), marker: None };
            }
            // It may be a damaged move. A `#` line is a server's word on the game.
            Statement::Other(text) if self.is_in_play() && !text.starts_with('#') => {
                keep_stray(&mut self.builder, text)
            }
            _ => {}
        }
        Ok(())
    }

    fn is_in_play(&self) -> bool {
        matches!(self.builder.tree().step(self.builder.node()), Step::Move(_) | Step::Unread(_))
    }

    /// The format gives plain remarks no meaning, but floodgate keeps facts in some.
    fn remark(&mut self, text: &'a str) {
        if let Some(analysis) = text.strip_prefix("**") {
            return self.builder.notes().extra.push(key::ENGINE, analysis.trim_start());
        }
        if let Some(comment) = text.strip_prefix('*') {
            return self.builder.notes().add_comment(comment);
        }
        match text.split_once(':') {
            Some(("summary", summary)) => {
                let winner = summary_winner(summary, &self.tags);
                self.stated = Stated { result: Some(summary), winner, marker: None };
            }
            Some(("$END_TIME", time)) => self.tags.push("END_TIME", time),
            Some((name @ ("black_rate" | "white_rate"), player)) => {
                self.tags.push(name, player.rsplit(':').next().unwrap_or(player));
            }
            Some((name @ ("Max_Moves" | "Least_Time_Per_Move" | "Increment"), value)) => {
                self.tags.push(name, value)
            }
            _ => {}
        }
    }
}

/// Reads `reason:name win:name lose`, in which either player may come first.
fn summary_winner(summary: &str, tags: &Tags) -> Option<Outcome> {
    if summary.ends_with(" draw") {
        return Some(Outcome::Draw);
    }
    let winner = summary.split(':').find_map(|part| part.strip_suffix(" win"))?;
    match ["N+", "N-"].map(|name| tags.first(name) == Some(winner)) {
        [true, false] => Some(Outcome::Win(Side::First)),
        [false, true] => Some(Outcome::Win(Side::Second)),
        _ => None,
    }
}

fn unescape(note: &str) -> String {
    note.split("\\\\").map(|part| part.replace("\\n", "\n")).collect::<Vec<_>>().join("\\")
}
