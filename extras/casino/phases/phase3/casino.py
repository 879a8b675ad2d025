"""The game with doubling down and insurance. This is Phase 3."""

from cards import hand_value, is_natural
from game import Game, play


class Casino(Game):
    """A Game with two more actions, "double" and "insurance".

    It inherits all that Game can do. A method here with the name of one there
    takes its place, and can still call it: super().settle() is Game's settle.
    There is one more state that the game passes through, "insurance".

    As before, keep the game in the attributes, and call methods on self.
    """

    def __init__(self, funds=200):
        """Start a game. This is given to you."""
        super().__init__(funds)
        self.insurance = 0  # This hand's side bet. It stays here until the new hand.

    def can_double(self):
        """Return True if the player may double down now, and False if not.

        The state must be "in progress", and the player must have exactly two
        cards, worth 9, 10 or 11 by hand_value. The funds must cover twice the
        bet, on top of self.insurance.

        cards: 6s Kd 4c 7h
        >>> game = Casino(40)
        >>> game.start_hand()
        >>> game.place_bet(20)
        >>> game.can_double()
        True
        """
        raise NotImplementedError  # Task 3.1: write your code here.

    def can_insure(self):
        """Return True if the player may take insurance now, and False if not.

        The state must be "in progress", and the dealer's face-up card an Ace.
        It must be the player's first action: two cards, and no insurance yet.
        The funds must cover 1.5 times the bet.

        cards: Qs 9d 8c Ah
        >>> game = Casino(30)
        >>> game.start_hand()
        >>> game.place_bet(20)
        >>> game.can_insure()
        True
        """
        raise NotImplementedError  # Task 3.2: write your code here.

    def actions(self):
        """Return Game's open actions, with "double" and "insurance" when allowed.

        Any order will do. can_double and can_insure say what is allowed.

        cards: 6s 9d 4c Ah
        >>> game = Casino()
        >>> game.start_hand()
        >>> game.place_bet(20)
        >>> sorted(game.actions())
        ['double', 'hit', 'insurance', 'stand']
        """
        raise NotImplementedError  # Task 3.3: write your code here.

    def settle(self):
        """Settle the hand as Game does, and then the side bet, if there is one.

        If the dealer has a natural, insurance pays 2 to 1: add twice the side bet
        to self.change, and set the message to "Insurance pays!" Otherwise take
        the side bet off self.change, and keep Game's message.

        >>> game = Casino()
        >>> game.bet = 20
        >>> game.insurance = 10
        >>> game.player = hand_of("Qs 10c")
        >>> game.dealer = hand_of("(8d) Ah")
        >>> game.settle()
        >>> game.change
        10
        """
        raise NotImplementedError  # Task 3.4: write your code here.

    def double_down(self):
        """Double self.bet, deal the player exactly one card, face up, and stand.

        cards: 6s Kd 4c 7h 9c
        >>> game = Casino()
        >>> game.start_hand()
        >>> game.place_bet(20)
        >>> game.double_down()
        >>> game.state, game.bet, game.change, game.funds
        ('payout', 40, 40, 200)
        """
        raise NotImplementedError  # Task 3.5: write your code here.

    def insure(self):
        """Make a side bet that the dealer has a natural.

        Go to the state "insurance", and put half the bet in self.insurance. The
        dealer peeks. With a natural, call settle: the player comes out even.

        Otherwise go back to "in progress", with the message "Insurance lost."
        The card stays face down. Leave self.change and self.funds alone, since
        settle counts the lost side bet when the hand ends.

        cards: Qs Kd 8c Ah
        >>> game = Casino()
        >>> game.start_hand()
        >>> game.place_bet(50)
        >>> game.insure()
        >>> game.state, game.insurance, game.change
        ('payout', 25, 0)
        """
        raise NotImplementedError  # Task 3.6: write your code here.

    def new_hand(self):
        """Put self.insurance back to 0, and start the new hand as Game does.

        cards: Qs Kd 8c Ah
        >>> game = Casino()
        >>> game.start_hand()
        >>> game.place_bet(50)
        >>> game.insure()
        >>> game.new_hand()
        >>> game.state, game.insurance, game.funds
        ('betting', 0, 200)
        """
        raise NotImplementedError  # Task 3.7: write your code here.

    def do(self, action):
        """Carry out an action and return True, or refuse it and return False.

        "double" calls double_down, and "insurance" calls insure. The others are
        as in Game. An action that is not in self.actions() is refused, and
        changes nothing at all.

        cards: 6s Kd 4c 7h 9c
        >>> game = Casino()
        >>> game.do("start"), game.do("bet 20")
        (True, True)
        >>> game.do("insurance")
        False
        >>> game.do("double")
        True
        """
        raise NotImplementedError  # Tasks 3.8, 3.9: write your code here.


def main():
    """This is given to you, and is not graded."""
    play(Casino())


if __name__ == "__main__":
    main()
