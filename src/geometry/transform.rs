//! The eight symmetries of the square.

use super::{Point, Rect};

/// A rotation or reflection about cell 0,0: swap the axes, then mirror each, as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    pub swap_axes: bool,
    pub mirror_x: bool,
    pub mirror_y: bool,
}

impl Transform {
    pub const CLOCKWISE: Self = Self::new(true, true, false);
    pub const ANTICLOCKWISE: Self = Self::new(true, false, true);
    pub const FLIP_LEFT_RIGHT: Self = Self::new(false, true, false);
    pub const FLIP_TOP_BOTTOM: Self = Self::new(false, false, true);

    const fn new(swap_axes: bool, mirror_x: bool, mirror_y: bool) -> Self {
        Self { swap_axes, mirror_x, mirror_y }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self::new(bits & 4 != 0, bits & 2 != 0, bits & 1 != 0))
    }

    pub fn image(self, region: Rect) -> Rect {
        Rect::spanning(self.apply(region.corner()), self.apply(region.last_cell()))
    }

    pub fn apply(self, Point { x, y }: Point) -> Point {
        let (x, y) = if self.swap_axes { (y, x) } else { (x, y) };
        Point::new(if self.mirror_x { -x } else { x }, if self.mirror_y { -y } else { y })
    }
}
