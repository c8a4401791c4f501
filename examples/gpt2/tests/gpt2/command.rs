//! The program as its user meets it: what it prints, where it stops, and its errors.

use std::path::Path;
use std::process::Command;

use safetensors::Dtype;
use serde::Deserialize;
use serde_json::json;

use crate::reference;
use crate::tiny::{CONTEXT, END_OF_TEXT, Tiny, VOCABULARY};

#[derive(Deserialize)]
struct Run {
    prompt: Vec<u32>,
    generated: Vec<u32>,
    #[serde(skip)]
    stdout: String,
    #[serde(skip)]
    stderr: String,
}

fn command(model: impl AsRef<Path>, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gpt2"));
    command.env("SPIRULA_DEVICE", "cpu").arg("--model").arg(model.as_ref()).args(arguments);
    command
}

fn run(tiny: &Tiny, arguments: &[&str]) -> Run {
    let folder = tiny.save();
    let report = folder.path().join("report.json");
    let output = command(&folder, arguments).arg("--report").arg(&report).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{stderr}");
    let run = serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap();
    Run { stdout: String::from_utf8(output.stdout).unwrap(), stderr, ..run }
}

#[track_caller]
fn assert_fails(command: &mut Command, expected: &str) {
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && stderr.contains(expected), "no `{expected}` in: {stderr}");
}

/// A model that gives these tokens after a prompt of one, since each position's embedding drowns out the rest.
fn reciting(tokens: &[u32]) -> Tiny {
    let mut tiny = Tiny::new(32);
    let embeddings = tiny.tensors["wte.weight"].values.clone();
    let loud = tokens.iter().flat_map(|&token| &embeddings[token as usize * 32..][..32]).map(|value| value * 1000.0);
    tiny.tensor_mut("wpe.weight").values.splice(..tokens.len() * 32, loud);
    tiny
}

#[test]
fn greedy_tokens_are_the_hosts() {
    let tiny = Tiny::new(12);
    let run = run(&tiny, &["Hi", "--tokens", "12"]);
    assert_eq!(run.prompt, b"Hi".map(u32::from));
    let logits = reference::logits(&tiny, &[&run.prompt[..], &run.generated].concat());
    let best = |row: &Vec<f64>| (0..VOCABULARY).max_by(|&a, &b| row[a].total_cmp(&row[b])).unwrap() as u32;
    assert_eq!(run.generated, logits[1..13].iter().map(best).collect::<Vec<_>>());
    assert!(run.stderr.contains("tokens a second"), "{}", run.stderr);
}

#[test]
fn characters_stay_whole_until_the_end_of_the_text() {
    let tokens: Vec<u32> = "é, 🐚".bytes().map(u32::from).chain([END_OF_TEXT]).collect();
    for weights in ["f16", "int8"] {
        let run = run(&reciting(&tokens), &[">", "--weights", weights]);
        assert_eq!(run.generated, tokens);
        assert_eq!(run.stdout, ">é, 🐚\n");
    }
}

#[test]
fn an_empty_prompt_starts_a_text() {
    let run = run(&reciting(&[b'a'.into()]), &["", "--tokens", "1"]);
    assert_eq!(run.prompt, [END_OF_TEXT]);
    assert_eq!(run.stdout, "a\n");
}

#[test]
fn a_full_context_ends_the_text() {
    let run = run(&Tiny::new(4), &[&"a".repeat(CONTEXT - 1)]);
    assert_eq!(run.generated.len(), 2);
    assert!(run.stderr.contains("is full"), "{}", run.stderr);
}

#[test]
fn the_seed_decides_the_samples() {
    let sample = |seed| run(&Tiny::new(4), &["a", "--tokens", "4", "--temperature", "1", "--seed", seed]).generated;
    let first = sample("1");
    assert_eq!(first, sample("1"));
    assert_ne!(first, sample("2"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Tiny::new(4).save();
    let output = command(&folder, &["a"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn wrong_arguments_are_errors() {
    let folder = Tiny::new(4).save();
    assert_fails(&mut command(folder.path().join("missing"), &["a"]), "there is no folder");
    assert_fails(
        &mut command(&folder, &[&"a".repeat(CONTEXT + 1)]),
        "it has 141 tokens, and the model reads at most 140",
    );
    for temperature in ["-1", "NaN", "inf"] {
        assert_fails(&mut command(&folder, &["a", "--temperature", temperature]), "the temperature is");
    }
}

#[test]
#[cfg(feature = "download")]
fn an_unknown_name_is_an_error() {
    use std::io::{BufRead, BufReader, Write};

    let hub = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", hub.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut client = hub.accept().unwrap().0;
        BufReader::new(&client).lines().map_while(Result::ok).find(String::is_empty);
        client.write_all(b"HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n").unwrap();
    });
    let home = tempfile::TempDir::new().unwrap();
    let mut command = command("nobody/nothing", &["a"]);
    command.env("HF_ENDPOINT", endpoint).env("HF_HOME", home.path());
    assert_fails(&mut command, "`nobody/nothing` is neither a folder nor a public model");
}

#[test]
fn a_missing_or_corrupt_file_is_named() {
    for file in ["config.json", "tokenizer.json", "model.safetensors"] {
        let folder = Tiny::new(4).save();
        let path = folder.path().join(file);
        let whole = std::fs::read(&path).unwrap();
        for corrupt in [&whole[..whole.len() - 1], &whole[..20], &[], &[0xff; 100], b"[]", b"{}"] {
            std::fs::write(&path, corrupt).unwrap();
            assert_fails(&mut command(&folder, &["a"]), file);
        }
        std::fs::remove_file(&path).unwrap();
        assert_fails(&mut command(&folder, &["a"]), file);
    }
}

#[test]
fn a_configuration_that_cant_be_followed_is_an_error() {
    for (key, value, expected) in [
        ("model_type", json!("bert"), "`model_type` is \"bert\""),
        ("activation_function", json!("relu"), "`activation_function` is \"relu\""),
        ("scale_attn_by_inverse_layer_idx", json!(true), "only false is supported"),
        ("tie_word_embeddings", json!(false), "only true is supported"),
        ("n_head", json!(0), "is zero"),
        ("n_head", json!(3), "not a multiple"),
        ("n_embd", json!(256), "a head has 128 features"),
        ("n_embd", json!(8), "`wte.weight` has the shape [257, 4], but the configuration asks for [257, 8]"),
        ("n_inner", json!(null), "asks for [4, 16]"),
        ("n_positions", json!(u64::MAX), "far too large"),
        ("n_layer", json!(3), "there is no tensor `h.2."),
        ("eos_token_id", json!(VOCABULARY), "beyond the vocabulary"),
    ] {
        let mut tiny = Tiny::new(4);
        tiny.config[key] = value;
        let folder = tiny.save();
        assert_fails(&mut command(&folder, &["a"]), expected);
    }
}

#[test]
fn weights_that_dont_fit_are_errors() {
    let fails = |change: fn(&mut Tiny), expected| {
        let mut tiny = Tiny::new(4);
        change(&mut tiny);
        let folder = tiny.save();
        assert_fails(&mut command(&folder, &["z", "--weights", "f16"]), expected);
    };
    fails(|tiny| tiny.dtype = Dtype::I32, "has the type I32");
    fails(|tiny| tiny.tensor_mut("ln_f.bias").values[1] = f32::NAN, "`ln_f.bias` holds a number that is not finite");
    fails(|tiny| tiny.tensor_mut("wte.weight").values[1] = 1e6, "too large for their type");
    let shrink = |tiny: &mut Tiny| {
        tiny.config["vocab_size"] = json!(100);
        tiny.config["eos_token_id"] = json!(0);
    };
    fails(shrink, "the tokenizer gave token 122, but the model has only 100");
}
