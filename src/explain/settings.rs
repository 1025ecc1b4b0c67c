//! All that the reader has chosen, and its form in the address. A browser sends no fragment to the host.

use leptos::ev;
use leptos::prelude::*;
use overlap_comparison::Strictness;
use overlap_engine::encoder::backbone::{HEADS, LAYERS};
use overlap_engine::trace::Forced;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use super::stage::Stage;
use crate::route::Route;
use crate::state::Work;

const VERSION: &str = "1";

pub const EXAMPLE: [&str; 2] =
    [include_str!("../../public/examples/explain/a.txt"), include_str!("../../public/examples/explain/b.txt")];

pub const STRICTNESS: [(Strictness, &str); 3] =
    [(Strictness::Strict, "Strict"), (Strictness::Balanced, "Balanced"), (Strictness::Generous, "Generous")];

/// The backbone's four passes, in the order of their numbers.
pub const PASSES: [&str; 4] = ["A alone", "B alone", "A beside B", "B beside A"];

/// The pass, layer and head shown first: a head that looks for a word's counterpart in the other sentence.
const FIRST_VIEW: [usize; 3] = [2, 3, 10];

/// It outlives the view, so that a visit to another loses nothing. `None` lets a figure choose what is most telling.
#[derive(Clone, Copy)]
pub struct Settings {
    pub texts: [RwSignal<String>; 2],
    pub strictness: RwSignal<Strictness>,
    /// The side and index of the word that the encoder's figures are about.
    pub word: RwSignal<Option<[usize; 2]>>,
    pub pass: RwSignal<usize>,
    pub layer: RwSignal<usize>,
    pub head: RwSignal<usize>,
    pub forced: RwSignal<Vec<Forced>>,
    /// The side from which the decoder copies.
    pub source: RwSignal<Option<usize>>,
    /// The start of the decoder's path.
    pub path: RwSignal<Vec<usize>>,
    pub step: RwSignal<Option<usize>>,
    /// The reader's own sentence for the verifier.
    pub test: RwSignal<String>,
    /// The stage that is scrolled to.
    pub at: RwSignal<Option<Stage>>,
}

/// `a1` is the first word of A.
fn word_name([side, word]: [usize; 2]) -> String {
    format!("{}{}", ["a", "b"][side], word + 1)
}

fn parse_word(name: &str) -> Option<[usize; 2]> {
    let (side, number) = name.split_at_checked(1)?;
    Some([["a", "b"].iter().position(|&letter| letter == side)?, number.parse::<usize>().ok()?.checked_sub(1)?])
}

fn address(values: &[(&str, &str)]) -> String {
    let query = UrlSearchParams::new().expect("an empty query is valid");
    query.append("v", VERSION);
    values.iter().filter(|(_, value)| !value.is_empty()).for_each(|(key, value)| query.append(key, value));
    format!("#{}?{}", Route::Explain.names().0, query.to_string())
}

fn strictness_name(strictness: Strictness) -> String {
    STRICTNESS[strictness as usize].1.to_lowercase()
}

/// The address that explains two passages, with `statement` as the sentence to test.
pub fn link([a, b]: [&str; 2], statement: Option<&str>, strictness: Strictness) -> String {
    let (test, strictness) = (statement.unwrap_or_default(), strictness_name(strictness));
    address(&[("a", a), ("b", b), ("strictness", &strictness), ("test", test)])
}

/// What follows `#explain?` in the address; `None` while another view is named there.
fn query() -> Option<String> {
    let fragment = location().hash().ok()?;
    let (name, query) = fragment.split_once('?').unwrap_or((&fragment, ""));
    (name.strip_prefix('#')? == Route::Explain.names().0).then(|| query.to_owned())
}

impl Default for Settings {
    fn default() -> Self {
        let [pass, layer, head] = FIRST_VIEW.map(RwSignal::new);
        Self {
            texts: EXAMPLE.map(|text| RwSignal::new(text.to_owned())),
            strictness: RwSignal::default(),
            word: RwSignal::default(),
            pass,
            layer,
            head,
            forced: RwSignal::default(),
            source: RwSignal::default(),
            path: RwSignal::default(),
            step: RwSignal::default(),
            test: RwSignal::default(),
            at: RwSignal::default(),
        }
    }
}

impl Settings {
    /// Replaces a sentence, and forgets the choices that named its words.
    pub fn write(self, side: usize, text: String) {
        self.texts[side].set(text);
        self.word.update(|word| *word = word.filter(|word| word[0] != side));
        self.forced.update(|forced| forced.retain(|forced| forced.side != side));
        self.copy_from(None);
    }

    pub fn open(self, texts: [&str; 2]) {
        (0..2).for_each(|side| self.write(side, texts[side].to_owned()));
        self.test.set(String::new());
    }

    /// Starts the decoder afresh.
    pub fn copy_from(self, source: Option<usize>) {
        self.source.set(source);
        self.path.set(Vec::new());
        self.step.set(None);
    }

    fn address(self) -> String {
        let ordinal = |index: usize| (index + 1).to_string();
        let forced = |keep: bool| {
            let words = self.forced.get().into_iter().filter(|forced| forced.keep == keep);
            words.map(|forced| word_name([forced.side, forced.word])).collect::<Vec<_>>().join(".")
        };
        address(&[
            ("a", &self.texts[0].get()),
            ("b", &self.texts[1].get()),
            ("strictness", &strictness_name(self.strictness.get())),
            ("word", &self.word.get().map(word_name).unwrap_or_default()),
            ("pass", &ordinal(self.pass.get())),
            ("layer", &ordinal(self.layer.get())),
            ("head", &ordinal(self.head.get())),
            ("in", &forced(true)),
            ("out", &forced(false)),
            ("from", self.source.get().map_or("", |side| ["a", "b"][side])),
            ("path", &self.path.get().iter().map(usize::to_string).collect::<Vec<_>>().join(".")),
            ("step", &self.step.get().map(ordinal).unwrap_or_default()),
            ("test", &self.test.get()),
            ("at", self.at.get().map_or("", Stage::id)),
        ])
    }

    /// A value that is missing or out of range gets its default.
    fn read(self, query: &UrlSearchParams) {
        let text = |key| query.get(key).unwrap_or_default();
        let index = |key, count: usize| text(key).parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < count);
        let forced = |key, keep| -> Vec<_> {
            text(key).split('.').filter_map(parse_word).map(|[side, word]| Forced { side, word, keep }).collect()
        };
        self.texts[0].set(text("a"));
        self.texts[1].set(text("b"));
        let mut known = STRICTNESS.iter().map(|known| known.0);
        self.strictness.set(known.find(|&known| strictness_name(known) == text("strictness")).unwrap_or_default());
        self.word.set(parse_word(&text("word")));
        self.pass.set(index("pass", PASSES.len()).unwrap_or(FIRST_VIEW[0]));
        self.layer.set(index("layer", LAYERS).unwrap_or(FIRST_VIEW[1]));
        self.head.set(index("head", HEADS).unwrap_or(FIRST_VIEW[2]));
        self.forced.set([forced("in", true), forced("out", false)].concat());
        self.source.set(["a", "b"].iter().position(|&letter| letter == text("from")));
        self.path.set(text("path").split('.').map_while(|place| place.parse().ok()).collect());
        self.step.set(index("step", usize::MAX));
        self.test.set(text("test"));
        self.at.set(Stage::ALL.into_iter().find(|stage| stage.id() == text("at")));
    }

    /// Keeps the settings and the address in step while the view is shown. The trigger fires when a link is opened.
    pub(super) fn follow_address(self, work: Work) -> Trigger {
        let opened = Trigger::new();
        let open = move || {
            let Some(query) = query().and_then(|query| UrlSearchParams::new_with_str(&query).ok()) else { return };
            match query.get("v").as_deref() {
                Some(VERSION) => self.read(&query),
                Some(_) => work.tell("This link is from another version of Overlap, and was not opened."),
                None => {}
            }
            opened.notify();
        };
        open();
        let listener = window_event_listener(ev::hashchange, move |_| open());
        on_cleanup(move || listener.remove());
        Effect::new(move || {
            opened.track();
            let address = self.address();
            if let (Some(_), Ok(history)) = (query(), window().history()) {
                // Safari refuses a hundred changes in half a minute, and the next one then catches up.
                history.replace_state_with_url(&JsValue::NULL, "", Some(&address)).ok();
            }
        });
        opened
    }
}
