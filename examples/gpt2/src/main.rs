//! The command line: continues a prompt, and prints the text as it comes.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Error, Result, anyhow};
use clap::{Parser, ValueEnum};
use gpt2::{Config, Files, Model, Sampler, Weight};
use serde_json::json;
use spirula::prelude::*;
use tokenizers::{DecodeOptions, EncodeOptions, Tokenizer};

/// Continues a prompt with GPT-2. SPIRULA_DEVICE chooses the device.
#[derive(Parser)]
struct Options {
    /// The text to continue. If it is empty, the model starts a text of its own
    prompt: String,
    /// A name on Hugging Face, or a folder with config.json, tokenizer.json and model.safetensors
    #[arg(long, value_name = "NAME_OR_FOLDER", default_value = "distilbert/distilgpt2")]
    model: String,
    /// How the device keeps the weights
    #[arg(long, value_name = "TYPE", default_value = "f32")]
    weights: WeightType,
    /// The most tokens to generate
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..))]
    tokens: u32,
    /// How freely to sample. At 0 the likeliest token is always taken
    #[arg(long, value_name = "T", default_value_t = 0.0, allow_negative_numbers = true)]
    temperature: f32,
    /// The same seed gives the same samples
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Writes the ids of all tokens, and the logits that follow the prompt, as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum WeightType {
    F32,
    F16,
    Int8,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let outcome = match options.weights {
        WeightType::F32 => run::<f32>(&options),
        WeightType::F16 => run::<f16>(&options),
        WeightType::Int8 => run::<i8>(&options),
    };
    match outcome {
        // A reader that has had enough is no error, unless that leaves a report unwritten.
        Err(error) if !is_closed_pipe(&error) || options.report.is_some() => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run<W: Weight>(options: &Options) -> Result<()> {
    let mut sampler = Sampler::new(options.temperature, options.seed)?;
    let files = Files::find(&options.model)?;
    let tokenizer = tokenizers::from_file(&files.tokenizer)
        .map_err(|error| anyhow!("can't load the tokenizer {}: {error}", files.tokenizer.display()))?;
    let prompt = encode(&tokenizer, &options.prompt, &files.config)?;
    let device = Device::new()?;
    let mut model = Model::<W>::load(&device, &files)?;

    // The stream holds back the first bytes of a character until a later token completes it.
    let mut stream = tokenizer.decode_stream(Vec::new(), DecodeOptions::default());
    let mut generated = Vec::new();
    let mut times = vec![Instant::now()];
    print(&options.prompt)?;
    let prompt_logits = model.forward(&prompt)?;
    let mut token = sampler.choose(&prompt_logits)?;
    loop {
        generated.push(token);
        times.push(Instant::now());
        print(&stream.step(&[token]).map_err(Error::from_boxed)?.unwrap_or_default())?;
        if token == files.config.end_of_text || generated.len() == options.tokens as usize || model.is_full() {
            break;
        }
        let logits = model.forward(&[token])?;
        token = sampler.choose(&logits)?;
    }
    print("\n")?;

    if model.is_full() {
        writeln!(io::stderr(), "The model's context of {} tokens is full.", files.config.context)?;
    }
    print_speed(&device, prompt.len(), &times)?;
    if let Some(path) = &options.report {
        let report = json!({ "prompt": prompt, "logits": prompt_logits.to_vec()?, "generated": generated });
        std::fs::write(path, report.to_string()).with_context(|| format!("can't write {}", path.display()))?;
    }
    Ok(())
}

fn encode(tokenizer: &Tokenizer, prompt: &str, config: &Config) -> Result<Vec<u32>> {
    let options = EncodeOptions::default().without_padding().without_truncation();
    let encodings = tokenizer.encode(prompt, &options).wait().map_err(|error| anyhow!("can't tokenize: {error}"))?;
    // In training, each text came after the end of another.
    let tokens = if prompt.is_empty() { vec![config.end_of_text] } else { encodings[0].ids().to_vec() };
    config.check_tokens(0, &tokens)?;
    Ok(tokens)
}

fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

/// `times` has the start, and then the time of each token. The first two tokens wait for kernels to be compiled.
fn print_speed(device: &Device, prompt_len: usize, times: &[Instant]) -> io::Result<()> {
    let seconds = |from: usize, to: usize| (times[to] - times[from]).as_secs_f64();
    let count = times.len() - 1;
    let mut line =
        format!("Read {prompt_len} and wrote {count} tokens in {:.2} s on {}", seconds(0, count), device.name());
    if count > 2 {
        line += &format!(": {:.1} tokens a second after the first two", (count - 2) as f64 / seconds(2, count));
    }
    writeln!(io::stderr(), "{line}.")
}

/// A reader that has seen enough, such as `head`, is no failure.
fn is_closed_pipe(error: &Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
