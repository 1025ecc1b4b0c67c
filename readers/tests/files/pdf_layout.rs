//! A PDF's words, paragraphs and page furniture, which must be told from positions alone.

use crate::common::{line, paragraphs, pdf, read_fixture};

fn read(pages: &[String]) -> Vec<String> {
    paragraphs(&overlap_readers::read("a.pdf", &pdf(pages)).unwrap())
}

/// Lines of 10 points, `step` apart, from near the top of the page.
fn column(x: u32, step: u32, lines: &[&str]) -> String {
    (0..).zip(lines).map(|(row, text)| line(x, 660 - row * step, 10, text)).collect()
}

#[test]
fn a_sentence_runs_on_past_footnote_page_number_and_running_head() {
    let page = |number: u32, body: String| {
        line(72, 750, 10, &format!("Harbour Post, sheet {number}"))
            + &body
            + &line(300, 40, 10, &format!("- {number} -"))
    };
    let first = line(72, 130, 10, "The bridge closed after") + &line(72, 90, 8, "A note on sources.");
    let pages = [page(1, first), page(2, line(72, 700, 10, "engineers found cracks."))];
    assert_eq!(read(&pages), ["The bridge closed after engineers found cracks.", "A note on sources."]);
}

#[test]
fn a_title_or_a_year_in_the_margin_is_kept() {
    let page = line(72, 750, 10, "Annual report") + &line(72, 600, 10, "It closed.") + &line(72, 40, 10, "1931");
    assert_eq!(read(&[page]), ["Annual report", "It closed.", "1931"]);
}

#[test]
fn columns_are_read_one_after_the_other() {
    let page = column(72, 12, &["The bridge closed on", "the day that the mayor"])
        + &column(320, 12, &["Ann Reed found two", "cracks in it."]);
    assert_eq!(read(&[page]), ["The bridge closed on the day that the mayor Ann Reed found two cracks in it."]);
}

#[test]
fn a_short_line_ends_a_paragraph_at_any_line_spacing() {
    let lines = [
        "The bridge closed on Monday after a visit by",
        "Mayor Reed, who had found two cracks in",
        "it.",
        "A ferry will run.",
    ];
    for step in [12, 24] {
        assert_eq!(read(&[column(72, step, &lines)]), [&lines[..3].join(" "), lines[3]], "{step}");
    }
}

#[test]
fn an_indent_or_a_list_marker_opens_a_paragraph() {
    let page = line(72, 660, 10, "The bridge has closed.") + &line(90, 648, 10, "A ferry will run.");
    assert_eq!(read(&[page]).len(), 2);
    let page =
        column(72, 12, &["Two things change:", "1. buses will be late;", "2. shops will close", r"\225 and more"]);
    assert_eq!(read(&[page]), ["Two things change:", "1. buses will be late;", "2. shops will close", "• and more"]);
}

#[test]
fn a_gap_is_a_space_and_kerning_is_not() {
    assert_eq!(read(&["BT /F 10 Tf 72 600 Td [(W) 80 (ork) -250 (be) -30 (gan.)] TJ ET".into()]), ["Work began."]);
}

#[test]
fn a_footnote_mark_does_not_join_a_number() {
    assert_eq!(read(&["BT /F 10 Tf 72 600 Td (Built in 1931) Tj /F 6 Tf 4 Ts (2) Tj ET".into()]), ["Built in 1931²"]);
}

#[test]
fn watermarks_clipped_text_and_second_strikes_are_left_out() {
    let sentence = line(72, 600, 10, "The bridge closed.");
    let watermark = format!("q 0.7 0.7 -0.7 0.7 200 200 cm {} Q\n", line(0, 0, 60, "DRAFT"));
    let clipped = format!("q 0 0 10 10 re W n {} Q\n", line(72, 500, 10, "Unseen."));
    assert_eq!(read(&[watermark + &clipped + &sentence + &sentence]), ["The bridge closed."]);
}

#[test]
fn a_page_set_sideways_is_read() {
    let page = format!("0 1 -1 0 800 0 cm {}", column(72, 12, &["The bridge", "has closed."]));
    assert_eq!(read(&[page]), ["The bridge has closed."]);
}

#[test]
fn a_pdf_that_opens_without_a_password_is_read_though_encrypted() {
    assert!(read_fixture("restricted.pdf").unwrap().starts_with("The bridge was built in 1931"));
}

#[test]
fn a_heading_at_the_top_of_a_page_does_not_join_the_one_before() {
    let section = |heading| line(72, 660, 14, heading) + &line(72, 630, 10, "The bridge is closed to all traffic.");
    let paragraphs = read(&[section("roads"), section("ferries")]);
    assert_eq!([&paragraphs[0], &paragraphs[2]], ["roads", "ferries"]);
}

#[test]
fn a_line_in_slightly_smaller_type_keeps_its_place() {
    let first = line(72, 142, 10, "The notice is at") + &line(72, 130, 9, "/orrel/bridge/notice");
    assert_eq!(
        read(&[first, line(72, 700, 10, "for all to read.")]),
        ["The notice is at /orrel/bridge/notice for all to read."]
    );
}
