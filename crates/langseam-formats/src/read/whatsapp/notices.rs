//! What the app writes in a sender's name: placeholders for media, deleted messages, calls, places and mentions.

use std::sync::LazyLock;

use super::cards;
use super::stamp::is_mark;
use crate::lines::lines;

/// Whole messages, in small letters and without their closing point.
const NOTICES: &str = "null|poll:|umfrage:|encuesta:|sondage:|enquete:|sondaggio:|\
    this message was deleted|you deleted this message|waiting for this message|missed voice call|\
    missed video call|missed group voice call|missed group video call|live location shared|\
    diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|verpasster sprachanruf|verpasster videoanruf|\
    se eliminó este mensaje|este mensaje fue eliminado|eliminaste este mensaje|llamada perdida|\
    llamada de voz perdida|videollamada perdida|ce message a été supprimé|vous avez supprimé ce message|\
    appel vocal manqué|appel vidéo manqué|mensagem apagada|essa mensagem foi apagada|esta mensagem foi apagada|\
    você apagou esta mensagem|você apagou essa mensagem|chamada de voz perdida|chamada de vídeo perdida|\
    questo messaggio è stato eliminato|hai eliminato questo messaggio|chiamata vocale persa|videochiamata persa|\
    dit bericht is verwijderd|u hebt dit bericht verwijderd|je hebt dit bericht verwijderd|gemiste spraakoproep|\
    gemiste video-oproep|bu mesaj silindi|bu mesajı sildiniz|cevapsız sesli arama|cevapsız görüntülü arama|\
    данное сообщение удалено|это сообщение удалено|вы удалили данное сообщение|пропущенный аудиозвонок|\
    пропущенный видеозвонок|pesan ini telah dihapus|pesan ini dihapus|anda menghapus pesan ini|\
    ta wiadomość została usunięta|usunięto tę wiadomość|تم حذف هذه الرسالة|لقد حذفت هذه الرسالة|הודעה זו נמחקה|\
    यह मैसेज डिलीट कर दिया गया|यह संदेश मिटाया गया|这条消息已被删除|此訊息已刪除|このメッセージは削除されました|삭제된 메시지입니다|\
    this message was deleted by admin|waiting for this message. this may take a while|in attesa del messaggio|\
    вы удалили это сообщение|это сообщение было удалено|حذفت هذه الرسالة|此消息已删除|此消息已被删除|你删除了此消息|\
    您删除了此消息|不在着信|ビデオ通話の不在着信|message deleted|mensaje eliminado|nachricht gelöscht|message supprimé|\
    messaggio eliminato|bericht verwijderd|сообщение удалено|esperando este mensaje|live-standort wird geteilt|\
    ubicación en tiempo real compartida|localização em tempo real compartilhada|localisation en direct partagée|\
    posizione in tempo reale condivisa|live locatie gedeeld|canlı konum paylaşıldı|lokasi terkini dibagikan";
/// None of them is longer.
const NOTICE_BYTES: usize = 96;

/// An iPhone's placeholder is one of these and then one of [`OMITTED`].
#[rustfmt::skip]
const MEDIA: &[&str] = &[
    "image", "video", "video note", "audio", "sticker", "gif", "document", "contact card", "videonachricht",
    "kontaktkarte", "bild", "dokument", "imagen",
    "documento", "imagem", "vídeo", "áudio", "figurinha", "vidéo", "immagine", "afbeelding", "изображение",
    "видео", "аудиофайл", "стикер",
];
#[rustfmt::skip]
const OMITTED: &[&str] = &[
    "omitted", "weggelassen", "omitido", "omitida", "ocultado", "ocultada", "absente", "absent", "omis",
    "omise", "omessa", "omesso", "weggelaten", "отсутствует",
];
/// What follows the name of a file, in brackets.
const ATTACHED: [&str; 10] = [
    "attached",
    "angehängt",
    "adjunto",
    "joint",
    "anexado",
    "allegato",
    "bijgevoegd",
    "ekli",
    "добавлен",
    "terlampir",
];

/// An iPhone puts this before the words that are the app's.
const APP_MARK: char = '\u{200e}';

/// Appends the sender's own words in `body`. `flagged` says that an iPhone marked the message as having media.
pub(super) fn own_words(out: &mut String, body: &str, iphone: bool, flagged: bool) {
    let mut lines = lines(body).map(|(line, _)| &body[line]);
    let first = lines.next().unwrap_or_default();
    let bare = first.trim_matches(is_blank);
    if let Some(own) = cards::own_lines(bare, lines.clone()) {
        push_lines(out, own.into_iter(), false);
    } else if !(iphone && first.starts_with(APP_MARK) && !bare.starts_with('<')
        || is_notice(bare)
        || is_place(bare))
    {
        let file = attached_file(bare);
        let first = Some(first).filter(|_| file.is_none() && !is_placeholder(bare));
        let rest = lines.filter(|&line| file.is_none_or(|file| file != line.trim_end()));
        push_lines(out, first.into_iter().chain(rest), flagged);
    }
}

fn push_lines<'a>(out: &mut String, lines: impl Iterator<Item = &'a str>, flagged: bool) {
    for line in lines {
        // A caption, or a document's name and size, stands before the app's words.
        let line = match flagged.then(|| line.split_once(APP_MARK)).flatten() {
            Some((before, _)) if is_file_name(before.trim_end_matches([' ', '•'])) => "",
            Some((before, _)) => before,
            None => line,
        };
        let mut rest = without_tag(line).trim_start_matches(is_mark);
        while let Some((before, after)) = split_mention(rest) {
            out.push_str(before);
            rest = after;
        }
        out.extend([rest, "\n"]);
    }
    out.truncate(out.trim_end_matches(is_blank).len());
    out.drain(..out.len() - out.trim_start().len());
}

/// What stands before and after the first mention. The app fills in the name, from the exporting phone's contacts,
/// and puts it between Unicode's isolating marks.
fn split_mention(line: &str) -> Option<(&str, &str)> {
    let at = memchr::memchr_iter(b'@', line.as_bytes()).find(|&at| line[at + 1..].starts_with('\u{2068}'))?;
    let (_, after) = line[at..].split_once('\u{2069}')?;
    Some((&line[..at], after.strip_prefix(' ').unwrap_or(after)))
}

/// Whether a line is a shared place: the name that the map has for it, and a link. Its address may follow.
fn is_place(line: &str) -> bool {
    line.rsplit_once(' ')
        .is_some_and(|(name, link)| name.ends_with(':') && link.starts_with("https://foursquare.com/v/"))
}

fn is_blank(c: char) -> bool {
    is_mark(c) || c.is_whitespace()
}

fn is_notice(line: &str) -> bool {
    // Length and last byte rule out most messages before they are put in small letters.
    static KNOWN: LazyLock<[Vec<&str>; NOTICE_BYTES + 1]> = LazyLock::new(|| {
        let mut by_length = [const { Vec::new() }; NOTICE_BYTES + 1];
        NOTICES.split('|').for_each(|notice| by_length[notice.len()].push(notice));
        by_length
    });
    let line = line.trim_end_matches(['.', '。']);
    if line.len() <= 2 * NOTICE_BYTES && !line.is_ascii() && line.contains('\u{a0}') {
        return is_notice(&line.replace('\u{a0}', " "));
    }
    let ends_alike =
        |notice: &str| notice.bytes().last() == line.bytes().last().map(|byte| byte.to_ascii_lowercase());
    KNOWN
        .get(line.len())
        .is_some_and(|known| known.iter().any(|notice| ends_alike(notice) && *notice == line.to_lowercase()))
}

fn is_placeholder(line: &str) -> bool {
    let line = line.trim_matches(['<', '>']);
    let Some((first, last)) = line.rsplit_once(' ') else { return false };
    let is_in = |list: &[&str], word: &str| list.iter().any(|known| known.eq_ignore_ascii_case(word));
    last.starts_with("https://maps.google.com/?q=") && first.ends_with(':') && !first.contains(' ')
        || is_in(OMITTED, last) && is_in(MEDIA, first)
}

fn is_file_name(name: &str) -> bool {
    let is_extension =
        |part: &str| (2..=5).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    name.rsplit_once('.').is_some_and(|(_, extension)| is_extension(extension))
}

/// The file of `IMG-20240128-WA0001.jpg (file attached)`.
fn attached_file(line: &str) -> Option<&str> {
    let (name, remark) = line.strip_suffix(')')?.rsplit_once(" (")?;
    let is_known = name.contains("-WA") || ATTACHED.iter().any(|word| remark.contains(word));
    (is_known && is_file_name(name)).then_some(name)
}

/// A line without a closing `<Media omitted>`, `<This message was edited>` or `<attached: 1.jpg>`, which have
/// that shape in every language. People write `<3` and `<big hug>`.
fn without_tag(line: &str) -> &str {
    let split = line.trim_end_matches(is_blank).strip_suffix('>').and_then(|line| line.rsplit_once('<'));
    let is_tag = |&(_, tag): &(&str, &str)| {
        let first = tag.chars().find(|&c| !is_mark(c)).filter(|c| c.is_alphabetic());
        let is_phrase =
            first.is_some_and(|c| if c.is_uppercase() { tag.contains(' ') } else { !c.is_lowercase() });
        is_phrase && !tag.contains(['=', '@']) || tag.contains(": ") && is_file_name(tag)
    };
    split.filter(is_tag).map_or(line, |(before, _)| before)
}
