//! What `arcc check` makes of bodies and of the cast.

use crate::LAB;
use crate::analysis::analysed;

fn advice(source: &str) -> Vec<String> {
    let analysis = analysed(&format!("{LAB}{source}"));
    analysis.diagnostics.into_iter().map(|each| each.message).collect()
}

#[test]
fn a_body_reaches_its_own_rooms_and_what_it_holds() {
    let story = "summon.maniacswap\nplayer.name \"Ada\"\nroom isle\n    name \"Isle\"\n\
                 thing pearl in bo\n    on touch\n        award 5\n\
                 thing bo of character in isle\n    name \"Bo\"\n";
    let unreached = advice(story);
    assert!(unreached.iter().any(|each| each.contains("nothing leads to the room `isle`")));
    assert!(unreached.iter().any(|each| each.contains("5 points cannot be earned")));
    assert_eq!(advice(&format!("{story}    playable\n")), [""; 0]);
}

#[test]
fn a_patrol_lists_the_way_back() {
    let story = "    north lane\nsummon.npcengine\n\
                 room lane\n    south lab\n    north yard\nroom yard\n    south lane\n\
                 thing guard of character in lab\n    patrol lab, lane, yard";
    assert_eq!(advice(story), ["no exit leads from `yard` to `lab`"]);
    assert_eq!(advice(&format!("{story}, lane")), [""; 0]);
}
