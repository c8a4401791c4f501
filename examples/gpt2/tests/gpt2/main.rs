//! Tests on tiny random models and the CPU executor. `compare.py` judges the real model.

mod command;
mod logits;
mod reference;
mod sampling;
mod tiny;
