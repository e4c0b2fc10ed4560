//! Boards as pictures, on a terminal that keeps what it is sent as a real one does.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::{Position, Rect, Size};

use super::endurance::samples;
use super::{Browser, FILES, coloured};
use crate::board::svg::Layer;
use crate::game::GameKind;
use crate::ui::output::{OPEN, Output, Protocol};
use crate::ui::screen::Input;
use crate::ui::{Event, Reply};

const CELL: Size = Size::new(10, 20);
const PROTOCOLS: [Protocol; 2] = [Protocol::Kitty, Protocol::Sixel(256)];

/// Red, green, blue and opacity, by rows.
type Image = Vec<Vec<[u8; 4]>>;

struct Terminal {
    output: Output<Vec<u8>>,
    /// The pixels that sixels have painted.
    painted: HashMap<(usize, usize), [u8; 4]>,
    images: HashMap<usize, Image>,
    /// By image and number: the cell, and the keys of the command.
    placements: HashMap<(usize, usize), (Position, HashMap<String, usize>)>,
    cursor: Position,
    upload: (usize, String),
}

impl Terminal {
    fn new(protocol: Protocol) -> Self {
        let (painted, images, placements, cursor, upload) = Default::default();
        let mut output = Output::new(Vec::new());
        output.set_protocol(Some(protocol));
        Self { output, painted, images, placements, cursor, upload }
    }

    /// Returns the bytes that the frame took.
    fn show(&mut self, browser: &mut Browser) -> usize {
        self.output.show(browser.frame()).unwrap();
        self.take_bytes()
    }

    fn take_bytes(&mut self) -> usize {
        let bytes = String::from_utf8(std::mem::take(self.output.out())).unwrap();
        for part in bytes.split('\x1b').skip(1) {
            match part.split_at(1) {
                ("_", command) => self.take_kitty(&command[1..]),
                ("P", _) => self.take_sixel(&format!("\x1b{part}\x1b\\")),
                ("[", rest) => self.take_text(rest),
                _ => {}
            }
        }
        bytes.len()
    }

    /// Text wipes the sixels under it.
    fn take_text(&mut self, sequence: &str) {
        let end = sequence.find(|c: char| c.is_ascii_alphabetic()).unwrap();
        let numbers = Vec::from_iter(sequence[..end].split(';').flat_map(str::parse::<u16>));
        match (&sequence[end..=end], &numbers[..]) {
            ("H", [y, x]) => self.cursor = Position::new(x - 1, y - 1),
            ("G", [x]) => self.cursor.x = x - 1,
            ("C", columns) => self.cursor.x += columns.first().unwrap_or(&1),
            ("J", _) => self.painted.clear(),
            _ => {}
        }
        for _ in 0..crate::text::width(&sequence[end + 1..]) {
            let (left, top) = corner(self.cursor);
            let pixels = (0..200).map(|it| (left + it % 10, top + it / 10));
            pixels.take(self.painted.len()).for_each(|at| _ = self.painted.remove(&at));
            self.cursor.x += 1;
        }
    }

    fn take_sixel(&mut self, sequence: &str) {
        let (image, (left, top)) =
            (icy_sixel::SixelImage::decode(sequence.as_bytes()).unwrap(), corner(self.cursor));
        for (at, &pixel) in
            image.pixels.as_chunks::<4>().0.iter().enumerate().filter(|it| it.1[3] > 0)
        {
            self.painted.insert((left + at % image.width, top + at / image.width), pixel);
        }
    }

    fn take_kitty(&mut self, command: &str) {
        let (keys, data) = command.split_once(';').unwrap_or((command, ""));
        let pairs = keys.split(',').filter_map(|pair| pair.split_once('='));
        let numbers =
            HashMap::from_iter(pairs.filter_map(|it| Some((it.0.to_owned(), it.1.parse().ok()?))));
        match keys {
            _ if keys.starts_with("a=d,d=A") => (self.images, self.placements) = Default::default(),
            _ if keys.starts_with("a=d") => {
                _ = self.placements.remove(&(numbers["i"], numbers["p"])).unwrap()
            }
            _ if keys.starts_with("a=p") => {
                self.placements.insert((numbers["i"], numbers["p"]), (self.cursor, numbers));
            }
            _ => {
                assert!(data.len() <= 4096);
                self.upload.0 = numbers.get("i").copied().unwrap_or(self.upload.0);
                self.upload.1 += data;
                if numbers["m"] == 0 {
                    let (number, data) = std::mem::take(&mut self.upload);
                    let old =
                        self.images.insert(number, decoded(&BASE64_STANDARD.decode(data).unwrap()));
                    assert!(old.is_none(), "a sprite is sent once");
                }
            }
        }
    }

    fn pixels(&self) -> HashMap<(usize, usize), [u8; 4]> {
        let (mut pixels, mut placements) = (self.painted.clone(), Vec::from_iter(&self.placements));
        placements.sort_by_key(|(_, (cell, keys))| (keys["z"], *cell));
        for ((image, _), (cell, keys)) in placements {
            let (key, (left, top)) =
                (|name: &str, or| keys.get(name).copied().unwrap_or(or), corner(*cell));
            let rows = self.images[image].iter().skip(key("y", 0)).take(key("h", usize::MAX));
            for (y, row) in (top + keys["Y"]..).zip(rows) {
                let row = row.iter().skip(key("x", 0)).take(key("w", usize::MAX));
                for (x, over) in (left + keys["X"]..).zip(row) {
                    let (under, opacity) = (pixels.entry((x, y)).or_default(), u32::from(over[3]));
                    let mix = |over: u8, under: u8| {
                        (u32::from(over) * opacity + u32::from(under) * (255 - opacity)) / 255
                    };
                    *under = [0, 1, 2, 3].map(|part| mix(over[part], under[part]) as u8);
                }
            }
        }
        pixels
    }

    /// How many pixels are far from what a terminal would show that was sent the picture afresh.
    fn faults(&self, browser: &mut Browser) -> usize {
        let mut fresh = Self::new(Protocol::Kitty);
        fresh.show(browser);
        let (pixels, wanted) = (self.pixels(), fresh.pixels());
        let is_off =
            |(at, it): &(_, &[u8; 4])| (0..3).any(|part| it[part].abs_diff(wanted[*at][part]) > 70);
        assert_eq!(pixels.len(), wanted.len());
        pixels.iter().filter(is_off).count()
    }

    /// Every pixel of each open cell has a picture, and no other has.
    #[track_caller]
    fn covers_just_the_board(&mut self, browser: &mut Browser) -> usize {
        self.show(browser);
        let (buffer, pixels) = (browser.buffer(), self.pixels());
        let is_open = |at: Position| buffer.cell(at).is_some_and(|cell| cell.symbol() == OPEN);
        let open = buffer.area.positions().filter(|&at| is_open(at)).count();
        assert!(pixels.keys().all(|&(x, y)| is_open(Position::new(x as u16 / 10, y as u16 / 20))));
        assert_eq!(pixels.len(), 200 * open);
        open
    }
}

fn corner(cell: Position) -> (usize, usize) {
    (usize::from(cell.x * CELL.width), usize::from(cell.y * CELL.height))
}

fn decoded(file: &[u8]) -> Image {
    let pixmap = resvg::tiny_skia::Pixmap::decode_png(file).unwrap();
    let straight = pixmap.pixels().iter().map(|it| it.demultiply());
    let pixels = Vec::from_iter(straight.map(|it| [it.red(), it.green(), it.blue(), it.alpha()]));
    pixels.chunks(pixmap.width() as usize).map(<[_]>::to_vec).collect()
}

impl Browser {
    fn hears(&mut self, replies: &[Reply]) -> &mut Self {
        replies.iter().for_each(|&reply| self.send(Event::Reply(reply)));
        self.press("")
    }

    /// With letters for pieces, which need no font of the machine's.
    fn with_pictures(mut self) -> Self {
        self.hears(&[Reply::Cell(CELL), Reply::Kitty]).press("shift-p");
        self
    }

    fn has_picture(&self) -> bool {
        self.frame().picture.is_some()
    }
}

#[test]
fn anything_doubtful_gets_text() {
    use Reply::*;
    for (replies, has_picture) in [
        (&[][..], false),
        (&[Cell(CELL), Other, Done], false),
        (&[Kitty, Sixel], false),
        (&[Cell(Size::new(0, 9000)), Kitty], false),
        (&[Multiplexer, Cell(CELL), Sixel], false),
        (&[Cell(CELL), Kitty], true),
        (&[Guess(CELL), Kitty], true),
        (&[Cell(CELL), Sixel], true),
    ] {
        assert_eq!(Browser::new().hears(replies).has_picture(), has_picture, "{replies:?}");
    }
    assert!(!Browser::with(&FILES, super::plain()).hears(&[Cell(CELL), Kitty]).has_picture());
}

#[test]
fn pieces_that_no_font_has_are_text_until_they_are_letters() {
    let mut browser = Browser::new();
    browser.hears(&[Reply::Cell(CELL), Reply::Kitty]);
    assert_eq!([0; 3].map(|_| browser.press("down").has_picture()), [false, false, true]);
    assert!(browser.press("up shift-p").has_picture());
}

#[test]
fn the_key_turns_pictures_off_or_tries_each_kind() {
    let mut browser = Browser::new();
    browser.press("shift-z").shows("kitty's");
    assert!(browser.has_picture() && browser.press("shift-z").shows("sixel").has_picture());
    assert!(!browser.press("shift-z").has_picture());
    let mut browser = Browser::new().with_pictures();
    assert_eq!([0; 3].map(|_| browser.press("f9").has_picture()), [false, true, false]);
}

#[test]
fn no_picture_is_left_under_a_dialog_or_after_a_resize_or_at_the_end() {
    for protocol in PROTOCOLS {
        let (mut browser, mut terminal) =
            (Browser::fools_mate().with_pictures(), Terminal::new(protocol));
        let whole = terminal.covers_just_the_board(&mut browser);
        let cut = ["shift-i", "esc ctrl-p"]
            .map(|keys| terminal.covers_just_the_board(browser.press(keys)));
        assert!(cut.iter().all(|cells| (1..whole).contains(cells)), "{cut:?} of {whole}");
        assert_eq!(terminal.covers_just_the_board(browser.press("esc ?")), 0);
        assert_eq!(terminal.covers_just_the_board(browser.press("esc")), whole);
        assert!(terminal.covers_just_the_board(browser.resize(70, 18)) < whole);
        for keys in ["q", "shift-o", "q shift-c enter"] {
            assert!(
                terminal.covers_just_the_board(browser.resize(80, 24).press(keys)) > 0,
                "{keys}"
            );
        }
        terminal.output.wipe_pictures().unwrap();
        terminal.take_bytes();
        assert!(terminal.pixels().is_empty() && terminal.images.is_empty());
    }
}

#[test]
fn steps_leave_what_a_fresh_picture_shows_by_either_protocol() {
    for record in ["", "down", "down down", "down down down"] {
        let mut browser = Browser::new().with_pictures();
        let mut terminals = PROTOCOLS.map(Terminal::new);
        browser.press(record).press("enter");
        for keys in ["", "right", "right", "right", "f", "right", "left"] {
            terminals.iter_mut().for_each(|terminal| _ = terminal.show(browser.press("")));
            browser.press(keys);
        }
        for terminal in &mut terminals {
            terminal.show(&mut browser);
            assert_eq!(terminal.faults(&mut browser), 0, "{record}");
        }
    }
}

#[test]
fn a_click_on_a_picture_finds_its_square_however_the_board_is_turned() {
    for (flip, squares) in [("", [(4, 6), (4, 4)]), ("f", [(3, 1), (3, 3)])] {
        let mut browser = Browser::fools_mate().with_pictures();
        let Rect { x, y, width, height } = browser.press(flip).frame().picture.unwrap().area;
        for (column, row) in squares {
            // The frame is a third of a square wide.
            let middle = |line: u16, cells: u16| (26 + 30 * line) * cells / 262;
            browser.give(Input::Click(Position::new(
                x + middle(column, width),
                y + middle(row, height),
            )));
        }
        browser.press("").shows("unsaved").selects("e4");
    }
}

#[test]
fn marks_territory_and_numbers_are_drawn() {
    let sgf = "(;SZ[9];B[aa];W[bb]TB[cc][cd]TR[aa]LB[ee:好])";
    let mut browser = Browser::with(&[("a.sgf", sgf)], coloured()).with_pictures();
    let labels = |browser: &mut Browser| {
        let picture = browser.frame().picture.unwrap();
        let labels = picture.placed.iter().filter(|it| it.0.layer == Layer::Label);
        labels.filter(|it| picture.pixels.painter.paint(&it.0).is_some()).count()
    };
    assert_eq!(labels(browser.press("end")), 4);
    assert_eq!(labels(browser.press("#")), 5);
}

/// `cargo test --lib a_step_of_a_picture -- --nocapture` prints the figures.
#[test]
fn a_step_of_a_picture_costs_under_1500_bytes_with_kitty_and_10_kb_with_sixel() {
    for (game, (width, height)) in
        GameKind::ALL.into_iter().flat_map(|it| [(it, (80, 24)), (it, (200, 55))])
    {
        let mut browser = samples(game.id(), coloured()).with_pictures();
        let mut outputs = PROTOCOLS.map(|protocol| Terminal::new(protocol).output);
        let (mut text_alone, mut steps) = (Output::new(Vec::new()), Vec::new());
        browser.resize(width, height).press("enter ]");
        for _ in 0..40 {
            let cost = |output: &mut Output<_>| {
                output.show(browser.frame()).unwrap();
                std::mem::take::<Vec<u8>>(output.out()).len()
            };
            let [kitty, sixel] = &mut outputs;
            steps.push([kitty, sixel, &mut text_alone].map(cost));
            assert!(browser.press("right").has_picture());
        }
        for (place, limit) in [1500, 10 << 10].into_iter().enumerate() {
            let mean = steps[1..].iter().map(|step| step[place]).sum::<usize>() / 39;
            // A turned page of moves costs what it would beside a board of text.
            let most = steps[1..].iter().map(|step| step[place] - step[2]).max().unwrap();
            let name = format!("{} at {width}x{height}, {:?}", game.id(), PROTOCOLS[place]);
            println!("{name}: first {}, mean {mean}, dearest board {most}", steps[0][place]);
            assert!(mean < limit && most < limit, "{name}: {steps:?}");
        }
        assert!(steps[1..].iter().all(|[_, sixel, _]| *sixel < 10_000), "{steps:?}");
    }
}

#[test]
fn the_terminals_own_word_on_its_cells_outweighs_its_window_and_redraws_all() {
    let (mut browser, mut output) =
        (Browser::fools_mate().with_pictures(), Output::new(Vec::new()));
    let other = Size::new(9, 18);
    let clears = [Reply::Done, Reply::Guess(other), Reply::Cell(other)].map(|reply| {
        output.show(browser.hears(&[reply]).frame()).unwrap();
        String::from_utf8_lossy(&std::mem::take(output.out())).contains("\x1b[2J")
    });
    assert_eq!(clears, [true, false, true]);
}

#[test]
fn what_a_dear_step_leaves_coarse_in_sixel_later_steps_mend() {
    let pgn = "[White \"A\"]\n\n1. e4 {[%cal Ga1h8,Rh1a8,Bb1b8,Yg1g8]} e5 2. a3 a6 3. a4 a5 4. h3 h6 5. h4 h5 6. b3 b6 \
        7. g3 g6 8. c3 c6 9. d3 d6 10. f3 f6 *";
    let mut browser = Browser::with(&[("a.pgn", pgn)], coloured()).with_pictures();
    let mut terminal = Terminal::new(Protocol::Sixel(256));
    let mut faults = |browser: &mut Browser, steps| {
        (0..steps).for_each(|_| _ = terminal.show(browser.press("right")));
        terminal.show(browser);
        terminal.faults(browser)
    };
    assert_eq!([0, 1, 19].map(|steps| faults(&mut browser, steps) > 0), [false, true, false]);
}

#[test]
fn what_a_dialog_uncovers_is_painted_in_full_even_if_the_board_changes_too() {
    let (mut browser, mut terminal) =
        (Browser::new().with_pictures(), Terminal::new(Protocol::Sixel(256)));
    terminal.show(browser.press("down enter ctrl-p"));
    terminal.show(browser.press("esc right"));
    assert_eq!(terminal.faults(&mut browser), 0);
}

#[test]
fn a_step_that_turns_a_page_of_the_book_stays_under_10_kb_with_sixel() {
    let comment = "Each knight goes out, has a look, and goes home. ".repeat(16);
    let round = format!("Nf3 {{{comment}}} Nf6 Ng1 Ng8 ");
    let pgn = format!("[White \"A\"]\n\n1. {}*", round.repeat(10));
    let mut browser = Browser::with(&[("a.pgn", &pgn)], coloured()).with_pictures();
    let mut outputs = [Terminal::new(Protocol::Sixel(256)).output, Output::new(Vec::new())];
    browser.resize(200, 55);
    let steps = Vec::from_iter((0..40).map(|_| {
        assert!(browser.press("right").has_picture());
        outputs.each_mut().map(|output| {
            output.show(browser.frame()).unwrap();
            std::mem::take(output.out()).len()
        })
    }));
    assert!(steps[1..].iter().any(|[_, text]| *text > 3000), "no page was turned: {steps:?}");
    assert!(steps[1..].iter().all(|[whole, _]| *whole < 10_000), "{steps:?}");
}
