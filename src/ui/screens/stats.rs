//! What the explorer, the leaderboard and a player's page share: each asks a question of the listed
//! records, and asks it again when they change.

use std::sync::Arc;

use ratatui::style::Stylize;

use crate::library::{Index, Listing, Request};
use crate::ui::jobs::Latest;
use crate::ui::prelude::*;

type StatsRequest<Q> = (Arc<Index>, Request, Q);

/// `Q` is the question, and `T` its answer.
pub struct Stats<Q, T> {
    counting: Latest<StatsRequest<Q>, (Arc<Listing>, T)>,
    /// The records that were last counted.
    listing: Option<Arc<Listing>>,
    asked: Option<(Request, Q)>,
    answered: Option<(Request, Q)>,
    pub needs_moves: bool,
}

impl<Q, T> Default for Stats<Q, T> {
    fn default() -> Self {
        let (counting, listing, asked, answered) = Default::default();
        Self { counting, listing, asked, answered, needs_moves: false }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, T: Send + 'static> Stats<Q, T> {
    /// Call it in every tick. It returns each new answer to the question, be it from an older index.
    pub fn ask(
        &mut self,
        request: Request,
        question: Q,
        cx: &Context,
        count: fn(&Listing, Q) -> T,
    ) -> Option<T> {
        self.asked = Some((request.clone(), question.clone()));
        let answer = self.counting.take().filter(|(it, _)| it.1 == request && it.2 == question);
        let answer = answer.map(|(_, (listing, answer))| {
            (self.listing, self.answered) = (Some(listing), self.asked.clone());
            answer
        });
        self.answered.take_if(|it| Some(&*it) != self.asked.as_ref());
        let (index, known) =
            (cx.list.now.index.clone(), self.listing.iter().chain([&cx.list.listing]));
        let known =
            known.into_iter().find(|it| it.index == index && it.request == request).cloned();
        self.counting.ask(
            Some((index, request, question)),
            &cx.jobs,
            move |(index, request, question), _| {
                let listing = known.unwrap_or_else(|| Listing::search(index, request).into());
                Some((listing.clone(), count(&listing, question)))
            },
        );
        if self.needs_moves {
            cx.list.library.need_moves();
        }
        answer
    }

    /// Has the next tick ask again, even if its question is the same.
    pub fn forget(&mut self) {
        (self.counting, self.answered) = Default::default();
    }

    /// Input waits while the counts on the screen are not those of the question.
    pub fn readiness(&self, action: Option<Action>) -> Readiness {
        Readiness::unless(
            self.answered.is_none() && !matches!(action, Some(Action::Cancel | Action::Complete)),
        )
    }

    /// The title with the records that are counted, and the key bar.
    pub fn draw_frame(
        &self,
        canvas: &mut Canvas,
        cx: &Context,
        title: &str,
        mode: Mode,
        hints: Hints,
    ) {
        let ([top, _, keys], list) = (frame(cx.screen), &cx.list);
        let search = self.asked.as_ref().map(|asked| list.describe(&asked.0)).unwrap_or_default();
        let records = list.describe_scan().or(self.listing.as_ref().map(|it| it.describe()));
        canvas.ends(
            top,
            vec![title.bold(), "  ".into(), search.into()],
            records.unwrap_or_default().dim(),
            6,
        );
        match list.now.moves_fault.as_deref().filter(|_| self.needs_moves && cx.notice.is_none()) {
            Some(fault) => _ = canvas.line(keys, fault),
            None => cx.draw_footer(canvas, mode, hints),
        }
    }
}
