//! Choosing an engine, and deciding when to try another.
//!
//! Which engine is fastest depends on what the pattern does next, which nobody knows. So the pilot
//! starts from a guess, and now and then lets a rival run a copy for a short time. Each trial may
//! take twice as long as the last, since HashLife needs time to learn a pattern, but together they
//! stay under a sixteenth of the time that the work is expected to take.

use std::time::Duration;

use super::{Ages, EngineKind};
use crate::geometry::Topology;
use crate::pattern::Block;
use crate::rule::Rule;
use crate::snapshot::Snapshot;

/// The most generations a frame at which the eye follows single cells, and ages matter.
pub const WATCHABLE_GENERATIONS: u128 = 16;

/// The [`LifeProcessor`](crate::LifeProcessor) steps this many cells in under a millisecond.
const WINDOW_CELLS: i128 = 1 << 16;

/// Above this many blocks, tiles take over a frame just to be built.
const QUICK_TO_TILE: u64 = 1 << 14;

const FIRST_TRIAL: Duration = Duration::from_millis(8);
const LONGEST_WATCHED_TRIAL: Duration = Duration::from_millis(128);
const FRAME: Duration = Duration::from_millis(16);

/// The engines that could run `start`, the most promising first.
pub fn candidates(start: &Snapshot, generations: u128, ages: Ages) -> Vec<EngineKind> {
    use EngineKind::{Classic, HashLife, Packed, Tiled};
    let (area, blocks) = (start.topology.region().area(), start.cells.block_count());
    let is_watched = ages == Ages::Kept && generations <= WATCHABLE_GENERATIONS;
    let mut kinds = match start.topology {
        Topology::PLANE if is_watched && blocks <= QUICK_TO_TILE => vec![Tiled, HashLife],
        Topology::PLANE if start.cells.is_repetitive() => vec![HashLife, Tiled],
        Topology::PLANE => vec![Tiled, HashLife],
        _ if area <= WINDOW_CELLS && is_watched => vec![Classic, Packed],
        _ if i128::from(blocks) < area / (4 * Block::SIDE * Block::SIDE) as i128 => {
            vec![Tiled, Packed]
        }
        _ => vec![Packed, Tiled],
    };
    kinds.retain(|kind| kind.check(start.rule, start.topology).is_ok());
    kinds
}

/// Whether the request calls for another engine, whatever any trial would say.
pub fn is_ill_suited(
    kind: EngineKind,
    generations: u128,
    ages: Ages,
    blocks: impl Fn() -> u64,
) -> bool {
    let is_watched = ages == Ages::Kept && generations <= WATCHABLE_GENERATIONS;
    match kind {
        EngineKind::Classic => !is_watched,
        EngineKind::HashLife => is_watched && blocks() <= QUICK_TO_TILE,
        EngineKind::Packed | EngineKind::Tiled => false,
    }
}

pub fn rival(kind: EngineKind, rule: Rule, topology: Topology) -> Option<EngineKind> {
    let rival = match kind {
        EngineKind::Tiled if topology == Topology::PLANE => EngineKind::HashLife,
        EngineKind::Tiled | EngineKind::Classic => EngineKind::Packed,
        EngineKind::Packed | EngineKind::HashLife => EngineKind::Tiled,
    };
    rival.check(rule, topology).is_ok().then_some(rival)
}

/// How long a generation has lately been taking.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    seconds: f64,
    generations: f64,
}

impl Pace {
    pub fn record(&mut self, generations: u128, time: Duration) {
        self.seconds = self.seconds / 2.0 + time.as_secs_f64();
        self.generations = self.generations / 2.0 + generations as f64;
    }

    pub fn seconds_each(self) -> f64 {
        if self.generations > 0.0 { self.seconds / self.generations } else { f64::INFINITY }
    }
}

/// When the next trial is due, and how long it may take.
pub struct Trials {
    length: Duration,
    spent: Duration,
    since_last: Duration,
}

impl Default for Trials {
    fn default() -> Self {
        Self { length: FIRST_TRIAL, spent: Duration::ZERO, since_last: Duration::ZERO }
    }
}

impl Trials {
    pub fn record(&mut self, time: Duration) {
        self.spent += time;
        self.since_last += time;
    }

    /// Like [`Self::due`], for frames on a screen. They stand still during a trial, so it is short,
    /// and held only when the engine falls behind.
    pub fn due_between_frames(
        &self,
        pace: Pace,
        remaining: u128,
        setup: Duration,
    ) -> Option<Duration> {
        let is_behind = pace.seconds_each() * remaining as f64 > FRAME.as_secs_f64();
        let length = self.length.min(LONGEST_WATCHED_TRIAL).max(2 * setup);
        (is_behind && self.since_last >= 8 * length).then_some(length)
    }

    /// The time allowed for a trial, if one is due. `setup` is what copying the world would take.
    pub fn due(&self, pace: Pace, remaining: u128, setup: Duration) -> Option<Duration> {
        // Half is taken off, since most patterns calm down.
        let ahead = pace.seconds_each() * remaining as f64 / 2.0;
        let length = self.length.max(2 * setup);
        let is_affordable = self.spent.as_secs_f64() + ahead >= 32.0 * length.as_secs_f64();
        (is_affordable && self.since_last >= length / 4).then_some(length)
    }

    pub fn conclude(&mut self, allowed: Duration) {
        (self.length, self.since_last) = (2 * allowed, Duration::ZERO);
    }
}
