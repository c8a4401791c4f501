//! Qualcomm's image processing, whose textures and samplers are decorated for it and serve nothing else.

use super::Verifier;
use crate::analysis::inspect::{Variable, is_decorated, label};
use crate::analysis::opcode::{self, *};
use crate::builtin::Decoration::{self, BlockMatchSamplerQCOM, BlockMatchTextureQCOM, WeightTextureQCOM};
use crate::ir::{Capability, Op, Value};

#[derive(Clone, Copy)]
enum Half {
    Image,
    Sampler,
}

fn half_with(decoration: &Decoration) -> Half {
    if *decoration == BlockMatchSamplerQCOM { Half::Sampler } else { Half::Image }
}

/// The decorations that the operand of this op at `index` must have.
fn wanted(kind: u16, index: usize) -> &'static [Decoration] {
    match (kind, index) {
        (SAMPLE_WEIGHTED, 2) => &[WeightTextureQCOM],
        (BLOCK_MATCH_SSD | BLOCK_MATCH_SAD | BLOCK_MATCH_GATHER_SSD | BLOCK_MATCH_GATHER_SAD, 0 | 2) => {
            &[BlockMatchTextureQCOM]
        }
        (BLOCK_MATCH_WINDOW_SSD | BLOCK_MATCH_WINDOW_SAD, 0 | 2) => &[BlockMatchTextureQCOM, BlockMatchSamplerQCOM],
        _ => &[],
    }
}

impl Verifier<'_> {
    pub(super) fn image_processing(&mut self, op: Op) {
        let module = self.module;
        let kind = opcode::of(module, op);
        if matches!(kind, SAMPLE_WEIGHTED..=BLOCK_MATCH_GATHER_SAD) {
            for (index, handle) in module.operand_values(op).enumerate() {
                wanted(kind, index).iter().for_each(|decoration| self.expect_decorated(op, handle, decoration, true));
            }
        } else if (accesses_texels(kind) || matches!(kind, IMAGE_QUERY_FORMAT..=IMAGE_QUERY_SAMPLES))
            && let Some(handle) = module.operand_values(op).next().filter(|_| self.processes_images())
        {
            for decoration in [WeightTextureQCOM, BlockMatchTextureQCOM, BlockMatchSamplerQCOM] {
                self.expect_decorated(op, handle, &decoration, false);
            }
        }
    }

    fn processes_images(&self) -> bool {
        [Capability::TextureSampleWeightedQCOM, Capability::TextureBlockMatchQCOM, Capability::TextureBlockMatch2QCOM]
            .into_iter()
            .any(|capability| self.has(capability))
    }

    fn expect_decorated(&mut self, op: Op, handle: Value, decoration: &Decoration, is_wanted: bool) {
        let Some(Variable { value, .. }) = self.loaded_from(handle, half_with(decoration)) else { return };
        if is_decorated(self.module, value, decoration.clone()) != is_wanted {
            let rule = if is_wanted { "must be" } else { "can't be" };
            self.fault(op, format!("{} {rule} a `{}` for this op", label(self.module, value), decoration.name()));
        }
    }

    /// The variable that holds `handle`, or the half that it was made of.
    fn loaded_from(&self, handle: Value, half: Half) -> Option<Variable> {
        let module = self.module;
        let mut source = module.defining_op(handle)?;
        if opcode::of(module, source) == SAMPLED_IMAGE {
            source = module.defining_op(module.operand_values(source).nth(half as usize)?)?;
        }
        self.root(module.operand_values(source).next().filter(|_| opcode::of(module, source) == LOAD)?)
    }
}
