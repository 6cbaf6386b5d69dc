macro_rules! t {
    ($name:ident) => {{
        static V: std::sync::LazyLock<f32> = std::sync::LazyLock::new(|| std::env::var(stringify!($name)).map_or($name, |v| v.parse().unwrap()));
        *V
    }};
}
