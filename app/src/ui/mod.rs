//! The pieces that every screen is made of.

mod buttons;
mod dialogs;
mod diffs;
mod fields;
mod icons;
mod markdown;
mod marks;
mod menus;
mod panels;
mod text;

pub use buttons::{Button, ButtonLink, CopyBox, Disclosure, ShowMore};
pub use dialogs::{Dialog, ReasonButton, ReasonDialog};
pub use diffs::Hunks;
pub use fields::{Checkbox, Field, Form, Select, TextArea};
pub use icons::{Icon, Shape};
pub use markdown::Markdown;
pub use marks::{Avatar, Meter, Tag, VerdictMark};
pub use menus::{Menu, MenuButton, MenuLink};
pub use panels::{Empty, Heading, Item, Notice, Panel, Refusal, Requirements, fresh, later};
pub use text::{Age, Remark, Sentence, escape, server_url};
