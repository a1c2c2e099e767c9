"""English words for the rules."""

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

_PART_OF_DAY = r"morn|afternoon|eve|night|arvo|lunch|[ap]m\b"
_A_TIME = (
    rf",? (?:the |at |@ ?|from |between |around )?(?:\d|noon|half|after school|{_PART_OF_DAY})"
)
_NOT_A_VERB = (
    r"(?<!\bi )(?<!\bwe )(?<!he )(?<!they )(?<!just )(?<!was )(?<!been )(?<!'m )(?<!\bim )"
)
_DOT = r"(?:\.(?= \d))?"
_BESIDE_A_DAY = {"preceding": "on this next for by coming you", "following": rf"{_A_TIME}|[?,]"}
# With a subject before it, "were" is the past: "Tesco were out of sprouts".
_OPENERS = "think like so and also oh ok hey btw fyi ugh sorry mum mom dad guys babe hun love"
_NO_SUBJECT = "(?:" + "".join(rf"(?<=\b{word} )|" for word in _OPENERS.split()) + r"(?<![\w'] ))"
SPELLINGS = {
    "you": Phrases("u, ya(?<!^ya), y'?all"),
    "you're": Phrases(r"youre, (?:ur|your)(?= (?:going|passing|coming|out|at|in|near|there)\b)"),
    "your": Phrases("ur"),
    "are": Phrases("r(?= (?:you|we|they|the|my))"),
    "we're": Phrases(rf"{_NO_SUBJECT}were(?= (?:\w+ )?(?:out of|outta|low on))"),
    "out of": Phrases("outta"),
    "what": Phrases("wot, wat, wht"),
    "anyone": Phrases("any1, anybody"),
    "someone": Phrases("some1, sum1, somebody"),
    "can": Phrases("cn"),
    "could": Phrases("cld, cud"),
    "do you": Phrases("d'?you, d'?ya"),
    "between": Phrases("btwn, btween, b/w"),
    "about": Phrases("abt"),
    "please": Phrases("pls, plz, plse"),
    "tomorrow": Phrases("tomm?orr?ow, tmrw?, tmw, tomoz, tomo, tomoro, 2morrow, 2moro, 2mrw"),
    "tonight": Phrases("tonite, 2nite, 2night"),
    "next": Phrases("nxt"),
    "week": Phrases("wk"),
    "weekend": Phrases("wknd, wkend, w/e"),
    "Monday": beside("mon", preceding="on this next for by to", following=rf"{_A_TIME}|\W*$"),
    "Tuesday": Phrases(f"tues?{_DOT}"),
    "Wednesday": Phrases(rf"weds?(?! (?:be|better|have|love|like|need|go|all)\b){_DOT}"),
    "Thursday": Phrases(f"thu(?:rs?)?{_DOT}"),
    "Friday": Phrases(f"fri{_DOT}"),
    "Saturday": beside(rf"{_NOT_A_VERB}sat(?! ?nav)", **_BESIDE_A_DAY),
    "Sunday": beside(
        "(?<!the )(?<!some )(?<!no )(?<!of )sun(?! (?:cream|lotion|hat|dried))", **_BESIDE_A_DAY
    ),
}

_BEFORE_A_DAY = r"(?:the|(?<=on )|(?<=day )|(?<=day,\s))"
TIME = TimeWords(
    days_ahead={
        2: Phrases("(?:the )?day after tomorrow"),
        1: Phrases("tomorrow"),
        0: Phrases("today, tonight, this (?:morning|afternoon|evening|eve|arvo)"),
    },
    feasts={
        (12, 24): Phrases("(?:christmas|xmas) eve"),
        (12, 25): Phrases("""
            (?:christmas|xmas) day, (?:christmas|xmas)(?= morning| afternoon| night)
            (?<=on )(?:christmas|xmas)(?! eve)
        """),
        (12, 26): Phrases("boxing day, st.? stephen'?s day"),
        (12, 31): Phrases("new year'?s? eve, nye, hogmanay"),
        (1, 1): Phrases("new year'?s? day, (?<=on )new year'?s(?! eve)"),
        (2, 14): Phrases("valentine'?s day, (?<=on )valentine'?s"),
        (3, 17): Phrases("st.? (?:patrick|paddy)'?s day"),
        (10, 31): Phrases("(?<=on )hallowe'?en"),
        (11, 5): Phrases("(?<=on )(?:bonfire|guy fawkes) night"),
    },
    before_feast=Phrases("on, for, to, is, it'?s"),
    not_a_day=Phrases("(?:black|good) friday, sunday(?= league| school), easter (?:mon|sun)day"),
    unplaced=Phrases(r"""
        next (?:week|month|year|term), in \w+ (?:fortnight|weeks?|months?), day (?:after|before)
        mon, sat, sun, (?:at|over|after|before) (?:christmas|xmas|easter|new year), half term
        good friday, easter \w+day, on (?:easter|thanksgiving), (?:mother|father)'?s day
        in (?:\w+uary|march|april|may|june|july|august|\w+[mo]ber)
    """),
    weekend=Phrases("(?:this|next|at the|on the|for the) weekend"),
    before_day=Phrases("on, this(?: coming)?, for, by, the"),
    next=Phrases("next"),
    next_means_next_week=True,
    next_week=Phrases("next week"),
    day_of_month=Phrases(
        rf"{_BEFORE_A_DAY} ?\d\d?(?:st|nd|rd|th)(?! (?:time|floor|of|b\w*day|grade))"
    ),
    in_days=Phrases(r"in \w+ (?:days|weeks?)(?:'? time)?"),
    weeks=Phrases("weeks?"),
    numbers="one two three four five six seven eight nine ten eleven twelve",
    at=Phrases(r"""
        at(?: about| around| like)?, @, ko, kick[ -]?off, doors, around, about, from, by, between
        say, make (?:it|that)
        (?:mov|push|chang|reschedul)\w*(?: \w+){0,2} to, (?:back|forward) to
        for(?= \d+[:.]| \d+ (?:on|tomorrow|tonight)), (?<![\w,] )(?=\d+ at\b), is now
    """),
    o_clock=Phrases("o'? ?clock, -?ish, sharp, start, ko, kick[ -]?off"),
    writes_24_hours=False,
    minutes_before={
        30: Phrases("half(?: past)?"),
        20: Phrases("twenty past"),
        10: Phrases("ten past"),
        -10: Phrases("(?<!from )ten to"),
        -20: Phrases("twenty to"),
        15: Phrases("quarter past"),
        -15: Phrases("quarter to"),
    },
    minutes_after={30: Phrases("thirty"), 15: Phrases("fifteen")},
    noon=Phrases("noon, midday"),
    morning=Phrases("(?:in the )?morning, first thing"),
    later=Phrases(
        """
        (?:in the )?(?:afternoon|evening), night, tonight, arvo
        (?<!mas )(?<!year's )(?<!years )eve
    """
    ),
    until=Phrases("-, –, to, till?, until, and"),
    units=Phrases("""
        min(?:ute)?s?, hours?, hrs?, days?, weeks?, months?, years?, people, of, kids, times, more
        quid, pounds?, bucks, dollars?, euros?, miles?, km, degrees, percent, each, point, st
        street, kg, per, pp
    """),
    prices=Phrases("costs?, prices?, paid, pay, owes?, only, fee, (?:tickets?|entry) .*(?:is|are)"),
)

_TO_ALL = "(?: to you| all| everyone)*"
PLANS = PlanWords(
    events=Phrases(r"""
        dinner, (?:for|afternoon) tea, supper, lunch, brunch, breakfast, coffee, drinks?, pints?
        beers?, pub, bbq, curry, barbe[cq]ue, cookout, potluck, picnic, roast, pizza, takeaway
        restaurant, table, party, birthday, bday, wedding, funeral, christening, anniversary
        reunion, graduation, shower, sleepover, play ?date, cinema, movies?, film, theat(?:re|er)
        concert, gig, show, recital, quiz, karaoke, bowling, festival, museum, zoo, beach, park
        hike, walk, run, ride, camping, trip, game, match, practice, training, rehearsal, lessons?
        class, club, choir, yoga, gym, swim(?:ming)?, football, footy, soccer, tennis, golf, rugby
        ballet, climbing, tournament, appointment, appt, dentist, doctor'?s?, gp, vet'?s?
        optician'?s?, physio, hospital, surgery, check-? ?up, scan, haircut, hairdresser'?s?, mot
        service, operation, jabs?, vaccin\w+, judo, karate, gymnastics, dance, scouts, meeting
        interview, exam, viewing, church, parents'? evening, conferences?, assembly, flight, train
        ferry, delivery, reservation, plumber, electrician, engineer, builders?, movers, cleaner
        babysitt\w+, \w+ night, fair, badminton, squash, padel, cricket, netball, basketball
        baseball, hockey, pilates, orthodontist, therapy, massage, nativity, gala, ceremony
        exhibition, panto, comedy, christmas, easter, thanksgiving, facetime, zoom, sitter
        housewarming, fundraiser, marathon, parkrun, visit, tickets, matinee, bloods?(?: test)?
        hygienist, midwife, barbers?, nails, inspection, disco, prom, open (?:day|house), sports day
        driving test, audition, workshop, session, tutor\w*, piano, cubs, brownies, soft play
        carols?, fireworks, bonfire, f[eê]te, hen do, stag do, leaving do, cuppa, happy hour, tacos
        sushi, pediatrician, decorator, roofer, checkup, sale, parade
    """),
    appointments=Phrases("""
        appointment, dentist, doctor'?s?, gp, vet'?s?, optician'?s?, physio, haircut
    """),
    evening_events=Phrases("""
        dinner, supper, drinks?, pints?, beers?, pub, party, cinema, movies?, film, concert, gig
        quiz, curry, theat(?:re|er), karaoke, table, restaurant, pizza, show, bar, italian, indian
        thai, sushi, takeaway, night out, tacos, bbq, disco, fireworks, book club, poker, comedy
        doors
    """),
    morning_events=Phrases("""
        breakfast, school run, sunrise, (?<!after )school, carpool, bus, flight, taxi, run, jog
        alarm, nursery, daycare
    """),
    arranging=Phrases(r"""
        see you, cu, meet, meeting (?:up|at|you|them|her|him), still on, expecting
        (?:will|'ll) be (?:here|in|at|with|away), (?:goes|going|booked) in
        (?:got|having) .* (?:over|a?round), (?:'re|are|'m) at (?:the|\w+'s)(?!.* now), let'?s
        shall we, how about, what about, fancy, up for
        (?:want to|wanna) (?:come|go|meet|join|grab|do|get), (?:are you|anyone|you) free
        (?<!you )come(?! on), comes, coming, (?:can|could|will|would) you come
        (?:pop|drop|swing|stop)\w* (?:a?round|over|by|in|off), visit(?:ing|s)?
        pick(?:ing)? (?:\w+ ){0,2}up, collect(?:ing)?, drop(?:ping)? (?:\w+ ){1,2}off, pick-?up
        arriv(?:e|es|ing), land(?:s|ing)?, leav(?:e|es|ing), fly(?:ing)?, flies, driving, staying
        going (?:to the|out|over|round), heading, (?:'re|are|'m|am) (?:off|going) to, taking
        starts?, kick(?:s)? ?off, at (?:ours|mine|yours), (?:my|our|your) (?:place|house), hosting
        be (?:there|here|home|back|round), (?:i|we)'?ll be over, in town, watch(?:ing)? the kids
        save the date, don'?t forget, remember, reminder, is on, is due, invited, get together
        catch up, hang out, (?:i'?ll|will) (?:call|ring)
        (?:we|they)(?:'re| are) (?!\w*thing|being|loving|missing|feeling|thinking|dreading)\w+ing
        ^off to, anyone for, who'?s (?:in|up for), gets? in, due (?:on|by), deadline
        (?:needs?|got|have) to be (?:at|in), bringing, popping, is back on
        bring (?:\w+ ){1,2}(?:a?round|over), (?:booked|scheduled) (?:in )?for
    """),
    suggesting=Phrases(r"""
        (?:can|could|may) (?!you|\w+one)\w+ (?:please )?(?:go|come|stay|sleep|have|do|meet|invite)
        (?:shall|should) we, (?:ok|okay|alright) if, am i allowed, fancy, how about, what about
        (?:want to|wanna) (?:come|go|meet|grab|do), up for, anyone for
        are (?:you|we) (?:free|still)
        ^(?!.*\b(?:you|\w+one|who)\b)[^,]*\?$
    """),
    refusing=Phrases(r"""
        no(?! (?:prob\w*|worries|rush|idea|need|pressure))(?!,? (?:it'?s )?(?:at )?\d), nope, nah
        (?:i'?m )?afraid not, (?:absolutely|definitely|certainly|sadly|rather) not, 👎
        not (?:this|that|on|a chance|tonight|today|tomorrow|happening|\w+day)
        (?:i |we |you )?(?:can'?t|cannot)(?! wait| see why), (?:i )?don'?t think so
    """),
    agreeing=Phrases(r"""
        yes, yeah(?!,? no), yep, yup, sure, of course, fine, go on, why not, sounds \w+, i can, 👍
        (?:i|we)(?:'?m|'re) in, count me in, love to, no (?:prob\w*|worries)
        ok(?:ay)?(?: then)?\W*$
    """),
    greetings=Phrases(rf"""
        (?:merry|happy) (?:christmas|xmas|new year(?:'?s)?|easter)(?: eve| day)?{_TO_ALL}
        happy (?:birthday|bday|anniversary){_TO_ALL}
    """),
    farewells=Phrases("see you(?: (?:both|lot|there|soon))?, cu, night"),
    joining=Phrases("and(?: then| also)?, then, &, plus"),
    booked=Phrases(r"""
        booked, reserved, scheduled, arranged, confirmed, invited
        (?:\w*'ve|have|has|'s|ive|weve) got
        got (?:\w+ )?(?:tickets|a table|an appointment), was (?:thinking|wondering), moved, sorted
        agreed, planned, rescheduled, rearranged, pushed, changed, switched, signed up
        (?:be|being|getting) \w+ed, got (?:\w+ )?(?:us|me|him|her) in
        got (?:the )?(?:dentist|doctor|vet|physio)\w*
    """),
    past=Phrases(r"""
        was, were(?! \w+ing), wasn'?t, had, went, did, didn'?t, came, saw, met, ate, took, made, won
        lost, got(?! to)(?! an?\b), left, woke, slept, bought, ran, forgot, found, sent, been, ago
        (?!need|feed|speed|tired|excited|red|bed|wed|ted|fred|shed|ahmed)\w+ed, yesterday, since
        last (?:night|week\w*|month|year|time|\w+day), thanks? (?:\w+ ){0,3}for, from \w+day
        (?:lovely|great|good|nice|so good) (?:to see|seeing|catching)
    """),
    no_plan=Phrases(r"""
        can'?t(?! wait), cannot, won'?t, not, isn'?t, aren'?t, don'?t(?! forget| be)
        doesn'?t, never, busy, working (?:till|until|late), if only, wish, hope, hopefully, might
        maybe, some ?time, one day, happy, good luck, enjoy
        have (?:a )?(?:fun|good|great|nice|lovely|safe), congrat\w+, miss, rain\w*, snow\w*, sunny
        weather, forecast, degrees, freezing, cold, hot, storm\w*, every, always, usually, normally
        feels? like, already, hate, tired, knackered, exhausted, dreading, nervous, so far
        closed?s?, shuts?, opens?, looks?(?! forward), what a
        (?:is|'s) (?:so|such|really|killing|dragging|amazing|awful|delicious|packed|mad|crazy)
        ^(?:what|when|where|who|which|how|why)(?! about|'?s (?:up for|in|coming))(?:'?s)?
        ^(?:is|does|has)(?! (?:any|every)one| .*(?:still on|ok|work|suit|good)), ^do you think
        \w+ing now
        on (?:my|our) way, used to, (?:is|'s) off(?! to\b)
        (?:'s|is|comes?) out (?:on|today|tomorrow)
        no(?! (?:later|excuses|worries|rush|need|problem|pressure|gifts|presents|kids))
        what time, (?:anyone|you) know, any idea, (?:do|does|will) \w+ need, \w+day or \w+day
        a week (?:on|from|today|tomorrow), \w+day (?:week|after next), off sick, day off, wfh
        (?:tickets?|entry|it) (?:\w+ ){0,2}(?:is|are|costs?) [£$€]\d+, tickets (?:\w+ ){0,2}are \d+
    """),
    remarks=Phrases(r"""
        ^(?:that|those|what an?), \w+day's, loved?, best, worst, amazing, unreal, brilliant, mental
        epic, delicious, gorgeous, awful, terrible, disaster, nightmare, photos?, pics?, pictures
        videos?, highlights, recovering, thinking about, though, wow, omg, lol, haha\w*, ugh, 😍, 😂
        🤣, 😋, (?:today|tonight)'s, so (?:good|fun|much), such, still, great, lovely, fab, yum\w*
        ❤, 🥰
    """),
    cancelled=Phrases(r"""
        cancell?(?:ed|ing)?, call(?:ed|ing)? (?:\w+ )?off, rain ?check
        (?:is|are|\w+'s) (?:now |all )?off(?! (?!now|then|sorry|sadly|i'?m afraid|after all|as )\w)
        (?:not|isn'?t|no longer) (?:happening|going ahead), postponed?, scrap(?:ped)?
        (?:not|isn'?t|aren'?t) coming (?:\w+ )?(?:after all|any ?more), no \w+ (?:\w+ )?after all
    """),
    without=Phrases(r"no(?! \w+(?:'s| is)\b), (?:is|are|'s) off(?! to\b)"),
    qualifying=Phrases("if, unless, for (?:me|us|you|him|her)"),
    moved=Phrases(r"""
        meant, (?<=\d )not(?= \d), (?<=day )not(?= \w+day)
        mov(?:ed?|ing) (?:\w+ ){0,3}to, (?:been|has|is|'s) moved, instead
        (?<!n't )(?<!nt )(?<!not )(?<!can )(?<!you )make (?:it|that)
        push(?:ed|ing)? (?:\w+ ){0,3}(?:to|back), chang(?:ed?|ing) (?:\w+ ){0,2}to, reschedul\w+
        postpon\w+, brought forward, switch\w* (?:\w+ )?to, change of plans?, (?:is|'s) now
        (?:is|'s) (?:at|on) \S+ now, ^actually, (?:how|what) about, (?:do|say) \S+ (?:rather|better)
    """),
    back_on=Phrases("(?:is |'s )?back on, going ahead after all"),
    superseded=Phrases("""
        (?:(?<=ed )|(?<=ing ))from .{1,25}?(?= to ), instead of [^,]*, rather than [^,]*
    """),
    still_on=Phrases(r"""
        (?:not|isn'?t|wasn'?t|never|don'?t|won'?t|if|unless|might|may) (?:\S+ ){0,3}cancel\w*
        (?:should|shall|do|could) (?:we|i) (?:just )?(?:cancel|postpone)
    """),
    asides=Phrases("""
        ok(?:ay)?, yeah, yep, sure, fine, cool, perfect, sounds, works, suits, lovely, deal, guys
        everyone, afraid, sadly, unfortunately, had, having, gonna, maybe, actually, better, shall
        rather, meet, come, coming, wait, looking forward, back, plans?, whole thing, after, ya, too
        morning, afternoon, evening, night, half, past, quarter, ish, o'?clock, definitely, make
    """),
    dangling=Phrases("""
        is, are, it'?s, (?<!still )on, at, for, from, by, to, of, the, and, so, ok, then, say, this
        next, btw, don'?t forget, will be, has, been, moved, now, instead, x+, starts?, kick off
        shall we, still, or
    """),
)

QUESTIONS = QuestionWords(
    asking=Phrases(r"""
        (?:what|where|when|who|which|how)(?:'?s|'re|'?d you)
        (?:what|where|when|who|which|how) (?:is|are|was|were|do|does|did|should|will)
        (?:what|where|when|who|which|how|why) (?:can|could|shall|would|have|has|am) (?:you|we|i|the)
        (?:what|which|whose) (?!an? |i |you |we )(?:\w+ ){1,3}(?:is|are|do|does|did|should|was) \w+
        what time, which (?:one|day), how (?:much|many|long'?s?|often|far)
        how (?:old|big) (?:is|are)
        who (?:has|wants|took|had|left|moved|got|paid|needs|can)
        any (?:ideas?|chance|news|recs|update)
        why (?:is|are|did|does|has) (?:the|there|my|our), (?:wondering|wondered) if (?:you|anyone)
        (?:do|did|are|can|could|would|will) (?:you|we)(?! dare| an? )
        have (?:you|we)(?! on| in| over| back)
        ^(?:do|did|am|have) i
        (?:shall|should|can|could) (?:i|we), (?:does|did|has|is|can|could) (?:any|some)one
        anyone (?:know|got|have|seen|want|need|remember|recommend|able|else), ^you (?:seen|got any)
        is (?:there|it) \w+
        ^is (?:that|this|he|she|(?:the|my|your|our) (?!best|worst|one|only)\w+ \w+)
        ^are (?:the|there|they|these|my)
        does (?:he|she|it)
        ^does (?:the|this|that|my|your|\w+ (?:have|need|still|want|like|eat|know))
        is (?!the one|the only)(?:the |your |my )\w+(?: \w+)? (?:still|open|locked|working)
        ^is (?!\w+ing )\w+ (?:still|coming|home|back|allergic|ok|picking|staying|going|at|in)
        ^(?:has|did) (?!the |a |my |some )\w+ (?:been|had|got|get|take|have|eat|do|say|call|pay)
        let me know (?:if|what|when|where|which), (?:has|have|did|are) the \w+ (?:been|come|gone)
        ^(?:has|have|did) (?:the|my|your) (?:\w+ ){1,2}(?:arrived?|come|been|turn\w* up|get|go|say)
        ^(?:was|were) (?:it|there|you|that) \w+
        ^do (?:the|they|these) (?:\w+ )?(?:need|have|want|still)
        ^you know (?:where|if|when)(?! i| you| to), any of you (?:got|know|have)
        ^should (?:the|it|he|she|they), where ?abouts, remind me (?:what|when|where|which|who)
    """),
    embedding=Phrases(r"""
        guess, wonder\w*, depends, dunno, idk, look, love, that'?s, here'?s, tell, ask\w*, funny
        amazing, crazy, mad, neither, nor, never, nobody, no, exactly, \w+ing, \w+ed
    """),
    open_ended=Phrases("what'?s?, where'?s?, when'?s?, who'?s?, which, how'?s?, why, whose"),
    rhetorical=Phrases(r"""
        how(?: are| r|'?re) (?:you|things|we), how(?:'?s| is) (?:it going|life|things|everyone)
        how(?:'?s| is| was) (?:your|the) (?:day|week\w*), how have you been, what'?s (?:up|new)
        you (?:ok|okay|alright|good|there|up)\W*$, all (?:good|ok|well)\W*$, guess wh\w+
        how \w+ is (?:that|this|he|she), believe (?:it|that|this|he|she|how), can you imagine
        who (?:knew|cares|knows\W*$|does that|needs|would(?:'ve| have)), kidding, joking
        serious(?:ly)?
        why (?:me|not|bother|am i|do i|would (?:you|anyone)|is it (?:so|always|that))
        why .* (?:so|always|like this), did i mention, have i mentioned, since when, what'?s not to
        can we just
        what (?:the|on earth|a|could (?:possibly )?go wrong|was i thinking|can i say|is wrong with)
        what are the (?:odds|chances), isn'?t (?:it|that|he|she|this), right\W*$, innit, eh\W*$
        you know\W*$, know what, where (?:does|did|has) the \w+ go(?:ne)?, is it just me
        am i right, how (?:is it|dare|did (?:that|this) happen), is it \w+ yet, or what, wtf, lol
        lmao, haha\w*, remember (?:when|that time), what'?s the point, what else is new
        how hard can, says who, ^(?:aren|isn|wasn|doesn|wouldn)'?t, don'?t (?:you|we) (?:just|all)
        anything (?:better|worse), (?:any|be) (?:more|cuter|worse|slower)
        would you (?:believe|look), who'?s (?:a|the) good, why (?:is|does|do) (?:every|no)\w+
        what (?:have i done|is (?:this|life|happening)), how (?:good|cool|cute|mad|sweet|about that)
        you for real, no way, omg, 😂, 🤣, 🙄, would (?:i|we) do without
        what are (?:you|we) like, who (?:even|on earth)
        how (?:much|many|long) (?:i|we|he|she|they), how many times, how time, who am i
        (?:what|how) (?:is|was) (?:he|she) (?:like|thinking), can you (?:not|believe), how was
        let me know (?:if you need|when you)
        which is (?:why|how|what|when|good|great|nice|fine|annoying), what'?s done
        when is it (?:my turn|bedtime), is it me, have you ever (?:seen|heard)
        can we (?:talk about|all)
        how are the (?:kids|family), will you look, how much fun
    """),
    answering=Phrases("""
        yes, yeah, yea, yep, yup, ya, no, nope, nah, sure, ok(?:ay)?, of course, not, dunno, idk, me
        maybe, probably, sorry, think so, will do, done, just did, on it, here, mine, fine, go ahead
        i(?: do| did| have| can| will| am| think| don'?t| haven'?t| didn'?t|'ll|'ve), it'?s, it is
        they'?re, in (?:the|my|your), on (?:the|my|your), under, at, about, around, try, check, ask
        please, absolutely, definitely, 👍, 👌
    """),
    dropping=Phrases("""
        (?:i |i'?ve )?(?:found|got) (?:it|them|one), never ?mind, nvm, ignore (?:me|that), sorted
    """),
    small_talk=Phrases(r"""
        lol, haha\w*, btw, by the way, anyway, also, look at, omg, wow, hi, hello, hey, morning
        weather, good question, love, happy, night, nice, lovely, cute, home
    """),
)

_SHOP = (
    "(?:shop(?:s|ping)?|store|grocer(?:y|ies)|supermarket|chemist|pharmacy|tesco|sainsbury'?s|asda"
    "|aldi|lidl|waitrose|morrisons|co-?op|costco|walmart|target|kroger|safeway|trader joe'?s|cvs)"
)
_ASK = r"(?:^|(?:please|(?:can|could|would|will) \w+|to|and|then|you|someone|should|must|[,:-]) )"
_ALSO = r"(?:(?:please|also|just|maybe|go|go and) ){0,2}"
_AND = " (?:and|&|'?n'?) "
_THEM = "(?:them(?: all| both)?|'?em|those|both|some|everything|it all|the lot)"
_ALREADY = "(?: already| now| thanks)?"
SHOPPING = ShoppingWords(
    wanted=Frames(rf"""
        (?:we'?re|we are|we'?ve|we have|we|^)\s?(?:\w+ )?(?:all |run |ran |running )?out of THINGS
        (?:running|getting|we'?re|we are|^)\s?(?:low|short) on THINGS
        (?:^|(?:please|(?:can|could|would|will) \w+) ){_ALSO}buy THINGS
        (?:we need|remember|forget) to buy THINGS
        (?:add|put|stick|pop|chuck) THINGS (?:to|on|onto) \w+ (?:\w+ )?(?:list|shop|order)
        {_SHOP}(?: list| run| order)? ?[:-] THINGS
        ^(?:to buy|for the list|add to (?:the )?list) ?[:-]? THINGS
        we need (?:some )?more THINGS
        (?:pick(?:ing)? up|(?:can|could) you (?:get|grab)) (?:some|more) THINGS
    """),
    perhaps_wanted=Frames(rf"""
        {_ASK}{_ALSO}(?:get|grab|pick up|fetch|order|buy) THINGS
        (?:^|(?:please|you|someone) )bring(?: home| back)? THINGS
        (?:mind|you) (?:getting|grabbing|picking up|buying) THINGS
        pick THINGS up
        (?:needs?|could do with|could use) THINGS
        (?:out of|low on) THINGS
        (?:there'?s|there is|there are|we have|we'?ve got|we'?ve|we got) no THINGS
        no more THINGS
        (?:no|any|much) THINGS (?:left|in the (?:house|fridge))
        (?:don'?t have|haven'?t got) any THINGS
        (?:used|finished|ate|drank|had) (?:up )?the last(?: of)? THINGS
        used (?:up )?all THINGS
        (?<!is )(?:finished|used up) THINGS
        don'?t forget THINGS
        ^THINGS(?:'s| is| are| has| have) (?:\w+ )?(?:gone(?! off| and)|finished(?! \w+ing))
        ^THINGS(?:'s| is| are| has| have) (?:\w+ )?(?:empty|low|out\W*$|run\w* out)
        (?:nip|pop|go|run|stop) (?:to|into|by|out|at)(?: \w+){{0,2}} for THINGS
        ^(?:if|when|while) you\b.* (?:get|grab|buy|pick up) THINGS
        (?:on|down to) (?:the|our) last THINGS
        ^(?:that'?s|that was) the last(?: of)? THINGS
        (?:^list|need|needed) ?: THINGS
        ^THINGS (?:needed|all gone|running (?:low|out)|if they have)
        ^(?=.* and |.*,.*,)(?!.* (?:get|grab|buy|need|the) )THINGS please
        ^(?!(?:i|we|they|to|people|kids) )\w+ (?:buy|grab|pick up) THINGS
        (?:could|can) (?:we|i) (?:get|have) (?:some )?more THINGS
        ^no THINGS!
    """),
    added=Frames(r"""
        ^(?:(?:oh|ooh|ah),? )?(?:and|also|plus|&|\+),? THINGS
        ^THINGS (?:too|as well)(?: please)?\W*$
    """),
    remarking=Phrases(r"""
        is, are, was, were, \w+'(?:s|re|ll|ve), i, i'm, has, had, got, bought, no, not, thanks for
        love, ate, eat, make, made, put, feed, take, leave, nice, great, good, \w+ing the, smells?
        hurry, quick(?:ly)?, fast, hugs?, kiss\w*, remember, stop
    """),
    shops=Phrases(rf"(?:from|you(?:'re)? .*(?:at|to|past|in|near)) (?:the )?{_SHOP}, you're out"),
    errand=Phrases(rf"{_SHOP}, on (?:my|the) way, thx, ta, cheers, anything else, prob\w*"),
    settled=Phrases(r"""
        got, bought, picked (?:\w+ )?up, grabbed, ordered, found, never ?mind, nvm, no need, sorted
        (?:don'?t|no longer) need, (?<!n't )(?<!nt )forget, scratch, skip, cancel, we (?:do )?have
        don'?t (?:buy|get|bother|worry)
    """),
    all_settled=Phrases(rf"""
        (?:i |i'?ve |we )?(?:just |already )?(?:got|bought|ordered|found) {_THEM}{_ALREADY}
        (?:i |i'?ve )?(?:just |already )?(?:bought|ordered) (?:it|that){_ALREADY}
        (?:i |i'?ve )?picked (?:them|it|some) up{_ALREADY}
        (?:all )?(?:done|sorted|bought){_ALREADY}
        we(?:'ve| have)? (?:already |still )?(?:have|got) (?:some|plenty|loads|lots){_ALREADY}
    """),
    called_off=Phrases(r"""
        (?:never ?mind|nvm|no need|don'?t (?:bother|worry))(?: then| now)?
        (?:forget|scratch|cancel|ignore) (?:it|that)(?: then)?
    """),
    promised=Phrases(r"""
        (?:haven'?t|not|never|didn'?t|couldn'?t|hasn'?t) (?:\w+ )?(?:got|bought|found|ordered)
        (?:have|got) no, got to, need to
    """),
    no_request=Phrases(rf"""
        (?:don'?t|do not|not|never|no|won'?t|didn'?t) (?:\w+ )?(?:need|buy|get|bring|out of|grab)
        (?:they|{_SHOP})(?:'re|'ve|'s| are| is| has| have)? (?:(?!we)\w+ )?(?:out of|low on)
        (?:was|were) (?:\w+ )?(?:out of|low on), remember when, did you, i'?ll
        (?:do|does) (?:we|you|anyone) (?:still )?(?:need|want), are we, shall i, should i, want me
        i (?:really |so )?need (?:a |some )?(?:\w+ )?(?:coffee|drink|beer|wine|tea|chocolate)
        (?:going to|gonna)(?! need| run)
        went to, had to, used to, forgot to, managed to, where (?:did|do|can)
        i (?:can|could) (?:get|grab|pick|buy), (?:just|already) (?:got|bought), pass me
    """),
    goods=Phrases(r"""
        (?:milk|egg|bread|butter|cheese|cheddar|parmesan|mozzarella|feta|yogh?urt|cream|margarine)s?
        (?:rice|pasta|spaghetti|noodle|flour|sugar|salt|pepper|oil|vinegar|yeast|oat|cereal|granola)s?
        (?:coffee|tea|teabag|juice|squash|water|soda|coke|lemonade|beer|wine|prosecco|tonic|ice)s?
        (?:apple|banana|orange|lemon|lime|grape|pear|melon|avocado|fruit|veg|veggie|vegetable)s?
        (?:tomato|potato|mango|peach|radish)(?:es)?, \w*berries, (?:onion|garlic|carrot|leek|herb)s?
        (?:lettuce|salad|spinach|broccoli|cucumber|courgette|zucchini|mushroom|celery|pea|bean)s?
        (?:basil|parsley|coriander|cilantro|ginger|corn|lentil|chickpea|olive|nut|tofu|hummus)s?
        (?:chicken|beef|mince|pork|ham|bacon|sausage|steak|burger|turkey|fish|salmon|tuna|meat)s?
        (?:jam|honey|ketchup|mayo|mustard|sauce|pesto|soup|salsa|syrup|marmite|nutella|spice)s?
        (?:biscuit|cookie|cracker|crisp|chip|snack|chocolate|bagel|bun|roll|wrap|tortilla|loaf)s?
        (?:semi[ -])?skimmed
        (?:croissant|pizza|dessert|formula|litter|charcoal|foil|stamp|sponge|tissue|wipe)s?
        (?:soap|shampoo|conditioner|toothpaste|deodorant|razor|tampon|sunscreen|bleach|softener)s?
        (?:detergent|diaper|plaster|paracetamol|ibuprofen|calpol|tylenol|advil|napkin|bulb)s?
        nappies, batteries, cling ?film, (?:toilet|loo|kitchen|baking) (?:paper|rolls?), tp
        paper towels?, (?:bin|trash|garbage|tea|freezer) (?:bags|liners)
        (?:cat|dog|pet|baby) (?:food|treats)
        washing(?:[ -]up)? (?:liquid|powder), dishwasher \w+, (?:shower|laundry) \w+, baking \w+
        (?:porridge|waffle|pancake|muffin|crumpet|pitta|naan|baguette|sourdough|cake|popcorn|raisin)s?
        (?:halloumi|creamer|cocoa|cinnamon|cumin|paprika|vanilla|gravy|passata|couscous|quinoa|seed)s?
        (?:kiwi|plum|satsuma|clementine|pineapple|cabbage|cauliflower|kale|aubergine|spud|pickle)s?
        (?:prawn|shrimp|lamb|chorizo|salami|nugget|hot dog|seltzer|cider|gin|cordial|almond)s?
        (?:floss|mouthwash|toothbrush|lotion|suncream|vitamin|band-?aid|lightbulb|candle|sellotape)s?
        oj, weetabix, cheerios, cornflakes, kibble, hand ?wash, (?:loo|bog) ?rolls?, cotton \w+
        stock cubes?, (?:chicken|beef|veg\w*) stock
    """),
    pairs=Phrases(rf"""
        mac(?:aroni)?{_AND}cheese, salt{_AND}vinegar, cheese{_AND}onion(?= crisps), half{_AND}half
        sweet{_AND}sour, fruit{_AND}(?:nut|fibre), ben{_AND}jerry'?s
        head{_AND}shoulders, m ?& ?m'?s
    """),
    not_goods=Phrases(r"""
        time, ideas?, patience, luck, money, cash, energy, steam, breath, options?, excuses, words
        town, office, work, school, here, there, bed, hospital, surgery, danger, trouble, control
        order, touch, shape, practice, sorts, reach, range, sight, date, stock, space, room, data
        battery, charge, signal, credit, sleep, motivation, petrol, gas, fuel, nowhere, interest
        curiosity, context, character, hand, line, mind, depth, love, way, woods, house, flat, car
        it, that, this, them, these, those, one, ones, any, something, anything, stuff, things, what
        whatever, me, you, him, her, us, into, now, tickets?, shares, people, practise, \d+, debt
        quarantine, class, church, help, info, details, information, days?, nights?, weekends?, rest
        air, quotes?, photos?, pictures?, pics?, advice, answers, exercise, done, shifts?, hours
        friends, kids, speed, clothes, dates, fresh air, sun, peace, cup, league, running, tunnel
        loop, car park, lift, ride, taxi, cab, bus, train, move, break, holiday, vacation, nap
        shower, haircut, job, chance, minute, sec, second, kids?, parcel, package, prescription
        keys?, receipt, back, home, ready, going, there, meeting, lot, life, grip, wee, pee
    """),
    amounts=Phrases(r"""
        some, more, an?, any, another, extra, of, few, couple, dozen, also, maybe, me, us, new, both
        two, three, four, six, \d+(?:[.,]\d+)? ?(?:x|k?g|m?l|lbs?|oz)?
        (?:big|large|small)(?= \w+ of)
        (?:pint|bottle|pack|packet|bag|carton|can|tin|jar|gallon|tub|bit)s? of
        (?:box|boxes|loaf|loaves|bunch) of, (?:litre|liter|kilo|pound|block|roll)s? of, five, half a
        lots, loads, (?:tube|stick|bar|punnet|case|crate|head)s? of
    """),
    definite=Phrases("the, my, your, our, his, her, their, that, this, those"),
    joining=Phrases("(?:oh |please )?and, or, plus, n, as well as"),
    excepting=Phrases("except, apart from, other than"),
    ending=Phrases(r"""
        on, at, from, for, in, to, when, while, if, before, after, as, so, because, cos, but, with
        please, thanks, thx, ta, too, again, btw, today, tonight, tomorrow, later, left
        x+, asap, now, already, though, tho, lol, can, could, would, will, we, we'?re, i, i'?m, is
        are, anymore, this, next, soon, then, love, babe, hun, ok, there'?s, it'?s, apparently, fyi
        whilst, otw, yet, either, cheers, ty, they'?re, there, you, get, grab, need, \w+day
        not, last, x\d+
    """),
)

ENGLISH = Language(
    code="en",
    spellings=SPELLINGS,
    common=Phrases("""
        the, and, you, u, your, i, i'?m, i'll, we, we're, our, my, is, are, was, were, it, it'?s, to
        of, at, for, with, that, this, have, has, got, get, can, can'?t, could, do, does, did, not
        don'?t, what, what'?s, where, when, who, how, any, anyone, some, out, up, be, will, just
        they, she, there, then, please, pls, thanks, yes, about, from, see, let'?s, if, but, all
        know, going, still, now, been, should, would, need, buy, instead, sorry, great, good, left
    """),
    fillers=Phrases("""
        oh, ok(?:ay)?, so, and, also, hey, hi, btw, right, well, um+, sorry, guys, mum, mom, dad
        babe, hun, love, quick question, ps, fyi, yes, yeah, ugh, argh, oops, yo, oi, heads up
        just checking, random question, question, actually, wait, anyway, all, everyone
        folks, honey, ah+, ooh, looks like, think, i think
    """),
    conjunctions=Phrases(r"""
        but, because, cos, so(?= (?:let|we|i|how|can|see|no |the |that'?s|\w+day|tomorrow|tonight))
        so(?= (?:\w+ )?\w+(?:'s| is| are| has| will)\b), and(?= \w+day(?:'s| is) (?:off|cancel))
        (?<=off )as, (?<=cancelled )as, (?<=canceled )as
    """),
    time=TIME,
    plans=PLANS,
    questions=QUESTIONS,
    shopping=SHOPPING,
)
