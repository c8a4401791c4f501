//! The manual names exactly the stable methods that kernels lack.
//!
//! The toolchain's documentation says which methods there are, and rustc says which of them have no twin.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// The label of a row of the manual's table, a page of the documentation, and the types that may have its twins. `S` is
/// a parameter with every twin trait.
const SUBJECTS: &[(&str, &str, &[&str])] = &[
    ("Integers", "core/primitive.u8", &["u8"]),
    ("Integers", "core/primitive.u16", &["u16"]),
    ("Integers", "core/primitive.u32", &["u32"]),
    ("Integers", "core/primitive.u64", &["u64"]),
    ("Integers", "core/primitive.u128", &["u128"]),
    ("Integers", "core/primitive.usize", &["usize"]),
    ("Integers", "core/primitive.i8", &["i8"]),
    ("Integers", "core/primitive.i16", &["i16"]),
    ("Integers", "core/primitive.i32", &["i32"]),
    ("Integers", "core/primitive.i64", &["i64"]),
    ("Integers", "core/primitive.i128", &["i128"]),
    ("Integers", "core/primitive.isize", &["isize"]),
    ("Floats", "std/primitive.f32", &["f32"]),
    ("Floats", "std/primitive.f64", &["f64"]),
    ("`bool`", "core/primitive.bool", &["bool"]),
    ("`char`", "core/primitive.char", &["char"]),
    ("`str`", "core/primitive.str", &["str"]),
    ("Slices", "core/primitive.slice", &["[u8]", "[[u8; 1]]", "[mem::MaybeUninit<u8>]", "&[u8]", "&mut [u8]"]),
    ("Arrays", "core/primitive.array", &["[u8; 1]"]),
    (
        "`Option`",
        "core/option/enum.Option",
        &["Option<&u8>", "Option<(u8, u8)>", "Option<Option<u8>>", "Option<Result<u8, u8>>"],
    ),
    (
        "`Result`",
        "core/result/enum.Result",
        &["Result<&u8, u8>", "Result<Option<u8>, u8>", "Result<Result<u8, u8>, u8>"],
    ),
    ("`Ordering`", "core/cmp/enum.Ordering", &["cmp::Ordering"]),
    ("`ControlFlow`", "core/ops/enum.ControlFlow", &["ops::ControlFlow<u8>"]),
    ("Ranges", "core/ops/struct.Range", &["ops::Range<u8>"]),
    ("Ranges", "core/ops/struct.RangeFrom", &["ops::RangeFrom<u8>"]),
    ("Ranges", "core/ops/struct.RangeInclusive", &["ops::RangeInclusive<u8>"]),
    ("Ranges", "core/ops/struct.RangeTo", &["ops::RangeTo<u8>"]),
    ("Ranges", "core/ops/struct.RangeToInclusive", &["ops::RangeToInclusive<u8>"]),
    ("Ranges", "core/ops/enum.Bound", &["ops::Bound<&u8>"]),
    ("Ranges", "core/ops/trait.RangeBounds", &["S"]),
    ("Iterators", "core/iter/trait.Iterator", &["S"]),
    ("Iterators", "core/iter/trait.DoubleEndedIterator", &["S"]),
    ("Iterators", "core/iter/trait.ExactSizeIterator", &["S"]),
    ("Iterators", "core/iter/struct.Peekable", &["iter::Peekable<S>"]),
    ("Iterators", "core/array/struct.IntoIter", &["array::IntoIter<u8, 1>"]),
    ("Iterators", "core/slice/struct.Iter", &["slice::Iter<u8>"]),
    ("Iterators", "core/slice/struct.IterMut", &["slice::IterMut<u8>"]),
    ("Iterators", "core/slice/struct.ChunksExact", &["slice::ChunksExact<u8>"]),
    ("Iterators", "core/slice/struct.ChunksExactMut", &["slice::ChunksExactMut<u8>"]),
    ("Iterators", "core/slice/struct.RChunksExact", &["slice::RChunksExact<u8>"]),
    ("Iterators", "core/slice/struct.RChunksExactMut", &["slice::RChunksExactMut<u8>"]),
    ("Iterators", "core/str/struct.Chars", &["str::Chars"]),
    ("Iterators", "core/str/struct.CharIndices", &["str::CharIndices"]),
    ("Hashing", "core/hash/trait.Hash", &["S"]),
    ("Hashing", "core/hash/trait.Hasher", &["S"]),
    ("Hashing", "core/hash/trait.BuildHasher", &["S"]),
    ("`NonZero`", "core/num/struct.NonZero", &["num::NonZero<u8>", "num::NonZero<i8>"]),
    ("`Wrapping`", "core/num/struct.Wrapping", &["num::Wrapping<u8>", "num::Wrapping<i8>"]),
    ("`Saturating`", "core/num/struct.Saturating", &["num::Saturating<u8>", "num::Saturating<i8>"]),
];

const PRELUDE: &str =
    "use spirula::__private::kernel::{self, in_scope::*}; use core::{array, cmp, iter, mem, num, ops, slice, str};";

const BOUNDS: &str = "DeviceDoubleEndedIterator + DeviceExactSizeIterator + DeviceRangeBounds<u8> + kernel::DeviceHash \
                      + DeviceHasher + DeviceBuildHasher";

/// A row of the table, and a method.
type Entry = (String, String);

/// The stable methods that a page declares, without those of the traits that a type implements.
fn stable_methods(page: &Path) -> BTreeSet<String> {
    let html = fs::read_to_string(page).unwrap_or_else(|error| panic!("{}: {error}", page.display()));
    let ends = ["id=\"trait-implementations\"", "id=\"foreign-impls\"", "id=\"implementors\""];
    let own =
        ends.into_iter().fold(&*html, |html, end| html.split(end).next().unwrap()).replace("\"tymethod.", "\"method.");
    let is_stable = |section: &&str| !section.split("class=\"docblock\"").next().unwrap().contains("stab unstable");
    let name = |section: &str| section.split(['"', '-']).next().unwrap().to_owned();
    let methods: BTreeSet<String> = own.split("<section id=\"method.").skip(1).filter(is_stable).map(name).collect();
    assert!(!methods.is_empty(), "{} has a form that this test doesn't know", page.display());
    methods
}

/// The newest build of the crate, beside this test's program.
fn library() -> PathBuf {
    let folder = env::current_exe().unwrap().parent().unwrap().to_owned();
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_ours = |name: &str| name.starts_with("libspirula-") && name.ends_with(".rlib");
    let builds = files.filter(|path| path.file_name().unwrap().to_str().is_some_and(is_ours));
    builds.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).expect("this test links the crate")
}

/// The numbers of the lines of `source` that name a twin. Such a path is ambiguous, or leaves a type open.
fn lines_with_twin(source: &str) -> BTreeSet<usize> {
    let library = library();
    let mut command = Command::new("rustc");
    command.args([
        "-",
        "--edition=2024",
        "--crate-type=lib",
        "--emit=metadata=-",
        "--error-format=short",
        "-Awarnings",
    ]);
    command.arg("--extern").arg(format!("spirula={}", library.display())).arg("-L").arg(library.parent().unwrap());
    let mut rustc = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    rustc.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let errors = String::from_utf8(rustc.wait_with_output().unwrap().stderr).unwrap();
    let line_of = |error: &str| {
        assert!(error.contains("error[E0034]") || error.contains("error[E0283]"), "{error}");
        error.split(':').next().unwrap().parse().unwrap()
    };
    errors.lines().filter_map(|line| line.strip_prefix("<anon>:")).map(line_of).collect()
}

fn missing() -> BTreeSet<Entry> {
    let sysroot = Command::new("rustc").args(["--print", "sysroot"]).output().unwrap().stdout;
    let pages = Path::new(str::from_utf8(&sysroot).unwrap().trim()).join("share/doc/rust/html");
    let mut source = vec![PRELUDE.to_owned()];
    let mut questions = Vec::new();
    for &(label, page, types) in SUBJECTS {
        for method in stable_methods(&pages.join(format!("{page}.html"))) {
            let first = source.len() + 1;
            for (line, ty) in (first..).zip(types) {
                source
                    .push(format!("fn line{line}<S: {BOUNDS}>() {{ _ = <{ty}>::{method}_in_an_impl_marked_device; }}"));
            }
            questions.push(((label.to_owned(), method), first..=source.len()));
        }
    }
    // rustc takes a second over each name that it doesn't find, so every type has each name as a constant.
    let names: BTreeSet<&String> = questions.iter().map(|((_, method), _)| method).collect();
    source.push("impl<T: ?Sized> Fallback for T {} trait Fallback {".to_owned());
    source.extend(names.into_iter().map(|method| format!("const {method}_in_an_impl_marked_device: () = ();")));
    let found = lines_with_twin(&(source.join("\n") + "}"));
    questions.into_iter().filter(|(_, lines)| !lines.clone().any(|line| found.contains(&line))).map(|it| it.0).collect()
}

fn named_in_the_manual() -> BTreeSet<Entry> {
    let manual = include_str!("../../docs/library.md");
    let table = manual.split_once("| Type | Missing methods |\n|---|---|\n").expect("the manual has the table").1;
    let rows = table.lines().map_while(|row| row.strip_prefix("| ")?.split_once(" | "));
    let entries = |(label, cell): (&'static str, &'static str)| {
        cell.split('`').skip(1).step_by(2).map(|method| (label.to_owned(), method.to_owned()))
    };
    rows.flat_map(entries).collect()
}

#[test]
#[ignore = "needs the toolchain's component rust-docs"]
fn the_manual_names_exactly_the_missing_methods() {
    let missing = missing();
    let named = named_in_the_manual();
    let to_add: Vec<_> = missing.difference(&named).collect();
    let to_remove: Vec<_> = named.difference(&missing).collect();
    assert!(to_add.is_empty() && to_remove.is_empty(), "in docs/library.md, add {to_add:?} and remove {to_remove:?}");
}
