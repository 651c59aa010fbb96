"""TRADE: entered by the commissioner, or agreed by two owners."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.app import outgoing, wording
from bot.app.commands import traded_picks
from bot.app.commands.call import Call, NeedsYes
from bot.app.commands.parsing import Malformed
from bot.app.commands.traded_picks import NamedPick
from bot.app.core import App
from bot.app.services import briefings, outlook, picks, privacy, roster_limit, roster_moves, waiting
from bot.errors import Refusal, UnknownName
from bot.formats.commands import Command
from bot.league.entry_draft import PickTransfer
from bot.league.model import FREE_AGENT, Player
from bot.messages.blocks import Content, Offer
from bot.phrases import listed
from bot.store import inbox, moves
from bot.store.moves import Move, Transfer

TRADE_SIDES = re.compile(r"(.*?)\s*\bfor\b\s*(.*)", re.I)
TRADE_PIECES = re.compile(r"\s*(?:[,;&+]|\band\b|\bplus\b)\s*(?![^()]*\))", re.I)
STORED_OFFER = re.compile(r"offer (\d{1,9})(?::.*)?", re.I)  # what the other owner answers, with its terms
FREE_TEXT = re.compile(
    r"\d|\b(?:picks?|rounder|round|draft|cash|futures?|considerations?|nothing|rights)\b|^[(\"]", re.I
)
POSSESSIVE = re.compile(r"\b(?:my|our|your|his|her|their)\b", re.I)  # which would mislead the other team


class Side(NamedTuple):
    """What one team gives up."""

    team: str  # empty until it is known
    players: list[Player]
    picks: list[NamedPick]
    extras: list[str]  # free text

    def pieces(self, name_pick: Callable[[NamedPick], str]) -> list[str]:
        return [*(player.name for player in self.players), *map(name_pick, self.picks), *self.extras]


class Trade(NamedTuple):
    first: Side
    second: Side

    @property
    def transfers(self) -> list[Transfer]:
        both_ways = zip(self, reversed(self), strict=True)
        return [Transfer(player.id, giver.team, taker.team) for giver, taker in both_ways for player in giver.players]

    @property
    def pick_transfers(self) -> list[PickTransfer]:
        return [
            PickTransfer(pick.season, pick.round, pick.origin or giver.team, giver.team, taker.team)
            for giver, taker in zip(self, reversed(self), strict=True)
            for pick in giver.picks
        ]

    @property
    def extras(self) -> list[str]:
        return sorted(
            f"{side.team}: {text.lower()}" for side in self for text in side.extras if text.lower() != "nothing"
        )

    def line(self, app: App) -> str:
        """Return the canonical command for this trade."""
        sides = (f"{side.team}: {', '.join(side.pieces(lambda pick: pick.typed(app)))}" for side in self)
        return "TRADE " + " FOR ".join(sides)

    def terms(self, call: Call) -> str:
        giver, taker = (wording.place(call.directory, side.team) for side in self)
        given, taken = (listed(side.pieces(lambda pick: pick.in_words(call.app)) or ["nothing"]) for side in self)
        return f"{giver} trades {given} to {taker} for {taken}."


def _read_side(call: Call, text: str) -> Side:
    """Read what one team gives. A mistyped name is refused, and not kept as free text."""
    teams: set[str] = set()
    traded, named_picks, extras, label = [], [], [], None
    for piece in filter(None, TRADE_PIECES.split(text.strip(" ."))):
        owner, colon, rest = piece.partition(":")
        if colon:
            teams.add(label := call.directory.team(owner).code)
            piece = rest.strip()
        if pick := traded_picks.read(call.app, piece):
            named_picks.append(pick)
            continue
        try:
            traded.append(call.directory.player(piece))
        except UnknownName:
            if call.directory.players_in(piece):
                raise Refusal(f'In "{piece}", put a comma between each player and any other words.') from None
            named = call.directory.teams_in(re.sub("['’]s\\b", "", piece))
            if piece and not FREE_TEXT.search(piece) and not (named and _is_team(call, piece)):
                raise
            extras += [privacy.public(call.app, POSSESSIVE.sub("its", piece))] if FREE_TEXT.search(piece) else []
            teams |= {team.code for team in named[:1] if not traded and not teams}
    if twice := [player.name for player in traded if traded.count(player) > 1]:
        raise Refusal(f"{twice[0]} is named twice. Name each player once.")
    if traded:
        teams = {roster_moves.headed_for(call.app, player) for player in traded}
    if strays := [player.name for player in traded if label and roster_moves.headed_for(call.app, player) != label]:
        raise Refusal(f"{strays[0]} is not {label}'s to trade.")
    if len(teams) > 1 or FREE_AGENT in teams:
        raise Refusal(f'"{text}" must be players of one team, and no free agents.')
    holders = (traded_picks.holder(call.app, pick) for pick in named_picks)
    return Side(teams.pop() if teams else next(filter(None, holders), ""), traded, named_picks, extras)


def _settled(call: Call, side: Side, other: Side) -> Side:
    """Fill in the side's team and each pick's origin. Picks that an owner names without a team are his own."""
    is_his = side.picks and len(call.teams) == 1 and not call.is_commissioner and other.team not in ("", *call.teams)
    team = side.team or (call.teams[0] if is_his else "")
    if not team:
        raise Refusal("Name the team of a side with no players, like this: TRADE player FOR TOR: PICK 2")
    given = [traded_picks.given_by(call.app, team, pick) for pick in side.picks]
    if len(set(given)) < len(given):
        raise Refusal("A pick is named twice. Say whose each one was, like this: PICK 2 TOR")
    return side._replace(team=team, picks=given)


def _is_team(call: Call, text: str) -> bool:
    try:
        return bool(call.directory.team(text))
    except UnknownName:
        return False


def read_trade(call: Call, text: str) -> Trade:
    one_way = re.fullmatch(r"(.+?)\s+to\s+(.+?)(?:\s+for\s+(.+))?", text, re.I)
    if one_way and _is_team(call, one_way[2]):
        text = f"{one_way[1]} FOR {one_way[2]}: {one_way[3] or ''}"
    typed = TRADE_SIDES.fullmatch(text)
    if not typed:
        raise Malformed
    first, second = (_read_side(call, side) for side in typed.groups())
    first, second = _settled(call, first, second), _settled(call, second, first)
    if first.team == second.team or not (first.players or second.players or first.picks or second.picks):
        raise Refusal("A trade needs two teams, and at least one player or tracked pick, such as PICK 2.")
    _check_room(call.app, (deal := Trade(first, second)).transfers)
    return deal


def _check_room(app: App, transfers: Sequence[Transfer]) -> None:
    for team in dict.fromkeys(transfer.target for transfer in transfers):
        gain = sum((transfer.target == team) - (transfer.source == team) for transfer in transfers)
        if no_room := roster_limit.obstacle(app, team, gain):
            raise Refusal(no_room)


def trade(call: Call, text: str) -> Content:
    """Enter the commissioner's trade at once. An owner's needs his own YES, and then the other owner's."""
    if stored := STORED_OFFER.fullmatch(text):
        return _accept(call, _open_offer(call, int(stored[1])), f"TRADE {text}")
    deal = read_trade(call, text)
    offer, others = _offer_of(call, deal), [side.team for side in deal if side.team not in call.teams]
    if len(others) > 1 and not call.is_commissioner:
        raise Refusal("Neither side of that trade is yours. Only its two owners, or the commissioner, can enter it.")
    if offer and (offer.team in others or call.is_commissioner):
        return _accept(call, offer, deal.line(call.app))
    if offer:
        raise Refusal("You have offered that already, and it waits for the other owner's answer.")
    if call.is_commissioner:
        move = _enter(call, deal)
        return [" ".join([_official(call, move), *_cautions(call.app, deal)]), Offer("Take it back", f"UNDO {move.id}")]
    if others and not call.app.owners(others[0]):
        raise Refusal(f"{others[0]} has no owner to ask. Only the commissioner can enter that trade.")
    if not call.confirmed:
        then = f" I will then ask {wording.place(call.directory, others[0])}'s owner." if others else ""
        question = f"Do you agree to this trade? {deal.terms(call)} Nothing happens until you reply YES.{then}"
        raise NeedsYes(deal.line(call.app), "\n".join([question, *_cautions(call.app, deal)]))
    return _offer(call, deal, others[0]) if others else _announce(call, _enter(call, deal))


def _open_offer(call: Call, number: int) -> Move:
    """Return the offer with that number, if it is still open and was made to the sender."""
    move = moves.of_offer(call.app.db, number)
    for offer in waiting.open_offers(call.app, call.teams):
        if offer.id == move and not (offer.teams - {offer.team}).isdisjoint(call.teams):
            return offer
    raise Refusal("That offer is no longer open, so nothing was done.")


def _offer_of(call: Call, deal: Trade) -> Move | None:
    """Return the open offer of this very trade, whichever way round it was written."""
    goods = {*deal.transfers, *deal.pick_transfers}
    for offer in waiting.open_offers(call.app, [deal.first.team]):
        if {*offer.transfers, *offer.picks} == goods and moves.offer_has_extras(call.app.db, offer.id, deal.extras):
            return offer
    return None


def turn_down(call: Call, command: Command) -> str:
    stored = STORED_OFFER.fullmatch(command.words)
    try:
        offer = _open_offer(call, int(stored[1])) if stored else _offer_of(call, read_trade(call, command.words))
    except (Refusal, Malformed):  # it can no longer be made in any case
        return ""
    return call_off(call, offer) if offer and not offer.teams.isdisjoint(call.teams) else ""


def call_off(call: Call, offer: Move) -> str:
    moves.close(call.app.db, offer.id, "cancelled")
    news = f"This trade is off: {offer.note}"
    briefings.tell(call.app, offer.teams - set(call.teams), "A trade is off", f"The other owner has said no. {news}")
    return f"{news} I have told the other owner."


def _enter(call: Call, deal: Trade, by: str | None = None) -> Move:
    return _add(call.app, by or deal.first.team, deal.transfers, deal.pick_transfers, deal.terms(call))


def _add(app: App, team: str, players: Sequence[Transfer], given: Sequence[PickTransfer], terms: str) -> Move:
    moves.add_picks(app.db, moves.add(app.db, "trade", team, players, app.open_biweek, app.now(), terms), given)
    return moves.pending(app.db)[-1]


def _offer(call: Call, deal: Trade, other: str) -> Content:
    app, terms = call.app, deal.terms(call)
    own = next(side.team for side in deal if side.team != other)
    number = waiting.make_offer(app, _enter(call, deal, own).id, own, other, deal.extras)
    proposer, asked = (wording.place(call.directory, team) for team in (own, other))
    name = next((player.name for side in deal for player in side.players), "trade")
    text = app.message("mail/trade_offer.txt", proposer=proposer, terms=terms, notes=_cautions(app, deal))
    for address in app.owners(other):
        token = outgoing.new_token(app, address, None, f"TRADE OFFER {number}: {terms}", call.mail_id)
        outgoing.send(app, [address], f"{proposer} offers you a trade", text, token=token)
    news = f"I have asked {asked}'s owner to agree: {terms} I will tell you when he does."
    return [news, Offer("Withdraw it", f"CANCEL {name}")]


def _accept(call: Call, offer: Move, line: str) -> str:
    """Enter the trade as a new move, so that a draft which was mailed before now leaves it out."""
    _check_room(call.app, offer.transfers)
    if not call.confirmed:
        raise NeedsYes(line, f"Do you agree to this trade? {offer.note} Nothing happens until you reply YES.")
    moves.close(call.app.db, offer.id, "agreed")
    return _announce(call, _add(call.app, offer.team, offer.transfers, offer.picks, offer.note))


def _announce(call: Call, move: Move) -> str:
    app = call.app
    news = " ".join(
        [f"Both owners have agreed. {_official(call, move)} The commissioner may strike it.", *_cautions(app)]
    )
    briefings.tell(app, sorted(move.teams - set(app.teams_of(call.sender))), "Your trade is agreed", news)
    inbox.add_notice(app.db, f"Two owners have agreed a trade. {move.note}", Offer("Strike it", f"UNDO {move.id}"))
    return news


def _official(call: Call, move: Move) -> str:
    at_once = " Its picks can be used at once." if move.picks and picks.are_open(call.app) else ""
    return f"{move.note} It is official with newsletter {call.app.next_newsletter}.{at_once}"


def _cautions(app: App, deal: Sequence[Side] = ()) -> list[str]:
    """Return what to know before agreeing: a passed deadline, words that are not tracked, and absences."""
    notes = ["Warning: the trade deadline has passed."] if app.rules.is_after_trade_deadline(app.open_biweek) else []
    if words := [f'"{extra}"' for side in deal for extra in side.extras if extra.lower() != "nothing"]:
        advice = "To have a draft pick tracked, write PICK and its round."
        notes.append(f"I keep {listed(words)} as free text, and do not track it. {advice}")
    return notes + outlook.absences_brought(app, [player for side in deal for player in side.players])
