//! A drawing as a file that needs no stylesheet.

use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Element;

use super::drawing::SVG;

const MARGIN: f32 = 16.0;
const TITLE_HEIGHT: f32 = 32.0;

fn style(element: &Element, property: &str) -> Result<String, JsValue> {
    window().get_computed_style(element)?.ok_or("no style")?.get_property_value(property)
}

fn children(parent: &Element) -> impl Iterator<Item = Element> {
    std::iter::successors(parent.first_element_child(), Element::next_element_sibling)
}

/// The drawing under its title, in the colours that it now has on the page.
pub fn standalone(svg: &Element) -> Result<String, JsValue> {
    let copy: Element = svg.clone_node_with_deep(true)?.unchecked_into();
    for (shown, copied) in children(svg).zip(children(&copy)) {
        for paint in ["fill", "stroke"] {
            if copied.get_attribute(paint).as_deref() == Some("currentColor") {
                copied.set_attribute(paint, &style(&shown, "color")?)?;
            }
        }
    }
    let attribute = |name| svg.get_attribute(name).unwrap_or_default();
    let outer = |name| attribute(name).parse().unwrap_or(0.0) + 2.0 * MARGIN;
    let (width, height, top) = (outer("width"), outer("height") + TITLE_HEIGHT, MARGIN + TITLE_HEIGHT);
    let (paper, ink) = (style(svg, "background-color")?, style(svg, "color")?);
    let (font, size, title) = (attribute("font-family"), attribute("font-size"), attribute("aria-label"));
    // HTML's way of writing elements is also XML's, but for this one entity.
    let shapes = copy.inner_html().replace("&nbsp;", "&#160;");
    Ok(format!(
        r#"<svg xmlns="{SVG}" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{font}" font-size="{size}">
<rect width="{width}" height="{height}" fill="{paper}"/>
<text x="{MARGIN}" y="{TITLE_HEIGHT}" font-size="16" font-weight="650" fill="{ink}">{title}</text>
<g transform="translate({MARGIN} {top})">{shapes}</g>
</svg>
"#
    ))
}
