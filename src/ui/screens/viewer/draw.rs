//! Draws the viewer's screen: its parts, and the rows above and below them.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::layout::Areas;
use super::{Browsable, Viewer, autoplay};
use crate::board::{Figure, Ink};
use crate::game::Outcome;
use crate::game::shogi::ending::Marker;
use crate::record::{NodeId, Step};
use crate::text::count;
use crate::ui::action::Action::*;
use crate::ui::canvas::dotted;
use crate::ui::choices::Choices;
use crate::ui::prelude::*;
use crate::ui::screen::Document;
use crate::ui::widgets::entry;

const HINTS: Hints = hints![
    Back Forward "move", PreviousRecord NextRecord "record", TryMoves "try", Edit "edit",
    Flip "flip", Info "info", Leave "back", Analyze "analyse", Review "review", Play "play",
    GuessMoves "guess", ToggleTree "tree", ToggleBook "book", Search "search"
];
const FINISHED_GO_HINTS: Hints = hints![
    Back Forward "move", Score "count", PreviousRecord NextRecord "record", TryMoves "try", Edit "edit",
    Info "info", Leave "back", Review "review", Play "play"
];
const VARIATION_HINTS: Hints = hints![
    Back Forward "move", MainLine "main line", TryMoves "try", Edit "edit", Flip "flip",
    Info "info", Leave "back", ToggleTree "tree", Search "search"
];
const EDITING_HINTS: Hints = hints![
    Save "save", TryMoves "try", Edit "edit", EditComment "comment", Glyph "glyph",
    Undo "undo", Leave "back"
];
const ANALYSIS_HINTS: Hints = hints![
    Back Forward "move", TryMoves "try", AddLine "add", Review "review", Play "play on", Analyze "stop",
    Leave "back"
];
const REVIEWED_HINTS: Hints = hints![
    Back Forward "move", NextSwing "next swing", Save "save", Undo "undo", TryMoves "try",
    Leave "back"
];
const POINTING_HINTS: Hints = hints![
    Cancel "done", Left Right Up Down "point", Open "put", Complete "next", Delete "clear",
    Undo "undo", Save "save", Help "help"
];
const WRITING_HINTS: Hints = hints![Cancel "done", NewLine "new line", Save "save"];
const TREE_HINTS: Hints = hints![
    Back Forward "move", Up Down "line", ToggleTree "move list", MainLine "main line", Leave "back"
];
const SEARCH_HINTS: Hints = hints![
    NextStop PreviousStop "match", Cancel "end search", Back Forward "move"
];
const COMMENT_HINTS: Hints = hints![Cancel "close", Up Down "scroll", Back Forward "move"];

impl<G: Browsable> Viewer<G> {
    pub(super) fn draw_screen(&self, canvas: &mut Canvas, cx: &Context) {
        let choices = &cx.choices;
        let (areas, figure) = (self.areas(cx.viewport()), self.figure(choices));
        self.draw_title(canvas, areas.title, cx);
        self.draw_board(canvas, areas.board, &figure, choices);
        if let Some(pointer) = self.pointer {
            let toolbox = self.toolbox(pointer, cx.viewport());
            let is_told = toolbox.draw(canvas, areas.tools, pointer.mode);
            let warning = toolbox
                .warning
                .filter(|_| !is_told)
                .map(|it| Span::styled(it, canvas.ink(Ink::Warning)));
            let message = cx.notice.clone().map(Stylize::dim).or(warning).map(Line::from);
            return self.draw_foot(canvas, &areas, message, choices);
        }
        self.draw_players(canvas, areas.players);
        self.draw_graph(canvas, &areas);
        self.draw_moves_rule(canvas, &areas, cx.viewport());
        self.draw_moves(canvas, &areas, cx.viewport());
        self.draw_comment(canvas, &areas, cx.viewport());
        self.draw_analysis(canvas, areas.analysis, choices);

        let best_line =
            || self.analysis_lines(canvas, areas.message.width, choices).into_iter().next();
        let message = self.message(canvas, &figure, cx).map(Line::from);
        let message = message.or_else(|| best_line().filter(|_| areas.analysis.is_empty()));
        self.draw_foot(canvas, &areas, message, choices);
        let keys = canvas.keymap.label(Mode::Viewer, &[Faster, Slower]);
        canvas.badge = choices.is_autoplaying.then(|| format!("▸ {}  {keys}", autoplay::speed(cx)));
        canvas.badge = canvas.badge.take().or_else(|| self.lesson_badge());
        if let Some(entry) = &self.entry {
            entry.draw(canvas, areas.entry);
        }
    }

    fn draw_foot(
        &self,
        canvas: &mut Canvas,
        areas: &Areas,
        message: Option<Line>,
        choices: &Choices,
    ) {
        if areas.message != areas.keys || message.is_none() {
            canvas.key_bar(areas.keys, self.mode(), self.hints(choices));
        }
        canvas.line(areas.message, message.unwrap_or_default());
        canvas.prompt_row = areas.message;
    }

    fn draw_title(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let header = &self.record.header;
        let date = header.date().map(|date| format!("  {date}")).unwrap_or_default();
        let (is_starred, file_name) =
            (cx.stars.contains(self.star.identity), self.origin.source.file_name());
        let star = Span::styled(if is_starred { "★ " } else { "" }, canvas.ink(Ink::Warning));
        let title = vec![star, header.headline().unwrap_or(&file_name).bold(), date.into()];
        let verdict = header.verdict().filter(|_| !self.hides_answer);
        let verdict =
            verdict.map(|verdict| crate::text::fit(&verdict, usize::from(area.width) / 4, "…"));
        let unsaved = if self.is_saved() { "" } else { "unsaved  " };
        let place = self.loose.as_ref().map_or_else(|| cx.list.place(), |loose| loose.place());
        let facts = dotted([header.is_deleted.then(|| "deleted".to_owned()), verdict, Some(place)]);
        canvas.ends(
            area,
            title,
            vec![Span::styled(unsaved, canvas.ink(Ink::Warning).bold()), facts.dim()],
            5,
        );
    }

    /// It carries the evaluation when the graph has no room.
    fn draw_moves_rule(&self, canvas: &mut Canvas, areas: &Areas, view: Viewport) {
        let (tree, node) = (&self.record.tree, self.cursor.node());
        let opening = self.record.opening_at(node).map(|opening| opening.short());
        let title = match () {
            _ if view.choices.shows_tree => dotted([Some("Tree".to_owned()), opening]),
            _ if self.is_in_variation() => dotted([Some("Variation".to_owned()), opening]),
            _ => opening.unwrap_or_else(|| "Moves".to_owned()),
        };
        let [here, end] =
            [node, tree.end_of_line(node)].map(|node| self.moves_counted(tree.ply(node)));
        let overflow = areas.is_book.then(|| self.comment_overflow(areas, view));
        let note = dotted([
            overflow.and_then(|overflow| self.overflow_note(canvas, overflow)),
            self.evaluation().filter(|_| areas.graph.is_empty()),
            Some(format!("{here}/{end}")),
        ]);
        canvas.rule(areas.moves_rule, &title, if self.hides_answer { "" } else { &note });
    }

    /// Where a move and its reply share a number, that number.
    fn moves_counted(&self, plies: usize) -> usize {
        let number = |plies| self.record.start.number_after(plies).0;
        match plies.checked_sub(1) {
            _ if !G::KIND.numbers_pairs() => plies,
            Some(before) => number(before),
            None => number(0).saturating_sub(1),
        }
    }

    fn hints(&self, choices: &Choices) -> Hints {
        match () {
            _ if self.entry.is_some() => entry::HINTS,
            _ if self.pointer.is_some() => POINTING_HINTS,
            _ if self.writing.is_some() => WRITING_HINTS,
            _ if self.is_comment_enlarged => COMMENT_HINTS,
            _ if self.search.is_some() => SEARCH_HINTS,
            _ if !self.is_saved() && self.evaluations.is_some() => REVIEWED_HINTS,
            _ if !self.is_saved() => EDITING_HINTS,
            _ if choices.shows_analysis => ANALYSIS_HINTS,
            _ if choices.shows_tree => TREE_HINTS,
            _ if self.is_in_variation() => VARIATION_HINTS,
            _ if G::PLACES_STONES && self.record.tree.next(self.cursor.node()).is_none() => {
                FINISHED_GO_HINTS
            }
            _ => HINTS,
        }
    }

    /// The most pressing thing that there is to say.
    fn message(&self, canvas: &Canvas, figure: &Figure, cx: &Context) -> Option<Span<'static>> {
        let (warnings, node) = (&self.record.warnings, self.cursor.node());
        let warn = |text: String| Span::styled(text, canvas.ink(Ink::Warning));
        let is_check = canvas.look.is_plain() && self.cursor.position().shows_check();
        let summary = (self.record.tree.ply(node) == 0 && !warnings.is_empty()).then(|| {
            let key = canvas.keymap.label(Mode::Viewer, &[Info]);
            let count = count(warnings.len(), "warning");
            warn(format!("This record has {count}. Press {key} for details."))
        });
        (cx.notice.clone().map(Stylize::dim))
            .or_else(|| self.review_progress(cx))
            .or_else(|| self.warnings.get(&node).cloned().map(warn))
            .or_else(|| Some(self.search.as_ref()?.progress(node).dim()))
            .or_else(|| self.ending(node).map(Span::from))
            .or(is_check.then(|| "Check.".bold()))
            .or_else(|| (!figure.notes.is_empty()).then(|| figure.notes.join(", ").into()))
            .or_else(|| self.transposition_note(cx).map(Stylize::dim))
            .or(summary)
    }

    /// How the game ends here, by the record's word or on the board.
    fn ending(&self, node: NodeId) -> Option<String> {
        if let Step::End(marker) = self.record.tree.step(node) {
            let how = Marker::from_kif(marker).map_or(&**marker, |known| known.english);
            return Some(match self.record.header.winner.filter(|_| !self.is_in_variation()) {
                Some(Outcome::Win(side)) => format!("{how}: {} wins.", G::KIND.side_name(side)),
                _ => format!("{how}."),
            });
        }
        Some(match self.cursor.position().outcome()? {
            Outcome::Win(side) => format!("{} has won on the board.", G::KIND.side_name(side)),
            Outcome::Draw => "The position is a draw.".to_owned(),
        })
    }
}
