//! The screens about repertoires: merging games, adding a line, drilling, and where games left one.

mod departures;
mod drilling;
mod merging;

use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use departures::ask_to_compare;
pub use drilling::drill;
pub use merging::ask_to_merge;

use super::Browsable;
use super::dialog::{Dialog, Row};
use crate::export::{Target, extension_of};
use crate::game::{GameKind, Side};
use crate::home::{Access, Home};
use crate::record::{Caption, FileError};
use crate::study::add_line;
use crate::text::{count, sentence, tail};
use crate::ui::prelude::*;

/// The most records that a club's member merges or compares at once.
const MOST_FOR_MEMBER: usize = 100_000;

/// A repertoire's file, as the user has chosen it.
#[derive(Clone)]
enum Chosen {
    /// The shelf has one for each side of each game.
    Own(Side),
    Typed(String),
}

impl Chosen {
    fn path(&self, game: GameKind, home: &Home, access: Access) -> Result<PathBuf, FileError> {
        let extension = Target::standard(game).extension();
        let mut path = match self {
            Self::Own(side) => home.shelf()?.folder.join(own_name(game, *side)),
            Self::Typed(typed) => access.own_path(typed, Path::new(""), home)?,
        };
        if extension_of(&path).is_none() && !path.exists() {
            path.add_extension(extension);
        }
        Ok(path)
    }

    fn side(&self) -> Option<Side> {
        if let Self::Own(side) = self { Some(*side) } else { None }
    }
}

/// Why so many records cannot be gone through now, if they cannot.
fn refusal(records: usize, cx: &Context) -> Option<Transition> {
    let is_too_many = cx.access == Access::Member && records > MOST_FOR_MEMBER;
    let advice =
        || format!("In a club, narrow the list to {} first.", count(MOST_FOR_MEMBER, "record"));
    cx.check_help().err().map(sentence).or(is_too_many.then(advice)).map(Transition::Warn)
}

fn own_name(game: GameKind, side: Side) -> String {
    format!("{} repertoire for {}", game.name(), game.side_name(side))
}

/// The file that was typed last is offered first.
fn ask_for_file(
    title: &str,
    game: GameKind,
    cx: &Context,
    then: impl Fn(Chosen, &mut Context) -> Transition + 'static,
) -> Transition {
    let then = Rc::new(then);
    let own = |side| {
        let (then, key) = (then.clone(), game.colour(side).chars().next().unwrap_or_default());
        let label = format!("My {} repertoire", game.side_name(side));
        Row::new(label, "on the shelf", move |_, cx| then(Chosen::Own(side), cx)).key(key)
    };
    let mut rows = Vec::from(Side::BOTH.map(own));
    let typed = move |line: &str, cx: &mut Context| {
        if matches!(line, "" | "-") {
            return Transition::Warn("Name a file.".to_owned());
        }
        line.clone_into(&mut cx.last_repertoire);
        then(Chosen::Typed(line.to_owned()), cx)
    };
    let last = &cx.last_repertoire;
    rows.push(Row::new("A file…", last, typed).key('f').asking(last).guessing(true));
    let mut dialog = Dialog::new(title, rows);
    dialog.selected = if last.is_empty() { 0 } else { 2 };
    Transition::open(dialog)
}

/// A line is a position, and the moves from it.
pub fn ask_to_add<G: Browsable>(line: (G, Vec<G::Move>), cx: &Context) -> Transition {
    if line.1.is_empty() {
        return Transition::say("Go to the end of the line that you want to add.");
    }
    let moves = Caption::line(&line.0, &line.1, cx.choices.notation::<G>());
    let moves = Vec::from_iter(moves.iter().map(|it| it.concat())).join(" ");
    let title = format!("Add to a repertoire: {}", tail(&moves, usize::from(cx.screen.width) / 2));
    ask_for_file(&title, G::KIND, cx, move |chosen, cx| {
        let (line, storage) = (line.clone(), cx.storage());
        let add = move |home: &Home, access| {
            let path = chosen.path(G::KIND, home, access)?;
            let added = add_line(&path, line, chosen.side(), &*storage)?;
            Ok((added, path.file_name().unwrap_or_default().display().to_string()))
        };
        cx.write(add, |(added, name), cx| {
            cx.follow_change();
            Transition::Close.then(Transition::Say(match added {
                0 => format!("{name} has that line already."),
                _ => format!("Added {} to {name}.", count(added, "move")),
            }))
        })
    })
}
