//! The command palette: every action of a screen with its keys, narrowed as the user types.

use std::cmp::Reverse;

use crokey::KeyCombination;
use fuzzy_matcher::FuzzyMatcher;
use fuzzy_matcher::skim::SkimMatcherV2;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::{Clear, Widget};

use super::prompt;
use crate::board::Ink;
use crate::text;
use crate::ui::canvas::inset;
use crate::ui::keymap::{self, Keymap};
use crate::ui::prelude::*;
use crate::ui::stepping::stepped;

const MOST_ROWS: u16 = 10;
const WIDEST: u16 = 56;

pub struct Palette {
    input: tui_input::Input,
    commands: Vec<Command>,
    selected: usize,
}

struct Command {
    action: Action,
    description: &'static str,
    keys: String,
}

struct Areas {
    whole: Rect,
    rule: Rect,
    input: Rect,
    rows: Rect,
}

impl Palette {
    pub fn new(keymap: &Keymap, mode: Mode) -> Self {
        let bindings = keymap.bindings(mode).chain(keymap.bindings(Mode::Everywhere));
        let commands =
            bindings.filter(|binding| binding.action != Action::Palette).map(|binding| {
                let works = |key: &&KeyCombination| {
                    keymap.action(mode, (**key).into()) == Some(binding.action)
                };
                let keys = binding.keys.iter().filter(works).map(keymap::label);
                let keys = Vec::from_iter(keys).join(" ");
                Command { action: binding.action, description: binding.description, keys }
            });
        Self { input: Default::default(), commands: commands.collect(), selected: 0 }
    }

    fn choose(&self) -> Transition {
        let chosen = self.matches().get(self.selected).map(|command| command.action);
        chosen.map_or(Transition::Stay, |action| Transition::Close.then(Transition::Act(action)))
    }

    /// The best first. Each word must match, in any order.
    fn matches(&self) -> Vec<&Command> {
        let (matcher, typed) =
            (SkimMatcherV2::default().ignore_case(), text::narrow(self.input.value()));
        let score = |command: &Command| {
            let text = format!("{} {}", command.description, command.keys);
            typed
                .split_whitespace()
                .map(|word| matcher.fuzzy_match(&text, word))
                .sum::<Option<i64>>()
        };
        let mut scored = Vec::from_iter(
            self.commands.iter().filter_map(|command| Some((score(command)?, command))),
        );
        scored.sort_by_key(|&(score, _)| Reverse(score));
        scored.into_iter().map(|(_, command)| command).collect()
    }

    fn top(&self, rows: Rect) -> usize {
        (self.selected + 1).saturating_sub(rows.height.into())
    }
}

impl Screen for Palette {
    fn mode(&self) -> Mode {
        Mode::Typing
    }

    fn kind(&self) -> Kind {
        Kind::Popup
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let (rows, matches) = (areas(cx.screen).rows, self.matches().len());
        match *input {
            Input::Action(Action::Cancel) => Transition::Close,
            Input::Action(Action::Open) => self.choose(),
            Input::Action(action) | Input::Wheel(action, _) => {
                self.selected =
                    stepped(self.selected, action, rows.height.into(), matches.saturating_sub(1));
                Transition::Stay
            }
            Input::Click(at) => {
                self.selected = self.top(rows) + usize::from(at.y.saturating_sub(rows.y));
                if rows.contains(at) && self.selected < matches {
                    self.choose()
                } else {
                    Transition::Close
                }
            }
            _ => {
                self.selected = 0;
                prompt::edit(&mut self.input, input)
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, &Context { screen, .. }: &Context) {
        let (areas, matches) = (areas(screen), self.matches());
        Clear.render(areas.whole, canvas.buffer);
        let close = format!("{} closes", canvas.keymap.label(Mode::Typing, &[Action::Cancel]));
        let note = format!("{} of {}, {close}", matches.len(), self.commands.len());
        canvas.rule(areas.rule, "Commands", &note);
        canvas.input(areas.input, "> ", &self.input);
        if matches.is_empty() {
            canvas.line(areas.rows, "No command matches.".dim());
        }
        let shown = matches.into_iter().enumerate().skip(self.top(areas.rows));
        for (row, (place, command)) in areas.rows.rows().zip(shown) {
            let keys = Span::styled(&command.keys, canvas.ink(Ink::Accent));
            canvas.ends(row, command.description, keys, 4);
            if place == self.selected {
                canvas.select(row);
            }
        }
    }
}

/// It takes the whole width at the foot of the screen. The line being typed is above the last row,
/// where an input method has room for its candidates.
fn areas(screen: Rect) -> Areas {
    use Constraint::{Fill, Length};
    let [_, whole] = Layout::vertical([Fill(1), Length(MOST_ROWS + 2)]).areas(screen);
    let [rule, input, rows] = Layout::vertical([Length(1), Length(1), Fill(1)]).areas(inset(whole));
    Areas { whole, rule, input, rows: Rect { width: rows.width.min(WIDEST), ..rows } }
}
