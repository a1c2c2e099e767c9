"""The languages that the rules know. A new one is a file of words and an entry here."""

from chats.noticing.languages.english import ENGLISH
from chats.noticing.languages.french import FRENCH
from chats.noticing.languages.german import GERMAN
from chats.noticing.languages.spanish import SPANISH

LANGUAGES = (ENGLISH, GERMAN, FRENCH, SPANISH)
