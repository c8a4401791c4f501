//! The list of what programs are about.

use super::{Generator, Scope};
use super::{
    buffers, closures, control, drops, enums, indexing, matches, methods, names, order, panics, pointers, references,
    sizes, slices,
};

#[derive(Clone, Copy)]
pub struct Topic {
    pub name: &'static str,
    /// How often it is drawn.
    weight: usize,
    /// Writes one statement.
    pub write: fn(&mut Generator, &mut Scope) -> String,
}

const TOPICS: &[Topic] = &[
    Topic { name: "control", weight: 14, write: control::statement },
    Topic { name: "buffers", weight: 20, write: buffers::indexed_by_words },
    Topic { name: "slices", weight: 8, write: slices::statement },
    Topic { name: "panics", weight: 8, write: panics::statement },
    Topic { name: "references", weight: 4, write: references::reseated },
    Topic { name: "array-enums", weight: 5, write: enums::of_arrays },
    Topic { name: "patterns", weight: 2, write: references::bound_by_patterns },
    Topic { name: "guards", weight: 2, write: references::changed_by_guards },
    Topic { name: "closures", weight: 6, write: closures::statement },
    Topic { name: "ordered-enums", weight: 2, write: enums::ordered },
    Topic { name: "methods", weight: 4, write: methods::competing },
    Topic { name: "configured-methods", weight: 1, write: methods::configured },
    Topic { name: "index-mut", weight: 4, write: indexing::statement },
    Topic { name: "order", weight: 5, write: order::statement },
    Topic { name: "names", weight: 3, write: names::shadowed },
    Topic { name: "hidden-locals", weight: 1, write: names::hidden_by_items },
    Topic { name: "hygiene", weight: 1, write: names::written_by_a_macro },
    Topic { name: "macros", weight: 2, write: names::macros_in_a_body },
    Topic { name: "drops", weight: 6, write: drops::statement },
    Topic { name: "deref", weight: 3, write: pointers::through_deref },
    Topic { name: "dyn", weight: 2, write: pointers::through_dyn },
    Topic { name: "long-matches", weight: 1, write: matches::statement },
    Topic { name: "sizes", weight: 7, write: sizes::statement },
    Topic { name: "size-indices", weight: 4, write: buffers::indexed_by_sizes },
];

/// What a program draws from: the topics that `SPIRULA_TOPICS` names, or else each as often as its weight says.
pub fn lots() -> Vec<Topic> {
    match std::env::var("SPIRULA_TOPICS") {
        Ok(names) => names.split(',').map(named).collect(),
        Err(_) => TOPICS.iter().flat_map(|&topic| std::iter::repeat_n(topic, topic.weight)).collect(),
    }
}

fn named(name: &str) -> Topic {
    TOPICS.iter().copied().find(|topic| topic.name == name).unwrap_or_else(|| {
        let names: Vec<&str> = TOPICS.iter().map(|topic| topic.name).collect();
        panic!("`SPIRULA_TOPICS` has `{name}`, but the topics are {}", names.join(", "))
    })
}
