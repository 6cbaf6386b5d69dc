//! Settles which number of a date is the day.

use crate::date::Date;

/// The Thai calendar is this many years ahead.
const BUDDHIST_ERA: u16 = 543;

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

    /// The date that three numbers stand for. A year of four digits is known wherever it stands.
    pub(super) fn date(self, [a, b, c]: [u16; 3]) -> Option<Date> {
        let (year, month, day) = match if a > 99 { Self::Ymd } else { self } {
            Self::Dmy => (c, b, a),
            Self::Mdy => (c, a, b),
            Self::Ymd => (a, b, c),
        };
        // WhatsApp dates from 2009, the Thai year 2552. Years such as 1402 are of calendars with other months.
        let year = match year {
            0..52 => year + 2000,
            52..100 => year + 2500 - BUDDHIST_ERA,
            1970..2200 => year,
            2552..2700 => year - BUDDHIST_ERA,
            _ => return None,
        };
        Date::new(year, month, day)
    }

    /// The order under which all the dates exist and, if two leave it open, the one under which they never
    /// run backwards. `None` if it matters and cannot be told.
    pub(super) fn settle(dates: &[[u16; 3]]) -> Option<Self> {
        let read = |order: Self| dates.iter().map(|&date| order.date(date)).collect::<Option<Vec<_>>>();
        let [dmy, mdy, ymd] = [Self::Dmy, Self::Mdy, Self::Ymd].map(read);
        let forwards = |dates: &Option<Vec<Date>>| dates.as_ref().is_some_and(|dates| dates.is_sorted());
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
