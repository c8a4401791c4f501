//! The syntax of `target_switch!`, and what it is on the host. `device/expand/body/target.rs` has what it is in a kernel.

use super::Set;
use crate::{editor, root};
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, Result, Token};

pub struct Switch {
    pub sets: Vec<Set>,
    pub bodies: Vec<Expr>,
    /// The index of the arm `_`.
    default: Option<usize>,
}

impl Parse for Switch {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut switch = Self { sets: Vec::new(), bodies: Vec::new(), default: None };
        loop {
            let span = input.span();
            let set = input.parse::<Set>()?;
            if matches!(&set, Set::All(parts) if parts.is_empty())
                && switch.default.replace(switch.sets.len()).is_some()
            {
                return Err(Error::new(span, "there is a `_` arm already; remove one"));
            }
            input.parse::<Token![=>]>()?;
            let body = Expr::parse_with_earlier_boundary_rule(input)?;
            // As in a `match`, an arm that ends in a block needs no comma.
            let is_block = matches!(
                body,
                Expr::Block(_)
                    | Expr::If(_)
                    | Expr::Match(_)
                    | Expr::Unsafe(_)
                    | Expr::Loop(_)
                    | Expr::While(_)
                    | Expr::ForLoop(_)
            );
            if input.peek(Token![,]) || !is_block && !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
            switch.sets.push(set);
            switch.bodies.push(body);
            if input.is_empty() {
                return Ok(switch);
            }
        }
    }
}

impl Switch {
    /// A constant expression for the slice of the arms' sets.
    pub fn formulas(&self) -> TokenStream {
        let formulas = self.sets.iter().map(Set::formula);
        quote!(&[#(#formulas),*])
    }
}

/// Every arm stays, so rustc checks each, and all have one type.
pub fn target_switch(input: TokenStream) -> TokenStream {
    let input = if editor::is_running() { editor::with_missing_names(input) } else { input };
    let switch = match syn::parse2::<Switch>(input) {
        Ok(switch) => switch,
        Err(error) => return error.into_compile_error(),
    };
    let private = root::private();
    let formulas = switch.formulas();
    let bodies = &switch.bodies;
    let default = switch.default.unwrap_or(bodies.len());
    let indices = 0..bodies.len();
    quote! {
        match { const _: &[#private::Formula] = #formulas; #private::kernel::host_arm(#default) } {
            #(#indices => #bodies,)*
            _ => #private::kernel::no_host_arm(),
        }
    }
}
