//! Conversions between numbers, and between pointers.

use crate::cooperative_matrix::use_can_change;
use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    family = Core, traits(Pure, Speculatable, SameLanes(operand, result)), verify = use_can_change,
    needs = new_use_needs,
    assembly_format = "$operand attr-dict `:` type($operand) `to` type($result)",
)]
struct Conversion;

#[op_family(family = Conversion, arguments(operand: Floats), results(result: Ints))]
struct FloatToInt;

#[op_family(family = Conversion, arguments(operand: Ints), results(result: Floats))]
struct IntToFloat;

#[op_family(
    family = Conversion, traits(NarrowStorage), arguments(operand: Ints), results(result: Ints), verify = width_changes,
)]
struct IntResize;

#[op_family(family = IntResize, arguments(operand: Floats), results(result: Floats))]
struct FloatResize;

#[op_family(
    family = Conversion, traits(SamePointee(operand, result)), arguments(operand: GenericPointer),
    results(result: NamedPointer), availability(capabilities(Kernel)),
)]
struct PointerCast;

#[dialect]
mod declared {
    use super::*;

    /// Rounds towards zero, to an unsigned integer. Undefined if that doesn't fit.
    #[op(family = FloatToInt, opcode = 109, results(result: UInts), eval = float_to_unsigned)]
    pub struct ConvertFToU;
    /// Rounds towards zero, to a signed integer. Undefined if that doesn't fit.
    #[op(family = FloatToInt, opcode = 110, eval = float_to_signed)]
    pub struct ConvertFToS;
    /// The float nearest to a signed integer.
    #[op(family = IntToFloat, opcode = 111, eval = |a: i64, to: Scalar| nearest(a.into(), to))]
    pub struct ConvertSToF;
    /// The float nearest to an unsigned integer.
    #[op(family = IntToFloat, opcode = 112, eval = |a: u64, to: Scalar| nearest(a.into(), to))]
    pub struct ConvertUToF;
    /// Truncates, or extends with zeros.
    #[op(family = IntResize, opcode = 113, results(result: UInts), eval = |a: u64| a)]
    pub struct UConvert;
    /// Truncates, or extends with the sign.
    #[op(family = IntResize, opcode = 114, eval = |a: i64| a)]
    pub struct SConvert;
    /// The nearest float of another width.
    #[op(family = FloatResize, opcode = 115, eval = |a: f64| a)]
    pub struct FConvert;

    /// The same bits as another type. The first components of a vector are the low bits.
    #[op(
        name = "spirv.Bitcast",
        opcode = 124,
        traits(Pure, Speculatable),
        arguments(operand: Either<Numbers, AnyPointer>),
        results(result: Either<Numbers, AnyPointer>),
        assembly_format = "$operand attr-dict `:` type($operand) `to` type($result)",
        verify = size_stays,
        needs = bitcast_needs,
        eval = |a: Number, to: Scalar| (a.ty.width() == to.width()).then_some(a.bits),
    )]
    pub struct Bitcast;

    /// Rounds a 32-bit float to what a 16-bit one can hold.
    #[op(
        family = Unary, opcode = 116, arguments(operand: Float32Like), results(result: Float32Like),
        availability(capabilities(Shader)),
    )]
    pub struct QuantizeToF16;
    /// The unsigned integer nearest to a signed one.
    #[op(
        family = Conversion, opcode = 118, arguments(operand: IntLike), results(result: IntLike),
        availability(capabilities(Kernel)),
    )]
    pub struct SatConvertSToU;
    /// The signed integer nearest to an unsigned one.
    #[op(
        family = Conversion, opcode = 119, arguments(operand: IntLike), results(result: IntLike),
        availability(capabilities(Kernel)),
    )]
    pub struct SatConvertUToS;
    /// The bits of each component from `offset` up, as a narrower type.
    #[op(
        family = Core, prefix = "spirv.EXT", opcode = 4195, traits(Pure, Speculatable, SameLanes(base, result)),
        arguments(base: Numeric, offset: Integer), results(result: Numeric),
        availability(min_version = None, capabilities(BitcastExtractEXT)), verify = field_is_narrower,
    )]
    pub struct BitcastExtractEXT;

    /// The address in a pointer, truncated or extended with zeros.
    #[op(
        family = Conversion, opcode = 117, arguments(operand: ScalarOrVector<PhysicalPointer>),
        results(result: UIntLike), availability(capabilities(Addresses, PhysicalStorageBufferAddresses)),
    )]
    pub struct ConvertPtrToU;
    /// The pointer to an address.
    #[op(
        family = Conversion, opcode = 120, arguments(operand: IntLike),
        results(result: ScalarOrVector<PhysicalPointer>),
        availability(capabilities(Addresses, PhysicalStorageBufferAddresses)),
    )]
    pub struct ConvertUToPtr;
    /// Forgets the storage class of a pointer.
    #[op(family = PointerCast, opcode = 121, arguments(operand: NamedPointer), results(result: GenericPointer))]
    pub struct PtrCastToGeneric;
    /// Gives a generic pointer its storage class back. Undefined if it had another.
    #[op(family = PointerCast, opcode = 122)]
    pub struct GenericCastToPtr;
    /// Gives a generic pointer its storage class back, or gives null if it had another.
    ///
    /// In text: `%r = spirv.GenericCastToPtrExplicit %p : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Workgroup>`.
    #[op(
        family = PointerCast, opcode = 123, arguments(operand: GenericPointer, storage_class: StorageClass),
        verify = class_is_stated,
        print = print_explicit_cast, parse = parse_explicit_cast,
    )]
    pub struct GenericCastToPtrExplicit;
}

fn float_to_unsigned(float: f64, to: Scalar) -> Option<u64> {
    (0.0..2.0 * to.sign_bit() as f64).contains(&float.trunc()).then_some(float as u64)
}

fn float_to_signed(float: f64, to: Scalar) -> Option<i64> {
    let limit = to.sign_bit() as f64;
    (-limit..limit).contains(&float.trunc()).then_some(float as i64)
}

/// A 64-bit integer would round twice on its way through `f64` to `f32`.
fn nearest(integer: i128, to: Scalar) -> f64 {
    if to == Scalar::Float(32) { f64::from(integer as f32) } else { integer as f64 }
}

fn new_use_needs(module: &Module, op: Op) -> Vec<Availability> {
    const NEEDS: Availability = Availability::any_of(&[
        Capability::CooperativeMatrixConversionsEXT,
        Capability::CooperativeMatrixConversionsNV,
    ]);
    let changed = matrices(module, op).filter(|[from, to]| !module.may_be_equal(from.usage, to.usage));
    changed.map(|_| NEEDS).into_iter().collect()
}

fn width_changes(module: &Module, op: Op) -> Result<(), String> {
    let [from, to] = [operand_type(module, op, 0), result_type(module, op)];
    let encoding = |ty| module.type_as::<Float>(module.component(ty)).map(|float| float.encoding);
    let changes = module.component_width(from) != module.component_width(to) || encoding(from) != encoding(to);
    rule(changes, "`result` must have another width than `operand`")?;
    use_can_change(module, op)
}

fn size_stays(module: &Module, op: Bitcast) -> Result<(), String> {
    let types = [op.operand(module), op.result(module)].map(|value| module.type_of(value));
    match types.map(|ty| module.storage_class(ty)) {
        [Some(from), Some(to)] => return rule(from == to, "`result` must point into the storage class of `operand`"),
        [None, None] => {}
        _ => {
            let is_address = Either::<Integer, AnyVectorOf<Int32>>::accepts;
            let fits = types.iter().any(|&ty| is_address(module, ty));
            return rule(fits, "a pointer's bits go only to and from an integer, or a vector of 32-bit integers");
        }
    }
    if types.iter().any(|&ty| AnyCooperativeMatrix::accepts(module, ty)) {
        rule(module.same_shape(types[0], types[1]), "`result` must have the shape of `operand`")?;
        let keeps_use = matrices(module, op.op).is_none_or(|[from, to]| module.may_be_equal(from.usage, to.usage));
        rule(keeps_use, "`result` must have the use of `operand`")?;
    }
    let is_specialised = |ty| module.type_is::<VectorId>(ty) && module.member_count(ty).is_none();
    let size = |ty| {
        Some(u64::from(module.component_width(ty)?) * u64::from(lanes(module, ty))).filter(|_| !is_specialised(ty))
    };
    match types.map(size) {
        [Some(from), Some(to)] if from != to => {
            Err(format!("`result` must have the {from} bits of `operand`, not {to}"))
        }
        _ => Ok(()),
    }
}

fn field_is_narrower(module: &Module, op: BitcastExtractEXT) -> Result<(), String> {
    let [base, result] = [op.base(module), op.result(module)].map(|it| module.component_width(module.type_of(it)));
    rule(result < base, "`result` must have narrower components than `base`")
}

fn class_is_stated(module: &Module, op: GenericCastToPtrExplicit) -> Result<(), String> {
    let class = module.storage_class(result_type(module, op.op));
    rule(class == Some(op.storage_class(module)), "`result` must point into `storage_class`")
}

/// At first a pointer could become only another pointer or one integer.
fn bitcast_needs(module: &Module, op: Bitcast) -> Vec<Availability> {
    const EXTENSIONS: &[Extension] =
        &[Extension::SPV_KHR_physical_storage_buffer, Extension::SPV_EXT_physical_storage_buffer];
    let types = [op.operand(module), op.result(module)].map(|value| module.type_of(value));
    let is_late =
        types.iter().any(|&ty| module.storage_class(ty).is_some()) && types.iter().any(|&ty| lanes(module, ty) > 1);
    if is_late { vec![Availability::new(Some(Version::V1_5), None, EXTENSIONS, &[])] } else { Vec::new() }
}

/// `spirv.GenericCastToPtrExplicit %p : P to Q`. The storage class is that of `Q`.
fn print_explicit_cast(out: &mut Printer<'_>, op: GenericCastToPtrExplicit) {
    let operand = op.operand(out.module());
    let result = op.result(out.module());
    out.value(operand).attr_dict(op.op).token(":").type_of(operand).word("to").type_of(result);
}

fn parse_explicit_cast(from: &mut Parser<'_>) -> Result<(), Error> {
    let operand = from.read::<AnyType>(0)?;
    from.attr_dict()?;
    from.expect(":")?;
    from.type_of(operand)?;
    from.expect("to")?;
    let ty = from.ty()?;
    let class = from.module().storage_class(ty).ok_or_else(|| from.error("the result must be a pointer"))?;
    from.set::<StorageClass>(1, class);
    from.set_result(0, ty);
    Ok(())
}
