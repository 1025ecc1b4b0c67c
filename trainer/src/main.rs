//! The `overlap` command.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use overlap_trainer::{eval, export, summarize, trace, train};

/// Training frees and asks for large blocks all the time, which the system's allocator hands back to the kernel.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Writes what two accounts of one thing both say, and flags where they disagree.
#[derive(Parser)]
#[command(name = "overlap", version, after_help = "Exit status: 0 for success, 1 for a failure, 2 for wrong usage.")]
struct Cli {
    /// A folder with the backbone's model.safetensors and tokenizer.json, for a machine with no network
    #[arg(long, global = true, value_name = "DIR", env = "OVERLAP_BACKBONE")]
    backbone: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compare two files, or each line of a file of pairs
    Summarize(summarize::Args),
    /// Print, as JSON, what each stage does with two sentences
    Trace(trace::Args),
    /// Score a model on a file of cases
    Eval(eval::Args),
    /// Train the default model
    Train(train::Args),
    /// Prepare training data
    #[command(subcommand)]
    Data(Data),
    /// Write a model's weights for the page or the library
    Export(export::Args),
}

#[derive(Subcommand)]
enum Data {
    /// List a model's drafts on held-out cases, to be graded for the verifier
    Drafts(train::Inputs),
}

fn main() -> ExitCode {
    let Cli { backbone, command } = Cli::parse();
    let backbone = backbone.as_deref();
    let outcome = match command {
        Command::Summarize(args) => summarize::run(args, backbone),
        Command::Trace(args) => trace::run(args, backbone),
        Command::Eval(args) => eval::run(args, backbone),
        Command::Train(args) => train::run(args, backbone),
        Command::Data(Data::Drafts(inputs)) => train::sheet::run(inputs, backbone),
        Command::Export(args) => export::run(args, backbone),
    };
    outcome.inspect_err(|error| eprintln!("overlap: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
