//! Checks that lowering refuses a kernel, and where.

/// Declares a test that `$body` is refused, at the line of `$file` that holds `$place`, with `$words` in the message.
macro_rules! refused {
    (in $file:literal; $($name:ident($x:ident) $body:block at $place:literal with $words:literal;)*) => {$(
        #[test]
        fn $name() {
            #[kernel]
            #[allow(unused_braces)]
            fn subject($x: u32, out: &mut [u32]) {
                out[0] = $body;
            }
            let Err(spirula::Error::Kernel { message, location, .. }) = subject::spirv(&Target::VULKAN_1_1) else {
                panic!("the kernel is accepted");
            };
            let line = include_str!($file).lines().nth(location.line as usize - 1).unwrap();
            assert!(message.contains($words) && line.contains($place), "{message}\n{line}");
        }
    )*};
}
