//! The containers that the searches are built on. General ones are ac-library-rs's job.

pub(crate) mod forest;
pub(crate) mod hash;
pub(crate) mod lists;
pub(crate) mod radix_heap;
