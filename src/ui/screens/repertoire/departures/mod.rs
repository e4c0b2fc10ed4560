//! Where each of the listed games left a repertoire, and who left it.

mod draw;

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use super::{Chosen, ask_for_file, refusal};
use crate::export::Selection;
use crate::game::{Notation, Side, with_game};
use crate::home::Draft;
use crate::library::{Entry, Listing};
use crate::record::{Caption, FileError, NodeHashes, NodeId, Record};
use crate::source::Original;
use crate::study::{Departure, Repertoire, read_file};
use crate::ui::action::Action::*;
use crate::ui::jobs::Latest;
use crate::ui::prelude::*;
use crate::ui::screens::library::{BulkWrite, Sequel};
use crate::ui::screens::play::is_flipped_for;
use crate::ui::screens::{Browsable, saving, viewer};
use crate::ui::widgets::scroll::ScrollState;

struct Departures<G: Browsable> {
    name: String,
    repertoire: Repertoire<G>,
    owner: Option<Side>,
    listing: Arc<Listing>,
    games: Vec<Game>,
    /// How many of them each side left it in, and how many kept to it.
    totals: [usize; 3],
    scroll: ScrollState,
    reading: Latest<usize, Option<Record<G>>>,
    /// The place of the game that was read last, and its record if it could be.
    shown: Option<(usize, Option<Record<G>>)>,
    is_flipped: bool,
}

struct Game {
    /// In the listing.
    place: usize,
    departure: Departure,
    played: Box<str>,
}

/// The game is that of the selected record.
pub fn ask_to_compare(cx: &Context) -> Transition {
    match (
        refusal(cx.list.listing.len(), cx),
        cx.list.listing.get(cx.list.selected).map(|row| row.game()),
    ) {
        (Some(refusal), _) => refusal,
        (_, None) => Transition::say("There is no game to compare."),
        (_, Some(game)) => ask_for_file(
            "Where did the games leave which repertoire?",
            game,
            cx,
            move |chosen, cx| with_game!(game, G => read::<G>(chosen, cx)),
        ),
    }
}

/// The dialog stays open if the file cannot be read.
fn read<G: Browsable>(chosen: Chosen, cx: &mut Context) -> Transition {
    let read = move |home: &_, access| {
        let path = chosen.path(G::KIND, home, access)?;
        if chosen.side().is_some() && !path.exists() {
            return Err(FileError::saying("", "Your shelf has no such repertoire yet."));
        }
        let (records, mut repertoire) = (read_file::<G>(&path)?, Repertoire::default());
        let none = || FileError::saying(&path, format!("it has no record of {}", G::KIND.id()));
        let side = records.first().ok_or_else(none)?.1.orientation();
        let owner = side.filter(|_| records.iter().all(|it| it.1.orientation() == side));
        records.iter().for_each(|it| repertoire.add(&it.1));
        Ok((path.file_name().unwrap_or_default().display().to_string(), repertoire, owner))
    };
    cx.write(read, |(name, repertoire, owner), cx| {
        Transition::Close.then(compare(name, repertoire, owner, cx))
    })
}

fn compare<G: Browsable>(
    name: String,
    repertoire: Repertoire<G>,
    owner: Option<Side>,
    cx: &mut Context,
) -> Transition {
    let (listing, collection) = (cx.list.listing.clone(), cx.list.library.collection().clone());
    let notation = cx.choices.notation::<G>();
    BulkWrite::start(("comparing", Some(listing.len())), cx, move |_, follow| {
        let (mut games, mut done) = (Vec::new(), 0);
        let find = |place, record| {
            let record = G::from_any(record)?;
            let departure = repertoire.departure(&record, owner);
            Some(Game { place, departure, played: played(&record, departure, notation).into() })
        };
        let flow = Selection::new(&listing.index, listing.rows()).read(&collection, find, |game| {
            done += 1;
            games.extend(game.ok().flatten());
            follow(done)
        });
        games.sort_unstable_by_key(|game| game.place);
        let mut totals = [0; 3];
        for game in &games {
            match game.departure {
                Departure::Left(_, side) => totals[side as usize] += 1,
                Departure::Outran(_) | Departure::Stayed(_) => totals[2] += 1,
                Departure::Unrelated => {}
            }
        }
        let sequel: Sequel = Box::new(move |cx| {
            let is_flipped = owner.is_some_and(|side| is_flipped_for(side, G::KIND));
            let (scroll, reading, shown) = Default::default();
            let screen = Departures {
                name,
                repertoire,
                owner,
                listing,
                games,
                totals,
                scroll,
                reading,
                shown,
                is_flipped,
            };
            cx.notice = (flow != Continue(())).then(|| "The comparison was stopped.".to_owned());
            if flow.is_break() { Transition::Stay } else { saving::first(Transition::open(screen)) }
        });
        Ok(sequel)
    })
}

fn node_of(departure: Departure) -> NodeId {
    match departure {
        Departure::Left(node, _) | Departure::Outran(node) | Departure::Stayed(node) => node,
        Departure::Unrelated => NodeId::ROOT,
    }
}

/// `12… Nf6`
fn played<G: Browsable>(record: &Record<G>, departure: Departure, notation: Notation) -> String {
    let (Departure::Left(node, _) | Departure::Outran(node)) = departure else {
        return String::new();
    };
    let before = record.cursor().position_before(&record.tree, node);
    Caption::line(&before, record.tree.move_at(node).as_slice(), notation).concat().concat()
}

impl<G: Browsable> Departures<G> {
    fn entry(&self, place: usize) -> Option<Entry> {
        Some(self.listing.get(self.games.get(place)?.place)?.entry())
    }

    /// The selected game, once it has been read.
    fn selected(&self) -> Option<(&Game, &Record<G>)> {
        let (place, record) = self.shown.as_ref()?;
        self.games.get(*place).zip(record.as_ref())
    }

    fn open(&self) -> Transition {
        let Some(((game, record), entry)) = self.selected().zip(self.entry(self.scroll.selected))
        else {
            return Transition::say("The record cannot be read.");
        };
        let place = Some(NodeHashes::of(record).place(node_of(game.departure)));
        let (record, name) = (G::to_any(record.clone()), entry.source.file_name().into_owned());
        let original = Original::of(&entry, &record).ok();
        viewer::open_draft(Draft { record, name, original, place }, "game", true)
    }
}

impl<G: Browsable> Screen for Departures<G> {
    fn mode(&self) -> Mode {
        Mode::Departures
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let ([_, _, rows, _], length) = (self.areas(cx.viewport()), self.games.len());
        match *input {
            Input::Action(Cancel) => return Transition::Close,
            Input::Action(Open) => return self.open(),
            Input::Action(Flip) => self.is_flipped ^= true,
            Input::Action(action) => self.scroll.step(action, rows, length),
            Input::Click(at) if self.scroll.is_second_click(at, rows, length) => {
                return Transition::Act(Open);
            }
            Input::Click(_) => {}
            _ => return Transition::FallThrough,
        }
        Transition::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        self.shown = self.reading.take().or(self.shown.take());
        let (entry, overrides) =
            (self.entry(self.scroll.selected), cx.list.library.collection().overrides);
        self.reading.ask(Some(self.scroll.selected), &cx.jobs, move |_, task| {
            let read =
                entry.and_then(|entry| G::from_any(entry.read(overrides, &|_| task.flow()).ok()?));
            task.flow().is_continue().then_some(read)
        });
        Transition::Stay
    }

    fn readiness(&self, action: Option<Action>, _: &Context) -> Readiness {
        let is_read = self.shown.as_ref().is_some_and(|it| it.0 == self.scroll.selected);
        Readiness::unless(action == Some(Open) && !is_read)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.draw_screen(canvas, cx);
    }
}
