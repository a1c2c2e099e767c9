import pytest

from chats.exports.file_names import chat_name


@pytest.mark.parametrize(
    "form",
    [
        "WhatsApp Chat with {}.txt",
        "WhatsApp Chat - {}.zip",
        "WhatsApp Chat with {} (2).txt",
        "WhatsApp-Chat mit {}.txt",
        "Chat de WhatsApp con {}.txt",
        "Discussion WhatsApp avec {}.txt",
        "Conversa do WhatsApp com {}(1).zip",
        "Chat WhatsApp con {}.txt",
        "WhatsApp-chat met {}.txt",
        "Чат WhatsApp с {}.txt",
        "\u200fدردشة واتساب مع {}.txt",
        "{} ile WhatsApp Sohbeti.txt",
        "{}とのWhatsAppチャット.txt",
    ],
)
@pytest.mark.parametrize("name", ["Casa", "Tea with Zoë", "Mum - work", "con amor"])
def test_the_name_is_found_in_any_language(form, name):
    assert chat_name(form.format(name)) == name


def test_underscores_may_stand_for_spaces():
    assert chat_name("Chat_de_WhatsApp_con_Los_Primos.txt") == "Los Primos"


@pytest.mark.parametrize("name", ["_chat.txt", "WhatsApp Chat.txt", "dinner with Jo.txt"])
def test_another_file_name_names_no_chat(name):
    assert chat_name(name) == ""
