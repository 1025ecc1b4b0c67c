//! SVG shapes, in CSS pixels. Text enters only as text nodes, so no sentence can become markup.

use leptos::prelude::document;
use web_sys::Element;

pub(super) const SVG: &str = "http://www.w3.org/2000/svg";

const FONT_SIZE: f32 = 14.0;

/// The height of a line of text.
pub const LINE: f32 = 20.0;

pub type Point = [f32; 2];

/// A colour of the stylesheet. None is the only sign of anything: a shape, a place or a label says the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Plain,
    Soft,
    Line,
    Paper,
    Shared,
    Disputed,
    A,
    B,
}

impl Ink {
    pub const SIDES: [Self; 2] = [Self::A, Self::B];

    fn class(self) -> &'static str {
        ["ink-plain", "ink-soft", "ink-line", "ink-paper", "ink-shared", "ink-disputed", "ink-a", "ink-b"]
            [self as usize]
    }
}

/// A little more than the width of `text`, whichever font has loaded.
pub fn text_width(text: &str) -> f32 {
    let ems = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | '\'' => 0.3,
        'f' | 'r' | 't' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' => 0.95,
        'a'..='z' => 0.6,
        _ => 0.7,
    };
    FONT_SIZE * text.chars().map(ems).sum::<f32>()
}

pub struct Shape(Element);

impl Shape {
    pub fn set(self, name: &str, value: &str) -> Self {
        self.0.set_attribute(name, value).expect("an attribute's name is valid");
        self
    }

    pub fn number(self, name: &str, value: f32) -> Self {
        self.set(name, &((value * 100.0).round() / 100.0).to_string())
    }

    pub fn faint(self, opacity: f32) -> Self {
        self.number("opacity", opacity)
    }

    pub fn bold(self, bold: bool) -> Self {
        if bold { self.set("font-weight", "650") } else { self }
    }

    pub fn small(self) -> Self {
        self.set("font-size", "12.5")
    }

    pub fn centred(self) -> Self {
        self.set("text-anchor", "middle")
    }

    pub fn flush_right(self) -> Self {
        self.set("text-anchor", "end")
    }

    /// Turns it to read upwards.
    pub fn upright(self, [x, y]: Point) -> Self {
        self.set("transform", &format!("rotate(-90 {x} {y})"))
    }

    /// Draws the edge of a shape in place of its inside.
    pub fn outline(self, width: f32) -> Self {
        self.set("fill", "none").set("stroke", "currentColor").number("stroke-width", width)
    }

    pub fn rounded(self) -> Self {
        self.set("rx", "5")
    }

    /// What appears under the pointer.
    pub fn tip(self, text: &str) -> Self {
        child(&self.0, "title").0.set_text_content(Some(text));
        self
    }

    /// Makes it clickable.
    pub fn picks(self, [first, second]: [usize; 2]) -> Self {
        self.set("data-pick", &format!("{first} {second}"))
    }

    pub(super) fn picked(element: &Element) -> Option<[usize; 2]> {
        let pick = element.get_attribute("data-pick")?;
        let (first, second) = pick.split_once(' ')?;
        Some([first.parse().ok()?, second.parse().ok()?])
    }
}

fn create(tag: &str) -> Element {
    document().create_element_ns(Some(SVG), tag).expect("a tag's name is valid")
}

fn child(parent: &Element, tag: &str) -> Shape {
    let element = create(tag);
    parent.append_child(&element).expect("a new element has no parent");
    Shape(element)
}

pub struct Drawing {
    root: Element,
    /// The room across. A drawing that takes more scrolls.
    pub width: f32,
}

impl Drawing {
    pub(super) fn new(title: &str, width: f32) -> Self {
        let root = Shape(create("svg")).set("role", "img").set("aria-label", title).number("font-size", FONT_SIZE);
        Self { root: root.set("font-family", "Inter, Helvetica, Arial, sans-serif").0, width }
    }

    pub(super) fn finish(self, [width, height]: Point) -> Element {
        Shape(self.root).number("width", width.max(self.width)).number("height", height).0
    }

    fn shape(&self, tag: &str, ink: Ink) -> Shape {
        child(&self.root, tag).set("class", ink.class()).set("fill", "currentColor")
    }

    pub fn rect(&self, [x, y]: Point, [width, height]: Point, ink: Ink) -> Shape {
        self.shape("rect", ink).number("x", x).number("y", y).number("width", width).number("height", height)
    }

    pub fn circle(&self, [x, y]: Point, radius: f32, ink: Ink) -> Shape {
        self.shape("circle", ink).number("cx", x).number("cy", y).number("r", radius)
    }

    pub fn path(&self, path: &str, width: f32, ink: Ink) -> Shape {
        self.shape("path", ink).set("d", path).outline(width)
    }

    pub fn line(&self, [x, y]: Point, [to_x, to_y]: Point, width: f32, ink: Ink) -> Shape {
        self.path(&format!("M{x} {y}L{to_x} {to_y}"), width, ink)
    }

    /// One line, whose middle is at the height given.
    pub fn text(&self, [x, y]: Point, text: &str, ink: Ink) -> Shape {
        let shape = self.shape("text", ink).number("x", x).number("y", y).set("dy", "0.35em");
        // XML has no place for control characters.
        shape.0.set_text_content(Some(&text.replace(char::is_control, " ")));
        shape
    }

    /// Wraps `text` below its top left corner, and returns its bottom.
    pub fn paragraph(&self, [x, mut y]: Point, width: f32, text: &str, ink: Ink, bold: bool) -> f32 {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if text_width(line) + text_width(word) + 4.0 < width => line.extend([" ", word]),
                _ => lines.push(word.to_owned()),
            }
        }
        for line in lines {
            self.text([x, y + LINE / 2.0], &line, ink).bold(bold);
            y += LINE;
        }
        y
    }

    /// A track from 0 to 100%, filled to `share`, with a label on it.
    pub fn bar(&self, [x, y]: Point, width: f32, share: f32, label: &str, ink: Ink) -> Shape {
        self.rect([x, y], [width, LINE], Ink::Line).faint(0.25);
        self.rect([x, y], [width * share, LINE], ink).faint(0.38);
        self.text([x + 5.0, y + LINE / 2.0], label, Ink::Plain)
    }
}
