from itertools import product
from random import sample

FACES = {"JACK": 10, "QUEEN": 10, "KING": 10, "ACE": 11}


def get_deck():
    ranks = [*FACES, *range(10, 1, -1)]
    return [list(pair) for pair in product(ranks, ("CLUB", "DIAMOND", "HEART", "SPADE"))]


def card_value(card):
    rank, _ = card
    return FACES.get(rank, rank)


def hand_value(hand):
    low = sum(1 if "ACE" in card else card_value(card) for card in hand)
    total = low + 10 if low <= 11 and any(rank == "ACE" for rank, _ in hand) else low
    return ["Bust!", 100] if total > 21 else ["Blackjack!" if total == 21 else f"{total}", total]


def card_name(card):
    return "{} of {}S".format(*card)


def show_hand(title, hand):
    print(title + ":", ", ".join(map(card_name, hand)), f"({hand_value(hand)[0]})")


def draw(deck, hand, words):
    hand += deck[:1]
    deck[:] = deck[1:]
    print(words, card_name(hand[-1]))


def player_turn(deck, hand):
    show_hand("Your hand", hand)
    if hand_value(hand)[1] == 100:
        return
    while (answer := input("\nHit or stay? (Hit = 1, Stay = 0)")) not in ("0", "1"):
        print("Please enter 1 or 0.")
    if answer == "1":
        draw(deck, hand, "You draw")
        player_turn(deck, hand)


def dealer_turn(deck, hand):
    show_hand("Dealer's hand", hand)
    if hand_value(hand)[1] <= 16:
        draw(deck, hand, "Dealer draws")
        dealer_turn(deck, hand)


def find_winner(player_hand, dealer_hand):
    mine, theirs = (hand_value(hand)[1] % 100 for hand in (player_hand, dealer_hand))
    return "dealer" if not mine or mine < theirs else "player" if mine > theirs else "tie"


def main():
    deck = sample(get_deck(), 52)
    dealer, player, deck = deck[0:4:2], deck[1:4:2], deck[4:]
    player_turn(hand=player, deck=deck)
    if hand_value(player) != ["Bust!", 100]:
        dealer_turn(deck=deck, hand=dealer)
    messages = {
        "player": "You beat the dealer!",
        "tie": "You tied the dealer, nobody wins.",
        "dealer": "Dealer wins!",
    }
    print(messages[find_winner(player, dealer)])


main()
