# Replace this line with your own header: your name, and what this program does.

from objects import Deck, Hand


class Blackjack:
    """One player's money, and the round that is being played.

    In the examples, «10» is what the player types, and a line that starts with
    "cards:" lists what is dealt: two cards for the player, one for the dealer,
    and then the draws. 10c is the 10 of Clubs, and Ks the King of Spades.
    """

    def __init__(self, startingBalance):
        """Start a game. This is given to you."""
        self.money = startingBalance
        self.bet = 0
        self.deck = None
        self.playerHand = None
        self.dealerHand = None

    def displayCards(self, hand, title):
        """Print a title in capitals, then a hand in order. This is given to you."""
        print(title.upper())
        for card in sorted(hand):
            print(card)
        print()

    def getBet(self):
        """Ask for a bet until the answer is allowed, and keep it in self.bet.

        Ask with "Bet amount: ". A bet is a float above 0 and at most self.money,
        so 12.5 is allowed, and so is all of the player's money.

        If the answer is not a positive, finite number (abc, 0, -5, nan, inf or
        nothing at all), print "Invalid amount. Enter a positive number."
        If it is too much, print "You don't have enough money to make that bet."
        Then ask again. Do not change self.money here.

        >>> game = Blackjack(100)
        >>> game.getBet()
        Bet amount: «abc»
        Invalid amount. Enter a positive number.
        Bet amount: «500»
        You don't have enough money to make that bet.
        Bet amount: «12.5»
        >>> game.bet
        12.5
        """
        raise NotImplementedError  # Tasks 2.8, 2.9, 2.10: write your code here.

    def setupRound(self):
        """Get everything ready for a round.

        1. Call getBet.
        2. Put a new, shuffled Deck in self.deck.
        3. Put a new Hand in self.playerHand, and another in self.dealerHand.
        4. With dealCard, deal two cards to the player and one to the dealer, in
           any order.
        5. With displayCards, show the dealer's hand under "DEALER'S SHOW CARD:",
           and then the player's under "YOUR CARDS:".

        cards: 10d 6d 6s
        >>> game = Blackjack(100)
        >>> game.setupRound()
        Bet amount: «15»
        DEALER'S SHOW CARD:
        6 of Spades ♠

        YOUR CARDS:
        6 of Diamonds ♦
        10 of Diamonds ♦

        >>> len(game.deck)
        49
        """
        raise NotImplementedError  # Tasks 2.11, 2.12: write your code here.

    def handle_winner(self, winner, message):
        """Announce the result of a round, and settle the bet.

        Print "YOUR POINTS: N" with the player's points, and then the message.
        Then change self.money as winner says, without rounding:

            "player"     add the bet
            "dealer"     take the bet away
            "blackjack"  add 1.5 times the bet
            "tie"        change nothing

        cards: 10h Ah 3s
        >>> game = Blackjack(130)
        >>> game.setupRound()
        Bet amount: «15»
        ...
        >>> game.handle_winner("blackjack", "Blackjack! You win!")
        YOUR POINTS: 21
        Blackjack! You win!
        >>> game.money
        152.5
        """
        raise NotImplementedError  # Task 2.13: write your code here.

    def play_playerHand(self):
        """Let the player take cards until they stand or go over 21.

        Ask with "Hit or stand? (h for hit or s for stand): ".

            h or H         deal the player a card from self.deck, and show the
                           hand under "YOUR CARDS:"
            s or S         stop
            anything else  print "Please enter h or s." and ask again

        Over 21, stop without asking. At exactly 21, ask as at any other total.
        However the turn ends, print "YOUR POINTS: N". Do not settle the bet here.

        cards: 4c Qs 7h 3h
        >>> game = Blackjack(100)
        >>> game.setupRound()
        Bet amount: «10»
        ...
        >>> game.play_playerHand()
        Hit or stand? (h for hit or s for stand): «hit»
        Please enter h or s.
        Hit or stand? (h for hit or s for stand): «H»
        YOUR CARDS:
        4 of Clubs ♣
        3 of Hearts ♥
        Queen of Spades ♠

        Hit or stand? (h for hit or s for stand): «s»
        YOUR POINTS: 17
        """
        raise NotImplementedError  # Tasks 2.14, 2.15: write your code here.

    def play_dealerHand(self):
        """Play the dealer's turn. The dealer starts it with one card.

        Deal the dealer a second card from self.deck, and then more until the hand
        is worth 17 or more. The player's total makes no difference. At the end,
        show the hand once, under "DEALER'S CARDS:". Do not settle the bet here.

        cards: 10c Ks 3c 3s 4s 7s
        >>> game = Blackjack(100)
        >>> game.setupRound()
        Bet amount: «10»
        ...
        >>> game.play_dealerHand()
        DEALER'S CARDS:
        3 of Clubs ♣
        3 of Spades ♠
        4 of Spades ♠
        7 of Spades ♠

        >>> game.dealerHand.points
        17
        """
        raise NotImplementedError  # Task 3.1: for Phase 3, not graded yet.

    def playOneRound(self):
        """Play the round that setupRound has dealt, and call handle_winner once.

        1. If the player's first two cards are worth 21, that is a blackjack. The
           round ends at once, and nobody plays.
        2. Otherwise the player plays. Over 21, the round ends, and the dealer
           does not play.
        3. Otherwise the dealer plays. Print "YOUR POINTS: N" and then
           "DEALER'S POINTS: N", and compare the hands.

            What happened            winner       message
            a blackjack              "blackjack"  "Blackjack! You win!"
            the player is over 21    "dealer"     "Sorry. You busted. You lose."
            the dealer is over 21    "player"     "Yay! The dealer busted. You win!"
            the player has more      "player"     "Hooray! You win!"
            the dealer has more      "dealer"     "Sorry. You lose."
            the totals are equal     "tie"        "You push."

        The player's points are printed more than once, and that is right.

        cards: 9h Ah 4c 6c Qd
        >>> game = Blackjack(130)
        >>> game.setupRound()
        Bet amount: «15»
        ...
        >>> game.playOneRound()
        Hit or stand? (h for hit or s for stand): «s»
        YOUR POINTS: 20
        DEALER'S CARDS:
        4 of Clubs ♣
        6 of Clubs ♣
        Queen of Diamonds ♦

        YOUR POINTS: 20
        DEALER'S POINTS: 20
        YOUR POINTS: 20
        You push.
        """
        raise NotImplementedError  # Tasks 3.2, 3.3, 3.4, 3.5: for Phase 3, not graded yet.


def main():
    """Try out your methods. This is given to you, and is not graded."""
    print("BLACKJACK!")
    print("Blackjack payout is 3:2")
    game = Blackjack(100)
    print("Starting Balance:", game.money)

    again = "y"
    while again.lower() == "y":
        print("Setting up a round...")
        game.setupRound()
        print("Playing Player Hand...")
        game.play_playerHand()
        print()
        again = input("Play again? (y): ")
        print()
    print("Bye!")


if __name__ == "__main__":
    main()
