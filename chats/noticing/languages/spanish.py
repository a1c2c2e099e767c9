"""Spanish words for the rules."""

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

SPELLINGS = {
    "que": Phrases("q, k, ke"),
    "porque": Phrases("xq, pq, xk"),
    "por": Phrases("x(?= (?:la|el|favor|fa|cierto|casa|aquí))"),
    "para": Phrases("pa, xa"),
    "de": Phrases("d(?= )"),
    "también": Phrases("tb, tmb, tbn"),
    "porfa": Phrases("xfa, xfavor, porfis?, pls, plis"),
    "dónde": Phrases("dnd"),
    "alguien": Phrases("algn"),
    "quedado": Phrases("quedao"),
    "acabado": Phrases("acabao"),
    "comprado": Phrases("comprao"),
    "reservado": Phrases("reservao"),
    "mañana": Phrases("mñn, mñna, mña"),
    "lunes": Phrases("lun"),
    "martes": beside(
        r"(?<!\d )(?<!del )(?<!al )mar", preceding="prÓximo proximo", following=r" \d"
    ),
    "miércoles": Phrases("miérc?, mié"),
    "jueves": Phrases("juev?"),
    "viernes": Phrases("vier?"),
    "sábado": Phrases("sáb"),
    "domingo": Phrases("dom"),
}

TIME = TimeWords(
    days_ahead={
        2: Phrases("pasado mañana"),
        1: Phrases("(?<!esta )mañana"),
        0: Phrases("hoy, esta (?:noche|tarde|mañana)"),
    },
    feasts={
        (12, 24): Phrases("(?:de )?noche ?buena"),
        (12, 25): Phrases("día de navidad"),
        (12, 26): Phrases("(?:día de )?san esteban"),
        (12, 31): Phrases("(?:de )?noche ?vieja, (?<=en )fin de año"),
        (1, 1): Phrases("día de año nuevo, (?<=en )año nuevo"),
        (1, 5): Phrases("noche de reyes"),
        (1, 6): Phrases("día de reyes, (?<=en )reyes"),
        (2, 14): Phrases("(?:día de )?san valentín"),
        (10, 31): Phrases("(?<=en )halloween"),
    },
    before_feast=Phrases("en, el, la, a, al, para, es"),
    not_a_day=Phrases("(?:la|una|cada|quÉ) mañana"),
    unplaced=Phrases(r"""
        (?:semana|mes|año) que viene, próxim[oa] (?:semana|mes|año), día (?:siguiente|antes), mar
        (?:en|por|para) (?:navidad(?:es)?|semana santa), día de(?:l padre| la madre)
        en (?:enero|febrero|marzo|abril|mayo|ju[nl]io|agosto|\w+[mu]bre)
    """),
    weekend=Phrases("(?:este|el) (?:finde|fin de semana)"),
    before_day=Phrases("el, este, para, al, en"),
    next=Phrases("próximo, que viene"),
    next_means_next_week=False,
    next_week=Phrases("(?:de )?la (?:semana que viene|próxima semana)"),
    day_of_month=Phrases(r"(?:el día|el|al|(?<=es )|(?<=ado )|(?<=ngo )) ?\d\d?(?![:/.-]\d| ?h\b)"),
    in_days=Phrases(r"(?:en|dentro de) \w+ (?:días|semanas?)"),
    weeks=Phrases("semanas?"),
    numbers="una dos tres cuatro cinco seis siete ocho nueve diez once doce",
    at=Phrases("(?:a eso de|a partir de|a|sobre|hacia|para|desde|entre|tipo) las?"),
    o_clock=Phrases("h, hs, hrs, en punto"),
    writes_24_hours=True,
    minutes_before={},
    minutes_after={30: Phrases("y media"), 15: Phrases("y cuarto"), -15: Phrases("menos cuarto")},
    noon=Phrases("al? mediodía"),
    morning=Phrases("(?:de|por|en) la (?:mañana|madrugada), temprano"),
    later=Phrases("(?:(?:de|por|en) la )?(?:tarde|noche)"),
    until=Phrases("-, –, a(?: las)?, y las, hasta las"),
    units=Phrases("""
        min(?:utos)?, horas, días, semanas, años, personas, euros?, grados, veces, por ciento
    """),
    prices=Phrases(r"cuestan?, precio, pagado, debes?, valen"),
)

PLANS = PlanWords(
    events=Phrases("""
        cena(?:r|mos)?, comida, comer, comemos, almuerzo, almorzar, desayun(?:o|ar|amos), merienda
        café, cañas?, cervezas?, copas?, tapas, vermut?, barbacoa, asado, paella, restaurante, mesa
        picnic, fiesta, cumple(?:años)?, boda, bautizo, comunión, funeral, cine, peli, teatro
        concierto, museo, excursión, playa, piscina, parque, partido, entrenamiento, entreno
        clases?, fútbol, pádel, tenis, yoga, ensayo, cita, dentista, médico, pediatra, veterinario
        fisio, revisión, peluquería, reunión, tutoría, entrevista, examen, visita, mudanza, vuelo
        tren, avión, itv, fontanero, plomero, electricista, técnico, función, natación, baile
        gimnasio, vacuna, analítica, quedada, exposición, festival, canguro, oculista, ortodoncista
        taller, catequesis, graduación, aperitivo, birras?, pelu, baloncesto, torneo, revisor
        entradas
    """),
    appointments=Phrases("cita, dentista, médico, pediatra, veterinario, fisio, peluquería"),
    evening_events=Phrases("""
        cena(?:r|mos)?, copas?, cañas?, cervezas?, fiesta, cine, concierto, teatro, mesa, bar, tapas
        peli, restaurante
    """),
    morning_events=Phrases(r"""
        desayun\w+, cole, colegio, vuelo
    """),
    arranging=Phrases(r"""
        queda(?:mos|r), nos (?:vemos|juntamos), (?<!que )vien(?:e|es|en), venís, venir, vente, vamos
        voy, lleg(?:o|a|an|amos), salimos, sale, aterriz\w+, recoj\w+, recoge\w*, paso (?:a|por)
        me paso, en (?:mi|tu|nuestra) casa, (?:te|os) (?:apetece|apunt\w+|parece|espero|esperamos)
        empieza, no (?:te |os )?olvid\w+, recuerda, recordad, acuérdate, invit\w+
    """),
    suggesting=Phrases(r"""
        (?:puedo|puede|podemos) (?:ir|venir|quedar|dormir|salir|invitar)\w*, me dej(?:as|áis)
        (?:te|os) (?:apetece|apunt\w+|parece), qué tal si
        ^(?!.*\b(?:puedes|podéis|alguien|quién|llevas|recoges)\b)[^,]*\?$
    """),
    refusing=Phrases(r"""
        no(?! (?:hay problema|pasa nada|te preocupes|sé))(?!,? (?:es )?a las), ni hablar, imposible
        (?:lo siento|mejor|esta vez|hoy),? no, qué va, 👎
    """),
    agreeing=Phrases(r"""
        sí(?! no), claro(?! que no), vale\W*$, venga, dale, por supuesto, me apunto
        yo sí, ok\W*$, 👍
    """),
    greetings=Phrases("""
        feliz (?:navidad|año(?: nuevo)?|noche(?:buena|vieja)|cumple(?:años)?), felices fiestas
    """),
    farewells=Phrases("nos vemos, besos?, todos"),
    joining=Phrases("y(?: luego| después)?(?! media| cuarto), luego, &"),
    booked=Phrases("reservado, reservé, quedado, invitad[oa]s?, (?:pedido|cogido) cita, entradas"),
    past=Phrases(r"""
        fue, fui, fuimos, fueron, estuv\w+, estaba\w*, era, tuv\w+, hizo, hicimos, vino(?= a), vi
        vimos, \w{2,}Ó, (?!caf|beb|jos|qu|est)\w{2,}É, \w+(?:aron|ieron|aste|iste), ayer, anoche
        desde el, (?:he|has|ha|hemos|han) \w+(?:ado|ido|sto|cho), pasado(?! mañana), lo pasamos
        gracias por
    """),
    no_plan=Phrases(r"""
        no(?! (?:te |os )?(?:olvid|falt)), nunca, imposible, quizás?, a lo mejor, tal vez, ojalá
        espero que, feliz, felicidades, buen(?:os|as)?, suerte, disfrut\w+, llov\w+, llueve, lluvia
        nieve, frío, calor, grados, todos los, cada, (?<!de )(?<!como )siempre, cansad[oa], cerrado
        cierra, por fin, vaya, menud[oa]
        ^¿?(?:qué(?! tal si| os parece| te parece)|cuándo|dónde|cómo|cuál), a qué hora
        (?:\w+es|sábado) o el \w+, alguien sabe, sab(?:es|éis) si
    """),
    remarks=Phrases(r"""
        del (?:\w+es|sábado|domingo), ^¡?qué (?!tal)\w+, increíble, buenísim\w+, horrible, desastre
        encanta\w*, fotos?, vídeos?, todavía, sigo, jaja\w*, 😍, 😂, 🤣, 😋, muy, genial, ric[oa]
        brutal
    """),
    cancelled=Phrases(r"""
        (?:cancel|anul)(?:a|ad[oa]|ar|amos|ó|aron), suspend(?:e|id[oa]|ió), aplaza\w*
        (?:al final|ya) no hay
    """),
    without=Phrases("no (?:hay|habrá|tenemos)"),
    qualifying=Phrases("si, para (?:mí|nosotros|ti)"),
    moved=Phrases(r"""
        quería decir, quise decir
        (?:cambia|pasa|mueve|move|aplaza|retrasa|adelanta)\w* (?:\w+ ){0,2}(?:al|a las?|para), mejor
        en (?:vez|lugar) del?, al final, cambio de planes, qué tal (?:el|a las)
    """),
    back_on=Phrases("al final sí (?:que )?hay, vuelve a haber"),
    superseded=Phrases(r"del (?:\w+es|sábado|domingo)(?= al ), en (?:vez|lugar) de[^,]*"),
    still_on=Phrases(r"no (?:se |está |ha |han )*(?:cancel|anul|suspend)\w+, si se"),
    asides=Phrases("""
        ok, genial, perfecto, venga, dale, bien, siento, todo, chicos, chicas, entonces, pues, ser
        podemos, puede, tarde, noche, media, parece, han, hemos, allí
    """),
    dangling=Phrases("es, será, el, a, al, para, de, y, pues, vale, entonces, ok"),
)

QUESTIONS = QuestionWords(
    asking=Phrases(r"""
        ¿, alguien (?:sabe|tiene|ha visto|puede|conoce|quiere), ^alguien ha, a qué hora
        cuál (?:es|era)
        sab(?:es|éis) (?:si|dónde|cuándo|cuál|cuánto|qué|quién|cómo), ^cuál
        ^(?:has|habéis) visto (?:mis?|el|las?|los)
        dónde (?:has|habéis|pusiste|dejaste), ^dónde (?:está\w*|dej\w+|puedo)
        cuánto (?:cuesta|es|vale|te|costó)
        ^cuánt[oa]s \w+ (?:somos|son|hay|vienen)
        quién (?:se |me |lo |la )?(?:tiene|va|puede|ha|recoge|lleva|viene|saca)
        ^cuándo (?:es|era|toca|empiezan?), qué (?:talla|día|número|hora) (?!más|tan)\w+
        ^cómo se (?:llama\w*|pone|hace)
        ^qué (?:quieres|queréis|hacemos|cenamos|comemos|hay de|le (?:compro|regalamos))
        ^(?:has|habéis) (?:sacado|pagado|llamado|cerrado|apagado|recogido|dado|mirado)
        ^(?:me )?(?:puedes|podéis) (?!ir|venir)\w+r(?:me)?
    """),
    embedding=Phrases("adivina, mira, sé, depende, dime, verás, imagina, ni"),
    open_ended=Phrases("^¿?qué, a qué, cuándo, dónde, quién, cuánt[oa]s?, cómo, cuál, por qué"),
    rhetorical=Phrases(r"""
        qué tal(?: est\w+| todo| el día| va)?\W*$
        cómo (?:estás|estáis|están|va|andas|te va|vas)\W*$, todo bien, qué (?:pasa|onda|hay)\W*$
        en serio, de verdad\W*$, verdad\W*$, no\W*$, ^¿?a que(?! hora)
        (?:te lo )?(?:puedes|podéis) creer
        te imaginas, quién (?:lo diría|sabe\W*$|lo iba), adivina, sabes qué\W*$
        por qué (?:no\W*$|a mí), por qué .*siempre, jaja\w*, broma, qué (?:le )?vamos a hacer
        estás loc[oa], no es (?:precios|mon|genial)\w*, qué más da, hay algo mejor, qué más se puede
        cómo (?:puede ser|es posible), 😂, 🤣, 🙄, qué (?:me )?dices\W*$, sin ti
    """),
    answering=Phrases("""
        sí, no, claro, vale, ok, dale, yo, en, está, están, es, son, a las?, ni idea, creo, quizás?
        todavía, aún, ya, mira, pregunta, lo, la, unos, por supuesto, 👍, 👌
    """),
    dropping=Phrases("""
        (?:ya )?l[oa]s? (?:he encontrado|encontré|tengo), encontrad[oa]s?, déjalo, da igual
    """),
    small_talk=Phrases(r"jaja\w*, por cierto, hola, buenos, buenas, qué bonit[oa], calor, frío"),
)

_PLEASE = r"(?:puedes|podéis|podrías|puede|hay que|tenemos que|acuérdate de|olvides(?: de)?) "
SHOPPING = ShoppingWords(
    wanted=Frames(rf"""
        nos (?:hemos quedado|quedamos|estamos quedando) sin THINGS
        {_PLEASE}comprar(?:me)? THINGS
        (?:^|porfa |favor |puedas |,\s)¿?(?:compra|comprad|cómprame|compras) THINGS
        (?:compra|súper|mercadona|lidl|comprar) ?: THINGS
        (?:apunta|añade|pon) THINGS (?:a|en) la lista
    """),
    perhaps_wanted=Frames(rf"""
        no (?:nos )?(?:quedan?|hay|tenemos) THINGS
        se (?:nos )?(?:han? (?:acabado|terminado)|acabó|acabaron|terminó|están? acabando) THINGS
        {_PLEASE}(?:traer|coger|pillar|pedir)(?:me)? THINGS
        (?:^|porfa |favor |me |,\s)¿?(?:trae|traes|traed|tráeme|tráete|coge|pilla) THINGS
        (?:necesitamos|hacen? falta|faltan?|quedan? poc[oa]s?|estamos sin) THINGS
        no (?:te )?olvides(?: de)? THINGS
        ^(?:cuando|si) .* (?:compra|trae|coge) THINGS
        ^THINGS (?:se (?:han? acabado|acabó|acabaron)|no quedan?)\W*$
        (?:casi no|apenas) quedan? THINGS
    """),
    added=Frames(r"""
        ^(?:(?:ah|oh|ay),? )?(?:y|e|también|además|\+) THINGS
        ^THINGS también(?: porfa)?\W*$
    """),
    remarking=Phrases(r"""
        es, son, est(?:á|aba)\w*, he, ha, no, yo, gracias por, saca, pon, haz, ric[oa], tengo, hay
        rápido, corre, besos?
    """),
    shops=Phrases("""
        (?:al|del|el|en|a la|la) (?:súper|supermercado|mercadona|lidl|carrefour|farmacia|panadería)
    """),
    errand=Phrases("súper, supermercado, mercadona, lidl, de camino, algo más, voy, problema"),
    settled=Phrases(r"""
        (?:he|hemos) (?:comprado|cogido|traído|encontrado), comprÉ, ya compre, traje
        ya (?:tengo|hay), olvida\w*, olvídate, no (?:hace falta|compres|traigas)
        sí (?:que )?(?:hay|queda)
    """),
    all_settled=Phrases(r"""
        (?:ya )?(?:está |todo )?(?:hecho|comprad[oa]s?|listo), ya está
        ya (?:l[oa]s? )?(?:tengo|tenemos|hay)(?: todo)?
        (?:ya )?l[oa]s? (?:he comprado|he cogido|compré)(?: todo)?
    """),
    called_off=Phrases(
        "(?:entonces )?(?:déjalo|olvídalo|da igual|nada|(?:ya )?no hace falta)(?: entonces)?"
    ),
    promised=Phrases("no (?:he|hemos|compré), olvidado"),
    no_request=Phrases("""
        no (?:hacen? falta|compres|traigas|necesitamos), voy a, quieres que
        no (?:había|tenían|tienen)
        en (?:el )?(?:súper|supermercado|mercadona|lidl|carrefour) no
    """),
    goods=Phrases("""
        (?:leche|pan|huevo|mantequilla|queso|nata|harina|azúcar|sal|aceite|vinagre|arroz|pasta|café)s?
        (?:té|zumo|jugo|agua|cerveza|vino|manzana|plátano|naranja|fresa|fruta|verdura|tomate|patata)s?
        (?:papa|cebolla|ajo|zanahoria|lechuga|pimiento|aguacate|pollo|carne|pescado|chorizo|tortilla)s?
        (?:galleta|chocolate|mermelada|lenteja|garbanzo|hielo|refresco|toallita|servilleta|pila)s?
        (?:yogur|limón|pañal|cereal|frijol)(?:es)?, jamón, atún, miel, macarrones, detergente, jabón
        suavizante, champú, gel, lejía, lavavajillas, pienso, papel(?: higiénico)?, bolsas de basura
        (?:pepino|calabacín|espinaca|pera|uva|mandarina|salchicha|aceituna|alubia|fideo|magdalena)s?
        colacao, cacao, mayonesa, ketchup, pavo, salmón, levadura, desodorante, friegasuelos
        dentífrico
    """),
    pairs=Phrases("(?<=de )sal y vinagre, (?<=de )jamón y queso, m ?& ?m'?s"),
    not_goods=Phrases("""
        tiempo, dinero, ideas?, paciencia, ganas, fuerzas, palabras, batería, luz, internet, sitio
        cobertura, gasolina, vacaciones, entradas?, billetes?, plazas?, casa, coche, nada, algo, eso
        otra, lo, que, hecha, plan(?:es)?, trabajo, opciones
    """),
    amounts=Phrases(r"""
        un[oa]?s?, algo de, poco, de, más, dos, tres, también, nada de, ni, par, porfa, por favor
        \d+(?:,\d+)? ?(?:x|k?g|m?l)?, (?:litro|kilo|paquete|botella|caja|barra|bote|lata|docena)s?
    """),
    definite=Phrases("el, la, los, las, mis?, tus?, ese, esa"),
    joining=Phrases("(?:porfa )?y, e, o, ni"),
    excepting=Phrases("menos, excepto, salvo"),
    ending=Phrases("""
        en, para, por, al, a, del, cuando, si, que, porfa, porfi, gracias, también, hoy, mañana
        pero, de (?:camino|vuelta|paso), antes, luego, esta, con, otra vez, ya, puedes, eh
    """),
)

SPANISH = Language(
    code="es",
    spellings=SPELLINGS,
    common=Phrases(r"""
        el, la, los, las, una, y, es, está\w*, que, qué, de, del, al, en, por, para, con, se, te
        nos, lo, mi, tu, yo, ya, muy, más, pero, hay, gracias, porfa, vale, sí, dónde, cuándo, quién
        cómo, alguien, puedes, queda\w*, compra\w*, trae\w*, tengo, tenemos, tienes, vamos, mejor
        ha, ¿, ¡, falta\w*, necesitamos, cancelad[oa], vemos
    """),
    fillers=Phrases("""
        ah, oye, bueno, pues, y, vale, ok, hola, por cierto, cariño, mamá, papá, chicos, chicas, eh
        ey, uy, ay, oigan, oíd, una cosa, una pregunta, amor, cari, familia, porfa
    """),
    conjunctions=Phrases("""
        pero, así que, porque, por eso, o sea que
    """),
    time=TIME,
    plans=PLANS,
    questions=QUESTIONS,
    shopping=SHOPPING,
)
