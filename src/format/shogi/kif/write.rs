//! Writes KIF and KI2.

use encoding_rs::SHIFT_JIS;

use super::diagram;
use super::line::{BOARD_TURNED, KifLine};
use super::read::SUMMARY;
use crate::format::Writing;
use crate::format::shogi::ending::{Marker, main_ending, mover_at};
use crate::format::shogi::tags::HANDICAP;
use crate::format::shogi::write::{
    Clocks, Ending, as_analysis, as_comment, comment_lines, encoded, extra_lines, lose_marker,
    lose_properties, one_line, remark_lines, summary_of, tags,
};
use crate::game::Game;
use crate::game::shogi::{Action, Handicap, JapaneseMove, Move, Relative, Shogi, side_mark};
use crate::record::{AnyRecord, Cursor, NodeId, Record, Step, key};

const MOVES_IN_A_ROW: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Kif,
    Ki2,
}

pub fn kif(record: &AnyRecord, writing: &mut Writing) -> Option<Vec<u8>> {
    encoded(record, writing, |record, writing| Sheet::new(record, Style::Kif, writing).write())
}

pub fn ki2(record: &AnyRecord, writing: &mut Writing) -> Option<Vec<u8>> {
    encoded(record, writing, |record, writing| Sheet::new(record, Style::Ki2, writing).write())
}

struct Sheet<'a> {
    record: &'a Record<Shogi>,
    style: Style,
    writing: &'a mut Writing,
    cursor: Cursor<Shogi>,
    clocks: Clocks<'a>,
    text: String,
    /// The moves of KI2 that wait for their row to end.
    row: Vec<String>,
}

impl<'a> Sheet<'a> {
    fn new(record: &'a Record<Shogi>, style: Style, writing: &'a mut Writing) -> Self {
        let (cursor, clocks) = (record.cursor(), Clocks::new(&record.tree));
        Self { record, style, writing, cursor, clocks, text: String::new(), row: Vec::new() }
    }

    /// A reader starts each variation from the line read last, so later branches come first.
    fn write(mut self) -> String {
        let tree = &self.record.tree;
        let marker = main_ending(tree).1.filter(|_| self.style == Style::Kif);
        let marker =
            marker.map(|word| Marker::from_kif(word).map_or(word, |marker| marker.in_kif().kif));
        let ending = Ending::summed_up(self.record, marker);
        self.header(&ending);
        let mut pending = vec![NodeId::ROOT];
        while let Some(first) = pending.pop() {
            let summary = match tree.parent(first) {
                Some(parent) => self.open_variation(parent, first),
                None => ending.summary.clone(),
            };
            self.line_of_play(first, summary);
            for node in tree.line_from(first) {
                pending.extend(Vec::from_iter(tree.alternatives(node)).into_iter().rev());
            }
        }
        self.end_row();
        // The programs that need Shift_JIS run on Windows.
        if self.writing.encoding == Some(SHIFT_JIS) {
            self.text.replace('\n', "\r\n")
        } else {
            self.text
        }
    }

    fn header(&mut self, ending: &Ending) {
        let name = if self.style == Style::Kif { "KIF" } else { "KI2" };
        self.put(&format!("#{name} version=2.0 encoding={}", self.writing.encoding_name()));
        self.remarks(NodeId::ROOT);
        let (start, tags) = (&self.record.start, tags(self.record, ending));
        for (name, values) in tags.iter() {
            let name = tag_name(name);
            values.iter().for_each(|value| self.put(&format!("{name}：{value}")));
        }
        let named = Handicap::of(start).filter(|_| tags.first(HANDICAP).is_none());
        if let Some(handicap) = named {
            self.put(&format!("{HANDICAP}：{}", handicap.japanese));
        }
        if start.move_number() != 1 || named.is_none_or(|named| !named.is_known_to_all()) {
            diagram::draw(start, self.record.header.handicap > 0)
                .iter()
                .for_each(|line| self.put(line));
        }
        if self.style == Style::Kif {
            self.put("手数----指手---------消費時間--");
        }
    }

    /// Returns the variation's summary.
    fn open_variation(&mut self, parent: NodeId, first: NodeId) -> Option<String> {
        let (record, tree) = (self.record, &self.record.tree);
        self.put(&format!("\n変化：{}手", self.played(parent) + 1));
        extra_lines(tree, first, key::PREFACE).for_each(|line| self.comment(line));
        let own = tree.line_from(first).flat_map(|node| extra_lines(tree, node, SUMMARY)).last();
        let last = tree.end_of_line(first);
        match tree.step(last) {
            Step::End(word) if own.is_none() && self.style == Style::Ki2 => {
                let winner =
                    Marker::from_kif(word).and_then(|marker| marker.winner(mover_at(record, last)));
                summary_of(record, Some(word), winner)
            }
            _ => own.map(str::to_owned),
        }
    }

    fn line_of_play(&mut self, first: NodeId, mut summary: Option<String>) {
        let tree = &self.record.tree;
        let last = tree.end_of_line(first);
        for node in tree.line_from(first) {
            match (self.style, tree.step(node)) {
                (_, Step::Pause) => {}
                (Style::Kif, _) => self.numbered(node),
                (Style::Ki2, Step::End(word)) => {
                    let summary = summary.take_if(|_| tree.ply(node) == tree.ply(last));
                    self.sum_up(node, summary.as_deref());
                    self.check_summary(node, word, summary.as_deref());
                }
                (Style::Ki2, _) => self.marked(node),
            }
            self.notes(node);
        }
        self.sum_up(last, summary.as_deref());
    }

    fn sum_up(&mut self, last: NodeId, summary: Option<&str>) {
        if let Some(summary) = summary {
            self.put(&format!("まで{}手で{summary}", self.played(last)));
        }
    }

    /// Reports an end marker that the summary does not tell.
    fn check_summary(&mut self, node: NodeId, word: &str, summary: Option<&str>) {
        let told = summary.and_then(|text| Marker::from_summary(text, mover_at(self.record, node)));
        let is_told =
            told.zip(Marker::from_kif(word)).is_some_and(|(told, meant)| told.means(meant));
        if !is_told && summary != Some(word) {
            self.writing.lose(format!("the end marker {word}"));
        }
    }

    /// KIF numbers its own moves, so they can start from 1, as all programs expect.
    fn played(&self, node: NodeId) -> usize {
        let before = (self.record.start.move_number() as usize).saturating_sub(1);
        self.record.tree.ply(node) + if self.style == Style::Ki2 { before } else { 0 }
    }

    fn numbered(&mut self, node: NodeId) {
        let tree = &self.record.tree;
        let (number, step) = match tree.step(node) {
            Step::End(word) => (self.played(node) + 1, self.marker(node, word)),
            _ => (self.played(node), self.move_text(node)),
        };
        let time = self.clocks.whole_seconds(node, self.writing).map(|[spent, total]| {
            let (hours, minutes) = (total / 3600, total / 60 % 60);
            format!(
                "({:2}:{:02}/{hours:02}:{minutes:02}:{:02})",
                spent / 60,
                spent % 60,
                total % 60
            )
        });
        let fork = if tree.next_sibling(node).is_some() { "+" } else { "" };
        let line = format!("{number:4} {} {}{fork}", padded(&step, 12), time.unwrap_or_default());
        self.put(line.trim_end());
    }

    /// An unknown word passes for an end marker only at the end of its line.
    fn marker(&mut self, node: NodeId, word: &str) -> String {
        let marker = Marker::from_kif(word);
        let written = match marker {
            Some(marker) => marker.in_kif().kif,
            None if self.record.tree.next(node).is_none() => return one_line(word),
            None => "中断",
        };
        if !marker.is_some_and(|marker| marker.in_kif().means(marker)) {
            lose_marker(self.record, word, self.writing);
        }
        written.to_owned()
    }

    fn marked(&mut self, node: NodeId) {
        let mut text = self.move_text(node);
        if text.chars().next().and_then(side_mark).is_none() {
            text.insert(0, ['▲', '△'][!mover_at(self.record, node)]);
        }
        self.row.push(text);
        if self.row.len() == MOVES_IN_A_ROW {
            self.end_row();
        }
    }

    fn move_text(&mut self, node: NodeId) -> String {
        let tree = &self.record.tree;
        let position = self.cursor.position_before(tree, node);
        match tree.step(node) {
            Step::Move(mv) => japanese(&position, *mv, self.style, tree.ply(node) == 1)
                .unwrap_or_else(|| mv.to_usi()),
            Step::Unread(text) | Step::End(text) => one_line(text),
            Step::Pause => String::new(),
        }
    }

    fn notes(&mut self, node: NodeId) {
        const HELD: [&str; 7] = [
            key::SECONDS,
            key::TOTAL_SECONDS,
            key::PREFACE,
            key::REMARK,
            key::BOOKMARK,
            key::ENGINE,
            SUMMARY,
        ];
        let tree = &self.record.tree;
        comment_lines(tree, node).for_each(|line| self.comment(&line));
        extra_lines(tree, node, key::ENGINE)
            .for_each(|line| self.put(&format!("*{}", as_analysis(line))));
        for name in tree.extra(node, key::BOOKMARK) {
            self.put(&format!("&{}", one_line(name)));
        }
        if node != NodeId::ROOT {
            self.remarks(node);
        }
        let has_times = self.style == Style::Kif && *tree.step(node) != Step::Pause;
        lose_properties(tree, node, if has_times { &HELD } else { &HELD[2..] }, self.writing);
    }

    fn remarks(&mut self, node: NodeId) {
        for line in remark_lines(&self.record.tree, node) {
            self.put(&format!("{}{line}", if BOARD_TURNED.contains(&line) { "" } else { "#" }));
        }
    }

    fn comment(&mut self, line: &str) {
        self.put(&format!("*{}", as_comment(line)));
    }

    fn put(&mut self, line: &str) {
        self.end_row();
        self.text.extend([line, "\n"]);
    }

    fn end_row(&mut self) {
        if let Some(last) = self.row.pop() {
            self.text.extend(self.row.drain(..).map(|text| padded(&text, 11) + " "));
            self.text.extend([&last, "\n"]);
        }
    }
}

/// A first move has no 同, since the move before it is not written.
fn japanese(position: &Shogi, mv: Move, style: Style, is_first: bool) -> Option<String> {
    let mut written = JapaneseMove::describe(position, mv)?;
    let side = position.mover(mv);
    written.side = Some(side).filter(|_| style == Style::Ki2 || side != position.turn());
    written.to = written.to.or(is_first.then_some(mv.destination()));
    if style == Style::Kif || written.resolve(position) != Ok(mv) {
        (written.relative, written.from) = (Relative::default(), mv.origin());
        written.action = match Action::of(position, mv) {
            Action::Decline => Action::Plain,
            action => action,
        };
    }
    let text = written.to_string();
    let is_spaced = style == Style::Kif || text.chars().count() == 3;
    Some(if is_spaced { text.replace('同', "同　") } else { text })
}

/// A name that makes its line a tag, and no other kind of line.
fn tag_name(name: &str) -> String {
    let name = one_line(name).replace([':', '：'], "_");
    if KifLine::parse(&format!("{name}：")) == KifLine::Tag(&name, "") {
        name
    } else {
        format!("_{name}")
    }
}

/// Columns are counted as in Shift_JIS, where ▲ takes two.
fn padded(text: &str, columns: usize) -> String {
    let width: usize = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum();
    format!("{text}{}", " ".repeat(columns.saturating_sub(width)))
}
