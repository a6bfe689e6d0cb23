"""Amounts of money, as players write them."""

_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥", "INR": "₹", "¤": "", "": ""}


def money(amount: float, currency: str, *, signed: bool = False, cents: bool = True) -> str:
    """Such as −$1,250.50 or 3.00 CAD. Without `cents`, a whole amount has none."""
    amount = round(amount, 2)
    sign = "−" if amount < 0 else "+" if signed and amount else ""
    digits = f"{abs(amount):,.{2 if cents or amount % 1 else 0}f}"
    return f"{sign}{_SYMBOLS[currency]}{digits}" if currency in _SYMBOLS else f"{sign}{digits} {currency}"


def blinds(small: float, big: float, currency: str) -> str:
    """Such as $0.05/$0.10, or 1/2 CAD."""
    first = money(small, currency if currency in _SYMBOLS else "", cents=False)
    return f"{first}/{money(big, currency, cents=False)}"


def big_blinds(amount: float, *, signed: bool = False) -> str:
    """Such as −12.5 BB, and from a thousand on to the whole big blind."""
    amount = round(amount, places := 0 if abs(amount) >= 999.95 else 1)
    return f"{'−' if amount < 0 else '+' if signed and amount else ''}{abs(amount):,.{places}f} BB"
