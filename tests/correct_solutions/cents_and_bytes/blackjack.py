"""Counts in cents, reuses its hands, and reads bytes from stdin."""
import sys

from objects import Deck, Hand


def line(prompt):
    print(prompt, end="", flush=True)
    return sys.stdin.buffer.readline().decode().rstrip("\n")


class Blackjack:
    def __init__(self, startingBalance):
        self.cents = round(startingBalance * 100)
        self.bet = 0
        self.deck = Deck()
        self.playerHand = Hand()
        self.dealerHand = Hand()

    @property
    def money(self):
        return self.cents / 100

    def displayCards(self, hand, title):
        print(title.upper())
        for card in sorted(hand):
            print(card)
        print()

    def getBet(self):
        while True:
            try:
                cents = round(float(line("Bet amount: ")) * 100)
            except (ValueError, OverflowError):
                cents = 0
            if cents in range(1, self.cents + 1):
                break
            print("Invalid amount. Enter a positive number." if cents < 1 else "You don't have enough money to make that bet.")
        self.bet = cents / 100

    def setupRound(self):
        self.getBet()
        self.playerHand.clear()
        self.dealerHand.clear()
        self.deck = Deck()
        self.deck.shuffle()
        dealt = [self.deck.dealCard() for _ in range(3)]
        self.dealerHand.addCard(dealt.pop(0))
        while dealt:
            self.playerHand.addCard(dealt.pop())
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        percent = {"player": 100, "blackjack": 150, "dealer": -100}.get(winner, 0)
        self.cents += round(self.bet * percent)
        print(f"YOUR POINTS: {self.playerHand.points:d}", message, sep="\n")

    def play_playerHand(self):
        while self.playerHand.points - 21 <= 0:
            position = "h s".split().index(word) if (word := line("Hit or stand? (h for hit or s for stand): ").lower()) in ("h", "s") else -1
            if position == 1:
                break
            if position == -1:
                print("Please enter h or s.")
                continue
            self.playerHand.addCard(self.deck.dealCard())
            self.displayCards(self.playerHand, "YOUR CARDS:")
        print(f"YOUR POINTS: {self.playerHand.points:d}")

    def play_dealerHand(self):
        drawn = 0
        while drawn == 0 or self.dealerHand.points < 17:
            self.dealerHand.addCard(self.deck.dealCard())
            drawn += 1
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        results = {"natural": ("blackjack", "Blackjack! You win!"), "bust": ("dealer", "Sorry. You busted. You lose."), "over": ("player", "Yay! The dealer busted. You win!"), "more": ("player", "Hooray! You win!"), "less": ("dealer", "Sorry. You lose."), "same": ("tie", "You push.")}
        self.handle_winner(*results[self.what_happens()])

    def what_happens(self):
        if self.playerHand.points == 21:
            return "natural"
        self.play_playerHand()
        if self.playerHand.points > 21:
            return "bust"
        self.play_dealerHand()
        print(f"YOUR POINTS: {self.playerHand.points:d}")
        print(f"DEALER'S POINTS: {self.dealerHand.points:d}")
        gap = self.playerHand.points - self.dealerHand.points
        return "over" if self.dealerHand.points > 21 else "more" if gap > 0 else "less" if gap else "same"


def main():
    game = Blackjack(100)
    print("BLACKJACK!", "Blackjack payout is 3:2", f"Starting Balance: {game.money}", sep="\n")
    wants_more = True
    while wants_more:
        print("Setting up a round...")
        game.setupRound()
        print("Playing a round...")
        game.playOneRound()
        print(f"New balance: {game.money}")
        wants_more = game.cents and line("Play again? (y): ").lower() == "y"
    if not game.cents:
        print("You are out of money.")
    print("Bye!")


if __name__ == "__main__":
    main()
