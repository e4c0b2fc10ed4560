//! The options that choose records from a collection, and the search that they ask for.

use std::cell::OnceCell;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::scope::{LibraryPart, Scope};
use super::{Common, Failure, Output};
use crate::library::{
    Index, Lines, Listing, MovesError, Narrowing, Passes, PositionQuery, Query, Request, Sort,
    aliases_problem, read_moves,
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
    /// Only the records whose main line reaches the position after these moves, as in 'e4 c5'
    #[arg(long, value_name = "MOVES", conflicts_with = "position")]
    pub after: Option<String>,
    /// Only the records in which this pattern occurs. Go: rows of X, O, . and ? joined by /, with #
    /// along the board's edges. The others: FEN's rows, with ? for any square, and [Pp] or [^Pp]
    #[arg(long, value_parser = PositionQuery::read_pattern)]
    pub pattern: Option<PositionQuery>,
    /// Look for positions, patterns and material in every line, not only the main one
    #[arg(long)]
    pub variations: bool,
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
    pub scope: Scope,
    pub request: Request,
    /// Whether the index must have its moves, whatever the request asks.
    pub wants_moves: bool,
    limit: usize,
    /// A member has one at a time, for as long as their own index of the library is kept.
    large_job: OnceCell<Arc<()>>,
}

impl Select {
    pub fn is_given(&self) -> bool {
        let Self { query, position, after, pattern, variations, unique, sort, limit } = self;
        let texts = [query, position, after];
        texts.iter().any(|it| it.is_some())
            || pattern.is_some()
            || *variations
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
        let after = self.after.as_deref().map(PositionQuery::after).transpose();
        let after = after.map_err(|error| Failure::Usage(format!("--after: {error}")))?;
        Ok(Request {
            narrowings: sought
                .map(Narrowing::Reaching)
                .chain(after.map(Narrowing::ReachingAny))
                .collect(),
            lines: if self.variations { Lines::All } else { Lines::Main },
            is_unique: self.unique,
            sort: self.sort.unwrap_or_default(),
            query,
            ..Request::default()
        })
    }

    pub fn search(&self, mut request: Request, scope: Scope) -> Result<Search, Failure> {
        if request.seeks_position() {
            scope.member.iter().try_for_each(|member| member.check_help())?;
        }
        request.stars = scope.home().stars();
        if request.query.asks_for_stars() {
            request.stars.load().map_err(|error| Failure::Failed(scope.access().explain(error)))?;
        }
        if let LibraryPart::Indexed(_, Some(paths)) = &scope.library {
            request.narrowings.push(Narrowing::Within(paths.clone()));
        }
        Ok(Search {
            scope,
            request,
            wants_moves: false,
            limit: self.limit.unwrap_or(usize::MAX),
            large_job: OnceCell::new(),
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
        match self.wants_moves || self.request.needs_moves() {
            true => self.ask_of_moves(output, |listing| listing),
            false => Ok(self.find(self.index(output)?, output)),
        }
    }

    /// With the openings that the moves give, if those are indexed already.
    pub fn listing_with_openings(&self, output: &mut Output) -> Result<Listing, Failure> {
        let mut listing = self.listing(output)?;
        if listing.index.moves().is_none() && self.scope.member.is_none() {
            self.scope.collection.lend_cached_moves(Arc::make_mut(&mut listing.index));
        }
        Ok(listing)
    }

    /// As [`Self::listing`], with the moves too if a look at the headers calls for them.
    pub fn listing_with_moves_if(
        &self,
        is_needed: impl FnOnce(&Listing) -> bool,
        output: &mut Output,
    ) -> Result<Listing, Failure> {
        match self.listing(output)? {
            listing if is_needed(&listing) => self.ask_with(listing.index, output, |it| it),
            listing => Ok(listing),
        }
    }

    pub fn count(&self, output: &mut Output) -> Result<usize, Failure> {
        if let Some((count, problems)) = self.scope.collection.count_reaching(&self.request) {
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
        self.ask_with(self.index(output)?, output, ask)
    }

    fn ask_with<T>(
        &self,
        mut index: Arc<Index>,
        output: &mut Output,
        ask: impl Fn(Listing) -> T,
    ) -> Result<T, Failure> {
        for _ in 0..2 {
            match &self.scope.library {
                LibraryPart::Indexed(library, _) => {
                    index = library.settled(true).map_err(Failure::Failed)?
                }
                _ => self.read_moves(Arc::make_mut(&mut index), output)?,
            }
            let answer = ask(self.find(index.clone(), output));
            if index.moves().is_some() {
                return Ok(answer);
            }
        }
        Err(Failure::Failed(MovesError::Damaged.to_string()))
    }

    fn read_moves(&self, index: &mut Index, output: &mut Output) -> Result<(), Failure> {
        output.start_progress(&self.scope.collection, "Reading moves");
        let read = read_moves(
            &self.scope.collection,
            index,
            self.scope.collection.cache(false).as_ref(),
            UNWATCHED,
        );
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
        match (&self.scope.library, &self.scope.member) {
            (LibraryPart::Indexed(library, _), _) => {
                return library.settled(false).map_err(Failure::Failed);
            }
            (LibraryPart::Afresh, Some(member)) => {
                _ = self.large_job.set(member.begin_large_job()?)
            }
            _ => {}
        }
        let uses_aliases = self.request.query != Query::default() && self.scope.member.is_none();
        if let Some(problem) = uses_aliases.then(aliases_problem).flatten() {
            output.message(problem);
        }
        output.start_progress(&self.scope.collection, "Indexing");
        let index = self.scope.collection.current_index();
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
