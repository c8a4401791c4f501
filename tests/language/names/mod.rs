//! Name resolution: a kernel calls what rustc would call, or it is refused.

mod ambiguous;
mod capitals;
mod competing_methods;
mod marked_separately;
mod namesakes;
mod scopes;
mod shadowed;
