//! Loads, stores and pointers into composites.

pub(crate) mod syntax;

use crate::vocabulary::*;

pub use declared::*;

type Length = Unsigned<Index>;

#[op_family(
    family = Core, traits(Pure), arguments(base: Pointer, indices: Variadic<Integer>), results(result: Pointer),
    assembly_format = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($indices) `->` type($result)",
    verify = chain_leads_to_result,
)]
struct Chain;

#[op_family(
    family = Chain, arguments(base: Pointer, element: Integer, indices: Variadic<Integer>),
    assembly_format = "$base `[` $element $indices `]` attr-dict `:` type(operands) `->` type($result)",
)]
struct OffsetChain;

#[op_family(
    family = Core, prefix = "spirv.KHR", traits(Pure),
    arguments(base_type: Type, base: AnyPointer, indices: Variadic<Integer>), results(result: UntypedPointer),
    availability(min_version = None, capabilities(UntypedPointersKHR)), verify = chain_leads_to_result,
)]
struct UntypedChain;

#[op_family(
    family = UntypedChain, arguments(base_type: Type, base: AnyPointer, element: Integer, indices: Variadic<Integer>),
)]
struct UntypedOffsetChain;

#[op_family(family = Effect, verify = copy_is_valid, needs = copy_needs)]
struct Transfer;

#[op_family(
    family = Core, traits(Pure), arguments(operand1: AnyPointer, operand2: AnyPointer), results(result: Bool),
    availability(min_version = V1_4), verify = pointers_compare, needs = comparison_needs,
)]
struct PointerCompare;

#[dialect]
mod declared {
    use super::*;

    /// Reads what `pointer` points to.
    ///
    /// In text: `%r = spirv.Load "Function" %pointer ["Aligned", 4] : f32`.
    #[op(
        name = "spirv.Load",
        opcode = 61,
        traits(NarrowStorage, PointsTo(pointer, result)),
        arguments(pointer: AnyPointer, access: Optional<MemoryAccess>),
        results(result: Object),
        verify = load_is_valid,
        print = syntax::print_load,
        parse = syntax::parse_load,
    )]
    pub struct Load;

    /// Writes `value` where `pointer` points.
    ///
    /// In text: `spirv.Store "Function" %pointer, %value ["Volatile"] : f32`.
    #[op(
        name = "spirv.Store",
        opcode = 62,
        traits(NarrowStorage, PointsTo(pointer, value)),
        arguments(pointer: AnyPointer, value: Object, access: Optional<MemoryAccess>),
        verify = store_is_valid,
        print = syntax::print_store,
        parse = syntax::parse_store,
    )]
    pub struct Store;

    /// Copies what `source` points to. With no `source_access`, `access` is about both sides.
    ///
    /// In text: `spirv.CopyMemory "Function" %target, "Private" %source ["Aligned", 4], ["Volatile"] : f32`.
    #[op(
        family = Transfer, opcode = 63, traits(SamePointee(target, source)),
        arguments(
            target: AnyPointer, source: AnyPointer, access: Optional<MemoryAccess>,
            source_access: Optional<MemoryAccess>,
        ),
        print = syntax::print_copy, parse = syntax::parse_copy,
    )]
    pub struct CopyMemory;
    /// Copies `size` bytes.
    #[op(
        family = Transfer, opcode = 64,
        arguments(
            target: AnyPointer, source: AnyPointer, size: Integer, access: Optional<MemoryAccess>,
            source_access: Optional<MemoryAccess>,
        ),
        availability(capabilities(Addresses, UntypedPointersKHR)),
    )]
    pub struct CopyMemorySized;

    /// A pointer to a part of what `base` points to. An index into a struct is a constant.
    #[op(family = Chain, opcode = 65)]
    pub struct AccessChain;
    /// An `AccessChain` that is known to stay inside the object.
    #[op(family = Chain, opcode = 66)]
    pub struct InBoundsAccessChain;
    /// An `AccessChain` that first steps `base` by `element`, as if it pointed into an array.
    #[op(
        family = OffsetChain, opcode = 67,
        availability(
            capabilities(Addresses, VariablePointers, VariablePointersStorageBuffer, PhysicalStorageBufferAddresses),
        ),
    )]
    pub struct PtrAccessChain;
    /// A `PtrAccessChain` that is known to stay inside the object.
    ///
    /// `element` is meant to be an integer. Like `spirv-val`, the verifier takes any type.
    #[op(
        family = OffsetChain, opcode = 70, arguments(base: Pointer, element: Object, indices: Variadic<Integer>),
        availability(capabilities(Addresses)),
    )]
    pub struct InBoundsPtrAccessChain;
    /// The length of the run-time array that ends a struct.
    #[op(
        family = Core, opcode = 68, arguments(pointer: PointerTo<Struct>, member: u32), results(result: Length),
        availability(capabilities(Shader)), verify = member_is_last_array,
    )]
    pub struct ArrayLength;
    /// The `MemorySemantics` bit of the memory that a generic pointer points into.
    #[op(
        family = Core, opcode = 69, traits(Pure), arguments(pointer: GenericPointer), results(result: UInt32),
        availability(capabilities(Kernel)),
    )]
    pub struct GenericPtrMemSemantics;

    /// Whether two pointers hold one address.
    #[op(family = PointerCompare, opcode = 401, traits(Commutative))]
    pub struct PtrEqual;
    /// Whether two pointers hold different addresses.
    #[op(family = PointerCompare, opcode = 402, traits(Commutative))]
    pub struct PtrNotEqual;
    /// The number of elements from `operand2` up to `operand1`.
    #[op(
        family = PointerCompare, opcode = 403, traits(AllTypesMatch(operand1, operand2)), results(result: Integer),
        availability(min_version = V1_4, capabilities(Addresses, VariablePointers, VariablePointersStorageBuffer)),
    )]
    pub struct PtrDiff;

    /// An `AccessChain` that takes `base` to point to a `base_type`.
    #[op(family = UntypedChain, opcode = 4419)]
    pub struct UntypedAccessChainKHR;
    /// An `InBoundsAccessChain` that takes `base` to point to a `base_type`.
    #[op(family = UntypedChain, opcode = 4420)]
    pub struct UntypedInBoundsAccessChainKHR;
    /// A `PtrAccessChain` that takes `base` to point to a `base_type`.
    #[op(family = UntypedOffsetChain, opcode = 4423)]
    pub struct UntypedPtrAccessChainKHR;
    /// An `InBoundsPtrAccessChain` that takes `base` to point to a `base_type`.
    #[op(family = UntypedOffsetChain, opcode = 4424)]
    pub struct UntypedInBoundsPtrAccessChainKHR;
    /// An `ArrayLength` that takes `pointer` to point to a `structure`.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 4425,
        arguments(structure: Type, pointer: AnyPointer, member: u32), results(result: Length),
        availability(min_version = None, capabilities(UntypedPointersKHR)), verify = member_is_last_array,
    )]
    pub struct UntypedArrayLengthKHR;
    /// Hints that these bytes are about to be used.
    #[op(
        family = Effect, prefix = "spirv.KHR", opcode = 4426,
        arguments(
            pointer: GlobalPointer, num_bytes: Integer, rw: Optional<Integer>, locality: Optional<Integer>,
            cache_type: Optional<Integer>,
        ),
        availability(min_version = None, capabilities(UntypedPointersKHR)), verify = hints_are_in_range,
    )]
    pub struct UntypedPrefetchKHR;
    /// A pointer to the data of a buffer whose descriptor is in the resource heap.
    #[op(
        family = Core, prefix = "spirv.EXT", opcode = 5119, traits(Pure), arguments(buffer: AnyPointer),
        results(result: BufferPointer), availability(min_version = None, capabilities(DescriptorHeapEXT)),
    )]
    pub struct BufferPointerEXT;
}

fn load_is_valid(module: &Module, op: Load) -> Result<(), String> {
    // Such an array comes last in whatever holds it. SPIR-V promises no more nesting than this.
    let last_part = |&ty: &Type| module.member_type(ty, module.type_operands(ty).len().checked_sub(1)? as u32);
    let mut ends = std::iter::successors(Some(result_type(module, op.op)), last_part).take(256);
    rule(!ends.any(|ty| module.type_is::<RuntimeArray>(ty)), "`result` can't hold a run-time array")?;
    check_access(module, op.pointer(module), op.access(module), Access::Read)
}

fn store_is_valid(module: &Module, op: Store) -> Result<(), String> {
    check_access(module, op.pointer(module), op.access(module), Access::Write)
}

fn copy_accesses(module: &Module, op: Op) -> [Option<MemoryAccess>; 2] {
    let count = module.descriptor(op).arguments.len();
    [count - 2, count - 1].map(|index| module.argument::<Optional<MemoryAccess>>(op, index))
}

fn copy_is_valid(module: &Module, op: Op) -> Result<(), String> {
    let [target, source] = ["target", "source"].map(|name| required(module, op, name));
    match named(module, op, "size") {
        Some(size) => {
            rule(module.constant_bits(size) != Some(0), "`size` can't be 0")?;
            rule(!is_negative(module, size), "`size` can't be negative")?;
        }
        None => {
            let copied = [target, source].into_iter().find_map(|pointer| module.pointee(module.type_of(pointer)));
            rule(copied.is_some_and(|ty| Object::accepts(module, ty)), "a pointer must give the type to copy")?;
        }
    }
    match copy_accesses(module, op) {
        [both, None] => check_access(module, target, both, Access::Copy),
        [written, read] => {
            check_access(module, target, written, Access::Write)?;
            check_access(module, source, read, Access::Read)
        }
    }
}

fn copy_needs(module: &Module, op: Op) -> Vec<Availability> {
    copy_accesses(module, op)[1].iter().map(|_| Availability::since(Version::V1_4)).collect()
}

fn chain_leads_to_result(module: &Module, op: Op) -> Result<(), String> {
    let base = operand_type(module, op, 0);
    let result = result_type(module, op);
    let mut reached = viewed_type(module, op).ok_or("`base` must be a pointer")?;
    let indices = module.argument::<Variadic<Integer>>(op, module.descriptor(op).arguments.len() - 1);
    for (position, index) in indices.into_iter().enumerate() {
        if is_negative(module, index) && !PhysicalPointer::accepts(module, base) {
            return Err(format!("index {position} of `indices` can't be negative"));
        }
        let constant = module.constant_bits(index).and_then(|bits| u32::try_from(bits).ok());
        let member = if module.type_is::<Struct>(reached) { constant } else { Some(0) };
        reached = member.and_then(|member| module.member_type(reached, member)).ok_or_else(|| {
            format!("index {position} of `indices` must select an element, or be a constant that selects a member")
        })?;
    }
    // LLVM's translator gives the type of a byte to an offset that it folds into a constant.
    let is_folded = module.is_spec_operation(op) && is_kernel(module);
    rule(
        module.pointee(result).is_none_or(|ty| ty == reached || is_folded)
            && module.storage_class(result) == module.storage_class(base),
        "`result` must point to what `indices` select, in the storage class of `base`",
    )
}

pub(crate) fn is_negative(module: &Module, index: Value) -> bool {
    let integer = module.type_as::<Integer>(module.type_of(index)).filter(|integer| integer.signed);
    integer
        .zip(module.constant_bits(index))
        .is_some_and(|(it, bits)| bits.checked_shr(it.width.wrapping_sub(1)) == Some(1))
}

fn member_is_last_array(module: &Module, op: Op) -> Result<(), String> {
    let member = module.argument::<u32>(op, module.descriptor(op).arguments.len() - 1) as usize;
    let fields = viewed_type(module, op).and_then(|ty| module.type_as::<Struct>(ty));
    let rest = fields.as_ref().and_then(|fields| fields.members.get(member..));
    let is_last_array = matches!(rest, Some(&[last]) if module.type_is::<RuntimeArray>(last));
    rule(is_last_array, "`member` must be the last of a struct, and a run-time array")
}

fn pointers_compare(module: &Module, op: Op) -> Result<(), String> {
    let [a, b] = [0, 1].map(|index| operand_type(module, op, index));
    let is_untyped = module.type_is::<UntypedPointer>(a) || module.type_is::<UntypedPointer>(b);
    rule(
        a == b || is_untyped && module.storage_class(a) == module.storage_class(b),
        "the operands must have one type",
    )?;
    let is_comparable = match module.storage_class(a) {
        Some(StorageClass::PhysicalStorageBuffer) => false,
        Some(StorageClass::StorageBuffer | StorageClass::Workgroup) => true,
        _ => module.header.addressing_model != AddressingModel::Logical,
    };
    rule(is_comparable, "pointers into this storage class can't be compared")
}

fn comparison_needs(module: &Module, op: Op) -> Vec<Availability> {
    match (module.header.addressing_model, module.storage_class(operand_type(module, op, 0))) {
        (AddressingModel::Logical, Some(StorageClass::Workgroup)) => {
            vec![Availability::any_of(&[Capability::VariablePointers])]
        }
        (AddressingModel::Logical, _) => vec![Availability::any_of(&[Capability::VariablePointersStorageBuffer])],
        _ => Vec::new(),
    }
}

fn hints_are_in_range(module: &Module, op: UntypedPrefetchKHR) -> Result<(), String> {
    [("rw", 1), ("locality", 3), ("cache_type", 1)].into_iter().try_for_each(|(name, most)| {
        check_constant(module, op.op, name)?;
        match named(module, op.op, name).and_then(|hint| module.constant_bits(hint)) {
            Some(hint) if hint > most => Err(format!("`{name}` must be at most {most}")),
            _ => Ok(()),
        }
    })
}
