//! Values with destructors, which note their ends in a log whose hash depends on the order.

use super::{Generator, Scope, observed};

/// Each leaves `g` and `o` with values. `@` makes a guard, and `§` is a place for more of these.
const STEPS: &[&str] = &[
    "«g = @;¦o = Some(@);¦o = None;¦_ = @;¦@;¦let _ = @;»",
    "{\nlet «kept¦_¦ref kept¦(kept, _)¦(_, kept)¦(first, second)» = (@, @);\n§}",
    "{\nlet kept = «&@¦(&@, @.id())¦Some(&@)¦[@, @]¦&@.id¦{ let inner = @; @.id() }»;\n§}",
    "if #c {\n«drop(g);¦log.note(g.finish());¦let moved = g;¦core::mem::forget(g);¦o = Some(g);»\ng = @;\n§}",
    "if @.id() > #w «¦&& @.id() < #w¦|| @.id() == #w» {\n§} else {\n§}",
    "if let Some(«kept¦_¦ref kept») = «o.take()¦(#c).then(|| @)¦@.if_odd()» «¦&& @.id() > #w¦&& let Some(more) = o.take()» {\n§} else {\n§}",
    "match (o.take(), @) {\n(Some(one), _) if one.id() > #w => {\n§}\n«(Some(one), _) | (_, one)¦(None, one)¦(_, ref one)» if #c => log.note(one.id()),\n_ => {\n§}\n}",
    "for «item¦_» in «0..n % 3¦[@, @]¦o.take()» {\nlet kept = @;\nif #c { «continue¦break» }\n§}",
    "{\nlet mut turns = n % 3;\nwhile let Some(kept) = (turns > 0).then(|| @) {\nturns -= 1;\n§}\n}",
    "{\nlet later;\nif #c {\nlater = @;\n}\n§}",
    "«core::mem::swap(&mut g, &mut @);¦o.replace(@);¦o.get_or_insert(@);¦o = o.filter(|it| it.id() > #w);¦g = o.take().unwrap_or(@);¦(g, _) = (@, @);»",
    "{\nlet kept = @;\nlet call = «move || kept.id()¦|| kept.id()¦|| kept.finish()¦|| if log.is_odd() { kept.finish() } else { 0 }»;\n§if #c { log.note(call()); }\n}",
    "log.note((|| {\nlet kept = @;\nSome((@, @.if_odd()?, @).1)\n})().unwrap_or(0));",
    "{\nlet mut both = Guards { first: @, second: @ };\nif #c { «drop(both.first)¦both.second = @¦both = Guards { second: @, ..both }» }\n§}",
    "{\nlet mut row = [o.take(), Some(@), None];\n«row[#3] = Some(@);¦row[#3].take();¦o = row[#3].take();»\n§}",
    "if #c { break 'guarded; }",
];

pub fn statement(generator: &mut Generator, scope: &mut Scope) -> String {
    let mut text = generator.some(1..=3, STEPS, scope);
    for _ in 0..3 {
        let Some((before, after)) = text.split_once('§') else { break };
        text = [before, &generator.some(0..=1, STEPS, scope), after].concat();
    }
    let end = generator.any(&["", "if #c { drop(g); }", "if let Some(last) = o && #c { log.note(last.id()); }"], scope);
    let text = format!("let mut g = @;\nlet mut o = Some(@);\n{}{end}\n", text.replace('§', ""));
    let mut guards = text.split('@');
    let first = guards.next().unwrap_or_default().to_owned();
    let text = guards.zip(1..).fold(first, |text, (rest, id)| format!("{text}log.guard({id} + n){rest}"));
    observed(&format!("let log = Log::default();\nlet log = &log;\n'guarded: {{\n{text}}}"), "log.hash()")
}
