//! The Go Text Protocol, with GNU Go's estimate and KataGo's analysis where they are offered.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::Program;
use super::info::Info;
use super::process::{Process, connect, quoted, tidy};
use crate::engine::{Analysis, Claim, EngineError, Limit, Report, RunningEngine, Score, Strength};
use crate::game::go::{Go, Move, Rules, Setup, Size};
use crate::game::{Game, GameKind, History, Notation, Side};

/// The protocol's letters reach no further.
const MAX_LINES: u8 = 25;
/// A longer response is nonsense.
const MAX_RESPONSE: usize = 1 << 20;
/// How many timeouts a move may take. Nothing in the protocol hurries them.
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
    /// Whether it is told the rules: it knows how, and the user's options have not told it.
    takes_rules: bool,
    /// For each side to move, whether its analysis speaks for the other. `None` until that is tested.
    is_reversed: Option<[bool; 2]>,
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
                takes_rules: false,
                is_reversed: None,
            };
            engine.name = engine
                .ask_by("name", deadline, stop)?
                .map_or(engine.name.clone(), |name| tidy(&name));
            let commands = engine.ask("list_commands", stop)?.unwrap_or_default();
            engine.commands = commands.split_whitespace().map(str::to_owned).collect();
            let sets_rules = |(name, _): &(String, String)| {
                name.starts_with("kata-set-rule") || name == "kgs-rules"
            };
            engine.takes_rules =
                engine.knows("kata-set-rules") && !program.options.iter().any(sets_rules);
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
        let commands = board_commands(history, self.takes_rules)?;
        let shown = std::mem::take(&mut self.board);
        for command in commands.strip_prefix(shown.as_slice()).unwrap_or(&commands) {
            self.ask(command, stop)?.map_err(|cause| self.refusal(command, &cause))?;
        }
        self.board = commands;
        Ok(())
    }

    /// KataGo's settings can have it speak always for Black or for White, and no command says which.
    /// So it is asked about a board on which Black is far ahead, once for each side.
    fn test_perspective(&mut self, stop: &AtomicBool) -> Result<[bool; 2], EngineError> {
        let mut history = History::new(Go::new(Size::new(9, 9).unwrap_or_default()));
        for label in ["C3", "G7", "C7", "G3", "E5"] {
            let mv = Move { side: Side::First, point: history.position().size().read_label(label) };
            history.play(mv);
        }
        let mut is_reversed = [false; 2];
        for side in Side::BOTH {
            history.set_up(&Setup { points: Vec::new(), turn: Some(side) });
            self.show(&history, stop)?;
            let found =
                self.analyse(history.position(), false, &Limit::millis(0), stop, &mut |_| {})?;
            let is_wrong = |rate| [rate < 0.1, rate > 0.9][side];
            is_reversed[side] = found.lines[0].win_rate.is_some_and(is_wrong);
        }
        Ok(is_reversed)
    }

    fn analyse(
        &mut self,
        position: &Go,
        is_reversed: bool,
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
            let infos = words
                .split(|&word| word == "info")
                .filter_map(|words| Info::kata(words, is_reversed));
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
                .map(|lead| Score::of_lead([lead, -lead][position.turn()]));
        }
        // The first leaves the board as it is.
        let verb = if self.knows("reg_genmove") { "reg_genmove" } else { "genmove" };
        let shown = std::mem::take(&mut self.board);
        let command = format!("{verb} {}", colour(position.turn()));
        let word = self
            .ask_slowly(&command, time, stop)?
            .map_err(|cause| self.refusal(&command, &cause))?;
        if word.eq_ignore_ascii_case("resign") {
            return Ok(Analysis { claim: Some(Claim::Resignation), ..Analysis::default() });
        }
        let line = Info { score, moves: &[&word], ..Info::default() }.line(position, read_move);
        let line = line.ok_or_else(|| self.process.illegal(&word))?;
        // KataGo resigns only after several bad moves in a row, and forgets them when its board is cleared.
        self.board = shown;
        self.board.extend((verb == "genmove").then(|| play_command(position, line.moves[0])));
        Ok(Analysis::of(vec![line]))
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
        // In a game it should pass and resign as it has been set up to.
        if self.knows("kata-analyze") && limit.strength.is_none() {
            let is_reversed = match self.is_reversed {
                Some(known) => known,
                None => {
                    self.test_perspective(stop).inspect(|&found| self.is_reversed = Some(found))?
                }
            };
            self.show(history, stop)?;
            let position = history.position();
            return self.analyse(position, is_reversed[position.turn()], limit, stop, report);
        }
        self.show(history, stop)?;
        self.generate(history.position(), limit, stop).inspect(|found| report(found))
    }

    fn can_review(&self) -> bool {
        self.knows("kata-analyze")
    }
}

fn board_commands(history: &History<Go>, with_rules: bool) -> Result<Vec<String>, EngineError> {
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
    let plays = stones.chain(history.moves().iter().copied()).map(|mv| play_command(start, mv));
    let mut commands = vec![boardsize, "clear_board".to_owned()];
    // The engine has not seen the prisoners from before the start. KataGo takes only half points.
    let (conditions, rules) = (start.conditions, start.conditions.rules());
    let mut komi = conditions.komi;
    if with_rules {
        commands.extend(rules_commands(rules));
        komi = (2.0 * komi).round() / 2.0 + f64::from(conditions.compensation());
    }
    if !rules.counts_area() {
        komi += f64::from(start.prisoners(Side::Second)) - f64::from(start.prisoners(Side::First));
    }
    commands.push(format!("komi {komi}"));
    Ok(commands.into_iter().chain(plays).collect())
}

/// KataGo's own Chinese rules lack superko, and it has none of Ing's. It would take any black stones
/// that come first for a handicap, so the compensation goes into the komi.
fn rules_commands(rules: Rules) -> impl Iterator<Item = String> {
    let (name, changes): (_, &[_]) = match rules {
        Rules::Chinese => ("chinese", &["ko POSITIONAL", "whiteHandicapBonus 0"]),
        Rules::Ing => ("chinese", &["ko POSITIONAL", "whiteHandicapBonus 0", "suicide true"]),
        Rules::Aga => ("aga", &["whiteHandicapBonus 0"]),
        _ => (rules.id(), &[]),
    };
    let changes = changes.iter().map(|change| format!("kata-set-rule {change}"));
    [format!("kata-set-rules {name}")].into_iter().chain(changes)
}

fn play_command(position: &Go, mv: Move) -> String {
    format!("play {} {}", colour(mv.side), position.write_move(mv, Notation::Gtp))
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
