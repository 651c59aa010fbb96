"""The page that checks a roll in a browser, and the same arithmetic in words for other pages and for mail."""

from bot.formats import proof
from bot.league import injuries
from bot.phrases import plural
from bot.render import render


def page(ruling: str = "", home: str | None = None) -> str:
    """Return the self-contained page, with a ruling pasted in already and a link to the site's front page, if given."""
    return render("site/dice.html", ruling=ruling, home=home, goalie_share=injuries.GOALIE_SHARE)


def roll_in_words(block: str) -> list[str]:
    """Explain a dice block in sentences: the witness if there was one, the draw, and the length."""
    inputs = proof.read(block).inputs
    outcome = injuries.decide(inputs)
    name, total, games = outcome.entrant.name, inputs.gp + inputs.gi, plural(outcome.length, "game")
    sentences = [f'A witness\'s words were mixed into the dice: "{inputs.witness}".'] if inputs.witness else []
    if inputs.unit == "named":
        sentences.append(f"The commissioner named {name}, so there was no draw.")
    else:
        sentences.append(
            f"The {len(inputs.entrants)} who played shared {outcome.tickets} tickets by ice time. The draw was "
            f"{outcome.draw}, and {name} held tickets {outcome.first_ticket} to {outcome.last_ticket}."
        )
    if outcome.entrant.is_goalie:
        return [*sentences, f"A goalie is out for the roll of a d{injuries.GOALIE_DIE}, which was {games}."]
    if outcome.roll and inputs.column:
        die = f"d{inputs.column.sides}"
        return [*sentences, f"The {die} rolled {outcome.roll}, which for his GP+GI of {total} means {games}."]
    return [*sentences, f"His GP+GI was {total}, and at {inputs.immune_at} or more a skater cannot be hurt."]
