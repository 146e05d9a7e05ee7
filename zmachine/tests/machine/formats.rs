use std::collections::BTreeMap;

use arcc_zmachine::blorb::{Blorb, BlorbError};
use arcc_zmachine::header::{Header, HeaderError, at};
use arcc_zmachine::objects::Objects;
use arcc_zmachine::story::LoadError;
use arcc_zmachine::{Story, listing, text};

use crate::story;
use arcc_test_support::zcode::{assemble, set_word};

#[test]
fn a_bad_header_is_refused_with_its_cause() {
    let good = assemble(5, "");
    let with_version = |version| Header::parse(&[&[version], &good[1..]].concat());
    assert_eq!(Header::parse(&good[..10]), Err(HeaderError::TooShort(10)));
    assert_eq!(
        Header::parse(&good[..800]),
        Err(HeaderError::Truncated { promised: 840, found: 800 })
    );
    assert_eq!(with_version(6), Err(HeaderError::Version6));
    assert_eq!(with_version(b'g'), Err(HeaderError::NotAStory(b'g')));
}

#[test]
fn a_word_is_encoded_as_in_the_standard() {
    assert_eq!(story(5, "").codec().encode_word(b"i"), [0x38, 0xa5, 0x14, 0xa5, 0x94, 0xa5]);
    // The escape for `@` is cut off by the end of the word.
    assert_eq!(story(3, "").codec().encode_word(b"abcd@"), text::pack(&[6, 7, 8, 9, 5, 6]));
}

#[test]
fn a_story_may_have_its_own_alphabets_characters_and_abbreviations() {
    let mut file = assemble(5, "");
    file[0x280..0x280 + 78].fill(b'x');
    file[0x280 + 26] = 155;
    file[0x2d0..0x2d3].copy_from_slice(&[1, 0x04, 0x16]);
    file[0x2f0..0x2f2].copy_from_slice(&text::pack(&[4, 6, 6]));
    file[0x2f4..0x2f8].copy_from_slice(&text::pack(&[1, 0, 5, 7, 1, 0]));
    let words = [
        (at::ALPHABET, 0x280),
        (at::EXTENSION, 0x2e0),
        (0x2e0, 3),
        (0x2e6, 0x2d0),
        (at::ABBREVIATIONS, 0x2e8),
        (0x2e8, 0x178),
    ];
    words.into_iter().for_each(|(address, value)| set_word(&mut file, address, value));
    let story = Story::load(&file).unwrap();
    assert_eq!(story.codec().string(&file, 0x2f4).unwrap(), "Жx\nЖx");
    assert_eq!(story.codec().encode_word(&[155])[..2], [0x10, 0xc5]);
}

#[test]
fn objects_are_counted_and_listed() {
    for story in [story(3, ""), story(5, "")] {
        let objects = Objects::new(story.bytes(), story.header());
        assert_eq!(objects.count(), 3);
        assert_eq!(objects.children(1).collect::<Vec<_>>(), [2, 3]);
        assert_eq!(
            objects.properties(2).map(|found| (found.number, found.length)).collect::<Vec<_>>(),
            [(5, 2), (4, 1), (3, 4)]
        );
    }
}

#[test]
fn blorb_is_written_byte_for_byte_and_read_back() {
    let pictures = BTreeMap::from([(8, &b"pn"[..])]);
    let blorb = Blorb { story: Some(b"abc"), mode: Some(12), pictures, ..Blorb::default() };
    let expected: &[u8] = b"FORM\0\0\0\x48IFRSRIdx\0\0\0\x1c\0\0\0\x02\
        Exec\0\0\0\0\0\0\0\x3aPict\0\0\0\x08\0\0\0\x46\
        ARCI\0\0\0\x02\x01\x0cZCOD\0\0\0\x03abc\0PNG \0\0\0\x02pn";
    assert_eq!(blorb.write(), expected);
    assert_eq!(Blorb::read(expected), Ok(blorb));
    assert_eq!(Blorb::read(&expected[..70]), Err(BlorbError::Truncated));
    assert_eq!(Story::load(&Blorb::default().write()).unwrap_err(), LoadError::NoStory);
}

#[test]
fn a_cover_is_no_band_picture() {
    let blorb = Blorb { cover: Some(b"\xff\xd8"), record: Some(b"<x/>"), ..Blorb::default() };
    let expected: &[u8] = b"FORM\0\0\0\x3eIFRSRIdx\0\0\0\x10\0\0\0\x01Pict\0\x01\0\0\0\0\0\x3c\
        IFmd\0\0\0\x04<x/>Fspc\0\0\0\x04\0\x01\0\0JPEG\0\0\0\x02\xff\xd8";
    assert_eq!(blorb.write(), expected);
    assert_eq!(Blorb::read(expected), Ok(blorb));
}

#[test]
fn the_listing_finds_routines_that_no_call_names() {
    let source = "call_2s @named 300 -> g1
        routine named 1; top:; dec_chk local1 0 ?~top; print_ret \"Hi\"
        routine unnamed 0; je sp 1 2 ?rtrue; rfalse";
    let expected = "\
Start 00340, 0 locals
  00340  call_2s $00d2 $012c -> g1  ; 00348
  00347  quit

Routine 00348, 1 locals
  00349  dec_chk local1 0 ?~00349
  0034e  print_ret \"Hi\"

Routine 00358, 0 locals
  00359  je sp 1 2 ?rtrue
  00360  rfalse

";
    assert_eq!(listing::disassembly(&story(5, source)), expected);
}

#[test]
fn a_blorb_of_more_than_256_megabytes_is_refused() {
    let mut file = vec![0; (256 << 20) + 1];
    file[..12].copy_from_slice(b"FORM\x0f\xff\xff\xf9IFRS");
    assert!(arcc_zmachine::Story::load(&file).unwrap_err().to_string().contains("256 MB"));
}
