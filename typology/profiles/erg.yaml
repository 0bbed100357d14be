# Common nouns of the English Resource Grammar. The cues expect Universal Dependencies tags.
# Shares and weights are a grammarian's round figures: reviewed entries correct them.

features:
- name: mass
  meaning: can be used as a mass noun (much water)
- name: count
  meaning: can be counted (three books)
- name: trans
  meaning: takes a complement with of (a picture of Kim)
- name: intrans
  meaning: takes no complement
- name: pcomp
  meaning: takes a complement with a bound preposition (an addiction to sugar)
  preposition: true

types:
- name: n_-_c_le
  features: [count, intrans]
  share: 50
  meaning: count noun with no complement (dog)
- name: n_-_m_le
  features: [mass, intrans]
  share: 10
  meaning: mass noun with no complement (rice)
  lacks: [PL]
- name: n_-_mc_le
  features: [mass, count, intrans]
  share: 20
  meaning: mass or count noun with no complement (beer)
- name: n_pp_c-of_le
  features: [count, trans]
  share: 10
  meaning: count noun with a complement in of (picture)
- name: n_pp_mc-of_le
  features: [mass, count, trans]
  share: 10
  meaning: mass or count noun with a complement in of (destruction)
- name: n_pp_c_le
  features: [count, pcomp]
  share: 1
  meaning: count noun with a bound preposition (clue to)
- name: n_pp_m_le
  features: [mass, pcomp]
  share: 0.5
  meaning: mass noun with a bound preposition (reliance on)
  lacks: [PL]
- name: n_pp_mc_le
  features: [mass, count, pcomp]
  share: 1
  meaning: mass or count noun with a bound preposition (addiction to)

cues:
# Number and determiners
- name: plural
  pattern: '[Number="Plur"]'
  weights: {count: 3, mass: -2}
  meaning: is in the plural (books)
- name: numeral
  pattern: '[upos="NUM"] [upos="ADJ"]? @[] [upos!="NOUN"]'
  weights: {count: 1, mass: -1}
  meaning: follows a numeral (three books)
- name: indefinite article
  pattern: '[form="an?"%c] [upos="ADJ|ADV|NOUN|PROPN"]{0,3} @[Number="Sing"] [upos!="NOUN"]'
  weights: {count: 3, mass: -2}
  meaning: follows a or an
- name: distributive
  pattern: '[lemma="each|every|another|either|first|last|next"] [upos="ADJ"]? @[Number="Sing"] [upos!="NOUN"]'
  weights: {count: 1, mass: -1}
  meaning: is singled out from others (each book)
- name: plural quantifier
  pattern: '[form="many|several|few|fewer|both|various|these|those"%c] [upos="ADJ"]? @[Number="Plur"]'
  weights: {count: 1}
  meaning: follows a plural quantifier (several books)
- name: bare after verb
  pattern: '[upos="VERB" & VerbForm!="Part|Ger"] [upos="ADJ"]? @[Number="Sing"] [upos!="NOUN|PROPN|NUM"]'
  weights: {mass: 3, count: -1}
  meaning: is a bare singular after a verb (drinks water)
- name: bare after preposition
  pattern: '[upos="ADP"] [upos="ADJ"]{0,2} @[Number="Sing"] [upos!="NOUN|PROPN|NUM"]'
  weights: {mass: 3, count: -1}
  meaning: is a bare singular after a preposition (with patience)
- name: bare subject
  pattern: '(<s> | [upos="SCONJ|PUNCT"]) [upos="ADJ"]? @[Number="Sing"] [upos="AUX|VERB"]'
  weights: {mass: 1, count: -1}
  meaning: is a bare singular before a verb (water boils)
- name: bare in a parse
  pattern: '[Number="Sing" & deprel="obj|nsubj.*|obl|nmod|conj" & child.deprel!="det|nmod:poss|nummod"]'
  weights: {mass: 2, count: -1}
  meaning: is a singular argument without a determiner, where the corpus is parsed
- name: mass quantifier
  pattern: '[form="much|less|more|enough|some|sufficient"%c] [upos="ADJ"]? @[Number="Sing"] [upos!="NOUN"]'
  weights: {mass: 3, count: -1}
  meaning: is singular after a quantifier (much water)
- name: measured
  pattern: '[lemma="lot|bit|plenty|lack|amount|deal|level|degree|piece|cup|pound|ton|full"] [lemma="of"] [upos="ADJ"]? @[Number="Sing"] [upos!="NOUN"]'
  weights: {mass: 2, count: -1}
  meaning: is measured (a lot of water)
- name: compound modifier
  pattern: '@[Number="Sing"] [upos="NOUN"]'
  weights: {mass: 1}
  meaning: modifies another noun (water supply)
- name: definite singular
  pattern: '[form="the|this|that"%c & upos="DET"] [upos="ADJ"]? @[Number="Sing"] [upos!="NOUN" & lemma!="of"]'
  weights: {mass: -1}
  meaning: is a definite singular (the book)

# Complements
- name: of
  pattern: '@[] [lemma="of"]'
  weights: {trans: 3}
  meaning: is followed by of
- name: of with determiner
  pattern: '@[] [lemma="of"] [upos="DET|PRON"]'
  weights: {trans: 1}
  meaning: is followed by of and a determiner (a picture of the house)
- name: compound head
  pattern: '[upos="NOUN"] @[] [upos!="NOUN"]'
  weights: {trans: 1}
  meaning: follows a noun, which can stand for the complement (truck driver)
- name: possessive
  pattern: '[Poss="Yes" | xpos="POS"] [upos="ADJ"]? @[] [upos!="NOUN"]'
  weights: {trans: 0.5}
  meaning: follows a possessive (her arrival)

# Bound prepositions
- name: preposition about
  pattern: '@[] [lemma="about" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by about
  preposition: 'about'
- name: preposition against
  pattern: '@[] [lemma="against" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by against
  preposition: 'against'
- name: preposition at
  pattern: '@[] [lemma="at" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by at
  preposition: 'at'
- name: preposition between
  pattern: '@[] [lemma="between" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by between
  preposition: 'between'
- name: preposition for
  pattern: '@[] [lemma="for" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by for
  preposition: 'for'
- name: preposition from
  pattern: '@[] [lemma="from" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by from
  preposition: 'from'
- name: preposition in
  pattern: '@[] [lemma="in" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by in
  preposition: 'in'
- name: preposition into
  pattern: '@[] [lemma="into" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by into
  preposition: 'into'
- name: preposition on
  pattern: '@[] [lemma="on" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by on
  preposition: 'on'
- name: preposition over
  pattern: '@[] [lemma="over" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by over
  preposition: 'over'
- name: preposition to
  pattern: '@[] [lemma="to" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by to
  preposition: 'to'
- name: preposition toward
  pattern: '@[] [lemma="towards?" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by toward
  preposition: 'toward'
- name: preposition with
  pattern: '@[] [lemma="with" & upos="ADP|SCONJ"]'
  weights: {pcomp: 4}
  meaning: is followed by with
  preposition: 'with'

# The word itself
- name: action
  pattern: '[lemma=".{2,}([tsx]ion|ment|ysis)"]'
  weights: {mass: 3, trans: 2, pcomp: 1, count: 1}
  meaning: ends as nouns of action do (-tion, -ment)
- name: verb with suffix
  pattern: '[base.VERB="ation>e|ation>|ion>e|ion>|ication>y|sion>de|ssion>t|ment>|al>e|al>|ure>e|ance>|ance>e|ence>"]'
  weights: {mass: 1, trans: 1, pcomp: 1}
  meaning: is made from a verb in the corpus with a suffix (remove, removal)
- name: also a verb
  pattern: '[base.VERB=">"]'
  weights: {count: 1, trans: 0.5}
  meaning: is also a verb in the corpus (a walk)
- name: quality
  pattern: '[lemma=".{2,}(ness|ity|[ae]nc[ey]|acy|ship|hood|dom|tude|ety|lty)"]'
  weights: {mass: 4, count: -1}
  meaning: ends as names of qualities and states do (-ness, -ity, -ence)
- name: doctrine or field
  pattern: '[lemma=".{2,}(ism|logy|nomy|graphy|sophy|ics|itis|osis|ware)"]'
  weights: {mass: 4, count: -2, trans: -1}
  meaning: ends as names of doctrines, fields and conditions do (-ism, -logy)
- name: activity
  pattern: '[lemma=".{3,}(ing|age|ery|ure)"]'
  weights: {mass: 2}
  meaning: ends as names of activities and collections do (-ing, -age, -ery)
- name: doer
  pattern: '[base.VERB="er>|er>e|or>|or>e|ier>y|nner>n|pper>p|tter>t"]'
  weights: {count: 2, mass: -3, trans: 1}
  meaning: names the doer of a verb in the corpus (teach, teacher)
- name: person
  pattern: '[lemma=".{3,}(ist|ian|er|or|ee|ant|man)"]'
  weights: {count: 2, mass: -2}
  meaning: ends as names of people do (-ist, -ian, -er)

templates:
- name: noun with a bound preposition
  types: [n_pp_c_le, n_pp_m_le, n_pp_mc_le]
  pos: N
  identifier: ${lemma}_n$number
  body: |
    [ $spelling < $stem >,
      SYNSEM [ LKEYS [ --COMPKEY _${preposition}_p_sel_rel,
                       KEYREL.PRED "_${predicate}_n_${preposition}_rel" ],
               PHON.ONSET $onset ] ]
  rules:
    spelling: {of: stem_feature, cases: [["^STEM$", STEM], ["", ORTH]]}
    onset:
      of: lemma
      cases:
        - ["^(heir|honest|honou?r|hour|8|1[18](?!\\d))", voc]
        - ["^(eu|ewe|once|one(?!r)|uk|unanim|uni(?!n|mp|ma|den)|u[bfrstv][aeiou])", con]
        - ["^[aeiouàáâäåèéêëíîïóôö]", voc]
        - ["", con]
- name: proper name
  types: [n_-_pn*, n_np_pn*]
  pos: PROPN
  identifier: ${lemma}_n$number
  body: |
    [ $spelling < $stem >,
      SYNSEM [ LKEYS.KEYREL.CARG "$lemma",
               PHON.ONSET $onset ] ]
  rules:
    spelling: {of: stem_feature, cases: [["^STEM$", STEM], ["", ORTH]]}
    onset:
      of: lemma
      cases:
        - ["^(heir|honest|honou?r|hour|8|1[18](?!\\d))", voc]
        - ["^(eu|ewe|once|one(?!r)|uk|unanim|uni(?!n|mp|ma|den)|u[bfrstv][aeiou])", con]
        - ["^[aeiouàáâäåèéêëíîïóôö]", voc]
        - ["", con]
- name: noun
  types: [n_*]
  pos: N
  identifier: ${lemma}_n$number
  body: |
    [ $spelling < $stem >,
      SYNSEM [ LKEYS.KEYREL.PRED "_${predicate}_n_${sense}_rel",
               PHON.ONSET $onset ] ]
  rules:
    spelling: {of: stem_feature, cases: [["^STEM$", STEM], ["", ORTH]]}
    onset:
      of: lemma
      cases:
        - ["^(heir|honest|honou?r|hour|8|1[18](?!\\d))", voc]
        - ["^(eu|ewe|once|one(?!r)|uk|unanim|uni(?!n|mp|ma|den)|u[bfrstv][aeiou])", con]
        - ["^[aeiouàáâäåèéêëíîïóôö]", voc]
        - ["", con]
    sense: {of: type, cases: [["-of_le$", of], ["", "1"]]}
- name: any other word
  types: ["*"]
  identifier: ${lemma}_${category}$number
  body: |
    [ $spelling < $stem >,
      SYNSEM [ LKEYS.KEYREL.PRED "_${predicate}_${category}_1_rel",
               PHON.ONSET $onset ] ]
  rules:
    spelling: {of: stem_feature, cases: [["^STEM$", STEM], ["", ORTH]]}
    onset:
      of: lemma
      cases:
        - ["^(heir|honest|honou?r|hour|8|1[18](?!\\d))", voc]
        - ["^(eu|ewe|once|one(?!r)|uk|unanim|uni(?!n|mp|ma|den)|u[bfrstv][aeiou])", con]
        - ["^[aeiouàáâäåèéêëíîïóôö]", voc]
        - ["", con]
    category: {of: type, cases: [["^v_", v], ["^a[jv]_", a], ["^p_", p], ["", x]]}

conventions:
  parts_of_speech: {n_*: N, n_-_pn*: PROPN, n_-_pr*: PRO, v_*: V, aj_*: ADJ, av_*: ADV, p_*: ADP, d_*: DET, c_*: CONJ}
  # The cell that each rule of irregs.tab makes. Any other rule gets a cell named after it.
  irregs:
    N_PL-IRREG_OLR: N;PL
    V_3S-FIN_OLR: V;PRS;3;SG
    V_PST_OLR: V;PST
    V_PSP_OLR: V;V.PTCP;PST
    V_PRP_OLR: V;V.PTCP;PRS
    V_PAS_ODLR: V;V.PTCP;PASS
    V_PAS-DAT_ODLR: V;V.PTCP;PASS;LGSPEC1
    V_PAS-CP_ODLR: V;V.PTCP;PASS;LGSPEC2
  irregs_unchanged:
    N_PL-IRREG-NOAFF_OLR: N;PL
  # The rules of the ERG when it still wrote STEM for ORTH.
  irregs_by_stem_feature:
    STEM:
      PLUR_NOUN_ORULE: N;PL
      THIRD_SG_FIN_VERB_ORULE: V;PRS;3;SG
      PAST_VERB_ORULE: V;PST
      PSP_VERB_ORULE: V;V.PTCP;PST
      PRP_VERB_ORULE: V;V.PTCP;PRS
      PASSIVE_ORULE: V;V.PTCP;PASS
      DATIVE_PASSIVE_ORULE: V;V.PTCP;PASS;LGSPEC1
      CP_PASSIVE_ORULE: V;V.PTCP;PASS;LGSPEC2
