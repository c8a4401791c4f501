//! What the macros say of a kernel.

use crate::compound::{Callable, Flattened};
use crate::layout::Layout;
use crate::syntax::{Constant, Function, Identity, Operator, ScalarType};
use crate::{KernelParameter, ParameterType, Signature, check_limit};
use spirula_runtime::{Error, Misuse, Target};
use std::any::TypeId;
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

/// One instantiation of a `#[kernel]` function. Making one costs nothing; [`compile`](Self::compile) does the work.
pub struct Kernel {
    pub(crate) id: KernelId,
    pub(crate) signature: Signature,
    /// How the signature's parameters make up those of `entry`, if they are not the same.
    pub(crate) flattened: Option<&'static Flattened>,
    pub(crate) entry: fn() -> Function,
    pub(crate) support: Support,
    /// Whether the user's pipeline reads the vertex buffers, and binds a header with its slice. A `Device` has the shader
    /// read each as a buffer, and check the index.
    pub(crate) is_exported: bool,
}

/// What tells a kernel from every other, and from itself with other specialisation constants.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KernelId {
    code: TypeId,
    /// The functions that it is given.
    functions: Vec<Identity>,
    /// Empty until a launch gives them.
    pub(crate) constants: Vec<i128>,
    /// The length of each slice in workgroup memory, likewise.
    workgroup_lens: Vec<usize>,
    /// The parameters whose buffers are too large to bind.
    pub(crate) by_address: Vec<usize>,
    /// Whether a view may start after its binding does, and the grid after the dispatch's first workgroup.
    pub(crate) has_offsets: bool,
    pub(crate) is_optimised: bool,
}

/// Library code that lowering calls by itself.
#[derive(Clone, Copy)]
pub struct Support {
    /// `%` on a type of float.
    pub remainder: fn(ScalarType) -> Function,
    /// `/` on a type of float, where the target's is not correctly rounded.
    pub quotient: fn(ScalarType) -> Function,
    /// `sqrt` on a type of float, where the target's is not correctly rounded.
    pub root: fn(ScalarType) -> Function,
    /// Arithmetic or a shift on 128 bits. It takes its operands as `u128`, then whether they are signed.
    pub wide: fn(Operator) -> Function,
    /// The same for the cast to a type of float.
    pub wide_to_float: fn(ScalarType) -> Function,
    /// The same for the cast from one.
    pub wide_from_float: fn(ScalarType) -> Function,
    /// Given a slice, a value, a first index and a step, stores the value at those indices.
    pub fill_in_steps: fn() -> Function,
    /// Given two slices of one length, copies the second to the first.
    pub copy_items: fn() -> Function,
}

impl Kernel {
    /// The kernel whose body is `entry`. Two kernels have the same `id` only if they are the same.
    pub fn new(id: TypeId, signature: Signature, entry: fn() -> Function, support: Support) -> Self {
        let id = KernelId {
            code: id,
            functions: Vec::new(),
            constants: Vec::new(),
            workgroup_lens: Vec::new(),
            by_address: Vec::new(),
            has_offsets: true,
            is_optimised: true,
        };
        Self { id, signature, flattened: None, entry, support, is_exported: false }
    }

    /// The same kernel with plain parameters alone, given what is passed for each that is a function.
    pub fn flattened(mut self, functions: &[&Callable]) -> Self {
        /// Parameters are constants, so those of each kernel are kept for as long as the process runs.
        static KNOWN: LazyLock<Mutex<HashMap<KernelId, &Flattened>>> = LazyLock::new(Mutex::default);
        self.id.functions = functions.iter().map(|function| function.identity).collect();
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let flattened = *known.entry(self.id.clone()).or_insert_with(|| {
            let functions = functions.iter().copied().cloned().collect();
            Box::leak(Box::new(Flattened::new(self.signature.parameters, functions)))
        });
        self.signature.parameters = &flattened.parameters;
        Self { flattened: Some(flattened), ..self }
    }

    /// The same kernel without the passes that only make it faster, so that a test can tell whose fault a result is.
    #[doc(hidden)]
    pub fn unoptimised(mut self) -> Self {
        self.id.is_optimised = false;
        self
    }

    /// The same kernel, with `value` for its next specialisation constant.
    pub fn specialised(mut self, value: &Constant) -> Self {
        if let &Constant::Scalar(_, bits) = value {
            self.id.constants.push(bits);
        }
        self
    }

    /// The same kernel, with `len` elements in its next slice of workgroup memory.
    pub fn with_workgroup_len(mut self, len: usize) -> Self {
        self.id.workgroup_lens.push(len);
        self
    }

    /// The same kernel, where the buffers of these `parameters` are reached by their device addresses.
    pub fn with_addresses(&self, parameters: Vec<usize>) -> Self {
        Self { id: KernelId { by_address: parameters, ..self.id.clone() }, ..*self }
    }

    /// The same kernel for one dispatch that starts at the origin, where each view starts with its binding.
    pub fn without_offsets(&self) -> Self {
        Self { id: KernelId { has_offsets: false, ..self.id.clone() }, ..*self }
    }

    /// Its signature, with an array for each slice of workgroup memory.
    pub(crate) fn sized_signature(&self, target: &Target) -> Result<Signature, Error> {
        /// Layouts are constants, so those of each kernel are kept for as long as the process runs.
        static KNOWN: LazyLock<Mutex<HashMap<WithLens, &[KernelParameter]>>> = LazyLock::new(Mutex::default);
        type WithLens = (TypeId, Vec<Identity>, Vec<usize>);
        let mut lens = self.id.workgroup_lens.iter();
        let mut arrays = Vec::new();
        for (index, &KernelParameter { name, ty, .. }) in self.parameters().iter().enumerate() {
            let ParameterType::WorkgroupSlice { element, is_zeroed } = ty else { continue };
            let kernel = self.name();
            let Some(&len) = lens.next() else {
                return Err(Misuse::Unavailable.error(format!(
                    "`{kernel}` can't be exported, since a launch gives the length of `{name}`; \
                     make that an array, whose length may be a `const` parameter"
                )));
            };
            let bytes = (len as u64).saturating_mul(element.size.max(1) as u64);
            let limit = target.limits().workgroup_bytes;
            check_limit(bytes, limit, || format!("bytes of workgroup memory in `{name}` of `{kernel}`"))?;
            arrays.push((index, Layout::array(element, len), is_zeroed));
        }
        if arrays.is_empty() {
            return Ok(self.signature);
        }
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (self.id.code, self.id.functions.clone(), self.id.workgroup_lens.clone());
        let parameters = *known.entry(key).or_insert_with(|| {
            let mut parameters = self.parameters().to_vec();
            for (index, layout, is_zeroed) in arrays {
                parameters[index].ty = ParameterType::Workgroup { layout: Box::leak(Box::new(layout)), is_zeroed };
            }
            parameters.leak()
        });
        Ok(Signature { parameters, ..self.signature })
    }

    /// What tells this kernel from every other.
    pub fn id(&self) -> &KernelId {
        &self.id
    }

    /// The name of the function.
    pub fn name(&self) -> &'static str {
        self.signature.name
    }

    /// What it is run for.
    pub fn stage(&self) -> crate::stage::Stage {
        self.signature.stage
    }

    /// The type that it returns.
    pub fn result(&self) -> &'static Layout {
        self.signature.result
    }

    /// The invocations in one workgroup.
    pub fn workgroup_size(&self) -> [u32; 3] {
        self.signature.workgroup_size
    }

    /// Its parameters.
    pub fn parameters(&self) -> &'static [KernelParameter] {
        self.signature.parameters
    }

    /// The function that is the kernel's body.
    pub fn entry(&self) -> Function {
        (self.entry)()
    }
}
