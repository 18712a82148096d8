//! Plays the TS2068's sound.

#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod device;
#[cfg(any(feature = "sound", not(target_os = "linux"), test))]
mod queue;

#[cfg(any(feature = "sound", not(target_os = "linux")))]
pub use device::Speaker;
#[cfg(not(any(feature = "sound", not(target_os = "linux"))))]
pub use mute::Speaker;

#[cfg(not(any(feature = "sound", not(target_os = "linux"))))]
mod mute {
    use crate::machine::Soundtrack;

    /// Stands in for the speaker in a build without sound.
    #[derive(Default)]
    pub struct Speaker {
        has_explained: bool,
    }

    impl Speaker {
        /// Explains, once, when a program `has_made_sound`.
        pub fn play(&mut self, _track: &Soundtrack, has_made_sound: bool) -> Option<String> {
            let is_first = has_made_sound && !std::mem::replace(&mut self.has_explained, true);
            is_first.then(|| {
                "this build plays no sound; build it with --features sound, or record with --wav".to_owned()
            })
        }
    }
}
