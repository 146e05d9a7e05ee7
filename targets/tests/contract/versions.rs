//! The versions that only ZIL compiles to.

use std::path::Path;

use arcc_compiler::{Options, compile};
use arcc_targets::Request;
use arcc_test_support::differential::{SEED, play_sized};

/// `LOCKED` has shift locks, which our compiler writes only in the dictionary: the Z-characters
/// 4 6 7, 2 8 9, 1 0 6, 5 6 5, 10 11 0.
const SOURCE: &str = r#"<CONSTANT TYPED <ITABLE 60 (BYTE LENGTH)>> <CONSTANT WORDS <ITABLE 9 (LEXV)>>
  <CONSTANT LOCKED <TABLE 4295 2313 1030 5317 -22176>>
  <BUZZ PDP10 A1B \12AB \1 X$$ $A LANTERNS>
  <ROUTINE GO ()
    <TELL "The BIG <Tide> of 1984: 50% off, the tide, the tide, the tide, the tide!|the tide" CR>
    <VERSION? (7) (ELSE <TELL B ,LOCKED CR>)>
    <REPEAT ()
      <PUTB ,TYPED 1 0>
      <READ ,TYPED ,WORDS>
      <DO (I 1 <G? .I <GETB ,WORDS 1>>)
        <BIND ((WORD <GET ,WORDS <- <* .I 2> 1>>))
          <COND (.WORD <TELL B .WORD CR>) (ELSE <TELL "unknown" CR>)>>>>>"#;

#[test]
fn versions_1_2_and_7_give_the_reference_text() {
    for version in [1, 2, 7] {
        let options = Options { version: Some(version), ..Options::default() };
        let no_files: Vec<(&str, &str)> = Vec::new();
        let compiled =
            compile(Path::new("a.zil"), SOURCE.as_bytes(), &no_files, &options).compiled.unwrap();
        for info in [Some(&compiled.info), None] {
            let request =
                Request { info, seed: Some(SEED), ..Request::new(&compiled.story, "Early") };
            for machine in crate::machines() {
                let release = machine.build(&request, machine.usual_medium()).unwrap();
                let (size, lines) =
                    ((release.columns, release.rows), ["pdp10 a1b 12ab 1", "x$$ $a lanterns pdp1"]);
                play_sized(
                    &compiled.story,
                    &mut *release.power_on().unwrap(),
                    size,
                    &lines,
                    |_, _| (),
                )
                .unwrap_or_else(|fault| panic!("version {version}, {}: {fault}", machine.name));
            }
        }
    }
}
