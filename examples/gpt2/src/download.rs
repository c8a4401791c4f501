//! Downloads a file from Hugging Face into its usual cache, with a progress bar.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use hf_hub::progress::{DownloadEvent, ProgressEvent, ProgressHandler};
use hf_hub::{HFClientSync, HFError, split_id};
use indicatif::{ProgressBar, ProgressStyle};

pub fn download(model: &str, file: &str) -> Result<PathBuf> {
    let (owner, name) = split_id(model);
    let repository = HFClientSync::new()?.model(owner, name);
    let request = || repository.download_file().filename(file);
    if let Ok(cached) = request().local_files_only(true).send() {
        return Ok(cached);
    }

    let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style).with_message(file.to_owned());
    let outcome = request().progress(Bar(bar.clone())).send();
    bar.finish_and_clear();
    outcome.map_err(|error| match error {
        // The hub answers for a model that doesn't exist as it does for a private one.
        HFError::AuthRequired { .. }
        | HFError::Forbidden { .. }
        | HFError::RepoNotFound { .. }
        | HFError::EntryNotFound { .. } => {
            anyhow!("`{model}` is neither a folder nor a public model on Hugging Face that has a {file}")
        }
        error => anyhow!("there is no folder `{model}`, and its {file} can't be downloaded: {error}"),
    })
}

struct Bar(ProgressBar);

impl ProgressHandler for Bar {
    fn on_progress(&self, event: &ProgressEvent) {
        let ProgressEvent::Download(event) = event else { return };
        match event {
            DownloadEvent::Start { total_bytes, .. } => self.0.set_length(*total_bytes),
            DownloadEvent::Progress { files } => {
                files.iter().for_each(|file| self.0.set_position(file.bytes_completed))
            }
            DownloadEvent::AggregateProgress { bytes_completed, .. } => self.0.set_position(*bytes_completed),
            DownloadEvent::Complete => {}
        }
    }
}
