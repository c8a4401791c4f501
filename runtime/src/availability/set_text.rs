//! A capability set as text, which is also how the IR stores one.
//!
//! Atoms that are not Spirula's are declared first, so that a reader needs no list of them:
//! `app::Falcon in Family; app::Falcon2: app::Falcon + Int64; app::Falcon2 | Float64`.

use super::set::{Conjunction, atoms_in};
use super::{Atom, Capability, CapabilitySet, DeclaredAtom, Extension, Formula};
use crate::ir::{Argument, Cursor, Kind, Writer};
use crate::{Error, Misuse};
use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

/// Text may declare this many atoms, which bounds how deep they can imply each other.
const MOST_DECLARED: usize = 256;

fn users(atom: Atom) -> Option<&'static DeclaredAtom> {
    atom.declaration().filter(|declared| !declared.module.is_empty())
}

fn path(atom: Atom) -> String {
    users(atom).map_or_else(|| name(atom), |declared| format!("{}::{atom}", declared.module))
}

/// An unlisted extension is quoted, so that a slip in a listed one's name is still an error.
fn name(atom: Atom) -> String {
    let is_quoted = matches!(atom, Atom::Extension(extension) if extension.declaration().is_some());
    if is_quoted { format!("\"{atom}\"") } else { atom.name().to_owned() }
}

fn unlisted(text: &str) -> Option<Atom> {
    let quoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let extension = quoted.map(|name| Extension::named(name).into());
    extension.or_else(|| Some(Capability::numbered(text.parse().ok()?).into()))
}

fn conjunction(atoms: &[Atom], spell: fn(Atom) -> String) -> String {
    if atoms.is_empty() { "_".to_owned() } else { atoms.iter().copied().map(spell).collect::<Vec<_>>().join(" + ") }
}

/// Declares `atom` after those that it implies.
fn declare(f: &mut fmt::Formatter<'_>, atom: Atom, done: &mut Vec<Atom>) -> fmt::Result {
    let Some(declared) = users(atom).filter(|_| !done.contains(&atom)) else { return Ok(()) };
    done.push(atom);
    let implied = atoms_in(declared.implies);
    implied.iter().try_for_each(|&implied| declare(f, implied, done))?;
    f.write_str(&path(atom))?;
    if let Some(group) = declared.group {
        write!(f, " in {group}")?;
    }
    if !implied.is_empty() {
        write!(f, ": {}", conjunction(&implied, path))?;
    }
    f.write_str("; ")
}

impl fmt::Display for CapabilitySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conjunctions = self.conjunctions();
        let mut done = Vec::new();
        let spell = if f.alternate() {
            conjunctions.iter().flatten().try_for_each(|&atom| declare(f, atom, &mut done))?;
            path
        } else {
            name
        };
        let ways: Vec<_> = conjunctions.iter().map(|atoms| conjunction(atoms, spell)).collect();
        if ways.is_empty() { f.write_str("!") } else { f.write_str(&ways.join(" | ")) }
    }
}

/// The atoms that a text has declared so far, by their paths.
#[derive(Default)]
struct Reader<'t>(HashMap<&'t str, Atom>);

impl<'t> Reader<'t> {
    fn conjunction(&self, text: &str) -> Result<Vec<Atom>, String> {
        let atom = |name: &str| match self.0.get(name).copied().or_else(|| Atom::named(name)).or_else(|| unlisted(name))
        {
            None if name.is_empty() => Err("an atom is missing".to_owned()),
            found => found.ok_or_else(|| format!("`{name}` is not a known atom")),
        };
        text.split('+').map(str::trim).filter(|&name| name != "_").map(atom).collect()
    }

    fn declaration(&mut self, text: &'t str) -> Result<(), String> {
        let (head, implied) = text.split_once(": ").unwrap_or((text, "_"));
        let (path, group) = head.split_once(" in ").map_or((head, None), |(path, group)| (path, Some(group.trim())));
        let path = path.trim();
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_#".contains(c));
        let (module, name) = (path.rsplit_once("::"))
            .filter(|_| path.split("::").chain(group).all(is_name))
            .ok_or_else(|| format!("`{}` is not a declaration such as `app::Name in Group: Int64`", text.trim()))?;
        if self.0.len() == MOST_DECLARED {
            return Err(format!("it declares more than {MOST_DECLARED} atoms"));
        }
        let atom = intern(module, name, group, self.conjunction(implied)?);
        self.0.insert(path, atom).map_or(Ok(()), |_| Err(format!("`{path}` is declared twice")))
    }

    fn set(mut self, text: &'t str) -> Result<CapabilitySet, String> {
        let mut pieces = text.split(';');
        let set = pieces.next_back().unwrap_or_default();
        pieces.try_for_each(|declaration| self.declaration(declaration))?;
        let ways = set.split('|').filter(|way| way.trim() != "!").map(|way| self.conjunction(way).map(Conjunction::of));
        ways.collect::<Result<Vec<_>, _>>().map(CapabilitySet::any_of)
    }
}

/// An atom is `'static`, so each different one that is ever read is kept, once.
fn intern(module: &str, name: &str, group: Option<&str>, implied: Vec<Atom>) -> Atom {
    type Key = (String, String, Option<String>, Vec<Atom>);
    static KNOWN: Mutex<Option<HashMap<Key, Atom>>> = Mutex::new(None);
    let key = (module.to_owned(), name.to_owned(), group.map(str::to_owned), implied);
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    *known.get_or_insert_default().entry(key).or_insert_with_key(|key| {
        let (module, name, group, implied) = key.clone();
        let implies = Formula::All(implied.into_iter().map(Formula::Atom).collect::<Vec<_>>().leak());
        let declared = DeclaredAtom::new(module.leak(), name.leak(), group.map(|group| &*group.leak()), implies);
        Atom::Capability(Capability::declared(Box::leak(Box::new(declared))))
    })
}

/// Reads what `{:#}` prints, and what `{}` prints of a set that has only Spirula's atoms.
impl FromStr for CapabilitySet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::default()
            .set(text)
            .map_err(|why| Misuse::Malformed.error(format!("`{text}` is no capability set: {why}")))
    }
}

/// A set is stored as its text. The accessor fails if a module that was read holds some other string there.
impl Argument for CapabilitySet {
    type Input<'a> = &'a Self;
    type Output = Result<Self, Error>;
    const KIND: Kind = Kind::String;

    fn write(set: &&Self, out: &mut Writer<'_>) {
        <String as Argument>::write(&format!("{set:#}").as_str(), out);
    }

    fn read(from: &mut Cursor<'_>) -> Self::Output {
        <String as Argument>::read(from).parse()
    }
}
