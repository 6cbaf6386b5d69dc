//! Nobody is credited with another's words, and nobody loses their own.

use super::{html, left_out, plain, read, read_with};
use crate::ReadOptions;

#[test]
fn attributions_go_with_their_quotations() {
    for attribution in [
        "On Mon, Oct 4, 2004 at 9:12 PM Ana Koleva <ana@example.org> wrote:",
        "On Mon, Oct 4, 2004 at 9:12 PM Ana Koleva <ana@example.org>\nwrote:",
        "On Mon, Oct 4, 2004 at 9:12 PM Ana Koleva-Schmidt <\nana@example.org> wrote:\n",
        "On Monday, 4 October 2004, 21:12:00 CEST, Ana Maria\nKoleva wrote:",
        "Am 04.10.04 um 21:12 schrieb Ana:",
        "Am Mo., 4. Okt. 2004 um 21:12 Uhr schrieb Ana Koleva <\nana@example.org>:",
        "Ana Koleva <ana@example.org> hat am 4. Oktober 2004 um 21:12\ngeschrieben:",
        "Le lun. 4 oct. 2004 à 21:12, Ana <ana@example.org> a\nécrit\u{a0}:",
        "El lun, 4 de oct. de 2004 a la(s) 21:12, Ana (ana@example.org) escribió:",
        "Il giorno lun 4 ott 2004 alle ore 21:12 Ana ha scritto:",
        "Op 4 okt. 2004 om 21:12 heeft Ana het volgende geschreven:",
        "На пн, 4.10.2004 г. в 21:12 ч. Ана <ana@example.org> написа:",
        "пн, 4 окт. 2004 г. в 21:12, Ана <ana@example.org>:",
        "Ana <ana@example.org>, 4 Eki 2004 Pzt, 21:12 tarihinde şunu\nyazdı:",
        "在 2004年10月4日 21:12，安娜写道：",
        "2004/10/4 Ana <ana@example.org>",
        "Ana Koleva wrote:",
        "--- On Mon, 4/10/04, Ana <ana@example.org> wrote:",
        "On Mon, Oct 4, 2004 at 9:12 PM Ana <ana@example.org\n> wrote:",
        "On Monday 4 October 2004, ana wrote:",
        "ana schrieb:",
        "Ana <ana@example.org> writes:",
        "Quoting Ana Koleva <ana@example.org>:",
    ] {
        assert_eq!(
            plain(&format!("mine\n\n{attribution}\n> theirs\n>> older\n\nmine too")),
            "mine\n\nmine too",
            "{attribution}"
        );
        assert_eq!(
            plain(&format!("see you in 2005\n{attribution}\n> theirs")),
            "see you in 2005",
            "{attribution}"
        );
    }
}

#[test]
fn inline_replies_are_kept() {
    assert_eq!(plain("> edno?\nda\n  > dwe?\nne\nRD> tri?\n\nmoje"), "da\n\nne\n\nmoje");
    assert_eq!(plain("On 4 Oct 2004 21:12, Ana wrote:\n\nHi Ana,\n\n> edno?\nda"), "Hi Ana,\n\nda");
    assert_eq!(plain("On 4 Oct 2004 21:12, Ana wrote:\n| edno?\n\nda"), "da");
    assert_eq!(plain("-----Original Message-----\nFrom: Ana\nTo: Bo\nSubject: x\n\n> edno?\nda"), "da");
    for lead_in in [
        "I disagree with what Ana wrote:",
        "As you wrote:",
        "In 2004 she wrote this:",
        "I wrote to ana@example.org and got this back:",
        "Ana wrote this in 2004 and I still like it:",
    ] {
        assert_eq!(plain(&format!("{lead_in}\n> theirs")), lead_in);
    }
}

#[test]
fn words_typed_in_front_of_an_attribution_are_kept() {
    let attribution = "On Mon, Oct 4, 2004 at 9:12 PM Ana <ana@example.org> wrote:";
    assert_eq!(plain(&format!("Danke dir! {attribution}\n> theirs")), "Danke dir!");
    assert_eq!(plain(&format!("Danke dir! {attribution}\n\ntheirs")), "Danke dir!");
}

#[test]
fn the_overflow_of_a_quoted_line_is_quoted() {
    let long = "> Utre otiwam w Bürgeramt da se zapisha, zashtoto weche mina edin mesec";
    assert_eq!(plain(&format!("{long}\notkakto\n> sam tuk.\nmine")), "mine");
    assert_eq!(plain(&format!("{long}\nGenau!\n> sam tuk.")), "Genau!");
    assert_eq!(plain(&format!("{long}?\nda\n> sam tuk.")), "da");
}

#[test]
fn copied_messages_are_dropped() {
    for start in [
        "-----Original Message-----",
        "----- Ursprüngliche Nachricht -----\nVon: Ana",
        "-------- Message d’origine --------",
        "-----Özgün İleti-----",
        "---------- Forwarded message ---------\nFrom: Ana <ana@example.org>\nDate: 4 Oct\n\n> older",
        "Begin forwarded message:",
        "Lähettäjä: Ana <ana@example.org>\nPäivämäärä: 4.10.2004",
        "İleti başlangıcı:",
        "----- Message transmis -----",
        "Šalje: Ana\nDatum: 4. 10. 2004.\nNaslov: x",
        "---- Ana Koleva wrote ----",
        "-------- Пересылаемое сообщение --------",
        "________________________________\nFrom: Ana\nSent: Monday\nTo: Bo;\nCy\nSubject: x",
        "*Von:* Ana <ana@example.org>\n*Gesendet:* Montag",
        "De : Ana\n\nEnvoyé : lundi\n\nObjet : x",
        "Date: Monday\nSubject: x\nFrom: ana@example.org",
        "发件人：安娜\n发送时间：2004年10月4日\n主题：你好",
        "On 4 Oct 2004, at 21:12, Ana <ana@example.org> wrote:",
    ] {
        assert_eq!(
            plain(&format!("mine\n\n{start}\n\ntheirs\n\nAna wrote:\n> older\n\ntheirs")),
            "mine",
            "{start}"
        );
    }
}

#[test]
fn the_writer_may_go_on_after_a_forwarded_message() {
    let closed = "----- Forwarded message from Ana -----\n\ntheirs\n\n----- End forwarded message -----";
    assert_eq!(plain(&format!("mine\n{closed}\nmine too")), "mine\n\nmine too");
    assert_eq!(plain("Begin forwarded message:\n\n> From: Ana\n> theirs\n\nmine"), "mine");
}

#[test]
fn signatures_are_dropped() {
    for signature in [
        "-- \nAna Koleva\n\nA motto that is a whole sentence.",
        "--\nDr. Ana Koleva\nSofia",
        "Sent from my iPhone",
        "Von meinem Samsung Galaxy Smartphone gesendet.",
        "Envoyé de mon iPad",
        "Télécharger Outlook pour iOS",
        "从我的 iPhone 发送",
        "iPhone’umdan gönderildi",
        "Get Outlook for Android<https://example.org/app>",
        "_______________________________________________\nChat mailing list\nchat@example.org",
    ] {
        assert_eq!(plain(&format!("mine\n\n{signature}\n")), "mine", "{signature}");
        assert_eq!(
            plain(&format!("mine\n{signature}\n\nAna wrote:\n> theirs\nmine too")),
            "mine\n\nmine too",
            "{signature}"
        );
    }
    assert_eq!(plain("mine\n-- \nAna\n\nPS: mine too"), "mine\n\nPS: mine too");
}

#[test]
fn two_dashes_start_a_signature_only_over_a_name_or_contact() {
    for signature in ["Ana", "K. Petrov\nHead of Sales\n+359 2 555 0100", "Acme Ltd\nwww.example.org", ""] {
        assert_eq!(plain(&format!("mine\n--\n{signature}")), "mine", "{signature}");
    }
    for rest in [
        "Freitag\nwir fahren ans Meer\n--\nSamstag\nrest day",
        "Shopping\nMilk\nEier",
        "Ana\nhat gesagt dass sie kommt",
        "Links\nsieh dir das an https://example.org",
        "Friday\n10:00-12:00 14:30",
        "金曜日\n海に行きます。",
    ] {
        let text = format!("mine\n--\n{rest}");
        assert_eq!(plain(&text), text);
    }
    let days = "mine\n--\nFreitag\nwir fahren ans Meer\n--\nSamstag";
    assert_eq!(plain(&days.replace("--", "-- ")), days);
    assert_eq!(plain("mine\n-- \nAna\na motto of mine\n-- \nThe footer of a list."), "mine");
    assert_eq!(plain("edno\n--\nTeil Zwei\n--\nAna"), "edno\n--\nTeil Zwei");
}

#[test]
fn an_answer_below_an_unmarked_copy_is_kept() {
    let attribution = "Am 04.10.2004 um 21:12 schrieb Bo <bo@example.org>:";
    assert_eq!(plain(&format!("{attribution}\nKommst du?\n\nda, idwam")), "da, idwam");
    assert_eq!(plain(&format!("Hallo Bo,\n\n{attribution}\n\nda\n\nidwam")), "Hallo Bo,\n\nda\n\nidwam");
    assert_eq!(plain(&format!("{attribution}\nKommst du?\nda")), "Kommst du?\nda");
    let copy = "-----Original Message-----\nFrom: Bo\nSent: Friday\nSubject: x\n\nKommst du?\nda";
    assert_eq!(plain(copy), "Kommst du?\nda");
    assert_eq!(read("a.eml", format!("Subject: [list] WG: x\n\n{copy}")).remove(0).unwrap().0, "");
    assert_eq!(plain("Begin forwarded message:\n\ntheirs"), "");
    let typed_inside = "<div class=gmail_signature>da, utre shte dojda<br>Ana</div>";
    assert_eq!(html(typed_inside), "da, utre shte dojda\nAna");
    assert_eq!(html(&format!("mine{typed_inside}")), "mine");
}

#[test]
fn what_is_left_out_is_counted_and_can_be_kept() {
    let message = "From: ana@example.org\n\nsee below\n\nBo wrote:\n> edno\n>\n>> dwe\nda\n-- \nAna";
    let note = left_out("a.eml", message).join("\n");
    assert!(note.contains("7 lines (71.4%): 3 as quotation, 2 as signature. `keep_quoted`"), "{note}");
    let options = ReadOptions { keep_quoted: true, ..ReadOptions::default() };
    let kept = |message: &str| read_with("a.eml", message.as_bytes(), &options).remove(0).unwrap().0;
    assert_eq!(kept(message), "see below\n\nBo wrote:\nedno\n\ndwe\nda\n--\nAna");
    let page = "Content-Type: text/html\n\nda<div class=moz-signature>Ana</div><blockquote>edno</blockquote>";
    assert!(left_out("a.eml", page)[0].contains("1 as quotation, 1 as signature"));
    assert_eq!(kept(page), "da\nAna\n\nedno");
    assert!(left_out("a.eml", "From: ana@example.org\n\nall mine").is_empty());
}

#[test]
fn what_programs_write_is_dropped() {
    for (text, own) in [
        (
            "viz tuk<https://example.org/a?b=1> ili pisz na Bo<mailto:bo@example.org>.",
            "viz tuk ili pisz na Bo.",
        ),
        (
            "edno\n[cid:part1.AB@example.org]\n[image: Inline image 1]\n<IMG_0042.JPG>\u{fffc}\ndwe",
            "edno\n\ndwe",
        ),
        ("edno [Logo\n\nDescription automatically generated]", "edno"),
        ("You don't often get email from bo@example.org. Learn why this is important\n\nedno", "edno"),
        (
            "edno\n------------ próxima parte ------------\nSe ha borrado un adjunto...\nTipo: image/png\nURL: <http://example.org/a>\n\ndwe",
            "edno\n\ndwe",
        ),
        ("edno\n-------------- next part --------------\ndwe", "edno\n\ndwe"),
        (
            "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA1\n\nedno\n- -- \nAna\n-----BEGIN PGP SIGNATURE-----\n\niD8\n-----END PGP SIGNATURE-----",
            "edno",
        ),
        (
            "edno\n-----BEGIN PGP PUBLIC KEY BLOCK-----\nmQG\n-----END PGP PUBLIC KEY BLOCK-----\ndwe",
            "edno\n\ndwe",
        ),
    ] {
        assert_eq!(plain(text), own);
    }
    for text in ["a <b> c [sic] <https://example.org> x<y [1]", "--- Teil 2 ---\nund dann...\nkraj"] {
        assert_eq!(plain(text), text);
    }
}

#[test]
fn lookalikes_are_the_writers_own() {
    for text in [
        "Mama schrieb:\nkomm bald",
        "From: Berlin\nTo: Sofia\nDate: 5 May\n\nbook it",
        "edno\n--\nAnd now for something else.",
        "Sent from my office on Friday",
        "Von meinem Handy geht das nicht",
        "Sent from my phone, the photo never arrived",
        "grr\n>:(\n\n>50 people came",
        "Original message:\nlost",
        "see <http://example.org/a\n> for more",
        "Am 4.5.2004 um 10:00 schrieb mir der Vermieter:\nnein\n\nunglaublich",
        "For the 2005 trip, mail ana@example.org:\nname and age",
        "On 4 May 2004 at 10:00 we meet here:\nthe station",
        "edno\n______________________________\ndwe",
    ] {
        assert_eq!(plain(text), text);
    }
}

#[test]
fn html_quotations_and_signatures_are_dropped() {
    let attribution = "<div class=gmail_attr>On Mon, Oct 4, 2004 at 9:12 PM Ana &lt;<a>ana@example.org</a>&gt; wrote:<br></div>";
    for rest in [
        "<blockquote>theirs<blockquote>older</blockquote>theirs</blockquote>".into(),
        "<div class=moz-cite-prefix>Ana wrote:<br></div><BLOCKQUOTE type=cite><p>theirs".into(),
        format!(
            "<div class='gmail_quote x'>{attribution}<blockquote class=gmail_quote>theirs</blockquote></div>"
        ),
        "<div class=gmail_quote><div>theirs</div>theirs</div>".into(),
        "<div class=gmail_quote>---- Forwarded message ----<br>theirs<blockquote>older</blockquote></div>"
            .into(),
        "<div class=yahoo_quoted><div>theirs</div></div>".into(),
        "<hr><div id=x_divRplyFwdMsg><b>Ó:</b> Ana</div><div>theirs</div>".into(),
        "<div><p><b>From:</b> Ana<br><b>Sent:</b> Monday<br><b>Subject:</b> x</p></div><p>theirs</p>".into(),
        "<br>-- <br><div class=gmail_signature><div>Ana</div>Sofia</div>".into(),
        "<br>&gt; theirs".to_owned(),
    ] {
        assert_eq!(html(&format!("<div>mine</div>{rest}")), "mine", "{rest}");
    }
    let inline =
        format!("<div class=gmail_quote>{attribution}<blockquote>edno?</blockquote><div>da</div></div>ne");
    assert_eq!(html(&inline), "da\nne");
    assert_eq!(html("<blockquote style='margin:0 0 0 40px;border:none'>mine</blockquote>"), "mine");
}
