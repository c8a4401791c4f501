//! `dyn Trait`: the table of a type that is coerced to one, and the way to the twins of its methods.

use super::facts::{Filled, OfTruth, OfType};
use super::{Function, Identity, Method, Slot, never};
use spirula_compiler::syntax::{Fact, Facts, Object};
use std::marker::PhantomData;

/// A type that a `T` may be coerced to behind a reference. A `#[device]` trait implements it for its `dyn`.
pub trait Erases<T> {
    const METHOD: Option<fn(&str) -> Option<Function>>;
}

// Where a type is not yet known, rustc takes a bound to hold. So it must hold for any that it could turn out to be.
impl<Same, T> Erases<T> for Same {
    const METHOD: Option<fn(&str) -> Option<Function>> = None;
}

/// A coercion from `From` to `To`. `Table` says whether both are references, to a `T` and to what erases it.
pub struct OfErasure<From, To, Table>(PhantomData<(From, To, Table)>);

pub struct Vtable<T, D: ?Sized>(PhantomData<T>, PhantomData<D>);

impl<T, D: Erases<T> + ?Sized> Filled for Vtable<T, D> {
    const FACTS: &'static Facts = &Facts::One(Fact::Object(match D::METHOD {
        Some(method) => Some(Object { id: Identity::of::<Self>(), method }),
        None => None,
    }));
}

impl<From, To, Table: Filled> Filled for OfErasure<From, To, Table> {
    const FACTS: &'static Facts = &Facts::Many(&[OfType::<To>::FACTS, Table::FACTS]);
}

pub fn erasing<From, To, Table>(_: Slot<OfErasure<From, To, Table>>, value: From) -> (From,) {
    (value,)
}

/// The last argument asks for the table, once both types are known.
pub fn erased<From, To, Table>(_: Slot<OfErasure<From, To, Table>>, value: To, (): ()) -> To {
    value
}

macro_rules! coercions {
    ($($from:ty => $to:ty,)*) => {$(
        impl<T, D: Erases<T> + ?Sized> Slot<OfErasure<$from, $to, Vtable<T, D>>> {
            pub fn vtable(self) {}
        }
    )*};
}

coercions!(&T => &D, &mut T => &D, &mut T => &mut D,);

pub trait WithoutVtable: Sized {
    fn vtable(self) {}
}

impl<From, To> WithoutVtable for Slot<OfErasure<From, To, OfTruth<false>>> {}

/// A `dyn`, or a reference to one, that has the method which `KEY` stands for. `Owner` tells impls apart.
pub trait ObjectMethod<const KEY: u64, Owner> {
    type Object: ?Sized;
    /// It has the twin, for a `D` that has the method's trait.
    type StandIn<D: ?Sized>;
}

/// The owner of a method of the supertrait at `INDEX`.
pub struct Inherited<const INDEX: usize, Owner>(PhantomData<Owner>);

macro_rules! references {
    ($($reference:ty),*) => {$(
        impl<T: ObjectMethod<KEY, Owner> + ?Sized, const KEY: u64, Owner> ObjectMethod<KEY, Owner> for $reference {
            type Object = T::Object;
            type StandIn<D: ?Sized> = T::StandIn<D>;
        }
    )*};
}

references!(&T, &mut T);

pub struct OfObject<Owner>(PhantomData<Owner>);

impl<T: ObjectMethod<KEY, Owner> + ?Sized, const KEY: u64, Owner> Method<T, KEY, OfObject<Owner>> {
    pub fn receiver<'a>(self) -> &'a mut T::StandIn<T::Object> {
        never()
    }
}
