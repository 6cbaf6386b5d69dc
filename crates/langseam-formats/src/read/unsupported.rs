//! Formats that we know and do not read. As plain text, their markup would be labelled as words.

use std::io;

use langseam_core::{Setting, message};

use super::head::Head;
use crate::Error;
use crate::transcript::conllu;

/// A way to know a format.
enum Sign {
    /// One of these extensions, with spaces between them.
    Extensions(&'static str),
    /// The first bytes of a binary file.
    Magic(&'static [u8]),
    /// The first characters of a text file.
    Starts(&'static str),
    /// What stands near the start of an XML file.
    Xml(&'static str),
    Test(fn(&Head<'_>) -> bool),
}

use Sign::{Extensions, Magic, Starts, Test, Xml};

const AS_DOCX: &str = "save it as .docx in Word or LibreOffice, or run `soffice --convert-to docx FILE`";
const AS_XLSX: &str =
    "save it as .xlsx or .csv in Excel or LibreOffice, or run `soffice --convert-to xlsx FILE`";
const BY_ELAN: &str = "import it into ELAN (File > Import) and save it as .eaf";
const BY_PANDOC: &str = "convert it, as with `pandoc FILE -o FILE.md`";

/// What a file is, how to convert it, and its signs. The first row with a sign that holds is taken.
const FORMATS: &[(&str, &str, &[Sign])] = &[
    ("a PDF file", "take its text out, as with `pdftotext FILE`", &[Extensions("pdf"), Magic(b"%PDF-")]),
    ("an RTF document", AS_DOCX, &[Extensions("rtf"), Starts("{\\rtf")]),
    ("an old Word document", AS_DOCX, &[Extensions("doc"), Xml("progid=\"Word.Document\"")]),
    ("an old or binary Excel workbook", AS_XLSX, &[Extensions("xls xlsb"), Xml("progid=\"Excel.Sheet\"")]),
    ("an OpenDocument or Numbers spreadsheet", AS_XLSX, &[Extensions("ods fods numbers")]),
    ("an OpenDocument, Pages or WordPerfect text", AS_DOCX, &[Extensions("odt fodt pages wpd")]),
    ("a presentation", "export its outline as plain text", &[Extensions("ppt pptx odp")]),
    (
        "an Outlook file",
        "save the messages as .eml, or convert a .pst with `readpst`",
        &[Magic(b"!BDN"), Test(|head| head.extension == "msg" && head.bytes.starts_with(COMPOUND_FILE))],
    ),
    (
        "an old Office file, or one with a password",
        "save it as .docx or .xlsx, without a password",
        &[Magic(COMPOUND_FILE)],
    ),
    ("an EPUB book", BY_PANDOC, &[Extensions("epub")]),
    ("LaTeX source", BY_PANDOC, &[Extensions("tex"), Starts("\\documentclass")]),
    ("a Jupyter notebook", BY_PANDOC, &[Extensions("ipynb")]),
    ("Scripture in USFM", "export it from Paratext as USX, and name that .xml", &[Extensions("usfm")]),
    ("a Toolbox file", BY_ELAN, &[Extensions("tbt"), Starts("\\_sh "), Test(has_backslash_markers)]),
    ("a FLEx export", BY_ELAN, &[Extensions("flextext"), Xml("<interlinear-text")]),
    (
        "a FLEx project or lexicon",
        "export its texts as .flextext, and import those into ELAN",
        &[Extensions("fwdata fwbackup lift"), Xml("<languageproject")],
    ),
    (
        "an EXMARaLDA transcription",
        "export it from the Partitur Editor as ELAN, TEI or TextGrid",
        &[Extensions("exb"), Xml("<basic-transcription"), Xml("<segmented-transcription")],
    ),
    (
        "a FOLKER transcript",
        "export it from FOLKER as ELAN or TEI",
        &[Extensions("flk"), Xml("<folker-transcription")],
    ),
    ("a Transcriber file", BY_ELAN, &[Extensions("trs"), Xml("<!DOCTYPE Trans ")]),
    (
        "a binary or chronological TextGrid",
        "open it in Praat and choose Save > Save as text file",
        &[Magic(b"ooBinaryFile"), Starts("\"Praat chronological")],
    ),
    (
        "subtitles other than SRT and WebVTT",
        "convert them, as with `ffmpeg -i FILE FILE.srt`",
        &[Extensions("ass ssa sbv smi scc"), Starts("[Script Info]")],
    ),
    (
        "CoNLL with numbered rows, and not CoNLL-U",
        "put a line such as `# columns = id form label` first",
        &[Test(is_numbered_conll)],
    ),
    (
        "a Parquet or Arrow file",
        "read it in Python with pyarrow, Polars or pandas, and give the column of texts to `langseam.train` and \
         `Model.segment_arrow`",
        &[
            Extensions("parquet feather arrow"),
            Test(|head| head.bytes.starts_with(b"PAR1") && head.bytes.contains(&0)),
        ],
    ),
    (
        "a database or a statistics program's data",
        "export the table as .csv",
        &[Extensions("sav dta rds rdata sas7bdat"), Magic(b"SQLite format 3\0")],
    ),
    (
        "a project of NVivo, MAXQDA or ATLAS.ti",
        "export its transcripts as .docx or plain text",
        &[Extensions("nvp nvpx mqda mx20 mx22 mx24 atlproj qdpx")],
    ),
    (
        "an archive",
        "unpack it, and give the folder",
        &[
            Extensions("tar tgz 7z rar"),
            Test(|head| {
                head.bytes
                    .get(257..)
                    .is_some_and(|rest| rest.starts_with(b"ustar") && head.bytes.contains(&0))
            }),
        ],
    ),
    (
        "compressed with bzip2 or xz",
        "unpack it, or compress it with gzip or zstd",
        &[Extensions("bz2 xz"), Magic(b"\xfd7zXZ\0")],
    ),
];

/// The container of Office's older formats, and of its newer ones when they are encrypted.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

/// Refuses an input of one of these formats, by name and with a way to convert it.
pub(super) fn refuse(head: &Head<'_>) -> Result<(), Error> {
    let start = head.start().trim_start();
    let holds = |sign: &Sign| match sign {
        Extensions(all) => all.split(' ').any(|extension| extension == head.extension),
        Magic(bytes) => head.bytes.starts_with(bytes),
        Starts(text) => start.starts_with(text),
        Xml(text) => start.starts_with('<') && start.contains(text),
        Test(test) => test(head),
    };
    let Some((what, remedy, _)) = FORMATS.iter().find(|(.., signs)| signs.iter().any(holds)) else {
        return Ok(());
    };
    let mut problem = message![format!("this is {what}, which langseam does not read; {remedy}")];
    if !start.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        problem = message![problem, "; or pass ", Setting::From.is("text"), " to label its markup too"];
    }
    Err(io::Error::other(problem).into())
}

/// Whether the first line and most others start with a marker such as `\tx`.
fn has_backslash_markers(head: &Head<'_>) -> bool {
    let is_marked = |line: &&str| {
        let marker = line.strip_prefix('\\').and_then(|rest| rest.split([' ', '\t']).next());
        marker.is_some_and(|marker| {
            !marker.is_empty() && marker.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
        })
    };
    let lines = || head.start().split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    lines().next().is_some_and(|first| is_marked(&first))
        && 2 * lines().filter(is_marked).count() > lines().count().max(4)
}

/// Whether a `.conll` file's first column counts its tokens, and would be taken for them.
fn is_numbered_conll(head: &Head<'_>) -> bool {
    let rows =
        head.start().split(['\n', '\r']).filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    head.extension == "conll"
        && !conllu::starts(head.start())
        && rows.take(2).map(|row| row.split(['\t', ' ']).next()).eq([Some("1"), Some("2")])
}
