//! What a release promises: that programs written against it keep working, and that its data opens in every later one.

mod formats;
mod surface;
