//! Whom tasks wait for. Those with the same waits share an audience, and a person's queue is the audiences that name them.

use std::collections::BTreeMap;

use proofboard_domain::{
    accounts::{Action, Actor, Role},
    facts::Facts,
    ids::ProjectKey,
    queue::{self, Party, Wait, WaitKind},
};
use sqlx::AnyConnection;

use crate::{
    Result, Viewer, access,
    blobs::digest_of,
    sql::{sql, to_json},
};

pub(crate) struct Audience {
    pub id: String,
    pub waits: Vec<Wait>,
}

impl Audience {
    pub fn of(facts: &Facts) -> Option<Self> {
        let waits = queue::waits(facts);
        let hash = digest_of(to_json(&(&facts.id.project, &waits)).as_bytes());
        (!waits.is_empty()).then(|| Self { id: hash.as_str()[..16].to_owned(), waits })
    }

    pub async fn keep(&self, db: &mut AnyConnection) -> Result<()> {
        let insert = sql("INSERT INTO audiences (id, waits) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        insert.bind(&self.id).bind_json(&self.waits).run(db).await.map(drop)
    }
}

/// All that some task has now.
pub(crate) struct Audiences(Vec<Counted>);

struct Counted {
    audience: Audience,
    project: ProjectKey,
    tasks: u32,
}

/// One person's part of the review queue, by audience.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct OwnQueue(BTreeMap<String, Share>);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Share {
    project: ProjectKey,
    /// The first of its waits that names them.
    kind: WaitKind,
    tasks: u32,
}

impl Audiences {
    pub async fn now(db: &mut AnyConnection) -> Result<Self> {
        let mut all = sql("SELECT project, id, waits, total
                           FROM tallies JOIN audiences ON id = name
                           WHERE project IN (SELECT key FROM projects) AND kind = 'audience' AND total > 0
                           ORDER BY project")
        .all(db, |row| {
            let audience = Audience { id: row.get("id")?, waits: row.json("waits")? };
            Ok(Counted { audience, project: row.get("project")?, tasks: row.get("total")? })
        })
        .await?;
        for of_project in all.chunk_by_mut(|one, next| one.project == next.project) {
            hand_over_to_admins(db, of_project).await?;
        }
        Ok(Self(all))
    }

    pub fn naming(&self, Viewer { caller, roles }: &Viewer) -> OwnQueue {
        let mut person: Actor = caller.account.clone();
        let share = |Counted { audience, project, tasks }: &Counted| {
            person.role = *roles.get(project)?;
            let kind = audience.waits.iter().filter(|wait| wait.names(&person)).map(|wait| wait.kind).min()?;
            Some((audience.id.clone(), Share { project: project.clone(), kind, tasks: *tasks }))
        };
        OwnQueue(self.0.iter().filter_map(share).collect())
    }
}

/// A wait that names someone who can no longer approve goes to the admins.
async fn hand_over_to_admins(db: &mut AnyConnection, of_project: &mut [Counted]) -> Result<()> {
    let is_personal = |wait: &Wait| matches!(wait.party, Party::Person(_));
    if !of_project.iter().any(|counted| counted.audience.waits.iter().any(is_personal)) {
        return Ok(());
    }
    let mut able = access::everyone(db, &of_project[0].project).await?;
    able.retain(|person| Action::Review.roles().contains(&person.role));
    for wait in of_project.iter_mut().flat_map(|counted| &mut counted.audience.waits) {
        if let Party::Person(name) = &wait.party {
            let found = able.iter().find(|person| person.name.folded() == name.folded());
            wait.party = found.map_or(Party::Role(Role::Admin), |person| Party::Person(person.name.clone()));
        }
    }
    Ok(())
}

impl OwnQueue {
    pub(crate) async fn of(db: &mut AnyConnection, viewer: &Viewer) -> Result<Self> {
        Ok(Audiences::now(db).await?.naming(viewer))
    }

    /// With no project, in all.
    pub fn length(&self, project: Option<&ProjectKey>) -> u32 {
        self.0.values().filter(|share| project.is_none_or(|key| *key == share.project)).map(|share| share.tasks).sum()
    }

    pub(crate) fn has(&self, audience: Option<&String>) -> bool {
        audience.is_some_and(|id| self.0.contains_key(id))
    }

    pub(crate) fn audiences_in(&self, project: &ProjectKey) -> impl Iterator<Item = &String> {
        self.0.iter().filter(move |(_, share)| share.project == *project).map(|(id, _)| id)
    }

    pub(crate) fn audiences(&self) -> impl Iterator<Item = (&String, WaitKind)> {
        self.0.iter().map(|(id, share)| (id, share.kind))
    }
}
