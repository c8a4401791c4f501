//! GPT-2 on the host in `f64`, as its formulas are written: with no cache, and with nothing fused.

use std::f64::consts::PI;

use crate::tiny::{EPSILON, HEADS, LAYERS, Tiny};

type Row = Vec<f64>;

/// The logits that follow each of `tokens`.
pub fn logits(model: &Tiny, tokens: &[u32]) -> Vec<Row> {
    let embeddings = rows(model, "wte.weight");
    let positions = rows(model, "wpe.weight");
    let embed = |(&token, position): (&u32, &Row)| add(&embeddings[token as usize], position);
    let mut x: Vec<Row> = tokens.iter().zip(&positions).map(embed).collect();
    for layer in 0..LAYERS {
        let name = |part| format!("h.{layer}.{part}");
        let projected = linear(model, &name("attn.c_attn"), &norm(model, &name("ln_1"), &x));
        let mixed: Vec<Row> = (0..x.len()).map(|token| attend(model.width, &projected[..=token])).collect();
        x = x.iter().zip(linear(model, &name("attn.c_proj"), &mixed)).map(|(x, y)| add(x, &y)).collect();

        let mut inner = linear(model, &name("mlp.c_fc"), &norm(model, &name("ln_2"), &x));
        for x in inner.iter_mut().flatten() {
            *x *= 0.5 * (1.0 + ((2.0 / PI).sqrt() * (*x + 0.044715 * x.powi(3))).tanh());
        }
        x = x.iter().zip(linear(model, &name("mlp.c_proj"), &inner)).map(|(x, y)| add(x, &y)).collect();
    }
    norm(model, "ln_f", &x).iter().map(|x| embeddings.iter().map(|embedding| dot(x, embedding)).collect()).collect()
}

/// What the last token gathers. Each row has its token's queries, keys and values.
fn attend(width: usize, seen: &[Row]) -> Row {
    let size = width / HEADS;
    let mut mixed = Vec::new();
    for start in (0..width).step_by(size) {
        let query = &seen[seen.len() - 1][start..start + size];
        let weights: Row =
            seen.iter().map(|row| (dot(query, &row[width + start..]) / (size as f64).sqrt()).exp()).collect();
        for feature in start..start + size {
            let values: Row = seen.iter().map(|row| row[2 * width + feature]).collect();
            mixed.push(dot(&weights, &values) / weights.iter().sum::<f64>());
        }
    }
    mixed
}

fn linear(model: &Tiny, name: &str, x: &[Row]) -> Vec<Row> {
    let weights = rows(model, &format!("{name}.weight"));
    let biases = rows(model, &format!("{name}.bias")).concat();
    let apply = |x: &Row| {
        let mut out = biases.clone();
        for (x, weights) in x.iter().zip(&weights) {
            out.iter_mut().zip(weights).for_each(|(out, weight)| *out += x * weight);
        }
        out
    };
    x.iter().map(apply).collect()
}

fn norm(model: &Tiny, name: &str, x: &[Row]) -> Vec<Row> {
    let scales = rows(model, &format!("{name}.weight")).concat();
    let biases = rows(model, &format!("{name}.bias")).concat();
    let apply = |x: &Row| {
        let mean = x.iter().sum::<f64>() / x.len() as f64;
        let variance = x.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / x.len() as f64;
        (0..x.len()).map(|at| (x[at] - mean) / (variance + EPSILON).sqrt() * scales[at] + biases[at]).collect()
    };
    x.iter().map(apply).collect()
}

fn rows(model: &Tiny, name: &str) -> Vec<Row> {
    let tensor = &model.tensors[name];
    let width = *tensor.shape.last().unwrap();
    tensor.values.chunks(width).map(|row| row.iter().map(|&value| f64::from(value)).collect()).collect()
}

fn add(a: &[f64], b: &[f64]) -> Row {
    a.iter().zip(b).map(|(a, b)| a + b).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
