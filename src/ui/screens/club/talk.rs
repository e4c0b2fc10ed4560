//! The messages of the room, a private talk or a game, above the line that is being written.

use std::collections::HashMap;

use crossbeam_channel::Sender;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use tui_input::InputRequest::{DeletePrevChar, InsertChar};

use super::told;
use crate::board::Ink;
use crate::club::{self, LONGEST_MESSAGE, Member, MemberId, Message, Subscription, Talk};
use crate::text::{self, fold, grouped, printable};
use crate::ui::Event;
use crate::ui::membership::follow;
use crate::ui::prelude::*;
use crate::ui::screens::prompt;

/// In rows. The command `chat` reaches further back.
const FURTHEST: usize = 3000;
/// A longer name has a row to itself.
const WIDEST_NAME: usize = 10;
/// In a narrower pane, every name has.
const NARROWEST_COLUMNS: usize = 40;

#[derive(Default)]
pub struct TalkPane {
    pub news: Option<Subscription>,
    talk: Talk,
    /// The newest first, and how many were asked for.
    messages: Vec<Message>,
    asked: usize,
    /// The rows that are hidden below. While there are any, new messages do not move the rest.
    scrolled: usize,
    line: tui_input::Input,
    /// What was begun in other talks stays there, so that it is not sent to the wrong one.
    drafts: HashMap<Option<MemberId>, tui_input::Input>,
}

/// The rule, the messages and the line.
fn areas(area: Rect) -> [Rect; 3] {
    Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area)
}

/// A message without its time, for the few rows beside a board.
fn brief(from: &str, text: &str, width: usize) -> Vec<Line<'static>> {
    let rows = text::wrap(&format!("{from}: {text}"), width.saturating_sub(1)).into_iter();
    let line = |(place, row): (usize, String)| match row.strip_prefix(from).filter(|_| place == 0) {
        Some(rest) => Line::from(vec![from.to_owned().bold(), rest.to_owned().into()]),
        None => format!(" {row}").into(),
    };
    rows.enumerate().map(line).collect()
}

impl TalkPane {
    pub fn turn_to(&mut self, talk: Talk) {
        let key = |talk: &Talk| talk.other().map(|other| other.id);
        let mut drafts = std::mem::take(&mut self.drafts);
        drafts.insert(key(&self.talk), std::mem::take(&mut self.line));
        *self = Self {
            line: drafts.remove(&key(&talk)).unwrap_or_default(),
            drafts,
            talk,
            ..Self::default()
        };
    }

    /// The member whose new messages are seen as they come.
    pub fn reading(&self) -> Option<String> {
        self.talk.other().filter(|_| self.scrolled == 0).map(|other| other.name.to_string())
    }

    pub fn newest(&self) -> Option<&Message> {
        self.messages.first()
    }

    pub fn catch_up(
        &mut self,
        member: &Member,
        events: &Sender<Event>,
        area: Rect,
    ) -> club::Result<()> {
        let (area, news) = (
            areas(area)[1],
            self.news.get_or_insert_with(|| follow(member, self.talk.news(), events)),
        );
        // Each message takes a row at least.
        let needed = self.scrolled + usize::from(area.height.max(1));
        let has_news = self.scrolled == 0 && news.take();
        if has_news || needed > self.asked {
            let newest =
                self.messages.first().filter(|_| self.scrolled > 0).map_or(i64::MAX, |it| it.id);
            self.asked = needed;
            self.messages = member.messages_until(&self.talk, newest, needed)?;
            self.messages.first().map_or(Ok(()), |last| member.mark_seen(&self.talk, last))?;
        }
        if self.scrolled > 0 {
            let rows = self.lines(member, area.width.into(), Style::new()).count();
            self.scrolled = self.scrolled.min(rows.saturating_sub(area.height.into()));
        }
        Ok(())
    }

    pub fn scroll(&mut self, action: Action, rows: u16) {
        self.scrolled = match action {
            Action::Up | Action::PageUp => FURTHEST.min(self.scrolled + usize::from(rows)),
            _ => self.scrolled.saturating_sub(rows.into()),
        };
    }

    pub fn edit(&mut self, input: &Input) -> Transition {
        let (Input::Paste(text) | Input::Text(text)) = input else {
            return prompt::edit(&mut self.line, input);
        };
        let text = printable(text.trim());
        if self.line.value().chars().count() + text.chars().count() > LONGEST_MESSAGE {
            return Transition::Say(format!(
                "A message has at most {} characters.",
                grouped(LONGEST_MESSAGE)
            ));
        }
        self.insert(&text);
        Transition::Stay
    }

    fn insert(&mut self, text: &str) {
        text.chars().for_each(|c| _ = self.line.handle(InsertChar(c)));
    }

    /// Makes a mention of the word before the cursor.
    pub fn complete(&mut self, name_starting: impl Fn(&str) -> Option<String>) {
        let before = String::from_iter(self.line.value().chars().take(self.line.cursor()));
        let word = before.rsplit(' ').next().unwrap_or_default();
        let word = &word[word.rfind('@').unwrap_or(0)..];
        if let Some(name) = name_starting(word.trim_start_matches('@')) {
            let kept = self.line.cursor() - word.chars().count();
            while self.line.cursor() > kept {
                self.line.handle(DeletePrevChar);
            }
            self.insert(&format!("@{name} "));
        }
    }

    /// A message that is refused stays on the line.
    pub fn send(&mut self, member: &Member) -> Transition {
        if !self.line.value().trim().is_empty()
            && let Err(why) = member.say(&self.talk, self.line.value())
        {
            return told(Err(why));
        }
        (self.line, self.scrolled) = Default::default();
        Transition::Stay
    }

    /// From the bottom up. The day stands over its first message, unless all are of today.
    fn lines(
        &self,
        member: &Member,
        width: usize,
        accent: Style,
    ) -> impl Iterator<Item = Line<'_>> {
        let names = self.messages.iter().map(|message| text::width(&message.from));
        let column = names.filter(|&width| width <= WIDEST_NAME).max().unwrap_or(2) + 2;
        let is_narrow = width < NARROWEST_COLUMNS;
        let is_brief = is_narrow && matches!(self.talk, Talk::At(_));
        let indent = if is_narrow { 2 } else { column + "19:02 ".len() };
        let (widest, mention) =
            (if is_narrow { 0 } else { WIDEST_NAME }, format!("@{}", fold(&member.name)));
        let day = |time| member.club.local(time).date();
        let (today, oldest) = (day(member.club.now()), self.messages.last().map(|it| day(it.time)));
        self.messages.iter().enumerate().flat_map(
            move |(place, Message { from, text, time, .. })| {
                if is_brief {
                    return brief(from, text, width).into_iter().rev();
                }
                let style = if fold(text).contains(&mention) { accent } else { Style::new() };
                let mut rows = text::wrap(text, width.saturating_sub(indent))
                    .into_iter()
                    .map(|row| Span::styled(row, style));
                let name = Span::styled(
                    text::padded(from, column),
                    if **from == *member.name { accent } else { Style::new() },
                );
                let mut first = vec![
                    member.club.local(*time).strftime("%H:%M ").to_string().dim(),
                    name.bold(),
                ];
                first.extend((text::width(from) <= widest).then(|| rows.next()).flatten());
                let before = self.messages.get(place + 1).map(|it| day(it.time));
                let is_new_day = before != Some(day(*time)) && oldest != Some(today);
                let heading = is_new_day
                    .then(|| Line::from(day(*time).strftime("%A, %-d %B %Y").to_string().dim()));
                let rest = rows.map(|row| Line::from(vec![" ".repeat(indent).into(), row]));
                Vec::from_iter(heading.into_iter().chain([first.into()]).chain(rest))
                    .into_iter()
                    .rev()
            },
        )
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, member: &Member, is_typing: bool) {
        let ([rule, body, line], accent) = (areas(area), canvas.ink(Ink::Accent));
        let (title, silence) = match &self.talk {
            Talk::At(_) => {
                ("Chat".to_owned(), "Until the end, the players do not see what spectators say.")
            }
            Talk::With(other) => (
                format!("With {}", other.name),
                "Nobody else sees this talk. A message waits for a member who is away.",
            ),
            Talk::Room => (
                "Room".to_owned(),
                "Nothing has been said yet. Every member sees what is said here.",
            ),
        };
        canvas.rule(rule, &title, if self.scrolled > 0 { "more ↓" } else { "" });
        canvas.line(rule, title.bold().not_dim());
        if self.messages.is_empty() {
            canvas.prose(body, silence);
        }
        let lines = self.lines(member, body.width.into(), accent).skip(self.scrolled);
        let lines = Vec::from_iter(lines.take(body.height.into()));
        body.rows().zip(lines.into_iter().rev()).for_each(|(row, line)| _ = canvas.line(row, line));
        match is_typing {
            true => canvas.input(line, "> ", &self.line),
            false => _ = canvas.line(line, format!("> {}", self.line.value()).dim()),
        }
    }
}
