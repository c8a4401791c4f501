//! Each page of the manual is the documentation of a module here, so its snippets are doctests.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
