"""Builds the phrases that the rules in grammar/sentences.lark find.

A method gives None for a phrase that makes no sense, and a cost with one that is unlikely.
"""

from tgfast.language.formats.english.phrases.clauses import Phrases

__all__ = ["Phrases"]
