//! Fetches a URL, through the proxy that curl would use.

use std::error::Error;
use std::io::{self, Read};
use std::time::{Duration, Instant};
use std::{env, fs};

use reqwest::blocking::{Client, Response};
use reqwest::header::{CONTENT_LENGTH, CONTENT_TYPE, HeaderMap, TRANSFER_ENCODING};
use reqwest::{Certificate, NoProxy, Proxy, redirect};

use crate::text::encoding::{self, Encoding};

const MAX_BYTES: u64 = 1 << 30;
const MAX_REDIRECTS: usize = 10;
const LONGEST_SILENCE: Duration = Duration::from_secs(20);
const LONGEST_DOWNLOAD: Duration = Duration::from_secs(60 * 60);
const PROXY_SCHEMES: [&str; 6] = ["http", "https", "socks4", "socks4a", "socks5", "socks5h"];

/// The body as it arrives, and the encoding that the server names for it.
pub fn download(url: &str) -> io::Result<(impl Read + use<>, Option<&'static Encoding>)> {
    download_within(url, LONGEST_SILENCE)
}

fn download_within(url: &str, silence: Duration) -> io::Result<(Body, Option<&'static Encoding>)> {
    #[expect(deprecated, reason = "the other provider is a large C library, slow to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let is_secure = url.to_lowercase().starts_with("https:");
    let authorities = if is_secure { authorities()? } else { authorities().unwrap_or_default() };
    let client = Client::builder()
        .tls_certs_only(authorities)
        .user_agent(concat!("kifu/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::limited(MAX_REDIRECTS))
        .referer(false)
        .timeout(silence)
        .no_proxy();
    let client = proxies()?.into_iter().fold(client, |client, proxy| client.proxy(proxy));
    let response = client.build().and_then(|it| it.get(url).send()).map_err(|it| explained(&it))?;
    if !response.status().is_success() {
        let status = response.status().as_u16();
        return Err(io::Error::other(format!("the server answered with HTTP status {status}")));
    }
    if response.content_length() > Some(MAX_BYTES) {
        return Err(too_large());
    }
    let (charset, due) = (charset(&response), Instant::now() + LONGEST_DOWNLOAD);
    Ok((Body { response, room: MAX_BYTES, due }, charset))
}

/// reqwest would read these variables itself, but goes direct when it cannot use one.
fn proxies() -> io::Result<Vec<Proxy>> {
    let setting = |name: &str| {
        let mut values = [name, &name.to_uppercase()].map(env::var_os).into_iter().flatten();
        values.find(|it| !it.is_empty()).map(|it| it.to_string_lossy().trim().to_owned())
    };
    // reqwest's `*` leaves out addresses that are numbers.
    if setting("no_proxy").is_some_and(|hosts| hosts == "*") {
        return Ok(Vec::new());
    }
    type Make = fn(String) -> reqwest::Result<Proxy>;
    let kinds: [(_, Make); 3] =
        [("http_proxy", Proxy::http), ("https_proxy", Proxy::https), ("all_proxy", Proxy::all)];
    let proxy = |(name, make): (&str, Make)| {
        let value = setting(name)?;
        let (scheme, rest) = value.split_once("://").unwrap_or(("http", &value));
        let made = make(format!("{scheme}://{rest}")).ok();
        let made = made.filter(|_| PROXY_SCHEMES.contains(&&*scheme.to_lowercase()));
        let exceptions = setting("no_proxy").and_then(|hosts| NoProxy::from_string(&hosts));
        let unusable = || {
            let schemes = PROXY_SCHEMES.join(", ");
            io::Error::other(format!("{name} is no proxy's URL: its scheme is one of {schemes}"))
        };
        Some(made.map(|made| made.no_proxy(exceptions)).ok_or_else(unusable))
    };
    kinds.into_iter().filter_map(proxy).collect()
}

/// Those in the file that `SSL_CERT_FILE` names, as for curl, or else Mozilla's.
fn authorities() -> io::Result<Vec<Certificate>> {
    let Some(path) = env::var_os("SSL_CERT_FILE").filter(|path| !path.is_empty()) else {
        let mozilla = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter();
        return Ok(mozilla.flat_map(|der| Certificate::from_der(der)).collect());
    };
    let parse = |pem: Vec<u8>| Certificate::from_pem_bundle(&pem).map_err(|it| explained(&it));
    let named = |error| io::Error::other(format!("SSL_CERT_FILE, {}: {error}", path.display()));
    fs::read(&path).and_then(parse).map_err(named)
}

fn charset(response: &Response) -> Option<&'static Encoding> {
    let kind = response.headers().get(CONTENT_TYPE)?.to_str().ok()?.to_ascii_lowercase();
    encoding::from_label(kind.split_once("charset=")?.1.split(';').next()?.trim_matches('"'))
}

struct Body {
    response: Response,
    /// How much more may come, and until when.
    room: u64,
    due: Instant,
}

impl Read for Body {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.response.read(buffer).or_else(|error| {
            match error.get_ref().and_then(|inner| inner.downcast_ref::<reqwest::Error>()) {
                Some(inner) if is_plain_end(self.response.headers(), inner) => Ok(0),
                Some(inner) => Err(explained(inner)),
                None => Err(error),
            }
        })?;
        self.room = self.room.checked_sub(length as u64).ok_or_else(too_large)?;
        if Instant::now() < self.due { Ok(length) } else { Err(timed_out()) }
    }
}

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, "over the limit of 1 GiB for a download")
}

fn timed_out() -> io::Error {
    io::Error::new(io::ErrorKind::TimedOut, "the download timed out")
}

/// Only the innermost cause says what went wrong.
/// A body of no stated length ends with its connection, which many servers close without TLS's
/// farewell.
fn is_plain_end(headers: &HeaderMap, error: &(dyn Error + 'static)) -> bool {
    let kind = first_cause(error).downcast_ref().map(io::Error::kind);
    kind == Some(io::ErrorKind::UnexpectedEof)
        && !headers.contains_key(CONTENT_LENGTH)
        && !headers.contains_key(TRANSFER_ENCODING)
}

fn first_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    error.source().map_or(error, first_cause)
}

fn explained(error: &reqwest::Error) -> io::Error {
    if error.is_timeout() { timed_out() } else { io::Error::other(first_cause(error).to_string()) }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn only_a_body_of_no_stated_length_may_end_with_its_connection() {
        let [closed, reset] =
            [io::ErrorKind::UnexpectedEof, io::ErrorKind::ConnectionReset].map(io::Error::from);
        assert!(is_plain_end(&HeaderMap::new(), &closed));
        assert!(!is_plain_end(&HeaderMap::new(), &reset));
        for name in [CONTENT_LENGTH, TRANSFER_ENCODING] {
            assert!(!is_plain_end(&HeaderMap::from_iter([(name, 9.into())]), &closed));
        }
    }

    #[test]
    fn a_server_that_falls_silent_times_out() {
        for answer in ["", "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n(;B[aa]"] {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let url = format!("http://{}/a.sgf", listener.local_addr().unwrap());
            let server = std::thread::spawn(move || {
                let (mut client, _) = listener.accept().unwrap();
                assert!(client.read(&mut [0; 1024]).unwrap() > 0);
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
