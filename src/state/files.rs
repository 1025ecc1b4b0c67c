//! The reader's own files.

use js_sys::Promise;
use leptos::prelude::*;
use overlap_comparison::{Report, Source, Strictness};
use overlap_engine::text::admit_size;
use overlap_worker::spawn_worker;
use wasm_bindgen::JsCast;
use web_sys::{File, FileList, MessageEvent, Worker};

use super::{Answer, Origin, Side, Snapshot, Work};

impl Work {
    /// Reads one file into the box of `side`, or two files into both boxes.
    pub fn open_files(self, side: Side, files: &FileList) {
        let count = files.length();
        let sides = match count {
            0 | 1 => &[side][..],
            2 => &Side::BOTH,
            _ => return self.tell(format!("That is {count} files. Overlap compares two at a time.")),
        };
        // Taken before either file arrives, so that one undo takes back both.
        let before = self.snapshot();
        for (&side, file) in sides.iter().zip((0..count).filter_map(|index| files.get(index))) {
            let (draft, file_name, before) = (self.draft(side), file.name(), before.clone());
            draft.problem.set(None);
            draft.reading.set(Some(file_name.clone()));
            draft.reader.start(async move {
                let opened = read(&file).await.and_then(|text| self.take_in(side, &file_name, text, before));
                draft.reading.set(None);
                draft.problem.set(opened.err().map(|cause| format!("{file_name}: {cause}")));
            });
        }
    }

    fn take_in(self, side: Side, file_name: &str, text: String, before: Snapshot) -> Result<(), String> {
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        let (message, draft) = (format!("Opened {file_name}."), self.draft(side));
        if extension.eq_ignore_ascii_case("json") {
            let report = Report::from_json(&text).map_err(|error| error.to_string())?;
            self.replace(Answer { report, strictness: Strictness::default(), origin: Origin::File }.into(), &message);
        } else {
            // Refused here, since a box would take minutes to lay out the longest file.
            admit_size(&text, side.pick('A', 'B')).map_err(|error| error.to_string())?;
            if !draft.text.read_untracked().is_empty() {
                self.offer_undo(before, &message);
            }
            draft.set(Source::new(stem, text));
        }
        Ok(())
    }
}

/// The text of a file. The readers load only now, in a worker of their own: a large PDF takes seconds and much memory.
async fn read(file: &File) -> Result<String, String> {
    const NO_READER: &str = "The file reader could not be loaded. Check the connection, or paste the text.";
    let reader = Reader(spawn_worker("reader.js", "reader").map_err(|_| NO_READER)?);
    let reply = Promise::new(&mut |resolve, reject| {
        reader.0.set_onmessage(Some(&resolve));
        reader.0.set_onerror(Some(&reject));
    });
    reader.0.post_message(file).map_err(|_| NO_READER)?;
    let data = reply.await.map_err(|_| NO_READER)?.unchecked_into::<MessageEvent>().data();
    data.as_string().ok_or_else(|| overlap_worker::describe(&data))
}

/// Ends its worker when reading is over or cancelled.
struct Reader(Worker);

impl Drop for Reader {
    fn drop(&mut self) {
        self.0.terminate();
    }
}
