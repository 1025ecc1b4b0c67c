//! Every operation of every device, over random shapes, against plain arithmetic.

#[cfg(feature = "gpu")]
mod gpu;
mod plain;
mod properties;
mod random;

/// One test for each property, on the device that `$device` makes.
macro_rules! holds_on {
    ($device:expr) => {
        crate::holds_on!(
            $device,
            linear_layers_match_plain_arithmetic,
            linear_layers_lose_no_more_than_eight_bit_rounding,
            attention_matches_plain_arithmetic,
            pointing_matches_plain_arithmetic,
            sums_and_norms_match_plain_arithmetic,
            lookups_restore_the_stored_weights,
            gathering_and_joining_move_values_unchanged,
            a_sequence_gives_the_same_bits_in_any_batch
        );
    };
    ($device:expr, $($property:ident),+) => {
        $(#[test]
        fn $property() {
            crate::properties::$property(&$device);
        })+
    };
}
use holds_on;

mod cpu {
    crate::holds_on!(overlap_engine::backend::cpu::Cpu::new());
}
