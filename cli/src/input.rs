//! Reads a module from a file, and shows an error at its place in that file.

use crate::failure::{Failure, shortened};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use spirula_ops::Registry;
use spirula_runtime::ir::Module;
use spirula_runtime::{Error, Fault};
use std::io::Read;
use std::path::Path;

const MAGIC: u32 = 0x0723_0203;

pub(crate) struct Input {
    name: String,
    bytes: Vec<u8>,
}

impl Input {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let (name, bytes) = if path == Path::new("-") {
            let mut bytes = Vec::new();
            ("<stdin>".to_owned(), std::io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        } else {
            (path.display().to_string(), std::fs::read(path))
        };
        let bytes = bytes.map_err(|error| Failure::new(format_args!("can't read `{name}`: {error}")))?;
        Ok(Self { name, bytes })
    }

    pub fn module(&self, registry: &Registry) -> Result<Module, Failure> {
        self.read_module(registry, |text| registry.parse(text))
    }

    /// The module, with its ops located in this file if it is text, so that faults can show their lines.
    pub fn located_module(&self, registry: &Registry) -> Result<Module, Failure> {
        self.read_module(registry, |text| registry.parse_located(text, &self.name))
    }

    fn is_binary(&self) -> bool {
        [MAGIC.to_le_bytes(), MAGIC.to_be_bytes()].iter().any(|magic| self.bytes.starts_with(magic))
    }

    fn read_module(
        &self,
        registry: &Registry,
        parse: impl Fn(&str) -> Result<Module, Error>,
    ) -> Result<Module, Failure> {
        let module = match self.is_binary() {
            true => registry.decode_bytes(&self.bytes),
            false if self.bytes.is_empty() => return Err(self.refuse("the file is empty")),
            false => parse(self.text()?),
        };
        module.map_err(|error| self.blame(error))
    }

    pub fn text(&self) -> Result<&str, Failure> {
        let text = str::from_utf8(&self.bytes).map_err(|error| format!("byte {} is not UTF-8", error.valid_up_to()));
        let text = text.and_then(|text| match text.trim_start().starts_with(char::is_control) {
            true => Err("it starts with a control character".to_owned()),
            false => Ok(text),
        });
        text.map_err(|why| {
            self.refuse(&format!(
                "this is no SPIR-V binary (it lacks the magic number {MAGIC:#010x}) and no text ({why})"
            ))
        })
    }

    fn refuse(&self, cause: &str) -> Failure {
        Failure::new(format_args!("{}: {cause}", self.name))
    }

    pub fn blame(&self, error: Error) -> Failure {
        let text = String::from_utf8_lossy(if self.is_binary() { &[] } else { &self.bytes });
        let lines: Vec<_> = text.trim_start_matches('\u{feff}').lines().collect();
        let show = |fault: &Fault| match &fault.location {
            Some(at) if at.file == self.name && !lines.is_empty() => {
                self.point_at(&fault.message, &lines, at.line, at.column)
            }
            _ => format!("error: {}: {}", self.name, shortened(fault)),
        };
        match error {
            Error::Text { message, line, column, .. } => {
                Failure::rendered(self.point_at(&message, &lines, line, column))
            }
            Error::Invalid(faults) => Failure::rendered(faults.iter().map(show).collect::<Vec<_>>().join("\n")),
            Error::Unsupported(fault) => Failure::rendered(show(&fault)),
            other => self.refuse(&other.to_string()),
        }
    }

    fn point_at(&self, message: &str, lines: &[&str], line: u32, column: u32) -> String {
        let source = lines.get(line.saturating_sub(1) as usize).unwrap_or(&"");
        let start =
            source.char_indices().nth(column.saturating_sub(1) as usize).map_or(source.len(), |(start, _)| start);
        let caret = AnnotationKind::Primary.span(start..start);
        let snippet = Snippet::source(*source).path(&self.name).line_start(line as usize).annotation(caret);
        Renderer::plain().render(&[Level::ERROR.primary_title(shortened(message)).element(snippet)])
    }
}
