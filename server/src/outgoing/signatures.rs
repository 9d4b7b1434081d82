//! Webhook signatures as GitHub makes them: `sha256=` and the hex HMAC of the body.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

pub fn sign(secret: &str, body: &[u8]) -> String {
    format!("sha256={}", hex::encode(mac(secret, body).finalize().into_bytes()))
}

pub fn is_signed(secret: &str, body: &[u8], signature: &str) -> bool {
    let given = signature.strip_prefix("sha256=").and_then(|digits| hex::decode(digits).ok());
    given.is_some_and(|given| mac(secret, body).verify_slice(&given).is_ok())
}

fn mac(secret: &str, body: &[u8]) -> Hmac<Sha256> {
    Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("a key may have any length").chain_update(body)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second test case of RFC 4231.
    #[test]
    fn it_is_the_standard_hmac() {
        let (body, signature) = (
            b"what do ya want for nothing?",
            "sha256=5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
        );

        assert_eq!(sign("Jefe", body), signature);
        assert!(is_signed("Jefe", body, signature) && !is_signed("Jefe", body, &signature[..39]));
    }
}
