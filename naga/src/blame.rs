//! Turns naga's complaint about some words into an error that names the instruction and the user's line.

use std::collections::HashMap;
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

/// A module's words without its lines, which naga refuses in some places, and where each instruction came from.
pub(crate) struct Encoded<'a> {
    module: &'a Module,
    pub(crate) words: Vec<u32>,
    /// The offset of each instruction, and the line that reaches it.
    instructions: Vec<(usize, Option<SourceLocation>)>,
}

impl<'a> Encoded<'a> {
    pub(crate) fn new(module: &'a Module) -> Result<Self, Error> {
        let all = module.to_words()?;
        let (header, mut rest) = all.split_at(HEADER_WORDS);
        let mut this = Self { module, words: header.to_vec(), instructions: Vec::new() };
        let mut line = None;
        let mut files = HashMap::new();
        while let Some(instruction) = rest.first().and_then(|first| rest.split_off(..(*first as usize >> 16).max(1))) {
            let opcode = instruction[0] & 0xffff;
            match (opcode, &instruction[1..]) {
                (OP_STRING, [id, text @ ..]) => {
                    let bytes = text.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0);
                    files.insert(id, String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into_owned());
                }
                (OP_LINE, &[file, row, column]) => {
                    line = files.get(&file).map(|file| SourceLocation { file: file.clone(), line: row, column });
                }
                (OP_NO_LINE | OP_LABEL, _) => line = None,
                _ => {}
            }
            if !matches!(opcode, OP_LINE | OP_NO_LINE) {
                this.instructions.push((this.words.len(), line.clone()));
                this.words.extend(instruction);
            }
        }
        Ok(this)
    }

    /// Blames the instruction that holds the word at `offset`.
    pub(crate) fn blame(&self, offset: Option<usize>, complaint: &str) -> Error {
        match offset.and_then(|offset| self.instructions.iter().rfind(|(start, _)| *start <= offset)) {
            Some((start, line)) => at_instruction(self.module, self.words[*start] & 0xffff, line.clone(), complaint),
            None => Error::unsupported(format!("naga can't take this module: {complaint}"), None),
        }
    }
}

fn at_instruction(module: &Module, opcode: u32, line: Option<SourceLocation>, complaint: &str) -> Error {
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
