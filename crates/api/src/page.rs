//! Every list comes a page at a time.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, Ref, RefOr, Schema, ToArray, Type, schema::SchemaType},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Send it as `after` for the next page. Null on the last.
    pub next: Option<i64>,
}

impl<T> Page<T> {
    /// All of a list that is short by nature, such as the accounts.
    pub async fn every<E, Read>(read: impl Fn(Paging) -> Read) -> Result<Vec<T>, E>
    where
        Read: Future<Output = Result<Self, E>>,
    {
        let (mut all, mut after) = (Vec::new(), None);
        loop {
            let page = read(Paging { after, limit: Some(Paging::MOST) }).await?;
            all.extend(page.items);
            after = page.next;
            if after.is_none() {
                return Ok(all);
            }
        }
    }
}

impl<T> Default for Page<T> {
    fn default() -> Self {
        Self { items: Vec::new(), next: None }
    }
}

/// Written by hand, because the derived schema of a generic type refers to `T` without including it.
impl<T: ToSchema> ToSchema for Page<T> {
    fn name() -> Cow<'static, str> {
        format!("{}Page", T::name()).into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((T::name().into(), T::schema()));
        T::schemas(schemas);
    }
}

impl<T: ToSchema> PartialSchema for Page<T> {
    fn schema() -> RefOr<Schema> {
        let next = ObjectBuilder::new()
            .schema_type(SchemaType::from_iter([Type::Integer, Type::Null]))
            .description(Some("Send it as `after` for the next page. Null on the last."));
        let items = RefOr::<Schema>::from(Ref::from_schema_name(T::name())).to_array();
        ObjectBuilder::new().property("items", items).required("items").property("next", next).required("next").into()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Paging {
    /// The `next` of the page before.
    pub after: Option<i64>,
    /// From 1 to 200; 50 unless given.
    pub limit: Option<u32>,
}

impl Paging {
    pub const MOST: u32 = 200;

    pub fn after(after: Option<i64>) -> Self {
        Self { after, limit: None }
    }

    pub fn size(self) -> usize {
        self.limit.unwrap_or(50).clamp(1, Self::MOST) as usize
    }
}
