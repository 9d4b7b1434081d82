//! Which addresses the server may call. An admin of a project must not reach the operator's network through it.

use std::net::{IpAddr, Ipv4Addr};

use ipnet::IpNet;

/// IANA's special-purpose ranges, and multicast. Of IPv6, only `2000::/3` is public at all.
const NOT_PUBLIC: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
    192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 \
    ::/3 4000::/2 8000::/1 2001::/23 2001:db8::/32 2002::/16 3fff::/20";

/// `allowed` is what the operator has opened besides the public internet.
pub fn may_call(address: IpAddr, allowed: &[IpNet]) -> bool {
    let address = match address.to_canonical() {
        // NAT64 carries an IPv4 address.
        IpAddr::V6(six) if six.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0] => {
            Ipv4Addr::from_bits(six.to_bits() as u32).into()
        }
        other => other,
    };
    let mut closed = NOT_PUBLIC.split(' ').map(|net| net.parse::<IpNet>().expect("each is a network"));
    allowed.iter().any(|net| net.contains(&address)) || !closed.any(|net| net.contains(&address))
}

/// Reads `10.0.0.0/8`, or one address.
pub fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)).map_err(|_| "write it as 10.1.0.0/16 or 10.1.2.3")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_public_internet_is_open() {
        let closed = "127.0.0.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.169.254 100.100.100.200 255.255.255.255 \
                      ::1 :: fe80::1 fd00:ec2::254 ff02::1 ::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:7f00:1::";
        for address in closed.split(' ') {
            assert!(!may_call(address.parse().unwrap(), &[]), "{address}");
        }
        for address in ["8.8.8.8", "172.32.0.1", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"] {
            assert!(may_call(address.parse().unwrap(), &[]), "{address}");
        }
    }

    #[test]
    fn the_operator_opens_just_what_they_name() {
        let allowed = ["10.1.0.0/16", " 127.0.0.1"].map(|text| network(text).unwrap());
        let open = ["10.1.2.3", "::ffff:10.1.2.3", "127.0.0.1", "10.2.0.1", "127.0.0.2"];

        assert_eq!(open.map(|it| may_call(it.parse().unwrap(), &allowed)), [true, true, true, false, false]);
    }
}
