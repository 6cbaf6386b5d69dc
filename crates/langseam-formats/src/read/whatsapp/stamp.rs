//! The date and time before each message, which a phone writes as its region does.

use jiff::civil::Time;

use crate::digit_value;

/// The marks of writing direction that phones put round stamps, names and numbers.
pub(super) fn is_mark(c: char) -> bool {
    matches!(c, '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// The most letters round a stamp's time, as in `de la madrugada`.
const MAX_LETTERS: usize = 32;

/// Words round the time, in small letters and without spaces or points.
const MORNING: &str = "am vorm morgens vormittags fm ap dop de öö πμ sa pg ص صباحا дп 오전 午前 上午 早上 清晨 凌晨 \
    半夜 午夜 delamañana delamadrugada damanhã damadrugada inthemorning सुबह";
const AFTERNOON: &str = "pm nachm mittags nachmittags abends em ip odp du ös μμ ch ptg م مساء пп 오후 午後 下午 中午 \
    傍晚 晚上 delatarde delanoche datarde danoite intheafternoon intheevening दोपहर शाम";
/// Words that say nothing of the half of the day.
const NEUTRAL: &str = "à às um om at a alas ale alle klo kl uhr h hs г ч гч р น";

/// How a stamp is spelt. All that one phone writes are alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Style {
    pub bracketed: bool,
    time_first: bool,
    separator: char,
    comma: bool,
    short_year: bool,
}

pub(super) struct Stamp<'a> {
    /// The date's three numbers, in the order written.
    pub date: [u16; 3],
    /// `None` beside a word for the time of day that is not known.
    pub clock: Option<Time>,
    pub style: Style,
    /// What follows on the line.
    pub rest: &'a str,
}

struct Scanner<'a> {
    rest: &'a str,
    letters: String,
    comma: bool,
}

impl<'a> Scanner<'a> {
    #[inline]
    fn take(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let mut chars = self.rest.chars();
        let found = chars.find(|&c| !is_mark(c)).filter(|&c| wanted(c))?;
        self.rest = chars.as_str();
        Some(found)
    }

    fn number(&mut self, most: usize) -> Option<u16> {
        let mut number = None;
        for _ in 0..most {
            let Some(digit) = self.take(|c| digit_value(c).is_some()).and_then(digit_value) else { break };
            number = Some(number.unwrap_or(0) * 10 + digit as u16);
        }
        number
    }

    /// Passes over spaces, points, commas and words.
    fn filler(&mut self) {
        let is_filler = |c: char| !c.is_numeric() && !matches!(c, '-' | '–' | ']' | ':');
        while self.letters.len() < MAX_LETTERS
            && let Some(c) = self.take(is_filler)
        {
            self.comma |= matches!(c, ',' | '،');
            if c.is_alphabetic() {
                self.letters.extend(c.to_lowercase());
            }
        }
    }

    fn date(&mut self) -> Option<([u16; 3], char)> {
        let (mut date, mut separator) = ([self.number(4)?; 3], ' ');
        for number in &mut date[1..] {
            separator = self.take(|c| matches!(c, '/' | '.' | '-' | '年' | '月' | '년' | '월'))?;
            self.take(|c| c == ' ');
            *number = self.number(4)?;
        }
        self.take(|c| c == '日' || c == '일');
        (date[1] < 32).then_some((date, separator))
    }

    fn clock(&mut self) -> Option<[u16; 3]> {
        let hour = self.number(2)?;
        match self.rest.strip_prefix(" h ") {
            Some(rest) => self.rest = rest,
            None => drop(self.take(|c| matches!(c, ':' | '.' | 'h'))?),
        }
        let (minute, before) = (self.number(2)?, self.rest);
        let second = self.take(|c| c == ':' || c == '.').and_then(|_| self.number(2)).unwrap_or_else(|| {
            self.rest = before;
            0
        });
        (hour <= 24 && minute < 60 && second < 60).then_some([hour, minute, second])
    }
}

impl<'a> Stamp<'a> {
    /// The stamp at the start of a line.
    pub fn of(line: &'a str) -> Option<Self> {
        Self::parse(line, false).or_else(|| Self::parse(line, true))
    }

    fn parse(line: &'a str, time_first: bool) -> Option<Self> {
        let mut scanner = Scanner { rest: line, letters: String::new(), comma: false };
        let bracketed = scanner.take(|c| c == '[').is_some();
        let ((date, separator), clock);
        if time_first {
            clock = scanner.clock()?;
            scanner.filler();
            (date, separator) = scanner.date()?;
        } else {
            (date, separator) = scanner.date()?;
            scanner.filler();
            clock = scanner.clock()?;
        }
        scanner.filler();
        scanner.take(|c| if bracketed { c == ']' } else { matches!(c, '-' | '–' | ':') })?;
        scanner.take(|c| c == ':');
        if scanner.take(char::is_whitespace).is_none() && !scanner.rest.is_empty() {
            return None;
        }
        let short_year = date.iter().all(|&number| number < 100);
        let style = Style { bracketed, time_first, separator, comma: scanner.comma, short_year };
        // WhatsApp dates from 2009, so a short year from 52 on is Thai: 2552.
        let date = date.map(|number| if (52..100).contains(&number) { number + 2500 } else { number });
        Some(Self { date, clock: of_the_day(clock, &scanner.letters), style, rest: scanner.rest })
    }
}

/// A time on the clock of 24 hours.
fn of_the_day([hour, minute, second]: [u16; 3], word: &str) -> Option<Time> {
    let is_in = |list: &str| list.split(' ').any(|known| known == word);
    let hour = match word {
        "am" => hour % 12,
        "pm" => hour % 12 + 12,
        _ if word.is_empty() || hour > 12 || is_in(NEUTRAL) => hour % 24,
        _ if is_in(MORNING) => hour % 12,
        _ if is_in(AFTERNOON) => hour % 12 + 12,
        _ => return None,
    };
    Time::new(hour as i8, minute as i8, second as i8, 0).ok()
}
