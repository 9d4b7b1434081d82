use serde_json::Value;

use crate::support::Team;

#[tokio::test]
async fn the_document_is_as_published_and_every_reference_leads_somewhere() {
    let team = Team::new().await;

    let reply = team.agent.get("/api/v1/openapi.json").await;

    let (document, text): (Value, String) = (reply.json(), reply.text());
    for reference in text.split("\"#").skip(1).filter_map(|rest| rest.split('"').next()) {
        assert!(document.pointer(reference).is_some(), "{reference}");
    }
    insta::assert_snapshot!(text);
}
