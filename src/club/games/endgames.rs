//! Draws the position that a game in endgame mode starts from.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::{Terms, board};
use crate::club::presence::Effort;
use crate::club::{Club, ClubError, Member, Result};
use crate::engine::{Engine, Limit, Playable, Programs, Score};
use crate::format::Overrides;
use crate::game::referee::rule;
use crate::game::{GameKind, History};
use crate::library::{Collection, Index, Library, Passes};
use crate::record::{NodeId, Record, with_record};
use crate::source::locked;
use crate::study::endgame;

/// How many records are looked at, and how many of their positions the engine weighs.
const SAMPLE: usize = 40;
const WEIGHED: usize = 10;
/// In plies, how far before its usual place a record's endgame may begin.
const EARLIEST: usize = 24;
/// In milliseconds.
const THOUGHT: u64 = 80;
/// A record deep in a compressed file is slow to reach.
const LONGEST_READING: Duration = Duration::from_secs(2);

/// Where endgames come from. One is drawn at a time, which bounds the engine's share of the machine.
#[derive(Default)]
pub struct Endgames {
    library: Library,
    samples: OnceLock<Index>,
}

struct Candidate {
    start: String,
    /// How far the engine finds it from even, where up to 1 is open.
    lopsidedness: f64,
}

impl Club {
    /// Without it, there are only those that are built in.
    pub fn draw_endgames_from(&self, library: Library) {
        locked(&self.0.endgames).library = library;
    }
}

impl Member {
    pub(super) fn start_for(&self, terms: Terms) -> Result<String> {
        if !terms.is_endgame {
            return Ok(board::usual_start(terms));
        }
        self.spend(Effort::Endgame)?;
        let Endgames { library, samples } = &*locked(&self.club.0.endgames);
        let found = draw(&library.snapshot().index, library.collection().overrides, terms)
            .or_else(|| fastrand::choice(Vec::from_iter(built_in(terms.game))).map(str::to_owned))
            .or_else(|| draw(samples.get_or_init(read_samples), Overrides::default(), terms));
        found.ok_or_else(|| ClubError::Refused(format!("the club has no position for {terms}")))
    }
}

/// Go has none, and takes its endgames from the built-in games.
pub(super) fn built_in(game: GameKind) -> impl Iterator<Item = &'static str> {
    include_str!("endgames.txt")
        .lines()
        .filter_map(move |line| line.strip_prefix(game.id()))
        .map(str::trim)
}

fn read_samples() -> Index {
    Collection::of_samples(Overrides::default(), Passes::Many).current_index()
}

/// The first open endgame of a sample, or else what is nearest to one.
fn draw(index: &Index, overrides: Overrides, terms: Terms) -> Option<String> {
    let rows = (0..index.len() as u32).map(|row| index.row(row)).filter(|row| {
        row.game() == terms.game && terms.size.is_none_or(|size| row.size() == Some((size, size)))
    });
    let rows = fastrand::choose_multiple(rows, SAMPLE).into_iter();
    let given_up = Instant::now() + LONGEST_READING;
    let watch = |_| if Instant::now() < given_up { Continue(()) } else { Break(()) };
    let records = Vec::from_iter(rows.flat_map(|row| row.entry().read(overrides, &watch)));
    let mut places = Vec::new();
    // A few records are each tried in several places.
    for record in records.iter().cycle().take(SAMPLE) {
        let earlier = fastrand::usize(..=EARLIEST);
        places
            .extend(with_record!(record, it => endgame(it, earlier)).map(|place| (record, place)));
    }
    fastrand::shuffle(&mut places);
    places.sort_by_key(|&(_, (_, is_late))| !is_late);
    let weighed = places
        .into_iter()
        .filter_map(|(record, (node, _))| with_record!(record, it => weigh(it, node, terms)));
    let mut nearest = None::<Candidate>;
    for candidate in weighed.take(WEIGHED) {
        if candidate.lopsidedness <= 1.0 {
            return Some(candidate.start);
        }
        nearest =
            nearest.filter(|it| it.lopsidedness <= candidate.lopsidedness).or(Some(candidate));
    }
    nearest.map(|candidate| candidate.start)
}

/// `None` for a mating problem, a variant, or any position that two members could not play out.
fn weigh<G: Playable>(record: &Record<G>, node: NodeId, terms: Terms) -> Option<Candidate> {
    let is_usual = record.start.variant_name() == G::default().variant_name();
    (is_usual && record.warnings.is_empty() && !record.start.is_tsume()).then_some(())?;
    let history = Some(History::at(record, node)).filter(|history| rule(history).is_none())?;
    let start = match history.position().as_go().cloned() {
        Some(mut go) => {
            go.conditions.named_rules = terms.rules.or(go.conditions.named_rules);
            board::start_of(&go)
        }
        None => board::start_of(history.position()),
    };
    board::replay(G::KIND, &start, &[])?;
    let (limit, stop) = (Limit::millis(THOUGHT), AtomicBool::new(false));
    let analysis = Engine::<G>::new(&Programs::default()).think(&history, &limit, &stop, |_| {});
    // Five points in Go, and elsewhere a pawn and a half.
    let open = if G::PLACES_STONES { 500.0 } else { 150.0 };
    let lopsidedness = match analysis.ok()?.score()? {
        Score::Points(points) => f64::from(points).abs() / open,
        Score::Mate(_) if record.is_problem() => return None,
        Score::Mate(_) => f64::INFINITY,
    };
    Some(Candidate { start, lopsidedness })
}
