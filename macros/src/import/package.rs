//! What Cargo says of a dependency and of its own.

use crate::invocation::{Invocation, output_of};
use std::{env, path::Path, path::PathBuf, process::Command};
use tinyjson::JsonValue;

pub struct Package {
    /// That of its module among the copies.
    pub name: String,
    pub root: PathBuf,
    pub edition: u16,
    pub features: Vec<String>,
    /// Each by the name that its code uses, and its index among the packages.
    pub dependencies: Vec<(String, usize)>,
}

/// The dependency `name` of the package that is being built, and after it all that it depends on.
pub fn with_dependencies(build: Option<&Invocation>, name: &str) -> Result<Vec<Package>, String> {
    let folder = env::var_os("CARGO_MANIFEST_DIR").ok_or("only a build by Cargo has dependencies to look up")?;
    let manifest = Path::new(&folder).join("Cargo.toml");
    let platform = build.and_then(|build| build.values("--target").next()).unwrap_or("host-tuple");
    let cargo = |arguments: &[&str]| {
        let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        command.args(arguments).arg("--manifest-path").arg(&manifest);
        if let Some(build) = build {
            let features = build.values("--cfg").filter_map(|cfg| cfg.strip_prefix("feature=\"")?.strip_suffix('"'));
            command.arg("--no-default-features").args(features.flat_map(|feature| ["--features", feature]));
        }
        output_of(&mut command)
    };
    let metadata = cargo(&["metadata", "--format-version=1", "--filter-platform", platform])?;
    let metadata = metadata.parse().map_err(|error| format!("can't read Cargo's metadata: {error}"))?;
    let metadata = Metadata(&metadata);

    let own = list(metadata.0, "packages").iter().find(|it| Path::new(text(it, "manifest_path")) == manifest);
    let dependencies = own.map_or(&[][..], |own| list(metadata.node(text(own, "id")), "deps"));
    let Some(dependency) = dependencies.iter().find(|dependency| text(dependency, "name") == name) else {
        return Err("it is no dependency of this package; add it to `Cargo.toml`".into());
    };
    if metadata.library(text(dependency, "pkg")).is_none() {
        return Err("it is a procedural macro, which has no code for a kernel".into());
    }
    // The metadata's own features are those of the whole workspace, with its tests and build scripts.
    let is_linked = |it: &JsonValue| build.is_none_or(|build| build.library(text(it, "name")).is_some());
    let is_test = dependencies.iter().any(|it| !is_normal(it) && is_linked(it));
    let edges = if is_test { "normal,dev,no-proc-macro" } else { "normal,no-proc-macro" };
    let tree = cargo(&["tree", "--prefix=none", "--format={p}|{f}|", "--edges", edges, "--target", platform])?;
    let features_of = |id: &str| {
        let package = with_id(list(metadata.0, "packages"), id);
        let label = [text(package, "name").to_owned(), format!("v{}", text(package, "version"))];
        let line = tree.lines().find(|line| line.split([' ', '|']).take(2).eq(&label))?;
        Some(line.rsplit('|').nth(1)?.split_terminator(',').map(str::to_owned).collect::<Vec<_>>())
    };

    let mut found = vec![dependency];
    let mut packages: Vec<Package> = Vec::new();
    while let Some(&next) = found.get(packages.len()) {
        let node = metadata.node(text(next, "pkg"));
        let library = metadata.library(text(next, "pkg")).expect("only libraries are found");
        let is_code = |it: &&JsonValue| {
            is_normal(it) && metadata.library(text(it, "pkg")).is_some() && features_of(text(it, "pkg")).is_some()
        };
        let dependencies = list(node, "deps").iter().filter(is_code).map(|dependency| {
            let known = found.iter().position(|it| text(it, "pkg") == text(dependency, "pkg"));
            found.extend(known.is_none().then_some(dependency));
            (text(dependency, "name").to_owned(), known.unwrap_or(found.len() - 1))
        });
        let name = text(next, "name");
        let is_taken = packages.iter().skip(1).any(|other| other.name == name);
        packages.push(Package {
            name: if is_taken { format!("{name}_{}", packages.len()) } else { name.to_owned() },
            root: text(library, "src_path").into(),
            edition: text(library, "edition").parse().unwrap_or(2024),
            features: features_of(text(next, "pkg")).ok_or("this build of your package doesn't have it")?,
            dependencies: dependencies.collect(),
        });
    }
    match build.and_then(|build| build.library(name)) {
        Some(library) if !is_built_from(&library, &packages[0].root) => {
            Err("this build has another version of it than the package's own `Cargo.lock` names".into())
        }
        _ => Ok(packages),
    }
}

fn is_normal(dependency: &JsonValue) -> bool {
    list(dependency, "dep_kinds").iter().any(|kind| field(kind, "kind").is_null())
}

/// Whether rustc's list of the sources of `library` may name `root`. Its paths within a workspace are relative.
fn is_built_from(library: &Path, root: &Path) -> bool {
    let stem = library.file_stem().unwrap_or_default().to_string_lossy();
    let list = library.with_file_name(format!("{}.d", stem.strip_prefix("lib").unwrap_or(&stem)));
    let Ok(list) = std::fs::read_to_string(list) else { return true };
    list.lines().filter_map(|line| line.strip_suffix(':')).any(|source| root.ends_with(source.replace("\\ ", " ")))
}

struct Metadata<'a>(&'a JsonValue);

impl<'a> Metadata<'a> {
    fn node(&self, id: &str) -> &'a JsonValue {
        with_id(list(field(self.0, "resolve"), "nodes"), id)
    }

    fn library(&self, id: &str) -> Option<&'a JsonValue> {
        let is_library = |kind: &JsonValue| kind.get::<String>().is_some_and(|kind| kind.ends_with("lib"));
        let targets = list(with_id(list(self.0, "packages"), id), "targets");
        targets.iter().find(|target| list(target, "kind").iter().any(is_library))
    }
}

static ABSENT: JsonValue = JsonValue::Null;

fn with_id<'a>(objects: &'a [JsonValue], id: &str) -> &'a JsonValue {
    objects.iter().find(|object| text(object, "id") == id).unwrap_or(&ABSENT)
}

fn field<'a>(object: &'a JsonValue, name: &str) -> &'a JsonValue {
    if let JsonValue::Object(fields) = object { fields.get(name).unwrap_or(&ABSENT) } else { &ABSENT }
}

fn text<'a>(object: &'a JsonValue, name: &str) -> &'a str {
    field(object, name).get::<String>().map_or("", String::as_str)
}

fn list<'a>(object: &'a JsonValue, name: &str) -> &'a [JsonValue] {
    field(object, name).get::<Vec<_>>().map_or(&[], Vec::as_slice)
}
