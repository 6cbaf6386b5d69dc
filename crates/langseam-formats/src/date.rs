//! Dates that are written as three numbers: which is the day, and which the month.

use jiff::civil::Date;

/// The Thai calendar is this many years ahead.
const BUDDHIST_ERA: u16 = 543;

/// The zeros of ASCII, Arabic, Persian, Devanagari, Bengali, Thai, Burmese and full-width digits.
const ZEROS: [u32; 8] = [0x30, 0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0x1040, 0xff10];

/// The value of a decimal digit, in any of the scripts that dates are commonly written in.
#[inline]
pub fn digit_value(c: char) -> Option<u32> {
    ZEROS.iter().find_map(|&zero| u32::from(c).checked_sub(zero).filter(|&value| value < 10))
}

/// The order of a date's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// Day, month, year.
    Dmy,
    /// Month, day, year.
    Mdy,
    /// Year, month, day.
    Ymd,
}

impl DateOrder {
    /// Every order, by its name on the command line.
    pub const NAMES: &[(&str, Self)] = &[("dmy", Self::Dmy), ("mdy", Self::Mdy), ("ymd", Self::Ymd)];

    /// The date that three numbers stand for. A year of four digits may come first under any order.
    pub fn date(self, [a, b, c]: [u16; 3]) -> Option<Date> {
        let (year, month, day) = match if a > 99 { Self::Ymd } else { self } {
            Self::Dmy => (c, b, a),
            Self::Mdy => (c, a, b),
            Self::Ymd => (a, b, c),
        };
        // Years such as 1402 are of the Persian or Islamic calendar, which have other months.
        let year = match year {
            0..52 => year + 2000,
            52..100 => year + 1900,
            1500..2200 => year,
            2400..2700 => year - BUDDHIST_ERA,
            _ => return None,
        };
        Date::new(year as i16, month.try_into().ok()?, day.try_into().ok()?).ok()
    }

    /// The order under which all the dates exist. If they are `chronological`, as a chat's are, an order under
    /// which they never run backwards is preferred. `None` if it matters and cannot be told.
    pub fn infer(dates: &[[u16; 3]], chronological: bool) -> Option<Self> {
        let read = |order: Self| dates.iter().map(|&date| order.date(date)).collect::<Option<Vec<_>>>();
        let [dmy, mdy, ymd] = [Self::Dmy, Self::Mdy, Self::Ymd].map(read);
        let forwards =
            |dates: &Option<Vec<Date>>| chronological && dates.as_ref().is_some_and(|d| d.is_sorted());
        match (forwards(&dmy), forwards(&mdy)) {
            (true, true) => (dmy == mdy).then_some(Self::Dmy),
            (true, false) => Some(Self::Dmy),
            (false, true) => Some(Self::Mdy),
            // Few regions put a short year first, so that is believed only where nothing else fits.
            _ if forwards(&ymd) && dates.len() > 2 => Some(Self::Ymd),
            _ if mdy.is_none() || dmy == mdy => dmy.map(|_| Self::Dmy),
            _ => dmy.is_none().then_some(Self::Mdy),
        }
    }
}
