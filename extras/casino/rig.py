"""Decides which cards come up in Casino blackjack, and gives the checks their helpers.

`cards:` lists the top of each deck that is dealt from, with `/` between decks. A hand starts with
the player's card, the dealer's hole card, the player's, and the dealer's face-up card. `seed:`
picks all cards that are not listed, and `left:` is how many cards the first deck has left.

For a run at the keyboard, `game:` names the class and `funds:` its money. `state: betting` starts
at the bet, for replaying a later hand alone.
"""

import contextlib
import io
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import cardrig

if TYPE_CHECKING:
    from autograder.child.stage import Stage

SHOWN, SHOWN_NOUN, identify = cardrig.SHOWN, cardrig.SHOWN_NOUN, cardrig.identify

_GAMES = ("Game", "Casino", "SplitCasino")
_PASSING_STATES = ("shuffling", "dealing", "insurance")
_BETS = ("bet 10", "bet 20", "bet 50")
_ACTIONS = ("start", *_BETS, "hit", "stand", "double", "insurance", "split", "new hand")
_NOT_ACTIONS = ("", "bet", "bet 15", "bet 0", "bet -10", "bet 100", "HIT", "settle")
# Checks of any file may use these, however that file imports them.
_FROM_CARDS = ("hand_of", "hand_value", "show_hand")
_CARDS_TO_REPLAY = 20
_LONGEST_HAND = 30


def validate(settings: dict[str, str]) -> None:
    cardrig.parse_decks(settings.get("cards", ""))
    int(settings.get("funds", 0))
    if not 0 <= int(settings.get("left", 0)) <= len(cardrig.FACES):
        raise ValueError("a deck has 0 to 52 cards left.")
    if settings.get("game", _GAMES[0]) not in _GAMES:
        raise ValueError(f"the game is one of {', '.join(_GAMES)}.")
    if settings.get("state", "betting") != "betting":
        raise ValueError("the only state to start from is betting.")


def install(stage: "Stage") -> dict[str, Any]:
    shoe = Shoe(stage)
    if stage.settings:
        shoe.take_over()
    helpers = Helpers(stage)
    names = {name: getattr(helpers, name) for name in vars(Helpers) if not name.startswith("_")}
    names |= {name: found for name in _FROM_CARDS if (found := stage.find(name))}
    if "game" in stage.settings:
        names["main"] = lambda: _play(stage, shoe)
    return names


class Shoe:
    """Gives each deck its cards. A deck that is never dealt from takes none of those listed."""

    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._listed = cardrig.parse_decks(stage.settings.get("cards", ""))
        self._to_discard = len(cardrig.FACES) - int(stage.settings.get("left", len(cardrig.FACES)))
        self._decks_used = 0
        self._faces_by_deck: dict[int, list[str]] = {}
        self._faces: list[str] = []

    def take_over(self) -> None:
        deck_class = self._stage.find("Deck")
        self._real_deal: Any = getattr(deck_class, "deal", None)
        cardrig.rig_deck(deck_class, "deal", self._next_card)
        cardrig.wrap_method(deck_class, "__init__", self._build)
        cardrig.wrap_method(deck_class, "deal", self._deal)

    def replay_settings(self, deck: Any) -> dict[str, str]:
        """The settings under which a new game gets the cards that this deck is about to give."""
        faces = self._faces_of(deck)[: min(len(deck), _CARDS_TO_REPLAY)]
        following = self._order(self._decks_used)[: _CARDS_TO_REPLAY - len(faces)]
        cards = " / ".join(" ".join(each) for each in (faces, following) if each)
        return {"cards": cards, "left": str(len(deck))}

    def _build(self, original: Callable[..., Any], deck: Any, *args: Any, **kwargs: Any) -> None:
        original(deck, *args, **kwargs)
        self._faces_by_deck.pop(id(deck), None)
        for _ in range(self._to_discard):
            self._real_deal(deck)
        self._to_discard = 0

    def _deal(self, original: Callable[..., Any], deck: Any) -> Any:
        self._faces = self._faces_of(deck)
        return original(deck)

    def _next_card(self, _own_card: Any) -> Any:
        return self._stage.find("Card")(*cardrig.rank_and_suit(self._faces.pop(0)))

    def _faces_of(self, deck: Any) -> list[str]:
        if id(deck) not in self._faces_by_deck:
            self._faces_by_deck[id(deck)] = self._order(self._decks_used)
            self._decks_used += 1
        return self._faces_by_deck[id(deck)]

    def _order(self, number: int) -> list[str]:
        listed = self._listed[number] if number < len(self._listed) else []
        return list(cardrig.deck_order(f"{self._stage.settings.get('seed', 0)} {number}", listed))


def _play(stage: "Stage", shoe: Shoe) -> None:
    """Run the student's `play`, and note the state of the game after each action it carries out."""
    settings = stage.settings
    game_class, play = stage.find(settings["game"]), stage.find("play")
    if game_class is None or play is None:
        raise NameError(f"name '{settings['game'] if play else 'play'}' is not defined")
    game = game_class(*[int(settings["funds"])] if "funds" in settings else [])
    if "state" in settings:
        game.start_hand()
    do = game.do

    def mark_hand(**more: str) -> None:
        own = {"game": settings["game"], "funds": stage.describe(game.funds), **more}
        stage.new_round(lambda: own | shoe.replay_settings(game.deck))

    def noted_do(action: str) -> Any:
        before = _facts(stage, game)
        game.do = do  # What one action does through another is the student's own affair.
        done = do(action)
        game.do = noted_do
        if (facts := _facts(stage, game)) != before:
            stage.note(facts[0])
            with stage.muted():
                stage.note(f"open: {', '.join(sorted(game.actions())) or 'nothing'}")
            if action == "new hand":
                mark_hand(state="betting")
        return done

    game.do = noted_do
    stage.observe = lambda: {
        "actions": sorted(game.actions()),
        "points": stage.find("hand_value")(game.player),
    }
    mark_hand()
    play(game)


def _short_names(hand: Any) -> str:
    """The reverse of hand_of: a face-down card is in brackets."""
    faces = [(cardrig.face_of(card), card.face_up) for card in hand[:_LONGEST_HAND]]
    return " ".join(face if face_up else f"({face})" for face, face_up in faces)


def _facts(stage: "Stage", game: Any) -> list[str]:
    names = ["state", "funds", "bet", "change"]
    cards = [f"dealer {_short_names(game.dealer) or 'none'}"]
    cards.append(f"player {_short_names(game.player) or 'none'}")
    classes = {each.__name__ for each in type(game).__mro__}
    if classes & {"Casino", "SplitCasino"}:
        names.append("insurance")
    if "SplitCasino" in classes and game.hands:
        cards.append(f"hands {' | '.join(map(_short_names, game.hands[:3]))}")
    values = [f"{name} {stage.describe(getattr(game, name))}" for name in names]
    # An empty deck may be replaced at once, or when the next card is wanted.
    values.append(f"deck {len(game.deck) or len(cardrig.FACES)}")
    return [", ".join(values), ", ".join(cards)]


class Helpers:
    """The names that `>>>` lines may use besides the student's own."""

    def __init__(self, stage: "Stage") -> None:
        self._stage = stage

    short_names = staticmethod(_short_names)

    def dealt(self, game: Any, bet: int) -> Any:
        game.start_hand()
        game.place_bet(bet)
        return game

    def laid_out(self, game: Any, bet: int, player: str, dealer: str) -> Any:
        """The game in progress with these hands, whatever the deck holds. `|` splits a hand."""
        hand_of = self._stage.find("hand_of")
        hands = [hand_of(each) for each in player.split("|")]
        game.state, game.bet = "in progress", bet
        game.player, game.dealer = hands[-1], hand_of(dealer)
        if len(hands) > 1:
            game.hands = hands
        return game

    def look(self, game: Any) -> None:
        """Note the game's attributes, and print its message."""
        for fact in _facts(self._stage, game):
            self._stage.note(fact)
        print(game.message)

    def open_actions(self, game: Any) -> list[str]:
        before = _facts(self._stage, game), game.message
        actions = sorted(game.actions())
        if (_facts(self._stage, game), game.message) != before:
            self._stage.note("asking for the actions changed the game")
        return actions

    def refuses_all_but(self, game: Any, *allowed: str) -> bool | str:
        """Try every other action, and some that are none. Gives True, or what went wrong."""
        before = _facts(self._stage, game), game.message
        for action in (*_ACTIONS, *_NOT_ACTIONS):
            if action in allowed:
                continue
            if (answer := game.do(action)) is not False:
                return f"do({action!r}) returned {self._stage.describe(answer)}"
            if (_facts(self._stage, game), game.message) != before:
                return f"do({action!r}) changed the game"
        return True

    def passes_through(self, game: Any, method: Callable[..., Any], *args: Any) -> list[str]:
        """Call a method, and give the states that it passes through without waiting."""
        states = []

        def watch(original: Callable[..., Any], owner: Any, name: str, value: Any) -> None:
            original(owner, name, value)
            if name == "state" and value in _PASSING_STATES:
                states.append(value)

        cardrig.wrap_method(type(game), "__setattr__", watch)
        method(*args)
        return list(dict.fromkeys(states))

    def reveals_before_drawing(self, game: Any) -> bool:
        """Stand, and see that the dealer draws no card while one is still face down."""
        revealed = []

        def watch(original: Callable[..., Any], deck: Any) -> Any:
            revealed.append(all(card.face_up for card in game.dealer))
            return original(deck)

        cardrig.wrap_method(type(game.deck), "deal", watch)
        game.stand()
        return all(revealed)

    def keeps_secret(self, hole_card: Any, show: Callable[..., Any], *args: Any) -> bool:
        """Whether `show` prints the same whatever the hole card is, however it words things."""
        printed = []
        for face in ("2c", "2c", "As", "Kh"):
            hole_card.rank, hole_card.suit = cardrig.rank_and_suit(face)
            with contextlib.redirect_stdout(io.StringIO()) as screen:
                show(*args)
            printed.append(screen.getvalue())
        # Text that changes by itself, such as a count of calls, proves nothing.
        return printed[0] != printed[1] or len(set(printed)) == 1

    def deal_all(self, deck: Any) -> list[str]:
        return [self.short_names([deck.deal()]) for _ in cardrig.FACES]
