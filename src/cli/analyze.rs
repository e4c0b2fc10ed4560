//! `kifu analyze`

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::sync::atomic::AtomicBool;

use super::engine_choice::EngineChoice;
use super::records::Records;
use super::{Common, Failure, Output};
use crate::engine::{
    Analysis, BUILT_IN, Engine, EngineError, Limit, Playable, Programs, Score, Startup,
};
use crate::export::json;
use crate::game::{History, Outcome};
use crate::record::{AnyRecord, Record};
use crate::ui::Settings;

#[derive(clap::Args)]
pub struct Analyze {
    #[command(flatten)]
    records: Records,
    /// Milliseconds to think about each position
    #[arg(long, value_name = "MS", default_value = "1000")]
    time: NonZeroU64,
    #[command(flatten)]
    engine: EngineChoice,
    /// Print one JSON object for each record
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Verdict<'a> {
    path: &'a str,
    index: usize,
    #[serde(rename = "move")]
    best: Option<&'a str>,
    text: Option<String>,
    score: Option<i32>,
    mate: Option<i32>,
    depth: Option<u32>,
    line: &'a [String],
    engine: Option<&'a str>,
    win_rate: Option<f64>,
    playouts: Option<u64>,
}

/// One record's turn.
struct Job<'a> {
    options: &'a Analyze,
    settings: &'a Settings,
    path: &'a str,
    index: usize,
    output: &'a mut Output,
}

impl Analyze {
    pub fn run(
        self,
        common: &Common,
        settings: &Settings,
        output: &mut Output,
    ) -> Result<(), Failure> {
        let programs = &self.engine.over(&settings.engines.programs);
        let (mut go, mut xiangqi) = (engine(programs), engine(programs));
        let (mut shogi, mut chess) = (engine(programs), engine(programs));
        let keep = |path: &str, index, _, record| (path.to_owned(), index, record);
        self.records.each(common, output, keep, |(path, index, record), output| {
            let job = Job { options: &self, settings, path: &path, index, output };
            Ok(match record {
                AnyRecord::Go(record) => job.run(&record, &mut go),
                AnyRecord::Xiangqi(record) => job.run(&record, &mut xiangqi),
                AnyRecord::Shogi(record) => job.run(&record, &mut shogi),
                AnyRecord::Chess(record) => job.run(&record, &mut chess),
            }?)
        })
    }
}

fn engine<G: Playable>(programs: &Programs) -> Option<Engine<G>> {
    let tell = |news| {
        if news == Startup::Slow {
            _ = writeln!(io::stderr(), "kifu: waiting for the engine to start");
        }
    };
    let mut engine = Engine::new(programs);
    engine.on_startup = Some(std::sync::Arc::new(tell));
    Some(engine)
}

impl Job<'_> {
    /// An engine that cannot start is taken from its slot, so that it is reported only once.
    fn run<G: Playable>(self, record: &Record<G>, slot: &mut Option<Engine<G>>) -> io::Result<()> {
        let Some(engine) = slot else { return Ok(()) };
        let Self { options, path, index, .. } = self;
        let (node, message) = options.records.node(path, index, record);
        let warnings = record.warnings.iter().map(|fault| fault.report(path));
        warnings.chain(message).for_each(|message| self.output.message(&message));
        let (history, limit) = (History::at(record, node), Limit::millis(options.time.get()));
        match engine.think(&history, &limit, &AtomicBool::new(false), |_| {}) {
            Ok(found) => return self.print(history.position(), &found),
            Err(error @ EngineError::NotStarted { .. }) => {
                *slot = None;
                self.output.fail(&format!("kifu: {error}"));
            }
            Err(error) => self.output.fail(&format!("{path}: record {index}: {error}")),
        }
        Ok(())
    }

    fn print<G: Playable>(self, position: &G, found: &Analysis<G>) -> io::Result<()> {
        let (line, engine) =
            (found.lines.first(), Some(&*found.engine).filter(|name| !name.is_empty()));
        let Self { options, settings, path, index, output } = self;
        let written =
            |notation| line.map(|line| line.written(position, notation)).unwrap_or_default();
        let ended = || match position.outcome()? {
            Outcome::Draw => Some(Score::Points(0)),
            Outcome::Win(_) => Some(Score::Mate(0)),
        };
        let (score, mate) = match line.map_or_else(ended, |line| line.score) {
            Some(Score::Points(points)) => (Some(points), None),
            Some(Score::Mate(plies)) => (None, Some(plies)),
            None => (None, None),
        };
        let depth = line.and_then(|line| line.depth);
        let win_rate = line
            .and_then(|line| line.win_rate)
            .map(|rate| (f64::from(rate) * 1000.0).round() / 1000.0);
        if options.json {
            let (line, text) =
                (&written(G::COORDINATES), written(G::NOTATIONS[0]).into_iter().next());
            let best = line.first().map(String::as_str);
            output.write(&json::line(&Verdict {
                path,
                index,
                best,
                text,
                score,
                mate,
                depth,
                line,
                engine,
                win_rate,
                playouts: found.playouts,
            })?)?;
        } else {
            let moves = written(G::preferred_notation(&settings.notations)).join(" ");
            let side = G::KIND.side_name(position.turn());
            let parts = [
                Some(format!("{path}#{index}")),
                score.map(|score| format!("{:+.2} for {side}", f64::from(score) / 100.0)),
                mate.map(|plies| mate_in_words(plies, &side)),
                win_rate.map(|rate| format!("wins {:.0}%", rate * 100.0)),
                depth.map(|depth| format!("depth {depth}")),
                Some(if moves.is_empty() { "no move".to_owned() } else { moves }),
                engine.filter(|&name| name != BUILT_IN).map(|name| format!("({name})")),
            ];
            output.line(&Vec::from_iter(parts.into_iter().flatten()).join("  "))?;
        }
        output.flush()
    }
}

fn mate_in_words(plies: i32, side: &str) -> String {
    match plies {
        0 => "game over".to_owned(),
        1 => format!("{side} mates in 1 ply"),
        2.. => format!("{side} mates in {plies} plies"),
        _ => format!("{side} is mated in {} plies", -plies),
    }
}
