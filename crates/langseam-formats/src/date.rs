//! Dates in the one form that metadata has them: ISO 8601, as mail's are written too.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl Date {
    /// `None` if the calendar has no such day.
    pub fn new(year: u16, month: u16, day: u16) -> Option<Self> {
        let leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = match month {
            2 => 28 + u16::from(leap),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => 0,
        };
        (1..=days).contains(&day).then_some(Self { year, month: month as u8, day: day as u8 })
    }

    /// Appends `2024-01-28`, or with hours, minutes and seconds `2024-01-28T15:30:00`.
    pub fn put(self, out: &mut String, clock: Option<[u8; 3]>) {
        let date = [
            ("", (self.year / 100) as u8),
            ("", (self.year % 100) as u8),
            ("-", self.month),
            ("-", self.day),
        ];
        let time = clock.into_iter().flat_map(|clock| ["T", ":", ":"].into_iter().zip(clock));
        for (before, pair) in date.into_iter().chain(time) {
            out.push_str(before);
            out.extend([pair / 10 % 10, pair % 10].map(|digit| char::from(b'0' + digit)));
        }
    }
}
