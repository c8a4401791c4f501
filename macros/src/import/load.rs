//! Reads a crate as rustc would: its files, its conditions and its macros.

use super::attributes::Attributes;
use super::{DEPENDENCIES, conditions, package::Package};
use crate::device::{imported::Dialect, inspect::has_tokens, parse::macros::is_name_of_std, position::Position};
use crate::rules::{Call, Definition, Expander, Macros, Specifier, Token, tokens_of};
use proc_macro2::{Delimiter, TokenStream};
use quote::{format_ident, quote};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, mem, rc::Rc};
use syn::{Item, parse_quote};

/// A file that includes itself ends here.
const MOST_OPEN_FILES: usize = 64;

/// The macro that stands for the output of a build script.
const GENERATED: &str = "__generated";

/// A crate with its dependencies.
pub struct Loaded {
    /// Its own, and a module with those of each other crate that it names.
    pub items: Vec<Item>,
    /// That of each crate, by the name of its module. The first is the imported one's.
    pub dialects: Vec<(String, Dialect)>,
}

/// Reads the first of `packages`.
pub fn load(packages: &[Package], target: Vec<String>) -> Result<Loaded, String> {
    let mut loader = Loader {
        packages,
        target,
        macros: Macros::default(),
        crates: packages.iter().map(|_| Crate::default()).collect(),
        at: Place::default(),
        attributes: Attributes::default(),
        failure: None,
    };
    let mut items = loader.parsed(0)?;
    let mut dependencies = Vec::new();
    let mut done = HashSet::from([0]);
    while let Some(index) = (0..packages.len()).find(|&index| loader.crates[index].is_named && done.insert(index)) {
        let name = format_ident!("{}", packages[index].name);
        let mut module: syn::ItemMod = parse_quote!(pub mod #name {});
        module.content = Some((Default::default(), loader.parsed(index)?));
        dependencies.push(Item::Mod(module));
    }
    if !dependencies.is_empty() {
        let name = format_ident!("{DEPENDENCIES}");
        let mut module: syn::ItemMod = parse_quote!(pub mod #name {});
        module.content = Some((Default::default(), dependencies));
        items.push(Item::Mod(module));
    }
    let dialect = |(index, package): (usize, &Package)| {
        (package.name.clone(), Dialect { edition: package.edition, lacks_std: !loader.links_std(index) })
    };
    Ok(Loaded { items, dialects: packages.iter().enumerate().map(dialect).collect() })
}

pub struct Loader<'a> {
    pub packages: &'a [Package],
    target: Vec<String>,
    macros: Macros,
    pub crates: Vec<Crate>,
    pub at: Place,
    /// Those of the item that is being read.
    attributes: Attributes,
    failure: Option<String>,
}

#[derive(Default)]
pub struct Crate {
    tokens: Option<Vec<Token>>,
    /// Its macros, for calls by a path or an import. An exported one comes before the others of its name.
    macros: HashMap<String, Named>,
    /// The names of the macros that weren't found.
    missed: HashSet<String>,
    /// Whether a path leads into it.
    pub is_named: bool,
    /// Whether it says `no_std`, and has no `extern crate std`.
    pub is_no_std: bool,
    /// Why it can't be imported, if the `include!` that says so is in code that stays.
    generated: Option<String>,
}

/// What a crate has under the name of a macro.
struct Named {
    definition: Rc<Definition>,
    rules: String,
    is_exported: bool,
    /// Whether another has that name. Only the text's order and a path to an exported one tell them apart.
    has_rival: bool,
}

/// What is being read.
#[derive(Clone, Default)]
pub struct Place {
    pub package: usize,
    options: Rc<[String]>,
    /// How many modules of its crate it is in.
    pub depth: usize,
    /// The modules that the innermost declares.
    pub modules: Vec<String>,
    /// Each name that a dependency has here.
    pub dependencies: Vec<(String, usize)>,
    file: PathBuf,
    open_files: usize,
    /// Where the files of inner modules are, and where a `#[path]` starts.
    folder: PathBuf,
    base: PathBuf,
}

impl Loader<'_> {
    fn parsed(&mut self, index: usize) -> Result<Vec<Item>, String> {
        self.load(index);
        self.failure.take().map_or(Ok(()), Err)?;
        let own = &mut self.crates[index];
        let mut file = self.macros.parse(own.tokens.as_deref().unwrap_or_default()).map_err(|error| {
            let Position { file, line, .. } = Position::of(error.span());
            format!("{error}, at {file}:{line}")
        })?;
        super::tidy::without_imports_of(&mut file.items, &|name| {
            self.crates.iter().any(|it| it.macros.contains_key(name))
        });
        super::tidy::tidy(&mut file.items);
        let is_generated = |rest: &[proc_macro2::TokenTree]| rest[0].to_string() == GENERATED;
        match self.crates[index].generated.take() {
            Some(reason) if has_tokens(quote!(#file), &is_generated) => Err(reason),
            _ => Ok(file.items),
        }
    }

    /// Whether `std`'s methods of floats are in sight of a crate.
    fn links_std(&self, index: usize) -> bool {
        let is_named = |&&(_, other): &&(String, usize)| self.crates[other].is_named;
        !self.crates[index].is_no_std
            || self.packages[index].dependencies.iter().filter(is_named).any(|&(_, other)| self.links_std(other))
    }

    fn load(&mut self, index: usize) {
        if self.crates[index].tokens.is_some() {
            return;
        }
        self.crates[index].tokens = Some(Vec::new());
        let Package { root, features, dependencies, .. } = &self.packages[index];
        let features = features.iter().map(|feature| format!("feature={feature:?}"));
        let folder = root.parent().unwrap_or(root).to_owned();
        let start = Place {
            package: index,
            options: self.target.iter().cloned().chain(features).collect(),
            dependencies: dependencies.clone(),
            base: folder.clone(),
            folder,
            ..Place::default()
        };
        let outer = (mem::take(&mut self.at), mem::take(&mut self.macros.visible), mem::take(&mut self.attributes));
        // A path may lead to a macro that stands later in the text.
        for _ in 0..2 {
            self.at = start.clone();
            self.macros.visible.clear();
            let tokens = self.file(root);
            let own = &mut self.crates[index];
            own.tokens = Some(tokens);
            if !mem::take(&mut own.missed).iter().any(|name| own.macros.contains_key(name))
                && !own.macros.values().any(|it| it.has_rival)
            {
                break;
            }
        }
        (self.at, self.macros.visible, self.attributes) = outer;
    }

    fn file(&mut self, path: &Path) -> Vec<Token> {
        let text = match self.at.open_files < MOST_OPEN_FILES {
            true => fs::read_to_string(path).map_err(|error| error.to_string()),
            false => Err("it includes itself".into()),
        };
        let tokens = text.and_then(|text| text.parse::<TokenStream>().map_err(|error| error.to_string()));
        let tokens = tokens_of(tokens.unwrap_or_else(|error| {
            self.failure.get_or_insert_with(|| format!("can't read `{}`: {error}", path.display()));
            TokenStream::new()
        }));
        tokens.iter().take(1).for_each(|first| Position::name_file(first.span(), path.display().to_string()));
        let outer = mem::replace(&mut self.at.file, path.to_owned());
        self.at.open_files += 1;
        let expanded = self.items(&tokens);
        self.at.open_files -= 1;
        self.at.file = outer;
        expanded
    }

    fn items(&mut self, tokens: &[Token]) -> Vec<Token> {
        let declared = tokens.windows(2).filter(|pair| pair[0].text() == "mod");
        self.at.modules.extend(declared.map(|pair| pair[1].text().to_owned()));
        self.expand(tokens)
    }

    fn attributes(&mut self, tokens: &[Token], written: &mut Vec<Token>) -> Option<usize> {
        let attributes = Attributes::at(tokens, &self.at.options);
        let len = Some(attributes.len).filter(|&len| len > 0)?;
        if attributes.are_inner {
            self.attributes.keeps_macros |= attributes.keeps_macros;
            self.crates[self.at.package].is_no_std |= attributes.is_no_std;
            return Some(if attributes.is_removed { tokens.len() } else { len });
        }
        let rest = &tokens[len..];
        let mut head = rest.iter().take_while(|token| !token.is_name() || token.text() == "macro_rules");
        let is_rewritten =
            attributes.has_unknown && head.any(|token| ["fn", "impl", "mod", "trait"].contains(&token.text()));
        if attributes.is_removed {
            // What could load a file or define a macro goes now. Only a parser can tell where the rest ends.
            let extent = extent_of_removed(rest);
            written.extend(tokens_of(if extent.is_none() { quote!(#[cfg(any())]) } else { quote!() }));
            return Some(len + extent.unwrap_or(0));
        }
        // The item stays, since a name that lost its meaning might find another.
        written.extend(tokens_of(if is_rewritten { quote!(#[rewritten]) } else { quote!() }));
        written.extend(tokens_of(attributes.kept.clone()));
        self.attributes = attributes;
        Some(len)
    }

    fn module(&mut self, tokens: &[Token], written: &mut Vec<Token>) -> Option<usize> {
        let [keyword, name, end, ..] = tokens else { return None };
        let Attributes { path, keeps_macros, .. } = mem::take(&mut self.attributes);
        let outer = self.at.clone();
        let outer_macros = self.macros.visible.len();
        let bare = name.text().trim_start_matches("r#");
        self.at.depth += 1;
        self.at.modules.clear();
        let content = if let Token::Group(_, _, inner) = end {
            self.at.folder = path.map_or_else(|| outer.folder.join(bare), |path| outer.base.join(path));
            self.at.base = self.at.folder.clone();
            self.items(inner)
        } else {
            let beside = outer.folder.join(format!("{bare}.rs"));
            let is_beside = path.is_none() && beside.is_file();
            let file = match path {
                Some(path) => outer.base.join(path),
                None if is_beside => beside,
                None => outer.folder.join(bare).join("mod.rs"),
            };
            self.at.base = file.parent().unwrap_or(&file).to_owned();
            self.at.folder = if is_beside { outer.folder.join(bare) } else { self.at.base.clone() };
            self.file(&file)
        };
        self.at = outer;
        if !keeps_macros {
            self.macros.visible.truncate(outer_macros);
        }
        let body = Token::Group(Delimiter::Brace, name.span(), content.into());
        let head = crate::rules::stream(&[keyword.clone(), name.clone()], false);
        written.extend(tokens_of(super::paths::with_raw_keywords(head, self.packages[self.at.package].edition)));
        written.push(body);
        Some(3)
    }

    /// What stands for a macro of `std`'s that would ask about the user's crate.
    fn built_in(&mut self, call: &Call) -> Option<Vec<Token>> {
        let beside = call.arguments.first().and_then(Token::string).map(|path| self.at.file.with_file_name(path));
        let name = format_ident!("{}", call.name().trim_start_matches("r#"));
        Some(tokens_of(match (call.name(), beside) {
            ("cfg", _) => {
                let holds = conditions::list(call.arguments).all(|it| conditions::holds(it, &self.at.options));
                quote!(#holds)
            }
            ("include", Some(file)) => return Some(crate::rules::as_expansion(call, self.file(&file))),
            ("include", None) => {
                let Position { file, line, .. } = Position::of(call.path[0].span());
                let package = &self.packages[self.at.package].name;
                let reason = format!("`{package}` includes the output of its build script, at {file}:{line}");
                self.crates[self.at.package].generated.get_or_insert(reason);
                let marker = format_ident!("{GENERATED}");
                quote!(#marker!())
            }
            ("include_bytes" | "include_str", Some(file)) => {
                let file = file.display().to_string();
                quote!(::core::#name!(#file))
            }
            ("cfg_select" | "column" | "env" | "file" | "line" | "module_path" | "option_env", _) => {
                let message = format!("`{name}!` would answer for the crate that has the copy");
                quote!(::core::compile_error!(#message))
            }
            _ => return None,
        }))
    }
}

/// How many of `tokens` are a module, a macro's definition or a call, if they begin with one.
fn extent_of_removed(tokens: &[Token]) -> Option<usize> {
    if let Some(Token::Fragment(Some(Specifier::Item), _)) = tokens.first() {
        return Some(1);
    }
    let is_visibility = |it: &&Token| it.text() == "pub" || matches!(it, Token::Group(Delimiter::Parenthesis, ..));
    let start = tokens.iter().take_while(is_visibility).count();
    let end = match tokens.get(start)?.text() {
        "mod" => start + 3,
        "macro_rules" => 4,
        _ => Call::at(tokens)?.token_count(),
    };
    let is_braced = matches!(tokens.get(end - 1)?, Token::Group(Delimiter::Brace, ..)) || tokens[end - 1].text() == ";";
    match tokens.get(end).map(Token::text) {
        Some(";") => Some(end + 1),
        None => Some(end),
        Some(_) => is_braced.then_some(end),
    }
}

impl Expander for Loader<'_> {
    fn macros(&mut self) -> &mut Macros {
        &mut self.macros
    }

    fn define(&mut self, name: &str, rules: &[Token], site: usize) -> Option<Rc<Definition>> {
        let package = self.at.package;
        let home = super::paths::home(package);
        let definition = Rc::new(Definition::parse(rules, self.packages[package].edition, &home, Some(site))?);
        let is_exported = mem::take(&mut self.attributes).is_exported;
        let rules = crate::rules::stream(rules, false).to_string();
        let new = || Named { definition: definition.clone(), rules: rules.clone(), is_exported, has_rival: false };
        let known = self.crates[package].macros.entry(name.to_owned()).or_insert_with(new);
        let has_rival = known.has_rival || known.rules != rules;
        if is_exported {
            *known = new();
        }
        known.has_rival = has_rival;
        Some(definition)
    }

    fn find(&mut self, call: &Call) -> Option<Rc<Definition>> {
        let name = call.name();
        let first = call.path.iter().map(Token::text).find(|text| *text != "::")?;
        if is_name_of_std(name)
            && (call.path.len() == 1 || call.path.iter().any(|it| ["core", "std"].contains(&it.text())))
        {
            return None;
        }
        let named = super::paths::package_of_home(first).or_else(|| self.dependency(first));
        let own = named.unwrap_or(self.at.package);
        let others = self.packages[own].dependencies.iter().map(|&(_, index)| index);
        let found = std::iter::once(own).chain(others).find_map(|index| {
            self.load(index);
            let known = self.crates[index].macros.get(name)?;
            let is_from_outside =
                index != self.at.package || call.path.len() == 3 && (named.is_some() || first == "crate");
            Some((!known.has_rival || known.is_exported && is_from_outside).then(|| known.definition.clone()))
        });
        self.crates[own].missed.extend(found.is_none().then(|| name.to_owned()));
        found.flatten()
    }

    fn intercept(&mut self, tokens: &[Token], written: &mut Vec<Token>) -> Option<usize> {
        match tokens[0].text() {
            "#" => return self.attributes(tokens, written),
            "mod" => return self.module(tokens, written),
            ";" | "fn" | "impl" | "struct" | "enum" | "extern" => self.attributes = Attributes::default(),
            _ => {}
        }
        if let Some(call) = Call::at(tokens)
            && let Some(tokens) = self.built_in(&call)
        {
            written.extend(tokens);
            return Some(call.token_count());
        }
        let (replacement, len) = self.for_this_crate(tokens, written)?;
        written.extend(tokens_of(replacement).into_iter().map(|token| token.placed(tokens[0].span())));
        Some(len)
    }
}
