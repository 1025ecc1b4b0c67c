//! Each format gives the text that a reader sees.

use crate::common::{docx, fixture, paragraphs, read_fixture};
use overlap_readers::read;

#[test]
fn every_format_gives_the_same_paragraphs() {
    let expected = paragraphs(&String::from_utf8(fixture("bridge.txt")).unwrap());
    for name in ["bridge.txt", "bridge-utf16.txt", "bridge.md", "bridge.html", "bridge.docx", "bridge.pdf"] {
        assert_eq!(paragraphs(&read_fixture(name).unwrap()), expected, "{name}");
    }
}

#[test]
fn a_file_without_a_name_is_known_by_its_content() {
    for name in ["bridge.txt", "bridge.html", "bridge.docx", "bridge.pdf"] {
        assert_eq!(read("-", &fixture(name)).unwrap(), read_fixture(name).unwrap(), "{name}");
    }
    assert_eq!(read("misnamed.txt", &fixture("bridge.pdf")), read_fixture("bridge.pdf"));
    assert_eq!(read("NOTES.MD", b"*Closed.*").unwrap(), "Closed.");
}

#[test]
fn plain_text_loses_only_its_byte_order_mark() {
    let text = "<html> *Zoë*\r\n“said”\u{a0}so. ";
    let marked = format!("\u{feff}{text}");
    let big_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &big_endian] {
        assert_eq!(read("a.txt", bytes).unwrap(), text);
    }
}

#[test]
fn html_gives_what_a_browser_shows() {
    for (html, expected) in [
        ("<nav><a href=/>Home</a></nav><p>It closed.</p><footer>Cookies</footer>", "It closed."),
        ("<p>It <i>clo</i>sed.<script>x()</script><span hidden>No.</span>", "It closed."),
        ("<p>Fish &amp; chips<br>cost &lt;£5.", "Fish & chips\ncost <£5."),
        ("<p>Built in 1931<sup><a href=#n>2</a></sup>, on 10<sup>4</sup> piles.", "Built in 1931, on 10⁴ piles."),
        ("<table><tr><td><p>One.<p>Two.<td><p>Three.</table>", "One.\n\nTwo.\n\nThree."),
    ] {
        assert_eq!(read("a.html", html.as_bytes()).unwrap(), expected);
    }
}

#[test]
fn markdown_loses_its_markup() {
    for (markdown, expected) in [
        ("1. One\n   - [x] Two\n2. Three", "One\n\nTwo\n\nThree"),
        ("> It closed.[^1] ![photo](a.png)\n\n[^1]: On Monday.", "It closed.\n\nOn Monday."),
        ("Run `a <b>` if 2 < 3.\n\n```\nx  y\nz\n```", "Run a <b> if 2 < 3.\n\nx  y\nz"),
        ("It is ~~open~~ closed.", "It is closed."),
    ] {
        assert_eq!(read("a.md", markdown.as_bytes()).unwrap(), expected);
    }
}

#[test]
fn a_word_document_reads_as_it_would_print() {
    let run = |text: &str| format!("<w:r><w:t>{text}</w:t></w:r>");
    let styled = |style: &str, text: &str| format!("<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>");
    let text_box = format!("<w:txbxContent><w:p>{}</w:p></w:txbxContent>", run("Boxed."));
    for (content, expected) in [
        (format!("<w:del>{}</w:del><w:ins>{}</w:ins>", run("Open."), run("Closed.")), "Closed."),
        (styled("<w:vanish/>", "Hidden.") + &styled(r#"<w:vanish w:val="0"/>"#, "Shown."), "Shown."),
        (run("1931") + &styled(r#"<w:vertAlign w:val="superscript"/>"#, "2"), "1931²"),
        (run("A &amp; B&#33;") + "<w:r><w:br/><w:instrText>PAGE</w:instrText></w:r>" + &run("C"), "A & B!\nC"),
        (
            format!("{}{text_box}<mc:Fallback>{text_box}</mc:Fallback>{}", run("It "), run("shut.")),
            "Boxed.\n\nIt shut.",
        ),
    ] {
        let file = docx(&[("word/document.xml", &format!("<w:p>{content}</w:p>"))]);
        assert_eq!(read("a.docx", &file).unwrap(), expected);
    }
}

#[test]
fn a_word_documents_footnotes_follow_its_body() {
    let parts =
        [("word/footnotes.xml", "<w:p><w:t>Note.</w:t></w:p>"), ("word/document.xml", "<w:p><w:t>Body.</w:t></w:p>")];
    assert_eq!(read("a.docx", &docx(&parts)).unwrap(), "Body.\n\nNote.");
}
