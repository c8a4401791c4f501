//! Sampling, reading, writing and measuring images. A layer is a number of its own here, and a depth is a scalar.

use naga::{BinaryOperator, Expression, ImageClass, ImageDimension, ImageQuery, MathFunction, SampleLevel, Scalar};
use naga::{ScalarKind, Statement, SwizzleComponent, TypeInner};
use spirula_ops as spirv;
use spirula_runtime::ir::{Op, Operand, Value};

use super::body::Body;
use super::places::Held;
use super::types::Numeric;
use super::{Expr, Outcome, refuse};
use crate::Language;

const BIAS: u32 = 0x1;
const LOD: u32 = 0x2;
const GRAD: u32 = 0x4;
const CONST_OFFSET: u32 = 0x8;
const SAMPLE: u32 = 0x40;
/// `SignExtend` and `ZeroExtend` repeat what the image's type says, and `Nontemporal` is a hint.
const HARMLESS: u32 = 0x7000;

#[derive(Clone, Copy)]
struct Image {
    handle: Expr,
    /// How many numbers a position has, without its layer.
    axes: u32,
    is_arrayed: bool,
    class: ImageClass,
}

/// The image operands of an op.
#[derive(Default)]
struct Options {
    bias: Option<Value>,
    level: Option<Value>,
    gradients: Option<(Value, Value)>,
    offset: Option<Value>,
    sample: Option<Value>,
}

/// A texel, or a place between texels.
struct Position {
    coordinate: Expr,
    layer: Option<Expr>,
}

impl Body<'_, '_> {
    pub(super) fn image(&mut self, op: Op) -> Outcome<Option<Expr>> {
        let name = self.ir.descriptor(op).name;
        Ok(Some(match self.ir.kind(op) {
            spirv::ImageGather::KIND | spirv::ImageDrefGather::KIND => self.sample(op)?,
            spirv::ImageFetch::KIND | spirv::ImageRead::KIND => self.read_texel(op)?,
            spirv::ImageQuerySize::KIND | spirv::ImageQuerySizeLod::KIND => self.size(op)?,
            spirv::ImageQueryLevels::KIND => self.image_of(op).map(|it| self.query(it, ImageQuery::NumLevels))?,
            spirv::ImageQuerySamples::KIND => self.image_of(op).map(|it| self.query(it, ImageQuery::NumSamples))?,
            _ if name.starts_with("spirv.ImageSample") && name.ends_with("Lod") => self.sample(op)?,
            _ => return Ok(None),
        }))
    }

    /// The image of the first operand, or its sampler.
    fn handle_of(&mut self, op: Op, wants_sampler: bool) -> Outcome<Expr> {
        let place = match self.holding(self.operand(op, 0))? {
            Held::Sampled { sampler, .. } if wants_sampler => sampler,
            Held::Sampled { image, .. } => image,
            _ => self.place(self.operand(op, 0))?,
        };
        self.handle(&place, wants_sampler)
    }

    fn image_of(&mut self, op: Op) -> Outcome<Image> {
        let handle = self.handle_of(op, false)?;
        let &TypeInner::Image { dim, arrayed, class } = self.inner(handle) else { return refuse("this is no image") };
        let axes = match dim {
            ImageDimension::D1 => 1,
            ImageDimension::D2 => 2,
            ImageDimension::D3 | ImageDimension::Cube => 3,
        };
        Ok(Image { handle, axes, is_arrayed: arrayed, class })
    }

    /// Refuses any option but those that are `allowed`.
    fn options(&self, op: Op, allowed: u32) -> Outcome<Options> {
        let last = self.ir.descriptor(op).arguments.len() - 1;
        let &[Operand::Word(mask), ref rest @ ..] = self.ir.argument_operands(op, last) else {
            return Ok(Options::default());
        };
        if mask & !(allowed | HARMLESS) != 0 {
            return refuse("it lacks one of these image operands");
        }
        // The values are in the order of their bits.
        let mut values = rest.iter().filter_map(|operand| operand.used_value());
        let mut next = |bit| (mask & bit != 0).then(|| values.next()).flatten();
        Ok(Options {
            bias: next(BIAS),
            level: next(LOD),
            gradients: next(GRAD).zip(next(GRAD)),
            offset: next(CONST_OFFSET),
            sample: next(SAMPLE),
        })
    }

    fn position(&mut self, image: Image, given: Expr) -> Position {
        let layer = image.is_arrayed.then(|| self.index(given, image.axes));
        Position { coordinate: self.resized(given, image.axes), layer }
    }

    /// The first `count` lanes of `value`. Any that it lacks are 0, but for a fourth, which is 1.
    fn resized(&mut self, value: Expr, count: u32) -> Expr {
        let like = self.numeric(value);
        if like.lanes() == count {
            return value;
        }
        let one = if like.is_integer() { 1 } else { 1f32.to_bits().into() };
        let lane = |lane| match lane {
            _ if lane < like.lanes() => self.lane(value, lane),
            3 => self.splat(Numeric::of(like.scalar), one),
            _ => self.splat(Numeric::of(like.scalar), 0),
        };
        let lanes = (0..count).map(lane).collect();
        self.vector(lanes)
    }

    /// `texel` with the lanes and the width of the result of `op`.
    fn as_result(&mut self, op: Op, texel: Expr) -> Outcome<Expr> {
        let wanted = self.shared.numeric(self.result_type(op))?;
        let texel = self.resized(texel, wanted.lanes());
        Ok(if wanted.is_integer() { texel } else { self.convert(texel, wanted.scalar) })
    }

    fn sample(&mut self, op: Op) -> Outcome<Expr> {
        let name = self.ir.descriptor(op).name;
        let image = self.image_of(op)?;
        let sampler = self.handle_of(op, true)?;
        let gathers = name.ends_with("Gather");
        let options = self.options(op, if gathers { CONST_OFFSET } else { BIAS | LOD | GRAD | CONST_OFFSET })?;
        let given = self.value(self.operand(op, 1))?;
        let Position { mut coordinate, layer } = self.position(image, given);
        let mut depth_ref = name.contains("Dref").then(|| self.value(self.operand(op, 2))).transpose()?;
        let is_flat = image.axes == 2 && !image.is_arrayed;
        if gathers && depth_ref.is_some() && !is_flat && self.shared.language == Language::Glsl {
            return refuse("naga writes no gather that compares depths in an array or a cube");
        }
        if name.contains("Proj") {
            let divisor = self.index(given, image.axes);
            let divisors = self.spread(divisor, self.numeric(coordinate));
            coordinate = self.binary(BinaryOperator::Divide, coordinate, divisors);
            depth_ref = depth_ref.map(|depth| self.binary(BinaryOperator::Divide, depth, divisor));
        }
        let array_index = layer.map(|layer| {
            let nearest = self.math(MathFunction::Round, &[layer]);
            self.convert(nearest, Scalar::I32)
        });
        let gather = gathers.then(|| {
            use SwizzleComponent::{W, X, Y, Z};
            let component = self.ir.constant_bits(self.operand(op, 2)).filter(|_| depth_ref.is_none());
            [X, Y, Z, W][component.unwrap_or(0) as usize % 4]
        });
        let level = if gathers { SampleLevel::Zero } else { self.level(image, &options, depth_ref.is_some())? };
        let offset = options.offset.map(|offset| self.value(offset)).transpose()?;
        let image = image.handle;
        let clamp_to_edge = false;
        let sampled = Expression::ImageSample {
            image,
            sampler,
            gather,
            coordinate,
            array_index,
            offset,
            level,
            depth_ref,
            clamp_to_edge,
        };
        let texel = self.emit(sampled);
        self.as_result(op, texel)
    }

    fn level(&mut self, image: Image, options: &Options, compares: bool) -> Outcome<SampleLevel> {
        Ok(match *options {
            Options { level: Some(level), .. } if compares && self.ir.constant_bits(level) == Some(0) => {
                SampleLevel::Zero
            }
            Options { level: Some(_), .. } | Options { gradients: Some(_), .. } | Options { bias: Some(_), .. }
                if compares =>
            {
                return refuse("it compares depths only at the constant level 0");
            }
            Options { level: Some(level), .. } if matches!(image.class, ImageClass::Depth { .. }) => {
                // The level of a depth texture is whole. This takes the nearest, as Vulkan does.
                let level = self.value(level)?;
                let lowered = self.with_bits(BinaryOperator::Subtract, level, 0.5f32.to_bits().into());
                let whole = self.math(MathFunction::Ceil, &[lowered]);
                SampleLevel::Exact(self.convert(whole, Scalar::I32))
            }
            Options { level: Some(level), .. } => SampleLevel::Exact(self.value(level)?),
            Options { gradients: Some((x, y)), .. } => SampleLevel::Gradient { x: self.value(x)?, y: self.value(y)? },
            Options { bias: Some(bias), .. } => SampleLevel::Bias(self.value(bias)?),
            _ => SampleLevel::Auto,
        })
    }

    fn texel_position(&mut self, op: Op, image: Image, offset: Option<Value>) -> Outcome<Position> {
        let given = self.value(self.operand(op, 1))?;
        let given = self.with_sign(given, ScalarKind::Sint);
        let mut position = self.position(image, given);
        if let Some(offset) = offset {
            let offset = self.value(offset)?;
            let offset = self.cast(offset, ScalarKind::Sint);
            position.coordinate = self.binary(BinaryOperator::Add, position.coordinate, offset);
        }
        Ok(position)
    }

    fn signed_value(&mut self, value: Option<Value>) -> Outcome<Option<Expr>> {
        value.map(|value| self.value(value).map(|it| self.cast(it, ScalarKind::Sint))).transpose()
    }

    fn read_texel(&mut self, op: Op) -> Outcome<Expr> {
        let image = self.image_of(op)?;
        let options = self.options(op, LOD | SAMPLE | CONST_OFFSET)?;
        let Position { coordinate, layer } = self.texel_position(op, image, options.offset)?;
        let sample = self.signed_value(options.sample)?;
        let first = image.class.is_mipmapped().then(|| self.splat(Numeric::of(Scalar::I32), 0));
        let level = self.signed_value(options.level)?.or(first);
        let texel =
            self.emit(Expression::ImageLoad { image: image.handle, coordinate, array_index: layer, sample, level });
        self.as_result(op, texel)
    }

    pub(super) fn write_texel(&mut self, op: Op) -> Outcome {
        let image = self.image_of(op)?;
        self.options(op, 0)?;
        let Position { coordinate, layer } = self.texel_position(op, image, None)?;
        let mut texel = self.value(self.operand(op, 2))?;
        if let ImageClass::Storage { format, .. } = image.class {
            let scalar = Scalar::from(format);
            texel = self.with_sign(texel, scalar.kind);
            texel = self.convert(texel, scalar);
        }
        let value = self.resized(texel, 4);
        self.push(Statement::ImageStore { image: image.handle, coordinate, array_index: layer, value });
        Ok(())
    }

    fn query(&mut self, image: Image, query: ImageQuery) -> Expr {
        self.emit(Expression::ImageQuery { image: image.handle, query })
    }

    fn size(&mut self, op: Op) -> Outcome<Expr> {
        let image = self.image_of(op)?;
        let level = self.signed_value(self.ir.operand_values(op).nth(1))?.filter(|_| image.class.is_mipmapped());
        let extent = self.query(image, ImageQuery::Size { level });
        if !image.is_arrayed {
            return Ok(extent);
        }
        let mut lanes: Vec<Expr> = (0..self.numeric(extent).lanes()).map(|lane| self.lane(extent, lane)).collect();
        lanes.push(self.query(image, ImageQuery::NumLayers));
        Ok(self.vector(lanes))
    }
}
