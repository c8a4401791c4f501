//! MLIR's traits that have another name or form here, and what to write for each.

use super::parse::Trait;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

/// What to write in place of the trait that MLIR calls `name`.
pub fn advice(name: &Ident) -> Option<String> {
    let instead = match name.to_string().as_str() {
        "SameOperandsAndResultType" => "write `AllTypesMatch(..)` with the names of the operands and results",
        "SameTypeOperands" => "write `AllTypesMatch(..)` with the names of the operands",
        "SameOperandsAndResultShape" | "SameOperandsShape" | "AllShapesMatch" | "Elementwise" => {
            "write `SameLanes(..)` with the names for vectors, or a `Relation` of your own"
        }
        "TypesMatchWith" | "AllElementTypesMatch" | "SameOperandsAndResultElementType" | "PredOpTrait" => {
            "declare a `Relation`, or check it in `verify = ..`"
        }
        "NoSideEffect" => "write `Pure`",
        "AlwaysSpeculatable" | "ConditionallySpeculatable" => "write `Pure, Speculatable`",
        "MemRead" => "write `ReadsMemory`",
        "MemWrite" => "write `WritesMemory`",
        "MemoryEffects" | "MemoryEffectsOpInterface" => "list the effects, such as `ReadsMemory, WritesMemory`",
        "IsTerminator" => "write `Terminator`",
        "IsCommutative" => "write `Commutative`",
        "IsIsolatedFromAbove" => "write `IsolatedFromAbove`",
        "ParentOneOf" => "write `HasParent(A, B)`",
        "SingleBlock" => "give the region that rule, as in `regions(body: SingleBlock)`",
        "NoTerminator" => "write `SingleBlockImplicitTerminator(Op)`, whose terminator text leaves out",
        "AttrSizedOperandSegments" | "SameVariadicOperandSize" => "remove it, since each list knows its own length",
        "DeclareOpInterfaceMethods" => "write `implements(..)` beside `traits(..)`",
        "InferTypeOpInterface" | "InferTypeOpAdaptor" => "write `infer = ..` beside `traits(..)`",
        "Symbol" => "write `ModuleScope`, and the op's result is its symbol",
        _ => return None,
    };
    Some(format!("`{name}` is MLIR's name; {instead}"))
}

impl Trait {
    pub fn mlir_advice(&self) -> Option<String> {
        advice(self.path.get_ident()?)
    }

    /// The constant that the path names. For one of MLIR's names, the error is the advice, unless the op's module has
    /// a constant of that name: its glob comes before the stand-ins.
    pub fn constant(&self, private: &TokenStream) -> TokenStream {
        let path = &self.path;
        let Some((name, advice)) = path.get_ident().zip(self.mlir_advice()) else { return quote!(#path) };
        let lookup = quote_spanned!(name.span()=> { use self::*; { use #private::traits::*; #name } });
        let check = quote_spanned!(name.span()=> __known(&#lookup));
        let stand_in = match self.parts.is_empty() {
            true => quote!(#private::Trait = #private::traits::Pure),
            false => quote!(#private::Relation = #private::traits::SameLanes),
        };
        quote! {
            (const {
                #[allow(dead_code, unused_imports, non_upper_case_globals)]
                let __found = {
                    #[diagnostic::on_unimplemented(message = #advice, label = "no such trait")]
                    trait __Known {}
                    #[diagnostic::do_not_recommend]
                    impl __Known for #private::Trait {}
                    #[diagnostic::do_not_recommend]
                    impl __Known for #private::Relation {}
                    const fn __known(_: &impl __Known) {}
                    { const #name: () = (); #check; }
                    const #name: #stand_in;
                    #lookup
                };
                __found
            })
        }
    }
}
