//! HTML, Markdown and XML.

mod common;

use common::{config, read};
use proptest::prelude::*;

/// A file's text with single spaces and without joiners, then its metadata. Each character that was kept must
/// stand where the source has it.
#[track_caller]
fn text(name: &str, source: &str) -> String {
    let document = read(name, source).ok().concat();
    let body = document.strip_prefix("1|").unwrap_or_default();
    let (masked, metadata) =
        body.split_at(body.char_indices().nth(source.chars().count()).map_or(body.len(), |c| c.0));
    assert_eq!(masked.chars().count(), source.chars().count());
    assert!(masked.chars().zip(source.chars()).all(|(kept, c)| kept == c || " \n\u{2060}".contains(kept)));
    let lines = masked.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    lines.collect::<Vec<_>>().join("\n").replace('\u{2060}', "") + metadata
}

#[test]
fn a_page_gives_what_a_browser_shows_without_its_code() {
    for (source, expected) in [
        (
            "\n<!DOCTYPE html>\n<title>x</title><style>a { b: c }</style><p class=\"é\">Se&ntilde;or\r\ny</p><p>dos",
            "Se&ntilde;or y\ndos",
        ),
        ("<script>if (a<b) { c = '</p>' }</script>uno<!-- no --><br>dos<img alt=no>tres", "uno\ndos tres"),
        (
            "<b>H</b>ola, l'<i>ami</i> <a>Home</a><a>About</a> Wort<wbr>teil",
            "Hola, l'ami Home About Wortteil",
        ),
        ("<div hidden><div>a</div>b</div>c<span style='display: none'>d</span> e", "c e"),
        ("<p hidden>a<p>b<ul><li hidden><p>c</p>d<li>e</ul>", "b\ne"),
        ("<p>run <code>ls -l</code> now <kbd>q</p><p>next</p>", "run now\nnext"),
        (
            "<pre>for (x of y) { f(x) }</pre><pre>Es war einmal ein Lattenzaun,\nmit Zwischenraum, hindurchzuschaun.</pre>",
            "Es war einmal ein Lattenzaun,\nmit Zwischenraum, hindurchzuschaun.",
        ),
        ("<ruby>漢<rt>かん</rt>字<rt>じ</ruby>です", "漢字です"),
        ("<title/><script src=a /><svg><text>a</text></svg>1 < 2 &amp; so <a href=", "1 < 2 &amp; so"),
        ("<table><tr><td>a<td>b</table>", "a\nb"),
    ] {
        assert_eq!(text("a.html", source), expected);
    }
}

#[test]
fn markdown_gives_its_prose() {
    for (source, expected) in [
        (
            "---\ntitle: no\n---\n# Título\n\nUna **gran**de\nlínea.\n\n```py\nimport os\n```\n\n    code\n",
            "Título\nUna grande línea.",
        ),
        ("Mit `git add` und [dem Text](docs/no \"no\") ![no](a.png) $x_i$ so.", "Mit und dem Text so."),
        (
            "- [x] eins\n- zwei[^no]\n\n> drei\n\n[^no]: vier\n\n[no]: https://example.org\n",
            "eins\nzwei\ndrei\nvier",
        ),
        ("| a | b |\n|---|---|\n| c | d |\n", "a\nb\nc\nd"),
        (
            "a <kbd>no</kbd> <code>open\n\nb\n\n<div align=center>\nc <!-- no -->\n</div>\n\n<style>\nno\n</style>\n",
            "a\nb\nc",
        ),
        ("a\n\n---\nkept\n---\n", "a\nkept"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            assert_eq!(text("a.md", &source.replace('\n', line_end)), expected);
        }
    }
}

#[test]
fn tei_gives_the_source_s_own_words_with_their_speakers() {
    for (body, expected) in [
        (
            "<p>Ich <foreign xml:lang=\"la\">gratias</foreign>\n ago<note>no</note> &amp; m<ex>ein</ex>e</p><p>b</p>",
            "Ich gratias ago &amp; meine\nb",
        ),
        (
            "<p>Brie-\n <lb break=\"no\"/>fe<lb/>a <choice>\n<sic>teh</sic>\n<corr>the</corr></choice> <del>no</del></p>",
            "Briefe a teh",
        ),
        (
            "<u who=\"#A\"><w>a</w><w>b</w><vocal><desc>no</desc></vocal></u><p>c</p>",
            "a b\nc|speaker = A|speaker = ",
        ),
        (
            "<sp><speaker><hi>Faust</hi>.</speaker><stage>no</stage><l>Habe nun</l></sp>",
            "Habe nun|speaker = Faust",
        ),
        (
            "<timeline unit=\"s\"><when xml:id=\"a\"/><when xml:id=\"b\" interval=\"1.5\" since=\"#a\"/></timeline>\
          <u start=\"#a\" end=\"#b\">ja</u>",
            "ja|start_time = 0.000|end_time = 1.500",
        ),
    ] {
        let source =
            format!("<TEI><teiHeader><title>no</title></teiHeader><text><body>{body}</body></text></TEI>");
        assert_eq!(text("a.xml", &source), expected);
        assert_eq!(text("-", &source), expected);
    }
}

#[test]
fn other_xml_gives_all_its_text() {
    let source = "<?xml version=\"1.0\"?><note><to>Ana</to><body>ven <x>ya</x> aquí</body>\
        <html><![CDATA[<p class=\"no\">y eso</p>]]></html></note>";
    assert_eq!(text("a.xml", source), "Ana\nven ya aquí\ny eso");
    read("a.xml", "<a>\n<b></a>").fails(&["line 2", "not well-formed"]);
    read("a.xml", "<a>cut").fails(&["ends inside"]);
    read("a.xml", "<a>".repeat(200)).fails(&["nested over 128"]);
}

#[test]
fn a_declared_encoding_is_followed() {
    for (name, start) in [
        ("a.html", "<meta charset=windows-1251><p>"),
        ("-", "<html><META http-equiv=\"Content-Type\" content=\"text/html; charset=CP1251\"><p>"),
        ("a.xml", "<?xml version='1.0' encoding='windows-1251'?><p>"),
    ] {
        assert!(read(name, [start.as_bytes(), b"\xe4\xe0</p>"].concat()).ok()[0].contains(" да "));
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    read("a.md", "word \n".repeat(3 << 20)).fails(&["larger than 16 MiB", "split it"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, ..config() })]

    #[test]
    fn any_source_keeps_its_offsets(
        source in "(<|>|</|/>|<p>|</p>|<b>|<pre>|</pre>|<script>|</script>|<!--|-->|<!doctype|&|amp;|é|я |😀|a|\r\n|\n\n|`|\\*|\\[|\\]|=|\"){1,30}",
    ) {
        text("a.html", &source);
        text("a.md", &source);
    }
}
