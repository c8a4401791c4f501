//! Spirula's attribute macros.
