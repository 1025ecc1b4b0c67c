//! Times the backbone on made-up tokens. `bench/peer/tab.ts` times another engine in just this way.

use futures::future::try_join_all;
use leptos::prelude::window;
use overlap_engine::{Crew, Done, Job, Result};

/// The shape of a piece of work.
#[derive(Clone, Copy)]
pub struct Case {
    pub batch: usize,
    pub tokens: usize,
}

#[derive(Clone, PartialEq)]
pub struct Timing {
    pub ms: f64,
    /// The first values of the output, by which two engines can be seen to do the same work.
    pub sample: Vec<f32>,
}

impl Case {
    pub const ALL: [Self; 4] = [
        Self { batch: 1, tokens: 32 },
        Self { batch: 1, tokens: 128 },
        Self { batch: 16, tokens: 32 },
        Self { batch: 16, tokens: 128 },
    ];

    /// The median of several runs, after some that let the browser optimise the code.
    pub async fn time(self, crew: &impl Crew) -> Result<Timing> {
        self.repeat(crew, 1, 300.0).await?;
        self.repeat(crew, 3, 1000.0).await
    }

    async fn repeat(self, crew: &impl Crew, least_runs: usize, least_ms: f64) -> Result<Timing> {
        let clock = window().performance().expect("every browser with WebAssembly has a clock");
        let (start, mut times, mut sample) = (clock.now(), Vec::new(), Vec::new());
        while times.len() < least_runs || clock.now() - start < least_ms {
            let before = clock.now();
            sample = self.run(crew).await?;
            times.push(clock.now() - before);
        }
        times.sort_by(f64::total_cmp);
        Ok(Timing { ms: times[times.len() / 2], sample })
    }

    /// Shares the batch out among the crew.
    async fn run(self, crew: &impl Crew) -> Result<Vec<f32>> {
        let ids: Vec<_> = (0..(self.batch * self.tokens) as u32).map(|cell| 4 + cell * 17 % 2000).collect();
        let shares = ids.chunks(self.batch.div_ceil(crew.size()) * self.tokens);
        let jobs = shares.map(|share| crew.run(Job::Encode(share.chunks(self.tokens).map(Vec::from).collect())));
        match &try_join_all(jobs).await?[0] {
            Done::Vectors(vectors) => Ok(vectors.data[..128].to_vec()),
            _ => unreachable!("an answer matches its job"),
        }
    }
}
