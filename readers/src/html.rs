//! Web pages, and Markdown by way of its HTML.

use dom_query::{Document, NodeRef};
use dom_smoothie::Readability;
use html5ever::ParseOpts;
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::TreeBuilderOpts;
use pulldown_cmark::{Options, Parser};

use crate::ReadError;
use crate::blocks::{Blocks, raised};

/// Parsing and finding the article both slow down with the square of the depth, or worse.
const MAX_DEPTH: usize = 256;
const MAX_TAGS: usize = 1_000_000;

/// What a reader of the page does not see as its text, footnote links included.
const UNSEEN: &str =
    "script, style, template, noscript, del, iframe, svg, select, button, [hidden], sup:has(> a[href^='#'])";
/// Readability lets these back in when the article is short.
const MENUS: &str = "nav, aside, body > header, body > footer, [role=navigation], [role=banner], [role=contentinfo]";

pub fn read_markdown(markdown: &str) -> Result<String, ReadError> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(markdown, options));
    let document = parse(&html)?;
    document.select(".footnote-definition-label").remove();
    Ok(text_of(&document))
}

pub fn read_article(html: &str) -> Result<String, ReadError> {
    let document = parse(html)?;
    let headline = document.select_single("h1").text().split_whitespace().collect::<Vec<_>>().join(" ");
    document.select(MENUS).remove();
    let mut readability = Readability::with_document(document, None, None).map_err(|_| ReadError::Empty)?;
    let article = readability.parse().map_err(|_| ReadError::Empty)?;
    let text = text_of(&Document::from(article.content));

    // Readability drops the heading that repeats the page's title.
    let dropped =
        !headline.is_empty() && article.title.contains(&headline) && !text.lines().any(|line| line == headline);
    Ok(if dropped { format!("{headline}\n\n{text}") } else { text })
}

/// Parses a piece at a time, so that runaway nesting is refused before it costs much.
fn parse(html: &str) -> Result<Document, ReadError> {
    if html.matches('<').count() > MAX_TAGS {
        return Err(ReadError::TooComplex);
    }
    let tree_builder = TreeBuilderOpts { scripting_enabled: true, ..Default::default() };
    let mut parser = html5ever::parse_document(Document::default(), ParseOpts { tree_builder, ..Default::default() });
    let mut rest = html;
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(rest.floor_char_boundary(2048));
        parser.process(piece.into());
        let open_elements = std::iter::successors(Some(parser.tokenizer.sink.sink.root()), NodeRef::last_child);
        if open_elements.count() > MAX_DEPTH {
            return Err(ReadError::TooComplex);
        }
        rest = after;
    }
    let document = parser.finish();
    document.select(UNSEEN).remove();
    Ok(document)
}

fn text_of(document: &Document) -> String {
    let mut walk = Walk::default();
    // A stack and not recursion, since wasm's call stack is small. `true` marks an element's end.
    let mut pending: Vec<_> = document.body().into_iter().map(|body| (body, false)).collect();
    while let Some((node, is_end)) = pending.pop() {
        if node.is_text() {
            walk.text(&node.text());
        } else if let Some(name) = node.node_name() {
            walk.tag(&name, is_end);
            if !is_end {
                pending.push((node, true));
                pending.extend(node.children_it(true).map(|child| (child, false)));
            }
        }
    }
    walk.blocks.finish()
}

#[derive(Default)]
struct Walk {
    blocks: Blocks,
    /// How many `<pre>` and `<sup>` elements are open.
    preformatted: isize,
    superscript: isize,
}

impl Walk {
    fn tag(&mut self, name: &str, is_end: bool) {
        let step = if is_end { -1 } else { 1 };
        match (name, is_end) {
            ("br", false) => self.blocks.open.push('\n'),
            ("tr", false) => self.blocks.start_row(),
            ("tr", true) => self.blocks.end_row(),
            ("td" | "th", true) => self.blocks.end_cell(),
            ("sup", _) => self.superscript += step,
            ("pre", _) => {
                self.preformatted += step;
                self.blocks.end_paragraph();
            }
            (
                "p" | "div" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "li" | "ul" | "ol" | "dt" | "dd" | "blockquote"
                | "section" | "article" | "main" | "header" | "footer" | "figure" | "figcaption" | "table" | "caption"
                | "address" | "details" | "summary" | "hr" | "center" | "form" | "legend",
                _,
            ) => self.blocks.end_paragraph(),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        let text = if self.superscript > 0 { &raised(text) } else { text };
        let open = &mut self.blocks.open;
        for c in text.chars() {
            if self.preformatted > 0 || !c.is_ascii_whitespace() {
                open.push(c);
            } else if !open.ends_with([' ', '\n']) {
                open.push(' ');
            }
        }
    }
}
