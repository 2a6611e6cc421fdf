//! A square of 32×32 cells that advances without leaving the registers.

use super::{Column, Logic, Vector};

/// The upper and the lower 16 rows. Nothing is known of the cells around it, so each generation
/// spoils one more ring of cells at the edge.
#[derive(Clone, Copy)]
pub struct Window<V> {
    pub upper: V,
    pub lower: V,
}

impl<V: Vector> Window<V> {
    #[inline(always)]
    pub fn step(self, logic: &impl Logic) -> Self {
        let Self { upper, lower } = self;
        Self { upper: step_half(upper, lower, logic), lower: step_half(lower, upper, logic) }
    }
}

/// `other` is the right neighbour on one side, and on the other it feeds the spoilt edge.
#[inline(always)]
fn step_half<V: Vector>(rows: V, other: V, logic: &impl Logic) -> V {
    let centre = Column::new(other.slide_fifteen_rows(rows), rows, rows.slide_one_row(other));
    let (west, east) = centre.beside();
    logic.next([west, centre, east])
}
