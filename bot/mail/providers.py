"""The common mail providers' servers. docs/setup.md says where each figure comes from."""

from dataclasses import dataclass
from fnmatch import fnmatchcase


@dataclass(frozen=True)
class Endpoint:
    host: str
    port: int
    security: str = "ssl"


@dataclass(frozen=True)
class Provider:
    name: str
    imap: Endpoint
    smtp: Endpoint
    domains: str = ""
    advice: str = ""
    uses_oauth: bool = False
    daily_limit: int | None = None

    def imap_username(self, username: str) -> str:
        return username.partition("@")[0] if self is ICLOUD else username


_MICROSOFT_IMAP = Endpoint("outlook.office365.com", 993)
_MICROSOFT_ADVICE = "Microsoft takes no password. Register an app with it to get a client ID: see docs/setup.md."

ICLOUD = Provider(
    "iCloud",
    Endpoint("imap.mail.me.com", 993),
    Endpoint("smtp.mail.me.com", 587, "starttls"),
    "icloud.com me.com mac.com",
    "iCloud wants an app-specific password. Make one in your Apple Account, under Sign-In and Security.",
)
PROVIDERS = (
    Provider(
        "Gmail",
        Endpoint("imap.gmail.com", 993),
        Endpoint("smtp.gmail.com", 465),
        "gmail.com googlemail.com",
        "Gmail wants an app password. Turn on 2-Step Verification, then make one at myaccount.google.com/apppasswords.",
        daily_limit=500,
    ),
    Provider(
        "Outlook",
        _MICROSOFT_IMAP,
        Endpoint("smtp-mail.outlook.com", 587, "starttls"),
        "outlook.com outlook.?? outlook.co*.?? hotmail.com hotmail.?? hotmail.co*.?? "
        "live.com live.ca live.co.uk msn.com",
        f"{_MICROSOFT_ADVICE} A new personal account may not be allowed to send at all, so Gmail is the safer choice.",
        uses_oauth=True,
    ),
    Provider(
        "Microsoft 365",
        _MICROSOFT_IMAP,
        Endpoint("smtp.office365.com", 587, "starttls"),
        "*.onmicrosoft.com",
        _MICROSOFT_ADVICE,
        uses_oauth=True,
    ),
    Provider(
        "Fastmail",
        Endpoint("imap.fastmail.com", 993),
        Endpoint("smtp.fastmail.com", 465),
        "fastmail.com fastmail.fm",
        "Fastmail wants an app password. Make one in its settings, under Privacy & Security. "
        "Its cheapest plan, Basic, has no IMAP and will not do.",
    ),
    ICLOUD,
    Provider(
        "Yahoo",
        Endpoint("imap.mail.yahoo.com", 993),
        Endpoint("smtp.mail.yahoo.com", 465),
        "yahoo.com yahoo.?? yahoo.co.uk yahoo.co.nz yahoo.com.au myyahoo.com ymail.com rocketmail.com",
        "Yahoo wants an app password. Make one on its Account Security page.",
    ),
)


def for_address(address: str) -> Provider | None:
    domain = address.rpartition("@")[2].lower()
    return next((p for p in PROVIDERS if any(fnmatchcase(domain, pattern) for pattern in p.domains.split())), None)


def for_host(host: str) -> Provider | None:
    return next((p for p in PROVIDERS if host.lower() in (p.imap.host, p.smtp.host)), None)
