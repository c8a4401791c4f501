//! The variables that a shader's values pass through.

use crate::edit::words::from_words;
use crate::layout::Marks;
use crate::stage::Group;
use crate::targets::common::abi::Global;
use crate::targets::common::memory::load_through;
use spirula_ops::{self as spirv, BuiltIn, Decoration, StorageClass, types};
use spirula_runtime::ir::{Builder, Module, Type, Value};

/// What the ports of one value have in common.
#[derive(Clone, Copy)]
pub struct Side {
    pub class: StorageClass,
    /// Set if each is an array, with an element for each vertex or primitive.
    pub count: Option<u32>,
    pub rate: Rate,
    /// Whether the rasterizer is at the other end, so that they say how they are interpolated.
    pub is_interpolated: bool,
    /// Whether y is the other way up in the pipeline than in the source.
    pub flips: bool,
    pub culls_by_branch: bool,
}

/// What there is one value for.
#[derive(Clone, Copy, PartialEq)]
pub enum Rate {
    Vertex,
    Patch,
    Primitive,
}

/// An input or an output.
pub struct Port {
    pub group: Group,
    side: Side,
    /// A built-in is declared at its first use, since a stage may not have each that the type does.
    variable: Option<Value>,
}

impl Port {
    pub fn new(module: &mut Module, group: Group, side: Side) -> Self {
        let mut this = Self { group, side, variable: None };
        if this.group.marks.built_in.is_none() {
            this.variable(module);
        }
        this
    }

    fn lane_type(&self, module: &mut Module) -> Type {
        match self.group.marks.built_in {
            Some(BuiltIn::CullPrimitiveEXT) => module.bool_type(),
            Some(_) if !self.group.is_float() => module.int_type(32),
            _ => lane_type(module, &self.group),
        }
    }

    /// The type for one vertex.
    fn ty(&self, module: &mut Module) -> Type {
        let lane = self.lane_type(module);
        match self.group.lanes as u32 {
            lanes if self.group.is_array() => array(module, lane, lanes),
            1 => lane,
            lanes => module.vector_type(lane, lanes),
        }
    }

    fn variable(&mut self, module: &mut Module) -> Value {
        if let Some(variable) = self.variable {
            return variable;
        }
        let own = self.ty(module);
        let ty = self.side.count.map_or(own, |count| array(module, own, count));
        let variable = module.add_global(self.side.class, ty);
        self.decorations().into_iter().for_each(|decoration| module.decorate(variable, decoration));
        match self.group.marks.built_in {
            Some(built_in) => module.add_name(variable, &format!("{built_in:?}")),
            None => module.add_name(variable, &self.group.name),
        }
        *self.variable.insert(variable)
    }

    fn decorations(&self) -> Vec<Decoration> {
        use BuiltIn::{PrimitiveLineIndicesEXT, PrimitivePointIndicesEXT, PrimitiveTriangleIndicesEXT};
        let marks = self.group.marks;
        let mut all = match (marks.built_in, marks.location) {
            (Some(it @ (PrimitivePointIndicesEXT | PrimitiveLineIndicesEXT | PrimitiveTriangleIndicesEXT)), _) => {
                return vec![Decoration::BuiltIn(it)];
            }
            (Some(built_in), _) => vec![Decoration::BuiltIn(built_in)],
            (None, place) => {
                let place = place.expect("each group has been located");
                let component = (place.component > 0).then_some(Decoration::Component(place.component));
                [Decoration::Location(place.index)].into_iter().chain(component).collect()
            }
        };
        match self.side.rate {
            Rate::Vertex => {}
            Rate::Patch => all.push(Decoration::Patch),
            Rate::Primitive => all.push(Decoration::PerPrimitiveEXT),
        }
        match marks {
            _ if !self.side.is_interpolated || marks.built_in.is_some() => {}
            _ if marks.has(Marks::FLAT) || !self.group.is_float() => all.push(Decoration::Flat),
            _ => {
                let point = if marks.has(Marks::SAMPLE) { Decoration::Sample } else { Decoration::Centroid };
                all.extend(marks.has(Marks::SAMPLE.and(Marks::CENTROID)).then_some(point));
                all.extend(marks.has(Marks::LINEAR).then_some(Decoration::NoPerspective));
            }
        }
        all
    }

    fn pointer(&mut self, ir: &mut Builder, index: Value) -> Value {
        let global = Global { variable: self.variable(ir), class: self.side.class };
        let ty = self.ty(ir);
        if self.side.count.is_some() { global.at(ir, ty, &[index]) } else { global.variable }
    }

    /// A `lane` on its way in or out.
    fn oriented(&self, ir: &mut Builder, lane: usize, value: Value) -> Value {
        let is_negated = self.side.flips && lane == 1 && self.group.marks.built_in == Some(BuiltIn::Position);
        if is_negated { ir.compute(spirv::FNegate::DESCRIPTOR, ir.type_of(value), &[value]) } else { value }
    }

    pub fn load(&mut self, ir: &mut Builder, index: Value, lane: usize, wanted: Type) -> Value {
        let pointer = self.pointer(ir, index);
        let own = self.lane_type(ir);
        let mut value = load_through(ir, pointer);
        if ir.type_of(value) != own {
            value = spirv::CompositeExtract::build(ir, own, value, &[lane as u32]).result(ir);
        }
        let value = self.oriented(ir, lane, value);
        from_words(ir, wanted, &[value])
    }

    pub fn store(&mut self, ir: &mut Builder, index: Value, scalars: &[Value]) {
        let own = self.lane_type(ir);
        let ty = self.ty(ir);
        let convert = |(lane, &scalar)| match ir.type_is::<types::Bool>(own) {
            true => {
                let zero = ir.constant(0u32);
                spirv::INotEqual::build(ir, own, scalar, zero).result(ir)
            }
            false => {
                let value = from_words(ir, own, &[scalar]);
                self.oriented(ir, lane, value)
            }
        };
        let lanes: Vec<_> = scalars.iter().enumerate().map(convert).collect();
        let value = if ty == own { lanes[0] } else { spirv::CompositeConstruct::build(ir, ty, &lanes).result(ir) };
        if self.side.culls_by_branch && ir.type_is::<types::Bool>(ty) {
            let void = ir.void_type();
            let parameters = [ir.type_of(index), ty];
            let callee = self.define_branching_store(ir.define_function("cull", &parameters, void));
            spirv::FunctionCall::build(ir, void, callee, &[index, value]);
            return;
        }
        let pointer = self.pointer(ir, index);
        spirv::Store::build(ir, pointer, value, None);
    }

    /// Makes `ir` a function of an index and a `bool`.
    fn define_branching_store(&mut self, mut ir: Builder) -> Value {
        let [index, flag] = [0, 1].map(|at| ir.parameter(at));
        let pointer = self.pointer(&mut ir, index);
        let [then, otherwise, merge] = [(); 3].map(|()| ir.create_block(&[]));
        spirv::SelectionMerge::build(&mut ir, merge, spirv::SelectionControl::DontFlatten);
        spirv::BranchConditional::build(&mut ir, flag, then.into(), otherwise.into(), &[]);
        for (arm, value) in [(then, true), (otherwise, false)] {
            ir.switch_to(arm);
            let value = ir.constant(value);
            spirv::Store::build(&mut ir, pointer, value, None);
            spirv::Branch::build(&mut ir, merge.into());
        }
        spirv::Return::build(&mut ir.at_end(merge));
        ir.function().result(&ir)
    }

    pub fn clear(&mut self, ir: &mut Builder, index: Value) {
        let ty = self.ty(ir);
        let zeros = ir.constant_null(ty);
        let pointer = self.pointer(ir, index);
        spirv::Store::build(ir, pointer, zeros, None);
    }
}

fn array(module: &mut Module, element: Type, len: u32) -> Type {
    let length = module.constant(len);
    module.intern(types::Array { element, length })
}

/// The sign of a variable must be that of its vertex format or its target.
pub fn lane_type(module: &mut Module, group: &Group) -> Type {
    if group.is_float() {
        module.float_type(32)
    } else {
        module.intern(types::Integer { width: 32, signed: group.is_signed() })
    }
}
