//! Presenting the record to a club, and following another member's.

use std::any::Any;
use std::sync::Arc;

use super::loose::open_loose;
use super::{Browsable, Viewer};
use crate::board::{Highlight, Site};
use crate::club::{self, ClubError, Lesson, Member, News, Presenting, Subscription};
use crate::record::{AnyRecord, NodeId, Record, with_record};
use crate::text::sentence;
use crate::ui::membership::follow;
use crate::ui::prelude::*;
use crate::ui::screen::Document;
use crate::ui::screens::dialog::{Dialog, Row};

/// The viewer's part in a lesson. It ends when the viewer closes, so no other record is shown by chance.
pub struct Class {
    role: Role,
    /// The record's revision, and whether it was mirrored, when it was last sent or received.
    version: (u64, bool),
    marks: Vec<Site>,
    marked: NodeId,
}

enum Role {
    Presenting(Presenting),
    Following { presenter: Member, news: Subscription, record: Arc<AnyRecord> },
}

pub fn follow_lesson(member: Member, presenter: Member) -> Transition {
    Transition::run(move |_, cx| match member.lesson_of(&presenter) {
        Ok(_) if presenter.id == member.id => Transition::say("That is your own lesson."),
        Ok(Lesson { title, record, .. }) => with_record!(AnyRecord::clone(&record), it => {
            open_loose(*it, &title, "lesson", |viewer| {
                let news = follow(&member, News::Lesson(presenter.id), &cx.jobs.events);
                viewer.join(Role::Following { presenter, news, record });
            })
        }),
        Err(why) => Transition::Say(sentence(why)),
    })
}

impl<G: Browsable> Viewer<G> {
    fn version(&self) -> (u64, bool) {
        (self.revision(), self.is_mirrored)
    }

    fn join(&mut self, role: Role) {
        self.class =
            Some(Class { role, version: self.version(), marks: Vec::new(), marked: NodeId::ROOT });
    }

    pub(super) fn toggle_presenting(&mut self) -> Transition {
        match self.class.take().map(|class| class.role) {
            Some(Role::Presenting(_)) => return Transition::say("You have ended the lesson."),
            Some(Role::Following { .. }) => {
                return Transition::say("You no longer follow the lesson.");
            }
            None => {}
        }
        let begin =
            |_: &str, _: &mut Context| Transition::Close.then(Transition::on(Self::present));
        let yes = Row::new("Yes", "every member can follow it, and keep a copy", begin).key('y');
        let no = Row::new("No", "", |_, _| Transition::Close).key('n');
        Transition::open(Dialog::new("Present this record to the club?", vec![yes, no]))
    }

    fn present(&mut self, cx: &mut Context) -> Transition {
        let (Some(presenter), header) = (cx.member(), &self.record.header) else {
            return Transition::Stay;
        };
        let title = header.headline().map(str::to_owned).or(header.pairing());
        let title = title.unwrap_or_else(|| self.origin.source.file_name().to_string());
        let (record, node) = (G::to_any(self.record.clone()).into(), self.cursor.node());
        let lesson = Lesson {
            presenter,
            title,
            record,
            node,
            is_flipped: self.is_flipped,
            marks: Vec::new(),
        };
        let [board, mark] = [(Mode::Viewer, Action::TryMoves), (Mode::Moving, Action::Mark)]
            .map(|it| cx.key(it.0, it.1));
        Transition::Say(lesson.begin().map_or_else(sentence, |presenting| {
            self.join(Role::Presenting(presenting));
            format!("You are presenting. {board} gives a cursor, and {mark} marks what it is on.")
        }))
    }

    /// Marks what the cursor is on, or unmarks it. The marks go with the next step.
    pub(super) fn toggle_mark(&mut self) -> Transition {
        match (&mut self.class, self.entry.as_ref().and_then(|entry| entry.cursor())) {
            (Some(Class { role: Role::Presenting(_), marks, .. }), Some(site)) => {
                if marks.extract_if(.., |mark| *mark == site).count() == 0 {
                    marks.push(site);
                }
                Transition::Stay
            }
            _ => Transition::say("Marks are for the record that you present."),
        }
    }

    pub(super) fn lesson_marks(&self) -> impl Iterator<Item = (Site, Highlight)> {
        let class = self.class.iter().filter(|class| class.marked == self.cursor.node());
        class.flat_map(|class| &class.marks).map(|&site| (site, Highlight::Chosen))
    }

    pub(super) fn lesson_badge(&self) -> Option<String> {
        Some(match &self.class.as_ref()?.role {
            Role::Presenting(_) => "presenting".to_owned(),
            Role::Following { .. } if !self.is_saved() => "undo to follow".to_owned(),
            Role::Following { presenter, .. } => format!("following {}", presenter.name),
        })
    }

    /// Sends or takes in what has changed.
    pub(super) fn keep_class(&mut self, cx: &mut Context) {
        let Some((mut class, member)) = self.class.take().zip(cx.member()) else { return };
        let is_edited = class.version != self.version();
        match &mut class.role {
            Role::Presenting(presenting) => {
                let (node, marks) = (self.cursor.node(), &mut class.marks);
                if std::mem::replace(&mut class.marked, node) != node {
                    marks.clear();
                }
                let record = is_edited.then(|| Arc::new(G::to_any(self.record.clone())));
                presenting.show(|it| {
                    let is_same =
                        (it.node, it.is_flipped, &it.marks) == (node, self.is_flipped, marks);
                    (it.node, it.is_flipped, it.marks) = (node, self.is_flipped, marks.clone());
                    it.record = record.unwrap_or_else(|| it.record.clone());
                    is_edited || !is_same
                });
            }
            // A follower's own changes are not overwritten.
            Role::Following { .. } if !self.is_saved() => return self.class = Some(class),
            Role::Following { presenter, news, record } if news.take() || is_edited => {
                let shown = member.lesson_of(presenter).and_then(|lesson| {
                    let is_new = is_edited || !Arc::ptr_eq(record, &lesson.record);
                    self.show_lesson(&lesson, is_new).map(|()| lesson)
                });
                match shown {
                    Ok(lesson) => {
                        (*record, class.marks, class.marked) =
                            (lesson.record, lesson.marks, lesson.node)
                    }
                    Err(why) => return cx.notice = Some(sentence(why)),
                }
            }
            Role::Following { .. } => {}
        }
        self.class = Some(Class { version: self.version(), ..class });
    }

    fn show_lesson(&mut self, lesson: &Lesson, is_new: bool) -> club::Result<()> {
        (self.entry, self.writing, self.pointer) = (None, None, None);
        self.is_flipped = lesson.is_flipped;
        if is_new {
            let record = with_record!(&*lesson.record, it => (&**it as &dyn Any).downcast_ref::<Record<G>>());
            self.record =
                record.ok_or(ClubError::refused("the lesson has gone on to another game"))?.clone();
            (self.is_mirrored, self.analyst, self.reviewer) = (false, None, None);
            self.follow_change(lesson.node);
        }
        self.go_to(lesson.node);
        Ok(())
    }
}
