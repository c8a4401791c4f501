//! The rules that an op's declaration gives: constraints, then relations, then its own function.

use crate::ir::constraints::IntOfWidth;
use crate::ir::*;

impl Module {
    /// Each stage runs only if those before it pass, so one mistake gives one message.
    pub(crate) fn broken_rules(&self, op: Op) -> Vec<String> {
        let mut broken = self.broken_constraints(op);
        if broken.is_empty() {
            broken = self.broken_relations(op);
        }
        if broken.is_empty() {
            broken.extend(self.descriptor(op).verify.and_then(|verify| verify(self, op).err()));
        }
        broken
    }

    fn broken_constraints(&self, op: Op) -> Vec<String> {
        let descriptor = self.descriptor(op);
        let mut broken = self.broken_arguments(op);
        if descriptor.result_list.is_none() {
            for (result, value) in descriptor.results.iter().zip(self.results(op)) {
                self.constrain(result.name, &result.rule, value, &mut broken);
            }
        } else {
            for (index, result) in descriptor.results.iter().enumerate() {
                self.declared_results(op, index)
                    .for_each(|value| self.constrain(result.name, &result.rule, value, &mut broken));
            }
        }
        if !descriptor.regions.is_empty() {
            broken.extend(self.broken_regions(op));
        }
        broken
    }

    #[inline]
    fn constrain(&self, name: &str, rule: &TypeRule, value: Value, broken: &mut Vec<String>) {
        let ty = self.type_of(value);
        if !(rule.accepts)(self, ty) {
            broken.push(format!("`{name}` must be {}, but is `{}`", (rule.describe)(), self.display_type(ty)));
        }
    }

    pub(crate) fn broken_arguments(&self, op: Op) -> Vec<String> {
        let descriptor = self.descriptor(op);
        let mut broken = Vec::new();
        let mut from = Cursor::new(self, self.operands(op));
        let mut gap = None;
        for argument in descriptor.arguments {
            // The marks at the end are not stored, so this one has something after it.
            if from.rest.first() == Some(&Operand::End)
                && descriptor.encoding != Encoding::None
                && descriptor.encode.is_none()
            {
                gap = Some(argument.name);
            }
            let mut check = |rule: &TypeRule, value| self.constrain(argument.name, rule, value, &mut broken);
            argument.kind.walk(&mut from, &mut |kind, operand| match (kind, operand) {
                (Kind::Value(rule), Operand::Value(value)) => check(rule, value),
                (Kind::EnumId(_), Operand::Value(value)) => check(&IntOfWidth::<32>::RULE, value),
                _ => {}
            });
        }
        broken.extend(gap.map(|name| format!("`{name}` must be given, because a later argument is")));
        broken
    }

    fn broken_relations(&self, op: Op) -> Vec<String> {
        let descriptor = self.descriptor(op);
        let mut broken = Vec::new();
        for declared in descriptor.traits {
            if !declared.ops.is_empty() {
                broken.extend(self.broken_parent(op, declared));
            }
            let Some(relation) = declared.relation else { continue };
            let show = |part, value| {
                format!("`{}` (`{}`)", descriptor.part_name(part), self.display_type(self.type_of(value)))
            };
            let mut leader = None;
            for &part in declared.parts {
                self.part_values(op, part).for_each(|value| match leader {
                    None => leader = Some((part, value)),
                    Some((_, first)) if (relation.holds)(self, self.type_of(first), self.type_of(value)) => {}
                    Some((first_part, first)) => {
                        broken.push(format!(
                            "{} must {} {}",
                            show(part, value),
                            relation.rule,
                            show(first_part, first)
                        ));
                    }
                });
            }
        }
        broken
    }

    pub(crate) fn part_values(&self, op: Op, part: Part) -> impl Iterator<Item = Value> {
        let (operands, results) = match part {
            Part::Argument(index) => (self.argument_operands(op, index), 0..0),
            Part::Result(index) => (&[][..], self.result_indices(op, index)),
        };
        operands.iter().filter_map(|operand| operand.used_value()).chain(results.map(Value::at))
    }
}

impl OpDescriptor {
    pub(crate) fn part_name(&self, part: Part) -> &'static str {
        match part {
            Part::Argument(index) => self.arguments[index].name,
            Part::Result(index) => self.results[index].name,
        }
    }
}
