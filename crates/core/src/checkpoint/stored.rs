//! How values are written in checkpoints, and in the messages of a cluster.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

use super::Fingerprint;
use crate::{Cube, OptionId};

/// The release, for what only the same release can read.
pub(crate) const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Why sealed bytes cannot be read.
pub(crate) enum Flaw {
    OtherKind,
    Version(String),
    Damaged,
}

/// The line `pavane KIND VERSION CHECKSUM`, and then the value as a line of JSON.
pub(crate) fn seal(kind: &str, version: &str, value: &impl Serialize) -> Vec<u8> {
    let body = serde_json::to_vec(value).expect("stored values have only text as keys");
    let header = format!("pavane {kind} {version} {}\n", Fingerprint::of_bytes(&body));
    [header.as_bytes(), &body, b"\n"].concat()
}

/// Undoes [`seal`].
pub(crate) fn unseal<T: DeserializeOwned>(
    kind: &str,
    version: &str,
    bytes: &[u8],
) -> Result<T, Flaw> {
    let rest = bytes.strip_prefix(format!("pavane {kind} ").as_bytes()).ok_or(Flaw::OtherKind)?;
    let (header, body) = rest.split_at(memchr::memchr(b'\n', rest).ok_or(Flaw::Damaged)?);
    let header = str::from_utf8(header).ok().and_then(|header| header.trim_end().split_once(' '));
    let (found, checksum) = header.ok_or(Flaw::Damaged)?;
    if found != version {
        return Err(Flaw::Version(found.to_owned()));
    }
    if Fingerprint::of_bytes(body.trim_ascii()) != checksum {
        return Err(Flaw::Damaged);
    }
    serde_json::from_slice(body).map_err(|_| Flaw::Damaged)
}

/// As its index, from 0.
impl Serialize for OptionId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for OptionId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u32::deserialize(deserializer).map(Self)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Cube")]
pub(crate) struct StoredCube {
    taken: Vec<OptionId>,
    barred: Vec<OptionId>,
}

/// A count as a string of digits, since readers of JSON round large numbers.
pub(crate) mod digits {
    use num_bigint::BigUint;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(count: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(count)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BigUint, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}
