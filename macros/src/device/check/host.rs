//! What only the host has, as far as a name tells: allocation, formatting and the system.
//!
//! The shadow of such code couldn't build, and so would stop the code around it, though no kernel reaches it.

use crate::device::context::{Context, unsupported};
use quote::ToTokens;
use syn::{visit::Visit, *};

/// Each with the number of its type arguments, and of the arguments of its `new`. A user's `Box` or `Vec` seldom has both.
const ALLOCATING: [(&str, usize, usize); 12] = [
    ("Arc", 1, 1),
    ("BTreeMap", 2, 0),
    ("BTreeSet", 1, 0),
    ("BinaryHeap", 1, 0),
    ("Box", 1, 1),
    ("HashMap", 2, 0),
    ("HashSet", 1, 0),
    ("LinkedList", 1, 0),
    ("Rc", 1, 1),
    ("String", 0, 0),
    ("Vec", 1, 0),
    ("VecDeque", 1, 0),
];

const OF_THE_SYSTEM: [&str; 10] = ["env", "ffi", "fmt", "fs", "io", "net", "path", "process", "thread", "time"];

pub fn refuse(context: &Context, signature: &Signature, block: Option<&Block>) -> Result<()> {
    let mut finder = Finder { context, outcome: Ok(()) };
    if !context.is_library {
        signature.inputs.iter().for_each(|input| finder.visit_fn_arg(input));
        finder.visit_return_type(&signature.output);
        block.into_iter().for_each(|block| finder.visit_block(block));
    }
    finder.outcome
}

struct Finder<'a> {
    context: &'a Context,
    outcome: Result<()>,
}

impl Finder<'_> {
    /// `arity` is that of the call that `path` is the callee of.
    fn path(&mut self, path: &Path, arity: Option<usize>) {
        let segments: Vec<&PathSegment> = path.segments.iter().collect();
        let first = &segments[0].ident;
        let is_of_std = ["std", "core", "alloc"].iter().any(|library| first == library);
        let is_imported = self.context.declared.core_names.contains(first);
        let module = if is_of_std { segments.get(1) } else { segments.first().filter(|_| is_imported) };
        let allocates = |at: usize| {
            let Some(&(_, types, values)) = ALLOCATING.iter().find(|(name, ..)| segments[at].ident == name) else {
                return false;
            };
            let has_its_form = match (&segments[at].arguments, segments.get(at + 1)) {
                (PathArguments::AngleBracketed(given), _) => given.args.len() == types,
                (_, Some(function)) if function.ident == "new" => arity == Some(values),
                (_, function) => types == 0 || function.is_some_and(|function| function.ident == "with_capacity"),
            };
            is_of_std || is_imported || at == 0 && has_its_form && !self.context.declared.types.contains(first)
        };
        if self.outcome.is_err() {
            return;
        }
        if let Some(at) = (0..segments.len()).find(|&at| allocates(at)) {
            self.outcome = unsupported(&segments[at].ident, "allocation", "use an array, or a buffer");
        } else if let Some(module) = module.filter(|it| OF_THE_SYSTEM.iter().any(|name| it.ident == name))
            && segments.last().is_some_and(|last| last.ident != "Debug" && last.ident != "Display")
        {
            let what = format!("`std::{}`", module.ident.to_token_stream());
            self.outcome = unsupported(&module.ident, &what, "do this on the host");
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_expr_call(&mut self, call: &ExprCall) {
        if let Expr::Path(callee) = &*call.func {
            self.path(&callee.path, Some(call.args.len()));
        }
        visit::visit_expr_call(self, call);
    }

    fn visit_path(&mut self, path: &Path) {
        self.path(path, None);
        visit::visit_path(self, path);
    }

    // Those are left to rustc.
    fn visit_expr_const(&mut self, _: &ExprConst) {}

    fn visit_item(&mut self, _: &Item) {}

    fn visit_macro(&mut self, _: &Macro) {}
}
