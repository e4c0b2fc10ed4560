//! Lays an event's table out in columns, alike for the screen and for the command line.

use std::collections::BTreeSet;

use super::{Crosstable, Entrant, Meeting};

/// Players who met more often than this do not fit in one square of a crosstable.
const MOST_MEETINGS: usize = 6;
/// With more squares than this for each result, the rounds are not worth a column each.
const SPARSEST: usize = 16;

pub struct Grid {
    columns: Columns,
    /// Of the columns of results.
    pub headings: Vec<String>,
    /// The width that each of those needs, with the gap before it.
    pub pitch: usize,
    /// How many results a column has side by side, and the width of each.
    depth: usize,
    cell_width: usize,
    /// The heading and the width of each number between a player's name and their results.
    pub figures: Vec<(&'static str, usize)>,
}

enum Columns {
    Opponents,
    /// A round has a column for each game that one player had in it.
    Rounds(Vec<Slot>),
    /// Each player's games follow one another.
    Games,
}

/// A round, the unnumbered last, and which of a player's games in it.
type Slot = (u64, usize);

pub struct GridCell<'a> {
    /// The column, and the place in it.
    pub at: (usize, usize),
    pub text: String,
    pub meeting: &'a Meeting,
}

impl Grid {
    pub fn of(table: &Crosstable) -> Self {
        let entrants = &table.entrants;
        let deepest = || entrants.iter().flat_map(by_opponent).map(|(at, _)| at.1 + 1).max();
        let is_known = |it: &Entrant| it.meetings.iter().all(|it| it.opponent.is_some());
        // A match reads better round by round.
        let is_square = table.is_round_robin && entrants.len() > 2 && entrants.iter().all(is_known);
        let depth = is_square.then(deepest).flatten().filter(|&depth| depth <= MOST_MEETINGS);
        let numbers = |last: usize| Vec::from_iter((1..=last).map(|it| it.to_string()));
        let (columns, headings) = match (depth, rounds(entrants)) {
            (Some(_), _) => (Columns::Opponents, numbers(entrants.len())),
            (None, Some(slots)) => {
                let headings = slots.iter().map(|&slot| heading(slot)).collect();
                (Columns::Rounds(slots), headings)
            }
            (None, None) => {
                let most = entrants.iter().map(|it| it.meetings.len()).max();
                (Columns::Games, numbers(most.unwrap_or(0)))
            }
        };
        let digits = entrants.len().to_string().len();
        let (depth, cell_width) = depth.map_or((1, digits + 2), |depth| (depth, 1));
        let widest = headings.iter().map(String::len).fold(depth * cell_width, usize::max);
        let tiebreak = if table.is_round_robin { "SB" } else { "Buch" };
        let mut figures = vec![("Pts", 3), (tiebreak, tiebreak.len())];
        // The results refer to players by their rows, which shared ranks do not number.
        if entrants.iter().zip(1..).any(|(it, number)| it.rank != number) {
            figures.push(("No", 2));
        }
        for place in 0..entrants.len() {
            let texts = figures.iter_mut().zip(Self::figures_of(table, place));
            texts.for_each(|((_, width), text)| *width = text.len().max(*width));
        }
        Self { columns, headings, pitch: widest.max(2) + 1, depth, cell_width, figures }
    }

    /// As many of these as [`Self::figures`] has are shown.
    pub fn figures_of(table: &Crosstable, place: usize) -> [String; 3] {
        let (entrant, decimals) = (&table.entrants[place], 1 + usize::from(table.is_round_robin));
        let tiebreak = format!("{:.decimals$}", entrant.tiebreak());
        [format!("{:.1}", entrant.points()), tiebreak, (place + 1).to_string()]
    }

    /// Whether its columns are the players, so that it has a diagonal.
    pub fn is_square(&self) -> bool {
        matches!(self.columns, Columns::Opponents)
    }

    /// A player's results from the left: `½` in a crosstable, and else `+12w` for a win as White
    /// over the twelfth.
    pub fn cells<'a>(&self, table: &'a Crosstable, place: usize, ascii: bool) -> Vec<GridCell<'a>> {
        let Some(entrant) = table.entrants.get(place) else { return Vec::new() };
        let placed = match &self.columns {
            Columns::Opponents => by_opponent(entrant),
            Columns::Rounds(all) => {
                let column = |slot| (all.partition_point(|&it| it < slot), 0);
                slots(entrant).map(column).zip(&entrant.meetings).collect()
            }
            Columns::Games => (0..).map(|column| (column, 0)).zip(&entrant.meetings).collect(),
        };
        let text = |meeting: &Meeting| {
            let sign = |signs: [char; 3]| meeting.halves.map_or('*', |it| signs[usize::from(it)]);
            if self.is_square() {
                return sign(['0', if ascii { '=' } else { '½' }, '1']).to_string();
            }
            let opponent = meeting.opponent.map_or("?".to_owned(), |it| (it + 1).to_string());
            let colour = &table.game.colour(meeting.side)[..1];
            format!(
                "{:>1$}",
                format!("{}{opponent}{colour}", sign(['-', '=', '+'])),
                self.cell_width
            )
        };
        placed
            .into_iter()
            .map(|(at, meeting)| GridCell { at, text: text(meeting), meeting })
            .collect()
    }

    /// How far before the end of its column a result starts.
    pub fn indent(&self, nth: usize) -> usize {
        (self.depth - nth) * self.cell_width
    }

    /// What fills a square of the diagonal.
    pub fn diagonal(&self, ascii: bool) -> String {
        if ascii { "." } else { "·" }.repeat(self.depth)
    }
}

/// Each game with its opponent's place, and with how many of theirs came before it.
fn by_opponent(entrant: &Entrant) -> Vec<((usize, usize), &Meeting)> {
    let mut met = Vec::from_iter(entrant.meetings.iter().filter_map(|it| Some((it.opponent?, it))));
    met.sort_by_key(|it| it.0);
    let pairs = met.chunk_by(|one, other| one.0 == other.0);
    pairs.flat_map(|games| (0..).zip(games).map(|(nth, it)| ((it.0, nth), it.1))).collect()
}

/// `R3`, and then `.2` for a second game in that round.
fn heading((round, nth): Slot) -> String {
    match (u32::try_from(round), nth) {
        (Ok(round), 0) => format!("R{round}"),
        (Err(_), 0) => "?".to_owned(),
        _ => format!(".{}", nth + 1),
    }
}

fn slots(entrant: &Entrant) -> impl Iterator<Item = Slot> {
    let rounds = entrant.meetings.chunk_by(|one, other| one.round == other.round);
    rounds.flat_map(|games| {
        (0..games.len()).map(|nth| (games[0].round.map_or(u64::MAX, u64::from), nth))
    })
}

/// `None` if no round has a number, or if the table would be mostly gaps.
fn rounds(entrants: &[Entrant]) -> Option<Vec<Slot>> {
    let all = Vec::from_iter(BTreeSet::from_iter(entrants.iter().flat_map(slots)));
    let results = entrants.iter().map(|it| it.meetings.len()).sum::<usize>();
    let is_dense = all.len().saturating_mul(entrants.len()) <= SPARSEST * results;
    (all.first()?.0 != u64::MAX && is_dense).then_some(all)
}
