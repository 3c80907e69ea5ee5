//! A picture as PNG or PDF, by way of its SVG.

use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontResolver, Options, Tree};

use super::Picture;
use crate::base::error::{Error, Result};

/// Sharp on a slide.
const USUAL_SCALE: f32 = 2.0;
/// They take 256 MiB. A picture that would have more gets a smaller scale, as long as it can be read.
const MOST_PIXELS: f32 = (1 << 26) as f32;
const LEAST_SCALE: f32 = 0.75;

/// First a font of our own, which is about as wide as Helvetica and has the signs of logic. The
/// machine's fonts serve the letters that it lacks.
static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_data(dejavu::sans_condensed::regular().to_vec());
    fonts.load_system_fonts();
    Arc::new(fonts)
});

fn tree(picture: &Picture) -> Result<Tree> {
    let options = Options {
        fontdb: Arc::clone(&FONTS),
        font_resolver: FontResolver {
            select_font: Box::new(|_, fonts| fonts.faces().next().map(|face| face.id)),
            ..FontResolver::default()
        },
        ..Options::default()
    };
    Tree::from_str(&picture.svg(), &options)
        .map_err(|cause| Error::past_limit(format!("this picture can only be SVG: {cause}")))
}

pub(super) fn png(picture: &Picture) -> Result<Vec<u8>> {
    let size = picture.bounds().size();
    let scale = (MOST_PIXELS / size.area() as f32).sqrt().min(USUAL_SCALE);
    let [width, height] = [size.width, size.height].map(|side| (side as f32 * scale) as u32);
    let canvas = (scale >= LEAST_SCALE).then(|| Pixmap::new(width, height));
    let mut canvas = canvas.flatten().ok_or_else(|| {
        Error::past_limit(format!(
            "a picture of {} × {} pixels is too large for PNG; write it as SVG or PDF",
            size.width, size.height
        ))
    })?;
    let enlarged = Transform::from_scale(scale, scale);
    resvg::render(&tree(picture)?, enlarged, &mut canvas.as_mut());
    (canvas.encode_png()).map_err(|cause| Error::internal(cause.to_string()))
}

pub(super) fn pdf(picture: &Picture) -> Result<Vec<u8>> {
    /// In inches. Readers refuse a larger page.
    const LONGEST_SIDE: f64 = 199.0;
    let dpi = (picture.bounds().size().max_side() / LONGEST_SIDE).max(96.0) as f32;
    svg2pdf::to_pdf(
        &tree(picture)?,
        Default::default(),
        svg2pdf::PageOptions { dpi },
    )
    .map_err(|cause| Error::new(format!("this picture cannot be a PDF: {cause}")))
}
