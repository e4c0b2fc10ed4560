//! `kifu show`

use std::io;

use super::records::Records;
use super::score_sheet::score_sheet;
use super::{Common, Failure, Output};
use crate::board::{Draw, svg};
use crate::export::json::{self, Summary, Whole};
use crate::format::Location;
use crate::game::Notation;
use crate::record::{Record, with_record};
use crate::ui::Settings;

#[derive(clap::Args)]
pub struct Show {
    #[command(flatten)]
    records: Records,
    /// How to write moves [default: the game's usual way]
    #[arg(long, value_name = "STYLE", ignore_case = true, value_parser = super::choice::<Notation>())]
    notation: Option<Notation>,
    /// Print one JSON object for each record
    #[arg(long)]
    json: bool,
    /// Print a diagram of the position as SVG; it takes one record
    #[arg(long, conflicts_with = "json")]
    svg: bool,
}

/// What a worker made of one record.
struct Shown {
    text: Vec<u8>,
    messages: Vec<String>,
}

impl Show {
    pub fn run(
        self,
        common: &Common,
        settings: &Settings,
        output: &mut Output,
    ) -> Result<(), Failure> {
        let mut printed = 0;
        // A diagram waits until it is known to be the only one.
        let mut diagram = Vec::new();
        let render = |path: &str, ordinal, location, record| with_record!(record, record => self.render(path, ordinal, location, &record, settings));
        self.records.each(common, output, render, |shown, output| {
            let Shown { text, messages } = shown?;
            if self.svg && printed > 0 {
                return Err(self.too_many(common));
            } else if self.svg {
                diagram = text;
            } else {
                output.write(if printed > 0 && !self.json { b"\n" } else { b"" })?;
                output.write(&text)?;
            }
            messages.iter().for_each(|message| output.message(message));
            printed += 1;
            Ok(())
        })?;
        Ok(output.write(&diagram)?)
    }

    fn too_many(&self, common: &Common) -> Failure {
        let (path, index) = self.records.chosen(common);
        let advice = if index.is_some() { "name one file" } else { "choose with --index N" };
        let path = path.display();
        Failure::Usage(format!("--svg draws one record, and {path} holds several: {advice}"))
    }

    fn render<G: Draw>(
        &self,
        path: &str,
        ordinal: usize,
        location: Location,
        record: &Record<G>,
        settings: &Settings,
    ) -> io::Result<Shown> {
        let location = location.as_found_in(&record.header);
        let (node, message) = self.records.node(path, ordinal, record);
        let mut messages = Vec::from_iter(message);
        let notation =
            G::preferred_notation(&[self.notation.as_slice(), &settings.notations].concat());
        if self.notation.is_some_and(|asked| asked != notation) {
            messages.push(format!(
                "{path}: record {ordinal} is {}, which has no such notation",
                G::KIND.id()
            ));
        }
        if !self.json {
            messages.extend(record.warnings.iter().map(|fault| fault.report(path)));
        }
        let text = if self.json {
            json::line(&Whole::new(
                Summary::new(path, ordinal, location, &record.header),
                record,
                node,
                self.notation,
            ))?
        } else if self.svg {
            svg::diagram(record, node, notation, &settings.look).into_bytes()
        } else {
            let origin =
                format!("{path}#{ordinal}  {}  {}", location.format.name, location.encoding.name());
            score_sheet(record, &origin, node, notation, &settings.look).into_bytes()
        };
        Ok(Shown { text, messages })
    }
}
