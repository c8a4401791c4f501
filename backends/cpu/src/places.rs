//! The part of a workgroup variable that a byte belongs to, as the source would name it.

use spirula_compiler::layout::{Layout, Parts};

pub(crate) struct Place {
    /// What follows the variable's name, such as `[3].x`.
    pub(crate) path: String,
    /// Whether the byte is among the fields of an enum. A copy reads those of every variant, written or not.
    pub(crate) is_in_variants: bool,
}

impl Place {
    pub(crate) fn find(mut layout: &Layout, mut byte: usize) -> Self {
        let mut path = String::new();
        loop {
            match layout.parts {
                Parts::Array { element, .. } if element.size > 0 => {
                    path += &format!("[{}]", byte / element.size);
                    byte %= element.size;
                    layout = element;
                }
                Parts::Record { tag: Some(tag), .. } => {
                    return Self { path, is_in_variants: byte >= Layout::scalar(tag).size };
                }
                Parts::Record { shape, variants: [fields], .. } => {
                    let within = |field: usize| byte.checked_sub(layout.offset(0, field));
                    let has = |&field: &usize| within(field).is_some_and(|byte| byte < fields[field].layout.size);
                    let Some(field) = (0..fields.len()).find(has) else { break };
                    let name = shape.and_then(|shape| shape.variants.first()?.fields.get(field));
                    path += &name.map_or_else(|| format!(".{field}"), |name| format!(".{name}"));
                    byte -= layout.offset(0, field);
                    layout = fields[field].layout;
                }
                _ => break,
            }
        }
        Self { path, is_in_variants: false }
    }
}
