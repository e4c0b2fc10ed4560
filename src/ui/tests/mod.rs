//! Drives the browser with keys, doing its background work at once, and looks at the screen.

mod browsing;
mod comfort;
mod editing;
mod endurance;
mod keeping;
mod practice;
mod surveys;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::Path;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::app::{App, Belongings};
use super::event::{Effect, Event};
use super::list::List;
use super::survey::Counter;
use super::work::chores::{Chore, Done};
use super::work::errand::Workshop;
use super::work::{self, Indexer, Indexing, Line};
use crate::board::{self, Depth, Look};
use crate::engine::{Program, Programs};
use crate::export::{Draft, SaveTo, Shelf};
use crate::format::Overrides;
use crate::game::GameKind;
use crate::home::{PlaceStore, Progress, Stars};
use crate::library::{Collection, Listing, Passes};

const GO_ENGINE: &str = ".engine";
const FILES: [(&str, &str); 8] = [
    ("1-go.sgf", "(;GN[A corner lesson]PB[Teacher]BR[5d]PW[学生]DT[2019-05-28]RE[B+R]KM[6.5]
      ;B[pd];W[dp];B[pp]C[Black takes a third corner, and leaves White the choice of the last one.]
      (;W[dd];B[fq];W[cn])(;W[qn];B[np](;W[pj])(;W[rp];B[qq])))"),
    ("2-xiangqi.pgn", "[Event \"中炮对屏风马\"]\n[Red \"红方\"]\n[Black \"黑方\"]\n[Date \"1960.11.03\"]\n[Result \"1-0\"]\n
      1. 炮二平五 马８进７ 2. 马二进三 车９平８ {黑方出车。} (2... 卒７进１) 3. 车一平二 1-0\n"),
    ("3-shogi.kif", "棋戦：角換わり\n先手：先手番\n後手：後手番\n手数----指手---------消費時間--
1 ７六歩(77) ( 0:16/00:00:16)\n2 ３四歩(33) ( 0:03/00:00:03)\n3 ２二角成(88) ( 0:05/00:00:21)\n*角を交換する。
4 同　銀(31) ( 0:01/00:00:04)\n5 投了\n"),
    ("4-chess.pgn", "[Event \"Fool's mate\"]\n[White \"Novice\"]\n[Black \"Équipe noire\"]\n[Date \"1858.??.??\"]\n[Result \"0-1\"]\n
      1. f3 e5 2. g4?? {Opens the diagonal.} (2. e4) Qh4# 0-1\n"),
    ("5-problem.sgf", "(;SZ[9]AB[aa][ba]AW[ab][bb];W[ca];B[ab])"),
    ("base.cbh", "\0\0\0"),
    ("empty.sgf", ""),
    ("notes.txt", "Not a record."),
];

pub(super) struct Browser {
    app: App,
    /// Work that was asked for and is not done yet.
    effects: VecDeque<Effect>,
    has_quit: bool,
    clipboard: Option<String>,
    places: PlaceStore,
    collection: Collection,
    indexer: Indexer,
    workshop: Workshop,
    /// The recovery copy.
    draft: Option<Box<Draft>>,
    folder: tempfile::TempDir,
}

impl Browser {
    pub(super) fn with(files: &[(&str, &str)], look: Look) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let records = folder.path().to_owned();
        Self::over(&records, look, folder)
    }

    /// Places are kept in `folder`.
    fn over(records: &Path, look: Look, folder: tempfile::TempDir) -> Self {
        let collection = Collection::new(&[records.into()], Overrides::default(), Passes::Many);
        let places = PlaceStore::new(Some(folder.path().join(".state/places.txt")));
        let screen = Rect::new(0, 0, 80, 24);
        let themes = board::Themes::built_in(look.depth).unwrap();
        // Go's engine is whatever a test puts there, and the built-in one thinks only a little.
        let (mut engines, go) = (Programs::default(), folder.path().join(GO_ENGINE));
        engines.set(GameKind::Go, Program::parse(&format!("'{}'", go.display())).unwrap());
        let mut workshop = Workshop::new(engines.clone(), Overrides::default());
        (workshop.beat, workshop.nodes) = (std::time::Duration::ZERO, Some(300));
        let settings = super::Settings { engines, ..super::Settings::new(look, themes) };
        let mut stars = Stars::at(Some(folder.path().join(".state/stars.txt")));
        stars.reload().unwrap();
        let shelf = Some(Shelf::at(folder.path().join(".shelf")));
        let belongings = Belongings {
            places: places.load(),
            stars,
            progress: Progress::at(Some(folder.path().join(".state/progress.txt"))),
            shelf,
            abandoned: Vec::new(),
            trouble: None,
        };
        let app = App::new(settings, screen, List::new(&collection, "", Vec::new()), belongings);
        let (effects, indexer) =
            (VecDeque::from([Effect::Rescan]), Indexer::new(collection.clone(), None));
        let mut browser = Self {
            app,
            effects,
            has_quit: false,
            clipboard: None,
            places,
            collection,
            indexer,
            workshop,
            draft: None,
            folder,
        };
        browser.press("");
        browser
    }

    fn new() -> Self {
        Self::with(&FILES, Look::new(Depth::Rgb, false).unwrap())
    }

    pub(super) fn send(&mut self, event: Event) {
        self.effects.extend(self.app.update(event));
    }

    /// All the keys arrive before any work is done, as from a fast typist.
    pub(super) fn press(&mut self, keys: &str) -> &mut Self {
        keys.split_whitespace()
            .for_each(|key| self.send(Event::Key(crokey::parse(key).unwrap().into())));
        while let Some(effect) = self.effects.pop_front() {
            let events = RefCell::new(Vec::new());
            let line =
                Line { send: &|event| events.borrow_mut().push(event), is_superseded: &|| false };
            match effect {
                Effect::Search(index, request) => {
                    self.send(Event::Searched(Listing::search(index, request)))
                }
                Effect::Read(reading) => work::read(reading, Overrides::default(), &line),
                Effect::Rescan => self.indexer.run(Indexing::Headers, &line),
                Effect::ReadMoves => self.indexer.run(Indexing::Moves, &line),
                Effect::Count(inquiry) => self.send(Counter::default().answer(*inquiry)),
                // Random input asks for random paths.
                Effect::Export(order) if !Path::new(&order.path).starts_with(&self.folder) => {
                    self.send(Event::Exported("Not in the test's folder.".to_owned(), Vec::new()))
                }
                Effect::Export(order) => work::export(*order, &self.collection, &line),
                Effect::KeepPlace(record, place) => self.places.note(record, place),
                Effect::Chore(chore) if self.is_within_folder(&chore) => {
                    self.send(Event::Done(chore.run(line.send)))
                }
                Effect::Chore(chore) => self.send(Event::Done(match *chore {
                    Chore::AddFrom(..) => Done::Added(Default::default()),
                    _ => Done::Failed("Not in the test's folder.".to_owned()),
                })),
                Effect::Identify(entries) => work::identify(entries, Overrides::default(), &line),
                Effect::Errand(errand) => {
                    errand.run(&mut self.workshop, &|| {});
                    self.send(Event::Stirred);
                }
                Effect::KeepDraft(draft) => self.draft = draft,
                Effect::Adopt(_) => {}
                Effect::Copy(text) => self.clipboard = Some(text),
                Effect::Fail(error) => panic!("{error}"),
                Effect::Quit => self.has_quit = true,
                Effect::Remember(_) | Effect::Redraw | Effect::Suspend | Effect::TakeTerminal => {}
            }
            events.into_inner().into_iter().for_each(|event| self.send(event));
        }
        self
    }

    /// Random input must reach neither the samples, nor a path of its own making, nor the trash.
    fn is_within_folder(&self, chore: &Chore) -> bool {
        match chore {
            Chore::Save(.., SaveTo::Over(original)) => original.path.starts_with(&self.folder),
            Chore::Save(.., SaveTo::NewFile(path)) | Chore::AddFrom(_, path, _) => {
                path.starts_with(&self.folder)
            }
            Chore::Trash(_) => false,
            _ => true,
        }
    }

    pub(super) fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.send(Event::Resize(Rect::new(0, 0, width, height)));
        self
    }

    pub(super) fn buffer(&self) -> Buffer {
        self.app.frame().buffer
    }

    pub(super) fn text(&self) -> String {
        board::to_text(&self.buffer())
    }

    /// The words of the cells that have this style.
    pub(super) fn styled(&self, modifier: Modifier) -> String {
        let buffer = self.buffer();
        let cells = buffer.content.iter().filter(|cell| cell.modifier.contains(modifier));
        Vec::from_iter(String::from_iter(cells.map(|cell| cell.symbol())).split_whitespace())
            .join(" ")
    }

    pub(super) fn selection(&self) -> String {
        self.styled(Modifier::REVERSED)
    }

    #[track_caller]
    pub(super) fn shows(&mut self, wanted: &str) -> &mut Self {
        assert!(self.text().contains(wanted), "no {wanted:?} in\n{}", self.text());
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Paste(text.to_owned()));
        self.press("")
    }

    /// Types a move into the open entry, and plays it.
    fn play(&mut self, moves: &str) -> &mut Self {
        moves.split(' ').for_each(|mv| _ = self.ask("", mv));
        self
    }

    /// Types a line at the prompt that `key` opens.
    pub(super) fn ask(&mut self, key: &str, line: &str) -> &mut Self {
        self.press(key).send(Event::Paste(line.to_owned()));
        self.press("enter")
    }

    #[track_caller]
    pub(super) fn lacks(&mut self, unwanted: &str) -> &mut Self {
        assert!(!self.text().contains(unwanted), "{unwanted:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    pub(super) fn selects(&mut self, wanted: &str) -> &mut Self {
        assert!(self.selection().contains(wanted), "{wanted:?} is not {:?}", self.selection());
        self
    }
}
