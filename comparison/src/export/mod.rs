//! A report for people to read, one file for each format.

mod escape;
mod html;
mod markdown;
mod text;
