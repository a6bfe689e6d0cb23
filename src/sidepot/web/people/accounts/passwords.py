from django.core.exceptions import ValidationError

ADVICE = "At least 10 characters, and not a common password or your name. A few unrelated words work well."


class VarietyValidator:
    """Refuses the likes of "aaaaaaaaaaab", which are long enough and on no list."""

    def validate(self, password: str, user: object = None) -> None:
        if len(password) >= 10 and len(set(password.lower())) < 5:
            raise ValidationError("This password repeats too few characters.", code="password_too_plain")

    def get_help_text(self) -> str:
        return "Your password needs at least five different characters."
