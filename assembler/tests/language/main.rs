//! The assembly language, by small sources and their bytes.

use arcc_assembler::Cpu::{self, Mos6502, Z80};
use arcc_assembler::{Program, Source, Symbols};

/// The bytes in hexadecimal, or the error. `|` on its own stands for a line break.
fn assemble(cpu: Cpu, text: &str) -> String {
    let sources =
        [Source::new("first.s", "; nothing\n"), Source::new("a.s", text.replace(" | ", "\n"))];
    let roots = ["one", "two", "unused"];
    let program = Program::new(cpu, &sources, &Symbols::new(), &roots);
    match program.and_then(|program| program.assemble(0x1000, &Symbols::new())) {
        Ok(assembly) => assembly.bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
        Err(error) => error.to_string().replace("the interpreter does not assemble: ", ""),
    }
}

fn check(cpu: Cpu, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(assemble(cpu, text), *expected, "{text}");
    }
}

/// The tables were made by another assembler, az65 0.1.11.
#[test]
fn every_opcode_has_its_bytes_in_either_case() {
    let tables = [(Mos6502, include_str!("mos6502.txt"), 151), (Z80, include_str!("z80.txt"), 798)];
    for (cpu, table, count) in tables {
        assert_eq!(table.lines().count(), count);
        for (bytes, text) in table.lines().map(|line| line.split_once(' ').unwrap()) {
            check(cpu, &[(text, bytes), (&text.to_uppercase(), bytes)]);
        }
    }
}

#[test]
fn an_address_is_short_only_if_it_is_known_to_be() {
    check(
        Mos6502,
        &[
            ("@defn n, 2 | lda n | lda n+254", "a502ad0001"),
            ("lda n | stx n,y | @defn n, 2", "ad02009602"),
            ("@defn m, n | @defn n, 2 | lda m", "a502"),
            ("lda 2,y | jmp 2", "b902004c0200"),
            ("lda (1+2)*3 | lda +(3) | asl", "a509a5030a"),
        ],
    );
}

#[test]
fn z80_operands_have_their_usual_spellings() {
    check(
        Z80,
        &[
            ("ld a,(ix) | ld a,(iy-3) | ld a,(ix+(256-3))", "dd7e00fd7efddd7efd"),
            ("ld (ix+n),n+1 | set 1,(ix+n) | @defn n, 2", "dd360203ddcb02ce"),
            ("ld a,-1 | ld hl,-2 | ld a,(1+2)*3", "3eff21feff3e09"),
            ("add b | sub a,b", "8090"),
            ("ex af,af' ; it's kept", "08"),
        ],
    );
    let unfit = [
        "ld (hl),(hl)",
        "ld ixh,h",
        "ld ixh,iyl",
        "ld ixh,(ix+1)",
        "ld b,(3)",
        "add ix,hl",
        "add ix,iy",
        "sbc ix,de",
        "ex de,ix",
        "rl ixh",
        "jp (ix+1)",
        "jp (3)",
        "jr pe,@here",
        "in (hl),(c)",
        "push sp",
        "bit 8,a",
        "rst 7",
        "im 3",
        "cp (3)",
        "nop 1",
        "ld a",
    ];
    for text in unfit {
        assert!(assemble(Z80, text).ends_with("does not take these operands"), "{text}");
    }
}

#[test]
fn expressions_follow_c() {
    check(
        Mos6502,
        &[
            ("@db 1+2*3, 1<<2+1, 1|2&4, 5^3, 1^3&2, 8-2-1, 7 % 4", "07080106030503"),
            ("@db 1<2==1, 2>=3, 1!=2, 1&&2, 0||0, !5, ~0&255", "010001010000ff"),
            ("@db -7/2, -8>>1, -8>>>28, 1<<<3", "fdfc0f08"),
            ("@db 1?2:3, 0?2:0?4:5", "0205"),
            ("@db <$1234+1, >$123456, %101, ';', '\\''", "3534053b27"),
            ("@dw 'ab', @here, @here+n | @defn n, 1", "616202100510"),
            ("@db @isdef n | @defn n, 7 | @db @isdef n", "0001"),
            (r#"@db "a;\"\n\$9b", 0"#, "613b220a9b00"),
            ("@db 1, \\ | 2", "0102"),
        ],
    );
}

#[test]
fn directives_and_labels() {
    check(
        Mos6502,
        &[
            ("@ds 2 | @ds 1,n | @align 4 | @align 4 | @defn n, 7", "00000700"),
            ("nop | @org $200 | jmp @here", "ea4c0002"),
            ("one: | .x: bne .x | two: | .x: bne one.x | bne .x", "d0fed0fcd0fc"),
            ("bne @here+129 | bne @here-126", "d07fd080"),
            ("@defn n, 1 | @db n+m | @redefn n, n+1 | @db n | @defn m, 0", "0102"),
            ("@defn n, 1 | @undef n | @defn n, 2 | @db n", "02"),
            ("@if 0 | @if 1 | nop | @else | nop | @endif | @else | inx | @endif", "e8"),
            ("@if 1 | inx | @else | @if 1 | nop | @endif | @endif | @if 0 | nop | @endif", "e8"),
            ("@each N, { 5 @count 2 } | @db N | @endeach", "050001"),
        ],
    );
}

#[test]
fn macros_take_whole_arguments() {
    check(
        Mos6502,
        &[
            ("@macro M, 2, P, Q | lda P | ldx #Q | @endmacro | M {(2),y}, 1+2", "b102a203"),
            ("@macro M, 1, P | @db P | rts | @endmacro | M 1+2", "0360"),
            ("@macro M, 0 | .x: bne .x | @endmacro | one: M | two: M", "d0fed0fe"),
            ("@macro TWICE, 1, P | 2*(P) | @endmacro | @db (TWICE 1+2)+1, 9", "0709"),
        ],
    );
}

#[test]
fn an_error_names_its_line_and_cause() {
    check(
        Mos6502,
        &[
            ("nop | jmp nowhere", "a.s:2: `nowhere` is not defined"),
            ("rtz", "a.s:1: `rtz` is no instruction or macro, and a label needs a `:`"),
            ("sta #1", "a.s:1: `sta` has no such addressing mode"),
            ("lda #1 2", "a.s:1: expected the end of the line, found `2`"),
            ("lda #n | @defn n, 256", "a.s:1: a byte holds 0 to 255, not 256"),
            ("lda #0-1", "a.s:1: a byte holds 0 to 255, not -1"),
            ("bne @here+130", "a.s:1: a branch holds -128 to 127, not 128"),
            ("one: | one:", "a.s:2: `one` is already defined"),
            (".x: nop", "a.s:1: `.x` follows no global label"),
            ("lda x", "a.s:1: `x` names a register or a condition"),
            ("@db 1/0", "a.s:1: division by zero"),
            ("@defn unused, unused+1", "a.s:1: `unused` depends on itself"),
            ("@ds n | @defn n, 1", "a.s:1: `@ds` needs its value at once, but `n` is not defined"),
            ("@assert n, \"why\" | @defn n, 0", "a.s:1: the assertion fails: why"),
            ("@die \"why\"", "a.s:1: why"),
            ("@db \"open", "a.s:1: the quote is not closed on its line"),
            ("@db $12g", "a.s:1: `$12g` is no number of 32 bits"),
            (
                "@macro M, 0 | sta #1 | @endmacro | M",
                "a.s:2: `sta` has no such addressing mode (used at a.s:4)",
            ),
            ("@macro M, 1, P | @endmacro | M", "a.s:3: `M` lacks argument 1 of 1"),
            ("@macro M, 0 | M | @endmacro | M", "a.s:2: macros expand without end (used at a.s:4)"),
            ("@each N, { 1 } | nop", "a.s:1: this `@each` has no `@endeach`"),
        ],
    );
}
