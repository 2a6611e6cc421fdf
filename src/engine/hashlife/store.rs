//! Every square that HashLife has seen, each once.

use bytemuck::cast;

use super::interner::{Interned, Interner, mix};

/// Names a leaf if [`LEAF`] is set, and otherwise a branch.
pub type Id = u32;

/// The empty square of any size.
pub const EMPTY: Id = 0;

const LEAF: Id = 1 << 31;

/// 16×16 cells. Row `y` is word `y`, and column `x` is bit `x`.
pub type Leaf = [u16; 16];

pub const LEAF_LEVEL: u32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Branch {
    /// North-west, north-east, south-west, south-east.
    pub children: [Id; 4],
    pub result: Id,
    /// Which leap `result` is for, or 0 if there is none yet.
    pub result_tag: u32,
}

impl Interned for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d]: [u64; 4] = cast(*self);
        mix(mix(a, b), mix(c, d))
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

impl Interned for Branch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south] = cast(self.children);
        mix(north, south)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.children == other.children
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Results {
    Keep,
    Forget,
}

#[derive(Default)]
pub struct Store {
    leaves: Interner<Leaf>,
    branches: Interner<Branch>,
}

impl Store {
    pub fn bytes(&self) -> u64 {
        self.bytes_with(0)
    }

    /// The memory it would hold with `more` leaves and branches, or all there is if their
    /// numbers would run out.
    pub fn bytes_with(&self, more: usize) -> u64 {
        match self.leaves.values.len().max(self.branches.values.len()) + more < LEAF as usize {
            true => (self.leaves.bytes_with(more) + self.branches.bytes_with(more)) as u64,
            false => u64::MAX,
        }
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.values[(id & !LEAF) as usize]
    }

    #[inline(always)]
    pub fn branch(&self, id: Id) -> &Branch {
        &self.branches.values[id as usize]
    }

    #[inline(always)]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.branch(id).children
    }

    #[inline(always)]
    pub fn remember(&mut self, id: Id, result: Id, result_tag: u32) {
        let branch = &mut self.branches.values[id as usize];
        (branch.result, branch.result_tag) = (result, result_tag);
    }

    #[inline(always)]
    pub fn add_leaf(&mut self, leaf: Leaf) -> Id {
        if leaf == [0; 16] { EMPTY } else { LEAF | self.leaves.intern(leaf, leaf.hash()) }
    }

    #[inline(always)]
    pub fn join(&mut self, children: [Id; 4]) -> Id {
        self.join_all([children])[0]
    }

    /// Joins several at once, so that their waits for memory overlap.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, groups: [[Id; 4]; N]) -> [Id; N] {
        let branch = |children: [Id; 4]| Branch { children, ..Branch::default() };
        let hashes = groups.map(|children| branch(children).hash());
        hashes.iter().for_each(|&hash| self.branches.anticipate(hash));
        let mut ids = [EMPTY; N];
        for index in 0..N {
            if groups[index] != [EMPTY; 4] {
                ids[index] = self.branches.intern(branch(groups[index]), hashes[index]);
            }
        }
        ids
    }

    /// The square in the middle of four branches, and of their size.
    pub fn middle(&mut self, four: [Id; 4]) -> Id {
        self.join([0, 1, 2, 3].map(|index| self.children(four[index])[3 - index]))
    }

    /// The square of twice the side that has this one in its middle.
    pub fn surround(&mut self, id: Id) -> Id {
        let children = self.children(id);
        let corners = [0, 1, 2, 3].map(|index| {
            let mut corner = [EMPTY; 4];
            corner[3 - index] = children[index];
            corner
        });
        let corners = self.join_all(corners);
        self.join(corners)
    }

    /// Whether all its cells are in its middle.
    pub fn has_empty_border(&self, id: Id) -> bool {
        self.children(id).into_iter().enumerate().all(|(index, child)| {
            self.children(child)
                .into_iter()
                .enumerate()
                .all(|(inner, id)| id == EMPTY || inner == 3 - index)
        })
    }

    /// Drops what `root` does not lead to, renumbers the rest, and returns the root's new name.
    pub fn compact(&mut self, root: Id, results: Results) -> Id {
        let mut leaves = Survivors::new(self.leaves.values.len());
        let mut branches = Survivors::new(self.branches.values.len());
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            if id & LEAF != 0 {
                leaves.mark(id & !LEAF);
            } else if branches.mark(id) {
                let branch = &mut self.branches.values[id as usize];
                if results == Results::Forget {
                    (branch.result, branch.result_tag) = (EMPTY, 0);
                }
                pending.extend(branch.children.into_iter().chain([branch.result]));
            }
        }
        leaves.retain(&mut self.leaves.values);
        branches.retain(&mut self.branches.values);
        let rename = |id: Id| {
            if id & LEAF != 0 { LEAF | leaves.number(id & !LEAF) } else { branches.number(id) }
        };
        for branch in &mut self.branches.values {
            (branch.children, branch.result) = (branch.children.map(rename), rename(branch.result));
        }
        self.leaves.reindex();
        self.branches.reindex();
        rename(root)
    }
}

/// One mark for each value, and the count of marks before each 64, which gives a value's new
/// number in under two bits of memory.
struct Survivors {
    marks: Vec<u64>,
    before: Vec<u32>,
}

impl Survivors {
    fn new(count: usize) -> Self {
        let mut survivors = Self { marks: vec![0; count.div_ceil(64)], before: Vec::new() };
        survivors.mark(EMPTY);
        survivors
    }

    /// Returns whether the mark is new.
    fn mark(&mut self, number: u32) -> bool {
        let (word, bit) = (&mut self.marks[number as usize / 64], 1 << (number % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    fn retain<T>(&mut self, values: &mut Vec<T>) {
        let mut is_marked =
            (0..).map(|number: usize| self.marks[number / 64] >> (number % 64) & 1 == 1);
        values.retain(|_| is_marked.next() == Some(true));
        values.shrink_to_fit();
        let running = self
            .marks
            .iter()
            .scan(0, |sum, word| Some(std::mem::replace(sum, *sum + word.count_ones())));
        self.before = running.collect();
    }

    fn number(&self, old: u32) -> u32 {
        let word = old as usize / 64;
        self.before[word] + (self.marks[word] & ((1 << (old % 64)) - 1)).count_ones()
    }
}
