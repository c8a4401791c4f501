//! Textures, shaders, drawing and reflection as a user sees them.

/// Makes a test on Vulkan of each function.
macro_rules! on_vulkan {
    ($(fn $name:ident($device:ident) $body:block)*) => {$(
        mod $name {
            use super::*;

            #[test]
            #[ignore = "needs a Vulkan driver"]
            fn vulkan() -> Result<(), spirula::Error> {
                let $device = &Device::vulkan()?;
                $body
                Ok(())
            }
        }
    )*};
}

/// The same, and a test on the CPU executor.
macro_rules! on_each_device {
    ($(fn $name:ident($device:ident) $body:block)*) => {
        on_vulkan! { $(fn $name($device) $body)* }

        mod on_the_cpu {
            use super::*;

            $(#[test]
            fn $name() -> Result<(), spirula::Error> {
                for $device in &[Device::cpu(), Device::cpu_checked()] $body
                Ok(())
            })*
        }
    };
}

mod draws;
mod exported;
mod sampling;
mod textures;

/// The message of an outcome that must be an error.
#[track_caller]
fn refusal<T>(outcome: Result<T, spirula::Error>) -> String {
    outcome.err().expect("this is refused").to_string()
}

#[test]
#[ignore = "needs a Vulkan driver and the validation layers"]
fn the_validation_layers_have_nothing_to_say() {
    spirula_tests::drivers::validate_vulkan_tests();
}
