use arcc_disk_images::atr::*;
use arcc_disk_images::cas::*;
use arcc_disk_images::xex::*;

#[test]
fn each_density_has_its_size_and_reads_back() {
    for (density, size) in Density::ALL.into_iter().zip([92_176, 133_136, 183_952]) {
        let (mut disk, last) = (Disk::format(density), density.sectors());
        disk.write(3, &[7; 129]).unwrap();
        assert_eq!((disk.sector(3), disk.sector(4).unwrap()[0]), (Some(&[7; 128][..]), 7));
        assert_eq!([disk.sector(0), disk.sector(last + 1)], [None; 2]);
        assert!(disk.write(last, &vec![1; density.sector_size() + 1]).is_err());
        let image = disk.to_bytes();
        assert_eq!((image.len(), &image[..2]), (size, &[0x96, 0x02][..]));
        assert!(Disk::read(&image) == Ok(disk));
        assert!(Disk::read(&image[..size - 1]).is_err());
    }
}

#[test]
fn a_program_lists_its_segments() {
    let segment = |data: &[u8]| Segment { address: 0x2000, data: data.into() };
    let program = Program::new([
        segment(&[1, 2]),
        segment(&[]),
        Segment::vector(Segment::RUN_VECTOR, 0x2000),
    ]);
    let file = program.to_bytes();
    assert_eq!(file, [0xFF, 0xFF, 0, 0x20, 1, 0x20, 1, 2, 0xE0, 2, 0xE1, 2, 0, 0x20]);
    assert_eq!(Program::read(&file), Ok(program));
}

#[test]
fn a_tape_reads_back_unless_a_record_is_damaged() {
    let mut tape = Tape { description: "Sample".into(), ..Tape::default() };
    tape.add_file(&[0xFF; RECORD_SIZE + 1]);
    assert_eq!(tape.records.len(), 3);
    assert_eq!(Record::End.to_bytes().last(), Some(&0xA9));
    let mut image = tape.to_bytes();
    assert_eq!(Tape::read(&image), Ok(tape));
    image[60] ^= 1;
    assert!(Tape::read(&image).is_err());
}
