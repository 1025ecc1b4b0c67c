//! One comparison, from the button to the answer.

use leptos::prelude::*;
use overlap_comparison::{Report, Source};
use overlap_engine::Progress;
use overlap_worker::Failure;

use super::{Answer, Origin, Side, Work};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Run {
    #[default]
    Idle,
    /// From 0 to 1.
    Working(f32),
    Cancelled,
    Failed(String),
}

impl Work {
    /// Compares the texts as they now stand, in place of any run that is under way.
    pub fn compare(self) {
        let [a, b] = Side::BOTH.map(|side| self.draft(side).source());
        let strictness = self.strictness.get_untracked();
        let engine = self.model.engine();
        self.run.set(Run::Working(0.0));
        self.drop_partial();
        self.runner.start(async move {
            let on_progress = |Progress { fraction, partial }| {
                self.run.set(Run::Working(fraction));
                if let Some(found) = partial {
                    self.partial.set(Some(self.with_earlier_decisions(Report::new(a.clone(), b.clone(), found))));
                }
            };
            match engine.compare([a.text.clone(), b.text.clone()], strictness, on_progress).await {
                Ok((comparison, backend)) => {
                    let report = Report::new(self.renamed(Side::A, a), self.renamed(Side::B, b), comparison);
                    let report = self.with_earlier_decisions(report);
                    self.accept(Answer { report, strictness, origin: Origin::Engine(backend) });
                    self.model.recount().await;
                }
                Err(Failure::Closed) => self.run.set(Run::Cancelled),
                Err(failure) => {
                    self.drop_partial();
                    self.run.set(Run::Failed(failure.to_string()));
                    if let Failure::Broken(message) = failure {
                        self.model.fail(message);
                    }
                }
            }
        });
    }

    /// Stops the run. What it has found stays on the page.
    pub fn cancel(self) {
        self.runner.cancel();
        self.run.set(Run::Cancelled);
    }

    fn accept(self, answer: Answer) {
        if let Some(previous) = self.answer.try_update(|slot| slot.replace(answer)).flatten() {
            let mut earlier = self.earlier.write_value();
            earlier.retain(|older| older.strictness != previous.strictness);
            earlier.push(previous);
        }
        self.drop_partial();
        self.run.set(Run::Idle);
    }

    /// Redraws only if there was one.
    fn drop_partial(self) {
        self.partial.maybe_update(|partial| partial.take().is_some());
    }

    fn with_earlier_decisions(self, mut report: Report) -> Report {
        for earlier in self.earlier.read_value().iter().chain(self.answer.read_untracked().as_ref()) {
            report.keep_decisions(&earlier.report);
        }
        report
    }

    /// A source may have been given its name while it was being compared.
    fn renamed(self, side: Side, compared: Source) -> Source {
        let present = self.draft(side).source();
        if present.text == compared.text { present } else { compared }
    }
}
