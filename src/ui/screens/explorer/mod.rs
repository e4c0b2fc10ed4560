//! The explorer: a board, and the moves that the listed records played from it.

mod area;
mod draw;
mod moves;
mod pattern;
mod picks;

use pattern::Pattern;
use ratatui::layout::Position;

use super::latest::LatestGames;
use super::library::{narrow, narrow_to_board};
use super::stats::Stats;
use super::{Browsable, repertoire};
use crate::board::{Orientation, Site};
use crate::game::{Cells, GameKind, with_game};
use crate::library::{Branch, Listing, Narrowing, NextMoves, PositionQuery, Tally, opening_of};
use crate::record::Opening;
use crate::ui::action::Action::*;
use crate::ui::prelude::*;
use crate::ui::stepping::cycled;
use crate::ui::widgets::entry::{Entered, MoveEntry};
use crate::ui::widgets::scroll::ScrollState;

/// A line of play, and how the board is turned to look at it.
pub struct ExploredLine<G: Browsable> {
    /// Each move so far, with the position in which it was made.
    pub behind: Vec<(G, G::Move)>,
    pub position: G,
    /// The moves that follow, the next one last.
    pub ahead: Vec<G::Move>,
    pub is_flipped: bool,
    pub orientation: Orientation,
    /// Adds the moves so far to the record that the line is from.
    pub keep: Option<Keep<G::Move>>,
}

type Keep<M> = fn(Vec<M>) -> Transition;

pub const NO_RECORD_TO_ADD_TO: &str = "Open the explorer from a record to add its moves there.";

struct Explorer<G: Browsable> {
    route: ExploredLine<G>,
    pattern: Option<Pattern>,
    entry: Option<MoveEntry<G>>,
    stats: Stats<PositionQuery, Option<NextMoves>>,
    /// `None` until the games from here have been counted.
    total: Option<Tally>,
    branches: Vec<Branch<G>>,
    scroll: ScrollState,
    games: LatestGames,
    /// The latest and the top games, of which `games` shows one kind.
    both_games: [Listing; 2],
    /// `None` until the user has chosen between them.
    wants_top: Option<bool>,
}

pub fn from_start(game: GameKind, size: Option<(u8, u8)>) -> Box<dyn Screen> {
    with_game!(game, G => ExploredLine::<G> {
        behind: Vec::new(),
        position: G::start_on(size),
        ahead: Vec::new(),
        is_flipped: false,
        orientation: Orientation::default(),
        keep: None,
    }
    .explore())
}

impl<G: Browsable> ExploredLine<G> {
    pub fn explore(self) -> Box<dyn Screen> {
        Box::new(Explorer {
            route: self,
            pattern: None,
            entry: None,
            stats: Stats::default(),
            total: None,
            branches: Vec::new(),
            scroll: ScrollState::default(),
            games: LatestGames::default(),
            both_games: Default::default(),
            wants_top: None,
        })
    }

    /// The name of the line, and with `next` of the line after that move.
    fn opening(&self, next: Option<&Branch<G>>) -> Option<Opening<'static>> {
        let positions = self.behind.iter().map(|it| &it.0).chain([&self.position]).cloned();
        opening_of(positions.chain(next.map(Branch::after)))
    }

    fn allows(&self, branch: &Branch<G>) -> bool {
        branch.before.turn() == self.position.turn()
            && self.position.legal_moves().contains(&branch.mv)
    }
}

impl<G: Browsable> Explorer<G> {
    fn sought(&self) -> PositionQuery {
        let position = &self.route.position;
        let pattern = self.pattern.as_ref().and_then(|pattern| pattern.sought(position));
        pattern.unwrap_or_else(|| PositionQuery::position(position, true))
    }

    fn has_picks(&self) -> bool {
        matches!(self.pattern, Some(Pattern::Picks(_)))
    }

    /// A player's games come latest first, and others by rating if they have one.
    fn shows_top(&self) -> bool {
        let top = &self.both_games[1];
        let is_players = top.request.narrowings.iter().any(|it| matches!(it, Narrowing::Games(_)));
        top.len() > 0 && self.wants_top.unwrap_or(!is_players)
    }

    fn show_games(&mut self) {
        self.games.is_wanted = self.wants_top.is_some();
        self.games.show(self.both_games[usize::from(self.shows_top())].clone());
    }

    /// Where the moves leave the games no room, the first press only brings them into view.
    fn turn_games(&mut self, view: Viewport) -> Transition {
        let is_in_view = !self.areas(view).games.is_empty();
        self.wants_top = Some(self.shows_top() != is_in_view);
        self.show_games();
        match is_in_view && self.both_games[1].len() == 0 {
            true => Transition::say("None of these games has a rating."),
            false => Transition::Stay,
        }
    }

    fn play(&mut self, before: G, mv: G::Move) {
        let route = &mut self.route;
        if route.ahead.pop() != Some(mv) {
            route.ahead.clear();
        }
        route.position = before.clone();
        route.position.play(mv);
        route.behind.push((before, mv));
        self.change_board();
    }

    fn go_back(&mut self, moves: usize) {
        for _ in 0..moves {
            let Some((before, mv)) = self.route.behind.pop() else { break };
            self.route.position = before;
            self.route.ahead.push(mv);
            self.change_board();
        }
    }

    /// A rectangle stays where it is, but picked pieces belong to the board that they were on.
    fn change_board(&mut self) {
        self.pattern.take_if(|pattern| matches!(pattern, Pattern::Picks(_)));
        self.forget_counts();
    }

    fn forget_counts(&mut self) {
        self.stats.forget();
        (self.total, self.branches, self.scroll, self.games) = Default::default();
    }

    /// Into the selected move or, where the records have none, along the route.
    fn go_on(&mut self) -> Transition {
        let selected = match self.branches.get(self.scroll.selected) {
            Some(branch) if self.has_picks() && !self.route.allows(branch) => {
                return Transition::say("That move was played on other boards with this pattern.");
            }
            Some(branch) if self.has_picks() => Some((self.route.position.clone(), branch.mv)),
            branch => branch.map(|it| (it.before.clone(), it.mv)),
        };
        let along = self.route.ahead.last().map(|&mv| (self.route.position.clone(), mv));
        selected.or(along).map_or(Transition::say("No game goes on from here."), |(before, mv)| {
            self.play(before, mv);
            Transition::Stay
        })
    }

    /// Adds the route and the selected move after it to the record, or to a repertoire.
    fn keep_line(&self, action: Action, cx: &Context) -> Transition {
        let ExploredLine { behind, position, keep, .. } = &self.route;
        let selected = self.branches.get(self.scroll.selected).map(|branch| branch.mv);
        let moves = behind.iter().map(|it| it.1).chain(selected).collect();
        match keep {
            _ if self.pattern.is_some() => {
                Transition::say("A pattern's moves belong to other boards.")
            }
            _ if action == AddToRepertoire => repertoire::ask_to_add(
                (behind.first().map_or(position, |it| &it.0).clone(), moves),
                cx,
            ),
            Some(keep) => keep(moves),
            None => Transition::say(NO_RECORD_TO_ADD_TO),
        }
    }

    fn start_moving(&mut self, view: Viewport) {
        let (board, last) = (self.board(view), self.route.behind.last().map(|it| it.1));
        let entry =
            MoveEntry::new((&board, self.areas(view).board), last, view.choices.notation::<G>());
        self.entry = Some(entry);
    }

    /// Lets the move entry take the input, and says whether it was of use.
    fn enter(&mut self, input: &Input, view: Viewport) -> bool {
        let areas = self.areas(view);
        let Some(mut entry) = self.entry.take() else { return false };
        let entered = entry.handle(input, (self.board(view), areas.board), areas.foot);
        match entered {
            Entered::Move(mv) => self.play(self.route.position.clone(), mv),
            _ => self.entry = Some(entry),
        }
        !matches!(entered, Entered::Ignored)
    }

    fn act(&mut self, action: Action, view: Viewport) -> Transition {
        match action {
            Flip => self.route.is_flipped ^= true,
            _ if self.entry.is_some() => {
                _ = self.entry.take_if(|_| matches!(action, Cancel | Back))
            }
            _ if self.mode() != Mode::Explorer => self.choose(action, view),
            SelectArea => self.start_choosing(view),
            FindPawns | FindMaterial => return narrow_to_board(action, &self.route.position),
            NextSort => return self.turn_games(view),
            Cancel if self.pattern.take().is_some() => self.forget_counts(),
            Cancel | Leave => return Transition::Close,
            Forward if self.games.is_active => return self.list_games(),
            Forward => return self.go_on(),
            Back => self.go_back(1),
            First => self.go_back(usize::MAX),
            TryMoves => self.start_moving(view),
            NextGame => {
                let next = cycled(&GameKind::ALL, G::KIND, 1);
                return Transition::Replace(from_start(next, None));
            }
            FindPosition => {
                self.games.is_active = false;
                return self.list_games();
            }
            _ => self.step(action, view),
        }
        Transition::Stay
    }

    /// The selection goes on from the last move to the games.
    fn step(&mut self, action: Action, view: Viewport) {
        let (areas, is_last) = (self.areas(view), self.scroll.selected + 1 >= self.branches.len());
        match action {
            _ if self.games.is_active => self.games.step(action, areas.games),
            Down | PageDown if is_last && !areas.games.is_empty() => self.games.is_active = true,
            _ => self.scroll.step(action, areas.rows, self.branches.len()),
        }
    }

    /// Lists the games that reach the position, and opens the one that is selected, if any.
    fn list_games(&self) -> Transition {
        let name = if self.pattern.is_some() { "pattern" } else { "position" };
        self.games.open_after(narrow(Narrowing::Reaching(self.sought()), name.to_owned()))
    }

    fn click(&mut self, at: Position, view: Viewport) -> Transition {
        let areas = self.areas(view);
        let site = self.board(view).site_at(at, areas.board);
        if matches!(self.mode(), Mode::Selecting | Mode::Picking) {
            if let Some(Site::Board(spot)) = site {
                self.choose_at(spot, view);
            }
        } else if let Some(is_second) = self.games.click(at, areas.games) {
            return if is_second { self.list_games() } else { Transition::Stay };
        } else if let Some(place) = self.scroll.place_at(at, areas.rows, self.branches.len()) {
            (self.entry, self.games.is_active) = (None, false);
            return if self.scroll.click(place) { self.go_on() } else { Transition::Stay };
        } else {
            if site.is_some() && self.entry.is_none() {
                self.start_moving(view);
            }
            self.enter(&Input::Click(at), view);
        }
        Transition::Stay
    }

    fn branches_of(&self, next_moves: &NextMoves) -> Vec<Branch<G>> {
        match &self.pattern {
            Some(pattern) if next_moves.sought.is_pattern => {
                pattern.branches(&self.route.position, next_moves)
            }
            _ => next_moves.branches(&self.route.position),
        }
    }
}

impl<G: Browsable> Screen for Explorer<G> {
    fn mode(&self) -> Mode {
        match self.entry {
            Some(_) => Mode::Moving,
            None => self.pattern.as_ref().map_or(Mode::Explorer, Pattern::mode),
        }
    }

    fn kind(&self) -> Kind {
        Kind::Stats
    }

    fn readiness(&self, action: Option<Action>, cx: &Context) -> Readiness {
        let is_blank = self.mode() == Mode::Explorer
            && self.total.is_none()
            && cx.list.now.moves_fault.is_none();
        match action {
            Some(Cancel | Leave) if is_blank && cx.list.is_scan_slow() => Readiness::Interrupt,
            Some(Open | Forward | Down | AddLine | AddToRepertoire | NextSort) if is_blank => {
                Readiness::Later
            }
            _ => self.stats.readiness(action),
        }
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        match *input {
            Input::Click(at) => self.click(at, cx.viewport()),
            _ if self.enter(input, cx.viewport()) => Transition::Stay,
            Input::Action(action @ (AddLine | AddToRepertoire)) => self.keep_line(action, cx),
            Input::Action(action) => self.act(action, cx.viewport()),
            _ => Transition::FallThrough,
        }
    }

    /// The selection stays on its move, and starts on the route's next.
    fn tick(&mut self, cx: &mut Context) -> Transition {
        if let Err(why) = cx.check_help() {
            return Transition::Close.then(Transition::Say(crate::text::sentence(why)));
        }
        // The explorer goes where it likes, whatever position the list was narrowed to.
        let mut request = cx.list.request();
        request.narrowings.retain(|narrowing| !narrowing.seeks_position());
        self.stats.needs_moves = true;
        if let Some(Some(next_moves)) = self.stats.ask(request, self.sought(), cx, NextMoves::of) {
            let selected = self.branches.get(self.scroll.selected).map(|it| it.mv);
            let ahead = self.route.ahead.last().filter(|_| !self.has_picks());
            let wanted = selected.or(ahead.copied());
            (self.total, self.branches) = (Some(next_moves.total), self.branches_of(&next_moves));
            self.scroll.selected =
                self.branches.iter().position(|it| Some(it.mv) == wanted).unwrap_or(0);
            self.both_games = [next_moves.latest, next_moves.top];
            self.show_games();
        }
        self.games.is_active &= !self.areas(cx.viewport()).games.is_empty();
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.draw_screen(canvas, cx);
    }
}
