//! The Go Text Protocol, with GNU Go's estimate and KataGo's analysis where they are offered.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::Program;
use super::info::{Info, points};
use super::process::{Process, connect, quoted, tidy};
use crate::engine::{Analysis, Claim, Count, EngineError, Limit, Report, RunningEngine, Strength};
use crate::game::go::{Go, Move};
use crate::game::{Game, GameKind, History, Notation, Side};

/// The protocol's letters reach no further.
const MAX_LINES: u8 = 25;
/// A longer response is nonsense.
const MAX_RESPONSE: usize = 1 << 20;
/// How many timeouts a move or a count may take. Nothing in the protocol hurries them.
const PATIENCE: u32 = 3;

pub struct Gtp {
    process: Process,
    name: String,
    commands: Vec<String>,
    /// The commands that made its board what it is.
    board: Vec<String>,
    /// How many responses have yet to end. All but the last are to questions that were given up.
    owed: usize,
    is_responding: bool,
    /// Whether its level has been changed for a game, and must be raised again for analysis.
    is_weakened: bool,
}

/// The text after `=`, or after `?`.
type Response = Result<String, String>;

impl Gtp {
    pub fn start(program: &Program, stop: &AtomicBool) -> Result<Self, EngineError> {
        connect(program, GameKind::Go, |process, _, deadline| {
            let (name, commands, board) = (tidy(program.file_name()), Vec::new(), Vec::new());
            let mut engine = Self {
                process,
                name,
                commands,
                board,
                owed: 0,
                is_responding: false,
                is_weakened: false,
            };
            engine.name = engine
                .ask_by("name", deadline, stop)?
                .map_or(engine.name.clone(), |name| tidy(&name));
            let commands = engine.ask("list_commands", stop)?.unwrap_or_default();
            engine.commands = commands.split_whitespace().map(str::to_owned).collect();
            for (name, value) in &program.options {
                if let Err(cause) = engine.ask(&format!("{name} {value}"), stop)? {
                    return Err(engine
                        .process
                        .failure(&format!("refused {name}: {}", quoted(&cause))));
                }
            }
            Ok(engine)
        })
    }

    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    fn send(&mut self, command: &str) {
        self.process.send(command);
        self.owed += 1;
    }

    /// Follows where responses start and end, and says whether the line is part of the latest.
    fn note(&mut self, line: &str) -> bool {
        self.is_responding |= line.starts_with(['=', '?']);
        let is_latest = self.is_responding && self.owed == 1;
        if line.is_empty() && std::mem::take(&mut self.is_responding) {
            self.owed = self.owed.saturating_sub(1);
        }
        is_latest
    }

    fn ask(&mut self, command: &str, stop: &AtomicBool) -> Result<Response, EngineError> {
        self.ask_slowly(command, Duration::ZERO, stop)
    }

    fn ask_slowly(
        &mut self,
        command: &str,
        time: Duration,
        stop: &AtomicBool,
    ) -> Result<Response, EngineError> {
        let timeouts = if time.is_zero() && self.owed == 0 { 1 } else { PATIENCE };
        self.ask_by(command, Instant::now() + time + self.process.timeout * timeouts, stop)
    }

    fn ask_by(
        &mut self,
        command: &str,
        deadline: Instant,
        stop: &AtomicBool,
    ) -> Result<Response, EngineError> {
        let mut text = String::new();
        self.send(command);
        while self.owed > 0 {
            let line = self.process.expect(command, deadline, stop)?;
            if self.note(&line) && text.len() < MAX_RESPONSE {
                text.extend([&line, "\n"]);
            }
        }
        let words = text.get(1..).unwrap_or_default().trim().to_owned();
        Ok(if text.starts_with('=') { Ok(words) } else { Err(words) })
    }

    fn refusal(&self, command: &str, cause: &str) -> EngineError {
        EngineError::Unable(format!("{} refused `{command}`: {}", self.name, quoted(cause)))
    }

    /// Sends only the moves that are new, if the game has just gone on.
    fn show(&mut self, history: &History<Go>, stop: &AtomicBool) -> Result<(), EngineError> {
        let commands = board_commands(history)?;
        let shown = std::mem::take(&mut self.board);
        for command in commands.strip_prefix(shown.as_slice()).unwrap_or(&commands) {
            self.ask(command, stop)?.map_err(|cause| self.refusal(command, &cause))?;
        }
        self.board = commands;
        Ok(())
    }

    fn analyse(
        &mut self,
        position: &Go,
        limit: &Limit,
        stop: &AtomicBool,
        report: Report<Go>,
    ) -> Result<Analysis<Go>, EngineError> {
        let command = format!("kata-analyze {} 10", colour(position.turn()));
        let (began, mut found) = (Instant::now(), Analysis::default());
        let time_up = limit.time.and_then(|time| began.checked_add(time));
        let first_due = began + self.process.timeout * PATIENCE;
        self.send(&command);
        while self.owed > 0 {
            let line = match found.lines.is_empty() {
                true => self.process.expect(&command, first_due, stop).map(Some),
                false => self.process.read(time_up, stop),
            };
            let Ok(Some(line)) = line else {
                // Any command ends the analysis.
                self.send("name");
                return line.map(|_| found);
            };
            let words = Vec::from_iter(line.trim_start_matches('=').split_whitespace());
            let infos = words.split(|&word| word == "info").filter_map(Info::kata);
            let mut infos = Vec::from_iter(infos.filter(|info| info.rank < limit.lines.max(1)));
            infos.sort_by_key(|info| info.rank);
            let lines =
                Vec::from_iter(infos.iter().filter_map(|info| info.line(position, read_move)));
            if self.note(&line) && !lines.is_empty() {
                found = Analysis::of(lines);
                report(&found);
            }
        }
        let failure = || self.process.failure("gave no analysis");
        Some(found).filter(|found| !found.lines.is_empty()).ok_or_else(failure)
    }

    fn generate(
        &mut self,
        position: &Go,
        limit: &Limit,
        stop: &AtomicBool,
    ) -> Result<Analysis<Go>, EngineError> {
        let time = limit
            .time
            .unwrap_or(Duration::from_secs(5))
            .clamp(Duration::from_secs(1), Duration::from_secs(86_400));
        if self.knows("time_settings") {
            self.ask(&format!("time_settings 0 {} 1", time.as_secs()), stop)?.ok();
        }
        let strength = limit.strength.or(self.is_weakened.then_some(Strength::Best));
        if let Some(strength) = strength.filter(|_| self.knows("level")) {
            self.is_weakened = true;
            self.ask(&format!("level {}", strength.on_scale(10)), stop)?.ok();
        }
        let mut score = None;
        if limit.strength.is_none() && self.knows("estimate_score") {
            let estimate = self.ask_slowly("estimate_score", time, stop)?;
            score = estimate
                .ok()
                .and_then(|text| lead(&text))
                .map(|lead| points([lead, -lead][position.turn()]));
        }
        // The first leaves the board as it is.
        let verb = if self.knows("reg_genmove") { "reg_genmove" } else { "genmove" };
        if verb == "genmove" {
            self.board.clear();
        }
        let command = format!("{verb} {}", colour(position.turn()));
        let word = self
            .ask_slowly(&command, time, stop)?
            .map_err(|cause| self.refusal(&command, &cause))?;
        if word.eq_ignore_ascii_case("resign") {
            return Ok(Analysis { lines: Vec::new(), claim: Some(Claim::Resignation) });
        }
        let line = Info { score, moves: &[&word], ..Info::default() }.line(position, read_move);
        Ok(Analysis::of(vec![line.ok_or_else(|| self.process.illegal(&word))?]))
    }
}

impl RunningEngine<Go> for Gtp {
    fn name(&self) -> &str {
        &self.name
    }

    fn think(
        &mut self,
        history: &History<Go>,
        limit: &Limit,
        stop: &AtomicBool,
        report: Report<Go>,
    ) -> Result<Analysis<Go>, EngineError> {
        self.show(history, stop)?;
        // In a game it should pass and resign as it has been set up to.
        if self.knows("kata-analyze") && limit.strength.is_none() {
            return self.analyse(history.position(), limit, stop, report);
        }
        self.generate(history.position(), limit, stop).inspect(|found| report(found))
    }

    fn count(&mut self, history: &History<Go>, stop: &AtomicBool) -> Result<Count, EngineError> {
        self.show(history, stop)?;
        let (time, size) = (self.process.timeout * PATIENCE, history.position().size());
        let score = self.ask_slowly("final_score", time, stop)?;
        let score = score.map_err(|cause| self.refusal("final_score", &cause))?;
        let nonsense =
            || self.process.failure(&format!("answered {}, which is not a score", quoted(&score)));
        let lead = lead(&score).ok_or_else(nonsense)?;
        let dead = self.ask_slowly("final_status_list dead", time, stop)?.unwrap_or_default();
        let dead = dead.split_whitespace().filter_map(|label| size.read_label(label));
        Ok(Count { lead, dead_stones: dead.map(|point| (point.x, point.y)).collect() })
    }
}

fn board_commands(history: &History<Go>) -> Result<Vec<String>, EngineError> {
    let (start, size) = (history.start(), history.start().size());
    let boardsize = match (size.columns(), size.rows()) {
        (columns, rows) if columns.max(rows) > MAX_LINES => {
            return Err(EngineError::Unable(format!("GTP has no boards above {MAX_LINES} lines")));
        }
        (columns, rows) if columns == rows => format!("boardsize {rows}"),
        (columns, rows) => format!("rectangular_boardsize {columns} {rows}"),
    };
    // Stones that all have liberties can be played in any order, and capture nothing.
    let stones = size
        .points()
        .filter_map(|point| Some(Move { side: start.stone_at(point)?, point: Some(point) }));
    let play =
        |mv: Move| format!("play {} {}", colour(mv.side), start.write_move(mv, Notation::Gtp));
    let plays = stones.chain(history.moves().iter().copied()).map(play);
    let preamble = [boardsize, "clear_board".to_owned(), format!("komi {}", history.komi)];
    Ok(preamble.into_iter().chain(plays).collect())
}

fn colour(side: Side) -> &'static str {
    GameKind::Go.colour(side)
}

/// Stricter than a record: two letters are not a point.
fn read_move(position: &Go, word: &str) -> Option<Move> {
    let point = position.size().read_label(word);
    (point.is_some() || word.eq_ignore_ascii_case("pass"))
        .then_some(Move { side: position.turn(), point })
}

/// Black's lead in `B+3.5`, `W+12 (upper bound: …)` or `0`.
fn lead(score: &str) -> Option<f64> {
    let lead = match score.split_whitespace().next()?.split_once('+') {
        Some(("B" | "b", margin)) => margin.parse().ok()?,
        Some(("W" | "w", margin)) => -margin.parse::<f64>().ok()?,
        _ => score.parse().ok().filter(|&lead: &f64| lead == 0.0)?,
    };
    lead.is_finite().then_some(lead)
}
