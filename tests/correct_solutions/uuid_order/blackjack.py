"""Saves the best balance between games."""
import json
from pathlib import Path

from objects import Deck, Hand

RECORD = Path("best.json")


class Blackjack:
    def __init__(self, startingBalance):
        self.money = startingBalance
        self.bet = 0
        self.deck = None
        self.playerHand = None
        self.dealerHand = None

    def displayCards(self, hand, title):
        print(title.upper())
        for card in sorted(hand):
            print(card)
        print()

    def getBet(self):
        errors = {"bad": "Invalid amount. Enter a positive number.", "poor": "You don't have enough money to make that bet."}
        error = "unasked"
        while error:
            try:
                self.bet = json.loads(input("Bet amount: ")) + 0.0
                error = "" if 0 < self.bet <= self.money else "poor" if self.bet > 0 else "bad"
            except ValueError:
                error = "bad"
            if error:
                print(errors[error])

    def setupRound(self):
        self.deck, self.playerHand, self.dealerHand = Deck(), Hand(), Hand()
        self.getBet()
        self.deck.shuffle()
        for seat in "pdp":
            card = self.deck.dealCard()
            {"p": self.playerHand, "d": self.dealerHand}[seat].addCard(card)
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        lines = ["YOUR POINTS: %i" % self.playerHand.points, message]
        print("\n".join(lines))
        wins, losses = {"player": 1.0, "blackjack": 1.5}, {"dealer": 1.0}
        self.money += self.bet * (wins.get(winner, 0) - losses.get(winner, 0))

    def play_playerHand(self):
        history = []
        while history[-1:] != ["s"] and self.playerHand.points <= 21:
            history.append(input("Hit or stand? (h for hit or s for stand): ").lower())
            if history[-1] == "h":
                self.playerHand.addCard(self.deck.dealCard())
                self.displayCards(self.playerHand, "YOUR CARDS:")
            if history[-1] != "h" and history[-1] != "s":
                print("Please enter h or s.")
        print("YOUR POINTS: %i" % self.playerHand.points)

    def play_dealerHand(self):
        drawn = [self.deck.dealCard()]
        while self.dealerHand.points + sum(card.value for card in drawn) < 17:
            drawn.append(self.deck.dealCard())
        for card in drawn:
            self.dealerHand.addCard(card)
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        stage = 0
        if self.playerHand.points != 21:
            stage = 1
            self.play_playerHand()
        if stage and self.playerHand.points <= 21:
            self.play_dealerHand()
            p, d = self.playerHand.points, self.dealerHand.points
            print("YOUR POINTS: %i\nDEALER'S POINTS: %i" % (p, d))
            stage = 2 + [d > 21, p > d, p < d, True].index(True)
        endings = [("blackjack", "Blackjack! You win!"), ("dealer", "Sorry. You busted. You lose."), ("player", "Yay! The dealer busted. You win!"), ("player", "Hooray! You win!"), ("dealer", "Sorry. You lose."), ("tie", "You push.")]
        self.handle_winner(*endings[stage])


def main():
    best = json.loads(RECORD.read_text()) if RECORD.exists() else 0
    game = Blackjack(100)
    print("BLACKJACK!\nBlackjack payout is 3:2\nStarting Balance: %i" % game.money)
    choice = "y"
    while choice.casefold() == "y":
        print("Setting up a round...")
        game.setupRound()
        print("Playing a round...")
        game.playOneRound()
        print("New balance: %r" % game.money)
        RECORD.write_text(json.dumps(max(best, game.money)))
        if game.money == 0:
            print("You are out of money.")
            break
        choice = input("Play again? (y): ")
    print("Bye!")


if __name__ == "__main__":
    main()
