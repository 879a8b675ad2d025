"""Decides which cards come up in Simple blackjack, and gives the checks their helpers.

`cards:` lists the draws. In a run of `main`, the player's two cards and the dealer's two come
first. `seed:` picks all cards that are not listed.

The deck is a plain list, with no method to take over. So its cards lie face down: each gets its
face when the program first looks at it, wherever in the list it came from.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import cardrig

if TYPE_CHECKING:
    from autograder.child.stage import Stage

SHOWN, SHOWN_NOUN, identify = cardrig.SHOWN, cardrig.SHOWN_NOUN, cardrig.identify

_CARDS_TO_REPLAY = 16
_ROUNDS_TO_WATCH = 24


def validate(settings: dict[str, str]) -> None:
    if len(cardrig.parse_decks(settings.get("cards", ""))) > 1:
        raise ValueError("this game has one round, so list its cards without `/`.")


def install(stage: "Stage") -> dict[str, Any]:
    if "cards" in stage.settings or "seed" in stage.settings:
        Table(stage)
    return {
        "hand_of": hand_of,
        "different_cards": different_cards,
        "watch_deals": lambda: watch_deals(stage),
    }


def card_of(face: str) -> list[Any]:
    rank, suit = cardrig.rank_and_suit(face)
    return [int(rank) if rank.isdigit() else rank.upper(), suit.upper().removesuffix("S")]


_ALL_CARDS = {repr(card_of(face)) for face in cardrig.FACES}


def hand_of(faces: str) -> list[list[Any]]:
    """hand_of("Kh 7c") is [["KING", "HEART"], [7, "CLUB"]]."""
    return [card_of(face) for face in cardrig.parse_faces(faces)]


def different_cards(cards: Any) -> int:
    """How many of the 52 are there, each written as the docstrings say."""
    return len(_ALL_CARDS.intersection(map(repr, cards)))


class FaceDown(list[Any]):
    """A card that asks the table for its face whenever it is read, until it has one to keep."""

    def __init__(self, table: "Table") -> None:
        super().__init__(card_of("2c"))
        self.table: Table | None = table

    def turn_up(self) -> list[Any]:
        if self.table:
            face, for_good = self.table.face_for(self)
            self[:] = card_of(face)
            self.table = None if for_good else self.table
        return super().copy()

    def __getitem__(self, index: Any) -> Any:
        return self.turn_up()[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.turn_up())

    def __contains__(self, item: object) -> bool:
        return item in self.turn_up()

    def __repr__(self) -> str:
        return repr(self.turn_up())

    def __eq__(self, other: object) -> bool:
        # `remove` and `index` compare cards with each other, which must turn none of them up.
        return self is other if isinstance(other, FaceDown) else self.turn_up() == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __deepcopy__(self, memo: object) -> list[Any]:
        return FaceDown(self.table) if self.table else self.turn_up()

    copy = __copy__ = turn_up


class Table:
    """Puts the listed cards in each hand as its turn starts, and turns up those that it draws."""

    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        listed = cardrig.parse_faces(stage.settings.get("cards", ""))
        self._faces = list(cardrig.deck_order(stage.settings.get("seed", "0"), listed))
        self._next = 0
        self._deck: Any = []
        self._hand: Any = []
        self._next_at_start = self._held_at_start = 0
        self._in_main = False
        self._facts: dict[str, str] = {}
        cardrig.wrap_function(stage, "get_deck", self._get_deck)
        cardrig.wrap_function(stage, "main", self._main)
        cardrig.wrap_function(stage, "player_turn", self._turn_of("player", self._faces[:2]))
        cardrig.wrap_function(stage, "dealer_turn", self._turn_of("dealer", self._faces[2:4]))

    def face_for(self, card: FaceDown) -> tuple[str, bool]:
        """The next face, and whether the card keeps it. A look into the deck uses none up."""
        self._count_copies()
        face = self._faces[self._next % len(self._faces)]
        is_drawn = id(card) in map(id, self._hand) or id(card) not in map(id, self._deck)
        self._next += is_drawn
        return face, is_drawn

    def _count_copies(self) -> None:
        """A copy of a card that is still in the deck uses up its face by joining the hand."""
        known = sum(not getattr(each, "table", None) for each in self._hand) - self._held_at_start
        self._next = max(self._next, self._next_at_start + known)

    def _get_deck(self, original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        deck = original(*args, **kwargs)
        return [FaceDown(self) for _ in deck] if isinstance(deck, list) else deck

    def _main(self, original: Callable[..., Any]) -> Any:
        self._in_main = True
        self._stage.new_round(lambda: {"cards": " ".join(self._faces[:_CARDS_TO_REPLAY])})
        with contextlib.suppress(SystemExit):
            original()
        players = (self._facts.get(who, f"{who} does not play") for who in ("player", "dealer"))
        self._stage.note(f"{', '.join(players)}, {len(self._deck)} cards left")

    def _turn_of(self, who: str, opening: list[str]) -> Callable[..., Any]:
        def turn(original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
            given = [each for each in (*args, *kwargs.values()) if hasattr(each, "append")]
            if len(given) != 2:
                return original(*args, **kwargs)
            hand, deck = sorted(given, key=len)
            if self._in_main and who not in self._facts:
                self._next = max(self._next, 4) if self._facts else 4
                for index, face in zip(range(len(hand)), opening, strict=False):
                    hand[index] = card_of(face)
            for index in range(len(deck)):
                deck[index] = FaceDown(self)
            self._deck, self._hand = deck, hand
            self._next_at_start, self._held_at_start = self._next, len(hand)
            self._stage.observe = lambda: {"score": self._value(hand, 1)}
            result = original(*args, **kwargs)
            self._count_copies()
            self._facts[who] = f"{who} has {self._value(hand, 0)}" if self._in_main else ""
            return result

        return turn

    def _value(self, hand: Any, part: int) -> Any:
        with self._stage.muted(), contextlib.suppress(Exception):
            return self._stage.find("hand_value")(hand)[part]
        return None


def watch_deals(stage: "Stage") -> dict[str, bool]:
    """Run `main` many times on its real deck, with a player who always stays."""
    seen: list[list[Any]] = []
    whole_decks = []
    dealt: list[list[str]] = []

    def player_turn(original: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
        seen[:] = [list(min((*args, *kwargs.values()), key=len))]

    def dealer_turn(original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        hand, deck = sorted((*args, *kwargs.values()), key=len)
        cards = [*seen[0], *hand]
        whole_decks.append(len(cards) + len(deck) == different_cards([*cards, *deck]) == 52)
        spare = hand_of("2c 3c")
        original(deck.copy(), spare)
        dealt.append([repr(card) for card in cards + spare[2:3]])
        return original(*args, **kwargs)

    cardrig.wrap_function(stage, "player_turn", player_turn)
    cardrig.wrap_function(stage, "dealer_turn", dealer_turn)
    for _ in range(_ROUNDS_TO_WATCH):
        with stage.muted(), contextlib.suppress(SystemExit):
            stage.find("main")()
    variety = [len(set(place)) for place in itertools.zip_longest(*dealt)]
    return {
        "each card is in one place": bool(whole_decks) and all(whole_decks),
        "shuffled": min(variety, default=0) > _ROUNDS_TO_WATCH / 3,
    }
