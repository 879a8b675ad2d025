import random
import sys
import time


def get_deck():
    cards = []
    for number in range(52):
        rank = number % 13 + 2
        if rank > 10:
            rank = ["JACK", "QUEEN", "KING", "ACE"][rank - 11]
        cards = cards + [[rank, ["SPADE", "HEART", "DIAMOND", "CLUB"][number // 13]]]
    return cards


def card_value(card):
    if isinstance(card[0], int):
        return card[0]
    return 11 if card[0] == "ACE" else 10


def hand_value(hand):
    values = []
    for i in range(len(hand)):
        values.append(card_value(hand[i]))
    while sum(values) > 21 and 11 in values:
        values[values.index(11)] = 1
    if sum(values) == 21:
        return ["Blackjack!", 21]
    if sum(values) > 21:
        return ["Bust!", 100]
    return [str(sum(values)), sum(values)]


def card_name(card):
    return str(card[0]) + " of " + card[1] + "S"


def show_hand(title, hand):
    print(title, end=": ")
    for card in hand:
        print(card_name(card), end=" " if card == hand[-1] else ", ")
    print("(" + hand_value(hand)[0] + ")")


def player_turn(d, h):
    show_hand("Your hand", h)
    playing = True
    while playing:
        print("Hit or stay? (Hit = 1, Stay = 0)")
        try:
            choice = int(sys.stdin.readline())
        except ValueError:
            choice = -1
        if choice == 0:
            playing = False
        elif choice == 1:
            i = random.randint(0, len(d) - 1)
            print("You draw " + card_name(d[i]))
            h.append(d[i])
            del d[i]
            show_hand("Your hand", h)
            playing = hand_value(h)[1] != 100
        else:
            print("Please enter 1 or 0.")


def dealer_turn(d, h):
    while True:
        show_hand("Dealer's hand", h)
        if hand_value(h)[1] >= 17:
            return
        time.sleep(1)
        card = random.choice(d)
        d.remove(card)
        h.append(card)
        print("Dealer draws " + card_name(card))


def find_winner(p, d):
    a = hand_value(p)[1]
    b = hand_value(d)[1]
    if a == 100:
        return "dealer"
    if a == b:
        return "tie"
    return "player" if b == 100 or a > b else "dealer"


def main():
    deck = get_deck()
    for i in range(len(deck)):
        j = random.randrange(i, len(deck))
        deck[i], deck[j] = deck[j], deck[i]
    me = []
    house = []
    for _ in range(2):
        house.append(deck.pop(0))
        me.append(deck.pop(0))
    hand_value(house)
    player_turn(deck, me)
    if hand_value(me)[1] == 100:
        print("Dealer wins!")
        sys.exit()
    dealer_turn(deck, house)
    if find_winner(me, house) == "player":
        print("You beat the dealer!")
    elif find_winner(me, house) == "dealer":
        print("Dealer wins!")
    else:
        print("You tied the dealer, nobody wins.")
    sys.exit(0)


if __name__ == "__main__":
    main()
