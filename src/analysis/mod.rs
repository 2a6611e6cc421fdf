//! Saying what a pattern is, and what becomes of it.
//!
//! The population, sampled as the pattern runs, suggests when to look and for what period. It
//! proves nothing: every answer is then confirmed on the cells themselves.

mod bounded;
mod census;
mod growth;
mod motion;
mod names;
mod object;
mod plane;
mod report;
mod separate;
mod series;
mod shape;

pub use report::{CensusEntry, Kind, Report};
pub use series::steady_period;

use self::census::Surveyor;
use self::shape::Shape;
use crate::engine::{Halt, Settings, Stop};
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Topology};
use crate::snapshot::Snapshot;

/// How far to look.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// `None` looks for as long as is reasonable for the pattern's size.
    pub generations: Option<u128>,
    pub settings: Settings,
    pub stop: &'a Stop,
    /// Hears how many generations have been looked at.
    pub progress: &'a dyn Fn(u128),
}

impl Search<'_> {
    const USUAL_GENERATIONS: u128 = 200_000;

    /// Live cells times generations: a few seconds' work.
    const USUAL_WORK: u128 = 20_000_000_000;

    fn is_over(&self, generations: u128, work: u128) -> bool {
        match self.generations {
            Some(most) => generations >= most,
            None => generations >= Self::USUAL_GENERATIONS || work >= Self::USUAL_WORK,
        }
    }
}

/// Returns `None` if it was told to stop first.
pub fn identify(start: &Snapshot, search: Search<'_>) -> Result<Option<Report>> {
    if start.rule.has_decay() {
        return Err(Error::Unsuitable(format!(
            "only two-state rules can be identified, and {} has {}",
            start.rule,
            start.rule.states()
        )));
    }
    let outcome = match start.topology {
        Topology::PLANE => plane::identify(start, search),
        _ => bounded::identify(start, search),
    };
    match outcome {
        Ok(mut report) => {
            report.name = report.name.or_else(|| names::of_start(start));
            Ok(Some(report))
        }
        Err(Halt::Stopped) => Ok(None),
        Err(Halt::Limit(limit)) => Err(limit.into()),
    }
}

/// How far from the pointer to look for the rest of an object.
pub const POINTING_RANGE: i128 = 48;

/// A few words on the still life, oscillator or spaceship at or next to `point`.
pub fn describe_at(world: &Snapshot, point: Point) -> Option<String> {
    const LONGEST_PERIOD: u64 = 64;
    const MOST_CELLS: usize = 400;
    let nearby = world.cells.inside(Rect::square(point, 1).grown(POINTING_RANGE));
    let shape = Shape::of(&nearby, point).filter(|_| !world.rule.has_decay())?;
    let target = shape
        .cells()
        .filter(|&(x, y)| x.abs().max(y.abs()) <= 2)
        .min_by_key(|&(x, y)| x * x + y * y)?;
    let stop = Stop::default();
    let mut surveyor = Surveyor::new(world, &stop);
    let placed = [2, 4, 8].into_iter().find_map(|reach| {
        let cluster = shape.clusters(reach).into_iter().find(|cluster| cluster.contains(target))?;
        surveyor
            .place(Some(&cluster).filter(|cluster| cluster.len() <= MOST_CELLS)?, LONGEST_PERIOD)
    })?;
    let target = (target.0 - placed.offset.0, target.1 - placed.offset.1);
    let piece =
        surveyor.pieces(&placed.cluster).iter().find(|piece| piece.cells.contains(target))?.clone();
    Some(piece.caption())
}

#[cfg(test)]
mod tests;
