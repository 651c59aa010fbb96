import os
import sys
import webbrowser
from threading import Thread
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import urlopen

import pytest

from bot import config
from bot.demo.servers import PASSWORD, deliver, free_port
from bot.errors import ConfigError, ServerError
from bot.mail import credentials, oauth
from tests.support.league import result
from tests.support.secure_servers import Authority, GuardedOffice, login, needs_dovecot, secure_dovecot


@pytest.fixture
def authority(certificates, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificates.ca_file))
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    authority = Authority(certificates)
    yield authority
    authority.stop()


def by_oauth(authority, port=1, security="none", **more):
    return login(port, security, **{"oauth_client_id": "made-up-client", "oauth_authority": authority.url, **more})


def signed_in(authority, folder, lifetime=3600):
    server, authority.lifetime = config.Imap(**by_oauth(authority)), lifetime
    assert oauth.sign_in(server, folder, print, by_code=True) == "bot"
    return server


@needs_dovecot
def test_one_login_lets_a_poll_read_and_send_by_xoauth2(league, authority, certificates, tmp_path):
    log = tmp_path / "dovecot.log"
    with (
        secure_dovecot(certificates, "auth_mechanisms = plain xoauth2", f"log_path = {log}") as ports,
        GuardedOffice("starttls", certificates) as office,
    ):
        trust = {"ca_file": str(certificates.ca_file)}
        league.configure("imap", **by_oauth(authority, ports["ssl"], "ssl", **trust), since="2020-01-01")
        league.configure("smtp", **by_oauth(authority, office.port, "starttls", **trust))
        said = league.process("login", "--device-code").stderr
        assert said.count("enter the code ABC123") == 1 and "Signed in as bot." in said and PASSWORD not in said
        assert {*oauth.SCOPES, "offline_access"} <= set(authority.scopes)

        deliver(ports["starttls"], [result().as_bytes()])
        assert league.poll().faults == [] and league.scores() == {"1": (1, 4)}
        assert office.envelopes and office.shown == [f"user=bot\1auth=Bearer {PASSWORD}\1\1"]
        assert "method=XOAUTH2" in log.read_text()

        authority.token = "a-token-for-another-mailbox"
        league.process("login", "--device-code")
        report = league.process("doctor", status=1).stdout
        assert report.count("refused the login") == 2 and authority.token not in report


def test_a_computer_with_a_browser_signs_in_there(authority, tmp_path, monkeypatch):
    def sign_in_as_a_user_would(address):
        asked = dict(parse_qsl(urlsplit(address).query))
        assert address.startswith(authority.url) and asked["login_hint"] == "bot"
        authority.scopes, authority.nonce = asked["scope"].split(), asked["nonce"]
        answer = urlencode({"code": "made-up", "state": asked["state"]}).encode()
        Thread(target=lambda: urlopen(asked["redirect_uri"], answer).close()).start()
        return True

    monkeypatch.setattr(webbrowser, "get", lambda *name: SimpleNamespace(open=sign_in_as_a_user_would))
    monkeypatch.setattr(webbrowser, "open", sign_in_as_a_user_would)
    server, told = config.Imap(**by_oauth(authority)), []
    assert oauth.sign_in(server, tmp_path, told.append) == "bot"
    assert "ABC123" not in str(told) and credentials.secret(server, tmp_path) == PASSWORD


def test_a_live_token_is_used_again(authority, tmp_path):
    server = signed_in(authority, tmp_path)
    assert credentials.secret(server, tmp_path) == PASSWORD and authority.issued == 1


def test_a_spent_token_is_renewed_and_each_new_refresh_token_is_kept(authority, tmp_path):
    server = signed_in(authority, tmp_path, lifetime=1)
    for authority.token in ("second", "third"):
        assert credentials.secret(server, tmp_path) == authority.token


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_the_tokens_are_private(authority, tmp_path):
    credentials.secret(signed_in(authority, tmp_path, lifetime=1), tmp_path)
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600]


def test_a_lapsed_sign_in_says_to_log_in_again(authority, tmp_path):
    server = signed_in(authority, tmp_path, lifetime=1)
    authority.trouble = 400, {"error": "invalid_grant", "error_description": "It has expired.\r\nTrace ID: 1"}
    with pytest.raises(ConfigError, match="lapsed: It has expired. Sign in again with `nshl-bot login`"):
        credentials.secret(server, tmp_path)


@pytest.mark.parametrize(
    "trouble", [(503, b"Down"), (400, {"error": "temporarily_unavailable"}), (200, b"<html>Hotel wifi</html>")]
)
def test_an_outage_is_a_server_fault_and_keeps_the_sign_in(trouble, authority, tmp_path):
    server = signed_in(authority, tmp_path, lifetime=1)
    authority.trouble = trouble
    with pytest.raises(ServerError):
        credentials.secret(server, tmp_path)
    authority.trouble = None
    assert credentials.secret(server, tmp_path) == PASSWORD


def test_a_round_carries_on_when_the_sign_in_service_is_out_of_reach(league, authority):
    signed_in(authority, league.folder / "data")
    for section in ("imap", "smtp"):
        league.configure(section, **by_oauth(authority, oauth_authority=f"https://127.0.0.1:{free_port()}/common"))
    done = league.poll()
    assert ["gave no usable answer" in fault for fault in done.faults] == [True, True] and done.unsent


def test_a_failed_sign_in_keeps_the_earlier_one(authority, tmp_path):
    server = signed_in(authority, tmp_path)
    authority.trouble = 400, {"error": "authorization_declined"}
    with pytest.raises(ServerError, match="not completed: authorization_declined"):
        oauth.sign_in(server, tmp_path, print, by_code=True)
    assert credentials.secret(server, tmp_path) == PASSWORD


def test_a_wrong_client_id_is_named(authority, tmp_path):
    with pytest.raises(ConfigError, match="No such application. Check oauth_client_id"):
        oauth.sign_in(config.Imap(**by_oauth(authority, oauth_client_id="typo")), tmp_path, print, by_code=True)


@pytest.mark.parametrize("cache", [None, "", '{"cut'])
def test_a_missing_or_damaged_cache_says_to_log_in(cache, authority, tmp_path):
    server = config.Imap(**by_oauth(authority))
    if cache is not None:
        oauth.cache_path(server, tmp_path).write_text(cache)
    with pytest.raises(ConfigError, match="with `nshl-bot login`"):
        credentials.secret(server, tmp_path)


def test_without_msal_the_error_says_how_to_install_it(authority, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "msal", None)
    with pytest.raises(ConfigError, match=r"needs the msal package.*\[outlook\]"):
        credentials.secret(config.Imap(**by_oauth(authority)), tmp_path)
