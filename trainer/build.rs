//! Rebuilds when a file joins or leaves the built-in training set, which the compiler does not notice by itself.

fn main() {
    println!("cargo::rerun-if-changed=../data/train");
}
