//! What marking the board and setting it up share: a cursor, and a tool that is used where it is.

use super::{Browsable, Viewer};
use crate::board::{Board, Highlight, Site};
use crate::game::Spot;
use crate::text;
use crate::ui::action::Action::*;
use crate::ui::input::typed;
use crate::ui::prelude::*;
use crate::ui::screens::prompt::Prompt;
use crate::ui::widgets::toolbox::Toolbox;

#[derive(Clone, Copy)]
pub struct Pointer {
    /// [`Mode::Marking`] or [`Mode::SettingUp`].
    pub mode: Mode,
    pub spot: Spot,
    /// Its place in the toolbox.
    pub tool: usize,
    /// Where an arrow starts that has no end yet.
    pub held: Option<Spot>,
}

impl Pointer {
    pub fn highlights(&self) -> impl Iterator<Item = (Site, Highlight)> {
        let held = self.held.map(|spot| (Site::Board(spot), Highlight::Chosen));
        [(Site::Board(self.spot), Highlight::Cursor)].into_iter().chain(held)
    }
}

impl<G: Browsable> Viewer<G> {
    pub(super) fn start_pointing(&mut self, mode: Mode, view: Viewport) {
        (self.entry, self.is_comment_enlarged) = (None, false);
        self.pointer = Some(Pointer { mode, spot: (0, 0), tool: 0, held: None });
        let last = self.record.tree.move_at(self.cursor.node());
        self.put_cursor(last.and_then(|mv| Some(G::routes(mv).first()?.to)), view);
    }

    /// In the middle, if the board has no such site.
    pub(super) fn put_cursor(&mut self, site: Option<Site>, view: Viewport) {
        let found =
            self.board(view.choices, view.look).site_or_middle(site, self.areas(view).board);
        if let (Some(Site::Board(spot)), Some(pointer)) = (found, &mut self.pointer) {
            pointer.spot = spot;
        }
    }

    pub(super) fn toolbox(&self, pointer: Pointer, view: Viewport) -> Toolbox {
        match pointer.mode {
            Mode::Marking => Self::marks_on_offer(pointer, view.look),
            _ => self.pieces_on_offer(pointer, view.look),
        }
    }

    /// `None` if the input means what it does in the viewer.
    pub(super) fn point(&mut self, input: &Input, view: Viewport) -> Option<Transition> {
        // An undo may have brought back a smaller board.
        self.put_cursor(Some(Site::Board(self.pointer?.spot)), view);
        let (mut pointer, areas) = (self.pointer?, self.areas(view));
        let highlights = Vec::from_iter(pointer.highlights());
        let board = Board { highlights: &highlights, ..self.board(view.choices, view.look) };
        let toolbox = self.toolbox(pointer, view);
        let (tools, mut is_used) = (toolbox.tool_count(), false);
        match *input {
            Input::Action(action) if let Some(direction) = action.direction() => {
                if let Some(Site::Board(spot)) =
                    board.neighbour(Site::Board(pointer.spot), direction, areas.board)
                {
                    pointer.spot = spot;
                }
            }
            Input::Action(Complete) => pointer.tool = (pointer.tool + 1) % tools,
            Input::Action(CompleteBack) => pointer.tool = (pointer.tool + tools - 1) % tools,
            Input::Action(Cancel) if pointer.held.is_some() => pointer.held = None,
            Input::Action(TypeSquares) => return Some(Self::ask_for_squares()),
            Input::Action(Open) => is_used = true,
            Input::Click(at) if let Some(tool) = toolbox.tool_at(at, areas.tools) => {
                pointer.tool = tool
            }
            Input::Click(at) if let Some(Site::Board(spot)) = board.site_at(at, areas.board) => {
                (pointer.spot, is_used) = (spot, true)
            }
            Input::Key(key) => {
                match typed(key).and_then(|c| text::narrow(&c.to_string()).chars().next()) {
                    Some(' ') => is_used = true,
                    Some(letter) if let Some(tool) = self.tool_typed(pointer, letter) => {
                        (pointer.tool, is_used) = (tool, true)
                    }
                    _ => {}
                }
            }
            _ if pointer.mode == Mode::Marking => return self.act_on_marks(input, pointer),
            _ => return self.act_on_start(input, pointer),
        }
        self.pointer = Some(pointer);
        if is_used {
            self.use_tool();
        }
        Some(Transition::Stay)
    }

    fn tool_typed(&self, pointer: Pointer, letter: char) -> Option<usize> {
        match pointer.mode {
            Mode::Marking => Self::mark_typed(letter),
            _ => self.piece_typed(pointer, letter),
        }
    }

    fn use_tool(&mut self) {
        match self.pointer {
            Some(pointer @ Pointer { mode: Mode::Marking, .. }) => self.put_mark(pointer),
            Some(pointer) => self.put_piece(pointer),
            None => {}
        }
    }

    /// The tool is used on each, in their order.
    fn ask_for_squares() -> Transition {
        let label =
            |_: &Context| if G::PLACES_STONES { "Points: " } else { "Squares: " }.to_owned();
        Prompt::open(label, |line, _| {
            let line = text::narrow(line).to_string();
            Transition::on(move |viewer: &mut Self, _| {
                let names = line.split([' ', ',']).filter(|name| !name.is_empty());
                let spots = names.map(|name| viewer.cursor.position().spot_named(name).ok_or(name));
                let spots = match Result::<Vec<_>, _>::from_iter(spots) {
                    Ok(spots) => spots,
                    Err(name) => return Transition::Say(format!("The board has no {name}.")),
                };
                for spot in spots {
                    viewer.pointer.iter_mut().for_each(|pointer| pointer.spot = spot);
                    viewer.use_tool();
                }
                Transition::Stay
            })
        })
    }
}
