//! The menu of changes to the collection, and the records that they are for.

use std::cell::RefCell;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::List;
use super::bulk::Listener;
use super::changing::{Planned, ask_to_undo, propose};
use super::marks::Marks;
use crate::edit::{
    Chosen, Edit, FileEdit, Follow, assignment, delete_copies, edit_files, edit_records,
};
use crate::export::{Appending, Export, ExportError, Selection, Storage};
use crate::game::Side;
use crate::home::Access;
use crate::library::{Collection, Listing, Request, Row as Record};
use crate::record::{Field, FileError};
use crate::text::{count, sentence};
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row, refill};
use crate::ui::stepping::beside;

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Selected,
    Marked,
    Listed,
    All,
}

/// The records of a scope, for a job.
struct Records {
    scope: Scope,
    listing: Arc<Listing>,
    marks: Marks,
    selected: usize,
    collection: Collection,
}

impl Scope {
    fn usual(list: &List) -> Self {
        if list.marks.len() > 0 { Self::Marked } else { Self::Selected }
    }

    /// One record has no player to rename everywhere, and no copies.
    fn or(self, wider: Self) -> Self {
        if self == Self::Selected { wider } else { self }
    }

    fn describe(self, list: &List) -> String {
        match self {
            Self::Selected => "the selected record".to_owned(),
            Self::Marked => count(list.marks.len(), "marked record"),
            Self::Listed => count(list.listing.len(), "listed record"),
            Self::All => "the whole collection".to_owned(),
        }
    }

    /// Works a change to its records out, and asks about it.
    fn propose(
        self,
        cx: &mut Context,
        plan: impl FnOnce(&Records, &dyn Storage, Follow) -> Planned + Send + 'static,
    ) -> Transition {
        let List { listing, marks, selected, library, .. } = &cx.list;
        let (listing, marks, collection) =
            (listing.clone(), marks.clone(), library.collection().clone());
        let mut records = Records { scope: self, listing, marks, selected: *selected, collection };
        propose(self == Self::Marked, cx, move |storage, follow| {
            if matches!(self, Self::Marked | Self::All) {
                let request = Request { sort: records.listing.request.sort, ..Request::default() };
                records.listing = Listing::search(records.listing.index.clone(), request).into();
            }
            plan(&records, storage, follow)
        })
    }

    fn edit_records(self, edit: Edit, cx: &mut Context) -> Transition {
        self.propose(cx, move |records, storage, follow| {
            let chosen = Chosen {
                selection: (self != Self::All).then(|| records.selection()),
                ordinal: None,
            };
            Ok(edit_records(&edit, &records.collection, &chosen, storage, follow))
        })
    }

    fn edit_files(self, edit: FileEdit, cx: &mut Context) -> Transition {
        self.propose(cx, move |it, storage, _| {
            Ok(Continue(edit_files(&edit, &it.listing.index, it.rows(), storage)))
        })
    }

    /// From a dialog, which stays open if the edit is wrong.
    fn submit(self, edit: Edit, cx: &mut Context) -> Transition {
        match edit.check() {
            Ok(()) => Transition::Close.then(self.edit_records(edit, cx)),
            Err(why) => Transition::Warn(format!("{}.", why.message)),
        }
    }
}

impl Records {
    fn rows(&self) -> impl Iterator<Item = Record<'_>> {
        let rows = self.listing.rows().enumerate().filter(|&(place, row)| match self.scope {
            Scope::Selected => place == self.selected,
            Scope::Marked => self.marks.contains(row),
            Scope::Listed | Scope::All => true,
        });
        rows.map(|(_, row)| row)
    }

    fn selection(&self) -> Selection {
        Selection::new(&self.listing.index, self.rows())
    }
}

/// Why the listed files cannot be changed. The jobs ask again.
fn refusal(cx: &Context) -> Option<&'static str> {
    match () {
        _ if cx.list.listing.len() == 0 && cx.list.marks.len() == 0 => Some("no record is listed"),
        _ if cx.access == Access::Member && !cx.list.is_shelf() => {
            Some("only records on your shelf can be changed")
        }
        _ => None,
    }
}

pub fn menu(cx: &Context) -> Transition {
    Transition::open(Dialog::new("Edit the collection", rows(Scope::usual(&cx.list), cx)))
}

fn rows(scope: Scope, cx: &Context) -> Vec<Row> {
    let list = &cx.list;
    let mut scopes = vec![Scope::Selected, Scope::Marked, Scope::Listed, Scope::All];
    scopes.retain(|&it| it != Scope::Marked || list.marks.len() > 0);
    scopes.retain(|&it| it != Scope::All || list.listing.len() < list.listing.index.len());
    let turns = beside(&scopes, scope).map(|scope| refill(move |cx| rows(scope, cx)));
    let next = turns[1].clone();
    let change = |key,
                  label: &str,
                  detail: &str,
                  line: Option<&str>,
                  act: fn(Scope, &str, &mut Context) -> Transition| {
        let row = Row::new(label, detail, move |line, cx| act(scope, line, cx));
        refusal(cx)
            .map_or(line.into_iter().fold(row, Row::asking), |why| Row::impossible(label, why))
            .key(key)
    };
    let [everywhere, among] =
        [Scope::All, Scope::Listed].map(|wider| scope.or(wider).describe(list));
    vec![
        Row::new("Apply to", scope.describe(list), move |line, cx| next(line, cx)).turning(turns),
        change(
            's',
            "Set a tag…",
            "NAME=VALUE, or NAME= to remove it",
            Some(""),
            |scope, line, cx| match assignment(line) {
                Some(tag) => scope.submit(Edit::Set(vec![tag]), cx),
                None => Transition::Warn("Write the tag as NAME=VALUE.".to_owned()),
            },
        ),
        change('p', "Rename a player…", &format!("in {everywhere}"), None, |scope, _, cx| {
            let name = cx
                .list
                .listing
                .get(cx.list.selected)
                .and_then(|row| row.get(Field::Player(Side::First)));
            let names = Rc::new(RefCell::new([name.unwrap_or_default().to_owned(), String::new()]));
            Transition::Replace(Box::new(renaming(scope.or(Scope::All), names, cx).typing()))
        }),
        Row::new("Append to a file…", "after the records that it has", move |line, cx| {
            append(scope, line, cx)
        })
        .asking(cx.last_appended.clone())
        .key('a'),
        change('d', "Delete the records", "from a file of many too", None, |scope, _, cx| {
            scope.submit(Edit::Delete, cx)
        }),
        change('c', "Delete duplicates", &format!("among {among}"), None, |scope, _, cx| {
            cx.list.library.need_moves();
            cx.list.copies_among =
                Some(Box::new(move |cx| delete_duplicates(scope.or(Scope::Listed), cx)));
            Transition::Close
        }),
        change('n', "Rename the file", "of the selected record", None, |_, _, _| {
            Transition::Close.then(Transition::Act(Action::Rename))
        }),
        change(
            'm',
            "Move the files…",
            "to a folder, which is made if need be",
            Some(""),
            move_files,
        ),
        change('x', "Delete the files", "with all that they hold", None, |scope, _, cx| {
            Transition::Close.then(scope.edit_files(FileEdit::Delete, cx))
        }),
        Row::new("Undo the last change", cx.key(Mode::Library, Action::Undo), |_, cx| {
            Transition::Close.then(ask_to_undo(cx))
        })
        .key('u'),
        Row::acting("New record…", Action::NewRecord, Mode::Library, cx).key('w'),
    ]
}

fn renaming(scope: Scope, names: Rc<RefCell<[String; 2]>>, cx: &Context) -> Dialog {
    let field = |(place, label): (usize, &str)| {
        let (names, name) = (names.clone(), names.borrow()[place].clone());
        let keep = move |line: &str, cx: &mut Context| {
            line.clone_into(&mut names.borrow_mut()[place]);
            Transition::Replace(Box::new(renaming(scope, names.clone(), cx)))
        };
        Row::new(label, &name, keep).asking(name).of_names().guessing(place == 0)
    };
    let mut rows = Vec::from([(0, "The name as it is"), (1, "The new name")].map(field));
    rows.push(Row::new("Rename", format!("in {}", scope.describe(&cx.list)), move |_, cx| {
        let [old, new] = names.borrow().clone();
        scope.submit(Edit::Rename(vec![(old, new)]), cx)
    }));
    let mut dialog = Dialog::new("Rename a player", rows);
    dialog.is_form = true;
    dialog
}

fn delete_duplicates(scope: Scope, cx: &mut Context) -> Transition {
    scope.propose(cx, |it, storage, follow| {
        Ok(delete_copies(&it.listing.index, it.rows(), &it.collection, storage, follow))
    })
}

/// Typed paths start from the collection's folder, if it is one.
fn typed_path(typed: &str, cx: &Context) -> Result<PathBuf, Transition> {
    let folder = Some(&*cx.list.root).filter(|root| root.is_dir()).unwrap_or(Path::new(""));
    let path = cx.access.own_path(typed, folder, &cx.home);
    let path = if typed.is_empty() { Err(FileError::saying("", "name a place")) } else { path };
    path.map_err(|why| Transition::Warn(sentence(cx.access.explain(why))))
}

fn move_files(scope: Scope, typed: &str, cx: &mut Context) -> Transition {
    match typed_path(typed, cx) {
        Ok(folder) => {
            Transition::Close.then(scope.edit_files(FileEdit::Move(folder, typed.to_owned()), cx))
        }
        Err(refusal) => refusal,
    }
}

fn append(scope: Scope, typed: &str, cx: &mut Context) -> Transition {
    let path = match typed_path(typed, cx) {
        Ok(path) => path,
        Err(refusal) => return refusal,
    };
    typed.clone_into(&mut cx.last_appended);
    Transition::Close.then(scope.propose(cx, move |records, storage, follow| {
        let (onto, selection) =
            (Some(Appending::open(&path, None, storage)?), Some(records.selection()));
        let mut listener = Listener { messages: Vec::new(), follow };
        let mut report = match (Export { onto, selection, ..Export::default() })
            .run(&records.collection, &mut listener)
        {
            Err(ExportError::Stopped) => return Ok(Break(())),
            done => done.map_err(|why| FileError::saying("", why.to_string()))?,
        };
        let Some(mut changes) = report.appended.take() else { return Ok(Break(())) };
        let notes = report.omissions().chain(listener.messages);
        changes.left_alone.extend(notes.map(|note| FileError::saying("", note)));
        Ok(Continue(changes))
    }))
}

/// On the shelf, a record that is alone in its file goes whatever its format.
pub fn ask_to_delete(cx: &mut Context) -> Transition {
    let (scope, row) = (Scope::usual(&cx.list), cx.list.listing.get(cx.list.selected));
    let is_file =
        cx.list.is_shelf() && scope == Scope::Selected && row.is_some_and(|it| !it.has_siblings());
    match refusal(cx) {
        Some(why) => Transition::Say(sentence(why)),
        None if is_file => scope.edit_files(FileEdit::Delete, cx),
        None => scope.edit_records(Edit::Delete, cx),
    }
}

pub fn ask_to_rename(cx: &Context) -> Transition {
    let (None, Some(entry)) = (refusal(cx), cx.list.entry()) else {
        return Transition::Say(sentence(refusal(cx).unwrap_or("no record is selected")));
    };
    let name = entry.source.origin.path.file_name().unwrap_or_default().display().to_string();
    let rename = |name: &str, cx: &mut Context| match FileEdit::renaming(name) {
        Ok(edit) => Transition::Close.then(Scope::Selected.edit_files(edit, cx)),
        Err(why) => Transition::Warn(sentence(why)),
    };
    Transition::open(
        Dialog::new("Rename this file", vec![Row::new("New name", &name, rename).asking(name)])
            .typing(),
    )
}
