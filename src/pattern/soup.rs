//! Random patterns that are the same for a given seed, on every platform and in every release.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Block, Builder, Pattern};
use crate::error::Limit;
use crate::geometry::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    /// The chance that a cell is alive.
    pub density: f64,
    pub seed: u64,
}

impl Soup {
    /// Close to the density at which most cells of Life survive the first step.
    pub const DEFAULT_DENSITY: f64 = 0.375;

    /// The side of a soup where the world sets none.
    pub const DEFAULT_SIDE: i128 = 256;

    /// A seed that is short enough to type.
    pub fn fresh_seed() -> u64 {
        rand::random::<u32>().into()
    }

    pub fn fill(self, region: Rect) -> Result<Pattern, Limit> {
        let blocks = |length: i128| length.saturating_add(63) / 64;
        Builder::check_block_count(blocks(region.width).saturating_mul(blocks(region.height)))?;
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let chance = (self.density * 65536.0).round() as u32;
        let mut builder = Builder::default();
        let mut block = Block::blank(1);
        for y in (0..region.height).step_by(Block::SIDE) {
            for x in (0..region.width).step_by(Block::SIDE) {
                let columns = u64::MAX >> (64 - (region.width - x).min(64));
                for (row, y) in block.planes[0].iter_mut().zip(y..) {
                    *row = if y < region.height {
                        random_bits(&mut random, chance) & columns
                    } else {
                        0
                    };
                }
                builder.add_block(Point::new(x, y), &block);
            }
        }
        Ok(builder.build().translated(region.corner()))
    }
}

/// 64 bits, each set with a chance in 65,536. Taking the chance's binary digits from the lowest,
/// OR with fair bits moves the odds halfway to one, and AND halfway to zero.
fn random_bits(random: &mut impl Rng, chance: u32) -> u64 {
    let certain = if chance >= 1 << 16 { u64::MAX } else { 0 };
    (chance.trailing_zeros()..16).fold(certain, |bits, digit| match chance >> digit & 1 {
        1 => bits | random.next_u64(),
        _ => bits & random.next_u64(),
    })
}
