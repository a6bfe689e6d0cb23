from typing import Any

from encrypted_fields.fields import EncryptedTextField


class SealedField(EncryptedTextField):  # type: ignore[misc]
    """Text that the database holds as a Fernet token. It can't be searched, and "" is stored as NULL.

    The library decrypts whatever is assigned to a field, and hands back the token when the key is wrong. This decrypts
    only what comes from the database, and a wrong key raises `InvalidToken`.
    """

    def from_db_value(self, value: str | None, expression: object, connection: object) -> str:
        return str(self.f.decrypt(value.encode()).decode()) if value else ""

    def to_python(self, value: Any) -> Any:
        return value
