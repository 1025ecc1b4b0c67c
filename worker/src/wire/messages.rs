//! Everything that crosses between threads. It travels as postcard, which is quick for the vectors in a job.

use std::fmt;

use overlap_comparison::{Comparison, Strictness};
use overlap_engine::{Done, Job, Progress};
use serde::{Deserialize, Serialize};

/// What does the arithmetic.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Backend {
    #[default]
    Cpu,
    WebGpu,
}

impl Backend {
    pub const ALL: [Self; 2] = [Self::Cpu, Self::WebGpu];

    /// The name in addresses and attributes.
    pub fn id(self) -> &'static str {
        match self {
            Self::Cpu => "cpu",
            Self::WebGpu => "webgpu",
        }
    }
}

/// Choices that are otherwise made to suit the device.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Options {
    pub backend: Option<Backend>,
    /// How many runners, from 1 to 4.
    pub workers: Option<usize>,
}

/// How far the download of the weights has come, in bytes on the wire.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Download {
    pub received: usize,
    pub total: usize,
}

/// A model that has loaded.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Ready {
    pub backend: Backend,
    pub workers: usize,
    /// The weights are in the browser's storage, so the next visit needs no download.
    pub stored: bool,
}

/// Why a call gave no result. `Display` gives the message for users.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum Failure {
    /// The input cannot be compared. The engine is sound.
    Refused(String),
    /// The engine did not load, or has crashed. A new one may work.
    Broken(String),
    /// The caller closed the engine.
    Closed,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(message) | Self::Broken(message) => f.write_str(message),
            Self::Closed => f.write_str("The engine was closed."),
        }
    }
}

impl std::error::Error for Failure {}

impl From<overlap_engine::Error> for Failure {
    fn from(error: overlap_engine::Error) -> Self {
        match error {
            overlap_engine::Error::Backend(message) => Self::Broken(message),
            error => Self::Refused(error.to_string()),
        }
    }
}

impl From<Failure> for overlap_engine::Error {
    fn from(failure: Failure) -> Self {
        Self::Backend(failure.to_string())
    }
}

#[derive(Deserialize, Serialize)]
pub(crate) enum Request {
    Load(Options),
    Compare { a: String, b: String, strictness: Strictness },
    Run(Job),
    Census,
}

/// Sent any number of times before the outcome.
#[derive(Deserialize, Serialize)]
pub(crate) enum Note {
    Download(Download),
    Progress(#[serde(with = "as_json")] Progress),
}

/// One for each [`Request`], in the same order.
#[derive(Deserialize, Serialize)]
pub(crate) enum Outcome {
    Loaded(Ready),
    Compared(#[serde(with = "as_json")] Comparison, Backend),
    Ran(Done),
    /// What the runners now compute on, and how many they are.
    Counted(Backend, usize),
}

#[derive(Deserialize, Serialize)]
pub(crate) enum Reply {
    Note(Note),
    Last(Result<Outcome, Failure>),
}

/// For types with flattened or optional fields, which postcard cannot carry.
mod as_json {
    use serde::de::{self, Deserialize, DeserializeOwned, Deserializer};
    use serde::ser::{self, Serialize, Serializer};

    pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::to_string(value).map_err(ser::Error::custom)?.serialize(serializer)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
