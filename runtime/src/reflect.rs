//! What a renderer must know to run a module: its entry points, what they bind, and how their blocks are laid out.

use crate::builtin::types::{self, Array, Integer, Matrix, RuntimeArray, Struct};
use crate::builtin::{self, Decoration, ExecutionMode, ExecutionModel, GlobalVariable, StorageClass};
use crate::ir::{Module, Scalar, Subject, Type, Value};

/// A place where a module can be started.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntryPoint<'m> {
    /// The name to give the driver.
    pub name: &'m str,
    /// Its stage.
    pub model: ExecutionModel,
    /// The invocations in a workgroup, if it has workgroups and their size is no specialisation constant.
    pub workgroup_size: Option<[u32; 3]>,
    /// Its inputs that have a location, in order of that. For the vertex stage they are the attributes.
    pub inputs: Vec<Port<'m>>,
    /// The same for its outputs. For the fragment stage they are the colour targets.
    pub outputs: Vec<Port<'m>>,
}

/// An input or an output of a stage.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Port<'m> {
    /// Its name, or nothing.
    pub name: &'m str,
    /// Its first location.
    pub location: u32,
    /// Its type, if that is a scalar or a vector.
    pub numbers: Option<Numbers>,
}

/// A scalar or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Numbers {
    /// The kind and width of each.
    pub scalar: Scalar,
    /// Whether they are integers that are declared with a sign.
    pub is_signed: bool,
    /// How many there are.
    pub lanes: u32,
}

/// Something that a descriptor set provides.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Binding<'m> {
    /// Its name, or nothing.
    pub name: &'m str,
    /// Its descriptor set, which WebGPU calls a group.
    pub group: u32,
    /// Its binding in that set.
    pub slot: u32,
    /// What it is.
    pub resource: Resource<'m>,
    /// The number of descriptors: 1 unless it is an array, and `None` if the client chooses.
    pub count: Option<u64>,
}

/// What a binding is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Resource<'m> {
    /// A uniform buffer.
    Uniform(Block<'m>),
    /// A storage buffer.
    Storage(Block<'m>, Access),
    /// An image to sample, or an input attachment.
    Texture(types::Image),
    /// An image to read or write.
    StorageTexture(types::Image, Access),
    /// A sampler.
    Sampler,
    /// An image together with its sampler.
    SampledTexture(types::Image),
    /// A handle of another type, such as an acceleration structure.
    Other(Type),
}

/// What a module says that it may do to a storage buffer or image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// It may read.
    pub reads: bool,
    /// It may write.
    pub writes: bool,
}

/// The layout of a buffer or of the push constants.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Block<'m> {
    /// The bytes up to the end of the last member, where an array of any length counts as empty.
    pub size: u64,
    /// Its members, in order.
    pub members: Vec<Member<'m>>,
}

/// One member of a [`Block`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member<'m> {
    /// Its name, or nothing.
    pub name: &'m str,
    /// Its first byte.
    pub offset: u32,
    /// Its type, if that is a scalar or a vector.
    pub numbers: Option<Numbers>,
    /// Its type in the module.
    pub ty: Type,
}

/// The parameter of one kind of decoration.
macro_rules! decoration {
    ($module:expr, $subject:expr, $name:ident) => {
        $module
            .decorations($subject)
            .find_map(|it| if let Decoration::$name(number) = it { Some(number) } else { None })
    };
}

impl Module {
    /// The entry points, in order.
    pub fn entry_points(&self) -> impl Iterator<Item = EntryPoint<'_>> {
        self.ops::<builtin::EntryPoint>().map(|entry| {
            let function = entry.function(self);
            let ports = |class| {
                let variables = entry.interface(self).into_iter();
                let variables = variables.filter(|&variable| self.storage_class(self.type_of(variable)) == Some(class));
                let mut ports: Vec<_> = variables.filter_map(|variable| self.port(variable)).collect();
                ports.sort_by_key(|port| port.location);
                ports
            };
            let modes = self.ops::<builtin::SetExecutionMode>().map(|op| (op.function(self), op.mode(self)));
            let by_id = self.ops::<builtin::SetExecutionModeId>().map(|op| (op.function(self), op.mode(self)));
            let workgroup_size =
                modes.chain(by_id).filter(|(of, _)| *of == function).find_map(|(_, mode)| match mode {
                    ExecutionMode::LocalSize(x, y, z) => Some([x, y, z]),
                    ExecutionMode::LocalSizeId(x, y, z) => {
                        let edge = |edge| self.constant_bits(edge)?.try_into().ok();
                        Some([edge(x)?, edge(y)?, edge(z)?])
                    }
                    _ => None,
                });
            let name = self.string_operand(entry.op).map_or("", |name| self.string(name));
            let inputs = ports(StorageClass::Input);
            let outputs = ports(StorageClass::Output);
            EntryPoint { name, model: entry.model(self), workgroup_size, inputs, outputs }
        })
    }

    /// All that the module declares at a binding, by set and then by slot.
    pub fn bindings(&self) -> impl Iterator<Item = Binding<'_>> {
        let mut bindings: Vec<_> = self.ops::<GlobalVariable>().filter_map(|it| self.binding(it)).collect();
        bindings.sort_by_key(|binding| (binding.group, binding.slot));
        bindings.into_iter()
    }

    /// The layout of the push constants, if there are any. With several entry points, that of the first block.
    pub fn push_constants(&self) -> Option<Block<'_>> {
        let variable = self.ops::<GlobalVariable>().find(|it| it.storage_class(self) == StorageClass::PushConstant)?;
        Some(self.block_layout(self.pointee(self.type_of(variable.result(self)))?))
    }

    fn first_name(&self, subject: impl Into<Subject>) -> &str {
        self.names(subject).next().unwrap_or("")
    }

    fn numbers(&self, ty: Type) -> Option<Numbers> {
        let lane = self.type_as::<types::Vector>(ty).map_or(ty, |vector| vector.element);
        let is_signed = self.type_as::<Integer>(lane).is_some_and(|integer| integer.signed);
        Some(Numbers { scalar: self.scalar(lane)?, is_signed, lanes: self.lanes(ty) })
    }

    fn port(&self, variable: Value) -> Option<Port<'_>> {
        let numbers = self.pointee(self.type_of(variable)).and_then(|ty| self.numbers(ty));
        Some(Port { name: self.first_name(variable), location: decoration!(self, variable, Location)?, numbers })
    }

    fn binding(&self, variable: GlobalVariable) -> Option<Binding<'_>> {
        let value = variable.result(self);
        let class = variable.storage_class(self);
        let group = decoration!(self, value, DescriptorSet)?;
        let slot = decoration!(self, value, Binding)?;
        let mut ty = self.pointee(self.type_of(value)).unwrap_or(self.type_of(value));
        let mut count = Some(1);
        if self.type_is::<Array>(ty) || self.type_is::<RuntimeArray>(ty) {
            (ty, count) = (self.member_type(ty, 0)?, self.member_count(ty));
        }
        let is_all = |wanted: Decoration| {
            let has = |subject| self.decorations(subject).any(|it| it == wanted);
            has(value.into()) || self.type_is::<Struct>(ty) && self.subjects_of_type(ty).skip(1).all(has)
        };
        let access = Access { reads: !is_all(Decoration::NonReadable), writes: !is_all(Decoration::NonWritable) };
        let pair = self.type_as::<types::SampledImage>(ty).and_then(|pair| self.type_as(pair.image));
        let resource = match (class, self.type_as::<types::Image>(ty), pair) {
            (StorageClass::Uniform, ..) if self.decorations(ty).all(|it| it != Decoration::BufferBlock) => {
                Resource::Uniform(self.block_layout(ty))
            }
            (StorageClass::Uniform | StorageClass::StorageBuffer, ..) => {
                Resource::Storage(self.block_layout(ty), access)
            }
            (_, Some(image), _) if image.sampled == 2 && image.dim != builtin::Dim::SubpassData => {
                Resource::StorageTexture(image, access)
            }
            (_, Some(image), _) => Resource::Texture(image),
            (_, _, Some(image)) => Resource::SampledTexture(image),
            _ if self.type_is::<types::Sampler>(ty) => Resource::Sampler,
            _ => Resource::Other(ty),
        };
        Some(Binding { name: self.first_name(value), group, slot, resource, count })
    }

    fn block_layout(&self, block: Type) -> Block<'_> {
        let types = self.type_as::<Struct>(block).map_or(Vec::new(), |block| block.members);
        let members = (0..).zip(types).map(|(index, ty)| {
            let member = Subject::Member(block, index);
            let offset = decoration!(self, member, Offset).unwrap_or(0);
            Member { name: self.first_name(member), offset, numbers: self.numbers(ty), ty }
        });
        Block { size: self.byte_size(block), members: members.collect() }
    }

    /// The end of a struct is that of the member which starts last, so only one path through it is followed.
    fn byte_size(&self, mut ty: Type) -> u64 {
        let mut start = 0u64;
        let mut member = None;
        // A valid type holds no cycle but through pointers.
        for _ in 0..self.type_count() {
            let Some(fields) = self.type_as::<Struct>(ty) else { break };
            let subjects = (0..).zip(fields.members).map(|(index, inner)| (Subject::Member(ty, index), inner));
            let offset = |subject| decoration!(self, subject, Offset).unwrap_or(0);
            let Some((subject, inner)) = subjects.max_by_key(|&(subject, _)| offset(subject)) else { return start };
            (start, member, ty) = (start + u64::from(offset(subject)), Some(subject), inner);
        }
        let count = self.member_count(ty).unwrap_or(0);
        let own = if let Some(Numbers { scalar, lanes, .. }) = self.numbers(ty) {
            u64::from(scalar.width() / 8) * u64::from(lanes)
        } else if let (Some(matrix), Some(member)) = (self.type_is::<Matrix>(ty).then_some(ty), member) {
            let is_by_row = self.decorations(member).any(|it| it == Decoration::RowMajor);
            let rows = self.member_type(matrix, 0).map_or(0, |column| self.lanes(column));
            u64::from(decoration!(self, member, MatrixStride).unwrap_or(0))
                * if is_by_row { rows.into() } else { count }
        } else if self.storage_class(ty).is_some() {
            size_of::<u64>() as u64
        } else {
            count.saturating_mul(decoration!(self, ty, ArrayStride).unwrap_or(0).into())
        };
        start.saturating_add(own)
    }
}
