//! Panics and prints say what the same function says on the host.

use spirula::{Error, prelude::*};
use std::{env, fmt, process::Command};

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
        4 => unimplemented!("later"),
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

fn panics_as_on_the_host(device: &Device) {
    for which in 0..13 {
        let mut on_host = [0];
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| complain(which, -5, &mut on_host)));
        let expected = outcome.err().map(|payload| match payload.downcast::<String>() {
            Ok(text) => *text,
            Err(payload) => payload.downcast_ref::<&str>().unwrap().to_string(),
        });
        let mut out = device.upload(&[0]).unwrap();
        complain::launch(device, 1, which, -5, &mut out).unwrap();
        let seen = device.wait().err().map(|error| match error {
            Error::Panic { message, location, .. } if location.file == file!() => message,
            other => panic!("{other}"),
        });
        assert_eq!((seen, out.to_vec().unwrap()[0]), (expected, on_host[0]), "case {which}");
    }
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

#[kernel]
fn flood() {
    for i in 0..100 {
        println!("flood {i} {}", global_id().x);
    }
}

/// Output can't be captured in a test, so each of these runs in a child process that `SPIRULA_TEST_SPEAKER` directs.
#[test]
fn prints_on_the_cpu() {
    let values = [1.25, -300.0];
    let Ok(speaker) = env::var("SPIRULA_TEST_SPEAKER") else { return prints_as_on_the_host("cpu") };
    let device = match speaker.trim_start_matches("flood of ") {
        "vulkan" => Device::vulkan().unwrap(),
        #[cfg(feature = "opencl")]
        "opencl" => Device::opencl().unwrap(),
        #[cfg(feature = "wgpu")]
        "wgpu" => spirula_tests::webgpu::richest(),
        _ => Device::cpu(),
    };
    println!("BEGIN");
    match speaker.as_str() {
        "host" => chatter(&values),
        _ if speaker.starts_with("flood") => flood::launch(&device, 1024).unwrap(),
        _ => chatter::launch(&device, 1, &device.upload(&values).unwrap()).unwrap(),
    }
    device.wait().unwrap();
    println!("END");
}

/// The standard output and error of a child.
fn spoken_by(speaker: &str) -> [String; 2] {
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--exact", "--nocapture", "messages::prints_on_the_cpu"]).env("SPIRULA_TEST_SPEAKER", speaker);
    let output = child.output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    [out[out.find("BEGIN").unwrap()..out.find("END").unwrap()].to_owned(), error]
}

fn prints_as_on_the_host(device: &str) {
    assert_eq!(spoken_by(device), spoken_by("host"));
    let [out, error] = spoken_by(&format!("flood of {device}"));
    let lines = out.lines().filter(|line| line.starts_with("flood ")).count();
    assert!((80_000..102_400).contains(&lines) && error.contains("`flood` overflowed"), "{lines} lines, and {error}");
}

#[test]
fn panics_on_the_cpu() {
    panics_as_on_the_host(&Device::cpu());
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn panics_and_prints_on_vulkan() {
    panics_as_on_the_host(&Device::vulkan().unwrap());
    prints_as_on_the_host("vulkan");
}

#[test]
#[cfg(feature = "opencl")]
#[ignore = "needs an OpenCL driver"]
fn panics_and_prints_on_opencl() {
    panics_as_on_the_host(&Device::opencl().unwrap());
    prints_as_on_the_host("opencl");
}

#[test]
#[cfg(feature = "wgpu")]
#[ignore = "needs a Vulkan driver"]
fn panics_and_prints_through_wgpu() {
    panics_as_on_the_host(&spirula_tests::webgpu::richest());
    prints_as_on_the_host("wgpu");
}

spirula_tests::judge_kernels!(complain, chatter, flood);
