//! Instructions of the extended sets that no dialect declares: non-semantic ones, debug information, and unknown ones.

use super::types::{Token, rule};
use crate::ir::constraints::AnyType;
use crate::ir::*;
use spirula_macros::{dialect, op};

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// Imports an extended instruction set. A declared op, such as `spirv.GL.Sqrt`, needs no import.
    #[op(
        name = "spirv.ExtInstImport",
        opcode = 11,
        traits(Pure, ModuleScope, Untyped),
        arguments(name: String),
        results(result: Token),
        needs = import_needs,
    )]
    pub struct ExtInstImport;

    /// An instruction of a set that no dialect declares.
    ///
    /// A few sets, such as `OpenCL.DebugInfo.100`, have `literals`, which the binary puts between the operands.
    /// Outside functions, it can use functions and instructions of its own kind that come later.
    #[op(
        name = "spirv.ExtInst",
        opcode = 12,
        traits(AnyScope, UncheckedTypes),
        arguments(set: Token, number: u32, operands: Variadic<AnyType>, literals: Variadic<u32>),
        results(result: AnyType),
        verify = is_valid,
        encode = encode,
        decode = decode,
    )]
    pub struct ExtInst;

    /// A non-semantic [`ExtInst`] whose operands may be defined after it.
    #[op(
        name = "spirv.KHR.ExtInstWithForwardRefs",
        opcode = 4433,
        traits(AnyScope, UncheckedTypes),
        arguments(set: Token, number: u32, operands: Variadic<AnyType>, literals: Variadic<u32>),
        results(result: AnyType),
        availability(extensions(SPV_KHR_relaxed_extended_instruction)),
        verify = is_valid,
        encode = encode,
        decode = decode,
    )]
    pub struct ExtInstWithForwardRefs;
}

impl Module {
    /// The name of the set of `op`, if it is an [`ExtInst`] or an [`ExtInstWithForwardRefs`].
    pub fn carried_set(&self, op: Op) -> Option<&str> {
        let set = self.operand_values(op).next().filter(|_| is_carried(self.kind(op)))?;
        self.imported_set(set)
    }

    pub(crate) fn imported_set(&self, value: Value) -> Option<&str> {
        self.string_operand(self.defined_by::<ExtInstImport>(value)?.op).map(|name| self.string(name))
    }
}

pub(crate) fn is_carried(kind: OpKind) -> bool {
    matches!(kind, ExtInst::KIND | ExtInstWithForwardRefs::KIND)
}

/// Whether a consumer may ignore the set of this name.
pub(crate) fn is_non_semantic(set: &str) -> bool {
    set.starts_with("NonSemantic.")
}

/// Whether it is one of the two sets of debug information that are older than non-semantic sets.
pub(crate) fn is_old_debug_info(set: &str) -> bool {
    matches!(set, "DebugInfo" | "OpenCL.DebugInfo.100")
}

pub(crate) fn is_debug_info(set: &str) -> bool {
    is_old_debug_info(set) || set.starts_with("NonSemantic.Shader.DebugInfo.")
}

/// Which operands of an instruction are numbers. The core spec makes all of them ids, but a few sets differ.
#[derive(Clone, Copy)]
enum Literals {
    At(&'static [usize]),
    All,
}

impl Literals {
    fn of(set: &str, number: u32) -> Self {
        const DEBUG_OPERATION: u32 = 30;
        let is_first_edition = set == "DebugInfo";
        Self::At(match number {
            0 if set.starts_with("Arm.ExperimentalMLOperations.") => &[0],
            _ if !is_old_debug_info(set) => &[],
            DEBUG_OPERATION => return Self::All,
            1 if is_first_edition => &[1, 2],
            8 if is_first_edition => &[],
            10 if is_first_edition => &[1, 3, 4, 7],
            26 if is_first_edition => &[3, 4, 6],
            1 => &[0, 1, 3],
            2 => &[2],
            3 | 21 => &[1, 2],
            4 | 6 | 22 | 32 | 33 => &[1],
            7 | 16 => &[3, 4],
            8 | 25 => &[0],
            9 | 19 => &[3, 4, 7],
            10 => &[1, 3, 4, 8],
            11 | 18 => &[3, 4, 8],
            12 => &[4],
            15 => &[4, 5],
            17 => &[2, 3],
            20 => &[3, 4, 7, 8],
            26 => &[3, 4, 6, 7],
            34 => &[1, 4, 5],
            36 => &[3, 7],
            _ => &[],
        })
    }

    fn has(self, position: usize) -> bool {
        if let Self::At(positions) = self { positions.contains(&position) } else { true }
    }
}

/// The operands and literals in the order of the binary, or `None` if one of them has no place.
fn interleaved(module: &Module, op: Op) -> Option<Vec<Operand>> {
    let set = module.carried_set(op)?;
    let (head, rest) = module.operands(op).split_at(2);
    let places = Literals::of(set, module.argument::<u32>(op, 1));
    let mut values = rest.iter().filter(|slot| matches!(slot, Operand::Value(_)));
    let mut literals = rest.iter().filter(|slot| matches!(slot, Operand::Word(_)));
    let next = |position| if places.has(position) { literals.next() } else { values.next() };
    let all = head.iter().chain((0..).map_while(next)).copied().collect();
    (values.next().is_none() && literals.next().is_none()).then_some(all)
}

fn encode(module: &Module, op: Op) -> Vec<Operand> {
    interleaved(module, op).unwrap_or_else(|| module.operands(op).to_vec())
}

fn decode(from: &mut OperandReader<'_>) -> Result<(), String> {
    let set = from.read::<Token>()?;
    let number = from.read::<u32>()?;
    let places = Literals::of(from.module().imported_set(set).ok_or("`set` must be an imported set")?, number);
    let mut operands = Vec::new();
    let mut literals = Vec::new();
    while !from.is_done() {
        if places.has(operands.len() + literals.len()) {
            literals.push(from.word()?);
        } else {
            operands.push(from.any_id()?);
        }
    }
    from.set::<Variadic<AnyType>>(&operands);
    from.set::<Variadic<u32>>(&literals);
    Ok(())
}

fn is_valid(module: &Module, op: Op) -> Result<(), String> {
    let set = module.carried_set(op).ok_or("`set` must be a `spirv.ExtInstImport`")?;
    rule(interleaved(module, op).is_some(), "`operands` and `literals` must be as many as the instruction takes")?;
    rule(is_non_semantic(set) || module.kind(op) == ExtInst::KIND, "`set` must be non-semantic")?;
    let is_global = module.block_of(op) == Some(module.body());
    rule(
        !is_global || is_non_semantic(set) || is_old_debug_info(set),
        "an instruction of this set must be in a function",
    )
}

fn import_needs(module: &Module, op: ExtInstImport) -> Vec<Availability> {
    const NON_SEMANTIC: Availability =
        Availability::new(Some(Version::V1_6), None, &[Extension::SPV_KHR_non_semantic_info], &[]);
    if is_non_semantic(&op.name(module)) { vec![NON_SEMANTIC] } else { Vec::new() }
}
