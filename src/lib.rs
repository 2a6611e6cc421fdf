//! x
#![allow(dead_code, unused_imports)]
mod error;
mod geometry;
mod matrix;
mod pattern;
mod rule;
#[cfg(test)]
mod testing;
mod text;
