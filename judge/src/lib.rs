//! A local judge for contest solutions.
