"""German words for the rules."""

from chats.noticing.languages.language import (
    Frames,
    Language,
    Phrases,
    PlanWords,
    QuestionWords,
    ShoppingWords,
    TimeWords,
    beside,
)

_BESIDE_A_DAY = {
    "preceding": "am fÜr diesen nÄchsten kommenden",
    "following": r",? (?:so )?(?:(?:um|ab|gegen|zwischen|von|den) )?(?:\d|halb|früh|abend|mittag)",
}
SPELLINGS = {
    "ist": Phrases("is, isch"),
    "nicht": Phrases("nich, net, ned"),
    "eine": Phrases(r"ne(?= \w)"),
    "einen": Phrases("nen"),
    "jemand": Phrases("jmd, jemd, wer(?<=hat wer), irgendwer"),
    "vielleicht": Phrases("vllt?, vlt, evtl"),
    "hast du": Phrases("haste"),
    "kannst du": Phrases("kannste"),
    "weißt du": Phrases("weißte"),
    "bringst du": Phrases("bringste"),
    "und": Phrases(r"u\.?(?= \w)"),
    "haben": Phrases("ham"),
    "bitte": Phrases("bidde, pls"),
    "Geburtstag": Phrases("geb, geburi"),
    "Wochenende": Phrases("we"),
    # A date without its last full stop would read as a time.
    r"\g<0>.": Phrases(r"(?:(?<=\bam )|(?<=\bden ))\d\d?\.(?:0?[1-9]|1[0-2])(?![.\d]| ?uhr)"),
    "Montag": beside("mo", **_BESIDE_A_DAY),
    "Dienstag": beside("di", **_BESIDE_A_DAY),
    "Mittwoch": beside("mi", **_BESIDE_A_DAY),
    "Donnerstag": beside("do", **_BESIDE_A_DAY),
    "Freitag": beside("fr", **_BESIDE_A_DAY),
    "Samstag": beside("sa", **_BESIDE_A_DAY),
    # "So um 8" is "at about 8".
    "Sonntag": beside(
        "so", preceding="am diesen nÄchsten kommenden", following=r" \d\d?(?:[:.]\d| ?uhr)"
    ),
}

TIME = TimeWords(
    days_ahead={2: Phrases("übermorgen"), 1: Phrases("morgen"), 0: Phrases("heute?")},
    feasts={
        (12, 6): Phrases("nikolaustag, (?<=an )nikolaus"),
        (12, 24): Phrases("heiligabend, heilig(?:en)? abend"),
        (12, 25): Phrases(r"(?:erste[nr]?|1\.) (?:weihnachts(?:feier)?|feier)tag"),
        (12, 26): Phrases(r"(?:zweite[nr]?|2\.) (?:weihnachts(?:feier)?|feier)tag"),
        (12, 31): Phrases("s[iy]lvester(?:abend)?"),
        (1, 1): Phrases("neujahr(?:stag)?"),
        (1, 6): Phrases("dreikönigstag"),
        (2, 14): Phrases("valentinstag"),
        (10, 31): Phrases("(?<=an )halloween"),
    },
    before_feast=Phrases("an, am, auf, zu, für, ist"),
    not_a_day=Phrases(r"(?:guten|am|jeden|schönen|einen|heute|gestern|\w+tag|mittwoch) morgen"),
    unplaced=Phrases(r"""
        (?:über)?nächste\w* (?:woche|monat|jahr), in \w+ (?:wochen?|monat\w*), tag (?:davor|danach)
        mo, di, mi, do, fr, sa, (?:an|zu|über|nach|vor) (?:weihnachten|ostern|pfingsten), karfreitag
        (?:oster|pfingst)\w+tag, (?:mutter|vater)tag
        im (?:\w+uar|märz|april|mai|ju[nl]i|august|\w+[mo]ber)
    """),
    weekend=Phrases("(?:am|dieses|nächstes|übers|fürs) wochenende"),
    before_day=Phrases("am, an, diesen, kommenden, für, den, dem, bis, auf, ab"),
    next=Phrases("nächste[nrs]?"),
    next_means_next_week=False,
    next_week=Phrases("(?:nächste|kommende) woche"),
    day_of_month=Phrases(r"(?:am|den|zum) \d\d?(?:\.(?!\d)|ten)"),
    in_days=Phrases(r"in \w+ (?:tagen|wochen?)"),
    weeks=Phrases("wochen?"),
    numbers="ein(?:s|er)? zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    at=Phrases(r"(?:so )?(?:um|gegen)(?: ca\.?)?, ab, von, zwischen, auf, lieber"),
    o_clock=Phrases("uhr, h"),
    writes_24_hours=True,
    minutes_before={
        -30: Phrases("halb"),
        15: Phrases("viertel nach"),
        -15: Phrases("viertel vor, dreiviertel"),
    },
    minutes_after={},
    noon=Phrases("12 uhr mittags"),
    morning=Phrases("früh, morgens, vormittags?"),
    later=Phrases(r"(?:\w+tag|mittwoch)?(?:abend|nachmittag|mittag)s?, nacht"),
    until=Phrases("-, –, bis, und"),
    units=Phrases("""
        min(?:uten)?, stunden?, tagen?, wochen?, jahren?, leute, personen, euro, grad, mal, km
    """),
    prices=Phrases(r"koste\w+, preis, eintritt, bezahl\w+, schulde\w+, nur"),
)

PLANS = PlanWords(
    events=Phrases(r"""
        \w*essen, frühstück\w*, brunch\w*, kaffee, grill\w+, bier\w*, kneipe, stammtisch, pizza
        restaurant, italiener, griechen, tisch, picknick, \w*party, \w*feier\w*, \w*fest, hochzeit
        \w*geburtstag, taufe, beerdigung, kino, theater, konzert, museum, zoo, ausflug, wander\w+
        spazier\w+, schwimm\w+, joggen, \w*training, \w*spiel, turnier, fußball, tennis, yoga, sport
        \w*probe, \w*kurs, chor, \w*termin, \w*arzt, \w*ärztin, friseur, physio, operiert, werkstatt
        impfung, tüv, op, eltern\w+, spieleabend, \w*treffen, \w*gespräch, prüfung, besichtigung
        umzug, flug, zug, handwerker, klempner, elektriker, techniker, schornsteinfeger, lieferung
        \w*markt, besuch, aufführung, abfahrt, treffpunkt, spielplatz, \w*turnen, reiten, ballett
        klettern, sauna, \w*unterricht, \w*stunde, konfirmation, einschulung, lesung, vortrag
        ausstellung, babysitter\w*, \w*basteln, \w+umzug, (?:film|mädels|männer)abend
        kieferorthopäd\w+, logopädie, u\d, inspektion, reifenwechsel, handball, \w*bad, kuchen
        raclette, glühwein, \w*versammlung, monteur, sperrmüll
    """),
    appointments=Phrases(r"termin, \w*arzt, \w*ärztin, friseur, physio"),
    evening_events=Phrases(r"""
        abendessen, essen, kino, theater, konzert, \w*party, bier, kneipe, tisch
    """),
    morning_events=Phrases(r"""
        frühstück\w*, schule, kita, flug, abfahrt
    """),
    arranging=Phrases(r"""
        komm(?:e|st|t|en)?, vorbei\w*, hol(?:e|st|t|en)?, abholen, sehen uns, treff\w+, lust
        besuch\w+, wollen wir, sollen wir, lass(?:t)? uns, wie wär'?s, wie wäre
        bei (?:uns|mir|euch|dir), fahr(?:e|en|t)?, fährt, flieg\w+, land(?:e|en|et), gehen, beginnt
        fängt, geht'?s los, nicht vergessen, denkt? dran, eingeladen, findet .* statt
        (?:hast du|habt ihr) .*zeit, wir sind(?= am| ab| morgen), sind wir
        bin (?:ich )?(?:am|ab|um), bring\w* .* zu[mr]
    """),
    suggesting=Phrases(r"""
        darf, dürfen, (?:kann ich|können wir|wollen wir|sollen wir), lust, wie wär(?:'?s|e)
        ok wenn, ^(?!.*\b(?:du|ihr|jemand|wer)\b)[^,]*\?$
    """),
    refusing=Phrases(r"""
        (?:nein|nee?|nö)(?!,? (?:erst )?(?:um )?\d), (?:leider|lieber|eher|diesmal) nicht, 👎
        auf keinen fall, kommt nicht in ?frage
        (?:das |da |ich )?(?:geht|kann)(?: ich)?(?: leider)? nicht
    """),
    agreeing=Phrases(r"""
        ja, klar, gerne?, na gut, von mir aus, meinetwegen, passt, (?:ich )?bin dabei, 👍
        ok(?:ay)?\W*$
    """),
    greetings=Phrases("""
        (?:frohe|fröhliche|schöne)[sn]? (?:weihnachten|fest|ostern|neues(?: jahr)?|feiertage)
        guten rutsch, alles (?:gute|liebe) zum geburtstag
    """),
    farewells=Phrases("sehen(?: wir)? uns"),
    joining=Phrases("und(?: dann| danach)?, danach, &"),
    booked=Phrases("""
        reserviert, gebucht, ausgemacht, vereinbart, eingeladen, geplant, karten, verschoben
    """),
    past=Phrases(r"""
        war(?:en|st|t|'?s)?, hatte\w*, gestern, letzte[nrs]?, vergangene\w*, seit, kam(?:en)?, ging
        ge(?!gen|hen|ht|rade|burt|sicht|richt|schäft|schenk|päck|tränk)\w{2,}(?:t|en), danke für
        (?:ab|an|auf|aus|ein|mit)ge(?!hen|ben)\w{2,}(?:t|en), verpasst, verloren, vom
    """),
    no_plan=Phrases(r"""
        nicht(?! vergessen), kein\w*, nie, leider, vielleicht, eventuell, hoffe\w*, irgendwann
        schöne[ns]?, alles gute, glückwunsch, viel (?:spaß|glück|erfolg), gute[ns]?, müde, stress\w*
        regne\w+, regen, schnee\w*, schnei\w+, wetter, sonne, grad, kalt, heiß, gewitter, jeden
        immer, schon wieder, geschlossen, geöffnet, endlich(?! mal), so (?:ein|lecker|schön|voll)
        ^(?:was(?! haltet| hältst)|wann|wo|wer(?! hat .*lust| kommt| ist dabei)|welche\w*|warum)
        ^wie(?! wär), um wie ?viel, übernächste\w*, \w+tag in (?:einer|zwei) woche\w*
        \w+tag oder \w+tag, wei(?:ß|ßt) (?:jemand|du), wie ?viel uhr, wann
    """),
    remarks=Phrases(r"""
        traum\w*, hammer, wahnsinn, lecker, herrlich, katastrophe, furchtbar, beste\w*, liebe
        fotos?, bilder, videos?, was für, immer noch, haha\w*, 😍, 😂, 🤣, 😋, super, toll, schön
        klasse, genial, mega
    """),
    cancelled=Phrases(r"""
        abgesagt, absagen, sagen? .*ab$, (?:fällt|fallen) .*(?:aus|flach|ins wasser), ausfallen
        findet .*nicht statt, gestrichen, storniert, wird (?:\w+ ){0,2}nichts, gecancelt, verschoben
    """),
    without=Phrases("keine?"),
    qualifying=Phrases("wenn, falls, für (?:mich|uns|dich)"),
    moved=Phrases(r"""
        meinte
        verschoben, verschieben?, verlegt, vorverlegt, (?:an)?statt(?= \w), stattdessen, lieber
        doch (?:erst|schon|um|am), jetzt (?:erst|schon|um|am), planänderung, wie wär(?:'?s|e es)
    """),
    back_on=Phrases("findet .*doch statt"),
    superseded=Phrases(r"""
        vo[nm] .{1,25}?(?= auf .*(?:verschoben|verlegt))
        (?:an)?statt (?:am |um )?(?:\w+tag|mittwoch|heute|morgen)
    """),
    still_on=Phrases("nicht (?:abgesagt|aus|absagen|verschoben), falls, wenn"),
    asides=Phrases("""
        ok(?:ay)?, super, passt, perfekt, prima, gerne?, klar, gut, leider, sorry, leute, müssen
        muss, wurde, wird, machen, geht, können, freue?, treffen, erst, besser, abend, früh, halb
        alles
    """),
    dangling=Phrases("""
        ist, am, um, für, auf, und, also, dann, ok, nicht vergessen, verschoben, wurde
    """),
)

QUESTIONS = QuestionWords(
    asking=Phrases(r"""
        (?:wann|wo|wer|warum|wieso) (?:ist|sind|war|hat|hast|habt|soll\w*|kann|muss|will)
        ^(?:wann|wo|woher|wohin|warum|wieso) (?!ich|wir|du|ein|er |sie|es |man )\w+
        (?:wann|wo|wer) (?:komm\w+|hol\w+|mach\w+|lieg\w+|finde\w*|fäng\w+|geht|fährt|bringt|steht)
        welche\w*, wie ?(?:viele?|lange|spät|heißt|oft)
        wie (?:ist|war|lautet) (?:das|die|der|nochmal)
        was (?:soll\w*|willst|wollt|gibt\w*|kostet|brauch\w+|möchte\w*|wünsch\w+|mach\w+|essen|hat)
        ^(?:hast|kannst|weißt|bist|willst|kommst|brauchst|magst|holst|kennst) du
        (?:hast|kannst|weißt) du (?:zufällig|eigentlich|schon|noch|mal|mir|wo|ob|wann|mein\w*)
        ^(?:habt|könnt|wisst|seid|kennt) ihr
        (?:hat|weiß|kann|kennt|hätte) (?:\w+ )?(?:jemand|einer|wer)
        ^(?:soll|muss|darf) ich, ^(?:haben|brauchen|müssen) wir (?:noch|eigentlich|schon)
        ^gibt'?s noch
        ^(?:ist|sind) (?:der|die|das|mein\w*|dein\w*) \w+ (?:schon|noch|eigentlich)
        was für (?:eine?n? )?\w+ (?:hat|hast|braucht|soll|will)
    """),
    embedding=Phrases(r"""
        egal, rate, guck, schau, frag\w*, weiß, wusste, gewusst, sag\w*, ahnung, krass, wahnsinn
    """),
    open_ended=Phrases(r"""
        was, wann, wo, wer, wem, wen, wie, welche\w*, warum, wieso, woher, wohin, wieviel
    """),
    rhetorical=Phrases(r"""
        wie geht'?s, wie geht es (?:dir|euch), alles (?:gut|klar|ok|fit), was geht, wie läuft'?s
        hätte (?:das )?gedacht, (?:dein|euer|im) ernst, ernsthaft, echt jetzt, was soll (?:das|'?s)
        wie \w+ ist das denn, ist (?:das|er|sie|die|der) nicht, oder\W*$, gell, ne\W*$, wer weiß\W*$
        warum (?:nicht|immer|ich), warum .* (?:immer|so), weißt du (?:was|noch)\W*$, rate mal
        haha\w*, spinn\w+, zu (?:fassen|glauben), glaubst du'?s, vorstellen, was zum, wo ist .*zeit
        gut geschlafen, gibt'?s (?:was|etwas) \w+eres, wer braucht schon, was will man mehr
        wie kann man, kann das sein, 😂, 🤣, 🙄, wer \w+ (?:denn )?so ?was, ohne dich
    """),
    answering=Phrases("""
        ja, jo, jep, jup, nein, nee?, nö, doch, klar, ok(?:ay)?, gerne?, sicher, natürlich, leider
        keine ahnung, weiß, ich, hab, habe, mach, im, in, auf, unter, bei, um, liegt, ist
        noch nicht, vielleicht, glaube?, erledigt, schau, frag, passt, 👍, 👌
    """),
    dropping=Phrases("""
        (?:habe? (?:ich )?(?:ihn |sie |es )?|hab'?s )?(?:schon )?gefunden, egal, hat sich erledigt
    """),
    small_talk=Phrases(r"""
        haha\w*, lol, übrigens, hallo, guten, gute, wetter, schau mal, süß, schön
    """),
)

_PLEASE = "(?:kannst du|könnt ihr|könntest du|würdest du|kann jemand|müssen|bitte)"
SHOPPING = ShoppingWords(
    wanted=Frames(rf"""
        wir haben (?:\w+ ){{0,2}}kein(?:e|en)? THINGS mehr
        (?:^|bitte )kauft? THINGS
        {_PLEASE} THINGS (?:ein)?kaufen
        (?:einkauf\w*|rewe|edeka|aldi|lidl|dm)(?:[ -]liste)? ?: THINGS
        (?:kaufen|mitbringen|besorgen) ?: THINGS
        (?:schreib|setz|pack)\w* THINGS auf (?:die|den) (?:einkaufs)?(?:liste|zettel)
    """),
    perhaps_wanted=Frames(rf"""
        kein(?:e|en)? THINGS (?:mehr|da|im haus)
        (?:bring|bringt|bringst du|bringt ihr|nimm|nimmst du) THINGS mit
        (?:{_PLEASE} |^)THINGS (?:mitbringen|holen|besorgen|kaufen|mitnehmen)
        (?:^|bitte |,\s|dann )(?:holt?|kauft?|besorgt?|holst du|kaufst du|besorgst du) THINGS
        (?:brauchen|bräuchten|brauche noch|es fehlt|es fehlen|uns fehlt|uns fehlen) THINGS
        ^THINGS (?:ist|sind) (?:\w+ ){{0,2}}(?:alle|leer|aus|aufgebraucht|ausgegangen)
        ^THINGS (?:wird|werden|geht|gehen) (?:\w+ ){{0,2}}(?:aus|knapp|zur neige)
        ^THINGS (?:fehlt|fehlen|nicht vergessen)
        denkt? (?:bitte )?an THINGS
        vergiss THINGS nicht
        uns (?:ist|sind) THINGS ausgegangen
        ^THINGS (?:auch |fast )?(?:alle|leer)\W*$
        ^THINGS (?:brauchen wir|bräuchten wir|muss auf die liste|müsste\w* wir)
        (?:kaum noch|nur noch wenig) THINGS
        (?:alle|leer)(?:,| und) THINGS auch
    """),
    added=Frames(r"""
        ^(?:(?:ach|oh|ach ja),? )?(?:und|auch|außerdem|plus|\+) THINGS
        ^THINGS auch(?: noch)?(?: bitte)?\W*$
    """),
    remarking=Phrases(r"""
        ist, sind, war\w*, ich, hab\w*, hat, kein\w*, nicht, danke für, steht, liegt, schmeckt
        lecker, mach\w*, stell\w*, schnell, beeil\w*, kuss
    """),
    shops=Phrases("""
        (?:vom|beim?|zum?|im|aus dem) (?:supermarkt|bäcker|metzger|rewe|edeka|aldi|lidl|dm|rossmann)
        einkaufen
    """),
    errand=Phrases(
        "supermarkt, rewe, edeka, aldi, lidl, einkaufen, unterwegs, sonst noch, problem"
    ),
    settled=Phrases(r"""
        gekauft, geholt, besorgt, mitgebracht, bestellt, gefunden, erledigt, hab, habe, doch noch
        vergiss(?! .*nicht), brauch\w+ (?:\w+ ){0,2}(?:nicht|kein\w*), doch kein\w*
    """),
    all_settled=Phrases(r"""
        (?:(?:ich|hab[e's]*|ist|sind|sie|es|alles|beides|schon) )*(?:erledigt|gekauft|besorgt)
        (?:(?:ich|hab[e's]*|sie|es|alles|beides|schon) )+(?:geholt|mitgebracht)
        (?:ich )?habe? (?:ich )?(?:alles|beides)(?: bekommen)?, haben wir (?:doch )?(?:noch|schon)
        wir haben (?:doch )?noch (?:welche|genug)
    """),
    called_off=Phrases(
        "(?:dann )?(?:egal|vergiss es|doch nicht|hat sich erledigt|lass (?:es|mal))"
    ),
    promised=Phrases(r"""
        nicht (?:gekauft|geholt|besorgt|gefunden|bekommen), vergessen, habe? kein\w*
    """),
    no_request=Phrases(r"""
        brauch\w+ (?:\w+ ){0,2}(?:nicht|kein\w*), (?:kauf|bring|hol)\w* (?:\w+ )?(?:nicht|kein\w*)
        soll ich, ^brauchen wir, ich (?:kann|werde|gehe?|trinke|esse), gab\w*, hatten?, waren?
        (?:rewe|edeka|aldi|lidl|dm|laden) (?:hat|gibt\w*|ist|sind), ^(?:die|sie) haben
        aus dem (?:\w*ofen|keller|\w*schrank|gefrier\w+|auto)
    """),
    goods=Phrases(r"""
        \w*(?:milch|brot|brötchen|butter|käse|joghurt|quark|sahne|mehl|zucker|salz|öl|essig|nudeln)
        \w*(?:kaffee|tee|saft|wasser|bier|wein|wurst|würstchen|schinken|fleisch|fisch|salat|beeren)
        \w*(?:papier|mittel|pasta|seife|beutel|tüten|tücher|futter|streu|folie|tabs|pulver|flocken)
        \w*(?:soße|sauce|creme|gel|mark|bohnen), eier, reis, eis, hefe, müsli, toast, semmeln
        pfeffer, äpfel, bananen?, orangen?, zitronen?, trauben, birnen, obst, gemüse, tomaten?
        kartoffeln, zwiebeln?, knoblauch, karotten, möhren, gurken?, paprika, pilze, spinat
        zucchini, avocados?, hähnchen, hack, lachs, salami, aufschnitt, tofu, marmelade, honig
        nutella, senf, ketchup, schokolade, kekse, chips, kuchen, pizza, cola, sekt, sprudel
        getränke, mozzarella, parmesan, windeln, shampoo, deo, spüli, batterien, küchenrolle, zewa
        pflaster, spaghetti, margarine
        \w*(?:rolle|bürste|stäbchen|nüsse|kohl|schorle|reiniger|spüler|filter|zwiebeln|tomaten)
        schmand, feta, gouda, brezeln, linsen, pesto, kakao, brokkoli, lauch, petersilie, ingwer
        pommes, mais
    """),
    pairs=Phrases("salz (?:und|&) essig(?= chips), mac (?:and|&) cheese, m ?& ?m'?s"),
    not_goods=Phrases(r"""
        zeit, lust, geld, ahnung, geduld, kraft, energie, nerven, bock, ideen?, wahl, chance, platz
        hoffnung, kontakt, akku, netz, empfang, internet, strom, urlaub, termine?, problem\w*, angst
        sorgen, fragen, worte, ruhe, es, das, was, etwas, nichts, alles, dir, euch, karten, tickets
        haus, auto, wohnung, schule, stress, streit, hunger, geheimnisse
    """),
    amounts=Phrases(r"""
        noch, bitte, mal, auch, mir, uns, etwas, ein(?:e|en)?, paar, neue[ns]?, zwei, drei, schnell
        \d+(?:,\d+)? ?(?:x|k?g|m?l)?, liter, kilo, packung(?:en)?, flaschen?, dosen?, tüte, kasten
        becher, stück, glas, dringend, unbedingt, nachher, heute, morgen, später, gleich, doch, du
        vielleicht, wieder, (?:auf dem|vom|beim|aus dem|von der) \w+, übrigens, wir, bisschen
    """),
    definite=Phrases(r"der, die, das, den, dem, (?:mein|dein|unser)\w*"),
    joining=Phrases("(?:und|oder)(?: (?:auch )?kein(?:e|en)?)?, sowie"),
    excepting=Phrases("außer, bis auf"),
    ending=Phrases("""
        vom, von, beim, bei, für, fürs, zum, auf, aus, im, in, wenn, falls, weil, bitte, danke, mit
        mehr, ein, heute, morgen, nachher, kannst, ist, sind, wir, ich, kaufen, holen, auch, gleich
        noch, nicht, brauchen
    """),
)

GERMAN = Language(
    code="de",
    spellings=SPELLINGS,
    common=Phrases(r"""
        der, die, das, den, dem, und, ich, wir, ihr, ist, sind, war, nicht, kein\w*, ein\w*, mit
        bei, für, auf, um, zum, zur, im, vom, noch, schon, auch, mal, bitte, danke, hab\w*, hast
        hat, uns, euch, dich, dir, mir, mich, kann\w*, wer, wie, wo, wann, welche\w*, ja, nein, mehr
        alle, uhr, dann, doch, aber, oder, wenn, jemand, jetzt, komm\w*, kauf\w*, fällt, aus, lieber
        sehen, bis, am, du, sie, es, sehr, schön\w*, gut\w*, wird, von, nach
    """),
    fillers=Phrases("""
        ach, ah, also, und, ok, hey, hallo, sag mal, übrigens, schatz, mama, papa, ja, na, oh, oje
        mist, achso, ach ja, hi, moin, du, leute, kurze frage, sagt mal, äh
    """),
    conjunctions=Phrases(r"""
        aber, sondern, weil, deshalb, deswegen, daher, darum, (?<=\w )also
    """),
    time=TIME,
    plans=PLANS,
    questions=QUESTIONS,
    shopping=SHOPPING,
)
