//! Counts the bytes that a piece of code has allocated at its peak.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

use crate::Outcome;

#[global_allocator]
static HEAP: Heap = Heap { is_counting: AtomicBool::new(false), bytes: AtomicIsize::new(0), peak: AtomicIsize::new(0) };

struct Heap {
    /// Off while anything is timed, since counting costs most for whoever allocates most.
    is_counting: AtomicBool,
    bytes: AtomicIsize,
    peak: AtomicIsize,
}

impl Heap {
    fn count(&self, freed: usize, taken: usize) {
        if self.is_counting.load(Relaxed) {
            let change = taken as isize - freed as isize;
            self.peak.fetch_max(self.bytes.fetch_add(change, Relaxed) + change, Relaxed);
        }
    }
}

// SAFETY: each method hands its arguments on to `System`.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.count(0, layout.size());
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.count(0, layout.size());
        // SAFETY: the caller's promise.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.count(layout.size(), size);
        // SAFETY: the caller's promise.
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        self.count(layout.size(), 0);
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The most that `run` holds at once. The allocator's own overhead is left out.
pub fn peak_megabytes(run: impl FnOnce() -> Outcome<()>) -> Outcome<f64> {
    HEAP.bytes.store(0, Relaxed);
    HEAP.peak.store(0, Relaxed);
    HEAP.is_counting.store(true, Relaxed);
    let outcome = run();
    HEAP.is_counting.store(false, Relaxed);
    outcome.map(|()| HEAP.peak.load(Relaxed) as f64 / 1e6)
}
