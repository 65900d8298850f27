//! What a spec draws of a case.

use serde::{Deserialize, Serialize};

/// A case and an answer, drawn step by step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Picture {
    /// The steps, in order.
    pub frames: Vec<Frame>,
}

/// One step of a [`Picture`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    /// What happens in this step, as plain text.
    pub caption: String,
    /// The drawing.
    pub svg: String,
}
