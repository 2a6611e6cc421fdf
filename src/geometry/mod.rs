//! Where things are: points and rectangles, the shape of a world, and views onto it.

mod notation;
mod rect;
mod topology;
mod transform;
mod viewport;

pub use notation::parse_size;
pub use rect::{COORDINATE_LIMIT, Point, Rect};
pub use topology::{Axis, Edges, Topology};
pub use transform::Transform;
pub use viewport::Viewport;
