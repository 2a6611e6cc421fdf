//! What a front end is told.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{Source, Speed, Timeline, Tool};
use crate::analysis::Report;
use crate::format::About;
use crate::geometry::{Point, Rect, Topology};
use crate::render::{Camera, Canvas, Theme};
use crate::rule::Rule;

#[derive(Debug)]
pub enum Reply {
    Frame(Box<Frame>),
    Message(Message),
    /// RLE for the system's clipboard.
    Copied(String),
    /// How many generations `Identify` has looked at so far.
    Searched(u128),
    Identified(Result<Box<Report>, String>),
}

impl Reply {
    pub fn into_problem(self) -> Option<Message> {
        match self {
            Self::Message(message) if message.is_problem => Some(message),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub text: String,
    pub is_problem: bool,
}

impl Message {
    pub fn news(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_problem: false }
    }

    pub fn problem(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_problem: true }
    }
}

/// All that there is to draw.
#[derive(Clone, Debug)]
pub struct Frame {
    pub canvas: Canvas,
    pub camera: Camera,
    pub theme: &'static Theme,
    pub generation: u128,
    pub population: BigUint,
    pub rule: Rule,
    pub topology: Topology,
    pub about: Arc<About>,
    /// What was last opened.
    pub source: Option<Source>,
    pub activity: Activity,
    pub speed: Speed,
    /// The speed reached, if the engine cannot keep up.
    pub shortfall: Option<Speed>,
    pub is_following: bool,
    pub stage: Stage,
    /// The cell under the cursor, while editing.
    pub cursor: Option<Point>,
    /// A few words on the object that is pointed at.
    pub caption: Option<String>,
    /// That the world has died or settled.
    pub fate: Option<String>,
    pub timeline: Timeline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Paused,
    Running,
    /// On the way to this generation.
    Travelling(u128),
}

/// Where the user is in editing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Watching,
    Editing(Option<Tool>),
    Selected(Rect),
    /// With the floating pattern's own rule, if that is not the world's.
    Floating(Option<Rule>),
}
