//! `kifu show`

use std::collections::HashSet;
use std::io;
use std::ops::RangeInclusive;

use super::convert::ONLY_AS_TEXT;
use super::records::Records;
use super::score_sheet::score_sheet;
use super::{Common, Failure, Output};
use crate::board::svg::Diagram;
use crate::board::{Board, Draw, Figure, Painter};
use crate::export::json::{self, Summary, Whole};
use crate::format::Location;
use crate::game::Notation;
use crate::library::Passes;
use crate::record::{Caption, NodeId, Record, with_record};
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
    /// Print that diagram as PNG, into a file or a pipe
    #[arg(long, conflicts_with_all = ["json", "svg"])]
    png: bool,
    /// Turn the board round
    #[arg(long, conflicts_with = "json")]
    flip: bool,
    /// Number these plies, as in 51..100: on the stones in Go, and else in a line under the board
    #[arg(long, value_name = "A..B", conflicts_with = "json", value_parser = parse_plies)]
    numbers: Option<RangeInclusive<usize>>,
}

/// What a worker made of one record.
struct Shown {
    text: Vec<u8>,
    /// In place of the text, for a record whose JSON is written as it is made.
    huge: Option<Huge>,
    messages: Vec<String>,
}

type Huge = Box<dyn FnOnce(&mut Output) -> io::Result<()> + Send>;

/// The JSON of more would take more memory than their record does.
const MOST_HELD_NODES: usize = 20_000;

impl Show {
    pub fn run(
        self,
        common: &Common,
        settings: &Settings,
        output: &mut Output,
    ) -> Result<(), Failure> {
        if self.png && output.is_terminal() {
            return Err(Failure::Usage("PNG is binary: send it to a file with >".to_owned()));
        }
        let path = [self.records.chosen(common).0.to_owned()];
        if self.png && common.tree.is_some() && common.scope(&path, Passes::One)?.is_others {
            return Err(Failure::Usage(ONLY_AS_TEXT.to_owned()));
        }
        let (mut printed, is_picture) = (0, self.svg || self.png);
        // A diagram waits until it is known to be the only one.
        let mut diagram = Vec::new();
        let render = |path: &str, ordinal, location, record| with_record!(record, record => self.render(path, ordinal, location, record, settings));
        self.records.each(common, output, render, |shown, output| {
            let Shown { text, huge, messages } = shown?;
            if is_picture && printed > 0 {
                return Err(self.too_many(common));
            } else if is_picture {
                diagram = text;
            } else {
                output.write(if printed > 0 && !self.json { b"\n" } else { b"" })?;
                output.write(&text)?;
                huge.map_or(Ok(()), |write| write(output))?;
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
        let (option, path) = (if self.png { "--png" } else { "--svg" }, path.display());
        Failure::Usage(format!("{option} draws one record, and {path} holds several: {advice}"))
    }

    fn render<G: Draw>(
        &self,
        path: &str,
        ordinal: usize,
        location: Location,
        owned: Box<Record<G>>,
        settings: &Settings,
    ) -> io::Result<Shown> {
        let record = &*owned;
        let location = location.as_found_in(&record.header);
        let (mut node, message) = self.records.node(path, ordinal, record);
        if let Some(plies) = self.numbers.as_ref().filter(|_| self.records.plies.is_none()) {
            node = record.node_after(*plies.end());
        }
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
        if self.json {
            let is_huge = record.tree.node_count() > MOST_HELD_NODES;
            let (path, notation, mut text) = (path.to_owned(), self.notation, Vec::new());
            let write = move |out: &mut dyn io::Write| {
                let summary = Summary::new(&path, ordinal, location, &owned.header);
                json::write_line(&Whole::new(summary, &owned, node, notation), out)
            };
            if is_huge {
                let huge: Huge = Box::new(move |output| output.with_writer(write));
                return Ok(Shown { text, huge: Some(huge), messages });
            }
            return write(&mut text).map(|()| Shown { text, huge: None, messages });
        }
        let shown = record.tree.ply(node);
        if let Some(first) = self.numbers.as_ref().map(|it| it.start()).filter(|&&it| it > shown) {
            messages.push(format!(
                "{path}: record {ordinal} is shown at ply {shown}, before --numbers {first}"
            ));
        }
        let (figure, position) = self.figure(record, node, notation);
        let board = Board { flipped: self.flip, ..Board::new(&position, &settings.look) };
        let (board, notes) = (board.marked_at(record, node).numbered(&figure), &figure.notes);
        let diagram = Diagram { board, record, node, notes, notation };
        let text = match () {
            _ if self.svg => diagram.svg().into_bytes(),
            _ if self.png => diagram.png(Painter::shared())?,
            _ => {
                let (format, encoding) = (location.format.name, location.encoding.name());
                let origin = format!("{path}#{ordinal}  {format}  {encoding}");
                score_sheet(diagram, &figure, &origin).into_bytes()
            }
        };
        Ok(Shown { text, huge: None, messages })
    }

    /// With the position to draw. Numbers that end at the node make a book's figure, which keeps its
    /// captured stones.
    fn figure<G: Draw>(&self, record: &Record<G>, node: NodeId, notation: Notation) -> (Figure, G) {
        let (tree, mut cursor, position) =
            (&record.tree, record.cursor(), record.position_at(node));
        let Some(plies) = &self.numbers else { return (Figure::default(), position) };
        let way = tree.line_from(NodeId::ROOT).take(tree.depth(node) + 1);
        let nodes = Vec::from_iter(way.filter(|&node| plies.contains(&tree.ply(node))));
        let number = |node| tree.ply(node) as u32;
        let moves = nodes.iter().filter_map(|&node| Some((node, tree.move_at(node)?)));
        match nodes.first().and_then(|&first| tree.parent(first)) {
            _ if !G::PLACES_STONES => {
                let captions =
                    moves.map(|(node, _)| Caption::new(tree, &mut cursor, node, notation));
                let captions = Vec::from_iter(captions);
                let pairs = captions.chunk_by(|_, next| next.is_reply).map(|pair| {
                    let words =
                        pair.iter().enumerate().map(|(at, it)| it.in_text(at == 0).concat());
                    Vec::from_iter(words).join(" ")
                });
                let notes = pairs.collect();
                (Figure { stones: Vec::new(), notes }, position)
            }
            Some(before) if nodes.last() == Some(&node) => {
                Figure::printed(&record.position_at(before), tree, &nodes, number, notation)
            }
            _ => {
                // A later stone on the same point is not the numbered one.
                let later = tree.ancestry(node).take_while(|&node| tree.ply(node) > *plies.end());
                let covered =
                    HashSet::<_>::from_iter(later.filter_map(|it| G::point(tree.move_at(it)?)));
                let moves = moves.rev().map(|(node, mv)| (number(node), mv));
                let stands = |mv| G::point(mv).is_some_and(|point| !covered.contains(&point));
                (Figure::standing(&position, moves, stands, notation), position)
            }
        }
    }
}

/// `51..100`, `..50` or `101..`
fn parse_plies(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let end = |text: &str, open| {
        if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() }
    };
    let ends = text.split_once("..").or_else(|| text.split_once('-'));
    match ends.map(|(first, last)| (end(first, 1), end(last, usize::MAX))) {
        Some((Some(first @ 1..), Some(last))) if first <= last => Ok(first..=last),
        _ => Err("give the first and the last ply, counting from 1, as in 51..100"),
    }
}
