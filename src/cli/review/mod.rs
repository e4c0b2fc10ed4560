//! `kifu review`

mod interruption;
mod report;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::thread;

use indicatif::ProgressBar;
use interruption::Interruption;
use report::Report;

use super::engine_choice::EngineChoice;
use super::select::Select;
use super::{Common, Failure, Output};
use crate::engine::{BUILT_IN, EngineError, EnginePool, Limit, Playable};
use crate::export::{Conversion, Outlet};
use crate::game::GameKind;
use crate::library::{Entry, Listing, Passes, Request};
use crate::record::{NodeId, Record, with_record};
use crate::source::UNWATCHED;
use crate::study::{Review, Reviewing, USUAL_REVIEW_TIME};
use crate::text::{count, grouped};
use crate::ui::Settings;

/// The bar has so many steps for each game.
const STEPS: u64 = 1000;

#[derive(clap::Args)]
pub struct ReviewGames {
    /// Folders, files, archives, URLs, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    select: Select,
    /// Milliseconds to think about each position [default: 300]
    #[arg(long, value_name = "MS")]
    time: Option<NonZeroU64>,
    #[command(flatten)]
    engine: EngineChoice,
    /// How many engines think at once [default: as many as fill the cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write the annotated records to this new file, or to a folder that will mirror the input
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
    /// Print one JSON object for each record
    #[arg(long)]
    json: bool,
}

/// All of them work on one game at a time, so that an interruption costs only that one.
struct Engines<'a> {
    /// Each has engines of its own, which start when they are first asked.
    pools: Vec<EnginePool>,
    fills_cores: bool,
    limit: Limit,
    interruption: &'a Interruption,
    bar: ProgressBar,
}

impl ReviewGames {
    pub fn run(
        self,
        common: &Common,
        settings: &Settings,
        output: &mut Output,
    ) -> Result<(), Failure> {
        let request = Request { is_exact: true, ..self.select.request()? };
        let search = self.select.search(request, common.scope(&self.paths, Passes::Many)?)?;
        let (listing, mut conversion) = (search.listing(output)?, Conversion::default());
        let (collection, games) = (&search.scope.collection, listing.rows().map(|row| row.game()));
        let outlet =
            self.out.clone().map(|out| Outlet::open(out, &mut conversion, collection, games));
        let (mut outlet, interruption) = (outlet.transpose()?, Interruption::watch()?);
        let programs = self.engine.over(&settings.engines.programs);
        let jobs = self.jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from);
        let engines = Engines {
            pools: (0..jobs.min(256)).map(|_| EnginePool::shared(programs.clone(), 1)).collect(),
            fills_cores: self.jobs.is_none(),
            limit: Limit::millis(self.time.map_or(USUAL_REVIEW_TIME, u64::from)),
            interruption: &interruption,
            bar: output.start_counting(STEPS * listing.len() as u64, "Reviewing"),
        };
        let mut report = Report::new(self.json, settings.notations.clone());
        let reviewed = engines.review_all(&listing, common, &mut report, outlet.as_mut(), output);
        drop(engines);
        output.end_progress();
        // Whatever has stopped the work, the games that are done are kept.
        let written = outlet.map(|outlet| outlet.finish(output)).transpose()?;
        let printed = report.finish(output).and_then(|()| output.flush());
        let [done, all] = [grouped(report.games), count(listing.len(), "game")];
        if interruption.has_come() {
            output.message(&format!("Interrupted after {done} of {all}."));
        } else if listing.len() == 0 {
            output.message("kifu: there is no record to review");
        }
        if let Some(written) = written.filter(|written| written.converted > 0) {
            output.message(&written.summary());
        }
        interruption.pass_on()?;
        reviewed.and(printed.map_err(Failure::from))
    }
}

impl Engines<'_> {
    fn review_all(
        &self,
        listing: &Listing,
        common: &Common,
        report: &mut Report,
        mut outlet: Option<&mut Outlet>,
        output: &mut Output,
    ) -> Result<(), Failure> {
        // What is wrong with all the records of a game is said once.
        let mut given_up = Vec::<GameKind>::new();
        for (place, row) in listing.rows().enumerate() {
            let (entry, game) = (row.entry(), row.game());
            let Entry { source, ordinal, .. } = &entry;
            self.bar.set_position(STEPS * place as u64);
            self.bar.set_message(format!("{} of {}", grouped(place + 1), grouped(listing.len())));
            if given_up.contains(&game) {
                continue;
            }
            if let Some(Err(why)) = outlet.as_ref().map(|outlet| outlet.check(game)) {
                given_up.push(game);
                output.fail(&format!("kifu: {why}, so those were not reviewed"));
                continue;
            }
            let mut record = match entry.read(common.overrides(), UNWATCHED) {
                Ok(record) => record,
                Err(fault) => {
                    output.fail(&fault.report(source.name()));
                    continue;
                }
            };
            // The outlet gives them itself.
            let warnings = record.warnings().iter().filter(|_| outlet.is_none());
            warnings.for_each(|fault| output.message(&fault.report(source.name())));
            let reviewed = with_record!(&mut record, record => self.review(record, place).map(|review| {
                let text = report.add(&entry, record, &review);
                review.annotate(record);
                text
            }));
            match reviewed {
                Ok(text) => {
                    let kept = outlet.as_mut().map(|outlet| outlet.put(entry, record, output));
                    let printed = output.write(&text?).and_then(|()| output.flush());
                    // The file is wanted even if nobody reads on.
                    kept.map_or(printed.map_err(Failure::from), |kept| Ok(kept?))?;
                }
                Err(EngineError::Stopped) => break,
                Err(error @ EngineError::NotStarted { .. }) => {
                    given_up.push(game);
                    output.fail(&format!("kifu: {error}"));
                }
                Err(error) => output.fail(&format!("{}: record {ordinal}: {error}", source.name())),
            }
        }
        Ok(())
    }

    /// The first position shows which engine it is, and so how many of it the cores have room for.
    fn review<G: Playable>(
        &self,
        record: &Record<G>,
        place: usize,
    ) -> Result<Review<G>, EngineError> {
        let (reviewing, stop) =
            (&Reviewing::new(record, NodeId::ROOT, &self.limit), self.interruption.flag());
        let follow = |done: usize| {
            self.bar
                .set_position(STEPS * place as u64 + STEPS * done as u64 / reviewing.total as u64)
        };
        thread::scope(|scope| {
            let mut others = Some(&self.pools[1..]);
            let mut call_others = |engine: Option<String>| {
                let Some(seats) = self.seats(G::KIND, engine.as_deref()) else { return };
                for pool in others.take().into_iter().flatten().take(seats - 1) {
                    scope.spawn(move || reviewing.work(pool, stop, follow));
                }
            };
            call_others(None);
            reviewing.work(&self.pools[0], stop, |done| {
                call_others(reviewing.engine());
                follow(done);
            });
        });
        let is_cut_short = reviewing.is_cut_short() && self.interruption.has_come();
        if is_cut_short { Err(EngineError::Stopped) } else { reviewing.finish() }
    }

    /// `None` if it depends on the name of an engine that has not answered yet.
    fn seats(&self, game: GameKind, engine: Option<&str>) -> Option<usize> {
        let all = self.pools.len();
        let threads = self.pools[0].programs.of(game).and_then(|program| program.threads());
        Some(match () {
            _ if !self.fills_cores => all,
            // One that judges Go with a network takes all the cores itself, and much memory.
            _ if game.places_stones() && engine? != BUILT_IN => 1,
            _ => (all / threads.unwrap_or(1)).max(1),
        })
    }
}
