//! Converts the ops and types of one dialect into others.
//!
//! While patterns run, each value keeps its type, and a cast stands wherever the two kinds meet. So a pattern still sees
//! the types that its op was written with. When only legal ops are left, all values get their new types and the casts go.

use hashbrown::HashMap;
use spirula_macros::op;
use spirula_ops::ConstantNull;
use spirula_runtime::Error;
use spirula_runtime::ir::constraints::AnyType;
use spirula_runtime::ir::{Builder, Module, Op, OpHandle, OpKind, Operand, Rewrite, Type, TypeHandle, Value};
use std::ops::{Deref, DerefMut};

/// Patterns that still give illegal ops after this many rounds, or this many new ops for each, are taken to never end.
const MOST_ROUNDS: usize = 1000;
const GROWTH: usize = 256;
const MOST_NEW_OPS: usize = 1 << 20;

/// Stands between a value and a use that wants another type, until the conversion ends.
#[op(name = "builtin.unrealized_conversion_cast", traits(Pure), arguments(value: AnyType), results(result: AnyType))]
struct Cast;

type Legality<'a> = dyn Fn(&Module, Op) -> bool + 'a;
type TypeRule<'a> = dyn Fn(&mut Module, Type) -> Option<Type> + 'a;
type OpRule<'a> = dyn Fn(&mut Converter<'_, '_>, Op) -> Rewrite + 'a;

/// Which ops may stay, what becomes of each other one, and what becomes of types.
#[derive(Default)]
pub struct Conversion<'a> {
    legal: Vec<Box<Legality<'a>>>,
    types: Vec<Box<TypeRule<'a>>>,
    patterns: HashMap<OpKind, Vec<Box<OpRule<'a>>>>,
}

/// The builder that a pattern of a [`Conversion`] gets. It inserts just before the op.
pub struct Converter<'c, 'm> {
    ir: &'c mut Builder<'m>,
    types: &'c mut Types<'c>,
}

struct Types<'c> {
    rules: &'c [Box<TypeRule<'c>>],
    converted: &'c mut Converted,
}

#[derive(Default)]
struct Converted {
    types: HashMap<Type, Type>,
    /// The types whose fields are being converted, and whether one of those has led back to each.
    open: HashMap<Type, bool>,
    /// One that leads back to itself and has changed. The way back still leads to the old one.
    recursive: Option<Type>,
}

impl<'a> Conversion<'a> {
    /// One in which no op is legal yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets the ops stay whose names start with `dialect` and a dot, such as `"spirv"`.
    pub fn legal_dialect(self, dialect: &'a str) -> Self {
        self.legal_if(move |module, op| {
            module.descriptor(op).name.strip_prefix(dialect).is_some_and(|it| it.starts_with('.'))
        })
    }

    /// Lets the ops stay for which `is_legal` holds.
    pub fn legal_if(mut self, is_legal: impl Fn(&Module, Op) -> bool + 'a) -> Self {
        self.legal.push(Box::new(is_legal));
        self
    }

    /// Converts each type of one kind, wherever it stands, unless `convert` gives `None`. Its fields come converted.
    pub fn convert_type<T: TypeHandle>(mut self, convert: impl Fn(&mut Module, T) -> Option<Type> + 'a) -> Self {
        self.types.push(Box::new(move |module, ty| module.type_as(ty).and_then(|fields| convert(module, fields))));
        self
    }

    /// Adds a pattern for illegal ops of one kind. It gives what [`Pattern::new`](spirula_runtime::ir::Pattern::new)
    /// does, where a replacement may have the converted type. What it builds may be illegal too.
    pub fn pattern<H: OpHandle, R: Into<Rewrite>>(
        mut self,
        apply: impl Fn(&mut Converter<'_, '_>, H) -> R + 'a,
    ) -> Self {
        let patterns = self.patterns.entry(H::DESCRIPTOR.kind).or_default();
        patterns.push(Box::new(move |ir, op| apply(ir, H::wrap(op)).into()));
        self
    }

    /// Leaves only legal ops, with converted types.
    ///
    /// # Errors
    ///
    /// No pattern takes an illegal op, a replacement has the wrong type, a value that is used was erased, or the patterns
    /// never end. Or a type would change that holds a pointer to itself, or that another type becomes. The error is at
    /// an op, and `module` stays as it was.
    pub fn apply(&self, module: &mut Module) -> Result<(), Error> {
        let mut copy = module.clone();
        let mut converted = Converted::default();
        Types { rules: &self.types, converted: &mut converted }.convert_present(&mut copy)?;
        self.convert_ops(&mut copy, &mut converted)?;
        Types { rules: &self.types, converted: &mut converted }.retype(&mut copy)?;
        *module = copy;
        Ok(())
    }

    fn is_legal(&self, module: &Module, op: Op) -> bool {
        module.kind(op) == Cast::KIND || self.legal.iter().any(|is_legal| is_legal(module, op))
    }

    fn convert_ops(&self, module: &mut Module, converted: &mut Converted) -> Result<(), Error> {
        let most_ops = module.op_count() * GROWTH + MOST_NEW_OPS;
        for round in 1.. {
            let mut has_changed = false;
            module.rewrite_all(|ir, op| {
                let patterns = self.patterns.get(&ir.kind(op)).filter(|_| !self.is_legal(ir, op));
                let mut rewrites = patterns.into_iter().flatten().map(|pattern| {
                    let ir = &mut ir.before(op);
                    pattern(&mut Converter { ir, types: &mut Types { rules: &self.types, converted } }, op)
                });
                let Some(rewrite) = rewrites.find(|rewrite| *rewrite != Rewrite::Keep) else { return Rewrite::Keep };
                has_changed = true;
                let values = match rewrite {
                    Rewrite::Replace(value) => vec![value],
                    Rewrite::ReplaceAll(values) if values.len() == ir.results(op).len() => values,
                    other => return other,
                };
                let types: Vec<_> = ir.results(op).map(|result| ir.type_of(result)).collect();
                let ir = &mut ir.before(op);
                Rewrite::ReplaceAll(values.into_iter().zip(types).map(|(value, ty)| cast(ir, value, ty)).collect())
            })?;
            let Some(illegal) = module.all_ops().find(|&op| !self.is_legal(module, op)) else { break };
            if !has_changed {
                return Err(module.error_at(illegal, "it is not legal, and no pattern of the conversion takes it"));
            } else if round >= MOST_ROUNDS || module.op_count() > most_ops {
                return Err(
                    module.error_at(illegal, format!("the patterns still give illegal ops after {round} rounds"))
                );
            }
        }
        Ok(())
    }
}

fn cast(ir: &mut Builder, value: Value, ty: Type) -> Value {
    let source = ir.defined_by::<Cast>(value).map(|cast| cast.value(ir));
    let same = [Some(value), source].into_iter().flatten().find(|&value| ir.type_of(value) == ty);
    same.unwrap_or_else(|| Cast::build(ir, ty, value).result(ir))
}

impl Converter<'_, '_> {
    /// What `ty` becomes.
    pub fn converted_type(&mut self, ty: Type) -> Type {
        self.types.convert(self.ir, ty)
    }

    /// What stands for `value` under its converted type.
    pub fn converted(&mut self, value: Value) -> Value {
        let ty = self.converted_type(self.type_of(value));
        cast(self.ir, value, ty)
    }
}

impl<'m> Deref for Converter<'_, 'm> {
    type Target = Builder<'m>;
    fn deref(&self) -> &Builder<'m> {
        self.ir
    }
}

impl DerefMut for Converter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.ir
    }
}

impl Types<'_> {
    /// Converts the types that the module starts with, so that what becomes of one doesn't depend on the order of ops.
    fn convert_present(&mut self, module: &mut Module) -> Result<(), Error> {
        let mut present = Vec::new();
        for op in module.all_ops() {
            let arguments = module.blocks(op).iter().flat_map(|&block| module.arguments(block)).copied();
            let values = module.results(op).chain(arguments).chain(module.used_values(op));
            present.extend(values.map(|value| (op, module.type_of(value))));
        }
        for &(op, ty) in &present {
            self.convert_fields_first(module, ty);
            if let Some(ty) = self.converted.recursive {
                let ty = module.display_type(ty);
                return Err(module.error_at(op, format!("`{ty}` holds a pointer to itself, so it can't be converted")));
            }
        }
        for (op, ty) in present {
            let new = self.convert(module, ty);
            if self.converted.types[&new] != new {
                let [ty, new, again] = [ty, new, self.converted.types[&new]].map(|ty| module.display_type(ty));
                let message = format!("`{ty}` becomes `{new}`, which becomes `{again}`; convert them one at a time");
                return Err(module.error_at(op, message));
            }
        }
        Ok(())
    }

    fn convert(&mut self, module: &mut Module, ty: Type) -> Type {
        let new = self.convert_fields_first(module, ty);
        // What a pattern builds with it, or with a part of it, is not converted again.
        let mut pending = vec![new];
        while let Some(ty) = pending.pop() {
            if self.converted.types.try_insert(ty, ty).is_ok() {
                pending.extend(fields_of(module, ty));
            }
        }
        new
    }

    fn convert_fields_first(&mut self, module: &mut Module, ty: Type) -> Type {
        let Converted { types, open, recursive } = &mut *self.converted;
        enum Step {
            Enter(Type),
            Leave(Type),
        }
        let mut pending = vec![Step::Enter(ty)];
        while let Some(step) = pending.pop() {
            match step {
                // Until it is done, a type that a pointer leads back to stands for itself.
                Step::Enter(ty) if types.try_insert(ty, ty).is_ok() => {
                    open.insert(ty, false);
                    pending.push(Step::Leave(ty));
                    pending.extend(fields_of(module, ty).map(Step::Enter));
                }
                Step::Enter(ty) => open.get_mut(&ty).into_iter().for_each(|is_recursive| *is_recursive = true),
                Step::Leave(ty) => {
                    let rebuilt = module.map_type_fields(ty, |field| types[&field]);
                    let new = self.rules.iter().find_map(|rule| rule(module, rebuilt)).unwrap_or(rebuilt);
                    types.insert(ty, new);
                    if open.remove(&ty) == Some(true) && new != ty {
                        *recursive = Some(ty);
                    }
                }
            }
        }
        types[&ty]
    }

    fn retype(&mut self, module: &mut Module) -> Result<(), Error> {
        for op in module.all_ops().collect::<Vec<_>>() {
            let arguments = module.blocks(op).iter().flat_map(|&block| module.arguments(block)).copied();
            for value in module.results(op).chain(arguments).collect::<Vec<_>>() {
                let ty = self.convert(module, module.type_of(value));
                module.set_type(value, ty);
            }
            let mut operands = module.operands(op).to_vec();
            for operand in &mut operands {
                match operand {
                    Operand::Type(ty) => *ty = self.convert(module, *ty),
                    Operand::Value(value) | Operand::Passed(value) => *value = self.constant(module, op, *value)?,
                    _ => {}
                }
            }
            module.set_operands(op, &operands);
        }
        let differs = |cast: &Cast| module.type_of(cast.value(module)) != module.type_of(cast.result(module));
        let Some(wrong) = module.ops::<Cast>().find(differs) else {
            return module.rewrite(|ir, cast: Cast| Some(cast.value(ir)));
        };
        let [found, wanted] =
            [wrong.value(module), wrong.result(module)].map(|it| module.display_type(module.type_of(it)));
        let message = format!("a pattern gave a `{found}` where the conversion wants a `{wanted}`");
        Err(module.error_at(wrong.op, message))
    }

    /// A constant that stands in no block is shared, and so is replaced where another value is changed.
    fn constant(&mut self, module: &mut Module, user: Op, value: Value) -> Result<Value, Error> {
        let Some(op) = module.defining_op(value).filter(|&op| module.block_of(op).is_none()) else { return Ok(value) };
        if !module.is_constant(value) {
            let erased = module.descriptor(op).name;
            return Err(module.error_at(user, format!("it uses the result of a `{erased}` that a pattern has erased")));
        }
        let old = module.type_of(value);
        match self.convert(module, old) {
            new if new == old => Ok(value),
            new if module.kind(op) == ConstantNull::KIND => Ok(module.constant_null(new)),
            _ => {
                let old = module.display_type(old);
                Err(module.error_at(user, format!("it takes a constant `{old}`, which only a pattern can convert")))
            }
        }
    }
}

fn fields_of(module: &Module, ty: Type) -> impl Iterator<Item = Type> {
    module.type_operands(ty).iter().filter_map(|field| if let Operand::Type(ty) = *field { Some(ty) } else { None })
}
