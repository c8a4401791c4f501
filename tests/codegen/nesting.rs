//! Branches may nest to any depth, and loops to a stated one.

use spirula::prelude::*;
use spirula_tests::errors::refusal_of;

/// Declares a function with a branch or a loop around `$core` for each dot.
macro_rules! nest {
    (branches $name:ident($x:ident, $sum:ident) [] $($core:tt)*) => {
        #[device]
        fn $name($x: u32, $sum: &mut u32) {
            $($core)*
        }
    };
    (branches $name:ident($x:ident, $sum:ident) [$first:tt $($rest:tt)*] $($core:tt)*) => {
        nest!(branches $name($x, $sum) [$($rest)*]
            *$sum += 1;
            if $x > *$sum {
                let before = *$sum;
                $($core)*
                *$sum += before / $x + 1;
            } else {
                *$sum *= 3;
            }
        );
    };
    (loops $name:ident($x:ident, $sum:ident) [] $($core:tt)*) => {
        nest!(branches $name($x, $sum) [] $($core)*);
    };
    (loops $name:ident($x:ident, $sum:ident) [$first:tt $($rest:tt)*] $($core:tt)*) => {
        nest!(loops $name($x, $sum) [$($rest)*] while *$sum < $x { $($core)* });
    };
}

nest!(branches thirty(x, sum) [. . . . . . . . . . . . . . . . . . . . . . . . . . . . . .] *sum += x;);
nest!(branches sixty(x, sum) [. . . . . . . . . . . . . . . . . . . . . . . . . . . . . .] thirty(x, sum););
nest!(branches ninety(x, sum) [. . . . . . . . . . . . . . . . . . . . . . . . . . . . . .] sixty(x, sum););
nest!(loops twenty_loops(x, sum) [. . . . . . . . . . . . . . . . . . . .] *sum += 3;);
nest!(loops forty_loops(x, sum) [. . . . . . . . . . . . . . . . . . . .] twenty_loops(x, sum););
nest!(loops seventy_loops(x, sum) [. . . . . . . . . . . . . . . . . . . . . . . . . . . . . .] forty_loops(x, sum););

#[kernel]
fn deep_branches(#[each] value: &mut u32) {
    let mut sum = 0;
    ninety(*value, &mut sum);
    *value = sum;
}

#[kernel]
fn deep_loops(#[each] value: &mut u32) {
    let mut sum = 0;
    twenty_loops(*value, &mut sum);
    *value = sum;
}

on_backends! {
    [cpu, vulkan];

    fn deep_nests_agree_with_the_host(device) {
        let mut expected: Vec<u32> = (0..100).collect();
        let mut values = device.upload(&expected)?;
        deep_branches::launch(device, &mut values)?;
        expected.iter_mut().for_each(deep_branches);
        assert_eq!(values.to_vec()?, expected);
        deep_loops::launch(device, &mut values)?;
        expected.iter_mut().for_each(deep_loops);
        assert_eq!(values.to_vec()?, expected);
    }
}

judge_kernels!(deep_branches, deep_loops);

#[test]
fn loops_beyond_the_limit_are_refused_at_their_line() {
    #[kernel]
    fn too_deep(#[each] value: &mut u32) {
        seventy_loops(*value, value);
    }
    let (message, location) = refusal_of(too_deep::spirv(&Target::VULKAN_1_1));
    assert!(message.contains("nest more than 60 deep"), "{message}");
    assert!(location.to_string().contains("nesting.rs:"), "{location}");
}
