//! Words that MLIR spells in a way of its own, for both the parser and the printer.

use crate::ir::{Case, EnumDescriptor};

struct Respelling {
    of: &'static str,
    grammar: &'static str,
    mlir: &'static str,
}

macro_rules! respellings {
    ($($of:ident: $($grammar:literal => $mlir:literal),+;)*) => {
        &[$($(Respelling { of: stringify!($of), grammar: $grammar, mlir: $mlir }),+),*]
    };
}

/// The cases whose name in MLIR is neither their name nor an alias in the grammar.
const RESPELLINGS: &[Respelling] = respellings! {
    Dim: "1D" => "Dim1D", "2D" => "Dim2D", "3D" => "Dim3D";
    CooperativeMatrixUse: "MatrixAKHR" => "MatrixA", "MatrixBKHR" => "MatrixB", "MatrixAccumulatorKHR" => "MatrixAcc";
    CooperativeMatrixLayout: "RowMajorKHR" => "RowMajor", "ColumnMajorKHR" => "ColumnMajor";
    CooperativeMatrixOperands: "NoneKHR" => "None", "SaturatingAccumulationKHR" => "AccSat",
        "MatrixASignedComponentsKHR" => "ASigned", "MatrixBSignedComponentsKHR" => "BSigned",
        "MatrixCSignedComponentsKHR" => "CSigned", "MatrixResultSignedComponentsKHR" => "ResultSigned";
    LoadCacheControl: "UncachedINTEL" => "Uncached", "CachedINTEL" => "Cached", "StreamingINTEL" => "Streaming",
        "InvalidateAfterReadINTEL" => "InvalidateAfterR", "ConstCachedINTEL" => "ConstCached";
    StoreCacheControl: "UncachedINTEL" => "Uncached", "WriteThroughINTEL" => "WriteThrough",
        "WriteBackINTEL" => "WriteBack", "StreamingINTEL" => "Streaming";
    Capability: "LongCompositesINTEL" => "LongConstantCompositeINTEL",
        "BFloat16ConversionINTEL" => "Bfloat16ConversionINTEL",
        "StorageTensorArrayDynamicIndexingARM" => "StorageTensorArrayDynamicIndexingEXT",
        "StorageTensorArrayNonUniformIndexingARM" => "StorageTensorArrayNonUniformIndexingEXT";
};

impl EnumDescriptor {
    /// The name that text is written with.
    #[doc(hidden)]
    pub fn spelling(&self, case: &Case) -> &'static str {
        let found = RESPELLINGS.iter().find(|each| each.of == self.name && each.grammar == case.name);
        found.map_or(case.name, |each| each.mlir)
    }

    /// The case that text may call `name`.
    #[doc(hidden)]
    pub fn spelt(&self, name: &str) -> Option<&'static Case> {
        let respelt = || RESPELLINGS.iter().find(|each| each.of == self.name && each.mlir == name);
        self.named(name).or_else(|| self.named(respelt()?.grammar))
    }
}

/// The words for the four numbers of an image type, each by its value.
pub(super) const IMAGE_TRAITS: [&[&str]; 4] = [
    &["NoDepth", "IsDepth", "DepthUnknown"],
    &["NonArrayed", "Arrayed"],
    &["SingleSampled", "MultiSampled"],
    &["SamplerUnknown", "NeedSampler", "NoSampler"],
];

/// How MLIR writes the parameters of a decoration that is no plain number or string.
pub(super) struct AttributeForm {
    pub name: &'static str,
    /// The key of each parameter. With none, the one parameter is a bare enum.
    pub keys: &'static [&'static str],
    /// Whether the decorations of this kind on one subject share a list.
    pub is_listed: bool,
}

pub(super) fn attribute_form(decoration: &Case) -> Option<AttributeForm> {
    let (name, keys): (_, &[_]) = match decoration.name {
        "FPRoundingMode" => ("#spirv.fp_rounding_mode", &[]),
        "FPFastMathMode" => ("#spirv.fastmath_mode", &[]),
        "LinkageAttributes" => ("#spirv.linkage_attributes", &["linkage_name", "linkage_type"]),
        "CacheControlLoadINTEL" => ("#spirv.cache_control_load_intel", &["cache_level", "load_cache_control"]),
        "CacheControlStoreINTEL" => ("#spirv.cache_control_store_intel", &["cache_level", "store_cache_control"]),
        _ => return None,
    };
    Some(AttributeForm { name, keys, is_listed: decoration.name.starts_with("CacheControl") })
}
