//! Conversions, comparisons and the other usual traits.

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::array::{Array, Shared};
use super::container::Origin;
use super::{Container, GoVec};

/// Nil.
impl<T, G, A: Array<Item = T>> Default for Container<T, G, A> {
    fn default() -> Self {
        Self::nil()
    }
}

impl<T: fmt::Debug, G, A: Array<Item = T>> fmt::Debug for Container<T, G, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.read(|items| items.fmt(f))
    }
}

/// As a slice literal: the capacity is the length, and it is not nil.
impl<T, G, A: Array<Item = T>> From<Vec<T>> for Container<T, G, A> {
    fn from(mut items: Vec<T>) -> Self {
        items.shrink_to_fit();
        let len = items.len();
        Self { len, ..Self::on(A::new(items), len, Origin::Heap { cap: len }) }
    }
}

/// `[]T{...}`
impl<T, G, A: Array<Item = T>, const LEN: usize> From<[T; LEN]> for Container<T, G, A> {
    fn from(items: [T; LEN]) -> Self {
        Vec::from(items).into()
    }
}

/// As a slice literal.
impl<T: Clone, G, A: Array<Item = T>> From<&[T]> for Container<T, G, A> {
    fn from(items: &[T]) -> Self {
        items.to_vec().into()
    }
}

/// It keeps the array and the capacity.
impl<T, G, A: Shared<Item = T>> From<GoVec<T, G>> for Container<T, G, A> {
    fn from(mut owner: GoVec<T, G>) -> Self {
        let mut items = core::mem::take(&mut owner.array.0);
        items.truncate(owner.len);
        owner.with_array(A::new(items))
    }
}

/// It moves the elements if no other header has the array, and else clones them.
impl<T: Clone, G, A: Array<Item = T>> From<Container<T, G, A>> for Vec<T> {
    fn from(mut container: Container<T, G, A>) -> Self {
        let window = container.window();
        container.array.reclaim();
        let Some(mut items) = container.array.own().map(core::mem::take) else {
            return container.to_vec();
        };
        items.truncate(window.end);
        items.drain(..window.start);
        items
    }
}

/// As `slices.Equal`: only the elements count, so nil equals empty.
impl<T: PartialEq, G, A: Array<Item = T>> PartialEq for Container<T, G, A> {
    fn eq(&self, other: &Self) -> bool {
        self.array
            .read_both(&other.array, |ours, theirs| ours[self.window()] == theirs[other.window()])
    }
}

impl<T: Eq, G, A: Array<Item = T>> Eq for Container<T, G, A> {}

macro_rules! equal_to {
    ($([$($generics:tt)*] $other:ty),+) => {$(
        impl<T: PartialEq<U>, U, G, A: Array<Item = T>, $($generics)*> PartialEq<$other> for Container<T, G, A> {
            fn eq(&self, other: &$other) -> bool {
                self.read(|items| *items == other[..])
            }
        }
    )+};
}

equal_to!([] [U], [] &[U], [] Vec<U>, [const LEN: usize] [U; LEN], [const LEN: usize] &[U; LEN]);

impl<T: Hash, G, A: Array<Item = T>> Hash for Container<T, G, A> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.read(|items| items.hash(state));
    }
}
