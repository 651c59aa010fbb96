"""Handing mail to the provider."""

import base64
import hmac
import re
import smtplib
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from bot.config import Smtp
from bot.mail import faults
from bot.mail.connection import Connection, never
from bot.mail.refusals import Refused, Step, Trouble, classify

SPENT_CONNECTION = re.compile(r"(per|this|one|single) (connection|session)", re.I)

Refusals = dict[str, Refused]  # by address


class Courier:
    """The sender of mail. It logs in when there is something to send, and again if the server has hung up."""

    def __init__(self, server: Smtp, data_dir: Path, should_stop: Callable[[], bool]) -> None:
        self.server, self._data_dir, self._should_stop = server, data_dir, should_stop
        self.client: _Client | None = None

    def connect(self) -> "_Client":
        if not self.client:
            connection = Connection(self.server, self._data_dir, self._should_stop)
            try:
                with connection.exchange():
                    self.client = _Client(connection)
                    self.client.start_session()
            except BaseException as error:
                connection.close()
                self.close()
                if isinstance(error, OSError):
                    raise faults.explain(connection, error) from error
                raise
        return self.client

    def send(self, sender: str, recipients: list[str], raw: bytes) -> Refusals:
        """Return the recipients for whom the mail was not taken. Raise ServerError if the login fails."""
        client = self.connect()
        was_used = client.has_delivered
        with client.connection.exchange():
            refused = client.hand_over(sender, recipients, raw)
        if client.sock and not any(SPENT_CONNECTION.search(refusal.words) for refusal in refused.values()):
            return refused
        self.close()
        return {address: replace(refusal, is_worn_out=was_used) for address, refusal in refused.items()}

    def close(self) -> None:
        if self.client:
            self.client.close()
            self.client.connection.close()
        self.client = None


@contextmanager
def open_courier(server: Smtp, data_dir: Path, should_stop: Callable[[], bool] = never) -> Iterator[Courier]:
    with closing(Courier(server, data_dir, should_stop)) as courier:
        yield courier
        if courier.client:
            with suppress(OSError), courier.client.connection.exchange():
                courier.client.quit()


class _Client(smtplib.SMTP):
    """smtplib on a watched connection, with a login and a transaction that say exactly what was refused."""

    def __init__(self, connection: Connection) -> None:
        self.connection, self.has_delivered = connection, False
        super().__init__(connection.server.host, connection.port, "unnamed")
        self.local_hostname = _own_name(self.sock.getsockname()[0] if self.sock else "")

    def _get_socket(self, host: str, port: int, timeout: float) -> socket.socket:
        return self.connection.open()

    def send(self, data: Any) -> None:
        """Leave a broken socket open, unlike smtplib: the server may have said why it hung up."""
        if not self.sock:
            raise smtplib.SMTPServerDisconnected("Connection unexpectedly closed")
        self.connection.send(self.sock, data.encode() if isinstance(data, str) else data)

    def start_session(self) -> None:
        server, (code, words) = self.connection.server, self.ehlo()
        if code == 250 and server.security == "starttls":
            self.starttls(context=self.connection.tls)
            code, words = self.ehlo()
        elif code >= 500 and server.security != "starttls":  # an old server, which can offer no STARTTLS
            code, words = self.helo()
        if code != 250:
            raise smtplib.SMTPHeloError(code, words)
        if server.username:
            self._log_in(server.username, self.connection.secret)

    def _log_in(self, username: str, secret: str) -> None:
        """Try the password once. smtplib's own login carries only ASCII, and repeats a refused password."""
        server, offered = self.connection.server, self.esmtp_features.get("auth", "").upper().split()
        if server.oauth_client_id and offered:
            code, words = self._authenticate("XOAUTH2 " + _base64(f"user={username}\1auth=Bearer {secret}\1\1"), "")
        elif "PLAIN" in offered:
            code, words = self._authenticate("PLAIN " + _base64(f"\0{username}\0{secret}"))
            if code == 504 and "LOGIN" in offered:  # offered, yet not supported
                code, words = self._authenticate("LOGIN", username, secret)
        elif "LOGIN" in offered:
            code, words = self._authenticate("LOGIN", username, secret)
        elif "CRAM-MD5" in offered:
            challenge = base64.b64decode(self.docmd("AUTH", "CRAM-MD5")[1])
            proof = hmac.new(secret.encode(), challenge, "md5").hexdigest()
            code, words = self.docmd(_base64(f"{username} {proof}"))
        else:
            raise smtplib.SMTPNotSupportedError
        if code not in (235, 503):  # the second says that the bot is logged in already
            raise faults.login_fault(server, secret, f"{code} {faults.quoted(words)}")

    def _authenticate(self, opening: str, *answers: str) -> tuple[int, bytes]:
        code, words = self.docmd("AUTH", opening)
        for answer in answers:
            if code == 334:
                code, words = self.docmd(_base64(answer))
        return code, words

    def hand_over(self, sender: str, recipients: list[str], raw: bytes) -> Refusals:
        """Send a mail in one transaction, or in more if the server will not take these recipients together."""
        refused: Refusals = {}
        try:
            whole = self._transact(sender, recipients, raw, refused)
        except OSError as error:
            self.close()
            whole = Refused(Trouble.UNCLEAR, faults.cause(self.connection, error))
        rest = [address for address in recipients if address not in refused]
        if rest and not whole:
            self.has_delivered = True
            crowd = [address for address in refused if refused[address].trouble is Trouble.CROWD]
            others = {address: refused[address] for address in refused if address not in crowd}
            return others | self.hand_over(sender, crowd, raw) if crowd else refused
        self._reset()
        if whole and whole.trouble is Trouble.RECIPIENT and len(rest) > 1:  # the server does not say which
            for address in rest:
                refused |= self.hand_over(sender, [address], raw)
        elif whole:
            refused |= dict.fromkeys(rest, whole)
        return refused

    def _transact(self, sender: str, recipients: list[str], raw: bytes, refused: Refusals) -> Refused | None:
        """Add single recipients to `refused`, and return any refusal of the mail as a whole."""
        size = f" SIZE={len(raw)}" if self.has_extn("size") else ""
        if refusal := self._refusal(Step.SENDER, *self.docmd(f"MAIL FROM:<{sender}>{size}")):
            return refusal
        for address in recipients:
            if refusal := self._refusal(Step.RECIPIENT, *self.docmd(f"RCPT TO:<{address}>")):
                if not self.sock:
                    return refusal
                refused[address] = refusal
        if len(refused) == len(recipients):
            return None
        for address, refusal in refused.items():
            if refusal.trouble in (Trouble.UNCLEAR, Trouble.MAILBOX):  # the server took the other recipients
                refused[address] = replace(refusal, trouble=Trouble.RECIPIENT)
        return self._refusal(Step.CONTENT, *self.docmd("DATA"), expected=3) or self._upload(raw)

    def _upload(self, raw: bytes) -> Refused | None:
        connection, sock = self.connection, self.sock
        assert sock
        try:
            self.send(raw.replace(b"\n.", b"\n..").removesuffix(b"\r\n") + b"\r\n.\r\n")
        except OSError:
            with closing(self):
                if refusal := self._refusal(Step.CONTENT, *self.getreply()):
                    return refusal
            raise
        patience, is_silent = connection.wait_for_upload(sock), False
        try:
            code, words = self.getreply()
            sock.settimeout(connection.server.timeout)
            if 200 <= code < 600:
                return self._refusal(Step.CONTENT, code, words)
        except OSError as error:
            is_silent = faults.is_silence(error)
        self.close()
        if is_silent or (connection.was_cut_off and not connection.should_stop()):
            return Refused(Trouble.SILENCE, f"it was sent the whole mail, and gave no answer in {patience:g} seconds")
        return Refused(Trouble.HUNG_UP, "it was sent the whole mail, and the connection ended with no answer")

    def _refusal(self, step: Step, code: int, words: bytes, expected: int = 2) -> Refused | None:
        if code // 100 == expected:
            return None
        if not 400 <= code < 600:
            self.close()
            return Refused(Trouble.UNCLEAR, f'its answer made no sense ("{faults.quoted(words)}")')
        if code == 421:  # the server is hanging up
            self.close()
        return classify(step, code, faults.quoted(words))

    def _reset(self) -> None:
        with suppress(OSError):
            if self.rset()[0] == 250:
                return
        self.close()


def _own_name(address: str) -> str:
    """Return this computer's full name, or else its address. Asking DNS for a name can hang for half a minute."""
    name = socket.gethostname().lower()
    if re.fullmatch(r"([a-z0-9-]+\.)+[a-z]+", name) and not name.endswith((".local", ".localdomain", ".lan", ".home")):
        return name
    return f"[IPv6:{address.partition('%')[0]}]" if ":" in address else f"[{address}]"


def _base64(text: str) -> str:
    return base64.b64encode(text.encode()).decode()
