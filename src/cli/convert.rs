//! `kifu convert`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::edit::{go_on, require_own};
use super::select::Select;
use super::{Common, Failure, Output, parse_encoding};
use crate::export::{Appending, Conversion, Export, ExportError, Layout, Plan, Selection, Target};
use crate::format::Reader;
use crate::game::Notation;
use crate::library::{Listing, Passes, Request};
use crate::text::encoding::Encoding;

pub const ONLY_AS_TEXT: &str = "what another member has shared is printed only as text";
/// In bytes, for a club's member.
const MOST_SORTED: u64 = 32 << 20;

#[derive(clap::Args)]
pub struct Convert {
    /// Folders, files, archives, URLs, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    select: Select,
    /// Only each file's Nth record, counting from 1
    #[arg(long, value_name = "N")]
    index: Option<NonZeroUsize>,
    /// The format to write [default: the one that OUT's extension names, or the game's standard one]
    #[arg(long, value_name = "FORMAT", value_parser = Target::parse)]
    to: Option<Target>,
    /// A file, or a folder that will mirror the input [default: standard output]
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
    /// Replace files that exist, but never an input by less than it holds
    #[arg(long)]
    force: bool,
    /// Add the records to the end of OUT, in its own format and encoding
    #[arg(long, requires = "out", conflicts_with = "force")]
    append: bool,
    /// How to write moves, where the format allows a choice
    #[arg(long, value_name = "STYLE", ignore_case = true, value_parser = super::choice::<Notation>())]
    notation: Option<Notation>,
    /// Write text in this encoding [default: utf-8, and shift_jis for a new .kif or .ki2 file]
    #[arg(long, value_name = "LABEL", value_parser = parse_output_encoding)]
    output_encoding: Option<&'static Encoding>,
    /// Turn xiangqi records left to right
    #[arg(long)]
    mirror: bool,
    /// Set a tag: black, white, red, event, date, place, title, result, or any of the format's own
    #[arg(long, value_name = "TAG=VALUE", value_parser = parse_assignment)]
    set: Vec<(String, String)>,
    /// In HTML, the moves in a figure of Go [default: 50 if the game has comments, and else 100]
    #[arg(long, value_name = "N", value_parser = one_of(&Layout::FIGURES))]
    figure_moves: Option<usize>,
    /// In HTML, the problems on a page [default: 12 for corners of Go, and else 6]
    #[arg(long, value_name = "N", value_parser = one_of(&Layout::SHEETS))]
    per_page: Option<usize>,
    /// In HTML, print each problem as a game, with all of its lines
    #[arg(long, conflicts_with = "per_page")]
    as_games: bool,
}

impl Convert {
    pub fn run(self, common: &Common, output: &mut Output) -> Result<(), Failure> {
        let Self {
            paths,
            select,
            index,
            to,
            out,
            force,
            append,
            notation,
            output_encoding,
            mirror,
            set,
            figure_moves,
            per_page,
            as_games,
        } = self;
        let request = Request { is_exact: true, ..select.request()? };
        let passes = if select.is_given() { Passes::Many } else { Passes::One };
        let (mut scope, out) =
            (common.scope(&paths, passes)?, out.filter(|out| out.as_os_str() != "-"));
        let storage = common.storage();
        let onto = match (&out, &scope.member) {
            (Some(out), Some(_)) if append => {
                let rest = require_own(&out.to_string_lossy())?;
                Some(storage.home().shelf()?.folder.join(rest))
            }
            // As with a shell's `>>`, a file that is not there is made.
            (Some(out), None) if append && out.exists() => Some(out.clone()),
            _ => None,
        };
        let out = onto.clone().or(out);
        let onto = onto.map(|path| Appending::open(&path, to, &*storage)).transpose()?;
        if scope.member.is_some() && out.is_some() && onto.is_none() {
            return Err(Failure::Usage(
                "in a club, convert only prints: save its output with > on your own machine"
                    .to_owned(),
            ));
        }
        // Nothing can be taken out of a binary format, and it may be on its way to a terminal.
        if scope.is_others
            && to.and_then(Target::format).is_some_and(|it| matches!(it.reader, Reader::Binary(_)))
        {
            return Err(Failure::Usage(ONLY_AS_TEXT.to_owned()));
        }
        output.drops_controls = scope.is_from_members;
        let home = scope.home();
        let plan = Plan::new(&mut scope.collection, out, force, home);
        let search = select.search(request, scope)?;
        let listing = select.is_given().then(|| search.listing(output)).transpose()?;
        let selection = listing.as_ref().map(|it| Selection::new(&it.index, it.rows()));
        // Records that change their order are all held in memory.
        let is_held = selection.as_ref().is_some_and(Selection::is_reordered);
        let bytes =
            |it: Listing| it.rows().map(|row| u64::from(row.entry().location.length)).sum::<u64>();
        if listing.filter(|_| is_held && search.scope.member.is_some()).map(bytes)
            > Some(MOST_SORTED)
        {
            return Err(Failure::Failed(format!(
                "in a club, convert sorts at most {} MiB of records",
                MOST_SORTED >> 20
            )));
        }
        let collection = &search.scope.collection;
        let (encoding, layout) = (output_encoding, Layout { figure_moves, per_page, as_games });
        let conversion =
            Conversion { to, named: None, notation, encoding, mirror, tags: set, layout };
        output.start_progress(collection, "Converting");
        let report = Export { conversion, plan, ordinal: index.map(usize::from), selection, onto }
            .run(collection, output);
        output.end_progress();
        let mut report = report?;
        if let Some(changes) = report.appended.take().filter(|it| !it.files.is_empty()) {
            let summary = changes.summary();
            if let Some(failure) = changes.make(&*storage, &go_on)?.failures.pop() {
                return Err(failure.into());
            }
            let notes = String::from_iter(report.omissions().map(|note| format!("; {note}")));
            output.message(&format!("Done: {summary}{notes}."));
            return Ok(());
        }
        match (report, index) {
            (report, Some(index))
                if report.converted + report.unreadable == 0 && !select.is_given() =>
            {
                return Err(Failure::Usage(format!(
                    "--index {index}: no file holds so many records"
                )));
            }
            (report, _) if !report.goes_without_saying() => output.message(&report.summary()),
            _ => {}
        }
        Ok(())
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Usage(message) => Self::Usage(message),
            ExportError::Failed(message) => Self::Failed(message),
            ExportError::Stopped | ExportError::File(_) => Self::Failed(error.to_string()),
            ExportError::Console(error) => Self::Io(error),
        }
    }
}

fn one_of(numbers: &'static [usize; 2]) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let refusal = || format!("give {} or {}", numbers[0], numbers[1]);
        text.parse().ok().filter(|number| numbers.contains(number)).ok_or_else(refusal)
    }
}

fn parse_output_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Some(parse_encoding(label)?)
        .filter(|encoding| encoding.is_ascii_compatible())
        .ok_or("kifu reads this encoding but does not write it")
}

fn parse_assignment(text: &str) -> Result<(String, String), &'static str> {
    let (tag, value) = text
        .split_once('=')
        .filter(|(tag, _)| !tag.trim().is_empty())
        .ok_or("write it as TAG=VALUE")?;
    Ok((tag.trim().to_owned(), value.to_owned()))
}
