//! The model's logits beside the host's.

use std::sync::LazyLock;

use gpt2::{Files, Model, Weight};
use safetensors::Dtype;
use spirula::Limits;
use spirula::prelude::*;

use crate::reference;
use crate::tiny::{CONTEXT, Tiny, VOCABULARY};

/// Tests share a device, so that each kernel is compiled once.
static DEVICE: LazyLock<Device> = LazyLock::new(Device::cpu);

fn load<W: Weight>(device: &Device, tiny: &Tiny) -> Model<W> {
    let folder = tiny.save();
    Model::load(device, &Files::find(folder.path().to_str().unwrap()).unwrap()).unwrap()
}

/// The worst error in any logit, when the model reads random tokens in passes of these lengths.
fn worst_error<W: Weight>(device: &Device, tiny: &Tiny, passes: &[usize]) -> f64 {
    let mut rng = fastrand::Rng::with_seed(2);
    let tokens: Vec<u32> = (0..passes.iter().sum()).map(|_| rng.u32(..VOCABULARY as u32)).collect();
    let expected = reference::logits(tiny, &tokens);
    let mut model = load::<W>(device, tiny);
    let mut errors = Vec::new();
    let mut past = 0;
    for len in passes {
        let logits = model.forward(&tokens[past..past + len]).unwrap().to_vec().unwrap();
        past += len;
        assert_eq!(logits.len(), VOCABULARY);
        errors.extend(
            logits.iter().zip(&expected[past - 1]).map(|(&found, expected)| (f64::from(found) - expected).abs()),
        );
    }
    errors.into_iter().max_by(f64::total_cmp).unwrap()
}

#[test]
fn the_cache_changes_nothing() {
    for passes in [&[CONTEXT][..], &[1, 1, 61, 1, 1, 1, 70, 3, 1]] {
        let error = worst_error::<f32>(&DEVICE, &Tiny::new(12), passes);
        assert!(error < 1e-5, "{error} for {passes:?}");
    }
}

#[test]
fn heads_may_fill_a_workgroup() {
    let error = worst_error::<f32>(&DEVICE, &Tiny::new(128), &[4, 1]);
    assert!(error < 1e-4, "{error}");
}

#[test]
fn no_kernel_races() {
    let error = worst_error::<f32>(&Device::cpu_checked(), &Tiny::new(6), &[66, 1]);
    assert!(error < 1e-5, "{error}");
}

#[test]
fn a_small_device_needs_no_binding_for_all_the_embeddings() {
    let tiny = Tiny::new(32);
    let mut limits = Limits::VULKAN;
    limits.buffer_bytes = 16 << 10;
    limits.buffers = 5;
    let device = Device::cpu().restricted_to(&Target::VULKAN_1_0.with_limits(limits)).unwrap();
    let error = worst_error::<f32>(&device, &tiny, &[5, 1]);
    assert!(error < 1e-5, "{error}");
}

#[test]
fn narrow_weights_cost_a_little_precision() {
    let mut tiny = Tiny::new(12);
    // An output whose weights are all zero must still get a scale.
    tiny.tensor_mut("wte.weight").values[..12].fill(0.0);
    let half = worst_error::<f16>(&DEVICE, &tiny, &[9, 1]);
    assert!((1e-5..2e-3).contains(&half), "{half}");
    let byte = worst_error::<i8>(&DEVICE, &tiny, &[9, 1]);
    assert!((2e-3..3e-2).contains(&byte), "{byte}");
}

#[test]
fn files_may_have_bare_names_and_narrow_types() {
    for dtype in [Dtype::F16, Dtype::BF16] {
        let mut tiny = Tiny { prefix: "", dtype, ..Tiny::new(12) };
        // Both types hold these exactly.
        for value in tiny.tensors.values_mut().flat_map(|tensor| &mut tensor.values) {
            *value = (*value * 64.0).round() / 64.0;
        }
        let error = worst_error::<f32>(&DEVICE, &tiny, &[3]);
        assert!(error < 1e-5, "{error} for {dtype}");
    }
}

#[test]
fn refused_tokens_leave_the_model_as_it_was() {
    let mut model = load::<f32>(&DEVICE, &Tiny::new(12));
    for tokens in [&[][..], &[1, VOCABULARY as u32], &[1; CONTEXT + 1]] {
        assert!(model.forward(tokens).is_err());
    }
    let mut fresh = load::<f32>(&DEVICE, &Tiny::new(12));
    assert_eq!(model.forward(&[7]).unwrap().to_vec().unwrap(), fresh.forward(&[7]).unwrap().to_vec().unwrap());
}
