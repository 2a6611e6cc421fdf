//! Splitting a periodic cluster into objects, as Catagolue counts them.
//!
//! Cells that touch, in one phase or from one phase to the next, belong together. Parts that do
//! not touch are separate objects if each would run just the same alone. So a bi-block is two
//! blocks, while the halves of an aircraft carrier, which would each become a block, are one.

use super::object::{Object, Physics};
use super::shape::Shape;

/// The first phase of each object in the cluster.
pub fn separate(cluster: &Object, physics: &Physics) -> Vec<Shape> {
    let phases = &cluster.phases;
    // The cells of all phases are numbered in one sequence.
    let starts: Vec<usize> = phases
        .iter()
        .scan(0, |next, phase| Some(std::mem::replace(next, *next + phase.len())))
        .collect();
    let mut groups = Groups::new(phases.iter().map(Shape::len).sum());
    for (index, phase) in phases.iter().enumerate() {
        let (next, next_start) = (cluster.after(index), starts[(index + 1) % phases.len()]);
        for (number, cell) in (starts[index]..).zip(phase.cells()) {
            let (beside, later) = (
                phase.around(cell).map(|at| starts[index] + at),
                next.around(cell).map(|at| next_start + at),
            );
            beside.chain(later).for_each(|other| groups.join(number, other));
        }
    }
    loop {
        let (labels, count) = groups.labels();
        let labels_in = |index: usize| &labels[starts[index % phases.len()]..];
        let dependence = (0..phases.len()).filter(|_| count > 1).find_map(|index| {
            let (phase, expected) =
                (&phases[index], cluster.after(index).split(labels_in(index + 1), count));
            let mut alone = phase
                .split(labels_in(index), count)
                .into_iter()
                .map(|part| physics.step(&part, index))
                .zip(expected);
            let strays = alone.find_map(|(alone, expected)| alone.differences(&expected).next());
            strays
                .map(|cell| phase.around(cell).map(|at| starts[index] + at).collect::<Vec<usize>>())
        });
        // Whatever is round a cell that went astray needs the rest.
        match dependence {
            Some(cells) => cells.iter().for_each(|&cell| groups.join(cells[0], cell)),
            None => return phases[0].split(&labels, count),
        }
    }
}

/// Numbers from zero, sorted into groups by joining them in pairs.
pub struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// Each member's group, numbered from zero, and the number of groups.
    pub fn labels(&mut self) -> (Vec<usize>, usize) {
        let (mut labels, mut count) = (Vec::with_capacity(self.parents.len()), 0);
        for member in 0..self.parents.len() {
            let root = self.root(member);
            labels.push(if root == member { count } else { labels[root] });
            count += usize::from(root == member);
        }
        (labels, count)
    }
}
