//! Matrix files as people and spreadsheets save them. In these texts `/` stands for a line break.

use pavane_core::{
    Problem,
    format::{self, Format::Matrix},
};

use crate::{assert_refused, assert_unfit, dlx, read, single, solutions};

#[track_caller]
fn table(text: &str) -> Problem {
    let [unix, windows, mac] = ["\n", "\r\n", "\r"].map(|line_end| {
        read(Matrix, &text.replace('/', line_end)).unwrap_or_else(|error| panic!("{text}: {error}"))
    });
    assert!(unix == windows && unix == mac, "{text}");
    unix
}

#[track_caller]
fn assert_all_read_as(expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(
            format::to_string(&table(text), Matrix).unwrap().replace('\n', "/"),
            expected,
            "{text}"
        );
    }
}

#[test]
fn bare_rows() {
    assert_eq!(solutions(&table("1001/0110/1010/0101")), "1 2;3 4");
    assert_all_read_as(
        "1,0,1/0,1,0/",
        &[
            "101/010",
            "/ 101 //010\t/ /",
            "\"101\",/\"010\",",
            "1 0 1/0 1 0",
            "  1   0\t1 / 0 1 0",
            "1\t0\t1/0\t1\t0",
            "1\t\t0\t1/0\t\t1\t0",
            "1;0;1/0;1;0",
            "1 , 0 , 1/0, 1, 0",
            "1,0,1,/0,1,0",
            "1,,1/,1,",
            "1\t\t1/\t1\t",
            "\"1\",\"0\",\"1\"/\"0\",\"1\",\"\"",
            "1.0,0.0,1.0/0.0,1.0,0.0",
            "1,0;0,0;1,0/0,0;1,0;0,0",
            "1.000e+00 0.000e+00 1.000e+00/0.000e+00 1.000e+00 0.000e+00",
            "1E+00,0E+00,1e0/0E+00,1,0",
            "TRUE,FALSE,True/false,TRUE,FALSE",
            ",,/1,0,1/,,/0,1,0/,,",
            ",,,/,1,0,1/,0,1,0",
            "Title,,/1,0,1/0,1,0",
            "My first matrix/1,0,1/0,1,0",
            "sep=;/1;0;1/0;1;0",
            "```csv/1,0,1/0,1,0/```",
            "# 1,1,1/1,0,1/# 0,0,1/0,1,0",
            "1 0 1/0 1 0/# was,1",
            "# two rows/101/# and so on/010/# end",
        ],
    );
}

#[test]
fn a_header_names_the_items() {
    assert_all_read_as(
        "a,b,c/1,0,1/0,1,0/",
        &[
            "a,b,c/1,0,1/0,1,0",
            "a b c/101/010",
            "a b c/1 0 1/0 1 0",
            "\"a\"; \"b\" ;c;/1;;1;/;1;;",
            "a,,b,c/1,,0,1/0,,1,0",
            "Title/a,b,c/1,0,1/0,1,0",
            "Title,,/,,/a,b,c/,,/1,0,1/0,1,0",
            "Cover; a test, of sorts/2024-01-01//a,b,c/1,0,1/0,1,0",
            "Made by,me,/a,b,c/1,0,1/0,1,0",
            "A title of many words/Problem 1/a b c/1 0 1/0 1 0",
            "\"Two/lines\",,/a,b,c/1,0,1/0,1,0",
            ",Title,,/,a,b,c/,1,0,1/,0,1,0",
            "option,a,b,c/,1,0,1/,0,1,0",
        ],
    );
    assert_eq!(table("a/1/1"), dlx("a;a;a"));
    assert_eq!(table("1,2,3/1,0,1"), dlx("1 2 3;1 3"));
    assert_eq!(table("a,b/1,/1,"), dlx("a b;a;a"));
    assert_eq!(table("id,a/1,0/0,1"), dlx("id a;id;a"));
}

#[test]
fn a_first_column_may_hold_labels() {
    assert_all_read_as(
        "option,a,b/p,1,0/q,0,1/",
        &[
            ",a,b/p,1,0/q,0,1",
            "piece,a,b/p,1,/,,/q,,1",
            "Title,,/Option,a,b/p,1,0/q,0,1",
            "\"a\" \"b\"/\"p\" 1 0/\"q\" 0 1",
            "  a b/p 1 0/q 0 1",
            "a b/p 10/q 01",
            "row,a,b/p,10/q,01",
            ",,a,b/,p,1,0/,q,0,1",
        ],
    );
    assert_all_read_as(
        "option,c1,c2/p,1,0/q,0,1/",
        &["p,1,0/q,0,1", "p 10/q 01", "Title,,/p,1,0/q,0,1"],
    );
    assert_all_read_as("option,a,b/1,1,0/2,0,1/", &["id,a,b/1,1,0/2,0,1", "a b/1 1 0/2 0 1"]);
    assert_all_read_as("option,a,b/0,1,0/1,0,1/", &["id,a,b/0,1,0/1,0,1"]);
    assert_all_read_as("option,0,1/0,1,0/1,0,1/", &[",0,1/0,1,0/1,0,1"]);
    assert_all_read_as("option,0,1/0,1,0/1,0,1/2,1,1/", &[",0,1/0,1,0/1,0,1/2,1,1"]);
    assert_all_read_as("option,0,1,2/0,1,0,1/1,0,1,0/", &[",0,1,2/0,1,0,1/1,0,1,0"]);
    assert_all_read_as("option,c1,c2/1,1,0/2,0,1/3,1,1/", &["1,1,0/2,0,1/3,1,1", "1 10/2 01/3 11"]);
    assert_all_read_as(
        "option,c1,c2/\"a, \"\"b\"\"\",1,0/",
        &["a, \"b\";1;0", "\"a, \"\"b\"\"\",1,0"],
    );
}

#[test]
fn labels_may_start_as_comments_do() {
    assert_all_read_as(
        "option,a,b/\"# 1\",1,0/\"# 2\",0,1/",
        &[",a,b/# 1,1,0/# 2,0,1", "# note/Piece;a;b/# 1;1;/# 2;;1/# end"],
    );
    assert_eq!(solutions(&table("# 1,1,0/# 2,0,1")), "1 2");
    assert_eq!(table("id,a,b/1,1,0/# 2,1,1/3,0,1").option_count(), 2);
    assert_eq!(table(",a,b/p,1,0/# q,1,1/r,0,1").option_count(), 2);
    assert_refused(Matrix, ",a,b\n# 1,1,0\n# 2,n/a,1", 3, "`n/a` in column 2");
    assert_refused(Matrix, ",a,b\n# 1,1,0\nspare,0,1", 2, "a comment, or a row");
}

#[test]
fn rows_of_zeros_keep_their_numbers() {
    for text in ["10/00//01", "1,0/,/0,0/0,1", "1,/,//,1/,", "a,b/1,/,/,1", ",a,b/p,1,/z,,/q,,1"] {
        assert_eq!(solutions(&table(text)), "1 3", "{text}");
        assert_eq!(table(text).option_count(), 3, "{text}");
    }
}

#[test]
fn a_faulty_row_is_never_taken_for_a_title_a_header_or_a_label() {
    for (text, line, cause) in [
        ("1,0/0,2", 2, "`2` in column 2 is not 0 or 1"),
        ("1,2/0,1", 1, "`2` is not 0 or 1"),
        ("1,x,0/0,1,1", 1, "`x` is not 0 or 1"),
        ("1,2,0", 1, "`2` is not 0 or 1"),
        ("1 0/2 1", 2, "`2` in column 1"),
        ("x,0/1,1", 1, "if that column holds labels"),
        ("2,0/2,1", 1, "`2` in column 1"),
        ("a,b/1,0/2,1", 3, "`2` in column 1"),
        ("a,b/2,3/0,1", 2, "`3` in column 2"),
        ("name,a,b/p,yes,no/q,1,0/r,0,1", 2, "`yes` in column 2"),
        ("a,b,c/1,0,1/0,1,0/2,1,0/3,0,1", 4, "`2` in column 1"),
        ("a,b/x,/,x", 3, "`x` in column 2"),
        ("1 0 0 1 1/0110", 1, "`1 0 0 1 1`"),
        ("a,b,note/1,0,p/0,1,q", 2, "`p` in column 3"),
        ("1,x,0/p,q,r/1,0,0", 1, "`x` is not"),
        ("1,0.5/0,1", 1, "`0.5` is not"),
        ("10O1/0110", 1, "`10O1`"),
        ("1001/0120", 2, "`0120`"),
        ("2/1", 1, "`2`"),
        ("1 0/0,1", 1, "`1 0`"),
        ("1,10/10,1", 1, "`10` is not"),
        ("1001 0110/0110 1001", 1, "`1001 0110`"),
        ("1,0/0,1/The end", 3, "`The end`"),
        ("1,0/0,1/a,b/1,1", 3, "`b` in column 2"),
        ("1001/011", 2, "this row has 3 cells, but the first row has 4"),
        ("1,0/1,0,1/0,1", 2, "this row has 3 cells, but the first row has 2"),
        ("p,1/q,0,1", 2, "this row has 3 cells"),
        ("a,b,c/1,0/1,0,1", 2, "this row has 2 cells, but the header has 3"),
        ("a,b/1,0,1/0,1,0", 2, "but the header has 2"),
        ("My own matrix/1 0/0 1", 2, "if that line is a title"),
        ("a,a/1,0", 1, "`a` is declared twice"),
        ("a,,c/1,1,0", 1, "column 2 has no name"),
        (",b,c/1,0,0/1,1,0", 1, "column 1 has no name"),
        ("1,,/,1,", 1, "column 3 is empty in every row"),
        ("z,,/p,1,/q,,1", 1, "a title or an option"),
        ("", 1, "no row of 0s and 1s"),
        ("a b/a/b", 1, "no row of 0s and 1s"),
    ] {
        assert_refused(Matrix, &text.replace('/', "\n"), line, cause);
    }
}

#[test]
fn an_item_that_is_named_like_a_column_of_labels_is_written_as_an_item() {
    for problem in ["# a;a", "ID a;a;ID", "option a;a"].map(dlx) {
        assert_eq!(read(Matrix, &format::to_string(&problem, Matrix).unwrap()).unwrap(), problem);
    }
}

#[test]
fn writing_refuses_losses_and_formulas() {
    assert_unfit(&dlx("a | x;a"), Matrix, "`x` is secondary");
    assert_unfit(&dlx("2|a;a"), Matrix, "multiplicity");
    assert_unfit(&dlx("a;a |2"), Matrix, "costs");
    assert_unfit(&dlx("a"), Matrix, "one option");
    let vast = Problem::from_rows(50_000, 0, (0..50_000).map(|item| [item])).unwrap();
    assert_unfit(&vast, Matrix, "over 4 GiB");
    for formula in ["=1+1", "+a", "-a1", "@sum", "\t=1"] {
        assert_unfit(&single(formula, ""), Matrix, "formula");
        assert_unfit(&single("a", formula), Matrix, "formula");
    }
    assert_eq!(format::to_string(&dlx("-1 a=b;-1"), Matrix).unwrap(), "-1,a=b\n1,0\n");
}
