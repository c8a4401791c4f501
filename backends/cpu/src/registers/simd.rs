//! What speeds up a loop over lanes on one kind of processor, and does nothing on the others.

/// Calls `work` with wider vector instructions than a build may count on. It must be `#[inline(always)]`.
#[inline(always)]
pub(crate) fn widened<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[expect(unsafe_code, reason = "the only way to call a function for a feature of the processor")]
        // SAFETY: this processor has the feature.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Asks for memory that will soon be read. It need not exist.
#[inline(always)]
pub(crate) fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "stable Rust has no portable way")]
    // SAFETY: every such processor has the instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(_address.cast());
    }
}
