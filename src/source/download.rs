//! Fetches a URL.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::{Agent, Error};

use crate::text::encoding::{self, Encoding};

const MAX_BYTES: u64 = 1 << 30;
const MAX_REDIRECTS: u32 = 10;
const LONGEST_SILENCE: Duration = Duration::from_secs(20);
const LONGEST_DOWNLOAD: Duration = Duration::from_secs(60 * 60);

/// A browser shows these as they are, like all beyond ASCII, and escapes them when it asks.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');

/// The body as it arrives, and the encoding that the server names for it.
pub fn download(url: &str) -> io::Result<(impl Read + use<>, Option<&'static Encoding>)> {
    download_within(url, LONGEST_SILENCE)
}

fn download_within(url: &str, silence: Duration) -> io::Result<(Body, Option<&'static Encoding>)> {
    #[expect(deprecated, reason = "the other provider is a large C library, slow to build")]
    let crypto = Arc::new(rustls::crypto::ring::default_provider());
    let is_secure = url.to_lowercase().starts_with("https:");
    let authorities =
        if is_secure { authorities()? } else { authorities().unwrap_or(RootCerts::WebPki) };
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(crypto).root_certs(authorities);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("kifu/", env!("CARGO_PKG_VERSION")))
        .max_redirects(MAX_REDIRECTS)
        .timeout_resolve(Some(silence))
        .timeout_connect(Some(silence))
        .timeout_per_read(Some(silence))
        .timeout_global(Some(LONGEST_DOWNLOAD));
    let url = utf8_percent_encode(url, ESCAPED).to_string();
    let body = Agent::from(config.build()).get(url).call().map_err(explained)?.into_body();
    if body.content_length().is_some_and(|length| length > MAX_BYTES) {
        return Err(explained(Error::BodyExceedsLimit(MAX_BYTES)));
    }
    let charset = body.charset().and_then(|label| encoding::from_label(label.trim_matches('"')));
    Ok((Body(body.into_with_config().limit(MAX_BYTES).reader()), charset))
}

/// Those in the file that `SSL_CERT_FILE` names, as for curl, or else Mozilla's.
fn authorities() -> io::Result<RootCerts> {
    let Some(path) = env::var_os("SSL_CERT_FILE").filter(|path| !path.is_empty()) else {
        return Ok(RootCerts::WebPki);
    };
    let named = |error| io::Error::other(format!("SSL_CERT_FILE, {}: {error}", path.display()));
    let pem = fs::read(&path).map_err(named)?;
    let certificates = parse_pem(&pem).filter_map(|item| match item {
        Ok(PemItem::Certificate(certificate)) => Some(certificate),
        _ => None,
    });
    Ok(certificates.into())
}

struct Body(ureq::BodyReader<'static>);

impl Read for Body {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| explained(error.into()))
    }
}

fn explained(error: Error) -> io::Error {
    match error {
        Error::Io(error) => error,
        Error::BodyExceedsLimit(_) => {
            io::Error::new(io::ErrorKind::FileTooLarge, "over the limit of 1 GiB for a download")
        }
        Error::Timeout(_) => io::Error::new(io::ErrorKind::TimedOut, "the download timed out"),
        Error::StatusCode(code) => {
            io::Error::other(format!("the server answered with HTTP status {code}"))
        }
        other => io::Error::other(other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_server_that_falls_silent_times_out() {
        for answer in ["", "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n(;B[aa]"] {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let url = format!("http://{}/a.sgf", listener.local_addr().unwrap());
            let server = std::thread::spawn(move || {
                let (mut client, _) = listener.accept().unwrap();
                client.write_all(answer.as_bytes()).unwrap();
                let _ = io::copy(&mut client, &mut io::sink());
            });
            let read = download_within(&url, Duration::from_millis(200))
                .and_then(|(body, _)| io::read_to_string(body));
            assert_eq!(read.unwrap_err().to_string(), "the download timed out");
            server.join().unwrap();
        }
    }
}
