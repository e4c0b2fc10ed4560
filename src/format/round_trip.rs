//! Random records with awkward text, for the writers' property tests.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::testing::read_one;
use super::{Format, Writing};
use crate::game::{Game, Outcome, PieceGame, Side};
use crate::record::{AnyRecord, Builder, Field, Header, NodeId, Record, Step, Tags};

/// Pieces of text that are syntax in one format or another.
const AWKWARD: &[&str] = &[
    "]",
    "[",
    "}",
    "{",
    "\"",
    "\\",
    "(",
    ")",
    ";",
    ":",
    "：",
    "%",
    "*",
    "#",
    "&",
    "'",
    ",",
    "/",
    "||",
    "<",
    "$1",
    "1-0",
    "[Event \"x\"]",
    "[/DhtmlXQ_title]",
    "変化：2手",
    "まで",
    "▲７六歩",
    "+7776FU",
    "炮二平五",
    "表",
    "é",
    "a b",
];

/// Seeded and quick.
pub fn config() -> Config {
    Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Text that starts and ends with a letter, since no format keeps outer white space.
fn awkward(breaks: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(select([AWKWARD, breaks].concat()), 0..5)
        .prop_map(|parts| format!("a{}z", parts.concat()))
}

pub fn piece_game_records<G: PieceGame>() -> impl Strategy<Value = Record<G>> {
    records(G::default(), G::legal_moves)
}

/// Legal trees with comments, names, an event, a date and a winner.
pub fn records<G: Game>(
    start: G,
    legal_moves: fn(&G) -> Vec<G::Move>,
) -> impl Strategy<Value = Record<G>> {
    let comment = || prop::option::weighted(0.3, awkward(&["x\nx", "x\n\nx", "x\n"]));
    let step = (prop::option::weighted(0.15, any::<Index>()), any::<Index>(), comment());
    let winners = vec![
        None,
        Some(Outcome::Win(Side::First)),
        Some(Outcome::Win(Side::Second)),
        Some(Outcome::Draw),
    ];
    let parts = (
        prop::collection::vec(step, 1..40),
        comment(),
        [awkward(&[]), awkward(&[]), awkward(&[])],
        select(winners),
    );
    parts.prop_map(move |(steps, opening_comment, names, winner)| {
        let mut builder = Builder::new(start.clone());
        let mut nodes = vec![NodeId::ROOT];
        opening_comment.iter().for_each(|text| builder.notes().add_comment(text));
        for (fork, choice, comment) in steps {
            if let Some(fork) = fork {
                builder.go_to(*fork.get(&nodes));
            }
            let moves = legal_moves(builder.position());
            if !moves.is_empty() {
                nodes.push(builder.add(Step::Move(*choice.get(&moves))).unwrap());
                comment.iter().for_each(|text| builder.notes().add_comment(text));
            }
        }
        let mut header = Header::new(G::KIND);
        let fields = [Field::Player(Side::First), Field::Player(Side::Second), Field::Event];
        fields.into_iter().zip(names).for_each(|(field, name)| header.fill(field, name));
        header.fill(Field::Date, "2019-05-28");
        header.winner = winner;
        builder.finish(header, Tags::default())
    })
}

/// The record written and read back, and what the writer said that it lost.
pub fn round_trip<G: Game>(
    record: &Record<G>,
    format: &Format,
    mut writing: Writing,
) -> (Record<G>, Vec<String>)
where
    Record<G>: Into<AnyRecord> + TryFrom<AnyRecord>,
{
    let bytes = format.write(&record.clone().into(), &mut writing).unwrap();
    (read_one(bytes), writing.losses)
}

/// What [`records`] puts in the header, for comparing.
pub fn facts<G: Game>(record: &Record<G>) -> impl PartialEq + std::fmt::Debug + use<G> {
    let header = &record.header;
    let fields = [Field::Player(Side::First), Field::Player(Side::Second), Field::Event];
    (fields.map(|field| header.get(field).map(str::to_owned)), header.date(), header.winner)
}
