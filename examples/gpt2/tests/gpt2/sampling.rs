//! The choice of a token from its logits.

use gpt2::Sampler;
use spirula::Device;

#[test]
fn greedy_takes_the_first_of_the_highest() {
    let mut logits = vec![-7.0; 5000];
    logits[1234] = -3.0;
    logits[4321] = -3.0;
    let logits = Device::cpu().upload(&logits).unwrap();
    assert_eq!(Sampler::new(0.0, 0).unwrap().choose(&logits).unwrap(), 1234);
}

#[test]
fn samples_follow_the_softmax() {
    const SAMPLES: usize = 600;
    let probabilities = [0.1f32, 0.6, 0.3];
    let logits = Device::cpu().upload(&probabilities.map(|probability| 2.0 * probability.ln())).unwrap();
    let mut sampler = Sampler::new(2.0, 5).unwrap();
    let mut shares = [0.0; 3];
    for _ in 0..SAMPLES {
        shares[sampler.choose(&logits).unwrap() as usize] += 1.0 / SAMPLES as f32;
    }
    assert!(shares.iter().zip(probabilities).all(|(share, expected)| (share - expected).abs() < 0.06), "{shares:?}");
}

#[test]
fn a_logit_that_is_not_finite_is_an_error() {
    let device = Device::cpu();
    for wrong in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert!(Sampler::new(0.0, 0).unwrap().choose(&device.upload(&[1.0, wrong, 2.0]).unwrap()).is_err());
    }
}
