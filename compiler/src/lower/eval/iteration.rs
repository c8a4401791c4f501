//! `for` loops.
//!
//! The iterator's `run_loop` is given the body as a function, so that `filter` is an `if` around the body, as it would
//! be if written by hand, and not an inner loop. Exits from the body simply pass through the library's frames.

use super::scopes::Holds;
use super::value::{Form, Value};
use super::{Evaluator, Flow};
use crate::syntax::tree::ForLoop;
use std::{mem::replace, rc::Rc};

impl Evaluator {
    pub(super) fn for_loop(&mut self, repeat: &Rc<ForLoop>) -> Flow<Value> {
        let items = self.expr(&repeat.items)?;
        let iterator = self.call_function(self.function(repeat.into_iter)?, vec![items])?;
        let height = self.store.cells.len();
        let body = Value::Composite(Form::LoopBody(repeat.clone(), self.stack.active), [].into());
        let outer = self.control.must_unroll;
        self.control.must_unroll |= repeat.is_unrolled;
        let outcome = self
            .labelled(repeat.label, |this| this.call_function(this.function(repeat.run_loop)?, vec![iterator, body]));
        self.control.must_unroll = outer;
        self.store.cells.truncate(height);
        outcome
    }

    pub(super) fn loop_body(&mut self, repeat: &Rc<ForLoop>, frame: usize, mut item: Vec<Value>) -> Flow<Value> {
        let site = self.stack.site_of(repeat);
        let caller = replace(&mut self.stack.active, frame);
        let own_site = replace(&mut self.stack.frames[frame].site, site);
        let must_unroll = self.control.must_unroll;
        self.control.must_unroll &= self.stack.frame().instance.source.is_library;
        let outcome = self.scoped(Holds::Variables, |this| {
            this.owned(item.remove(0)).and_then(|item| this.bind(&repeat.pattern, item))?;
            this.with_variables(&repeat.pattern, &repeat.body)
        });
        self.control.must_unroll = must_unroll;
        (self.stack.active, self.stack.frames[frame].site) = (caller, own_site);
        outcome
    }
}
