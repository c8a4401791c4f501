//! Entry points. Each takes its inputs as arguments, calls the module's function, and returns the outputs in a struct.

use naga::{Binding, ConservativeDepth, EarlyDepthTest, Expression, FunctionResult, Interpolation, Sampling, Scalar};
use naga::{ScalarKind, ShaderStage, Span, Statement, VectorSize};
use spirula_ops::{self as spirv, BuiltIn, Decoration, EntryPoint, ExecutionMode, ExecutionModel, StorageClass, types};
use spirula_runtime::__private::Extent;
use spirula_runtime::ir::{Subject, Type, Value};

use super::body::Body;
use super::calls::{Input, Instance};
use super::types::{Fields, Numeric};
use super::{Expr, Outcome, Translator, refuse};
use crate::Language;

/// The decorations of an input or an output, or of a part of one.
#[derive(Clone, Default)]
struct Slot {
    name: Option<String>,
    built_in: Option<BuiltIn>,
    interpolation: Option<Interpolation>,
    sampling: Option<Sampling>,
    is_invariant: bool,
    blend_source: Option<u32>,
}

/// An entry point being built.
struct Entry<'a, 'm> {
    body: Body<'a, 'm>,
    stage: ShaderStage,
    /// The location of the next part that has none of its own.
    location: Option<u32>,
    outputs: Fields,
    results: Vec<Expr>,
}

impl Translator<'_> {
    pub(super) fn entry_point(&mut self, entry: EntryPoint) -> Outcome {
        let ir = self.ir;
        let stage = match entry.model(ir) {
            ExecutionModel::Vertex => ShaderStage::Vertex,
            ExecutionModel::Fragment => ShaderStage::Fragment,
            ExecutionModel::GLCompute => ShaderStage::Compute,
            other => return refuse(format!("it has no stage `{}`", other.name())),
        };
        let mut made = naga::EntryPoint {
            name: entry.name(ir),
            stage,
            early_depth_test: self.depth_test(entry)?,
            workgroup_size: [0; 3],
            workgroup_size_overrides: None,
            function: naga::Function::default(),
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        };
        if stage == ShaderStage::Compute {
            self.size_workgroups(entry, &mut made)?;
        }
        let body = Body::new(self, Some(made.name.clone()));
        let mut building = Entry { body, stage, location: None, outputs: Fields::new(), results: Vec::new() };
        building.build(entry)?;
        made.function = building.body.finish();
        self.out.entry_points.push(made);
        Ok(())
    }

    /// Also refuses the modes that would be lost.
    fn depth_test(&self, entry: EntryPoint) -> Outcome<Option<EarlyDepthTest>> {
        let ir = self.ir;
        let mut test = None;
        for op in ir.ops::<spirv::SetExecutionMode>().filter(|op| op.function(ir) == entry.function(ir)) {
            let allow = |conservative| Some(EarlyDepthTest::Allow { conservative });
            match op.mode(ir) {
                ExecutionMode::EarlyFragmentTests if self.language != Language::Glsl => {
                    return refuse("it can't ask for `EarlyFragmentTests`");
                }
                ExecutionMode::EarlyFragmentTests => test = Some(EarlyDepthTest::Force),
                // These are promises, which only GLSL can pass on.
                ExecutionMode::DepthGreater if self.language == Language::Glsl => {
                    test = test.or(allow(ConservativeDepth::GreaterEqual))
                }
                ExecutionMode::DepthLess if self.language == Language::Glsl => {
                    test = test.or(allow(ConservativeDepth::LessEqual))
                }
                ExecutionMode::DepthGreater | ExecutionMode::DepthLess | ExecutionMode::DepthUnchanged => {}
                ExecutionMode::OriginUpperLeft | ExecutionMode::DepthReplacing | ExecutionMode::LocalSize(..) => {}
                // `floats.rs` does what can be done for these.
                ExecutionMode::SignedZeroInfNanPreserve(_) | ExecutionMode::RoundingModeRTE(_) => {}
                ExecutionMode::DenormPreserve(_) | ExecutionMode::DenormFlushToZero(_) => {}
                ExecutionMode::MaximallyReconvergesKHR | ExecutionMode::SubgroupUniformControlFlowKHR => {}
                other => return refuse(format!("it has no mode `{}`", other.name())),
            }
        }
        Ok(test)
    }

    fn size_workgroups(&mut self, entry: EntryPoint, made: &mut naga::EntryPoint) -> Outcome {
        let Some(extents) = self.ir.workgroup_extents(entry) else { return refuse("its workgroups have no size") };
        let mut overrides = [None; 3];
        for ((extent, size), open) in extents.into_iter().zip(&mut made.workgroup_size).zip(&mut overrides) {
            let Some(default) = self.defaults.extent(extent) else { return refuse("its size can't be worked out") };
            *size = default;
            if let Extent::Specialised(value) = extent {
                let expression = self.overriding(value)?.map(Expression::Override);
                *open = expression.map(|it| self.out.global_expressions.append(it, Span::UNDEFINED));
            }
        }
        made.workgroup_size_overrides = overrides.iter().any(Option::is_some).then_some(overrides);
        Ok(())
    }
}

impl Entry<'_, '_> {
    fn build(&mut self, entry: EntryPoint) -> Outcome {
        let ir = self.body.ir;
        let callee = self.body.shared.callee(Instance { function: entry.function(ir), arguments: Vec::new() })?;
        let interface = entry.interface(ir);
        let of_class =
            |class| interface.iter().copied().filter(move |&it| ir.storage_class(ir.type_of(it)) == Some(class));
        // Direct3D matches the stages by all their locations, so even an unused one is declared.
        let has_location = |&variable: &Value| !ir.decorations(variable).any(|it| matches!(it, Decoration::BuiltIn(_)));
        let unused = of_class(StorageClass::Input).filter(has_location).map(Input::Variable);
        let mut arguments = Vec::new();
        for input in callee.inputs.iter().copied().chain(unused.filter(|it| !callee.inputs.contains(it))) {
            arguments.push(match input {
                Input::Variable(variable) => {
                    let slot = self.slot(&Slot::default(), variable.into())?;
                    self.input(self.body.shared.member_behind(variable)?, &slot)?
                }
                Input::Unknown => self.unknown(),
            });
        }
        arguments.truncate(callee.inputs.len());
        of_class(StorageClass::Output).try_for_each(|variable| self.body.shared.global(variable).map(drop))?;
        for variable in self.body.shared.late_variables.clone() {
            let initial = self.body.operands(variable.op)?[0];
            self.body.store_through(variable.result(ir), initial)?;
        }
        self.body.push(Statement::Call { function: callee.function, arguments, result: None });
        for variable in of_class(StorageClass::Output) {
            let slot = self.slot(&Slot::default(), variable.into())?;
            let value = self.body.load_through(variable)?;
            self.output(variable, &[], self.body.shared.member_behind(variable)?, value, &slot)?;
        }
        self.finish()
    }

    fn slot(&mut self, outer: &Slot, subject: Subject) -> Outcome<Slot> {
        let mut slot = Slot { name: self.body.shared.name(subject).or(outer.name.clone()), ..outer.clone() };
        for decoration in self.body.ir.decorations(subject) {
            match decoration {
                // naga takes GLSL's array for a word.
                Decoration::BuiltIn(BuiltIn::SampleMask) if self.body.shared.language == Language::Glsl => {
                    return refuse("it has no built-in `SampleMask`");
                }
                Decoration::BuiltIn(built_in) => slot.built_in = Some(built_in),
                Decoration::Location(location) => self.location = Some(location),
                Decoration::Flat => slot.interpolation = Some(Interpolation::Flat),
                Decoration::NoPerspective => slot.interpolation = Some(Interpolation::Linear),
                Decoration::Centroid => slot.sampling = Some(Sampling::Centroid),
                Decoration::Sample => slot.sampling = Some(Sampling::Sample),
                Decoration::Invariant => slot.is_invariant = true,
                Decoration::Index(index @ 1..) => slot.blend_source = Some(index),
                Decoration::Component(1..) | Decoration::PerVertexKHR | Decoration::PerPrimitiveEXT => {
                    return refuse(format!("its inputs and outputs can't have `{}`", decoration.name()));
                }
                _ => {}
            }
        }
        Ok(slot)
    }

    /// The members of an input or an output, unless it is bound as a whole.
    fn parts(&self, ty: Type, slot: &Slot) -> Outcome<Option<std::ops::Range<u32>>> {
        let is_whole = slot.built_in.is_some() || self.body.ir.lane_scalar(ty).is_some();
        (!is_whole).then(|| self.body.members(ty)).transpose()
    }

    fn member_slot(&mut self, ty: Type, index: u32, slot: &Slot) -> Outcome<Slot> {
        if self.body.ir.type_is::<types::Struct>(ty) {
            self.slot(slot, Subject::Member(ty, index))
        } else {
            Ok(slot.clone())
        }
    }

    fn next_location(&mut self, ty: Type, slot: &Slot, is_interpolated: bool) -> Outcome<Binding> {
        let like = self.body.shared.numeric(ty)?;
        let Some(location) = self.location else { return refuse("an input or an output has no location") };
        self.location = location.checked_add((like.bits() * like.lanes()).div_ceil(128));
        let is_flat = like.is_integer() || slot.interpolation == Some(Interpolation::Flat);
        let interpolation =
            if is_flat { Interpolation::Flat } else { slot.interpolation.unwrap_or(Interpolation::Perspective) };
        Ok(Binding::Location {
            location,
            interpolation: is_interpolated.then_some(interpolation),
            sampling: slot.sampling.filter(|_| is_interpolated && !is_flat),
            blend_src: slot.blend_source,
            per_primitive: false,
        })
    }

    fn argument(&mut self, name: Option<String>, like: Numeric, binding: Binding) -> Expr {
        let arguments = &self.body.function.arguments;
        if let Some(known) = arguments.iter().position(|it| it.binding.as_ref() == Some(&binding)) {
            return self.body.append(Expression::FunctionArgument(known as u32));
        }
        let ty = self.body.shared.numeric_type(like);
        let argument = self.body.parameter(name, ty);
        self.body.function.arguments.last_mut().into_iter().for_each(|last| last.binding = Some(binding.clone()));
        argument
    }

    fn input(&mut self, ty: Type, slot: &Slot) -> Outcome<Expr> {
        let declared = self.body.shared.ty(ty)?;
        if let Some(parts) = self.parts(ty, slot)? {
            let mut members = Vec::new();
            for index in parts {
                let slot = self.member_slot(ty, index, slot)?;
                members.push(self.input(self.body.shared.member(ty, index)?, &slot)?);
            }
            return Ok(self.body.compose(declared, members));
        }
        let Some(built_in) = slot.built_in else {
            let binding = self.next_location(ty, slot, self.stage == ShaderStage::Fragment)?;
            return Ok(self.argument(slot.name.clone(), self.body.shared.numeric(ty)?, binding));
        };
        let binding = Binding::BuiltIn(translated(built_in, false)?);
        // The mask of samples is an array of one word.
        let own = self.body.ir.member_type(ty, 0).filter(|_| built_in == BuiltIn::SampleMask).unwrap_or(ty);
        let like = self.body.shared.numeric(own)?;
        let given = if like.is_integer() { Numeric { scalar: Scalar::U32, ..like } } else { like };
        let given = self.argument(slot.name.clone(), given, binding);
        let value = self.body.fit(given, own);
        Ok(if own == ty { value } else { self.body.compose(declared, vec![value]) })
    }

    /// A word from a built-in that every invocation of the stage has.
    fn unknown(&mut self) -> Expr {
        let (built_in, scalar, size) = match self.stage {
            ShaderStage::Vertex => (naga::BuiltIn::VertexIndex, Scalar::U32, None),
            ShaderStage::Fragment => {
                (naga::BuiltIn::Position { invariant: false }, Scalar::F32, Some(VectorSize::Quad))
            }
            _ => (naga::BuiltIn::WorkGroupId, Scalar::U32, Some(VectorSize::Tri)),
        };
        let whole = self.argument(Some("unknown".into()), Numeric { scalar, size }, Binding::BuiltIn(built_in));
        let first = self.body.lane(whole, 0);
        self.body.cast(first, ScalarKind::Uint)
    }

    fn output(&mut self, variable: Value, path: &[u32], ty: Type, mut value: Expr, slot: &Slot) -> Outcome {
        if let Some(mut parts) = self.parts(ty, slot)? {
            return parts.try_for_each(|index| {
                let slot = self.member_slot(ty, index, slot)?;
                let member = self.body.index(value, index);
                self.output(variable, &[path, &[index]].concat(), self.body.shared.member(ty, index)?, member, &slot)
            });
        }
        let binding = match slot.built_in {
            None => self.next_location(ty, slot, self.stage == ShaderStage::Vertex)?,
            Some(built_in) if !self.is_needed(built_in, variable, path) => return Ok(()),
            Some(BuiltIn::ClipDistance | BuiltIn::CullDistance) if self.body.shared.language == Language::Hlsl => {
                return refuse("naga writes no array of `ClipDistance` or `CullDistance`");
            }
            Some(BuiltIn::PointSize) if !self.has_point_size() => return refuse("its `PointSize` is always 1"),
            Some(built_in) => Binding::BuiltIn(translated(built_in, slot.is_invariant)?),
        };
        if slot.built_in == Some(BuiltIn::SampleMask) {
            let word = if self.body.ir.scalar(ty).is_some() { value } else { self.body.index(value, 0) };
            value = self.body.cast(word, ScalarKind::Uint);
        }
        self.add_result(slot.name.clone(), value, binding)
    }

    fn has_point_size(&self) -> bool {
        matches!(self.body.shared.language, Language::Glsl | Language::Msl)
    }

    /// GLSL declares all the built-in outputs, and one that nothing writes must not be given.
    fn is_needed(&self, built_in: BuiltIn, variable: Value, path: &[u32]) -> bool {
        let shared = &self.body.shared;
        let writes = shared.usage.written.get(&variable).into_iter().flatten();
        let mut writes = writes.filter(|write| write.path.starts_with(path) || path.starts_with(&write.path));
        match built_in {
            BuiltIn::Position => true,
            BuiltIn::PointSize if !self.has_point_size() => writes.any(|it| !it.is_one),
            _ => writes.next().is_some(),
        }
    }

    fn add_result(&mut self, name: Option<String>, value: Expr, binding: Binding) -> Outcome {
        let ty = self.body.type_of(value);
        self.body.shared.add_field(&mut self.outputs, name, ty)?;
        self.outputs.members.last_mut().into_iter().for_each(|last| last.binding = Some(binding.clone()));
        self.results.push(value);
        Ok(())
    }

    fn finish(&mut self) -> Outcome {
        let is_position =
            |it: &naga::StructMember| matches!(it.binding, Some(Binding::BuiltIn(naga::BuiltIn::Position { .. })));
        if self.stage == ShaderStage::Vertex && !self.outputs.members.iter().any(is_position) {
            let origin = self.body.splat(Numeric { scalar: Scalar::F32, size: Some(VectorSize::Quad) }, 0);
            self.add_result(None, origin, Binding::BuiltIn(naga::BuiltIn::Position { invariant: false }))?;
        }
        if self.results.is_empty() {
            return Ok(());
        }
        let mut outputs = std::mem::replace(&mut self.outputs, Fields::new());
        // If one colour is the second source of a blend, the other must say that it is the first.
        let mut sources = Vec::from_iter(outputs.members.iter_mut().filter_map(|member| match &mut member.binding {
            Some(Binding::Location { blend_src, .. }) => Some(blend_src),
            _ => None,
        }));
        if sources.iter().any(|source| source.is_some()) {
            sources.iter_mut().for_each(|source| _ = source.get_or_insert(0));
        }
        let ty = self.body.shared.struct_type(Some("Outputs".into()), outputs);
        self.body.function.result = Some(FunctionResult { ty, binding: None });
        let value = Some(self.body.compose(ty, std::mem::take(&mut self.results)));
        self.body.push(Statement::Return { value });
        Ok(())
    }
}

fn translated(built_in: BuiltIn, invariant: bool) -> Outcome<naga::BuiltIn> {
    use naga::BuiltIn as Theirs;
    Ok(match built_in {
        BuiltIn::Position | BuiltIn::FragCoord => Theirs::Position { invariant },
        BuiltIn::PointSize => Theirs::PointSize,
        BuiltIn::ClipDistance => Theirs::ClipDistances,
        BuiltIn::CullDistance => Theirs::CullDistance,
        BuiltIn::VertexIndex => Theirs::VertexIndex,
        BuiltIn::InstanceIndex => Theirs::InstanceIndex,
        BuiltIn::BaseVertex => Theirs::BaseVertex,
        BuiltIn::BaseInstance => Theirs::BaseInstance,
        BuiltIn::DrawIndex => Theirs::DrawIndex,
        BuiltIn::ViewIndex => Theirs::ViewIndex,
        BuiltIn::FragDepth => Theirs::FragDepth,
        BuiltIn::PointCoord => Theirs::PointCoord,
        BuiltIn::FrontFacing => Theirs::FrontFacing,
        BuiltIn::PrimitiveId => Theirs::PrimitiveIndex,
        BuiltIn::BaryCoordKHR => Theirs::Barycentric { perspective: true },
        BuiltIn::BaryCoordNoPerspKHR => Theirs::Barycentric { perspective: false },
        BuiltIn::SampleId => Theirs::SampleIndex,
        BuiltIn::SampleMask => Theirs::SampleMask,
        BuiltIn::GlobalInvocationId => Theirs::GlobalInvocationId,
        BuiltIn::LocalInvocationId => Theirs::LocalInvocationId,
        BuiltIn::LocalInvocationIndex => Theirs::LocalInvocationIndex,
        BuiltIn::WorkgroupId => Theirs::WorkGroupId,
        BuiltIn::NumWorkgroups => Theirs::NumWorkGroups,
        BuiltIn::NumSubgroups => Theirs::NumSubgroups,
        BuiltIn::SubgroupId => Theirs::SubgroupId,
        BuiltIn::SubgroupSize => Theirs::SubgroupSize,
        BuiltIn::SubgroupLocalInvocationId => Theirs::SubgroupInvocationId,
        other => return refuse(format!("it has no built-in `{}`", other.name())),
    })
}
