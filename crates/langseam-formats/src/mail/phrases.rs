//! What mail programs write round other people's words, in the common languages. All in lower case, with `|`
//! between the entries. Forwarding titles and headers' names were checked against Crisp's email-forward-parser.

use std::sync::OnceLock;

/// A list of phrases, which is split and sorted when it is first used.
pub(super) struct Phrases {
    list: &'static str,
    sorted: OnceLock<Vec<&'static str>>,
}

impl Phrases {
    const fn new(list: &'static str) -> Self {
        Self { list, sorted: OnceLock::new() }
    }

    fn sorted(&self) -> &[&'static str] {
        self.sorted.get_or_init(|| {
            let mut phrases: Vec<_> = self.list.split('|').collect();
            phrases.sort_unstable_by_key(|phrase| (phrase.len(), *phrase));
            phrases
        })
    }

    /// The phrases, longest first.
    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.sorted().iter().rev().copied()
    }

    pub fn contains(&self, text: &str) -> bool {
        self.sorted().binary_search_by(|phrase| (phrase.len(), *phrase).cmp(&(text.len(), text))).is_ok()
    }
}

/// The verb of an "X wrote:" line.
pub(super) static WROTE: Phrases = Phrases::new(
    "wrote|writes|schrieb|schreibt|hat geschrieben|geschrieben|a écrit|écrivait|escribió|\
    escreveu|ha scritto|va escriure|a scris|schreef|het volgende geschreven|skrev|skriver|kirjoitti|kirjutas|írta|\
    napisał(a)|napisał|napisała|pisze|napsal(a)|napsal|napísal(a)|napisao|napisala|napisa|rašė|rakstīja|написал(а)|\
    написал|написала|пишет|написа|написав|пише|έγραψε|şunu yazdı|yazdı|menulis|đã viết|ysgrifennodd|scríobh|كتب|نوشت|\
    כתב|כתבה|ने लिखा|เขียนว่า|写道|寫道|書きました|のメール|のメッセージ|작성|quoting|quoth|zitat von",
);

/// The first word of an "X wrote:" line that starts with the date.
pub(super) static ON: Phrases = Phrases::new(
    "on|at|in|am|le|el|em|no|il|op|den|dne|dňa|w|dnia|în|pe|pada|vào|ar|на|в|στις|في|در|בתאריך|在",
);

/// The title over the message that is answered.
pub(super) static ORIGINAL: Phrases = Phrases::new(
    "original message|original|reply message|ursprüngliche nachricht|\
    urspruengliche nachricht|original-nachricht|antwort nachricht|originalnachricht|original nachricht|message d'origine|\
    message original|mail original|mensaje original|mensagem original|messaggio originale|missatge original|\
    mesaj original|oorspronkelijk bericht|origineel bericht|ursprungligt meddelande|originalmeddelande|\
    oprindelig meddelelse|opprinnelig melding|alkuperäinen viesti|eredeti üzenet|oryginalna wiadomość|\
    wiadomość oryginalna|původní zpráva|původní e-mail|исходное сообщение|оригинално писмо|оригинално съобщение|\
    αρχικό μήνυμα|özgün ileti|orijinal mesaj|pesan asli|الرسالة الأصلية|הודעה מקורית|原始邮件|邮件原件|原始郵件|\
    元のメッセージ|원본 메시지|원본 메일",
);

/// The title over a forwarded message.
pub(super) static FORWARDED: Phrases = Phrases::new(
    "forwarded message|begin forwarded message|forwarded by|\
    weitergeleitete nachricht|anfang der weitergeleiteten nachricht|anfang der weitergeleiteten e-mail|\
    weitergeleitet von|message transféré|début du message réexpédié|début du message transféré|mensaje reenviado|\
    inicio del mensaje reenviado|mensagem encaminhada|mensagem reencaminhada|início da mensagem encaminhada|\
    messaggio inoltrato|inizio messaggio inoltrato|doorgestuurd bericht|begin doorgestuurd bericht|\
    vidarebefordrat meddelande|videresendt meddelelse|videresendt melding|välitetty viesti|továbbított üzenet|\
    przekazana wiadomość|wiadomość przekazana dalej|přeposlaná zpráva|mesaj redirecționat|пересылаемое сообщение|\
    пересланное сообщение|начало переадресованного сообщения|препратено съобщение|препратено писмо|\
    προωθημένο μήνυμα|yönlendirilmiş ileti|iletilen ileti|pesan terusan|رسالة معاد توجيهها|הודעה שהועברה|转发的邮件|\
    转发邮件|轉寄的郵件|転送メッセージ|전달된 메시지|začátek přeposílané zprávy|start på videresendt besked|\
    välitetty viesti alkaa|edelleenlähetetty viesti|message transmis|započni proslijeđenu poruku|proslijeđena poruka|\
    továbbított levél kezdete|początek przekazywanej wiadomości|treść przekazanej wiadomości|\
    início da mensagem reencaminhada|începe mesajul redirecționat|začiatok preposlanej správy|preposlaná správa|\
    vidarebefordrat mejl|ileti başlangıcı|iletilmiş mesaj|перенаправленное сообщение|\
    початок листа, що пересилається|перенаправлене повідомлення|переслане повідомлення",
);

/// The line under a forwarded message, where there is one.
pub(super) static END_OF_FORWARDED: Phrases = Phrases::new(
    "end forwarded message|end of forwarded message|end of original message|\
    ende der weitergeleiteten nachricht|fin du message transféré|fin del mensaje reenviado|конец пересылаемого сообщения",
);

/// The names of the headers that are copied above a message.
pub(super) static FROM: Phrases = Phrases::new(
    "from|von|de|da|van|från|fra|lähettäjä|feladó|od|de la|от|от кого|від|από|kimden|\
    gönderen|dari|từ|من|מאת|发件人|寄件者|差出人|送信者|보낸 사람|보낸사람|šalje|expeditorul|отправитель|від кого|\
    saatja|mittente|nadawca",
);
pub(super) static DATE: Phrases = Phrases::new(
    "sent|date|gesendet|datum|envoyé|envoyé le|enviado|enviado el|enviada|enviada em|fecha|\
    data|inviato|verzonden|skickat|sendt|dato|lähetetty|elküldve|wysłano|odesláno|trimis|отправлено|дата|изпратено|\
    надіслано|στάλθηκε|gönderildi|tarih|dikirim|đã gửi|تاريخ الإرسال|נשלח|发送时间|日期|寄件日期|送信日時|보낸 날짜|\
    päivämäärä|päiväys|dátum|dată|odoslané|gönderilen|відправлено",
);
pub(super) static TO: Phrases = Phrases::new(
    "to|cc|reply-to|an|kopie|à|a|pour|para|aan|till|til|vastaanottaja|címzett|do|dw|komu|\
    către|кому|копия|до|προς|kime|kepada|đến|إلى|אל|收件人|收件者|抄送|宛先|받는 사람|받는사람|prima|pre|adresat|destinatarul|\
    kopio|kopi|kopia|kópia|kopie (cc)|copie à|másolat|másolatot kap|bilgi|копія|antwort an|répondre à|responder a|\
    rispondi a|antwoord aan|svar til|svara till|vastaus|válaszcím|odpověď na|odgovori na|odpowiedź-do|odpovedať-pre|\
    răspuns către|ответ-кому|кому відповісти|yanıt adresi",
);
pub(super) static SUBJECT: Phrases = Phrases::new(
    "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|aihe|tárgy|\
    temat|předmět|subiect|тема|относно|θέμα|konu|subjek|perihal|chủ đề|الموضوع|נושא|主题|主旨|件名|제목|predmet|naslov|subiectul",
);

/// How "Sent from my phone" starts or, where the verb comes last, ends.
pub(super) static SENT_FROM: Phrases = Phrases::new(
    "sent from|sent via|sent with|sent using|get outlook|von meinem|gesendet von|\
    gesendet mit|diese nachricht wurde von meinem|envoyé de|envoyé depuis|envoyé à partir|obtenir outlook|\
    enviado desde|enviado do|enviado de|obtener outlook|inviato da|verzonden vanaf|verzonden met|verstuurd vanaf|\
    skickat från|sendt fra|lähetetty|wysłane z|odesláno z|trimis de pe|отправлено с|отправлено из|изпратено от|\
    надіслано з|στάλθηκε από|dikirim dari|أرسل من|נשלח מ|发自我的|從我的|从我的|télécharger outlook|\
    hämta outlook|skaffa outlook",
);
pub(super) static SENT_LAST: Phrases = Phrases::new("gönderildi|から送信|에서 보냄|herunterladen|を入手");

/// What it was sent from, which tells the formula from a sentence that starts in the same way.
pub(super) static DEVICE: Phrases = Phrases::new(
    "phone|ipad|android|samsung|galaxy|huawei|xiaomi|xperia|pixel|blackberry|outlook|\
    mail|courrier|correo|mobil|móvil|celular|cellulare|telefon|teléfono|téléphone|telefoon|handy|tablet|телефон|почт|手机",
);

/// How a subject starts, before its colon, when its message is forwarded.
pub(super) static FORWARD_PREFIXES: Phrases =
    Phrases::new("fw|fwd|wg|tr|rv|enc|i|doorst|vs|vb|vl|pd|ilt|továbbítás|πρθ|转发|轉寄|転送|전달");

/// How Microsoft's servers start their warnings above a message.
pub(super) static WARNINGS: Phrases = Phrases::new(
    "caution: this email originated from outside|you don't often get email from|\
    some people who received this message don't often get email from|sie erhalten nicht häufig e-mails von|\
    vous ne recevez pas souvent de courriers de|no suele recibir correo electrónico de",
);

/// `text` in the form that the lists have.
pub(super) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // Turkish capital İ lowers to i and a combining dot.
    text.to_lowercase().replace('’', "'").replace('\u{307}', "")
}

/// Whether `text` holds a time of day such as `9:05`.
pub(super) fn has_clock(text: &str) -> bool {
    text.as_bytes().windows(4).any(|window| matches!(window, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']))
}

/// Whether `text` holds a year in full, or a date such as `5/11/04`.
pub(super) fn has_year(text: &str) -> bool {
    let is_year = |digits: &str| digits.len() == 4 && (digits.starts_with("19") || digits.starts_with("20"));
    let is_date =
        |run: &str| run.split(['.', '/', '-']).filter(|digits| matches!(digits.len(), 1 | 2)).count() == 3;
    text.split(|c: char| !c.is_ascii_digit()).any(is_year)
        || text.split(|c: char| !matches!(c, '0'..='9' | '.' | '/' | '-')).any(is_date)
}

pub(super) const COLONS: [char; 2] = [':', '：'];
/// What programs frame their titles with.
pub(super) const RULES: [char; 5] = ['-', '_', '=', '—', '*'];

/// Whether `text` starts like `----- a title -----`.
pub(super) fn is_framed(text: &str) -> bool {
    text.strip_prefix(RULES).is_some_and(|rest| rest.starts_with(RULES))
}
