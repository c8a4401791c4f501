//! Panics and prints say what the same function says on the host.

use spirula::{Error, prelude::*};
use spirula_tests::process::in_own_process;
use std::fmt;

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Sample {
    Missing,
    Taken { at: i16, value: f64 },
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{self:?}>")
    }
}

#[device]
fn expect_same<T: PartialEq + fmt::Debug>(left: T, right: T) {
    assert_eq!(left, right, "in generic code");
}

const LIMIT: u32 = 3;
const WHY: &str = "a \"{}\" too far";

#[kernel(workgroup_size = 1)]
fn complain(which: u32, x: i32, out: &mut [u32]) {
    let sample = if x < 0 { Sample::Taken { at: x as i16, value: x as f64 / 8.0 } } else { Sample::Missing };
    let width = 6;
    out[0] = match which {
        0 => panic!(),
        1 => panic!("{{plain}} {x:width$} {} {LIMIT} {named:#x} {}", 'é', "text", named = x as u64),
        2 => unreachable!("{sample} {:?}", &(x, Some(true))),
        3 if x < 0 => todo!("{} {}", if x < -9 { "far" } else { "near" }, (x as i128) << 70),
        3 => todo!(),
        4 => unimplemented!(concat!("later, in ", stringify!(complain), 2, " or {}"), x),
        _ => 1,
    };
    assert!(which != 5 || x > { 0 });
    assert!(which != 6, "{:.2} after {}", x as f32, {
        out[0] = 2;
        out[0]
    });
    assert_eq!(if which == 7 { sample } else { Sample::Missing }, Sample::Missing);
    assert_ne!(which, 8, "at {x}");
    expect_same(which == 9, false);
    debug_assert!(which != 10);
    b"eleven bytes".get(which as usize).expect(WHY);
}

#[kernel(workgroup_size = 1)]
fn chatter(values: &[f32]) {
    for (i, value) in values.iter().enumerate() {
        print!("{i}: ");
        println!("{value:>6.1} {:?}", [i; 2]);
    }
    println!();
    eprintln!("{}", dbg!(values.len() + 1) * 2);
    dbg!(Sample::Missing, (1u8, 2.5));
}

#[device]
#[derive(Debug)]
struct Labelled<'a> {
    label: &'a str,
    items: &'a [u32],
    best: Option<&'a u32>,
}

#[kernel(workgroup_size = 1)]
fn show_parts(len: u32, words: &[u32]) {
    let len = len as usize;
    let local = [7, len as u32, 9];
    println!("{:?} {:?} {:?} {}", &words[..len], &local[len % 3..], &words[1..3], &"héllo"[..len % 2 * 3]);
    println!("{:?}", Labelled { label: ["even", "odd"][len % 2], items: &local[..len % 4], best: words[..len].last() });
    let r#type = (&&len, core::ops::Bound::Included(&local));
    println!("{type:?}");
    assert_eq!(words[..len.min(3)], local[..len.min(3)], "of {len}");
}

#[kernel]
fn flood() {
    for i in 0..100 {
        println!("flood {i} {}", global_id().x);
    }
}

on_backends! {
    all;

    fn panics_as_on_the_host(device) {
        for which in 0..13 {
            let mut on_host = [0];
            let expected = spirula_tests::errors::host_panic_of(|| complain(which, -5, &mut on_host));
            let mut out = device.upload(&[0])?;
            complain::launch(device, 1, which, -5, &mut out)?;
            let seen = device.wait().err().map(|error| match error {
                Error::Panic { message, location, .. } if location.file == file!() => message,
                other => panic!("{other}"),
            });
            assert_eq!((seen, out.to_vec()?[0]), (expected, on_host[0]), "case {which}");
        }
    }

    fn prints_as_on_the_host(device) {
        const DIVIDER: &str = "and on the device\n";
        let printed = in_own_process(&[], || {
            let values = [1.25, -300.0];
            chatter(&values);
            print!("{DIVIDER}");
            eprint!("{DIVIDER}");
            chatter::launch(device, 1, &device.upload(&values)?)?;
            device.wait()
        });
        for stream in [printed.stdout, printed.stderr] {
            let (on_host, on_device) = stream.split_once(DIVIDER).unwrap();
            assert_eq!(on_device, on_host);
        }
    }

    fn slices_and_references_show_what_they_refer_to(device) {
        const DIVIDER: &str = "and on the device\n";
        let printed = in_own_process(&[], || {
            let words: Vec<u32> = (7..47).collect();
            let buffer = device.upload(&words)?;
            let expected = [0, 1, 2, 32].map(|len| spirula_tests::errors::host_panic_of(|| show_parts(len, &words)));
            print!("{DIVIDER}");
            for (len, expected) in [0, 1, 2, 32].into_iter().zip(expected) {
                show_parts::launch(device, 1, len, &buffer)?;
                let seen = device.wait().err().map(|error| match error {
                    Error::Panic { message, .. } => message,
                    other => panic!("{other}"),
                });
                assert_eq!(seen, expected);
            }
            print!("{DIVIDER}");
            show_parts::launch(device, 1, 40, &buffer)?;
            assert!(device.wait().is_err());
            Ok(())
        });
        let [on_host, on_device, cut_short] = printed.stdout.split(DIVIDER).collect::<Vec<_>>()[..] else { panic!() };
        assert!(on_host.ends_with(on_device) && on_device.lines().count() == 12, "{on_host}{on_device}");
        assert!(cut_short.contains("37, 38] [40, 9] [8, 9]  (only the first 32 of 40 items are shown)\n"), "{cut_short}");
    }

    fn a_flood_of_prints_is_cut_short(device) {
        let printed = in_own_process(&[], || flood::launch(device, 1024).and_then(|()| device.wait()));
        let lines = printed.stdout.lines().filter(|line| line.starts_with("flood ")).count();
        assert!((80_000..102_400).contains(&lines), "{lines} lines");
        assert!(printed.stderr.contains("`flood` overflowed"), "{}", printed.stderr);
    }
}

judge_kernels!(complain, chatter, show_parts, flood);
