//! A rule as adders and gates. Each bit of a vector is a different cell.

use super::Vector;

/// Three cells above one another, and their sums. Each column serves three neighbourhoods, so
/// its sums are taken once. The compiler drops whichever fields a logic does not read.
#[derive(Clone, Copy)]
pub struct Column<V> {
    pub above: V,
    pub middle: V,
    pub below: V,
    /// The ones and the twos of all three cells.
    pub(super) sum: (V, V),
    /// The same for `above` and `below` alone.
    pub(super) outer_sum: (V, V),
}

impl<V: Vector> Column<V> {
    #[inline(always)]
    pub fn new(above: V, middle: V, below: V) -> Self {
        Self {
            above,
            middle,
            below,
            sum: V::add(above, below, middle),
            outer_sum: (above ^ below, above & below),
        }
    }

    /// The nine cells, by their bit in a neighbourhood.
    #[inline(always)]
    #[rustfmt::skip]
    pub(super) fn neighbourhood([west, centre, east]: &[Self; 3]) -> [V; 9] {
        [
            east.below, centre.below, west.below,
            east.middle, centre.middle, west.middle,
            east.above, centre.above, west.above,
        ]
    }

    /// The columns to the west and to the east, when a vector holds rows of cells side by side.
    #[inline(always)]
    pub fn beside(self) -> (Self, Self) {
        macro_rules! shifted {
            ($shift:ident) => {
                Self {
                    above: self.above.$shift(1),
                    middle: self.middle.$shift(1),
                    below: self.below.$shift(1),
                    sum: (self.sum.0.$shift(1), self.sum.1.$shift(1)),
                    outer_sum: (self.outer_sum.0.$shift(1), self.outer_sum.1.$shift(1)),
                }
            };
        }
        (shifted!(shift_rows_left), shifted!(shift_rows_right))
    }
}

/// One generation of a two-state rule.
pub trait Logic {
    /// Whether the middle cell of the middle column will be alive.
    fn next<V: Vector>(&self, columns: [Column<V>; 3]) -> V;
}

/// B3/S23, in 9 three-input gates a cell or 19 two-input ones, the column's sums included.
#[derive(Clone, Copy)]
pub struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<V: Vector>(&self, [west, centre, east]: [Column<V>; 3]) -> V {
        if V::HAS_TERNARY_LOGIC {
            // Alive if the nine cells sum to 3, or to 4 with the middle one. The last three
            // gates come from an exhaustive search.
            let (ones, carry) = V::add(west.sum.0, centre.sum.0, east.sum.0);
            let (twos, fours) = V::add(west.sum.1, centre.sum.1, east.sum.1);
            let exactly_one = V::gate::<0x16>(fours, twos, carry);
            let three_or_four = V::gate::<0x34>(exactly_one, fours, ones);
            V::gate::<0xa4>(three_or_four, centre.middle, ones)
        } else {
            // Two or three neighbours means that exactly one of the four twos is set.
            let (ones, carry) = V::add(west.sum.0, east.sum.0, centre.outer_sum.0);
            let (a, b, c, d) = (west.sum.1, east.sum.1, centre.outer_sum.1, carry);
            let two_or_three = ((a ^ b) ^ (c ^ d)) & ((a | b) ^ (c | d));
            two_or_three & (ones | centre.middle)
        }
    }
}
