'''
Reads and writes through sys.stdin and sys.stdout.
'''
import sys

import objects


def say(text=""):
    sys.stdout.write(text + "\n")


def ask(text):
    sys.stdout.write(text)
    sys.stdout.flush()
    return sys.stdin.readline().rstrip("\n")


class Blackjack(object):
    def __init__(self, startingBalance):
        self.money = startingBalance
        self.bet = self.deck = self.playerHand = self.dealerHand = None

    def displayCards(self, hand, title):
        say(title.upper())
        for card in sorted(hand):
            say(str(card))
        say()

    def getBet(self):
        try:
            wager = float(ask("Bet amount: "))
            assert 0 < wager < 1e300
        except (ValueError, AssertionError):
            say("Invalid amount. Enter a positive number.")
            return self.getBet()
        if wager > self.money:
            say("You don't have enough money to make that bet.")
            return self.getBet()
        self.bet = wager

    def setupRound(self):
        self.getBet()
        deck = objects.Deck()
        deck.shuffle()
        mine, theirs = objects.Hand(), objects.Hand()
        a, b, c = deck.dealCard(), deck.dealCard(), deck.dealCard()
        theirs.addCard(b)
        mine.addCard(c)
        mine.addCard(a)
        self.deck, self.playerHand, self.dealerHand = deck, mine, theirs
        self.displayCards(theirs, "DEALER'S SHOW CARD:")
        self.displayCards(mine, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        say("YOUR POINTS: %d" % self.playerHand.points)
        say(message)
        if winner != "tie":
            sign = -1 if winner == "dealer" else 1
            self.money += sign * self.bet * (1.5 if winner == "blackjack" else 1)

    def play_playerHand(self):
        reply = ask("Hit or stand? (h for hit or s for stand): ").upper()
        if reply == "H":
            self.playerHand.addCard(self.deck.dealCard())
            self.displayCards(self.playerHand, "YOUR CARDS:")
        elif reply != "S":
            say("Please enter h or s.")
        if reply == "S" or self.playerHand.points > 21:
            say("YOUR POINTS: %d" % self.playerHand.points)
        else:
            self.play_playerHand()

    def play_dealerHand(self):
        self.dealerHand.addCard(self.deck.dealCard())
        if self.dealerHand.points < 17:
            return self.play_dealerHand()
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        if self.playerHand.points == 21:
            return self.handle_winner(message="Blackjack! You win!", winner="blackjack")
        self.play_playerHand()
        me = self.playerHand.points
        if me > 21:
            return self.handle_winner(message="Sorry. You busted. You lose.", winner="dealer")
        self.play_dealerHand()
        him = self.dealerHand.points
        say("YOUR POINTS: %d\nDEALER'S POINTS: %d" % (me, him))
        if him > 21:
            return self.handle_winner(message="Yay! The dealer busted. You win!", winner="player")
        if me > him:
            return self.handle_winner(message="Hooray! You win!", winner="player")
        if me < him:
            return self.handle_winner(message="Sorry. You lose.", winner="dealer")
        return self.handle_winner(message="You push.", winner="tie")


def leave():
    say("Bye!")
    sys.exit(0)


def main():
    say("BLACKJACK!")
    say("Blackjack payout is 3:2")
    table = Blackjack(100)
    say("Starting Balance: 100")
    while 1:
        say("Setting up a round...")
        table.setupRound()
        say("Playing a round...")
        table.playOneRound()
        say("New balance: %s" % table.money)
        if table.money == 0:
            say("You are out of money.")
            leave()
        if ask("Play again? (y): ").upper() != "Y":
            leave()


if __name__ == "__main__":
    main()
