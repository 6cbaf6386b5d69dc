//! Months from dates as people write them.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use langseam_core::{Message, Setting, message};
use langseam_formats::{DateOrder, digit_value};

use super::month_names::{self, Locales, MonthName};

/// No date is longer.
const MAX_DATE_BYTES: usize = 160;

/// A value without its time of day, so that a corpus has few distinct ones.
pub(super) fn without_time(value: &str) -> Cow<'_, str> {
    let value = &value[..value.floor_char_boundary(MAX_DATE_BYTES)];
    if let [b'1' | b'2', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'-', b'0' | b'1', b'0'..=b'9', b'-', ..] =
        value.as_bytes()
    {
        return value[..7].into();
    }
    if let Some(date) = compact_date(value) {
        return month_label(date.year(), date.month()).into();
    }
    let (mut kept, mut rest) = (String::new(), value);
    while let Some((before, after)) = rest.split_once(':') {
        // Web servers write `10/Oct/2000:13:55:36`.
        let without_hour = before.trim_end_matches(char::is_numeric);
        kept += if before[without_hour.len()..].chars().count() <= 2 { without_hour } else { before };
        rest = after.trim_start_matches(|c: char| c.is_numeric() || c == ':' || c == '.');
    }
    (kept + rest).trim_matches([' ', ',']).to_owned().into()
}

/// A date that is one number: `202401`, `20240128` with or without a time, or a Unix time in any usual unit.
fn compact_date(value: &str) -> Option<Date> {
    let (digits, rest) = value.split_at(value.find(|c: char| !c.is_ascii_digit()).unwrap_or(value.len()));
    let part = |at: usize, length: usize| digits.get(at..at + length)?.parse::<u16>().ok();
    let written = || {
        DateOrder::Ymd.date([
            part(0, 4).filter(|year| (1900..2100).contains(year))?,
            part(4, 2)?,
            part(6, 2).unwrap_or(1),
        ])
    };
    let unix = || {
        let seconds = digits[..digits.len() - (digits.len() - 9) / 3 * 3].parse().ok()?;
        Some(Offset::UTC.to_datetime(Timestamp::from_second(seconds).ok()?).date())
    };
    match digits.len() {
        6 if rest.is_empty() => written(),
        8 | 14 => written(),
        10 | 12 => written().or_else(unix),
        9 | 13 | 15 | 16 | 18 | 19 => unix(),
        _ => None,
    }
}

fn month_label(year: i16, month: i8) -> String {
    format!("{year}-{month:02}")
}

/// What one date says by itself.
enum Parsed {
    Month(String),
    Named(i16, &'static MonthName),
    /// Three numbers in an order that is not known, and their separator.
    Numbers([u16; 3], char),
    NoDate,
}

fn parse(date: &str) -> Parsed {
    let is_digit = |c: char| digit_value(c).is_some();
    let groups: Vec<_> = date.split(|c| !is_digit(c)).filter(|group| !group.is_empty()).collect();
    let value = |group: &&str| {
        group.chars().filter_map(digit_value).fold(0, |value, digit| (10 * value + digit).min(9999)) as u16
    };
    let numbers: Vec<_> = groups.iter().map(value).collect();
    let after_first = date.trim_start_matches(|c| !is_digit(c)).trim_start_matches(is_digit);
    let separator = &after_first[..after_first.find(is_digit).unwrap_or_default()];
    // In `5 Xyz 2024`, the 5 is no month.
    let is_numeric = !separator.contains(|c: char| c.is_alphabetic() && !"年년".contains(c));
    let year = |number: u16| DateOrder::Dmy.date([1, 1, number]).map(Date::year);
    let full_year = |number: u16| year(number).filter(|_| number > 99);
    let exists = |triple: &[u16; 3]| DateOrder::NAMES.iter().any(|(_, order)| order.date(*triple).is_some());
    let triple = numbers.first_chunk().copied().filter(|triple| is_numeric && exists(triple));
    if let Some(name) = month_names::find(date).filter(|name| !name.is_homonym || triple.is_none()) {
        // Excel writes `28-Jan-24`.
        let is_short = groups.len() == 2 && groups[1].len() == 2 && !is_numeric && date.ends_with(groups[1]);
        let year = numbers
            .iter()
            .find_map(|&number| full_year(number))
            .or_else(|| year(*numbers.get(1).filter(|_| is_short)?));
        return year.map_or(Parsed::NoDate, |year| Parsed::Named(year, name));
    }
    let month = |year, month: u16| Parsed::Month(month_label(year, month as i8));
    match (&numbers[..], triple) {
        // The year may be of any calendar, since no day need be checked.
        (&[first @ 1000..9999, second @ 1..=12, ..], _) if is_numeric => {
            month(full_year(first).unwrap_or(first as i16), second)
        }
        (&[first @ 1..=12, second @ 1000..9999], _) if is_numeric => {
            month(full_year(second).unwrap_or(second as i16), first)
        }
        (_, Some(triple)) => Parsed::Numbers(triple, separator.chars().next().unwrap_or(' ')),
        _ => Parsed::NoDate,
    }
}

/// The month of each result of [`without_time`], such as `2024-01`, or nothing for one that is no date. All the
/// dates together settle the language of the months' names and, unless it is `told`, the order of day and month.
pub(super) fn months(dates: &[&str], told: Option<DateOrder>) -> Result<Vec<String>, Message> {
    let parsed: Vec<_> = dates.iter().map(|date| parse(date)).collect();
    let locales = parsed.iter().fold(Locales::MAX, |locales, date| match date {
        Parsed::Named(_, name) => locales & name.months.iter().fold(0, |all, (_, more)| all | more),
        _ => locales,
    });
    // Files from different regions may be read together, and each region has its separator.
    let order_with = |wanted: char| {
        let alike = parsed.iter().filter_map(|date| match date {
            Parsed::Numbers(numbers, separator) if *separator == wanted => Some(*numbers),
            _ => None,
        });
        let alike: Vec<_> = alike.collect();
        // In `24/01/28`, either end may be the year. It is the last only if that varies less than the first.
        let distinct = |at: usize| alike.iter().map(|date| date[at]).collect::<HashSet<_>>().len();
        let may_start_with_year =
            alike.iter().all(|&date| DateOrder::Ymd.date(date).is_some()) && distinct(0) <= distinct(2);
        told.or_else(|| DateOrder::infer(&alike, false).filter(|_| !may_start_with_year))
    };
    let mut orders = HashMap::new();
    let month = |(date, parsed): (&&str, &Parsed)| match parsed {
        Parsed::NoDate => Ok(String::new()),
        Parsed::Month(month) => Ok(month.clone()),
        Parsed::Named(year, name) => {
            let fits = |(_, own): &&(i8, Locales)| name.months.len() == 1 || own & locales != 0;
            match name.months.iter().filter(fits).collect::<Vec<_>>()[..] {
                [(month, _)] => Ok(month_label(*year, *month)),
                _ => Err(format!(
                    "the month in `{date}` depends on the language; write the dates as 2024-01-28"
                )
                .into()),
            }
        }
        Parsed::Numbers(numbers, separator) => {
            let order = *orders.entry(*separator).or_insert_with(|| order_with(*separator));
            let readings = DateOrder::NAMES.iter().filter(|(_, own)| order.is_none_or(|order| order == *own));
            let mut months: Vec<_> = readings
                .filter_map(|(_, order)| order.date(*numbers))
                .map(|date| month_label(date.year(), date.month()))
                .collect();
            months.dedup();
            match &months[..] {
                [month] => Ok(month.clone()),
                [] => Err(message![
                    format!("`{date}` is no date under "),
                    Setting::DateOrder,
                    "; mend it or leave that out"
                ]),
                _ => Err(message![
                    format!(
                        "`{date}` may be in {}, and the other dates do not settle which; pass ",
                        months.join(" or ")
                    ),
                    Setting::DateOrder.is("dmy"),
                    ", mdy or ymd"
                ]),
            }
        }
    };
    dates.iter().zip(&parsed).map(month).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The months or the error for dates that are separated by bars.
    fn months_of(dates: &str, told: Option<DateOrder>) -> String {
        let dates: Vec<_> = dates.split('|').map(without_time).collect();
        let months = months(&dates.iter().map(AsRef::as_ref).collect::<Vec<_>>(), told);
        months.map_or_else(|error| error.to_string(), |months| months.join("|"))
    }

    #[test]
    fn a_month_is_found_however_the_date_is_written() {
        let june = "2024-06-01T15:30:00|2024/6|15:30, 18.6.2024|06/2024|12-JUN-2024|12-Jun-24|June 5, 2024|2024 June 5|\
            Tue Jun 04 20:19:24 +0000 2024|4/Jun/2024:13:55:36 -0700|martes, 11 de junio de 2024|mar. 11 juin 2024|\
            mar. 18/06/2024|11 июня 2024 г.|2024年6月11日|١١ حزيران ٢٠٢٤|11 มิ.ย. 2567|11 जून 2024|2024. június 3.|\
            20240611|202406|20240611T1530|202406111530|1718100000|1718100000.5|1718100000000|6/18/24";
        for date in june.split('|') {
            assert_eq!(months_of(date, None), "2024-06", "{date}");
        }
        assert_eq!(months_of("5 mar 2024|5. Ma\u{308}rz 2024|1402/11/08", None), "2024-03|2024-03|1402-11");
        assert_eq!(
            months_of("soon|2024-13|5 Xyz 2024|2024-Q1|Jan-Jun 2024|May 5, 10 pm|45319", None),
            "||||||"
        );
    }

    #[test]
    fn all_the_dates_together_settle_what_one_leaves_open() {
        assert_eq!(months_of("1/2/2024|28/3/2024", None), "2024-02|2024-03");
        assert_eq!(
            months_of("01.02.2024|03.28.2024|1/2/2024|28/3/2024", None),
            "2024-01|2024-03|2024-02|2024-03"
        );
        assert_eq!(months_of("1.2.2024|3.4.2024", Some(DateOrder::Dmy)), "2024-02|2024-04");
        assert_eq!(months_of("3 listopada 2024|3 stycznia 2024", None), "2024-11|2024-01");
        assert_eq!(months_of("3. listopada 2024.|3. rujna 2024.", None), "2024-10|2024-09");
    }

    #[test]
    fn an_ambiguous_date_is_named() {
        for (dates, named) in [
            ("1.1.2024|3.4.2024 10:15", "`3.4.2024` may be in 2024-04 or 2024-03"),
            ("28/1/2024|1/28/2024|5/6/2024", "`5/6/2024`"),
            ("24-01-28", "`24-01-28`"),
            ("3 listopada 2024", "`3 listopada 2024`"),
        ] {
            assert!(months_of(dates, None).contains(named), "{dates}");
        }
        assert!(months_of("1/28/2024", Some(DateOrder::Dmy)).contains("`1/28/2024` is no date"));
    }
}
