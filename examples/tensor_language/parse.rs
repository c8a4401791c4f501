//! Reads a program. A function must come before its callers.

use super::dialect::weft::*;
use spirula::ir::{Builder, DenseElements, Module, Scalar, Shape, Type, Value};
use spirula::{Error, Misuse, spirv};
use std::collections::HashMap;

/// The module of `source`, in which no matrix has a shape yet.
pub fn parse(source: &str) -> Result<Module, Error> {
    let mut module = Module::new();
    let element = module.float_type(32);
    let matrix = module.intern(Tensor { shape: Shape::Unranked, element });
    let mut functions = HashMap::new();
    for (line, text) in (1..).zip(source.lines()).filter(|(_, text)| !text.trim().is_empty()) {
        let malformed = |why: &str| Misuse::Malformed.error(format!("line {line}: {why}"));
        let (head, body) = text.split_once('=').ok_or_else(|| malformed("expected `=`"))?;
        let head: Vec<_> = head.split_whitespace().collect();
        let (&name, parameters) = head.split_first().ok_or_else(|| malformed("expected a name"))?;
        let result = if name == "main" { module.void_type() } else { matrix };
        let location = module.intern_location("program", line, 1);
        let ir = &mut module.define_function(name, &vec![matrix; parameters.len()], result);
        let mut names = functions.clone();
        names.extend(parameters.iter().copied().zip(ir.arguments(ir.block()).iter().copied()));
        let value = expression(ir.locate(Some(location)), body, &names, matrix).map_err(|why| malformed(&why))?;
        if result == matrix {
            spirv::ReturnValue::build(ir, value);
        } else {
            Output::build(ir, value);
            spirv::Return::build(ir);
        }
        functions.insert(name, ir.function().result(ir));
    }
    module.verify().map(|()| module)
}

fn expression(ir: &mut Builder, text: &str, names: &HashMap<&str, Value>, matrix: Type) -> Result<Value, String> {
    let mut stack = Vec::new();
    for word in text.split_whitespace() {
        let named = names.get(word).copied();
        let callee = named.and_then(|value| ir.defined_by::<spirv::Function>(value));
        let count = callee.map(|callee| callee.signature(ir).parameters.len());
        let count = count.unwrap_or(2 * usize::from(word == "+" || word == "*") + usize::from(word == "'"));
        let taken = stack.split_off(stack.len().checked_sub(count).ok_or(format!("`{word}` lacks operands"))?);
        stack.push(match (named, word, &taken[..]) {
            (Some(value), ..) if callee.is_none() => value,
            (Some(callee), ..) => spirv::FunctionCall::build(ir, matrix, callee, &taken).result(ir),
            (_, "+", &[left, right]) => Add::build(ir, matrix, left, right).result(ir),
            (_, "*", &[left, right]) => Product::build(ir, matrix, left, right).result(ir),
            (_, "'", &[input]) => Transpose::build(ir, matrix, input).result(ir),
            _ => Literal::build(ir, matrix, &literal(word).ok_or(format!("`{word}` is no name or matrix"))?).result(ir),
        });
    }
    if let [value] = stack[..] { Ok(value) } else { Err(format!("it leaves {} matrices, not one", stack.len())) }
}

fn literal(word: &str) -> Option<DenseElements> {
    let rows = word.split(';').map(|row| row.split(',').map(|number| number.parse().ok()).collect());
    let rows: Vec<Vec<f32>> = rows.collect::<Option<_>>()?;
    let columns = Some(rows[0].len()).filter(|&columns| rows.iter().all(|row| row.len() == columns))?;
    DenseElements::new(Scalar::Float(32), &[rows.len() as u32, columns as u32], rows.concat()).ok()
}
