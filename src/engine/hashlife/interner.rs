//! A list in which each value stands once, and can be found by its hash.

use crate::engine::kernel::prefetch;

/// Values are numbered in the order they came, so those made together lie together in memory.
/// Number 0 is the default value, and is never looked up.
pub struct Interner<T> {
    pub values: Vec<T>,
    /// Open addressing, at most half full. A slot holds a value's number in its low bits and a
    /// piece of the hash in the rest, so a wrong value is hardly ever fetched.
    slots: Vec<u32>,
}

pub trait Interned: Copy + Default {
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

const FEWEST_SLOTS: usize = 1 << 10;

impl<T: Interned> Default for Interner<T> {
    fn default() -> Self {
        Self { values: vec![T::default()], slots: vec![0; FEWEST_SLOTS] }
    }
}

impl<T: Interned> Interner<T> {
    /// The memory it would hold with `more` values.
    pub fn bytes_with(&self, more: usize) -> usize {
        let count = self.values.len() + more;
        count * size_of::<T>() + Self::slots_for(count) * size_of::<u32>()
    }

    fn slots_for(count: usize) -> usize {
        (2 * count).next_power_of_two().max(FEWEST_SLOTS)
    }

    /// Starts fetching the slot that [`Self::intern`] will want.
    #[inline(always)]
    pub fn anticipate(&self, hash: u64) {
        prefetch(&self.slots[hash as usize & (self.slots.len() - 1)]);
    }

    #[inline(always)]
    pub fn intern(&mut self, value: T, hash: u64) -> u32 {
        let mask = self.slots.len() - 1;
        let tag = (hash >> 32) as u32 & !(mask as u32);
        let mut at = hash as usize & mask;
        while self.slots[at] != 0 {
            let number = self.slots[at] ^ tag;
            if number as usize <= mask && self.values[number as usize].is_same(&value) {
                return number;
            }
            at = (at + 1) & mask;
        }
        let number = self.values.len() as u32;
        self.slots[at] = tag | number;
        self.values.push(value);
        if 2 * self.values.len() > self.slots.len() {
            self.reindex();
        }
        number
    }

    /// Makes the slots anew, for the values as they now are.
    #[cold]
    pub fn reindex(&mut self) {
        const LOOK_AHEAD: usize = 16;
        self.slots = Vec::new();
        self.slots = vec![0; Self::slots_for(self.values.len())];
        let mask = self.slots.len() - 1;
        for (number, value) in self.values.iter().enumerate().skip(1) {
            if let Some(later) = self.values.get(number + LOOK_AHEAD) {
                self.anticipate(later.hash());
            }
            let hash = value.hash();
            let mut at = hash as usize & mask;
            while self.slots[at] != 0 {
                at = (at + 1) & mask;
            }
            self.slots[at] = (hash >> 32) as u32 & !(mask as u32) | number as u32;
        }
    }
}

/// Mixes two words by folding their full product.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}
