//! Replacing the ops that were declared on a `fn` by their bodies.

use super::*;
use crate::Error;

impl Module {
    /// Replaces each op that was declared on a `fn`, and that `wanted` picks, by a call of its body. The module then
    /// also declares what the bodies need. [`to_words`](Self::to_words) does this for the ops that have no opcode.
    pub fn expand_bodies(&mut self, wanted: impl Fn(&OpDescriptor) -> bool) -> Result<(), Error> {
        let mut groups: Vec<(ExpandFn, Vec<Op>)> = Vec::new();
        for op in self.all_ops() {
            let Some(expand) = self.descriptor(op).expand.filter(|_| wanted(self.descriptor(op))) else { continue };
            self.verify_op(op)?;
            match groups.iter_mut().find(|(_, ops)| self.kind(ops[0]) == self.kind(op)) {
                Some((_, ops)) => ops.push(op),
                None => groups.push((expand, vec![op])),
            }
        }
        if groups.is_empty() {
            return Ok(());
        }
        let declared = self.header.requirements.clone();
        let target = self.target_of(&declared.clone().unwrap_or_else(|| self.infer_requirements(None).0));
        groups.into_iter().try_for_each(|(expand, ops)| expand(self, &ops, &target))?;
        self.tell_functions_apart();
        let Some(mut declared) = declared else { return Ok(()) };

        // Declaring also lists the interfaces of the entry points, which may now reach more variables.
        if self.declare_needs(&target).is_err() {
            declared.include(self.infer_requirements(Some(declared.version)).0);
            self.declare_needs(&self.target_of(&declared))?;
        }
        self.header.requirements = Some(declared);
        Ok(())
    }

    /// Numbers the functions of an OpenCL module that have one name, since LLVM's translator takes them for one function.
    #[doc(hidden)]
    pub fn tell_functions_apart(&mut self) {
        if self.header.memory_model != crate::builtin::MemoryModel::OpenCL {
            return;
        }
        let entries: Vec<_> = self.ops::<crate::builtin::EntryPoint>().map(|entry| entry.function(self)).collect();
        let mut taken: std::collections::HashSet<_> = self.entry_points().map(|entry| entry.name.to_string()).collect();
        let functions = self.functions().map(|function| function.result(self));
        for function in functions.filter(|function| !entries.contains(function)).collect::<Vec<_>>() {
            let Some(mut name) = self.names(function).next().map(str::to_owned) else { continue };
            while !taken.insert(name.clone()) {
                name = format!("{name}.{}", function.index());
            }
            self.annotations_mut(function.into()).names.clear();
            self.add_name(function, &name);
        }
    }
}

impl Requirements {
    /// Adds the capabilities and extensions of `other` that are missing.
    #[doc(hidden)]
    pub fn include(&mut self, mut other: Self) {
        other.capabilities.retain(|capability| !self.capabilities.contains(capability));
        other.extensions.retain(|extension| !self.extensions.contains(extension));
        self.capabilities.extend(other.capabilities);
        self.extensions.extend(other.extensions);
    }
}
