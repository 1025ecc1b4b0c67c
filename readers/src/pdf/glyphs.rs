//! Runs a page's drawing commands, and notes each glyph that lands on the page.

use std::collections::HashSet;

use hayro_interpret::font::{self, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Shape, Size, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, TransformExt, interpret_page,
};

/// Glyph space has this many units to the font size.
const EM: f64 = 1000.0;
/// A scanner may stamp a line or two of real text on its picture.
const STAMP_GLYPHS: usize = 200;

/// Lengths are in points, and y grows down the page.
pub struct Glyph {
    pub text: String,
    /// Where the glyph starts on its baseline.
    pub origin: Point,
    /// The direction of writing, in whole degrees.
    pub angle: i32,
    pub width: f64,
    pub size: f64,
}

pub struct Drawn {
    /// In the order of drawing, which nearly every program makes the order of reading.
    pub glyphs: Vec<Glyph>,
    pub page: Rect,
    picture_area: f64,
    clips: Vec<Rect>,
    /// Bold can be faked by drawing a glyph twice.
    seen: HashSet<(u32, i32, i32)>,
}

pub fn draw<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Drawn {
    let (width, height) = page.render_dimensions();
    let bounds = Size::new(width.into(), height.into()).to_rect();
    let transform = page.initial_transform(true).to_kurbo();
    let mut context = Context::new(transform, bounds, cache, page.xref(), InterpreterSettings::default());
    let mut drawn =
        Drawn { glyphs: Vec::new(), page: bounds, picture_area: 0.0, clips: Vec::new(), seen: HashSet::new() };
    interpret_page(page, &mut context, &mut drawn);
    drawn
}

impl Drawn {
    pub fn is_scan(&self) -> bool {
        let share = self.picture_area / self.page.area();
        (share > 0.0 && self.glyphs.is_empty()) || (share > 0.5 && self.glyphs.len() < STAMP_GLYPHS)
    }

    fn clip(&self) -> Rect {
        self.clips.last().copied().unwrap_or(self.page)
    }
}

impl<'a> Device<'a> for Drawn {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let transform = props.transform * glyph.transform();
            let origin = transform * Point::ZERO;
            let [along, up] = [Vec2::new(EM, 0.0), Vec2::new(0.0, EM)].map(|unit| transform * unit.to_point() - origin);
            // Measured across the baseline, so that slanting does not add to it.
            let size = along.cross(up).abs() / along.length();
            let (advance, scale) = match &**glyph {
                // The stand-in for a font that the file lacks is stretched, a glyph at a time, to widths that are not.
                font::Glyph::Outline(outline) if outline.font_data().is_none() => (outline.advance_width(), size),
                font::Glyph::Outline(outline) => (outline.advance_width(), along.length()),
                font::Glyph::Type3(drawing) => (drawing.advance_width(), along.length()),
            };
            let width = scale * advance.map_or(0.5, |advance| f64::from(advance) / EM);
            let visible = size > 0.0 && self.clip().contains(origin + along * 0.1 + up * 0.3);
            let place = (glyph.char_code(), (origin.x * 2.0) as i32, (origin.y * 2.0) as i32);
            if visible && self.seen.insert(place) {
                let angle = (along.atan2().to_degrees().round() as i32).rem_euclid(360);
                self.glyphs.push(Glyph { text: letters(glyph.as_unicode()), origin, angle, width, size });
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.picture_area += area(props.transform, image.width(), image.height());
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(self.clip().intersect(clip.path.bounding_box()));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}

/// `transform` takes a picture's pixels to the page.
fn area(transform: Affine, columns: u32, rows: u32) -> f64 {
    transform.determinant().abs() * f64::from(columns) * f64::from(rows)
}

fn letters(unicode: Option<BfString>) -> String {
    match unicode {
        Some(BfString::String(text)) => text,
        Some(BfString::Char(c)) => match c {
            'ﬀ' => "ff".into(),
            'ﬁ' => "fi".into(),
            'ﬂ' => "fl".into(),
            'ﬃ' => "ffi".into(),
            'ﬄ' => "ffl".into(),
            // Word's bullets, from the Symbol and Wingdings fonts.
            '\u{F0B7}' | '\u{F0A7}' => "•".into(),
            '\u{E000}'..='\u{F8FF}' => char::REPLACEMENT_CHARACTER.into(),
            _ if c.is_control() && !c.is_whitespace() => char::REPLACEMENT_CHARACTER.into(),
            _ => c.into(),
        },
        None => char::REPLACEMENT_CHARACTER.into(),
    }
}
