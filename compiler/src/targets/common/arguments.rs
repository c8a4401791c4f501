//! The argument block: values and lengths in the order of the parameters, then what a launch adds.

use super::abi::{Abi, Array, Member, ReadMember, Steps};
use super::{Purpose, Request};
use crate::dialect;
use crate::interface::{GridKind, Invocations, ParameterPlace, ParameterSlot};
use crate::layout::{Layout, Parts};
use crate::register::Register;
use crate::signature::{KernelParameter, ParameterType, Pin, Share, Signature};
use crate::stage::Stage;
use crate::syntax::Constant;
use spirula_ops::{self as spirv, Decoration};
use spirula_runtime::ir::{Builder, Module, Op, Scalar, Type, Value};
use std::ops::Range;

/// The index of a member of the block.
#[derive(Clone, Copy)]
pub struct MemberId(usize);

/// Where a kernel finds one parameter.
enum Source {
    /// One member for a primitive, and otherwise one for each word.
    Value(MemberId),
    Slice {
        binding: u32,
        writable: bool,
        /// An exported shader, or a kernel with a pinned slice, asks the buffer itself.
        len: Option<MemberId>,
        start: Option<MemberId>,
        /// The first of two members, if the buffer is too large to bind.
        address: Option<MemberId>,
    },
    Specialised(Value),
    /// A value that is all handles.
    Handles,
    Elsewhere,
}

#[derive(Default)]
pub struct Arguments {
    sources: Vec<Source>,
    members: Vec<Member>,
    read: Option<ReadMember>,
    /// The bytes that hold the parameters which are indexed in place.
    indexed: Option<Range<u32>>,
    pub size: u32,
    /// Where the block is bound, if it is too large to be passed directly.
    pub binding: Option<u32>,
    /// The bindings of each parameter: that of any buffer, and then those of its handles.
    pub bindings: Vec<Range<u32>>,
    /// The first binding that nothing has.
    pub next_binding: u32,
    /// The first of three members.
    pub base_workgroup: Option<MemberId>,
    /// The first of three members.
    pub workgroup_count: Option<MemberId>,
    /// The first of three members.
    pub global_offset: Option<MemberId>,
    invocations: Option<Counts>,
    pub panic_buffer_binding: Option<u32>,
    pub tables_binding: Option<u32>,
}

/// Where the numbers of invocations are.
#[derive(Clone, Copy)]
enum Counts {
    /// The first of three members.
    Members(MemberId),
    Buffer {
        binding: u32,
        words: Array,
    },
}

/// The storage buffers that a launch binds beside the slices.
#[derive(Default)]
struct Extras {
    panic_buffer: bool,
    tables: bool,
    counts: bool,
}

/// An op that reads a part of a parameter that is passed by value.
pub struct Read {
    pub parameter: u32,
    pub word: u32,
    pub steps: Option<Steps>,
    pub ty: Type,
}

impl Read {
    pub fn of(module: &Module, op: Op) -> Option<Self> {
        let steps = match module.op_as::<dialect::ArgumentAt>(op) {
            Some(it) => Some(Steps { count: it.index(module), stride: it.stride(module) }),
            None => module.op_as::<dialect::Argument>(op).map(|_| None)?,
        };
        let [parameter, word] = [0, 1].map(|index| module.argument::<u32>(op, index));
        Some(Self { parameter, word, steps, ty: module.type_of(module.result(op)?) })
    }
}

pub fn is_indexed(module: &Module, parameter: u32) -> bool {
    module.ops::<dialect::ArgumentAt>().any(|it| it.parameter(module) == parameter)
}

impl MemberId {
    pub fn axis(self, axis: u32) -> Self {
        Self(self.0 + axis as usize)
    }
}

impl KernelParameter {
    /// Whether it stays out of the argument block when it is exported.
    fn stands_alone(&self, stage: Stage) -> bool {
        !stage.is_kernel() || self.pin != Pin::Free
    }

    /// The default of a specialisation constant.
    pub(crate) fn default_bits(&self) -> i128 {
        if let Some(Constant::Scalar(_, bits)) = self.default.map(|default| default()) { bits } else { 0 }
    }

    /// The layout of the block that it then has to itself, if it is a value.
    pub(crate) fn own_block(&self, stage: Stage) -> Option<&'static Layout> {
        let ParameterType::Value(layout) = self.ty else { return None };
        (layout.has_bytes() && self.stands_alone(stage)).then_some(layout)
    }
}

impl Signature {
    /// The id of a specialisation constant: its own, or else the next that no other has.
    fn constant_id(&self, parameter: usize) -> u32 {
        if let Pin::Id(id) = self.parameters[parameter].pin {
            return id;
        }
        let is_unpinned = |it: &&KernelParameter| matches!((it.ty, it.pin), (ParameterType::Constant(_), Pin::Free));
        let mut free = (0..).filter(|&id| self.parameters.iter().all(|it| it.pin != Pin::Id(id)));
        free.nth(self.parameters[..parameter].iter().filter(is_unpinned).count()).expect("ids outnumber parameters")
    }
}

/// What holds a primitive, where nothing is narrower than a word.
fn whole_scalar(layout: &Layout) -> Option<Scalar> {
    let Parts::Scalar(ty) = layout.parts else { return None };
    Some(if ty.bits() < 32 { Scalar::Int(32) } else { Register::of(ty.in_memory()).scalar() })
}

impl Arguments {
    pub fn declare(module: &mut Module, request: &Request, abi: &mut dyn Abi) -> Self {
        let &Request { signature, purpose, .. } = request;
        let mut this = Self::default();
        for parameter in signature.parameters {
            let first = this.next_binding;
            let source = this.add_parameter(module, parameter, request);
            this.next_binding += parameter.handles().len() as u32;
            this.bindings.push(first..this.next_binding);
            this.sources.push(source);
        }
        let mut extras = match purpose {
            Purpose::Launch => this.add_launch_members(module, request),
            Purpose::Export => Extras::default(),
        };
        extras.panic_buffer &= request.reports != super::Reports::Rehearsed;
        if !this.members.is_empty() {
            this.binding = (this.size > abi.most_direct_bytes()).then(|| this.take_binding());
            this.read = Some(abi.argument_block(module, &this.members, this.binding, this.indexed.clone()));
        }
        this.panic_buffer_binding = extras.panic_buffer.then(|| this.take_binding());
        this.tables_binding = extras.tables.then(|| this.take_binding());
        if extras.counts {
            let binding = this.take_binding();
            let words = abi.buffer(module, Scalar::Int(32).into(), binding, false);
            module.add_name(words.variable(), "spirula.counts");
            this.invocations = Some(Counts::Buffer { binding, words });
        }
        this
    }

    /// The first binding after all that are taken.
    pub fn spare_binding(&self) -> u32 {
        self.next_binding
    }

    fn add_parameter(&mut self, module: &mut Module, parameter: &KernelParameter, request: &Request) -> Source {
        let &Request { signature: &Signature { stage, .. }, purpose, by_address, has_offsets, .. } = request;
        let index = self.sources.len();
        let name = parameter.name;
        let is_exported = purpose == Purpose::Export;
        match parameter.ty {
            ParameterType::Value(layout) if layout.holds.handle.is_some() && !layout.has_bytes() => Source::Handles,
            ParameterType::Value(_) if is_exported && parameter.stands_alone(stage) => {
                self.next_binding += u32::from(
                    parameter.own_block(stage).is_some() && matches!(parameter.pin, Pin::Free | Pin::Binding { .. }),
                );
                Source::Elsewhere
            }
            ParameterType::Slice { share: Share::Vertex | Share::Instance, .. } if is_exported => Source::Elsewhere,
            ParameterType::Value(layout) if let Some(scalar) = whole_scalar(layout) => {
                Source::Value(self.add(module, name.to_owned(), scalar))
            }
            ParameterType::Value(layout) => {
                let is_indexed = is_indexed(module, index as u32);
                // A launch keeps its other members out of the array that this then is.
                let padding = if is_indexed && !is_exported { 16 } else { 1 };
                self.size = self.size.next_multiple_of(padding.max(layout.align as u32));
                let first = MemberId(self.members.len());
                // Even a value with no bytes has a member, so that it has an offset.
                for word in 0..layout.size.div_ceil(4).max(1) {
                    self.add_word(module, format!("{name}_{word}"));
                }
                self.size = self.size.next_multiple_of(padding);
                if is_indexed {
                    self.indexed = Some(self.indexed.take().map_or(self.offset(first), |it| it.start)..self.size);
                }
                Source::Value(first)
            }
            ParameterType::Slice { is_writable: writable, .. } => {
                let is_counted = !is_exported || !parameter.stands_alone(stage);
                let len = is_counted.then(|| self.add_word(module, format!("{name}_len")));
                let start =
                    (purpose == Purpose::Launch && has_offsets).then(|| self.add_word(module, format!("{name}_start")));
                let address = (by_address.contains(&index))
                    .then(|| ["low", "high"].map(|half| self.add_word(module, format!("{name}_{half}")))[0]);
                Source::Slice { binding: self.take_binding(), writable, len, start, address }
            }
            // A launch has put the value in the code.
            ParameterType::Constant(layout)
                if let (Purpose::Export, Some(scalar)) = (purpose, whole_scalar(layout)) =>
            {
                let ty = module.scalar_type(scalar);
                let body = module.body();
                let bits = parameter.default_bits();
                let words = &[bits as u32, (bits >> 32) as u32][..scalar.width() as usize / 32];
                let constant = spirv::SpecConstant::build(&mut module.at_end(body), ty, words).result(module);
                module.decorate(constant, Decoration::SpecId(request.signature.constant_id(index)));
                module.add_name(constant, name);
                Source::Specialised(constant)
            }
            ParameterType::Constant(_)
            | ParameterType::Workgroup { .. }
            | ParameterType::WorkgroupSlice { .. }
            | ParameterType::Compound(_)
            | ParameterType::Function
            | ParameterType::Port(_) => Source::Elsewhere,
        }
    }

    fn add_launch_members(&mut self, module: &mut Module, request: &Request) -> Extras {
        let &Request { signature: &Signature { stage, .. }, target, grid, has_offsets, .. } = request;
        let uses = |kind| module.all_ops().any(|op| module.kind(op) == kind);
        let checks = uses(dialect::Check::KIND) || uses(dialect::Report::KIND);
        let prints = uses(dialect::Print::KIND);
        // The panic buffer has the global id.
        let has_global_id = checks && stage.is_kernel() || uses(dialect::GlobalId::KIND);
        let is_positioned = has_offsets && (has_global_id || uses(dialect::WorkgroupId::KIND));
        let is_counted = has_offsets && uses(dialect::NumWorkgroups::KIND);
        let is_offset = has_offsets && (has_global_id || uses(dialect::GlobalOffset::KIND));
        let has_size = uses(dialect::GlobalSize::KIND);

        // Tables and counts have other ways in, so they take only the bindings that are left over.
        let panic_buffer = checks || prints;
        let slices = self.sources.iter().filter(|source| matches!(source, Source::Slice { .. })).count();
        let mut spare = slices as u32 + u32::from(panic_buffer)..target.limits().buffers;
        let tables = uses(dialect::ReadTable::KIND) && spare.next().is_some();
        let counts = has_size && grid == GridKind::Indirect && spare.next().is_some();

        self.base_workgroup = is_positioned.then(|| self.add_vector(module, "base_workgroup"));
        self.workgroup_count = is_counted.then(|| self.add_vector(module, "workgroups"));
        self.global_offset = is_offset.then(|| self.add_vector(module, "global_offset"));
        self.invocations = (has_size && !counts).then(|| Counts::Members(self.add_vector(module, "invocations")));
        Extras { panic_buffer, tables, counts }
    }

    fn add_vector(&mut self, module: &mut Module, name: &str) -> MemberId {
        ["x", "y", "z"].map(|axis| self.add_word(module, format!("{name}_{axis}")))[0]
    }

    fn add_word(&mut self, module: &mut Module, name: String) -> MemberId {
        self.add(module, name, Scalar::Int(32))
    }

    fn add(&mut self, module: &mut Module, name: String, scalar: Scalar) -> MemberId {
        let bytes = scalar.width() / 8;
        let offset = self.size.next_multiple_of(bytes);
        self.size = offset + bytes;
        self.members.push(Member { name, ty: module.scalar_type(scalar), offset });
        MemberId(self.members.len() - 1)
    }

    fn take_binding(&mut self) -> u32 {
        self.next_binding += 1;
        self.next_binding - 1
    }

    pub fn offset(&self, member: MemberId) -> u32 {
        self.members[member.0].offset
    }

    pub fn invocations(&self) -> Option<Invocations> {
        self.invocations.map(|counts| match counts {
            Counts::Members(first) => Invocations::InBlock { offset: self.offset(first) },
            Counts::Buffer { binding, .. } => Invocations::InBuffer { binding },
        })
    }

    /// How many invocations were asked for along `axis`.
    pub fn global_size(&self, ir: &mut Builder, axis: u32) -> Option<Value> {
        Some(match self.invocations? {
            Counts::Members(first) => self.load(ir, first.axis(axis)),
            Counts::Buffer { words, .. } => {
                let position = ir.constant(Invocations::FIRST_WORD + axis);
                words.load(ir, position)
            }
        })
    }

    /// Where a launch puts a parameter's argument, if it has one.
    pub fn place(&self, parameter: u32) -> Option<ParameterPlace> {
        match self.sources[parameter as usize] {
            Source::Value(first) => Some(ParameterPlace::Value { offset: self.offset(first) }),
            Source::Slice { binding, writable, len, start, address } => {
                let address_offset = address.map(|address| self.offset(address));
                let start_offset = start.map(|start| self.offset(start));
                let len_offset = len.map_or(0, |len| self.offset(len));
                Some(ParameterPlace::Slice { binding, len_offset, start_offset, address_offset, writable })
            }
            Source::Handles => Some(ParameterPlace::Value { offset: 0 }),
            Source::Specialised(_) | Source::Elsewhere => None,
        }
    }

    pub fn slots(&self, signature: &Signature) -> Vec<ParameterSlot> {
        let slot =
            |(index, it): (u32, &KernelParameter)| Some(ParameterSlot { name: it.name, place: self.place(index)? });
        (0..).zip(signature.parameters).filter_map(slot).collect()
    }

    pub fn load(&self, ir: &mut Builder, member: MemberId) -> Value {
        self.read.as_ref().expect("a block with members is declared")(ir, member.0, &self.members[member.0], None)
    }

    /// The two words of the address of a slice's buffer, if it has no binding.
    pub fn address(&self, parameter: u32) -> Option<[MemberId; 2]> {
        let Source::Slice { address, .. } = self.sources[parameter as usize] else { return None };
        address.map(|first| [first, first.axis(1)])
    }

    /// How many elements of a slice's binding come before the slice, if there may be any.
    pub fn start(&self, ir: &mut Builder, parameter: u32) -> Option<Value> {
        let Source::Slice { start, .. } = self.sources[parameter as usize] else { return None };
        Some(self.load(ir, start?))
    }

    pub fn has_length(&self, parameter: u32) -> bool {
        matches!(self.sources[parameter as usize], Source::Slice { len: Some(_), .. })
    }

    /// The number of elements of a slice, if the block has it.
    pub fn length(&self, ir: &mut Builder, parameter: u32) -> Option<Value> {
        let Source::Slice { len, .. } = self.sources[parameter as usize] else { return None };
        Some(self.load(ir, len?))
    }

    pub fn value(&self, ir: &mut Builder, Read { parameter, word, steps, ty }: Read) -> Option<Value> {
        let index = match self.sources[parameter as usize] {
            Source::Value(first) => first.0 + word as usize,
            Source::Specialised(constant) => return Some(constant),
            _ => return None,
        };
        let member = Member { name: String::new(), ty, offset: self.members[index].offset };
        Some(self.read.as_ref()?(ir, index, &member, steps))
    }
}
