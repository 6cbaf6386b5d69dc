//! Months from dates as people write them.

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A date without its time: `2024-01` if its month is plain, or `28/1/2024` if that depends on the order of day
/// and month. `None` if it is no date.
pub(super) fn day(value: &str) -> Option<String> {
    let parts = || value.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let year = |part: &str| part.parse::<u16>().ok().filter(|_| part.len() == 4);
    let month = |year: u16, month: usize| (1..=12).contains(&month).then(|| format!("{year}-{month:02}"));
    let mut start = parts();
    let (first, second) = (start.next()?, start.next()?);
    if let (Some(year), Ok(number)) = (year(first), second.parse()) {
        return month(year, number);
    }
    let named = |part: &str| {
        MONTHS.iter().position(|name| part.get(..3).is_some_and(|part| part.eq_ignore_ascii_case(name)))
    };
    if let Some(at) = parts().find_map(named) {
        // A time zone has four digits too.
        return month(parts().filter_map(year).find(|&year| year > 1400)?, at + 1);
    }
    let first: usize = first.parse().ok()?;
    if let Some(year) = year(second) {
        return month(year, first);
    }
    let (second, year): (usize, _) = (second.parse().ok()?, year(start.next()?)?);
    let dotted = value.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.');
    if dotted { month(year, second) } else { Some(format!("{first}/{second}/{year}")) }
}

/// The month of each result of [`day`], which is empty where there is none; `None` if the dates leave the order of
/// day and month open.
pub(super) fn months<'a>(days: impl Iterator<Item = &'a str> + Clone) -> Option<Vec<String>> {
    let numbers = |day: &str| -> Option<[u16; 3]> {
        day.split('/').map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    let open = || days.clone().filter_map(numbers);
    let can_be_month = |at: usize| open().all(|day| (1..=12).contains(&day[at]));
    let at = match (can_be_month(0), can_be_month(1)) {
        (true, false) => 0,
        (false, true) => 1,
        (true, true) if open().all(|day| day[0] == day[1]) => 0,
        _ => return None,
    };
    let month = |day: &str| numbers(day).map_or(day.to_owned(), |day| format!("{}-{:02}", day[2], day[at]));
    Some(days.map(month).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn months_of(dates: &[&str]) -> Option<Vec<String>> {
        let days: Vec<_> = dates.iter().map(|date| day(date).unwrap_or_default()).collect();
        months(days.iter().map(String::as_str))
    }

    #[test]
    fn a_month_is_found_however_the_date_is_written() {
        let dates =
            ["2024-03-01T15:30:00", "2024/3", "1.3.2024 10:15", "03/2024", "12-MAR-2024", "March 5, 2024"];
        assert_eq!(months_of(&dates).unwrap(), ["2024-03"; 6]);
        assert_eq!(
            months_of(&["Wed Oct 10 20:19:24 +0000 2018", "soon", "2024-13"]).unwrap(),
            ["2018-10", "", ""]
        );
    }

    #[test]
    fn all_the_dates_together_tell_day_from_month() {
        assert_eq!(months_of(&["1/2/2024", "28/3/2024"]).unwrap(), ["2024-02", "2024-03"]);
        assert_eq!(months_of(&["1/2/2024", "3/28/2024"]).unwrap(), ["2024-01", "2024-03"]);
        assert_eq!(months_of(&["1/2/2024", "3/4/2024"]), None);
    }
}
