//! The lists that open over the library: the shelf, and what a club's members have shared and played.

use super::list::Holdings;
use super::{LibraryScreen, List};
use crate::club::{Member, Place};
use crate::format::Overrides;
use crate::home::{Access, Home};
use crate::library::{Collection, Library, Passes, Service};
use crate::ui::jobs::Jobs;
use crate::ui::prelude::*;
use crate::ui::screens::saving;

/// The shelf and the library each keep their search and their selection.
pub fn open_shelf(cx: &mut Context) -> Transition {
    cx.write(
        |home, _| home.shelf()?.make(),
        |folder, _| {
            cover(move |cx| {
                cx.shelf_list.take().inspect(|shelf| shelf.library.rescan()).unwrap_or_else(|| {
                    let shelf = Collection::new(&[folder], Overrides::default(), Passes::Many);
                    let library = match cx.access {
                        Access::Owner => cx.list.library.service().open(shelf),
                        Access::Member => uncached(&cx.list.library, shelf.labelled("mine")),
                    };
                    List::new(library, &cx.home, &cx.jobs)
                })
            })
        },
    )
}

/// Lists what is shared at a place. If that is a file with one record, the record opens.
pub fn open_shared(place: Place) -> Transition {
    cover(move |cx| {
        let Some(member) = cx.member() else { return List::default() };
        let opens_lone = member.item(&place).is_ok_and(|item| item.is_file());
        let mut list = cx.list.shared(&member, place, &cx.home, &cx.jobs);
        list.opens_lone = opens_lone;
        list
    })
}

/// The newest first.
pub fn open_games(cx: &Context) -> Transition {
    match cx.member().map(|member| member.club.archive(cx.list.library.service())) {
        Some(Ok(games)) => cover(|cx| {
            let mut list = List::new(games, &cx.home, &cx.jobs);
            (list.holdings, list.sort.descending) = (Holdings::Games, true);
            list
        }),
        Some(Err(why)) => Transition::Say(crate::text::sentence(why)),
        None => Transition::Stay,
    }
}

/// Only one list covers the library at a time.
fn cover(list: impl FnOnce(&mut Context) -> List + 'static) -> Transition {
    let open = Transition::run(|_, cx| {
        let list = list(cx);
        cx.covered_list = Some(std::mem::replace(&mut cx.list, list));
        Transition::open(LibraryScreen::default())
    });
    saving::first(Transition::run(|_, cx| uncover(cx).unwrap_or_default()).then(open))
}

/// Closes the list that covers the library, with all that is over it. `None` if there is none.
pub fn uncover(cx: &mut Context) -> Option<Transition> {
    let mut cover = std::mem::replace(&mut cx.list, cx.covered_list.take()?);
    let mut lists = std::mem::take(&mut cover.focuses).len() + 1;
    if cover.is_shelf() {
        cx.shelf_list = Some(cover);
    }
    Some(Transition::run(move |stack, cx| {
        while lists > 0
            && let Some(screen) = stack.screens.pop()
        {
            lists -= usize::from(screen.kind() == Kind::Library);
            screen.close(cx);
        }
        Transition::Stay
    }))
}

/// A member's lists are small, and caches of them would pile up.
fn uncached(beside: &Library, collection: Collection) -> Library {
    Service { cache_folder: None, ..beside.service().clone() }.open(collection)
}

impl List {
    fn shared(&self, member: &Member, place: Place, home: &Home, jobs: &Jobs) -> Self {
        let files = Collection::of(member.roots(&place).unwrap_or_default(), Overrides::default());
        let mut list = Self::new(uncached(&self.library, files), home, jobs);
        (list.root, list.holdings) = ("shared".into(), Holdings::Shared(place));
        list
    }

    /// What is no longer shared leaves the list at once.
    pub fn follow_shares(&mut self, member: &Member, home: &Home, jobs: &Jobs) {
        let Holdings::Shared(place) = &self.holdings else { return };
        let (new, old) =
            (member.roots(place).unwrap_or_default(), &self.library.collection().roots);
        if !new.iter().map(|root| &root.path).eq(old.iter().map(|root| &root.path)) {
            self.take_library_of(self.shared(member, place.clone(), home, jobs));
        }
    }
}
