//! Turns sprites into pixels, and keeps them for every session that shows the same.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};
use std::{fmt, io};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::fonts::Fonts;
use super::{Pixel, Sprite};
use crate::board::svg::{DEFAULTS, LIGHTS, STEP};
use crate::source::locked;

/// In bytes. Past this, all is painted afresh as it is needed.
const MOST_KEPT: usize = 64 << 20;

/// In pixels, for a file.
const LONGEST_SIDE: f32 = 2400.0;

/// By default it has none of the system's fonts.
#[derive(Default)]
pub struct Painter {
    fonts: Fonts,
    /// With the bytes that they take.
    kept: Mutex<(HashMap<Sprite, Arc<Raster>>, usize)>,
}

pub struct Raster {
    /// Its top left, from the pixel that the sprite is placed at.
    pub corner: Pixel,
    pub pixmap: Pixmap,
}

impl fmt::Debug for Painter {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Painter")
    }
}

impl Painter {
    /// The first call reads the system's fonts.
    pub fn shared() -> Arc<Self> {
        static SHARED: LazyLock<Arc<Painter>> =
            LazyLock::new(|| Painter { fonts: Fonts::of_system(), ..Painter::default() }.into());
        SHARED.clone()
    }

    pub fn can_write(&self, text: &str) -> bool {
        self.fonts.can_write(text)
    }

    /// `None` for a sprite that shows nothing.
    pub fn paint(&self, sprite: &Sprite) -> Option<Arc<Raster>> {
        if let Some(raster) = locked(&self.kept).0.get(sprite) {
            return Some(raster.clone());
        }
        let raster = Arc::new(self.render(sprite)?);
        let (rasters, bytes) = &mut *locked(&self.kept);
        if *bytes > MOST_KEPT {
            (*rasters, *bytes) = Default::default();
        }
        *bytes += raster.pixmap.data().len() + sprite.svg.len();
        rasters.insert(sprite.clone(), raster.clone());
        Some(raster)
    }

    /// A whole SVG document, at twice its size if that is not too large.
    pub fn png(&self, document: &str) -> io::Result<Vec<u8>> {
        let tree = self.parse(document).map_err(io::Error::other)?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = (LONGEST_SIDE / width.max(height)).min(2.0);
        let pixmap = Pixmap::new((scale * width) as u32, (scale * height) as u32);
        let mut pixmap =
            pixmap.ok_or_else(|| io::Error::other("the picture has too many notes"))?;
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap.encode_png().map_err(io::Error::other)
    }

    fn parse(&self, document: &str) -> Result<Tree, resvg::usvg::Error> {
        let resolvers = Resolvers { font: &self.fonts, ..Resolvers::default() };
        Tree::from_str(document, &Options::default(), &resolvers)
    }

    fn render(&self, Sprite { svg, step, .. }: &Sprite) -> Option<Raster> {
        // The edges of squares fall between pixels. The nudge settles which side a line is on.
        let (scale, middle) = (f32::from(*step) / STEP, f32::from(step % 2) / 2.0 + 0.01);
        let document = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">{LIGHTS}
<g transform="translate({middle} {middle}) scale({scale})" {DEFAULTS}>{svg}</g></svg>"#
        );
        let tree = self.parse(&document).ok()?;
        let bounds = tree.root().abs_stroke_bounding_box()?.round_out()?;
        let mut pixmap = Pixmap::new(bounds.width(), bounds.height())?;
        let shift = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        resvg::render(&tree, shift, &mut pixmap.as_mut());
        Some(Raster { corner: (bounds.x(), bounds.y()), pixmap })
    }
}
