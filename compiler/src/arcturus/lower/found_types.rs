//! The types that lowering has found, for an editor to show.

use std::collections::HashMap;

use super::Lowerer;
use super::types::Type;
use crate::source::Span;

impl Lowerer<'_> {
    pub(super) fn note_type(&mut self, local: Span, ty: Type) {
        let known = self.local_types.entry(local).or_insert(ty);
        *known = known.join(ty);
    }

    pub(super) fn found_types(&mut self) -> HashMap<Span, &'static str> {
        let world = self.world;
        let mut found = Vec::new();
        for (&block, copies) in &self.instances {
            let syntax = world.blocks[block];
            for (types, routine) in copies {
                found.extend(syntax.params.iter().map(|param| param.name.span).zip(types.clone()));
                found.extend(self.results.get(routine).map(|&ty| (syntax.name.span, ty)));
            }
        }
        for (id, value) in &self.data {
            let ty = self.facts.global_types.get(id).copied().or(value.map(|value| value.ty));
            found.extend(ty.map(|ty| (world.data[*id].name.span, ty)));
        }
        found.into_iter().for_each(|(span, ty)| self.note_type(span, ty));
        let known =
            self.local_types.iter().filter(|(_, ty)| Type::Void < **ty && **ty < Type::Mixed);
        known.map(|(&span, ty)| (span, ty.describe())).collect()
    }
}
