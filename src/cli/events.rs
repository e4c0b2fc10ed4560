//! `kifu table`

use std::io;
use std::path::PathBuf;

use super::select::Select;
use super::table::WIDEST_COLUMN;
use super::{Common, Failure, Output};
use crate::export::json;
use crate::library::{Crosstable, Entrant, Grid, Meeting, Passes};
use crate::record::Field;
use crate::text::{padded, printable, width};

#[derive(clap::Args)]
pub struct Events {
    /// Folders, files, archives, URLs, or - for standard input [default: this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    select: Select,
    /// Print one JSON object for each player of each event
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct EntrantJson<'a> {
    event: &'a str,
    rank: usize,
    name: &'a str,
    games: usize,
    points: f64,
    tiebreak: f64,
    results: Vec<ResultJson<'a>>,
}

#[derive(serde::Serialize)]
struct ResultJson<'a> {
    round: Option<&'a str>,
    opponent: Option<&'a str>,
    side: &'static str,
    points: Option<f64>,
}

impl Events {
    pub fn run(self, common: &Common, ascii: bool, output: &mut Output) -> Result<(), Failure> {
        // The moves may have to be read after the headers.
        let search = self.select.search_of(|_| common.scope(&self.paths, Passes::Many))?;
        let listing = search.listing_with_moves_if(Crosstable::need_moves, output)?;
        let mut is_first = true;
        for table in Crosstable::all_of(&listing) {
            if self.json {
                for entrant in &table.entrants {
                    output.write(&json::line(&EntrantJson::new(&table, entrant))?)?;
                }
                continue;
            }
            if !std::mem::take(&mut is_first) {
                output.line("")?;
            }
            print(&table, ascii, output)?;
        }
        if is_first && !self.json {
            output.line("No record names both an event and a player.")?;
        }
        Ok(())
    }
}

impl<'a> EntrantJson<'a> {
    fn new(table: &'a Crosstable, entrant: &'a Entrant) -> Self {
        let result = |meeting: &Meeting| ResultJson {
            round: table.row(meeting).get(Field::Round),
            opponent: meeting.opponent.map(|place| &*table.entrants[place].name),
            side: table.game.colour(meeting.side),
            points: meeting.points(),
        };
        Self {
            event: &table.event,
            rank: entrant.rank,
            name: &entrant.name,
            games: entrant.games(),
            points: entrant.points(),
            tiebreak: entrant.tiebreak(),
            results: entrant.meetings.iter().map(result).collect(),
        }
    }
}

/// A row ends with its last result, so that one busy player does not lengthen all the others'.
fn print(table: &Crosstable, ascii: bool, output: &mut Output) -> io::Result<()> {
    let period = table.period().map(|it| format!(", {it}")).unwrap_or_default();
    output.line(&format!("{} ({}{period})", printable(&table.event), table.game.id()))?;
    let grid = Grid::of(table);
    let names = Vec::from_iter(table.entrants.iter().map(|it| printable(&it.name)));
    let name_width =
        names.iter().map(|it| width(it).min(WIDEST_COLUMN)).fold("Player".len(), usize::max);
    let rank_width = names.len().to_string().len();
    let start = |rank: &str, name: &str, figures: &mut dyn Iterator<Item = String>| {
        let figures =
            grid.figures.iter().zip(figures).map(|(it, text)| format!("  {text:>0$}", it.1));
        format!("{rank:>rank_width$}  {}{} ", padded(name, name_width), String::from_iter(figures))
    };
    let headings = grid.headings.iter().map(|it| format!("{it:>0$}", grid.pitch));
    let heading = start("#", "Player", &mut grid.figures.iter().map(|it| it.0.to_owned()));
    output.line(&(heading + &String::from_iter(headings)))?;
    for (place, (entrant, name)) in table.entrants.iter().zip(&names).enumerate() {
        let cells = grid.cells(table, place, ascii).into_iter().map(|it| (it.at, it.text));
        let diagonal = grid.is_square().then(|| ((place, 0), grid.diagonal(ascii)));
        let mut cells = Vec::from_iter(cells.chain(diagonal));
        cells.sort_by_key(|cell| cell.0);
        let figures = &mut Grid::figures_of(table, place).into_iter();
        let (mut line, mut end) = (start(&entrant.rank.to_string(), name, figures), 0);
        for ((column, nth), text) in cells {
            let x = (column + 1) * grid.pitch - grid.indent(nth);
            line += &(" ".repeat(x.saturating_sub(end)) + &text);
            end = x + text.chars().count();
        }
        output.line(&line)?;
    }
    output.line(&format!("{}. Ties are broken by {}.", table.size(), table.tiebreak_name()))
}
