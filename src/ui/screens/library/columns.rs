//! Chooses the columns of a table of records, and their widths, by what the records hold.

use std::collections::HashMap;
use std::path::{Path, is_separator};

use crate::game::{GameKind, Side};
use crate::library::{Listing, Row};
use crate::record::Field;
use crate::text;

/// So many rows stand for a long listing. The rows in view are always looked at too.
const SAMPLE: usize = 400;
const WIDEST_TEXT: usize = 48;
/// Names are cut to no less than this for the sake of a result or a rating.
const LEAST_NAME: usize = 17;
/// A column of prose is worth showing in this many.
const LEAST_PROSE: usize = 12;
/// The winner's sign, with its space.
pub const TICK: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Column {
    Game,
    Star,
    Copies,
    Player(Side),
    Rating(Side),
    Result,
    Event,
    Opening,
    File,
    Year,
    /// The month and day, under the year that all the records share.
    Day(u16),
    Date,
}

/// What some records hold.
#[derive(Clone, Default)]
pub struct Survey {
    /// Left off the front of paths.
    root: String,
    /// The widths of each column's texts that are not empty.
    widths: HashMap<Column, Vec<u8>>,
    /// The widest title of a record without players.
    title_width: usize,
    /// The rows of those, by title.
    titles: HashMap<String, Vec<usize>>,
    games: Sole<GameKind>,
    years: Sole<u16>,
    files: Sole<String>,
    has_months: bool,
}

/// Whether all the values that have been seen are the same.
#[derive(Clone, Default)]
enum Sole<T> {
    #[default]
    Unseen,
    Is(T),
    Several,
}

impl<T: PartialEq> Sole<T> {
    fn see(&mut self, value: T) {
        match self {
            Self::Unseen => *self = Self::Is(value),
            Self::Is(known) if *known != value => *self = Self::Several,
            _ => {}
        }
    }
}

/// A problem or a study has a title where a game has its players.
pub fn is_nameless(row: Row) -> bool {
    Side::BOTH.iter().all(|&side| row.get(Field::Player(side)).is_none())
}

pub fn title(row: Row<'_>) -> Option<&str> {
    row.get(Field::Title).or(row.get(Field::Event))
}

impl Column {
    /// What a column that is only text says of the record.
    pub fn text(self, row: Row) -> String {
        let field = |field| row.get(field).unwrap_or_default().to_owned();
        let date = || row.date().map(|date| date.to_string()).unwrap_or_default();
        match self {
            Self::Game | Self::Star | Self::Copies => String::new(),
            Self::Player(side) => field(Field::Player(side)),
            Self::Rating(side) => {
                row.rating(side).map_or_else(|| field(Field::Rank(side)), |it| it.to_string())
            }
            Self::Result => row.header().score().unwrap_or_default(),
            Self::Event if is_nameless(row) && row.get(Field::Title).is_none() => String::new(),
            Self::Event if is_nameless(row) => field(Field::Event),
            Self::Event => row.get(Field::Event).map_or_else(|| field(Field::Title), str::to_owned),
            Self::Opening => row.opening().map(|it| it.short()).unwrap_or_default(),
            Self::File if is_nameless(row) && title(row).is_none() => String::new(),
            Self::File => row.source().file_name().into_owned(),
            Self::Year => row.date().map(|date| date.year.to_string()).unwrap_or_default(),
            Self::Day(_) => date().split_once('-').map(|it| it.1.to_owned()).unwrap_or_default(),
            Self::Date => date(),
        }
    }
}

impl Survey {
    pub fn of(listing: &Listing, root: &Path) -> Self {
        let sample = (0..listing.len()).step_by(listing.len().div_ceil(SAMPLE).max(1));
        let mut survey = Self { root: root.to_string_lossy().into(), ..Self::default() };
        sample.filter_map(|place| listing.get(place)).for_each(|row| survey.see(row));
        survey
    }

    fn see(&mut self, row: Row) {
        use Column::*;
        let measure = |text: &str| text::width(&text::fit(text, WIDEST_TEXT, ""));
        let sides = Side::BOTH.into_iter().flat_map(|side| [Player(side), Rating(side)]);
        for column in sides.chain([Result, Event, Opening, File, Date]) {
            let width = measure(&column.text(row));
            self.widths.entry(column).or_default().extend(Some(width as u8).filter(|&it| it > 0));
        }
        if is_nameless(row) {
            let label = title(row).map_or_else(|| self.whereabouts(row), str::to_owned);
            self.title_width = self.title_width.max(measure(&label));
            let rows = self.titles.entry(label).or_default();
            rows.extend((!rows.contains(&row.id())).then_some(row.id()));
        }
        self.games.see(row.game());
        self.files.see(row.source().file_name().into_owned());
        if let Some(date) = row.date() {
            self.years.see(date.year);
            self.has_months |= date.month > 0;
        }
    }

    /// `easy/012.sgf`, or `tactics.pgn #12` where the file has several.
    pub fn whereabouts(&self, row: Row) -> String {
        if row.has_siblings() {
            return format!("{} #{}", row.source().file_name(), row.ordinal());
        }
        let name = row.source().name();
        let path =
            name.strip_prefix(&self.root).map_or(&*name, |it| it.trim_start_matches(is_separator));
        match path.rmatch_indices(is_separator).nth(1) {
            _ if path.is_empty() => row.source().file_name().into_owned(),
            folder => path[folder.map_or(0, |it| it.0 + 1)..].to_owned(),
        }
    }

    /// Whether several records without players go by this title.
    pub fn is_shared(&self, title: &str) -> bool {
        self.titles.get(title).is_some_and(|rows| rows.len() > 1)
    }

    pub fn heading(&self, column: Column, has_signs: bool) -> String {
        match (column, &self.games) {
            (Column::Player(side), _) if !self.has_players() => ["Title", ""][side].to_owned(),
            (Column::Player(side), Sole::Is(GameKind::Shogi)) if has_signs => {
                ["☗ Sente", "☖ Gote"][side].to_owned()
            }
            (Column::Player(side), Sole::Is(game)) => game.side_name(side),
            (Column::Player(side), _) => ["First", "Second"][side].to_owned(),
            (Column::Day(year), _) => year.to_string(),
            (Column::Result, _) => "Result".to_owned(),
            (Column::Event, _) => "Event".to_owned(),
            (Column::Opening, _) => "Opening".to_owned(),
            (Column::File, _) => "File".to_owned(),
            (Column::Year, _) => "Year".to_owned(),
            (Column::Date, _) => "Date".to_owned(),
            _ => String::new(),
        }
    }

    fn widest(&self, column: Column) -> usize {
        self.widths
            .get(&column)
            .and_then(|widths| widths.iter().copied().max())
            .map_or(0, usize::from)
    }

    fn has_players(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.widest(Column::Player(side)) > 0)
    }

    /// The width of a column of names in which nine in ten are whole, and that in which all are.
    fn name_widths(&self) -> [usize; 2] {
        let names = Side::BOTH.iter().filter_map(|&side| self.widths.get(&Column::Player(side)));
        let mut names = Vec::from_iter(names.flatten().map(|&width| usize::from(width) + TICK));
        names.sort_unstable();
        let title = self.title_width.div_ceil(2);
        let shared =
            if self.titles.values().any(|rows| rows.len() > 1) { LEAST_NAME / 2 } else { 0 };
        let usual = names.get(names.len() * 9 / 10).copied().unwrap_or(title + shared);
        [usual, names.last().copied().unwrap_or(0).max(title + shared)].map(|it| it.max(7))
    }

    /// The columns that fit, in order, each with its width. `signs` are those that must be there.
    pub fn columns(&self, width: usize, signs: &[(Column, usize)]) -> Vec<(Column, usize)> {
        use Column::*;
        let [usual, whole] = self.name_widths();
        let mut chosen = HashMap::<_, _>::from_iter(signs.iter().copied());
        // What is left for the two columns of names.
        let left = |chosen: &HashMap<_, usize>| {
            width.saturating_sub(1 + chosen.values().map(|it| it + 1).sum::<usize>())
        };
        let date = match self.years {
            Sole::Is(year) if self.has_months => Some((Day(year), 5)),
            Sole::Unseen => None,
            _ => Some((Year, 4)),
        };
        chosen.extend(date);
        let ratings = Side::BOTH.map(|side| (Rating(side), self.widest(Rating(side)).min(4)));
        let result = [(Result, self.widest(Result).max(6) * self.widest(Result).min(1))];
        let prose = |column| {
            [(column, self.widest(column).min(LEAST_PROSE).max(7 * self.widest(column).min(1)))]
        };
        let files = if matches!(self.files, Sole::Several) { &prose(File)[..] } else { &[] };
        let offers = [
            (&result[..], usual.min(LEAST_NAME)),
            (&ratings, usual.min(LEAST_NAME + 5)),
            (&prose(Event), usual),
            (&prose(Opening), whole + LEAST_PROSE / 2),
            (files, whole + 2 * LEAST_PROSE),
        ];
        for (offer, least_name) in offers {
            let offer = Vec::from_iter(offer.iter().copied().filter(|it| it.1 > 0));
            if left(&chosen) >= 2 * least_name + offer.iter().map(|it| it.1 + 1).sum::<usize>() {
                chosen.extend(offer);
            }
        }
        let name = whole.min(left(&chosen) / 2);
        let mut spare = left(&chosen) - 2 * name;
        if let Some((short, cells)) = date.filter(|_| self.has_months && spare >= LEAST_PROSE + 6) {
            chosen.remove(&short);
            chosen.insert(Date, 10);
            spare -= 10 - cells;
        }
        chosen.extend(Side::BOTH.map(|side| (Player(side), name)));
        // Prose grows until it is whole, and then every column of text alike.
        let texts =
            Vec::from_iter([Event, Opening, File].into_iter().filter(|it| chosen.contains_key(it)));
        for turn in 0..spare {
            let cut = texts
                .iter()
                .filter(|&&it| chosen[&it] < self.widest(it))
                .min_by_key(|it| chosen[it]);
            let any =
                Side::BOTH.map(Player).into_iter().chain(texts.iter().copied()).cycle().nth(turn);
            cut.copied()
                .or(any)
                .into_iter()
                .for_each(|column| *chosen.entry(column).or_default() += 1);
        }
        let sides = Side::BOTH.into_iter().flat_map(|side| [Player(side), Rating(side)]);
        let rest = [Result, Event, Opening]
            .into_iter()
            .chain(date.map(|it| it.0))
            .chain([Date, Copies, File]);
        let order = [Game, Star].into_iter().chain(sides).chain(rest);
        order.filter_map(|column| Some((column, *chosen.get(&column)?))).collect()
    }

    /// Takes in what rows in view have that the sample lacks. It leaves the widths of names alone,
    /// so that the columns stand still as the table scrolls.
    pub fn with<'a>(&self, rows: impl Iterator<Item = Row<'a>>) -> Self {
        let mut all = self.clone();
        rows.for_each(|row| all.see(row));
        let known = self.widths.iter().filter(|it| !it.1.is_empty());
        all.widths.extend(known.map(|(&column, widths)| (column, widths.clone())));
        all
    }
}
