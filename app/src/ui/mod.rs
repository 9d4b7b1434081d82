//! The pieces that every screen is made of.

mod buttons;
mod dialogs;
mod fields;
mod focus;
mod icons;
mod keys;
mod markdown;
mod marks;
mod menus;
mod near;
mod panels;
mod tables;
mod text;

pub use buttons::{Button, ButtonLink, Chip, CopyBox, Disclosure, LinkButton, ShowMore, Switch, TabLink};
pub use dialogs::{AskForLine, ConfirmButton, Dialog, FormEnd, ReasonButton, ReasonDialog};
pub use fields::{Checkbox, Field, Form, Select, TextArea, Tick};
pub use focus::{FocusPlace, focus_if_lost};
pub use icons::{Icon, Shape};
pub use keys::{Key, are_keys_on, focus, on_key, turn_keys};
pub use markdown::Markdown;
pub use marks::{Avatar, GateTag, LineCounts, Meter, Tag, VerdictMark};
pub use menus::{Menu, MenuButton, MenuHeading, MenuLink};
pub use near::{MoreOnScroll, when_near};
pub use panels::{Empty, Heading, Item, Notice, Panel, Refusal, RequirementRow, Requirements, fresh, later};
pub use tables::{CELL, Table};
pub use text::{Age, OutsideLink, Remark, Sentence, TaskLink, escape, server_url};
