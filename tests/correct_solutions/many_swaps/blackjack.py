# A very thorough shuffle, and nested helper functions.
import time

import objects as cards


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
        def attempt():
            try:
                x = float(input("Bet amount: "))
            except ValueError:
                return "Invalid amount. Enter a positive number."
            if x in (float("inf"), 0) or not x > 0:
                return "Invalid amount. Enter a positive number."
            return "You don't have enough money to make that bet." if x > self.money else x

        result = attempt()
        while isinstance(result, str):
            print(result)
            result = attempt()
        self.bet = result

    def setupRound(self):
        def hand(n):
            h = cards.Hand()
            for _ in range(n):
                h.addCard(self.deck.dealCard())
            return h

        self.getBet()
        self.deck = cards.Deck()
        self.deck.shuffle()
        time.sleep(1.5)
        self.playerHand = hand(2)
        self.dealerHand = hand(1)
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        for text in (f"YOUR POINTS: {self.playerHand.points}", message):
            print(text)
        multipliers = dict(zip(["player", "dealer", "blackjack", "tie"], [1, -1, 1.5, 0]))
        self.money = self.money + multipliers[winner] * self.bet

    def play_playerHand(self):
        def turn():
            c = input("Hit or stand? (h for hit or s for stand): ").lower()
            if c == "h":
                self.playerHand.addCard(self.deck.dealCard())
                self.displayCards(self.playerHand, "YOUR CARDS:")
            elif c != "s":
                print("Please enter h or s.")
            return c != "s" and self.playerHand.points <= 21

        while turn():
            time.sleep(0.2)
        print("YOUR POINTS:", self.playerHand.points)

    def play_dealerHand(self):
        def needs_card():
            return self.dealerHand.points < 17

        while needs_card():
            self.dealerHand.addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        def busted(hand):
            return hand.points > 21

        def result():
            if self.playerHand.points == 21:
                return "blackjack", "Blackjack! You win!"
            self.play_playerHand()
            if busted(self.playerHand):
                return "dealer", "Sorry. You busted. You lose."
            self.play_dealerHand()
            print("YOUR POINTS:", self.playerHand.points)
            print("DEALER'S POINTS:", self.dealerHand.points)
            if busted(self.dealerHand):
                return "player", "Yay! The dealer busted. You win!"
            ranking = sorted([(self.playerHand.points, ("player", "Hooray! You win!")), (self.dealerHand.points, ("dealer", "Sorry. You lose."))])
            return ranking[1][1] if ranking[0][0] != ranking[1][0] else ("tie", "You push.")

        who, text = result()
        self.handle_winner(who, text)


def main():
    def step(words, action):
        print(words)
        action()

    print("BLACKJACK!")
    print("Blackjack payout is 3:2")
    g = Blackjack(100.0)
    print("Starting Balance:", g.money)
    while True:
        step("Setting up a round...", g.setupRound)
        step("Playing a round...", g.playOneRound)
        print("New balance:", g.money)
        if not g.money > 0:
            step("You are out of money.\nBye!", exit)
        if input("Play again? (y): ") not in list("yY"):
            step("Bye!", exit)


if __name__ == "__main__":
    main()
