//! Removes what programs put into a body: PGP's armour, Mailman's notices, warnings, and placeholders for
//! pictures and links.

use super::phrases::{WARNINGS, fold, is_framed};
use super::plain::Line;

/// The most lines in Mailman's notice of an attachment that it removed.
const MAX_NOTICE_LINES: usize = 8;
/// The most bytes in a server's warning.
const MAX_WARNING_BYTES: usize = 400;
const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "heic", "bmp", "tiff"];
/// Stands in plain text where an attachment was shown.
const OBJECT_REPLACEMENT: char = '\u{fffc}';

/// Empties the lines that programs wrote. Returns whether any of them were an encrypted message.
pub(super) fn remove_lines(lines: &mut [Line]) -> bool {
    if let Some(first) = lines.iter_mut().find(|line| !line.is_blank())
        && is_warning(&first.text)
    {
        first.text = "".into();
    }
    let (mut at, mut is_encrypted, mut is_signed) = (0, false, false);
    while at < lines.len() {
        if lines[at].quoted || !lines[at].text.starts_with('-') {
            at += 1;
            continue;
        }
        // A signed text has `- ` before each line that starts with a dash (RFC 9580).
        if is_signed && lines[at].text.starts_with("- -") {
            lines[at].text.to_mut().drain(..2);
        }
        let rest = &lines[at..];
        let length = match rest[0]
            .text
            .trim_end()
            .strip_prefix("-----BEGIN PGP ")
            .and_then(|kind| kind.strip_suffix("-----"))
        {
            Some("SIGNED MESSAGE") => {
                is_signed = true;
                1 + rest[1..].iter().take_while(|line| line.text.starts_with("Hash:")).count()
            }
            Some(kind) => {
                is_encrypted |= kind.starts_with("MESSAGE");
                rest.iter()
                    .position(|line| line.text.contains("-----END PGP "))
                    .map_or(rest.len(), |end| end + 1)
            }
            None => mailman_notice(rest),
        };
        lines[at..at + length].fill_with(Line::default);
        at += length.max(1);
    }
    is_encrypted
}

/// Whether `text` is a server's warning of a sender from outside.
fn is_warning(text: &str) -> bool {
    text.len() <= MAX_WARNING_BYTES && {
        let text = fold(text.trim_start_matches(['[', '*', ' ']));
        WARNINGS.iter().any(|warning| text.starts_with(warning))
    }
}

/// How many lines at the start of `lines` are Mailman's `--- next part ---` and its notice. Lists have these in
/// their own languages, but the notice always ends its first line with dots and has a `URL:` field.
fn mailman_notice(lines: &[Line]) -> usize {
    let title = lines[0].text.trim_end();
    if !(is_framed(title) && title.ends_with("--")) {
        return 0;
    }
    let mut notice = lines[1..].iter().take(MAX_NOTICE_LINES).take_while(|line| !line.is_blank());
    let is_notice = notice.next().is_some_and(|first| first.text.trim_end().ends_with("..."));
    let is_link = |line: &Line| {
        line.text.split_once(':').is_some_and(|(name, _)| name.trim().eq_ignore_ascii_case("url"))
    };
    match notice.position(is_link).filter(|_| is_notice) {
        Some(link) => link + 3,
        None => usize::from(title.trim_matches(['-', ' ']) == "next part"),
    }
}

/// `text` without the placeholders that programs write when they turn HTML into plain text; `None` if it has none.
pub(super) fn without_placeholders(text: &str) -> Option<String> {
    let (bytes, mut kept, mut done) = (text.as_bytes(), String::new(), 0);
    for start in memchr::memchr2_iter(b'<', b'[', bytes) {
        let (open, close) = (bytes[start], if bytes[start] == b'<' { b'>' } else { b']' });
        let Some(end) = memchr::memchr2(open, close, &bytes[start + 1..]).map(|length| start + 1 + length)
        else {
            continue;
        };
        let is_attached = start > 0 && !bytes[start - 1].is_ascii_whitespace();
        if start >= done && bytes[end] == close && is_placeholder(&text[start + 1..end], open, is_attached) {
            kept.push_str(&text[done..start]);
            done = end + 1;
            if is_attached && text[done..].starts_with(char::is_alphanumeric) {
                kept.push(' ');
            }
        }
    }
    (done > 0 || text.contains(OBJECT_REPLACEMENT))
        .then(|| (kept + &text[done..]).replace(OBJECT_REPLACEMENT, ""))
}

/// `inside` stands between the bracket `open` and its partner. Outlook attaches a link to its text without a space.
fn is_placeholder(inside: &str, open: u8, is_attached: bool) -> bool {
    let starts = |starts: &[&str]| starts.iter().any(|start| inside.starts_with(start));
    let is_word = !inside.contains(char::is_whitespace);
    let is_picture = inside
        .rsplit_once('.')
        .is_some_and(|(_, end)| PICTURES.iter().any(|kind| end.eq_ignore_ascii_case(kind)));
    let is_link = starts(&["http://", "https://"]);
    match open {
        b'<' => is_word && (starts(&["mailto:", "tel:"]) || if is_link { is_attached } else { is_picture }),
        _ => {
            is_word && (starts(&["cid:"]) || is_picture)
                || starts(&["image: ", "Image removed by sender"])
                || inside.contains("Description automatically generated")
                || inside.ends_with("AI-generated content may be incorrect.")
        }
    }
}
