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
    /// The remarks that may state a fact, each as its name and its value.
    facts: Vec<(&'a str, &'a str)>,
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
        facts: Vec::new(),
    };
    for (offset, statement) in all {
        reading.builder.offset = offset;
        reading.take(statement)?;
    }
    reading.take_facts();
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
            // A `#` line is a server's word on the game.
            Statement::Other(text) if text.starts_with('#') => self.remark(text),
            Statement::Other(text) => keep_stray(&mut self.builder, text),
            Statement::Version
            | Statement::Position(_)
            | Statement::Turn(_)
            | Statement::Separator => {}
        }
        Ok(())
    }

    fn remark(&mut self, text: &'a str) {
        let notes = self.builder.notes();
        if let Some(analysis) = text.strip_prefix("**") {
            notes.extra.push(key::ENGINE, analysis.trim_start());
        } else if let Some(comment) = text.strip_prefix('*') {
            notes.add_comment(comment);
        } else if !text.starts_with("CSA encoding") && !text.starts_with("encoding=") {
            notes.extra.push(key::REMARK, text);
            self.facts.extend(text.split_once(':'));
        }
    }

    /// The format gives plain remarks no meaning, but floodgate keeps facts in some. A tag that says
    /// otherwise has the last word.
    fn take_facts(&mut self) {
        for &(name, value) in &self.facts {
            let (name, value) = match name {
                "summary"
                    if ["RESULT", "WINNER"].iter().all(|it| self.tags.first(it).is_none()) =>
                {
                    let winner = summary_winner(value, &self.tags);
                    self.stated = Stated { result: Some(value), winner, marker: None };
                    continue;
                }
                "$END_TIME" => ("END_TIME", value),
                "black_rate" | "white_rate" => (name, value.rsplit(':').next().unwrap_or(value)),
                "Max_Moves" | "Least_Time_Per_Move" | "Increment" => (name, value),
                _ => continue,
            };
            if self.tags.first(name).is_none() {
                self.tags.push(name, value);
            }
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
