//! The B-tree in `ports.go`, line by line. With `BORROWS`, its search borrows the keys.

use std::cell::RefCell;
use std::rc::Rc;

use gogrow::slices::{GoElem, GoSlice};

use super::programs::{Ints, Random, mix};

const MAX_KEYS: usize = 31;

type Pointer = Option<Rc<RefCell<Node>>>;

#[derive(Default)]
struct Node {
    keys: Ints,
    children: GoSlice<Pointer>,
}

fn search(len: usize, key: usize, at: impl Fn(usize) -> usize) -> usize {
    let mut low = 0;
    let mut high = len;
    while low < high {
        let middle = (low + high) / 2;
        if at(middle) < key {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

fn insert_at<T: GoElem>(s: &mut GoSlice<T>, i: usize, value: T) {
    s.push(T::zero());
    s.slice(i + 1..).copy_from(&s.slice(i..));
    s.set(i, value);
}

impl Node {
    fn child(&self, i: usize) -> Rc<RefCell<Self>> {
        self.children.at(i).unwrap()
    }

    fn find<const BORROWS: bool>(&self, key: usize) -> usize {
        if BORROWS {
            self.keys.with(|keys| search(keys.len(), key, |i| keys[i]))
        } else {
            search(self.keys.len(), key, |i| self.keys.at(i))
        }
    }

    fn split_child(&mut self, i: usize) {
        let child = self.child(i);
        let mut child = child.borrow_mut();
        let mut next = Self::default();
        next.keys.extend_from(&child.keys.slice(MAX_KEYS / 2 + 1..));
        insert_at(&mut self.keys, i, child.keys.at(MAX_KEYS / 2));
        child.keys.reslice(..MAX_KEYS / 2);
        if !child.children.is_empty() {
            next.children.extend_from(&child.children.slice(MAX_KEYS / 2 + 1..));
            child.children.reslice(..MAX_KEYS / 2 + 1);
        }
        insert_at(&mut self.children, i + 1, Some(Rc::new(next.into())));
    }

    fn insert<const BORROWS: bool>(&mut self, key: usize) {
        let mut i = self.find::<BORROWS>(key);
        if self.children.is_empty() {
            return insert_at(&mut self.keys, i, key);
        }
        if self.child(i).borrow().keys.len() == MAX_KEYS {
            self.split_child(i);
            if self.keys.at(i) < key {
                i += 1;
            }
        }
        self.child(i).borrow_mut().insert::<BORROWS>(key);
    }

    fn room<const BORROWS: bool>(&self, key: usize) -> usize {
        let i = self.find::<BORROWS>(key);
        if self.children.is_empty() {
            return self.keys.cap() + i;
        }
        self.child(i).borrow().room::<BORROWS>(key)
    }
}

pub fn btree<const BORROWS: bool>(size: usize) -> usize {
    let mut r = Random(8);
    let mut digest = 0;
    let mut root = Rc::new(RefCell::new(Node::default()));
    for _ in 0..size {
        if root.borrow().keys.len() == MAX_KEYS {
            let children = [Some(root)].into();
            root = Rc::new(Node { children, ..Node::default() }.into());
            root.borrow_mut().split_child(0);
        }
        root.borrow_mut().insert::<BORROWS>(r.below(1000000));
    }
    for _ in 0..size {
        digest = mix(digest, root.borrow().room::<BORROWS>(r.below(1000000)));
    }
    digest
}
