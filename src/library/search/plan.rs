//! Turns the terms of a query into tests of an index's columns.

use std::rc::Rc;

use super::lexicon::is_url;
use super::needle::Fit;
use super::scan::{EXACT, Filter, Probe, Score, score_table};
use super::{Lexicon, Needle, Request, words};
use crate::game::{GameKind, Outcome, Side};
use crate::home::Stars;
use crate::library::index::Column;
use crate::library::index::schema::{self, Number, StringTable, TEXTS, WINNERS};
use crate::library::moves::Moves;
use crate::library::opening::NameSought;
use crate::library::players::Persons;
use crate::library::query::{Bounds, Condition, Inside, Pattern, Role, Subject, Term};
use crate::library::starred::starred_rows;
use crate::library::{Index, Lines};
use crate::record::Opening;
use crate::source::UNWATCHED;
use crate::text::{Rank, fold, round_number};

/// Where a word without a field is looked for.
const WORD_LEXICONS: [Lexicon; 5] = [
    Lexicon::PLAYERS,
    Lexicon::StringTable(StringTable::Events),
    Lexicon::StringTable(StringTable::Places),
    Lexicon::StringTable(StringTable::Titles),
    Lexicon::FileNames,
];

pub struct Planner<'a> {
    index: &'a Index,
    is_exact: bool,
    lines: Lines,
    stars: &'a Stars,
    name_parts: Vec<String>,
    /// Whether the term in hand is negated.
    is_negated: bool,
    pub fuzzy_words: Vec<String>,
    /// The texts of the terms that are not negated, for highlighting.
    pub needles: Vec<Needle>,
}

impl<'a> Planner<'a> {
    pub fn new(index: &'a Index, request: &'a Request) -> Self {
        Self {
            index,
            is_exact: request.is_exact,
            lines: request.lines,
            stars: &request.stars,
            name_parts: words::name_parts(&request.query),
            is_negated: false,
            fuzzy_words: Vec::new(),
            needles: Vec::new(),
        }
    }

    /// Passes the rows that match any alternative, whether the term is negated or not.
    pub fn term(&mut self, term: &Term, rows: &[u32]) -> Filter<'a> {
        self.is_negated = term.is_negated;
        let or = |filter: Filter<'a>, condition| filter.or(self.filter(condition, rows));
        term.alternatives.iter().fold(Filter::default(), or)
    }

    /// What costs much is asked only of these rows, and fails for the others.
    pub fn filter(&mut self, condition: &Condition, rows: &[u32]) -> Filter<'a> {
        match condition {
            Condition::Word { pattern, typed, dates } => self.word(pattern, typed, dates.as_ref()),
            Condition::Text(Subject::Player(role), pattern) => self.player(*role, pattern),
            Condition::Text(subject, pattern) => {
                let needle = Needle::new(pattern);
                let filter = self.text(*subject, &needle);
                self.remember(needle);
                filter
            }
            Condition::Game(game) => Filter::any([self.game_is(*game)]),
            Condition::Format(id) => {
                self.strings_where(StringTable::Formats, |format| format == *id)
            }
            Condition::Winner(colour) => sides_of(colour)
                .map(|(game, side)| vec![self.game_is(game), self.outcome_is(Outcome::Win(side))])
                .collect(),
            Condition::Draw => Filter::any([self.outcome_is(Outcome::Draw)]),
            Condition::Opening(pattern) => self.opening_named(pattern),
            Condition::OpeningCodes(codes) => {
                // Some programs add a letter of their own to the code.
                let is_wanted =
                    |code: &str| code.get(..3).is_some_and(|it| codes.contains(&it.to_owned()));
                self.strings_where(StringTable::OpeningCodes, is_wanted)
                    .or(self.played(StringTable::OpeningCodes, |it| is_wanted(&fold(&it.code))))
            }
            Condition::Rounds(bounds) => self.strings_where(StringTable::Rounds, |round| {
                round_number(round).is_some_and(|number| bounds.contains(&number.into()))
            }),
            Condition::Rank(wanted) => {
                let has_it =
                    |text: &str| Rank::find(text).is_some_and(|it| it.agrees_with(*wanted));
                self.strings_where(StringTable::Ranks, has_it)
                    .or(self.strings_where(StringTable::Players, has_it))
            }
            Condition::Size { columns, rows } => Filter::from_iter([vec![
                self.known(Number::Width, columns),
                self.known(Number::Height, rows),
            ]]),
            Condition::Handicap(bounds) => Filter::any([self.within(Number::Handicap, bounds)]),
            Condition::Date(bounds) => Filter::any([self.known(Number::Date, bounds)]),
            Condition::Rating(bounds) => Filter::any(
                [Number::FirstRating, Number::SecondRating].map(|side| self.known(side, bounds)),
            ),
            Condition::Deleted => Filter::any([self.within(Number::Deleted, &(1..=1))]),
            Condition::Starred => {
                let (all, mut is_starred) =
                    (0..self.index.len() as u32, vec![false; self.index.len()]);
                for row in starred_rows(self.index, all, self.stars, UNWATCHED) {
                    is_starred[row.id()] = true;
                }
                Filter::any([Probe::Rows(is_starred.into())])
            }
            Condition::Inside(inside) => Filter::any(
                self.index.moves().map(|moves| probe_inside(moves, inside, rows, self.lines)),
            ),
        }
    }

    fn word(&mut self, pattern: &Pattern, typed: &str, dates: Option<&Bounds>) -> Filter<'a> {
        let mut needle = Needle::new(pattern);
        if !self.is_negated {
            needle.forms.extend(words::full_names(self.index, &pattern.text, &self.name_parts));
        }
        let urls = is_url(&pattern.text).then_some(Lexicon::Urls);
        let mut filter = self
            .found(&needle, WORD_LEXICONS.into_iter().chain(urls))
            .or(Filter::any(dates.map(|dates| self.known(Number::Date, dates))));
        if !self.is_exact && !self.is_negated && !filter.passes_any(self.index.len()) {
            needle = Needle::fuzzy(&pattern.text);
            filter = Filter { is_fuzzy: true, ..self.found(&needle, WORD_LEXICONS) };
            self.fuzzy_words.push(typed.to_owned());
        }
        self.remember(needle);
        filter
    }

    fn text(&self, subject: Subject, needle: &Needle) -> Filter<'a> {
        let lexicons: &[Lexicon] = match subject {
            Subject::Player(_) => &[Lexicon::PLAYERS],
            Subject::Event => &[Lexicon::StringTable(StringTable::Events)],
            Subject::Place => &[Lexicon::StringTable(StringTable::Places), Lexicon::Urls],
            Subject::Title => &[Lexicon::StringTable(StringTable::Titles)],
            Subject::Path => &[Lexicon::Paths],
            Subject::Round => &[Lexicon::StringTable(StringTable::Rounds)],
            Subject::Rank => &[Lexicon::StringTable(StringTable::Ranks)],
        };
        self.found(needle, lexicons.iter().copied())
    }

    /// By a record's own tags, and where they give no name or no code, by its moves.
    fn opening_named(&mut self, pattern: &Pattern) -> Filter<'a> {
        let (needle, sought) = (Needle::new(pattern), NameSought::new(pattern));
        let tables = [StringTable::Openings, StringTable::OpeningCodes];
        let has_code = |code: &str| match pattern.is_whole {
            true => code == pattern.text,
            false => code.starts_with(&pattern.text),
        };
        let filter = self
            .found(&needle, tables.map(Lexicon::StringTable))
            .or(self.strings_where(tables[0], |name| sought.finds(name)))
            .or(self.played(tables[0], |it| sought.finds(&fold(&it.name))))
            .or(self.played(tables[1], |it| has_code(&fold(&it.code))));
        self.remember(needle);
        filter
    }

    /// The rows that have no tag in this table, and whose moves give a wanted opening.
    fn played(&self, table: StringTable, is_wanted: impl Fn(&Opening) -> bool) -> Filter<'a> {
        let Some(openings) = self.index.moves().map(Moves::openings) else {
            return Filter::default();
        };
        let hits = (1..).zip(&openings.all).filter(|it| is_wanted(it.1)).map(|it| (it.0, EXACT));
        let untagged = self.columns(Lexicon::StringTable(table)).into_iter();
        let untagged = untagged.map(|column| Probe::Within(column, 0..=0));
        let played = score_table(openings.all.len() + 1, hits);
        let clause = |scores| untagged.chain([Probe::Scores(&openings.numbers, scores)]).collect();
        played.map(clause).into_iter().collect()
    }

    /// The players whose names have the pattern's words, in all their spellings. Only if there are
    /// none does part of a word count: `tal` is not Vitaly.
    fn names(&mut self, pattern: &Pattern) -> Option<Rc<[Score]>> {
        let words = Needle::fitting(&pattern.text, Fit::Words);
        let hits =
            if pattern.is_whole { Vec::new() } else { words.hits(self.index, Lexicon::PLAYERS) };
        if hits.is_empty() {
            let needle = Needle::new(pattern);
            let scores = self.scores(&needle, Lexicon::PLAYERS);
            self.remember(needle);
            return scores;
        }
        self.remember(words);
        let names = Persons::spellings(self.index, hits.into_iter().map(|hit| hit.0).collect());
        score_table(Lexicon::PLAYERS.len(self.index), names.into_iter().map(|name| (name, EXACT)))
    }

    fn player(&mut self, role: Role, pattern: &Pattern) -> Filter<'a> {
        let Some(scores) = self.names(pattern) else { return Filter::default() };
        let columns = self.columns(Lexicon::PLAYERS);
        let plays = |side: Side| Probe::Scores(columns[side as usize], scores.clone());
        let wins = |side| self.outcome_is(Outcome::Win(side));
        let sides = Side::BOTH.into_iter();
        match role {
            Role::Either => Filter::any(sides.map(plays)),
            Role::Winner => sides.map(|side| vec![plays(side), wins(side)]).collect(),
            Role::Loser => sides.map(|side| vec![plays(side), wins(!side)]).collect(),
            Role::Colour(colour) => {
                sides_of(colour).map(|(game, side)| vec![plays(side), self.game_is(game)]).collect()
            }
        }
    }

    fn remember(&mut self, needle: Needle) {
        self.needles.extend((!self.is_negated).then_some(needle));
    }

    fn found(&self, needle: &Needle, lexicons: impl IntoIterator<Item = Lexicon>) -> Filter<'a> {
        let probes = |lexicon| self.probes(lexicon, self.scores(needle, lexicon));
        Filter::any(lexicons.into_iter().flat_map(probes))
    }

    fn scores(&self, needle: &Needle, lexicon: Lexicon) -> Option<Rc<[Score]>> {
        score_table(lexicon.len(self.index), needle.hits(self.index, lexicon))
    }

    fn strings_where(&self, table: StringTable, is_wanted: impl Fn(&str) -> bool) -> Filter<'a> {
        let lexicon = Lexicon::StringTable(table);
        let strings = lexicon.folded(self.index).iter();
        let hits = strings.filter(|(_, text)| is_wanted(text)).map(|(id, _)| (id, EXACT));
        Filter::any(self.probes(lexicon, score_table(lexicon.len(self.index), hits)))
    }

    fn probes(&self, lexicon: Lexicon, scores: Option<Rc<[Score]>>) -> Vec<Probe<'a>> {
        let probe = |column| Some(Probe::Scores(column, scores.clone()?));
        self.columns(lexicon).into_iter().filter_map(probe).collect()
    }

    /// The columns whose numbers stand for the lexicon's strings, the first side's before the second's.
    fn columns(&self, lexicon: Lexicon) -> Vec<&'a Column> {
        let table = match lexicon {
            Lexicon::StringTable(table) => table,
            Lexicon::Urls => StringTable::Places,
            Lexicon::FileNames | Lexicon::Paths => return vec![self.index.source_of()],
        };
        let columns = (0..TEXTS).filter(|&column| schema::table_of(column) == table);
        columns.map(|column| self.index.texts(column)).collect()
    }

    fn game_is(&self, game: GameKind) -> Probe<'a> {
        self.within(Number::Game, &(game as u64..=game as u64))
    }

    fn outcome_is(&self, outcome: Outcome) -> Probe<'a> {
        let code = WINNERS.iter().take_while(|&&winner| winner != Some(outcome)).count() as u64;
        self.within(Number::Winner, &(code..=code))
    }

    /// For a number that is 0 when it is unknown, and then is in no range.
    fn known(&self, number: Number, bounds: &Bounds) -> Probe<'a> {
        self.within(number, &(*bounds.start().max(&1)..=*bounds.end()))
    }

    fn within(&self, number: Number, bounds: &Bounds) -> Probe<'a> {
        Probe::Within(self.index.numbers(number), bounds.clone())
    }
}

fn probe_inside<'a>(moves: &'a Moves, inside: &Inside, rows: &[u32], lines: Lines) -> Probe<'a> {
    match inside {
        Inside::Plies(bounds) => {
            let [low, high] = [bounds.start(), bounds.end()].map(|plies| plies.saturating_add(1));
            Probe::Within(&moves.facts().plies, low..=high)
        }
        Inside::Variations => Probe::Within(&moves.facts().has_variations, 1..=1),
        Inside::Comments => Probe::Within(&moves.facts().has_comments, 1..=1),
        Inside::Comment(text) => Probe::Rows(moves.comments_containing(rows, text).into()),
        Inside::Tag(name, pattern) => Probe::Rows(moves.tagged(rows, name, pattern).into()),
        Inside::Material(material) => {
            Probe::Rows(material.hits(moves, &moves.mask(rows), lines).into())
        }
    }
}

/// The games that have the colour, each with the side that it is there.
fn sides_of(colour: &str) -> impl Iterator<Item = (GameKind, Side)> {
    let sides = GameKind::ALL.into_iter().flat_map(|game| Side::BOTH.map(|side| (game, side)));
    sides.filter(move |&(game, side)| {
        game.colour(side) == colour || game == GameKind::Shogi && ["sente", "gote"][side] == colour
    })
}
