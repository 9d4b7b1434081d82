//! Where the blobs are: a folder, or an S3 bucket.

use std::{fs, path::Path as Folder, sync::Arc, time::Duration};

use object_store::{
    ClientConfigKey, ObjectStore, RetryConfig,
    aws::{
        AmazonS3Builder,
        AmazonS3ConfigKey::{Client, Endpoint},
    },
    local::LocalFileSystem,
    path::Path,
    prefix::PrefixStore,
};
use url::Url;

use super::owners;
use crate::OpenError;

pub(crate) async fn open(data: &Folder, url: Option<&str>) -> Result<Arc<dyn ObjectStore>, OpenError> {
    let Some(url) = url else {
        let folder = data.join("blobs");
        fs::create_dir_all(&folder).map_err(|source| OpenError::Folder { path: data.to_owned(), source })?;
        return Ok(Arc::new(LocalFileSystem::new_with_prefix(folder)?.with_fsync(true)));
    };
    let place = url.strip_prefix("s3://").filter(|place| !place.is_empty()).ok_or(OpenError::UnknownBlobStore)?;
    let (bucket, folder) = place.split_once('/').unwrap_or((place, ""));
    // A request waits for the answer, so an outage is reported and not sat out. A download goes at its reader's pace.
    let bucket = AmazonS3Builder::from_env()
        .with_bucket_name(bucket)
        .with_retry(RetryConfig { max_retries: 3, retry_timeout: Duration::from_secs(10), ..RetryConfig::default() })
        .with_config(Client(ClientConfigKey::AllowHttp), "true")
        .with_config(Client(ClientConfigKey::Timeout), "6h")
        .with_config(Client(ClientConfigKey::ReadTimeout), "45s");
    let is_url = |text: String| Url::parse(&text).is_ok_and(|url| url.has_host() && !text.contains(' '));
    if !bucket.get_config_value(&Endpoint).is_none_or(is_url) {
        return Err(OpenError::UnknownEndpoint);
    }
    let blobs = PrefixStore::new(bucket.build()?, folder);
    // A listing, since asking for one object cannot tell a missing bucket from a missing object.
    blobs.list_with_delimiter(Some(&Path::from(owners::FOLDER))).await?;
    Ok(Arc::new(blobs))
}
