//! What a renderer must know to run a module: its entry points, what they bind, and how their blocks are laid out.

/// The parameter of one kind of decoration.
macro_rules! decoration {
    ($module:expr, $subject:expr, $name:ident) => {
        $module
            .decorations($subject)
            .find_map(|it| if let Decoration::$name(number) = it { Some(number) } else { None })
    };
}

pub(crate) mod defaults;

use crate::builtin::types::{self, Array, Integer, RuntimeArray, Struct};
use crate::builtin::{self, Decoration, ExecutionModel, GlobalVariable, StorageClass};
use crate::ir::{Module, Number, Scalar, Subject, Type, Value};
use defaults::{Defaults, Extent};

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

/// An input or an output of a stage. Each member of a block is one.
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

/// A constant that the client can set when it makes a pipeline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpecConstant<'m> {
    /// Its name, or nothing.
    pub name: &'m str,
    /// The id that it is set by.
    pub id: u32,
    /// Its type, which has one lane.
    pub numbers: Numbers,
    /// Its value if it is not set.
    pub default: Number,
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
    /// The bytes up to the end of the last member, where an array of any length counts as empty. One whose length
    /// is a specialisation constant has its default.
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

impl Module {
    /// The entry points, in order.
    pub fn entry_points(&self) -> impl Iterator<Item = EntryPoint<'_>> {
        let defaults = Defaults::of(self);
        self.ops::<builtin::EntryPoint>().map(move |entry| {
            let ports = |class| {
                let variables = entry.interface(self).into_iter();
                let variables = variables.filter(|&variable| self.storage_class(self.type_of(variable)) == Some(class));
                let mut ports: Vec<_> = variables.flat_map(|variable| self.ports(variable, &defaults)).collect();
                ports.sort_by_key(|port| port.location);
                ports
            };
            let fixed = |extent| if let Extent::Fixed(count) = extent { Some(count) } else { None };
            let workgroup_size =
                self.workgroup_extents(entry).and_then(|[x, y, z]| Some([fixed(x)?, fixed(y)?, fixed(z)?]));
            let name = self.string_operand(entry.op).map_or("", |name| self.string(name));
            let inputs = ports(StorageClass::Input);
            let outputs = ports(StorageClass::Output);
            EntryPoint { name, model: entry.model(self), workgroup_size, inputs, outputs }
        })
    }

    /// All that the module declares at a binding, by set and then by slot.
    pub fn bindings(&self) -> impl Iterator<Item = Binding<'_>> {
        let defaults = Defaults::of(self);
        let mut bindings: Vec<_> = self.ops::<GlobalVariable>().filter_map(|it| self.binding(it, &defaults)).collect();
        bindings.sort_by_key(|binding| (binding.group, binding.slot));
        bindings.into_iter()
    }

    /// The layout of the push constants, if there are any. With several entry points, that of the first block.
    pub fn push_constants(&self) -> Option<Block<'_>> {
        let variable = self.ops::<GlobalVariable>().find(|it| it.storage_class(self) == StorageClass::PushConstant)?;
        Some(self.block_layout(self.pointee(self.type_of(variable.result(self)))?, &Defaults::of(self)))
    }

    /// The specialisation constants that a client can set, by id.
    pub fn spec_constants(&self) -> impl Iterator<Item = SpecConstant<'_>> {
        let defaults = Defaults::of(self);
        let describe = |value| {
            let id = decoration!(self, value, SpecId)?;
            let numbers = self.numbers(self.type_of(value))?;
            Some(SpecConstant { name: self.first_name(value), id, numbers, default: defaults.number(value)? })
        };
        let mut all: Vec<_> = self.ops_in(self.body()).filter_map(|op| describe(self.result(op)?)).collect();
        all.sort_by_key(|constant| constant.id);
        all.into_iter()
    }

    fn first_name(&self, subject: impl Into<Subject>) -> &str {
        self.names(subject).next().unwrap_or("")
    }

    fn numbers(&self, ty: Type) -> Option<Numbers> {
        let lane = self.type_as::<types::Vector>(ty).map_or(ty, |vector| vector.element);
        let is_signed = self.type_as::<Integer>(lane).is_some_and(|integer| integer.signed);
        Some(Numbers { scalar: self.scalar(lane)?, is_signed, lanes: self.lanes(ty) })
    }

    /// One port, or one for each member of a block. Some stages have an array of blocks, with one for each vertex.
    fn ports(&self, variable: Value, defaults: &Defaults) -> Vec<Port<'_>> {
        let Some(ty) = self.pointee(self.type_of(variable)) else { return Vec::new() };
        let mut next = decoration!(self, variable, Location);
        let block = self.type_as::<Array>(ty).map_or(ty, |array| array.element);
        let is_block = self.decorations(block).any(|it| it == Decoration::Block);
        let Some(Struct { members }) = self.type_as(block).filter(|_| is_block) else {
            let name = self.first_name(variable);
            return Vec::from_iter(next.map(|location| Port { name, location, numbers: self.numbers(ty) }));
        };
        let port = |(index, ty)| {
            let member = Subject::Member(block, index);
            let location = decoration!(self, member, Location).or(next)?;
            next = self.location_count(ty, defaults).and_then(|count| location.checked_add(count));
            Some(Port { name: self.first_name(member), location, numbers: self.numbers(ty) })
        };
        (0..).zip(members).filter_map(port).collect()
    }

    /// How many locations a `ty` takes, if that is a number that any device could have.
    fn location_count(&self, ty: Type, defaults: &Defaults) -> Option<u32> {
        const MOST_PARTS: usize = 1 << 12;
        let mut count = 0u64;
        let mut pending = vec![(ty, 1u64)];
        for _ in 0..MOST_PARTS {
            let Some((ty, copies)) = pending.pop() else { return count.try_into().ok() };
            if let Some(Numbers { scalar, lanes, .. }) = self.numbers(ty) {
                count = count.checked_add(copies.checked_mul((scalar.width() * lanes).div_ceil(128).into())?)?;
            } else if let Some(Struct { members }) = self.type_as(ty) {
                pending.extend(members.into_iter().map(|member| (member, copies)));
            } else {
                pending.push((self.member_type(ty, 0)?, copies.checked_mul(defaults.member_count(ty)?)?));
            }
        }
        None
    }

    fn binding(&self, variable: GlobalVariable, defaults: &Defaults) -> Option<Binding<'_>> {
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
                Resource::Uniform(self.block_layout(ty, defaults))
            }
            (StorageClass::Uniform | StorageClass::StorageBuffer, ..) => {
                Resource::Storage(self.block_layout(ty, defaults), access)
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

    fn block_layout(&self, block: Type, defaults: &Defaults) -> Block<'_> {
        let types = self.type_as::<Struct>(block).map_or(Vec::new(), |block| block.members);
        let members = (0..).zip(types).map(|(index, ty)| {
            let member = Subject::Member(block, index);
            let offset = decoration!(self, member, Offset).unwrap_or(0);
            Member { name: self.first_name(member), offset, numbers: self.numbers(ty), ty }
        });
        Block { size: defaults.byte_size(block), members: members.collect() }
    }
}
