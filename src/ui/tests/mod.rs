//! Runs sessions as the terminal does, sends them keys, and looks at their screens. Their pool has no
//! threads and their alarms never ring, so a test decides when work is done and when time passes.

mod browsing;
mod club;
mod collection;
mod comfort;
mod editing;
mod endurance;
mod events;
mod keeping;
mod live;
mod pictures;
mod practice;
mod reading;
mod scoring;
mod sessions;
mod surveys;
mod teaching;
mod writing;

use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use crossbeam_channel::{Receiver, Sender, bounded, never};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use tempfile::TempDir;

use super::context::Context;
use super::keymap::{Keymap, Mode};
use super::output::Frame;
use super::screen::Input;
use super::stack::Stack;
use super::{Event, Events, FirstScreen, Prospects, Settings, Setup, Terminal};
use crate::board::{self, Depth, Look, Themes};
use crate::club::Member;
use crate::club::testing::{club_in, join};
use crate::engine::Program;
use crate::format::Overrides;
use crate::game::GameKind;
use crate::home::{Access, Home};
use crate::library::{Collection, Library, Passes, Pool, Service};

pub type Inspection = dyn FnOnce(&mut Stack, &mut Context) + Send;
type Queue = Receiver<Box<dyn FnOnce() + Send>>;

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
    events: Sender<Event>,
    session: Option<JoinHandle<io::Result<()>>>,
    /// The work that has been asked for and is not done yet.
    queue: Queue,
    /// All that the terminal has been sent.
    sent: Sent,
    home: Home,
    folder: Rc<TempDir>,
}

#[derive(Clone, Default)]
struct Sent(Arc<Mutex<Vec<u8>>>);

impl Write for Sent {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn folder_of(files: &[(&str, &str)]) -> Rc<TempDir> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder.into()
}

fn library_at(records: &Path, access: Access) -> (Library, Queue) {
    let collection = Collection::new(&[records.into()], Overrides::default(), Passes::Many);
    let collection =
        if access == Access::Member { collection.labelled("library") } else { collection };
    let (pool, queue) = Pool::manual();
    (Service { pool, cache_folder: None, watcher: None }.open(collection), queue)
}

pub(super) fn plain() -> Look {
    Look::new(Depth::None, false).unwrap()
}

pub(super) fn coloured() -> Look {
    Look::new(Depth::Rgb, false).unwrap()
}

impl Drop for Browser {
    fn drop(&mut self) {
        let ended = self.end().err().map(|error| error.kind());
        assert!(thread::panicking() || ended.is_none_or(|it| it == io::ErrorKind::UnexpectedEof));
    }
}

impl Browser {
    pub(super) fn with(files: &[(&str, &str)], look: Look) -> Self {
        let folder = folder_of(files);
        Self::over(folder.path(), look, folder.clone())
    }

    /// At the chess game.
    fn fools_mate() -> Self {
        let mut browser = Self::new();
        browser.press("down down down enter");
        browser
    }

    fn new() -> Self {
        Self::with(&FILES, coloured())
    }

    fn over(records: &Path, look: Look, folder: Rc<TempDir>) -> Self {
        Self::start(library_at(records, Access::Owner), Access::Owner, look, folder)
    }

    /// The home is in `folder`, and for a member the club too.
    fn start(library: (Library, Queue), access: Access, look: Look, folder: Rc<TempDir>) -> Self {
        let member =
            (access == Access::Member).then(|| join(&club_in(&folder.path().join(".club")), "ana"));
        Self::of(member, FirstScreen::Library, library, look, folder)
    }

    fn of(
        member: Option<Member>,
        first: FirstScreen,
        (library, queue): (Library, Queue),
        look: Look,
        folder: Rc<TempDir>,
    ) -> Self {
        let mut settings = Settings::new(look.clone(), Themes::built_in(look.depth).unwrap());
        // Go's engine is whatever a test puts there, and the built-in one thinks only a little.
        let go = Program::parse(&format!("'{}'", folder.path().join(GO_ENGINE).display()));
        settings.engines.programs.set(GameKind::Go, go.unwrap());
        (settings.reply_delay, settings.engines.nodes) = (Duration::ZERO, Some(300));
        if member.is_some() {
            settings.keymap = Keymap::of_member();
        }
        let own = || Home::at(&folder.path().join(".home"), &folder.path().join(".state"));
        let home = member.as_ref().map_or_else(own, Member::home);
        // No test depends on the machine's fonts.
        let prospects = Prospects { can_be_asked: false, painter: Arc::default };
        let terminal = Terminal { size: Rect::new(0, 0, 80, 24), prospects, suspend: None };
        let (query, notice) = (String::new(), None);
        let setup =
            Setup { library, home: home.clone(), member, settings, terminal, first, query, notice };
        let (inbox, sent) = (Events { alarm: |_| never(), ..Events::default() }, Sent::default());
        let (events, out) = (inbox.sender.clone(), sent.clone());
        let session = Some(thread::spawn(|| super::run(setup, out, inbox)));
        let mut browser = Self { events, session, queue, sent, home, folder };
        browser.press("");
        browser
    }

    fn send(&mut self, event: Event) {
        let _ = self.events.send(event);
    }

    /// No work is done yet.
    fn give(&mut self, input: Input) -> &mut Self {
        self.send(Event::Input(input));
        self
    }

    /// Looks at the session once it has handled all that was sent. `None` if it has ended.
    fn inspect<T: Send + 'static>(
        &self,
        look: impl FnOnce(&mut Stack, &mut Context) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = bounded(1);
        let inspection = move |stack: &mut _, cx: &mut _| _ = reply.send(look(stack, cx));
        self.events.send(Event::Inspect(Box::new(inspection))).ok()?;
        answer.recv().ok()
    }

    fn type_ahead(&mut self, keys: &str) -> &mut Self {
        let keys = keys.split_whitespace().map(|key| crokey::parse(key).unwrap());
        keys.for_each(|key| _ = self.give(Input::Key(key.into())));
        self
    }

    /// All the keys arrive before any work is done, as from a fast typist.
    pub(super) fn press(&mut self, keys: &str) -> &mut Self {
        self.type_ahead(keys);
        while !self.has_quit()
            && let Ok(work) = self.queue.try_recv()
        {
            work();
        }
        self
    }

    fn has_quit(&self) -> bool {
        self.inspect(|_, _| ()).is_none()
    }

    /// Cuts the session off if it is still running, and says how it ended.
    fn end(&mut self) -> io::Result<()> {
        self.press("").send(Event::Failed(io::ErrorKind::UnexpectedEof.into()));
        self.session.take().map_or(Ok(()), |session| session.join().unwrap())
    }

    fn mode(&self) -> Mode {
        self.inspect(|stack, _| stack.mode()).unwrap()
    }

    fn deadline(&self) -> Option<Instant> {
        self.inspect(|stack, cx| stack.screens.last()?.deadline(cx)).unwrap()
    }

    /// What the terminal was last asked to put on its clipboard.
    fn clipboard(&self) -> Option<String> {
        self.has_quit();
        let sent = String::from_utf8(self.sent.0.lock().unwrap().clone()).unwrap();
        let encoded = sent.rsplit_once("\x1b]52;c;")?.1.split('\x1b').next()?;
        String::from_utf8(BASE64_STANDARD.decode(encoded).unwrap()).ok()
    }

    fn recovery_copy(&self) -> Option<String> {
        self.home.save().unwrap();
        let files =
            std::fs::read_dir(self.home.shelf().unwrap().folder.with_file_name("recovery")).ok()?;
        files.flatten().flat_map(|it| std::fs::read_to_string(it.path())).find(|it| !it.is_empty())
    }

    fn frame(&self) -> Frame {
        self.inspect(|stack, cx| stack.draw(cx)).unwrap()
    }

    pub(super) fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.send(Event::Resize(Rect::new(0, 0, width, height)));
        self
    }

    pub(super) fn buffer(&self) -> Buffer {
        self.frame().buffer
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
        self.give(Input::Paste(text.to_owned())).press("")
    }

    /// Types a move into the open entry, and plays it.
    fn play(&mut self, moves: &str) -> &mut Self {
        moves.split(' ').for_each(|mv| _ = self.ask("", mv));
        self
    }

    /// Types a line at the prompt that `key` opens.
    pub(super) fn ask(&mut self, key: &str, line: &str) -> &mut Self {
        self.press(key).give(Input::Paste(line.to_owned())).press("enter")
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
