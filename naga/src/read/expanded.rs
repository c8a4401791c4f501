//! GLSL with its macros expanded and no comments, so that each of naga's spans is the text of just what it stands for.

use naga::Span;
use pp_rs::pp::Preprocessor;
use pp_rs::token::{Location, PreprocessorError, Token, TokenValue};

#[derive(Default)]
pub(super) struct Expanded {
    /// The tokens, with a space after each.
    pub(super) text: String,
    origins: Vec<Origin>,
}

/// Where a token starts in each text.
struct Origin {
    expanded: usize,
    source: usize,
}

impl Expanded {
    pub(super) fn of(source: &str) -> Result<Self, (PreprocessorError, Location)> {
        let mut this = Self::default();
        Preprocessor::new(source).try_for_each(|token| token.map(|token| this.push(&token, source)))?;
        Ok(this)
    }

    fn push(&mut self, Token { value, location }: &Token, source: &str) {
        let written = source.get(location.start as usize..location.end as usize).unwrap_or_default();
        self.origins.push(Origin { expanded: self.text.len(), source: location.start as usize });
        match value {
            TokenValue::Version(it) => self.push_directive("version", &it.tokens, source),
            TokenValue::Extension(it) => self.push_directive("extension", &it.tokens, source),
            TokenValue::Pragma(it) => self.push_directive("pragma", &it.tokens, source),
            TokenValue::Integer(line) if written == "__LINE__" => self.text += &format!("{} ", line.value),
            _ => self.text.extend([written, " "]),
        }
    }

    fn push_directive(&mut self, name: &str, tokens: &[Token], source: &str) {
        self.text.extend(["\n#", name, " "]);
        tokens.iter().for_each(|token| self.push(token, source));
        self.text.push('\n');
    }

    /// The start of `span` in the source.
    pub(super) fn origin(&self, span: Span) -> Option<usize> {
        let start = span.to_range()?.start;
        self.origins[..self.origins.partition_point(|it| it.expanded <= start)].last().map(|it| it.source)
    }
}
