"""Outcomes are members of an enum."""

from enum import Enum
from math import inf

from objects import Deck, Hand


class Winner(str, Enum):
    PLAYER = "player"
    DEALER = "dealer"
    NATURAL = "blackjack"
    TIE = "tie"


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
        for _ in range(1000):
            try:
                stake = float(input("Bet amount: "))
            except ValueError:
                stake = inf
            if 0 < stake <= self.money:
                self.bet = stake
                return
            print("You don't have enough money to make that bet." if self.money < stake < inf else "Invalid amount. Enter a positive number.")

    def setupRound(self):
        self.getBet()
        self.deck = Deck()
        self.deck.shuffle()
        hands = self.playerHand, self.dealerHand = Hand(), Hand()
        for index in 0, 1, 0:
            hands[index].addCard(self.deck.dealCard())
        for hand, title in zip(reversed(hands), ["DEALER'S SHOW CARD:", "YOUR CARDS:"]):
            self.displayCards(hand, title)

    def handle_winner(self, winner, message):
        print("YOUR POINTS: %s\n%s" % (self.playerHand.points, message))
        match Winner(winner):
            case Winner.PLAYER:
                self.money += self.bet
            case Winner.DEALER:
                self.money -= self.bet
            case Winner.NATURAL:
                self.money += self.bet * 1.5

    def play_playerHand(self):
        while self.playerHand.points <= 21 and (key := input("Hit or stand? (h for hit or s for stand): ").lower()) != "s":
            if key == "h":
                self.playerHand.addCard(self.deck.dealCard())
                self.displayCards(self.playerHand, "YOUR CARDS:")
            else:
                print("Please enter h or s.")
        print("YOUR POINTS: %s" % self.playerHand.points)

    def play_dealerHand(self):
        while not self.dealerHand.points > 16:
            self.dealerHand.addCard(card=self.deck.dealCard())
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        if self.playerHand.points == 21:
            return self.handle_winner(Winner.NATURAL, "Blackjack! You win!")
        self.play_playerHand()
        if self.playerHand.points > 21:
            return self.handle_winner(Winner.DEALER, "Sorry. You busted. You lose.")
        self.play_dealerHand()
        print("YOUR POINTS: %s\nDEALER'S POINTS: %s" % (self.playerHand.points, self.dealerHand.points))
        match self.playerHand.points, self.dealerHand.points:
            case _, d if d > 21:
                self.handle_winner(Winner.PLAYER, "Yay! The dealer busted. You win!")
            case p, d if p > d:
                self.handle_winner(Winner.PLAYER, "Hooray! You win!")
            case p, d if p < d:
                self.handle_winner(Winner.DEALER, "Sorry. You lose.")
            case _:
                self.handle_winner(Winner.TIE, "You push.")


def keeps_playing(game):
    if game.money == 0:
        print("You are out of money.")
        return False
    return input("Play again? (y): ") in ["Y", "y"]


def main(balance=100):
    print("BLACKJACK!\nBlackjack payout is 3:2\nStarting Balance: %s" % balance)
    game = Blackjack(balance)
    first = True
    while first or keeps_playing(game):
        first = False
        print("Setting up a round...")
        game.setupRound()
        print("Playing a round...")
        game.playOneRound()
        print("New balance: %s" % game.money)
    print("Bye!")


if __name__ == "__main__":
    main()
