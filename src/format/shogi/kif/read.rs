//! Builds a record from the lines of KIF or KI2.

use super::line::{KifLine, is_step, marked_moves, number, remark, split_time};
use super::{KI2, KIF, diagram};
use crate::format::Text;
use crate::format::shogi::ending::{Marker, Stated, mover_after};
use crate::format::shogi::{finish, keep_stray, seconds};
use crate::game::shogi::{JapaneseMove, Shogi, side_mark};
use crate::game::{Game, Side};
use crate::record::{AnyRecord, Builder, Fault, FaultKind, NodeId, Step, Tags, key};
use crate::text::{self, narrow};

/// The name in a node's `extra` for the summary that ends a variation.
pub const SUMMARY: &str = "summary";

/// 81Dojo ends some games with only a comment. Each stands for an end marker.
const CLOSING_COMMENTS: [(&str, &str); 2] =
    [("反則手にて終局", "反則勝ち"), ("時間切れにて終局", "時間切れ")];

struct Reading<'a> {
    builder: Builder<Shogi>,
    tags: Tags,
    stated: Stated<'a>,
    /// The moves that lead to the one read last.
    path: Vec<NodeId>,
    /// Those of the main line, once a variation has begun.
    main_path: Vec<NodeId>,
    /// Whether a variation has shown that they are listed from early to late, each off the main line.
    is_flat: bool,
    /// The number that the record gives its first move.
    first_number: usize,
    first_mover: Side,
    in_variation: bool,
    /// The variation has no place to start from, so its moves are kept as comments.
    is_adrift: bool,
    /// The comments between `変化` and the variation's first move, while that is awaited.
    preface: Option<Vec<&'a str>>,
    format: Option<&'static str>,
}

pub fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let lines = lines_of(&text.body);
    let mut faults = Vec::new();
    let mut reading = Reading::new(diagram::start(&lines, &mut faults)?);
    for (index, &(offset, line)) in lines.iter().enumerate() {
        reading.builder.offset = offset;
        reading.take(line, &lines[index + 1..])?;
    }
    reading.abandon_preface();
    let Reading { builder, tags, stated, format, .. } = reading;
    let mut record = finish(builder, tags, stated);
    record.header.dialect = format;
    record.warnings.append(&mut faults);
    Ok(record.into())
}

/// A title such as `1 問目` or `▲先手 vs △後手` is no play, however it starts, if the header goes on
/// below it.
fn lines_of(body: &str) -> Vec<(usize, KifLine<'_>)> {
    let mut lines = Vec::from_iter(text::lines(body).map(|(at, line)| (at, KifLine::parse(line))));
    let first_step = lines.iter().position(|line| line.1.has_step());
    let is_header = |line: &(usize, KifLine)| match line.1 {
        KifLine::Tag(..) => first_step.is_some(),
        line => matches!(line, KifLine::Row(_) | KifLine::Hand(..) | KifLine::MovesHeading),
    };
    let header_end = lines[..first_step.unwrap_or(lines.len())].iter().rposition(is_header);
    for ((_, line), (_, text)) in
        lines.iter_mut().zip(text::lines(body)).take(header_end.unwrap_or(0))
    {
        if matches!(
            line,
            KifLine::Numbered(..)
                | KifLine::Marked(_)
                | KifLine::Summary(_)
                | KifLine::Variation(_)
        ) {
            *line = KifLine::Other(text.trim());
        }
    }
    lines
}

impl<'a> Reading<'a> {
    fn new(start: Shogi) -> Self {
        Self {
            first_number: start.move_number() as usize,
            first_mover: start.turn(),
            builder: Builder::new(start),
            tags: Tags::default(),
            stated: Stated::default(),
            path: Vec::with_capacity(128),
            main_path: Vec::new(),
            is_flat: false,
            in_variation: false,
            is_adrift: false,
            preface: None,
            format: None,
        }
    }

    fn take(&mut self, line: KifLine<'a>, following: &[(usize, KifLine)]) -> Result<(), Fault> {
        match line {
            KifLine::Numbered(_, text) | KifLine::Marked(text) | KifLine::Summary(text)
                if self.is_adrift =>
            {
                self.builder.notes().add_comment(text)
            }
            KifLine::Numbered(number, text)
                if self.format.is_some() || number == self.first_number || is_step(text) =>
            {
                self.numbered(number, text, following)?;
            }
            KifLine::Marked(text) => self.marked(text)?,
            KifLine::Variation(number) if self.format.is_some() => self.branch(number, following),
            KifLine::Tag(name, value) => self.tags.push(name, value),
            KifLine::Comment(text) => self.comment(text),
            KifLine::Engine(text) => {
                self.builder.notes().extra.push(key::ENGINE, text.trim_start())
            }
            KifLine::Remark(line) => remark(line)
                .into_iter()
                .for_each(|it| self.builder.notes().extra.push(key::REMARK, it)),
            KifLine::Bookmark(name) => self.builder.notes().extra.push(key::BOOKMARK, name),
            KifLine::Summary(text) => self.summary(text, following)?,
            KifLine::Other(text) | KifLine::Numbered(_, text) => self.stray(text),
            _ => {}
        }
        Ok(())
    }

    fn numbered(
        &mut self,
        number: usize,
        text: &str,
        following: &[(usize, KifLine)],
    ) -> Result<(), Fault> {
        if self.format.is_none() {
            (self.format, self.first_number) = (Some(KIF.id), number);
        }
        let (text, time) = split_time(text);
        if JapaneseMove::parse_prefix(text).is_none() && is_end_marker(text, following) {
            self.end(text)?;
        } else {
            self.play(text)?;
        }
        let time = narrow(time);
        let clocks = time.trim_start_matches('(').split(')').next().unwrap_or_default().split('/');
        for (name, clock) in [key::SECONDS, key::TOTAL_SECONDS].into_iter().zip(clocks) {
            if let Some(seconds) = seconds(clock) {
                self.builder.notes().extra.push(name, seconds.to_string());
            }
        }
        Ok(())
    }

    fn marked(&mut self, line: &'a str) -> Result<(), Fault> {
        let unmarked = |text: &'a str| text.trim_start_matches(|c| side_mark(c).is_some());
        if self.format.is_none() && !marked_moves(line).any(is_step) {
            self.stray(line);
            return Ok(());
        }
        self.format = self.format.or(Some(KI2.id));
        let (moves, summary) = line.split_at(line.find("まで").unwrap_or(line.len()));
        for text in marked_moves(moves) {
            match Marker::from_kif(unmarked(text)) {
                Some(marker) => self.end(marker.kif)?,
                None => self.play(text)?,
            }
        }
        self.take(KifLine::parse(summary), &[])
    }

    /// Words after a move become its comment.
    fn play(&mut self, text: &str) -> Result<(), Fault> {
        let found = JapaneseMove::parse_prefix(text).filter(|&(_, length)| {
            length == text.len() || text[length..].starts_with(char::is_whitespace)
        });
        let (text, rest) = text.split_at(found.map_or(text.len(), |found| found.1));
        let node = self.builder.add_written(text, |position| match found {
            Some((written, _)) => written.resolve(position),
            None => position.read_move(text),
        })?;
        self.path.push(node);
        self.attach_preface();
        if !rest.is_empty() {
            self.stray(rest.trim_start());
        }
        Ok(())
    }

    fn end(&mut self, word: &str) -> Result<(), Fault> {
        self.builder.add(Step::End(word.into()))?;
        self.attach_preface();
        Ok(())
    }

    fn summary(&mut self, text: &'a str, following: &[(usize, KifLine)]) -> Result<(), Fault> {
        if let Some(word) = self.marker_for(text, following) {
            self.format = self.format.or(Some(KI2.id));
            self.end(word)?;
        }
        if self.in_variation {
            self.builder.notes().extra.push(SUMMARY, text);
        } else {
            self.stated = Stated::from_summary(text);
        }
        Ok(())
    }

    /// KI2 has only the summary for an end marker. Any summary is one where it is all of a
    /// variation, or where a variation replaces it.
    fn marker_for(&self, summary: &'a str, following: &[(usize, KifLine)]) -> Option<&'a str> {
        let has_ended = matches!(self.builder.tree().step(self.builder.node()), Step::End(_));
        if has_ended || (self.format == Some(KIF.id) && self.preface.is_none()) {
            return None;
        }
        let is_replaced = || {
            let number = self.first_number.saturating_add(self.path.len());
            let mut lines = following.iter().map(|line| line.1);
            lines.find(|line| !line.is_aside()) == Some(KifLine::Variation(number))
        };
        let marker = Marker::from_summary(summary, mover_after(self.first_mover, self.path.len()));
        let word = marker.map(|marker| marker.kif);
        if self.preface.is_some() || is_replaced() {
            word.or(Some(summary))
        } else {
            self.format.and(word)
        }
    }

    fn attach_preface(&mut self) {
        if let Some(lines) = self.preface.take().filter(|lines| !lines.is_empty()) {
            self.builder.notes().extra.push(key::PREFACE, lines.join("\n"));
        }
    }

    /// A variation without moves leaves its comments where it would have started.
    fn abandon_preface(&mut self) {
        for line in self.preface.take().into_iter().flatten() {
            self.builder.notes().add_comment(line);
        }
    }

    /// Starts an alternative to move `number` of the line read last, or else of the main line.
    fn branch(&mut self, number: usize, following: &[(usize, KifLine)]) {
        self.abandon_preface();
        let number = if number == 0 { next_number(following).unwrap_or(0) } else { number };
        if !self.in_variation {
            self.main_path.clone_from(&self.path);
        }
        let kept = number.checked_sub(self.first_number);
        if let Some(kept) = kept.filter(|&kept| self.leaves_main_line(kept, following)) {
            let shared =
                self.path.partition_point(|node| self.main_path.binary_search(node).is_ok());
            self.path.splice(shared.., self.main_path[shared..kept].iter().copied());
            self.is_flat = true;
        }
        let kept = kept.filter(|&kept| kept <= self.path.len());
        (self.in_variation, self.is_adrift) = (true, kept.is_none());
        let Some(kept) = kept else {
            let message =
                format!("the variation at move {number} has no move to replace: kept as a comment");
            return self.builder.warn(FaultKind::Syntax, message);
        };
        self.path.truncate(kept);
        self.preface = Some(Vec::new());
        self.builder.go_to(self.path.last().copied().unwrap_or(NodeId::ROOT));
    }

    /// Whether a variation after `kept` moves belongs to the main line, where the line read last has
    /// parted from that.
    fn leaves_main_line(&mut self, kept: usize, following: &[(usize, KifLine)]) -> bool {
        let Some(&main) = kept.checked_sub(1).and_then(|last| self.main_path.get(last)) else {
            return false;
        };
        match self.path.get(kept - 1) {
            Some(&last) if last == main => false,
            Some(&last) if !self.is_flat && self.builder.tree().next(last).is_some() => {
                let [nested, flat] = [last, main].map(|node| {
                    self.builder.go_to(node);
                    legal_plies(self.builder.position().clone(), following)
                });
                flat > nested
            }
            _ => true,
        }
    }

    fn comment(&mut self, text: &'a str) {
        if let Some(preface) = &mut self.preface {
            return preface.push(text);
        }
        self.builder.notes().add_comment(text);
        let closing = CLOSING_COMMENTS.iter().find(|closing| closing.0 == text);
        if let Some((_, word)) =
            closing.filter(|_| !self.in_variation && self.stated.result.is_none())
        {
            self.stated =
                Stated { result: Some(text), winner: None, marker: Marker::from_kif(word) };
        }
    }

    /// Keeps text of no known kind as a comment. Among the moves, it may be a damaged one.
    fn stray(&mut self, text: &str) {
        if self.format.is_some() && self.stated.result.is_none() {
            keep_stray(&mut self.builder, text);
        } else {
            self.builder.notes().add_comment(text);
        }
    }
}

/// How many of the moves before the next variation can be played from the position.
fn legal_plies(mut position: Shogi, following: &[(usize, KifLine)]) -> usize {
    let lines =
        following.iter().map(|line| line.1).take_while(|it| !matches!(it, KifLine::Variation(_)));
    let moves = lines.flat_map(|line| match line {
        KifLine::Numbered(_, text) => vec![text],
        KifLine::Marked(text) => marked_moves(text).collect(),
        _ => Vec::new(),
    });
    let play = |text| {
        let mv = JapaneseMove::parse_prefix(text)?.0.resolve(&position).ok()?;
        position.judge(mv).ok().map(|()| position.play(mv))
    };
    moves.map_while(play).count()
}

/// An unknown word is an end marker if it ends its line of play and does not start like a move.
fn is_end_marker(text: &str, following: &[(usize, KifLine)]) -> bool {
    let is_word = || {
        !text.is_empty()
            && number(text).is_none()
            && !text.starts_with('同')
            && !text.contains(['(', '\u{fffd}'])
    };
    Marker::from_kif(text).is_some() || (is_word() && next_number(following).is_none())
}

/// The number of the next move in this line of play.
fn next_number(following: &[(usize, KifLine)]) -> Option<usize> {
    following.iter().find_map(|&(_, line)| match line {
        KifLine::Numbered(number, _) => Some(Some(number)),
        KifLine::Variation(_) => Some(None),
        _ => None,
    })?
}
