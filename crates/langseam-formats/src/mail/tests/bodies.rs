//! Which parts are the body, and how they become paragraphs.

use super::{body, html, left_out, plain, read_with};
use crate::ReadOptions;

fn multipart(subtype: &str, parts: &[&str]) -> String {
    let content: String = parts.iter().map(|part| format!("--b\n{part}\n")).collect();
    body(&format!("multipart/{subtype}; boundary=b"), format!("preamble\n{content}--b--\nepilogue")).unwrap()
}

#[test]
fn the_plain_part_is_preferred_unless_it_is_empty() {
    let rich = "Content-Type: text/html\n\n<p>rich</p>";
    assert_eq!(multipart("alternative", &[rich, "Content-Type: TEXT/PLAIN\n\nplain"]), "plain");
    assert_eq!(multipart("alternative", &["\n ", rich]), "rich");
    assert_eq!(multipart("related", &[rich, "\nresource"]), "rich");
}

#[test]
fn the_root_of_related_parts_is_the_one_that_start_names() {
    let parts = ["Content-ID: <a@x>\n\nframe", "Content-ID: <b@x>\n\nroot"];
    for (start, expected) in [("\"<b@x>\"", "root"), ("\"b@x\"", "root"), ("\"<lost>\"", "frame")] {
        assert_eq!(multipart(&format!("related; start={start}"), &parts), expected);
    }
}

#[test]
fn a_body_that_is_encrypted_or_packed_is_reported() {
    let armour = "-----BEGIN PGP MESSAGE-----\n\nhQIMA\n-----END PGP MESSAGE-----";
    let attached = "\nContent-Disposition: attachment; filename=smime.p7m";
    for (content_type, content, cause) in [
        ("text/plain".to_owned(), armour, "encrypted"),
        (format!("application/x-pkcs7-mime{attached}"), "MIAG", "encrypted"),
        (format!("application/octet-stream; name=smime.p7m{attached}"), "MIAG", "encrypted"),
        (format!("application/pkcs7-mime; smime-type=Signed-Data{attached}"), "MIAG", "S/MIME signature"),
        (
            "multipart/mixed; boundary=b".into(),
            "--b\nContent-Type: application/ms-tnef\n\neJ8",
            "winmail.dat",
        ),
    ] {
        assert!(body(&content_type, content).unwrap_err().contains(cause), "{content_type}");
    }
    assert_eq!(plain(&format!("the key\n{armour}")), "the key");
    assert!(left_out("a.eml", &format!("To: bo@example.org\n\nthe key\n{armour}"))[0].contains("encrypted"));
    assert_eq!(multipart("signed", &["\nmine", "Content-Type: application/pkcs7-signature\n\nMIAG"]), "mine");
}

#[test]
fn a_page_may_declare_its_own_charset() {
    let page = |meta: &str, text: &[u8]| [format!("<head><meta {meta}></head>").as_bytes(), text].concat();
    let equivalent = "http-equiv=Content-Type content='text/html; charset=koi8-r'";
    assert_eq!(body("text/html", page("charset=\"ISO-8859-7\"", b"\xed\xe1\xe9")).unwrap(), "ναι");
    assert_eq!(body("text/html; charset=us-ascii", page(equivalent, b"\xc4\xc1")).unwrap(), "да");
    assert_eq!(body("text/html", page("charset=iso-2022-jp", b"\x1b$B$\"\x1b(B")).unwrap(), "あ");
    assert_eq!(body("text/html; charset=cp1251", page(equivalent, b"\xe4\xe0")).unwrap(), "да");
    assert_eq!(body("text/html", page(equivalent, "да".as_bytes())).unwrap(), "да");
}

#[test]
fn any_element_may_be_hidden() {
    for page in [
        "<h2 style='DISPLAY: none !important'>no<h3>no</h3></h2>da",
        "<p hidden>no<p>da",
        "<div><p hidden=''>no</div>da",
        "<span hidden>no</span><font style='visibility:hidden'>no<font>no</font>no</font>da",
        "<table><tr><td style='mso-hide:all'>no<table><tr><td>no</table>no<td>da</table>",
        "<table><tr hidden><td>no<td>no<tr><td>da</table>",
        "<ul><li hidden>no<li>da</ul>",
        "<div style='max-height:0px; overflow:hidden'>no</div><a style='opacity:0'>no</a>da",
        "<img hidden src=x><div style='opacity:0.5; overflow:hidden' aria-hidden=true>da</div>",
        "<div><a hidden>no</div><template>no</template>da",
    ] {
        assert_eq!(html(page), "da", "{page}");
    }
}

#[test]
fn attachments_and_embedded_messages_are_skipped() {
    let parts = [
        "Content-Disposition: ATTACHMENT\n\nfile",
        "\nbefore\n--bb is no boundary",
        "Content-Type: image/png\nContent-Transfer-Encoding: base64\n\n!!!",
        "Content-Type: message/rfc822\n\nFrom: b@example.org\n\ntheirs",
        "Content-Disposition: inline; filename=notes.txt\n\nfile",
        "\nafter",
    ];
    assert_eq!(multipart("mixed", &parts), "before\n--bb is no boundary\n\nafter");
    assert_eq!(multipart("digest", &["\nFrom: b@example.org\n\ntheirs"]), "");
    assert_eq!(
        multipart("mixed", &["\nmine\n--- Forwarded message ---\ntheirs", parts[2], "\ntheirs"]),
        "mine"
    );
    assert_eq!(body("text/plain\nContent-Disposition: attachment", "file").unwrap(), "");
}

#[test]
fn declared_charsets_and_transfer_encodings_are_decoded() {
    let cases: [(&str, &[u8], &str); 11] = [
        ("iso-8859-9", b"\xddzmir\x92e", "İzmir’e"),
        ("ISO-8859-1", b"\x93l\x92\xe9t\xe9\x94", "“l’été”"),
        ("tis-620", b"\xa1\x85", "ก…"),
        ("windows-1251", b"\xe4\xe0", "да"),
        ("\"KOI8-R\"", b"\xc4\xc1", "да"),
        ("cp932", b"\x82\xa0", "あ"),
        ("iso-2022-jp", b"\x1b$B$\"\x1b(B", "あ"),
        ("utf-7", b"f+APw-r", "für"),
        ("us-ascii", "für".as_bytes(), "für"),
        ("utf-16be\nContent-Transfer-Encoding: BASE64", b"BDQE\nMA==\n", "да"),
        (
            "latin1\nContent-Transfer-Encoding: Quoted-Printable",
            b"f=FCr a == b, zu= \r\nsammen=",
            "für a == b, zusammen",
        ),
    ];
    for (charset, bytes, text) in cases {
        assert_eq!(body(&format!("text/plain; charset={charset}"), bytes).unwrap(), text);
    }
}

#[test]
fn the_encoding_option_serves_only_text_without_a_charset() {
    let options = ReadOptions { encoding: Some(encoding_rs::WINDOWS_1251), ..ReadOptions::default() };
    let text = |bytes| read_with("a.eml", bytes, &options).remove(0).unwrap().0;
    assert_eq!(text(b"To: a@example.org\n\n\xe4\xe0"), "да");
    assert_eq!(text(b"Content-Type: text/plain; charset=latin1\n\n\xe4\xe0"), "äà");
}

#[test]
fn what_cannot_be_decoded_is_named() {
    let cases: [(&str, &[u8], &str); 7] = [
        ("text/plain", b"f\xfcr", "`encoding`"),
        ("text/plain; charset=klingon", b"\xfc", "\"klingon\""),
        ("text/plain; charset=iso-2022-kr", b"\x1b$)C", "\"iso-2022-kr\""),
        ("text/plain\nContent-Transfer-Encoding: base64", b"?!", "base64"),
        ("text/plain\nContent-Transfer-Encoding: x-uuencode", b"a", "x-uuencode"),
        ("multipart/mixed; boundary=b", b"a", "boundary"),
        ("multipart/encrypted; boundary=b", b"--b\n\na", "encrypted"),
    ];
    for (content_type, bytes, cause) in cases {
        assert!(body(content_type, bytes).unwrap_err().contains(cause), "{content_type}");
    }
}

#[test]
fn flowed_text_follows_its_standard() {
    let flowed =
        |parameters, content| body(&format!("text/plain; format=Flowed{parameters}"), content).unwrap();
    assert_eq!(flowed("", "edno \r\ndwe\r\ntri \r\n\r\n >5 \r\n From"), "edno dwe\ntri\n\n>5 From");
    assert_eq!(flowed("; DelSp=Yes", "zusam \nmen  \nund"), "zusammen und");
    assert_eq!(flowed("", "> theirs \nmine \n-- \nsignature"), "mine");
}

const FULL: &str = "Utre otiwam w Bürgeramt da se zapisha, zashtoto weche mina edin mesec";

#[test]
fn wrapped_lines_are_joined() {
    assert_eq!(
        plain(&format!("Hallo Ana,\n{FULL}\notkakto sam tuk.")),
        format!("Hallo Ana,\n{FULL} otkakto sam tuk.")
    );
    assert_eq!(plain(&format!("- {FULL}\n  i poweche\n- dwe")), format!("- {FULL} i poweche\n- dwe"));
    assert_eq!(plain(&format!("{FULL} po-\nkasno")), format!("{FULL} po-kasno"));
    assert_eq!(plain(&format!("{FULL} and words put in later\n{FULL}\nkraj")).lines().count(), 1);
    let japanese = "これは長い行です".repeat(4);
    assert_eq!(plain(&format!("{japanese}\n続き")), format!("{japanese}続き"));
}

#[test]
fn the_writers_own_line_ends_stay() {
    for text in [
        "mljako\nhljab\nEier".into(),
        format!("{FULL}:\n- edno\n- dwe"),
        format!("1. {FULL}\n2. {FULL}\nb) {FULL}"),
        format!("{FULL}.\nViele Grüße\nAna"),
        format!("{FULL}\nPozdrawi,\nAna"),
        format!("{FULL} {FULL}\n{FULL}\nkraj"),
    ] {
        assert_eq!(plain(&text), text);
    }
}

#[test]
fn html_gives_its_visible_words() {
    let page = "<html><head><title>no</title><style>p > a { x: '<b>' }</style></head><body><!-- no -->\
                <div style='display: none'>no<br></div><p>Gr&uuml;<b>&szlig;e</b>\n aus&nbsp;<a href='http://example.org'>Sofia</a></p>\
                <div>edno</div><div>dwe<br>tri</div><table><tr><td>a</td><td>b</td></tr></table><pre>x\ny</pre><script>no</script>";
    assert_eq!(html(page), "Grüße aus Sofia\n\nedno\ndwe\ntri\na b\nx\ny");
}

#[test]
fn html_may_nest_to_any_depth() {
    assert_eq!(
        html(&format!("{}deep{}", "<div><span><table>".repeat(20_000), "</pre>".repeat(20_000))),
        "deep"
    );
}
