//! Rebuilds when a file joins or leaves the built-in training set, which the compiler does not notice by itself.

// Named only for its feature: see Cargo.toml.
use syn as _;

fn main() {
    println!("cargo::rerun-if-changed=../data/train");
}
