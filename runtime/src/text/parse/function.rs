//! Reads a function, in its own syntax or in MLIR's generic form.

use super::abi::{EntryPointAbi, InterfaceAbi};
use super::attributes::Dictionary;
use super::{Label, Outcome, Parser};
use crate::builtin::types::FunctionType;
use crate::builtin::{DeclaredParameter, Function, FunctionControl};
use crate::ir::*;

/// What stands between the braces after a parameter.
#[derive(Default)]
struct ParameterDictionary<'t> {
    annotations: Annotations,
    attributes: Attributes,
    abi: Option<InterfaceAbi<'t>>,
}

/// What has been read of a function before its body.
struct Signature<'t> {
    label: Label<'t>,
    entry: Block,
    parameters: Vec<Parameter>,
    /// How many parameters have become global variables, and where the text first asks for that.
    bound: usize,
    first_bound: Option<&'t str>,
}

struct Parameter {
    ty: Type,
    /// They are left here only if the function has no body.
    annotations: Annotations,
    attributes: Attributes,
}

impl<'t> Parser<'t> {
    /// `spirv.func @f(%x: A) -> R "None" attributes {..} {..}`. A declaration has only types, and no body.
    pub(super) fn function(&mut self) -> Outcome {
        self.take();
        let start = self.statement_location();
        let mut signature = self.new_label('@').map(|label| self.signature(label))?;
        self.expect("(")?;
        let has_labels = self.is_at("%");
        let count = self.list(")", |from| from.parameter(&mut signature, has_labels))?.len();
        let mut kept = Attributes::new();
        let result = if self.eat("->") { self.function_result(&mut kept)? } else { self.module.void_type() };
        let control = self.quoted_case()?;
        let parameters = signature.parameters.iter().map(|parameter| parameter.ty).collect();
        let ty = self.function_type(FunctionType { result, parameters })?;
        let (mut dictionary, abi) = if self.eat("attributes") { self.function_dict()? } else { Default::default() };
        dictionary.attributes.extend(kept);
        let function = self.declare_function(&signature, ty, control)?;
        if has_labels || count == 0 && self.peek() == "{" {
            self.body(function.op, signature.entry)?;
        }
        self.finish_function(function, signature, dictionary, abi)?;
        let location = self.stated_location()?;
        self.module.set_location(function.op, start.or(location));
        Ok(())
    }

    pub(super) fn mlir_function(&mut self) -> Outcome {
        let start = self.statement_location();
        let op = &mut self.mlir_op()?;
        let mut signature = self.symbol_property(op).map(|label| self.signature(label))?;
        let control = self.required(op, "function_control", Self::mlir_case)?;
        let declared = self.required(op, "function_type", Self::mlir_function_type)?;
        let dictionaries = self.property(op, "arg_attrs", |from| from.array_of(Self::parameter_dict))?;
        let has_body = self.mlir_parameters(&mut signature, &declared.parameters, dictionaries)?;
        let parameters = signature.parameters.iter().map(|parameter| parameter.ty).collect();
        let ty = self.module.intern(FunctionType { parameters, ..declared });
        let function = self.declare_function(&signature, ty, control)?;
        if has_body {
            self.body_after_brace(function.op, signature.entry)?;
        }
        self.expect(")")?;
        let (mut dictionary, abi) = self.function_dict()?;
        self.property_with_key(op, "linkage_attributes", |from| from.annotation(&mut dictionary.annotations))?;
        self.keep_properties(op, &["res_attrs"], &mut dictionary.attributes)?;
        self.finish_with_types::<0>(op)?;
        self.finish_function(function, signature, dictionary, abi)?;
        let location = self.stated_location()?;
        self.module.set_location(function.op, start.or(location));
        Ok(())
    }

    fn signature(&mut self, label: Label<'t>) -> Signature<'t> {
        Signature { label, entry: self.module.new_block(), parameters: Vec::new(), bound: 0, first_bound: None }
    }

    /// `%x: T {..} loc(..)`, or only from the type on.
    fn parameter(&mut self, signature: &mut Signature<'t>, has_label: bool) -> Outcome {
        let label = has_label.then(|| self.argument_label()).transpose()?;
        let ty = self.ty()?;
        let dictionary = self.parameter_dict()?;
        self.stated_location()?;
        self.add_parameter(signature, label, ty, dictionary)
    }

    pub(super) fn argument_label(&mut self) -> Outcome<Label<'t>> {
        let label = self.new_label('%')?;
        self.expect(":").map(|()| label)
    }

    /// Reads the start of the region, up to the first op. Gives whether there is a body.
    fn mlir_parameters(
        &mut self,
        signature: &mut Signature<'t>,
        types: &[Type],
        dictionaries: Option<Vec<ParameterDictionary<'t>>>,
    ) -> Outcome<bool> {
        let has_body = !self.eat_empty_region()?;
        let arguments = if has_body { self.mlir_entry_arguments(types)? } else { Vec::new() };
        let dictionaries = dictionaries.unwrap_or_else(|| types.iter().map(|_| Default::default()).collect());
        if dictionaries.len() != types.len() {
            return Err(self.error_at(signature.label.token, "`arg_attrs` must have a dictionary for each parameter"));
        }
        let mut labels = arguments.into_iter();
        for (&ty, dictionary) in types.iter().zip(dictionaries) {
            self.add_parameter(signature, labels.next(), ty, dictionary)?;
        }
        Ok(has_body)
    }

    /// Reads `({`, and the closing brace if it comes next.
    pub(super) fn eat_empty_region(&mut self) -> Outcome<bool> {
        self.expect_all(&["(", "{"]).map(|()| self.eat("}"))
    }

    /// Reads `^bb0(%a: A, %b: B):`, where those must be `types`. With none there is no such line.
    pub(super) fn mlir_entry_arguments(&mut self, types: &[Type]) -> Outcome<Vec<Label<'t>>> {
        if types.is_empty() {
            return Ok(Vec::new());
        }
        let start = self.take_as("the entry block's label", |token| token.starts_with('^').then_some(token))?;
        let mut found = Vec::new();
        self.expect("(")?;
        let labels = self.list(")", |from| {
            let label = from.argument_label()?;
            found.push(from.ty()?);
            from.stated_location().map(|_| label)
        })?;
        if found != types {
            return Err(self.error_at(start, "this block must take what `function_type` does"));
        }
        self.expect(":").map(|()| labels)
    }

    fn parameter_dict(&mut self) -> Outcome<ParameterDictionary<'t>> {
        let mut own = Dictionary::default();
        let mut abi = None;
        if self.eat("{") {
            self.list("}", |from| match from.peek() {
                "spirv.interface_var_abi" if abi.is_none() => from.interface_abi().map(|found| abi = Some(found)),
                _ => from.op_entry(DeclaredParameter::DESCRIPTOR, &mut own),
            })?;
        }
        Ok(ParameterDictionary { annotations: own.annotations, attributes: own.attributes, abi })
    }

    fn add_parameter(
        &mut self,
        signature: &mut Signature<'t>,
        label: Option<Label<'t>>,
        ty: Type,
        ParameterDictionary { mut annotations, attributes, abi }: ParameterDictionary<'t>,
    ) -> Outcome {
        if let Some(abi) = abi {
            let label = label.ok_or_else(|| self.error_at(abi.start, "a function with no body has no interface"))?;
            let name = format!("{}_arg_{}", signature.label.text, signature.parameters.len() + signature.bound);
            signature.bound += 1;
            signature.first_bound.get_or_insert(abi.start);
            let value =
                self.bound_parameter(signature.entry, &name, ty, abi, Dictionary { annotations, attributes })?;
            return self.lend(&label, value);
        }
        if let Some(label) = label {
            let argument = self.module.add_argument(signature.entry, ty);
            self.define(&label, argument, std::mem::take(&mut annotations))?;
        }
        signature.parameters.push(Parameter { ty, annotations, attributes });
        Ok(())
    }

    /// `T`, `()` or `(T {..})`. As in MLIR, the dictionary becomes the function's `res_attrs`.
    fn function_result(&mut self, kept: &mut Attributes) -> Outcome<Type> {
        if self.peek_at(1) == ")" || !self.eat("(") {
            return self.result_type();
        }
        let ty = self.ty()?;
        if self.peek() == "{" {
            kept.insert("res_attrs".to_owned(), AttributeValue::Array(vec![self.attribute_value()?]));
        }
        self.expect(")").map(|()| ty)
    }

    /// The function's type is spelt out after a colon if the signature alone wouldn't give it.
    fn function_type(&mut self, signature: FunctionType) -> Outcome<Type> {
        if !self.eat(":") {
            return Ok(self.module.intern(signature));
        }
        let ty = self.ty()?;
        match self.module.type_as::<FunctionType>(ty) {
            Some(spelt) if spelt.result != signature.result => {
                Err(self.error("this type has another result than the function"))
            }
            _ => Ok(ty),
        }
    }

    /// `(A, B) -> R`.
    fn mlir_function_type(&mut self) -> Outcome<FunctionType> {
        self.expect("(")?;
        let parameters = self.list(")", Self::ty)?;
        self.expect("->")?;
        Ok(FunctionType { result: self.result_type()?, parameters })
    }

    fn function_dict(&mut self) -> Outcome<(Dictionary, Option<EntryPointAbi<'t>>)> {
        let mut dictionary = Dictionary::default();
        let mut abi = None;
        if self.eat("{") {
            self.list("}", |from| match from.peek() {
                "spirv.entry_point_abi" if abi.is_none() => from.entry_point_abi().map(|found| abi = Some(found)),
                _ => from.op_entry(Function::DESCRIPTOR, &mut dictionary),
            })?;
        }
        Ok((dictionary, abi))
    }

    fn declare_function(&mut self, signature: &Signature<'t>, ty: Type, control: FunctionControl) -> Outcome<Function> {
        let body = self.module.body();
        let function = Function::build(&mut self.module.at_end(body), ty, control);
        self.define(&signature.label, function.result(&self.module), Annotations::default()).map(|_| function)
    }

    fn finish_function(
        &mut self,
        function: Function,
        signature: Signature<'t>,
        Dictionary { annotations, mut attributes }: Dictionary,
        abi: Option<EntryPointAbi<'t>>,
    ) -> Outcome {
        let value = function.result(&self.module);
        let body = self.module.body();
        let mut listed = Vec::new();
        for (index, parameter) in (0..).zip(signature.parameters) {
            if parameter.annotations != Annotations::default() {
                let holder = DeclaredParameter::build(&mut self.module.at_end(body), parameter.ty, value, index);
                self.annotate(holder.result(&self.module).into(), parameter.annotations);
            }
            listed.push(parameter.attributes);
        }
        if listed.iter().any(|own| !own.is_empty()) {
            let dictionaries = listed.into_iter().map(AttributeValue::Dictionary).collect();
            attributes.insert("arg_attrs".to_owned(), AttributeValue::Array(dictionaries));
        }
        self.annotate(value.into(), annotations);
        self.module.add_attributes(function.op, attributes);
        self.hoist_variables(function);
        match (abi, signature.first_bound) {
            (Some(abi), _) => self.implied.add_kernel(function, signature.label.text, abi),
            (None, Some(start)) => return Err(self.error_at(start, "the function also needs `spirv.entry_point_abi`")),
            (None, None) => {}
        }
        Ok(())
    }
}
