"""Decides which cards come up in Blackjack, and gives the checks their helpers.

`cards:` lists each round as the player's two cards, the dealer's one, and then the draws, with
`/` between rounds. `seed:` picks all cards that are not listed. `balance:` is the money at the
first round, for replaying a later round alone.
"""

import contextlib
import itertools
import operator
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import cardrig

if TYPE_CHECKING:
    from autograder.child.stage import Stage

SHOWN, SHOWN_NOUN, identify = cardrig.SHOWN, cardrig.SHOWN_NOUN, cardrig.identify

_CARDS_TO_REPLAY = 12
_NO_CARD = object()
_OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def validate(settings: dict[str, str]) -> None:
    cardrig.parse_decks(settings.get("cards", ""))
    float(settings.get("balance", 0))


def install(stage: "Stage") -> dict[str, Any]:
    helpers = Helpers(stage)
    if "cards" in stage.settings or "seed" in stage.settings:
        Table(stage, helpers.card)
    return {name: getattr(helpers, name) for name in vars(Helpers) if not name.startswith("_")}


class Table:
    """Deals each round's cards, and notes how each round is settled."""

    def __init__(self, stage: "Stage", make_card: Callable[[str], Any]) -> None:
        self._stage = stage
        self._make_card = make_card
        self._listed = cardrig.parse_decks(stage.settings.get("cards", ""))
        self._round = -1
        self._faces: Iterator[str] = itertools.cycle(
            cardrig.deck_order(stage.settings.get("seed", "0"), self._listed[0])
        )
        self._opening: list[str] = []
        self._dealt: list[Any] = []
        self._added = 0
        self._replaced: Any = _NO_CARD
        cardrig.rig_deck(_student_class(stage, "Deck"), "dealCard", self._deal)
        cardrig.wrap_method(stage.find("Hand"), "addCard", self._add_card)
        game_class = _student_class(stage, "Blackjack")
        cardrig.wrap_method(game_class, "setupRound", self._setup_round)
        cardrig.wrap_method(game_class, "handle_winner", self._handle_winner)

    def _deal(self, own_card: Any) -> Any:
        if own_card is self._replaced:  # dealCard itself has put it in a hand.
            return self._dealt[-1]
        with self._stage.muted():
            self._dealt.append(self._make_card(next(self._faces)))
        return self._dealt[-1]

    def _add_card(self, original: Callable[..., Any], hand: Any, *args: Any, **kwargs: Any) -> Any:
        """A card that left the deck by some other way than dealCard is rigged as it arrives."""
        self._added += 1
        unrigged = self._added > len(self._dealt) and len(args) == 1 and self._round >= 0
        if (
            unrigged
            and isinstance(args[0], _student_class(self._stage, "Card"))
            and not any(args[0] is card for card in self._dealt)
        ):
            args, self._replaced = (self._deal(None),), args[0]
        return original(hand, *args, **kwargs)

    def _order(self) -> Iterator[str]:
        """This round's cards. A seed never deals the player two Aces: the rules leave it open."""
        listed = self._listed[self._round] if self._round < len(self._listed) else []
        for attempt in itertools.count():
            seed = f"{self._stage.settings.get('seed', 0)} {self._round} {attempt}"
            order = cardrig.deck_order(seed, listed)
            first, second = next(order), next(order)
            if len(listed) > 1 or (first[0], second[0]) != ("A", "A"):
                break
        return itertools.chain([first, second], order)

    def _setup_round(
        self, original: Callable[..., Any], game: Any, *args: Any, **kwargs: Any
    ) -> Any:
        stage = self._stage
        self._round += 1
        self._dealt, self._added, self._replaced = [], 0, _NO_CARD
        if self._round == 0 and "balance" in stage.settings:
            game.money = float(stage.settings["balance"])
        stage.observe = lambda: {"money": game.money, "points": _points(game, "playerHand")}
        stage.new_round(lambda: self._replay_settings(game))
        order = self._order()
        first, second, dealers = itertools.islice(order, 3)
        self._opening = [first, second]
        self._opening.insert(stage.memory.get("dealer's turn", 2), dealers)
        self._faces = itertools.cycle(itertools.chain(self._opening, order))
        result = original(game, *args, **kwargs)
        if "dealer's turn" not in stage.memory:
            self._learn_opening_order(game)
        return result

    def _learn_opening_order(self, game: Any) -> None:
        """See which of the three opening cards this program gives the dealer."""
        with self._stage.muted(), contextlib.suppress(Exception):
            (card,) = itertools.islice(game.dealerHand, 2)
            turn = self._opening.index(cardrig.face_of(card))
            self._stage.memory["dealer's turn"] = turn
            self._stage.run_again = turn != 2

    def _replay_settings(self, game: Any) -> dict[str, str]:
        settings = {"cards": " ".join(itertools.islice(self._order(), _CARDS_TO_REPLAY))}
        return settings | ({"balance": self._stage.describe(game.money)} if self._round else {})

    def _handle_winner(
        self, original: Callable[..., Any], game: Any, *args: Any, **kwargs: Any
    ) -> Any:
        stage = self._stage
        winner = args[0] if args else kwargs.get("winner", next(iter(kwargs.values()), None))
        with stage.muted():
            player, dealer = (
                stage.describe(_points(game, hand)) for hand in ("playerHand", "dealerHand")
            )
        stage.note(f"winner {stage.describe(winner)}, player has {player}, dealer has {dealer}")
        result = original(game, *args, **kwargs)
        stage.note(f"money is {stage.describe(getattr(game, 'money', None))}")
        return result


def _student_class(stage: "Stage", name: str) -> Any:
    if (found := stage.find(name)) is None:
        raise NameError(f"name '{name}' is not defined")
    return found


def _points(game: Any, hand: str) -> Any:
    try:
        return getattr(game, hand).points
    except Exception:
        return None


class Helpers:
    """The names that `>>>` lines may use besides the student's own."""

    def __init__(self, stage: "Stage") -> None:
        self._stage = stage

    def card(self, face: str) -> Any:
        """card("Kh") is Card("King", "Hearts")."""
        return _student_class(self._stage, "Card")(*cardrig.rank_and_suit(face))

    def cards(self, faces: str) -> list[Any]:
        return [self.card(face) for face in cardrig.parse_faces(faces)]

    def hand_of(self, faces: str) -> Any:
        hand = _student_class(self._stage, "Hand")()
        for card in self.cards(faces):
            hand.addCard(card)
        return hand

    def short_names(self, cards: Any) -> str:
        return " ".join(self._faces(cards))

    def cards_in(self, cards: Any) -> str:
        """The short names of what a loop gives, whatever its order."""
        return " ".join(sorted(self._faces(cards), key=[*cardrig.FACES, "?"].index))

    def deal(self, deck: Any, count: int) -> list[Any]:
        return [deck.dealCard() for _ in range(count)]

    def different_cards(self, cards: Any) -> int:
        return len(set(self._faces(cards)) - {"?"})

    def true_comparisons(self, left: Any, right: Any) -> str:
        return " ".join(name for name, holds in _OPERATORS.items() if holds(left, right))

    def can_be_set(self, owner: Any, name: str) -> bool:
        with contextlib.suppress(Exception):
            setattr(owner, name, 0)
        return bool(getattr(owner, name) == 0)

    def shuffle_mixes_the_cards(self) -> bool:
        return cardrig.is_well_mixed(self._dealt_order(None), self._dealt_order(3))

    def shuffles_differ(self) -> bool:
        return self._dealt_order(3) != self._dealt_order(4)

    def openings_vary(self, game: Any, rounds: int) -> bool:
        """Set up some rounds with the real deck, and see that different cards come up."""
        openings = set()
        for _ in range(rounds):
            with self._stage.muted():
                game.setupRound()
                openings.add(self.cards_in(game.playerHand))
        return len(openings) > rounds / 2

    def _dealt_order(self, shuffle_seed: int | None) -> list[str]:
        # Chance is pinned around the shuffle, so a deck that deals at random cannot hide a bad one.
        self._stage.pin_random(1)
        deck = _student_class(self._stage, "Deck")()
        if shuffle_seed is not None:
            self._stage.pin_random(shuffle_seed)
            deck.shuffle()
        self._stage.pin_random(2)
        return self._faces(self.deal(deck, 52))

    def _faces(self, cards: Any) -> list[str]:
        card_class = _student_class(self._stage, "Card")
        return [
            cardrig.face_of(card)
            if isinstance(card, card_class) and isinstance(card.rank, str)
            else "?"
            for card in itertools.islice(cards, 200)
        ]
