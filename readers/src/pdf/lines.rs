//! Gathers a page's glyphs into lines. Thresholds are in font sizes.

use std::collections::BTreeMap;

use hayro_interpret::kurbo::Affine;

use super::glyphs::Drawn;
use crate::blocks::raised;

/// Wider than kerning, narrower than the tightest space.
const WORD_GAP: f64 = 0.14;
/// Wider than the loosest justified space.
const CELL_GAP: f64 = 2.0;

/// Lengths are in points from the middle of the page, turned so that its text reads from left to right.
pub struct Line {
    /// With a tab at each gap as wide as a table's.
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
}

pub struct Page {
    pub lines: Vec<Line>,
    pub height: f64,
}

/// The value that has the greatest weight in all.
pub fn commonest(weighted: impl Iterator<Item = (i32, usize)>) -> Option<i32> {
    let mut totals = BTreeMap::new();
    weighted.for_each(|(value, weight)| *totals.entry(value).or_insert(0) += weight);
    totals.into_iter().rev().max_by_key(|&(_, total)| total).map(|(value, _)| value)
}

pub fn of(drawn: Drawn) -> Page {
    // Text that runs across the rest is a watermark, a margin stamp or a chart's label. A few degrees are a scan's skew.
    let angle = commonest(drawn.glyphs.iter().map(|glyph| (glyph.angle, 1))).unwrap_or(0);
    let glyphs = drawn.glyphs.iter().filter(|glyph| (glyph.angle - angle + 5).rem_euclid(360) <= 10);
    let upright = Affine::rotate(-f64::from(angle).to_radians()) * Affine::translate(-drawn.page.center().to_vec2());

    let mut lines: Vec<Line> = Vec::new();
    let (mut after_space, mut last_left) = (false, 0.0);
    for glyph in glyphs {
        if glyph.text.trim().is_empty() {
            after_space |= !glyph.text.is_empty();
            continue;
        }
        let (left, baseline) = (upright * glyph.origin).into();
        let right = left + glyph.width;
        let continues = |line: &&mut Line| {
            let size = line.size.max(glyph.size);
            (baseline - line.baseline).abs() < 0.6 * size && left > last_left - size
        };
        if let Some(line) = lines.last_mut().filter(continues) {
            let gap = (left - line.right) / line.size.max(glyph.size);
            // The gap after a list's short marker does not make a table.
            if gap > CELL_GAP && line.text.len() > 3 {
                line.text.push('\t');
            } else if gap > WORD_GAP || after_space {
                line.text.push(' ');
            }
            let is_raised = glyph.size < 0.9 * line.size && baseline < line.baseline - 0.15 * line.size;
            line.text += &if is_raised { raised(&glyph.text) } else { glyph.text.clone() };
            line.right = line.right.max(right);
            // A line may open with a footnote's mark or a large initial, so its first glyph does not set its size.
            if glyph.size > line.size || (line.text.len() <= 5 && !is_raised) {
                (line.size, line.baseline) = (glyph.size, baseline);
            }
        } else {
            lines.push(Line { text: glyph.text.clone(), left, right, baseline, size: glyph.size });
        }
        (after_space, last_left) = (false, left);
    }
    Page { lines, height: upright.transform_rect_bbox(drawn.page).height() }
}
