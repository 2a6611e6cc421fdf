//! Spelling a pattern out, cell by cell or run by run.

use super::{Block, Cell, Pattern};
use crate::geometry::{Point, Rect};

/// Cells of one state, side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub start: Point,
    pub length: i128,
    pub state: u8,
}

impl Pattern {
    /// Visits every cell that is not dead, in no particular order.
    pub fn for_each_cell(&self, mut visit: impl FnMut(Point, Cell)) {
        for (corner, block) in self.blocks() {
            block
                .for_each_cell(|x, y, cell| visit(corner + Point::new(x as i128, y as i128), cell));
        }
    }

    /// Visits the longest runs of cells that are not dead, in reading order.
    pub fn try_for_each_run<E>(
        &self,
        mut visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut blocks = self.blocks();
        blocks.sort_unstable_by_key(|(corner, _)| (corner.y, corner.x));
        let mut pending: Option<Run> = None;
        for band in blocks.chunk_by(|a, b| a.0.y == b.0.y) {
            for y in 0..Block::SIDE {
                for run in band.iter().flat_map(|&(corner, block)| runs_in_row(corner, block, y)) {
                    match &mut pending {
                        Some(last) if last.is_continued_by(run) => last.length += run.length,
                        _ => pending.replace(run).map_or(Ok(()), &mut visit)?,
                    }
                }
            }
        }
        pending.map_or(Ok(()), visit)
    }

    fn blocks(&self) -> Vec<(Point, &Block)> {
        let mut blocks = Vec::new();
        self.for_each_block(Rect::EVERYWHERE, &mut |corner, block| blocks.push((corner, block)));
        blocks
    }
}

impl Run {
    fn is_continued_by(self, next: Self) -> bool {
        self.state == next.state && self.start + Point::new(self.length, 0) == next.start
    }
}

fn runs_in_row(corner: Point, block: &Block, y: usize) -> impl Iterator<Item = Run> {
    let (mut row, live) = (block.occupied_row(y), block.plane(0)[y]);
    std::iter::from_fn(move || {
        let x = (row != 0).then(|| row.trailing_zeros())?;
        let (state, length) = match (live >> x).trailing_ones() {
            0 => (block.cell(x as usize, y).state, 1),
            length => (1, length),
        };
        row &= u64::MAX.unbounded_shl(x + length);
        Some(Run { start: corner + Point::new(x.into(), y as i128), length: length.into(), state })
    })
}
