//! Writes pixels as a sixel sequence.

use std::io::{self, Write};

use crate::ui::output::palette::Indexed;

/// Each band of six rows is painted once for each of its colours.
pub fn encode(
    out: &mut Vec<u8>,
    Indexed { colours, pixels }: &Indexed,
    width: usize,
) -> io::Result<()> {
    // What is left unpainted under the last row stays as it is.
    write!(out, "\x1bP0;1q\"1;1;{width};{}", pixels.len() / width)?;
    for (number, colour) in colours.iter().enumerate() {
        let [red, green, blue, _] = colour.map(|part| (u32::from(part) * 100 + 127) / 255);
        write!(out, "#{number};2;{red};{green};{blue}")?;
    }
    for (place, band) in pixels.chunks(6 * width).enumerate() {
        out.extend((place > 0).then_some(b'-'));
        let mut passes = vec![Vec::new(); colours.len()];
        for (at, &colour) in band.iter().enumerate() {
            let pass = &mut passes[usize::from(colour)];
            pass.resize(width, 0u8);
            pass[at % width] |= 1 << (at / width);
        }
        let mut order = Vec::from_iter((0..colours.len()).filter(|&it| !passes[it].is_empty()));
        let by_use = write_band(&passes, &order, band.len() / width)?;
        // An outline is cheapest as a solid shape, with its filling painted over it.
        order[1..].sort_by_key(|&it| colours[it][1]);
        out.extend(std::cmp::min_by_key(
            by_use,
            write_band(&passes, &order, band.len() / width)?,
            Vec::len,
        ));
    }
    out.write_all(b"\x1b\\")
}

/// A pass may spill over the pixels of later ones, which makes its runs longer.
fn write_band(passes: &[Vec<u8>], order: &[usize], rows: usize) -> io::Result<Vec<u8>> {
    let (mut out, mut unpainted) = (Vec::new(), vec![(1u8 << rows) - 1; passes[order[0]].len()]);
    for &number in order {
        out.extend((number != order[0]).then_some(b'$'));
        write!(out, "#{number}")?;
        write_pass(&mut out, &passes[number], &unpainted)?;
        unpainted.iter_mut().zip(&passes[number]).for_each(|(rest, own)| *rest &= !own);
    }
    Ok(out)
}

/// Paints all of `needed` and nothing outside `allowed`, in as few runs as it can.
fn write_pass(out: &mut Vec<u8>, needed: &[u8], allowed: &[u8]) -> io::Result<()> {
    let (mut start, end) = (0, needed.iter().rposition(|&bits| bits != 0).map_or(0, |it| it + 1));
    while start < end {
        let (mut bits, mut room) = (0, u8::MAX);
        let fits = |&x: &usize| {
            let (more, less) = (bits | needed[x], room & allowed[x]);
            (more & !less == 0).then(|| (bits, room) = (more, less)).is_some()
        };
        let length = (start..end).take_while(fits).count();
        match (length, b'?' + bits) {
            (..4, sixel) => out.resize(out.len() + length, sixel),
            (_, sixel) => write!(out, "!{length}{}", char::from(sixel))?,
        }
        start += length;
    }
    Ok(())
}
