"""The rules page's pictures: a name, its meaning and an example, best first."""

RANKINGS = (
    ("Straight flush", "Five in a row, in one suit", "As Ks Qs Js Ts"),
    ("Four of a kind", "Four of one rank", "Qc Qd Qh Qs 7d"),
    ("Full house", "Three of one rank, two of another", "9c 9d 9s 4h 4c"),
    ("Flush", "Five of one suit", "Kh Jh 8h 5h 2h"),
    ("Straight", "Five in a row; an ace is high or low", "Tc 9d 8s 7h 6c"),
    ("Three of a kind", "Three of one rank", "7c 7d 7s Kh 3c"),
    ("Two pair", "The higher pair counts first", "Jc Jh 5d 5s Ac"),
    ("One pair", "Two of one rank", "Ad As Tc 6h 3s"),
    ("High card", "None of the above", "Ac Qd 9s 6h 2c"),
)
