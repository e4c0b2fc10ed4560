//! The viewer as a screen: what each input does, and what it follows meanwhile.

use std::rc::Rc;
use std::time::Instant;

use super::layout::Target;
use super::{AnyViewer, Browsable, Viewer};
use crate::format::Overrides;
use crate::library::Lane;
use crate::record::with_record;
use crate::text::{encoding, sentence};
use crate::ui::action::Action::*;
use crate::ui::jobs::finished;
use crate::ui::prelude::*;
use crate::ui::screen::Document;
use crate::ui::screens::library::narrow_to_board;
use crate::ui::screens::prompt::Prompt;
use crate::ui::screens::{game, guessing, new_game, repertoire, saving};

impl<G: Browsable> Screen for Viewer<G> {
    fn mode(&self) -> Mode {
        match (&self.entry, &self.writing) {
            (Some(_), _) => Mode::Moving,
            (_, Some(_)) => Mode::Writing,
            _ => self.pointer.as_ref().map_or(Mode::Viewer, |pointer| pointer.mode),
        }
    }

    fn kind(&self) -> Kind {
        if self.loose.is_some() { Kind::LooseViewer } else { Kind::Viewer }
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        if let Some(transition) = self.use_tools(input, cx.viewport()) {
            cx.choices.is_autoplaying = false;
            return transition;
        }
        let before = (self.cursor.node(), self.revision());
        let target = |at| self.target_at(at, cx.viewport());
        let transition = match *input {
            Input::Action(action) => self.act(action, cx),
            Input::Counted(First | Last | GoToMove, number) => {
                self.go_to_move(&number.to_string(), &cx.choices)
            }
            Input::Counted(action @ (PreviousRecord | NextRecord), count) => {
                self.turn(action, count.max(1), cx)
            }
            Input::Counted(action @ (Back | Forward), count) => {
                self.skip(action, count.saturating_sub(1));
                self.act(action, cx)
            }
            Input::Click(at) if let Some(Target::Move(node)) = target(at) => self.travel(Ok(node)),
            Input::Wheel(action, at) => {
                let is_comment = target(at) == Some(Target::Comment);
                let [up, down] =
                    if is_comment { [CommentUp, CommentDown] } else { [Back, Forward] };
                Transition::Act(if action == Up { up } else { down })
            }
            Input::Due => self.autoplay(cx),
            _ => return Transition::FallThrough,
        };
        if self.entry.is_some() && before != (self.cursor.node(), self.revision()) {
            self.start_moving(cx.viewport());
        }
        transition
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.draw_screen(canvas, cx);
    }

    /// One engine does both, so analysis waits for a review.
    fn tick(&mut self, cx: &mut Context) -> Transition {
        self.keep_class(cx);
        self.follow_review(cx);
        match cx.choices.shows_analysis && self.reviewer.is_none() {
            true => self.analyse(cx),
            false => self.analyst = None,
        }
        self.keep_place(cx);
        if self.loose.is_some() || !cx.list.preview.is_opening {
            return self.follow_rereading(cx);
        }
        // The library shows a slow jump, and why a record cannot be read.
        let (selected, preview) = (cx.list.entry(), &mut cx.list.preview);
        match preview.open(selected) {
            Some(next) => Transition::Replace(next.enter(cx)),
            None if preview.is_opening && preview.unpacked.is_none() => Transition::Stay,
            None => Transition::Close,
        }
    }

    fn readiness(&self, action: Option<Action>, Context { list, .. }: &Context) -> Readiness {
        Readiness::unless(match action {
            Some(Cancel) => false,
            _ if self.loose.is_none() && list.preview.is_opening => true,
            Some(PreviousRecord | NextRecord) if list.is_behind() => true,
            _ => self.rereading.is_some() || action.is_some() && list.is_searching(),
        })
    }

    fn deadline(&self, cx: &Context) -> Option<Instant> {
        self.autoplay_deadline(cx)
    }

    fn document(&mut self) -> Option<&mut dyn Document> {
        Some(self)
    }

    fn hide(&mut self, cx: &mut Context) {
        (self.analyst, self.reviewer, cx.choices.is_autoplaying) = (None, None, false);
    }

    /// It goes back to the library as the preview, unless it is no longer what its row names.
    fn close(mut self: Box<Self>, cx: &mut Context) {
        let is_selected = self.loose.is_none() && cx.list.entry().as_ref() == Some(&self.origin);
        if is_selected && self.revision() == 0 {
            (self.analyst, self.reviewer, self.rereading, self.entry) = (None, None, None, None);
            (self.class, self.pointer) = (None, None);
            cx.list.preview.read = Some((self.origin.clone(), Ok(self)));
        }
    }
}

impl<G: Browsable> Viewer<G> {
    /// The actions that reach beyond the record.
    pub(super) fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        match action {
            Cancel if self.dismiss(cx) => Transition::Stay,
            Leave if self.loose.is_none() && cx.list.has_lone_record() && self.is_saved() => {
                Transition::Quit
            }
            Leave | NextEncoding if !self.is_saved() => saving::first(Transition::Act(action)),
            Leave | Cancel => {
                cx.list.preview.is_opening = false;
                Transition::Close
            }
            PreviousRecord | NextRecord => self.turn(action, 1, cx),
            NextEncoding => self.try_next_encoding(cx),
            Info | Star | CopyPosition | CopyDiagram | CopyRecord => self.act_on_whole(action, cx),
            Save => saving::offer(),
            TimedReview => self.ask_for_review_time(cx),
            AddToRepertoire => repertoire::ask_to_add(self.line_so_far(), cx),
            Export => self.ask_to_export(cx),
            EditTags => Transition::open(self.tags_dialog("", false)),
            Edit => Transition::open(self.edit_menu(cx)),
            Glyph => self.ask_for_glyph(cx),
            AddLine => self.add_engine_line(cx),
            Correct => self.ask_to_correct(cx),
            SetUp => self.ask_to_set_up(cx),
            NewRecord => super::ask_for_game(G::KIND),
            GoToMove | Search => self.ask_for_line(action),
            Present => self.toggle_presenting(),
            Mark => self.toggle_mark(),
            FindPosition | FindPawns | FindMaterial | Score | Explore | SelectArea
                if let Err(why) = cx.check_help() =>
            {
                Transition::Say(sentence(why))
            }
            FindPosition | FindPawns | FindMaterial => {
                narrow_to_board(action, self.cursor.position())
            }
            Explore => Transition::Open(self.explorer()),
            SelectArea => Transition::Open(self.explorer()).then(Transition::Act(action)),
            Play => {
                let (record, node) = (self.record.clone(), self.cursor.node());
                new_game::from_viewer(
                    G::KIND,
                    Rc::new(move |it| game::play_on(&record, node, it)),
                    cx,
                )
            }
            Score => self.score(cx),
            GuessMoves => guessing::ask(&self.record, self.cursor.node()),
            Autoplay | Faster | Slower => self.control_autoplay(action, cx),
            _ => self.act_on_record(action, cx),
        }
    }

    fn act_on_record(&mut self, action: Action, cx: &mut Context) -> Transition {
        cx.choices.is_autoplaying &= action != Back;
        if let Some(direction) = self.scrolling(action) {
            self.scroll_comment(direction, cx.viewport());
            return Transition::Stay;
        }
        match (self.destination(action, &cx.choices), action) {
            (Some(destination), _) => return self.travel(destination),
            (_, Mirror) => return Transition::say(self.mirror()),
            (_, Rotate) => return Transition::say(self.rotate()),
            (_, WholeBoard) => return Transition::say(self.toggle_crop()),
            (_, NextNumbers) => return Transition::say(self.next_numbers(&mut cx.choices)),
            (_, CountFromHere) => return Transition::say(self.count_from_here()),
            (_, NextSize) => self.next_size(cx),
            (_, NextNotation) => {
                cx.choices.next_notation::<G>();
                cx.notice = Some(format!("{} notation.", cx.choices.notation::<G>().name()));
            }
            (_, Flip) => self.is_flipped ^= true,
            (_, EnlargeComment) => self.is_comment_enlarged ^= true,
            (_, ToggleTree) => cx.choices.shows_tree ^= true,
            (_, ToggleBook) => {
                let is_book = self.usual_areas(cx.viewport()).is_book;
                (cx.choices.shows_book, cx.choices.shows_tree) = (Some(!is_book), false);
            }
            (_, Analyze) => cx.choices.shows_analysis ^= true,
            (_, Review) if !self.stop_review() => self.start_review(cx),
            _ => return self.change(action).map_or(Transition::Stay, Transition::Say),
        }
        Transition::Stay
    }

    /// Ends autoplay or else what is open in the record, and says whether there was any.
    fn dismiss(&mut self, cx: &mut Context) -> bool {
        std::mem::take(&mut cx.choices.is_autoplaying)
            || std::mem::take(&mut self.is_comment_enlarged)
            || self.search.take().is_some()
            || self.stop_review()
    }

    fn ask_for_line(&self, action: Action) -> Transition {
        let label: fn(&Context) -> String = match action {
            Search => |_| "Search comments: ".to_owned(),
            _ if self.numberings.is_some() => |_| "Go to move or point: ".to_owned(),
            _ => |_| "Go to move: ".to_owned(),
        };
        Prompt::open(label, move |line, _| {
            let line = line.to_owned();
            Transition::on(move |viewer: &mut Self, cx| match action {
                Search => viewer.start_search(&line),
                _ => viewer.go_to_move(&line, &cx.choices),
            })
        })
    }

    /// Goes so many records back or on. Autoplay stops where it cannot.
    pub(super) fn turn(&mut self, action: Action, count: usize, cx: &mut Context) -> Transition {
        let step = |at: usize| {
            if action == NextRecord { at.saturating_add(count) } else { at.saturating_sub(count) }
        };
        let row = cx.list.selected;
        let turned = match &self.loose {
            _ if !self.is_saved() => Some(saving::first(Transition::Act(action))),
            Some(loose) => loose.turn(step, cx),
            None => {
                cx.list.select(step(row), cx.screen);
                cx.list.preview.is_opening = cx.list.selected != row;
                cx.list.preview.is_opening.then_some(Transition::Stay)
            }
        };
        cx.choices.is_autoplaying &= turned.is_some() && self.is_saved();
        let end = if action == NextRecord { "last" } else { "first" };
        turned.unwrap_or_else(|| Transition::Say(format!("This is the {end} record.")))
    }

    fn try_next_encoding(&mut self, cx: &Context) -> Transition {
        if self.loose.is_some() {
            return Transition::say("Pasted text has no other encoding.");
        }
        let encoding = &mut self.origin.location.encoding;
        *encoding = encoding::next_to_try(encoding);
        let overrides =
            Overrides { encoding: Some(*encoding), ..cx.list.library.collection().overrides };
        let entry = self.origin.clone();
        self.rereading =
            Some(cx.jobs.start(Lane::Quick, move |it| entry.read(overrides, &|_| it.flow())));
        Transition::Stay
    }

    fn follow_rereading(&mut self, cx: &mut Context) -> Transition {
        let Some(read) = finished(&mut self.rereading) else { return Transition::Stay };
        let (name, ply) =
            (self.origin.location.encoding.name(), self.record.tree.ply(self.cursor.node()));
        let Ok(record) = read else {
            return Transition::Say(format!("It cannot be read as {name}."));
        };
        cx.notice = Some(format!("Read as {name}."));
        Transition::Replace(with_record!(record, record => {
            let mut viewer = Viewer::new(*record, self.origin.clone());
            viewer.go_to(viewer.record.node_after(ply));
            Box::new(viewer)
        }))
    }
}
