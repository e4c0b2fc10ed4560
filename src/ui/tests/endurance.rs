//! Long runs over the sample records: random input, and the bytes that stepping costs.

use std::path::Path;
use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::{Browser, FILES, coloured, folder_of, library_at};
use crate::board::{self, Depth, Look};
use crate::game::GameKind;
use crate::home::Access;
use crate::ui::action::Action;
use crate::ui::event::Event;
use crate::ui::keymap::{Keymap, Mode};
use crate::ui::output::Output;
use crate::ui::screen::Input;

const PLAYING_MODES: [Mode; 5] =
    [Mode::Moving, Mode::Playing, Mode::Solving, Mode::Guessing, Mode::Everywhere];

/// A member's random input can reach neither the samples nor a path of its own making.
pub(super) fn samples(folder: &str, look: Look) -> Browser {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(folder);
    Browser::start(library_at(&samples, Access::Member), Access::Member, look, folder_of(&[]))
}

impl Browser {
    #[track_caller]
    fn is_not_stuck(&mut self) {
        let is_stuck = self.press("").inspect(|stack, _| !stack.waiting.is_empty());
        assert_ne!(is_stuck, Some(true), "stuck at\n{}", self.text());
    }
}

fn random_event(random: &mut fastrand::Rng, keymap: &Keymap, browser: &Browser) -> Event {
    let mut length = || if random.u8(..3) == 0 { random.u16(1..12) } else { random.u16(1..140) };
    let (x, y) = (length(), length() / 2 + 1);
    let at = Position::new(x, y);
    Event::Input(match random.u8(..100) {
        ..4 => return Event::Resize(Rect::new(0, 0, x, y)),
        4..6 => {
            let copied = browser.clipboard();
            let texts = FILES.iter().map(|file| file.1).chain(copied.as_deref());
            let text = random.choice(Vec::from_iter(texts));
            let kept = if random.bool() { usize::MAX } else { random.usize(..200) };
            Input::Paste(text.unwrap().chars().take(kept).collect())
        }
        6..8 => Input::Click(at),
        8..12 => Input::Wheel(if random.bool() { Action::Up } else { Action::Down }, at),
        12..16 => return Event::Due(browser.deadline().unwrap_or_else(Instant::now)),
        16..22 => {
            let typed = random
                .choice(['0', '1', '7', 's', 'd', '９', 'é', '棋', '"', ':', '\u{301}'])
                .unwrap();
            Input::Key(KeyCode::Char(typed).into())
        }
        22..28 => Input::Key(crokey::key!(esc).into()),
        28..34 => Input::Key(crokey::key!(enter).into()),
        _ => {
            let modes = [Mode::Library, Mode::Typing, Mode::Viewer, Mode::Moving, Mode::Everywhere];
            let modes = if browser.mode().takes_moves() { PLAYING_MODES } else { modes };
            let bindings = modes.into_iter().flat_map(|mode| keymap.bindings(mode));
            let keys = bindings
                .filter(|binding| binding.action != Action::Quit)
                .flat_map(|binding| &binding.keys);
            Input::Key((*random.choice(Vec::from_iter(keys)).unwrap()).into())
        }
    })
}

#[test]
fn random_input_at_random_sizes_never_panics() {
    let keymap = Keymap::default();
    for (seed, depth, ascii) in
        [(1, Depth::Rgb, false), (2, Depth::Indexed, false), (3, Depth::None, true)]
    {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut browser = samples("", Look::new(depth, ascii).unwrap());
        let mut in_viewer = 0;
        for _ in 0..1000 {
            browser.send(random_event(&mut random, &keymap, &browser));
            // Now and then the work is done only after more input.
            if random.u8(..4) > 0 {
                browser.is_not_stuck();
            }
            if browser.has_quit() {
                browser = samples("", Look::new(depth, ascii).unwrap());
            }
            let text = browser.text();
            in_viewer += usize::from(
                ["Moves", "Variation", "Tree", " to play"].iter().any(|sign| text.contains(sign)),
            );
        }
        assert!(in_viewer > 20, "seed {seed} showed the viewer only {in_viewer} times");
    }
}

#[test]
fn random_input_in_play_never_panics_or_sticks() {
    let keymap = Keymap::default();
    let starts = [
        ("shift-c enter", Mode::Playing),
        ("enter shift-t down down enter", Mode::Guessing),
        ("shift-t enter", Mode::Solving),
        ("enter shift-a x", Mode::Moving),
    ];
    for (seed, game) in (0..).zip(GameKind::ALL) {
        let mut random = fastrand::Rng::with_seed(seed);
        for (keys, mode) in starts {
            let mut browser = samples(game.id(), coloured());
            if game == GameKind::Go {
                // It cannot be run, so it fails whenever it is asked.
                std::fs::write(browser.folder.path().join(super::GO_ENGINE), "").unwrap();
            }
            assert_eq!(browser.press(keys).mode(), mode, "{}", browser.text());
            for _ in 0..50 {
                match random.u8(..4) {
                    0 if browser.mode() == mode => _ = browser.press("tab enter"),
                    _ => browser.send(random_event(&mut random, &keymap, &browser)),
                }
                browser.is_not_stuck();
                if browser.has_quit() {
                    break;
                }
                browser.text();
            }
        }
    }
}

/// `cargo test --lib a_step_costs -- --nocapture` prints the figures.
#[test]
fn a_step_costs_under_1500_bytes_at_80x24() {
    for game in GameKind::ALL {
        let mut browser = samples(game.id(), coloured());
        let (mut screen, mut steps, mut bytes) = (Output::new(Vec::new()), 0, 0);
        for opening in ["enter", "]"] {
            screen.show(browser.press(opening).frame()).unwrap();
            while let frame = browser.press("right").frame()
                && !board::to_text(&frame.buffer).contains("ends here")
            {
                screen.out().clear();
                screen.show(frame).unwrap();
                (steps, bytes) = (steps + 1, bytes + screen.out().len());
            }
        }
        println!("{}: {} bytes a step over {steps} steps", game.id(), bytes / steps);
        assert!(steps > 50 && bytes / steps < 1500);
    }
}

/// How each cell looks. A blank has no colour or weight of its own, unless it is reversed.
fn looks(terminal: &vt100::Parser) -> Vec<String> {
    let cells = (0..24).flat_map(|y| (0..80).map(move |x| terminal.screen().cell(y, x).unwrap()));
    let look = |cell: &vt100::Cell| {
        let ink = (!cell.contents().trim().is_empty() || cell.inverse())
            .then(|| (cell.contents().trim(), cell.fgcolor(), cell.bold(), cell.inverse()));
        format!("{ink:?} {:?} {}", cell.bgcolor(), cell.underline())
    };
    cells.filter(|cell| !cell.is_wide_continuation()).map(look).collect()
}

#[test]
fn the_changes_add_up_to_what_ratatui_would_draw_afresh() {
    let (mut browser, mut screen) = (Browser::new(), Output::new(Vec::new()));
    let mut ours = vt100::Parser::default();
    for keys in ["/ e", "esc esc down", "enter n", "n", "ctrl-p", "esc ] a", "a ] end", "?"] {
        screen.show(browser.press(keys).frame()).unwrap();
        ours.process(&std::mem::take(screen.out()));
        let (buffer, mut bytes) = (browser.buffer(), Vec::new());
        let whole = Buffer::empty(buffer.area).diff(&buffer);
        CrosstermBackend::new(&mut bytes).draw(whole.into_iter()).unwrap();
        let mut theirs = vt100::Parser::default();
        theirs.process(&bytes);
        let difference = looks(&ours).into_iter().zip(looks(&theirs)).find(|(a, b)| a != b);
        assert_eq!(difference, None, "after {keys}");
    }
}
