"""French words for the rules."""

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
    "preceding": "ce pour",
    "following": r",? (?:à |vers )?(?:\d|midi|soir|matin|aprèm|prochain)",
}
SPELLINGS = {
    "c'est": Phrases("c(?= ), cest, cé"),
    "j'ai": Phrases("jai"),
    "t'as": Phrases("(?<!un )(?<!le )tas"),
    "y a": Phrases("y'?a"),
    "est-ce": Phrases("est ce, esk"),
    "quelqu'un": Phrases("qq'?un, qqn, qlq'?un, quelquun"),
    "quand": Phrases("qd"),
    "pourquoi": Phrases("pk, pkoi"),
    "combien": Phrases("cmb, cbn"),
    "pour": Phrases("pr"),
    "plus": Phrases("(?<=y a )pu, (?<=on a )pu(?= d[e'])"),
    "demain": Phrases("dem1, 2main, 2m1, dm1, dmn"),
    "aujourd'hui": Phrases("aujourd ?hui, auj, ajd"),
    "lundi": beside("lun", **_BESIDE_A_DAY),
    "mardi": beside(r"(?<!\d )mar", **_BESIDE_A_DAY),
    "mercredi": beside("(?<!la )merc?", **_BESIDE_A_DAY),
    "jeudi": beside("(?<!le )(?<!ce )jeu", preceding="pour", following=r" \d"),
    "vendredi": beside("vend?", **_BESIDE_A_DAY),
    # Sam is also a name.
    "samedi": beside("sam", preceding="ce", following=r" (?:\d|midi|soir|matin|aprèm|prochain)"),
    "dimanche": beside("dim", **_BESIDE_A_DAY),
}

TIME = TimeWords(
    days_ahead={
        2: Phrases("après[- ]demain"),
        1: Phrases("demain"),
        0: Phrases("aujourd'hui, ce (?:soir|matin|midi), cet(?:te)? (?:après[- ]midi|aprèm)"),
    },
    feasts={
        (12, 31): Phrases(
            "(?:la )?saint[- ]sylvestre, (?:réveillon|soir) du (?:nouvel an|jour de l'an|31)"
        ),
        (12, 24): Phrases("(?:réveillon|veille) de no[eë]l"),
        (12, 25): Phrases("(?:jour|matin|midi) de no[eë]l"),
        (1, 1): Phrases("jour de l'an, premier de l'an"),
        (2, 14): Phrases("(?:la )?saint[- ]valentin"),
        (11, 1): Phrases("jour de la toussaint"),
    },
    before_feast=Phrases("le, à, au, pour"),
    not_a_day=Phrases("(?:lundi|dimanche) de (?:pâques|pentecôte)"),
    unplaced=Phrases(r"""
        (?:semaine|mois|année) prochaine?, dans \w+ (?:semaines?|mois), lendemain, veille, mar
        merc?, dim, (?:à|pour|après|avant) (?:no[eë]l|pâques|la toussaint), fête des [mp]ères
        de pâques, nouvel an, réveillon
        en (?:janvier|février|mars|avril|mai|juin|juillet|août|\w+[mo]bre)
    """),
    weekend=Phrases("(?:ce|le) (?:week-?end|we)"),
    before_day=Phrases("le, ce, pour, à, au, dès"),
    next=Phrases("prochain"),
    next_means_next_week=False,
    next_week=Phrases("(?:de )?(?:la )?semaine prochaine"),
    day_of_month=Phrases(r"(?:le|au|(?<=di )|(?<=che )) ?\d\d?(?:er)?(?! ?(?:h|heures?)\b|[:/]\d)"),
    in_days=Phrases(r"dans \w+ (?:jours|semaines?)"),
    weeks=Phrases("semaines?"),
    numbers="une deux trois quatre cinq six sept huit neuf dix onze douze",
    at=Phrases(r"(?:à partir de|à|vers|pour|dès|entre|de)(?= \w+ ?(?:h|:))"),
    o_clock=Phrases("heures?, h"),
    writes_24_hours=True,
    minutes_before={},
    minutes_after={
        30: Phrases("et demie?"),
        15: Phrases("et quart"),
        -15: Phrases("moins le quart"),
    },
    noon=Phrases("(?:à |vers )?(?<!après-)(?<!après )midi"),
    morning=Phrases("(?:du |au )?matin, (?:dans la )?matinée"),
    later=Phrases("(?:du |au )?soir, (?:de l')?après[- ]midi, aprèm"),
    until=Phrases("-, –, à, et, jusqu'à"),
    units=Phrases("""
        min(?:utes)?, jours?, semaines?, ans, personnes, euros?, degrés, fois
        de (?:route|retard|sommeil)
    """),
    prices=Phrases(r"coût\w+, prix, payé, dois"),
)

PLANS = PlanWords(
    events=Phrases("""
        dîner?, déj(?:euner?)?, brunch, goûter, repas, apéro, verre, café, restau?(?:rant)?, resto
        barbecue, barbec, pique-nique, raclette, pizza, table, fête, soirée, anniv(?:ersaire)?
        mariage, baptême, enterrement, crémaillère, ciné(?:ma)?, théâtre, concert, spectacle, expo
        musée, balade, rando(?:nnée)?, piscine, sortie, match, entraînement, cours, foot, tennis
        yoga, danse, répét(?:ition)?, rdv, rendez-vous, dentiste, médecin, pédiatre, docteur, kiné
        véto, ophtalmo, coiffeur, réunion, entretien, examen, visite, déménagement, train, vol
        avion, plombier, électricien, technicien, livraison, kermesse, marché, judo, escalade, gym
        orthodontiste, ostéo, vaccin, conférence, pot, nounou, baby-?sitter, déjeune, dîne
        pique ?nique, brocante, gala, contrôle technique, garage, orthophoniste, prise de sang
        dermato, chorale, boum, tournoi, basket, rugby, bowling, chauffagiste
    """),
    appointments=Phrases("rdv, dentiste, médecin, pédiatre, docteur, kiné, véto, coiffeur"),
    evening_events=Phrases("dîner?, apéro, soirée, concert, ciné(?:ma)?, resto"),
    morning_events=Phrases("petit[- ]déj(?:euner)?"),
    arranging=Phrases(r"""
        on se (?:voit|retrouve|rejoint|capte|fait|dit), vien(?:s|t|nent), venez, venir
        pass(?:e|es|ent|er), arriv(?:e|es|ent|ons), (?:on|je) pars?, on part, atterri\w+, chercher
        récupère, emmène, dépose, chez (?:nous|moi|toi|vous), ça (?:te|vous) (?:dit|va|tente)
        on (?:va|mange|fait), dispos?, n'oublie[sz]? pas, oublie pas, commence, invit\w+
        partante?s?, a lieu
    """),
    suggesting=Phrases(r"""
        (?:je peux|puis-je|peut) (?:aller|venir|dormir|sortir|inviter|faire), j'ai le droit
        ça (?:te|vous) (?:dit|va|tente), et si on, partante?s?
        ^(?!.*\b(?:tu|vous|quelqu'un|qui)\b)[^,]*\?$
    """),
    refusing=Phrases(r"""
        (?:non|nan)(?!,? (?:c'est )?(?:à )?\d), (?:hors de|pas) question, (?:c'est )?pas possible
        impossible, pas cette fois, (?:je |on )?(?:ne )?peu[xt] pas
        désolée?,? (?:non|je peux pas), 👎
    """),
    agreeing=Phrases(r"""
        oui, ouais, d'accord, bien sûr, ça marche, volontiers, avec plaisir, carrément, ok\W*$, 👍
    """),
    greetings=Phrases("""
        joyeu(?:x|ses) (?:no[eë]l|anniv(?:ersaire)?|fêtes|pâques), bonne (?:année|fête|soirée)
        bon (?:anniv(?:ersaire)?|réveillon)
    """),
    farewells=Phrases("on se voit, bisous?, tous"),
    joining=Phrases("et(?: puis| ensuite)?(?! demie?| quart), puis, &"),
    booked=Phrases("""
        réservé, prévu, invitée?s?, pris (?:rdv|rendez-vous|les places), décalée?, reportée?
    """),
    past=Phrases(r"""
        (?:c')?étai(?:t|s|ent), avai(?:t|s|ent), hier, dernier, dernière, depuis
        merci (?:\w+ )?pour
        (?:ai|as|a|avons|avez|ont) (?:bien |trop |déjà )?(?:\w+É|eu|vu|fait|pris|mis|dit|fini)
        (?:suis|est|sommes|sont) (?:bien )?(?:allé|venu|parti|rentré|arrivé|passé|resté)e?s?
    """),
    no_plan=Phrases(r"""
        (?<!oublie )(?<!oubliez )pas, jamais, impossible, peut-être, j'espère, un jour, dommage
        bon(?:ne)?, joyeux, profite\w*, pleu\w+, pluie, neige\w*, météo, beau, froid, chaud, degrés
        tous les, chaque, toujours, d'habitude, fatiguée?, crevée?, fermée?, ouvert, vivement, déjà
        ^(?:quand|où|quel\w*|comment|pourquoi|qu'est), quelle heure, quoi, \w+di en (?:huit|8)
        \w+di ou (?:\w+di|dimanche), quelqu'un sait, tu sais si
    """),
    remarks=Phrases(r"""
        (?:de|du) (?:\w+di|dimanche), quel(?:le)?, incroyable, délicieux, magnifique, horrible
        meilleure?, adore, photos?, vidéos?, encore, mdr, ptdr, 😍, 😂, 🤣, 😋, trop, super, génial
        top, sympa, nul
    """),
    cancelled=Phrases("""
        annul(?:ée?s?|er|ons), tombe à l'eau, n'aura pas lieu, reportée?, laisse tomber
    """),
    without=Phrases("pas d(?:e|')"),
    qualifying=Phrases("si, pour (?:moi|nous|toi)"),
    moved=Phrases(r"""
        voulais dire
        (?:décal|report|déplac|repouss|avanc)(?:ée?|er|ons), plutôt, au lieu d\w+, à la place
        finalement, changement de (?:programme|plan)
    """),
    back_on=Phrases("(?:finalement )?maintenue?"),
    superseded=Phrases(r"""
        (?:(?<=é )|(?<=ée ))d[eu] (?:\w+di|dimanche)(?: \d+)?(?= à| au), au lieu d[^,]*
    """),
    still_on=Phrases("pas annulée?, annule pas, si"),
    asides=Phrases("""
        ok, super, parfait, d'accord, marche, désolée?, malheureusement, tout, dit, voit, retrouve
        alors, doit, dois, peut, hâte, soir, matin, heures?, été, sera, fait, top
    """),
    dangling=Phrases("c'est, est, à, le, pour, de, et, donc, alors, ok, vers, décalée?, reportée?"),
)

QUESTIONS = QuestionWords(
    asking=Phrases(r"""
        (?:qu')?est-ce qu\w*, c'est (?:quoi|quand|où|qui|combien|à quel\w*), ^combien
        à quelle heure
        ^qui (?:a|veut|peut|va|vient|prend|récupère|sait), ^où (?:est|sont|t'as|tu as|as-tu)
        quelqu'un (?:a (?:vu|un|une|le|la|des)|sait|peut|connaît|aurait), \w+[sx]-tu
        (?!rendez)\w+ez-vous
        (?:tu sais|vous savez) (?:où|si|quand|comment|qui|combien)
        ^(?:t'as|tu as|vous avez) (?:pas )?vu m\w+
        (?:tu|t'as|on|vous|il|elle|ils|elles|ça) (?:\w+ ){1,3}(?:quoi|combien|quelle heure)
        (?:tu|on|vous) (?:\w+ ){1,3}quel(?:le)? \w+\W*$
        (?:t'as|tu as) (?:mis|rangé|laissé) où, (?:est|sont) où
        ^quel(?:le)?s? (?:est|sont|taille|jour)
        (?:tu|on|vous) \w+ quand\W*$, ^comment (?:on|je) \w+
        ^(?:t'as|tu as) (?:bien |déjà )?(?:payé|fermé|appelé|sorti|pensé|reçu|éteint)
    """),
    embedding=Phrases("devine, regarde, voilà, sait, demande, importe"),
    open_ended=Phrases(r"""
        quoi, quand, où(?= est| sont| ?\?), qui, combien, comment, pourquoi, quel(?:le)?s?, qu'est
    """),
    rhetorical=Phrases(r"""
        (?<!si )ça va(?: toi| vous| bien)?\W*$, comment (?:ça va|vas-tu|allez-vous|tu vas)
        quoi de neuf, (?:tu vas|vous allez) bien, la forme, sérieu\w+
        tu (?:rigoles|plaisantes|imagines|te rends compte), tu (?:y )?crois(?: ça)?\W*$
        n'est-ce pas, hein, non\W*$, pourquoi (?:pas|moi), pourquoi .*toujours
        qui (?:sait\W*$|l'eût cru|aurait cru), tu sais quoi, devine\w*, mdr, ptdr, lol, une blague
        c'est pas (?:beau|mignon|génial), à quoi bon, c'est quoi ce(?:tte)?, bien dormi
        pas trop \w+, que demander de plus, c'est possible ça, tu le crois, 😂, 🤣, 🙄, sans toi
        n'importe quoi, (?:sais|sait) (?:pas|plus) quoi, de quoi, (?:bien|trop) \w+ quoi
    """),
    answering=Phrases("""
        oui, ouais, non, nan, si, ok, d'accord, bien sûr, moi, je, j', c'est, dans, sur, sous, chez
        à, vers, aucune idée, pas, peut-être, il est, elle est, regarde, demande, ça marche, 👍, 👌
    """),
    dropping=Phrases("""
        (?:j'ai |je l'ai |je les ai )?(?:re)?trouvée?s?, laisse tomber, c'est bon
    """),
    small_talk=Phrases(r"""
        mdr, lol, haha\w*, au fait, sinon, coucou, salut, bonjour, bonne, beau, mignon
    """),
)

_PLEASE = (
    r"(?:peux|pouvez|pourrais|pourras|peut|pense à|pensez à|faut|faudra|faudrait|pas d'|merci d')"
    r"(?:-tu)? ?(?:\w+ )?(?:m'|nous |me )?"
)
SHOPPING = ShoppingWords(
    wanted=Frames(rf"""
        on (?:n')?a (?:presque |bientôt )?plus d(?:e |')THINGS
        {_PLEASE}r?acheter THINGS
        ^r?achète[sz]? THINGS
        à court d(?:e |')THINGS
        (?:courses|carrefour|leclerc|lidl|auchan|à acheter) ?: THINGS
        (?:r?ajoute\w*|mets|note) THINGS (?:à|sur|dans) la liste
    """),
    perhaps_wanted=Frames(rf"""
        (?:^|a |ai |avons |reste )(?:presque |bientôt )?plus (?:du tout )?d(?:e |')THINGS
        {_PLEASE}(?:prendre|reprendre|ramener|rapporter|apporter|chercher|commander) THINGS
        (?<!je )(?:prends|^prend|prenez|ramènes?|rapportes?|apportes?|achètes) THINGS
        (?:il (?:nous )?faut|faudrait|^faut|il (?:nous )?manque|besoin) (?!\w+[ed]re? )THINGS
        oublie[sz]? pas THINGS
        pense[sz]? aux? THINGS
        fini THINGS
        ^THINGS (?:est|sont) (?:presque )?(?:finie?s?|vides?|terminée?s?)
        (?:,\s|stp )r?achète THINGS
    """),
    added=Frames(r"""
        ^(?:(?:ah|oh|ah oui),? )?(?:et|aussi|\+) THINGS
        ^THINGS aussi(?: stp)?\W*$
    """),
    remarking=Phrases(
        "est, sont, était, je, j', a, pas, merci pour, mets, sors, fais, bon, trop, vite, bisous?"
    ),
    shops=Phrases("""
        (?:au|la|chez|à) (?:supermarché|magasin|boulangerie|pharmacie|carrefour|leclerc|lidl)
        aux courses
    """),
    errand=Phrases("magasin, supermarché, courses, en route, autre chose, soucis?, problème"),
    settled=Phrases("""
        (?:ai|a|avons) (?:déjà )?(?:r?acheté|pris|trouvé|commandé), laisse tomber
        (?:pas|plus) besoin, oublie(?! pas), c'est bon pour, pas la peine, il (?:en )?reste(?! plus)
    """),
    all_settled=Phrases(r"""
        (?:c'est )?(?:déjà )?(?:fait|acheté), j'ai tout(?: pris| acheté| trouvé)?, je les ai
        (?:je les ai|je l'ai|j'en ai) (?:déjà )?(?:pris|acheté|trouvé)e?s?
        (?:on en a|il en reste|y en a)(?: déjà| encore)?
    """),
    called_off=Phrases("(?:laisse tomber|oublie|pas la peine|(?:pas|plus) besoin)(?: alors)?"),
    promised=Phrases("pas (?:encore )?(?:acheté|pris|trouvé), ai oublié"),
    no_request=Phrases("""
        (?:pas|plus) besoin, (?:achète|prends) pas, pas la peine, je (?:vais|peux), tu veux que
        j'ai (?:trop )?besoin d'un, avai(?:t|ent), étai(?:t|ent), ils (?:n')?ont
        (?:carrefour|leclerc|lidl|auchan|magasin|boulangerie) (?:n')?(?:a|est)
    """),
    goods=Phrases(r"""
        (?:lait|pain|baguette|beurre|œuf|fromage|yaourt|crème|farine|sucre|sel|poivre|huile|vinaigre)s?
        (?:pâte|café|thé|jus|eau|bière|vin|pomme|banane|orange|citron|fraise|fruit|légume|tomate)s?
        (?:patate|oignon|carotte|courgette|salade|champignon|poulet|jambon|viande|lardon|saucisse)s?
        (?:poisson|thon|saumon|confiture|moutarde|chocolat|gâteau|biscuit|croissant|céréale|compote)s?
        (?:couche|lingette|lessive|savon|shampo?oing|dentifrice|mouchoir|éponge|pile|croquette)s?
        riz, ail, miel, chips, gruyère, nutella, ketchup, levure, sopalin, pq, doliprane, litière
        papier (?:toilette|alu|cuisson), \w+ vaisselle, sacs? poubelles?, gel douche, glaçons
        dessert
        (?:poireau|poire|concombre|avocat|haricot|lentille|épinard|steak|brioche|sirop|olive|tisane)s?
        emmental, comté, mozza(?:rella)?, parmesan, mayo, coca, déo, javel, essuie-tout, adoucissant
    """),
    pairs=Phrases("(?<=chips )sel (?:et|&) vinaigre, m ?& ?m'?s"),
    not_goods=Phrases(r"""
        temps, doutes?, argent, sous, idées?, patience, énergie, forces?, place, batterie, réseau
        nouvelles?, choix, espoir, problèmes?, soucis?, courant, internet, essence, voix, mots?, ça
        arguments?, souffle, vie, chance, billets?, places, maison, voiture, quoi, rien, \d+.*
        chose
    """),
    amounts=Phrases(r"""
        du, de la, de l', des, de, d', une?, deux, trois, quelques, peu, aussi, encore, moi, nous
        \d+(?:,\d+)? ?(?:x|k?g|m?l)?
        (?:litre|kilo|paquet|bouteille|boîte|pack|pot|brique|douzaine)s?
    """),
    definite=Phrases("le, la, les, l', mon, ma, mes, ton, ta, tes, ce, cette"),
    joining=Phrases("(?:stp )?et, ou, ni"),
    excepting=Phrases("sauf, à part"),
    ending=Phrases("""
        en, pour, à, au, chez, dans, sur, si, quand, avant, ce, stp, svp, s'il, merci, aussi, demain
        tu, on, je, il, non plus, du tout, car, parce, mais, avec, aujourd'hui
    """),
)

FRENCH = Language(
    code="fr",
    spellings=SPELLINGS,
    common=Phrases(r"""
        le, la, les, des, une, et, est, c'est, je, j', tu, il, elle, nous, vous, pas, plus, pour
        chez, avec, dans, sur, au, aux, du, de, ce, cette, que, qui, quoi, ça, oui, merci, stp, mais
        ai, on (?:a|se|va|est), y a, peux, faut, moi, toi, mon, ton, bien, À, l', d', achète\w*
        annulée?, plutôt, prends, vers, finalement, \d+h\d*, t', là, sont, où, très, trop, tout
        suis, sais
    """),
    fillers=Phrases("""
        ah, oh, bon, alors, et, ok, coucou, salut, dis, au fait, chérie?, maman, papa, stp, hé, eh
        mince, zut, ah oui, dites, sinon, les gars, petite question, euh
    """),
    conjunctions=Phrases(r"""
        mais, par contre, parce que, car, donc, du coup, (?<=\w )alors(?= \w)
    """),
    time=TIME,
    plans=PLANS,
    questions=QUESTIONS,
    shopping=SHOPPING,
)
