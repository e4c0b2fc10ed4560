//! The count of a Go board, with its sum laid out. The user says which groups are dead.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use strum::VariantArray;

use crate::board::{Board, Highlight, Ink, Site, View};
use crate::game::go::{Count, Go, Point, Rules};

use crate::library::Lane;
use crate::record::Tags;
use crate::study::{Counted, mark_territory};
use crate::text;
use crate::ui::action::Action::*;
use crate::ui::jobs::{Job, finished};
use crate::ui::prelude::*;
use crate::ui::stepping::cycled;
use crate::ui::viewport::share;

const RECORD_HINTS: Hints = hints![
    Left Right Up Down "point", Open "dead or alive", RecordCount "write", NextRules "rules",
    Cancel "back"
];
const GAME_HINTS: Hints = hints![
    Left Right Up Down "point", Open "dead or alive", Cancel "done", Undo "play on", Save "save"
];

/// Takes a count to the screen below.
pub type Keep = fn(Counted) -> Transition;

#[derive(Clone, Copy)]
pub enum Purpose {
    /// The count is kept when the user says.
    Record(Keep),
    /// The count is the game's result, and is kept at every change.
    Game(Keep),
}

pub struct Scoring {
    purpose: Purpose,
    position: Go,
    job: Option<Job<Counted>>,
    counted: Option<Counted>,
    cursor: Option<Site>,
    pub view: View,
    pub is_flipped: bool,
    pub subtitle: String,
    /// The result that the record gives.
    pub stated: Option<String>,
}

impl Scoring {
    pub fn new(
        position: Go,
        purpose: Purpose,
        count: impl FnOnce() -> Counted + Send + 'static,
        cx: &Context,
    ) -> Self {
        let job = Some(cx.jobs.start(Lane::Quick, |_| count()));
        let (counted, cursor, view, is_flipped, subtitle, stated) = Default::default();
        Self { purpose, position, job, counted, cursor, view, is_flipped, subtitle, stated }
    }

    fn board<'a>(&'a self, view: Viewport<'a>) -> (Board<'a, Go>, Rect, Rect) {
        let board = Board {
            flipped: self.is_flipped,
            view: self.view,
            size: view.choices.size,
            ..Board::new(&self.position, view.look)
        };
        let (area, panel) = share(&board, frame(view.screen)[1]);
        (board, area, panel)
    }

    fn change(&mut self, counted: Counted) -> Transition {
        self.counted = Some(counted.clone());
        match self.purpose {
            Purpose::Game(keep) => keep(counted),
            Purpose::Record(_) => Transition::Stay,
        }
    }

    fn toggle(&mut self) -> Transition {
        let toggled = match (&self.counted, self.cursor) {
            (Some(counted), Some(Site::Board((x, y)))) => counted.toggled(Point { x, y }),
            _ => None,
        };
        toggled.map_or(Transition::say("Point at a group to make it dead or alive."), |it| {
            self.change(it)
        })
    }

    fn next_rules(&mut self) -> Transition {
        let Some(counted) = &self.counted else { return Transition::Stay };
        self.position.conditions.named_rules =
            Some(cycled(Rules::VARIANTS, counted.count.rules(), 1));
        self.change(counted.under(self.position.conditions))
    }

    /// The result comes first, since a small screen shows no more.
    fn lines(&self, counted: &Counted, canvas: &Canvas, width: usize) -> Vec<Line<'static>> {
        let count = &counted.count;
        let result = Span::styled(
            format!(" {} ", count.result()),
            canvas.ink(Ink::Accent).bold().reversed(),
        );
        let verdict = match count.verdict() {
            _ if counted.unsettled() > 0 => "so far".to_owned(),
            words if result.width() + words.len() < width => words,
            words => words.replace(" points", ""),
        };
        let mut lines = vec![Line::from(vec![result, " ".into(), verdict.into()])];
        let table = count.table();
        lines.extend(table.iter().enumerate().map(|(row, (label, [black, white]))| {
            let text = format!("{label:10}{black:>7}{white:>8}");
            Line::from(match row {
                0 => text.dim(),
                _ if row + 1 == table.len() => text.bold(),
                _ => text.into(),
            })
        }));
        let unsettled = Some(counted.unsettled()).filter(|&points| points > 0).map(|points| {
            let words = format!("{points} points are unsettled, so the count is not final.");
            (words, canvas.ink(Ink::Warning))
        });
        let is_plain = canvas.look.is_plain();
        let notes = [
            self.stated.as_ref().map(|result| format!("The record says {result}.")),
            counted.is_marked().then(|| "The territory is as the record marks it.".to_owned()),
            (!count.voided().is_empty()).then(|| {
                let cross = if is_plain { "*" } else { "×" };
                format!("{cross} is no territory: it must be filled, or lies in a seki.")
            }),
        ];
        let notes = notes.into_iter().flatten().map(|words| (words, Style::new().dim()));
        for (words, style) in unsettled.into_iter().chain(notes) {
            lines.push(Line::default());
            lines.extend(text::wrap(&words, width).into_iter().map(|row| Line::styled(row, style)));
        }
        lines
    }
}

/// The territory, and a cross on each enclosed point that is none.
pub fn marks(count: &Count) -> Tags {
    let mut marks = Tags::default();
    mark_territory(count, &mut marks);
    for &point in count.voided() {
        marks.push("MA", point.to_sgf());
    }
    // A dead stone may lie outside all territory.
    for (point, side) in
        count.dead().iter().filter_map(|&at| Some((at, count.position().stone_at(at)?)))
    {
        if !count.territory(!side).contains(&point) {
            marks.push(["TW", "TB"][side], point.to_sgf());
        }
    }
    marks
}

impl Screen for Scoring {
    fn mode(&self) -> Mode {
        Mode::Scoring
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let (board, area, _) = self.board(cx.viewport());
        let highlights = &Vec::from_iter(self.cursor.map(|site| (site, Highlight::Cursor)));
        let board = Board { highlights, ..board };
        match (input, self.purpose) {
            (&Input::Click(at), _) if let Some(site) = board.site_at(at, area) => {
                self.cursor = Some(site);
                self.toggle()
            }
            (Input::Action(action), _) if let Some(direction) = action.direction() => {
                let next = self.cursor.and_then(|site| board.neighbour(site, direction, area));
                self.cursor = next.or(self.cursor);
                Transition::Stay
            }
            (Input::Action(Open), _) => self.toggle(),
            (Input::Action(Cancel), _) => Transition::Close,
            (Input::Action(NextRules), Purpose::Record(_)) => self.next_rules(),
            (&Input::Action(action @ (RecordCount | Save)), Purpose::Record(keep)) => {
                let kept =
                    Transition::Close.then(self.counted.clone().map_or(Transition::Stay, keep));
                if action == Save { kept.then(Transition::Act(Save)) } else { kept }
            }
            (&Input::Action(action @ (Undo | Save | Play | OpenInViewer)), Purpose::Game(_)) => {
                Transition::Close.then(Transition::Act(action))
            }
            (Input::Wheel(..), _) => Transition::Stay,
            _ => Transition::FallThrough,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (board, area, panel) = self.board(cx.viewport());
        let title = vec!["Count".bold(), "  ".into(), self.subtitle.as_str().into()];
        canvas.ends(frame(cx.screen)[0], title, self.position.conditions.describe_rules(), 7);
        let highlights = &Vec::from_iter(self.cursor.map(|site| (site, Highlight::Cursor)));
        let marks = self.counted.as_ref().map(|counted| marks(&counted.count));
        canvas.board(&Board { highlights, marks: marks.as_ref(), ..board }, area);
        let mut lines = match &self.counted {
            Some(counted) => self.lines(counted, canvas, panel.width.into()),
            None => vec!["Counting…".dim().into()],
        };
        if usize::from(panel.height) > lines.len() {
            lines.insert(1, Line::default());
        }
        panel.rows().zip(lines).for_each(|(row, line)| _ = canvas.line(row, line));
        let is_game = matches!(self.purpose, Purpose::Game(_));
        cx.draw_footer(canvas, self.mode(), if is_game { GAME_HINTS } else { RECORD_HINTS });
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        let Some(counted) = finished(&mut self.job) else { return Transition::Stay };
        let (board, area, _) = self.board(cx.viewport());
        self.cursor = board.site_or_middle(None, area);

        self.change(counted)
    }

    fn readiness(&self, _: Option<Action>, _: &Context) -> Readiness {
        Readiness::unless(self.job.is_some())
    }
}
