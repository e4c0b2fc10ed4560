//! `kifu list`

use std::path::PathBuf;

use indexmap::IndexMap;

use super::select::Select;
use super::{Common, Failure, Output};
use crate::export::json::{self, OpeningJson, Summary};
use crate::game::Side;
use crate::library::{Listing, Row};
use crate::record::Field;
use crate::text;

#[derive(clap::Args)]
pub struct List {
    /// Folders, files, archives, URLs, or - for standard input [default: this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    select: Select,
    /// Print only the number of records
    #[arg(long)]
    count: bool,
    /// Print one JSON object for each record
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct RecordJson<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    ratings: IndexMap<&'static str, Option<u64>>,
    round: Option<&'a str>,
    opening: Option<OpeningJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    copies: Option<Vec<Copy>>,
}

#[derive(serde::Serialize)]
struct Copy {
    path: String,
    index: usize,
}

impl Copy {
    fn of(row: Row) -> Self {
        Self { path: row.source().name().into_owned(), index: row.ordinal() }
    }
}

impl List {
    pub fn run(self, common: &Common, output: &mut Output) -> Result<(), Failure> {
        let search = self.select.search_in(common, &self.paths)?;
        if self.count {
            let count = search.count(output)?;
            return Ok(output.line(&count.to_string())?);
        }
        match self.json {
            true => print_json(&search.listing_with_openings(output)?, output),
            false => print_table(&search.listing(output)?, output),
        }
    }
}

fn print_json(listing: &Listing, output: &mut Output) -> Result<(), Failure> {
    for row in listing.rows() {
        let (entry, header) = (row.entry(), row.header());
        let path = entry.source.name();
        let summary = Summary::new(&path, entry.ordinal, entry.location, &header);
        let copies = listing.is_folded().then(|| row.copies().map(Copy::of).collect());
        let ratings = Side::BOTH.map(|side| (header.game.colour(side), row.rating(side))).into();
        let (round, opening) = (row.get(Field::Round), row.opening().map(OpeningJson::from));
        output.write(&json::line(&RecordJson { summary, ratings, round, opening, copies })?)?;
    }
    Ok(())
}

pub fn print_table(listing: &Listing, output: &mut Output) -> Result<(), Failure> {
    let widths = column_widths(listing.rows());
    Ok(listing.rows().try_for_each(|row| output.line(&aligned(cells(row), widths)))?)
}

const COLUMNS: usize = 7;

fn cells(row: Row) -> [String; COLUMNS] {
    let (header, entry) = (row.header(), row.entry());
    let known = |text: Option<&str>| text::printable(text.unwrap_or("-")).into_owned();
    let deleted = header.deletion_notice().map(|it| format!("  ({it})")).unwrap_or_default();
    [
        header.game.id().to_owned(),
        known(header.get(Field::Player(Side::First))),
        known(header.get(Field::Player(Side::Second))),
        known(header.score().as_deref()),
        known(header.get(Field::Date)),
        known(header.headline()),
        format!("{}#{}{deleted}", entry.source.name(), entry.ordinal),
    ]
}

/// A longer cell is never cut. It only pushes the rest of its own line along.
fn column_widths<'a>(rows: impl Iterator<Item = Row<'a>>) -> [usize; COLUMNS] {
    const WIDEST: [usize; COLUMNS] = [7, 24, 24, 7, 10, 32, 0];
    rows.take(1000).map(cells).fold([0; COLUMNS], |widths, cells| {
        std::array::from_fn(|column| {
            widths[column].max(text::width(&cells[column]).min(WIDEST[column]))
        })
    })
}

fn aligned(cells: [String; COLUMNS], widths: [usize; COLUMNS]) -> String {
    Vec::from_iter(cells.iter().zip(widths).map(|(cell, width)| text::padded(cell, width)))
        .join("  ")
}
