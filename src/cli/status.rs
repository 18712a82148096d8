//! Exit statuses, which scripts depend on.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// A bad file, a mismatch, or no tour.
    Failed = 1,
    WrongUsage = 2,
    /// A step timed out or could no longer happen.
    StepFailed = 3,
    /// BASIC stopped with an error report.
    BasicError = 4,
    /// Ctrl-C, by the shell's convention.
    Interrupted = 130,
}

impl Status {
    pub fn of_error(error: &anyhow::Error) -> Self {
        if error.is::<WrongUsage>() {
            Self::WrongUsage
        } else {
            Self::Failed
        }
    }
}

/// Options that parse one by one but make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongUsage(pub String);
