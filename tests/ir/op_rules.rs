//! The rules of single ops that go beyond constraints. Each case is a valid op and one edit that breaks it.

use crate::samples::parse;
use spirula::ir::Module;
use spirula_tests::judges;

struct Case {
    valid: &'static str,
    edit: [&'static str; 2],
    complaint: &'static str,
}

const fn case(valid: &'static str, edit: [&'static str; 2], complaint: &'static str) -> Case {
    Case { valid, edit, complaint }
}

const SAMPLE: &str =
    r#""spirv.ImageSampleExplicitLod"(%sampled, %f2, <Lod|ConstOffset, %f, %offset>) : (!sampled, !f2) -> !f4"#;
const GRADIENT: &str = r#""spirv.ImageSampleExplicitLod"(%sampled, %f2, <Grad, %f2, %f2>) : (!sampled, !f2) -> !f4"#;
const FETCH: &str = r#""spirv.ImageFetch"(%multi, %i2, <Sample, %i>) : (!multi, !i2) -> !f4"#;
const LOAD: &str = r#""spirv.Load"(%p, <Aligned, 4>) : (!p) -> f32"#;
const SHUFFLE: &str = r#""spirv.VectorShuffle"(%f2, %f4, [5, 4294967295]) : (!f2, !f4) -> !f2"#;
const REDUCE: &str = "spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %i cluster_size(%four) : i32, i32 -> i32";

const CASES: &[Case] = &[
    case(
        SAMPLE,
        ["%f2, <Lod|ConstOffset, %f, %offset>) : (!sampled, !f2)", "%f, <Lod, %f>) : (!sampled, f32)"],
        "at least 2",
    ),
    case(SAMPLE, ["Lod|ConstOffset, %f,", "Lod|Grad|ConstOffset, %f, %f2, %f2,"], "only one of"),
    case(SAMPLE, ["<Lod|", "<Bias|"], "`Bias` doesn't apply"),
    case(SAMPLE, ["%offset", "%i2"], "must be a constant"),
    case(SAMPLE, [", %f,", ", %i,"], "`Lod` must be"),
    case(SAMPLE, ["-> !f4", "-> vector<4xi32>"], "component type of the image"),
    case(GRADIENT, ["%f2>", "%f4>"], "`Grad` must have 2 components"),
    case(FETCH, ["<Sample, %i>", "none"], "needs the option `Sample`"),
    case(FETCH, ["ImageFetch", "ImageRead"], "a storage image"),
    case("spirv.ImageQuerySize %multi : !multi -> !i2", ["-> !i2", "-> i32"], "2 components"),
    case("spirv.ImageQuerySamples %multi : !multi -> i32", ["%multi : !multi", "%image : !image"], "doesn't apply"),
    case(LOAD, ["4>", "3>"], "power of 2"),
    case(LOAD, ["Aligned, 4", "MakePointerVisible, %four"], "needs `NonPrivatePointer`"),
    case(SHUFFLE, ["[5", "[6"], "below the 6 components"),
    case(SHUFFLE, ["-> !f2", "-> !f4"], "a component for each"),
    case(
        "spirv.MatrixTimesVector %m, %f2 : !m, !f2 -> !f4",
        ["%f2 : !m, !f2", "%f4 : !m, !f4"],
        "a column for each row",
    ),
    case("spirv.VectorTimesMatrix %f4, %m : !f4, !m -> !f2", ["-> !f2", "-> !f4"], "the columns of the right"),
    case("spirv.OuterProduct %f4, %f2 : !f4, !f2 -> !m", ["%f4, %f2 : !f4, !f2", "%f2, %f4 : !f2, !f4"], "the rows"),
    case("spirv.Transpose %m : !m -> !spirv.matrix<4 x !f2>", ["4 x !f2", "2 x !f4"], "a row for each column"),
    case("spirv.ConvertFToU %f : f32 to i32", ["to i32", "to si32"], "no sign"),
    case(
        "spirv.SDot %i, %i, <PackedVectorFormat4x8Bit> : i32 -> i32",
        [", <PackedVectorFormat4x8Bit>", ""],
        "a `format`",
    ),
    case(REDUCE, [" cluster_size(%four) : i32,", " :"], "needs a `cluster_size`"),
    case(REDUCE, ["%four", "%i"], "must be a constant"),
    case("spirv.GL.FrexpStruct %f2 : !f2 -> !spirv.struct<(!f2, !i2)>", ["!i2", "i32"], "for each component"),
    case("spirv.GL.Length %f2 : !f2 -> f32", ["-> f32", "-> f64"], "the component type of"),
];

fn module(op: &str) -> Module {
    parse(&format!(
        r#"
!f2 = vector<2xf32>
!f4 = vector<4xf32>
!i2 = vector<2xi32>
!m = !spirv.matrix<2 x !f4>
!p = !spirv.ptr<f32, Workgroup>
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!multi = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, MultiSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!image>
spirv.module Logical Vulkan {{
  spirv.func @f(
    %f: f32, %f2: !f2, %f4: !f4, %i: i32, %i2: !i2, %m: !m, %p: !p, %image: !image, %multi: !multi, %sampled: !sampled
  ) "None" {{
    %four = spirv.Constant 4 : i32
    %offset = spirv.Constant dense<[1, 2]> : !i2
    %result = {op}
    spirv.Return
  }}
}}"#
    ))
}

impl Case {
    fn broken(&self) -> String {
        self.valid.replacen(self.edit[0], self.edit[1], 1)
    }
}

#[test]
fn each_edit_is_refused_for_its_own_reason() {
    for case in CASES {
        module(case.valid).verify().unwrap_or_else(|error| panic!("{}: {error}", case.valid));
        let broken = case.broken();
        let complaint = module(&broken).verify().expect_err(&broken).to_string();
        assert!(complaint.contains(case.complaint), "{broken}: {complaint}");
    }
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_agrees() {
    for case in CASES {
        judges::spirv_val(&module(case.valid).to_words().unwrap(), "spv1.6");
        let broken = judges::bytes(&module(&case.broken()).to_words().unwrap());
        assert!(judges::run("spirv-val", &["-"], &broken).is_err(), "spirv-val accepts {}", case.broken());
    }
}
