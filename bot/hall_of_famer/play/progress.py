"""A game with its players' standing orders: what each has decided ahead, or handed to the computer.

The terminal and the mail both play through this. Its fields are part of the saved format.
"""

import secrets
from collections import Counter
from dataclasses import dataclass, field

from bot.hall_of_famer.play import computer
from bot.hall_of_famer.rules import engine, offseason, playoffs, teams
from bot.hall_of_famer.rules.cards import PACK
from bot.hall_of_famer.rules.moves import Decision, Move
from bot.hall_of_famer.rules.state import FEWEST_SEATS, MOST_SEATS, STATS, Game, Series


@dataclass
class SummerPlan:
    season: int = 0
    opens: int = 0
    then_stop: bool = False
    pts: int | None = None
    training: list[str] = field(default_factory=list)


@dataclass
class CardPlan:
    """Cards for the coming matches. The plan is dropped if the hand changes."""

    chapter: str = ""
    hand_changes: int = 0
    first_match: int = 0
    cards: list[int] = field(default_factory=list)


@dataclass
class Orders:
    # What the computer plays for this seat: "game", a phase in every season, "season 3", or one chapter.
    handed_over: list[str] = field(default_factory=list)
    team: str | None = None  # None: ask. Empty: any will do
    conference: str | None = None
    summer: SummerPlan = field(default_factory=SummerPlan)
    series: CardPlan = field(default_factory=CardPlan)


@dataclass
class Sitting:
    game: Game
    orders: list[Orders]

    def is_sound(self) -> bool:
        """Return whether the seats, stats and packs of a loaded game add up."""
        game = self.game
        packs = [game.deck + game.discards + [card for p in game.players for card in p.unopened + p.kept]]
        packs += [s.deck + s.shown + [card for side in s.sides for card in side.hand] for s in game.bracket]
        seats = [game.turn, game.starter] + [seat for series in game.bracket for seat in series.seats]
        return (
            FEWEST_SEATS <= len(game.players) == len(self.orders) <= MOST_SEATS
            and all(seat in range(len(game.players)) for seat in seats)
            and all(set(player.stats) == set(STATS) for player in game.players)
            and all(Counter(pack) == Counter(PACK) for pack in packs)
        )

    def chapter(self, seat: int) -> str:
        """Name the part of the game that a player is in: an off-season with its training, a series, or nothing."""
        if self.game.phase in ("teams", "offseason", "training"):
            return f"summer {self.game.season}"
        series = self.game.series_of(seat)
        return f"series {self.game.season}.{series.round}" if series else ""

    def is_automatic(self, seat: int) -> bool:
        game = self.game
        now = {"game", game.phase, f"season {game.season}", self.chapter(seat)}
        return not now.isdisjoint(self.orders[seat].handed_over)

    def hand_over(self, seat: int, scope: str) -> None:
        if scope not in self.orders[seat].handed_over:
            self.orders[seat].handed_over.append(scope)

    def summer_plan(self, seat: int) -> SummerPlan:
        if self.orders[seat].summer.season != self.game.season:
            self.orders[seat].summer = SummerPlan(self.game.season)
        return self.orders[seat].summer

    def planned_cards(self, seat: int) -> list[int]:
        """Return a player's cards for this match and the ones after it."""
        plan, series = self.orders[seat].series, self.game.series_of(seat)
        if not series or (plan.chapter, plan.hand_changes) != (self.chapter(seat), series.hand_changes):
            return []
        return plan.cards[series.matches - plan.first_match :]

    def play_on(self) -> None:
        """Make every planned or automatic move, until the game waits only for people."""
        while any(self._move_for(seat) for seat in engine.waiting(self.game)):
            pass

    def _move_for(self, seat: int) -> bool:
        decision = engine.decision(self.game, seat)
        if decision is None:
            return False
        move = self._planned(seat, decision)
        if move is None and self.is_automatic(seat):
            move = computer.sensible(self.game, seat, decision)
        if move is not None:
            engine.apply(self.game, seat, move)
        return move is not None

    def _planned(self, seat: int, decision: Decision) -> Move | None:
        if decision in ("conference", "team"):
            return self._wished(seat, decision)
        if series := self.game.series_of(seat):
            return self._planned_card(seat, series) if decision == "card" else None
        player, plan = self.game.players[seat], self.summer_plan(seat)
        if decision == "open" and plan.opens:
            plan.opens -= 1
            return Move("open")
        if decision == "open":
            return Move("stop") if plan.then_stop else None
        if decision == "pts":
            return None if plan.pts is None else Move("pt", min(plan.pts, offseason.most_pts(player)))
        fitting: list[str] = []
        for stat in plan.training:
            if len(fitting) < player.summer.tpe and fitting.count(stat) < player.room(stat, self.game.cap):
                fitting.append(stat)
        plan.training = []
        return Move("train", fitting) if fitting else None

    def _wished(self, seat: int, decision: Decision) -> Move | None:
        orders = self.orders[seat]
        wish = orders.team if decision == "team" else orders.conference
        if wish is None:
            return None
        if wish and decision == "conference":
            return Move("conference", wish)
        if wish and teams.is_free(self.game, wish):
            return Move("team", wish)
        return computer.sensible(self.game, seat, decision)

    def _planned_card(self, seat: int, series: Series) -> Move | None:
        if planned := self.planned_cards(seat):
            return Move("play", planned[0])
        hand = series.facing(seat)[0].hand
        has_other_moves = self.game.players[seat].unopened or playoffs.may_play_simont(self.game, series, seat)
        return Move("play", hand[0]) if len(set(hand)) == 1 and not has_other_moves else None


def new_sitting(people: list[str], orders: list[Orders], seats: int | None, seed: int | None = None) -> Sitting:
    """Start a game in which people have the first seats, and computer players the rest."""
    computers = (seats or max(FEWEST_SEATS, len(people))) - len(people)
    game = engine.new_game(teams.seat_names(people, computers), secrets.token_hex(16) if seed is None else str(seed))
    return Sitting(game, orders + [Orders(handed_over=["game"]) for _ in range(computers)])
