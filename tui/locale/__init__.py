"""Every sentence that a player reads passes through here, whole, as one gettext message with named fields.

A field's value is put in after the lookup, and is never itself read as a template.
"""

from gettext import NullTranslations

translations = NullTranslations()
"""The player's language. Messages are written in English, which needs no catalog."""


def tr(message: str, /, **fields: object) -> str:
    """`tr("Won in {steps:,} steps.", steps=6432)`"""
    return translations.gettext(message).format(**fields)


def trn(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """A message whose form depends on a number, which it knows as the field `count`."""
    return translations.ngettext(singular, plural, count).format(count=count, **fields)


def later(message: str) -> str:
    """Mark a message in a constant, for `tr` to translate at the moment that it is shown."""
    return message
