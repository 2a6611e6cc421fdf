//! The vector for any CPU: plain arrays, in loops that the compiler vectorises.

use std::array::from_fn;

use bytemuck::cast;

use super::vector::{Lanes, Vector, bit_operators};

#[derive(Clone, Copy)]
pub struct Portable([u32; 16]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(from_fn(|row| combine(self.0[row], other.0[row])))
    }

    #[inline(always)]
    fn slide(self, next: Self, rows: usize) -> Self {
        Self(from_fn(
            |row| if row + rows < 16 { self.0[row + rows] } else { next.0[row + rows - 16] },
        ))
    }
}

bit_operators!(Portable, |a, b|
    and: a.zip(b, |a, b| a & b),
    or: a.zip(b, |a, b| a | b),
    xor: a.zip(b, |a, b| a ^ b),
);

impl Vector for Portable {
    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self(cast([lane; 8]))
    }

    #[inline(always)]
    fn from_lanes(lanes: Lanes) -> Self {
        Self(cast(lanes))
    }

    #[inline(always)]
    fn to_lanes(self) -> Lanes {
        cast(self.0)
    }

    #[inline(always)]
    fn from_halves(upper_rows: &[u32; 8], lower_rows: &[u32; 8]) -> Self {
        Self(cast([*upper_rows, *lower_rows]))
    }

    #[inline(always)]
    fn from_short_rows(rows: &[u16; 16]) -> Self {
        Self(rows.map(u32::from))
    }

    #[inline(always)]
    fn to_short_rows(self) -> [u16; 16] {
        self.0.map(|row| row as u16)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn shift_lanes_left(self, bits: u32) -> Self {
        Self(cast(self.to_lanes().0.map(|lane| lane << bits)))
    }

    #[inline(always)]
    fn shift_lanes_right(self, bits: u32) -> Self {
        Self(cast(self.to_lanes().0.map(|lane| lane >> bits)))
    }

    #[inline(always)]
    fn shift_rows_left(self, bits: u32) -> Self {
        Self(self.0.map(|row| row << bits))
    }

    #[inline(always)]
    fn shift_rows_right(self, bits: u32) -> Self {
        Self(self.0.map(|row| row >> bits))
    }

    #[inline(always)]
    fn slide_one_row(self, next: Self) -> Self {
        self.slide(next, 1)
    }

    #[inline(always)]
    fn slide_eight_rows(self, next: Self) -> Self {
        self.slide(next, 8)
    }

    #[inline(always)]
    fn slide_fifteen_rows(self, next: Self) -> Self {
        self.slide(next, 15)
    }

    #[inline(always)]
    fn rows_meeting(self, mask: Self) -> u16 {
        (0..16).fold(0, |rows, row| rows | u16::from(self.0[row] & mask.0[row] != 0) << row)
    }
}
