macro_rules! dial {
    ($name:ident) => {
        pub struct $name(pub u32);

        impl ::base::Reading for $name {
            fn reading(&self) -> u32 {
                stepped!(self.0)
            }
        }
    };
}
