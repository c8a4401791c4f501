//! The expressions that kernels support.
//!
//! This visits just what a kernel runs. Types, paths, constants and the lengths of arrays are left to rustc.

use super::{Obstacle, only_inert, pattern};
use crate::device::context::{Context, unsupported};
use crate::device::inspect::{
    ends_in_literal, find_pattern, has_tokens, hinted_part, is_compound, is_opaque, ungrouped,
};
use crate::device::names::Case;
use crate::device::parse::alternatives::with_outer_alternatives;
use crate::device::parse::macros::{MacroCall, is_of_std};
use proc_macro2::TokenTree;
use syn::{ext::IdentExt, visit::Visit, *};

/// `MatchesTwin` is implemented for functions of up to this many parameters.
const MOST_ARGUMENTS: usize = 24;

pub fn check(context: &Context, signature: &Signature, block: &Block) -> std::result::Result<(), Obstacle> {
    let is_unsafe = matches!(signature.safety, Safety::Unsafe(_));
    let mut checker =
        Checker { context, signature, block, is_unsafe, labels: Vec::new(), error: None, unknown_macro: None };
    checker.visit_block(block);
    checker.error.map_or(Ok(()), |error| Err(Obstacle { error, unknown_macro: checker.unknown_macro }))
}

struct Checker<'a> {
    context: &'a Context,
    signature: &'a Signature,
    block: &'a Block,
    is_unsafe: bool,
    /// Those of the enclosing loops and blocks.
    labels: Vec<Lifetime>,
    error: Option<Error>,
    unknown_macro: Option<Path>,
}

impl Visit<'_> for Checker<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.run(|this| this.expr(expr));
    }

    fn visit_pat(&mut self, pat: &Pat) {
        if let Some(Pat::Macro(call)) = find_pattern(pat, |part| matches!(part, Pat::Macro(_))) {
            self.visit_macro(&call.mac);
        }
        self.run(|this| {
            let Pat::Guard(PatGuard { pat, guard, .. }) = pat else { return pattern::check(pat) };
            pattern::check(&with_outer_alternatives(pat, guard)?).map(|()| this.visit_expr(guard))
        });
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.run(|this| {
            this.unknown_macro = (!is_of_std(this.context, call)).then(|| call.path.clone());
            MacroCall::parse(this.context, call).map(|call| call.meaning.operands().for_each(|it| this.visit_expr(it)))
        });
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        self.run(|_| only_inert(std::slice::from_ref(attribute)));
    }

    fn visit_item(&mut self, _: &Item) {}

    fn visit_type(&mut self, _: &Type) {}

    fn visit_generic_argument(&mut self, _: &GenericArgument) {}
}

impl Checker<'_> {
    /// Runs `check`, unless there is an error already.
    fn run(&mut self, check: impl FnOnce(&mut Self) -> Result<()>) {
        if self.error.is_none()
            && let Err(error) = check(self)
        {
            self.error.get_or_insert(error);
        }
    }

    fn expr(&mut self, expr: &Expr) -> Result<()> {
        supported(expr)?;
        match expr {
            Expr::Const(_) => {}
            Expr::Repeat(repeat) => self.visit_expr(&repeat.expr),
            Expr::Assign(assign) => {
                self.assignee(&assign.left);
                self.visit_expr(&assign.right);
            }
            Expr::Binary(binary) if is_compound(&binary.op) => {
                self.written(&binary.left);
                self.visit_expr(&binary.right);
            }
            Expr::Unsafe(ExprUnsafe { block, .. }) => {
                let outer = std::mem::replace(&mut self.is_unsafe, true);
                self.visit_block(block);
                self.is_unsafe = outer;
            }
            Expr::Closure(closure) => {
                closure.inputs.iter().try_for_each(pattern::irrefutable)?;
                self.visit_expr(&closure.body);
            }
            Expr::ForLoop(repeat) => {
                pattern::irrefutable(&repeat.pat)?;
                self.visit_expr(&repeat.expr);
                self.labelled(&repeat.label, |this| this.visit_block(&repeat.body))?;
            }
            Expr::Block(ExprBlock { label, .. })
            | Expr::Loop(ExprLoop { label, .. })
            | Expr::While(ExprWhile { label, .. }) => self.labelled(label, |this| visit::visit_expr(this, expr))?,
            _ => visit::visit_expr(self, expr),
        }
        Ok(())
    }

    /// A macro can't see hygiene, so it couldn't tell which of two labels of one name an exit means.
    fn labelled(&mut self, label: &Option<Label>, inside: impl FnOnce(&mut Self)) -> Result<()> {
        let outer = self.labels.len();
        if let Some(Label { name, .. }) = label {
            if self.labels.contains(name) {
                return Err(Error::new(name.span(), format!("the label `{name}` hides another; rename one of them")));
            }
            self.labels.push(name.clone());
        }
        inside(self);
        self.labels.truncate(outer);
        Ok(())
    }

    /// The left of an assignment, where `_` and `..` are patterns.
    fn assignee(&mut self, expr: &Expr) {
        match expr {
            Expr::Infer(_) => {}
            Expr::Paren(inner) => self.assignee(&inner.expr),
            Expr::Tuple(ExprTuple { elems, .. }) | Expr::Array(ExprArray { elems, .. }) => {
                elems.iter().for_each(|item| self.assignee(item));
            }
            Expr::Call(call) if matches!(*call.func, Expr::Path(_)) => {
                call.args.iter().for_each(|it| self.assignee(it))
            }
            Expr::Struct(literal) => literal.fields.iter().for_each(|field| self.assignee(&field.expr)),
            place => self.written(place),
        }
    }

    /// rustc refuses a `static mut` too, but can't say what to use in its place.
    fn written(&mut self, place: &Expr) {
        if self.is_unsafe
            && self.context.copy.is_none()
            // Such a function is refused even if no kernel calls it.
            && !is_opaque(&self.signature.output)
            && let Some(name) = root_name(place)
            && Case::of(name) == Case::Upper
            && !self.may_bind(name)
        {
            let instead = "take a buffer, or shared memory such as `#[workgroup] tile: &mut [f32; 64]`, as a parameter";
            self.run(|_| unsupported(name, "assigning to a `static mut` or a constant", instead));
        }
        self.visit_expr(place);
    }

    /// Whether a pattern of the function may give `name` to a variable.
    fn may_bind(&self, name: &Ident) -> bool {
        struct Finder<'a> {
            name: &'a Ident,
            is_found: bool,
        }
        impl Visit<'_> for Finder<'_> {
            fn visit_pat_ident(&mut self, pattern: &PatIdent) {
                self.is_found |= pattern.ident.unraw() == self.name.unraw();
                visit::visit_pat_ident(self, pattern);
            }

            fn visit_macro(&mut self, call: &Macro) {
                self.is_found |= has_tokens(call.tokens.clone(), &|rest| {
                    matches!(rest, [TokenTree::Ident(word), TokenTree::Ident(name), ..]
                        if (word == "let" || word == "mut") && name.unraw() == self.name.unraw())
                });
            }
        }
        let mut finder = Finder { name, is_found: false };
        finder.visit_signature(self.signature);
        finder.visit_block(self.block);
        finder.is_found
    }
}

/// The variable or item that `place` is a part of.
fn root_name(place: &Expr) -> Option<&Ident> {
    match ungrouped(place) {
        Expr::Index(ExprIndex { expr: whole, .. }) | Expr::Field(ExprField { base: whole, .. }) => root_name(whole),
        Expr::Path(path) => path.path.segments.last().map(|last| &last.ident),
        _ => None,
    }
}

/// Whether kernels have `expr`, whatever its parts are.
fn supported(expr: &Expr) -> Result<()> {
    macro_rules! attributes_of {
        ($($kind:ident)*) => {
            match expr {
                $(Expr::$kind(it) => &it.attrs,)*
                Expr::Async(_) | Expr::Await(_) => return unsupported(expr, "`async`", "call the code directly"),
                _ => return unsupported(expr, "this kind of expression", "write it another way"),
            }
        };
    }
    let attributes = attributes_of!(Array Assign Binary Block Break Call Cast Closure Const Continue Field ForLoop Group
        If Index Let Lit Loop Macro Match MethodCall Paren Path Range RawAddr Reference Repeat Return Struct Try Tuple Unary
        Unsafe While);
    only_inert(attributes)?;
    match expr {
        Expr::Lit(literal) => pattern::literal(&literal.lit),
        Expr::Cast(cast) if !matches!(*cast.ty, Type::FnPtr(_) | Type::Ptr(_) | Type::Reference(_)) => {
            cast_operand(&cast.expr)
        }
        Expr::Call(call) if call.args.len() > MOST_ARGUMENTS => {
            let what = format!("calls with more than {MOST_ARGUMENTS} arguments");
            unsupported(ungrouped(&call.func), &what, "pass some of them as a struct")
        }
        Expr::Closure(closure) if closure.asyncness.is_some() || closure.constness.is_some() => {
            unsupported(closure, "`async` or `const` closures", "use a plain closure")
        }
        _ => Ok(()),
    }
}

/// rustc hands a cast's type down to a literal as a hint. The shadow can't pass that on through these blocks.
fn cast_operand(expr: &Expr) -> Result<()> {
    match expr {
        Expr::Const(block) => unsupported(block, "casting a `const` block", "cast inside it"),
        Expr::Block(ExprBlock { label: Some(label), .. }) if ends_in_literal(expr) => {
            unsupported(label, "casting a labelled block that ends in a bare number", "give the number a suffix")
        }
        Expr::Block(ExprBlock { label: Some(_), .. }) => Ok(()),
        _ => hinted_part(expr).map_or(Ok(()), cast_operand),
    }
}
