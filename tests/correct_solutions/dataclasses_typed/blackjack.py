"""Blackjack, with dataclasses and type hints."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from objects import Deck, Hand

ODDS = {"player": 1, "dealer": -1, "blackjack": 1.5, "tie": 0}


@dataclass
class Blackjack:
    money: float
    bet: float = 0.0
    deck: Deck = field(default_factory=Deck)
    playerHand: Hand = field(default_factory=Hand)
    dealerHand: Hand = field(default_factory=Hand)

    def displayCards(self, hand: Hand, title: str) -> None:
        print(title.upper(), *sorted(hand), "", sep="\n")

    def getBet(self) -> float:
        while problem := self._problem_with(text := input("Bet amount: ")):
            print(problem)
        self.bet = float(text)
        return self.bet

    def _problem_with(self, text: str) -> str | None:
        try:
            amount = float(text)
        except ValueError:
            amount = math.nan
        if not math.isfinite(amount) or amount <= 0:
            return "Invalid amount. Enter a positive number."
        return "You don't have enough money to make that bet." if amount > self.money else None

    def setupRound(self) -> None:
        self.getBet()
        self.deck, self.playerHand, self.dealerHand = Deck(), Hand(), Hand()
        self.deck.shuffle()
        for hand in (self.playerHand, self.dealerHand, self.playerHand):
            hand.addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner: str, message: str) -> None:
        self.money += ODDS[winner] * self.bet
        print(f"YOUR POINTS: {self.playerHand.points}\n{message}")

    def play_playerHand(self) -> int:
        while self.playerHand.points < 22:
            match input("Hit or stand? (h for hit or s for stand): ").strip().casefold():
                case "h":
                    self.playerHand.addCard(self.deck.dealCard())
                    self.displayCards(self.playerHand, "YOUR CARDS:")
                case "s":
                    break
                case _:
                    print("Please enter h or s.")
        print(f"YOUR POINTS: {self.playerHand.points}")
        return self.playerHand.points

    def play_dealerHand(self) -> int:
        while len(self.dealerHand) < 2 or self.dealerHand.points < 17:
            self.dealerHand.addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")
        return self.dealerHand.points

    def _outcome(self) -> tuple[str, str]:
        if sorted(card.value for card in self.playerHand) == [10, 11]:
            return "blackjack", "Blackjack! You win!"
        if (mine := self.play_playerHand()) > 21:
            return "dealer", "Sorry. You busted. You lose."
        theirs = self.play_dealerHand()
        print(f"YOUR POINTS: {mine}\nDEALER'S POINTS: {theirs}")
        if theirs > 21:
            return "player", "Yay! The dealer busted. You win!"
        if mine == theirs:
            return "tie", "You push."
        return ("player", "Hooray! You win!") if mine > theirs else ("dealer", "Sorry. You lose.")

    def playOneRound(self) -> None:
        self.handle_winner(*self._outcome())


def main() -> int:
    game = Blackjack(100)
    print(f"BLACKJACK!\nBlackjack payout is 3:2\nStarting Balance: {game.money:g}")
    while True:
        print("Setting up a round...")
        game.setupRound()
        print("Playing a round...")
        game.playOneRound()
        print(f"New balance: {game.money}\n")
        if not game.money:
            print("You are out of money.")
        if not game.money or input("Play again? (y): ") not in ("y", "Y"):
            print("\nBye!")
            return 0


if __name__ == "__main__":
    raise SystemExit(main())
