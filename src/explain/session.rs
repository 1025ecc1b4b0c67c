//! Keeps the engine's answers in step with the reader's settings.

use std::ops::Deref;
use std::sync::Arc;

use leptos::prelude::*;
use overlap_engine::trace::{Probe, Question, Refusable, Trace};
use overlap_engine::{Crew, Done, Error, Job};
use overlap_worker::asset;

use super::settings::Settings;
use crate::browser::text_of;
use crate::state::{Model, ModelStatus, Task};

/// A trace that equals only itself, so that no redrawing waits on a deep comparison.
#[derive(Clone)]
pub struct Shared(Arc<Trace>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Shared {
    type Target = Trace;

    fn deref(&self) -> &Trace {
        &self.0
    }
}

/// Where the present question stands.
#[derive(Clone, PartialEq)]
pub enum Reply<T> {
    /// There is no question, or no model to put it to.
    Waiting,
    Working,
    Refused(String),
    Done(T),
}

impl<T> Reply<T> {
    pub fn id(&self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Working => "working",
            Self::Refused(_) => "failed",
            Self::Done(_) => "done",
        }
    }

    /// `describe`s the answer, or says why there is none.
    pub fn words(&self, describe: impl FnOnce(&T) -> String) -> String {
        match self {
            Self::Waiting => "Waiting for the model…".to_owned(),
            Self::Working => "Working…".to_owned(),
            Self::Refused(reason) => reason.clone(),
            Self::Done(answer) => describe(answer),
        }
    }
}

/// Puts each new question to the engine. A worker cannot drop a job that it has begun, so one runs at a time, and of
/// the questions that came meanwhile only the last is asked.
fn follow<Q, T>(question: Memo<Option<Q>>, job: fn(Q) -> Job, unwrap: fn(Done) -> Refusable<T>) -> Memo<Reply<T>>
where
    Q: Clone + PartialEq + Send + Sync + 'static,
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let model: Model = expect_context();
    let ready = Memo::new(move |_| matches!(*model.status.read(), ModelStatus::Ready(_)));
    let (task, busy, last) = (Task::default(), RwSignal::new(false), RwSignal::new(None::<(Q, Refusable<T>)>));
    on_cleanup(move || task.cancel());
    let reply = Memo::new(move |_| match (question.get(), last.get()) {
        (Some(question), Some((asked, answer))) if asked == question => answer.map_or_else(Reply::Refused, Reply::Done),
        (Some(_), _) if ready.get() => Reply::Working,
        _ => Reply::Waiting,
    });
    Effect::new(move || {
        let (Reply::Working, false, Some(question)) = (reply.get(), busy.get(), question.get()) else { return };
        busy.set(true);
        task.start(async move {
            match model.engine().run(job(question.clone())).await {
                Ok(done) => last.set(Some((question, unwrap(done)))),
                Err(_) if !ready.get_untracked() => {}
                Err(Error::Backend(message)) => model.fail(message),
                Err(error) => model.fail(error.to_string()),
            }
            busy.set(false);
        });
    });
    reply
}

pub fn follow_trace(question: Memo<Option<Question>>) -> Memo<Reply<Shared>> {
    follow(question, Job::Trace, |done| match done {
        Done::Trace(trace) => trace.map(Shared),
        _ => unreachable!("an answer matches its job"),
    })
}

/// The trace that was made of the example when the site was built.
async fn fetch_example() -> Option<Shared> {
    let response = window().fetch_with_str(&asset("explain.json")).await.ok()?;
    serde_json::from_str(&text_of(response).await?).ok().map(Shared)
}

#[derive(Clone, Copy)]
pub struct Session {
    pub settings: Settings,
    pub reply: Memo<Reply<Shared>>,
    /// What is drawn: the last trace stays until the next has come.
    pub trace: Memo<Option<Shared>>,
    /// The verdict on the reader's own sentence.
    pub probe: Memo<Reply<Probe>>,
}

impl Session {
    pub fn start(settings: Settings) -> Self {
        let example = RwSignal::new(None);
        leptos::task::spawn_local(async move { drop(example.try_set(fetch_example().await)) });
        let question = Memo::new(move |_| Question {
            texts: settings.texts.map(|text| text.get()),
            forced: settings.forced.get(),
        });
        let stored = Memo::new(move |_| example.get().filter(|trace: &Shared| trace.question == *question.read()));
        let live = follow_trace(Memo::new(move |_| stored.read().is_none().then(|| question.get())));
        let reply = Memo::new(move |_| stored.get().map_or_else(|| live.get(), Reply::Done));
        let trace = Memo::new(move |last: Option<&Option<Shared>>| match reply.get() {
            Reply::Done(trace) => Some(trace),
            _ => last.cloned().flatten(),
        });
        let test = Memo::new(move |_| {
            let sources = trace.get()?.sides.each_ref().map(|side| side.reading.text.clone());
            Some((sources, settings.test.get())).filter(|(_, text)| !text.trim().is_empty())
        });
        let probe = follow(
            test,
            |(sources, text)| Job::Probe { sources, text },
            |done| match done {
                Done::Probe(probe) => probe,
                _ => unreachable!("an answer matches its job"),
            },
        );
        Self { settings, reply, trace, probe }
    }

    /// Looks at the trace that is drawn; the default if there is none yet.
    pub fn look<T: Default>(self, look: impl FnOnce(&Trace) -> T) -> T {
        self.trace.get().map(|trace| look(&trace)).unwrap_or_default()
    }
}
