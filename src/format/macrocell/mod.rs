//! Golly's macrocell format: a quadtree with one line for each distinct node.
//!
//! It is read and written node by node, so a pattern is never expanded.

mod read;
mod write;

pub(super) use self::read::read;
pub(super) use self::write::write;
use crate::geometry::Point;

/// Two-state files draw squares of this level, 8×8 cells, as pictures.
const PICTURE_LEVEL: u32 = 3;

/// Where a root of this level has its top-left cell.
fn root_corner(level: u32) -> Point {
    let half = 1 << (level - 1);
    Point::new(-half, 1 - half)
}
