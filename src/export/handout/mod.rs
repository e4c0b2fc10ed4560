//! Records as one HTML page that prints well: games as a book has them, and problems on sheets with
//! their answers at the end. The page needs no script and no other file.
//!
//! Each record becomes a [`Part`], on any thread, and a [`Handout`] puts the parts together in order.
//! A record's text reaches the page only through [`escaped`], and never inside a tag.

mod book;
mod figures;
mod sheet;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::sync::{Arc, LazyLock};

use book::Book;
use figures::Figures;
use sheet::Posed;

use crate::board::{Board, Draw, Look, Part as Crop, View, svg};
use crate::game::{GameKind, Notation, Refereed, Side};
use crate::record::{AnyRecord, Fault, Field, NodeId, Record, prose, with_record};
use crate::text::printable;

/// In bytes: the diagrams of one record, and the answers that wait for the end of the page.
const MOST_DRAWN: usize = 64 << 20;
const MOST_ANSWERS: usize = 16 << 20;

static LOOK: LazyLock<Look> = LazyLock::new(Look::for_print);

/// What is not chosen follows from the records.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layout {
    pub figure_moves: Option<usize>,
    pub per_page: Option<usize>,
    pub as_games: bool,
}

impl Layout {
    pub const FIGURES: [usize; 2] = [50, 100];
    pub const SHEETS: [usize; 2] = [6, 12];
}

pub struct Part {
    /// That of the page, if this comes first.
    title: String,
    body: Body,
}

enum Body {
    Game(String),
    Problem(Posed),
}

impl Part {
    pub fn of(
        record: AnyRecord,
        notation: Option<Notation>,
        layout: Layout,
    ) -> Result<Self, Fault> {
        with_record!(record, record => {
            let press = Press::new(*record, notation, layout);
            let part = Some(press.part()).filter(|_| !press.is_over_limit());
            part.ok_or_else(|| Fault::over("64 MiB of diagrams for one record of a handout"))
        })
    }
}

/// The whole page for one record.
pub fn handout(record: AnyRecord, notation: Notation, layout: Layout) -> Result<String, Fault> {
    let mut handout = Handout::default();
    Ok(handout.add(&Part::of(record, Some(notation), layout)?) + &handout.finish())
}

#[derive(Default)]
pub struct Handout {
    is_begun: bool,
    /// The first problem decides it.
    per_page: Option<usize>,
    problems: usize,
    /// The boxes of the sheet that is being filled. Games go before it.
    sheet: String,
    answers: String,
}

impl Handout {
    /// Gives the next stretch of the page.
    pub fn add(&mut self, Part { title, body }: &Part) -> String {
        let mut page = String::new();
        if !std::mem::replace(&mut self.is_begun, true) {
            page += &format!(include_str!("head.html"), escaped(title), include_str!("style.css"));
        }
        let problem = match body {
            Body::Game(article) => return page + article,
            Body::Problem(problem) => problem,
        };
        let per_page = *self.per_page.get_or_insert(problem.per_page);
        self.problems += 1;
        self.sheet += &problem.question(self.problems);
        self.answers += &problem.answer(self.problems);
        if self.problems.is_multiple_of(per_page) {
            page += &self.take_sheet();
            page.extend((self.answers.len() > MOST_ANSWERS).then(|| self.take_answers()));
        }
        page
    }

    fn take_sheet(&mut self) -> String {
        match (std::mem::take(&mut self.sheet), self.per_page) {
            (boxes, Some(size)) if !boxes.is_empty() => {
                format!("<section class=\"sheet of-{size}\">\n{boxes}</section>\n")
            }
            _ => String::new(),
        }
    }

    fn take_answers(&mut self) -> String {
        let head = "<section class=\"answers\">\n<header><h1>Answers</h1></header>";
        match std::mem::take(&mut self.answers) {
            none if none.is_empty() => none,
            answers => format!("{head}\n<div class=\"columns\">\n{answers}</div>\n</section>\n"),
        }
    }

    /// Gives the rest of the page.
    pub fn finish(mut self) -> String {
        self.take_sheet() + &self.take_answers() + "</body>\n</html>\n"
    }
}

/// One record, with all that it takes to print it.
struct Press<G: Draw> {
    record: Arc<Record<G>>,
    notation: Notation,
    layout: Layout,
    crop: Option<Crop>,
    is_flipped: bool,
    /// The bytes of its diagrams so far.
    drawn: Cell<usize>,
}

impl<G: Draw + Refereed> Press<G> {
    fn new(record: Record<G>, notation: Option<Notation>, layout: Layout) -> Self {
        let is_flipped = !G::PLACES_STONES && record.orientation() == Some(Side::Second);
        let (crop, notation) = (G::crop(&record), G::notation(notation));
        Self { record: record.into(), notation, layout, crop, is_flipped, drawn: Cell::default() }
    }

    fn part(&self) -> Part {
        let (record, header) = (&self.record, &self.record.header);
        let title = header.headline().map(str::to_owned);
        if record.is_problem() && !record.is_repertoire() && !self.layout.as_games {
            return Part { title: "Problems".to_owned(), body: Body::Problem(self.pose()) };
        }
        let title = header.pairing().or(title).unwrap_or_else(|| G::KIND.name().to_owned());
        let field = |field| header.get(field).map(str::to_owned);
        let facts = [
            field(Field::Title),
            field(Field::Event),
            header.get(Field::Round).filter(|&it| it != "-").map(|round| match round.as_bytes() {
                [b'0'..=b'9', ..] => format!("round {round}"),
                _ => round.to_owned(),
            }),
            field(Field::Place),
            header.date().map(|date| date.to_string()),
            field(Field::Opening),
            header.komi.map(|komi| format!("komi {komi}")),
            (G::PLACES_STONES && header.handicap > 0)
                .then(|| format!("{} stones", header.handicap)),
        ];
        let mut facts = Vec::from_iter(facts.into_iter().flatten().filter(|fact| *fact != title));
        facts.dedup();
        let result =
            header.verdict().map(|it| format!("<p class=\"result\">{}</p>\n", escaped(&it)));
        let result = result.unwrap_or_default();
        let moves = match G::PLACES_STONES {
            true => Figures::new(self).game() + &result,
            false => format!("<div class=\"columns\">\n{}{result}</div>\n", Book::game(self)),
        };
        let (heading, facts) = (escaped(&title), escaped(&facts.join(" · ")));
        let head = format!("<header><h1>{heading}</h1><p>{facts}</p></header>");
        let article = format!("<article{}>\n{head}\n{moves}</article>\n", language(G::KIND));
        Part { title, body: Body::Game(article) }
    }

    /// Without marks.
    fn board<'a>(&self, position: &'a G) -> Board<'a, G> {
        let view = View { crop: self.crop, ..View::default() };
        Board { flipped: self.is_flipped, view, ..Board::new(position, &LOOK) }
    }

    /// The position at a node, with its marks. The caption is HTML.
    fn diagram(&self, position: &G, node: NodeId, caption: &str) -> String {
        let marks = self.record.tree.notes(node).map(|notes| &notes.extra);
        self.figure(&Board { marks, ..self.board(position) }, "", caption)
    }

    fn figure(&self, board: &Board<G>, class: &str, caption: &str) -> String {
        let drawing = svg::element(board);
        self.drawn.update(|bytes| bytes + drawing.len());
        let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
        format!("<figure{class}>{drawing}<figcaption>{caption}</figcaption></figure>\n")
    }

    /// Then whatever draws must stop.
    fn is_over_limit(&self) -> bool {
        self.drawn.get() > MOST_DRAWN
    }

    /// A comment as HTML. `None` if it only asks for a diagram.
    fn comment(&self, text: Option<String>) -> Option<String> {
        let text = prose(text?.replace("[#]", "").trim(), G::KIND);
        let paragraphs = text.split("\n\n").map(str::trim).filter(|it| !it.is_empty());
        let paragraphs =
            paragraphs.map(|it| Vec::from_iter(it.lines().map(escaped)).join("<br>\n"));
        Some(Vec::from_iter(paragraphs).join("<span class=\"gap\"></span>\n"))
            .filter(|it| !it.is_empty())
    }
}

/// It chooses the forms of Chinese characters.
fn language(game: GameKind) -> &'static str {
    match game {
        GameKind::Shogi => " lang=\"ja\"",
        GameKind::Xiangqi => " lang=\"zh\"",
        GameKind::Go | GameKind::Chess => "",
    }
}

fn escaped(text: &str) -> String {
    html_escape::encode_text(&printable(text)).into_owned()
}
