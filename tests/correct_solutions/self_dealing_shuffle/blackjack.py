"""Uses the deck's own helpers, and a module of messages."""
import math

import messages as m
from objects import Deck, Hand


class Blackjack:
    TARGET = 21
    DEALER_STOPS = 17

    def __init__(self, startingBalance):
        self._money = startingBalance
        self.bet = 0
        self.deck = self.playerHand = self.dealerHand = None

    @property
    def money(self):
        return self._money

    @money.setter
    def money(self, amount):
        self._money = int(amount) if amount == int(amount) else amount

    @staticmethod
    def displayCards(hand, title):
        print(title.upper())
        for card in sorted(hand.cards):
            print(card)
        print()

    @staticmethod
    def to_number(text):
        try:
            number = float(text)
        except Exception:
            return -1
        return -1 if math.isnan(number) or math.isinf(number) else number

    def getBet(self):
        self.bet = self.to_number(input(m.BET))
        while not 0 < self.bet <= self.money:
            print(m.POOR if self.bet > 0 else m.INVALID)
            self.bet = self.to_number(input(m.BET))

    def setupRound(self):
        self.getBet()
        self.deck = Deck()
        self.deck.shuffle()
        self.playerHand = Hand()
        self.dealerHand = Hand()
        for card in self.deck.dealMany(2):
            self.playerHand.addCard(card)
        self.dealerHand.addCard(self.deck.draw())
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, who, text):
        print(m.POINTS, self.playerHand.points)
        print(text)
        if who == "blackjack":
            self.money += 1.5 * self.bet
        elif who == "player":
            self.money += self.bet
        elif who == "dealer":
            self.money -= self.bet
        elif who != "tie":
            raise ValueError(who)

    def wants_card(self):
        answer = input(m.HIT).lower()
        while answer not in ("h", "s"):
            print("Please enter h or s.")
            answer = input(m.HIT).lower()
        return answer == "h"

    def play_playerHand(self):
        while self.playerHand.points <= self.TARGET and self.wants_card():
            self.playerHand.addCard(self.deck.draw())
            self.displayCards(self.playerHand, "YOUR CARDS:")
        print(m.POINTS, self.playerHand.points)

    def play_dealerHand(self):
        hand = self.dealerHand
        while True:
            hand.addCard(self.deck.draw())
            if hand.points >= self.DEALER_STOPS:
                break
        self.displayCards(hand, "DEALER'S CARDS:")

    def playOneRound(self):
        key = "natural"
        if self.playerHand.points != self.TARGET:
            self.play_playerHand()
            key = "bust"
            if self.playerHand.points <= self.TARGET:
                self.play_dealerHand()
                p, d = self.playerHand.points, self.dealerHand.points
                print(m.POINTS, p)
                print("DEALER'S POINTS:", d)
                key = "dealer bust" if d > self.TARGET else (p > d) - (p < d)
        self.handle_winner(*m.RESULTS[key])


def main():
    print(m.BANNER)
    game = Blackjack(100)
    print("Starting Balance:", game.money)
    playing = True
    while playing:
        print("Setting up a round...")
        game.setupRound()
        print("Playing a round...")
        game.playOneRound()
        print("New balance:", game.money, end="\n\n")
        playing = game.money > 0
        if playing:
            playing = input("Play again? (y): ").lower() == "y"
        else:
            print("You are out of money.")
    print("Bye!")
    exit()


if __name__ == "__main__":
    main()
