//! The labels in scope, and the types that the text claims for their values.

use super::{Outcome, Parser, lexer};
use crate::builtin::StorageClass;
use crate::builtin::types::Pointer;
use crate::ir::*;
use std::collections::HashMap;

pub(super) struct Label<'t> {
    /// With no sigil, quotes or escapes.
    pub text: String,
    pub token: &'t str,
    /// Whether it is one of several that `%x:2` stands for.
    pub is_grouped: bool,
}

pub(super) struct Scope<'t, T> {
    pub known: HashMap<String, T>,
    /// The labels that are used and not yet defined, with the first use.
    pub awaited: HashMap<String, &'t str>,
}

impl<T> Default for Scope<'_, T> {
    fn default() -> Self {
        Self { known: HashMap::new(), awaited: HashMap::new() }
    }
}

impl<'t, T: Copy> Scope<'t, T> {
    fn get_or_await(&mut self, label: String, token: &'t str, reserve: impl FnOnce() -> T) -> T {
        *self.known.entry(label).or_insert_with_key(|label| {
            self.awaited.insert(label.clone(), token);
            reserve()
        })
    }

    /// Ends the scope, and gives the first use of a label that has no definition.
    pub fn close(&mut self) -> Option<&'t str> {
        std::mem::take(self).awaited.into_values().min_by_key(|token| token.as_ptr())
    }
}

pub(super) struct Claim<'t> {
    pub value: Value,
    pub ty: Type,
    /// If this is set, `ty` is the pointee.
    pub storage_class: Option<StorageClass>,
    token: &'t str,
}

impl<'t> Parser<'t> {
    /// The text of the `%label` or `@label` that comes next.
    pub(crate) fn peek_label(&self) -> Outcome<String> {
        let label = self.peek().strip_prefix(['%', '@']).filter(|label| !label.is_empty());
        let label = label
            .and_then(|label| if label.starts_with('"') { lexer::unescape(label) } else { Some(label.to_owned()) });
        let mut label = label.ok_or_else(|| self.expected("a value"))?;
        // `%4#0` is `%4`.
        label.truncate(label.len() - if self.peek().ends_with("#0") { 2 } else { 0 });
        Ok(label)
    }

    /// Reads a use of a value: `%local`, `@global`, or a constant in parentheses.
    pub fn value(&mut self) -> Outcome<Value> {
        if self.eat("(") {
            let constant = self.nested(Self::constant)?;
            return self.expect(")").map(|()| constant);
        }
        let label = self.peek_label()?;
        let token = self.take();
        let scope = if token.starts_with('@') { &mut self.symbols } else { &mut self.locals };
        Ok(scope.get_or_await(label, token, || self.module.reserve_value()))
    }

    pub(super) fn block(&mut self) -> Outcome<Block> {
        let token = self.take_as("a block", |token| (token.starts_with('^') && token.len() > 1).then_some(token))?;
        Ok(self.blocks.get_or_await(token.to_owned(), token, || self.module.new_block()))
    }

    /// Reads the label that a definition gives, which must start with `sigil`.
    pub(super) fn new_label(&mut self, sigil: char) -> Outcome<Label<'t>> {
        if !self.peek().starts_with(sigil) {
            return Err(self.expected(format_args!("a label that starts with `{sigil}`")));
        }
        Ok(Label { text: self.peek_label()?, token: self.take(), is_grouped: false })
    }

    /// Binds a label, and gives the value that was reserved for it if it has been used already.
    pub(super) fn bind(&mut self, label: &Label<'t>, value: Value) -> Outcome<Option<Value>> {
        let is_local = label.token.starts_with('%');
        let scope = if is_local { &mut self.locals } else { &mut self.symbols };
        let mut earlier = scope.known.insert(label.text.clone(), value);
        let taken = earlier.take_if(|_| scope.awaited.remove(&label.text).is_none());
        let isolation = self.isolations.last_mut().filter(|_| is_local);
        let may_hide = isolation.is_some_and(|isolation| {
            let is_first = isolation.own.insert(label.text.clone());
            isolation.hidden.extend(taken.map(|outer| (label.text.clone(), outer)));
            is_first
        });
        if taken.is_some() && !may_hide {
            return Err(self.error_at(label.token, format!("`{}` is defined twice", label.token)));
        }
        self.local_labels.extend(is_local.then(|| label.text.clone()));
        Ok(earlier)
    }

    /// Makes a local label stand for a value that is defined elsewhere.
    pub(super) fn lend(&mut self, label: &Label<'t>, value: Value) -> Outcome {
        if let Some(reserved) = self.bind(label, value)? {
            self.stand_ins.insert(reserved, value);
        }
        Ok(())
    }

    /// Binds the label of a new value. It is also the value's first name, unless it is a number.
    pub(super) fn define(&mut self, label: &Label<'t>, mut value: Value, annotations: Annotations) -> Outcome<Value> {
        if let Some(reserved) = self.bind(label, value)? {
            let too_late = || format!("`{}` must be defined before it is used", label.token);
            value =
                self.module.define_reserved(reserved, value).ok_or_else(|| self.error_at(label.token, too_late()))?;
            let scope = if label.token.starts_with('%') { &mut self.locals } else { &mut self.symbols };
            scope.known.insert(label.text.clone(), value);
        }
        if crate::text::is_name(&label.text) && !label.is_grouped {
            self.module.add_name(value, &label.text);
        }
        self.annotate(value.into(), annotations);
        Ok(value)
    }

    pub(super) fn close_locals(&mut self) -> Outcome {
        self.local_labels.clear();
        let undefined = self.locals.close().or(self.blocks.close());
        self.refuse_undefined(undefined)
    }

    pub(super) fn refuse_undefined(&self, label: Option<&str>) -> Outcome {
        label.map_or(Ok(()), |label| Err(self.error_at(label, format!("`{label}` is not defined"))))
    }

    pub(super) fn annotate(&mut self, subject: Subject, annotations: Annotations) {
        if annotations != Annotations::default() {
            let all = self.module.annotations_mut(subject);
            all.names.extend(annotations.names);
            all.decorations.extend(annotations.decorations);
        }
    }

    /// Makes it an error if `value` turns out not to have the type `ty`.
    pub fn expect_type(&mut self, value: Value, ty: Type) {
        self.claims.push(Claim { value, ty, storage_class: None, token: self.last() });
    }

    /// Makes it an error if `value` turns out not to be such a pointer.
    pub fn expect_pointer(&mut self, value: Value, storage_class: StorageClass, pointee: Type) {
        self.claims.push(Claim { value, ty: pointee, storage_class: Some(storage_class), token: self.last() });
    }

    /// Reads a type, which `value` must have.
    pub fn type_of(&mut self, value: Value) -> Outcome<Type> {
        let token = self.peek();
        let ty = self.ty()?;
        self.claims.push(Claim { value, ty, storage_class: None, token });
        Ok(ty)
    }

    /// Reads the type of each value, with commas between.
    pub fn types_of(&mut self, values: &[Value]) -> Outcome {
        for (index, &value) in values.iter().enumerate() {
            if index > 0 {
                self.expect(",")?;
            }
            self.type_of(value)?;
        }
        Ok(())
    }

    pub(super) fn check_claims(&mut self) -> Outcome {
        for Claim { value, ty, storage_class, token } in std::mem::take(&mut self.claims) {
            let found = self.module.type_of(self.stand_ins.get(&value).copied().unwrap_or(value));
            let pointer = storage_class.map(|storage_class| Pointer { storage_class, pointee: ty });
            if pointer.map_or(found != ty, |pointer| self.module.type_as(found) != Some(pointer)) {
                let written = pointer.map_or(ty, |pointer| self.module.intern(pointer));
                let [written, found] = [written, found].map(|ty| self.module.display_type(ty));
                return Err(self.error_at(token, format!("this says `{written}`, but the value is `{found}`")));
            }
        }
        Ok(())
    }
}
