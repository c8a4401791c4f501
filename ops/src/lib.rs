//! The SPIR-V dialect of Spirula, declared by annotation.
