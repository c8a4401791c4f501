//! Turns naga's complaint about some words into an error that names the instruction and the user's line.

use std::error::Error as Cause;

use spirula_runtime::ir::{Encoding, Module, Op, Operand};
use spirula_runtime::{Error, SourceLocation};

const HEADER_WORDS: usize = 5;
const OP_STRING: u32 = 7;
const OP_LINE: u32 = 8;
const OP_EXT_INST: u32 = 12;
const OP_NO_LINE: u32 = 317;
const OP_LABEL: u32 = 248;

/// An error and all its causes, on one line.
pub(crate) fn sentence(error: &dyn Cause) -> String {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

/// Blames the instruction that holds the word at `offset` of `words`, which `module` was encoded as.
pub(crate) fn at_word(module: &Module, words: &[u32], offset: Option<usize>, complaint: &str) -> Error {
    let Some((opcode, line)) = offset.and_then(|offset| instruction_at(words, offset)) else {
        return Error::unsupported(format!("naga can't take this module: {complaint}"), None);
    };
    let has_opcode = |op: &Op| match module.descriptor(*op).encoding {
        Encoding::Core(own) => u32::from(own) == opcode,
        _ => opcode == OP_EXT_INST,
    };
    let mut alike = module.all_ops().filter(has_opcode).filter(|&op| module.source_location(op) == line);
    match (alike.next(), first_user_of_type(module, opcode)) {
        (Some(op), _) => at_op(module, op, complaint),
        (None, Some((name, line))) => {
            Error::unsupported(format!("naga can't take the type `{name}`: {complaint}"), line)
        }
        (None, None) => Error::unsupported(format!("naga can't take this module: {complaint}"), line),
    }
}

pub(crate) fn at_op(module: &Module, op: Op, complaint: &str) -> Error {
    // What is declared outside functions has the line of its first use.
    let first_use = || {
        let result = module.result(op)?;
        let mut users = module.all_ops().filter(|&user| module.operands(user).contains(&Operand::Value(result)));
        users.find_map(|user| module.source_location(user))
    };
    let message = format!("naga can't take `{}`: {complaint}", module.descriptor(op).name);
    Error::unsupported(message, module.source_location(op).or_else(first_use))
}

/// The name of the type with this opcode, and the first line that makes a value of it.
fn first_user_of_type(module: &Module, opcode: u32) -> Option<(&'static str, Option<SourceLocation>)> {
    let makers = module.all_ops().filter_map(|op| {
        let descriptor = module.type_descriptor(module.type_of(module.result(op)?));
        (descriptor.opcode.map(u32::from) == Some(opcode)).then(|| (descriptor.name, module.source_location(op)))
    });
    makers.min_by_key(|(_, line)| line.is_none())
}

/// The opcode of the instruction that holds the word at `offset`, and the line that reaches it.
fn instruction_at(words: &[u32], offset: usize) -> Option<(u32, Option<SourceLocation>)> {
    let (mut start, mut line, mut strings) = (HEADER_WORDS, None, Vec::new());
    loop {
        let (first, rest) = words.get(start..)?.split_first()?;
        let (opcode, operands) = (first & 0xffff, rest.get(..(*first as usize >> 16).checked_sub(1)?)?);
        start += 1 + operands.len();
        match (opcode, operands) {
            (OP_STRING, [id, text @ ..]) => strings.push((id, text)),
            (OP_LINE, [file, row, column]) => line = Some((file, *row, *column)),
            (OP_NO_LINE | OP_LABEL, _) => line = None,
            _ => {}
        }
        if start > offset {
            let location = line.and_then(|(file, line, column)| {
                let text = strings.iter().find(|(id, _)| *id == file)?.1;
                let bytes: Vec<u8> = text.iter().flat_map(|word| word.to_le_bytes()).take_while(|&b| b != 0).collect();
                Some(SourceLocation { file: String::from_utf8_lossy(&bytes).into_owned(), line, column })
            });
            return Some((opcode, location));
        }
    }
}
