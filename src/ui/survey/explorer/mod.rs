//! The explorer: a board, and the moves that the listed records played from it.

mod draw;
mod selecting;

use crossterm::event::KeyEvent;
use ratatui::layout::Position;
use selecting::Area;

use super::inquiry::Counts;
use super::{Answer, Cover, Next, Question, Scope};
use crate::board::{Draw, Orientation};
use crate::game::{Cells, GameKind, with_game};
use crate::library::{Branch, Narrowing, Sequels, Sought, Tally};
use crate::ui::action::Action::{self, *};
use crate::ui::canvas::{Canvas, Hints};
use crate::ui::choices::Choices;
use crate::ui::keymap::Mode;
use crate::ui::stage::Stage;
use crate::ui::stepping::cycled;
use crate::ui::widgets::entry::{Entered, MoveEntry, Placed};
use crate::ui::widgets::roll::Roll;

/// A line of play, and how the board is turned to look at it.
pub struct Route<G: Draw> {
    /// Each move so far, with the position in which it was made.
    pub behind: Vec<(G, G::Move)>,
    pub position: G,
    /// The moves that follow, the next one last.
    pub ahead: Vec<G::Move>,
    pub is_flipped: bool,
    pub orientation: Orientation,
}

struct Explorer<G: Draw> {
    route: Route<G>,
    /// The rectangle of a pattern search.
    area: Option<Area>,
    entry: Option<MoveEntry<G>>,
    /// `None` until the games from here have been counted.
    total: Option<Tally>,
    branches: Vec<Branch<G>>,
    roll: Roll,
}

pub fn explorer_from_start(game: GameKind, size: Option<(u8, u8)>) -> Box<dyn Cover> {
    with_game!(game, G => Route::<G> {
        behind: Vec::new(),
        position: G::start_on(size),
        ahead: Vec::new(),
        is_flipped: false,
        orientation: Orientation::default(),
    }
    .explore())
}

impl<G: Draw> Route<G> {
    pub fn explore(self) -> Box<dyn Cover> {
        let (branches, roll) = (Vec::new(), Roll::default());
        Box::new(Explorer { route: self, area: None, entry: None, total: None, branches, roll })
    }
}

impl<G: Draw> Explorer<G> {
    fn sought(&self) -> Sought {
        let position = &self.route.position;
        let corners = self.area.as_ref().and_then(Area::settled);
        corners.map_or_else(
            || Sought::position(position, true),
            |corners| Sought::area(position, corners),
        )
    }

    fn play(&mut self, before: G, mv: G::Move) {
        let route = &mut self.route;
        if route.ahead.pop() != Some(mv) {
            route.ahead.clear();
        }
        route.position = before.clone();
        route.position.play(mv);
        route.behind.push((before, mv));
        self.forget_counts();
    }

    fn go_back(&mut self, moves: usize) {
        for _ in 0..moves {
            let Some((before, mv)) = self.route.behind.pop() else { break };
            self.route.position = before;
            self.route.ahead.push(mv);
            self.forget_counts();
        }
    }

    fn forget_counts(&mut self) {
        (self.total, self.branches, self.roll) = (None, Vec::new(), Roll::default());
    }

    /// Into the selected move or, where the records have none, along the route.
    fn go_on(&mut self) -> Next {
        let selected = self.branches.get(self.roll.selected).map(|it| (it.before.clone(), it.mv));
        let along = self.route.ahead.last().map(|&mv| (self.route.position.clone(), mv));
        selected.or(along).map_or(Next::Say("No game goes on from here."), |(before, mv)| {
            self.play(before, mv);
            Next::Stay
        })
    }

    fn start_moving(&mut self, stage: Stage) {
        let (board, last) = (self.board(stage), self.route.behind.last().map(|it| it.1));
        let entry =
            MoveEntry::new((&board, self.areas(stage).board), last, stage.choices.notation::<G>());
        self.entry = Some(entry);
    }

    /// Lets the move entry take something, and says whether it was of use.
    fn enter(
        &mut self,
        stage: Stage,
        take: impl FnOnce(&mut MoveEntry<G>, Placed<G>) -> Entered<G::Move>,
    ) -> bool {
        let board_area = self.areas(stage).board;
        let Some(mut entry) = self.entry.take() else { return false };
        let entered = take(&mut entry, (&self.board(stage), board_area));
        match entered {
            Entered::Move(mv) => self.play(self.route.position.clone(), mv),
            _ => self.entry = Some(entry),
        }
        !matches!(entered, Entered::Ignored)
    }

    fn branches_of(&self, sequels: &Sequels) -> Vec<Branch<G>> {
        match &self.area {
            Some(area) if sequels.sought.is_pattern => area.branches(&self.route.position, sequels),
            _ => sequels.branches(&self.route.position),
        }
    }
}

impl<G: Draw> Cover for Explorer<G> {
    fn mode(&self) -> Mode {
        match &self.area {
            _ if self.entry.is_some() => Mode::Moving,
            Some(area) if area.settled().is_none() => Mode::Selecting,
            _ => Mode::Explorer,
        }
    }

    fn question(&self, _: &Choices) -> Option<Question> {
        Some(Question::Sequels(self.sought()))
    }

    fn needs_moves(&self) -> bool {
        true
    }

    /// The selection stays on its move, and starts on the route's next.
    fn take(&mut self, answer: Answer, _: &Choices) {
        let Counts::Sequels(Some(sequels)) = answer.counts else { return };
        let selected = self.branches.get(self.roll.selected).map(|it| it.mv);
        let wanted = selected.or(self.route.ahead.last().copied());
        (self.total, self.branches) = (Some(sequels.total), self.branches_of(&sequels));
        self.roll.selected = self.branches.iter().position(|it| Some(it.mv) == wanted).unwrap_or(0);
    }

    fn act(&mut self, action: Action, stage: Stage) -> Next {
        if self.enter(stage, |entry, board| entry.act(action, board)) {
            return Next::Stay;
        }
        match action {
            Flip => self.route.is_flipped ^= true,
            _ if self.entry.is_some() => {
                _ = self.entry.take_if(|_| matches!(action, Cancel | Back))
            }
            _ if self.mode() == Mode::Selecting => self.select(action, stage),
            SelectArea if G::KIND != GameKind::Go => return Next::Say("Only Go has patterns."),
            SelectArea => self.start_selecting(stage),
            Cancel if self.area.take().is_some() => self.forget_counts(),
            Cancel | Leave => return Next::Close,
            Forward => return self.go_on(),
            Back => self.go_back(1),
            First => self.go_back(usize::MAX),
            TryMoves => self.start_moving(stage),
            NextGame => {
                let next = cycled(&GameKind::ALL, G::KIND, 1);
                return Next::Become(explorer_from_start(next, None));
            }
            FindPosition => {
                let name = if self.area.is_some() { "pattern" } else { "position" };
                return Next::List(Narrowing::Reaching(self.sought()), name.to_owned());
            }
            _ => self.roll.step(action, self.areas(stage).rows, self.branches.len()),
        }
        Next::Stay
    }

    fn click(&mut self, at: Position, stage: Stage) -> Next {
        let areas = self.areas(stage);
        let site = self.board(stage).site_at(at, areas.board);
        if self.mode() == Mode::Selecting {
            if let Some(site) = site {
                self.select_at(site);
            }
        } else if let Some(place) = self.roll.place_at(at, areas.rows, self.branches.len()) {
            self.entry = None;
            return if self.roll.click(place) { self.go_on() } else { Next::Stay };
        } else {
            if site.is_some() && self.entry.is_none() {
                self.start_moving(stage);
            }
            self.enter(stage, |entry, board| entry.click(at, board, areas.foot));
        }
        Next::Stay
    }

    fn type_key(&mut self, key: KeyEvent, stage: Stage) {
        self.enter(stage, |entry, _| entry.type_key(key));
    }

    fn draw(&self, canvas: &mut Canvas, stage: Stage, scope: &Scope) {
        self.draw_screen(canvas, stage, scope);
    }

    fn hints(&self) -> Hints {
        self.key_hints()
    }
}
