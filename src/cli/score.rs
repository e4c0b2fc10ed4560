//! `kifu score`

use std::io;

use super::records::Records;
use super::{Common, Failure, Output};
use crate::export::json;
use crate::game::go::{Count, Go};
use crate::game::{GameKind, Outcome};
use crate::record::{AnyRecord, Record};
use crate::study::Counted;
use crate::text::{self, printable};

#[derive(clap::Args)]
pub struct Score {
    #[command(flatten)]
    records: Records,

    /// Print one JSON object for each record
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Summary<'a> {
    path: &'a str,
    index: usize,
    rules: &'static str,
    komi: f64,
    result: String,
    winner: &'static str,
    margin: f64,
    dead: Vec<String>,
    unsettled: usize,
}

/// What a worker made of one record.
enum Scored {
    Counted { text: io::Result<Vec<u8>>, messages: Vec<String> },
    OtherGame(String),
}

impl Score {
    pub fn run(self, common: &Common, output: &mut Output) -> Result<(), Failure> {
        let (mut printed, mut refused) = (0, 0);
        let score = |path: &str, index, _, record| match record {
            AnyRecord::Go(record) => self.score(path, index, &record),
            other => {
                let game = other.header().game.id();
                Scored::OtherGame(format!(
                    "{path}: record {index} is {game}, and only Go is counted"
                ))
            }
        };
        self.records.each(common, output, score, |scored, output| {
            match scored {
                Scored::Counted { text, messages } => {
                    output.write(if printed > 0 && !self.json { b"\n" } else { b"" })?;
                    output.write(&text?)?;
                    messages.iter().for_each(|message| output.message(message));
                    printed += 1;
                }
                Scored::OtherGame(message) => {
                    output.message(&message);
                    refused += 1;
                }
            }
            Ok(())
        })?;
        if printed == 0 && refused > 0 {
            output.mark_failed();
        }
        Ok(())
    }

    fn score(&self, path: &str, index: usize, record: &Record<Go>) -> Scored {
        let (node, message) = self.records.node(path, index, record);
        let counted = Counted::at(record, node);
        let (count, unsettled) = (&counted.count, counted.unsettled());
        let doubt = (unsettled > 0).then(|| {
            format!(
                "{path}: record {index} has {unsettled} unsettled points, so the count is not final"
            )
        });
        let warnings = record.warnings.iter().map(|fault| fault.report(path));
        let size = record.start.size();
        let mut dead = Vec::from_iter(count.dead());
        dead.sort_by_key(|point| (point.x, size.rows() - point.y));
        let summary = Summary {
            path,
            index,
            rules: count.rules().id(),
            komi: record.start.conditions.komi,
            result: count.result(),
            winner: match count.outcome() {
                Outcome::Win(side) => GameKind::Go.colour(side),
                Outcome::Draw => "draw",
            },
            margin: count.lead().abs(),
            dead: dead.into_iter().map(|&point| size.label(point)).collect(),
            unsettled,
        };
        let text =
            if self.json { json::line(&summary) } else { Ok(in_words(&summary, count).into()) };
        Scored::Counted { text, messages: warnings.chain(message).chain(doubt).collect() }
    }
}

fn in_words(Summary { path, index, result, dead, .. }: &Summary, count: &Count) -> String {
    let rules = count.position().conditions.describe_rules();
    let mut lines = vec![format!("{}#{index}  {result}  {rules}", printable(path))];
    let rows = count.table().into_iter();
    lines.extend(rows.map(|(label, [black, white])| format!("  {label:10}{black:>7}{white:>7}")));
    if !dead.is_empty() {
        let points = text::wrap(&format!("Dead: {}", dead.join(" ")), 77);
        lines.extend(points.iter().map(|line| format!("  {line}")));
    }
    lines.join("\n") + "\n"
}
