//! The options that choose records from a collection, and the search that they ask for.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Common, Failure, Output};
use crate::home::{Access, Home};
use crate::library::{
    Collection, Index, Library, Listing, MovesError, Narrowing, Passes, PositionQuery, Query,
    Request, Sort, aliases_problem, read_moves,
};
use crate::record::Fault;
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

/// What the paths of a command stand for.
pub struct Scope {
    pub collection: Collection,
    /// A club's library, if its index has them all, and which parts of it they are unless the whole.
    pub library: Option<Library>,
    pub within: Option<Vec<PathBuf>>,
    /// Whose stars count.
    pub home: Home,
    /// Whether a club's member named them, and whether any is another member's.
    pub is_members: bool,
    pub is_others: bool,
}

impl From<Collection> for Scope {
    fn from(collection: Collection) -> Self {
        let (library, within, is_members, is_others) = Default::default();
        Self { collection, library, within, home: Home::of_user(), is_members, is_others }
    }
}

pub struct Search {
    pub collection: Collection,
    library: Option<Library>,
    is_members: bool,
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
        Ok(Request {
            narrowings: sought.map(Narrowing::Reaching).collect(),
            is_unique: self.unique,
            sort: self.sort.unwrap_or_default(),
            query,
            ..Request::default()
        })
    }

    pub fn search(&self, mut request: Request, scope: Scope) -> Result<Search, Failure> {
        let Scope { collection, library, within, home, is_members, .. } = scope;
        request.stars = home.stars();
        if request.query.asks_for_stars() {
            let access = if is_members { Access::Member } else { Access::Owner };
            request.stars.load().map_err(|error| Failure::Failed(access.explain(error)))?;
        }
        request.narrowings.extend(within.filter(|_| library.is_some()).map(Narrowing::Within));
        Ok(Search {
            collection,
            library,
            is_members,
            request,
            limit: self.limit.unwrap_or(usize::MAX),
        })
    }

    pub fn search_in(&self, common: &Common, paths: &[PathBuf]) -> Result<Search, Failure> {
        self.search_of(|passes| common.scope(paths, passes))
    }

    pub fn search_of(
        &self,
        collect: impl FnOnce(Passes) -> Result<Scope, Failure>,
    ) -> Result<Search, Failure> {
        let request = self.request()?;
        let reads_again = request.needs_moves() || request.query.asks_for_stars();
        let passes = if reads_again { Passes::Many } else { Passes::One };
        self.search(request, collect(passes)?)
    }
}

impl Search {
    pub fn listing(&self, output: &mut Output) -> Result<Listing, Failure> {
        match self.request.needs_moves() {
            true => self.ask_of_moves(output, |listing| listing),
            false => Ok(self.find(self.index(output)?, output)),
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
        let mut index = self.index(output)?;
        for _ in 0..2 {
            match &self.library {
                Some(library) => index = library.settled(true).map_err(Failure::Failed)?,
                None => self.read_moves(Arc::make_mut(&mut index), output)?,
            }
            let answer = ask(self.find(index.clone(), output));
            if index.moves().is_some() {
                return Ok(answer);
            }
        }
        Err(Failure::Failed(MovesError::Damaged.to_string()))
    }

    fn read_moves(&self, index: &mut Index, output: &mut Output) -> Result<(), Failure> {
        output.start_progress(&self.collection, "Reading moves");
        let read =
            read_moves(&self.collection, index, self.collection.cache(false).as_ref(), UNWATCHED);
        output.end_progress();
        match read {
            Err(error @ MovesError::Unwritable(_)) => {
                Err(Failure::Failed(Fault::from(io::Error::other(error)).message))
            }
            // Moves that cannot be saved only make the next search slower.
            _ => Ok(()),
        }
    }

    fn index(&self, output: &mut Output) -> Result<Arc<Index>, Failure> {
        if let Some(library) = &self.library {
            return library.settled(false).map_err(Failure::Failed);
        }
        let uses_aliases = self.request.query != Query::default() && !self.is_members;
        if let Some(problem) = uses_aliases.then(aliases_problem).flatten() {
            output.message(problem);
        }
        output.start_progress(&self.collection, "Indexing");
        let index = self.collection.current_index();
        output.end_progress();
        index.problems().iter().for_each(|problem| output.problem(problem));
        Ok(index.into())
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
