//! Sorting slices, and searching sorted ones.

use super::intrinsics::{copy, element, len};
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
        let (mut low, mut left) = (0, len(self));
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
        insertion_sort(self, |left, right| *left < *right)
    }

    fn sort_unstable_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        insertion_sort(self, |left, right| compare(left, right).is_lt())
    }

    fn sort_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        insertion_sort(self, |left, right| key(left) < key(right))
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
}

/// It is stable, and is also how `core`'s unstable sort takes up to 20 items.
#[library]
fn insertion_sort<T>(items: &mut [T], mut is_less: impl FnMut(&T, &T) -> bool) {
    for sorted in 1..items.len() {
        let (item, mut gap) = (copy(&items[sorted]), sorted);
        while gap > 0 && is_less(&item, &items[gap - 1]) {
            items[gap] = copy(&items[gap - 1]);
            gap -= 1;
        }
        items[gap] = item;
    }
}
