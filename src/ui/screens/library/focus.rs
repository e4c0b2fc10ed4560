//! What narrows the list besides its search line: a position, a player's games, a game's copies.

use super::{LibraryScreen, List};
use crate::game::Arrange;
use crate::library::{Lines, Material, Narrowing, PositionQuery, Request, Sort, SortKey};
use crate::ui::canvas::dotted;
use crate::ui::prelude::*;
use crate::ui::screens::saving;

/// Each has a screen of [`Kind::Library`] of its own on the stack, over the screens that led to it.
pub struct Focus {
    narrowing: Narrowing,
    name: String,
}

/// Lists some of the records under this name. A position takes the place of an earlier one.
pub fn narrow(narrowing: Narrowing, name: String) -> Transition {
    focus(narrowing, name, LibraryScreen::default())
}

/// Lists the records that have the position or, as the action asks, just its pawns or its material.
pub fn narrow_to_board<G: Arrange>(action: Action, position: &G) -> Transition {
    let (narrowing, name) = match action {
        Action::FindPawns => {
            (PositionQuery::pawn_structure(position).map(Narrowing::Reaching), "pawn structure")
        }
        Action::FindMaterial => (Material::of(position).map(Narrowing::Material), "material"),
        _ => (Some(Narrowing::Reaching(PositionQuery::position(position, true))), "position"),
    };
    match narrowing {
        Some(narrowing) => narrow(narrowing, name.to_owned()),
        None => Transition::Say(format!("Go has no search by {name}.")),
    }
}

/// Narrows the list only for a screen, which opens once the records are found.
pub fn narrow_for(
    narrowing: Narrowing,
    name: String,
    screen: impl FnOnce(&mut Context) -> Box<dyn Screen> + 'static,
) -> Transition {
    focus(narrowing, name, Unlisted(Some(Box::new(screen))))
}

type Opener = dyn FnOnce(&mut Context) -> Box<dyn Screen>;

/// Holds the place of a list that is not shown, and closes after the screen that it opens.
struct Unlisted(Option<Box<Opener>>);

impl Screen for Unlisted {
    fn mode(&self) -> Mode {
        Mode::Players
    }

    fn kind(&self) -> Kind {
        Kind::Library
    }

    fn readiness(&self, _: Option<Action>, _: &Context) -> Readiness {
        Readiness::Later
    }

    fn handle(&mut self, _: &Input, _: &mut Context) -> Transition {
        Transition::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        if self.0.is_none() {
            cx.list.focuses.pop();
            return Transition::Close;
        }
        let open = self.0.take_if(|_| !cx.list.is_searching());
        open.map_or(Transition::Stay, |open| Transition::Open(open(cx)))
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        canvas.line(frame(cx.screen)[0], cx.list.describe(&cx.list.request()));
    }
}

fn focus(narrowing: Narrowing, name: String, screen: impl Screen) -> Transition {
    saving::first(Transition::run(|stack, cx| {
        stack.close_all(cx, |kind| !matches!(kind, Kind::Library | Kind::Stats));
        let (screens, focuses) = (&mut stack.screens, &mut cx.list.focuses);
        if screens.first().is_none_or(|first| first.kind() != Kind::Library) {
            screens.insert(0, Box::new(LibraryScreen::default()));
        }
        let gives_way = |old: &Narrowing| {
            *old == narrowing || old.seeks_position() && narrowing.seeks_position()
        };
        if let Some(old) = focuses.iter().position(|old| gives_way(&old.narrowing)) {
            let lists = Vec::from_iter(
                (0..screens.len()).filter(|&it| screens[it].kind() == Kind::Library),
            );
            let own = lists.len() - focuses.len() + old;
            screens.drain(lists[own - 1] + 1..=lists[own]);
            focuses.remove(old);
        }
        focuses.push(Focus { narrowing, name });
        Transition::open(screen)
    }))
}

impl List {
    /// A game's copies and an event's games are listed in full, whatever else was asked. A player's
    /// games come latest first, unless an order has been chosen.
    pub(super) fn focused(&self, mut request: Request) -> Request {
        let is_players = self.focuses.iter().any(|it| matches!(it.narrowing, Narrowing::Games(_)));
        if is_players && request.sort == Sort::default() {
            request.sort = Sort { key: SortKey::Date, descending: true };
        }
        match self.focuses.last().map(|focus| &focus.narrowing) {
            Some(whole @ (Narrowing::CopiesOf(_) | Narrowing::InEvent(..))) => Request {
                narrowings: vec![whole.clone()],
                sort: request.sort,
                ..Request::default()
            },
            _ => Request {
                narrowings: self.focuses.iter().map(|it| it.narrowing.clone()).collect(),
                ..request
            },
        }
    }

    /// The names of those focuses that the request has.
    pub(super) fn focus_names<'a>(&'a self, request: &'a Request) -> impl Iterator<Item = &'a str> {
        let asked =
            self.focuses.iter().filter(|focus| request.narrowings.contains(&focus.narrowing));
        asked.map(|focus| focus.name.as_str())
    }

    /// All that narrows a request that was made of this list.
    pub fn describe(&self, request: &Request) -> String {
        let query = Some(self.input.value().trim()).filter(|_| request.query != Default::default());
        let parts = query
            .into_iter()
            .chain(request.game.map(|game| game.id()))
            .chain(self.focus_names(request))
            .chain((request.lines == Lines::All).then_some("variations"));
        dotted(parts.map(|part| Some(part.to_owned())))
    }
}
