//! Converting between a pattern's tree and HashLife's, node by node.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::Square;
use super::store::{EMPTY, Id, LEAF_LEVEL, Store};
use crate::pattern::{Bitmap, Block, Content, Node, NodeKey, Pattern, Tree};

pub fn import(store: &mut Store, pattern: &Pattern) -> Square {
    let (corner, tree) = pattern.tree();
    let id = import_tree(store, tree, &mut FxHashMap::default());
    Square { id, corner, level: tree.as_ref().map_or(Block::LEVEL, |node| node.level) }
}

fn import_tree(store: &mut Store, tree: &Tree, known: &mut FxHashMap<NodeKey, Id>) -> Id {
    let Some(node) = tree else { return EMPTY };
    if let Some(&id) = known.get(&Node::key(tree)) {
        return id;
    }
    let id = match &node.content {
        Content::Leaf(block) => import_bitmap(store, block.plane(0), (0, 0), Block::LEVEL),
        Content::Branch(children) => {
            let children = children.each_ref().map(|child| import_tree(store, child, known));
            store.join(children)
        }
    };
    known.insert(Node::key(tree), id);
    id
}

fn import_bitmap(store: &mut Store, bitmap: &Bitmap, corner: (usize, usize), level: u32) -> Id {
    if level == LEAF_LEVEL {
        return store.add_leaf(std::array::from_fn(|y| (bitmap[corner.1 + y] >> corner.0) as u16));
    }
    let children = [0, 1, 2, 3]
        .map(|index| import_bitmap(store, bitmap, Block::quarter(corner, level, index), level - 1));
    store.join(children)
}

/// Remembers the nodes that it made, for as long as any pattern uses them. So the next export
/// costs only what is new, and the snapshots of a history share what they can.
#[derive(Default)]
pub struct Exporter {
    made: FxHashMap<Id, Weak<Node>>,
    latest: Pattern,
    tidy_at: usize,
}

impl Exporter {
    pub fn export(&mut self, store: &Store, root: Square) -> Pattern {
        self.latest = Pattern::from_tree(root.corner, self.tree(store, root.id, root.level));
        if self.made.len() > self.tidy_at {
            self.made.retain(|_, node| node.strong_count() > 0);
            self.tidy_at = 2 * self.made.len();
        }
        self.latest.clone()
    }

    fn tree(&mut self, store: &Store, id: Id, level: u32) -> Tree {
        if id == EMPTY {
            return None;
        }
        if let Some(node) = self.made.get(&id).and_then(Weak::upgrade) {
            return Some(node);
        }
        let node = if level == Block::LEVEL {
            let mut block = Block::blank(1);
            export_bitmap(store, id, block.plane_mut(0), (0, 0), level);
            Node::leaf(block)?
        } else {
            Node::branch(store.children(id).map(|child| self.tree(store, child, level - 1)))?
        };
        self.made.insert(id, Arc::downgrade(&node));
        Some(node)
    }
}

fn export_bitmap(store: &Store, id: Id, bitmap: &mut Bitmap, corner: (usize, usize), level: u32) {
    if level == LEAF_LEVEL {
        for (row, &bits) in bitmap[corner.1..].iter_mut().zip(store.leaf(id)) {
            *row |= u64::from(bits) << corner.0;
        }
    } else if id != EMPTY {
        for (index, child) in store.children(id).into_iter().enumerate() {
            export_bitmap(store, child, bitmap, Block::quarter(corner, level, index), level - 1);
        }
    }
}
