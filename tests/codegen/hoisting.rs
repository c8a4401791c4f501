//! Kernels whose checks are removed or hoisted do what the same function does on the host, panics included.

use spirula::prelude::*;
use spirula::spirv::LoopMerge;
use spirula_tests::errors::{host_panic_of, panic_of};

/// Each becomes a function and a kernel of `a`, `b`, an input and an output.
macro_rules! cases {
    ($($name:ident $function:ident $proved:literal |$a:ident, $b:ident, $x:ident, $y:ident| $body:block)*) => {
        $(
            #[device]
            #[allow(unused_variables, clippy::needless_range_loop, clippy::manual_memcpy)]
            fn $function($a: u32, $b: u32, $x: &[u32], $y: &mut [u32]) $body

            #[kernel(workgroup_size = 1)]
            fn $name(a: u32, b: u32, x: &[u32], y: &mut [u32]) {
                $function(a, b, x, y);
            }
        )*

        judge_kernels!($($name),*);

        on_backends! {
            all with each_subgroup_size;

            fn kernels_agree_with_the_host(device) {
                // With an offset, the host tests nothing, and all is left to the kernel.
                for grid in [Grid::new(1), Grid::new(1).offset(1)] {
                    $(compare(device, stringify!($name), $function, |a, b, x, y| $name::launch(device, grid, a, b, x, y))?;)*
                }
            }
        }

        #[test]
        fn checks_are_proved_or_hoisted() {
            $(
                let compiled = $name::__kernel().compile(&Target::VULKAN_1_1).unwrap();
                let is_twin = |it: &LoopMerge| it.control(&compiled.module) != spirula::spirv::LoopControl::None;
                let has_twin = compiled.module.ops::<LoopMerge>().any(|it| is_twin(&it));
                let found = (compiled.interface.panic_buffer.is_none(), has_twin);
                assert_eq!(found, ($proved, !$proved), "{}\n{}", stringify!($name), compiled.module);
            )*
        }
    };
}

cases! {
    shorter shorter_body true |a, b, x, y| {
        for i in 0..x.len().min(y.len()) {
            y[i] = x[i];
        }
    }
    backwards backwards_body true |a, b, x, y| {
        for i in (1..y.len()).rev() {
            y[i] = y[i - 1];
        }
    }
    guarded guarded_body true |a, b, x, y| {
        let i = a as usize;
        if i < x.len() && x[i] > 2 && !y.is_empty() {
            y[i % y.len()] = x[i / 2] + x[i & b as usize];
        }
    }
    signed signed_body true |a, b, x, y| {
        let mut table = [0; 40];
        for i in 0..40 {
            table[i as usize] = i * (a % 9) as i32;
        }
        let i = b as i32;
        if let (Some(first), 0..40) = (y.first_mut(), i) {
            *first = table[i as usize] as u32;
        }
    }
    rows rows_body false |a, b, x, y| {
        for row in 0..a.min(20) {
            for column in 0..b.min(20) {
                y[row as usize] += x[row.wrapping_mul(b).wrapping_add(column) as usize];
            }
        }
    }
    stencil stencil_body false |a, b, x, y| {
        for i in a..b.min(30) {
            y[i as usize] = x[i.wrapping_sub(1) as usize] + x[i as usize + 1];
        }
    }
    strided strided_body false |a, b, x, y| {
        let mut start = 0;
        let mut sum = 0;
        while start < a.min(30) {
            sum += x[(start + 3).wrapping_mul(b) as usize] / b;
            start += 4;
        }
        y[0] = sum + start;
    }
    triangle triangle_body false |a, b, x, y| {
        for i in 0..a.min(20) {
            for j in 0..i {
                if j != b {
                    y[j as usize] += x[((i - j) << 1).wrapping_add(b) as usize];
                }
            }
        }
    }
    segments segments_body false |a, b, x, y| {
        for row in 0..a.min(20) as usize {
            for i in x[row]..x[row + 1] {
                y[i as usize] += 1;
            }
        }
    }
}

fn compare(
    device: &Device,
    name: &str,
    function: fn(u32, u32, &[u32], &mut [u32]),
    launch: impl Fn(u32, u32, &Buffer<u32>, &mut Buffer<u32>) -> Result<(), spirula::Error>,
) -> Result<(), spirula::Error> {
    let edges = [0, 1, 3, 4, 5, 12, 1 << 31, 0x5555_5556, u32::MAX];
    for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
        for (inputs, outputs) in [(12, 4), (13, 13), (0, 1)] {
            let (x, mut y): (Vec<u32>, Vec<u32>) = ((0..inputs).collect(), (100..100 + outputs).collect());
            let mut buffer = device.upload(&y)?;
            launch(a, b, &device.upload(&x)?, &mut buffer)?;
            if let Some(expected) = host_panic_of(|| function(a, b, &x, &mut y)) {
                assert_eq!(panic_of(buffer.to_vec()), expected, "{name}({a}, {b})");
            }
            assert_eq!(buffer.to_vec()?, y, "{name}({a}, {b}) on {inputs} and {outputs}");
        }
    }
    Ok(())
}

validate_vulkan_tests!("hoisting::kernels_agree_with_the_host::vulkan");
