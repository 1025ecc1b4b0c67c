//! `overlap summarize`: compares two files, or each line of a file of pairs.

pub mod pairs;
mod threads;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use overlap_comparison::{Report, Source};
use overlap_engine::backend::Device;
use overlap_engine::backend::gpu::{Adapters, Gpu};
use overlap_engine::{Comparer, Cpu, Crew, Model, Strictness};

use self::threads::Threads;
use crate::{model, progress};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For reading in a terminal
    Text,
    /// The whole comparison
    Json,
    /// A report in Markdown
    Markdown,
    /// A self-contained report
    Html,
    /// The comparison with both texts, which the page can open
    Saved,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Backend {
    /// Every core; gives the same result on every machine
    Cpu,
    /// Vulkan, Metal or DirectX 12; may decide a close case differently
    Gpu,
}

#[derive(clap::Args)]
pub struct Args {
    /// Two .txt, .md, .html, .docx or .pdf files; - is standard input
    #[arg(value_names = ["A", "B"], num_args = 2, required_unless_present = "pairs", action = clap::ArgAction::Set)]
    files: Vec<PathBuf>,
    /// Read {"id", "a", "b"} lines, and print a line of JSON for each
    #[arg(long, value_name = "FILE.jsonl", conflicts_with_all = ["files", "format"])]
    pairs: Option<PathBuf>,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// What does the arithmetic
    #[arg(long, default_value = "cpu")]
    backend: Backend,
    #[command(flatten)]
    settings: model::Settings,
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(std::io::stdin()));
    }
    Ok(Box::new(std::fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
}

fn source(path: &Path) -> Result<Source> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough for the reader to refuse the file.
    open(path)?
        .take(overlap_readers::MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let text = overlap_readers::read(&name, &bytes).with_context(|| path.display().to_string())?;
    Ok(Source::new(if path == "-" { "standard input" } else { &name }, text))
}

fn report(crew: &impl Crew, [a, b]: [Source; 2], strictness: Strictness) -> Result<Report> {
    let bar = progress::steps("Comparing", 1_000);
    let progress = |progress: overlap_engine::Progress| bar.set_position((progress.fraction * 1_000.0) as u64);
    let comparison = pollster::block_on(Comparer::default().compare(crew, &a.text, &b.text, strictness, progress))?;
    Ok(Report::new(a, b, comparison))
}

pub fn run(args: Args, backbone_dir: Option<&Path>) -> Result<()> {
    match args.backend {
        Backend::Cpu => run_on(Cpu::new(), args, backbone_dir),
        Backend::Gpu => run_on(pollster::block_on(Gpu::open(Adapters::Any))?, args, backbone_dir),
    }
}

fn run_on<D: Device>(device: D, args: Args, backbone_dir: Option<&Path>) -> Result<()>
where
    Model<D>: Send + Sync + 'static,
{
    let strictness = args.settings.strictness;
    let load = || model::load_on(device, &args.settings.model, backbone_dir);
    if let Some(path) = &args.pairs {
        return pairs::run(open(path)?, path, &load()?, strictness);
    }
    ensure!(args.files.iter().any(|path| path != "-"), "only one of A and B can be standard input");
    let sources = [source(&args.files[0])?, source(&args.files[1])?];
    let report = report(&Threads(load()?.into()), sources, strictness)?;
    let output = match if args.json { Format::Json } else { args.format } {
        Format::Text => report.to_text(),
        Format::Json => serde_json::to_string_pretty(&report.comparison)?,
        Format::Markdown => report.to_markdown(),
        Format::Html => report.to_html(),
        Format::Saved => report.to_json(),
    };
    Ok(writeln!(std::io::stdout(), "{}", output.trim_end())?)
}
