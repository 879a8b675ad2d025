# A view object does all the talking.
import textwrap

from objects import Deck, Hand


class View:
    def tell(self, template, **values):
        print(textwrap.dedent(template).format(**values))

    def ask(self, question):
        self.tell(question)
        return input()

    def number(self, question):
        try:
            return float(self.ask(question))
        except ValueError:
            return None


view = View()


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
        accepted = None
        while not accepted:
            offer = view.number("Bet amount: ")
            if offer is None or str(offer) in ("nan", "inf") or offer <= 0:
                view.tell("Invalid amount. Enter a positive number.")
            elif offer <= self.money:
                accepted = offer
            else:
                view.tell("You don't have enough money to make that bet.")
        self.bet = accepted

    def _filled(self, size):
        hand = Hand()
        while len(hand) != size:
            hand.addCard(self.deck.dealCard())
        return hand

    def setupRound(self):
        self.getBet()
        self.deck = Deck()
        self.deck.shuffle()
        self.dealerHand, self.playerHand = self._filled(1), self._filled(2)
        assert len(self.deck) == 49
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        view.tell("YOUR POINTS: {n}\n{m}", n=self.playerHand.points, m=message)
        for name, times in ("player", 1), ("dealer", -1), ("blackjack", 1.5):
            if name == winner:
                self.money += times * self.bet

    def play_playerHand(self):
        standing = False
        while not (standing or self.playerHand.points > 21):
            said = view.ask("Hit or stand? (h for hit or s for stand): ").lower()
            standing = said == "s"
            if said == "h":
                self.playerHand.addCard(self.deck.dealCard())
                self.displayCards(self.playerHand, "YOUR CARDS:")
            elif not standing:
                view.tell("Please enter h or s.")
        view.tell("YOUR POINTS: {n}", n=self.playerHand.points)

    def play_dealerHand(self):
        for card in (self.deck.dealCard() for _ in range(52)):
            self.dealerHand.addCard(card)
            if self.dealerHand.points >= 17:
                return self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        if {card.value for card in self.playerHand} == {10, 11}:
            self.handle_winner("blackjack", "Blackjack! You win!")
            return
        self.play_playerHand()
        if 21 < self.playerHand.points:
            self.handle_winner("dealer", "Sorry. You busted. You lose.")
            return
        self.play_dealerHand()
        view.tell("YOUR POINTS: {p.points}\nDEALER'S POINTS: {d.points}", p=self.playerHand, d=self.dealerHand)
        best = max(hand.points for hand in (self.playerHand, self.dealerHand))
        if 21 < best:
            self.handle_winner("player", "Yay! The dealer busted. You win!")
        elif self.dealerHand.points < best:
            self.handle_winner("player", "Hooray! You win!")
        elif self.playerHand.points < best:
            self.handle_winner("dealer", "Sorry. You lose.")
        else:
            self.handle_winner("tie", "You push.")


def main():
    game = Blackjack(100)
    view.tell(
        """
        BLACKJACK!
        Blackjack payout is 3:2
        Starting Balance: {game.money}
        """,
        game=game,
    )
    while True:
        view.tell("Setting up a round...")
        game.setupRound()
        view.tell("Playing a round...")
        game.playOneRound()
        view.tell("New balance: {game.money}", game=game)
        if game.money == 0:
            return view.tell("You are out of money.\nBye!")
        if view.ask("Play again? (y): ").lower() != "y":
            return view.tell("Bye!")


if __name__ == "__main__":
    main()
