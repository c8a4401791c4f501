//! The numbers that the elementary functions need, for each width.
//!
//! All were worked out with mpmath at 300 bits or more, and then rounded. A polynomial lists its coefficients from the
//! lowest. It interpolates its function at the Chebyshev nodes of the stated range (`mpmath.chebyfit`), and has the terms
//! that keep its own error below one unit in the last place of the result.

use super::pair::Pair;
use crate::library::number::Float;

pub trait Real: Float<Bits: 'static> + 'static {
    /// How many steps take a reciprocal or a root from 4 bits to all of them.
    const NEWTON_STEPS: usize;

    /// In each of these, `high` is the leading half of the digits, so that a small multiple of it is exact.
    const LN_TWO: Pair<Self>;
    const LOG_TWO_E: Pair<Self>;
    const LOG_TEN_E: Pair<Self>;
    /// π/4
    const EIGHTH_TURN: Pair<Self>;
    const THIRD: Pair<Self>;

    /// π/2 as a sum. The first three terms are so short that their multiples up to `NEAR_ANGLE` are exact, and the first
    /// two have no bit below the last place of 0.5.
    const QUARTER_TURN: [Self; 4];
    const NEAR_ANGLE: Self;
    /// The binary digits of 1/(2π), after one word for its whole part.
    const TURNS_PER_RADIAN: &[Self::Bits];

    /// `(sin(x) - x) / x³` in `x²`, for `x` up to 0.786.
    const SINE: &[Self];
    /// `(cos(x) - 1 + x²/2) / x⁴` in `x²`, for `x` up to 0.786.
    const COSINE: &[Self];
    /// `(sinh(x) - x) / x³` in `x²`, for `x` up to 0.347.
    const SINH: &[Self];
    /// `(cosh(x) - 1) / x²` in `x²`, for `x` up to 0.347.
    const COSH: &[Self];
    /// `(atanh(x) - x - x³/3) / x⁵` in `x²`, for `x` up to 0.1716. It has the digits that `powf` needs.
    const ATANH: &[Self];
    /// `(asin(x) - x) / x³` in `x²`, for `x` up to 0.5.
    const ARCSINE: &[Self];
    /// `(atan(x) - x) / x³` in `x²`, for `x` up to 0.5.
    const ARCTANGENT: &[Self];
}

#[allow(clippy::approx_constant, reason = "some are the first digits of a constant")]
impl Real for f32 {
    const NEWTON_STEPS: usize = 3;
    const LN_TWO: Pair<Self> = Pair { high: 0.69311523, low: 3.1946183e-05 };
    const LOG_TWO_E: Pair<Self> = Pair { high: 1.4423828, low: 0.0003122284 };
    const LOG_TEN_E: Pair<Self> = Pair { high: 0.4342041, low: 9.038034e-05 };
    const EIGHTH_TURN: Pair<Self> = Pair { high: 0.78515625, low: 0.0002419134 };
    const THIRD: Pair<Self> = Pair { high: 0.33325195, low: 8.138021e-05 };
    const QUARTER_TURN: [Self; 4] = [1.5708008, -4.4703484e-06, 1.5890691e-08, 2.563344e-12];
    const NEAR_ANGLE: Self = 4096.0;
    const TURNS_PER_RADIAN: &[u32] =
        &[0x0000_0000, 0x28be_60db, 0x9391_054a, 0x7f09_d5f4, 0x7d4d_3770, 0x36d8_a566, 0x4f10_e410, 0x7f94_58ea];
    const SINE: &[Self] = &[-0.16666664, 0.008332746, -0.00019587505];
    const COSINE: &[Self] = &[0.041666664, -0.0013888301, 2.4547555e-05];
    const SINH: &[Self] = &[0.16666667, 0.0083333105, 0.00019891103];
    const COSH: &[Self] = &[0.5, 0.041666463, 0.0013933751];
    const ATANH: &[Self] = &[0.20000008, 0.14281116, 0.11524211];
    const ARCSINE: &[Self] = &[0.16666673, 0.07498855, 0.04500138, 0.026554542, 0.038085025];
    const ARCTANGENT: &[Self] = &[-0.33333325, 0.19998212, -0.14227204, 0.10422716, -0.055816628];
}

#[allow(clippy::approx_constant, reason = "some are the first digits of a constant")]
impl Real for f64 {
    const NEWTON_STEPS: usize = 4;
    const LN_TWO: Pair<Self> = Pair { high: 0.6931471675634384, low: 1.2996506893889889e-08 };
    const LOG_TWO_E: Pair<Self> = Pair { high: 1.4426950216293335, low: 1.9259629911266175e-08 };
    const LOG_TEN_E: Pair<Self> = Pair { high: 0.4342944771051407, low: 4.798111141615973e-09 };
    const EIGHTH_TURN: Pair<Self> = Pair { high: 0.7853981554508209, low: 7.946627386764098e-09 };
    const THIRD: Pair<Self> = Pair { high: 0.3333333283662796, low: 4.967053731282552e-09 };
    const QUARTER_TURN: [Self; 4] =
        [1.5707963407039642, -1.3909067564377153e-08, -4.978996252159425e-17, 1.6446256936324258e-26];
    const NEAR_ANGLE: Self = 4194304.0;
    const TURNS_PER_RADIAN: &[u64] = &[
        0x0000_0000_0000_0000,
        0x28be_60db_9391_054a,
        0x7f09_d5f4_7d4d_3770,
        0x36d8_a566_4f10_e410,
        0x7f94_58ea_f7ae_f158,
        0x6dc9_1b8e_9093_74b8,
        0x0192_4bba_8274_6487,
        0x3f87_7ac7_2c4a_69cf,
        0xba20_8d7d_4bae_d121,
        0x3a67_1c09_ad17_df90,
        0x4e64_758e_60d4_ce7d,
        0x2721_17e2_ef7e_4a0e,
        0xc7fe_25ff_f781_6603,
        0xfbcb_c462_d682_9b47,
        0xdb4d_9fb3_c9f2_c26d,
        0xd3d1_8fd9_a797_fa8b,
        0x5d49_eeb1_faf9_7c5e,
        0xcf41_ce7d_e294_a4ba,
        0x9afe_d7ec_47e3_5742,
        0x1580_cc11_bf1e_daea,
    ];
    const SINE: &[Self] = &[
        -0.16666666666666666,
        0.00833333333333093,
        -0.0001984126983673089,
        2.7557316088203675e-06,
        -2.5051128856786725e-08,
        1.591791417048074e-10,
    ];
    const COSINE: &[Self] = &[
        0.041666666666666664,
        -0.0013888888888887387,
        2.480158729874837e-05,
        -2.7557317262753467e-07,
        2.0876144399012594e-09,
        -1.1382497845488828e-11,
    ];
    const SINH: &[Self] = &[
        0.16666666666666669,
        0.008333333333330032,
        0.00019841269863201828,
        2.7557268229963227e-06,
        2.5100494788905042e-08,
    ];
    const COSH: &[Self] =
        &[0.5000000000000001, 0.04166666666662374, 0.0013888888917406447, 2.4801520996825697e-05, 2.76202305675069e-07];
    const ATANH: &[Self] = &[
        0.20000000000000012,
        0.14285714285669193,
        0.11111111135578094,
        0.09090904119377874,
        0.07692787718338485,
        0.06642968079390825,
        0.06456940302549871,
    ];
    const ARCSINE: &[Self] = &[
        0.1666666666666665,
        0.07500000000020764,
        0.044642857103423646,
        0.03038194736709848,
        0.02237204763174451,
        0.017355259955786323,
        0.013929652902326633,
        0.011875494382636922,
        0.0078029494773533175,
        0.01603551434914882,
        -0.010749050339697808,
        0.028169218060881414,
    ];
    const ARCTANGENT: &[Self] = &[
        -0.33333333333333326,
        0.199999999999916,
        -0.14285714284106285,
        0.11111110990139533,
        -0.09090904370311348,
        0.07692198451257941,
        -0.06665052856794013,
        0.058664967492257074,
        -0.05157516225552972,
        0.04283578705573422,
        -0.02895352123252625,
        0.011152908092096216,
    ];
}
