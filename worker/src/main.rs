//! The program that `public/worker.js` starts.

fn main() {
    overlap_worker::serve();
}
