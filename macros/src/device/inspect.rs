//! Questions about syn's trees that several steps ask.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::{ext::IdentExt, spanned::Spanned, visit::Visit, *};

/// A literal's value as a decimal number, unless it is a string. A float always has a point or an exponent.
pub fn literal_value(literal: &Lit) -> Option<String> {
    Some(match literal {
        Lit::Int(number) => number.base10_digits().to_owned(),
        Lit::Float(number) => number.base10_digits().to_owned(),
        Lit::Bool(truth) => u8::from(truth.value).to_string(),
        Lit::Byte(byte) => byte.value().to_string(),
        Lit::Char(character) => u32::from(character.value()).to_string(),
        _ => return None,
    })
}

pub fn field_name(member: &Member) -> String {
    match member {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}

pub fn last_name(path: &Path) -> String {
    path.segments.last().map(|segment| segment.ident.unraw().to_string()).unwrap_or_default()
}

/// `expr` without the invisible groups that a `macro_rules!` puts around it.
pub fn ungrouped(expr: &Expr) -> &Expr {
    if let Expr::Group(group) = expr { ungrouped(&group.expr) } else { expr }
}

pub fn ungrouped_type(ty: &Type) -> &Type {
    if let Type::Group(group) = ty { ungrouped_type(&group.elem) } else { ty }
}

/// Whether `test` holds for the tokens from some point on, among `tokens` or in a group of them.
pub fn has_tokens(tokens: TokenStream, test: &dyn Fn(&[TokenTree]) -> bool) -> bool {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    (0..tokens.len()).any(|at| test(&tokens[at..]))
        || tokens.iter().any(|token| matches!(token, TokenTree::Group(group) if has_tokens(group.stream(), test)))
}

/// Where an expression begins, without turning all of it into tokens as `Spanned` does.
pub fn start(expr: &Expr) -> Span {
    match expr {
        Expr::Binary(ExprBinary { left: first, .. })
        | Expr::Call(ExprCall { func: first, .. })
        | Expr::Cast(ExprCast { expr: first, .. })
        | Expr::Field(ExprField { base: first, .. })
        | Expr::Index(ExprIndex { expr: first, .. })
        | Expr::MethodCall(ExprMethodCall { receiver: first, .. }) => start(first),
        Expr::Paren(paren) => paren.paren_token.span.open(),
        Expr::If(branch) => branch.if_token.span,
        Expr::Match(choice) => choice.match_token.span,
        Expr::Block(block) => block.block.brace_token.span.open(),
        _ => expr.span(),
    }
}

/// The part of `expr` to which rustc hands down the type of a cast around it.
pub fn hinted_part(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Paren(ExprParen { expr, .. })
        | Expr::Group(ExprGroup { expr, .. })
        | Expr::Unary(ExprUnary { op: UnOp::Neg(_) | UnOp::Not(_), expr, .. }) => Some(expr),
        Expr::Block(ExprBlock { block, .. }) | Expr::Unsafe(ExprUnsafe { block, .. }) => {
            if let Some(Stmt::Expr(tail, None)) = block.stmts.last() { Some(tail) } else { None }
        }
        _ => None,
    }
}

/// Whether a cast's hint reaches a bare number through `expr`.
pub fn ends_in_literal(expr: &Expr) -> bool {
    match expr {
        Expr::Lit(literal) => literal.lit.suffix().is_empty() && matches!(literal.lit, Lit::Int(_) | Lit::Float(_)),
        _ => hinted_part(expr).is_some_and(ends_in_literal),
    }
}

/// Whether `operator` is `+=` or one of its kin.
pub fn is_compound(operator: &BinOp) -> bool {
    use BinOp::*;
    matches!(operator, AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_))
        || matches!(operator, BitAndAssign(_) | BitOrAssign(_) | BitXorAssign(_) | ShlAssign(_) | ShrAssign(_))
}

/// Whether evaluating `expr` could change a variable.
pub fn has_effects(expr: &Expr) -> bool {
    let is_effect = |part: &Expr| match part {
        Expr::Call(_) | Expr::MethodCall(_) | Expr::Assign(_) | Expr::Macro(_) => true,
        Expr::Reference(borrow) => borrow.mutability.is_some(),
        Expr::Binary(binary) => is_compound(&binary.op),
        _ => false,
    };
    find_expr(expr, is_effect).is_some()
}

pub fn is_impl_trait(ty: &Type) -> bool {
    matches!(ty, Type::ImplTrait(_))
}

/// Whether a result holds an `impl Trait`.
pub fn is_opaque(output: &ReturnType) -> bool {
    find_type(is_impl_trait, |finder| finder.visit_return_type(output)).is_some()
}

pub fn find_expr(expr: &Expr, test: fn(&Expr) -> bool) -> Option<&Expr> {
    Finder::run(test, |finder| finder.visit_expr(expr))
}

pub fn find_pattern(pattern: &Pat, test: fn(&Pat) -> bool) -> Option<&Pat> {
    Finder::run(test, |finder| finder.visit_pat(pattern))
}

/// Looks in all that `search` visits.
pub fn find_type<'a>(test: fn(&Type) -> bool, search: impl FnOnce(&mut Finder<'a, Type>)) -> Option<&'a Type> {
    Finder::run(test, search)
}

/// Finds the first part that a test holds for. It passes over inner items, which have twins of their own.
pub struct Finder<'a, T> {
    test: fn(&T) -> bool,
    found: Option<&'a T>,
}

impl<'a, T> Finder<'a, T> {
    fn run(test: fn(&T) -> bool, search: impl FnOnce(&mut Self)) -> Option<&'a T> {
        let mut finder = Self { test, found: None };
        search(&mut finder);
        finder.found
    }
}

macro_rules! finders {
    ($($part:ident $visit:ident,)*) => {$(
        impl<'a> Visit<'a> for Finder<'a, $part> {
            fn $visit(&mut self, part: &'a $part) {
                self.found = self.found.or_else(|| (self.test)(part).then_some(part));
                if self.found.is_none() {
                    visit::$visit(self, part);
                }
            }

            fn visit_item(&mut self, _: &'a Item) {}
        }
    )*};
}

finders!(Expr visit_expr, Pat visit_pat, Type visit_type,);
