//! An evening with one world: its history, its editing, and the thread that runs it.
//!
//! A front end sends [`Command`]s to a [`Worker`], and draws the latest [`Frame`]. Everything
//! between is a [`Player`], which has no thread or clock of its own, so tests drive it directly.

mod command;
mod editor;
mod frame;
mod history;
mod job;
mod keep;
mod lookout;
mod player;
mod speed;
mod voyage;
mod worker;

pub use command::{Button, Command, Editing, Gesture, Source, Time, Tool, View};
pub use frame::{Activity, Frame, Message, Reply, Stage};
pub use history::Timeline;
pub use keep::{Keeper, Kept};
pub use player::{Options, Player, Role};
pub use speed::Speed;
pub use worker::{Worker, catch_panics, time_until};

#[cfg(test)]
pub mod tests;
