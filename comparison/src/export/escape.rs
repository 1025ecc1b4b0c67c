//! Keeps users' text from acting as markup or as a terminal command.

/// Replaces what would drive a terminal or reorder the text around it.
fn visible(c: char) -> char {
    let reorders = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    match c {
        '\n' | '\r' | '\t' => c,
        _ if c.is_control() && c.is_whitespace() => '\n',
        _ if c.is_control() || reorders => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// The text on one line, so that it cannot pose as the next line of the report.
pub fn line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().map(visible).collect()
}

/// For an element's content or a quoted attribute.
pub fn html(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => escaped.push(visible(c)),
        }
    }
    escaped
}

/// One line of CommonMark or GitHub's Markdown. Ordinary punctuation is left alone, so the file reads well unrendered.
pub fn markdown(text: &str) -> String {
    let text = line(text);
    let leading_digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let opens_list = at > 0 && at == leading_digits && (after.is_empty() || after.starts_with(' '));
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '#' | '|' | '~' | '$' | '@' => true,
            '-' | '+' | '=' => at == 0,
            ')' => opens_list,
            '.' => opens_list || before.ends_with("www"),
            ':' => at == 0 || after.starts_with("//"),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
