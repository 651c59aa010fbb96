"""Mail servers that want TLS and a login, and a stand-in for Microsoft's sign-in service. All on loopback."""

import base64
import json
import ssl
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

import pytest
from aiosmtpd.smtp import AuthResult

from bot.demo.servers import HOST, PASSWORD, USERNAME, PostOffice, free_port
from tests.support import servers

needs_dovecot = pytest.mark.skipif(not servers.has_dovecot(), reason="needs Dovecot 2.3")


class Certificates:
    def __init__(self, authority, folder, name=HOST):
        self.authority, self.ca_file, self.pem = authority, folder / "ca.pem", folder / "server.pem"
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(self.pem)

    def context(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.pem)
        return context


def login(port, security="none", **more):
    return {"host": HOST, "port": port, "security": security, "username": USERNAME, "timeout": 20, **more}


@contextmanager
def secure_dovecot(certificates, *settings):
    """Yields its port for each kind of security."""
    ssl_port = free_port()
    tls = f"ssl = yes\nssl_cert = <{certificates.pem}\nssl_key = <{certificates.pem}"
    listener = f"service imap-login {{\ninet_listener imaps {{\nport = {ssl_port}\n}}\n}}"
    with servers.dovecot(tls, listener, *settings) as port:
        yield {"ssl": ssl_port, "starttls": port}


class GuardedOffice(PostOffice):
    """Takes mail only after a login, and keeps every secret that it is shown."""

    def __init__(self, security="none", certificates=None, secret=PASSWORD, **options):
        self.secret, self.shown = secret, []
        tls = {"ssl": "ssl_context", "starttls": "tls_context"}
        options |= {tls[security]: certificates.context()} if certificates else {}
        super().__init__(authenticator=self.check_password, auth_require_tls=security == "starttls", **options)

    def check_password(self, server, session, envelope, mechanism, given):
        self.shown.append(given.password.decode())
        return self.verdict(given.password.decode() == self.secret, given.password.decode())

    async def auth_XOAUTH2(self, server, arguments):
        self.shown.append(given := base64.b64decode(arguments[1]).decode())
        return self.verdict(given == f"user={USERNAME}\1auth=Bearer {self.secret}\1\1", arguments[1])

    def verdict(self, is_right, given):
        # A refusal repeats the secret, as a careless server might.
        return AuthResult(success=is_right, handled=False, message=None if is_right else f"535 5.7.8 Not {given!a}")

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return "250 OK" if session.authenticated else "530 5.7.0 Authentication required"


def _encoded(claims):
    return base64.urlsafe_b64encode(json.dumps(claims).encode()).decode().rstrip("=")


class Authority(ThreadingHTTPServer):
    """The sign-ins and the refresh, with made-up tokens. Each refresh token works once."""

    def __init__(self, certificates):
        super().__init__((HOST, 0), _Handler)
        self.socket = certificates.context().wrap_socket(self.socket, server_side=True)
        self.url = f"https://{HOST}:{self.server_port}/common"
        self.token, self.lifetime, self.trouble = PASSWORD, 3600, None
        self.issued, self.scopes, self.nonce = 0, [], None
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def answer(self, path, form):
        if path.endswith("openid-configuration"):
            ends = {"authorization": "authorize", "token": "token", "device_authorization": "devicecode"}
            return 200, {"issuer": self.url} | {f"{name}_endpoint": f"{self.url}/{end}" for name, end in ends.items()}
        if form["client_id"] != "made-up-client":
            return 400, {"error": "unauthorized_client", "error_description": "No such application."}
        if path.endswith("devicecode"):
            self.scopes = form["scope"].split()
            flow = {"user_code": "ABC123", "device_code": "device", "interval": 1, "expires_in": 60}
            return 200, flow | {"message": f"Open {self.url} and enter the code ABC123."}
        if self.trouble:
            return self.trouble
        if form["grant_type"] == "refresh_token" and form["refresh_token"] != f"refresh-{self.issued}":
            return 400, {"error": "invalid_grant"}
        return 200, self.tokens(form["client_id"])

    def tokens(self, client):
        self.issued += 1
        now = int(time.time())
        claims = {"iss": self.url, "aud": client, "sub": "1", "iat": now, "exp": now + 3600, "nonce": self.nonce}
        return {
            "token_type": "Bearer",
            "scope": " ".join(self.scopes),
            "access_token": self.token,
            "refresh_token": f"refresh-{self.issued}",
            "expires_in": self.lifetime,
            "id_token": f"{_encoded({'alg': 'none'})}.{_encoded(claims | {'preferred_username': USERNAME})}.",
            "client_info": _encoded({"uid": "1", "utid": "common"}),
        }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        address, body = urlsplit(self.path), self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        status, answer = self.server.answer(address.path, dict(parse_qsl(f"{address.query}&{body}")))
        content = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST

    def log_message(self, *details):
        pass
