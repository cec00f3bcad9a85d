"""Words that play a fixed part in the names of organisations, in the languages that registries hold most.

Words are written as `indexer.analysis.tokens` gives them.
"""

from pathlib import Path

from indexer.analysis import tokens
from linker.organisations.spelling import is_unspaced


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ENGLISH_LINKS = _set("the of and for in at on to with a an by its")
LINKS = ENGLISH_LINKS | _set(
    """de du des d la le les l et en pour sur au aux dans un une par ses da do das dos e em para o os no na
    del los las y el per di della delle dei degli dell sul sulla ed il i der die und fur zur zum im am an
    von fuer van voor het og och for ja dan ve v w z za pro si pentru al u и в по на для при им имени та з у
    і імені ім της του και の と 和 与 및"""
)

# Legal forms that are nothing else, wherever they stand. The rest count only at the end of a name.
LEGAL = _set(
    """inc incorporated corp corporation ltd limited llc llp plc gmbh mbh ggmbh co company pty pvt pte ltda
    lda srl sarl bv nv kk kgaa oyj aps bhd sdn tbk jsc pjsc ojsc cjsc ooo oao zao ооо оао зао пао ао тов
    kabushiki kaisha gaisha aktiengesellschaft aktiebolag"""
)
LEGAL_ENDINGS = _set("ag sa spa ab as asa oy kg se ev sl sas sro lp cv private")
UNSPACED_LEGAL = _set(
    """株式会社 有限会社 合同会社 股份有限公司 有限责任公司 有限公司 公益財団法人 一般財団法人 公益社団法人
    一般社団法人 財団法人 社団法人 地方独立行政法人 独立行政法人 国立研究開発法人 国立大学法人 公立大学法人
    学校法人 特定非営利活動法人 社会医療法人 医療法人社団 医療法人 社会福祉法人 주식회사 재단법인 사단법인"""
)

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
ORDINALS += " fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
NUMERALS = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
NUMBERS = {
    word: str(number)
    for words in (ORDINALS, NUMERALS)
    for number, word in enumerate(words.split(), 1)
    if len(word) > 1
}


_GLOSSARY = Path(__file__).with_name("senses.txt").read_text("utf-8").replace("\n ", " ")
PLACES = frozenset(line.split()[0] for line in _GLOSSARY.partition("# Places\n")[2].splitlines())


def _read_senses() -> dict[str, tuple[str, ...]]:
    senses: dict[str, tuple[str, ...]] = {}
    for line in _GLOSSARY.splitlines():
        if line and not line.startswith("#"):
            english, *forms = line.split()
            for form in forms if "+" in english else [english, *forms]:
                word = form if is_unspaced(form) else "".join(tokens(form))
                senses[word] = tuple(dict.fromkeys([*senses.get(word, ()), *english.split("+")]))
    return senses


SENSES = _read_senses()  # the English words that a word can mean, its main one first


def sense(word: str) -> str:
    return SENSES.get(word, (word,))[0]


EVENTS = _set("conference symposium workshop meeting congress colloquium proceedings")
# What stands on its own, what is often a part of something else, and what always is.
BODIES = _set("university academy ministry council agency association society organization government")
UNITS = _set(
    """institute college school center laboratory hospital clinic foundation museum library observatory unit
    office program programme bureau"""
)
PARTS = _set("department faculty division press section chapter branch alumni")
PUBLICATIONS = _set("journal transactions letters review bulletin annals magazine")
TYPES = BODIES | UNITS | PARTS | EVENTS | PUBLICATIONS
