//! Finds out whether a terminal shows pictures, by asking it.
//!
//! The questions go out ahead of the first frame, which does not wait for the answers. Those come
//! among the keys, over SSH too. Until they have come, and if they never do, boards are text.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::jobs::{Job, Jobs, finished};
use super::output::Protocol;
use crate::board::{Depth, Look, Painter, Pixels};
use crate::library::Lane;

/// Its name, the size of a cell, its colours for sixels, whether it takes kitty's pictures, its
/// attributes, and last its status, which every terminal answers.
const QUESTIONS: &str =
    "\x1b[>q\x1b[16t\x1b[?1;1;0S\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[c\x1b[5n";
const CELL_QUESTION: &str = "\x1b[16t\x1b[5n";
/// How long after a question kifu would rather wait than leave the answer to the shell.
const PATIENCE: Duration = Duration::from_secs(1);
/// A VT340's, for a terminal that is told to show pictures and does not say.
const USUAL_CELL: Size = Size::new(10, 20);
/// In pixels.
const BORDER: u32 = 4;
const MOST_REGISTERS: usize = 256;

/// The `pictures` setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Pictures {
    #[default]
    Auto,
    Kitty,
    Sixel,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Kitty,
    Sixel,
    Registers(usize),
    /// In pixels.
    Cell(Size),
    /// The same, as far as the size of the window tells.
    Guess(Size),
    /// It passes for a terminal, but does not keep track of pictures.
    Multiplexer,
    /// All has been answered.
    Done,
    Other,
}

impl Reply {
    /// Reads a whole sequence. `None` if it is not one that answers a question.
    pub fn read(sequence: &[u8]) -> Option<Self> {
        let text = std::str::from_utf8(sequence).ok()?;
        if let Some(text) = text.strip_suffix("\x1b\\") {
            let is_multiplexer = ["tmux", "Zellij", "screen"].iter().any(|it| text.contains(it));
            return Some(match text {
                "\x1b_Gi=31;OK" => Self::Kitty,
                _ if is_multiplexer => Self::Multiplexer,
                _ => Self::Other,
            });
        }
        let text = text.strip_prefix("\x1b[")?;
        let (list, last) = text.split_at_checked(text.len().checked_sub(1)?)?;
        let numbers = list.trim_start_matches('?').split(';').map(|it| it.parse().unwrap_or(0));
        Some(match (list.starts_with('?'), &Vec::<u16>::from_iter(numbers)[..], last) {
            (true, [_, attributes @ ..], "c") if attributes.contains(&4) => Self::Sixel,
            (true, &[1, 0, count @ (2..)], "S") => Self::Registers(count.into()),
            (false, &[6, height, width], "t") => Self::Cell(Size::new(width, height)),
            (false, [_], "n") => Self::Done,
            (true, _, "c" | "S") => Self::Other,
            _ => return None,
        })
    }

    /// From the size of a window, as the system or an SSH client gives it.
    pub fn of_window((columns, rows): (u32, u32), (width, height): (u32, u32)) -> Option<Self> {
        let cell = |pixels: u32, cells: u32| {
            let (cell, rest) = (pixels.checked_div(cells)?, pixels % cells);
            // A window may have a border and part of a cell to spare, which few cells cannot hide.
            u16::try_from(cell).ok().filter(|_| rest == 0 || cells + rest > cell + BORDER)
        };
        Some(Self::Guess(Size::new(cell(width, columns)?, cell(height, rows)?)))
    }
}

/// What is known of a terminal before it is asked.
#[derive(Clone, Copy)]
pub struct Prospects {
    /// Whether its answers can be read, and believed.
    pub can_be_asked: bool,
    /// May be slow the first time.
    pub painter: fn() -> Arc<Painter>,
}

impl Prospects {
    /// By its `TERM`. A multiplexer would take a question for the title of its window.
    pub fn of(term: &str) -> Self {
        let can_be_asked = !["tmux", "screen"].iter().any(|name| term.starts_with(name));
        Self { can_be_asked, painter: Painter::shared }
    }
}

pub struct Graphics {
    pub prospects: Prospects,
    /// What is still to be asked, and how many answers are owed since when.
    questions: Option<&'static str>,
    owed: Option<(usize, Instant)>,
    has_asked: bool,
    replies: Vec<Reply>,
    cell: Option<Size>,
    is_cell_sure: bool,
    loading: Option<Job<Arc<Painter>>>,
    painter: Option<Arc<Painter>>,
}

impl Graphics {
    pub fn new(prospects: Prospects) -> Self {
        let (questions, owed, has_asked, replies, cell, is_cell_sure, loading, painter) =
            Default::default();
        Self {
            prospects,
            questions,
            owed,
            has_asked,
            replies,
            cell,
            is_cell_sure,
            loading,
            painter,
        }
    }

    pub fn learn(&mut self, reply: Reply) {
        match reply {
            Reply::Done => {
                self.owed = self.owed.and_then(|(it, since)| (it > 1).then(|| (it - 1, since)))
            }
            Reply::Cell(cell) | Reply::Guess(cell)
                if !(4..=80).contains(&cell.width) || !(8..=160).contains(&cell.height) => {}
            Reply::Cell(cell) => (self.cell, self.is_cell_sure) = (Some(cell), true),
            Reply::Guess(cell) if !self.is_cell_sure => self.cell = Some(cell),
            Reply::Guess(_) | Reply::Other => {}
            _ => {
                self.replies
                    .retain(|it| std::mem::discriminant(it) != std::mem::discriminant(&reply));
                self.replies.push(reply);
            }
        }
    }

    /// The window may have changed because its font has.
    pub fn doubt_cell(&mut self) {
        if self.has_asked && self.painter.is_some() {
            self.questions.get_or_insert(CELL_QUESTION);
        }
    }

    /// What the terminal is to be sent now.
    pub fn questions(&mut self, choice: Pictures, look: &Look) -> Option<&'static str> {
        if self.prospects.can_be_asked && !self.has_asked && is_wanted(choice, look) {
            (self.has_asked, self.questions) = (true, Some(QUESTIONS));
        }
        let questions = self.questions.take()?;
        self.owed = Some((self.owed.map_or(1, |owed| owed.0 + 1), Instant::now()));
        Some(questions)
    }

    /// Until when an answer is expected.
    pub fn answer_due(&self) -> Option<Instant> {
        self.owed.map(|(_, since)| since + PATIENCE)
    }

    pub fn protocol(&self, choice: Pictures, look: &Look) -> Option<Protocol> {
        let has = |reply| self.replies.contains(&reply);
        let registers = self.replies.iter().find_map(|reply| match *reply {
            Reply::Registers(count) => Some(count.min(MOST_REGISTERS)),
            _ => None,
        });
        let sixel = Protocol::Sixel(registers.unwrap_or(MOST_REGISTERS));
        match choice {
            Pictures::Kitty => Some(Protocol::Kitty),
            Pictures::Sixel => Some(sixel),
            _ if !is_wanted(choice, look) || has(Reply::Multiplexer) || self.cell.is_none() => None,
            _ if has(Reply::Kitty) => Some(Protocol::Kitty),
            _ => has(Reply::Sixel).then_some(sixel),
        }
    }

    /// Sets the look's pictures, once the fonts have been read, and says how they are sent.
    pub fn follow(&mut self, choice: Pictures, look: &mut Look, jobs: &Jobs) -> Option<Protocol> {
        let protocol = self.protocol(choice, look);
        self.painter = self.painter.take().or_else(|| finished(&mut self.loading));
        if protocol.is_some() && self.painter.is_none() && self.loading.is_none() {
            let painter = self.prospects.painter;
            self.loading = Some(jobs.start(Lane::Own, move |_| painter()));
        }
        let (cell, painter) = (self.cell.unwrap_or(USUAL_CELL), protocol.and(self.painter.clone()));
        look.pictures = painter.map(|painter| Pixels { cell, painter });
        protocol.filter(|_| look.pictures.is_some())
    }

    /// The key's next choice, and what to tell the user. Where nothing was found it offers each kind.
    pub fn next_choice(&self, choice: Pictures, look: &Look) -> (Pictures, &'static str) {
        let is_found = self.protocol(Pictures::Auto, look).is_some();
        match choice {
            Pictures::Off => {
                (Pictures::Auto, "Boards are pictures, if the terminal can show them.")
            }
            Pictures::Auto if !is_found => {
                (Pictures::Kitty, "Trying kitty's pictures. If no board shows, press it again.")
            }
            Pictures::Kitty if !is_found => {
                (Pictures::Sixel, "Trying sixel pictures. If no board shows, press it again.")
            }
            _ => (Pictures::Off, "Boards are text."),
        }
    }
}

/// Whoever does without colours or Unicode is not given pictures unasked.
fn is_wanted(choice: Pictures, look: &Look) -> bool {
    let is_rich = !look.ascii && matches!(look.depth, Depth::Indexed | Depth::Rgb);
    choice != Pictures::Off && (choice != Pictures::Auto || is_rich)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_tells_the_size_of_a_cell_only_where_it_leaves_no_doubt() {
        let guess = |width, height| Some(Reply::Guess(Size::new(width, height)));
        assert_eq!(Reply::of_window((80, 24), (804, 484)), guess(10, 20));
        assert_eq!(Reply::of_window((80, 24), (1600, 960)), guess(20, 40));
        assert_eq!(Reply::of_window((99, 19), (1000, 400)), None);
        assert_eq!(Reply::of_window((0, 0), (0, 0)), None);
    }
}
