//! Matrix products. The factors are small whole numbers, so every sum is exact in any order and must equal the host's.

use spirula::algorithms::{Factor, matmul, matmul_with};
use spirula::prelude::*;
use spirula::{CpuOptions, Error, Limits, Misuse};
use spirula_tests::{devices, on_backends};

/// What is in the buffer of a result wherever the product must not write.
const UNTOUCHED: f32 = -0.25;

trait Number: Factor {
    fn of(whole: i8) -> Self;

    /// It fills the gaps of a factor, and spoils any sum that takes it in.
    fn poison() -> Self;
}

macro_rules! numbers {
    ($($number:ty = $poison:expr),*) => {$(
        impl Number for $number {
            fn of(whole: i8) -> Self {
                whole.into()
            }

            fn poison() -> Self {
                $poison
            }
        }
    )*};
}

numbers!(f32 = f32::NAN, f16 = f16::NAN, bf16 = bf16::NAN, i8 = 101);

/// How a batch of matrices lies in its buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    Rows,
    Columns,
    /// By rows, with aligned gaps before and between them.
    Padded,
    /// By rows, from an odd element.
    Shifted,
    /// Nothing is contiguous, and the batch is the innermost axis.
    Scattered,
    /// By rows, with one matrix for the whole batch.
    Repeated,
    /// One row for all.
    Broadcast,
}

use Order::*;

struct Placement {
    start: usize,
    shape: [usize; 3],
    strides: [usize; 3],
}

impl Placement {
    fn new(order: Order, shape @ [batches, rows, columns]: [usize; 3]) -> Self {
        let strides = match order {
            Rows | Shifted => [rows * columns, columns, 1],
            Columns => [rows * columns, 1, rows],
            Padded => [(rows + 1) * (columns + 8), columns + 8, 1],
            Scattered => [2, (2 * batches + 1) * columns + 3, 2 * batches + 1],
            Repeated => [0, columns, 1],
            Broadcast => [0, 0, 1],
        };
        let start = match order {
            Padded => 12,
            Shifted | Scattered => 3,
            _ => 0,
        };
        Self { start, shape, strides }
    }

    fn position(&self, [batch, row, column]: [usize; 3]) -> usize {
        self.start + batch * self.strides[0] + row * self.strides[1] + column * self.strides[2]
    }

    fn indices(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        let [batches, rows, columns] = self.shape;
        (0..batches * rows * columns).map(move |at| [at / columns / rows, at / columns % rows, at % columns])
    }

    /// With a few elements after the last.
    fn buffer_len(&self) -> usize {
        self.position(self.shape.map(|len| len.saturating_sub(1))) + 6
    }
}

/// The seeded number at a position of a factor's buffer, from -4 to 3.
fn whole_at(position: usize, seed: u64) -> i8 {
    let mixed = (position as u64 + seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) as i64 >> 61) as i8
}

/// A factor on the device, and its elements row after row.
struct Matrix<T> {
    buffer: Buffer<T>,
    wholes: Vec<i8>,
}

impl<T: Number> Matrix<T> {
    fn new(device: &Device, placement: &Placement, seed: u64) -> Result<Self, Error> {
        let mut elements = vec![T::poison(); placement.buffer_len()];
        let mut wholes = Vec::new();
        for position in placement.indices().map(|index| placement.position(index)) {
            wholes.push(whole_at(position, seed));
            elements[position] = T::of(whole_at(position, seed));
        }
        Ok(Self { buffer: device.upload(&elements)?, wholes })
    }
}

#[device]
fn marked(sum: f32, [batch, row, column]: [usize; 3], bias: &[f32]) -> f32 {
    sum + bias[column] + (7 * row as u32 + 1000 * batch as u32) as f32
}

/// Multiplies with a function that captures a buffer and shows each index, and compares the result's whole buffer.
fn agrees<A: Number, B: Number>(device: &Device, sizes: [usize; 4], orders: [Order; 3]) -> Result<(), Error> {
    let [batches, m, n, k] = sizes;
    let left = Placement::new(orders[0], [batches, m, k]);
    let right = Placement::new(orders[1], [batches, k, n]);
    let result = Placement::new(orders[2], [batches, m, n]);
    let a = Matrix::<A>::new(device, &left, 1)?;
    let b = Matrix::<B>::new(device, &right, 1 << 32)?;
    let biases = Vec::from_iter((0..n).map(|column| column as f32 / 2.0));
    let bias = device.upload(&biases)?;
    let mut expected = vec![UNTOUCHED; result.buffer_len()];
    let mut out = device.upload(&expected)?;
    matmul_with(
        Strided::of_buffer(&a.buffer.slice(left.start..), left.shape, left.strides)?,
        Strided::of_buffer(&b.buffer.slice(right.start..), right.shape, right.strides)?,
        Strided::of_buffer_mut(&mut out.slice_mut(result.start..), result.shape, result.strides)?,
        device_fn!(|sum: f32, index: [usize; 3]| marked(sum, index, bias)),
    )?;
    for index @ [batch, row, column] in result.indices() {
        let sum = dot(&a.wholes[(batch * m + row) * k..][..k], &b.wholes[batch * k * n..], column, n);
        expected[result.position(index)] = marked(sum as f32, index, &biases);
    }
    let found = out.to_vec()?;
    let wrong = (0..found.len()).find(|&at| found[at] != expected[at]).map(|at| (at, found[at], expected[at]));
    assert_eq!(wrong, None, "{sizes:?} {orders:?} of {} on {}", std::any::type_name::<(A, B)>(), device.name());
    Ok(())
}

fn dot(row: &[i8], matrix: &[i8], column: usize, columns: usize) -> i32 {
    let mut sum = 0;
    let mut depth = 0;
    while depth < row.len() {
        sum += row[depth] as i32 * matrix[depth * columns + column] as i32;
        depth += 1;
    }
    sum
}

fn with_limits(device: &Device, change: impl FnOnce(&mut Limits)) -> Result<Device, Error> {
    let mut limits = *device.target().limits();
    change(&mut limits);
    device.restricted_to(&device.target().clone().with_limits(limits))
}

/// With a GPU's limit on workgroups, a CPU runs a GPU's kernels.
fn as_gpu(device: &Device) -> Result<Device, Error> {
    with_limits(device, |limits| limits.workgroup_invocations = 256)
}

fn misuse(outcome: Result<(), Error>) -> Misuse {
    let Err(Error::Argument(error)) = outcome else { panic!("expected a misuse, not {outcome:?}") };
    error.kind
}

on_backends! {
    all with shared;

    fn awkward_sizes_and_strides_agree(device) {
        agrees::<f32, f32>(device, [1, 20, 132, 8], [Rows, Rows, Rows])?;
        agrees::<f32, f32>(device, [2, 19, 33, 7], [Shifted, Scattered, Scattered])?;
        agrees::<f32, f32>(device, [3, 12, 16, 8], [Columns, Repeated, Columns])?;
        agrees::<f32, f32>(device, [2, 17, 20, 9], [Broadcast, Repeated, Padded])?;
        agrees::<f32, f32>(device, [1, 140, 3, 12], [Columns, Rows, Rows])?;
        agrees::<bf16, i8>(device, [1, 1, 136, 40], [Padded, Padded, Rows])?;
    }

    fn an_empty_sum_is_zero_and_an_empty_result_is_left_alone(device) {
        for sizes in [[2, 3, 5, 0], [0, 3, 5, 4], [2, 0, 5, 4], [2, 3, 0, 4]] {
            agrees::<f32, f32>(device, sizes, [Rows, Columns, Padded])?;
        }
    }

    fn long_sums_are_made_in_parts(device) {
        let device = as_gpu(device)?;
        agrees::<f32, f32>(&device, [1, 1, 8, 1024], [Rows, Rows, Rows])?;
        agrees::<f32, f32>(&device, [1, 1, 3, 1536], [Rows, Columns, Scattered])?;
        agrees::<f32, f32>(&device, [1, 1, 1, (1 << 16) + 5], [Rows, Rows, Rows])?;
    }

    fn large_tiles_agree(device) {
        let device = as_gpu(device)?;
        agrees::<f32, f32>(&device, [2, 68, 132, 20], [Rows, Rows, Rows])?;
    }

    fn halves_agree_in_each_direction_of_packing(device) {
        let device = as_gpu(device)?;
        agrees::<f16, i8>(&device, [1, 132, 12, 36], [Padded, Padded, Columns])?;
        agrees::<f16, i8>(&device, [1, 12, 132, 4], [Columns, Columns, Scattered])?;
    }

    fn the_least_device_multiplies(device) {
        let device = device.restricted_to(&device.target().clone().with_limits(Limits::VULKAN))?;
        let is_vulkan = !device.target().has(Capability::OpenCL) && !device.target().has(Capability::WebGPU);
        let device = if is_vulkan { device.restricted_to(&Target::VULKAN_1_0)? } else { device };
        agrees::<f16, i8>(&device, [2, 20, 68, 18], [Shifted, Rows, Shifted])?;
        agrees::<f16, i8>(&device, [1, 2, 36, 24], [Rows, Columns, Rows])?;
    }

    // OpenCL binds a buffer from its start, and its own limit is that of an allocation, so it never needs a cut.
    #[refused_by(OpenCl, "bytes in the buffer")]
    fn buffers_beyond_a_binding_are_cut_up(device) {
        let device = with_limits(&as_gpu(device)?, |limits| limits.buffer_bytes = 8 << 10)?;
        agrees::<f32, f32>(&device, [1, 1, 300, 24], [Rows, Columns, Rows])?;
        agrees::<f32, f32>(&device, [1, 1, 300, 24], [Rows, Rows, Rows])?;
        agrees::<f32, f32>(&device, [1, 50, 45, 30], [Shifted, Repeated, Columns])?;
        agrees::<f32, f32>(&device, [2, 40, 13, 41], [Broadcast, Scattered, Scattered])?;
    }

    fn a_recorded_product_of_slices_is_rounded_and_replayed(device) {
        let mut numbers = device.zeroed::<f32>(12)?;
        let mut out = device.upload(&[f16::ONE; 5])?;
        let sequence = device.record(|| {
            let matrix = Strided::of_buffer(&numbers, [3, 4], [4, 1])?.slice(0, 1..3).slice(1, 1..4);
            let out = Strided::of_buffer_mut(&mut out, [2, 2], [2, 1])?;
            matmul(matrix, matrix.transposed(), out)
        })?;
        numbers.write(&[9.0, 9.0, 9.0, 9.0, 9.0, 1.0, 2.0, 3.0, 9.0, 64.0, 1.0, 0.0])?;
        sequence.replay()?;
        assert_eq!(out.to_vec()?, [14.0, 66.0, 66.0, 4096.0, 1.0].map(f16::from_f32));
    }
}

on_backends! {
    all with also_checked;

    fn tiles_agree_in_each_direction_of_packing(device) {
        let device = as_gpu(device)?;
        agrees::<f32, f32>(&device, [1, 12, 12, 20], [Padded, Padded, Columns])?;
        agrees::<f32, f32>(&device, [1, 12, 12, 8], [Columns, Columns, Scattered])?;
    }

    fn vectors_agree_on_either_side(device) {
        let device = as_gpu(device)?;
        agrees::<f32, f32>(&device, [2, 2, 36, 72], [Rows, Repeated, Rows])?;
        agrees::<f32, f32>(&device, [1, 1, 19, 136], [Shifted, Columns, Rows])?;
        agrees::<bf16, i8>(&device, [1, 36, 3, 12], [Columns, Rows, Scattered])?;
        agrees::<bf16, i8>(&device, [1, 17, 1, 5], [Columns, Rows, Rows])?;
    }
}

#[test]
fn halves_agree_for_other_sizes_of_subgroup() -> Result<(), Error> {
    let sized = |size| CpuOptions::default().subgroup_size(size);
    agrees::<f16, i8>(&as_gpu(&devices::cpu(sized(8).checked())?)?, [1, 28, 28, 20], [Rows; 3])?;
    agrees::<f16, i8>(&as_gpu(&devices::cpu(sized(64))?)?, [1, 68, 68, 36], [Rows; 3])?;
    // No matrix unit suits these, and the other kernels don't use subgroups.
    for size in [1, 4, 128] {
        agrees::<f16, i8>(&as_gpu(&devices::cpu(sized(size))?)?, [1, 12, 12, 4], [Rows; 3])?;
    }
    Ok(())
}

#[test]
fn wrong_arguments_write_nothing() -> Result<(), Error> {
    let device = Device::cpu();
    let ones = device.upload(&[1.0f32; 24])?;
    let foreign = Device::cpu().upload(&[1.0f32; 24])?;
    let mut out = device.upload(&[UNTOUCHED; 24])?;
    let mut multiply = |b: &Buffer<f32>, b_shape, out_shape| {
        let a = Strided::of_buffer(&ones, [2, 2, 3], [6, 3, 1])?;
        let out = Strided::of_buffer_mut(&mut out, out_shape, [10, 5, 1])?;
        matmul(a, Strided::of_buffer(b, b_shape, [0, 4, 1])?, out)
    };
    let wrong = |expected, found| Misuse::WrongLength { expected, found };
    assert_eq!(misuse(multiply(&ones, [1, 3, 4], [2, 2, 4])), wrong(2, 1));
    assert_eq!(misuse(multiply(&ones, [2, 3, 4], [1, 2, 4])), wrong(2, 1));
    assert_eq!(misuse(multiply(&ones, [2, 5, 4], [2, 2, 4])), wrong(3, 5));
    assert_eq!(misuse(multiply(&ones, [2, 3, 4], [2, 1, 4])), wrong(2, 1));
    assert_eq!(misuse(multiply(&ones, [2, 3, 4], [2, 2, 5])), wrong(4, 5));
    assert_eq!(misuse(multiply(&foreign, [2, 3, 4], [2, 2, 4])), Misuse::WrongDevice);
    assert_eq!(out.to_vec()?, [UNTOUCHED; 24]);
    Ok(())
}

#[test]
fn a_result_is_refused_exactly_if_it_overlaps() -> Result<(), Error> {
    let device = as_gpu(&Device::cpu())?;
    let one = device.upload(&[1.0f32])?;
    for shape @ [batches, m, n] in [[1, 2, 3], [2, 2, 3]] {
        for code in 0..5 * 5 * 5 {
            let placement = Placement {
                start: 0,
                shape,
                strides: [code / 25, code / 5 % 5, code % 5].map(|digit| [0, 1, 2, 3, 7][digit]),
            };
            let mut expected = vec![0.0; placement.buffer_len()];
            let mut out = device.upload(&expected)?;
            placement.indices().for_each(|index| expected[placement.position(index)] += 1.0);
            let outcome = matmul(
                Strided::of_buffer(&one, [batches, m, 1], [0; 3])?,
                Strided::of_buffer(&one, [batches, 1, n], [0; 3])?,
                Strided::of_buffer_mut(&mut out, shape, placement.strides)?,
            );
            if expected.iter().any(|&writes| writes > 1.0f32) {
                assert_eq!(misuse(outcome), Misuse::Conflict, "{shape:?} {:?}", placement.strides);
                expected.fill(0.0);
            } else {
                outcome?;
            }
            assert_eq!(out.to_vec()?, expected);
        }
    }
    Ok(())
}
