//! The tables that the npcengine granule walks.

use super::Lowerer;
use crate::arcturus::world::Beat;
use crate::ir::Const;

impl Lowerer<'_> {
    pub(super) fn cast_tables(&mut self) {
        let world = self.world;
        let mut rows = Vec::new();
        let mut any = [false; 2];
        for member in world.objects.ids().filter(|&object| world.is_cast(object)) {
            let [patrol, territory] = [Beat::Patrol, Beat::Territory].map(|beat| {
                let rooms = world.beat(member, beat);
                any[beat as usize] |= !rooms.is_empty();
                self.list("beat", rooms.iter().copied().map(Const::Object).collect())
            });
            rows.push([Const::Object(member), patrol, territory]);
        }
        self.flag("any_patrols", any[Beat::Patrol as usize]);
        self.flag("any_territories", any[Beat::Territory as usize]);
        self.tally("cast_count", rows.len());
        self.columns(["cast_member", "cast_patrol", "cast_territory"], 0, &rows);
    }
}
