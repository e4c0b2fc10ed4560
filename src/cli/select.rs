//! The options that choose records from a collection, and the search that they ask for.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Common, Failure, Output};
use crate::home::Home;
use crate::library::{
    Collection, Index, Listing, MovesError, Narrowing, Passes, PositionQuery, Query, Request, Sort,
    aliases_problem, read_moves,
};
use crate::source::UNWATCHED;

#[derive(clap::Args, Default)]
pub struct Select {
    /// Only the records that match
    #[arg(short, long, allow_hyphen_values = true)]
    pub query: Option<String>,
    /// Only the records whose main line reaches this FEN, SFEN, or Go board (rows of X, O and .
    /// joined by /)
    #[arg(long)]
    pub position: Option<String>,
    /// Only the Go records in which this pattern occurs: rows of X, O, . and ? joined by /, with #
    /// along the board's edges
    #[arg(long, value_parser = PositionQuery::read_pattern)]
    pub pattern: Option<PositionQuery>,
    /// Only one of the copies of each game
    #[arg(long)]
    pub unique: bool,
    /// Order by path, date, event, game, first, second or rating; a leading - reverses it
    #[arg(long, value_name = "[-]KEY", allow_hyphen_values = true)]
    pub sort: Option<Sort>,
    /// At most this many records
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
}

pub struct Search {
    pub collection: Collection,
    pub request: Request,
    limit: usize,
}

impl Select {
    pub fn is_given(&self) -> bool {
        let Self { query, position, pattern, unique, sort, limit } = self;
        let texts = [query, position];
        texts.iter().any(|it| it.is_some())
            || pattern.is_some()
            || *unique
            || sort.is_some()
            || limit.is_some()
    }

    /// A wrong query or position is wrong usage.
    pub fn request(&self) -> Result<Request, Failure> {
        let query = Query::parse(self.query.as_deref().unwrap_or_default());
        if let Some(error) = query.error() {
            return Err(Failure::Usage(error.to_string()));
        }
        let position = self.position.as_deref().map(PositionQuery::read_position).transpose();
        let position = position.map_err(|error| Failure::Usage(format!("--position: {error}")))?;
        let sought = position.into_iter().chain(self.pattern.clone());
        let mut stars = Home::of_user().stars();
        query.asks_for_stars().then(|| stars.load()).transpose()?;
        Ok(Request {
            narrowings: sought.map(Narrowing::Reaching).collect(),
            stars,
            is_unique: self.unique,
            sort: self.sort.unwrap_or_default(),
            query,
            ..Request::default()
        })
    }

    pub fn search(&self, request: Request, collection: Collection) -> Search {
        Search { collection, request, limit: self.limit.unwrap_or(usize::MAX) }
    }

    pub fn search_in(&self, common: &Common, paths: &[PathBuf]) -> Result<Search, Failure> {
        self.search_of(|passes| common.collection(paths, passes))
    }

    pub fn search_of(&self, collect: impl FnOnce(Passes) -> Collection) -> Result<Search, Failure> {
        let request = self.request()?;
        let reads_again = request.needs_moves() || request.query.asks_for_stars();
        let passes = if reads_again { Passes::Many } else { Passes::One };
        Ok(self.search(request, collect(passes)))
    }
}

impl Search {
    pub fn listing(&self, output: &mut Output) -> Result<Listing, Failure> {
        match self.request.needs_moves() {
            true => self.ask_of_moves(output, |listing| listing),
            false => Ok(self.find(self.index(output).into(), output)),
        }
    }

    pub fn count(&self, output: &mut Output) -> Result<usize, Failure> {
        if let [Narrowing::Reaching(sought)] = &self.request.narrowings[..]
            && self.request.query == Query::default()
            && !self.request.is_unique
            && let Some((count, problems)) = self.collection.count_reaching(sought)
        {
            problems.iter().for_each(|problem| output.problem(problem));
            return Ok(count.min(self.limit));
        }
        Ok(self.listing(output)?.len())
    }

    /// Asks again, after reading the moves afresh, if their cache proves damaged.
    pub fn ask_of_moves<T>(
        &self,
        output: &mut Output,
        ask: impl Fn(Listing) -> T,
    ) -> Result<T, Failure> {
        let mut index = Arc::new(self.index(output));
        for _ in 0..2 {
            let cache = self.collection.cache(false);
            output.start_progress(&self.collection, "Reading moves");
            let read =
                read_moves(&self.collection, Arc::make_mut(&mut index), cache.as_ref(), UNWATCHED);
            output.end_progress();
            // Moves that cannot be saved only make the next search slower.
            if let Err(error @ MovesError::Unwritable(_)) = read {
                return Err(Failure::Failed(error.to_string()));
            }
            let answer = ask(self.find(index.clone(), output));
            if index.moves().is_some() {
                return Ok(answer);
            }
        }
        Err(Failure::Failed(MovesError::Damaged.to_string()))
    }

    fn index(&self, output: &mut Output) -> Index {
        if let Some(problem) =
            (self.request.query != Query::default()).then(aliases_problem).flatten()
        {
            output.message(problem);
        }
        output.start_progress(&self.collection, "Indexing");
        let index = self.collection.current_index();
        output.end_progress();
        index.problems().iter().for_each(|problem| output.problem(problem));
        index
    }

    fn find(&self, index: Arc<Index>, output: &mut Output) -> Listing {
        let mut listing = Listing::search(index, self.request.clone());
        listing.truncate(self.limit);
        for word in listing.fuzzy_words.iter().filter(|_| listing.len() > 0) {
            output
                .message(&format!("kifu: nothing contains \"{word}\", so it was matched fuzzily"));
        }
        listing
    }
}
