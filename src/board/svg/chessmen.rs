//! The chessmen as paths, so that a diagram needs no chess font.

use super::sheet::{STEP, Sheet};
use crate::board::Ink;
use crate::game::Side;
use crate::game::chess::Role;

/// Drawn in a square of 100 units.
struct Figure {
    /// Filled shapes, from the back to the front.
    parts: &'static [&'static str],
    /// Lines on them, in the other side's colour.
    details: &'static str,
}

const FOOT: &str = "M22 88H78V83Q78 76 71 76H29Q22 76 22 83Z";

const PAWN: Figure = Figure {
    parts: &[
        "M27 88H73V83Q73 77 66 74Q57 67 56 54H64Q64 47 57 44A12.5 12.5 0 1 0 43 44Q36 47 36 54\
        H44Q43 67 34 74Q27 77 27 83Z",
    ],
    details: "",
};

const KNIGHT: Figure = Figure {
    parts: &[
        "M31 76Q31 64 41 57Q48 51 48 44Q43 50 35 51L28 58Q24 60 20 57Q14 54 17 47L28 29Q31 24 37 22\
        L38 11L47 19Q67 20 73 40Q77 54 72 76Z",
        FOOT,
    ],
    details: "M36 32l-3 3M53 28Q68 37 66 68M34 76H68",
};

const BISHOP: Figure = Figure {
    parts: &[
        "M34 76Q41 71 40 65Q28 57 32 44Q36 32 47 23A6 6 0 1 1 53 23Q64 32 68 44Q72 57 60 65\
        Q59 71 66 76Z",
        FOOT,
    ],
    details: "M58 36L49 49M42 65H58M36 76H64",
};

const ROOK: Figure = Figure {
    parts: &["M31 76L35 68V42L28 35V16H38V25H45V16H55V25H62V16H72V35L65 42V68L69 76Z", FOOT],
    details: "M37 42H63M37 68H63M33 76H67",
};

const QUEEN: Figure = Figure {
    parts: &[
        "M31 76L33 66L17 31L35 51L33 21L45 47L50 16L55 47L67 21L65 51L83 31L67 66L69 76Z",
        "M12 29a4 4 0 1 0 8 0a4 4 0 1 0-8 0M29 19a4 4 0 1 0 8 0a4 4 0 1 0-8 0\
        M46 14a4 4 0 1 0 8 0a4 4 0 1 0-8 0M63 19a4 4 0 1 0 8 0a4 4 0 1 0-8 0\
        M80 29a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
        FOOT,
    ],
    details: "M35 66H65M33 76H67",
};

const KING: Figure = Figure {
    parts: &[
        "M47 7h6v6h6v6h-6v14h-6V19h-6v-6h6Z",
        "M31 76L33 66Q14 52 20 40Q27 30 41 37Q43 29 50 29Q57 29 59 37Q73 30 80 40Q86 52 67 66L69 76Z",
        FOOT,
    ],
    details: "M42 39Q48 47 50 59Q52 47 58 39M35 66H65M33 76H67",
};

pub fn draw((side, role): (Side, Role), sheet: &mut Sheet) {
    let Figure { parts, details } = [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING][role as usize - 1];
    let inks = [Ink::White, Ink::Black];
    sheet.place((-STEP / 2.0, -STEP / 2.0), STEP / 100.0, 0.0, |sheet| {
        parts.iter().for_each(|part| sheet.path(part, &sheet.outlined(inks[side], 3.2)));
        if !details.is_empty() {
            sheet.path(details, &sheet.stroke(inks[!side], 2.8));
        }
    });
}
