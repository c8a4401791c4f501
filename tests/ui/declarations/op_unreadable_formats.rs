// The parser could not read what each of these formats writes.

use spirula::op;

#[op(name = "a.B", traits(SameLanes(x, r)), arguments(x: A), results(r: A), assembly_format = "$x attr-dict `:` type($x)")]
struct RelationDecidesNothing;

#[op(name = "a.B", traits(AllTypesMatch(x, r)), arguments(x: A), results(r: Variadic<A>), assembly_format = "$x attr-dict")]
struct UnknownCount;

#[op(name = "a.B", regions(first, second), assembly_format = "(`then` $first^)? `then` $second attr-dict")]
struct SameKeyword;

#[op(name = "a.B", regions(first, second), assembly_format = "($first^)? $second attr-dict")]
struct WhichRegion;

#[op(name = "a.B", results(all: Variadic<A>, last: A), assembly_format = "attr-dict type($all) `,` type($last)")]
struct EndlessTypes;

fn main() {}
