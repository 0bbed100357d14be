# Common nouns of the Spanish Resource Grammar. The cues expect Universal Dependencies tags.
# Shares and weights are a grammarian's round figures: reviewed entries correct them.

features:
- name: mass
  meaning: can be used as a mass noun (mucha agua)
- name: count
  meaning: can be counted (tres libros)
- name: trans
  meaning: takes a complement with de (el autor del libro)
- name: intrans
  meaning: takes no complement
- name: pcomp
  meaning: takes a complement with a bound preposition (el temor a la noche)
  preposition: true
- name: agent
  meaning: takes a second complement with de or por (la destrucción de la ciudad por el ejército)

types:
- name: n_-_c_native_le
  features: [count, intrans]
  share: 50
  meaning: count noun with no complement (mesa)
- name: n_-_m_native_le
  features: [mass, intrans]
  share: 10
  meaning: mass noun with no complement (arena)
  lacks: [PL]
- name: n_-_mc_native_le
  features: [mass, count, intrans]
  share: 10
  meaning: mass or count noun with no complement (cerveza)
- name: n_-_nc_native_le
  features: [intrans]
  share: 3
  meaning: uncountable noun that is not mass, with no complement (ajedrez)
- name: n_pp_c_native_le
  features: [count, trans]
  share: 10
  meaning: count noun with a complement in de (sobrino)
- name: n_pp_m_native_le
  features: [mass, trans]
  share: 1
  meaning: mass noun with a complement in de (escasez)
  lacks: [PL]
- name: n_pp_mc_native_le
  features: [mass, count, trans]
  share: 5
  meaning: mass or count noun with a complement in de (crecimiento)
- name: n_pp_nc_native_le
  features: [trans]
  share: 1
  meaning: uncountable noun that is not mass, with a complement in de (auge)
- name: n_pp-pp_de-de-mc_native_le
  features: [mass, count, trans, agent]
  share: 10
  meaning: noun of action with an object in de and an agent in de or por (destrucción)
- name: n_pp-pp_de-mc_native_le
  features: [mass, count, trans, pcomp]
  share: 1
  meaning: mass or count noun with a complement in de and one with a bound preposition (temor)

cues:
# Number and determiners
- name: plural
  pattern: '[Number="Plur"]'
  weights: {count: 3, mass: -2}
  meaning: is in the plural (libros)
- name: numeral
  pattern: '[upos="NUM"] [upos="ADJ"]? @[Number="Plur"]'
  weights: {count: 1, mass: -1}
  meaning: follows a numeral (tres libros)
- name: indefinite article
  pattern: '[form="un|una"%c] [upos="ADJ"]? @[Number="Sing"]'
  weights: {count: 1, mass: -1}
  meaning: follows un or una
- name: distributive
  pattern: '[lemma="cada|otro|cualquiera?|primero|último|nuevo"] @[Number="Sing"]'
  weights: {count: 1}
  meaning: is singled out from others (cada libro, otro libro)
- name: plural quantifier
  pattern: '[form="(much|poc|tant|vari|algun|un|cuánt|numeros|divers|amb|otr)[oa]s"%c] @[Number="Plur"]'
  weights: {count: 1}
  meaning: follows a plural quantifier (varios libros)
- name: bare after verb
  pattern: '[upos="VERB" & lemma!="ser"] @[Number="Sing"]'
  weights: {mass: 2, count: -1}
  meaning: is a bare singular straight after a verb (bebe agua)
- name: mass quantifier
  pattern: '[form="(much|poc|tant|cuánt|demasiad|escas)[oa]|bastante|suficiente|más|menos"%c] @[Number="Sing"]'
  weights: {mass: 2, count: -1}
  meaning: is singular after a quantifier (mucha agua)
- name: degree
  pattern: '[lemma="mayor|menor|cierto|total|absoluto|pleno|máximo"] @[Number="Sing"]'
  weights: {mass: 1}
  meaning: is singular after a word of degree (mayor seguridad)
- name: measured
  pattern: '[lemma="poco|algo|nada|falta|exceso|cantidad|grado|nivel|kilo|litro|tonelada|gota|trozo|lleno"] [lemma="de"] @[Number="Sing"]'
  weights: {mass: 2, count: -1}
  meaning: is measured (un poco de agua, falta de agua)
- name: bare after con or sin
  pattern: '[lemma="con|sin"] @[Number="Sing"]'
  weights: {mass: 1, count: -1}
  meaning: is a bare singular after con or sin (con paciencia)
- name: bare after de
  pattern: '[upos="NOUN|ADJ"] [lemma="de"] @[Number="Sing"]'
  weights: {mass: 1, count: -1}
  meaning: is a bare singular after de (vaso de agua)
- name: bare after en or por
  pattern: '[lemma="en|por"] @[Number="Sing"]'
  weights: {mass: 0.5}
  meaning: is a bare singular after en or por (en silencio)
- name: bare in a list
  pattern: '[upos="NOUN"] [lemma="y|e|ni|o|,"] @[Number="Sing"]'
  weights: {mass: 1}
  meaning: is a bare singular in a list (pan y queso)
- name: demonstrative
  pattern: '[lemma="este|ese|aquel"] @[]'
  weights: {count: 0.5}
  meaning: follows a demonstrative (este libro)
- name: definite singular alone
  pattern: '[form="el|la"%c] @[Number="Sing"] [upos="PUNCT|CCONJ|VERB|AUX"]'
  weights: {count: -1, trans: -1}
  meaning: stands alone with the singular article (la paz)
- name: before a name
  pattern: '[upos="DET"] @[Number="Sing"] [upos="ADJ"]? [upos="PROPN"]'
  weights: {count: 1, mass: -1}
  meaning: introduces a name (el alcalde Ruiz)
- name: describes a name
  pattern: '[upos="PROPN"] [lemma=","] @[]'
  weights: {count: 1, mass: -1, trans: 0.5}
  meaning: stands in apposition to a name (Ruiz, autor de)
- name: place
  pattern: '[lemma="en|desde|hacia|hasta|por"] [lemma="el|uno"] @[] [lemma!="de"]'
  weights: {mass: -0.5, trans: -0.5}
  meaning: is spoken of as a place (en la calle)

# Complements
- name: de with determiner
  pattern: '@[] [upos="ADJ"]? [lemma="de"] [upos="DET"]'
  weights: {trans: 3, agent: 1}
  meaning: is followed by de and a determiner (aceleración de la economía)
- name: two de phrases
  pattern: '@[] [upos="ADJ"]? [lemma="de"] [upos="DET|ADJ|NUM"]{0,3} [upos="NOUN|PROPN"] [upos="ADJ"]? [lemma="de"]'
  weights: {trans: 1}
  meaning: is followed by two de phrases (colección de coches de mi hermano)
- name: de with bare plural
  pattern: '@[] [upos="ADJ"]? [lemma="de"] [upos="ADJ|NUM"]? [upos="NOUN" & Number="Plur"]'
  weights: {trans: 1, agent: 1}
  meaning: is followed by de and a bare plural (venta de armas)
- name: de with bare singular
  pattern: '@[] [lemma="de"] [upos="NOUN" & Number="Sing"]'
  weights: {intrans: 0.5}
  meaning: is followed by de and a bare singular, usually a modifier (mesa de juego)
- name: de with name
  pattern: '@[] [upos="ADJ"]? [lemma="de"] [upos="PROPN"]'
  weights: {trans: 1}
  meaning: is followed by de and a name (hermana de Ana)
- name: de with clause
  pattern: '@[] [lemma="de"] [VerbForm="Inf" | lemma="que"]'
  weights: {trans: 0.5}
  meaning: is followed by de and a clause (deseo de viajar)
- name: possessive
  pattern: '[form="(mi|tu|su|nuestr[oa]|cuy[oa])s?"%c] [upos="ADJ"]? @[]'
  weights: {trans: 2}
  meaning: follows a possessive, which can stand for the complement (su llegada)
- name: agent phrase
  pattern: '@[] [upos="ADJ"]? ([lemma="de"] [upos="DET|ADJ|NUM|NOUN|PROPN"]{1,4})? ([lemma="por_parte_de"] | [lemma="por"] [lemma="parte"])'
  weights: {agent: 2, trans: 1}
  meaning: has an agent with por parte de
- name: event
  pattern: '[lemma="tras|durante|mediante|desde|para"] [lemma="el|su"] @[Number="Sing"] [lemma="de"]'
  weights: {agent: 1, mass: 1, trans: 1}
  meaning: is spoken of as an event (tras la firma de)
- name: carried out
  pattern: '[lemma="hacer|realizar|efectuar|producir|iniciar|anunciar|evitar|impedir|permitir|aprobar|pedir|exigir|lograr|facilitar|provocar"] [upos="DET"] [upos="ADJ"]? @[]'
  weights: {agent: 1}
  meaning: is something done, allowed or prevented (realizar un cálculo)
- name: process
  pattern: '[lemma="proceso|plan|programa|intento|política|sistema|proyecto|fase|per[ií]odo|medida|orden|fecha|capacidad"] [lemma="de"] @[Number="Sing"]'
  weights: {agent: 1}
  meaning: names a process (plan de expansión)

# Bound prepositions
- name: preposition a
  pattern: '@[] [upos="ADJ"]? [lemma="a" & upos="ADP"]'
  weights: {pcomp: 4}
  meaning: is followed by a
  preposition: a
- name: preposition con
  pattern: '@[] [upos="ADJ"]? [lemma="con" & upos="ADP"]'
  weights: {pcomp: 4}
  meaning: is followed by con
  preposition: con
- name: preposition contra
  pattern: '@[] [upos="ADJ"]? [lemma="contra" & upos="ADP"]'
  weights: {pcomp: 4}
  meaning: is followed by contra
  preposition: contra
- name: preposition en
  pattern: '@[] [upos="ADJ"]? [lemma="en" & upos="ADP"]'
  weights: {pcomp: 4}
  meaning: is followed by en
  preposition: en
- name: preposition entre
  pattern: '@[] [upos="ADJ"]? [lemma="entre" & upos="ADP"]'
  weights: {pcomp: 4}
  meaning: is followed by entre
  preposition: entre
- name: preposition hacia
  pattern: '@[] [upos="ADJ"]? [lemma="hacia" & upos="ADP"]'
  weights: {pcomp: 4}
  meaning: is followed by hacia
  preposition: hacia
- name: preposition para
  pattern: '@[] [upos="ADJ"]? [lemma="para" & upos="ADP"]'
  weights: {pcomp: 4}
  meaning: is followed by para
  preposition: para
- name: preposition por
  pattern: '@[] [upos="ADJ"]? [lemma="por" & upos="ADP"]'
  weights: {pcomp: 4}
  meaning: is followed by por
  preposition: por
- name: preposition sobre
  pattern: '@[] [upos="ADJ"]? [lemma="sobre" & upos="ADP"]'
  weights: {pcomp: 4}
  meaning: is followed by sobre
  preposition: sobre

# The word itself
- name: -ción, -sión
  pattern: '[lemma=".{2,}[csx]ión"]'
  weights: {trans: 2, mass: 2, agent: 2}
  meaning: ends in -ción or -sión, as nouns of action do
- name: -miento
  pattern: '[lemma=".{2,}miento"]'
  weights: {trans: 3, mass: 3, agent: 1, count: 1}
  meaning: ends in -miento, as nouns of action do
- name: verb with suffix
  pattern: '[base.VERB="ación>ar|ición>ir|ición>er|ucción>ucir|ucción>uir|ución>uir|sición>ner|sión>dir|sión>tir|sión>sar|nción>nir|miento>r|imiento>er|aje>ar"]'
  weights: {trans: 1, mass: 1, agent: 1, count: 1}
  meaning: is made from a verb in the corpus with a suffix (construir, construcción)
- name: verb without suffix
  pattern: '[base.VERB="o>ar|a>ar|e>ar|e>ir|ue>ar|ada>ar|ida>ir|ida>er"]'
  weights: {trans: 0.5, mass: 0.5, agent: 1}
  meaning: is the stem or participle of a verb in the corpus (comprar, compra)
- name: quality
  pattern: '[lemma=".{2,}([ie]dad|ldad|ndad|tad|eza|ez|itud|ancia|encia|anza|icia)"]'
  weights: {mass: 2, count: -2, agent: -2}
  meaning: ends as names of qualities do (-idad, -eza, -encia)
- name: from an adjective
  pattern: '[base.ADJ="idad>|idad>o|idad>e|bilidad>ble|edad>o|dad>|eza>o|eza>e|ez>o|ura>o|ura>e|ncia>nte|ía>|ía>o|ía>e"]'
  weights: {mass: 1, count: -1, agent: -1}
  meaning: is made from an adjective in the corpus (claro, claridad)
- name: doctrine or field
  pattern: '[lemma=".{2,}(ismo|logía|nomía|grafía|sofía|cracia|fobia|itis|osis)"]'
  weights: {count: -3, mass: -1, trans: -1}
  meaning: ends as names of doctrines, fields and conditions do (-ismo, -logía)
- name: doer
  pattern: '[lemma=".{2,}([aei]dor|[cu]tor|sor)a?"]'
  weights: {count: 2, mass: -3, trans: 1}
  meaning: ends as names of doers and tools do (-dor, -tor)
- name: person
  pattern: '[lemma=".{3,}(ista|ero|ario|ante|ente|és|ano|eño)"]'
  weights: {count: 2, mass: -2, trans: -1}
  meaning: ends as names of people do (-ista, -ero, -ante)
- name: pair of genders
  pattern: '[base.NOUN="o>a|a>o|or>ora|ora>or"]'
  meaning: has a partner of the other gender in the corpus (niño, niña)
- name: also an adjective
  pattern: '[base.ADJ=">"]'
  weights: {count: 1, mass: -1, trans: -1}
  meaning: is also an adjective in the corpus (un joven)

templates:
- name: noun with de and a bound preposition
  types: [n_pp-pp_de-mc_native_le]
  pos: N
  identifier: ${lemma}_n-pp-pp_${preposition}
  body: |
    [ $spelling < $stem >,
      SYNSEM.LKEYS [ --OCOMPKEY _${preposition}_p_sel_rel,
                     KEYREL.PRED "_${predicate}_n_rel" ] ]
  rules:
    spelling: {of: stem_feature, cases: [["^ORTH$", ORTH], ["", STEM]]}
- name: proper name
  types: [n_-_pn*]
  pos: PROPN
  identifier: ${lemma}_pn
  body: |
    [ $spelling < $stem >,
      SYNSEM.LKEYS.KEYREL.CARG "$lemma" ]
  rules:
    spelling: {of: stem_feature, cases: [["^ORTH$", ORTH], ["", STEM]]}
- name: noun
  types: [n_*]
  pos: N
  identifier: ${lemma}_n${complements}
  body: |
    [ $spelling < $stem >,
      SYNSEM.LKEYS.KEYREL.PRED "_${predicate}_n_rel" ]
  rules:
    spelling: {of: stem_feature, cases: [["^ORTH$", ORTH], ["", STEM]]}
    complements: {of: type, cases: [["^n_pp-pp_", "-pp-pp"], ["^n_pp_", "-pp"], ["", ""]]}
- name: any other word
  types: ["*"]
  identifier: ${lemma}_${category}
  body: |
    [ $spelling < $stem >,
      SYNSEM.LKEYS.KEYREL.PRED "_${predicate}_${category}_rel" ]
  rules:
    spelling: {of: stem_feature, cases: [["^ORTH$", ORTH], ["", STEM]]}
    category: {of: type, cases: [["^v_", v], ["^aj_", a], ["^p_", p], ["", x]]}

conventions:
  parts_of_speech: {n_*: N, n_-_pn*: PROPN, n_-_pr*: PRO, v_*: V, aj_*: ADJ, av_*: ADV, p_*: ADP, d_*: DET, c_*: CONJ}
  # A tag is written place by place. Each place is a fixed letter, or the letter of the largest
  # feature set that the cell holds ("" fits any cell). A place with no fit leaves the form out, with a report.
  freeling:
    N: [NC, {MASC: M, FEM: F, "": C}, {SG: S, PL: P, "": N}, "000"]
    ADJ: [AQ0, {MASC: M, FEM: F, "": C}, {SG: S, PL: P, "": N}, "00"]
    V:
      - VM
      - {NFIN: N0, V.CVB: G0, V.PTCP: P0, IMP: M0, COND: IC, SBJV;PRS: SP, SBJV;PST: SI, SBJV;FUT: SF,
         IND;PRS: IP, IND;PST;IPFV: II, IND;PST;PFV: IS, IND;FUT: IF}
      - {"1": "1", "2": "2", 2;FORM: "3", "3": "3", "": "0"}
      - {SG: S, PL: P, "": "0"}
      - {MASC: M, FEM: F, "": "0"}
