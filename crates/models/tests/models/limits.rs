//! Files past the limits on size are refused, and the message states the limit.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use pavane_models::{
    graph::Graph,
    jigsaw::Jigsaw,
    latin::Latin,
    limits::{PUZZLE_BYTES, UNPACKED_BYTES},
    schedule::{Schedule, Workbook},
    tile::{Reader, Tiling},
};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::assert_refused;

#[track_caller]
fn assert_says(error: Option<impl ToString>, part: &str) {
    let message = error.expect("it is refused").to_string();
    assert!(message.contains(part) && message.len() < 1000, "{message:.1000}");
}

#[test]
fn long_files_and_names() {
    let (blanks, name) = (" ".repeat(PUZZLE_BYTES + 1), "n".repeat(70_000));
    assert_refused::<Latin>(&blanks, "at most 4 MiB");
    assert_refused::<Jigsaw>(&blanks, "at most 4 MiB");
    assert_says(format!("{name} b\nb .").parse::<Latin>().err(), "at most 100 characters");
    assert_says(format!("{name}: a b c d").parse::<Jigsaw>().err(), "at most 100 characters");
    assert_refused::<Graph>(&"a ".repeat(20_000), "at most 10000 words");
}

#[test]
fn many_pieces_and_cells() {
    assert_refused::<Tiling>(&format!("#\n{}", "piece\n#\n".repeat(10_001)), "10000 pieces");
    assert_refused::<Tiling>(&format!("#\n{}", "pieces soma\n".repeat(1500)), "10000 pieces");
    assert_refused::<Tiling>(&format!("{}\npieces soma", "#".repeat(4_000_001)), "4 million");
}

#[test]
fn burrtools_files_that_swell() {
    let mut zipper = GzEncoder::new(Vec::new(), Compression::fast());
    zipper.write_all(&[b' '; 1 << 20]).unwrap();
    let read = |bytes| Reader::new().read(bytes).err();
    assert_says(read(zipper.finish().unwrap().repeat(100)), "at most 64 MiB");
    assert_says(read("<a>".repeat(2_000_001).into()), "2000000 tags");
    assert_says(read(format!("<a {}/>", "b='' ".repeat(1001)).into()), "1000 attributes");
    assert_says(read("<a xmlns:b='c'>".repeat(1001).into()), "namespaces");
    assert_says(read("<puzzle>".repeat(100_000).into()), "the XML is broken");
}

#[test]
fn tables_that_swell() {
    let read = |bytes: Vec<u8>| Workbook::from_bytes("table", bytes);
    assert_says(read("a,\n".repeat(100_001).into()).err(), "100000 rows");
    assert_says(read(format!("{}a", ",".repeat(4_000_001)).into()).err(), "4 million cells");

    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("0", SimpleFileOptions::default()).unwrap();
    archive.write_all(&[b' '; 1 << 20]).unwrap();
    for copy in 1..=UNPACKED_BYTES >> 20 {
        archive.deep_copy_file("0", &copy.to_string()).unwrap();
    }
    assert_says(read(archive.finish().unwrap().into_inner()).err(), "at most 64 MiB");

    let names = || (0..2001).map(|number| format!("n{number}"));
    let shifts: String = names().map(|name| name + ",2027-03-01,8:00,0\n").collect();
    let shifts = read(format!("shift,start,end,needed\n{shifts}").into()).unwrap();
    let names = Vec::from_iter(names());
    let people = read(format!("person,{}\n{}", names.join(","), names.join("\n")).into()).unwrap();
    assert_says(Schedule::read(&shifts, &people, None).err(), "people times shifts");
}
