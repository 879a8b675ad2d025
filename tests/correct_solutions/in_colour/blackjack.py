# Colours its messages.
from objects import Deck, Hand


def paint(text, code):
    print(f"\033[{code}m{text}\033[0m")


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
        while 1:
            try:
                n = float(input("\033[1mBet amount: \033[0m"))
                if n <= 0 or n != n or n == n + 1:
                    raise ValueError(n)
                if n <= self.money:
                    break
                paint("You don't have enough money to make that bet.", 33)
            except ValueError:
                paint("Invalid amount. Enter a positive number.", 33)
        self.bet = n

    def setupRound(self):
        Blackjack.getBet(self)
        vars(self).update(deck=Deck(), playerHand=Hand(), dealerHand=Hand())
        Deck.shuffle(self.deck)
        Hand.addCard(self.dealerHand, self.deck.dealCard())
        Hand.addCard(self.playerHand, self.deck.dealCard())
        Hand.addCard(self.playerHand, self.deck.dealCard())
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        colour, share = {"player": (32, 1), "blackjack": (35, 1.5), "dealer": (31, -1), "tie": (0, 0)}[winner]
        paint(f"YOUR POINTS: {self.playerHand.points}", 1)
        paint(message, colour)
        self.money += share * self.bet

    def play_playerHand(self):
        hand = self.playerHand
        while hand.points <= 21:
            got = input("Hit or stand? (h for hit or s for stand): ")
            if got.lower() == "h":
                hand.addCard(self.deck.dealCard())
                self.displayCards(hand, "YOUR CARDS:")
                continue
            if got.lower() == "s":
                break
            paint("Please enter h or s.", 33)
        paint(f"YOUR POINTS: {hand.points}", 1)

    def play_dealerHand(self):
        house = self.dealerHand
        house.addCard(self.deck.dealCard())
        while house.points - 17 < 0:
            house.addCard(self.deck.dealCard())
        self.displayCards(house, "DEALER'S CARDS:")

    def playOneRound(self):
        me, house, end = self.playerHand, self.dealerHand, self.handle_winner
        if me.points == 21:
            end("blackjack", "Blackjack! You win!")
        elif self.play_playerHand() or me.points > 21:
            end("dealer", "Sorry. You busted. You lose.")
        else:
            self.play_dealerHand()
            paint(f"YOUR POINTS: {me.points}\nDEALER'S POINTS: {house.points}", 1)
            if house.points > 21:
                end("player", "Yay! The dealer busted. You win!")
            elif house.points == me.points:
                end("tie", "You push.")
            else:
                end(*(("player", "Hooray! You win!") if me.points > house.points else ("dealer", "Sorry. You lose.")))


def main():
    paint("BLACKJACK!", "1;4")
    print("Blackjack payout is 3:2")
    it = Blackjack(100)
    print("Starting Balance:", it.money)
    while it.money:
        paint("Setting up a round...", 2)
        it.setupRound()
        paint("Playing a round...", 2)
        it.playOneRound()
        print("New balance:", it.money)
        if not it.money:
            paint("You are out of money.", 31)
        elif input("Play again? (y): ").lower() != "y":
            break
    print("Bye!\a")


if __name__ == "__main__":
    main()
