//! Records and faults as JSON. Keys may be added, but never changed.

use std::borrow::Cow;
use std::cell::RefCell;
use std::{fmt, io};

use indexmap::IndexMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::format::Location;
use crate::game::{Game, Notation, Side};
use crate::record::{
    Cursor, Fault, FaultKind, Field, Header, Line, NodeId, Opening, Record, Step, Tags, Tree,
};
use crate::text::{encoding, is_unprintable};

type BySide<'a> = IndexMap<&'static str, Option<&'a str>>;

#[derive(Serialize)]
pub struct Summary<'a> {
    path: &'a str,
    index: usize,
    game: &'static str,
    format: &'static str,
    encoding: String,
    players: BySide<'a>,
    ranks: BySide<'a>,
    title: Option<&'a str>,
    event: Option<&'a str>,
    place: Option<&'a str>,
    date: Option<String>,
    result: Option<&'a str>,
    winner: Option<&'static str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    deleted: bool,
}

impl<'a> Summary<'a> {
    pub fn new(path: &'a str, index: usize, location: Location, header: &'a Header) -> Self {
        let game = header.game;
        let by_side = |field: fn(Side) -> Field| {
            Side::BOTH.map(|side| (game.colour(side), header.get(field(side)))).into()
        };
        Self {
            path,
            index,
            game: game.id(),
            format: location.format.id,
            encoding: encoding::label(location.encoding),
            players: by_side(Field::Player),
            ranks: by_side(Field::Rank),
            title: header.get(Field::Title),
            event: header.get(Field::Event),
            place: header.get(Field::Place),
            date: header.date().map(|date| date.to_string()),
            result: header.get(Field::Result),
            winner: header.winner.map(|outcome| outcome.id(game)),
            deleted: header.is_deleted,
        }
    }
}

#[derive(Serialize)]
pub struct OpeningJson<'a> {
    code: Option<Cow<'a, str>>,
    name: Option<Cow<'a, str>>,
}

impl<'a> From<Opening<'a>> for OpeningJson<'a> {
    fn from(Opening { code, name }: Opening<'a>) -> Self {
        let [code, name] = [code, name].map(|text| Some(text).filter(|text| !text.is_empty()));
        Self { code, name }
    }
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Whole<'a, G: Game> {
    #[serde(flatten)]
    summary: Summary<'a>,
    komi: Option<f64>,
    tags: &'a Tags,
    start: String,
    comment: Option<&'a str>,
    extra: Option<&'a Tags>,
    #[serde(flatten)]
    lines: Lines<'a, G>,
    plies: usize,
    move_nodes: usize,
    position: String,
    turn: &'static str,
    fen: Option<String>,
    warnings: Vec<Warning<'a>>,
}

/// The keys `moves`, `end` and `variations`. Each entry is made as it is written, since all of
/// them would take several times the memory of the record.
struct Lines<'a, G: Game> {
    tree: &'a Tree<G>,
    cursor: RefCell<Cursor<G>>,
    notation: Notation,
}

#[derive(Serialize)]
struct Variation<'a, Moves> {
    parent: usize,
    at: usize,
    moves: Moves,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<NodeJson<'a>>,
}

/// A list of what the function's iterator gives.
struct Lazy<F>(F);

#[serde_with::skip_serializing_none]
#[derive(Default, Serialize)]
struct NodeJson<'a> {
    number: Option<usize>,
    side: Option<&'static str>,
    #[serde(rename = "move")]
    #[serialize_always]
    coordinates: Option<String>,
    text: Option<String>,
    x: Option<u8>,
    y: Option<u8>,
    comment: Option<&'a str>,
    extra: Option<&'a Tags>,
}

#[derive(Serialize)]
pub struct Warning<'a> {
    path: &'a str,
    index: Option<usize>,
    kind: FaultKind,
    message: &'a str,
    line: Option<u64>,
    byte: Option<u64>,
    variation: Option<usize>,
    ply: Option<usize>,
}

impl<'a, G: Game> Whole<'a, G> {
    /// `position`, `turn` and `fen` are those at the node `shown`.
    pub fn new(
        summary: Summary<'a>,
        record: &'a Record<G>,
        shown: NodeId,
        notation: Option<Notation>,
    ) -> Self {
        let notation = G::notation(notation);
        let tree = &record.tree;
        let position = record.position_at(shown);
        Self {
            komi: record.header.komi,
            tags: &record.tags,
            start: record.start.pieces(),
            comment: tree.comment(NodeId::ROOT),
            extra: extra(tree, NodeId::ROOT),
            lines: Lines { tree, cursor: record.cursor().into(), notation },
            plies: tree.main_moves().count(),
            move_nodes: tree.move_count(),
            position: position.pieces(),
            turn: G::KIND.colour(position.turn()),
            fen: position.fen(),
            warnings: Warning::all(summary.path, summary.index, record),
            summary,
        }
    }
}

impl<'a, G: Game> Lines<'a, G> {
    /// The line from `first` on, which is empty without one.
    fn moves(&self, first: Option<NodeId>) -> impl Serialize {
        Lazy(move || {
            let nodes = first.into_iter().flat_map(|first| self.tree.line_from(first));
            nodes.filter(|&node| !self.is_end(node)).map(|node| self.entry(node))
        })
    }

    fn end(&self, first: NodeId) -> Option<NodeJson<'a>> {
        let last = self.tree.end_of_line(first);
        self.is_end(last).then(|| self.entry(last))
    }

    fn is_end(&self, node: NodeId) -> bool {
        matches!(self.tree.step(node), Step::End(_)) && self.tree.next(node).is_none()
    }

    fn entry(&self, node: NodeId) -> NodeJson<'a> {
        NodeJson::new(node, self.tree, &mut self.cursor.borrow_mut(), self.notation)
    }
}

impl<G: Game> Serialize for Lines<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let variation = |Line { first, parent, at }| Variation {
            parent,
            at,
            moves: self.moves(Some(first)),
            end: self.end(first),
        };
        let variations = Lazy(|| self.tree.lines().into_iter().skip(1).map(variation));
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("moves", &self.moves(self.tree.next(NodeId::ROOT)))?;
        keys.serialize_entry("end", &self.end(NodeId::ROOT))?;
        keys.serialize_entry("variations", &variations)?;
        keys.end()
    }
}

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

impl<'a> NodeJson<'a> {
    fn new<G: Game>(
        node: NodeId,
        tree: &'a Tree<G>,
        cursor: &mut Cursor<G>,
        notation: Notation,
    ) -> Self {
        let bare =
            Self { comment: tree.comment(node), extra: extra(tree, node), ..Self::default() };
        let number = Some(tree.ply(node));
        match *tree.step(node) {
            Step::Pause => bare,
            Step::End(ref text) => Self { text: Some(text.to_string()), ..bare },
            Step::Unread(ref text) => Self { number, text: Some(text.to_string()), ..bare },
            Step::Move(mv) => {
                let position = cursor.position_before(tree, node);
                let (x, y) = G::point(mv).unzip();
                Self {
                    number,
                    side: Some(G::KIND.colour(position.mover(mv))),
                    coordinates: Some(position.write_move(mv, G::COORDINATES)),
                    text: Some(position.write_move(mv, notation)),
                    x,
                    y,
                    ..bare
                }
            }
        }
    }
}

fn extra<G: Game>(tree: &Tree<G>, node: NodeId) -> Option<&Tags> {
    Some(&tree.notes(node)?.extra).filter(|extra| !extra.is_empty())
}

impl<'a> Warning<'a> {
    pub fn new(path: &'a str, index: Option<usize>, fault: &'a Fault) -> Self {
        let Fault { kind, ref message, line, byte, .. } = *fault;
        Self { path, index, kind, message, line, byte, variation: None, ply: None }
    }

    pub fn all<G: Game>(path: &'a str, index: usize, record: &'a Record<G>) -> Vec<Self> {
        if record.warnings.is_empty() {
            return Vec::new();
        }
        let tree = &record.tree;
        let mut line_of = vec![0; tree.node_count()];
        for (number, line) in tree.lines().iter().enumerate() {
            tree.line_from(line.first).for_each(|node| line_of[node.index()] = number);
        }
        let warning = |fault: &'a Fault| Self {
            variation: fault.node.map(|node| line_of[node.index()]),
            ply: fault.node.map(|node| tree.ply(node)),
            ..Self::new(path, Some(index), fault)
        };
        record.warnings.iter().map(warning).collect()
    }
}

/// `file:line: record 2, ply 17: cause`, or as much of it as is known.
impl fmt::Display for Warning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = [
            ("byte", self.byte.filter(|_| self.line.is_none()).map(|byte| byte as usize)),
            ("record", self.index),
            ("variation", self.variation.filter(|&variation| variation > 0)),
            ("ply", self.ply.filter(|&ply| ply > 0)),
        ];
        let place = Vec::from_iter(
            place.into_iter().filter_map(|(name, number)| Some(format!("{name} {}", number?))),
        );
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let colon = if place.is_empty() { "" } else { ": " };
        write!(f, "{}{line}{colon}{}: {}", self.path, place.join(", "), self.message)
    }
}

pub fn line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write_line(value, &mut bytes).map(|()| bytes)
}

pub fn write_line(value: &impl Serialize, mut out: impl io::Write) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Printable))?;
    out.write_all(b"\n")
}

/// serde escapes only the ASCII controls, but terminals obey the others too.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match is_unprintable(c) {
            true => write!(out, "\\u{:04x}", c as u32),
            false => out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}
