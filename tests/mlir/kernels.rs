//! The kernels in `kernels/`, which MLIR lowers and we read, verify and run.
//!
//! Each has two workgroups, reads 64 numbers from `x` and leaves 64 in `y`. Both start as 0, 1, 2, .. and a line
//! `// First: ..` names the passes that it needs before the usual ones.

use crate::{instructions, mlir_opt, parse};
use spirula::ir::Module;
use spirula::{Device, Error, Target};
use spirula_tests::judges;

struct Kernel {
    name: &'static str,
    source: &'static str,
    /// The element of `y` at an index.
    expected: fn(u32) -> f64,
}

macro_rules! kernels {
    ($($name:ident: $expected:expr,)*) => {
        [$(Kernel { name: stringify!($name), source: include_str!(concat!("kernels/", stringify!($name), ".mlir")), expected: $expected }),*]
    };
}

const KERNELS: [Kernel; 10] = kernels! {
    saxpy: |i| if i < 60 { 3.5 * f64::from(i) } else { i.into() },
    matmul: |i| (0..8).map(|k| f64::from((i / 8 * 8 + k) * (k * 8 + i % 8))).sum(),
    collatz: |i| collatz_steps(i).into(),
    reverse: |i| (i / 32 * 32 + 31 - i % 32).into(),
    histogram: |i| (i + (0..64).filter(|value| value % 5 == i).count() as u32).into(),
    vectors: |i| shuffled(i).into(),
    table: |i| f64::from((i / 16 * 4 + i % 4).pow(2)) - 50.0,
    calls: |i| i.clamp(10, 40).into(),
    subgroups: |i| (i | 3).into(),
    functions: |i| if i % 2 == 0 { f64::from(i).sqrt().floor() } else { f64::from(i).sqrt().sin().abs() },
};

fn collatz_steps(n: u32) -> u32 {
    if n <= 1 { 0 } else { 1 + collatz_steps(if n % 2 == 1 { 3 * n + 1 } else { n / 2 }) }
}

fn shuffled(i: u32) -> u32 {
    let first = i / 4 * 4;
    match i % 4 {
        2 => 4 * first + 6,
        lane => (first + 3 - lane) * (lane + 1) + i,
    }
}

const TARGET: &str = "#spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic, GroupNonUniformClustered], \
    [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>";

impl Kernel {
    fn buffer_type(&self) -> &'static str {
        self.source.split_once("@main(%x: ").unwrap().1.split_once(", %y").unwrap().0
    }

    /// The kernel in a whole program, as MLIR prints it after lowering.
    fn lowered(&self, flags: &str) -> String {
        let Self { source, .. } = self;
        let ty = self.buffer_type();
        let program = format!(
            "module attributes {{gpu.container_module, spirv.target_env = {TARGET}}} {{
              gpu.module @kernels {{\n{source}}}
              func.func @host(%x: {ty}, %y: {ty}) {{
                %1 = arith.constant 1 : index
                gpu.launch_func @kernels::@main blocks in (%1, %1, %1) threads in (%1, %1, %1) args(%x : {ty}, %y : {ty})
                return
              }}
            }}"
        );
        let first = source.lines().find_map(|line| line.strip_prefix("// First: ")).unwrap_or("");
        let flags = format!("--map-memref-spirv-storage-class {first} --convert-gpu-to-spirv {flags}");
        mlir_opt(&flags.split_whitespace().collect::<Vec<_>>(), &program)
    }

    /// The module before and after MLIR's last passes, each with and without locations. The generic form of each
    /// must be the same.
    fn modules(&self) -> Vec<Module> {
        let mut modules = Vec::new();
        for passes in ["", "--spirv-lower-abi-attrs --spirv-update-vce"] {
            for locations in ["", "--mlir-print-debuginfo"] {
                let [custom, generic] = ["", "--mlir-print-op-generic"]
                    .map(|form| parse(&self.lowered(&format!("{passes} {locations} {form}"))));
                assert!(instructions(&custom) == instructions(&generic), "{custom}\ndiffers from\n{generic}");
                assert_eq!(custom.to_string().contains("loc("), !locations.is_empty());
                modules.extend([custom, generic]);
            }
        }
        modules
    }

    fn results(&self, device: &Device, module: &Module) -> Result<Vec<f64>, Error> {
        let is_float = self.buffer_type().contains("f32");
        let words: Vec<u32> = (0..64).map(|i| if is_float { (i as f32).to_bits() } else { i }).collect();
        let mut x = device.upload(&words)?;
        let mut y = device.upload(&words)?;
        // SAFETY: each kernel indexes within 64 elements when it has two workgroups.
        unsafe { device.launch_module(module, "main", 2, &mut [&mut x, &mut y], &[]) }?;
        let number = |word: u32| if is_float { f32::from_bits(word).into() } else { f64::from(word as i32) };
        Ok(y.to_vec()?.into_iter().map(number).collect())
    }
}

fn run_all(device: &Device, judge: impl Fn(&Module)) {
    for kernel in KERNELS {
        for module in kernel.modules() {
            module.verify_for(&Target::VULKAN_1_1).unwrap_or_else(|error| panic!("{error} in\n{module}"));
            judge(&module);
            let results = kernel.results(device, &module).unwrap_or_else(|error| panic!("{error} in\n{module}"));
            let is_right = |(i, found): (u32, &f64)| (found - (kernel.expected)(i)).abs() < 1e-3;
            assert!((0..).zip(&results).all(is_right), "`{}` gives {results:?}", kernel.name);
        }
    }
}

#[test]
#[ignore = "needs mlir-opt-22 and spirv-val"]
fn cpu() {
    run_all(&Device::cpu(), |module| judges::spirv_val(&module.to_words().unwrap(), "vulkan1.1"));
}

#[test]
#[ignore = "needs mlir-opt-22 and a Vulkan driver"]
fn vulkan() {
    run_all(&Device::vulkan().unwrap(), |_| {});
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn the_table_is_in_hexadecimal() {
    assert!(
        KERNELS.iter().any(|kernel| kernel.name == "table" && kernel.lowered("").contains("spirv.Constant dense<\"0x"))
    );
}
