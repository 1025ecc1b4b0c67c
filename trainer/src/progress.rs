//! Progress bars. They draw on standard error, and only when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

fn bar(label: &str, total: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_message(label.to_owned()).with_finish(ProgressFinish::AndClear)
}

pub fn bytes(label: &str, total: u64) -> ProgressBar {
    bar(label, total, "{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left")
}

pub fn steps(label: &str, total: usize) -> ProgressBar {
    bar(label, total as u64, "{msg} {wide_bar} {percent}%, {eta} left")
}
