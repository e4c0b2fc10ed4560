//! ChessBase's `.cbh` databases, alone or in a `.cbv` archive. Rows are big-endian.

mod annotations;
mod moves;
mod names;
mod pieces;
mod quotation;
mod start;
mod stream;
mod times;

use std::io;
use std::sync::Arc;

use names::Table;
pub use names::is_table;
#[cfg(any(test, fuzzing))]
pub use stream::Mode;

use super::listed::{CODE, RESULT, ROUND, add_tag, eco, tags_of, written_date};
use super::names::Decoder;
use super::step::{damaged, start_tags, survive};
use super::{Database, GameFiles, Layout, Listed, SetFile, SetFiles};
use crate::format::bytes::{big_endian, little_endian};
use crate::format::limits::MAX_RECORD_BYTES;
use crate::format::{Format, Reader};
use crate::game::{GameKind, Outcome, Side};
use crate::record::{AnyRecord, Fault, FaultKind, Header, NodeId, Tags, key};
use crate::text::encoding::Encoding;

pub static CBH: Format = Format {
    id: "cbh",
    name: "ChessBase",
    games: &[GameKind::Chess],
    extensions: &["cbh"],
    reader: Reader::Database,
    writer: None,
};

pub static CBV: Format = Format {
    id: "cbv",
    name: "ChessBase archive",
    games: &[GameKind::Chess],
    extensions: &["cbv"],
    reader: Reader::Database,
    writer: None,
};

const ROW_BYTES: usize = 46;
const ARTICLE: u8 = 1 << 1;
const DELETED: u8 = 1 << 7;
/// Nearly every game is shorter. The rest of a longer one is read only with its moves.
const GLANCE_BYTES: usize = 1 << 10;
const ANNOTATIONS_HEAD_BYTES: usize = 14;
const EXTENSION_HEAD_BYTES: usize = 32;

const WHITE_WINS: Option<Outcome> = Some(Outcome::Win(Side::First));
const BLACK_WINS: Option<Outcome> = Some(Outcome::Win(Side::Second));
/// The last four are of games that were not played.
const RESULTS: [(&str, Option<Outcome>); 8] = [
    ("0-1", BLACK_WINS),
    ("1/2-1/2", Some(Outcome::Draw)),
    ("1-0", WHITE_WINS),
    ("*", None),
    ("-/+", BLACK_WINS),
    ("=-=", Some(Outcome::Draw)),
    ("+/-", WHITE_WINS),
    ("0-0", None),
];
/// The result of a line of analysis.
const LINE: u8 = 3;

struct ChessBase {
    players: Table,
    events: Table,
    annotators: Table,
    sources: Table,
    teams: Table,
    decoder: Decoder,
}

pub fn is_index(head: &[u8]) -> bool {
    matches!(head, [0, 0, 0x24 | 0x2c, 0, 0x2e, ..])
}

pub fn open(
    files: &mut SetFiles,
    encoding: Option<&'static Encoding>,
) -> Result<Arc<dyn Layout>, Fault> {
    let head = files.index.read(0, ROW_BYTES)?;
    if head.len() < ROW_BYTES || !is_index(&head) {
        return Err(Fault::unreadable("it does not start as a ChessBase index does"));
    } else if files.parts[..2].iter().flatten().any(|file| file.length > u32::MAX.into()) {
        return Err(Fault::over("4 GiB for a file of a ChessBase database"));
    }
    let (stated, length) = (u64::from(big_endian(&head[6..10])), files.index.length);
    if length % ROW_BYTES as u64 == 0 && stated > length / ROW_BYTES as u64 {
        files.note_short_index();
    }
    let mut table = |extension, what| Table::read(files, extension, what);
    let (players, events) = (table("cbp", "players")?, table("cbt", "events")?);
    let (annotators, sources) = (table("cbc", "annotators")?, table("cbs", "sources")?);
    // Old databases have none.
    let teams = files.has_bytes_in("cbe").then(|| Table::read(files, "cbe", "teams"));
    let teams = teams.transpose()?.unwrap_or_default();
    let names = players.column(names::SURNAME).chain(players.column(names::GIVEN_NAME));
    let names = names.chain(events.column(names::EVENT)).chain(events.column(names::SITE));
    let decoder =
        Decoder::new(encoding).having_seen(names.chain(annotators.column(names::ANNOTATOR)));
    Ok(Arc::new(ChessBase { players, events, annotators, sources, teams, decoder }))
}

/// The number in three bytes of a row.
#[inline(always)]
fn id(row: &[u8], at: usize) -> u32 {
    big_endian(&row[at..at + 3])
}

fn game_offset(row: &[u8]) -> u64 {
    big_endian(&row[1..5]).into()
}

/// With its first four bytes, which say so.
fn game_length(game: &[u8]) -> usize {
    game.get(1..4).map_or(0, big_endian) as usize
}

fn annotations_offset(row: &[u8]) -> Option<u64> {
    Some(big_endian(&row[5..9]).into()).filter(|&offset| offset > 0)
}

fn annotations_length(head: &[u8]) -> usize {
    head.get(10..ANNOTATIONS_HEAD_BYTES).map_or(0, big_endian) as usize
}

/// The numbers of the teams of the game whose row is at `offset`. A game may have none.
fn teams(offset: u64, extension: &SetFile) -> io::Result<Vec<u32>> {
    let head = extension.read(0, EXTENSION_HEAD_BYTES)?;
    let Some(row_bytes @ 8..) = head.get(4..8).map(little_endian) else { return Ok(Vec::new()) };
    let before = offset / ROW_BYTES as u64 - 1;
    let row = extension.read(EXTENSION_HEAD_BYTES as u64 + before * u64::from(row_bytes), 8)?;
    Ok(row.chunks_exact(4).map(big_endian).collect())
}

impl ChessBase {
    fn tags(&self, header: &Header, row: &[u8]) -> Tags {
        let mut tags = tags_of(header);
        let event_date = little_endian(self.events.field(id(row, 15), names::EVENT_DATE));
        add_tag(&mut tags, "EventDate", &written_date(event_date));
        for (tag, table, at, field) in [
            ("Annotator", &self.annotators, 18, names::ANNOTATOR),
            ("SourceTitle", &self.sources, 21, names::TITLE),
            ("Source", &self.sources, 21, names::PUBLISHER),
        ] {
            add_tag(&mut tags, tag, &self.decoder.name(table.text(id(row, at), field)));
        }
        tags
    }
}

impl Layout for ChessBase {
    fn rows(&self) -> (u64, usize) {
        (ROW_BYTES as u64, ROW_BYTES)
    }

    fn decoder(&self) -> Decoder {
        self.decoder
    }

    fn is_game(&self, row: &[u8]) -> bool {
        row[0] & ARTICLE == 0
    }

    fn stored<'a>(&self, row: &[u8], files: &'a mut GameFiles) -> Result<(&'a [u8], u32), Fault> {
        let annotations = match annotations_offset(row) {
            Some(at) => annotations_length(files.annotations.get(at, ANNOTATIONS_HEAD_BYTES)?),
            None => 0,
        };
        let length = game_length(files.games.get(game_offset(row), 4)?);
        let whole = length + annotations.min(MAX_RECORD_BYTES);
        Ok((files.games.get(game_offset(row), length.min(GLANCE_BYTES))?, whole as u32))
    }

    fn list(&self, row: &[u8], _: &[u8]) -> Listed {
        let [white, black] = [9, 12].map(|at| id(row, at).min(self.players.rows));
        let event = id(row, 15).min(self.events.rows);
        let result = if usize::from(row[27]) < RESULTS.len() { row[27] } else { LINE };
        let (round, code) = (little_endian(&row[29..31]), big_endian(&row[35..37]) >> 7);
        Listed {
            numbers: [white, black, event, event, round, code, result.into()],
            packed_date: id(row, 24),
            ratings: [31, 33].map(|at| big_endian(&row[at..at + 2]) as u16),
            winner: RESULTS[usize::from(result)].1,
            is_deleted: row[0] & DELETED != 0,
            has_tags: false,
        }
    }

    fn text(&self, place: usize, number: u32) -> String {
        let name = |table: &Table, field| self.decoder.name(table.text(number, field)).into_owned();
        match place {
            ..2 => {
                let parts = [names::SURNAME, names::GIVEN_NAME].map(|it| name(&self.players, it));
                Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", ")
            }
            ROUND => match number.to_le_bytes() {
                [0, 0, ..] => String::new(),
                [round, 0, ..] => round.to_string(),
                [round, board, ..] => format!("{round}.{board}"),
            },
            CODE => number.checked_sub(1).and_then(eco).unwrap_or_default(),
            RESULT => RESULTS[number as usize].0.to_owned(),
            2 => name(&self.events, names::EVENT),
            _ => name(&self.events, names::SITE),
        }
    }

    fn read(
        &self,
        offset: u64,
        row: &[u8],
        game: &[u8],
        database: &Database,
    ) -> Result<AnyRecord, Fault> {
        let (mut builder, nodes) = match game_length(game) {
            length @ GLANCE_BYTES.. => moves::read(&database.games.read(game_offset(row), length)?),
            _ => moves::read(game),
        }?;
        let header = self.list(row, game).header(self, game);
        let mut tags = self.tags(&header, row);
        for (tag, team) in
            ["WhiteTeam", "BlackTeam"].into_iter().zip(teams(offset, &database.extension)?)
        {
            add_tag(&mut tags, tag, &self.decoder.name(self.teams.text(team, names::TEAM)));
        }
        if let Some(offset) = annotations_offset(row).filter(|_| database.annotations.length > 0) {
            let length =
                annotations_length(&database.annotations.read(offset, ANNOTATIONS_HEAD_BYTES)?);
            let outcome = match length {
                ANNOTATIONS_HEAD_BYTES..=MAX_RECORD_BYTES => {
                    let bytes = database.annotations.read(offset, length)?;
                    let items = bytes.get(ANNOTATIONS_HEAD_BYTES..).unwrap_or_default();
                    let added =
                        annotations::add(items, &nodes, self.decoder, &mut builder, &mut tags);
                    added.and((bytes.len() == length).then_some(()).ok_or_else(annotations::damage))
                }
                _ => Err(annotations::damage()),
            };
            survive(outcome, &mut builder)?;
        }
        if let (LINE, judgement @ 1..) = (row[27], row[28]) {
            let last = builder.tree().end_of_line(NodeId::ROOT);
            if !builder.notes_at(last).glyphs().contains(&judgement) {
                builder.notes_at(last).extra.push(key::GLYPH, judgement.to_string());
            }
        }
        let named = [(&self.players, 9), (&self.players, 12), (&self.events, 15)];
        if named.iter().any(|(table, at)| (1..=id(row, *at)).contains(&table.rows)) {
            builder
                .warn(FaultKind::Syntax, damaged("it has a name that the database lacks").message);
        }
        let mut record = builder.finish(header, tags);
        start_tags(&record.start)
            .into_iter()
            .for_each(|(name, value)| record.tags.push(name, value));
        Ok(record.into())
    }
}
