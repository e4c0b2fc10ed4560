//! UCI, and its offspring USI for shogi and UCCI for xiangqi.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::dialect::{Dialect, shift_ranks};
use super::info::Info;
use super::options::Options;
use super::process::{Process, connect, tidy};
use super::{Program, Protocol};
use crate::engine::{Analysis, Claim, EngineError, EngineLine, Limit, Report, RunningEngine};
use crate::game::{GameKind, History};

/// How long a greeting goes unanswered before the next protocol's is sent too.
const SILENCE: Duration = Duration::from_secs(2);

pub struct Uci {
    process: Process,
    protocol: Protocol,
    name: String,
    options: Options,
    /// What it adds to the ranks of a move.
    rank_shift: i32,
    /// The answer to a search that was stopped, or to `isready`, has yet to come.
    owed: Option<&'static str>,
    has_game: bool,
}

impl Uci {
    pub fn start<G: Dialect>(program: &Program, stop: &AtomicBool) -> Result<Self, EngineError> {
        connect(program, G::KIND, |process, protocols, deadline| {
            let mut engine = Self {
                process,
                protocol: protocols[0],
                name: tidy(program.file_name()),
                options: Options::new(&program.options),
                rank_shift: 0,
                owed: None,
                has_game: false,
            };
            engine.greet(protocols, deadline, stop)?;
            let has_variants =
                engine.protocol == Protocol::Uci && engine.options.has("UCI_Variant");
            engine.rank_shift = i32::from(G::KIND == GameKind::Xiangqi && has_variants);
            program.options.iter().for_each(|(name, value)| engine.send_option(name, value));
            // This is when an engine loads its data.
            engine.ask_if_ready();
            engine.settle_by(deadline.max(Instant::now() + engine.process.timeout / 2), stop)?;
            Ok(engine)
        })
    }

    /// A silent engine may be slow, or may ignore the greeting, so it hears the next protocol's too.
    /// One that answers both then speaks the last.
    fn greet(
        &mut self,
        protocols: &[Protocol],
        deadline: Instant,
        stop: &AtomicBool,
    ) -> Result<(), EngineError> {
        let (mut greeted, mut is_turned_down, mut has_answered) = (0, true, false);
        let mut next_due = deadline;
        loop {
            if greeted < protocols.len()
                && !has_answered
                && (is_turned_down || Instant::now() >= next_due)
            {
                self.process.send(protocols[greeted].id());
                (greeted, is_turned_down) = (greeted + 1, false);
                next_due = Instant::now() + SILENCE.min(self.process.timeout / 2);
            }
            let greeting = protocols[greeted - 1].id();
            let line = match greeted < protocols.len() && next_due < deadline {
                true => self.process.read(Some(next_due), stop)?.unwrap_or_default(),
                false => self.process.expect(greeting, deadline, stop)?,
            };
            let answered =
                |word: &str| protocols.iter().find(|it| word.strip_suffix("ok") == Some(it.id()));
            match Vec::from_iter(line.split_whitespace()).as_slice() {
                ["readyok"] if has_answered => {
                    self.owed = None;
                    return Ok(());
                }
                [word] if let Some(&protocol) = answered(word) => {
                    (self.protocol, has_answered) = (protocol, true);
                    if protocol == protocols[greeted - 1] {
                        return self.settle_by(deadline, stop);
                    }
                    self.ask_if_ready();
                }
                ["id", "name", name @ ..] => self.name = tidy(&name.join(" ")),
                ["option", "name", words @ ..] | ["option", words @ ..] => {
                    self.options.declare(words)
                }
                ["Unknown", "command:", ..] if greeted < protocols.len() => is_turned_down = true,
                ["Unknown", "command:", word, ..]
                    if word.trim_matches(['\'', '.']) == greeting && !has_answered =>
                {
                    return Err(self.process.failure(&format!("does not know `{greeting}`")));
                }
                _ => {}
            }
        }
    }

    fn send_option(&self, name: &str, value: &str) {
        self.process.send(&match self.protocol {
            Protocol::Ucci => format!("setoption {name} {value}"),
            _ => format!("setoption name {name} value {value}"),
        });
    }

    /// Sets an option if the engine has it and the value is new.
    fn offer(&mut self, name: &str, value: impl ToString) {
        if let Some((name, value)) = self.options.change(name, value.to_string()) {
            self.send_option(&name, &value);
        }
    }

    fn ask_if_ready(&mut self) {
        self.process.send("isready");
        self.owed = Some("readyok");
    }

    fn settle(&mut self, stop: &AtomicBool) -> Result<(), EngineError> {
        self.settle_by(Instant::now() + self.process.timeout, stop)
    }

    fn settle_by(&mut self, deadline: Instant, stop: &AtomicBool) -> Result<(), EngineError> {
        while let Some(answer) = self.owed {
            let question = if answer == "readyok" { "isready" } else { "stop" };
            let line = self.process.expect(question, deadline, stop)?;
            self.owed.take_if(|_| line.trim_start_matches("no").starts_with(answer));
        }
        Ok(())
    }

    fn prepare<G: Dialect>(
        &mut self,
        position: &G,
        limit: &Limit,
        stop: &AtomicBool,
    ) -> Result<(), EngineError> {
        position.check()?;
        // Options may be set only while the engine is waiting.
        self.settle(stop)?;
        let (variant, is_needed) = position.variant_option();
        if self.options.has_choice("UCI_Variant", variant) {
            self.offer("UCI_Variant", variant);
        } else if is_needed || self.options.has_choice("UCI_Variant", "chess") {
            return Err(EngineError::Unable(format!("{} does not play {variant}", self.name)));
        }
        self.offer("UCI_Chess960", position.is_chess960());
        self.offer_limit(limit);
        // UCI waits for `readyok` after a new game is announced, and USI before.
        let is_first = !std::mem::replace(&mut self.has_game, true);
        if is_first && self.protocol == Protocol::Uci {
            self.process.send("ucinewgame");
        }
        self.ask_if_ready();
        let settled = self.settle(stop);
        if is_first && self.protocol == Protocol::Usi {
            self.process.send("usinewgame");
        }
        settled
    }

    fn offer_limit(&mut self, limit: &Limit) {
        for name in ["UCI_AnalyseMode", "USI_AnalyseMode"] {
            self.offer(name, limit.strength.is_none());
        }
        for name in ["MultiPV", "USI_MultiPV"] {
            self.offer(name, limit.lines.max(1));
        }
        for name in ["Skill Level", "Skill_Level", "SkillLevel", "Skill"] {
            let best = self.options.most(name).unwrap_or(20);
            self.offer(name, limit.strength.map_or(best, |strength| strength.on_scale(best)));
        }
    }

    fn position_command<G: Dialect>(&self, history: &History<G>) -> String {
        // An unsound start may have led to a sound position.
        let fresh =
            history.start().check().is_err().then(|| History::new(history.position().clone()));
        let history = fresh.as_ref().unwrap_or(history);
        let form = if self.protocol == Protocol::Usi { "sfen" } else { "fen" };
        let mut words =
            vec![format!("position {form} {}", history.start().fen().unwrap_or_default())];
        words.extend(history.moves().first().map(|_| "moves".to_owned()));
        for (position, &mv) in history.positions().zip(history.moves()) {
            words.push(shift_ranks(&position.write_move(mv, G::COORDINATES), self.rank_shift));
        }
        words.join(" ")
    }

    /// UCCI's engines disagree on the unit of time, and USI's keep back part of a byoyomi for the
    /// network. So both are only stopped when the time is up.
    fn go_command(&self, limit: &Limit) -> String {
        match (limit.depth, limit.time.map(|time| time.as_millis().max(1)), self.protocol) {
            (depth, _, Protocol::Ucci) => format!("go depth {}", depth.unwrap_or(64)),
            (Some(depth), ..) => format!("go depth {depth}"),
            (_, Some(time), Protocol::Uci) => format!("go movetime {time}"),
            _ => "go infinite".to_owned(),
        }
    }

    fn line<G: Dialect>(&self, info: &Info, position: &G) -> Option<EngineLine<G>> {
        info.line(position, |position, word| {
            position.read_move(&shift_ranks(word, -self.rank_shift)).ok()
        })
    }

    /// The engine's last word stands, whatever it has reported before.
    fn conclude<G: Dialect>(
        &self,
        mut found: Analysis<G>,
        word: &str,
        position: &G,
    ) -> Result<Analysis<G>, EngineError> {
        match (word, self.line(&Info { moves: &[word], ..Info::default() }, position)) {
            ("resign", _) => found.claim = Some(Claim::Resignation),
            ("win", _) if self.protocol == Protocol::Usi => found.claim = Some(Claim::Win),
            ("(none)" | "0000" | "", _) => {
                return Err(self.process.failure("found no move, though there is one"));
            }
            (_, None) => return Err(self.process.illegal(word)),
            (_, Some(bare)) => {
                let known = found.lines.iter().position(|line| line.moves[0] == bare.moves[0]);
                let last = found.lines.first();
                let bare = EngineLine {
                    score: found.score(),
                    depth: last.and_then(|line| line.depth),
                    ..bare
                };
                let best = known.map_or(bare, |rank| found.lines.remove(rank));
                found.lines.insert(0, best);
            }
        }
        Ok(found)
    }
}

impl<G: Dialect> RunningEngine<G> for Uci {
    fn name(&self) -> &str {
        &self.name
    }

    fn think(
        &mut self,
        history: &History<G>,
        limit: &Limit,
        stop: &AtomicBool,
        report: Report<G>,
    ) -> Result<Analysis<G>, EngineError> {
        let position = history.position();
        self.prepare(position, limit, stop)?;
        let found = self.search(&self.position_command(history), position, limit, stop, report)?;
        if self.protocol != Protocol::Ucci || found.claim != Some(Claim::Resignation) {
            return Ok(found);
        }
        // ElephantEye gives no move in what it holds to be a draw, by rules of its own. It does
        // give one in the same position with no past.
        let fen = position.fen().unwrap_or_default();
        let board_and_turn = Vec::from_iter(fen.split(' ').take(2)).join(" ");
        self.search(
            &format!("position fen {board_and_turn} - - 0 1"),
            position,
            limit,
            stop,
            report,
        )
    }
}

impl Uci {
    fn search<G: Dialect>(
        &mut self,
        command: &str,
        position: &G,
        limit: &Limit,
        stop: &AtomicBool,
        report: Report<G>,
    ) -> Result<Analysis<G>, EngineError> {
        let mut found = Analysis::default();
        self.process.send(command);
        self.process.send(&self.go_command(limit));
        let time_up = limit.time.and_then(|time| Instant::now().checked_add(time));
        let mut answer_due = None;
        loop {
            let line = match answer_due {
                Some(deadline) => self.process.expect("stop", deadline, stop).map(Some),
                None => self.process.read(time_up, stop),
            };
            if !matches!(line, Ok(Some(_))) && answer_due.is_none() {
                self.process.send("stop");
                answer_due = Some(Instant::now() + self.process.timeout);
            }
            let line = line.inspect_err(|_| self.owed = Some("bestmove"))?.unwrap_or_default();
            let mut conclude = |word| {
                let found = self.conclude(std::mem::take(&mut found), word, position);
                found.map(|found| found.keeping(limit.lines))
            };
            match Vec::from_iter(line.split_whitespace()).as_slice() {
                ["bestmove", word, ..] => return conclude(word),
                ["nobestmove", ..] => return conclude("resign"),
                ["bestmove"] => return conclude(""),
                ["info", words @ ..] => {
                    let info = Info::uci(words, self.protocol)
                        .filter(|info| info.rank < limit.lines.max(1));
                    if let Some(info) = info
                        && let Some(line) = self.line(&info, position)
                    {
                        found.put(info.rank, line);
                        report(&found);
                    }
                }
                _ => {}
            }
        }
    }
}
