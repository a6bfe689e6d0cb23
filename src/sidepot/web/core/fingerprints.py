from django.utils.crypto import salted_hmac


def fingerprint(text: str) -> str:
    """Stands for a text in any letter case, and tells nothing to someone without the room's key."""
    return salted_hmac("sidepot.fingerprint", text.strip().lower(), algorithm="sha256").hexdigest()
