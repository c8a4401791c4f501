//! The compute examples: right on every device, clean under the checker, and reported once any barrier is gone.
