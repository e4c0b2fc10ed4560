//! Offers the unsaved work that earlier sessions left, the newest first.

use std::cell::RefCell;
use std::rc::Rc;

use super::dialog::{Dialog, Row};
use super::{saving, viewer};
use crate::home::{Claim, Draft, Shelf};
use crate::record::FileError;
use crate::ui::prelude::*;

/// Closing the dialog lets go of them, and they wait for the next start.
type Copies = Rc<RefCell<Vec<(Draft, Claim)>>>;

pub fn offer(cx: &mut Context) -> Transition {
    let copies = cx.home.recovery.abandoned().into_iter();
    let readable =
        copies.filter_map(|it| it.map_err(|why| cx.notice = Some(cx.access.explain(why))).ok());
    ask(Rc::new(Vec::from_iter(readable).into()))
}

fn ask(copies: Copies) -> Transition {
    let name = |(draft, _): &(Draft, _)| Shelf::name_for(draft.record.header(), &draft.name);
    let Some(name) = copies.borrow().last().map(name) else { return Transition::Stay };
    let (recovered, kept) = (copies.clone(), copies.clone());
    let recover = move |_: &str, cx: &mut Context| {
        let Some((draft, claim)) = recovered.borrow_mut().pop() else { return Transition::Close };
        cx.home.recovery.adopt(claim);
        viewer::open_draft(draft, "recovered", false)
    };
    let back = move |_: &str, _: &mut Context| Transition::Close.then(ask(kept.clone()));
    let discard = move |_: &str, cx: &mut Context| {
        let claim = copies.borrow_mut().pop().map(|(_, claim)| claim);
        let discard =
            |_: &_, _| claim.map_or(Ok(()), Claim::discard).map_err(|it| FileError::new("", it));
        cx.write(discard, |(), _| Transition::Stay)
            .then(Transition::Close)
            .then(ask(copies.clone()))
    };
    let rows = vec![
        Row::new("Recover it", name, recover).key('r'),
        Row::new("Ask me next time", "", |_, _| Transition::Close).key('n'),
        saving::discard_row("Discard it…", Rc::new(back), discard),
    ];
    Transition::open(Dialog::new("kifu was cut off with unsaved work", rows))
}
