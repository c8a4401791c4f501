//! Sorting slices, and searching sorted ones.

use super::intrinsics::{element, len, window};
use super::merge_sort::merge_sort;
use core::cmp::Ordering;
use spirula_macros::library;

#[library(methods = SortingMethods)]
impl<T> [T] {
    fn is_sorted(&self) -> bool
    where
        T: PartialOrd,
    {
        self.windows(2).all(|pair| pair[0] <= pair[1])
    }

    fn is_sorted_by<'a, F: FnMut(&'a T, &'a T) -> bool>(&'a self, mut is_in_order: F) -> bool
    where
        T: 'a,
    {
        self.windows(2).all(|pair| is_in_order(&pair[0], &pair[1]))
    }

    fn is_sorted_by_key<'a, F: FnMut(&'a T) -> K, K: PartialOrd>(&'a self, key: F) -> bool
    where
        T: 'a,
    {
        self.iter().map(key).is_sorted()
    }

    fn binary_search(&self, wanted: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        self.binary_search_by(|item| T::cmp(item, wanted))
    }

    fn binary_search_by<'a, F: FnMut(&'a T) -> Ordering>(&'a self, mut compare: F) -> Result<usize, usize>
    where
        T: 'a,
    {
        if self.is_empty() {
            return Err(0);
        }
        let mut low = 0;
        let mut left = len(self);
        while left > 1 {
            let middle = low + left / 2;
            low = if compare(element(self, middle)).is_gt() { low } else { middle };
            left -= left / 2;
        }
        match compare(element(self, low)) {
            Ordering::Less => Err(low + 1),
            Ordering::Equal => Ok(low),
            Ordering::Greater => Err(low),
        }
    }

    fn binary_search_by_key<'a, K: Ord, F: FnMut(&'a T) -> K>(&'a self, wanted: &K, mut key: F) -> Result<usize, usize>
    where
        T: 'a,
    {
        self.binary_search_by(|item| K::cmp(&key(item), wanted))
    }

    fn partition_point<P: FnMut(&T) -> bool>(&self, mut is_before: P) -> usize {
        let found = self.binary_search_by(|item| if is_before(item) { Ordering::Less } else { Ordering::Greater });
        found.unwrap_or_else(|index| index)
    }

    fn sort_unstable(&mut self)
    where
        T: Ord,
    {
        merge_sort(self, |left, right| *left < *right)
    }

    fn sort_unstable_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        merge_sort(self, |left, right| compare(left, right).is_lt())
    }

    fn sort_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        merge_sort(self, |left, right| key(left) < key(right))
    }

    fn sort(&mut self)
    where
        T: Ord,
    {
        self.sort_unstable()
    }

    fn sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, compare: F) {
        self.sort_unstable_by(compare)
    }

    fn sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, key: F) {
        self.sort_unstable_by_key(key)
    }

    fn select_nth_unstable(&mut self, index: usize) -> (&mut [T], &mut T, &mut [T])
    where
        T: Ord,
    {
        sorted_around(self, index, |left, right| *left < *right)
    }

    fn select_nth_unstable_by<F: FnMut(&T, &T) -> Ordering>(
        &mut self,
        index: usize,
        mut compare: F,
    ) -> (&mut [T], &mut T, &mut [T]) {
        sorted_around(self, index, |left, right| compare(left, right).is_lt())
    }

    fn select_nth_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(
        &mut self,
        index: usize,
        mut key: F,
    ) -> (&mut [T], &mut T, &mut [T]) {
        sorted_around(self, index, |left, right| key(left) < key(right))
    }
}

/// Sorts `items`, and gives those before `index`, the one there and those after it.
#[library]
fn sorted_around<T>(
    items: &mut [T],
    index: usize,
    is_less: impl FnMut(&T, &T) -> bool,
) -> (&mut [T], &mut T, &mut [T]) {
    let total = len(items);
    assert!(index < total, "partition_at_index index {} greater than length of slice {}", index, total);
    merge_sort(items, is_less);
    (window(&mut *items, 0, index), element(&mut *items, index), window(items, index + 1, total - index - 1))
}
